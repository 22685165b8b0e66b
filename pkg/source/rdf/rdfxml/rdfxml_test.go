package rdfxml_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"oaisnap/internal/testing/sample"
	"oaisnap/pkg/source/rdf"
	"oaisnap/pkg/source/rdf/internal/rdftest"
	"oaisnap/pkg/source/rdf/rdfxml"
	"oaisnap/pkg/source/rdf/turtle"
)

const opening = `<rdf:RDF xmlns:rdf="` + rdf.Namespace + `" xmlns:e="e:">`

// about returns a document whose second line holds some properties of <s>.
func about(properties string) string {
	return opening + "<rdf:Description rdf:about='s'>\n" + properties + "</rdf:Description></rdf:RDF>"
}

func decode(t *testing.T, text string) rdftest.Result {
	t.Helper()
	return rdftest.Decode(t, new(rdfxml.Decoder), text, "")
}

// lenient fits the invalid inputs that are read on purpose, since they have one reading: an
// rdf:ID that stands twice, and an rdf:ID or rdf:nodeID that is no XML name.
var lenient = regexp.MustCompile(`^rdfms-(difference-between-ID-and-about/error1|rdf-id/error00[1-5]|syntax-incomplete/error00[123])\.`)

func TestW3C(t *testing.T) {
	tests := rdftest.W3C(t, "rdf-xml")
	if len(tests) != 166 {
		t.Errorf("there are %d tests, want 166", len(tests))
	}
	decoder := new(rdfxml.Decoder)
	for _, test := range tests {
		test.Pass(t, decoder, lenient)
	}
}

var readable = []struct{ name, text, want string }{
	{"references", about(`<e:p>&lt;&#233;&#x1F600;&#xD83D;&#xDE00;<![CDATA[<&amp;>]]><!-- no -->.</e:p>`), `<s> <e:p> "<é😀😀<&amp;>."`},
	{"line ends", about("<e:p>a\r\nb\rc&#13;\nd&#13;</e:p>"), `<s> <e:p> "a\nb\nc\nd\r"`},
	{"white space in an attribute", about("<e:p e:q='a\r\n\tb&#10;'/>"), `<s> <e:p> _:-1 | _:-1 <e:q> "a  b\n"`},
	{"Latin-1", "<?xml version='1.0' encoding='ISO-8859-1'?>" + about("<e:p>caf\xe9</e:p>"), `<s> <e:p> "café"`},
	{"Shift JIS", `<?xml version="1.0" encoding="Shift_JIS"?>` + about("<e:p>\x93\xfa</e:p>"), `<s> <e:p> "日"`},
	{"UTF-8 that claims to be UTF-16", `<?xml version="1.0" encoding="utf-16"?>` + about("<e:p>é</e:p>"), `<s> <e:p> "é"`},
	{
		"entities",
		`<!-- ' --><!DOCTYPE r SYSTEM "unread.dtd" [ <!-- a < b's <!ENTITY a "no"> --> <!ENTITY b "&a;]>"> <!ENTITY a 'x:'> ]>` +
			about(`<e:p rdf:resource="&a;o"/><e:p>&b;</e:p>`),
		`<s> <e:p> <x:o> | <s> <e:p> "x:]>"`,
	},
	{"no base", about(`<e:p rdf:resource="#a"/><e:p rdf:resource=""/><e:p rdf:resource="../b#c"/><e:p><rdf:Description rdf:ID="1"/></e:p>`),
		`<s> <e:p> ~<#a> | <s> <e:p> ~<> | <s> <e:p> <../b#c> | <s> <e:p> ~<#1>`},
	{"a base", about(`<e:p xml:base="x:/d" rdf:resource="#a"/>`), `<s> <e:p> <x:/d#a>`},
	{"inside other XML", "<page>text<a>" + about(`<e:p rdf:nodeID="b"/>`) + "</a>" + about(`<e:p rdf:resource="#a"/>`) + "</page>",
		`<s> <e:p> _:_:b | <s> <e:p> ~<#a>/1`},
	{"joined files", about("<e:p/>") + "\uFEFF<?xml version='1.0'?>" + about("<e:q/>"), `<s> <e:p> "" | <s> <e:q> ""`},
	{"an XML literal", about(`<e:p rdf:parseType="Literal">a &amp; <e:b z='"' a="1"><e:i/></e:b></e:p>`),
		`<s> <e:p> "a &amp; <e:b xmlns:e=\"e:\" a=\"1\" z=\"&quot;\"><e:i></e:i></e:b>"^^<` + rdf.Namespace + `XMLLiteral>`},
	{"no statements", opening + "</rdf:RDF>", ""},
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
	property, want string
	notice         rdf.Notice
}{
	{`<e:p rdf:resource="a b"/>`, `<a%20b>`, rdf.RepairedIRI},
	{"<e:p rdf:resource='\n x:a '/>", `<x:a>`, rdf.RepairedPadding},
	{`<e:p lang="nl">a</e:p>`, `"a"@nl`, rdf.RepairedLangName},
	{`<e:p lang="dut" xml:lang="nl">a</e:p>`, `"a"@nl`, rdf.RepairedLangName},
	{`<e:p role="x">a</e:p>`, `"a"`, rdf.RepairedAttribute},
	{`<e:p e:scheme="x">a</e:p>`, `"a"`, rdf.RepairedAttribute},
	{`<e:p rdf:resource="">a</e:p>`, `"a"`, rdf.RepairedAttribute},
	{`<e:p rdf:resource="x:a">label</e:p>`, `<x:a>`, rdf.RepairedLinkText},
	{`<e:p rdf:annotation="x:a">a</e:p>`, `"a"`, rdf.SkippedAnnotation},
}

