package pipeline_test

import (
	"os"
	"strings"
	"testing"

	"oaisnap/internal/testing/testenv"
	"oaisnap/pkg/pipeline"
)

func publishCase(t *testing.T, name string) *site {
	t.Helper()
	text, err := os.ReadFile(testenv.Shared(t, "cases", name))
	if err != nil {
		t.Fatal(err)
	}
	s := publish(t, "-- "+name+" --\n"+strings.ReplaceAll(string(text), "https://example.org/", "http://x.example/"))
	s.isValid(listEDM, listDC)
	return s
}

func TestContainersGiveTheirMembersInOrder(t *testing.T) {
	publishCase(t, "containers.ttl").shows("edm", "dc:creator dc:subject",
		":o dc:creator Zeller\n:o dc:creator Abel\n:o dc:subject Ships\n:o dc:subject Docks")
	s := publish(t, object("a", `dc:creator :authors ; dcterms:isPartOf :issues ; dc:subject :topics ;
			dcterms:alternative [ a rdf:Alt ; rdf:_1 "Haven"@nl ; rdf:_2 "Harbour"@en ]`)+`
		:authors rdf:_10 "Ten" ; rdf:_2 :two ; rdf:_1 [ rdfs:label "One" ] ; rdf:_3 "Y", "X" . :two a edm:Agent ; skos:prefLabel "Two" .
		:issues rdf:_1 :a ; rdf:_2 :b . :topics rdfs:label "Topics" ; rdf:_1 "Ships" .`)
	s.shows("oai_dc", "dc:title dc:creator dc:relation dc:subject", `
		:a dc:title a
		:a dc:title@nl Haven
		:a dc:title@en Harbour
		:a dc:creator One
		:a dc:creator Two
		:a dc:creator X
		:a dc:creator Y
		:a dc:creator Ten
		:a dc:subject Topics
		:a dc:relation :issues`)
}

func TestSkolemIRIsShowByTheirText(t *testing.T) {
	s := publishCase(t, "skolem.ttl")
	s.shows("edm", "dc:subject dcterms: skos:", ":o dc:subject Ships\n:o dcterms:spatial Delft\n:o dcterms:extent 20 x 30 cm\n:o skos:prefLabel Abel")
	s.hasProblems("", "unused-resource")
}

func TestHTMLBecomesText(t *testing.T) {
	s := publishCase(t, "html.ttl")
	s.shows("edm", "dc:title dc:description", ":o dc:title The Argo &amp; crew\n:o dc:description Bold\n:o dc:description Oil on canvas. Signed.")
	s.hasProblems("html-text dc:description of edm:ProvidedCHO 2\nhtml-text dc:title of edm:ProvidedCHO 1")
	publish(t, object("a", `dc:subject :c ; dc:source "<p></p>"`)+`:c rdfs:label "<i>Argo</i>" .`).shows("oai_dc", "dc:subject dc:source", ":a dc:subject Argo")
}

func TestInferencesAddNothing(t *testing.T) {
	asserted := publishCase(t, "asserted.nt").records("edm")[0].Metadata
	inferred := publishCase(t, "inferred.nt").records("edm")[0].Metadata
	if strings.Replace(inferred, "<dc:type>IMAGE</dc:type>", "", 1) != asserted {
		t.Errorf("got\n%s\nwant\n%s", inferred, asserted)
	}
	s := publish(t, object("a", `dc:contributor "secret" ; dc:relation "secret", "Other" ; edm:isRelatedTo "secret"`)+
		`:a-agg edm:isShownAt :page ; edm:isShownBy :secret ; edm:object :thumb ; edm:hasView :secret, :thumb .
-- oaisnap.yaml --
mapping: {drop: [dc:contributor, edm:isShownBy]}`)
	s.shows("edm", "dc:relation edm:hasView", ":a dc:relation Other\n:a edm:hasView -> :thumb")
	s.treeLacks("secret")
}

