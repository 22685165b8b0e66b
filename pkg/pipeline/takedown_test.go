package pipeline_test

import (
	"fmt"
	"strings"
	"testing"

	"oaisnap/pkg/pipeline"
)

// shownBy returns a record with some statements of its aggregation.
func shownBy(name, ofObject, ofAggregation string) string {
	return fmt.Sprintf(":%s a edm:ProvidedCHO ; dc:title %[1]q ; %s . :agg-%[1]s edm:aggregatedCHO :%[1]s ; %[3]s .\n", name, ofObject, ofAggregation)
}

func (s *site) updates(files string) {
	s.Helper()
	if err := s.try(files, pipeline.Options{Update: true}); err != nil {
		s.Fatal(err)
	}
}

func TestATakedownCoversFilesAndPartsThoughTheDumpsLackItsRecord(t *testing.T) {
	photo := shownBy("photo", `dc:identifier "MS-12"`, "edm:isShownBy :photo.jpg")
	others := shownBy("album", "", "edm:hasView :photo.jpg, :cover.jpg") + shownBy("leaf", `dcterms:isPartOf "MS-12"`, "") + noRules

	s := publish(t, openRecord+photo+others)
	s.withdraw("photo")
	for range 2 {
		s.anyNight(others)
		s.hasHeaders(":album\n-:leaf\n:open\n-:photo")
		s.hasValues("edm:hasView", ":album -> :cover.jpg")
	}

	s = publish(t, openRecord+photo+noRules)
	s.withdraw("photo")
	s.updates(shownBy("album2", "", "edm:hasView :photo.jpg") + others)
	s.hasHeaders(":album\n:album2\n:open\n-:photo")
	s.hasValues("edm:hasView", ":album -> :cover.jpg")
}

func TestATakedownLeavesAPlaceholderAndSilencesNoNewcomer(t *testing.T) {
	withIcon := func(names string) (records string) {
		for name := range strings.FieldsSeq(names) {
			records += shownBy(name, "", "edm:object :icon.png")
		}
		return records + noRules
	}
	s := publish(t, openRecord+withIcon("a b c d gone"))
	s.withdraw("gone")
	s.anyNight(withIcon("a b c d"))
	s.hasValues("edm:object", ":a -> :icon.png\n:b -> :icon.png\n:c -> :icon.png\n:d -> :icon.png")

	s = publish(t, openRecord+withIcon("a b c d gone"))
	s.withdraw("gone")
	s.updates(withIcon("new"))
	s.holds(":new was-withheld")

	inBox := func(name string) string { return shownBy(name, `dc:identifier "Box 3"`, "") }
	s = publish(t, openRecord+inBox("a")+inBox("gone")+noRules)
	s.withdraw("gone")
	s.updates(inBox("new") + noRules)
	s.holds(":new was-withheld")
}

func TestAReleaseTakesNoNameThatRecordsShare(t *testing.T) {
	files := object("a", `dc:identifier "MS-12" ; `+embargo) + object("b", `dc:identifier "MS-12", "http://x.example/a"`) + noRules
	s := publish(t, openRecord+files)
	s.withdraw("b")
	err := s.try(openRecord+files, pipeline.Options{Release: []string{"MS-12"}})
	if err == nil || !strings.Contains(err.Error(), "is a name of 2 records") {
		t.Errorf("got %v", err)
	}
	s.anyNight(files, "::a")
	s.hasHeaders(":a\n-:b\n:open")
}

func TestAThumbnailGoesWithTheMainFile(t *testing.T) {
	closed := func(file string) string { return ":" + file + " " + restricted + " .\n" }
	s := publish(t, closed("a.tif")+shownBy("a", "", "edm:isShownBy :a.tif ; edm:object :a.png")+
		closed("b2.tif")+shownBy("b", "", "edm:isShownBy :b.tif ; edm:hasView :b2.tif ; edm:object :b.png")+
		closed("c.mp3")+shownBy("c", "", "edm:isShownBy :c.mp3 ; edm:object :c.png")+":c.png "+public+" .\n"+
		closed("d.mp3")+shownBy("d", "", "edm:isShownBy :d.mp3 ; edm:hasView :d.png ; edm:object :d.png")+
		closed("e.tif")+shownBy("e", "", "edm:hasView :e.tif ; edm:object :e.png")+byValue)
	s.hasValues("edm:object", ":b -> :b.png\n:c -> :c.png\n:d -> :d.png")
}

func TestAThumbnailStaysOnlyIfItIsKnownToShowAnotherFile(t *testing.T) {
	const closedScan = ":secret.tif " + restricted + " .\n"
	const closedNode = ` . :scan schema:contentUrl :secret.tif ; schema:conditionsOfAccess "Restricted" .`
	for _, files := range []string{
		closedScan + shownBy("a", "", "edm:isShownBy :secret.tif, :z.tif ; edm:object :secret.png") + byValue,
		configured(closedScan+shownBy("a", "", "edm:hasView :secret.tif ; edm:object :secret.png"), "mapping: {defaults: {edm:isShownBy: 'http://x.example/z.tif'}}"),
		`:a a schema:Photograph ; schema:thumbnailUrl :secret.png ; schema:image :scan` + closedNode + schemaOrg,
		`:a a schema:Photograph ; schema:thumbnailUrl :secret.png ; schema:image (:scan :z.tif)` + closedNode + schemaOrg,
	} {
		s := publish(t, files)
		s.hasHeaders(":a")
		s.neverShows("secret")
	}
}

func TestTheTakedownOfASetCoversItsMissingRecords(t *testing.T) {
	a, b := object("a", `fn:inCollection "Staff"`), object("b", `fn:inCollection "Staff"`)
	s := publish(t, openRecord+a+b)
	s.anyNight(a)
	if _, err := pipeline.Withdraw(s.Context(), s.store, pipeline.WithdrawOptions{Sets: []string{"staff"}}); err != nil {
		t.Fatal(err)
	}
	s.anyNight(a + b)
	s.hasHeaders("-:a staff\n-:b staff\n:open")
}

func TestAFormerIdentifierTakesDownTheRecordThatStillHasIt(t *testing.T) {
	s := publish(t, openRecord+object("old", "")+object("gone", ""))
	s.anyNight(object("new", `dc:identifier "http://x.example/old"`))
	s.withdraw("old")
	s.withdraw("gone")
	s.hasHeaders("-:gone\n-:new\n-:old\n:open")
}
