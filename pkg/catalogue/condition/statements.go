package condition

import (
	"cmp"
	"slices"

	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/edm/rights"
	"oaisnap/pkg/edm/spelling"
)

// Statements are the rights statements that a feed or a drop names. They are held against
// the one that a record is published with, which may be a default, and not against all in the data.
type Statements []string

// NewStatements takes links in any spelling, official names, or [index.AnyText].
func NewStatements(texts []string) (s Statements) {
	for _, text := range texts {
		s = append(s, spelling.Words(cmp.Or(rights.Recognise(text), text)))
	}
	return s
}

// Fit reports whether a record's statement is one of these.
func (s Statements) Fit(r *edm.Record) bool {
	if len(s) == 0 {
		return false
	}
	return slices.ContainsFunc(r.Aggregation.Get(edm.Rights), func(v edm.Value) bool {
		return slices.Contains(s, index.AnyText) || slices.Contains(s, spelling.Words(v.Text))
	})
}
