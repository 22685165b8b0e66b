package pipeline_test

import "testing"

// In these tests a part arrives on a night when its restricted whole, or the rule for that, is missing.

func TestAPartIsKeptOutOfAFeedByAnyNameOfItsAbsentWhole(t *testing.T) {
	const ofVendor = `dc:source "Vendor"`
	for name, c := range map[string]struct{ whole, link, keys string }{
		"a call number in an excluded set": {
			shownBy("w", `dc:identifier "MS 12"`, `edm:datasetName "Licensed"`), `"MS 12"`, "exclude_sets: licensed",
		},
		"a call number under unless": {shownBy("w", `dc:identifier "MS 12" ; `+ofVendor, ""), `"MS 12"`, "unless: {dc:source: Vendor}"},
		"a collection with no parts": {`:w a dcmitype:Collection ; dc:title "W" ; ` + ofVendor + " .", ":w", "unless: {dc:source: Vendor}"},
	} {
		t.Run(name, func(t *testing.T) {
			other := shownBy("other", ofVendor, `edm:datasetName "Licensed"`)
			s := feedSite(t, other+c.whole+"\n"+hub(c.keys))
			next := other + shownBy("part", "dcterms:isPartOf "+c.link, "") + hub(c.keys)
			for range 2 {
				s.anyNight(next)
				s.hubHas("")
			}
			s.approvesAll(next)
			s.anyNight(next)
			s.hubHas("part")
		})
	}
}

func TestAPartKeepsTheDropOfAWholeThatItCallsByANumber(t *testing.T) {
	const drop = "mapping: {drop: {properties: edm:isShownBy, when: {dc:source: Vendor}}}"
	other := withSecret("other", `dc:source "Vendor"`)
	s := feedSite(t, configured(other+withSecret("w", `dc:source "Vendor" ; dc:identifier "MS 12"`), drop))
	s.anyNight(configured(other+withSecret("part", `dcterms:isPartOf "MS 12"`), drop))
	s.hasValues("edm:isShownBy", "")
}

func TestAnExpectedWholeIsRememberedThoughItIsNoRecord(t *testing.T) {
	const series = `:series a dcmitype:Collection ; dc:title "S" ; dc:identifier "MS 12" .`
	for _, line := range []string{"identifiers: http://x.example/series", "identifiers: MS 12", "sets: http://x.example/series"} {
		s := feedSite(t, configured("", "exclude:\n  "+line+" # expected"))
		s.refuses(configured(openRecord, "exclude:\n  "+line), "matches nothing and never has")
		s.anyNight(series + object("part", inSeries) + noRules)
		s.hasHeaders(":open")
	}
}

func TestADoubleGoesByTheMemoryOfItsAbsentWhole(t *testing.T) {
	whole := shownBy("w", `dc:identifier "MS 12" ; `+restricted, "edm:isShownAt :page")
	inCopy := `dcterms:isPartOf [ dc:identifier "MS 12" ; dc:title "Papers" ]`
	for name, c := range map[string]struct{ ofParts, more string }{
		"a nested copy":               {inCopy, ""},
		"a link with a label":         {"dcterms:isPartOf :page", `:page skos:prefLabel "Series" .`},
		"a number that is theirs too": {`dcterms:isPartOf "MS 12" ; dc:identifier "MS 12"`, ""},
		"a bare number":               {`dcterms:isPartOf "MS 12"`, ""},
	} {
		t.Run(name, func(t *testing.T) {
			parts := object("a", c.ofParts) + object("b", c.ofParts) + c.more + byValue
			s := feedSite(t, whole+byValue)
			for range 2 {
				s.anyNight(parts)
				s.hasHeaders(":open")
			}
			s.approvesAll(parts)
			s.anyNight(parts)
			s.hasHeaders(":a\n:b\n:open")
		})
	}
}

