package table

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/xuri/excelize/v2"

	"oaisnap/pkg/edm"
	"oaisnap/pkg/source/dump"
)

// workbookReadings returns a reading of one sheet of an xlsx file, or of each if none is
// named. A cell reads as it is shown, which is what saving as CSV would give, except that
// dates are ISO 8601.
func workbookReadings(path, sheet string) (readings []reading, done func() error, err error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, nil, err
	}
	limit := min(dump.FreeUnpacking+dump.MaxRatio*info.Size(), maxUnpacked)
	book, err := excelize.OpenFile(path, excelize.Options{UnzipSizeLimit: limit})
	if err == nil && len(book.GetSheetList()) == 0 {
		err = errors.Join(errors.New("it has no sheets"), book.Close())
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%s cannot be read as an xlsx workbook: %w", path, err)
	}
	adjustFormats(book)
	calculation := book.WorkBook.CalcPr
	isUncalculated := calculation != nil && calculation.FullCalcOnLoad != nil && *calculation.FullCalcOnLoad
	var hidden []reading // They come last, since the first of equal sheets is taken, and these are likely old copies.
	for _, s := range book.WorkBook.Sheets.Sheet {
		if sheet != "" && edm.FoldText(sheet) != edm.FoldText(s.Name) {
			continue
		}
		each := func(visit func(row) error) error { return eachSheetRow(book, s.Name, limit, visit) }
		// The first row makes excelize load all texts, which takes as long as the check, so both go at once.
		var loading sync.WaitGroup
		loading.Go(func() { _ = each(func(row) error { return errEnough }) }) // A fault in it is met again with the header.
		areas, err := checkSheet(path, s.ID, isUncalculated)
		loading.Wait()
		if err != nil {
			defer book.Close()
			return nil, nil, fmt.Errorf("%s, sheet %s: the workbook is damaged, so export or save it again: %w", path, s.Name, err)
		}
		r := reading{path: path, sheet: s.Name, areas: areas, each: each}
		if s.State == "" || s.State == "visible" {
			readings = append(readings, r)
		} else {
			hidden = append(hidden, r)
		}
	}
	readings = append(readings, hidden...)
	if len(readings) == 0 {
		defer book.Close()
		return nil, nil, fmt.Errorf("%s has no sheet %q, only %q", path, sheet, book.GetSheetList())
	}
	return readings, book.Close, nil
}

// eachSheetRow stops when the cells hold more bytes than the limit, since any number of
// them can share one long text.
func eachSheetRow(book *excelize.File, sheet string, limit int64, visit func(row) error) error {
	rows, err := book.Rows(sheet)
	if err != nil {
		return err
	}
	defer rows.Close()
	var size int64
	for number := 1; rows.Next(); number++ {
		hidden := rows.GetRowOpts().Hidden
		cells, err := rows.Columns()
		if err != nil {
			return &rowError{number, err.Error()}
		}
		var flaws []flaw
		for i, cell := range cells {
			if strings.HasSuffix(cell, unreadable) {
				flaws = append(flaws, flaw{i, i, "the cell's format shows a number as words, or hides it; type the words, or save as CSV"})
			}
			if strings.HasPrefix(cell, dateMark) {
				cell = dateOf(cell, book)
			}
			size += int64(len(cell)) + 1
			cells[i] = strings.ReplaceAll(cell, "\r\n", "\n")
		}
		if size > limit {
			return &rowError{number, fmt.Sprintf("the cells pass the limit of %d MiB for a workbook of this size", limit>>20)}
		}
		if err := visit(row{number: number, cells: cells, hidden: hidden, flaws: flaws}); err != nil {
			return err
		}
	}
	return rows.Error()
}

// formatLiterals fits the parts of a number format that stand for themselves or pad, or name a colour or a locale.
var formatLiterals = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|[\\_*].`)

// general fits that word in a format with one section, where it is no literal.
var general = regexp.MustCompile(`^((?:"[^"]*"|[^";])*?)(?i:general)`)

// hidesText fits a format whose fourth section has no place for a cell's text. Its group is the other three.
var hidesText = regexp.MustCompile(`^((?:(?:"[^"]*"|[^";])*;){2}(?:"[^"]*"|[^";])*);[^@]*$`)

// unreadable is what a number shows whose format chooses among words, as "Yes";;"No" does.
// Excelize would give a zero the first of them.
const unreadable = "\uFFFC"

// adjustFormats changes the workbook's formats, in memory, so that dateOf gets all dates. One that shows
// only a year, or a month and a year, still does: the rest of such a date was never typed.
func adjustFormats(book *excelize.File) {
	if book.Styles == nil || book.Styles.CellXfs == nil {
		return
	}
	// These are the numbers of the formats that ECMA-376 builds in, with the East Asian ones.
	const monthAndYear = 17
	days := []int{14, 15, 16, 22, 27, 28, 29, 30, 31, 36, 50, 51, 54, 57, 58}

	// These two formats are valid, and are rewritten below like any other.
	dayStyle, _ := book.NewStyle(&excelize.Style{CustomNumFmt: new("yyyy-mm-dd")})
	monthStyle, _ := book.NewStyle(&excelize.Style{CustomNumFmt: new("yyyy-mm")})
	styles := book.Styles.CellXfs.Xf
	for i, style := range styles {
		if style.NumFmtID != nil && *style.NumFmtID == monthAndYear {
			styles[i].NumFmtID = styles[monthStyle].NumFmtID
		} else if style.NumFmtID != nil && slices.Contains(days, *style.NumFmtID) {
			styles[i].NumFmtID = styles[dayStyle].NumFmtID
		}
	}
	if book.Styles.NumFmts == nil {
		return
	}
	for _, format := range book.Styles.NumFmts.NumFmt {
		format.FormatCode = hidesText.ReplaceAllString(format.FormatCode, "$1")
		code := strings.ToLower(formatLiterals.ReplaceAllString(format.FormatCode, ""))
		switch {
		case strings.HasPrefix(strings.TrimSpace(code), ";"):
			format.FormatCode = `"` + unreadable + `"`
		case strings.Contains(code, "general"):
			format.FormatCode = general.ReplaceAllString(format.FormatCode, "${1}0.##########") // Beside General, excelize drops all literals.
		case strings.Contains(code, "d"):
			format.FormatCode = countingDays("day")
		case strings.Contains(code, "y") && strings.Contains(code, "m"):
			format.FormatCode = countingDays("month")
		case strings.Contains(code, "y"):
			format.FormatCode = countingDays("year")
		default:
			continue
		}
		format.FormatCode16 = ""
	}
}
