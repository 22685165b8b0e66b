package assemble

import (
	"math"
	"slices"

	"oaisnap/pkg/edm"
	"oaisnap/pkg/report"
	"oaisnap/pkg/source/edmgraph"
	"oaisnap/pkg/source/graph"
	"oaisnap/pkg/source/rdf"
)

// standsForValues reports whether a statement's object is only a holder of labels or
// of members, which are published in its place.
func (a *Assembler) standsForValues(p edm.Property, st *graph.Statement) bool {
	if st.Kind != rdf.IRI {
		return st.Kind == rdf.Blank
	}
	g := a.catalogue.Graph
	skolem := edmgraph.IsSkolem(st.Value)
	// A whole may list its parts, and those are not what each of them is part of.
	if !skolem && (!g.MayHaveMembers() || p == edm.IsPartOf) {
		return false
	}
	n := a.reader.Describe(st.Name())
	if a.notHolders[n.At] {
		return false
	}
	labelled := len(g.Labels(n)) > 0
	holds := skolem && labelled && p.Range().Text
	if g.HasMembers(n) {
		holds = skolem || !labelled
	}
	holds = holds && a.entityClass(n) == nil && !g.IsA(n, edm.ObjectType)
	if !holds && len(n.Statements) > edmgraph.LargeNode {
		a.notHolders[n.At] = true
	}
	return holds
}

// addHeld adds a node's members, or else its labels.
func (b *resourceBuilder) addHeld(p edm.Property, name string) {
	a := b.assembler
	n := a.reader.Describe(name)
	if !a.graph.HasMembers(n) {
		b.addLabels(p, n)
		return
	}
	if b.leavesOutWithheld(p, name) {
		return
	}
	start := len(b.values)
	b.inList = true
	for _, members := range a.reader.Members(n) {
		place := len(b.values)
		for _, member := range members {
			b.addMember(p, member)
		}
		// Values that share a place have no order, unless they are the pieces of one text.
		if len(members) != 1 || members[0].Kind != rdf.Literal {
			slices.SortFunc(b.values[place:], func(x, y edm.Value) int { return compareValues(&x, &y) })
		}
	}
	b.inList = false
	b.lists = append(b.lists, b.cutFrom(start))
}

// cutFrom takes out and returns the values that were added since there were so many.
func (b *resourceBuilder) cutFrom(start int) []edm.Value {
	values := slices.Clone(b.values[start:])
	b.values = b.values[:start]
	return values
}

// addMember does not look into a list within a list.
func (b *resourceBuilder) addMember(p edm.Property, member *graph.Statement) {
	if b.assembler.standsForValues(p, member) {
		b.addLabels(p, b.assembler.reader.Describe(member.Name()))
	} else {
		b.addTerm(p, member)
	}
}

func (b *resourceBuilder) addLabels(p edm.Property, n graph.Node) {
	a := b.assembler
	if a.leavesOutWithheld(p.String(), n.Name) || a.leavesOutSame(p, n) {
		return
	}
	labels := a.undroppedLabels(n)
	if len(labels) == 0 && len(a.graph.Labels(n)) > 0 {
		a.note(report.Dropped, nil, p.String(), "")
		a.graph.MarkUsed(n)
		return
	}
	if len(labels) == 0 || a.graph.IsA(n, edm.ObjectType) {
		b.note(report.BadValue, p, "[ ]")
		return
	}
	a.graph.MarkUsed(n)
	if b.addByAuthority(p, n) {
		return
	}
	for _, label := range labels {
		b.note(report.BlankNode, p, label.Text)
		b.addValue(&edm.Value{Property: p, Text: label.Text, Lang: label.Lang}, fromData)
	}
}

// addLists numbers the members of lists, and then the pieces of texts, so that they keep
// their order through sorting.
func (b *resourceBuilder) addLists() {
	if b.lists == nil && b.pieces == nil {
		return
	}
	for _, lists := range [...][][]edm.Value{b.lists, b.pieces} {
		slices.SortFunc(lists, func(x, y []edm.Value) int {
			return slices.CompareFunc(x, y, func(x, y edm.Value) int { return compareValues(&x, &y) })
		})
		for _, v := range slices.Concat(lists...) {
			if v.ListOrder != edm.Incidental {
				v.ListOrder = math.MinInt32 + b.listed
				b.listed++
			}
			b.values = append(b.values, v)
		}
	}
	b.lists = nil
	b.pieces = nil
}
