package pipeline_test

import "testing"

func TestAManifestThatIsLeftOutIsNowhereInTheRecord(t *testing.T) {
	record := ":1.jpg dcterms:isReferencedBy :secret.json .\n" +
		shownBy("a", "dcterms:isReferencedBy :secret.json ; dcterms:hasFormat :secret.json", "edm:isShownBy :1.jpg ; edm:hasView :2.jpg")
	for _, file := range []string{":1.jpg ", ":2.jpg "} {
		publish(t, file+restricted+" .\n"+record+byValue).treeLacks("secret")
	}
	for _, property := range []string{"edm:isShownBy", "edm:hasView"} {
		config := hub("mapping: {drop: {properties: "+property+", when: {dc:title: a}}}") + withEDM
		feedSite(t, record+config).hubCounts("secret", 0)
	}
}

func TestAWorkThatIsTheSubjectOfAManifestLosesThatWithAFile(t *testing.T) {
	publish(t, `:a a schema:Book ; schema:name "A" ; schema:associatedMedia :m1, :m2 ; schema:subjectOf :secret.json .
		:secret.json schema:encodingFormat "application/ld+json;profile=http://iiif.io/api/presentation/3/context.json" .
		:m1 a schema:ImageObject ; schema:contentUrl :1.jpg .
		:m2 a schema:ImageObject ; schema:contentUrl :2.jpg ; schema:conditionsOfAccess "Ask" .`+schemaOrg).treeLacks("secret")
}

func TestWhatOneFeedLeavesOutStaysInTheNext(t *testing.T) {
	record := ":1.jpg dcterms:isReferencedBy :secret.json . :3.jpg " + restricted + " .\n" +
		shownBy("a", "dcterms:hasFormat :2.jpg", "edm:isShownBy :1.jpg ; edm:hasView :2.jpg, :3.jpg")
	feeds := hub("mapping: {defaults: {edm:provider: Hub}}") +
		"  first: {mapping: {drop: {properties: edm:hasView, when: {dc:title: a}}}}\n"
	s := feedSite(t, record+feeds+withEDM)
	s.treeLacks("secret")
	s.hubCounts("2.jpg", 2)
}

func TestAManifestStaysOutWhileItsRecordLacksAFile(t *testing.T) {
	record := shownBy("a", "dcterms:hasFormat :secret.json", "edm:isShownBy :1.jpg ; edm:hasView :2.jpg")
	s := feedSite(t, ":1.jpg dcterms:isReferencedBy :secret.json . :2.jpg "+restricted+" .\n"+record+byValue)
	for range 2 {
		s.anyNight(record + byValue)
		s.treeLacks("secret")
	}
	s.anyNight(":2.jpg " + public + " .\n" + record + byValue)
	s.hasValues("dcterms:hasFormat", ":a -> :secret.json")
}

func TestNoManifestShowsAStricterViewBesideADroppedMainFile(t *testing.T) {
	record := statementNames.Replace(":1.jpg dcterms:isReferencedBy :secret.json . :2.jpg edm:rights <%InC> .\n" +
		loose("a", "edm:isShownBy :1.jpg ; edm:hasView :2.jpg") + ":a dc:relation :secret.json .\n")
	publish(t, configured(record, "mapping: {drop: edm:isShownBy}")).treeLacks("secret")
	feedSite(t, record+hub("mapping: {drop: edm:isShownBy}")+withEDM).hubCounts("secret", 0)
}

func TestALinkThatLooksLikeAManifestGoesWithAFile(t *testing.T) {
	for _, link := range []string{"dcterms:isReferencedBy <http://x.example/secret/manifest>", `dc:relation "http://x.example/secret/manifest.json"`} {
		record := shownBy("a", link+" ; dc:source :manifesto", "edm:isShownBy :1.jpg ; edm:hasView :2.jpg")
		s := publish(t, ":2.jpg "+restricted+" .\n"+record+byValue)
		s.treeLacks("secret")
		s.hasValues("dc:source", ":a -> :manifesto")
	}
}

func TestAFlatFormatLosesTheManifestOfAStricterViewWhereverItStands(t *testing.T) {
	record := ":2.jpg edm:rights <%InC> .\n" + loose("a", "edm:isShownBy :1.jpg ; edm:hasView :2.jpg") + ":a dcterms:hasFormat <http://x.example/secret/manifest> .\n"
	publish(t, configured(statementNames.Replace(record), "formats: [oai_dc]")).treeLacks("secret")
}

// inManifest returns a record whose file is in the one manifest of all such.
func inManifest(name, marking string) string {
	return shownBy(name, marking, "edm:isShownBy :"+name+".jpg") + ":" + name + ".jpg dcterms:isReferencedBy :secret.json .\n"
}

func TestAManifestThatListsAWithheldRecordLeavesTheOthers(t *testing.T) {
	s := feedSite(t, inManifest("a", "")+inManifest("b", restricted)+byValue)
	s.anyNight(inManifest("a", "") + byValue)
	s.treeLacks("secret")
	s.hasHeaders(":a\n:open")
	s.anyNight(inManifest("a", "") + inManifest("b", public) + byValue)
	s.hasValues("dcterms:isReferencedBy", ":a -> :secret.json\n:b -> :secret.json")
}

func TestAnObjectLosesALinkToAnImageServerWithItsFile(t *testing.T) {
	record := shownBy("a", "dcterms:isReferencedBy <http://x.example/presentation/secret>, :review", "edm:isShownBy :1.jpg")
	publish(t, ":1.jpg "+restricted+" .\n"+record+byValue).hasValues("dcterms:isReferencedBy", ":a -> :review")
}

func TestARecordThatOpensDoesNotShowTheManifestOfARestrictedFile(t *testing.T) {
	s := feedSite(t, inManifest("b", restricted)+inManifest("c", "")+":c.jpg "+restricted+" .\n"+byValue)
	s.anyNight(inManifest("b", public) + byValue)
	s.treeLacks("secret")
}

func TestNoThumbnailLeadsToTheServiceOfALostFile(t *testing.T) {
	const services = ":1.png svcs:has_service :secret . :secret dcterms:conformsTo <http://iiif.io/api/image> .\n" +
		":2.jpg svcs:has_service :second . :2.png svcs:has_service :second .\n"
	record := services + shownBy("a", "", "edm:isShownBy :1.jpg ; edm:hasView :2.jpg ; edm:object :1.png")
	const drop = "mapping: {drop: {properties: edm:isShownBy, when: {dc:title: a}}}"

	publish(t, ":1.jpg "+restricted+" . :1.png "+public+" .\n"+record+byValue).hasValues("svcs:has_service", ":a -> :second")
	publish(t, configured(record, drop)).hasValues("svcs:has_service", ":a -> :second")
	feedSite(t, record+hub(drop)+withEDM).hubCounts("secret", 0)

	shared := ":1.jpg " + restricted + " ; svcs:has_service :second .\n"
	publish(t, shared+record+byValue).hasValues("svcs:has_service", "")

	ofShownFile := services + shownBy("a", "", "edm:isShownBy :2.jpg ; edm:hasView :1.jpg ; edm:object :2.png")
	publish(t, ":1.jpg "+restricted+" .\n"+ofShownFile+byValue).hasValues("svcs:has_service", ":a -> :second\n:a -> :second")
}
