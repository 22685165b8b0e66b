package pipeline_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"oaisnap/pkg/pipeline"
	"oaisnap/pkg/store/mem"
)

// A shape is an awkward catalogue. Its each is repeated, and its rest stands once.
var shapes = []struct{ name, each, rest string }{
	{"plain", object("o#", ""), ""},
	{"a set each", object("o#", "fn:inCollection :set#"), ""},
	{"sets of one name", object("o#", "fn:inCollection <http://x.example/#/maps>"), ""},
	{"a line of sets", object("o#", "fn:inCollection :set#") + ":set# dcterms:isPartOf :set^ .", ""},
	{"a graph each", "<http://x.example/o#/graph> {" + object("o#", "") + "}", ""},
	{"a file each", "-- #.nt --\n<o#> <http://www.w3.org/1999/02/22-rdf-syntax-ns" + `\u0023` + "type> <http://www.europeana.eu/schemas/edm/ProvidedCHO> .", ""},
	{"one record with all web resources", `:o-agg edm:hasView :w# . :w# dc:format "image/jpeg" ; dc:creator :a# . :a# a edm:Agent .`, object("o", "")},
	{"one record with all subjects", `:o dc:subject "s#", :c# ; dc:identifier "ark:1/#" . :c# a skos:Concept ; rdfs:label "c#" .`,
		object("o", "") + "-- oaisnap.yaml --\nformats: [oai_dc, marc21]\nexclude: {identifiers: x} # expected"},
	{"one record with all aggregations", `[] edm:aggregatedCHO :o ; edm:provider "#" ; ore:isDescribedBy :m# . :m# dcterms:modified "2020" .`, object("o", "")},
	{"one place, said again each time", object("o#", "dcterms:spatial :p") + `:p a edm:Place ; skos:prefLabel "P" ; :depicts :o# .`, ""},
	{"one blank agent", object("o#", "dc:creator _:a ; fn:inCollection _:a") + `_:a rdfs:label "A" ; :made :o# .`, ""},
	{"one web resource", object("o#", "") + `:o#-agg edm:object :w . :w dc:format "image/png" ; :shows :o# .`, ""},
	{"one landing page", object("o#", "") + ":o#-agg edm:isShownAt :w . :w dc:relation :o# .", ""},
	{"one collection as the landing page", object("o#", "") + ":o#-agg edm:isShownAt :c . :c dcterms:hasPart :o# .", ":c a dcmitype:Collection ."},
	{"one collection", object("o#", "dcterms:isPartOf :c") + ":c dcterms:hasPart :o# .", ":c a edm:ProvidedCHO, dcmitype:Collection ."},
	{"one resource map", object("o#", "") + ":m ore:describes :o#-agg .", `:m dcterms:modified "2020" .`},
	{"one aggregation", ":o# a edm:ProvidedCHO . :g edm:aggregatedCHO :o# .", ":g " + mandatory + " ."},
	{"one ARK", object("o#", `dc:identifier "ark:1/x"`) + `[] a edm:ProvidedCHO ; dc:identifier "ark:1/x" ; dc:title "#" .`, ""},
	{"an agent that lists its works", object("o#", "dc:creator :a") + ":a edm:isRelatedTo :o# .", ":a a edm:Agent ."},
	{"a series that lists its parts", object("o#", "dcterms:isPartOf :s ; dc:subject :q") + ":s dcterms:hasPart :o# . :q rdf:_# :o# .",
		object("s", `dcterms:accessRights "Open"`) + `:q rdfs:label "Q" .`},
	{"a line of views", ":o-agg edm:hasView :w# . :w^ edm:isNextInSequence :w# .", object("o", "")},
	{"a line of parts that inherit", object("o#", "") + ":o^ dcterms:isPartOf :o# .",
		`:x dcterms:accessRights "Open" .` + "\n-- oaisnap.yaml --\nmapping: {drop: {properties: dc:title, unless: {dcterms:accessRights: Open}}}"},
	{"one withheld collection", object("o#", "dcterms:isPartOf :c") + ":c dcterms:hasPart :o#, :w# .",
		object("open", "") + `:c a dcmitype:Collection ; dc:rights "Closed" .` + "\n-- oaisnap.yaml --\nexclude: {values: {dc:rights: Closed}}"},
	{"a line of parts under unless", object("o#", "dcterms:isPartOf :o^"), `:o0 dc:rights "Open" .` + "\n-- oaisnap.yaml --\nexclude: {unless: {dc:rights: Open}}"},
	{"a line of parts, half withheld", object("o#", "dcterms:isPartOf :o^"), "-- oaisnap.yaml --\nexclude: {identifiers: 'http://x.example/o1000', inherit: true}"},
	{"a line of wholes, each with a whole of its own", object("o#", "dcterms:isPartOf :o^, :w#") + `:w# dc:rights "Open" .`,
		"-- oaisnap.yaml --\nexclude: {unless: {dc:rights: Open}}"},
	{"a record set with all instantiations", "@base <https://www.ica.org/standards/RiC/ontology> .\n" +
		strings.ReplaceAll(`:s <%hasInstantiation> :i# . :o# a <%Record> ; <%isOrWasIncludedIn> :s ; <%conditionsOfUse> "Ask" .`, "%", `\u0023`),
		"-- oaisnap.yaml --\nprofile: rico"},
	{"a JSON-LD context each", jsonLDObject("o#", `"@base": "http://x.example/#/", "p#": "http://x.example/p#/"`), ""},
	{"a scoped JSON-LD context", jsonLDObject("http://x.example/o#", scopedTerms()), ""},
}

