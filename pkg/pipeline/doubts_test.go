package pipeline_test

import (
	"testing"
	"time"

	"oaisnap/pkg/pipeline"
)

func inSet(name, set, more string) string { return object(name, "fn:inCollection :"+set+" ; "+more) }

func (s *site) withdrawSet(name string) {
	s.Helper()
	o := pipeline.WithdrawOptions{Sets: []string{name}}
	o.Publish.Purge = true
	o.Publish.Lead = time.Millisecond
	if _, err := pipeline.Withdraw(s.Context(), s.store, o); err != nil {
		s.Fatal(err)
	}
}

func TestARenamedSetIsKnownThoughItsRecordsAreWithheldAnyway(t *testing.T) {
	const rules = "\n-- oaisnap.yaml --\nexclude: {sets: staff, values: {dcterms:accessRights: Restricted}}"
	s := publish(t, openRecord+inSet("old", "staff", restricted)+rules)
	s.anyNight(inSet("old", "personnel", restricted) + inSet("new", "personnel", "") + rules)
	s.hasHeaders(":open")

	s = publish(t, openRecord+inSet("old", "staff", ""))
	s.withdrawSet("staff")
	s.anyNight(inSet("old", "personnel", "") + inSet("new", "personnel", ""))
	s.hasHeaders("-:old staff\n:open")
}

func TestASetThatIsGoneCastsDoubtOnlyOnce(t *testing.T) {
	const rules = "\n-- oaisnap.yaml --\nexclude: {sets: staff, values: {dcterms:accessRights: Restricted}}"
	s := publish(t, openRecord+inSet("old", "staff", restricted)+rules)
	s.anyNight(object("old", restricted) + rules)
	later := object("old", restricted) + object("a", "")
	s.anyNight(later + rules)
	s.holds(":a was-withheld")
	s.approvesAll(later + rules)
	for _, more := range []string{object("b", ""), object("b", "") + object("c", "")} {
		s.anyNight(later + more + rules)
		s.holds("")
	}
}

func TestAWithdrawnSetLosesItsNameAndReturnsWithItsRecords(t *testing.T) {
	dump := object("a", "dcterms:isPartOf :c1") + `:c1 a dcmitype:Collection ; dc:title "Secret papers" ; dc:description "Secret" .`
	s := publish(t, openRecord+dump)
	s.withdrawSet("c1")
	s.treeLacks("Secret")
	s.anyNight(dump)
	s.hasHeaders("-:a c1\n:open")
	s.anyNight(dump, "c1")
	s.hasHeaders(":a c1\n:open")
}

func TestATitleThatTwoSetsShareReleasesNeither(t *testing.T) {
	dump := openRecord + object("a", "dcterms:isPartOf :ca") + object("b", "dcterms:isPartOf :cb") +
		`:ca a dcmitype:Collection ; dc:title "Letters" . :cb a dcmitype:Collection ; dc:title "Letters" .`
	s := publish(t, configured(dump, "exclude: {sets: [ca, cb]}"))
	if err := s.try(dump+noRules, pipeline.Options{Release: []string{"Letters"}}); err == nil {
		t.Error("both were released")
	}
}

func TestALineThatARuleReadsThroughIsPartOfIt(t *testing.T) {
	for name, c := range map[string]struct{ says, rule, line string }{
		"an alias":         {`:access "Restricted"`, "exclude: {values: {dc:rights: Restricted}}", "mapping: {aliases: {'http://x.example/access': dc:rights}}"},
		"a set's property": {`dcterms:provenance "Staff"`, "exclude: {sets: staff}", "sets: {properties: dcterms:provenance}"},
	} {
		t.Run(name, func(t *testing.T) {
			s := publish(t, configured(openRecord+object("old", c.says), c.rule+"\n"+c.line))
			if err := s.try(configured(object("new", c.says), c.rule), pipeline.Options{Update: true}); err == nil {
				t.Error("the update was published")
			}
			s.anyNight(configured(object("old", c.says)+object("new", c.says), c.rule))
			s.hasHeaders(":open")
		})
	}
}

func TestARuleOnAStatementKnowsItInAnySpellingAndPlace(t *testing.T) {
	const rule = "\n-- oaisnap.yaml --\nexclude: {values: {edm:rights: '" + inCIRI + "'}}"
	s := publish(t, shownBy("free", "", "")+shownBy("a", "", "edm:rights "+inCLink)+
		shownBy("page", "", "edm:rights <https://rightsstatements.org/page/InC/1.0/?language=en>")+
		shownBy("words", "", `edm:rights "In Copyright"`)+shownBy("licence", "dcterms:license "+inCLink, "")+rule)
	s.hasHeaders(":free")
	s.night(shownBy("free", "", "") + shownBy("a", "", `edm:rights "All rights reserved"`) + rule)
	s.hasHeaders(":free")
	s.night(shownBy("free", "", "") + shownBy("a", "", "edm:rights "+byLink) + rule)
	s.hasHeaders(":a\n:free")
}

