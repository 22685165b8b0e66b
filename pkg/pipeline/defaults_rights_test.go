package pipeline_test

import "testing"

// In these tests a default of rights meets another, a whole, a drop or a feed.

func TestAClosedDefaultThatStandsForWordsOutlivesThem(t *testing.T) {
	const rules = "mapping: {defaults: [{edm:rights: '%BY', when: {dc:type: Map}}, {edm:rights: '%InC'}]}"
	files := func(words string) string {
		return statementNames.Replace(configured(shownBy("a", `dc:type "Map" ; `+words, "")+shownBy("b", `dc:type "Map"`, ""), rules))
	}
	s := feedSite(t, files(`dc:rights "The estate's"`))
	s.anyNight(files(""))
	s.holds(":a looser-rights")
}

func TestWhatAClosedDefaultOutrankedIsNoNews(t *testing.T) {
	const (
		closed    = "{edm:rights: '%InC', when: {dc:creator: Picasso}}"
		exempting = "{edm:rights: '%BY', when: {dc:rights: Free}, unless: {dc:creator: Picasso}}"
		answering = "{edm:rights: '%BY', when: {dc:rights: Free}}"
	)
	for name, c := range map[string]struct{ ofObject, defaults string }{
		"a whole's licence": {inSeries, closed + ", {edm:rights: '%PDM'}"},
		"an answer":         {`dc:rights "Free"`, closed + ", " + answering},
		"an exemption":      {`dc:rights "Free"`, exempting + ", {edm:rights: '%InC'}"},
	} {
		t.Run(name, func(t *testing.T) {
			files := func(creator string) string {
				dump := shownBy("a", creator+c.ofObject, "") + shownBy("x", `dc:creator "Picasso"`, "") + ":series dc:rights <%BY> ."
				return statementNames.Replace(configured(dump, "mapping: {defaults: ["+c.defaults+"]}"))
			}
			s := feedSite(t, files(`dc:creator "Picasso" ; `))
			s.anyNight(files(""))
			s.holds(":a looser-rights")
		})
	}
}

func TestAnUnlessDoesNotSpareAPartForItsWholesStatement(t *testing.T) {
	dump := shownBy("series", "", "edm:rights <%PDM>") + shownBy("a", inSeries+" ; dc:rights <%InC>", "edm:isShownBy :secret.jpg")
	const rules = "mapping: {drop: {properties: edm:isShownBy, unless: {edm:rights: '%PDM'}}}"
	publish(t, statementNames.Replace(configured(dump, rules))).treeLacks("secret")
}

func TestRelativesCountWithAnyDefault(t *testing.T) {
	album := shownBy("a", `dc:type "Album"`, "edm:hasView :1.jpg") + shownBy("page", `dc:type "Page" ; dcterms:isPartOf :a`, "edm:isShownBy :1.jpg")
	for name, defaults := range map[string]string{
		"page": "{edm:rights: '%NC', when: {dc:type: Album}}, {edm:rights: '%BY', when: {dc:type: Page}}",
		"a":    "{edm:rights: '%BY', when: {dc:type: Album}}, {edm:rights: '%NC'}",
	} {
		s := publish(t, statementNames.Replace(configured(album, "mapping: {defaults: ["+defaults+"]}")))
		if got, want := s.rightsOf(name), statementNames.Replace("%NC"); got != want {
			t.Errorf("%s has %q, want %q", name, got, want)
		}
	}
}

func TestAFeedHoldsALandingPageToItsStatement(t *testing.T) {
	files := func(ofPage string) string {
		record := shownBy("a", "", "edm:isShownAt :secret ; edm:rights <%InC>") + ofPage
		feed := hub(`mapping: {rewrite: {properties: edm:rights, match: '.*InC.*', template: '%BY'}}`)
		return statementNames.Replace(record + "\n" + feed + withEDM)
	}
	s := feedSite(t, files(":secret edm:rights <%NC> ."))
	s.anyNight(files(""))
	s.hubCounts("secret", 0)
}

func TestAFeedGivesALandingPageItsStatement(t *testing.T) {
	record := shownBy("a", "", "edm:isShownAt :page ; edm:isShownBy :1.jpg ; edm:rights <%BY>") + ":page dc:rights <%InC> .\n"
	feedSite(t, statementNames.Replace(record+hub("mapping: {drop: edm:isShownBy}")+withEDM)).hubCounts(`<edm:rights rdf:resource="`+inCIRI, 1)
}

func TestAnOwnTermThatIsAKnownStatementBeatsALicence(t *testing.T) {
	for _, term := range []string{`rdfs:label "In Copyright"`, "skos:exactMatch <" + inCIRI + ">"} {
		s := publish(t, ":term "+term+" .\n"+object("a", "dcterms:license <"+byIRI+"> ; dcterms:rights :term"))
		s.hasValues("edm:rights", ":a -> "+inCIRI)
	}
}

func TestAThumbnailFollowsTheStatementThatAFeedGivesItsFile(t *testing.T) {
	const rewrite = "mapping: {rewrite: {properties: edm:rights, match: NoC-US, template: 'http://rightsstatements.org/vocab/NoC-OKLR/1.0/'}}"
	record := shownBy("a", "", "edm:rights <"+byIRI+"> ; edm:isShownBy :1.jpg ; edm:object :small.jpg") +
		":1.jpg edm:rights <http://rightsstatements.org/vocab/NoC-US/1.0/> .\n"
	feedSite(t, record+hub(rewrite)+withEDM).hubCounts("NoC-OKLR", 2)
}

func TestADefaultFileIsNoLooserThanThePageOrThumbnailThatItStandsBeside(t *testing.T) {
	for _, link := range []string{"edm:isShownAt :seen", "edm:object :seen"} {
		record := statementNames.Replace(loose("a", link) + ":seen edm:rights <%InC> .\n")
		s := publish(t, configured(record, "mapping: {defaults: {edm:isShownBy: 'http://x.example/big?id={identifier}'}}"))
		s.shows("oai_dc", "dc:rights", ":a dc:rights %InC")
	}
}

func TestNoDefaultStandsInForAWithheldThumbnail(t *testing.T) {
	const rule = "mapping: {defaults: {edm:object: 'http://x.example/secret?id={identifier}'}}"
	record := shownBy("a", "", "edm:object :small.jpg") + ":small.jpg " + restricted + " .\n"
	publish(t, configured(record, rule)).treeLacks("secret")
	publish(t, record+hub(rule)).treeLacks("secret")
}
