package pipeline_test

import (
	"strings"
	"testing"
)

// In these tests a record has a loose statement, and one of its files a strict one.

func loose(name, files string) string { return shownBy(name, "", "edm:rights <%PDM> ; "+files) }

// templateOf returns the files for a format "own", which has each value of a property as a v.
func templateOf(property string) string {
	return `
-- own.xml --
<r xmlns="urn:r" xmlns:t="urn:oaisnap:template" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="urn:r r.xsd"><v t:each="` + property + `">{.}</v></r>
-- oaisnap.yaml --
formats: [oai_dc, own.xml]`
}

func TestAFlatFormatShowsNoThumbnailUnderALooserStatement(t *testing.T) {
	s := publish(t, statementNames.Replace(configured(loose("a", "edm:object :a.png")+loose("b", "edm:isShownBy :b.pdf ; edm:object :b.png")+
		":a.png edm:rights <%InC> . :b.png edm:rights <%InC> .", "formats: [oai_dc, qdc]")))
	s.shows("qdc", "dc:rights", ":a dc:rights %InC\n:b dc:rights %PDM")
	s.shows("qdc", "dcterms:hasFormat", ":a dcterms:hasFormat :a.png")
}

func TestRulesGoByTheStatementOfTheMainFileToo(t *testing.T) {
	records := loose("a", "edm:isShownBy :secret.tif") + loose("b", "edm:isShownBy :b.tif") + ":secret.tif edm:rights <%InC> .\n"
	for _, keys := range []string{"when: {edm:rights: '%PDM'}", "unless: {edm:rights: '%InC'}"} {
		feedSite(t, statementNames.Replace(records+hub(keys))).hubHas("b")
	}
	const drop = "accept: unmatched-condition\nmapping: {drop: {properties: edm:isShownBy, when: {edm:rights: '%InC'}}}"
	publish(t, statementNames.Replace(configured(records, drop))).hasValues("edm:isShownBy", ":b -> :b.tif")
}

func TestAnAddressHasTheStrictestStatementOfItsFiles(t *testing.T) {
	const rewrite = `mapping: {rewrite: {properties: [edm:isShownBy, edm:hasView], match: '\.\w+$', replace: ''}}`
	for _, files := range []string{"edm:isShownBy :1.jpg, :1.tif", "edm:isShownBy :0.jpg ; edm:hasView :1.jpg, :1.tif", "edm:isShownBy :1.jpg ; edm:hasView :1.tif"} {
		publish(t, statementNames.Replace(configured(loose("a", files)+":1.tif edm:rights <%InC> .", rewrite))).hasInCopyright(":1")
	}
}

func TestADefaultForADroppedFileIsItsCopy(t *testing.T) {
	const mapping = "mapping: {drop: edm:isShownBy, defaults: {edm:isShownBy: '{iri}/full'}}"
	records := loose("a", "edm:isShownBy :a.tif") + loose("b", "edm:isShownBy :b.tif") + loose("c", "edm:isShownBy :c.tif") +
		":a.tif " + restricted + " . :b.tif edm:rights <%InC> .\n"
	s := publish(t, statementNames.Replace(configured(records, mapping)))
	s.hasValues("edm:isShownBy", ":b -> :b/full\n:c -> :c/full")
	s.shows("oai_dc", "dc:rights", ":a dc:rights %PDM\n:b dc:rights %InC\n:c dc:rights %PDM")
	feedSite(t, statementNames.Replace(records+hub(mapping))).hubShows(statementName, "a=mark b=InC c=mark")
}

func TestADropOfRightsLeavesNoLooserLicenceBehind(t *testing.T) {
	const licensed = `dc:subject "x" ; dc:rights <%BY>`
	records := shownBy("a", licensed, "edm:rights <%InC>") + shownBy("b", licensed, "edm:isShownBy :b.tif") + ":b.tif edm:rights <%InC> ." + shownBy("c", licensed, "")
	const mapping = "mapping: {drop: {properties: edm:rights, when: {dc:subject: x}}}"
	publish(t, statementNames.Replace(configured(records, mapping))).shows("oai_dc", "dc:rights", ":c dc:rights %BY")
	feedSite(t, statementNames.Replace(records+hub("mapping: {drop: edm:rights}"))).hubShows(statementName, "a b c=by")
}