func TestToOpenTheMarkingOfABlankWholeOpensItsParts(t *testing.T) {
	part := func(marking string) string { return object("a", `dcterms:isPartOf [ dc:title "S" ; `+marking+" ]") }
	const opened = "open: {dcterms:accessRights: Embargoed}"
	s := publish(t, openRecord+part(embargo))
	s.anyNight(configured(part(public), opened))
	s.hasHeaders(":open")
	s.anyNight(configured(part(embargo), opened))
	s.hasHeaders(":a\n:open")
}

func TestOmekasMarkCountsInAnyVocabulary(t *testing.T) {
	const mark = "<http://omeka.org/s/vocabs/o#is_public> "
	publish(t, object("a", mark+"true")+object("b", mark+"false")).hasHeaders(":a")
	publish(t, configured(`@prefix rico: <https://www.ica.org/standards/RiC/ontology#> .
		:a a rico:Record ; rico:title "A" ; `+mark+`true . :b a rico:Record ; rico:title "B" ; `+mark+"false .", "profile: rico")).hasHeaders(":a")
}

func TestNoElseOfRiCPassesOverWhatCloses(t *testing.T) {
	s := publish(t, configured(`@prefix rico: <https://www.ica.org/standards/RiC/ontology#> .
		:fonds a rico:RecordSet ; rico:title "F" ; rico:conditionsOfAccess "Closed" .
		:cut a rico:Record ; rico:title "C" ; rico:isDirectlyIncludedIn :missing ; rico:isIncludedInTransitive :fonds .
		:copied a rico:Record ; rico:title "C" ; rico:conditionsOfAccess "Open" ; rico:hasInstantiation [ rico:conditionsOfAccess "Closed" ] .
		:open a rico:Record ; rico:title "O" .`, "profile: rico\nexclude: {values: {dcterms:accessRights: Closed}}"))
	s.hasHeaders(":open")
}

func TestARecordThatFallsOutOfASetCastsDoubtByWhatPutItThere(t *testing.T) {
	rules := func(definition string) string {
		return "sets: {define: [{spec: staff, name: Staff, " + definition + "}]}\nexclude: {sets: staff}"
	}
	both := rules("when: {dc:type: [Personnel, Medical]}")
	for name, c := range map[string]struct{ property, later, before, after string }{
		"a value is lost":     {"dc:type", "Medical", both, rules("when: {dc:type: Personnel}")},
		"a value is reworded": {"dc:type", "Health", both, both},
		"a name is reworded":  {"dcterms:isPartOf", "Health", rules("match: [Personnel, Medical]"), rules("match: [Personnel, Medical]")},
	} {
		t.Run(name, func(t *testing.T) {
			with := func(name, value string) string { return object(name, c.property+` "`+value+`"`) }
			s := publish(t, configured(openRecord+with("a", "Personnel")+with("b", "Medical"), c.before))
			s.anyNight(configured(with("a", "Personnel")+with("b", c.later)+with("new", c.later), c.after))
			s.hasHeaders(":open")
		})
	}
}

func TestNoUpdateFollowsTheTakedownOfASet(t *testing.T) {
	s := publish(t, openRecord+inSet("a", "staff", ""))
	s.withdrawSet("staff")
	if err := s.try(object("b", ""), pipeline.Options{Update: true}); err == nil {
		t.Error("the update was published")
	}
	s.anyNight(inSet("a", "staff", ""))
	s.updates(object("b", ""))
}

func TestAnUpdateKnowsAWholeByItsLesserNames(t *testing.T) {
	for _, c := range []struct{ old, update, rules string }{
		{":w dcterms:hasPart <urn:x:2> ; " + restricted + " .", object("p", `dc:identifier "urn:x:2"`), byValue},
		{inSet("w", "loans", "skos:exactMatch :wx"), object("p", "dcterms:isPartOf :wx"), hub("exclude_sets: loans")},
	} {
		if s := publish(t, openRecord+c.old+c.rules); s.try(c.update+c.rules, pipeline.Options{Update: true}) == nil {
			t.Errorf("%s was published", c.update)
		}
	}
}

func TestARecordsNumberReleasesNoSetOfThatName(t *testing.T) {
	dump := openRecord + object("a", `dc:identifier "17" ; `+embargo) + object("b", "dcterms:isPartOf :17") + ":17 a dcmitype:Collection ."
	s := publish(t, dump)
	s.withdrawSet("17")
	if err := s.try(dump, pipeline.Options{Release: []string{"17"}}); err == nil {
		t.Error("both were released")
	}
}

func TestAWithdrawnIdentifierGoesToNoNamesake(t *testing.T) {
	const ark = `dc:identifier "ark:99999/x1"`
	s := publish(t, openRecord+object("a", ark)+object("b", ark))
	if _, err := pipeline.Withdraw(t.Context(), s.store, pipeline.WithdrawOptions{Names: []string{"ark:99999/x1"}}); err != nil {
		t.Fatal(err)
	}
	s.anyNight(object("b", ark))
	s.hasHeaders("-ark:99999/x1\n:b\n:open")
}
