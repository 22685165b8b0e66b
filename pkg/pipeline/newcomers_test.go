package pipeline_test

import (
	"testing"

	"oaisnap/pkg/pipeline"
)

func TestALostRuleHoldsTheNewRecordsThatItMayHaveCovered(t *testing.T) {
	const rule = "\n-- oaisnap.yaml --\nexclude: {values: {dc:source: Deposit}}"
	old := object("old", `dc:source "Deposit of A"`) + object("bought", `dc:source "Purchase"`)
	more := old + object("new", `dc:source "Deposit of B"`) + object("plain", "") + object("sold", `dc:source "Purchase"`)

	s := publish(t, openRecord+old+rule)
	for range 2 {
		s.anyNight(more + noRules)
		s.hasHeaders(":bought\n:open\n:plain\n:sold")
	}
	s.anyNight(more + object("gift", `dc:source "Gift"`) + rule)
	s.hasHeaders(":bought\n:gift\n:open\n:plain\n:sold")
	s.holds("")
}

func TestAHalfRenamedSetHoldsItsNewRecords(t *testing.T) {
	const rule = "\n-- oaisnap.yaml --\nexclude: {sets: staff}"
	s := publish(t, openRecord+object("a", "fn:inCollection :staff")+object("b", "fn:inCollection :staff")+rule)
	s.anyNight(object("a", "fn:inCollection :staff") + object("b", "fn:inCollection :personnel") + object("new", "fn:inCollection :personnel") + rule)
	s.hasHeaders(":open")
}

func TestRightsAreRememberedBeforeARecordIsPublished(t *testing.T) {
	const (
		inCopyright = "<" + inCIRI + ">"
		free        = "<http://creativecommons.org/publicdomain/mark/1.0/>"
		byDefault   = "\nmapping: {defaults: {edm:rights: 'http://creativecommons.org/publicdomain/mark/1.0/'}}"
	)
	t.Run("its own", func(t *testing.T) {
		s := publish(t, openRecord+shownBy("a", restricted, "edm:rights "+inCopyright)+byValue+byDefault)
		opened := shownBy("a", public, "") + byValue + byDefault
		s.anyNight(opened)
		s.holds(":a looser-rights")
		s.anyNight(opened, "::a")
		s.warnsOf("")
		s.hasHeaders(":a\n:open")
	})
	t.Run("those of its whole", func(t *testing.T) {
		first := shownBy("first", "dcterms:isPartOf :series", "edm:rights "+inCopyright)
		s := publish(t, openRecord+first+":series dc:rights "+inCopyright+" ."+noRules+byDefault)
		s.anyNight(first + shownBy("second", "dcterms:isPartOf :series", "") + noRules + byDefault)
		s.holds(":second looser-rights")
	})
	t.Run("the stricter of a file's two", func(t *testing.T) {
		record := shownBy("a", "", "edm:isShownBy :a.jpg ; edm:rights "+free) + ":a.jpg edm:rights " + free
		s := publish(t, openRecord+record+", "+inCopyright+" ."+noRules)
		s.anyNight(record + " ." + noRules)
		s.holds(":a.jpg looser-file-rights")
	})
}

func TestAValueTakenFromAWholeGoesByTheDropsOfThatWhole(t *testing.T) {
	s := publish(t, `
		:fonds a :Unit ; :name "Fonds" ; :origin "Secret donor" ; dcterms:accessRights "Restricted" .
		:item a :Unit ; :name "Item" ; :in :fonds ; dcterms:accessRights "Public" .
-- own.yaml --
prefixes: {x: 'http://x.example/'}
records: {classes: x:Unit}
object:
  dc:title: x:name
  dcterms:provenance: x:origin else x:in/x:origin
  dcterms:accessRights: dcterms:accessRights
-- oaisnap.yaml --
profile: own.yaml
open: {dcterms:accessRights: '*'}
mapping: {drop: [{properties: dcterms:provenance, unless: {dcterms:accessRights: Public}}]}`)
	s.hasHeaders(":fonds\n:item")
	s.neverShows("Secret")
}

