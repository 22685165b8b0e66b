package table

import (
	"regexp"
	"strconv"
	"strings"
	"time"
)

// DateOrder says how to read 12/10/2021. The zero value does not say.
type DateOrder string

// The orders, as the configuration names them.
const (
	DayFirst   DateOrder = "day-first"
	MonthFirst DateOrder = "month-first"
)

var (
	// timeOfDay is what spreadsheets and databases put after a date.
	timeOfDay = regexp.MustCompile(`(?i)(,? |T)\d\d?:\d\d(:\d\d(\.\d+)?)?( ?[AP]M|Z)?$`)
	yearLast  = regexp.MustCompile(`^(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4})$`)
	// damagedDate fits a date with no century, and one that is left as a count of days.
	damagedDate = regexp.MustCompile(`^(\d\d?[-/.]\d\d?[-/.]\d\d|(\d\d?[- ])?[A-Za-z]{3}-\d\d|\d\d?-[A-Za-z]{3}|\d{5}(\.\d+)?)$`)

	dayLayouts = []string{
		"2006-1-2", "2006/1/2", "2006.1.2", "January 2, 2006", "Jan 2, 2006", "January 2 2006", "Jan. 2, 2006",
		"2 January 2006", "2 Jan 2006", "2-Jan-2006", "Monday, January 2, 2006",
	}
	monthLayouts = []string{"January 2006", "Jan 2006", "Jan-2006", "1/2006"}
)

// isoDate returns a date as ISO 8601, or as it is written if it has no one reading, as
// with "about 1900". It is unclear if a person must say what it means, or if it is not
// in the order that was given. proves is the order that it alone shows.
func isoDate(written string, order DateOrder) (date string, proves DateOrder, unclear bool) {
	if len(written) <= len("2006") || len(written) == len(time.DateOnly) && written[4] == '-' {
		return written, "", false
	}
	text := written
	if strings.Contains(text, ":") {
		text = timeOfDay.ReplaceAllString(text, "")
	}
	if m := yearLast.FindStringSubmatch(text); m != nil {
		first, _ := strconv.Atoi(m[1]) // They are digits.
		second, _ := strconv.Atoi(m[2])
		switch {
		case first > 12:
			proves = DayFirst
		case second > 12:
			proves = MonthFirst
		case first != second && order == "":
			return written, "", true
		}
		layout := "1 2 2006"
		if proves == DayFirst || proves == "" && order == DayFirst {
			layout = "2 1 2006"
		}
		day, err := time.Parse(layout, strings.Join(m[1:], " "))
		if err != nil {
			return written, "", true
		}
		return day.Format(time.DateOnly), proves, proves != "" && order != "" && proves != order
	}
	for _, layout := range dayLayouts {
		if day, err := time.Parse(layout, text); err == nil {
			return day.Format(time.DateOnly), "", false
		}
	}
	for _, layout := range monthLayouts {
		if month, err := time.Parse(layout, text); err == nil {
			return month.Format("2006-01"), "", false
		}
	}
	return written, "", damagedDate.MatchString(text)
}
