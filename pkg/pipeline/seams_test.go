package pipeline_test

import (
	"fmt"
	"strings"
	"testing"
)

// configured returns the files of a dump and its configuration.
func configured(dump, configuration string) string {
	return dump + "\n-- oaisnap.yaml --\n" + configuration + "\n"
}

// hasValues takes a line for each value of an element in edm: the record's identifier, and the value.
func (s *site) hasValues(element, want string) {
	s.Helper()
	var got []string
	for _, r := range s.records("edm") {
		for _, line := range outline(r.Metadata) {
			if value, found := strings.CutPrefix(line, element+" "); found {
				got = append(got, r.Identifier+" "+value)
			}
		}
	}
	s.equal(element, got, want)
}

func TestADropNeverLoosensRights(t *testing.T) {
	const (
		inCopyright = "http://rightsstatements.org/vocab/InC/1.0/"
		byDefault   = `defaults: {edm:rights: "http://creativecommons.org/publicdomain/zero/1.0/"}, `
		record      = `:a a edm:ProvidedCHO ; dc:title "A" ; dc:type "x" ; `
		stated      = "dc:rights <" + inCopyright + "> "
		kept        = ":a -> " + inCopyright
	)
	for name, c := range map[string]struct{ dump, configuration, want string }{
		"plain":       {record + stated + ".", "mapping: {" + byDefault + "drop: [dc:rights]}", kept},
		"conditional": {record + "edm:rights <" + inCopyright + "> .", "mapping: {" + byDefault + "drop: [{properties: [dc:rights], when: {dc:type: x}}]}", kept},
		"no default":  {record + stated + ".", "mapping: {drop: [dc:rights]}", ""},
		"looser one":  {record + stated + "; dcterms:license <http://creativecommons.org/licenses/by/4.0/> .", "mapping: {drop: [dc:rights]}", ""},
		"own terms":   {record + "dcterms:license :terms .", "mapping: {" + byDefault + "drop: [dcterms:license]}", ""},
		"strict default": {
			record + "dc:rights <http://creativecommons.org/licenses/by/4.0/> .",
			`mapping: {defaults: {edm:rights: "` + inCopyright + `"}, drop: [dc:rights]}`, kept,
		},
		"profile": {
			`:a a <https://schema.org/Book> ; <https://schema.org/name> "A" ; <https://schema.org/license> <` + inCopyright + "> .",
			"profile: schema.org\nmapping: {" + byDefault + "drop: [schema:license]}", kept,
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := publish(t, configured(c.dump, c.configuration))
			s.hasValues("edm:rights", c.want)
			s.hasValues("dc:rights", "")
		})
	}
}

func TestABlankCollectionWithholdsItsMembers(t *testing.T) {
	s := publish(t, configured(
		object("a", `:inCollection [ dc:title "Secret" ; dcterms:accessRights "Restricted" ]`)+
			object("b", `:inCollection [ dc:title "Open" ]`),
		"exclude: {values: {dcterms:accessRights: Restricted}}"))
	s.hasHeaders(":b open")
	s.hasSets("open = Open")
}

func TestAValueOfAWithheldResourceNamesNoSet(t *testing.T) {
	s := publish(t, `@prefix s: <https://schema.org/> .
		:a a s:Book ; s:name "A" ; s:funder :secret , :open .
		:secret s:name "Secret" ; s:creativeWorkStatus "Draft" .
		:open s:name "Open" .
-- oaisnap.yaml --
profile: p.yaml
exclude: {values: {schema:creativeWorkStatus: Draft}}
-- p.yaml --
extends: schema.org
aggregation:
  edm:datasetName: schema:funder/schema:name
`)
	s.hasHeaders(":a open")
	s.hasSets("open = Open")
	s.hasProblems("withheld-link edm:datasetName 1", "withheld", "withheld-link")
}

func TestADropsUnlessIsAsStrictAsWithholding(t *testing.T) {
	dump := `:doubtful skos:prefLabel "Public"@en , "Staff only"@en . :public skos:prefLabel "Public"@en , "Offen"@de .` + "\n" +
		object("a", `dc:description "x" ; dcterms:accessRights :doubtful`) + object("b", `dc:description "x" ; dcterms:accessRights :public`)
	publish(t, configured(dump, "exclude: {unless: {dcterms:accessRights: Public}}")).hasHeaders(":b")
	publish(t, configured(dump, "mapping: {drop: [{properties: [dc:description], unless: {dcterms:accessRights: Public}}]}"+allOpen)).
		hasValues("dc:description", ":b x")
}

func TestASetDoesNotShowWhatItsRecordDrops(t *testing.T) {
	const collection = `a <http://purl.org/dc/dcmitype/Collection> ; dc:description "About" ; dcterms:abstract "More"`
	s := publish(t, configured(
		strings.Replace(object("w", collection+` ; dcterms:accessRights "Restricted"`), `"w"`, `"Secret"`, 1)+
			object("v", collection)+object("a", "dcterms:isPartOf :w , :v"),
		"mapping: {drop: [{properties: [dc:title, dc:description], when: {dcterms:accessRights: Restricted}}]}"+allOpen))
	s.hasSets("v = v: About\nw = w")
}

func TestAPrivateItemIsWithheldBesideManyUnlessProperties(t *testing.T) {
	item := `a <http://omeka.org/s/vocabs/o#Item> ; dcterms:title "T" ; `
	configuration := "profile: dcterms\nexclude:\n  unless:\n"
	for i := range 40 {
		item += fmt.Sprintf(`:p%d "x" ; `, i)
		configuration += fmt.Sprintf("    http://x.example/p%d: x\n", i)
	}
	item += "<http://omeka.org/s/vocabs/o#is_public> "
	publish(t, configured(":a "+item+"false .\n:b "+item+"true .", configuration)).hasHeaders(":b")
}

func TestARuleMayNameASetThatIsNotListed(t *testing.T) {
	dump := object("a", `edm:datasetName "Oral Histories"`) + object("b", `dc:description "x"`)
	for _, exclusion := range []string{"sets: [Oral Histories]", `identifiers: ["http://x.example/a"]`} {
		s := publish(t, configured(dump, "exclude: {"+exclusion+`}
mapping: {drop: [{properties: [dc:description], when: {sets: Oral Histories}}]}
feeds: {hub: {exclude_sets: [Oral Histories]}}`))
		s.hasHeaders(":b")
		s.hasSets("")
		s.hasValues("dc:description", ":b x")
	}
}

func TestAnOpenPartDoesNotOpenItsSiblings(t *testing.T) {
	dump := ":series rdf:_1 :a ; rdf:_2 :b .\n" +
		object("a", "dcterms:isPartOf :series") + object("b", `dcterms:isPartOf :series ; dcterms:accessRights "Public"`)
	publish(t, configured(dump, "exclude: {unless: {dcterms:accessRights: Public}}")).hasHeaders(":b")
}
