package assemble

import (
	"cmp"
	"slices"
	"strings"

	"oaisnap/pkg/catalogue/internal/inference"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/report"
	"oaisnap/pkg/source/graph"
	"oaisnap/pkg/source/rdf"
)

// resourceBuilder gathers the values of one resource of a record.
type resourceBuilder struct {
	assembler *Assembler
	class     *edm.Class
	values    []edm.Value
	// These have an order, and wait here until addLists moves them to values: the members
	// of RDF lists and containers, and the pieces of texts that are split.
	lists, pieces [][]edm.Value
	listed        int32 // how many have been moved
	// terms are the nodes with no IRI that are linked to by the IRI of an authority, under that.
	terms map[string]graph.Node
	// inWords has the links of the known statements that edm:rights gives as texts.
	inWords []string
	// These say that a link to the main file, a view or a thumbnail is withheld.
	lostMainFile, lostView, lostThumbnail bool
	lostAFile                             bool // to any restriction

	// These are of the statement at hand.
	stated edm.Property // as the data has it, which may be narrower than the one that it is published as
	inList bool
}

// beginResource returns the assembler's one builder, emptied.
func (a *Assembler) beginResource(class *edm.Class) *resourceBuilder {
	a.builder = resourceBuilder{assembler: a, class: class, values: a.builder.values[:0]}
	return &a.builder
}

func (b *resourceBuilder) note(kind *report.Kind, p edm.Property, value string) {
	b.assembler.note(kind, b.class, p.String(), value)
}

// addNode adds what a node says. If it also plays the part of another class,
// the properties of that one are not missed.
func (b *resourceBuilder) addNode(n graph.Node, also *edm.Class) {
	a := b.assembler
	a.graph.MarkUsed(n)
	inferred := inference.Find(a.graph, n, b.class)
	for i := range n.Statements {
		st := &n.Statements[i]
		predicate := a.graph.Predicate(st)
		p := predicate.Property
		switch {
		case predicate.Withheld && !predicate.Carried && st.Kind != rdf.Blank:
			a.note(report.WithheldLink, nil, predicate.Name, "")
			b.noteLost(p)
		case st.Predicate <= graph.InFile, predicate.Unpublished: // These are for rules and reports.
		case p == edm.AggregatedCHO:
			if st.Name() != a.core.Object.Name {
				b.note(report.OtherObject, p, shown(st))
			}
		case predicate.Dropped:
			a.note(report.Dropped, nil, predicate.Name, "")
			b.noteDropped(p, predicate.Barred)
		case inferred != nil && inferred[st]:
			a.note(report.Inferred, b.class, predicate.Name, shown(st))
		case b.class.Has(p):
			b.addStatement(p, st)
		case b.class.IsStructural(p):
		case also != nil && (also.Has(p) || also.IsStructural(p)):
		case b.class.Has(predicate.Broad):
			a.note(report.Moved, b.class, predicate.Name, shown(st))
			p = predicate.Broad
			if p == edm.PrefLabel && a.hasBetterLabel(n, predicate.Property) {
				p = edm.AltLabel
			}
			b.addStatement(p, st)
		case !a.catalogue.NamesSet[st.Predicate] && a.extra[st.Predicate] == 0:
			a.note(report.OutsideEDM, b.class, predicate.Name, shown(st))
		}
	}
}

// shown returns a statement's value for a report.
func shown(st *graph.Statement) string {
	if st.Kind == rdf.Blank {
		return "[ ]"
	}
	return st.Value
}

// addDefaults fills the properties of an object or an aggregation that have no value,
// but for edm:rights, which settleRights fills, and the files that may be copies of a withheld one.
func (b *resourceBuilder) addDefaults() {
	for _, rule := range b.assembler.mapping.defaults {
		p := rule.Property
		owner := edm.Aggregation
		if edm.ProvidedCHO.Has(p) {
			owner = edm.ProvidedCHO
		}
		mayCopyALoss := b.lostMainFile && isFile(p) || b.lostThumbnail && p == edm.Thumbnail
		if owner == b.class && p != edm.Rights && !b.has(p) && !mayCopyALoss {
			text := b.assembler.fillIn(rule.Value)
			b.noteDefault(p, text)
			b.addValue(&edm.Value{Property: p, Text: text}, fromRules)
		}
	}
}

