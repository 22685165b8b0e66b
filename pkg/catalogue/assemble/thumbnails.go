package assemble

import (
	"slices"

	"oaisnap/pkg/edm"
	"oaisnap/pkg/report"
)

// A thumbnail is most likely a small copy of the main file, so it is kept back with that.

// noteLost notes that a value of a property is withheld.
func (b *resourceBuilder) noteLost(p edm.Property) {
	b.lostMainFile = b.lostMainFile || p == edm.IsShownBy
	b.lostView = b.lostView || p == edm.HasView
}

// leaveOutLoneThumbnails takes the thumbnails from an aggregation that may have lost its main
// file. One stays if it is known to show another file, or is itself marked as open.
func (b *resourceBuilder) leaveOutLoneThumbnails() {
	a := b.assembler
	lostOnlyViews := b.lostView && (!b.has(edm.IsShownBy) || slices.Contains(a.record.Defaulted, edm.IsShownBy))
	a.lacksMainFile = b.lostMainFile || lostOnlyViews
	a.loneThumbnails = a.loneThumbnails[:0]
	if !a.lacksMainFile {
		return
	}

	// A file and its thumbnail belong together if a profile took both from one resource.
	sources := a.graph.Sources(a.core.MainAggregation())
	origins := func(v edm.Value) []string { return append([]string{v.Text}, sources[v.Source]...) }
	shown := map[string]bool{}
	for _, v := range b.values {
		if v.Property == edm.IsShownBy || v.Property == edm.HasView {
			for _, origin := range origins(v) {
				shown[origin] = true
			}
		}
	}

	b.values = slices.DeleteFunc(b.values, func(v edm.Value) bool {
		if v.Property != edm.Thumbnail || slices.ContainsFunc(origins(v), func(origin string) bool { return shown[origin] }) {
			return false
		}
		// A file with any other marking than an open one is withheld already.
		if a.graph.First(a.follow(&v), edm.AccessRights) != nil {
			return false
		}
		a.note(report.WithheldLink, nil, v.Property.String(), "")
		a.graph.MarkUsed(a.follow(&v))
		a.loneThumbnails = append(a.loneThumbnails, v.Source)
		return true
	})
}
