// Package turtle reads Turtle, TriG, N-Triples and N-Quads.
//
// One grammar, TriG plus the fourth term of N-Quads, covers all four, so a misnamed
// file still reads. What RDF 1.2 and RDF-star say about statements is read and left out.
//
// The parser descends recursively, straight over a fixed window of the input.
// It decodes terms onto one stack of bytes, so it allocates nothing per term,
// and it works out lines and columns only when the window moves or a place is
// asked for.
package turtle

import (
	"bytes"
	"errors"
	"io"
	"maps"
	"reflect"
	"regexp"
	"strings"

	"oaisnap/pkg/source/rdf"
	"oaisnap/pkg/source/rdf/internal/bail"
	"oaisnap/pkg/source/rdf/internal/iri"
)

// maxHeldSize bounds the bytes of all prefixes and open statements together.
const maxHeldSize = 128 << 20

// Syntax is what an input claims to be written in.
type Syntax uint8

// The syntaxes. Any is for input that makes no claim.
const (
	Any Syntax = iota
	Turtle
	TriG
	NTriples
	NQuads
)

// Decoder is an [rdf.Splitter]. The zero value is ready.
type Decoder struct {
	// Syntax says whether a fourth term can be a graph, which it cannot in Turtle or TriG.
	Syntax Syntax
	// Strict makes an error of each fault that would be repaired.
	Strict bool

	// These are kept from one input to the next.
	parser parser
	window [windowSize]byte
	text   [16 << 10]byte
}

// Decode implements [rdf.Decoder].
func (d *Decoder) Decode(r io.Reader, o rdf.Options, emit func(*rdf.Quad) error) error {
	_, err := d.DecodePiece(r, rdf.Piece{}, o, emit)
	return err
}

// scope is all that one statement leaves in force for the next. It is an [rdf.Scope].
type scope struct {
	base      iri.Base
	prefixes  prefixes
	inGraph   bool     // A graph's brace is open.
	graphName rdf.Term // that graph's
	turtle    bool     // The input is Turtle or TriG, by its claim or by its syntax so far.
	quads     bool     // A fourth term has been taken for a graph.
}

func (*scope) IsScope() {}

// endsStatement matches a final dot that is unlikely to end a sentence in a long text.
var endsStatement = regexp.MustCompile(`(^|[ \t>"\]])\.$`)

// Cut implements [rdf.Splitter]. It takes the end of a graph before the end of a statement,
// so that in a dump with a graph for each record all pieces begin in the same scope.
func (*Decoder) Cut(text []byte) int {
	cut := 0
	for end, line := range rdf.LastLines(text) {
		if bytes.Equal(line, []byte("}")) {
			return end
		}
		if cut == 0 && endsStatement.Match(line[max(len(line)-2, 0):]) {
			cut = end
		}
	}
	return cut
}

// DecodePiece implements [rdf.Splitter].
func (d *Decoder) DecodePiece(r io.Reader, piece rdf.Piece, o rdf.Options, emit func(*rdf.Quad) error) (rdf.Scope, error) {
	p := &d.parser
	*p = parser{
		options:  o,
		syntax:   d.Syntax,
		strict:   d.Strict,
		callback: emit,
		window:   window{r: r, buf: d.window[:0], countedTo: rdf.Place{Line: 1 + piece.Lines, Column: 1}},
		text:     d.text[:0],
		blanks:   piece.Offset,
		more:     piece.More,
		scope: scope{
			base:     iri.NewBase(strings.ToValidUTF8(o.Base, "\uFFFD")),
			prefixes: prefixes{all: map[string]string{}},
			turtle:   d.Syntax == Turtle || d.Syntax == TriG,
		},
	}
	before, resumed := piece.Scope.(*scope)
	if resumed {
		p.scope = *before
		p.prefixes.all = maps.Clone(before.prefixes.all)
	}
	if err := bail.Catch(p.document); err != nil || !piece.More {
		return nil, err
	}
	const mostToCopy = 64 << 10
	switch {
	case p.prefixes.size > mostToCopy:
		return nil, errors.New("there are too many prefixes to copy for each piece")
	case resumed && reflect.DeepEqual(&p.scope, before):
		return before, nil
	}
	after := p.scope
	after.graphName.Value = bytes.Clone(after.graphName.Value)
	return &after, nil
}
