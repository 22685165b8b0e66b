package edmgraph

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"

	"oaisnap/pkg/edm"
	"oaisnap/pkg/source/graph"
	"oaisnap/pkg/source/rdf"
)

var memberPrefix = edm.Expand("rdf:_")

// memberNumber returns the n of the predicate rdf:_n, and zero for any other.
func memberNumber(iri string) int {
	digits, found := strings.CutPrefix(iri, memberPrefix)
	if !found {
		return 0
	}
	n, _ := strconv.Atoi(digits)
	return max(n, 0)
}

// holdsMember reports whether a predicate gives a member of a list or a container.
func (p *Predicate) holdsMember() bool { return p.member > 0 || p.Property == edm.RDFFirst }

// MayHaveMembers reports whether any node of the graph has members.
func (g *Graph) MayHaveMembers() bool { return g.mayHaveMembers }

// HasMembers reports whether a node is an RDF list, or an rdf:Seq, rdf:Bag or rdf:Alt.
func (g *Graph) HasMembers(n graph.Node) bool {
	return slices.ContainsFunc(n.Statements, func(st graph.Statement) bool { return g.Predicates[st.Predicate].holdsMember() })
}

// Members returns the members of a list or a container in order, and marks its nodes
// as used. Members that claim the same place share a slice, in no order.
func (r *Reader) Members(n graph.Node) (places [][]*graph.Statement) {
	g := r.Graph
	seen := map[graph.Position]bool{}
	for n.At != 0 && !seen[n.At] {
		seen[n.At] = true
		g.MarkUsed(n)
		places = append(places, g.ownMembers(n)...)
		rest := g.Linked(n.Statements, edm.RDFRest)
		if len(rest) == 0 {
			break
		}
		n = r.Describe(rest[0])
	}
	return places
}

func (g *Graph) ownMembers(n graph.Node) (places [][]*graph.Statement) {
	var members []*graph.Statement
	for i := range n.Statements {
		if p := g.Predicate(&n.Statements[i]); p.holdsMember() && !p.Withheld {
			members = append(members, &n.Statements[i])
		}
	}
	compare := func(a, b *graph.Statement) int { return cmp.Compare(g.Predicate(a).member, g.Predicate(b).member) }
	slices.SortFunc(members, compare)
	for i, st := range members {
		if i == 0 || compare(members[i-1], st) != 0 {
			places = append(places, nil)
		}
		places[len(places)-1] = append(places[len(places)-1], st)
	}
	return places
}

// Values returns what a statement stands for: the members of the list or container that
// it leads to, and of any within that, or else itself.
func (r *Reader) Values(st *graph.Statement) (values []*graph.Statement) {
	if st.Kind == rdf.Literal || !r.Graph.mayHaveMembers && st.Value != rdfNil {
		return []*graph.Statement{st}
	}
	seen := map[graph.Position]bool{}
	for waiting := []*graph.Statement{st}; len(waiting) > 0; waiting = waiting[1:] {
		value := waiting[0]
		var n graph.Node
		if value.Kind != rdf.Literal {
			n = r.Describe(value.Name())
		}
		isList := r.Graph.HasMembers(n)
		// A list with an IRI may be a thing too, such as a box of letters.
		if value.Value != rdfNil && (!isList || value.Kind == rdf.IRI && !IsSkolem(value.Value)) {
			values = append(values, value)
		}
		if isList && !seen[n.At] {
			seen[n.At] = true
			waiting = append(waiting, slices.Concat(r.Members(n)...)...)
		}
	}
	return values
}

// Files yields each link from a node to its main file, a view or a thumbnail, with the statement
// that names the file. The two differ only where the link leads to a list, or is a text that is split.
func (r *Reader) Files(n graph.Node) iter.Seq2[*graph.Statement, *graph.Statement] {
	return func(yield func(link, file *graph.Statement) bool) {
		for i := range n.Statements {
			link := &n.Statements[i]
			p := r.Graph.Property(link)
			if p != edm.IsShownBy && p != edm.HasView && p != edm.Thumbnail {
				continue
			}
			files := []*graph.Statement{link}
			if r.Graph.mayHaveMembers || link.Value == rdfNil { // Other graphs are spared an allocation.
				files = r.Values(link)
			}
			for _, file := range r.Graph.Pieces(p, files...) {
				if !yield(link, file) {
					return
				}
			}
		}
	}
}

// Pieces returns some values of a property, with each text cut at that property's separators.
func (g *Graph) Pieces(p edm.Property, values ...*graph.Statement) (pieces []*graph.Statement) {
	if g.separators[p] == nil {
		return values
	}
	for _, value := range values {
		if value.Kind != rdf.Literal {
			pieces = append(pieces, value)
			continue
		}
		const cut = "\x00" // No cleaned text has this character.
		text := Text(value)
		for _, separator := range g.separators[p] {
			text = strings.ReplaceAll(text, separator, cut)
		}
		for _, piece := range strings.Split(text, cut) {
			if piece = strings.TrimSpace(piece); !edm.IsEmpty(piece) {
				pieces = append(pieces, &graph.Statement{Predicate: value.Predicate, Kind: rdf.Literal, Value: piece})
			}
		}
	}
	return pieces
}

var rdfNil = edm.Expand("rdf:nil")

// IsSkolem reports whether an IRI is one that a store makes up for a blank node.
func IsSkolem(iri string) bool {
	return strings.HasPrefix(iri, "nodeID://") || strings.HasPrefix(iri, "_:") ||
		strings.Contains(iri, "genid") && (strings.Contains(iri, "/.well-known/genid/") || strings.Contains(iri, "#genid"))
}

// IsMarked reports whether a node has an access marking of its own. An empty text or list is none.
func (r *Reader) IsMarked(n graph.Node) bool {
	isValue := func(value *graph.Statement) bool { return value.Kind != rdf.Literal || Text(value) != "" }
	return slices.ContainsFunc(n.Statements, func(st graph.Statement) bool {
		return r.Graph.Property(&st) == edm.AccessRights && slices.ContainsFunc(r.Values(&st), isValue)
	})
}
