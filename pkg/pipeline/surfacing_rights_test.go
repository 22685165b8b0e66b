package pipeline_test

import "testing"

// In these tests something stricter is lost, and a statement that was there all along would take its place.

func TestALooserStatementDoesNotSurface(t *testing.T) {
	const (
		answering = "mapping: {defaults: {edm:rights: '%BY', when: {dc:rights: Free with credit}}}"
		rico      = "@prefix rico: <https://www.ica.org/standards/RiC/ontology#> .\n" +
			`:fonds a rico:RecordSet ; rico:title "F" ; rico:conditionsOfUse <%BY> .
			:b a rico:Record ; rico:title "B" . :a a rico:Record ; rico:title "A" ; rico:isOrWasIncludedIn :series ; rico:isIncludedInTransitive :fonds .`
		series = `:series a rico:RecordSet ; rico:isOrWasIncludedIn :fonds .`
		photo  = `:b a schema:Photograph ; schema:name "B" . :a a schema:Photograph ; schema:name "A" ; schema:isPartOf :c ;
			schema:image [ schema:contentUrl :a.jpg ; schema:license <%BY> ] .`
	)
	free := object("b", "") + shownBy("a", `dc:rights "Free with credit" ; dcterms:isPartOf :c`, "edm:isShownBy :a.jpg")
	for name, c := range map[string]struct{ stays, lost, settings string }{
		"a whole's, beside an answering default": {free, ":c dc:rights <%InC> .", answering},
		"a file's words, beside the same":        {free, `:a.jpg dc:rights "All rights reserved" .`, answering},
		"an item's, under its fonds":             {rico + series, ":a rico:conditionsOfUse <%InC> .", "profile: rico"},
		"a series's, under its fonds":            {rico, series + ":series rico:conditionsOfUse <%InC> .", "profile: rico"},
		"a collection's, above a file":           {photo, `:c a schema:Collection ; schema:name "C" ; schema:license <%InC> .`, "profile: schema.org"},
	} {
		t.Run(name, func(t *testing.T) {
			s := feedSite(t, statementNames.Replace(configured(c.stays+c.lost, c.settings)))
			s.anyNight(statementNames.Replace(configured(c.stays, c.settings)))
			s.holds(":a looser-rights")
		})
	}
}

func TestNothingIsHandedPastAWholeThatSpeaksOfRights(t *testing.T) {
	publish(t, statementNames.Replace(configured(`@prefix rico: <https://www.ica.org/standards/RiC/ontology#> .
		:fonds a rico:RecordSet ; rico:conditionsOfUse <%BY> . :series a rico:RecordSet ; rico:isOrWasIncludedIn :fonds ; dcterms:license <%InC> .
		:a a rico:Record ; rico:title "A" ; rico:isOrWasIncludedIn :series .
		:b a rico:Record ; rico:title "B" ; rico:isOrWasIncludedIn :fonds ; rico:hasOrHadIntellectualPropertyRightsHolder :estate .
		:c a rico:Record ; rico:title "C" ; rico:isOrWasIncludedIn :fonds .`, "profile: rico"))).hasValues("edm:rights", ":c -> "+byIRI)
}

func TestAFileIsHeldToTheRightsThatItHadUnderEmbargo(t *testing.T) {
	record := func(marking string) string {
		return shownBy("a", marking, "edm:isShownBy :a.jpg ; edm:rights <"+markIRI+">")
	}
	s := feedSite(t, ":a.jpg edm:rights "+inCLink+" ."+record(restricted)+byValue)
	s.anyNight(record(public) + byValue)
	s.holds(":a.jpg looser-file-rights")
}

func TestAFeedThatLosesItsMappingIsHeldToItsRights(t *testing.T) {
	record := offered("a", noCUSIRI, "")
	s := feedSite(t, record+hub("mapping: {rewrite: {properties: edm:rights, match: NoC-US, template: '"+inCIRI+"'}}"))
	s.anyNight(record + hub(""))
	s.hubHas("")
	s.holds(":a looser-rights")
}

func TestAFlatFormatHasTheStricterStatementOfTheMainFile(t *testing.T) {
	for ofFile, want := range map[string]string{inCIRI: inCIRI, markIRI: byIRI} {
		record := ":a.jpg edm:rights <" + ofFile + "> ." + shownBy("a", "", "edm:isShownBy :a.jpg ; edm:rights "+byLink)
		s := publish(t, configured(record, "formats: [oai_dc, qdc]"))
		for _, prefix := range []string{"oai_dc", "qdc"} {
			s.shows(prefix, "dc:rights", ":a dc:rights "+want)
		}
	}
}