func TestViewsFollowTheirSequenceOrTheirNumbers(t *testing.T) {
	views := func(names string) (lines string) {
		for name := range strings.FieldsSeq(names) {
			lines += ":o edm:hasView -> :" + name + "\n"
		}
		return lines
	}
	publishCase(t, "view-order.ttl").shows("edm", "edm:hasView", views("p2.jpg p3.jpg p10.jpg p11.jpg"))
	for statements, want := range map[string]string{
		`:o-agg edm:hasView :p10, :p2, :p02, :p1b, :p, :p100000000000000000000 .`:                                                "p p1b p02 p2 p10 p100000000000000000000",
		`:o-agg edm:isShownBy :p10, :p9, :p2 .`:                                                                                  "p9 p10",
		`:o-agg edm:hasView :back, :cover, :inside . :back edm:isNextInSequence :inside . :inside edm:isNextInSequence :cover .`: "cover inside back",
		`:o-agg edm:hasView :a, :z ; edm:isShownBy :m . :a edm:isNextInSequence :m . :m edm:isNextInSequence :z .`:               "z a",
		`:o-agg edm:hasView :a, :b . :a edm:isNextInSequence :b . :b edm:isNextInSequence :a .`:                                  "b a",
		`:o-agg edm:hasView (:z :a) .`: "z a",
	} {
		publish(t, object("o", "")+statements).shows("edm", "edm:hasView", views(want))
	}
}

func TestLinkToARecordShowsItsTitle(t *testing.T) {
	records := object("a", "dcterms:isPartOf :series ; dc:source :proxied, :untitled, :quiet") + `
		:proxied a edm:ProvidedCHO . [] ore:proxyFor :proxied ; dcterms:title "<i>By proxy</i>" . :untitled a edm:ProvidedCHO .
		:quiet a edm:ProvidedCHO ; dc:title "secret" ; dcterms:accessRights "Restricted" .`
	const rules = "\n-- oaisnap.yaml --\nformats: [oai_dc, edm, qdc]\nmapping: {drop: {properties: dc:title, when: {dcterms:accessRights: Restricted}}}" + allOpen
	s := publish(t, records+`:series a edm:ProvidedCHO ; dc:title "Series"@en, "Reeks"@nl .`+rules)
	s.shows("oai_dc", "dc:relation dc:source", ":a dc:source By proxy\n:a dc:source :quiet\n:a dc:source :untitled\n:a dc:relation@en Series")
	s.shows("qdc", "dcterms:isPartOf", ":a dcterms:isPartOf@en Series")
	s.shows("edm", "dcterms:isPartOf", ":a dcterms:isPartOf -> :series")
	s.treeLacks("secret")
	s.night(records + `:series a edm:ProvidedCHO ; dc:title "Renamed" .` + rules)
	s.equal("changed", s.last.Changed.Examples, ":a\n:series")
}

func TestAgentThatListsItsWorksDoesNotSwellThem(t *testing.T) {
	for _, works := range []string{":o%d", ":elsewhere%d"} {
		s := publish(t, numbered(300, `:o%d a edm:ProvidedCHO ; dc:creator :who .`)+numbered(300, ":who edm:isRelatedTo "+works+" .")+
			`:who a edm:Agent ; skos:prefLabel "Abel" ; owl:sameAs :abel ; edm:hasMet :o1, :friend .`)
		s.hasMetadata("edm", "edm:ProvidedCHO :o0\ndc:creator -> :who\nedm:Agent :who\nskos:prefLabel Abel\nedm:hasMet -> :friend\nowl:sameAs -> :abel")
		s.hasProblems("backlink edm:hasMet of edm:Agent 300\nbacklink edm:isRelatedTo of edm:Agent 300", "backlink")
	}
}

const extraTemplate = `
-- extra.xml --
<x xmlns="urn:x" xmlns:t="urn:oaisnap:template" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="urn:x http://x.example/x.xsd">
<v t:each="prov:wasDerivedFrom">{.}</v></x>
`

