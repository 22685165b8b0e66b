package pipeline_test

import (
	"errors"
	"strings"
	"testing"

	"oaisnap/pkg/pipeline"
	"oaisnap/pkg/report"
)

func (s *site) refusesUpdate(files string) {
	s.Helper()
	err := s.try(files, pipeline.Options{Update: true})
	if _, isRefusal := errors.AsType[*report.Refusal](err); !isRefusal {
		s.Errorf("the update gives %v, and is not refused", err)
	}
}

func TestAnUpdateRemembersAPropertyThatIsRenamed(t *testing.T) {
	renamed := func(name string) string {
		return strings.ReplaceAll(sourced("Suppressed", name), "dc:source", ":source") + bySource
	}
	s := publish(t, openRecord+sourced("Suppressed", "old")+bySource)
	s.updates(object("plain", "") + bySource)
	s.updates(renamed("old"))
	s.updates(renamed("new"))
	s.hasHeaders(":open\n:plain")
}

func TestOnlyItsOwnRecordEndsALook(t *testing.T) {
	s := publish(t, openRecord+sourced("Suppressed", "a", "b")+bySource)
	s.anyNight(sourced("Hidden", "a") + sourced("Suppressed", "b") + bySource)
	s.anyNight(sourced("Hidden", "new") + sourced("Suppressed", "b") + bySource)
	s.hasHeaders(":open")
}

func TestAnUpdateIsRefusedIfItLacksWhatRestrictsItsRecord(t *testing.T) {
	const drop = "open: {dcterms:accessRights: Campus}\nmapping: {drop: {properties: edm:isShownBy, when: {dcterms:accessRights: Campus}}}"
	const staff = "exclude: {sets: staff}"
	inStaff := func(name string) string { return object(name, `edm:datasetName "Staff papers"`) }
	inS1 := func(name string) string { return shownBy(name, `dcterms:isPartOf "S1"`, "edm:isShownBy :"+name+".jpg") }
	page := shownBy("page", "dcterms:isPartOf :album", "edm:isShownBy :1.jpg ; edm:rights <"+inCIRI+">")
	for name, nights := range map[string][2]string{
		"the name of an excluded set": {
			configured(inStaff("old"), staff+"\nsets: {define: {spec: staff, name: Staff papers}}"), configured(inStaff("new"), staff),
		},
		"a series that passes a drop on": {
			configured(`:fonds dcterms:accessRights "Campus" ; dcterms:hasPart :s1 . :s1 dc:identifier "S1" .`+inS1("old"), drop), configured(inS1("new"), drop),
		},
		"a whole that has its page in a list": {
			object("whole", restricted+" ; dcterms:hasPart (:page-new)") + byValue, shownBy("new", "", "edm:isShownAt :page-new") + byValue,
		},
		"the part whose file it shows": {
			shownBy("album", "", "") + page + freeByDefault, shownBy("album", "", "edm:isShownBy :1.jpg") + freeByDefault,
		},
	} {
		t.Run(name, func(t *testing.T) { publish(t, openRecord+nights[0]).refusesUpdate(nights[1]) })
	}
}

func TestALookWhoseRecordIsGoneEndsWithAnApproval(t *testing.T) {
	rest := sourced("Suppressed", "b") + bySource
	s := publish(t, openRecord+sourced("Suppressed", "a")+rest)
	s.anyNight(sourced("Hidden", "a") + rest)
	later := sourced("Hidden away", "new") + rest
	s.anyNight(later)
	s.anyNight(later)
	if !s.last.Unchanged {
		t.Error("the same night again wrote something")
	}
	s.approvesAll(later)
	s.anyNight(sourced("Hidden treasure", "newer") + later)
	s.hasHeaders(":new\n:newer\n:open")
}

func TestAnUpdateIsRefusedIfItLacksWhatWasSaidOfItsRecordBefore(t *testing.T) {
	const flag = `:new dc:subject "Sacred" .` + "\n"
	old := object("old", `dc:subject "Sacred"`)
	for name, config := range map[string]string{
		"a feed": hub("unless: {dc:subject: Sacred}"),
		"a drop": "-- oaisnap.yaml --\nmapping: {drop: {properties: dc:title, when: {dc:subject: Sacred}}}",
	} {
		t.Run(name, func(t *testing.T) {
			s := feedSite(t, flag+old+config)
			s.refusesUpdate(object("new", "") + config)
			s.updates(object("other", "") + config)
			s.updates(flag + object("new", "") + config)
		})
	}
}

func TestAnUpdateIsRefusedIfItRestrictsTheCollectionThatALiveSetIsNamedAfter(t *testing.T) {
	const collection = `:c a dcmitype:Collection ; dc:title "Smith papers" ; `
	s := publish(t, collection+" ."+inNamedSet("old", "Smith papers"))
	s.refusesUpdate(collection + restricted + " ." + object("new", ""))
}
