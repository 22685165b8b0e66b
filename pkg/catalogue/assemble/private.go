package assemble

import (
	"slices"

	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/report"
	"oaisnap/pkg/source/graph"
)

// This file has what must never enter a record: anything that names a withheld thing,
// and local paths. Every value, label and link passes here, except the names of sets.

// isWithheld takes a node's name or a text, and says whether it means something withheld.
func (a *Assembler) isWithheld(name string) bool {
	return a.catalogue.Restrictions.Hides(name) || a.isLeftOut(name)
}

// isLeftOut reports whether a name is that of a file or a manifest which only the record at hand must not show.
func (a *Assembler) isLeftOut(name string) bool {
	return len(a.leftOut) > 0 && a.leftOut[digestOfName(name)]
}

// leaveOut keeps the addresses of some values out of the record at hand, once that is made again.
func (a *Assembler) leaveOut(values []edm.Value) {
	for _, digest := range appendAddresses(nil, values) {
		a.leftOut[digest] = true
	}
}

// appendAddresses appends the digests of some links, as they are published and as the data has them.
func appendAddresses(digests []uint64, values []edm.Value) []uint64 {
	for _, v := range values {
		digests = append(digests, digestOfName(v.Text))
		if edm.LooksLikeIRI(v.Source) {
			digests = append(digests, digestOfName(v.Source))
		}
	}
	return digests
}

// leavesOutWithheld reports whether a name means something withheld, and if so counts a
// value of the property as left out.
func (a *Assembler) leavesOutWithheld(property, name string) bool {
	if !a.isWithheld(name) {
		return false
	}
	a.note(report.WithheldLink, nil, property, "")
	a.graph.MarkUsed(graph.Node{At: a.reader.Locate(name)})
	return true
}

// leavesOutWithheld is the assembler's, for a value of the resource at hand.
func (b *resourceBuilder) leavesOutWithheld(p edm.Property, name string) bool {
	isLeftOut := b.assembler.leavesOutWithheld(p.String(), name)
	if isLeftOut {
		b.noteLost(p)
	}
	return isLeftOut
}

// isLocalFile reports whether a value is a file: IRI. The text "File:Map.jpg" is not.
func isLocalFile(text string, link bool) bool {
	const scheme = "file:"
	return edm.HasScheme(text, scheme) && (link || text[len(scheme)] == '/' || text[len(scheme)] == '\\')
}

// addInPlaceOfFile publishes the labels of what a file: IRI leads to, if it has any.
func (b *resourceBuilder) addInPlaceOfFile(v *edm.Value) {
	a := b.assembler
	b.note(report.LocalFile, v.Property, v.Text)
	if !v.Link || !v.Property.Range().Text {
		return
	}
	if n := a.follow(v); len(a.graph.Labels(n)) > 0 && !a.graph.IsA(n, edm.ObjectType) {
		b.addLabels(v.Property, n)
	}
}

// publicLabels returns the labels of a node that may be published, with their languages.
// Those of a collection are dropped and rewritten as its set's name is.
func (a *Assembler) publicLabels(n graph.Node) (public edm.Labels) {
	isCollection := a.shared.setNames[n.Name] != "" || a.graph.IsA(n, edm.CollectionType)
	for _, label := range a.undroppedLabels(n) {
		if isCollection {
			title, _ := a.mapping.rewrite(edm.Title, label.Text, false)
			label.Text = edm.CleanText(title)
		}
		if label.Text == "" || a.isWithheld(label.Text) || isLocalFile(label.Text, false) {
			continue
		}
		if label.Lang == "" {
			label.Lang = a.mapping.languageOf(edm.PrefLabel, label.Text)
		}
		public = append(public, label)
	}
	return public
}

// undroppedLabels returns those of a node that are not dropped from it, from what it is the same as, or from the record at hand.
func (a *Assembler) undroppedLabels(n graph.Node) edm.Labels {
	dropped := a.catalogue.Restrictions.DroppedFrom(n.Name)
	for _, same := range index.Sameness {
		for _, name := range a.graph.Linked(n.Statements, same) {
			dropped = slices.Concat(dropped, a.catalogue.Restrictions.DroppedFrom(name))
		}
	}
	if len(dropped) == 0 {
		return a.graph.Labels(n)
	}
	return a.graph.Barring(dropped).Labels(n)
}
