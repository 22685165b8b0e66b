package pipeline_test

import "testing"

func TestAFeedsClosedDefaultsProtectAsTheMainOnesDo(t *testing.T) {
	const picasso = `dc:creator "Picasso"`
	config := hub("mapping: {defaults: [{edm:rights: '%InC', when: {dc:creator: Picasso}}, {edm:rights: '%InC', when: {sets: modern}}, " +
		"{edm:rights: '%BY', unless: {dc:creator: Braque}}]}")
	album := shownBy("album", "", "edm:object :1.jpg")
	others := shownBy("x", picasso+`, "Braque"`, `edm:datasetName "modern"`)
	for name, c := range map[string]struct{ records, want string }{
		"a longer value":   {shownBy("a", `dc:creator "Picasso, Pablo"`, ""), "a=InC"},
		"a whole's value":  {shownBy("a", `dc:creator "Printer" ; dcterms:isPartOf :x`, ""), "a=InC"},
		"a whole's set":    {shownBy("a", "dcterms:isPartOf :b", "") + shownBy("b", "", `edm:datasetName "modern"`), "a b=InC"},
		"a part's default": {album + shownBy("a", picasso+" ; dcterms:isPartOf :album", "edm:isShownBy :1.jpg"), "a=InC album"},
		"an exempt part":   {album + shownBy("a", `dc:creator "Braque" ; dcterms:isPartOf :album`, "edm:isShownBy :1.jpg"), "a album"},
		"a silent part":    {album + shownBy("a", "dcterms:isPartOf :album", "edm:isShownBy :1.jpg"), "a=by album=by"},
	} {
		t.Run(name, func(t *testing.T) {
			feedSite(t, statementNames.Replace(c.records+others+config)).hubShows(statementName, c.want+" x=InC")
		})
	}
}

func TestOneFeedsClosedDefaultDoesNotBindAnother(t *testing.T) {
	records := shownBy("a", "dcterms:isPartOf :b", "") + shownBy("b", "", `edm:datasetName "modern"`)
	config := hub("mapping: {defaults: {edm:rights: '%BY'}}") +
		"  strict: {mapping: {defaults: [{edm:rights: '%InC', when: {sets: modern}}, {edm:rights: '%BY'}]}}\n"
	s := feedSite(t, statementNames.Replace(records+config))
	s.anyNight(statementNames.Replace(records + config))
	s.hubShows(statementName, "a=by b=by")
}

func TestAnOpenDefaultHeedsTheFilesOfRecordsWholesAndParts(t *testing.T) {
	const (
		defaults    = "mapping: {defaults: [{edm:isShownBy: '{identifier}.tif', when: {dc:type: Scan}}, {edm:rights: '%BY'}]}"
		inCopyright = ":b.tif edm:rights <%InC> .\n"
		scan        = `dc:type "Scan"`
	)
	page := shownBy("a", "dcterms:isPartOf :b", "")
	album := shownBy("a", "", "edm:object :b.jpg")
	for name, c := range map[string]struct{ records, want string }{
		"a whole's file":         {inCopyright + page + shownBy("b", "", "edm:isShownBy :b.tif"), inCIRI},
		"a whole's default file": {inCopyright + page + shownBy("b", scan, ""), inCIRI},
		"a whole's silent file":  {page + shownBy("b", "", "edm:isShownBy :b.tif"), byIRI},
		"a whole above an open file": {
			":b.tif edm:rights <%BY> . :c dc:rights <%InC> ." + page + shownBy("b", "dcterms:isPartOf :c", "edm:isShownBy :b.tif"), inCIRI,
		},
		"the file of a part with a statement": {
			inCopyright + album + shownBy("b", "dcterms:isPartOf :a", "edm:rights <%BY> ; edm:isShownBy :b.tif ; edm:object :b.jpg"), inCIRI,
		},
		"words on a default file": {`:a.tif dc:rights "(c) Getty" .` + shownBy("a", scan, ""), ""},
	} {
		t.Run(name, func(t *testing.T) {
			s := publish(t, statementNames.Replace(configured(shownBy("x", scan, "")+c.records, defaults)))
			if got := s.rightsOf("a"); got != c.want {
				t.Errorf("the record has %q, want %q", got, c.want)
			}
		})
	}
}

func TestAFileThatAFeedsDefaultNamesKeepsItsStatement(t *testing.T) {
	records := ":a.tif edm:rights <%InC> . :b.tif edm:rights <%InC> ." + offered("a", byIRI, "") + offered("b", "", "")
	s := feedSite(t, statementNames.Replace(records+hub("mapping: {defaults: {edm:isShownBy: '{iri}.tif', edm:rights: '%BY'}}")+withEDM))
	s.hubShows(statementName, "a=InC b")
	s.hubCounts(inCIRI, 1)
}
