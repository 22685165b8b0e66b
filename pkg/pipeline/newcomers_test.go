package pipeline_test

import "testing"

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
