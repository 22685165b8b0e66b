package pipeline_test

import (
	"fmt"
	"strings"
	"testing"

	"oaisnap/pkg/pipeline"
)

const bySource = "\n-- oaisnap.yaml --\nexclude: {values: {dc:source: Suppressed}}"

func sourced(source string, names ...string) (dump string) {
	for _, name := range names {
		dump += object(name, fmt.Sprintf("dc:source %q", source))
	}
	return dump
}

func TestARecordWhoseEmbargoEndsIsJudgedAsANewOne(t *testing.T) {
	for name, mishap := range map[string]struct{ source, rules string }{
		"a rule is lost":      {"Suppressed", noRules},
		"a value is reworded": {"Hidden", bySource},
	} {
		t.Run(name, func(t *testing.T) {
			const both = ", dcterms:accessRights: Embargoed}}"
			rules := "\n-- oaisnap.yaml --\nexclude: {values: {dcterms:accessRights: Embargoed}}"
			if mishap.rules == bySource {
				rules = strings.Replace(bySource, "}}", both, 1)
			}
			marked := func(marking string) string {
				return sourced(mishap.source, "old") + object("new", fmt.Sprintf("dc:source %q ; %s", mishap.source, marking)) + rules
			}
			s := publish(t, openRecord+sourced("Suppressed", "old")+object("other", embargo)+strings.Replace(bySource, "}}", both, 1))
			s.anyNight(marked(embargo))
			s.anyNight(marked(public))
			s.hasHeaders(":open")
		})
	}
}

func TestADoubtOutlivesTheNightThatRaisedIt(t *testing.T) {
	first := openRecord + sourced("Purchase", "bought") + sourced("Suppressed", "old") + bySource
	t.Run("in updates", func(t *testing.T) {
		s := publish(t, first)
		s.updates(sourced("Purchase", "bought") + sourced("Hidden", "old") + bySource)
		s.updates(sourced("Hidden", "new") + sourced("Gift", "gift") + bySource)
		s.hasHeaders(":bought\n:gift\n:open")
	})
	t.Run("when the held record is cut", func(t *testing.T) {
		s := publish(t, first)
		s.anyNight(sourced("Purchase", "bought") + sourced("Hidden", "old") + bySource)
		s.anyNight(sourced("Purchase", "bought") + sourced("Hidden", "new") + bySource)
		s.hasHeaders(":bought\n:open")
	})
	t.Run("when a live record gets the value", func(t *testing.T) {
		s := publish(t, first)
		s.anyNight(sourced("Purchase", "bought") + sourced("Hidden for now", "old") + bySource)
		s.anyNight(sourced("Hidden for now", "bought", "old", "new") + bySource)
		s.hasHeaders(":bought\n:open")
	})
	t.Run("until its records are let go", func(t *testing.T) {
		s := publish(t, first)
		reworded := sourced("Purchase", "bought") + sourced("Hidden", "old")
		s.anyNight(reworded + bySource)
		s.approvesAll(reworded + bySource)
		s.anyNight(reworded + sourced("Hidden away", "new") + bySource)
		s.hasHeaders(":bought\n:new\n:old\n:open")
	})
}

func TestAPropertyThatLeavesTheDumpsHoldsNewRecordsUntilItIsBack(t *testing.T) {
	s := publish(t, openRecord+sourced("Suppressed", "old")+bySource)
	whole := sourced("Suppressed", "old", "new") + object("plain", "") + bySource
	s.anyNight(strings.ReplaceAll(whole, `dc:source "`, `:source "`))
	s.hasHeaders(":open")
	s.anyNight(whole)
	s.hasHeaders(":open\n:plain")
}

func TestAConditionRemembersEachThingThatMeetsIt(t *testing.T) {
	const campus = `dcterms:accessRights "Campus only"`
	rules := hub("unless: {dcterms:accessRights: Campus only}") + "open: {dcterms:accessRights: Campus only}"
	dump := func(ofSeries, ofItems string) string {
		all := `:series dc:title "S" ; ` + ofSeries + " ."
		for _, name := range strings.Fields("a b c d e f g h") {
			all += offered(name, inCIRI, "dcterms:isPartOf :series ; "+ofItems)
		}
		return all + rules
	}
	for _, later := range []string{dump(public, ""), dump("", public)} {
		s := feedSite(t, dump(campus, campus))
		s.anyNight(later)
		s.hubHas("")
	}
	s := feedSite(t, dump(campus, campus))
	s.anyNight(dump(public, public))
	s.holds("")
}

func TestToFallIntoASetForWantOfAValueIsNoMove(t *testing.T) {
	rules := hub("exclude_sets: licensed") +
		"sets: {define: [{spec: licensed, name: L, when: {dc:source: Vendor}}, {spec: own, name: O, unless: {dc:source: Vendor}}]}"
	stays := offered("b", inCIRI, `dc:source "Vendor"`) + rules
	s := feedSite(t, offered("a", inCIRI, `dc:source "Vendor"`)+stays)
	s.anyNight(offered("a", inCIRI, "") + stays)
	s.hubHas("")
}

func TestAWordThatStoodBesideAnExcludedOneEndsNothing(t *testing.T) {
	const readingRoom = `dcterms:accessRights "Reading room only"`
	s := publish(t, openRecord+object("a", restricted+" ; "+readingRoom)+byValue)
	s.anyNight(object("a", readingRoom) + byValue)
	s.anyNight(object("a", readingRoom) + byValue + "\nopen: {dcterms:accessRights: Reading room only}")
	s.holds(":a was-withheld")
}

func TestASetThatIsRewordedInBatchesLetsNoRecordIntoAFeed(t *testing.T) {
	dump := func(setOfA, setOfB string) string {
		in := func(name, set string) string { return offered(name, inCIRI, fmt.Sprintf("edm:datasetName %q", set)) }
		return in("a", setOfA) + in("b", setOfB) + in("c", "Licensed") + hub("exclude_sets: Licensed")
	}
	s := feedSite(t, dump("Licensed", "Licensed"))
	s.anyNight(dump("Licensed content", "Licensed"))
	s.anyNight(dump("Licensed content", "Licensed content"))
	s.hubHas("")
}

func TestALaterEmbargoIsNoSuccessorOfALostWhole(t *testing.T) {
	const rules = "\n-- oaisnap.yaml --\nexclude: {values: {dcterms:accessRights: [Restricted, Embargoed]}}"
	rest := object("other", embargo) + object("third", restricted) + object("a", "dcterms:isPartOf :album") + rules
	s := publish(t, openRecord+":donor dcterms:hasPart :a ; "+restricted+" ."+object("album", public)+rest)
	for _, marking := range []string{public, embargo, public} {
		s.anyNight(object("album", marking) + rest)
	}
	s.hasHeaders(":album\n:open")
}

func TestAnApprovalInAnUpdateEndsADoubt(t *testing.T) {
	s := publish(t, openRecord+sourced("Suppressed", "old")+bySource)
	s.updates(sourced("Gift", "old") + bySource)
	o := pipeline.Options{Update: true}
	o.Publish.Approve = []string{s.last.Held[0].Code}
	if err := s.try(sourced("Gift", "old")+bySource, o); err != nil {
		t.Fatal(err)
	}
	s.updates(sourced("Gift", "new") + bySource)
	s.hasHeaders(":new\n:old\n:open")
}
