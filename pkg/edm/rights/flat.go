package rights

import (
	"cmp"
	"slices"

	"oaisnap/pkg/edm"
)

// Flat returns a record as a format with no web resources must show it. There one statement covers all
// that the record has, so it takes the one that is [Shown], and loses whatever that would misstate.
// Most records need no change, and are returned as they are.
func Flat(r *edm.Record) *edm.Record {
	isStatedFile := func(file edm.Resource) bool { return file.Class == edm.WebResource && len(file.Get(edm.Rights)) > 0 }
	if !slices.ContainsFunc(r.Resources, isStatedFile) {
		return r
	}
	shown := Shown(r)
	if shown == nil {
		return r
	}
	uncovered := uncoveredFiles(r, shown)
	isReplaced := shown != Own(r)
	if !isReplaced && uncovered == nil {
		return r
	}

	isDisplaced := func(v edm.Value) bool {
		if !isReplaced {
			return false
		}
		known := Recognise(v.Text)
		return known != "" && Of(known) < ofStatement(r, shown)
	}
	isMisstated := func(v edm.Value) bool {
		isUncovered := (uncovered[v.Text] || uncovered[v.Source]) && v.Property != edm.IsShownAt
		return isUncovered || v.Property == edm.Rights || v.Property == edm.RightsText && isDisplaced(v)
	}
	flat := *r
	flat.Resources = slices.Clone(r.Resources)
	for i := range flat.Resources {
		flat.Resources[i].Values = slices.DeleteFunc(slices.Clone(r.Resources[i].Values), isMisstated)
	}
	flat.Extra.Values = slices.DeleteFunc(slices.Clone(r.Extra.Values), func(v edm.Value) bool { return isMisstated(v) || isDisplaced(v) })
	flat.Aggregation.Values = append(slices.DeleteFunc(slices.Clone(r.Aggregation.Values), isMisstated), *shown)
	return &flat
}

// uncoveredFiles returns the addresses of a record's files that are stricter than a statement, as published and as in the data, or nil.
// If a view is among them, so are the manifests, which list all views.
func uncoveredFiles(r *edm.Record, statement *edm.Value) (addresses map[string]bool) {
	add := func(link edm.Value) {
		if addresses == nil {
			addresses = map[string]bool{}
		}
		addresses[link.Text] = true
		addresses[cmp.Or(link.Source, link.Text)] = true
	}
	addStricter := func(files []edm.Value) {
		for _, file := range files {
			if stricterThan(statement, r, file.Text) != nil {
				add(file)
			}
		}
	}

	addStricter(r.Aggregation.Get(edm.HasView))
	if addresses != nil {
		for _, manifest := range edm.Manifests(r.Resources) {
			add(manifest)
		}
	}
	addStricter(r.Aggregation.Get(edm.Thumbnail))
	return addresses
}

// HasStricterView reports whether [Flat] leaves one of a record's views out.
func HasStricterView(r *edm.Record) bool {
	shown := Shown(r)
	return shown != nil && slices.ContainsFunc(r.Aggregation.Get(edm.HasView), func(view edm.Value) bool { return stricterThan(shown, r, view.Text) != nil })
}
