package pipeline_test

import "testing"

func TestLinksShowTitlesAsTheFeedHasThem(t *testing.T) {
	records := offered("ship", inCIRI, `dc:subject "Ships"`) + offered("cart", inCIRI, "") + offered("link", inCIRI, "dc:relation :ship, :cart")
	for mapping, want := range map[string]string{
		"defaults: {edm:provider: Hub}":                                  "link=cart=ship",
		"drop: dc:title":                                                 "link",
		"drop: dc:title, defaults: {dc:title: Untitled}":                 "link",
		"drop: [{properties: dc:title, when: {dc:subject: Ships}}]":      "link=cart",
		"rewrite: [{properties: dc:title, match: ship, template: boat}]": "link=cart=boat",
	} {
		s := feedSite(t, records+hub("mapping: {"+mapping+"}"))
		s.hubShows(`<dc:relation>(\w+)<`, "cart "+want+" ship")
	}
}

func TestFeedsLostDropIsRememberedUntilItMatters(t *testing.T) {
	const refusal = "would go to the feed hub without its drop of dc:description"
	plain, described := offered("a", inCIRI, ""), offered("a", inCIRI, `dc:description "Secret"`)
	dropping := hub("mapping: {drop: dc:description}")

	s := feedSite(t, plain+dropping)
	s.night(openRecord + plain + hub(""))
	s.night(openRecord + plain + hub(""))
	if !s.last.Unchanged {
		t.Error("a quiet night wrote something")
	}
	s.refuses(openRecord+described+hub(""), refusal)
	s.approvesAll(described + hub(""))
	s.night(openRecord + described + offered("b", inCIRI, `dc:description "More"`) + hub(""))
	s.hubShows(`<dc:description>(\w+)`, "a=Secret b=More")

	// A feed that has ended starts again without its mapping.
	const ended = "-- oaisnap.yaml --\nexclude: {}\n"
	s = feedSite(t, described+dropping)
	s.refuses(openRecord+described+ended, "leave the feed hub")
	s.approvesAll(described + ended)
	s.refuses(openRecord+described+hub(""), refusal)
}

func TestWhatRulesOutAFeedsDefaultIsRemembered(t *testing.T) {
	config := hub("mapping: {defaults: {edm:rights: '" + markIRI + "'}}")
	part := offered("part", "", inSeries)
	s := feedSite(t, offered("words", "", `dc:rights "All rights reserved"`)+part+":series edm:rights <"+inCIRI+"> .\n"+config)
	s.hubShows(statementName, "part words")
	for range 2 {
		s.anyNight(offered("words", "", "") + part + config)
		s.hubHas("")
	}

	// A new statement where the old one stood ends that.
	s.anyNight(offered("words", "", "") + part + ":series edm:rights <" + markIRI + "> .\n" + config)
	s.hubShows(statementName, "part=mark")
	s.approvesAll(offered("words", "", "") + part + ":series edm:rights <" + markIRI + "> .\n" + config)
	s.hubShows(statementName, "part=mark words=mark")
}

func TestAFeedsTighteningOutlivesItsCondition(t *testing.T) {
	config := hub("mapping: {rewrite: [{properties: edm:rights, match: '.*', template: '" + inCIRI + "', when: {dc:subject: Portrait}}]}")
	s := feedSite(t, offered("a", markIRI, `dc:subject "Portrait"`)+config)
	s.hubShows(statementName, "a=InC")
	s.anyNight(offered("a", markIRI, "") + config)
	s.hubHas("")
	s.approvesAll(offered("a", markIRI, "") + config)
	s.hubShows(statementName, "a=mark")
}

func TestWordsAgainstAFeedsDefaultAreNoStatement(t *testing.T) {
	const words, strict = `dc:rights "Credit the library"`, "http://creativecommons.org/licenses/by-nc-nd/4.0/"
	config := hub("when: {edm:rights: '" + markIRI + "'}, mapping: {defaults: {edm:rights: '" + markIRI + "', when: {dc:rights: '*'}}}")
	s := feedSite(t, offered("a", strict, words)+offered("b", inCIRI, words)+config)
	for range 2 {
		s.anyNight(offered("a", "", words) + offered("b", "", words) + config)
		s.hubHas("")
		s.hasHeaders(":a\n:b\n:open")
	}
}

func TestASetsRestrictionsReachThePartsOfItsMembers(t *testing.T) {
	records := func(set string) string {
		return shownBy("talk", "", `edm:datasetName "`+set+`" ; edm:isShownBy :talk.mp3`) + shownBy("tape", "dcterms:isPartOf :talk", "edm:isShownBy :tape.mp3") +
			shownBy("other", "", `edm:datasetName "recordings"`) + shownBy("map", "", `edm:datasetName "maps" ; edm:isShownBy :map.jpg`)
	}
	config := hub("exclude_sets: recordings") + "mapping: {drop: {properties: edm:isShownBy, when: {sets: recordings}}}"
	s := feedSite(t, records("recordings")+config)
	s.hubHas("map")
	s.hasValues("edm:isShownBy", ":map -> :map.jpg")

	s.anyNight(records("maps") + config)
	s.hubHas("map talk tape")
}

func TestANightAwayLetsNoRecordIntoAFeed(t *testing.T) {
	config := hub("unless: {edm:rights: '"+inCIRI+"'}") + "mapping: {defaults: [{edm:rights: '" + inCIRI + "', when: {dc:subject: Portrait}}]}"
	rest := offered("z", "", `dc:subject "Portrait"`) + config
	s := feedSite(t, offered("a", "", `dc:subject "Portrait"`)+rest)
	s.anyNight(rest)
	s.anyNight(rest)
	s.refuses(openRecord+offered("a", "", "")+rest, "theirs kept them out")
}

func TestAFeedsDefaultGivesAWithheldFileNoThumbnail(t *testing.T) {
	dump := ":a.tif " + restricted + " .\n" + shownBy("a", "", "edm:isShownBy :a.tif")
	feedSite(t, dump+hub("mapping: {defaults: {edm:object: '{iri}/small'}}")).treeLacks("a/small")
}

func TestAFeedsDropOfTheMainFileTakesThoseThatBecameViews(t *testing.T) {
	s := feedSite(t, shownBy("a", "", "edm:isShownBy :1.tif, :2.tif ; edm:hasView :3.jpg")+hub("mapping: {drop: edm:isShownBy}")+withEDM)
	s.hubCounts(".tif", 0)
	s.hubCounts("3.jpg", 1)
}

func TestAFeedLoosensNoDefaultBelowTheStatementThatItBeat(t *testing.T) {
	licensed := func(name, statement string) string { return offered(name, "", "dcterms:license <"+statement+">") }
	records := offered("none", "", "") + licensed("free", markIRI) + licensed("attributed", byIRI)
	rewrite := hub("mapping: {rewrite: [{properties: edm:rights, match: InC, template: '" + markIRI + "'}]}")
	feedSite(t, records+rewrite+"mapping: {defaults: {edm:rights: '"+inCIRI+"'}}").hubShows(statementName, "attributed=by=InC free=mark none=mark")
}
