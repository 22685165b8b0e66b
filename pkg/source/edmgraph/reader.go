package edmgraph

import (
	"slices"

	"oaisnap/pkg/edm"
	"oaisnap/pkg/source/graph"
	"oaisnap/pkg/source/rdf"
)

const (
	// LargeNode is the weight past which a node is likely to be shared by many
	// records. Each statement weighs one, and each 256 bytes of a value one more.
	LargeNode = 500

	maxLargeWeight = 500_000 // of all the large nodes that one reader remembers
)

// Reader looks nodes up for one goroutine. The nodes are valid until Release. Their
// strings last, unless the reader borrows them, but each is part of a longer one:
// clone those that are kept for long.
//
// A failed look-up gives an empty node, and the caller must ask Err afterwards.
type Reader struct {
	Graph *Graph

	nodes       *graph.Reader
	core        Core
	large       map[graph.Position]graph.Node
	largeWeight int
}

// NewReader returns a reader of g.
func (g *Graph) NewReader() *Reader {
	return &Reader{Graph: g, nodes: g.statements.NewReader(), large: map[graph.Position]graph.Node{}}
}

// NewBorrowingReader returns a reader whose strings, too, are valid only until Release.
// It is for a pass over all objects. When the graph is on disk, borrowing spares the
// garbage collector a copy of it, and a quiet night of a million records a third of its time.
func (g *Graph) NewBorrowingReader() *Reader {
	r := g.NewReader()
	r.nodes.Borrow = true
	return r
}

// StopBorrowing makes the strings that are read from here on last, until resume is called.
func (r *Reader) StopBorrowing() (resume func()) {
	borrow := r.nodes.Borrow
	r.nodes.Borrow = false
	return func() { r.nodes.Borrow = borrow }
}

// Err returns the first error of any look-up.
func (r *Reader) Err() error { return r.nodes.Err() }

// Release reuses the memory of all nodes returned so far.
func (r *Reader) Release() { r.nodes.Release() }

// Locate returns the position of the node with a name, or zero if nothing is said of it.
func (r *Reader) Locate(name string) graph.Position { return r.nodes.Locate(name) }

// At returns the whole node at a position.
func (r *Reader) At(at graph.Position) graph.Node {
	n := r.nodes.At(at)
	if r.Graph.restrictions != nil {
		r.hideTaken(n)
	}
	return n
}

// Referrers returns the statements that point to a node by one of the inverse
// predicates of [Options]. The Value of each is its subject.
func (r *Reader) Referrers(name string) []graph.Statement { return r.nodes.Referrers(name) }

// Describe reads a part of a record. A large part may be shared by all records, such
// as one resource map for the whole dump, so it is read only once, and without
// what no record needs. Time would otherwise grow with the square of the dump.
func (r *Reader) Describe(name string) graph.Node {
	at := r.nodes.Locate(name)
	if at == 0 {
		return graph.Node{Name: name}
	}
	if n, known := r.large[at]; known {
		return n
	}
	n := r.At(at)
	if weight(n.Statements) <= LargeNode {
		return n
	}
	resume := r.StopBorrowing()
	defer resume()
	n = r.At(at)
	n.Statements = r.Graph.Essentials(n.Statements, isOfNoUse)
	r.remember(n)
	return n
}

func (r *Reader) remember(n graph.Node) {
	r.largeWeight += LargeNode + weight(n.Statements)
	if r.largeWeight > maxLargeWeight {
		clear(r.large)
		r.largeWeight = 0
	}
	r.large[n.At] = n
}

func weight(statements []graph.Statement) (n int) {
	for i := range statements {
		n += 1 + len(statements[i].Value)/256
	}
	return n
}

// pointsBack lists the properties by which one part can list every record.
var pointsBack = edm.AllNamed("ore:aggregates ore:proxyIn edm:aggregatedCHO ore:describes ore:proxyFor")

func isOfNoUse(p *Predicate) bool { return p.Property == 0 || slices.Contains(pointsBack, p.Property) }

// Essentials keeps, of each property whose values neither the rules nor the caller have a use for, one to report.
func (g *Graph) Essentials(statements []graph.Statement, isOfNoUse func(*Predicate) bool) []graph.Statement {
	var kept []graph.Statement
	examples := map[graph.Predicate]int{} // indexes into kept
	for _, st := range statements {
		if i, seen := examples[st.Predicate]; seen {
			example := &kept[i]
			if st.Kind != rdf.Blank && (example.Kind == rdf.Blank || st.Value < example.Value) {
				*example = st
			}
			continue
		}
		p := g.Predicate(&st)
		if st.Predicate > graph.InFile && !p.wanted && isOfNoUse(p) {
			examples[st.Predicate] = len(kept)
		}
		kept = append(kept, st)
	}
	return kept
}
