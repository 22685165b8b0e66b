package pipeline_test

import (
	"strings"
	"testing"
)

func TestALostRulePublishesNoNewRecordThatItWouldHaveCovered(t *testing.T) {
	old := object("secret", restricted)
	s := publish(t, openRecord+old+byValue+allOpen)
	for range 2 {
		s.anyNight(old + object("secret2", restricted) + object("new", public) + noRules + allOpen)
		s.hasHeaders(":new\n:open")
		s.holds(":secret was-withheld\n:secret2 was-withheld")
	}
	s.anyNight(old+object("secret2", restricted)+noRules+allOpen, "::secret", "::secret2")
	s.holds("")
}

func TestALostDropPublishesNoFileOfANewRecord(t *testing.T) {
	const open = "\nopen: {dcterms:accessRights: Restricted}"
	s := publish(t, openRecord+recording("a", restricted)+dropMedia+open)
	for range 2 {
		s.anyNight(recording("a", restricted) + recording("new", restricted) + noRules + open)
		s.treeLacks(".mp3")
	}
	s.anyNight(recording("a", public) + recording("new", public) + noRules + open)
	s.holds("")
}

func TestAHeldRecordCastsNoDoubtOnAMarkingThatIsPublished(t *testing.T) {
	const onSite = `dcterms:accessRights "On site"`
	s := publish(t, openRecord+object("a", restricted)+object("b", onSite)+byValue+allOpen)
	s.anyNight(object("a", onSite) + object("b", onSite) + object("new", onSite) + byValue + allOpen)
	s.hasHeaders(":b\n:new\n:open")
}

func TestAnAgentIsNotTakenForARecordOfTheSameNumber(t *testing.T) {
	rest := object("b", "dc:creator :who") + `:who a edm:Agent ; skos:prefLabel "Abel" ; dc:identifier "17" .`
	s := publish(t, openRecord+object("a", `dc:identifier "17"`)+rest)
	s.withdraw("a")
	s.anyNight(rest)
	s.hasValues("dc:creator", ":b -> :who")
}

func TestANewRecordIsNotTakenForAnAgentOfTheSameNumber(t *testing.T) {
	rest := `:who a edm:Agent ; dc:identifier "17" .` + "\n-- oaisnap.yaml --\nexclude: {identifiers: 'http://x.example/who'}"
	s := publish(t, openRecord+rest)
	s.anyNight(object("a", `dc:identifier "17"`) + rest)
	s.hasHeaders(":a\n:open")
}

func TestOneNewWholeDoesNotSucceedTwoThatAreGone(t *testing.T) {
	const rules = "\n-- oaisnap.yaml --\nexclude: {identifiers: 'http://x.example/series', values: {dcterms:accessRights: Restricted}}"
	dump := object("secret", `dc:identifier "1" ; dcterms:isPartOf :series, :box`) + ":box " + restricted + " ."
	s := publish(t, openRecord+dump+rules)
	moved := strings.NewReplacer(":secret", ":secret2", ":series", ":series2", ":box", ":box2").Replace(dump)
	s.anyNight(moved + rules)
	s.anyNight(strings.Replace(moved, restricted, public, 1) + rules)
	s.treeLacks("secret")
}

func TestADropOutlivesANewIRIUnderTheOldIdentifier(t *testing.T) {
	rest := recording("z", restricted) + dropMedia + allOpen
	s := publish(t, openRecord+recording("a", restricted)+rest)
	s.anyNight(recording("new-a", "") + rest + "identifier: {match: '^http://x.example/(?:new-)?(.+)', template: 'http://x.example/$1'}")
	s.treeLacks(".mp3")
}

func TestAFileThatMissedTheOpeningNightCanBeReleased(t *testing.T) {
	s := publish(t, openRecord+recording("a", embargo))
	s.anyNight(object("a", public))
	s.anyNight(recording("a", public), "::a.mp3")
	s.shows("edm", "edm:isShownBy", ":a edm:isShownBy -> :a.mp3")
}

func TestAMisspeltSetIsNoMove(t *testing.T) {
	rest := object("b", `fn:inCollection "Licensed"`) + "\n-- oaisnap.yaml --\nfeeds: {hub: {exclude_sets: Licensed}}"
	s := publish(t, openRecord+object("a", `fn:inCollection "Licensed"`)+rest)
	for range 2 {
		s.anyNight(object("a", `fn:inCollection "Licenced"`) + rest)
		s.holds(":a was-not-in-feed the place in the feed hub")
	}
}

func TestALostRuleOfAnyKindCoversNewRecordsThatLookAlike(t *testing.T) {
	const rules = "\n-- oaisnap.yaml --\nexclude: {values: {dc:type: Patient file, dc:subject: Secret}}\n" +
		"mapping: {drop: {properties: edm:isShownBy, when: {sets: oral}}}"
	records := func(age string) string {
		return object(age+"-file", `dc:type "Patient file"`) + object(age+"-secret", `dc:subject "Secret"`) +
			shownBy(age+"-tape", "", `edm:datasetName "oral" ; edm:isShownBy :`+age+".mp3")
	}
	const headers = ":new-tape oral\n:old-tape oral\n:open"

	s := publish(t, openRecord+records("old")+rules)
	s.anyNight(records("old") + records("new") + noRules)
	s.hasHeaders(headers)
	s.hasValues("edm:isShownBy", "")

	s = publish(t, openRecord+records("old")+rules)
	s.anyNight(records("old") + noRules)
	s.updates(records("new") + noRules)
	s.hasHeaders(headers)
	s.hasValues("edm:isShownBy", "")
}

