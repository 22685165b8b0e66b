package table_test

import (
	"archive/zip"
	"errors"
	"io/fs"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

func merging(from, to string) func(*excelize.File) error {
	return func(book *excelize.File) error { return book.MergeCell("Sheet1", from, to) }
}

func TestMergedCellSpeaksForEachOfItsRows(t *testing.T) {
	merge := func(book *excelize.File) error {
		return errors.Join(merging("A1", "C1")(book), merging("C3", "C5")(book))
	}
	expect(t, "1 column:mark yes\n2 column:mark yes", "unpublished: mark", "a.xlsx",
		workbook(t, merge, []any{"Our things"}, []any{"id", "note", "mark"}, []any{1, "", "yes"}, nil, []any{2}, []any{3}))
}

// edited returns a workbook with one of its parts changed.
func edited(t *testing.T, book, part string, edit func(string) string) string {
	t.Helper()
	archive, err := zip.NewReader(strings.NewReader(book), int64(len(book)))
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	packer := zip.NewWriter(&out)
	for _, file := range archive.File {
		text, _ := fs.ReadFile(archive, file.Name)
		if strings.HasSuffix(file.Name, part) {
			text = []byte(edit(string(text)))
		}
		w, _ := packer.Create(file.Name)
		_, _ = w.Write(text)
	}
	_ = packer.Close()
	return out.String()
}

func TestDamagedWorkbookStopsTheBuild(t *testing.T) {
	rows := [][]any{{"id", "title", "note", "mark"}, {1, "A", "ill"}, {2, "B", "", "yes"}}
	sound := workbook(t, nil, rows...)
	cutAt := func(mark string) func(string) string {
		return func(text string) string { return strings.Split(text, mark)[0] }
	}
	breakTag := func(text string) string { return strings.Replace(text, `<c r="D3"`, `<c r=D3"`, 1) }
	formula := func(book *excelize.File) error { return book.SetCellFormula("Sheet1", "D2", `IF(C2="","","yes")`) }
	oldCopy := func(book *excelize.File) error {
		number, _ := book.NewSheet("Old")
		return errors.Join(book.CopySheet(0, number), book.RemoveCol("Sheet1", "D"))
	}
	unworked := edited(t, workbook(t, formula, rows...), "sheet1.xml", func(text string) string { return strings.ReplaceAll(text, ` t="str"`, "") })

	uncalculated := func(book *excelize.File) error {
		return errors.Join(formula(book), book.SetCalcProps(&excelize.CalcPropsOptions{FullCalcOnLoad: new(true)}))
	}
	placeheld := edited(t, workbook(t, uncalculated, rows...), "sheet1.xml", strings.NewReplacer(` t="str"`, "", "</f>", "</f><v>0</v>").Replace)

	for _, c := range [][2]string{
		{"row 2, column D (mark): the formula has no result", placeheld},
		{"sheet Sheet1: the workbook is damaged", edited(t, sound, "sheet1.xml", cutAt(`<c r="D3"`))},
		{"sheet Sheet1: the workbook is damaged", edited(t, sound, "sheet1.xml", cutAt(`<row r="3"`))},
		{"sheet Sheet1: the workbook is damaged", edited(t, sound, "sheet1.xml", breakTag)},
		{"sheet Sheet1: the workbook is damaged", edited(t, sound, "sharedStrings.xml", cutAt("yes"))},
		{"row 2, column D (mark): the cell is merged with one to its left", workbook(t, merging("C2", "D2"), rows...)},
		{"row 2, column D (mark): the formula has no result", unworked},
		{`the sheets "Old" and "Sheet1" both have the columns`, workbook(t, oldCopy, rows...)},
	} {
		if _, err := read(t, "unpublished: mark, properties: {dc:title: title}", "a.xlsx", c[1]); err == nil || !strings.Contains(err.Error(), c[0]) {
			t.Errorf("got %v, want %s", err, c[0])
		}
	}
}

func TestANumberThatIsShownAsWordsStopsTheBuild(t *testing.T) {
	for format, stops := range map[string]bool{`"Yes";;"No"`: true, `[=1]"Yes";[=0]"No"`: true, `;;;`: true, `0;-0;"No"`: false, `General;General`: false} {
		styled := func(book *excelize.File) error {
			style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &format})
			return errors.Join(err, book.SetCellStyle("Sheet1", "B2", "B2", style))
		}
		_, err := read(t, "properties: {dc:identifier: id}", "a.xlsx", workbook(t, styled, []any{"id", "Public"}, []any{1, 0}))
		if (err != nil && strings.Contains(err.Error(), "shows a number as words")) != stops {
			t.Errorf("%s gives %v", format, err)
		}
	}
}

