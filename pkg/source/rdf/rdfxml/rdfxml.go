// Package rdfxml reads RDF/XML, alone or inside other XML such as an OAI-PMH page.
//
// It has two layers. The scanner turns gosax's tokens into well-formed elements with
// their namespaces, language and base. The parser descends over those by the grammar
// of RDF 1.1 XML Syntax, section 7. Nothing outside the input is ever read.
package rdfxml

import (
	"bytes"
	"errors"
	"io"
	"maps"
	"math"
	"slices"

	"oaisnap/pkg/source/rdf"
	"oaisnap/pkg/source/rdf/internal/bail"
)

// Limits on the input, beside those of package rdf.
const (
	// maxProlog is the size in bytes of the longest DOCTYPE, with all that comes before it.
	maxProlog = 64 << 10
	// maxEntity is the size in bytes of the longest entity, once it is expanded.
	maxEntity = 64 << 10
	// maxAttributes bounds the attributes of one element, and the namespace declarations around it.
	maxAttributes = 1000
)

// Decoder is an [rdf.Splitter]. The zero value is ready.
type Decoder struct{ scanner scanner }

// Decode implements [rdf.Decoder]. Each rdf:RDF element is a document of its own.
// XML that has none, and is no description itself, gives [rdf.ErrNoRDF].
func (d *Decoder) Decode(r io.Reader, o rdf.Options, emit func(*rdf.Quad) error) error {
	_, err := d.DecodePiece(r, rdf.Piece{}, o, emit)
	return err
}

// scope is the root of an input, with all that it and the DOCTYPE declare. It is an [rdf.Scope].
// A piece can end only between the descriptions of an rdf:RDF that is the first root.
type scope struct {
	root     element
	bindings []binding
	entities entities
}

func (*scope) IsScope() {}

// errPause is how the scanner stops the parser at the end of a piece.
var errPause = errors.New("a piece ends here")

// Cut implements [rdf.Splitter]. It takes the end tag that is indented least, of those on a line of their own.
func (*Decoder) Cut(text []byte) int {
	cut, least := 0, math.MaxInt
	for end, line := range rdf.LastLines(text) {
		tag := trimSpace(line)
		if indent := len(line) - len(tag); indent < least && bytes.HasPrefix(tag, []byte("</")) {
			cut, least = end, indent
		}
	}
	return cut
}

// DecodePiece implements [rdf.Splitter].
func (d *Decoder) DecodePiece(r io.Reader, piece rdf.Piece, o rdf.Options, emit func(*rdf.Quad) error) (rdf.Scope, error) {
	s := &d.scanner
	p := parser{xml: s, callback: emit, blanks: piece.Offset}
	before, resumed := piece.Scope.(*scope)
	err := bail.Catch(func() {
		s.start(o, piece.More)
		if resumed {
			s.resume(r, before, piece.Lines)
			p.document()
		} else {
			s.read(s.openText(r))
		}
		p.input()
	})
	switch {
	case !errors.Is(err, errPause):
		return nil, err
	case s.depth != 1 || !s.elements[1].name.is("RDF") || p.documents != 1 || !isSpace(s.text) || s.converted:
		return nil, errors.New("the piece does not end between two descriptions in UTF-8")
	case resumed:
		return before, nil
	}
	after := &scope{root: *s.elements[1], bindings: slices.Clone(s.bindings), entities: maps.Clone(s.entities)}
	// The scope keeps the root's memory.
	s.elements[1] = new(element)
	return after, nil
}

// resume starts the scanner inside a root.
func (s *scanner) resume(r io.Reader, before *scope, lines int) {
	root := before.root
	root.bytes, root.attributes = nil, nil // A later root must not write over them.
	s.elements = append(s.elements[:1], &root)
	s.depth = 1
	s.needRoot = false
	s.bindings = append(s.bindings, before.bindings...)
	for name, declared := range before.entities {
		s.entities[name] = new(*declared) // An entity is expanded in place.
	}
	s.read(r, rdf.Place{Line: 1 + lines, Column: 1})
}