func TestAnOpenDefaultYieldsToTheLandingPageOfARecordWithNoFile(t *testing.T) {
	record := shownBy("a", "", "edm:isShownAt :viewer") + ":viewer a edm:WebResource ; edm:rights <%InC> ."
	if s := publish(t, statementNames.Replace(record+openDefault)); strings.Contains(s.get(listEDM), byIRI) {
		t.Error("the record has the default")
	}
}

func TestADropGoesByTheMainFileThoughTheRecordShowsNoStatementOrNoSuchFile(t *testing.T) {
	const drop = "{properties: [edm:isShownBy, edm:hasView], when: {edm:rights: '%InC'}}"
	const files, strict = "edm:isShownBy :a.tif ; edm:hasView :secret.jpg", ":a.tif edm:rights <%InC> ."
	for record, drops := range map[string]string{shownBy("a", "", files): drop, loose("a", files): "edm:isShownBy, " + drop} {
		publish(t, statementNames.Replace(configured(record+strict, "accept: unmatched-condition\nmapping: {drop: ["+drops+"]}"))).neverShows("secret")
	}
}

func TestTheLandingPageOfARecordWithNoFileIsHeldToItsRights(t *testing.T) {
	record := loose("a", "edm:isShownAt :page")
	s := publish(t, statementNames.Replace(record+":page dc:rights <%InC> ."))
	s.shows("oai_dc", "dc:rights", ":a dc:rights %InC")
	s.anyNight(statementNames.Replace(record))
	s.holds(":page looser-file-rights")
}

func TestATemplateShowsNoViewUnderALooserStatement(t *testing.T) {
	s := publish(t, statementNames.Replace(loose("a", "edm:isShownBy :1.jpg ; edm:hasView :2.jpg, :3.jpg")+`:3.jpg edm:rights <%InC> .`+templateOf("edm:hasView")))
	s.shows("own", "v", ":a v :2.jpg")
}

func TestAFileHasTheRightsOfItsMasterOrOfTheRecordThatItIs(t *testing.T) {
	publish(t, statementNames.Replace(configured(fedora+`:a a pcdm:Object ; dcterms:title "A" ; edm:rights <%BY> ; pcdm:hasFile :master, :copy .
		:master a <http://pcdm.org/use#PreservationMasterFile> ; dcterms:rights <%InC> . :copy a <http://pcdm.org/use#ServiceFile> .`, "profile: dcterms"))).hasInCopyright(":copy")

	s := publish(t, statementNames.Replace(`:a a schema:Photograph ; schema:license <%PDM> ; schema:image :1.jpg .
		:scan a schema:ImageObject ; schema:name "Scan" ; schema:contentUrl :1.jpg ; schema:license <%InC> .`+schemaOrg))
	s.shows("oai_dc", "dc:rights", ":a dc:rights %InC\n:scan dc:rights %InC")
}

func TestTheCreditOfAFileThatIsARecordStopsNoDefault(t *testing.T) {
	const scan = `:a a schema:ImageObject ; schema:name "Scan" ; schema:contentUrl :1.jpg ; schema:creditText "Gift of Abel" .`
	publish(t, statementNames.Replace(scan+schemaOrg+"\nmapping: {defaults: {edm:rights: '%BY'}}")).says("edm:rights", "edm:rights -> "+byIRI)
}

func TestAFlatFormatShowsAFilesClosedStatementForARecordWithNone(t *testing.T) {
	records := shownBy("a", `dc:rights "Free to use"`, "edm:isShownBy :a.tif") + shownBy("b", "", "edm:isShownBy :b.tif") +
		":a.tif edm:rights <%InC> . :b.tif edm:rights <%BY> .\n"
	s := publish(t, statementNames.Replace(configured(records, "formats: [oai_dc, qdc]")))
	s.shows("oai_dc", "dc:rights", ":a dc:rights Free to use\n:a dc:rights %InC")
	s.shows("qdc", "dc:rights", ":a dc:rights %InC\n:a dc:rights Free to use")
	feedSite(t, statementNames.Replace(records+hub("when: {edm:rights: '%InC'}"))).hubHas("")
}