func TestAMishapThatHoldsAnOldRecordHoldsItsNewFellows(t *testing.T) {
	const (
		personnel = "sets: {define: [{spec: hr, name: HR, when: {dc:type: Personnel file}}]}\nexclude: {sets: hr}"
		series    = "exclude: {identifiers: 'http://x.example/series'}"
		closed    = "exclude: {values: {dc:rights: Closed}}"
		two       = "exclude: {values: {dcterms:accessRights: [Restricted, Embargoed]}}"
		one       = "exclude: {values: {dcterms:accessRights: [Embargoed]}}"
	)
	embargoed := object("embargoed", embargo)
	both := func(more string) string { return object("old", more) + object("new", more) }
	newPart := object("new", "dcterms:isPartOf :whole ; "+public)
	for name, nights := range map[string][]string{
		"a set stops forming": {
			configured(object("old", `dc:type "Personnel file"`), personnel), configured(both(`dc:type "Personnel files"`), personnel),
		},
		"a whole gets a new IRI": {
			configured(object("old", "dcterms:isPartOf :series")+`:series dc:title "S" .`, series),
			configured(both("dcterms:isPartOf :moved")+`:moved dc:title "S" .`, series),
		},
		"a value is reworded": {
			configured(object("old", `dc:rights "Closed until 2040"`), closed),
			configured(object("old", `dc:rights "Sealed until 2040"`)+object("new", `dc:rights "Sealed until 2041"`), closed),
		},
		"a new whole has the reworded value": {
			configured(object("old", `dc:rights "Closed"`), closed),
			configured(object("old", `dc:rights "Sealed"`)+`:whole dc:rights "Sealed" .`+newPart, closed),
		},
		"a new whole has the value of a lost rule": {
			configured(embargoed+object("old", restricted), two), configured(embargoed+object("old", restricted)+object("whole", restricted)+newPart, one),
		},
		"a rule is lost with all that it covered": {
			configured(object("old", `dc:rights "Closed"`), closed), noRules, object("new", `dc:rights "Closed for now"`) + noRules,
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := publish(t, openRecord+nights[0])
			for _, night := range append(nights[1:], nights[len(nights)-1]) {
				s.anyNight(night)
				s.hasHeaders(":open")
			}
		})
	}
}

func TestALostRuleEndsOnceItsRecordsAreLetGo(t *testing.T) {
	closed := func(name string) string { return object(name, `dc:rights "Closed"`) }
	s := publish(t, configured(openRecord+closed("a"), "exclude: {values: {dc:rights: Closed}}"))
	s.anyNight(closed("a") + closed("b") + noRules)
	s.approvesAll(closed("a") + closed("b") + noRules)
	s.anyNight(closed("a") + closed("b") + closed("c") + noRules)
	s.hasHeaders(":a\n:b\n:c\n:open")
}

func TestANewFileWithARewordedValueIsHeldUntilItIsReleased(t *testing.T) {
	const rule = "\n-- oaisnap.yaml --\nexclude: {values: {dc:rights: Closed}}"
	s := publish(t, openRecord+shownBy("a", "", "edm:hasView :1.jpg")+`:1.jpg dc:rights "Closed" .`+rule)
	reworded := shownBy("a", "", "edm:hasView :1.jpg, :2.jpg") + `:1.jpg dc:rights "Sealed" . :2.jpg dc:rights "Sealed" .` + rule
	s.anyNight(reworded)
	s.neverShows(".jpg")
	s.anyNight(reworded, "::2.jpg")
	s.anyNight(reworded)
	s.hasValues("edm:hasView", ":a -> :2.jpg")
}

func TestAWholeThatIsHeldOutOfAFeedKeepsItsNewPartsOut(t *testing.T) {
	feed := hub("unless: {dc:rights: Licensed}")
	part := func(name string) string { return offered(name, inCIRI, `dcterms:isPartOf :whole ; dc:rights "Ours"`) }
	s := feedSite(t, offered("whole", inCIRI, `dc:rights "Licensed"`)+part("old")+feed)
	s.anyNight(offered("whole", inCIRI, "") + part("old") + part("new") + feed)
	s.hubHas("")
}

func TestAnUpdateIsRefusedIfItsNewSetMayBeAnExcludedSubset(t *testing.T) {
	const rule = "\n-- oaisnap.yaml --\nexclude: {sets: staff}"
	s := publish(t, openRecord+object("old", "dcterms:isPartOf :hr")+
		`:staff a dcmitype:Collection ; dc:title "Staff" . :hr a dcmitype:Collection ; dc:title "Files" ; dcterms:isPartOf :staff .`+rule)
	if err := s.try(object("new", `edm:datasetName "hr"`)+rule, pipeline.Options{Update: true}); err == nil {
		t.Error("the update was published")
	}
	s.updates(object("map", `edm:datasetName "maps"`) + rule)
	s.hasHeaders(":map maps\n:open")
}

func TestANumberThatARecordSharesWithASeriesReleasesNeither(t *testing.T) {
	dump := openRecord + object("x", `dc:identifier "17" ; `+embargo) + object("part", "dcterms:isPartOf :series") + `:series dc:identifier "17" ; ` + embargo + " ."
	s := publish(t, dump)
	if err := s.try(dump, pipeline.Options{Release: []string{"17"}}); err == nil {
		t.Error("both were released")
	}
}

func TestTheTakedownOfASetCoversItsHeldAndLaterRecords(t *testing.T) {
	member := func(name, marking string) string { return object(name, "fn:inCollection :staff ; "+marking) }
	s := publish(t, openRecord+member("old", public)+member("held", embargo))
	if _, err := pipeline.Withdraw(t.Context(), s.store, pipeline.WithdrawOptions{Sets: []string{"staff"}}); err != nil {
		t.Fatal(err)
	}
	later := member("old", public) + member("held", public) + member("new", public)
	s.anyNight(later)
	s.hasHeaders("-:old staff\n:open")
	s.anyNight(later, "staff", "::old")
	s.hasHeaders(":held staff\n:new staff\n:old staff\n:open")
}
