package sets

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"oaisnap/pkg/edm"
	"oaisnap/pkg/edm/spelling"
	"oaisnap/pkg/oai"
	"oaisnap/pkg/report"
	"oaisnap/pkg/source/edmgraph"
	"oaisnap/pkg/source/graph"
)

const maxSetText = 128 << 10 // keeps the index files that requests read small

// Tree is all the sets that the data and the configuration have, listed or not. It is
// for one goroutine.
type Tree struct {
	all          []*collection
	byKey        map[string]*collection
	bySpec       map[string]*collection
	byMention    map[Mention][]*collection // nil for a mention that means no set
	descriptions map[string]bool           // the IRIs that describe a set
	specLists    map[string][]string       // what SpecsOf has returned, by its specs joined

	history  History
	outlines []Outline
	byName   map[uint64][]string // setSpecs, by each way to name a set; made when first needed
}

func newTree(r *resolver, byMention map[Mention][]*collection, history History) *Tree {
	t := &Tree{
		all: r.all, byKey: r.byKey, bySpec: r.bySpec, byMention: byMention, history: history,
		descriptions: map[string]bool{}, specLists: map[string][]string{},
	}
	for _, set := range r.all {
		for _, iri := range set.nodes {
			t.descriptions[iri] = true
			set.joined = set.joined || spelling.Canonical(iri) != spelling.Canonical(set.nodes[0])
		}
	}
	for _, mentioned := range byMention {
		for _, set := range mentioned {
			set.populate()
		}
	}
	t.outlines = t.outline()
	return t
}

// SpecsOf returns the most specific setSpecs that an object's mentions mean, sorted.
// Objects that are in the same sets share the slice. The IRI is for an error's message.
func (t *Tree) SpecsOf(iri string, mentions []Mention) ([]string, error) {
	var specs []string
	for _, m := range mentions {
		for _, set := range t.byMention[m] {
			specs = append(specs, set.spec)
		}
	}
	return t.share(iri, specs)
}

// Join returns the most specific of an object's setSpecs and some more, as [Tree.SpecsOf] does.
// The further sets have records from then on.
func (t *Tree) Join(iri string, specs, more []string) ([]string, error) {
	for _, spec := range more {
		t.bySpec[spec].populate()
	}
	return t.share(iri, slices.Concat(specs, more))
}

func (set *collection) populate() {
	for ; set != nil && !set.hasRecords; set = set.parent {
		set.hasRecords = true
	}
}

func (t *Tree) share(iri string, specs []string) ([]string, error) {
	specs = oai.MostSpecific(specs)
	if len(specs) > MaxSetsOfRecord {
		return nil, fmt.Errorf("<%.200s> is in %d sets, and the limit is %d; choose their sources with sets.from", iri, len(specs), MaxSetsOfRecord)
	}
	key := strings.Join(specs, " ")
	if shared, known := t.specLists[key]; known {
		return shared, nil
	}
	t.specLists[key] = specs
	return specs, nil
}

// IsDescription reports whether an IRI is that of a set.
func (t *Tree) IsDescription(iri string) bool { return t.descriptions[iri] }

// Texts says what may be shown of a collection's name and description.
type Texts struct {
	// Describe gives a collection's node, and the graph that says what is dropped from it.
	Describe func(iri string) (*edmgraph.Graph, graph.Node)
	// Rewrite gives a text of the set with a setSpec as it is published under a property.
	Rewrite func(spec string, p edm.Property, text string) string
}

// List returns the sets to publish, sorted by setSpec: those that are populated by a
// published record, those that are declared and not withheld, and their ancestors.
func (t *Tree) List(populated map[string]bool, withheld Withheld, shown Texts, tally *report.Tally) ([]Set, error) {
	listed := map[*collection]bool{}
	list := func(set *collection) {
		for ; set != nil && !listed[set]; set = set.parent {
			listed[set] = true
		}
	}
	for spec := range populated {
		list(t.bySpec[spec])
	}
	var empty []*collection
	for _, set := range t.all {
		if set.isDeclared() && !listed[set] && !set.isCarried && !withheld.Specs[set.spec] {
			empty = append(empty, set)
			tally.Add(set.place, report.EmptySet.Of("", set.spec))
		}
	}
	for _, set := range empty {
		list(set)
	}
	var sets []Set
	for _, set := range t.all {
		if !listed[set] {
			continue
		}
		s := t.published(set.asShown(shown), withheld)
		if len(s.Name)+len(s.Description)+len(s.Key) > maxSetText {
			return nil, fmt.Errorf("the names and description of the set %s pass the limit of %d KiB", s.Spec, maxSetText>>10)
		}
		sets = append(sets, s)
	}
	slices.SortFunc(sets, func(a, b Set) int { return cmp.Compare(a.Spec, b.Spec) })
	return sets, nil
}

var descriptionProperty = edm.Named("dc:description")

// asShown returns a copy of a set, with only the name and the description that may be shown.
func (set collection) asShown(shown Texts) *collection {
	set.graphName = ""
	set.graphDescription = ""
	for _, iri := range set.describedBy {
		set.takeTexts(shown.Describe(iri))
	}
	set.graphName = edm.OnOneLine(shown.Rewrite(set.spec, edm.Title, set.graphName))
	set.graphDescription = shown.Rewrite(set.spec, descriptionProperty, set.graphDescription)
	return &set
}

func (t *Tree) published(set *collection, withheld Withheld) Set {
	s := Set{
		Spec: set.spec, Name: set.name(), Description: cmp.Or(set.declaredDescription, set.graphDescription),
		Key: set.key, Source: set.source, Mention: set.mention, DescribedBy: set.describedBy,
	}
	s.Undescribed = set.isCarried && len(set.describedBy) == 0 && s.Description == ""
	switch {
	case withheld.Specs[set.spec]:
		return t.concealed(s)
	case withheld.describes(set.nodes):
		// What the configuration says is not the collection's to withhold.
		s = t.concealed(s)
		s.Name = cmp.Or(set.declaredName, s.Name)
		s.Description = set.declaredDescription
	}
	return s
}

// name returns the declared name, or else the graph's, or else the end of the IRI or the setSpec.
func (set *collection) name() string {
	name := cmp.Or(set.declaredName, set.graphName, set.mentionedName)
	if name == "" && len(set.nodes) > 0 {
		name = lastSegment(set.nodes[0])
	}
	return cmp.Or(name, set.segment)
}
