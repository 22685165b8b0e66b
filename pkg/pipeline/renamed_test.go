package pipeline_test

import (
	"fmt"
	"strings"
	"testing"
)

// withCallNumber returns a record with an IRI, and with a call number and a file that go by its name.
func withCallNumber(iri, name string) string {
	return shownBy(iri, fmt.Sprintf(`dc:identifier "MS %s"`, name), "edm:isShownBy :"+name+".jpg")
}

func TestATakedownFollowsItsRecordToAnIRIThatIsLive(t *testing.T) {
	s := publish(t, openRecord+withCallNumber("i1", "a")+withCallNumber("i2", "secret")+withCallNumber("i3", "b"))
	s.withdraw("i2")
	s.anyNight(withCallNumber("i2", "a") + withCallNumber("i3", "secret") + withCallNumber("i4", "b"))
	s.holds(":i3 was-withheld")
}

func TestATakedownCoversACopyUnderANewIRI(t *testing.T) {
	s := publish(t, openRecord+withCallNumber("old", "secret"))
	s.withdraw("old")
	s.anyNight(withCallNumber("old", "secret") + withCallNumber("new", "secret"))
	s.anyNight(withCallNumber("new", "secret"))
	s.hasHeaders("-:old\n:open")
}

func TestObjectsWithOneLocalIRIAreRememberedByTheirPages(t *testing.T) {
	dumps := func(setOfB string) (files string) {
		for name, set := range map[string]string{"a": "Maps", "b": setOfB, "c": "Staff"} {
			files += fmt.Sprintf(`
-- %s.rdf --
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://www.europeana.eu/schemas/edm/">
<ProvidedCHO rdf:about="#cho"><datasetName>%s</datasetName></ProvidedCHO>
<rdf:Description><aggregatedCHO rdf:resource="#cho"/><isShownAt rdf:resource="http://x.example/%[1]s"/></rdf:Description>
</rdf:RDF>`, name, set)
		}
		return configured(files, "exclude: {sets: Staff}")
	}
	s := publish(t, openRecord+dumps("Staff"))
	s.night(openRecord + dumps("Staff"))
	s.holds("")
	s.night(openRecord + dumps("Maps"))
	s.hasHeaders(":a maps\n:open")
}

func TestARecordIsNotNewForHavingANewIRI(t *testing.T) {
	in := func(iri, set string) string {
		return object(iri, fmt.Sprintf(`dc:identifier "ark:/1/%s" ; edm:datasetName %q`, strings.TrimPrefix(iri, "new-"), set))
	}
	const rule = "exclude: {sets: Staff}"
	s := publish(t, configured(openRecord+in("map", "Maps")+in("a", "Staff")+in("b", "Staff"), rule))
	s.anyNight(configured(in("new-map", "Maps")+in("a", "Staff")+in("b", "Maps"), rule))
	s.hasHeaders("ark:/1/map maps\n:open")
}

func TestALostNameHoldsTheNewRecordsThatHaveIt(t *testing.T) {
	const number = `dc:identifier "2019.7"`
	s := publish(t, configured(openRecord+object("a", number), "exclude:\n  identifiers:\n    - '2019.7'\n    - http://x.example/due # expected"))
	s.anyNight(object("a", number) + object("b", number) + object("due", "") + object("other", `dc:identifier "2019.8"`) + noRules)
	s.hasHeaders(":open\n:other")
}

func TestNewRecordsAreHeldWhenTheTiesToWholesLeaveTheDumps(t *testing.T) {
	whole := object("whole", restricted)
	s := publish(t, openRecord+whole+object("a", "dcterms:isPartOf :whole")+byValue)
	s.anyNight(whole + object("a", ":parent :whole") + object("b", ":parent :whole") + byValue)
	s.hasHeaders(":open")
}

func TestAnOpenRecordThatAbsorbsARestrictedOneShowsNotItsFile(t *testing.T) {
	const names, file = `dc:identifier "MS 2" ; `, "edm:isShownBy :b.jpg"
	s := publish(t, openRecord+shownBy("a", public, "")+shownBy("b", names+restricted, file)+byValue)
	s.anyNight(shownBy("a", names+public, file) + byValue)
	s.hasHeaders(":a\n:open")
	s.neverShows("b.jpg")
}

func TestSharedNumbersAloneHoldNoRecord(t *testing.T) {
	const numbers = `dc:identifier "Box 4", "1990.2"`
	closed := object("a", numbers+" ; "+restricted) + byValue
	s := publish(t, openRecord+closed)
	s.anyNight(object("b", numbers) + closed)
	s.hasHeaders(":b\n:open")
}

func TestRecordsThatAreOnlyInDoubtKeepNoDoubtAlive(t *testing.T) {
	s := publish(t, openRecord+sourced("Suppressed", "a")+bySource)
	two := object("a", "") + object("b", "")
	s.anyNight(two + bySource)
	s.anyNight(two+bySource, "::a")
	s.anyNight(two + object("c", "") + bySource)
	s.hasHeaders(":a\n:c\n:open")
}