func (b *resourceBuilder) noteDefault(p edm.Property, text string) {
	b.note(report.Defaulted, p, text)
	b.assembler.record.Defaulted = append(b.assembler.record.Defaulted, p)
}

func (b *resourceBuilder) has(p edm.Property) bool {
	return slices.ContainsFunc(b.values, func(v edm.Value) bool { return v.Property == p })
}

// finish puts the values in order, the main one of each property first, once each and
// no more than the schema allows.
// The resource is valid as long as the record is.
func (b *resourceBuilder) finish(iri string) edm.Resource {
	b.addLists()
	b.leadLinksToTerms()
	if b.class == edm.Aggregation {
		b.chooseMainFile(edm.IsShownBy)
		b.chooseMainFile(edm.Thumbnail)
	}
	for surplus := b.sortAndTrim(); len(surplus) > 0; surplus = b.sortAndTrim() {
		for _, v := range surplus {
			b.overflow(v, report.TooMany)
		}
	}
	a := b.assembler
	start := len(a.values)
	a.values = append(a.values, b.values...)
	resource := edm.Resource{Class: b.class, IRI: iri, Values: slices.Clip(a.values[start:])}
	if b.class == edm.ProvidedCHO {
		orderTitles(&resource)
		orderDates(&resource)
	}
	return resource
}

// sortAndTrim orders the values, removes repeats, and takes out and returns those
// that their property has no room for.
func (b *resourceBuilder) sortAndTrim() (surplus []edm.Value) {
	slices.SortFunc(b.values, func(x, y edm.Value) int {
		if x.Property != y.Property {
			return b.class.Position(x.Property) - b.class.Position(y.Property)
		}
		return compareValues(&x, &y)
	})
	// A value that stands both in and out of a list is not next to itself.
	var seen map[reading]bool
	if slices.ContainsFunc(b.values, func(v edm.Value) bool { return v.ListOrder != 0 }) {
		seen = map[reading]bool{}
	}
	return b.trim(seen)
}

// trim is sortAndTrim for values that are in order. With no map it finds only the repeats
// that stand next to each other.
func (b *resourceBuilder) trim(seen map[reading]bool) (surplus []edm.Value) {
	var labelled map[string]bool // the languages that have their one preferred label
	kept := b.values[:0]
	count := 0 // of the values of the current property
	for i := range b.values {
		v := &b.values[i]
		last := len(kept) - 1
		if last < 0 || kept[last].Property != v.Property {
			count = 0
		} else if readingOf(&kept[last]) == readingOf(v) || seen != nil && seen[readingOf(v)] {
			continue
		}
		if seen != nil {
			seen[readingOf(v)] = true
		}
		count++
		most := b.class.Most(v.Property)
		fits := most == 0 || count <= most
		if v.Property == edm.PrefLabel {
			if count == 1 {
				labelled = map[string]bool{}
			}
			fits = !labelled[v.Lang]
			labelled[v.Lang] = true
		}
		if fits {
			kept = append(kept, *v)
		} else {
			surplus = append(surplus, *v)
		}
	}
	b.values = kept
	return surplus
}

// reading is what is published of a value.
type reading struct {
	property             edm.Property
	link                 bool
	text, lang, datatype string
}

func readingOf(v *edm.Value) reading { return reading{v.Property, v.Link, v.Text, v.Lang, v.Datatype} }

// compareValues orders values by their property's place in the vocabulary, and those of
// one property with lists first, then texts, then links. Files come in natural order.
func compareValues(a, b *edm.Value) int {
	switch {
	case a.Property != b.Property:
		return cmp.Compare(a.Property, b.Property)
	case a.ListOrder != b.ListOrder:
		return cmp.Compare(a.ListOrder, b.ListOrder)
	case !a.Link && b.Link:
		return -1
	case a.Link && !b.Link:
		return 1
	case a.Text == b.Text:
		return cmp.Or(cmp.Compare(a.Lang, b.Lang), cmp.Compare(a.Datatype, b.Datatype), cmp.Compare(a.Source, b.Source),
			cmp.Compare(b.NonFiling, a.NonFiling))
	case a.Property == edm.HasView, a.Property == edm.IsShownBy, a.Property == edm.Thumbnail:
		return cmp.Or(compareNaturally(a.Text, b.Text), strings.Compare(a.Text, b.Text))
	}
	return strings.Compare(a.Text, b.Text)
}