func TestLocalPathsAreNeverPublished(t *testing.T) {
	const dump = `<file:///home/secret/a> a edm:ProvidedCHO ; dc:identifier "ark:1/a", "file:///home/secret/a", <file:a-secret> ; dc:title "File:Map.jpg" ;
			dc:date "1900" ; dcterms:alternative "Map"^^<file:///home/secret/type> ; dc:creator <file:///home/secret/who> ; dc:subject (<FILE:///home/secret/x>) ;
			prov:wasDerivedFrom <file:///home/secret/marc> .
		<file:///home/secret/who> a edm:Agent ; skos:prefLabel "Abel" .
		<file:///home/secret/g> edm:aggregatedCHO <file:///home/secret/a> ; edm:isShownBy <file:///home/secret/a.jpg> .
		<file:///home/secret/a.jpg> dc:format "image/jpeg" .` + extraTemplate
	s := publish(t, dump+"-- oaisnap.yaml --\nformats: [oai_dc, edm, extra.xml]\nmapping: {defaults: {edm:isShownAt: '{iri}'}}")
	s.hasMetadata("edm", `
		edm:ProvidedCHO ark:1/a
		dc:title File:Map.jpg
		dcterms:alternative Map
		dc:creator Abel
		dc:date 1900
		dc:identifier ark:1/a
		ore:Aggregation ark:1/a#aggregation
		edm:aggregatedCHO -> ark:1/a`)
	s.hasProblems(`local-file dc:identifier of edm:ProvidedCHO 2
		local-file dc:creator of edm:ProvidedCHO 1
		local-file dc:subject of edm:ProvidedCHO 1
		local-file edm:ProvidedCHO 1
		local-file edm:isShownAt of ore:Aggregation 1
		local-file edm:isShownBy of ore:Aggregation 1
		local-file ore:Aggregation 1
		local-file prov:wasDerivedFrom 1`, "local-file")
	s.treeLacks("secret")

	s = publish(t, dump+"-- oaisnap.yaml --\nmapping: {rewrite: {match: '^file:///home/secret/(.*)', template: 'http://x.example/$1'}}")
	s.shows("edm", "edm:isShownBy edm:Agent dc:format", "ark:1/a dc:format image/jpeg\nark:1/a edm:Agent :who\nark:1/a edm:isShownBy -> :a.jpg")
}

func TestLocalPathsAreNotStoredYetTellThingsApart(t *testing.T) {
	record := func(title string) string {
		return `<file:///home/secret/maps.ttl> { <file:///home/secret/a> a edm:ProvidedCHO ; dc:identifier "ark:1/a" ; dc:title "` + title + `" . ` + object("b", "") + "}"
	}
	s := publish(t, record("Old"))
	if err := s.try(record("New"), pipeline.Options{Update: true}); err != nil {
		t.Fatal(err)
	}
	s.shows("oai_dc", "dc:title", "ark:1/a dc:title New\n:b dc:title b")
	s.hasHeaders("ark:1/a maps.ttl\n:b maps.ttl")
	s.treeLacks("secret")
}