func TestTheOfficialNameOfARestrictionBeatsALicence(t *testing.T) {
	for words, want := range map[string]string{
		"In Copyright - Rights-holder(s) Unlocatable or Unidentifiable": "InC-RUU",
		"No Copyright - Non-Commercial Use Only":                        "NoC-NC",
	} {
		s := publish(t, shownBy("a", `dc:rights "`+words+`" ; dcterms:license `+byLink, ""))
		s.hasValues("edm:rights", ":a -> http://rightsstatements.org/vocab/"+want+"/1.0/")
	}
}

func TestClosedTermsAreHandedPastALicence(t *testing.T) {
	publish(t, statementNames.Replace(configured(`@prefix rico: <https://www.ica.org/standards/RiC/ontology#> .
		:fonds a rico:RecordSet ; rico:conditionsOfUse <%InC> .
		:a a rico:Record ; rico:title "A" ; rico:isOrWasIncludedIn :fonds ; dcterms:license <%BY> .`, "profile: rico"))).says("edm:rights", "edm:rights -> "+inCIRI)
}

func TestALicenceForTheLastFileIsNews(t *testing.T) {
	photo := func(ofSecond string) string {
		return statementNames.Replace(`:a a schema:Photograph ; schema:name "A" ;
			schema:image [ schema:contentUrl :1.jpg ; schema:license <%BY> ], [ schema:contentUrl :2.jpg ; `+ofSecond+" ] .") + schemaOrg
	}
	s := publish(t, photo(""))
	s.night(photo("schema:license <%BY>"))
	s.says("edm:rights", "edm:rights -> "+byIRI)
}

func TestAFilesOwnTermsAreAsStrictAsWhatTheyInheritFrom(t *testing.T) {
	record := ":a.jpg edm:rights :terms . :terms a cc:License ; odrl:inheritFrom <" + markIRI + "> ."
	publish(t, record+shownBy("a", "", "edm:isShownBy :a.jpg ; edm:rights "+byLink)).shows("oai_dc", "dc:rights", ":a dc:rights "+byIRI)
}

func TestAFilesLicenceYieldsToAWholeOfAnyName(t *testing.T) {
	const whole = `:c a schema:Collection ; schema:name "C" ; schema:identifier "MS 1" ; schema:url :page ; `
	for _, c := range []struct{ name, described, want string }{
		{":c", whole + "schema:license <%InC>", ""},
		{":page", whole + "schema:license <%InC>", ""},
		{`"MS 1"`, whole + `schema:copyrightNotice "All rights reserved"`, ""},
		{`[ a schema:Collection ; schema:name "C" ; schema:url :page ]`, whole + "schema:license <%InC>", ""},
		{":series", `:series a schema:Collection ; schema:isPartOf :page . ` + whole + "schema:license <%InC>", ""},
		{":c", whole + "schema:copyrightYear 2020", ""},
		{":page", whole + "schema:license <%BY>", "edm:rights -> %BY"},
		{":c", `:c a schema:Dataset ; schema:isPartOf :all . :all a schema:DataCatalog ; schema:license <%NC>`, "edm:rights -> %BY"},
		{":c", `:c a schema:Dataset ; schema:name "C" ; schema:license <%NC>`, "edm:rights -> %BY"},
	} {
		t.Run(c.name+" "+c.described, func(t *testing.T) {
			photo := `:a a schema:Photograph ; schema:name "A" ; schema:image [ schema:contentUrl :a.jpg ; schema:license <%BY> ] ; schema:isPartOf ` + c.name + " . "
			s := publish(t, statementNames.Replace(photo+c.described+" ."+schemaOrg))
			s.says("edm:rights", statementNames.Replace(c.want))
		})
	}
}

func TestTheLicenceOfAWithheldFileYieldsToAWholeToo(t *testing.T) {
	publish(t, statementNames.Replace(`:c a schema:Collection ; schema:name "C" ; schema:license <%InC> .
		:a a schema:Photograph ; schema:isPartOf :c ; schema:image [ schema:contentUrl :a.jpg ; schema:license <%BY> ; `+restricted+` ] .`+
		schemaOrg+"\nmapping: {defaults: {edm:rights: '%PDM'}}")).says("edm:rights", "edm:rights -> "+inCIRI)
}

