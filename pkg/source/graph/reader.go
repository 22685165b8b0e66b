package graph

import (
	"cmp"
	"unsafe"

	"oaisnap/internal/poison"
	"oaisnap/internal/spill"
	"oaisnap/pkg/source/rdf"
)

// Reader looks subjects up. It is for one goroutine. The nodes that it returns
// are valid until Release, and their strings for good unless Borrow is set.
//
// Like bufio.Scanner it keeps the first error for the caller to ask after: a
// failed look-up gives an empty node.
type Reader struct {
	// Borrow lets strings, too, be overwritten after Release. That spares the
	// garbage collector a copy of the whole graph for each pass over it, which is a
	// third of a quiet night at a million records.
	Borrow bool

	borrowed   []byte
	graph      *Graph
	statements []Statement
	err        error
	piece      spill.Piece // the last one read, of a log in memory
	windows    windows
}

// NewReader returns a reader of g.
func (g *Graph) NewReader() *Reader { return &Reader{graph: g} }

// Err returns the first error of any look-up.
func (r *Reader) Err() error { return r.err }

// Release reuses the memory of all nodes returned so far.
func (r *Reader) Release() {
	if poison.On {
		// A string that is kept too long then shows at once, and not only when it happens to be overwritten.
		for i := range r.borrowed {
			r.borrowed[i] = 0xFF // No UTF-8 holds this byte.
		}
	}
	r.statements = r.statements[:0]
	r.borrowed = r.borrowed[:0]
}

// Locate returns the position of the node with a name, if anything is said of it.
func (r *Reader) Locate(name string) Position { return r.graph.position(keyOfName(name)) }

// Referrers returns the statements that point to a node by one of the inverse
// predicates. The object of each is the node that points.
func (r *Reader) Referrers(name string) []Statement {
	return r.At(r.graph.position(keyOfName(name).referrers())).Statements
}

// At returns the subject at a position.
func (r *Reader) At(at Position) Node {
	if at == 0 {
		return Node{}
	}
	entry, err := r.entry(at)
	if err != nil {
		r.err = cmp.Or(r.err, err)
		return Node{}
	}
	name, encoded := cutText(entry[lengthSize:])
	start := len(r.statements)
	for encoded != "" {
		r.statements = append(r.statements, Statement{})
		st := &r.statements[len(r.statements)-1]
		encoded = st.cut(encoded, r.graph.types)
		switch {
		case st.Kind == rdf.IRI && hasMark(st.Value, localMark):
			st.localName = st.Value
			st.Value = iriOf(st.localName)
		case st.Kind == rdf.Blank:
			st.Value = cmp.Or(r.graph.joined[st.Value], st.Value)
		}
	}
	end := len(r.statements)
	return Node{Name: name, At: at, Statements: r.statements[start:end:end]}
}

// entry returns the entry at a position, with no copy if the log is in memory.
func (r *Reader) entry(at Position) (string, error) {
	text := r.piece.From(int64(at))
	if text == "" {
		r.piece, _ = r.graph.log.Held(int64(at))
		text = r.piece.From(int64(at))
	}
	if text != "" {
		return text[:entrySize(text)], nil
	}
	entry, err := r.windows.read(r.graph.log, at)
	if !r.Borrow || err != nil {
		return string(entry), err
	}
	r.borrowed = append(r.borrowed, entry...)
	return unsafe.String(&r.borrowed[len(r.borrowed)-len(entry)], len(entry)), nil
}
