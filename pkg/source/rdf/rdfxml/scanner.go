package rdfxml

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/orisano/gosax"

	"oaisnap/pkg/source/rdf"
	"oaisnap/pkg/source/rdf/internal/bail"
	"oaisnap/pkg/source/rdf/internal/iri"
	"oaisnap/pkg/source/rdf/internal/position"
)

const (
	windowSize = 128 << 10
	// A description takes two elements a level, and other XML may lie around it.
	maxElementDepth = 2*rdf.MaxDepth + 32
)

// scanner reads XML an element at a time, and stops at what is not well formed.
type scanner struct {
	options   rdf.Options
	more      bool // The input is a piece, and another follows.
	converted bool // The input is not in UTF-8.

	buffered *bufio.Reader
	places   position.Reader
	tokens   *gosax.Reader
	offset   int64 // of the next token
	tagStart int64 // the offset of the last tag
	validTo  int64 // the offset up to which the input is known to be UTF-8
	expanded int64 // the bytes that entities and statements have come to so far

	entities entities
	bindings []binding  // the namespaces in scope, innermost last
	elements []*element // by depth, for reuse; the first stands for the input
	depth    int
	needRoot bool // An input or an XML declaration has begun, and no element has followed.

	text      []byte // what lay between the last two tags
	textStart int64  // its offset
}

// start clears all that the scanner knows of the last input, and keeps its buffers.
func (s *scanner) start(o rdf.Options, more bool) {
	if s.tokens == nil {
		s.tokens = gosax.NewReaderSize(nil, windowSize)
		s.elements = []*element{{}}
		s.entities = entities{}
	}
	s.options = o
	s.more = more
	s.converted = false
	s.offset = 0
	s.tagStart = 0
	s.validTo = 0
	s.expanded = 0
	s.depth = 0
	s.needRoot = true
	s.bindings = s.bindings[:0]
	clear(s.entities)
	s.elements[0].base = new(iri.NewBase(o.Base))
}

// read has the scanner read a text that begins at a place.
func (s *scanner) read(text io.Reader, place rdf.Place) {
	s.places.Reset(text, place, 2*rdf.MaxTermSize)
	s.tokens.Reset(&s.places)
}

// child returns the next element inside the open one, and opens it. At the end of the
// open element, or of the input, it closes that and returns nil. An element is valid
// until its next sibling is read.
func (s *scanner) child() *element {
	s.text = s.text[:0]
	s.textStart = s.offset
	open := s.elements[s.depth]
	if open.selfClosing {
		s.close()
		return nil
	}
	s.places.KeepFrom(s.tagStart)
	for {
		at := s.offset
		token := s.token()
		switch token.Type() {
		case gosax.EventText:
			s.text = s.appendText(s.text, token.Bytes, at, inContent)
		case gosax.EventCData:
			s.addCDATA(token.Bytes, at)
		case gosax.EventDocType:
			s.failAt(at, "a DOCTYPE must come first, and within %d KiB", maxProlog>>10)
		case gosax.EventProcessingInstruction:
			s.needRoot = s.needRoot || bytes.HasPrefix(token.Bytes, []byte("<?xml "))
		case gosax.EventStart:
			s.needRoot = false
			s.tagStart = at
			return s.open(token.Bytes)
		case gosax.EventEnd:
			s.tagStart = at
			if s.depth == 0 {
				s.failf("%q closes no element", rdf.Excerpt(token.Bytes))
			}
			if name := token.Bytes[len("</") : len(token.Bytes)-len(">")]; !bytes.Equal(trimSpace(name), open.name.written) {
				s.failf("expected </%s>, found %q", open.name.written, rdf.Excerpt(token.Bytes))
			}
			s.needRoot = false
			s.close()
			return nil
		case gosax.EventEOF:
			if s.more {
				bail.Out(errPause)
			}
			if s.depth > 0 {
				s.failAt(at, "<%s> is not closed; %s", open.name.written, rdf.Truncated)
			}
			if s.needRoot {
				s.failAt(at, "expected an element; %s", rdf.Truncated)
			}
			return nil
		}
	}
}

func (s *scanner) token() gosax.Event {
	token, err := s.tokens.Event()
	switch {
	case err == nil:
		s.offset += int64(len(token.Bytes))
	case errors.Is(err, io.EOF):
		s.failAt(s.offset, "this tag is not closed; %s", rdf.Truncated)
	case errors.Is(err, position.ErrTooLong):
		s.tooLong(s.offset)
	case errors.Is(err, s.places.Err()):
		bail.Out(err)
	default:
		s.failAt(s.offset, `expected a comment or a CDATA section after "<!"`)
	}
	return token
}

func (s *scanner) close() {
	s.bindings = s.bindings[:s.elements[s.depth].outerBindings]
	s.depth--
}

// skip reads to the end of the open element.
func (s *scanner) skip() {
	for s.child() != nil {
		s.skip()
	}
}

// expand counts bytes of output against the input read so far, so that a small file
// cannot stand for a vast one.
func (s *scanner) expand(size int) {
	s.expanded += int64(size)
	if rdf.Overexpanded(s.expanded, s.offset) {
		s.failf("written out in full, the dump is over the limit of %d times its size: look for a huge entity, namespace or base", rdf.MaxExpansion)
	}
}

func (s *scanner) tooLong(offset int64) {
	s.failAt(offset, "this text or tag is longer than the limit of %d MiB", rdf.MaxTermSize>>20)
}

// failf stops the parse with an error at the last tag.
func (s *scanner) failf(format string, args ...any) { s.failAt(s.tagStart, format, args...) }

func (s *scanner) failAt(offset int64, format string, args ...any) {
	s.fail(s.places.Place(offset), fmt.Sprintf(format, args...))
}

func (s *scanner) fail(at rdf.Place, message string) {
	bail.Out(&rdf.SyntaxError{Name: s.options.Name, Place: at, Message: message})
}

// note tells of something in an element, which must be one of the last two tags.
func (s *scanner) note(notice rdf.Notice, e *element, text []byte) {
	s.options.Note(notice, s.places.Place(e.offset), text)
}
