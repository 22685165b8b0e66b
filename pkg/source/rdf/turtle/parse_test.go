package turtle_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"oaisnap/pkg/source/rdf"
	"oaisnap/pkg/source/rdf/internal/rdftest"
	"oaisnap/pkg/source/rdf/turtle"
)

func decode(t *testing.T, text string) rdftest.Result {
	t.Helper()
	return rdftest.Decode(t, new(turtle.Decoder), text, "")
}

var readable = []struct{ name, text, want string }{
	{"nothing", "\n# only a comment", ""},
	{"relative IRIs with no base", `<a> <#b> <../c> .`, `<a> <#b> <../c>`},
	{"a base with no slash", `@base <ark:61001/b2> . <x> <#p> <> .`, `<ark:61001/x> <ark:61001/b2#p> <ark:61001/b2>`},
	{"xsd:string is plain", `<s> <p> "a"^^<http://www.w3.org/2001/XMLSchema#string> .`, `<s> <p> "a"`},
	{"a surrogate pair", `<s> <p> "\uD83D\uDE00" .`, `<s> <p> "😀"`},
	{"made and written labels", `_:1 <p> [], _:b1 .`, `_:1 <p> _:-1 | _:1 <p> _:b1`},
	{"quads and triples", "<s> <p> \"o\"@en <g> .\r\n<s> <p> _:o _:g.\n<s> <p> <o> .", `<s> <p> "o"@en <g> | <s> <p> _:o _:g | <s> <p> <o>`},
	{"joined files", "<s> <p> <o> .\uFEFF@prefix a: <x/> .\na:s a:p a:o .", `<s> <p> <o> | <x/s> <x/p> <x/o>`},
	{"CRLF in literals", "<s> <p> '''a\r\nb\r\r\n''', \"a\\r\\nb\\r\" .", `<s> <p> "a\nb\n" | <s> <p> "a\nb\r"`},
	{"carriage returns alone", "# a\r<s> <p> <o> .\r", `<s> <p> <o>`},
	{"a prefix declared again", `@prefix a: <x/> . a:s a:p a:o . @prefix a: <y/> . a:s a:p a:o .`, `<x/s> <x/p> <x/o> | <y/s> <y/p> <y/o>`},
	{"long prefixes", `@prefix seventh: <7> . @prefix seventh8: <8> . seventh:a seventh8:b seventh: .`, `<7a> <8b> <7>`},
	{"dots in names", `@prefix a.b: <x> . a.b:c..d a.b:e\. a.b:f.`, `<xc..d> <xe.> <xf>`},
}

func TestReads(t *testing.T) {
	for _, test := range readable {
		got := decode(t, test.text)
		if got.Err != nil || got.Notices != nil || got.String() != test.want {
			t.Errorf("%s: got %v, %q, %v; want %s", test.name, got, got.Notices, got.Err, test.want)
		}
	}
}

var repairable = []struct {
	object, want string
	kind         rdf.Notice
}{
	{`<a b{c}|^"` + "`\té>", `<a%20b%7Bc%7D%7C%5E%22%60%09é>`, rdf.RepairedIRI},
	{`<C:\maps>`, `<C:%5Cmaps>`, rdf.RepairedIRI},
	{`<C:\Users\ulla>`, `<C:%5CUsers%5Culla>`, rdf.RepairedIRI},
	{`<a\u0020b\u003E>`, `<a%20b%3E>`, rdf.RepairedIRI},
	{`<a\uD800>`, "<a\uFFFD>", rdf.RepairedEscape},
	{`"\uDE00\uD83D\u0041"`, "\"\uFFFD\uFFFDA\"", rdf.RepairedEscape},
	{`"a"@en_US`, `"a"@en_US`, rdf.RepairedLanguage},
	{`"a"@français`, `"a"@français`, rdf.RepairedLanguage},
	{`"a"@en-`, `"a"@en-`, rdf.RepairedLanguage},
}