func TestAWholeThatOpensGetsItsPageBackFromItsDouble(t *testing.T) {
	whole := func(marking string) string { return shownBy("w", marking, "edm:isShownAt :page") }
	part := object("a", "dcterms:isPartOf :page")
	s := feedSite(t, whole(restricted)+byValue)
	s.anyNight(part + byValue)
	s.anyNight(whole(public) + part + byValue)
	s.hasHeaders(":a\n:open\n:w")
	s.hasValues("edm:isShownAt", ":w -> :page")
}

func TestAnExpectedSetIsKnownByItsTitle(t *testing.T) {
	s := feedSite(t, configured("", "exclude:\n  sets: Staff papers # expected"))
	s.anyNight(`:c17 a dcmitype:Collection ; dc:title "Staff papers" .` + object("part", "dcterms:isPartOf :c17") + noRules)
	s.hasHeaders(":open")
}

func TestALostExpectedLineHoldsWhatItWouldHaveWithheld(t *testing.T) {
	for line, arrival := range map[string]string{
		"identifiers: http://x.example/ms12": object("MS12", ""),
		"sets: staff:papers":                 inNamedSet("a", "staff:papers"),
		"sets: Private papers":               object("a", `dcterms:isPartOf "Private papers"`),
		"sets: Staff papers":                 inNamedSet("a", "Maps; Staff papers"),
	} {
		t.Run(line, func(t *testing.T) {
			s := feedSite(t, configured("", "exclude:\n  "+line+" # expected"))
			s.anyNight(noRules)
			s.anyNight(arrival + noRules)
			s.hasHeaders(":open")
			s.approvesAll(arrival + noRules)
			s.anyNight(arrival + noRules)
			if got := len(s.records("oai_dc")); got != 2 {
				t.Errorf("%d records after the approval, want 2", got)
			}
		})
	}
}

func TestALostExpectedLineHidesLinksUntilItsNameIsReleased(t *testing.T) {
	s := feedSite(t, configured("", "exclude:\n  identifiers: http://x.example/secret # expected"))
	linking := object("a", "dc:relation :Secret") + noRules
	s.anyNight(linking)
	s.hasValues("dc:relation", "")
	s.anyNight(linking, "http://x.example/secret")
	s.anyNight(linking)
	s.hasValues("dc:relation", ":a -> :Secret")
}

func TestAnExpectedNameKeepsNoMoreBackThanItsRule(t *testing.T) {
	const rule = "exclude:\n  identifiers:\n    - http://x.example/a.jpg # expected\n    - http://x.example/page # expected"
	records := shownBy("a", "", "edm:isShownBy :a.jpg") + shownBy("b", "", "edm:isShownAt :page")
	s := feedSite(t, configured("", rule))
	s.anyNight(configured(records, rule))
	s.hasHeaders(":a\n:open")
	s.anyNight(records+noRules, "::b")
	s.hasValues("edm:isShownAt", ":b -> :page")
}

func TestAnUpdateNeedsTheWholeThatListsItsRecordInWords(t *testing.T) {
	whole := object("w", `dcterms:hasPart "MS 12/1" ; `+restricted)
	part := object("part", `dc:identifier "MS 12/1"`)
	other := object("other", restricted)
	feedSite(t, whole+byValue).refusesUpdate(part + byValue)
	feedSite(t, other+part+byValue).refusesUpdate(whole + byValue)
	feedSite(t, whole+byValue).updates(object("a", `dc:identifier "MS 13"`) + byValue)
}

func TestAnUpdateBringsNoPartThatAWithdrawnRecordLists(t *testing.T) {
	for _, listing := range []string{":part", `"MS 1; MS 2"`} {
		s := feedSite(t, object("w", "dcterms:hasPart "+listing))
		s.withdraw("w")
		s.refusesUpdate(object("part", `dc:identifier "MS 2"`))
	}
}