func TestRepairs(t *testing.T) {
	for _, test := range repairable {
		got := decode(t, about(test.property))
		if got.String() != "<s> <e:p> "+test.want || !slices.Equal(got.Notices, []string{"f:2:1 " + string(test.notice)}) {
			t.Errorf("%s: got %v, %q, %v", test.property, got, got.Notices, got.Err)
		}
	}
}

var unreadable = []struct{ text, place, cause string }{
	{about("<e:p>é & b</e:p>"), "2:8:", "&amp;"},
	{about(`<e:p rdf:resource="é?a=1&b=2"/>`), "2:25:", "&amp;"},
	{about("<e:p>&nbsp;</e:p>"), "2:6:", "&nbsp; is not declared"},
	{about("<e:p>&#xD800;</e:p>"), "2:6:", "names no character"},
	{about("<e:p>caf\xe9 noir</e:p>"), "2:9:", "byte 0xE9 is not UTF-8"},
	{about("<e:p>a</e:q>"), "2:7:", "expected </e:p>"},
	{about("<x:p/>"), "2:1:", `prefix "x" is not declared`},
	{about("<e:p>a < b</e:p>"), "2:8:", "&lt;"},
	{about("<e:p>a <b>b</b></e:p>"), "2:8:", "both text and <b>"},
	{about("  stray<e:p/>"), "2:3:", `found the text "stray"`},
	{about("<e:p a=1/>"), "2:1:", "value in quotes"},
	{about(`<e:p e:a="1" e:a="2"/>`), "2:1:", "given twice"},
	{about("<e:p><e:A/><e:B/></e:p>"), "2:12:", "second description"},
	{about("") + "\nError 500", "3:1:", "found the text"},
	{`<rdf:RDF xmlns:rdf="https://www.w3.org/1999/02/22-rdf-syntax-ns#"/>`, "1:1:", "must be in the namespace"},
	{`<?xml version="1.0" encoding="klingon"?>` + about(""), "1:1:", `"klingon" is unknown`},
	{"<!DOCTYPE r [\n<!ENTITY x SYSTEM 'notes.txt'>]>" + about("<e:p>&x;</e:p>"), "3:6:", "never read"},
	{`<!DOCTYPE r [<!ENTITY x "&x;">]>` + about("<e:p>&x;</e:p>"), "2:6:", "holds itself"},
	{`<!DOCTYPE r [<!ENTITY x "<e:A/>">]>` + about("<e:p>&x;</e:p>"), "2:6:", "holds markup"},
	{`<!DOCTYPE r [<!ATTLIST e:p xml:lang CDATA "en">]>` + about(""), "1:1:", "default value"},
}

func TestErrorsNamePlaceAndCause(t *testing.T) {
	for _, test := range unreadable {
		rdftest.WantError(t, test.text, decode(t, test.text), test.place, test.cause)
	}
}

func TestOtherXMLHoldsNoRDF(t *testing.T) {
	if got := decode(t, `<mets xmlns="http://www.loc.gov/METS/"><file/></mets>`); !errors.Is(got.Err, rdf.ErrNoRDF) {
		t.Errorf("got %v", got.Err)
	}
}

func TestACutDocumentLooksTruncated(t *testing.T) {
	text := about(`<e:p xml:lang="fr">é<!-- a --><![CDATA[b]]></e:p><e:q rdf:resource="é"/>`)
	for n := 1; n < len(text); n++ {
		rdftest.WantError(t, text[:n], decode(t, text[:n]), "", "looks truncated")
	}
}

