package turtle_test

import (
	"regexp"
	"testing"

	"oaisnap/pkg/source/rdf/internal/rdftest"
	"oaisnap/pkg/source/rdf/turtle"
)

// lenient fits the invalid inputs that are read on purpose. One grammar covers all four syntaxes, so
// N-Triples may have Turtle's syntax or a relative IRI, and Turtle a graph. Surrogate pairs are joined.
var lenient = regexp.MustCompile(`^(nt-syntax-bad-(base-01|num-0[123]|prefix-01|string-0[2-5]|struct-01|uri-0[6-9])` +
	`|nq-syntax-bad-uri-01|turtle-syntax-bad-struct-01|turtle12-surrogate-pair-bad-0[12])\.`)

func TestW3C(t *testing.T) {
	for folder, suite := range map[string]struct {
		syntax turtle.Syntax
		size   int
	}{
		"rdf-turtle":    {turtle.Turtle, 313},
		"rdf-trig":      {turtle.TriG, 356},
		"rdf-n-triples": {turtle.NTriples, 70},
		"rdf-n-quads":   {turtle.NQuads, 87},
		"rdf12-turtle":  {turtle.Turtle, 74},
	} {
		tests := rdftest.W3C(t, folder)
		if len(tests) != suite.size {
			t.Errorf("%s has %d tests, want %d", folder, len(tests), suite.size)
		}
		decoder := &turtle.Decoder{Syntax: suite.syntax}
		for _, test := range tests {
			test.Pass(t, decoder, lenient)
		}
	}
}
