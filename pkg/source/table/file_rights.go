package table

import (
	"slices"

	"oaisnap/pkg/edm"
	"oaisnap/pkg/edm/rights"
)

// An added row with a file speaks of the rights of that file, and not only of its record's.

// markFileRights writes a row's values on rights on its files too, which then keep a statement that is stricter than their record's.
func (r *reader) markFileRights(e *entry) {
	for _, v := range e.values {
		if r.properties[v.property].Broad() != edm.RightsText && v.property != r.forRules(rightsText) {
			continue
		}
		for _, file := range e.values {
			if r.isFile(file) {
				r.out.writeEvidence(e.sheet, file.text, &r.properties[r.forRules(rightsText)].predicate, v.text)
			}
		}
	}
}

// isLicence reports whether a value would be an edm:rights that grants anything.
func (r *reader) isLicence(v value) bool {
	link := rights.Recognise(v.text)
	return r.properties[v.property].Property == edm.Rights && link != "" && rights.Of(link) < rights.Closed
}

// hasFileUnderOwnWords reports whether a row has a file, and words that nobody knows in place of its
// statement. The licence of another file must not become the record's then, for it would cover this one.
func (r *reader) hasFileUnderOwnWords(a addition) bool {
	isWords := func(v value) bool {
		return r.properties[v.property].Property == edm.Rights && !v.isLink && rights.Recognise(v.text) == ""
	}
	return slices.ContainsFunc(a.values, r.isFile) && slices.ContainsFunc(a.values, isWords)
}