func TestNoWayIntoARecordTakesSomethingWithheld(t *testing.T) {
	s := publish(t, object("secret", `dc:identifier "ark:1/hidden" ; dcterms:accessRights "Closed"`)+
		object("a", `dc:relation :secret, <https://x.example/secret/>, "ark:/1/hidden", :secret-agg, "no. 7" ;
			dcterms:references (:secret "kept") ; dcterms:hasVersion [ rdf:_1 :secret ] ; dcterms:requires [ rdfs:label "http://x.example/secret" ] ;
			dc:creator :who, :secret-who, [ rdfs:label "secret" ; dcterms:accessRights "Closed" ], <http://x.example/.well-known/genid/1> ;
			dc:subject :named ; prov:wasDerivedFrom :secret, "https://n2t.net/ark:1/hidden", :source`)+`
		<http://x.example/.well-known/genid/1> rdfs:label "secret" ; dcterms:accessRights "Closed" .
		:who a edm:Agent ; skos:prefLabel "Abel" ; edm:hasMet :secret-who ; owl:sameAs <https://x.example/secret-who> .
		:secret-who a edm:Agent ; skos:prefLabel "secret" ; dcterms:accessRights "Closed" .
		:named rdfs:label "http://x.example/secret" .
		:a-agg edm:isShownBy :secret.tif ; edm:hasView :open.tif . :secret.tif dcterms:accessRights "Closed" ; dc:description "secret" .
		:open.tif edm:isNextInSequence :secret.tif ; dcterms:isPartOf :secret-agg .`+extraTemplate+`-- oaisnap.yaml --
formats: [oai_dc, edm, extra.xml]
exclude: {values: {dcterms:accessRights: Closed}, inherit: false}
mapping:
  defaults: {edm:isShownAt: 'http://x.example/secret'}
  rewrite: {properties: dc:relation, match: '^no. 7$', template: 'http://x.example/secret'}
  iiif: {match: '(\w+)\.tif$', service: 'http://x.example/iiif/$1', manifest: 'http://x.example/secret'}`)
	s.treeLacks("secret")
	s.treeLacks("1/hidden")
	s.shows("oai_dc", "dc:creator dc:relation dc:subject", ":a dc:creator Abel\n:a dc:subject :named\n:a dc:relation kept")
	s.shows("edm", "edm:hasView edm:isShown", ":a edm:hasView -> :iiif/open/full/max/0/default.jpg")
	s.shows("extra", "v", ":a v :source")
	s.hasProblems("withheld 1", "withheld")
	if !strings.Contains(outcome(s), `"withheld-link"`) {
		t.Error("no links were counted")
	}
}

func TestDropReachesTwins(t *testing.T) {
	s := publish(t, object("a", `dcterms:contributor "secret" ; dc:source "secret" ; dc:subject :c ; erc:who "Abel" ; dcterms:abstract "Kept"`)+`
		:c <http://schema.org/name> "secret" .
-- oaisnap.yaml --
mapping: {drop: [dc:contributor, dcterms:source, schema:name, dc:description], aliases: {erc:who: dc:contributor}}`)
	s.treeLacks("secret")
	s.shows("edm", "dc:contributor dc:description", ":a dc:contributor Abel\n:a dc:description Kept")
}

func TestLanguagesTagOnlyWords(t *testing.T) {
	s := publish(t, object("a", `dcterms:alternative "Mappa" ; dc:description "Old", "Alt"@de, "Typed"^^xsd:token ; dc:identifier "Shelf A" ;
			dc:date "about 1900" ; dcterms:temporal "1850s", "1800-1850" ; dc:language "eng" ; dc:format "image/jpeg", "2 sheets" ;
			dc:relation "http://x.example/page" ; dc:subject :c`)+object("b", `fn:inCollection "French" ; dc:subject :c`)+`
		:c a skos:Concept ; skos:prefLabel "Ports" ; skos:notation "AB" .
-- oaisnap.yaml --
mapping:
  languages:
    - {'*': EN-gb, dcterms:alternative: la}
    - {'*': fr, when: {sets: french}}`)
	s.shows("oai_dc", "dc:", `
		:a dc:title@en-GB a
		:a dc:title@la Mappa
		:a dc:subject@en-GB Ports
		:a dc:description@de Alt
		:a dc:description@en-GB Old
		:a dc:description Typed
		:a dc:date about 1900
		:a dc:type IMAGE
		:a dc:format@en-GB 2 sheets
		:a dc:format image/jpeg
		:a dc:identifier Shelf A
		:a dc:language eng
		:a dc:relation :page
		:a dc:coverage 1800-1850
		:a dc:coverage 1850s
		:a dc:rights %InC
		:b dc:title@fr b
		:b dc:subject@fr Ports
		:b dc:type IMAGE
		:b dc:rights %InC`)
	s.shows("edm", "skos:prefLabel skos:notation", ":a skos:prefLabel@en-GB Ports\n:a skos:notation AB\n:b skos:prefLabel@fr Ports\n:b skos:notation AB")
	s.isValid(listEDM, listDC)
}

