package rdf_test

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"oaisnap/pkg/rdf"
)

// A quad is an rdf.Quad written out, much as in N-Quads.
type quad [4]string

func (q quad) String() string { return strings.TrimSpace(strings.Join(q[:], " ")) }

func written(t rdf.Term) string {
	if !utf8.Valid(t.Value) || !utf8.Valid(t.Lang) || !utf8.Valid(t.Datatype) {
		panic(fmt.Sprintf("the term %q is not UTF-8", t))
	}
	text := string(t.Value)
	switch t.Kind {
	case rdf.IRI:
		text = "<" + text + ">"
	case rdf.Blank:
		text = "_:" + text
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

func quadOf(q *rdf.Quad) quad {
	return quad{written(q.Subject), written(q.Predicate), written(q.Object), written(q.Graph)}
}

func parseFrom(r io.Reader, o rdf.Options) (quads []quad, err error) {
	err = rdf.Parse(r, o, func(q *rdf.Quad) error {
		quads = append(quads, quadOf(q))
		return nil
	})
	return quads, err
}

func parse(text string, o rdf.Options) ([]quad, error) { return parseFrom(strings.NewReader(text), o) }

func mustParse(t *testing.T, text string, o rdf.Options) []quad {
	t.Helper()
	quads, err := parse(text, o)
	if err != nil {
		t.Fatal(err)
	}
	return quads
}

// pieces reads at most size bytes at a time.
type pieces struct {
	io.Reader
	size int
}

func (p pieces) Read(b []byte) (int, error) { return p.Reader.Read(b[:min(len(b), p.size)]) }

// sameInPieces checks that quads, repairs and the error do not depend on where
// reads or blocks end.
func sameInPieces(t *testing.T, text string, o rdf.Options) {
	t.Helper()
	events := func(r io.Reader, parse func(io.Reader, rdf.Options) ([]quad, error)) (all []string) {
		o.Repaired = func(kind rdf.Repair, place, text string) { all = append(all, fmt.Sprint(place, kind, text)) }
		quads, err := parse(r, o)
		return append(all, fmt.Sprint(quads), fmt.Sprint(err))
	}
	whole := events(strings.NewReader(text), parseFrom)
	for _, r := range []io.Reader{
		pieces{strings.NewReader(text), 1},
		iotest.DataErrReader(pieces{strings.NewReader(text), 11}),
	} {
		if got := events(r, parseFrom); !slices.Equal(got, whole) {
			t.Errorf("%q\nin pieces: %q\n    whole: %q", text, got, whole)
		}
	}
	// Only blocks may change the labels that are made for blank nodes.
	whole = events(strings.NewReader(text), func(r io.Reader, o rdf.Options) ([]quad, error) {
		quads, err := parseFrom(r, o)
		return renumbered(quads), err
	})
	for _, size := range []int{24, 70, 300} {
		got := events(pieces{strings.NewReader(text), 11}, func(r io.Reader, o rdf.Options) ([]quad, error) {
			quads, _, err := parseAmong(r, o, size)
			return renumbered(quads), err
		})
		if !slices.Equal(got, whole) {
			t.Errorf("%q\nin blocks of %d: %q\n    whole: %q", text, size, got, whole)
		}
	}
}
