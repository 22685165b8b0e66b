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
	if !r.speaksOfRights(v) {
		return false
	}
	if rights.Recognise(v.text) != "" {
		return true
	}
	if r.main.Rewrite == nil {
		return false
	}
	rewritten := r.main.Rewrite(r.properties[v.property].publishedAs(), v.text)
	return rewritten != v.text && rights.Recognise(rewritten) != ""
}

// ownTerms stands for a file's words on rights where only a statement can compete. No record shows it.
const ownTerms = "urn:oaisnap:own-terms"

var rightsStatement = edm.Expand("edm:rights")

// withLimitsOfLicences keeps a licence from covering a file that has other terms. If the file has those in words, the record
// takes no licence. If it goes by its record's rights, an added file's licence yields as a profile's does.
func (r *reader) withLimitsOfLicences(values []value, additions []addition) []value {
	ofRecord := slices.Clip(values)
	var ofFiles [][]value
	for _, a := range additions {
		switch {
		case a.isClosed:
		case slices.ContainsFunc(a.values, r.isFile):
			ofFiles = append(ofFiles, a.values)
		default:
			ofRecord = append(ofRecord, a.values...)
		}
	}
	if ofFiles == nil {
		return values
	}

	isRecordStated := slices.ContainsFunc(ofRecord, r.isKnownStatement)
	// Beside the statement of the record's own row, most other words are a credit.
	isRowStated := slices.ContainsFunc(values, r.isKnownStatement)
	isTerms := func(v value) bool {
		mayBeCredit := isRowStated && !v.isLicence && !known().ReservesRights.fits(v.text)
		mayLimit := r.properties[v.property].isLicence || r.speaksOfRights(v) && !mayBeCredit
		return mayLimit && !rights.IsOpenMarking(v.text) && !known().ClaimsNothing.fits(v.text)
	}
	var anyStated, anyInWords bool
	anyGoesByRecord := slices.ContainsFunc(values, r.isFile)
	for _, row := range ofFiles {
		switch {
		case slices.ContainsFunc(row, r.isKnownStatement):
			anyStated = true
		case slices.ContainsFunc(row, isTerms):
			anyInWords = true
		default:
			anyGoesByRecord = true
		}
	}
	anyInWords = anyInWords || anyGoesByRecord && !isRecordStated && slices.ContainsFunc(ofRecord, isTerms)

	competes := func(v value) bool { return r.properties[v.property].Property == edm.Rights && r.isKnownStatement(v) }
	switch {
	case anyInWords && (anyStated || isRecordStated):
		return append(values, value{property: r.forRules(rightsStatement), text: ownTerms, isLink: true})
	case anyStated && (anyGoesByRecord || isRecordStated) && !slices.ContainsFunc(ofRecord, competes):
		return append(values, r.onAggregation(edmgraph.RightsOnFiles))
	}
	return values
}
