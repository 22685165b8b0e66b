package table

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

// A workbook stores a date as a count of days. Excelize leaves a negative count as it is, though LibreOffice
// stores the dates before 1900 so. Therefore every date is shown as its count, and is read here.

// dateMark starts such a cell. A key of layouts, a space and the count follow.
const dateMark = "\uFFFB"

var layouts = map[string]string{"day": time.DateOnly, "month": "2006-01", "year": "2006"}

// countingDays returns the number format that makes such cells. Excelize would take the digits of a layout for its own.
func countingDays(precision string) string {
	return `"` + dateMark + precision + ` "0.00000;"` + dateMark + precision + ` -"0.00000`
}

// dateOf returns such a cell as ISO 8601, or as the bare count if that is too large for a date.
func dateOf(cell string, book *excelize.File) string {
	const (
		firstOfMarch1900 = 61
		mostDays         = 2_958_465 // the last of the year 9999
	)
	precision, number, _ := strings.Cut(strings.TrimPrefix(cell, dateMark), " ")
	days, err := strconv.ParseFloat(number, 64)
	if err != nil || math.Abs(days) > mostDays {
		return strings.TrimSuffix(number, ".00000")
	}

	layout := layouts[precision]
	epoch := time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)
	isLibreOffice := book.WorkBook.FileVersion != nil && book.WorkBook.FileVersion.AppName == "Calc"
	switch {
	case book.WorkBook.WorkbookPr != nil && book.WorkBook.WorkbookPr.Date1904:
		epoch = time.Date(1904, time.January, 1, 0, 0, 0, 0, time.UTC)
	case 0 <= days && days < 1: // This is a link to an empty cell, or a time alone, and must not read as a real day.
		return "1900-01-00"[:len(layout)]
	case isLibreOffice || days < 0 || days >= firstOfMarch1900:
	default: // Excel counts a 29th of February in 1900.
		days++
	}
	return epoch.AddDate(0, 0, int(math.Floor(days))).Format(layout)
}
