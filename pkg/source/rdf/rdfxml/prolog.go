package rdfxml

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"regexp"
	"strconv"

	"golang.org/x/text/encoding/htmlindex"

	"oaisnap/pkg/source/rdf"
	"oaisnap/pkg/source/rdf/internal/bail"
)

const (
	quoted  = `"[^"]*"|'[^']*'`
	comment = `<!--(?:[^-]|-[^-])*-->`
)

var (
	declaredEncoding = regexp.MustCompile(`^\s*<\?xml\s[^>]*encoding\s*=\s*["']([^"']*)`)

	// prolog matches up to the end of a DOCTYPE. gosax finds that end by counting angle
	// brackets, which entities and comments may hold.
	prolog = regexp.MustCompile(`^(?:\s|<\?[^>]*>|` + comment + `)*<!DOCTYPE(?:` + quoted + `|[^"'\[>])*` +
		`(?:\[(?:` + comment + `|` + quoted + `|<![A-Z]|<\?|[^"'<\]])*\]\s*)?>`)
)

// openText returns the input as UTF-8, from the end of its DOCTYPE if it has one, and the place where that is.
func (s *scanner) openText(r io.Reader) (io.Reader, rdf.Place) {
	if s.buffered == nil {
		s.buffered = bufio.NewReaderSize(nil, maxProlog)
	}
	s.buffered.Reset(r)
	text := s.buffered
	start := head(text)
	const longestDeclaration = 200
	declared := declaredEncoding.FindSubmatch(start[:min(len(start), longestDeclaration)])
	// A declaration of UTF-16 that can be read as ASCII is not true.
	if declared != nil && !s.options.UTF8 && !bytes.HasPrefix(bytes.ToLower(declared[1]), []byte("utf")) {
		label := string(declared[1])
		encoding, err := htmlindex.Get(label)
		if err != nil {
			s.fail(rdf.Start, "the encoding "+strconv.Quote(label)+" is unknown: save the dump as UTF-8")
		}
		text = bufio.NewReaderSize(encoding.NewDecoder().Reader(text), maxProlog)
		start = head(text)
		s.converted = true
	}
	if !bytes.Contains(start, []byte("<!DOCTYPE")) {
		return text, rdf.Start
	}
	doctype := prolog.Find(start)
	if err := s.entities.declare(doctype); err != nil {
		s.fail(rdf.Start, err.Error())
	}
	place := rdf.Start.After(doctype)
	_, _ = text.Discard(len(doctype)) // It cannot fail, since those bytes are buffered.
	return text, place
}

// head returns the first bytes of a text, and leaves them to be read.
func head(text *bufio.Reader) []byte {
	start, err := text.Peek(maxProlog)
	if err != nil && !errors.Is(err, io.EOF) {
		bail.Out(err)
	}
	return start
}