func TestAFilesLostStatementStillCountsWhenItsRecordIsLoosenedLater(t *testing.T) {
	record := func(statement string) string {
		return object("b", "") + shownBy("a", "", "edm:isShownBy :a.jpg ; edm:rights <"+statement+">")
	}
	s := publish(t, ":a.jpg edm:rights "+inCLink+" ."+record(inCIRI))
	s.night(record(inCIRI))
	s.anyNight(record(markIRI))
	s.holds(":a looser-rights")
	s.anyNight(record(markIRI), "http://x.example/a")
	s.night(record(markIRI))
	s.holds("")
}

func TestAFileIsHeldToItsRightsUnderANewRewrite(t *testing.T) {
	record := func(host string) string {
		rewrite := "mapping: {rewrite: {properties: edm:isShownBy, match: x.example, replace: " + host + "}}"
		return configured(shownBy("a", "", "edm:isShownBy :a.jpg ; edm:rights <"+markIRI+">"), rewrite)
	}
	s := publish(t, ":a.jpg edm:rights "+inCLink+" ."+record("one.example"))
	s.anyNight(record("two.example"))
	s.holds("http://two.example/a.jpg looser-file-rights")
	s.anyNight(record("two.example"), "http://two.example/a.jpg")
	s.night(record("two.example"))
	s.holds("")
}

func TestAnEmbargoedRecordIsHeldToAFeedsClosedDefault(t *testing.T) {
	const defaults = "mapping: {defaults: [{edm:rights: '%InC', when: {dc:subject: Modern}}, {edm:rights: '%PDM'}]}"
	night := func(ofA string) string {
		feeds := "feeds: {hub: {" + defaults + "}, other: {mapping: {defaults: {edm:rights: '%PDM'}}}}"
		return statementNames.Replace(shownBy("a", ofA, "") + shownBy("b", `dc:subject "Modern"`, "") + byValue + "\n" + feeds)
	}
	for subject, want := range map[string]string{`dc:subject "Modern"`: "", "": ":a looser-rights"} {
		s := feedSite(t, night(restricted+` ; dc:subject "Modern"`))
		s.anyNight(night(public + " ; " + subject))
		s.holds(want)
	}
}

func TestAFondsLicenceGoesRoundNoOtherTerms(t *testing.T) {
	const fonds = `@prefix rico: <https://www.ica.org/standards/RiC/ontology#> .
		:fonds a rico:RecordSet ; rico:title "F" ; rico:conditionsOfUse <%BY> .
		:series a rico:RecordSet ; rico:title "S" ; rico:isOrWasIncludedIn :fonds ; rico:conditionsOfUse "All rights reserved" .
		:a a rico:Record ; rico:title "A" ; rico:isOrWasIncludedIn :fonds, :series .
		:b a rico:Record ; rico:title "B" ; rico:isOrWasIncludedIn :fonds ; rico:hasInstantiation :copy .
		:c a rico:Record ; rico:title "C" ; rico:isOrWasIncludedIn :fonds .`
	s := publish(t, statementNames.Replace(configured(fonds+`:copy rico:conditionsOfUse "Ask us" .`, "profile: rico")))
	s.hasValues("edm:rights", ":c -> "+byIRI)
	s.anyNight(statementNames.Replace(configured(fonds, "profile: rico")))
	s.holds(":b looser-rights")
}

func TestAFileIsHeldToItsRightsWhenItsDescriptionIsCut(t *testing.T) {
	const record = ":a a schema:Photograph ; schema:license <%PDM> ; schema:associatedMedia :media .\n"
	s := publish(t, statementNames.Replace(record+":media a schema:ImageObject ; schema:contentUrl :a.jpg ; schema:license <%InC> ."+schemaOrg))
	s.anyNight(statementNames.Replace(record + schemaOrg))
	s.holds(":media looser-file-rights")
}

func TestAServiceFileHasItsOriginalsRightsInAnyVocabulary(t *testing.T) {
	night := func(ofOriginal string) string {
		return statementNames.Replace(configured(fedora+`:a a pcdm:Object ; dcterms:title "A" ; edm:rights <%BY> ; pcdm:hasFile :original, :copy .
			:copy a use:ServiceFile . :original a use:OriginalFile ; `+ofOriginal+" .", "profile: dcterms"))
	}
	publish(t, night("schema:license <%InC>")).hasInCopyright(":copy")
	publish(t, night(`schema:conditionsOfAccess "Restricted"`)).hasValues("edm:isShownBy", "")
}
