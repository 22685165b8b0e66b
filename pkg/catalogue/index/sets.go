package index

import (
	"slices"

	"oaisnap/pkg/catalogue/sets"
	"oaisnap/pkg/edm/spelling"
	"oaisnap/pkg/oai"
)

// This file ties sets to their members, to each other and to the collections that they may stand for.

// Membership is where the sets have put an object.
type Membership struct {
	Sets []string // setSpecs
	// Collections are the names of its collections that none of its sets stands for alone,
	// such as a blank one, or one of several that a set joins.
	Collections []string
}

// claimSets ties sets to their members, to their parents and to their collections.
func (b *Builder) claimSets(outlines []sets.Outline, memberships []Membership) {
	x := b.index
	w := b.NewWorker()
	for _, outline := range outlines {
		set := x.sets[outline.Spec]
		if parent, found := x.sets[outline.Parent]; found {
			w.links = append(w.links, link{part: set, whole: parent, kind: InSet})
		}
		for _, iri := range outline.IRIs {
			if !outline.Former {
				w.claim(claim{thing: set, kind: Describes, lists: true}, iri)
			}
			if !outline.Joined {
				w.claim(claim{thing: set, kind: StandsFor}, iri)
			}
		}
		for _, name := range outline.Mentioned {
			w.claim(claim{thing: set, kind: Namesake}, name)
			for _, reading := range spelling.OtherReadings(name) {
				w.claim(claim{thing: set, kind: Attached, isReading: true}, reading)
			}
		}
	}
	for object, membership := range memberships {
		for _, spec := range membership.Sets {
			w.links = append(w.links, link{part: Thing(object), whole: x.sets[spec], kind: InSet})
		}
		for _, name := range membership.Collections {
			w.claim(claim{thing: Thing(object), kind: PartOf}, name)
		}
	}
}

// tieReadingsToSets ties a thing to each set that a reading of its whole's name may mean.
func (b *Builder) tieReadingsToSets(tree *sets.Tree) {
	meant := map[string][]string{}
	for _, w := range b.workers {
		for _, c := range w.claims {
			if !c.isReading {
				continue
			}
			if _, isKnown := meant[c.written]; !isKnown {
				meant[c.written] = tree.Meant(c.written)
			}
			for _, spec := range meant[c.written] {
				w.links = append(w.links, link{part: c.thing, whole: b.index.sets[spec], kind: c.kind})
			}
		}
	}
}

// tieToSetsOfCollections ties a part of a collection to the set that stands for that. The part
// is no member if it names the collection in another way than by its IRI, such as by its page.
// A set that records name in words stands for each collection of that name.
func (x *Index) tieToSetsOfCollections(memberships []Membership) {
	setsOf := map[Thing][]Thing{}
	for _, l := range x.links {
		if l.kind == StandsFor || l.kind == Namesake && x.Spec(l.part) != "" {
			setsOf[l.whole] = append(setsOf[l.whole], l.part)
		}
	}
	isName := func(l link) bool { return l.kind == Namesake && x.other(l.part).isStandIn && setsOf[l.part] != nil }
	for _, l := range x.links {
		if isName(l) {
			setsOf[l.whole] = append(setsOf[l.whole], setsOf[l.part]...)
		}
	}
	for _, l := range x.links {
		if l.kind != PartOf && l.kind != Namesake || x.Spec(l.part) != "" || isName(l) {
			continue
		}
		for _, set := range setsOf[l.whole] {
			if !x.IsObject(l.part) || !slices.Contains(memberships[l.part].Sets, x.Spec(set)) {
				x.links = append(x.links, link{part: l.part, whole: set, kind: Namesake})
			}
		}
	}
}

// attachToUnlinkedCollections ties a set that is named only in words to each collection whose IRI ends in that name.
// They would be one set if any record linked to that.
func (x *Index) attachToUnlinkedCollections(outlines []sets.Outline) error {
	byEnding := map[string][]Thing{}
	for _, outline := range outlines {
		if len(outline.IRIs) == 0 && !outline.Former {
			ending := oai.LastSegment(outline.Spec)
			byEnding[ending] = append(byEnding[ending], x.sets[outline.Spec])
		}
	}
	reader := x.NewReader()
	for t := Thing(len(x.graph.Objects())); len(byEnding) > 0 && int(t) < x.Len(); t++ {
		if !x.IsCollection(t) {
			continue
		}
		reader.Release()
		for _, set := range byEnding[sets.Ending(reader.At(x.other(t).at).IRI())] {
			x.links = append(x.links, link{part: set, whole: t, kind: Attached})
		}
	}
	return reader.Err()
}

// WithMembers returns the index with objects in further sets, given by Thing. Those pass no values on.
func (x *Index) WithMembers(specs [][]string) *Index {
	more := *x
	more.links = slices.Clone(x.links)
	for object, ofObject := range specs {
		for _, spec := range ofObject {
			more.links = append(more.links, link{part: Thing(object), whole: x.sets[spec], kind: InSet})
		}
	}
	more.connect()
	return &more
}
