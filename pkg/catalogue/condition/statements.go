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

// Admit reports whether a record has a statement, and one of these stands for it, its main file included.
// It is for a rule that lets records in.
func (s Statements) Admit(r *edm.Record) bool {
	return len(s) > 0 && rights.Own(r) != nil && s.Have(rights.Shown(r))
}

// Fit reports whether one of these is a record's own, or the strictest that a visitor meets. It is for a rule that keeps something back.
func (s Statements) Fit(r *edm.Record) bool {
	return len(s) > 0 && (s.Have(rights.Own(r)) || s.Have(rights.StrictestSeen(r)))
}

// Have reports whether a statement, which may be nil, is one of these.
func (s Statements) Have(statement *edm.Value) bool {
	return statement != nil && (slices.Contains(s, index.AnyText) || slices.Contains(s, spelling.Words(statement.Text)))
}

// HaveText reports whether a link or a name, in any spelling, is that of one of these.
func (s Statements) HaveText(text string) bool {
	return slices.Contains(s, NewStatements([]string{text})[0])
}
