package assemble

import (
	"slices"

	"oaisnap/pkg/catalogue"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/edm/rights"
	"oaisnap/pkg/report"
	"oaisnap/pkg/source/graph"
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
	a.lacksAFile = b.lostMainFile || b.lostView
	a.lacksMainFile = b.lostMainFile || lostOnlyViews
	a.loneThumbnails = a.loneThumbnails[:0]
	if !a.lacksMainFile {
		return
	}

	// A file and its thumbnail belong together if a profile took both from one resource.
	origins := func(v edm.Value) []string { return append([]string{v.Text}, a.sources[v.Source]...) }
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

// rightsOfThumbnail returns the statement of the file that a thumbnail is a copy of, shown or not, if
// that is stricter than the record's. It is the main file, unless a profile took both from one resource.
func (a *Assembler) rightsOfThumbnail(name string) []edm.Value {
	least := a.notes.Rights.Strictness
	if least == 0 || least == rights.Strictest || a.mapping.bars(edm.Rights) {
		return nil
	}
	var main, related []graph.Node
	for _, n := range a.core.MainAggregation() {
		for i := range n.Statements {
			st := &n.Statements[i]
			p := a.mapping.undropped.graph.Property(st)
			isRelated := slices.ContainsFunc(a.sources[st.Name()], func(source string) bool { return slices.Contains(a.sources[name], source) })
			if p != edm.IsShownBy && (p != edm.HasView || !isRelated) {
				continue
			}
			if file := a.reader.Describe(st.Name()); isRelated && a.canBeWebResource(file) {
				related = append(related, file)
			} else if a.canBeWebResource(file) {
				main = append(main, file)
			}
		}
	}
	if related == nil {
		related = main
	}
	if said := a.testimonyOf(related, a.mapping, false, catalogue.IsRights); said.strictness > least {
		return []edm.Value{said.value()}
	}
	return nil
}
