package pipeline_test

import "testing"

// These tests are about the files that a record has only by way of the mapping.

const excludeRestricted = "exclude: {values: {dcterms:accessRights: Restricted}}\n"

func TestADefaultThumbnailIsHeldOnceItsRecordLosesTheRestrictedFile(t *testing.T) {
	const closed = ":a.tif " + restricted + " .\n"
	const settings = excludeRestricted + "mapping: {defaults: {edm:object: '{iri}.png'}}"
	s := feedSite(t, configured(closed+shownBy("a", "", "edm:isShownBy :a.tif"), settings))
	s.anyNight(configured(closed+shownBy("a", "", ""), settings))
	s.treeLacks("/a.png")
	s.holds(":a was-dropped edm:object")
}

func TestAFeedShowsNoThumbnailOfARestrictedDefaultFile(t *testing.T) {
	const closed = ":a.tif " + restricted + " .\n"
	for name, c := range map[string]struct{ files, defaults, main string }{
		"the thumbnail is a default":    {defaults: "edm:object: '{iri}.png', edm:isShownBy: '{iri}.tif'"},
		"the defaults have no variable": {defaults: "edm:object: 'http://x.example/a.png', edm:isShownBy: 'http://x.example/a.tif'"},
		"the thumbnail is in the data":  {files: "edm:object :a.png", defaults: "edm:isShownBy: '{iri}.tif'"},
		"it replaces a main default":    {files: "edm:object :a.png", defaults: "edm:isShownBy: '{iri}.tif'", main: "edm:isShownBy: '{iri}.jpg'"},
	} {
		t.Run(name, func(t *testing.T) {
			settings := hub("mapping: {defaults: {"+c.defaults+"}}") + withEDM + excludeRestricted + "mapping: {defaults: {" + c.main + "}}"
			feedSite(t, closed+shownBy("a", "", c.files)+settings).hubCounts("a.png", 0)
		})
	}
}

func TestAThumbnailHasTheRightsOfADefaultFile(t *testing.T) {
	const defaults = "defaults: {edm:isShownBy: '{iri}.jpg', edm:object: '{iri}.png'}"
	record := func(files string) string {
		return ":a.jpg edm:rights " + inCLink + " .\n" + shownBy("a", "", "edm:rights "+byLink+" ; "+files)
	}
	for _, files := range []string{"", "edm:object :a.png", "edm:hasView :page.jpg"} {
		publish(t, configured(record(files), "mapping: {"+defaults+"}")).hasInCopyright(":a.jpg :a.png")
		feedSite(t, record(files)+hub("mapping: {"+defaults+"}")+withEDM).hubCounts(inCIRI, 2)
	}
	publish(t, configured(record("edm:isShownBy :a.tif"), "mapping: {drop: edm:isShownBy, "+defaults+"}")).hasInCopyright(":a.jpg :a.png")
	feedSite(t, record("")+hub("mapping: {"+defaults+"}")+withEDM+"mapping: {defaults: {edm:isShownBy: '{iri}.gif'}}").hubCounts(inCIRI, 2)
}

func TestADropRestrictsAFileUnderEitherNameOfItsProperty(t *testing.T) {
	const alias = "aliases: {'http://x.example/file': edm:isShownBy}"
	record := ":2.jpg dcterms:isReferencedBy :secret.json .\n" + shownBy("a", "dc:relation :secret.jpg", ":file :secret.jpg ; edm:hasView :2.jpg")
	album := shownBy("album", "", ":file :secret.jpg")
	for _, property := range []string{"'http://x.example/file'", "edm:isShownBy"} {
		byTitle := "drop: {properties: " + property + ", when: {dc:title: a}}"
		publish(t, configured(record+album, "mapping: {"+alias+", "+byTitle+"}")).treeLacks("secret")

		byDefault := "drop: {properties: " + property + ", when: {edm:rights: '" + inCIRI + "'}}, defaults: {edm:rights: '" + inCIRI + "'}"
		publish(t, configured(record, "accept: [unmatched-condition]\nmapping: {"+alias+", "+byDefault+"}")).treeLacks("secret")
	}
}

func TestEachPieceOfASplitTextIsAName(t *testing.T) {
	const pieces = ` "http://x.example/other | http://x.example/secret"`
	album := shownBy("album", "dc:relation :secret", "")
	for property, withheld := range map[string]string{
		"edm:hasView":   shownBy("a", restricted, "edm:hasView"+pieces),
		"edm:isShownAt": shownBy("a", restricted, "edm:isShownAt"+pieces),
		"dc:identifier": shownBy("a", restricted+" ; dc:identifier"+pieces, ""),
	} {
		publish(t, configured(withheld+album, excludeRestricted+"mapping: {split: {"+property+": '|'}}")).treeLacks("secret")
	}
}

func TestTheManifestOfAWithheldFileStaysHiddenUntilThatOpens(t *testing.T) {
	const file = ":a.tif dcterms:isReferencedBy :secret.json ; "
	record := shownBy("a", "dcterms:isReferencedBy :secret.json", "edm:isShownBy :a.tif") + byValue
	s := feedSite(t, file+restricted+" .\n"+record)
	s.anyNight(record)
	s.treeLacks("secret")
	s.anyNight(file + public + " .\n" + record)
	s.hasValues("dcterms:isReferencedBy", ":a -> :secret.json\n:a -> :secret.json")
}

func TestOnlyWhatRefersToAFileAndIsNoWholeIsAManifest(t *testing.T) {
	const closed = ":a.tif " + restricted + " ; dcterms:isReferencedBy :series . :donor " + restricted + " ; dcterms:isReferencedBy :book .\n"
	records := shownBy("a", "dc:contributor :donor", "edm:isShownBy :a.tif") + shownBy("b", "dcterms:isPartOf :series ; dc:relation :book", "")
	s := publish(t, closed+records+byValue)
	s.hasValues("dcterms:isPartOf", ":b -> :series")
	s.hasValues("dc:relation", ":b -> :book")
}

func TestTheManifestThatARuleGivesARestrictedFileIsLeftOut(t *testing.T) {
	const rule = `mapping: {iiif: {match: '/(\w+)\.tif$', service: 'http://x.example/iiif/$1', manifest: 'http://x.example/{main}/secret.json'}}`
	record := shownBy("a", "dcterms:isReferencedBy <http://x.example/a/secret.json>", "edm:isShownBy :a.tif")
	publish(t, configured(":a.tif "+restricted+" .\n"+record, excludeRestricted+rule)).treeLacks("secret")
}
