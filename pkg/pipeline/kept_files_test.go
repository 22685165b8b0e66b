package pipeline_test

import (
	"strings"
	"testing"
)

func TestAThumbnailTakesTheSettledRightsOfItsFile(t *testing.T) {
	licensed := func(files string) string {
		return shownBy("a", "", files+" ; edm:object :small.jpg ; edm:rights "+byLink)
	}
	inCopyright := " edm:rights " + inCLink + " ."
	for name, dump := range map[string]string{
		"a view":           licensed("edm:hasView :a.jpg") + ":a.jpg" + inCopyright,
		"a list":           licensed("edm:isShownBy (:a.jpg :b.jpg)") + ":a.jpg" + inCopyright,
		"another spelling": licensed("edm:isShownBy :a.jpg") + "<https://x.example/a.jpg>" + inCopyright,
	} {
		t.Run(name, func(t *testing.T) { publish(t, dump).hasInCopyright(":a.jpg :small.jpg") })
	}
}

func TestAThumbnailIsHeldOnlyInTheRecordWhoseFileLostItsStatement(t *testing.T) {
	record := func(name string) string {
		return shownBy(name, "", "edm:isShownBy :"+name+".tif ; edm:object :small.jpg ; edm:rights "+byLink)
	}
	silent := configured(record("a")+record("b"), "mapping: {drop: edm:isShownBy}")
	s := feedSite(t, ":a.tif edm:rights "+inCLink+" ."+silent)
	for range 2 {
		s.anyNight(silent)
		s.holds(":small.jpg looser-file-rights")
		s.hasValues("edm:object", ":b -> :small.jpg")
	}
	s.approvesAll(silent)
	s.anyNight(silent)
	s.hasValues("edm:object", ":a -> :small.jpg\n:b -> :small.jpg")
}

func TestItsFilesStatementDoesNotStandInForAThumbnailsOwn(t *testing.T) {
	record := shownBy("a", "", "edm:isShownBy :a.jpg ; edm:object :small.jpg ; edm:rights "+byLink) + ":a.jpg edm:rights " + byLink + " ."
	s := feedSite(t, record+":small.jpg edm:rights "+inCLink+" .")
	s.anyNight(record)
	s.holds(":small.jpg looser-file-rights")
}

const withEDM = "formats: [oai_dc, edm]\n"

// hubCounts takes how often a text is in the edm of the hub's record a.
func (s *site) hubCounts(text string, want int) {
	s.Helper()
	xml := s.inHub(1)["a"]
	if got := strings.Count(xml, text); xml == "" || got != want {
		s.Errorf("the hub has %q %d times, want %d, in %s", text, got, want, xml)
	}
}

func TestFilesAreSettledAgainstTheStatementOfEachFeed(t *testing.T) {
	const nonCommercial = "http://creativecommons.org/licenses/by-nc/4.0/"
	record := shownBy("a", "", "edm:isShownBy :a.jpg ; edm:hasView :small.jpg ; edm:object :small.jpg ; edm:rights :terms") +
		hub("mapping: {rewrite: [{properties: edm:rights, match: '.*/terms', template: '"+markIRI+"'}]}") + withEDM
	licensed := ":a.jpg dcterms:license <" + nonCommercial + "> ." + record
	s := feedSite(t, licensed)
	s.anyNight(licensed)
	s.hubCounts(`<edm:rights rdf:resource="`+nonCommercial, 2)
	s.hasValues("edm:rights", ":a -> :terms\n:open -> "+inCIRI)

	for range 2 {
		s.anyNight(record)
		s.holds(":a.jpg looser-file-rights\n:small.jpg looser-file-rights")
		s.hubCounts(".jpg", 0)
		s.hasValues("edm:isShownBy", ":a -> :a.jpg")
	}
	s.approvesAll(record)
	s.hubCounts(".jpg", 3)
}

func TestAFeedsDropTakesAFileFromAllValuesOfItsRecord(t *testing.T) {
	tape := shownBy("a", `dc:type "Tape" ; dcterms:hasFormat :secret.mp3 ; dc:identifier "https://x.example/secret.mp3"`, "edm:isShownBy :secret.mp3")
	s := feedSite(t, tape+hub("mapping: {drop: [{properties: edm:isShownBy, when: {dc:type: Tape}}]}")+withEDM)
	s.hubCounts("secret", 0)
	s.hasValues("dcterms:hasFormat", ":a -> :secret.mp3")
}

func TestAFeedLeavesOutAWebResourceThatItHasEmptied(t *testing.T) {
	record := shownBy("a", "", "edm:isShownBy :a.jpg") + ":a.jpg edm:rights " + inCLink + " .\n"
	feedSite(t, record+hub("mapping: {drop: edm:rights}")+withEDM).hubCounts("WebResource", 0)
}

func TestARecordThatLosesAFileShowsNoManifest(t *testing.T) {
	const (
		iiif = `iiif: [{match: '/(\w+)\.tif$', service: 'http://x.example/$1', manifest: 'http://x.example/{main}/manifest.json'}]`
		drop = "drop: [{properties: edm:hasView, when: {dc:type: Diary}}]"
	)
	for _, files := range []string{"edm:isShownBy :cover.tif ; edm:hasView :page.tif", "edm:isShownBy :cover.tif, :page.tif"} {
		diary := shownBy("a", `dc:type "Diary"`, files)
		publish(t, configured(diary, "mapping: {"+iiif+", "+drop+"}")).neverShows("manifest")

		s := feedSite(t, diary+hub("mapping: {"+drop+"}")+withEDM+"mapping: {"+iiif+"}")
		s.hubCounts("manifest", 0)
		s.hasValues("dcterms:isReferencedBy", ":a -> :cover/manifest.json\n:a -> :cover/manifest.json")
	}

	const photograph = `@prefix s: <http://schema.org/> . :a a s:Photograph ; s:name "A" ; s:associatedMedia :front, :back, :all .
		:front s:contentUrl :front.jpg . :back s:contentUrl :back.jpg ; s:conditionsOfAccess "Restricted" .
		:all s:contentUrl :manifest.json ; s:encodingFormat "application/ld+json;profile=http://iiif.io/api/presentation/3/context.json" .`
	publish(t, photograph+byValue+"\nprofile: schema.org").neverShows("manifest")
}
