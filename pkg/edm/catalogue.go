package edm

import (
	"context"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/puzpuzpuz/xsync/v4"

	"oaisnap/pkg/graph"
	"oaisnap/pkg/rdf"
	"oaisnap/pkg/report"
)

// GraphOptions are those that a catalogue's graph must be built with.
var GraphOptions = graph.Options{
	Class:   objectType,
	Inverse: []string{expand("edm:aggregatedCHO"), expand("ore:proxyFor"), expand("ore:describes"), expand("dcterms:hasPart")},
}

// Catalogue is the objects and sets of a graph.
type Catalogue struct {
	Objects   []Object // in the order in which they are quickest to assemble
	Published []int32  // the Objects that are not withheld, sorted by Identifier
	Sets      []Set    // sorted by Spec

	graph    *graph.Graph
	rules    *Rules
	uses     []use           // by graph.Predicate
	withheld map[string]bool // the IRIs of withheld objects
	excluded entries         // of Exclusions.Identifiers
	matched  []atomic.Bool   // by Exclusions.Values
	targets  targets
}

// Object is an edm:ProvidedCHO that is a record, published or withheld.
type Object struct {
	Identifier string
	IRI        string   // "" for a blank node
	Sets       []string // the most specific setSpecs, sorted; shared with other objects
	Modified   int64    // as in its Record, but only if History.First
	Withheld   bool
	subject    graph.Subject
}

// Set is a published set.
type Set struct {
	Spec, Name  string
	Description string
	Key         string // says which collection this is, so that it keeps its Spec
	Source      Source // the first way in which the data names it, if it does
	Mention     string // the IRI or name by which it does
}

// History is what earlier builds published.
type History struct {
	// First says that there is none. Dates then decide the order of records, so the survey finds them.
	First bool
	// Owner returns the IRI of the object that is live under an identifier.
	// It is called from many goroutines.
	Owner func(identifier string) (iri string, live bool)
	Sets  []Set
}

// use is what the rules make of a predicate.
type use struct {
	name      string
	property  Property // after aliases
	broad     Property // its broader property, or itself
	extra     Property
	dropped   bool
	namesSet  bool
	excluding bool
}

// NewCatalogue surveys a graph, and counts what is wrong with it as a whole.
func NewCatalogue(ctx context.Context, g *graph.Graph, rules *Rules, history History,
	tally *report.Tally, progress report.Progress,
) (*Catalogue, error) {
	c := &Catalogue{graph: g, rules: rules, matched: make([]atomic.Bool, len(rules.Exclude.Values))}
	c.targets.byKey = xsync.NewMap[targetKey, *target]()
	c.excluded = newEntries(len(rules.Exclude.Identifiers), func(i int) string { return rules.Exclude.Identifiers[i].Text })
	for _, iri := range g.Predicates {
		c.uses = append(c.uses, rules.useOf(iri))
	}
	s := newSurvey(c, history, tally)
	if err := s.run(ctx, progress); err != nil {
		return nil, err
	}
	return c, nil
}

func (r *Rules) useOf(iri string) use {
	u := use{name: Compact(iri), dropped: slices.Contains(r.Drop, iri)}
	var aliased bool
	if u.property, aliased = r.Aliases[iri]; !aliased {
		u.property = propertyByIRI[usualSpelling(iri)]
	}
	if u.broad = properties[u.property].broader; u.broad == 0 {
		u.broad = u.property
	}
	if i := slices.Index(r.extra, iri); i >= 0 && !u.dropped {
		u.extra = Property(maxProperties + i)
	}
	u.namesSet = namesCollection(iri) || u.property == datasetName || slices.Contains(r.Sets.Predicates, iri)
	u.excluding = slices.ContainsFunc(r.Exclude.Values, func(e ExcludedValue) bool { return e.Predicate == iri })
	return u
}

// namesCollection reports whether a predicate can be fn:inCollection or
// fn:collection. That prefix is bound to anything, often with no "#" at its end,
// but ex:donor_collection and …#subcollection are other, perhaps private, things.
func namesCollection(iri string) bool {
	namespace, found := strings.CutSuffix(iri, "inCollection")
	if !found {
		namespace, found = strings.CutSuffix(iri, "collection")
	}
	_, fragment, _ := strings.Cut(namespace, "#")
	return found && fragment == "" && !strings.HasSuffix(namespace, "_") && !strings.HasSuffix(namespace, "-")
}

// isA reports whether a node has a type.
func (c *Catalogue) isA(n graph.Node, class string) bool {
	for i := range n.Statements {
		if st := &n.Statements[i]; st.Value == class && c.uses[st.Predicate].property == rdfType && st.Kind == rdf.IRI {
			return true
		}
	}
	return false
}