func TestTextsAreCleanedWithNoConfiguration(t *testing.T) {
	s := publish(t, `:a a edm:ProvidedCHO ; dc:title "\u0098Hið \u009Cgamla\n   skip" ; dc:creator "Mu\u0308ller,  A.", "Müller, A.", :p ;
		dc:description "One\n\nTwo"@en_US ; dcterms:extent 1.25E1 ; dc:language <http://id.loc.gov/vocabulary/iso639-2/fre> ;
		dcterms:alternative "<span xml:lang='nl'>Schip</span>"^^rdf:XMLLiteral .
		:p a edm:Agent ; skos:prefLabel "Zeller,\n Ada"@en, "Zeller, B."@en, "Zeller"@de .`+inAllFormats)
	s.shows("edm", "dc: dcterms: skos:", `
		:a dc:title Hið gamla skip
		:a dcterms:alternative@nl Schip
		:a dc:creator Müller, A.
		:a dc:creator -> :p
		:a dc:description@en-US One&#10;&#10;Two
		:a dcterms:extent 12.5
		:a dc:language fre
		:a skos:prefLabel@de Zeller
		:a skos:prefLabel@en Zeller, Ada
		:a skos:altLabel@en Zeller, B.`)
	s.hasInOrder(t, "oai_dc", ">Zeller, Ada<")
	s.hasInOrder(t, "marc21", `tag="245" ind1="0" ind2="4"`)
}

func TestLabelsShowInEDMAsInDublinCore(t *testing.T) {
	s := publish(t, object("a", `dc:creator :p ; dc:contributor :q ; dc:subject :p, :c ; dcterms:spatial :delft`)+`
		:p foaf:name "Zeller" ; rdaGr2:dateOfBirth "secret" . :q a foaf:Person ; foaf:name "Abel" . :c skos:prefLabel "Harbors"@en .
		:delft a <http://www.geonames.org/ontology#Feature> ; <http://www.geonames.org/ontology#name> "Delft" .`)
	s.hasInOrder(t, "edm", "<edm:Agent", "prefLabel>Zeller<", "<edm:Agent", "prefLabel>Abel<", "<edm:Place", ">Delft<", "<skos:Concept", ">Harbors<")
	s.shows("edm", "skos:prefLabel", ":a skos:prefLabel Zeller\n:a skos:prefLabel Abel\n:a skos:prefLabel Delft\n:a skos:prefLabel@en Harbors")
	s.hasInOrder(t, "oai_dc", ">Zeller<", ">Harbors<", ">Abel<", ">Delft<")
	s.hasProblems("untyped-entity rdaGr2:dateOfBirth of edm:Agent 1", "untyped-entity", "unused-resource")
	s.treeLacks("secret")
	s.isValid(listEDM)
}

func TestWordForOpenAccessIsNoStatementOfRights(t *testing.T) {
	s := publish(t, object("a", `dcterms:accessRights "Public", [ rdfs:label "Open access" ]`)+object("part", "dcterms:isPartOf :a")+
		object("b", `dcterms:accessRights "info:eu-repo/semantics/openAccess"`))
	s.shows("edm", "dc:rights", ":b dc:rights info:eu-repo/semantics/openAccess")
}

func TestTextsAreSplitInOrderAndRewrittenWithin(t *testing.T) {
	s := publish(t, object("a", `dc:creator "Zeller; Abel and Sander;", "Abel" ; dcterms:subject ("Tides; Docks"@en "Art"), "Tides; Docks"@en, "Art" ;
		dc:relation "http://x.example/secret; Kept" ; dc:description "A; b [sic] c [sic]"`)+object("secret", "")+`
-- oaisnap.yaml --
exclude: {identifiers: 'http://x.example/secret'}
mapping:
  split: {dc:creator: [';', ' and '], dcterms:subject: ';', dc:relation: ';'}
  rewrite:
    - {properties: dc:description, match: ' \[sic\]', replace: ''}
    - {properties: dc:creator, match: '(e)l\b', replace: '${1}ll'}`)
	s.shows("edm", "dc:creator dc:subject dc:description dc:relation", `
		:a dc:creator Zeller
		:a dc:creator Abell
		:a dc:creator Sander
		:a dc:description A; b c
		:a dc:subject@en Tides
		:a dc:subject@en Docks
		:a dc:subject Art
		:a dc:relation Kept`)
}

