// Package edmgraph reads a graph as EDM: which property each predicate stands for,
// which nodes make up the core of an object, and what they give as labels and dates.
// Nothing that it returns depends on the order of statements or on the labels of
// blank nodes, unless its comment says so.
package edmgraph

import (
	"context"
	"slices"
	"strings"

	"oaisnap/pkg/edm"
	"oaisnap/pkg/edm/rights"
	"oaisnap/pkg/source/graph"
	"oaisnap/pkg/source/rdf"
)

// Options are those that the graph must be built with.
func Options() graph.Options {
	return graph.Options{
		Classes: []string{edm.ObjectType},
		Inverse: []string{
			edm.Expand("edm:aggregatedCHO"), edm.Expand("ore:proxyFor"), edm.Expand("ore:describes"), edm.Expand("dcterms:hasPart"),
		},
	}
}

// Rules say what a library's predicates mean. The zero value asks for nothing.
type Rules struct {
	Aliases map[string]edm.Property // by the IRI in the data
	Drop    []string                // the IRIs of predicates whose values are not published, nor their twins'
	// Separators stand between the values in one text.
	Separators map[edm.Property][]string
}

// Predicate is what the rules make of a predicate.
type Predicate struct {
	IRI      string
	Name     string       // the IRI, with a prefix if it has a known one
	Property edm.Property // after aliases; zero if it is not known
	Broad    edm.Property // the broader property, or Property itself
	// Dropped says that EDM does not show its values: a rule drops them, or they are Unpublished.
	Dropped bool
	// Barred says that it is dropped by [Graph.Barring], and so only for some records.
	Barred bool
	// Unpublished says that the source hands its values on for rules.
	Unpublished  bool
	ForTemplates bool // A template that names it may show its values.
	Carried      bool // It is one from [Carried].
	Withheld     bool // Its values were taken from something that is kept back.
	OfRights     bool // Its values may speak of rights.
	// Unshown is the property that its files would have had, if it is one from [Unshown].
	Unshown edm.Property

	wanted bool // some rule reads its values
	member int  // the n of rdf:_n
}

// Graph is a graph and the meaning of its predicates. It is safe for concurrent
// use, and each goroutine looks nodes up through its own [Reader].
type Graph struct {
	Predicates []Predicate // by graph.Predicate

	statements     *graph.Graph
	mayHaveMembers bool
	hasEvidence    map[string]bool // by the IRI of a predicate
	drops          []string
	separators     map[edm.Property][]string
	barred         []edm.Property
	takenFrom      graph.Predicate // the number of [TakenFrom], or zero
	restrictions   Restrictions    // as [Graph.Hiding] was given them, or nil
}

// New reads a graph by some rules. The function wanted must name the predicates
// outside EDM whose values any later stage reads, since [Reader.Describe] leaves
// the others out of a large node.
func New(statements *graph.Graph, rules *Rules, wanted func(*Predicate) bool) *Graph {
	g := &Graph{statements: statements, hasEvidence: map[string]bool{}, drops: rules.Drop, separators: rules.Separators}
	for _, written := range statements.Predicates {
		iri, carried := strings.CutPrefix(written, carriedMark)
		iri, private := rdf.CutUnpublished(iri)
		property, aliased := rules.Aliases[iri]
		if !aliased {
			property = edm.PropertyOf(iri)
		}
		p := Predicate{IRI: iri, Name: edm.Compact(iri), Property: property, Broad: property.Broad(), member: memberNumber(iri)}
		if ofFile, isUnshown := strings.CutPrefix(iri, unshownMark); isUnshown {
			p.Unshown = edm.PropertyOf(ofFile)
		}
		isEvidence := slices.Contains(evidence, iri) || p.Unshown != 0
		if isEvidence {
			g.hasEvidence[iri] = true
		}
		p.Carried = carried
		p.Unpublished = carried || private || isEvidence
		p.Dropped = p.Unpublished
		p.ForTemplates = !private && !isEvidence
		if isAmong(iri, rules.Drop) {
			p.drop()
		}
		p.OfRights = p.Broad == edm.RightsText || rights.IsProperty(iri)
		p.wanted = p.member > 0 || p.OfRights || isEvidence || wanted(&p)
		g.Predicates = append(g.Predicates, p)
		g.mayHaveMembers = g.mayHaveMembers || p.holdsMember()
	}
	g.addWithheldTwins()
	return g
}

// Select returns, by graph.Predicate, which predicates pass a test.
func (g *Graph) Select(test func(*Predicate) bool) []bool {
	selected := make([]bool, len(g.Predicates))
	for i := range g.Predicates {
		selected[i] = test(&g.Predicates[i])
	}
	return selected
}

// Has reports whether any of the graph's predicates passes a test.
func (g *Graph) Has(test func(*Predicate) bool) bool { return slices.Contains(g.Select(test), true) }

// Objects returns every edm:ProvidedCHO, in the order in which they are quickest to read.
func (g *Graph) Objects() []graph.Subject { return g.statements.Instances }

// MarkUsed takes a node off the list that [Graph.Unused] returns.
func (g *Graph) MarkUsed(n graph.Node) { g.statements.MarkUsed(n.At) }

// Unused returns the nodes that were never marked.
func (g *Graph) Unused(ctx context.Context) ([]graph.Position, error) {
	return g.statements.Unused(ctx)
}

// Predicate returns the meaning of a statement's predicate.
func (g *Graph) Predicate(st *graph.Statement) *Predicate { return &g.Predicates[st.Predicate] }

// Property returns the property that a statement has, after aliases.
func (g *Graph) Property(st *graph.Statement) edm.Property {
	return g.Predicates[st.Predicate].Property
}

// IsA reports whether a node has a type.
func (g *Graph) IsA(n graph.Node, typeIRI string) bool {
	for i := range n.Statements {
		st := &n.Statements[i]
		if g.Property(st) == edm.RDFType && st.Kind == rdf.IRI && st.Value == typeIRI {
			return true
		}
	}
	return false
}

// First returns the node's first statement with a property, or nil. Which is first
// depends on the order of the dump.
func (g *Graph) First(n graph.Node, p edm.Property) *graph.Statement {
	for i := range n.Statements {
		if g.Property(&n.Statements[i]) == p {
			return &n.Statements[i]
		}
	}
	return nil
}

// Linked returns the names of the nodes that the statements with a property lead
// to, sorted and once each.
func (g *Graph) Linked(statements []graph.Statement, p edm.Property) []string {
	var names []string
	for i := range statements {
		st := &statements[i]
		if g.Property(st) == p && st.Kind != rdf.Literal {
			names = append(names, st.Name())
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Identifiers returns what some nodes give as dc:identifier or a narrower property, sorted.
func (g *Graph) Identifiers(nodes ...graph.Node) []string {
	var identifiers []string
	for _, n := range nodes {
		for i := range n.Statements {
			st := &n.Statements[i]
			if g.Predicate(st).Broad == edm.Identifier && st.Kind != rdf.Blank && !g.Predicate(st).Unpublished {
				identifiers = append(identifiers, strings.TrimSpace(st.Value))
			}
		}
	}
	slices.Sort(identifiers)
	return identifiers
}
