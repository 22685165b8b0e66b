package pipeline_test

import (
	"testing"

	"oaisnap/pkg/pipeline"
)

const freeByDefault = noRules + "\nmapping: {defaults: {edm:rights: 'http://creativecommons.org/publicdomain/zero/1.0/'}}"

func TestANewRecordThatIsHeldForItsRightsStaysHeldWithoutItsFellows(t *testing.T) {
	const inCopyright = "edm:rights <" + inCIRI + ">"
	t.Run("beside one that has fallen", func(t *testing.T) {
		s := publish(t, openRecord+shownBy("a", "dc:rights <"+inCIRI+">", "")+freeByDefault)
		s.anyNight(shownBy("a", "", "") + shownBy("new", "", "") + freeByDefault)
		s.anyNight(shownBy("new", "", "") + freeByDefault)
		s.holds(":new looser-rights")
		s.anyNight(shownBy("new", "", "edm:rights <http://creativecommons.org/licenses/by/4.0/>") + freeByDefault)
		s.holds("")
	})
	t.Run("beside a part that is released", func(t *testing.T) {
		old := shownBy("a", inSeries, inCopyright)
		s := publish(t, openRecord+old+":series dc:rights <"+inCIRI+"> ."+freeByDefault)
		later := old + shownBy("b", inSeries, "") + shownBy("c", inSeries, "") + freeByDefault
		s.anyNight(later, "::b")
		s.anyNight(later)
		s.holds(":c looser-rights")
	})
}

func TestASecondTakedownOfASetEndsAnEarlierRelease(t *testing.T) {
	dump := object("a", "fn:inCollection :staff") + object("b", "fn:inCollection :staff")
	s := publish(t, openRecord+dump)
	for _, release := range [][]string{{"::a"}, nil} {
		if _, err := pipeline.Withdraw(t.Context(), s.store, pipeline.WithdrawOptions{Sets: []string{"staff"}}); err != nil {
			t.Fatal(err)
		}
		s.anyNight(dump, release...)
	}
	s.hasHeaders("-:a staff\n-:b staff\n:open")
}

func TestToReleaseARecordOnTheNightThatHoldsItEndsNoDrop(t *testing.T) {
	const rules = "open: {dcterms:accessRights: Campus}\nmapping: {drop: {properties: edm:isShownBy, when: {dcterms:accessRights: Campus}}}"
	marked := func(name, marking string) string {
		return shownBy(name, `dcterms:accessRights "`+marking+`"`, "edm:isShownBy :"+name+".jpg")
	}
	s := publish(t, configured(openRecord+marked("a", "Campus")+marked("b", "Campus"), rules))
	s.anyNight(configured(marked("a", "On site")+marked("b", "Campus"), rules), "::a")
	s.hasHeaders(":a\n:b\n:open")
	s.neverShows(".jpg")
}

func TestToApproveAMarkingEndsNoOtherCause(t *testing.T) {
	const marking, rule = `dcterms:accessRights "Reading room"`, "\n-- oaisnap.yaml --\nexclude: {sets: staff}"
	stays := object("b", "fn:inCollection :staff") + rule
	s := publish(t, openRecord+object("a", "fn:inCollection :staff ; "+marking)+stays)
	s.anyNight(object("a", marking) + stays)
	s.approvesAll(object("a", marking) + stays)
	s.hasHeaders(":open")
	s.approvesAll(object("a", marking) + stays)
	s.hasHeaders(":a\n:open")
}

func TestAWithdrawnRecordThatIsReleasedWhileAbsentReturns(t *testing.T) {
	record := shownBy("a", `dc:identifier "MS 1"`, "edm:isShownBy :a.jpg")
	s := publish(t, openRecord+record)
	s.withdraw("a")
	s.anyNight("", "::a")
	s.anyNight(record)
	s.hasHeaders(":a\n:open")
}

func TestToApproveOneWholesMarkingOpensNoPartOfAnother(t *testing.T) {
	night := object("one", `dcterms:accessRights "At the desk"`) + object("two", `dcterms:accessRights "By leave of the donor"`) +
		object("part", "dcterms:isPartOf :one, :two")
	for i := range 2 {
		s := feedSite(t, night)
		s.withCodes(night, s.last.Held[i].Code)
		if got := len(s.records("oai_dc")); got != 2 {
			t.Errorf("approving group %d publishes %d records, want its whole beside the open one", i, got)
		}
	}
}

func TestAReleaseInAnUpdateEndsNoLostRule(t *testing.T) {
	s := publish(t, openRecord+sourced("Suppressed", "a", "b")+bySource)
	s.anyNight(sourced("Suppressed", "a", "b") + noRules)
	if err := s.try(sourced("Suppressed", "a")+noRules, pipeline.Options{Update: true, Release: []string{"http://x.example/a"}}); err != nil {
		t.Fatal(err)
	}
	s.updates(sourced("Suppressed", "new") + noRules)
	s.hasHeaders(":a\n:open")
}

func TestToReleaseAnAbsentRecordLetsItIntoNoFeed(t *testing.T) {
	feed := hub("unless: {dc:source: Vendor}")
	other := sourced("Vendor", "other")
	s := feedSite(t, sourced("Vendor", "a")+other+feed)
	s.withdraw("a")
	s.anyNight(other+feed, "http://x.example/a")
	s.anyNight(sourced("Bought", "a") + other + feed)
	s.hasHeaders(":a\n:open\n:other")
	s.hubHas("")
}

func TestAWholeBuildEndsALostRuleThatWasAnsweredInAnUpdate(t *testing.T) {
	const drop = "mapping: {drop: {properties: edm:isShownBy, when: {dc:source: Vendor}}}"
	bought := withSecret("a", `dc:source "Vendor"`)
	s := feedSite(t, configured(bought, drop))
	s.anyNight(bought + noRules)
	if err := s.try(bought+noRules, pipeline.Options{Update: true, Release: []string{"http://x.example/a"}}); err != nil {
		t.Fatal(err)
	}
	s.anyNight(bought + withSecret("new", "") + noRules)
	s.holds("")
}
