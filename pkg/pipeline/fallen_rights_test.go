package pipeline_test

import (
	"fmt"
	"strings"
	"testing"

	"oaisnap/pkg/pipeline"
)

const (
	inCLink = "<" + inCIRI + ">"
	byIRI   = "http://creativecommons.org/licenses/by/4.0/"
	byLink  = "<" + byIRI + ">"
)

func TestNewRecordsAreHeldWithThoseThatLostTheirRights(t *testing.T) {
	const (
		open   = "{edm:rights: '" + byIRI + "'}"
		both   = "mapping: {defaults: [{edm:rights: '" + inCIRI + "', when: {sets: modern}}, " + open + "]}"
		onlyBY = "mapping: {defaults: " + open + "}"
	)
	in := func(name, set string) string { return shownBy(name, "fn:inCollection :"+set, "") }
	first := in("a", "old") + in("b", "modern") + in("c", "modern")

	t.Run("a default is lost", func(t *testing.T) {
		s := publish(t, configured(first, both))
		if err := s.try(configured(first+in("new", "modern"), onlyBY), allowingAll(s, configured(first+in("new", "modern"), onlyBY))); err != nil {
			t.Fatal(err)
		}
		s.updates(configured(in("newer", "modern"), onlyBY))
		s.hasHeaders(":a old\n-:b modern\n-:c modern")
		s.night(configured(first+in("new", "modern"), both))
		s.holds("")
	})
	t.Run("a set is half renamed", func(t *testing.T) {
		s := publish(t, configured(openRecord+first, both))
		s.anyNight(configured(in("a", "old")+in("b", "modern")+in("c", "recent")+in("new", "recent")+in("free", "old"), both))
		s.holds(":c looser-rights\n:new looser-rights")
	})
	t.Run("the default is a feed's", func(t *testing.T) {
		feed := hub("when: {dc:type: Map}, " + onlyBY)
		s := publish(t, offered("a", inCIRI, "")+feed)
		for range 2 {
			files := offered("a", "", "") + offered("new", "", "") + feed
			if err := s.try(files, allowingAll(s, files)); err != nil {
				t.Fatal(err)
			}
			s.hubHas("")
		}
	})
}

// allowingAll returns the options that approve whatever the guard has against a night.
func allowingAll(s *site, files string) (o pipeline.Options) {
	o.Publish.DryRun = true
	if s.try(files, o) != nil && s.last.Objection != nil {
		o.Publish.Approve = s.last.Objection.Codes()
	}
	o.Publish.DryRun = false
	return o
}

func TestAStatementThatWasOutrankedIsNoNews(t *testing.T) {
	s := publish(t, openRecord+shownBy("a", "", "edm:rights "+byLink+", <http://creativecommons.org/licenses/by-nc/4.0/>, "+inCLink))
	s.anyNight(shownBy("a", "", "edm:rights "+byLink))
	s.holds(":a looser-rights")
}

func TestAFileHasItsStrictestKnownStatementFromAnyProperty(t *testing.T) {
	record := shownBy("a", "", "edm:hasView :a.jpg ; edm:rights "+byLink)
	for _, statement := range []string{"dcterms:license " + inCLink, `dc:rights "In Copyright"`, `edm:rights "In Copyright"`} {
		s := feedSite(t, record+":a.jpg "+statement+" .\n"+hub("mapping: {drop: dc:rights}"))
		if xml := s.inHub(1)["a"]; !strings.Contains(xml, `<edm:rights rdf:resource="`+inCIRI) {
			t.Errorf("with %s the feed has %s", statement, xml)
		}
		s.anyNight(record + hub("mapping: {drop: dc:rights}"))
		s.holds(":a.jpg looser-file-rights")
	}
}

func TestRightsDoNotLoosenOnTheNightThatAFileLosesItsOwn(t *testing.T) {
	s := publish(t, openRecord+shownBy("a", "", "edm:hasView :a.jpg ; edm:rights "+inCLink)+":a.jpg edm:rights "+inCLink+" .")
	s.anyNight(shownBy("a", "", "edm:hasView :a.jpg ; edm:rights "+byLink))
	s.holds(":a looser-rights")
}

