package pipeline_test

import (
	"strings"
	"testing"

	"oaisnap/pkg/pipeline"
)

// In these tests a record reaches a restricted collection or set by no link of its own.

func inNamedSet(name, set string) string { return shownBy(name, "", `edm:datasetName "`+set+`"`) }

func TestASetIsKeptBackWithTheCollectionThatItsNameMayMean(t *testing.T) {
	const collection = `<http://x.example/sets/smith> a dcmitype:Collection ; dc:title "Smith papers" ; ` + restricted + " ."
	for _, c := range []struct{ set, settings string }{
		{"Smith papers", "sets: {define: {spec: papers, name: Smith papers}}"},
		{"Maps; Smith papers", ""},
		{"Smith", ""},
	} {
		t.Run(c.set, func(t *testing.T) {
			publish(t, configured(collection+inNamedSet("a", c.set)+inNamedSet("b", "Maps"), c.settings)).hasHeaders(":b maps")
		})
	}
}

func TestAWholeThatIsNoRecordIsKeptBackWithItsSet(t *testing.T) {
	records := `:series dc:title "S" ; edm:datasetName "Staff" .` + inNamedSet("a", "Staff") + shownBy("b", "dcterms:isPartOf :series", "") + shownBy("c", "", "")
	publish(t, configured(records, "exclude: {sets: Staff}")).hasHeaders(":c")
	feedSite(t, records+hub("exclude_sets: Staff")).hubHas("c")
}

func TestDoubtClimbsToTheFondsThatHasANewIRI(t *testing.T) {
	fonds := func(prefix string) string {
		return ":" + prefix + "1 dcterms:isPartOf :" + prefix + " . :" + prefix + "2 dcterms:isPartOf :" + prefix + " ." +
			shownBy("a", "dcterms:isPartOf :"+prefix+"1", "")
	}
	const rule = "exclude: {identifiers: 'http://x.example/old'}"
	s := feedSite(t, configured(fonds("old"), rule))
	s.anyNight(configured(fonds("new")+shownBy("secret", "dcterms:isPartOf :new2", ""), rule))
	s.neverShows("secret")
}

func TestAReleaseEndsWhenTheLabelOfItsMarkingChanges(t *testing.T) {
	labelled := func(words string) string {
		return `:terms rdfs:label "` + words + `" .` + shownBy("a", "dcterms:accessRights :terms", "")
	}
	s := feedSite(t, labelled("Ask at the desk"))
	s.anyNight(labelled("Ask at the desk"), "http://x.example/a")
	s.anyNight(labelled("Ask at the desk"))
	s.holds("")
	s.anyNight(labelled("Closed until 2080"))
	if len(s.last.Held) != 1 {
		t.Errorf("%v is held", s.last.Held)
	}
}

func TestALostLineStillFitsNewRecords(t *testing.T) {
	const rule, closed = "exclude: {values: {dc:type: Closed}}", `dc:type "Closed"`
	s := feedSite(t, configured(shownBy("a", closed, "")+shownBy("whole", "", ""), rule))
	s.anyNight(configured(shownBy("a", closed, "")+shownBy("whole", closed, "")+shownBy("secret", "dcterms:isPartOf :whole", ""), "exclude: {}"))
	s.neverShows("secret")

	s = feedSite(t, configured(shownBy("a", closed, ""), rule))
	s.anyNight(configured(shownBy("b", "", ""), "exclude: {}"))
	s.anyNight(configured(shownBy("b", "", "")+shownBy("secret", closed, ""), "exclude: {}"))
	s.neverShows("secret")
}

func TestToApproveAWholesMarkingEndsNothingThatItsPartHasLost(t *testing.T) {
	night := func(ofPart string) string {
		return object("open", "") + shownBy("whole", `dcterms:accessRights "Reading room"`, "") + shownBy("secret", "dcterms:isPartOf :whole ; "+ofPart, "") + byValue
	}
	s := publish(t, night(restricted))
	s.night(night(""))
	s.approves(night(""))
	s.neverShows("secret")
}

func TestAWholeIsKnownWithoutItsFinalStopAndByItsPartsNumbers(t *testing.T) {
	whole := `:c dc:title "Smith papers." ; dcterms:hasPart "MS 1; MS 2" ; ` + restricted + " ."
	publish(t, whole+shownBy("a", `dcterms:isPartOf "Smith papers"`, "")+inNamedSet("b", "Smith papers")+
		shownBy("c1", `dc:identifier "MS 2"`, "")+shownBy("d", `dc:identifier "MS 3"`, "")).hasHeaders(":d")
}

func TestTheNumberOfAVolumeNamesNoWhole(t *testing.T) {
	publish(t, shownBy("a", `dc:identifier "12" ; `+restricted, "")+inNamedSet("b", "Bulletin ; 12")).hasHeaders(":b bulletin-12")
}

func TestAWithdrawnSetIsRememberedByItsIRI(t *testing.T) {
	const collection = `:c17 a dcmitype:Collection ; dc:title "Staff" .`
	old := shownBy("a", "dcterms:isPartOf :c17", "")
	s := feedSite(t, collection+old)
	s.withdrawSet("c17")
	s.anyNight(shownBy("secret", "dcterms:isPartOf :c17", ""))
	s.neverShows("secret")

	s = feedSite(t, collection+old)
	s.withdrawSet("c17")
	s.anyNight(collection+old, "c17")
	s.anyNight(collection + old)
	s.holds("")
	s.hasValues("dcterms:isPartOf", ":a -> :c17")
}

func TestAnExpectedSetOutlivesItsRule(t *testing.T) {
	s := feedSite(t, configured("", "exclude:\n  sets: Staff papers # expected"))
	s.anyNight(configured(inNamedSet("secret", "Staff papers"), "exclude: {}"))
	s.neverShows("secret")
}

func TestAFeedsUnlessThatHasNeverMatchedIsRefused(t *testing.T) {
	s := publish(t, object("a", `dc:source "Vendor"`))
	err := s.try(object("a", `dc:source "Vendor"`)+hub("unless: {dc:source: Vendr}"), pipeline.Options{})
	if err == nil || !strings.Contains(err.Error(), "unmatched-condition") {
		t.Errorf("got %v", err)
	}
}

func TestToReleaseATakedownExcusesNoMarking(t *testing.T) {
	s := feedSite(t, object("a", ""))
	s.withdraw("a")
	s.anyNight(object("a", `dcterms:accessRights "Closed until 2060"`), "http://x.example/a")
	s.holds(`:a unknown-marking dcterms:accessRights "Closed until 2060"`)
}

func TestANameThatIsOnlyAlikeTiesNothingElse(t *testing.T) {
	box := shownBy("box", `dcterms:hasPart "Letters; Maps" ; `+restricted, "")
	publish(t, box+inNamedSet("a", "Maps")).hasHeaders(":a maps")

	diaries := `:d1 a edm:ProvidedCHO ; dc:title "Diary" ; ` + restricted + ` . :d1-agg edm:aggregatedCHO :d1 ; edm:isShownBy :1.jpg .
		:d2 a edm:ProvidedCHO ; dc:title "Diary." .`
	publish(t, diaries+shownBy("page", `dcterms:isPartOf "Diary"`, "")).hasHeaders(":d2")

	night := configured(inNamedSet("a", "Maps"), "exclude:\n  sets: staff:maps # expected")
	s := publish(t, night)
	s.night(night)
	s.holds("")
}