func TestInputPastALimitIsRefused(t *testing.T) {
	tenfold := `<!ENTITY e0 "0123456789">`
	for i := 1; i < 10; i++ {
		tenfold += fmt.Sprintf(`<!ENTITY e%d "%s">`, i, strings.Repeat(fmt.Sprintf("&e%d;", i-1), 10))
	}
	doctype := "<!DOCTYPE r [" + tenfold + `<!ENTITY big "&e3;&e3;&e3;&e3;&e3;&e3;">]>`
	for text, cause := range map[string]string{
		doctype + about("<e:p>&e9;</e:p>"):                                 "limit of 64 KiB",
		doctype + about(strings.Repeat("<e:p>&big;</e:p>", 1000)):          "times its size",
		about(strings.Repeat("<e:p><e:A>", 1000)):                          "nest deeper",
		about("<e:p>" + strings.Repeat("a", rdf.MaxTermSize+1) + "</e:p>"): "limit of 16 MiB",
		about("<!--" + strings.Repeat("a", 3*rdf.MaxTermSize)):             "limit of 16 MiB",
		about("<e:p" + strings.Repeat(` xmlns:a="a:"`, 1001) + "/>"):       "limit of 1000",
	} {
		rdftest.WantError(t, text, rdftest.Read(new(rdfxml.Decoder), strings.NewReader(text), ""), "2:", cause)
	}
}

func TestPlacesFarIntoTheInput(t *testing.T) {
	const n = 20_000
	text := about(strings.Repeat("<e:p>é</e:p>\n", n) + strings.Repeat("<e:p>é</e:p>", n) + "<x:p/>")
	rdftest.WantError(t, "", rdftest.Read(new(rdfxml.Decoder), strings.NewReader(text), ""), fmt.Sprintf("%d:%d:", n+2, 12*n+1), "not declared")
}

func TestAReadersErrorComesBackAsItIs(t *testing.T) {
	for _, size := range []int{0, 300_000} {
		failing := io.MultiReader(strings.NewReader(opening+strings.Repeat(" ", size)), iotest.ErrReader(io.ErrClosedPipe))
		if got := rdftest.Read(new(rdfxml.Decoder), failing, ""); !errors.Is(got.Err, io.ErrClosedPipe) {
			t.Errorf("after %d bytes: got %v", size, got.Err)
		}
	}
}

func TestACatalogueIsTheSameGraphAsInTurtle(t *testing.T) {
	var asXML, asTurtle bytes.Buffer
	catalogue := sample.Catalogue{Records: 300}
	if err := errors.Join(catalogue.WriteRDFXML(&asXML), catalogue.WriteTurtle(&asTurtle)); err != nil {
		t.Fatal(err)
	}
	got := decode(t, asXML.String())
	if want := rdftest.Read(new(turtle.Decoder), &asTurtle, ""); got.Err != nil || !slices.Equal(got.Quads, want.Quads) {
		t.Errorf("got %d statements, %v; want %d", len(got.Quads), got.Err, len(want.Quads))
	}
}

func FuzzDecode(f *testing.F) {
	for _, test := range readable {
		f.Add(test.text)
	}
	for _, test := range repairable {
		f.Add(about(test.property))
	}
	for _, test := range unreadable {
		f.Add(test.text)
	}
	f.Add(about(`<rdf:li rdf:ID="a" rdf:parseType="Collection"><e:A/></rdf:li><e:p rdf:parseType="Resource"><e:q rdf:datatype="x"/></e:p>`))
	decoder := new(rdfxml.Decoder)
	f.Fuzz(func(t *testing.T, text string) {
		err := rdftest.Decode(t, decoder, text, "").Err
		if _, placed := errors.AsType[*rdf.SyntaxError](err); err != nil && !placed && !errors.Is(err, rdf.ErrNoRDF) {
			t.Errorf("an error has no place: %v", err)
		}
	})
}

func BenchmarkDecode(b *testing.B) {
	for _, records := range []int{1, 10_000} {
		b.Run(fmt.Sprint(records), func(b *testing.B) {
			var text bytes.Buffer
			if err := (sample.Catalogue{Records: records}).WriteRDFXML(&text); err != nil {
				b.Fatal(err)
			}
			b.SetBytes(int64(text.Len()))
			b.ReportAllocs()
			decoder := new(rdfxml.Decoder)
			for b.Loop() {
				if err := decoder.Decode(bytes.NewReader(text.Bytes()), rdf.Options{}, rdftest.Discard); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
