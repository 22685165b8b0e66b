package rights

import "oaisnap/pkg/edm"

// Shown returns the one statement that stands for a whole record, or nil if it has none. That is its own,
// unless what a visitor gets to see has a stricter one: its main file, or else its landing page or its thumbnail.
func Shown(r *edm.Record) *edm.Value {
	own := r.Aggregation.Get(edm.Rights)
	if len(own) == 0 {
		return nil
	}
	seen := []edm.Property{edm.IsShownBy}
	if r.Aggregation.FirstURL(edm.IsShownBy) == "" {
		seen = []edm.Property{edm.IsShownAt, edm.Thumbnail}
	}
	shown := &own[0]
	for _, p := range seen {
		if stricter := StricterThan(shown, r, r.Aggregation.FirstURL(p)); stricter != nil {
			shown = stricter
		}
	}
	return shown
}

// StricterThan returns the statement of one of a record's web resources if that is stricter than another, and otherwise nil.
func StricterThan(other *edm.Value, r *edm.Record, address string) *edm.Value {
	if its := r.Part(edm.WebResource, address).Get(edm.Rights); len(its) > 0 && ofStatement(r, &its[0]) > ofStatement(r, other) {
		return &its[0]
	}
	return nil
}

// ofStatement returns the strictness of a record's statement. A library's own terms have that of the one they inherit from.
func ofStatement(r *edm.Record, statement *edm.Value) Strictness {
	if inherited := r.Part(edm.License, statement.Text).FirstURL(edm.InheritFrom); inherited != "" {
		return Of(inherited)
	}
	return Of(statement.Text)
}
