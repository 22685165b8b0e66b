package pipeline_test

import (
	"strings"
	"testing"
)

// These tests have a new record arrive on the night when a drop has lost its cause.

// withSecret returns a record whose file must never be published.
func withSecret(name, ofObject string) string {
	return shownBy(name, ofObject, "edm:isShownBy :secret-"+name+".jpg")
}

func TestANewRecordIsHeldToTheDropThatItsFellowsHaveLost(t *testing.T) {
	const (
		onSite     = `dcterms:accessRights "On site"`
		recordings = "\nsets: {define: {spec: recordings, match: [Concerts, Interviews]}}"
		concert    = `edm:datasetName "Concerts"`
	)
	inSet := func(name, set string) string { return withSecret(name, `edm:datasetName "`+set+`" ; dc:type "Tape"`) }
	tape := func(name string) string { return withSecret(name, `dc:type "Tape" ; dcterms:isPartOf :series`) }
	page := func(name string) string { return withSecret(name, "dcterms:isPartOf :book") }
	for name, c := range map[string]struct{ condition, first, next string }{
		"a renamed collection, with an unless": {
			"when: {sets: recordings}, unless: {dcterms:accessRights: Public}", inSet("old", "Interviews"), inSet("old", "Talks") + inSet("new", "Talks"),
		},
		"a renamed collection, with a value": {
			"when: {sets: recordings, dcterms:accessRights: On site}",
			withSecret("old", onSite+` ; edm:datasetName "Interviews"`), inSet("old", "Talks") + inSet("new", "Talks"),
		},
		"the first part of a book": {"when: {dcterms:accessRights: On site}", withSecret("book", onSite), withSecret("book", "") + page("new")},
		"a series that is gone": {
			"when: {dcterms:accessRights: On site, dc:type: Tape}", ":series " + onSite + " ." + tape("old"), tape("old") + tape("new"),
		},
		"a book that is gone": {"when: {sets: recordings}", withSecret("book", concert) + page("old"), page("new")},
	} {
		t.Run(name, func(t *testing.T) {
			settings := "open: {dcterms:accessRights: On site}\naccept: unmatched-condition\n" +
				"mapping: {drop: {properties: edm:isShownBy, " + c.condition + "}}" + recordings
			kept := shownBy("kept", concert+` ; dc:type "Tape" ; `+onSite, "")
			s := feedSite(t, configured(kept+c.first, settings))
			for range 2 {
				s.anyNight(configured(kept+c.next, settings))
				s.treeLacks("secret")
			}
		})
	}
}

func TestANewRecordIsHeldToALostDropForRights(t *testing.T) {
	const (
		closed = "defaults: {edm:rights: '" + inCIRI + "'}"
		drop   = "drop: {properties: edm:isShownBy, when: {edm:rights: '" + inCIRI + "'}}"
	)
	mapped := func(rules ...string) string {
		return configured("", "accept: unmatched-condition\nmapping: {"+strings.Join(rules, ", ")+"}")
	}
	licensed := shownBy("licensed", "", "edm:isShownBy :open.jpg ; edm:rights "+byLink)
	for _, left := range []string{closed, drop} {
		s := publish(t, withSecret("old", "")+mapped(closed, drop))
		s.night(withSecret("old", "") + withSecret("new", "") + licensed + mapped(left))
		s.hasValues("edm:isShownBy", ":licensed -> :open.jpg")
		s.holds(":new was-dropped edm:isShownBy\n:old was-dropped edm:isShownBy")
	}
}

func TestAnyLineOfAConditionCastsDoubtWhenItIsReworded(t *testing.T) {
	const drop = "mapping: {drop: {properties: edm:isShownBy, when: {dc:type: Photo, dc:source: [Loan, Deposit]}}}"
	photo := func(name, source string) string { return withSecret(name, `dc:type "Photo" ; dc:source "`+source+`"`) }
	rest := photo("deposit", "Deposit") + object("own", `dc:type "Photo"`)
	s := feedSite(t, configured(rest+photo("old", "Loan"), drop))
	s.anyNight(configured(rest+photo("old", "On loan")+photo("new", "On loan"), drop))
	s.neverShows("secret")
}

func TestAFirstPartStaysOutOfTheFeedOfItsWhole(t *testing.T) {
	feed := hub("unless: {dc:source: Licensed}")
	other := sourced("Licensed", "other")
	t.Run("that was cut, and listed it by its ARK", func(t *testing.T) {
		s := feedSite(t, other+object("w", `dc:source "Licensed" ; dcterms:hasPart <https://n2t.net/ark:/12345/p2>`)+feed)
		s.anyNight(other + object("part", `dc:identifier "ark:/12345/p2"`) + feed)
		s.hubHas("")
	})
	t.Run("that is reworded, and that it nests a copy of", func(t *testing.T) {
		whole := func(source string) string { return object("w", `dc:identifier "MS 12" ; dc:source "`+source+`"`) }
		s := feedSite(t, other+whole("Licensed")+feed)
		s.anyNight(other + whole("Under licence") + object("part", `dcterms:isPartOf [ dc:identifier "MS 12" ]`) + feed)
		s.hubHas("")
	})
}