func TestFallingFromAnExcludedSubsetToItsParentIsNoMove(t *testing.T) {
	in := func(name, set string) string { return shownBy(name, "", `edm:datasetName "`+set+`"`) }
	rest := in("b", "Licensed") + in("c", "Maps") + hub("exclude_sets: 'maps:licensed'") +
		"sets: {define: [{spec: maps, name: Maps}, {spec: 'maps:licensed', name: Licensed}]}"
	s := feedSite(t, in("a", "Licensed")+rest)
	s.anyNight(in("a", "Maps") + rest)
	s.hubHas("c")
}

func TestDeletingTheLastRecordOfADropIsAnOrdinaryNight(t *testing.T) {
	rest := openRecord + object("box", "dcterms:hasPart :tape") + object("b", "") + object("c", "") +
		"\n-- oaisnap.yaml --\nmapping: {drop: {properties: edm:isShownBy, when: {dc:type: Tape}}}"
	s := publish(t, shownBy("tape", `dc:type "Tape"`, "edm:isShownBy :tape.mp3")+rest)
	s.night(rest)
	s.hasHeaders(":b\n:box\n:c\n:open\n-:tape")
}

func TestAnUpdateHoldsTheNewRecordsOfARenamedSet(t *testing.T) {
	s := publish(t, configured(openRecord+object("a", `fn:inCollection "Staff"`), "exclude: {sets: Staff}"))
	s.updates(configured(object("a", `fn:inCollection "Personnel"`)+object("new", `fn:inCollection "Personnel"`), "exclude: {sets: Staff}"))
	s.hasHeaders(":open")
}

func TestADropFollowsAWithheldRecordToItsNewIRI(t *testing.T) {
	const ark = `dc:identifier "ark:99999/a" ; dc:description "secret" ; `
	const oral = `fn:inCollection "Oral"`
	rest := configured(object("z", oral), "mapping: {drop: {properties: dc:description, when: {sets: Oral}}}")
	s := publish(t, openRecord+object("a", ark+oral+" ; "+embargo)+rest)
	s.anyNight(object("moved", ark+embargo) + rest)
	s.anyNight(object("moved", ark+public) + rest)
	s.hasHeaders("ark:99999/a\n:open\n:z oral")
	s.treeLacks("secret")
}

func TestAReleasedPartIsHeldAgainWhenItsWholeGetsAnotherMarking(t *testing.T) {
	dump := func(marking string) string {
		return object("part", "dcterms:isPartOf :box") + `:box dcterms:accessRights "` + marking + `" .`
	}
	s := publish(t, openRecord+dump("Ask us"))
	s.anyNight(dump("Ask us"), "::part")
	s.anyNight(dump("Ask us"))
	s.hasHeaders(":open\n:part")
	s.anyNight(dump("Closed by court order"))
	s.hasHeaders(":open\n-:part")
}

func TestARecordThatOpensShowsNoFileThatAnotherHid(t *testing.T) {
	album := func(marking string) string { return shownBy("album", marking, "edm:hasView :1.jpg") }
	item := func(marking string) string { return shownBy("item", marking, "edm:isShownBy :1.jpg") }
	for name, c := range map[string]struct {
		nights []string
		want   string
	}{
		"the other is gone":     {[]string{item(restricted) + album(restricted), album(restricted), album(public)}, ""},
		"it was open before":    {[]string{item(restricted) + album(public), album(public), album(restricted), album(public)}, ""},
		"its cover has changed": {[]string{item(restricted) + shownBy("album", restricted, "edm:isShownBy :1.jpg"), item(public) + album(public)}, ":album -> :1.jpg"},
		"both open":             {[]string{item(restricted) + album(restricted), item(public) + album(public)}, ":album -> :1.jpg"},
		"one after the other":   {[]string{item(restricted) + album(restricted), item(public) + album(restricted), item(public) + album(public)}, ":album -> :1.jpg"},
		"the other comes back":  {[]string{item(restricted) + album(restricted), album(public), item(public) + album(public)}, ":album -> :1.jpg"},
	} {
		t.Run(name, func(t *testing.T) {
			s := feedSite(t, c.nights[0]+byValue)
			for _, night := range c.nights[1:] {
				s.anyNight(night + byValue)
			}
			s.hasValues("edm:hasView", c.want)
		})
	}
}

func TestTheLossOfAnUnlessOpensNoRecordByItsOldValue(t *testing.T) {
	record := object("a", `dcterms:accessRights "Unrestricted"`)
	s := feedSite(t, configured(record, "exclude: {unless: {dcterms:accessRights: Public}}"))
	for range 2 {
		s.anyNight(configured(record, "exclude: {}"))
		s.holds(":a was-withheld")
	}
}

func TestALostDropIsNotEndedByTheUnlessOfAnother(t *testing.T) {
	const (
		byAccess  = "{properties: edm:isShownBy, unless: {dcterms:accessRights: Public}}"
		bySubject = "{properties: edm:isShownBy, unless: {dc:subject: Maps}}"
	)
	record := withSecret("a", `dc:subject "Maps"`)
	s := publish(t, configured(record, "mapping: {drop: ["+byAccess+", "+bySubject+"]}"))
	s.night(configured(record, "mapping: {drop: "+bySubject+"}"))
	s.treeLacks("secret")
}
