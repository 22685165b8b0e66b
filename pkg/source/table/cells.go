package table

import (
	"regexp"
	"slices"
	"strings"
)

// This file reads single cells, and refuses those that a spreadsheet program has spoilt.

func (r *rowReader) isEmpty(text string) bool { return text == "" || isAmong(text, r.table.Empty) }

// isAmong reports whether a list has a text, in any letter case.
func isAmong(text string, list []string) bool {
	return slices.ContainsFunc(list, func(word string) bool { return strings.EqualFold(word, text) })
}

var (
	// formulaError fits the errors of Excel, in its languages, and of LibreOffice.
	formulaError = regexp.MustCompile(`^(#[¡¿]?[\p{Lu}/0_]{3,}[!?]|#N/[ABD]|#NV|#{4,}|Err:\d{3})$`)
	exponent     = regexp.MustCompile(`^\d([.,]\d+)?[Ee]\+\d+$`)
)

// cell returns the text under a heading, or "" if there is no heading.
func (r *rowReader) cell(row row, heading string) string {
	if heading == "" {
		return ""
	}
	return r.cellAt(row, r.sheet.columns[heading], r.table.Empty)
}

// guardedCell is cell for what may restrict a row. There "Unknown" or "0" says something, though the table calls it empty.
func (r *rowReader) guardedCell(row row, heading string) string {
	return r.cellAt(row, r.sheet.columns[heading], r.nothing)
}

// cellAt is cell for the number of a column, and the words that mean nothing there.
func (r *rowReader) cellAt(row row, column int, empty []string) string {
	for _, f := range row.flaws {
		if f.left <= column && column <= f.right {
			r.fault(r.sheet.placeOfCell(row, column), "%s", f.message)
		}
	}
	text := row.cell(column)
	switch {
	case text == "" || isAmong(text, empty):
		return ""
	case len(text) > maxCellSize:
		r.fault(r.sheet.placeOfCell(row, column), "the cell passes the limit of %d MiB", maxCellSize>>20)
	case (text[0] == '#' || text[0] == 'E') && formulaError.MatchString(text):
		r.fault(r.sheet.placeOfCell(row, column), "%s is a spreadsheet's error; mend the cell, or list it under empty unless its column may restrict a row", text)
	}
	return text
}

// id returns the id under a heading. It reads 12.0 as 12, since programs write whole numbers so.
func (r *rowReader) id(row row, heading string) string {
	text := r.identifier(row, heading)
	if whole, found := strings.CutSuffix(text, ".0"); found && strings.Trim(whole, "0123456789") == "" {
		return whole
	}
	if isAmong(text, totals) {
		r.fault(r.sheet.placeOf(row, heading), "a row of totals would become a record; delete it")
	} else if strings.HasPrefix(text, "```") {
		r.fault(r.sheet.placeOf(row, heading), "a Markdown fence would become a record; delete it")
	}
	return text
}

var totals = []string{"total", "totals", "total:", "grand total", "subtotal"}

// identifier returns the text under a heading, and refuses a number that has lost its last digits.
func (r *rowReader) identifier(row row, heading string) string {
	text := r.cell(row, heading)
	if strings.Contains(text, "+") && exponent.MatchString(text) {
		r.fault(r.sheet.placeOf(row, heading),
			"%s is a long number that a spreadsheet has rounded; format the column as text, and restore it from an earlier copy", text)
	}
	return text
}

// shape is what the ids of one table are likely to have in common.
type shape struct{ isEmpty, hasSpace, hasDigit bool }

func shapeOf(id string) shape {
	id = strings.TrimSpace(id)
	return shape{isEmpty: id == "", hasSpace: strings.Contains(id, " "), hasDigit: strings.ContainsAny(id, "0123456789")}
}
