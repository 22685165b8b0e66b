package table_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/xuri/excelize/v2"

	"oaisnap/pkg/source/table"
)

func TestADraftAddsOnlyWhatSpeaksOfTheSameObjects(t *testing.T) {
	moreSheets := func(book *excelize.File) (err error) {
		for name, rows := range map[string][][]string{"Maps": {{"id", "title"}, {"1", "County"}}, "Closed": {{"No", "Title", "Restricted"}, {"1", "Mill", "yes"}}} {
			_, made := book.NewSheet(name)
			err = errors.Join(err, made, book.SetSheetRow(name, "A1", &rows[0]), book.SetSheetRow(name, "A2", &rows[1]))
		}
		return err
	}
	path := filepath.Join(t.TempDir(), "a.xlsx")
	if err := os.WriteFile(path, []byte(workbook(t, moreSheets, []any{"id", "title", "date", "subject", "State"}, []any{1, "Mill", 1900, "Mills", "Ohio"})), 0o600); err != nil {
		t.Fatal(err)
	}
	d, err := table.NewDraft(t.Context(), []string{path}, "", filepath.Base)
	if err != nil {
		t.Fatal(err)
	}
	if adding := d.Tables[0].Adding; len(d.Tables) != 1 || len(adding) != 1 || adding[0].Sheet != "Closed" {
		t.Errorf("there are %d tables, and the first has %d added", len(d.Tables), len(adding))
	}
	if len(d.LeftOut) != 1 || d.LeftOut[0].Sheet != "Maps" {
		t.Errorf("left out are %v", d.LeftOut)
	}
}

func TestADraftDoesNotOpenWhatIsHiddenFromThePublic(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.csv")
	if err := os.WriteFile(path, []byte("id,title,Hide from\n1,Mill,Public\n2,Ford,Staff only\n3,Lock,\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	d, err := table.NewDraft(t.Context(), []string{path}, "", filepath.Base)
	if err != nil {
		t.Fatal(err)
	}
	if fmt.Sprint(d.Open) != "[{Hide from [no]}]" || len(d.Unless) > 0 {
		t.Errorf("the draft opens %v and %v", d.Open, d.Unless)
	}
}

func TestADraftOpensThePublicRowsOfAnAddedListOfRestrictions(t *testing.T) {
	d := draftOf(t, map[string]string{"a.csv": "id,title\n1,Mill\n2,Ford\n3,Lock\n", "b.csv": "id,Status\n2,Embargoed\n"})
	if got, want := fmt.Sprint(d.Open, d.Closed, d.Unless), "[{Status [public]}] [{Status [Embargoed]}] []"; got != want {
		t.Errorf("the draft has the rules %s, want %s", got, want)
	}
}

func TestADraftLetsNoAddedTableOpenARecord(t *testing.T) {
	d := draftOf(t, map[string]string{"a.csv": "id,title,Status\n1,Mill,Public\n2,Ford,\n", "b.csv": "id,Status\n2,Public\n"})
	if listed := d.Tables[0].Adding[0].Unpublished; listed != nil {
		t.Errorf("the added table lists %v", listed)
	}
}

func TestADraftTakesTheTableWithTitlesForTheObjects(t *testing.T) {
	d := draftOf(t, map[string]string{"a.csv": "id,title\n1,Mill\n2,Ford\n", "b.csv": "id,format,licence,creator\n1,jpeg,Ask,Abel\n2,png,Ask,Abel\n"})
	if got := d.Tables[0].Files; len(d.Tables) != 1 || got[0] != "a.csv" {
		t.Errorf("the first of %d tables has %v", len(d.Tables), got)
	}
}

// draftOf returns the draft for some files, given by their names.
func draftOf(t *testing.T, files map[string]string) *table.Draft {
	t.Helper()
	var paths []string
	for name, text := range files {
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		paths = append(paths, path)
	}
	d, err := table.NewDraft(t.Context(), paths, "", filepath.Base)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestADraftPublishesOnlyTheRowsThatAreTicked(t *testing.T) {
	d := draftOf(t, map[string]string{"a.csv": "id,title,Show on website\n1,Mill,x\n2,Ford,\n"})
	if got, want := fmt.Sprint(d.Unless), "[{Show on website [yes x]}]"; got != want {
		t.Errorf("the draft has %s under unless, want %s", got, want)
	}
}

func TestADraftAddsAListOfRestrictionsThatIsMostlyOfOtherObjects(t *testing.T) {
	d := draftOf(t, map[string]string{"a.csv": "id,title\n1,Mill\n2,Ford\n", "b.csv": "id,Restricted\n2,yes\n7,yes\n8,yes\n"})
	if len(d.Tables) != 1 || len(d.Tables[0].Adding) != 1 {
		t.Errorf("there are %d tables, and the first has %d added", len(d.Tables), len(d.Tables[0].Adding))
	}
}

func TestADraftJoinsAListByTheColumnWithMostOfItsIDs(t *testing.T) {
	d := draftOf(t, map[string]string{"a.csv": "ID,title\n1,Mill\n20,Ford\n30,Weir\n", "b.csv": "Request ID,Object ID,Restricted\n1,20,yes\n2,30,yes\n"})
	if got := d.Tables[0].Adding[0].ID; got != "Object ID" {
		t.Errorf("it is joined by %s", got)
	}
}

func TestADraftPublishesNoDescriptionFromAnotherSheet(t *testing.T) {
	acquisitions := func(book *excelize.File) error {
		_, err := book.NewSheet("Gifts")
		return errors.Join(err, book.SetSheetRow("Gifts", "A1", &[]string{"id", "Source", "Rights"}), book.SetSheetRow("Gifts", "A2", &[]string{"1", "Roe", "None"}))
	}
	d := draftOf(t, map[string]string{"a.xlsx": workbook(t, acquisitions, []any{"id", "title", "date", "subject"}, []any{1, "Mill", 1900, "Mills"})})
	if mapped := d.Tables[0].Adding[0].Mapped; len(mapped) != 1 || mapped[0][0].Predicate != "dc:rights" {
		t.Errorf("mapped are %v", mapped)
	}
}

func TestADraftOpensNothingUnderHeadingsThatContradictEachOther(t *testing.T) {
	d := draftOf(t, map[string]string{"a.csv": ",,Restricted,\nid,title,Online,Room\n1,Mill,no,no\n2,Ford,yes,no\n"})
	if got, want := fmt.Sprint(d.Unless, d.Open), "[] []"; got != want {
		t.Errorf("the draft has %s, want %s", got, want)
	}
}
