package pipeline_test

import "testing"

func TestALostUnlessHoldsNewRecordsThoughTheOldOnesAreGone(t *testing.T) {
	horse := func(name string) string { return shownBy(name, `dc:subject "horses"`, "") }
	s := feedSite(t, horse("a")+hub("unless: {dc:subject: horses}"))
	s.anyNight(horse("new") + hub(""))
	s.hubHas("")
}

func TestALostDropHoldsNewFilesThoughTheOldRecordsAreGone(t *testing.T) {
	horse := func(name string) string { return shownBy(name, `dc:subject "horses"`, "edm:isShownBy :secret-"+name) }
	s := feedSite(t, configured(horse("a"), "mapping: {drop: {properties: edm:isShownBy, when: {dc:subject: horses}}}"))
	s.anyNight(configured(horse("new"), "exclude: {}"))
	s.treeLacks("secret")
}

func TestALookalikeWholePassesADropToItsNewParts(t *testing.T) {
	const rule = "mapping: {drop: {properties: edm:isShownBy, when: {dc:source: Vendor}}}"
	from := func(name, source string) string {
		return shownBy(name, `dc:source "`+source+`"`, "edm:isShownBy :secret-"+name)
	}
	s := feedSite(t, configured(from("a", "Vendor")+from("z", "Vendor"), rule))
	s.anyNight(configured(from("a", "Supplier x")+from("z", "Vendor")+from("series", "Supplier y")+shownBy("p", inSeries, "edm:isShownBy :secret-p"), rule))
	s.treeLacks("secret")
}

func TestAnExcludedSetIsMeantByEachReadingOfAName(t *testing.T) {
	for _, property := range []string{"edm:datasetName", "dcterms:isPartOf"} {
		for _, text := range []string{"Maps; Staff papers", "Staff papers."} {
			for _, set := range []string{"spec: staff, match: Staff papers", "spec: staff, name: Staff papers"} {
				t.Run(property+text+set, func(t *testing.T) {
					dump := shownBy("a", property+` "Staff papers"`, "") + shownBy("b", property+` "`+text+`"`, "")
					feedSite(t, configured(dump, "sets: {define: {"+set+"}}\nexclude: {sets: staff}")).hasHeaders(":open")
				})
			}
		}
	}
}

func TestAListOfPartsMeansAllWhoShareANumber(t *testing.T) {
	feedSite(t, object("w", restricted+`; dcterms:hasPart "MS 2"`)+object("a", `dc:identifier "MS 2"`)+object("b", `dc:identifier "MS 2"`)+byValue).hasHeaders(":open")
}

func TestAPartOfATitleThatTwoAlbumsShareGoesWithThem(t *testing.T) {
	album := func(name, more string) string {
		return ":" + name + ` a edm:ProvidedCHO ; dc:title "Album" ; ` + more + ` . :g` + name + ` edm:aggregatedCHO :` + name + ` ; edm:isShownBy :` + name + ".jpg .\n"
	}
	feedSite(t, album("w", restricted)+album("v", restricted)+object("a", `dcterms:isPartOf "Album"`)+byValue).hasHeaders(":open")
}

func TestTwoIssuesWithTheTitleOfTheirSeriesAreJudgedApart(t *testing.T) {
	issue := func(name, marking string) string {
		return ":" + name + ` a edm:ProvidedCHO ; dc:title "Bulletin" ; dcterms:isPartOf "Bulletin" ; ` + marking + ` . :g` + name + ` edm:aggregatedCHO :` + name + ` ; edm:isShownBy :` + name + ".jpg .\n"
	}
	feedSite(t, issue("a", restricted)+issue("b", public)+byValue).hasHeaders(":b\n:open")
}

func TestALostAliasOfATieHoldsNewRecords(t *testing.T) {
	const rule = "exclude: {values: {dcterms:accessRights: Restricted}}\n"
	old := object("series", restricted) + object("a", ":in :series") + object("x", "dcterms:isPartOf :y")
	s := feedSite(t, configured(old, rule+"mapping: {aliases: {'http://x.example/in': dcterms:isPartOf}}"))
	s.anyNight(configured(old+object("series2", restricted)+object("new", ":in :series2"), rule))
	s.hasHeaders(":open\n:x")
}