func TestAnotherSheetOfTheWorkbookLeavesAFilterAboutAccess(t *testing.T) {
	people := func(book *excelize.File) error {
		_, err := book.NewSheet("People")
		return errors.Join(err, book.SetSheetRow("People", "A1", &[]string{"id", "name"}))
	}
	const keys = "add: [{files: b.xlsx, id: id, where: {Hold: (blank)}, properties: {edm:isShownBy: file}}, " +
		"{files: b.xlsx, sheet: People, id: id, properties: {dc:creator: name}}]"
	got, err := read(t, keys, "a.csv", "id\n1\n", "b.xlsx", workbook(t, people, []any{"id", "file", "Hold"}, []any{1, "1.jpg", "donor"}))
	if err != nil || !strings.Contains(got, "private") {
		t.Errorf("got %v and %s", err, got)
	}
}

func TestANumberKeepsTheWordsOfItsFormat(t *testing.T) {
	for format, want := range map[string]string{`"MS "General`: "MS 12.5", `General\ "cm"`: "12.5 cm", `General;General`: "12.5"} {
		styled := func(book *excelize.File) error {
			style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &format})
			return errors.Join(err, book.SetCellStyle("Sheet1", "B2", "B2", style))
		}
		expect(t, "1 dc:title "+want, "properties: {dc:title: n}", "a.xlsx", workbook(t, styled, []any{"id", "n"}, []any{1, 12.5}))
		expect(t, "1 dc:title "+strings.Replace(want, ".5", "", 1), "properties: {dc:title: n}", "a.xlsx", workbook(t, styled, []any{"id", "n"}, []any{1, 12}))
	}
}

func TestNoFormatHidesAText(t *testing.T) {
	for _, format := range []string{`0;0;0;`, `0;[Red]0;0;General`, `General;General;General;General`, `0;-0;;@`} {
		styled := func(book *excelize.File) error {
			style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &format})
			return errors.Join(err, book.SetCellStyle("Sheet1", "B2", "B2", style))
		}
		expect(t, "1 dc:title closed", "properties: {dc:title: n}", "a.xlsx", workbook(t, styled, []any{"id", "n"}, []any{1, "closed"}))
	}
}

func TestADateBefore1900IsNoNegativeNumber(t *testing.T) {
	for want, style := range map[string]excelize.Style{
		"1885-03-04": {NumFmt: 14},
		"1885-03":    {CustomNumFmt: new("mmm yyyy")},
		"1885":       {CustomNumFmt: new("yyyy")},
	} {
		format := func(book *excelize.File) error {
			number, err := book.NewStyle(&style)
			return errors.Join(err, book.SetCellStyle("Sheet1", "B2", "B3", number))
		}
		book := workbook(t, format, []any{"id", "date"}, []any{"a", -5414}, []any{"b", -5413.25})
		expect(t, "a dc:date "+want+"\nb dc:date "+want, "properties: {dc:date: date}", "a.xlsx", book)
	}
}

func TestEachProgramCountsTheFirstDaysOf1900InItsOwnWay(t *testing.T) {
	for program, want := range map[string]string{"xl": "1900-02-01", "Calc": "1900-01-31"} {
		saved := func(book *excelize.File) error {
			book.WorkBook.FileVersion.AppName = program
			style, err := book.NewStyle(&excelize.Style{NumFmt: 14})
			return errors.Join(err, book.SetCellStyle("Sheet1", "B2", "B2", style))
		}
		expect(t, "a dc:date "+want, "properties: {dc:date: date}", "a.xlsx", workbook(t, saved, []any{"id", "date"}, []any{"a", 32}))
		expect(t, "a dc:title 1900-01-00", "properties: {dc:title: date}", "a.xlsx", workbook(t, saved, []any{"id", "date"}, []any{"a", 0}))
	}
}
