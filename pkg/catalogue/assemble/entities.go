package assemble

import (
	"slices"

	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/report"
	"oaisnap/pkg/source/graph"
	"oaisnap/pkg/source/rdf"
)

// This file has the agents, places, periods and concepts that a record links to. Each
// shows in edm by the same label as in the other formats.

// impliedClasses say what a link leads to where the data does not.
var impliedClasses = func() map[edm.Property]*edm.Class {
	classes := map[edm.Property]*edm.Class{}
	for class, names := range map[*edm.Class]string{
		edm.Agent:    "dc:creator dc:contributor dc:publisher edm:dataProvider edm:provider edm:intermediateProvider",
		edm.Place:    "dcterms:spatial edm:currentLocation",
		edm.TimeSpan: "dcterms:temporal dc:date dcterms:created dcterms:issued",
		edm.Concept:  "dc:subject dc:coverage dc:type edm:hasType dc:format dcterms:medium",
	} {
		for _, p := range edm.AllNamed(names) {
			classes[p] = class
		}
	}
	return classes
}()

// isEntity takes a class that targetClass gave.
func isEntity(class *edm.Class) bool { return class == nil || class.Has(edm.PrefLabel) }

// noteUntyped accounts for a node that is published by its label alone. Nobody has said
// that it is an entity, so what else it says may not be meant for the public.
func (b *resourceBuilder) noteUntyped(n graph.Node) {
	a := b.assembler
	a.graph.MarkUsed(n)
	for i := range n.Statements {
		st := &n.Statements[i]
		p := a.graph.Predicate(st)
		if st.Predicate > graph.InFile && !p.Dropped && p.Property != edm.RDFType && !slices.Contains(edm.LabelProperties, p.Property) {
			a.note(report.UntypedEntity, b.class, p.Name, shown(st))
		}
	}
}

// hasBetterLabel reports whether a node is named by a property that comes before p.
func (a *Assembler) hasBetterLabel(n graph.Node, p edm.Property) bool {
	better := edm.LabelProperties[:slices.Index(edm.LabelProperties, p)]
	return len(a.graph.Texts(n, better)) > 0
}

// ensureLabel gives an entity with no preferred label the best that its node has.
func (b *resourceBuilder) ensureLabel(n graph.Node) {
	if !b.class.Has(edm.PrefLabel) || b.has(edm.PrefLabel) {
		return
	}
	preferred := map[edm.Label]bool{}
	start := len(b.values)
	for _, label := range b.assembler.undroppedLabels(n) {
		b.addValue(&edm.Value{Property: edm.PrefLabel, Text: label.Text, Lang: label.Lang}, fromData)
	}
	for _, v := range b.values[start:] {
		preferred[edm.Label{Text: v.Text, Lang: v.Lang}] = true
	}
	b.values = slices.DeleteFunc(b.values, func(v edm.Value) bool {
		return v.Property == edm.AltLabel && preferred[edm.Label{Text: v.Text, Lang: v.Lang}]
	})
}

// addByAuthority links an object to a node with no IRI by the web address that the node is
// the same as, such as one of Getty's or Wikidata's. It reports whether there is one to use.
func (b *resourceBuilder) addByAuthority(p edm.Property, n graph.Node) bool {
	a := b.assembler
	if b.class != edm.ProvidedCHO || impliedClasses[p] == nil {
		return false
	}
	iri := ""
	for i := range n.Statements {
		st := &n.Statements[i]
		predicate := a.graph.Predicate(st)
		isSame := slices.Contains(index.Sameness, predicate.Property) && !predicate.Dropped
		if isSame && edm.IsHTTP(st.Value) && edm.LooksLikeIRI(st.Value) && (iri == "" || st.Value < iri) {
			iri = st.Value
		}
	}
	if iri == "" {
		return false
	}
	count := len(b.values)
	b.addValue(&edm.Value{Property: p, Text: iri, Link: true}, fromData)
	if len(b.values) == count {
		return false
	}
	if b.terms == nil {
		b.terms = map[string]graph.Node{}
	}
	// Of two nodes for one authority, what they say decides, and never the order of the dump.
	if other, taken := b.terms[iri]; !taken || a.reader.Content(n) < a.reader.Content(other) {
		b.terms[iri] = n
	}
	return true
}

// leavesOutSame is leavesOutWithheld for all that a node is the same as, and for its landing page.
func (a *Assembler) leavesOutSame(p edm.Property, n graph.Node) bool {
	for i := range n.Statements {
		st := &n.Statements[i]
		if index.IsPage(a.graph.Property(st)) && a.leavesOutWithheld(p.String(), st.Name()) {
			a.graph.MarkUsed(n)
			return true
		}
	}
	return false
}

// leadLinksToTerms makes each link that addByAuthority added lead to its node, for that has the labels.
func (b *resourceBuilder) leadLinksToTerms() {
	for i := 0; b.terms != nil && i < len(b.values); i++ {
		v := &b.values[i]
		if n, found := b.terms[v.Source]; found && v.Link {
			v.Source = n.Name
		}
	}
}

// nameRightsHolders gives the holders of rights, which only templates publish, their labels.
func (a *Assembler) nameRightsHolders() {
	place := slices.Index(a.rules.extra, rightsHolder)
	if place < 0 {
		return
	}
	holders := a.record.Extra.Get(edm.ExtraProperty(place))
	for i := range holders {
		if v := &holders[i]; v.Link {
			v.Source = v.Text
			v.Labels = &a.targetOf(v, nil).labels
		}
	}
}

var rightsHolder = edm.Expand("dcterms:rightsHolder")

// maxEntityLinks is the most links that one property of an entity may have. More are a
// list of works or of a whole vocabulary, which no one record needs.
const maxEntityLinks = 200

// removeBacklinks takes out of an entity its links to records. Each of those records has
// a copy of the entity, so the output would grow with the square of their number.
func (b *resourceBuilder) removeBacklinks() {
	a := b.assembler
	b.addLists()
	links := map[edm.Property]map[string]bool{}
	for _, v := range b.values {
		if !v.Link {
			continue
		}
		if links[v.Property] == nil {
			links[v.Property] = map[string]bool{}
		}
		links[v.Property][v.Text] = true
	}
	b.values = slices.DeleteFunc(b.values, func(v edm.Value) bool {
		remove := v.Link && (len(links[v.Property]) > maxEntityLinks || a.catalogue.At(a.reader.Locate(v.Source)) != nil)
		if remove {
			b.note(report.Backlink, v.Property, v.Text)
		}
		return remove
	})
}

// entityClass returns the class that publishes a node, going by its types, or nil.
func (a *Assembler) entityClass(n graph.Node) (best *edm.Class) {
	for i := range n.Statements {
		st := &n.Statements[i]
		if a.graph.Property(st) != edm.RDFType || st.Kind != rdf.IRI {
			continue
		}
		class := edm.EntityClass(st.Value)
		if class != nil && (best == nil || class.Rank < best.Rank) {
			best = class
		}
	}
	return best
}