func TestRepairs(t *testing.T) {
	for _, test := range repairable {
		text := "\n<é> <p> " + test.object + " ."
		got := decode(t, text)
		if got.Err != nil || got.Quads[0][2] != test.want {
			t.Errorf("%s: got %v, %v; want %s", test.object, got, got.Err, test.want)
		}
		column := 9 + max(strings.Index(test.object, "@"), 0)
		if !slices.Equal(got.Notices, []string{fmt.Sprintf("f:2:%d %s", column, test.kind)}) {
			t.Errorf("%s: reported %q", test.object, got.Notices)
		}
		if rdftest.Decode(t, &turtle.Decoder{Strict: true}, text, "").Err == nil {
			t.Errorf("%s: strict mode took it", test.object)
		}
	}
}

func TestEveryASCIICharacterInAnIRI(t *testing.T) {
	for c := range rune(128) {
		want := string(c)
		if strings.ContainsRune("<>\n\r", c) {
			continue
		} else if c <= ' ' || strings.ContainsRune("\"{}|^`\\", c) {
			want = fmt.Sprintf("%%%02X", c)
		}
		got := decode(t, "<é"+string(c)+"x> <predicate> <object> .").Quads
		if got[0][0] != "<é"+want+"x>" {
			t.Errorf("%q: got %s", c, got[0][0])
		}
	}
}

var unreadable = []struct{ text, place, cause string }{
	{"<s> <p> <o> .\n  <é> ex:p <o> .", "2:7", `prefix "ex:" is not declared`},
	{"<s> <p> \"a\nb\" .", "1:9", "no closing quote on its line"},
	{"<s> <p> <o .\n<s> <p> <o> .", "1:9", `no closing ">"`},
	{"<s> <p> <o <g> .\n", "1:9", `no closing ">"`},
	{`<s> <p> "a\d" .`, "1:12", "after a backslash"},
	{`<s> <p> "\U00110000" .`, "1:10", "up to 0010FFFF"},
	{`<s> <p> "\UFFFFFFFF" .`, "1:10", "up to 0010FFFF"},
	{`<s> _:p <o> .`, "1:5", "expected a predicate, found a blank node"},
	{"<s> <p> \"caf\xe9 noir\" .", "1:13", "byte 0xE9 is not UTF-8"},
	{"<s> <p> <o> . # \xed\xa0\x80\n", "1:17", "byte 0xED is not UTF-8"},
	{"<s> <p> \"\"\"a\nb\n", "1:9", "looks truncated"},

	// A forgotten comma never makes a graph.
	{"@prefix a: <a> .\n<s> <p> <o1> <o2> .\n", "2:14", "comma missing"},
	{"<s> <p> <o1> ; <p> <o2> <o3> .\n", "1:25", "comma missing"},
	{"<s> a <o1> <o2> .\n", "1:12", "comma missing"},
	{"<s> <p> 'o' <o2> .\n", "1:13", "comma missing"},
	{"<s> <p> <o1> <o2> ; <p> <o3> .\n", "1:19", "comma missing"},
	{"<s> <p> <o1>\n  <o2> .\n", "2:3", `expected ",", ";" or "."`},
	{"<s>\n <p> <o> .\n<s> <p> <o1> <o2> .\n", "3:14", "comma missing"},
	{"<s> <p> <o1> <o2> .\n<s> a <c> .\n", "2:5", "comma missing"},
}

func TestErrorsNamePlaceAndCause(t *testing.T) {
	for _, test := range unreadable {
		rdftest.WantError(t, test.text, decode(t, test.text), test.place+": ", test.cause)
	}
}

func TestANoBreakSpaceIsNamed(t *testing.T) {
	const text = "<s>\u00A0<p> <o> ."
	rdftest.WantError(t, text, decode(t, text), "1:4: ", "no-break space")
}

func TestTurtleHasNoFourthTerm(t *testing.T) {
	for _, syntax := range []turtle.Syntax{turtle.Turtle, turtle.TriG} {
		if got := rdftest.Decode(t, &turtle.Decoder{Syntax: syntax}, "<s> <p> <o1> <o2> .\n", ""); got.Err == nil {
			t.Errorf("read %v", got)
		}
	}
}

