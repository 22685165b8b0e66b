package edmgraph

import (
	"slices"
	"strings"

	"oaisnap/pkg/edm"
)

// Barring returns the same graph, in which some more predicates give a record nothing: not
// through a twin, an alias, a narrower property or a refinement either.
func (g *Graph) Barring(iris []string) *Graph {
	other := *g
	other.barred = slices.Concat(g.barred, barredBy(iris))
	other.Predicates = slices.Clone(g.Predicates)
	for i := range other.Predicates {
		if p := &other.Predicates[i]; isBarred(p, iris, other.barred) {
			p.drop()
			p.Barred = true
		}
	}
	return &other
}

// barredBy returns the properties that some predicates stand for, and their refinements.
func barredBy(iris []string) (properties []edm.Property) {
	for _, iri := range iris {
		barred := edm.PropertyOf(edm.MainTwin(iri))
		if barred == 0 {
			continue
		}
		properties = append(properties, barred)
		// Dublin Core folds dcterms:spatial into dc:coverage, and so on.
		for p := range edm.ProvidedCHO.Properties() {
			if p.Element() == barred && strings.HasPrefix(p.String(), "dcterms:") {
				properties = append(properties, p)
			}
		}
	}
	return properties
}

// isBarred reports whether a predicate is among some, or would be published as one of some properties.
func isBarred(p *Predicate, iris []string, barred []edm.Property) bool {
	// An aggregation's edm:rights is a property in its own right, and no kind of dc:rights.
	return isAmong(p.IRI, iris) || slices.Contains(barred, p.Property) || slices.Contains(barred, p.Broad) && p.Property != edm.Rights
}

// IsBarredBy reports whether [Graph.Barring] would drop a predicate, given some others.
func (p *Predicate) IsBarredBy(iris []string) bool { return isBarred(p, iris, barredBy(iris)) }

// Bars reports whether [Graph.Barring] has left a property with no values at all, be they the data's or a rule's.
func (g *Graph) Bars(p edm.Property) bool { return slices.Contains(g.barred, p) }

// Drops reports whether any rule drops the data's values of a property.
func (g *Graph) Drops(p edm.Property) bool {
	return g.Bars(p) || len(g.drops) > 0 && isAmong(edm.Expand(p.String()), g.drops)
}

// Undropped returns the graph as rules see it, with every value that the source has.
func (g *Graph) Undropped() *Graph {
	other := *g
	other.barred = nil
	other.drops = nil
	other.Predicates = slices.Clone(g.Predicates)
	for i := range other.Predicates {
		other.Predicates[i].Dropped = false
	}
	return &other
}

func (p *Predicate) drop() {
	p.Dropped = true
	p.ForTemplates = false
}

func isAmong(iri string, others []string) bool {
	return slices.ContainsFunc(others, func(other string) bool { return edm.MainTwin(other) == edm.MainTwin(iri) })
}