func TestAnUpdateBringsNoPartOfAWithdrawnRecordsPart(t *testing.T) {
	for _, middle := range []string{
		object("middle", `dcterms:isPartOf "MS 1" ; dcterms:hasPart :part`),
		object("middle", `dcterms:isPartOf [ dc:identifier "MS 1" ] ; dcterms:hasPart :part`),
		object("middle", inSeries) + ":series dcterms:isPartOf :w ; dcterms:hasPart :part .",
		":series dcterms:isPartOf :w ; dcterms:hasPart :part .",
	} {
		s := publish(t, object("plain", "")+object("w", `dc:identifier "MS 1"`)+middle)
		s.withdraw("w")
		s.refusesUpdate(object("part", ""))
	}
}

func TestAnUpdateMayAddARecordAfterTheTakedownOfOneWithNoParts(t *testing.T) {
	s := publish(t, object("a", inSeries)+object("b", "dc:relation :a"))
	s.withdraw("a")
	s.updates(object("new", inSeries))
	s.hasHeaders("-:a\n:b\n:new")
}

func TestAnUpdateAddsNothingAfterTheTakedownOfAWhole(t *testing.T) {
	for settings, records := range map[string]string{
		"formats: [oai_dc, edm]": object("w", "") + object("middle", "dcterms:isPartOf :w ; dcterms:hasPart :part"),
		"formats: [oai_dc]":      object("w", "dcterms:hasPart :part"),
	} {
		s := publish(t, configured(object("open", "")+records, settings)) // With no marking, nothing notes the parts.
		s.withdraw("w")
		s.updates(configured(object("open", `dc:subject "edited"`), settings))
		s.refusesUpdate(configured(object("part", ""), settings))
		s.anyNight(configured(records, settings))
		s.updates(configured(object("new", ""), settings))
	}
}

func TestALinkWithALabelMeansItsWholeOnLaterNightsToo(t *testing.T) {
	whole := shownBy("w", restricted, "edm:isShownAt :page")
	s := feedSite(t, whole+byValue)
	s.anyNight(whole + object("a", "dcterms:isPartOf :page") + `:page skos:prefLabel "Series" .` + byValue)
	s.hasHeaders(":open")
}

func TestANameThatARuleMetOnlyAsALinkIsHeldWhenItBecomesARecord(t *testing.T) {
	linking := object("a", "dc:relation :later")
	s := feedSite(t, configured(linking, "exclude: {identifiers: http://x.example/later}"))
	s.anyNight(linking + object("later", "") + noRules)
	s.hasHeaders(":a\n:open")
}

func TestToLetADoubleGoIsNotToLetItsWholeGo(t *testing.T) {
	const number = `dc:identifier "MS 12"`
	part := object("a", `dcterms:isPartOf "MS 12"`)
	s := feedSite(t, object("w", number+" ; "+restricted)+byValue)
	s.anyNight(part + byValue)
	s.approvesAll(part + byValue)
	s.anyNight(part + object("moved", number) + byValue)
	s.hasHeaders("-:a\n:open")
}

func TestACollectionThatOpensFreesThePartsOfItsCopies(t *testing.T) {
	night := func(marking string) string {
		return `:c a dcmitype:Collection ; dc:identifier "MS 12" ; ` + marking + " .\n" + object("a", `dcterms:isPartOf [ dc:identifier "MS 12" ]`) + byValue
	}
	s := feedSite(t, night(restricted))
	s.anyNight(night(public))
	s.hasHeaders(":a\n:open")
}

func TestAnExpectedSetIsHeldOnlyOnce(t *testing.T) {
	const collection = `:c17 a dcmitype:Collection ; dc:title "Staff papers" .`
	s := feedSite(t, configured("", "exclude:\n  sets: Staff papers # expected"))
	closed := collection + object("part", "dcterms:isPartOf :c17 ; "+restricted) + byValue
	s.anyNight(closed)
	s.approvesAll(closed)
	s.anyNight(collection + object("part", "dcterms:isPartOf :c17 ; "+public) + byValue)
	s.hasHeaders(":open\n:part c17")
}