func TestTheUnlessOfADropAsksTheMainFileToo(t *testing.T) {
	const mapping = "mapping: {drop: {properties: edm:isShownBy, unless: {edm:rights: ['%PDM', '%BY']}}}"
	records := loose("a", "edm:isShownBy :secret.tif") + loose("b", "edm:isShownBy :b.tif") + loose("c", "edm:isShownBy :c.tif") +
		":secret.tif edm:rights <%InC> . :b.tif edm:rights <%BY> .\n"
	publish(t, statementNames.Replace(configured(records, mapping))).hasValues("edm:isShownBy", ":b -> :b.tif\n:c -> :c.tif")
	feedSite(t, statementNames.Replace(records+hub(mapping))).hubShows(`<dc:identifier>.*/(\w+)\.tif<`, "a b=b c=c")
}

func TestADropGoesByAStricterStatementWhereverItIs(t *testing.T) {
	const files = "edm:isShownBy :a.tif ; edm:hasView :secret.jpg"
	const when, unless = "when: {edm:rights: '%InC'}", "unless: {edm:rights: '%PDM'}"
	for name, c := range map[string]struct{ record, condition string }{
		"in words beside the spared one": {loose("a", files+` ; edm:rights "In Copyright"`), unless},
		"in the file's dc:rights":        {shownBy("a", "", files) + ":a.tif dc:rights <%InC> .", when},
		"on a file that is withheld":     {loose("a", files) + ":a.tif edm:rights <%InC> ; " + restricted + " .", when},
	} {
		t.Run(name, func(t *testing.T) {
			mapping := "accept: unmatched-condition\nmapping: {drop: {properties: [edm:isShownBy, edm:hasView], " + c.condition + "}}"
			publish(t, statementNames.Replace(configured(c.record, mapping))).treeLacks("secret")
		})
	}
}

func TestAnotherDropsUnlessDoesNotEndALostOne(t *testing.T) {
	const lost = "{properties: edm:isShownBy, when: {edm:rights: '%InC'}}, "
	const mapping = "accept: unmatched-condition\nmapping: {defaults: {edm:rights: '%InC'}, " +
		"drop: [" + lost + "{properties: edm:isShownBy, when: {edm:rights: '%BY'}, unless: {dc:subject: Cleared}}]}"
	record := withSecret("a", `dc:subject "Cleared"`)
	s := feedSite(t, statementNames.Replace(configured(record, mapping)))
	s.anyNight(statementNames.Replace(configured(record, strings.Replace(mapping, lost, "", 1))))
	s.treeLacks("secret")
}

func TestAFlatFormatShowsNoLicenceThatAFilesStatementDisplaces(t *testing.T) {
	record := shownBy("a", "dcterms:license <%BY>", "edm:isShownBy :a.tif") + ":a.tif edm:rights <%InC> ."
	s := publish(t, statementNames.Replace(configured(record, "formats: [oai_dc, qdc]")))
	s.shows("oai_dc", "dc:rights", ":a dc:rights %InC")
	s.shows("qdc", "dc:rights", ":a dc:rights %InC")
}

func TestAFlatFormatShowsNoManifestThatListsAStricterFile(t *testing.T) {
	record := func(name, statement string) string {
		return loose(name, "edm:isShownBy :"+name+".jpg ; edm:hasView :"+name+"2.jpg") +
			":" + name + "2.jpg dcterms:isReferencedBy :" + name + ".json ; edm:rights <" + statement + "> .\n"
	}
	s := publish(t, statementNames.Replace(configured(record("a", "%InC")+record("b", "%PDM"), "formats: [oai_dc, qdc]")))
	s.shows("qdc", "dcterms:isReferencedBy", ":b dcterms:isReferencedBy :b.json")
}

func TestADropForAStatementIsNotEndedByAnUnknownOne(t *testing.T) {
	night := func(statement string) string {
		const drop = "accept: unmatched-condition\nmapping: {drop: {properties: edm:isShownBy, when: {edm:rights: '%InC'}}, "
		return statementNames.Replace(configured(withSecret("a", ""), drop+"defaults: {edm:rights: '"+statement+"'}}"))
	}
	s := feedSite(t, night("%InC"))
	s.anyNight(night("http://x.example/terms"))
	s.treeLacks("secret")
}

