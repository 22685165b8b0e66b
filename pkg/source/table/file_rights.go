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

// withLimitsOfLicences keeps the licence of one added file from covering the others, in a row with no statement of its own.
// If another has words of its own, the record takes no licence. If another has nothing, the licence yields as a profile's does.
func (r *reader) withLimitsOfLicences(values []value, additions []addition) []value {
	if len(additions) == 0 || slices.ContainsFunc(values, r.isKnownStatement) {
		return values
	}
	rows := [][]value{values}
	for _, a := range additions {
		if !a.isClosed {
			rows = append(rows, a.values)
		}
	}
	isWords := func(v value) bool { return r.speaksOfRights(v) && !rights.IsOpenMarking(v.text) }
	var anyStated, anyInWords, anySilent bool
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
	case anyStated && anySilent:
		return append(values, r.onAggregation(edmgraph.RightsOnFiles))
	}
	return values
}