func TestALandingPageMeansItsWholeThoughItIsDescribed(t *testing.T) {
	const page = `:page a edm:WebResource ; dc:rights "(c) Library" .`
	feedSite(t, shownBy("w", restricted, "edm:isShownAt :page")+object("a", "dcterms:isPartOf :page")+page+byValue).hasHeaders(":open")
}

func TestTheCopiesOfAnAbsentCollectionGoByItsMemory(t *testing.T) {
	const collection = `:c a dcmitype:Collection ; dc:identifier "MS 12" ; ` + restricted + " .\n"
	for _, name := range []string{`dc:identifier "MS 12"`, `dc:title "Papers" ; owl:sameAs :c`} {
		parts := func(n int) string {
			return numbered(n, ":p%[1]d a edm:ProvidedCHO ; dcterms:isPartOf [ "+name+" ] .\n")
		}
		s := feedSite(t, collection+parts(5)+byValue)
		s.anyNight(parts(6) + byValue)
		s.hasHeaders(":open")
	}
}

func TestAWholeThatIsHereStaysReleased(t *testing.T) {
	for name, c := range map[string]struct{ whole, link string }{
		"a collection with copies": {`:c a dcmitype:Collection ; dc:title "C"`, "[ owl:sameAs :c ]"},
		"a file with pages":        {`:c a edm:WebResource ; dc:identifier "MS 12"`, ":c"},
	} {
		t.Run(name, func(t *testing.T) {
			part := object("a", "dcterms:isPartOf "+c.link) + byValue
			s := feedSite(t, c.whole+" ; "+restricted+" .\n"+part)
			unmarked := c.whole + " .\n" + part
			s.anyNight(unmarked)
			s.approvesAll(unmarked)
			s.anyNight(unmarked)
			s.holds("")
		})
	}
}

func TestALineThatHasMatchedOnlyALinkIsStillExpected(t *testing.T) {
	for _, link := range []string{"dc:relation", "dcterms:hasPart"} {
		linking := object("a", link+" :handle")
		s := feedSite(t, configured(linking, "exclude: {identifiers: http://x.example/handle}"))
		s.anyNight(linking + noRules)
		s.anyNight(linking + shownBy("later", "", "edm:isShownAt :handle") + noRules)
		s.hasHeaders(":a\n:open")
	}
}

func TestALostConditionHoldsNewRecordsThoughNoneHasMetIt(t *testing.T) {
	rule := func(source string) string {
		return "accept: unmatched-condition\nmapping: {drop: {properties: edm:isShownBy, when: {dc:source: " + source + "}}}"
	}
	bought := withSecret("a", `dc:source "Vendor"`)
	s := feedSite(t, configured("", rule("Vendor")))
	s.anyNight(bought + noRules)
	s.neverShows("secret")
	s.approvesAll(bought + noRules)
	s.anyNight(bought + noRules)
	s.hasValues("edm:isShownBy", ":a -> :secret-a.jpg")

	s = feedSite(t, configured("", rule("Vendor")))
	s.anyNight(configured(bought, rule("Agency")))
	s.hasValues("edm:isShownBy", ":a -> :secret-a.jpg")
}

func TestAnAbsentWholeIsKnownByItsTitleOrItsPage(t *testing.T) {
	for name, c := range map[string]struct{ whole, ofPart string }{
		"a record's title":              {object("Diaries", restricted), `dcterms:isPartOf "Diaries"`},
		"a blank collection's title":    {`[] a dcmitype:Collection ; dc:title "Diaries" ; ` + restricted + " .", `dcterms:isPartOf "Diaries"`},
		"a collection's page in a copy": {":c a dcmitype:Collection ; owl:sameAs :page ; " + restricted + " .", `dcterms:isPartOf [ edm:isShownAt :page ; dc:title "C" ]`},
	} {
		t.Run(name, func(t *testing.T) {
			s := feedSite(t, c.whole+byValue)
			s.anyNight(object("part", c.ofPart) + byValue)
			s.hasHeaders(":open")
		})
	}
}