const openDefault = "\n-- oaisnap.yaml --\nmapping: {defaults: {edm:rights: '" + byIRI + "'}}"

func TestWhatStopsAnOpenDefault(t *testing.T) {
	for name, dump := range map[string]string{
		"a holder":             shownBy("a", `<http://schema.org/copyrightHolder> "Estate"`, ""),
		"a licence":            shownBy("a", "<http://creativecommons.org/ns#license> "+inCLink, ""),
		"a relator":            shownBy("a", "<http://id.loc.gov/vocabulary/relators/cph> :estate", ""),
		"a respelt file":       shownBy("a", "", "edm:isShownBy <http://x.example/%C3%A9.jpg>") + "<https://x.example/é.jpg> edm:rights " + inCLink + " .",
		"the file of its part": shownBy("a", "", "edm:hasView :1.jpg") + shownBy("page", "dcterms:isPartOf :a", "edm:isShownBy :1.jpg ; edm:rights "+inCLink),
	} {
		t.Run(name, func(t *testing.T) { publish(t, dump+openDefault).neverShows(byIRI) })
	}
}

func TestADropOfTheLibrarysOwnTermsLetsNoLicenceIn(t *testing.T) {
	s := publish(t, configured(shownBy("a", "dcterms:license "+byLink, "edm:rights :terms"), "mapping: {drop: edm:rights}"))
	s.hasValues("edm:rights", "")
}

func TestANewPartIsHeldToAStatementThatItsWholeHasLostBesideAnother(t *testing.T) {
	part := func(name string) string { return shownBy(name, "dcterms:isPartOf :series", "") }
	free := shownBy("free", "", "")
	s := publish(t, openRecord+free+part("old")+":series dc:rights "+inCLink+" ; dcterms:license "+byLink+" ."+openDefault)
	s.anyNight(free + shownBy("other", "dcterms:isPartOf :box", "") + ":box dc:rights " + inCLink + " ." +
		part("old") + part("new") + ":series dcterms:license " + byLink + " ." + openDefault)
	s.holds(":new looser-rights\n:old looser-rights")
}

func TestAWorkThatEntersThePublicDomainNeedsNoApproval(t *testing.T) {
	const mark = "<" + markIRI + ">"
	for _, dump := range []string{
		shownBy("a", "", "edm:isShownBy :a.jpg") + ":a.jpg edm:rights %s .",
		shownBy("a", "dcterms:isPartOf :series", "") + ":series dc:rights %s .",
	} {
		s := publish(t, openRecord+fmt.Sprintf(dump, inCLink)+openDefault)
		s.anyNight(fmt.Sprintf(dump, mark) + openDefault)
		s.holds("")

		s = publish(t, openRecord+fmt.Sprintf(dump, inCLink+", "+mark)+openDefault)
		s.anyNight(fmt.Sprintf(dump, mark) + openDefault)
		s.hasHeaders("-:a\n:open")
	}
}

func TestFurtherMainFilesAreNoViewsIfThoseAreDropped(t *testing.T) {
	publish(t, configured(shownBy("a", "", "edm:isShownBy :1.jpg, :2.jpg"), "mapping: {drop: edm:hasView}")).neverShows("2.jpg")
}

func TestNoTemplateShowsTheThumbnailOfAWithheldFile(t *testing.T) {
	s := publish(t, `@prefix s: <http://schema.org/> .
		:a a s:Photograph ; s:name "A" ; s:thumbnailUrl :secret-small.jpg ; s:image [ s:contentUrl :secret.jpg ; s:conditionsOfAccess "Ask" ] .
-- own.xml --
<r xmlns="urn:r" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="urn:r r.xsd"><t>{schema:thumbnailUrl}</t></r>
-- oaisnap.yaml --
profile: schema.org
formats: [oai_dc, own.xml]`)
	s.treeLacks("secret")
}