func jsonLDObject(iri, terms string) string {
	return `{"@context": {"edm": "http://www.europeana.eu/schemas/edm/", "title": "http://purl.org/dc/elements/1.1/title", ` + terms + `}, ` +
		`"@id": "` + iri + `", "@type": "edm:ProvidedCHO", "title": "T", "part": {"part": {"title": "P"}}}`
}

// scopedTerms defines a property that brings a context of its own, as Linked Art's do.
func scopedTerms() string {
	var terms []string
	for i := range 20 {
		terms = append(terms, fmt.Sprintf(`"t%d": "http://x.example/t%[1]d"`, i))
	}
	return `"part": {"@id": "http://x.example/part", "@context": {` + strings.Join(terms, ", ") + "}}"
}

// repeat returns a text n times, with # for the number and ^ for the one before.
func repeat(each string, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintln(&text, strings.NewReplacer("#", strconv.Itoa(i), "^", strconv.Itoa(i-1)).Replace(each))
	}
	return text.String()
}

// BenchmarkShapes builds each shape at two sizes. scripts/bench flags one whose time
// grows faster than its input.
func BenchmarkShapes(b *testing.B) {
	for _, shape := range shapes {
		benchmarkShape(b, shape.name, func(n int) string {
			if strings.HasPrefix(shape.each, "{") {
				return "-- dump.jsonld --\n" + repeat(shape.each, n) + "-- oaisnap.yaml --\ndumps: dump.jsonld"
			}
			return repeat(shape.each, n) + shape.rest
		})
	}
	benchmarkShape(b, "a conditional rule for every five", func(n int) string {
		return repeat(object("o#", `dc:type "t#"`), n) + "-- oaisnap.yaml --\nmapping:\n  defaults:\n" +
			repeat("    - {dc:publisher: P#, when: {dc:type: t#}}", n/5)
	})
}

func benchmarkShape(b *testing.B, name string, files func(n int) string) {
	for _, n := range []int{2_000, 20_000} {
		b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
			in, err := input(b, files(n))
			for err == nil && b.Loop() {
				_, err = pipeline.Run(b.Context(), mem.New(), pipeline.Options{Input: in})
			}
			if err != nil {
				b.Fatal(err)
			}
		})
	}
}
