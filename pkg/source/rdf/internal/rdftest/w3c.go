package rdftest

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"oaisnap/internal/testing/testenv"
	"oaisnap/pkg/source/rdf"
	"oaisnap/pkg/source/rdf/turtle"
)

// A W3CTest is an entry of one of the W3C's test suites.
type W3CTest struct {
	Name     string // of the input's file
	Base     string // the address of the input
	Text     string
	Negative bool   // The input must be refused.
	Want     []Quad // nil if the test is only about syntax
}

// W3C returns the tests of the suite in a folder of the public test data.
func W3C(t *testing.T, folder string) (tests []W3CTest) {
	read := func(name string) string {
		text, err := os.ReadFile(testenv.Shared(t, "w3c", folder, name))
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	quads := func(name string, syntax turtle.Syntax) []Quad {
		result := Read(&turtle.Decoder{Syntax: syntax}, strings.NewReader(read(name)), "")
		if result.Err != nil {
			t.Fatal(name, result.Err)
		}
		return append([]Quad{}, result.Quads...)
	}
	entries := map[string]map[string]string{}
	for _, q := range quads("manifest.ttl", turtle.Turtle) {
		if entries[q[0]] == nil {
			entries[q[0]] = map[string]string{}
		}
		_, property, _ := strings.Cut(strings.Trim(q[1], "<>"), "#")
		entries[q[0]][property] = strings.Trim(q[2], "<>")
	}
	for _, entry := range entries {
		if entry["action"] == "" {
			continue
		}
		test := W3CTest{
			Name:     entry["action"],
			Base:     "https://w3c.github.io/rdf-tests/rdf/rdf11/" + folder + "/" + entry["action"],
			Text:     read(entry["action"]),
			Negative: strings.Contains(entry["type"], "Negative"),
		}
		if entry["result"] != "" {
			test.Want = quads(entry["result"], turtle.NQuads)
		}
		tests = append(tests, test)
	}
	return tests
}

// Pass fails the test unless a decoder reads valid input rightly and with no repair, and
// either refuses invalid input or reports a repair. The invalid inputs whose names fit the
// pattern lenient must be read as they are instead.
func (test W3CTest) Pass(t *testing.T, d rdf.Decoder, lenient *regexp.Regexp) {
	t.Helper()
	got := Decode(t, d, test.Text, test.Base)
	objects := got.Err != nil || got.Repaired
	if wrong := test.Negative && !lenient.MatchString(test.Name); objects != wrong {
		t.Errorf("%s gave the error %v and the notices %q", test.Base, got.Err, got.Notices)
	}
	if test.Want != nil && !Isomorphic(got.Quads, test.Want) {
		t.Errorf("%s:\n got %v\nwant %v", test.Base, got, test.Want)
	}
}
