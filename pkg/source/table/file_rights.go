package table

import (
	"slices"

	"oaisnap/pkg/edm"
	"oaisnap/pkg/edm/rights"
	"oaisnap/pkg/source/edmgraph"
)

// An added row with a file speaks of the rights of that file, and not only of its record's.

// markFileRights writes a row's values on rights on its files too, which then keep a statement that is stricter than their record's.
func (r *reader) markFileRights(e *entry) {
	for _, v := range e.values {
		if !r.speaksOfRights(v) {
			continue
		}
		onFile := r.forRules(rightsText)
		for _, file := range e.values {
			if r.isFile(file) {
				r.out.writeEvidence(e.sheet, file.text, &r.properties[onFile].predicate, v.text)
			}
		}
	}
}

func (r *reader) speaksOfRights(v value) bool { return r.properties[v.property].isOnRights }

func (r *reader) isKnownStatement(v value) bool {
	return r.speaksOfRights(v) && rights.Recognise(v.text) != ""
}

// ownTerms stands for a file's words on rights where only a statement can compete. No record shows it.
const ownTerms = "urn:oaisnap:own-terms"

var rightsStatement = edm.Expand("edm:rights")

// withLimitsOfLicences keeps a licence from covering an added file that has other terms. If the file has those
// in words, the record takes no licence. If it has none, another file's licence yields as a profile's does.
func (r *reader) withLimitsOfLicences(values []value, additions []addition) []value {
	if len(additions) == 0 {
		return values
	}
	// Beside the record's own statement, words count only in the place of one, for others are likely a credit.
	hasOwnStatement := slices.ContainsFunc(values, r.isKnownStatement)
	isWords := func(v value) bool {
		p := r.properties[v.property].Property
		return r.speaksOfRights(v) && !rights.IsOpenMarking(v.text) && (!hasOwnStatement || p == edm.Rights || p == edm.Licence)
	}
	rows := [][]value{values}
	for _, a := range additions {
		if !a.isClosed {
			rows = append(rows, a.values)
		}
	}
	anyStated := hasOwnStatement
	var anyInWords, anySilent bool
	for _, row := range rows {
		switch {
		case !slices.ContainsFunc(row, r.isFile):
		case slices.ContainsFunc(row, r.isKnownStatement):
			anyStated = true
		case slices.ContainsFunc(row, isWords):
			anyInWords = true
		default:
			anySilent = true
		}
	}

	switch {
	case anyStated && anyInWords:
		return append(values, value{property: r.forRules(rightsStatement), text: ownTerms, isLink: true})
	case anyStated && anySilent && !hasOwnStatement:
		return append(values, r.onAggregation(edmgraph.RightsOnFiles))
	}
	return values
}