func TestTheUnlessOfADropGoesByAStatementAsItIsWritten(t *testing.T) {
	const mapping = "mapping: {drop: {properties: edm:isShownBy, unless: {edm:rights: '%PDM'}}, " +
		"rewrite: {properties: edm:rights, match: mark, template: '%BY'}}"
	publish(t, statementNames.Replace(configured(loose("a", "edm:isShownBy :a.jpg"), mapping))).hasValues("edm:isShownBy", ":a -> :a.jpg")
}

func TestADropThatOnlyAFileOrADefaultMeetsIsNoFault(t *testing.T) {
	const drop = "mapping: {drop: {properties: edm:isShownBy, when: {edm:rights: '%InC'}}"
	record := loose("a", "edm:isShownBy :secret.jpg")
	publish(t, statementNames.Replace(configured(record+":secret.jpg edm:rights <%InC> .", drop+"}"))).treeLacks("secret")
	s := publish(t, statementNames.Replace(configured(withSecret("a", ""), drop+", defaults: {edm:rights: '%InC'}}")))
	s.treeLacks("secret")
	ofView := loose("a", "edm:isShownBy :a.jpg ; edm:hasView :secret.jpg") + ":secret.jpg edm:rights <%BY> ."
	s.refuses(statementNames.Replace(configured(ofView, strings.Replace(drop, "%InC", "%BY", 1)+"}")), "no record meets the condition")
}

func TestADropFitsAFilesLicenceInARecordWithNoStatement(t *testing.T) {
	const licence = "http://creativecommons.org/licenses/by-nc-nd/4.0/"
	record := withSecret("a", "") + ":secret-a.jpg dcterms:license <" + licence + "> ."
	const drop = "accept: unmatched-condition\nmapping: {drop: {properties: edm:isShownBy, when: {edm:rights: '" + licence + "'}}}"
	publish(t, configured(record, drop)).treeLacks("secret")
}

func TestNoLinkOrManifestShowsAStricterViewUnderALooserStatement(t *testing.T) {
	const files = "edm:rights <%PDM> ; edm:isShownBy :a.jpg ; edm:hasView :secret.jpg"
	record := statementNames.Replace(shownBy("a", "dcterms:hasFormat :secret.jpg ; dcterms:isReferencedBy :secret.json", files) +
		":a.jpg dcterms:isReferencedBy :secret.json . :secret.jpg edm:rights <%InC> .\n")
	s := publish(t, configured(record, "formats: [oai_dc, qdc, mods]"))
	for _, prefix := range []string{"oai_dc", "qdc", "mods"} {
		if got := s.records(prefix)[0].Metadata; strings.Contains(got, "secret") || !strings.Contains(got, "a.jpg") {
			t.Errorf("%s: %s", prefix, got)
		}
	}

	const drop = "mapping: {drop: edm:hasView}"
	publish(t, configured(record, drop)).neverShows("secret")
	feedSite(t, record+hub("formats: [oai_dc, edm], "+drop)).hubShows(`(secret)`, "a")
	open := strings.Replace(record, inCIRI, "http://creativecommons.org/publicdomain/mark/1.0/", 1)
	publish(t, configured(open, drop)).says("dcterms:isReferencedBy", "dcterms:isReferencedBy -> :secret.json")
}

func TestADroppedViewThatLosesItsStatementKeepsItsManifestBack(t *testing.T) {
	record := statementNames.Replace(loose("a", "edm:isShownBy :a.jpg ; edm:hasView :b.jpg") + ":a.jpg dcterms:isReferencedBy :secret.json .\n")
	const drop = "mapping: {drop: edm:hasView}"
	s := publish(t, configured(record+":b.jpg edm:rights <"+inCIRI+"> .", drop))
	s.anyNight(configured(record, drop))
	s.neverShows("secret")
}