func TestAVolumeWithTheTitleOfItsSeriesIsNotThatSeries(t *testing.T) {
	night := object("Diaries", `dcterms:isPartOf "Diaries" ; `+restricted) + object("a", `dcterms:isPartOf "Diaries"`) + byValue
	s := feedSite(t, night)
	s.anyNight(night)
	s.hasHeaders(":a\n:open")
}

func TestAWholeThatOpensFreesThePartsThatCallItByAFormerTitle(t *testing.T) {
	part := object("part", `dcterms:isPartOf :w, "Photographs"`) + byValue
	s := feedSite(t, object("w", `dc:title "Photographs" ; `+restricted)+part)
	s.anyNight(object("w", public) + part)
	s.hasHeaders(":open\n:part\n:w")
}

func TestAnAbsentWholeIsKnownByEveryTitleThatTiesToIt(t *testing.T) {
	for name, c := range map[string]struct{ whole, link string }{
		"in a copy":        {object("Diaries", restricted), `[ a dcmitype:Collection ; dc:title "Diaries" ]`},
		"without its stop": {object("w", `dc:title "Diaries." ; `+restricted), `"Diaries"`},
		"beside a file":    {shownBy("Diaries", restricted, "edm:object :cover.jpg"), `"Diaries"`},
	} {
		t.Run(name, func(t *testing.T) {
			s := feedSite(t, c.whole+byValue)
			s.anyNight(object("part", "dcterms:isPartOf "+c.link) + byValue)
			s.hasHeaders(":open")
		})
	}
}

func TestAnUpdateNeedsTheWholeThatListsItsRecordsSeries(t *testing.T) {
	const drop = "mapping: {drop: {properties: edm:isShownBy, when: {sets: recordings}}}"
	const series = `:series dc:title "S" .`
	s := feedSite(t, configured(object("w", "fn:inCollection :recordings ; dcterms:hasPart :series")+series, drop))
	s.refusesUpdate(configured(series+withSecret("part", inSeries), drop))
}

func TestATitleOfADepartedRecordHoldsNoOtherSeriesBox(t *testing.T) {
	s := feedSite(t, object("old", `dc:title "Box 1" ; `+restricted)+byValue)
	s.anyNight(object("part", `dcterms:isPartOf [ dc:title "Box 1" ; dcterms:isPartOf :series ]`) + byValue)
	s.hasHeaders(":open\n:part")
}

func TestACopyThatGoesByAnAbsentWholeIsLetGoByTheFirstCodes(t *testing.T) {
	part := object("part", `dcterms:isPartOf [ dc:title "Diaries" ]`) + byValue
	s := feedSite(t, object("Diaries", restricted)+byValue)
	s.anyNight(part)
	var codes []string
	for _, held := range s.last.Held {
		codes = append(codes, held.Code)
	}
	s.withCodes(part, codes...)
	s.anyNight(part)
	s.hasHeaders(":open\n:part")
}

func TestAnUpdateBringsNoPartOfAWholeThatWasCalledByAnUnshownName(t *testing.T) {
	const rule = "mapping: {drop: dc:identifier}"
	s := publish(t, configured(object("w", `dc:identifier "MS 1"`)+object("middle", `dcterms:isPartOf "MS 1"`)+object("plain", ""), rule))
	s.withdraw("w")
	s.refusesUpdate(configured(object("part", `dcterms:isPartOf "middle"`), rule))
}

func TestANewRecordDoesNotLinkToTheFileOfAWithdrawnOne(t *testing.T) {
	s := publish(t, shownBy("a", "", "edm:isShownBy :a.jpg")+object("b", `dcterms:isPartOf [ dc:title "Journal" ]`))
	s.withdraw("a")
	s.updates(object("new", "dc:relation :a.jpg"))
	s.hasValues("dc:relation", "")
}
