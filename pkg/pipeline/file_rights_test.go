package pipeline_test

import (
	"regexp"
	"strings"
	"testing"
)

var fileInCopyright = regexp.MustCompile(`<edm:WebResource rdf:about="([^"]*)">(?:<(?:dc|svcs)[^>]*>[^<]*(?:</[^>]*>)?)*<edm:rights rdf:resource="[^"]*/InC/`)

// hasInCopyright takes the addresses of the files that have that statement.
func (s *site) hasInCopyright(want string) {
	s.Helper()
	var got []string
	for _, m := range fileInCopyright.FindAllStringSubmatch(s.get(listEDM), -1) {
		got = append(got, m[1])
	}
	s.equal("in copyright", []string{strings.Join(got, " ")}, want)
}

func TestAnAddressHasTheStrictestStatementOfAllThatItStandsFor(t *testing.T) {
	licensed := func(files string) string { return shownBy("a", "", files+" ; edm:rights "+byLink) }
	withThumbnail := licensed("edm:isShownBy :a.jpg ; edm:object :small.jpg") + ":a.jpg edm:rights " + inCLink + " ."
	for name, c := range map[string]struct{ dump, settings, want string }{
		"a thumbnail":       {withThumbnail, "", ":a.jpg :small.jpg"},
		"of a dropped file": {withThumbnail, "mapping: {drop: edm:isShownBy}", ":small.jpg"},
		"another spelling":  {licensed("edm:isShownBy :a.jpg") + "<https://x.example/a.jpg> edm:rights " + inCLink + " .", "", ":a.jpg"},
		"other words": {
			licensed("edm:isShownBy :a.jpg") + `:a.jpg dc:rights "In Copyright" .`,
			"mapping: {rewrite: [{properties: dc:rights, match: '^In.*', template: Ask us}]}", ":a.jpg",
		},
		"one image of two files": {
			licensed("edm:isShownBy :a.jpg ; edm:hasView :a.tif") + ":a.tif edm:rights " + inCLink + " .",
			`mapping: {iiif: [{match: '/(\w+)\.(tif|jpg)$', service: 'http://x.example/$1', image: 'http://x.example/$1/full'}]}`, ":a/full",
		},
		"the thumbnail of a cover": {
			`@prefix s: <http://schema.org/> . :a a s:Book ; s:name "A" ; s:license ` + byLink + ` ; s:encoding [ s:contentUrl :a.pdf ] ;
				s:image [ s:contentUrl :cover.jpg ; s:thumbnailUrl :small.jpg ; s:license ` + inCLink + " ] .", "profile: schema.org", ":cover.jpg :small.jpg",
		},
		"a service copy": {
			`@prefix p: <http://pcdm.org/models#> . @prefix use: <http://pcdm.org/use#> .
				:a a p:Object ; dcterms:title "A" ; edm:rights ` + byLink + ` ; p:hasFile :master, :copy .
				:master a use:OriginalFile ; edm:rights ` + inCLink + " . :copy a use:ServiceFile .", "profile: dcterms", ":copy",
		},
	} {
		t.Run(name, func(t *testing.T) { publish(t, configured(c.dump, c.settings)).hasInCopyright(c.want) })
	}
}

func TestAThumbnailIsNotHeldToTheStatementOfItsFile(t *testing.T) {
	record := func(name, statement string) string {
		return shownBy(name, "", "edm:isShownBy :"+name+".jpg ; edm:object :icon.png ; edm:rights "+byLink) + ":" + name + ".jpg edm:rights " + statement + " ."
	}
	s := publish(t, record("a", inCLink)+record("b", byLink))
	for _, statement := range []string{inCLink, byLink} {
		s.night(record("a", statement) + record("b", byLink))
		s.holds("")
	}
}

func TestARewriteTightensAStatementFromAnyProperty(t *testing.T) {
	s := publish(t, configured(shownBy("a", "dcterms:license "+byLink, ""), "mapping: {rewrite: [{properties: edm:rights, match: '.+', template: '"+inCIRI+"'}]}"))
	s.hasValues("edm:rights", ":a -> "+inCIRI)
}

func TestNothingStandsInForAFileThatIsKeptBack(t *testing.T) {
	const drop = "mapping: {drop: [{properties: edm:isShownBy, when: {dc:type: Tape}}]}"
	tape := shownBy("a", `dc:type "Tape" ; dcterms:hasFormat :secret.mp3`, "edm:isShownBy :secret.mp3")
	publish(t, configured(tape+shownBy("b", "dc:relation :secret.mp3", ""), drop)).neverShows("secret")

	closed := ":a.jpg " + restricted + " ." + byValue
	publish(t, shownBy("a", "", "edm:isShownBy :a.jpg")+closed+"\nmapping: {defaults: {edm:isShownBy: '{iri}/secret.jpg'}}").neverShows("secret")

	const iiif = "\n" + `mapping: {iiif: [{match: '/(\w+)\.jpg$', service: 'http://x.example/$1', manifest: 'http://x.example/{main}/secret.json'}]}`
	publish(t, shownBy("a", "", "edm:isShownBy :b.jpg ; edm:hasView :a.jpg")+closed+iiif).neverShows("secret")
}

func TestAFeedsDropReachesATemplatesNarrowerProperty(t *testing.T) {
	s := feedSite(t, offered("a", inCIRI, `dcterms:abstract "Secret"`)+`-- own.xml --
<r xmlns="urn:r" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="urn:r r.xsd"><t>{dcterms:abstract}</t></r>
`+hub("mapping: {drop: dc:description}")+"formats: [oai_dc, own.xml]")
	if xml := s.inHub(1)["a"]; xml == "" || strings.Contains(xml, "Secret") {
		t.Errorf("the feed has %q", xml)
	}
}