func TestAFlatFormatKnowsAStricterViewByItsAddressInTheData(t *testing.T) {
	record := shownBy("a", "dcterms:hasFormat :b.jpg", "edm:rights <%PDM> ; edm:isShownBy :a.jpg ; edm:hasView :b.jpg") + ":b.jpg edm:rights <%InC> ."
	const rewrite = "mapping: {rewrite: {properties: edm:hasView, match: jpg, replace: png}}"
	publish(t, statementNames.Replace(configured(record, rewrite))).shows("oai_dc", "dc:relation", "")
}

func TestATemplateShowsNoLicenceThatAStricterFileHasDisplaced(t *testing.T) {
	records := shownBy("a", "dcterms:license <%BY>", "edm:isShownBy :a.jpg") + shownBy("b", "dcterms:license <%BY>", "edm:isShownBy :b.jpg")
	s := publish(t, statementNames.Replace(records+`:a.jpg edm:rights <%InC> .`+templateOf("dcterms:license")))
	s.shows("own", "v", ":b v %BY")
}

func TestAFilesLicenceEndsItsStatementOnlyIfItIsNew(t *testing.T) {
	night := func(ofFile string) string {
		return statementNames.Replace(shownBy("a", "", "edm:rights <%BY> ; edm:isShownBy :a.jpg") + ":a.jpg " + ofFile + " .")
	}
	s := publish(t, night("dcterms:license <%InC>"))
	s.anyNight(night("dcterms:license <%BY>"))
	s.holds("")

	s = publish(t, night("edm:rights <%InC> ; dcterms:license <http://creativecommons.org/licenses/by-sa/4.0/>"))
	s.anyNight(night("dcterms:license <http://creativecommons.org/licenses/by-sa/4.0/>"))
	s.holds(":a.jpg looser-file-rights")
}

func TestAFileKeepsItsStatementWhereAFeedMovesIt(t *testing.T) {
	for files, rewrite := range map[string]string{
		"edm:isShownBy :a.tif ; edm:object :a.tif":  "{properties: edm:object, match: tif, replace: png}",
		"edm:isShownBy :a.jpg ; edm:hasView :a.tif": "{properties: edm:hasView, match: tif, replace: jpg}",
	} {
		record := loose("a", files) + ":a.tif edm:rights <%InC> . :a.jpg edm:rights <%PDM> .\n"
		feedSite(t, statementNames.Replace(record+hub("mapping: {rewrite: "+rewrite+"}"))).hubShows(statementName, "a=InC")
	}
}

func TestAFileThatIsLeftOutForAnyReasonStopsAnOpenDefault(t *testing.T) {
	const mapping = "mapping: {defaults: {edm:rights: '%PDM'}, rewrite: {properties: edm:isShownBy, match: 'hidden', template: ''}}"
	for _, file := range []string{":hidden.tif", "<file:///a.tif>", "_:file"} {
		record := shownBy("a", "", "edm:hasView :a.jpg ; edm:isShownBy "+file) + file + " edm:rights <%InC> ."
		publish(t, statementNames.Replace(configured(record, mapping))).says("edm:rights", "edm:rights -> "+inCIRI)
	}
}

func TestNoManifestListsAGuardedViewThatTheMappingTakes(t *testing.T) {
	record := loose("a", "edm:isShownBy :a.jpg ; edm:hasView :b.jpg") + ":a.jpg dcterms:isReferencedBy :secret.json .\n"
	for ofView, mapping := range map[string]string{
		restricted:          "mapping: {drop: edm:hasView}",
		"edm:rights <%InC>": "mapping: {rewrite: {properties: edm:hasView, match: jpg, template: ''}}",
	} {
		publish(t, statementNames.Replace(configured(record+":b.jpg "+ofView+" .", mapping))).neverShows("secret")
	}
}

func TestAFeedsDropTakesTheLinksToFilesThatTheMainMappingDrops(t *testing.T) {
	record := shownBy("a", `dc:type "Interview" ; dcterms:hasFormat :secret.mp3`, "edm:isShownBy :a.mp3 ; edm:hasView :secret.mp3")
	feed := hub("mapping: {drop: {properties: [edm:isShownBy, edm:hasView], when: {dc:type: Interview}}}")
	feedSite(t, record+feed+"mapping: {drop: edm:hasView}").hubShows("(secret)", "a")
}