func TestLibraryFormatsKnowKindsAndNumbers(t *testing.T) {
	const orcid = "https://orcid.org/0000-0000-0000-0000"
	s := publish(t, object("a", `dc:type "Scholarly article" ; dc:identifier "9780000000002", "0378-5955" ; dcterms:rightsHolder "Estate", <`+orcid+`> ;
		dc:creator <`+orcid+`>, "Port Board"`)+`<`+orcid+`> foaf:name "Abel, K." .`+inAllFormats)
	s.hasInOrder(t, "marc21", "a a22", `tag="020"`, `>9780000000002</subfield></datafield><datafield tag="024"`, `>0378-5955</subfield></datafield><datafield tag="042"`,
		`tag="700"`, ">Abel, K.<", `code="0">`+orcid+`</subfield></datafield><datafield tag="720" ind1=" " ind2=" "><subfield code="a">Port Board<`)
	s.hasInOrder(t, "qdc", "<dcterms:rightsHolder>Estate<", "<dcterms:rightsHolder>Abel, K.<")
	s = publish(t, object("a", `dc:type <https://schema.org/Periodical> ; dc:identifier "0378-5955"`)+inAllFormats)
	s.hasInOrder(t, "marc21", "s a22", `tag="022"`, ">0378-5955<")
}

func TestBlankTermKeepsItsLinkToAnAuthority(t *testing.T) {
	const (
		one   = `[ a skos:Concept ; skos:prefLabel "havens" ; skos:exactMatch :aat ]`
		other = `[ a skos:Concept ; skos:prefLabel "harbours" ; skos:exactMatch :aat ]`
	)
	s := publish(t, object("a", `dc:subject `+one+` ; dc:creator [ rdfs:label "Abel" ; owl:sameAs :secret ]`)+object("secret", "")+
		"-- oaisnap.yaml --\nexclude: {identifiers: 'http://x.example/secret'}")
	s.shows("edm", "dc:creator dc:subject skos:", `
		:a dc:subject -> :aat
		:a skos:Concept :aat
		:a skos:prefLabel havens
		:a skos:exactMatch -> :aat`)
	s.shows("oai_dc", "dc:subject", ":a dc:subject havens")
	first := publish(t, object("a", "dc:subject "+one+", "+other)).records("edm")[0].Metadata
	if second := publish(t, object("a", "dc:subject "+other+", "+one)).records("edm")[0].Metadata; first != second {
		t.Errorf("the order of two terms matters:\n%s\n%s", first, second)
	}
}

func TestATextMayListSeveralWholes(t *testing.T) {
	closed := object("s1", `dc:identifier "S1", "12" ; `+restricted)
	s := publish(t, openRecord+closed+object("leaf", `dcterms:isPartOf "S2; S1"`)+object("issue", `dcterms:isPartOf "Bulletin ; 12"`)+byValue)
	s.hasHeaders(":issue\n:open")
}

func TestASetThatIsNamedInWordsHasTheSubsetsOfItsCollection(t *testing.T) {
	dump := `:c1 a dcmitype:Collection ; dc:title "Staff" . :c2 a dcmitype:Collection ; dc:title "Payroll" ; dcterms:isPartOf :c1 .` +
		offered("top", inCIRI, `edm:datasetName "Staff"`) + offered("slip", inCIRI, `edm:datasetName "Payroll"`)
	publish(t, configured(openRecord+dump, "exclude: {sets: Staff}")).hasHeaders(":open")
	feedSite(t, dump+hub("exclude_sets: Staff")).hubHas("")
}