func TestACutStatementLooksTruncated(t *testing.T) {
	const head = "@prefix ex: <http://example.org/> .\n"
	const statement = `<g> { ex:s a ex:Cé ; ex:p "a\n\u00e9"@en-GB, """é"""^^ex:t, _:b, -1.5e3, true, [ ex:p ( ex:%41 ) ] }`
	for n := 1; n < len(statement); n++ {
		rdftest.WantError(t, statement[:n], decode(t, head+statement[:n]), "2:", "looks truncated")
	}
}

func TestPlacesFarIntoTheInput(t *testing.T) {
	const n = 50_000
	text := strings.Repeat("<s> <p> \"é\" .\n", n) + strings.Repeat(`<s> <p> "é" . `, n) + `<s> <p> """` + strings.Repeat("a\n", 10*n)
	err := rdftest.Read(new(turtle.Decoder), strings.NewReader(text), "").Err
	if want := fmt.Sprintf("f:%d:%d: ", n+1, 14*n+9); err == nil || !strings.HasPrefix(err.Error(), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestOthersErrorsComeBackAsTheyAre(t *testing.T) {
	const text = "<s> <p> <o> .\n"
	failing := io.MultiReader(strings.NewReader(text), iotest.ErrReader(io.ErrUnexpectedEOF))
	if err := rdftest.Read(new(turtle.Decoder), failing, "").Err; !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("from the reader: got %v", err)
	}
	calls := 0
	err := new(turtle.Decoder).Decode(strings.NewReader(text+text), rdf.Options{}, func(*rdf.Quad) error { calls++; return io.ErrShortWrite })
	if !errors.Is(err, io.ErrShortWrite) || calls != 1 {
		t.Errorf("from emit: got %v after %d calls", err, calls)
	}
}

func TestNoAllocationPerTerm(t *testing.T) {
	text := turtleOf(t, 1000)
	allocations := testing.AllocsPerRun(3, func() {
		if err := new(turtle.Decoder).Decode(bytes.NewReader(text), rdf.Options{}, rdftest.Discard); err != nil {
			t.Fatal(err)
		}
	})
	if allocations > 50 {
		t.Errorf("%v allocations for 1,000 records", allocations)
	}
}

func FuzzParse(f *testing.F) {
	for _, test := range readable {
		f.Add(test.text, uint8(turtle.Any))
	}
	for _, test := range repairable {
		f.Add("<s:> <p:> "+test.object+" .", uint8(turtle.NQuads))
	}
	for _, test := range unreadable {
		f.Add(test.text, uint8(turtle.Any))
	}
	for _, test := range annotated {
		f.Add(test.text, uint8(turtle.Any))
	}
	f.Add(`BASE <//h/a/b?q> PREFIX : <../> GRAPH :g { ( 1.e2 [ a :%41 ] ) :p '''a'''^^:t, false ;; }`, uint8(turtle.TriG))
	decoder := new(turtle.Decoder)
	f.Fuzz(func(t *testing.T, text string, syntax uint8) {
		decoder.Syntax = turtle.Syntax(syntax % 5)
		err := rdftest.Decode(t, decoder, text, "").Err
		if _, placed := errors.AsType[*rdf.SyntaxError](err); err != nil && !placed {
			t.Errorf("an error has no place: %v", err)
		}
	})
}

func TestALongTextIsTheSameWithAnyLineEnds(t *testing.T) {
	const text = "# A comment\n<s:> <p:> '''one\n\ntwo\\rthree''' .\n<s:> <p:> '''four\nfive''' .\n"
	for _, end := range []string{"\n", "\r\n", "\r"} {
		got := rdftest.Decode(t, new(turtle.Decoder), strings.ReplaceAll(text, "\n", end), "")
		if got.Err != nil || len(got.Quads) != 2 || got.Quads[0][2] != `"one\n\ntwo\rthree"` || got.Quads[1][2] != `"four\nfive"` {
			t.Errorf("with %q: %v, %v", end, got, got.Err)
		}
	}
}
