// Package rdftest has what the tests of all decoders share.
package rdftest

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"oaisnap/pkg/source/rdf"
)

// A Quad is an rdf.Quad written out, much as in N-Quads. A local IRI is written
// ~<#a>. From the second document on, it and a blank node end in "/" and the number.
type Quad [4]string

func (q Quad) String() string { return strings.TrimSpace(strings.Join(q[:], " ")) }

func written(t rdf.Term, document int) string {
	if !utf8.Valid(t.Value) || !utf8.Valid(t.Lang) || !utf8.Valid(t.Datatype) {
		panic(fmt.Sprintf("the term %q is not UTF-8", t))
	}
	text := string(t.Value)
	isIRI := t.Kind == rdf.IRI || t.Kind == rdf.LocalIRI
	if isIRI && strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' }) {
		panic(fmt.Sprintf("the IRI %q has a space or a control character", text))
	}
	scope := ""
	if document > 0 {
		scope = "/" + strconv.Itoa(document)
	}
	switch t.Kind {
	case rdf.IRI:
		text = "<" + text + ">"
	case rdf.LocalIRI:
		text = "~<" + text + ">" + scope
	case rdf.Blank:
		text = "_:" + text + scope
	case rdf.Literal:
		text = strconv.Quote(text)
	}
	if len(t.Lang) > 0 {
		text += "@" + string(t.Lang)
	}
	if len(t.Datatype) > 0 {
		text += "^^<" + string(t.Datatype) + ">"
	}
	return text
}

// Result is all that a decoder made of an input called "f".
type Result struct {
	Quads    []Quad
	Notices  []string // each a place, a space and a notice
	Repaired bool     // One of the notices is about a fault.
	Err      error
}

// String returns the quads, between bars.
func (r Result) String() string {
	lines := make([]string, len(r.Quads))
	for i, q := range r.Quads {
		lines[i] = q.String()
	}
	return strings.Join(lines, " | ")
}

// Read decodes an input.
func Read(d rdf.Decoder, r io.Reader, base string) (result Result) {
	options := rdf.Options{Name: "f", Base: base, Noticed: func(notice rdf.Notice, place, _ string) {
		result.Notices = append(result.Notices, place+" "+string(notice))
		result.Repaired = result.Repaired || notice.IsRepair()
	}}
	result.Err = d.Decode(r, options, func(q *rdf.Quad) error {
		var quad Quad
		for i, term := range []rdf.Term{q.Subject, q.Predicate, q.Object, q.Graph} {
			quad[i] = written(term, q.Document)
		}
		result.Quads = append(result.Quads, quad)
		return nil
	})
	return result
}

// Decode decodes a text, and checks that the result does not depend on where reads end.
func Decode(t testing.TB, d rdf.Decoder, text, base string) Result {
	t.Helper()
	whole := Read(d, strings.NewReader(text), base)
	for _, r := range []io.Reader{
		pieces{strings.NewReader(text), 1},
		iotest.DataErrReader(pieces{strings.NewReader(text), 11}),
	} {
		got := Read(d, r, base)
		if !slices.Equal(got.Quads, whole.Quads) || !slices.Equal(got.Notices, whole.Notices) || fmt.Sprint(got.Err) != fmt.Sprint(whole.Err) {
			t.Errorf("%q\nin pieces: %v, %q, %v\n    whole: %v, %q, %v", text, got, got.Notices, got.Err, whole, whole.Notices, whole.Err)
		}
	}
	return whole
}

// pieces reads at most size bytes at a time.
type pieces struct {
	r    io.Reader
	size int
}

func (p pieces) Read(b []byte) (int, error) { return p.r.Read(b[:min(len(b), p.size)]) }

// WantError fails the test unless a result is a syntax error at "line:column" with a cause.
func WantError(t testing.TB, text string, got Result, place, cause string) {
	t.Helper()
	syntax, isSyntax := errors.AsType[*rdf.SyntaxError](got.Err)
	if !isSyntax || !strings.HasPrefix(got.Err.Error(), "f:"+place) || !strings.Contains(syntax.Message, cause) {
		t.Errorf("%.300q: got %v, want %s and %q", text, got.Err, place, cause)
	}
}

// Discard takes a quad and does nothing with it.
func Discard(*rdf.Quad) error { return nil }
