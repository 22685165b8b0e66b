package table

import (
	"cmp"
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
	if r.table == r.main {
		return
	}
	for _, above := range r.sheet.above {
		if id := above.cell(r.sheet.columns[r.table.ID]); above.width() > 1 && id != "" {
			r.above[rowIRI(id, r.main.Base)] = rowPlace{r.sheet, above.number}
		}
	}
}

// footnotes finds a main table's row that has prose for an id, and is short or has nothing else.
type footnotes struct {
	*rowReader
	byWords, withNumbers lengths // A shelfmark has many numbers, so they count only against a row with nothing else.
	fewestInShort        int     // words, which tell what is usual if no row is full
}

// lengths are those of a table's ids.
type lengths struct {
	usual  int // the greatest in a full row
	most   int // the greatest in any other
	number int // of the row that has that
}

func (l *lengths) see(row row, isFull bool, length int) {
	switch {
	case isFull:
		l.usual = max(l.usual, length, 1)
	case length > l.most:
		l.most, l.number = length, row.number
	}
}

func (f *footnotes) see(row row) {
	if f.table != f.main {
		return
	}
	column := f.sheet.columns[f.table.ID]
	isShort := f.sheet.separator != "" && len(row.cells) < len(f.sheet.header.cells)
	isLone := row.width() == column+1 && strings.Join(row.cells[:column], "") == ""
	words, all := 0, 0
	for word := range strings.FieldsSeq(row.cell(column)) {
		all++
		if !shapeOf(word).hasDigit {
			words++
		}
	}
	f.byWords.see(row, !isShort && !isLone, words)
	f.withNumbers.see(row, !isLone, all)
	if isShort && !isLone && (f.fewestInShort == 0 || words < f.fewestInShort) {
		f.fewestInShort = max(words, 1)
	}
}

func (f *footnotes) refuse() {
	f.byWords.usual = cmp.Or(f.byWords.usual, f.fewestInShort)
	for _, l := range []lengths{f.byWords, f.withNumbers} {
		if l.usual > 0 && l.most > l.usual+2 {
			f.fault(f.sheet.placeOf(row{number: l.number}, f.table.ID),
				"this looks like a note or the end of a broken row, and would become a record; delete or join it, or fill in the row")
			return
		}
	}
}
