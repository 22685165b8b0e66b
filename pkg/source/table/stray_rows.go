package table

import (
	"slices"
	"strings"
)

// This file refuses the rows above a header, which would be lost, and the notes under a table, which would be published.

const standsAboveHeader = "this row stands above the header, and would be lost; move the header to the top, or delete the row"

// checkRowsAbove refuses those that look like the first row under the header, as when a sort took the header in.
func (r *rowReader) checkRowsAbove(first row) {
	column := r.sheet.columns[r.table.ID]
	id := shapeOf(first.cell(column))
	alike := slices.DeleteFunc(slices.Clone(r.sheet.above), func(above row) bool {
		return above.width() < 2 || shapeOf(above.cell(column)) != id
	})
	if len(alike) > 1 || len(alike) == 1 && id.hasDigit {
		r.fault(r.sheet.place(alike[0].number), standsAboveHeader)
	}
}

// noteRowsAbove keeps the ids above the header of an added table, to be refused if one turns out to be a record's.
func (r *rowReader) noteRowsAbove() {
	for _, above := range r.sheet.above {
		if id := above.cell(r.sheet.columns[r.table.ID]); r.table != r.main && above.width() > 1 && id != "" {
			r.above[rowIRI(id, r.main.Base)] = rowPlace{r.sheet, above.number}
		}
	}
}

// footnotes finds a main table's row that has prose for an id, and is short or has nothing else.
type footnotes struct {
	*rowReader
	mostInFull int // the most words that the id of any other row has
	most       int // the most among such rows
	number     int // of the row that has those
}

func (f *footnotes) see(row row) {
	column := f.sheet.columns[f.table.ID]
	isShort := f.sheet.separator != "" && len(row.cells) < len(f.sheet.header.cells)
	isLone := row.width() == column+1 && strings.Join(row.cells[:column], "") == ""
	words := 0
	for word := range strings.FieldsSeq(row.cell(column)) {
		if isLone || !isShort || !shapeOf(word).hasDigit { // A short row may well have a shelfmark with many numbers.
			words++
		}
	}
	switch {
	case !isShort && !isLone:
		f.mostInFull = max(f.mostInFull, words)
	case words > f.most:
		f.most, f.number = words, row.number
	}
	if !isLone {
		f.mostInFull = max(f.mostInFull, 1)
	}
}

func (f *footnotes) refuse() {
	if f.table == f.main && f.mostInFull > 0 && f.most > f.mostInFull+2 {
		f.fault(f.sheet.placeOf(row{number: f.number}, f.table.ID),
			"this looks like a note or the end of a broken row, and would become a record; delete or join it, or fill in the row")
	}
}
