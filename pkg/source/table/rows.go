package table

import (
	"context"
	"errors"
	"slices"
	"strings"

	"oaisnap/pkg/report"
	"oaisnap/pkg/source/edmgraph"
)

// maxFaults is how many faulty cells one run names.
const maxFaults = 20

// entry is what a row says. Its values are valid until the next row is read.
type entry struct {
	sheet      *sheet
	row        row
	id, parent string
	order      string
	values     []value
	isClosed   bool // A filter on access keeps it back, and its values can only restrict.
}

// rowReader turns the rows of one table into entries, and catches what spreadsheets do to data.
type rowReader struct {
	*reader
	table     *Table
	nothing   []string // those of the table's empty words that can mean nothing else
	paths     []string
	ticked    map[string]bool // what hasTick has found, by heading
	filesWith map[string]int  // what noteInUse has counted

	sheet  *sheet
	fields []field
	guards []guard  // by column
	cells  []string // of the template that is being filled
}

// eachEntry reads all files of a table.
func (r *reader) eachEntry(ctx context.Context, t *Table, visit func(*entry) error) error {
	paths, err := t.paths()
	if err != nil {
		return err
	}
	rows := &rowReader{reader: r, table: t, paths: paths, ticked: map[string]bool{}, filesWith: map[string]int{}}
	rows.nothing = slices.DeleteFunc(slices.Clone(t.Empty), func(word string) bool { return !known().isNothing(word) })
	for _, path := range paths {
		if rows.sheet, err = rows.open(path); err != nil {
			return err
		}
		r.sheets[rows.sheet.name()] = true
		rows.sheet.readWith = r.sheets
		rows.findFields()
		rows.guards = rows.findGuards(ctx)
		if err := errors.Join(rows.readSheet(ctx, visit), rows.sheet.close()); err != nil {
			return err
		}
	}
	return nil
}

// open finds the header of one of the table's files.
func (r *rowReader) open(path string) (*sheet, error) {
	t := r.table
	headings := slices.DeleteFunc([]string{t.ID, t.Parent, t.Order}, func(heading string) bool { return heading == "" })
	for _, f := range t.Fields {
		headings = append(headings, parseTemplate(f.From).headings...)
	}
	for _, filter := range t.Where {
		headings = append(headings, filter.Heading)
	}
	var optional []string
	for _, f := range r.main.Borrowed {
		optional = append(optional, f.From)
	}
	return openWithHeadings(path, t, headings, optional)
}

// findFields readies the table's own fields, and the borrowed ones that the open sheet has a column for.
func (r *rowReader) findFields() {
	r.fields = nil
	for _, f := range r.table.Fields {
		r.fields = append(r.fields, r.newField(f))
	}
	for _, f := range r.table.Borrowed {
		_, hasColumn := r.sheet.columns[f.From]
		isListed := slices.ContainsFunc(r.fields, func(own field) bool { return own.Predicate == f.Predicate })
		if hasColumn && !isListed {
			r.fields = append(r.fields, r.newField(f))
		}
	}
}

// readSheet visits the entry of each sound row of the open sheet, and notes the faults of the others.
func (r *rowReader) readSheet(ctx context.Context, visit func(*entry) error) error {
	s := r.sheet
	headed := s.header.width()
	e := &entry{sheet: s}
	unheeded := r.findUnheeded()
	shifts := r.newShifts()
	empty := true
	notes := &footnotes{rowReader: r}
	r.noteRowsAbove()
	err := s.eachRow(ctx, func(row row) error {
		if len(r.faults) >= maxFaults {
			return errors.New("and perhaps more")
		}
		if !slices.ContainsFunc(row.cells, func(cell string) bool { return !r.isEmpty(strings.TrimSpace(cell)) }) {
			return nil
		}
		isFirst := empty
		empty = false
		if column := s.swallowingCell(row, s.columns[r.table.ID]); column >= 0 {
			r.fault(s.placeOfCell(row, column), "a quote seems to be left open, for the cell holds whole rows; close it, or if the cell is right, save as xlsx")
			return nil
		}
		if r.isHeader(row) {
			r.fault(s.place(row.number), "this is a second header, with other columns than the first; put its rows in a file of their own")
			return nil
		}
		// A separator too many moves each later cell under its neighbour's heading.
		if len(row.cells) > len(s.header.cells) || row.width() > headed {
			r.fault(s.placeOfCell(row, max(row.width()-1, headed)),
				"the row has more cells than there are headings; quote any cell that holds the separator, or give the column a heading")
			return nil
		}
		if column := r.cutColumn(row); column >= 0 {
			r.fault(s.placeOfCell(row, column), "the file ends before this cell, which may restrict its row; if the file is whole, end it with a line break")
			return nil
		}
		shifts.note(row)
		if isFirst {
			r.checkRowsAbove(row)
		}
		notes.see(row)
		e.row = row
		if e.id = r.id(row, r.table.ID); e.id == "" {
			r.fault(s.placeOf(row, r.table.ID), "the row has values and no id; give it one, or delete the row")
			return nil
		}
		isSelected, privacy := r.filter(row)
		// A row that is not selected holds no record, but its file may be named elsewhere too.
		if !isSelected && r.hasClosingCell(row) {
			privacy = edmgraph.Private
		}
		if !isSelected && privacy == "" && !r.hasCellOnRights(row) {
			return nil
		}
		if row.hidden {
			r.tally.Add(s.origin(row.number), report.HiddenRow.Of("", e.id))
		}
		e.parent = r.id(row, r.table.Parent)
		e.order = r.cell(row, r.table.Order)
		e.values = e.values[:0]
		for i := range r.fields {
			r.addValues(e, &r.fields[i])
		}
		r.markRow(e, privacy)
		e.isClosed = privacy == edmgraph.Private
		if e.isClosed {
			e.values = r.onlyRestrictions(e.values)
		}
		for i := range unheeded {
			r.addUnheeded(e, &unheeded[i])
		}
		if !isSelected {
			r.markFileRights(e)
			return nil
		}
		return visit(e)
	})
	for _, place := range shifts.places() {
		r.fault(place, "the row is short, and this cell may belong under a later heading that restricts it or is not published; "+
			"put back any lost separator, quote any line break, or end the row with its empty cells")
	}
	notes.refuse()
	if err == nil && empty {
		r.tally.Add(s.path, report.EmptyDump.Of("", ""))
	}
	return err
}

// isHeader reports whether a row has the id's heading, and most of the others.
func (r *rowReader) isHeader(row row) bool {
	headings := r.sheet.header.cells
	if r.table.Headings != nil || !hasHeading(row.cells, r.table.ID) {
		return false
	}
	others := slices.DeleteFunc(slices.Clone(headings), func(heading string) bool { return heading != "" && hasHeading(row.cells, heading) })
	return 2*len(others) < len(headings)
}
