package pipeline_test

import "testing"

// In these tests the cause of a restriction is gone on the very night that something new arrives.

func TestANewRecordIsHeldWithOneWhoseValueNoLongerFitsItsDefault(t *testing.T) {
	const (
		closed = "{edm:rights: '" + inCIRI + "', when: {dc:type: [Photograph, Letter]}}"
		open   = "{edm:rights: '" + byIRI + "'}"
	)
	typed := func(name, kind string) string { return shownBy(name, `dc:type "`+kind+`"`, "") }
	rest := typed("letter", "Letter") + typed("map", "Map")
	reworded := rest + typed("a", "Photo") + typed("new", "Photo print") + typed("free", "Map")

	rules := "mapping: {defaults: [" + closed + ", " + open + "]}"
	s := feedSite(t, configured(rest+typed("a", "Photograph"), rules))
	s.anyNight(configured(reworded, rules))
	s.holds(":a looser-rights\n:new looser-rights")

	inBox := func(name, box string) string {
		return shownBy(name, "dcterms:isPartOf :"+box, "") + ":" + box + " " + inSeries + " ."
	}
	s = feedSite(t, configured(rest+inBox("a", "box1")+`:series dc:type "Photograph" .`, rules))
	s.anyNight(configured(rest+inBox("a", "box1")+inBox("new", "box2")+typed("free", "Map"), rules))
	s.holds(":a looser-rights\n:new looser-rights")

	feed := hub("mapping: {defaults: "+open+"}") + "mapping: {defaults: " + closed + "}"
	s = feedSite(t, rest+typed("a", "Photograph")+feed)
	s.anyNight(reworded + feed)
	s.hubHas("free letter map")
}

func TestANewRowIsHeldWithOneWhoseStatusIsReworded(t *testing.T) {
	s := feedSite(t, sheet("id,Status\na,Closed\nb,Complete", "", ""))
	s.anyNight(sheet("id,Status\na,Dark archive\nb,Complete\nnew,Dark\nfree,Complete", "", ""))
	s.hasHeaders(":b\n:free\n:open")
}

func TestAPartIsKnownByTheNameUnderWhichItsAbsentWholeListedIt(t *testing.T) {
	part := shownBy("secret", `dc:identifier "MS 2"`, "edm:isShownAt :page")
	for _, listing := range []string{":page", `"MS 1; MS 2"`} {
		whole := func(marking string) string { return object("w", "dcterms:hasPart "+listing+" ; "+marking) }
		s := feedSite(t, whole(restricted)+byValue)
		s.anyNight(part + byValue)
		s.hasHeaders(":open")
		s.anyNight(whole(public) + part + byValue)
		s.hasHeaders(":open\n:secret\n:w")
	}
}

func TestAManifestStaysOutWhenItsRestrictedFileLeavesTheDumps(t *testing.T) {
	record := func(more string) string {
		return ":1.jpg dcterms:isReferencedBy :secret.json .\n" + shownBy("a", "", "edm:isShownBy :1.jpg ; "+more) + byValue
	}
	s := feedSite(t, ":2.jpg "+restricted+" .\n"+record("edm:hasView :2.jpg"))
	for range 2 {
		s.anyNight(record(""))
		s.treeLacks("secret")
		s.holds(":a was-dropped dcterms:isReferencedBy")
	}
	s.approvesAll(record(""))
	s.anyNight(record(""))
	s.holds("")
	s.hasValues("dcterms:isReferencedBy", ":a -> :secret.json")
}

func TestANewPartIsHeldWhenItsWholeNoLongerAnswersOneLineOfACondition(t *testing.T) {
	const rule = "mapping: {drop: {properties: edm:isShownBy, when: {dc:source: Vendor, dc:type: Tape}}}"
	item := func(name, more string) string { return shownBy(name, more, "edm:isShownBy :"+name+".mp3") }
	const tape = `dc:type "Tape" ; `
	old := item("secret1", tape+inSeries) + item("photo", inSeries) + item("other", tape+`dc:source "Vendor"`) + item("song", tape)
	s := feedSite(t, configured(old+`:series dc:source "Vendor" .`, rule))
	s.anyNight(configured(old+item("secret2", tape+inSeries)+item("print", inSeries), rule))
	s.hasValues("edm:isShownBy", ":photo -> :photo.mp3\n:print -> :print.mp3\n:song -> :song.mp3")
}

func TestAChaptersNumberOrHeadingIsNoNameOfAPart(t *testing.T) {
	var theses string
	for _, name := range []string{"t1", "t2", "t3", "t4"} {
		theses += object(name, restricted+`; dcterms:hasPart "Abstract"`)
	}
	s := feedSite(t, theses+object("w", restricted+`; dcterms:hasPart "1; 2"`)+byValue)
	s.anyNight(object("a", `dc:identifier "2", "Abstract"`) + byValue)
	s.hasHeaders(":a\n:open")
}

func TestAValueThatSparesADropLiftsNoExclusion(t *testing.T) {
	const rules = "exclude: {values: {dc:type: Patient record}}\nmapping: {drop: {properties: edm:hasView, unless: {dc:type: Text}}}"
	s := feedSite(t, configured(object("a", `dc:type "Patient record"`), rules))
	s.anyNight(configured(object("a", `dc:type "Text"`), rules))
	s.hasHeaders(":open")
}
