package rights

import (
	"cmp"

	"oaisnap/pkg/edm"
)

// Own returns the statement of a record itself, or nil.
func Own(r *edm.Record) *edm.Value {
	if own := r.Aggregation.Get(edm.Rights); len(own) > 0 {
		return &own[0]
	}
	return nil
}

// Shown returns the one statement that stands for a whole record, or nil. In a record with none of its own,
// that of a file does only if it grants nothing.
func Shown(r *edm.Record) *edm.Value {
	strictest := StrictestSeen(r)
	if strictest == nil || Own(r) == nil && ofStatement(r, strictest) < Closed {
		return nil
	}
	return strictest
}

// StrictestSeen returns the strictest statement of a record and of what a visitor gets to see of it: its main
// file, or else its landing page and its thumbnail. It returns nil if none has any.
func StrictestSeen(r *edm.Record) (strictest *edm.Value) {
	strictest = Own(r)
	seen := []edm.Property{edm.IsShownBy}
	if r.Aggregation.FirstURL(edm.IsShownBy) == "" {
		seen = []edm.Property{edm.IsShownAt, edm.Thumbnail}
	}
	for _, p := range seen {
		strictest = cmp.Or(stricterThan(strictest, r, r.Aggregation.FirstURL(p)), strictest)
	}
	return strictest
}

// stricterThan returns the statement of one of a record's web resources if that is stricter than another, and otherwise nil.
// Any is stricter than nil.
func stricterThan(other *edm.Value, r *edm.Record, address string) *edm.Value {
	its := r.Part(edm.WebResource, address).Get(edm.Rights)
	if len(its) == 0 || other != nil && ofStatement(r, &its[0]) <= ofStatement(r, other) {
		return nil
	}
	return &its[0]
}

// ofStatement returns the strictness of a record's statement. A library's own terms have that of the one they inherit from.
func ofStatement(r *edm.Record, statement *edm.Value) Strictness {
	if inherited := r.Part(edm.License, statement.Text).FirstURL(edm.InheritFrom); inherited != "" {
		return Of(inherited)
	}
	return Of(statement.Text)
}
