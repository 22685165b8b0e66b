package jsonld_test

import (
	"io"
	"strings"
	"testing"

	"oaisnap/pkg/source/rdf"
	"oaisnap/pkg/source/rdf/internal/rdftest"
	"oaisnap/pkg/source/rdf/turtle"
)

// inOrder is a decoder that is told to keep the order of arrays.
type inOrder struct{ rdf.Decoder }

func (d inOrder) Decode(r io.Reader, o rdf.Options, emit func(*rdf.Quad) error) error {
	o.KeepOrder = true
	return d.Decoder.Decode(r, o, emit)
}

// wantGraph fails the test unless some JSON-LD says what some Turtle does. There, the prefix
// un: makes a predicate unpublished.
func wantGraph(t *testing.T, d rdf.Decoder, text, graph string) {
	t.Helper()
	want := rdftest.Decode(t, new(turtle.Decoder), "@prefix un: <"+rdf.Unpublished("")+"> . "+graph+" .", "")
	got := rdftest.Decode(t, d, text, "")
	if got.Err != nil || want.Err != nil || !rdftest.Isomorphic(got.Quads, want.Quads) {
		t.Errorf("%s\n got %v, %v\nwant %v, %v", text, got, got.Err, want, want.Err)
	}
}

func TestArraysKeepTheirOrderIfAsked(t *testing.T) {
	const text = `{"@id": "e:s", "@type": ["e:B", "e:A"], "e:one": ["a", null], "e:two": ["z", {"@id": "e:a", "e:p": [2, 1]}]}`
	const plain = `<e:s> a <e:A>, <e:B> ; <e:one> "a" ; <e:two> "z", <e:a> . <e:a> <e:p> 1, 2`
	wantGraph(t, newDecoder(), text, plain)
	wantGraph(t, inOrder{newDecoder()}, text, plain+`, (2 1) . <e:s> <e:two> ("z" <e:a>)`)
}

func TestOmeka(t *testing.T) {
	const private = `"is_public": false, "property_id": 1`
	for members, graph := range map[string]string{
		`"e:p": ["z", "a"]`: `<e:p> "z", "a", ("z" "a")`,
		`"e:p": [{"@value": "z"}, {"@value": "m", PRIVATE}, {"@value": "a", "is_public": true}]`:      `<e:p> "z", "a", ("z" "a") ; un:e:p "m"`,
		`"e:p": [{"@value": "z"}, {"@value": "m", "is_public": null}]`:                                `<e:p> "z" ; un:e:p "m"`,
		`"e:p": [{"@id": "e:o", "o:label": ["L", "M"], PRIVATE}]`:                                     `un:e:p <e:o> . <e:o> un:o:label "L", "M"`,
		`"@reverse": {"e:p": [{"@id": "e:o", "o:title": "T"}]}`:                                       `. <e:o> un:e:p <e:s> ; un:o:title "T"`,
		`"o:title": "T", "e:name": [{"@value": "T", "is_public": true}]`:                              `<o:title> "T" ; <e:name> "T"`,
		`"o:title": "T", "e:name": [{"@value": "T", PRIVATE}]`:                                        `un:o:title "T" ; un:e:name "T"`,
		`"thumbnail_display_urls": {"large": "l", "square": "s"}, "o:thumbnail_urls": {"large": "m"}`: `<o:thumbnail_display_urls> [<o:large> "l" ; <o:square> "s"] ; <o:thumbnail_urls> [<o:large> "m"]`,
		`"o:title": "T"`: `un:o:title "T"`,
	} {
		text := `{"@id": "e:s", "o:id": 1, ` + strings.ReplaceAll(members, "PRIVATE", private) + `}`
		wantGraph(t, newDecoder(), text, `<e:s> <o:id> 1 ; `+graph)
	}
	wantGraph(t, newDecoder(), `{"@id": "e:s", "e:p": {"@value": "m", `+private+`}}`, `<e:s> un:e:p "m"`)
}