func TestADropReachesAPartByAnyNameOfItsWhole(t *testing.T) {
	const rule = "mapping: {drop: {properties: edm:isShownBy, when: {dcterms:accessRights: Restricted}}}\nopen: {dcterms:accessRights: Restricted}"
	for _, name := range []string{`"series"`, `"Maps; series"`, `"series."`, ":page", `"S 1"`} {
		t.Run(name, func(t *testing.T) {
			w := shownBy("series", restricted+`; dc:identifier "S 1"`, "edm:isShownAt :page")
			feedSite(t, configured(w+shownBy("a", "dcterms:isPartOf "+name, "edm:isShownBy :secret"), rule)).treeLacks("secret")
		})
	}
	for _, name := range []string{`"x; A 1"`, ":page", `"A 1"`} {
		t.Run("lists"+name, func(t *testing.T) {
			w := shownBy("series", restricted+`; dcterms:hasPart `+name, "")
			feedSite(t, configured(w+shownBy("a", `dc:identifier "A 1"`, "edm:isShownAt :page ; edm:isShownBy :secret"), rule)).treeLacks("secret")
		})
	}
}

func TestADescribedPageStillStandsForItsRecord(t *testing.T) {
	series := shownBy("series", restricted, "edm:isShownAt :page")
	for _, page := range []string{"a edm:WebResource ; dcterms:isPartOf :site", "a foaf:Document ; dcterms:isPartOf :site", public} {
		t.Run(page, func(t *testing.T) {
			feedSite(t, series+":page "+page+" .\n"+object("a", "dcterms:isPartOf :page")+byValue).hasHeaders(":open")
		})
	}
}

func TestASplitWholeIsMeantByEachPiece(t *testing.T) {
	feedSite(t, object("series", restricted)+object("a", `dcterms:isPartOf "Maps // series"`)+byValue+"\nmapping: {split: {dcterms:isPartOf: '//'}}").hasHeaders(":open")
}

func TestAnAlbumThatOpensDoesNotShowTheViewOfAWithdrawnRecord(t *testing.T) {
	photo := shownBy("photo", "", "edm:isShownBy :front.jpg ; edm:hasView :secret.jpg")
	album := func(m string) string {
		return shownBy("album", m, "edm:isShownBy :cover.jpg ; edm:hasView :secret.jpg")
	}
	s := feedSite(t, photo+album(restricted)+byValue)
	s.withdraw("photo")
	s.anyNight(photo + album(restricted) + byValue)
	s.anyNight(album(public) + byValue)
	s.neverShows("secret")
}

func TestANestedCopyGoesWithTheRecordWhoseIdentifierOrPageItHas(t *testing.T) {
	original := shownBy("z", restricted+`; dc:identifier "ark:/99999/fk4z", "MS 12"`, "edm:isShownAt :page")
	for _, name := range []string{`dc:identifier "ark:/99999/fk4z"`, `dc:identifier "http://x.example/z"`, `dc:identifier "MS 12"`, "edm:isShownAt :page"} {
		publish(t, original+object("a", `dc:relation [ dc:title "secret" ; `+name+` ]`)+byValue).neverShows("secret")
	}
}

func TestAnExpectedSetMayComeAsAWholeThatIsNoSet(t *testing.T) {
	dump := `:series dc:title "Smith Papers" .` + object("a", inSeries)
	for _, name := range []string{"Smith papers", "http://x.example/series"} {
		feedSite(t, configured(dump, "exclude:\n  sets:\n  - "+name+" # expected")).hasHeaders(":open")
	}
}

func TestANestedCopyLacksTheTitleThatIsDroppedFromItsOriginal(t *testing.T) {
	records := shownBy("file", `dc:identifier "W1" ; dc:type "case" ; dc:title "secret"`, "") +
		shownBy("a", `dc:relation [ dc:identifier "W1" ; dc:title "secret" ], [ owl:sameAs :file ; dc:title "secret" ], [ dc:identifier "W2" ; dc:title "Other" ]`, "")
	s := publish(t, configured(records, "mapping: {drop: {properties: dc:title, when: {dc:type: case}}}"))
	s.treeLacks("secret")
	s.hasValues("dc:relation", ":a Other")
}

func TestAnEmojiDoesNotHideTheLabelOfALink(t *testing.T) {
	records := shownBy("a", "", "") + shownBy("b", "dc:subject :flag", "") + `:flag rdfs:label "⚠️ Sacred" .` + "\n"
	publish(t, configured(records, "exclude: {values: {dc:subject: Sacred}}")).hasHeaders(":a")
}
