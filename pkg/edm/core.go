package edm

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"oaisnap/pkg/graph"
	"oaisnap/pkg/rdf"
)

// core is the nodes that say what an object is and where it belongs.
type core struct {
	object       graph.Node
	descriptions []graph.Node // the object, then any proxies that stand in for it
	aggregations []graph.Node // the one to publish is the first
	referrers    []graph.Statement
}

// finder reads the graph for one goroutine.
type finder struct {
	*Catalogue
	reader *graph.Reader
	core
	names, mapNames []string
	maps            []graph.Node

	large     map[graph.Position]graph.Node
	largeSize int
}

func (c *Catalogue) newFinder() finder { return finder{Catalogue: c, reader: c.graph.NewReader()} }

// find reads the core of an object, and forgets the last one.
func (f *finder) find(object graph.Subject) {
	f.reader.Release()
	f.object = f.reader.At(object.At)
	f.referrers = f.reader.At(object.Referrers).Statements

	f.descriptions = append(f.descriptions[:0], f.object)
	if !f.isDescribed(f.object) {
		for _, name := range f.distinct(f.referrers, proxyFor) {
			if proxy := f.describe(name); f.isDescribed(proxy) {
				f.descriptions = append(f.descriptions, proxy)
			}
		}
	}

	f.aggregations = f.aggregations[:0]
	for _, name := range f.distinct(f.referrers, aggregatedCHO) {
		f.aggregations = append(f.aggregations, f.describe(name))
	}
	slices.SortFunc(f.aggregations, func(a, b graph.Node) int {
		if order := cmp.Or(f.merit(b)-f.merit(a), cmp.Compare(a.IRI(), b.IRI())); order != 0 {
			return order
		}
		return cmp.Compare(f.content(a), f.content(b))
	})
}

// all yields the descriptions and the aggregations.
func (c *core) all(yield func(graph.Node) bool) {
	for _, nodes := range [...][]graph.Node{c.descriptions, c.aggregations} {
		for _, n := range nodes {
			if !yield(n) {
				return
			}
		}
	}
}

// distinct returns the nodes that the statements with a property name, sorted.
// The slice is valid until the next call.
func (f *finder) distinct(statements []graph.Statement, p Property) []string {
	f.names = f.names[:0]
	for i := range statements {
		if st := &statements[i]; f.uses[st.Predicate].property == p && st.Kind != rdf.Literal {
			f.names = append(f.names, st.Value)
		}
	}
	slices.Sort(f.names)
	return slices.Compact(f.names)
}

func (f *finder) isDescribed(n graph.Node) bool {
	for i := range n.Statements {
		st := &n.Statements[i]
		if p := f.uses[st.Predicate].broad; (p == Title || p == Description) && !isEmpty(strings.TrimSpace(st.Value)) {
			return true
		}
	}
	return false
}

// merit ranks an object's aggregations: the provider's beats Europeana's, and
// then one that leads to the object beats one that does not.
func (f *finder) merit(n graph.Node) int {
	merit := 0
	if !f.isA(n, europeanaAggregationType) {
		merit = 2
	}
	if slices.ContainsFunc(n.Statements, func(st graph.Statement) bool {
		p := f.uses[st.Predicate].property
		return p == IsShownAt || p == IsShownBy
	}) {
		merit++
	}
	return merit
}

// content tells blank nodes apart, since their labels must decide nothing. It
// looks into the blank nodes that they link to, as far as a record does.
func (f *finder) content(n graph.Node) string { return f.contentWithin(n, 1) }

func (f *finder) contentWithin(n graph.Node, links int) string {
	var lines []string
	for _, st := range n.Statements {
		if name := st.Value; st.Kind == rdf.Blank {
			if st.Value = ""; links > 0 {
				st.Value = f.contentWithin(f.describe(name), links-1)
			}
		}
		if st.Predicate != graph.InFile {
			lines = append(lines, fmt.Sprintf("%s %d %q %s", f.graph.Predicates[st.Predicate], st.Kind, st.Value, strings.ToLower(st.Lang)))
		}
	}
	slices.Sort(lines)
	return strings.Join(slices.Compact(lines), "\n")
}

// label is a name for a resource.
type label struct{ text, lang string }

// literals returns the texts of the first of some properties that a node has.
func (c *Catalogue) literals(n graph.Node, choices []Property) []label {
	var labels []label
	best := len(choices)
	for _, st := range n.Statements {
		u := &c.uses[st.Predicate]
		rank := slices.Index(choices, u.property)
		if rank < 0 || rank > best || st.Kind != rdf.Literal || u.dropped {
			continue
		}
		if text := cleanText(st.Value); !isEmpty(text) {
			if rank < best {
				best, labels = rank, labels[:0]
			}
			labels = append(labels, label{text, languageTag(st.Lang)})
		}
	}
	slices.SortFunc(labels, func(a, b label) int { return cmp.Or(cmp.Compare(a.lang, b.lang), cmp.Compare(a.text, b.text)) })
	return slices.Compact(labels)
}
