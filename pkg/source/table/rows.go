package table

import (
	"cmp"
	"context"
	"errors"
	"html"
	"slices"
	"strings"

	"oaisnap/pkg/edm"
	"oaisnap/pkg/edm/rights"
	"oaisnap/pkg/edm/spelling"
	"oaisnap/pkg/report"
	"oaisnap/pkg/source/edmgraph"
	"oaisnap/pkg/source/rdf"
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
	isClosed   bool // A filter on access keeps it back, and its values are only the links to its files.
}

// field is a Field that is ready to be filled.
type field struct {
	Field
	template
	property  int
	isGuarded bool // Its values may restrict a row.
	forRules  int  // the unpublished twin of the property, if it is guarded
}

// rowReader turns the rows of one table into entries, and catches what spreadsheets do to data.
type rowReader struct {
	*reader
	table   *Table
	nothing []string // those of the table's empty words that can mean nothing else

	sheet  *sheet
	fields []field
	guards []guard  // by column
	cells  []string // of the template that is being filled
}

func (r *reader) newField(f Field) field {
	ready := field{Field: f, template: parseTemplate(f.From), property: r.propertyNumber(f.Predicate)}
	ready.isGuarded = f.Tested || r.properties[ready.property].Broad() == edm.RightsText
	if ready.isGuarded {
		predicate, _ := rdf.CutUnpublished(f.Predicate)
		ready.forRules = r.propertyNumber(rdf.Unpublished(predicate))
	}
	return ready
}

// eachEntry reads all files of a table.
func (r *reader) eachEntry(ctx context.Context, t *Table, visit func(*entry) error) error {
	rows := &rowReader{reader: r, table: t}
	rows.nothing = slices.DeleteFunc(slices.Clone(t.Empty), func(word string) bool { return !known().isNothing(word) })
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

	paths, err := t.paths()
	if err != nil {
		return err
	}
	for _, path := range paths {
		if rows.sheet, err = openWithHeadings(path, t, headings, optional); err != nil {
			return err
		}
		rows.findFields()
		rows.guards = rows.findGuards()
		if err := errors.Join(rows.readSheet(ctx, visit), rows.sheet.close()); err != nil {
			return err
		}
	}
	return nil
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
	shifts := newShifts(s, r.guards, s.columns[r.table.ID])
	empty := true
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
		shifts.note(row)
		if isFirst {
			r.checkRowsAbove(row)
		}
		e.row = row
		if e.id = r.id(row, r.table.ID); e.id == "" {
			r.fault(s.placeOf(row, r.table.ID), "the row has values and no id; give it one, or delete the row")
			return nil
		}
		isSelected, privacy := r.filter(row)
		if !isSelected && privacy == "" {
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
		for _, v := range e.values {
			if p := &r.properties[v.property]; privacy != "" && v.isLink && p.isFile() {
				r.out.writePrivacy(s, v.text, privacy)
			}
		}
		if !isSelected {
			return nil
		}
		if e.isClosed = privacy == edmgraph.Private; e.isClosed {
			// The record is to lose these links as it would any withheld file, and so its thumbnail too.
			e.values = slices.DeleteFunc(e.values, func(v value) bool {
				p := &r.properties[v.property]
				return !v.isLink || !p.isFile() || p.Property == edm.Thumbnail
			})
			if len(e.values) == 0 {
				return nil
			}
			return visit(e)
		}
		for _, u := range unheeded {
			if text := u.restriction(r.cellAt(row, u.column, r.nothing)); text != "" {
				e.values = append(e.values, value{property: u.property, text: text})
			}
		}
		return visit(e)
	})
	for _, place := range shifts.places() {
		r.fault(place, "the row is short, and this cell may belong under a later heading about access or rights; "+
			"put back any lost separator, quote any line break, or end the row with its empty cells")
	}
	if err == nil && empty {
		r.tally.Add(s.path, report.EmptyDump.Of("", ""))
	}
	return err
}

// checkRowsAbove refuses those that look like the first row under the header, as when a sort took the header in.
func (r *rowReader) checkRowsAbove(first row) {
	column := r.sheet.columns[r.table.ID]
	id := shapeOf(first.cell(column))
	alike := slices.DeleteFunc(slices.Clone(r.sheet.above), func(above row) bool {
		return above.width() < 2 || shapeOf(above.cell(column)) != id
	})
	if len(alike) > 1 || len(alike) == 1 && id.hasDigit {
		r.fault(r.sheet.place(alike[0].number), "this row stands above the header, and would be lost; move the header to the top, or delete the row")
	}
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

// filter reports whether a row meets the filters that only select. It also returns what those on access
// say of the row's files. They are public only if each has a word for it, so that to empty a cell opens none.
func (r *rowReader) filter(row row) (isSelected bool, privacy string) {
	isSelected = true
	hasEmptyCell := false
	for i := 0; i < len(r.table.Where) && len(r.fields) > 0; i++ {
		filter := r.table.Where[i]
		isOnAccess := r.guards[r.sheet.columns[filter.Heading]].closesFiles
		read := r.cell
		if isOnAccess {
			read = r.guardedCell
		}
		cell := read(row, filter.Heading)
		isCell := func(value string) bool { return value != blank && spelling.Words(value) == spelling.Words(cell) }
		fits := isAmong(cmp.Or(cell, blank), filter.Values) || slices.ContainsFunc(filter.Values, isCell)
		switch {
		case !isOnAccess:
			isSelected = isSelected && fits
		case !fits:
			privacy = edmgraph.Private
		case cell == "":
			hasEmptyCell = true
		default:
			privacy = cmp.Or(privacy, edmgraph.Public)
		}
	}
	if hasEmptyCell && privacy == edmgraph.Public {
		return isSelected, ""
	}
	return isSelected, privacy
}

// addValues fills a field's template once for each value of its first column. If any of its
// cells is empty, it publishes nothing, but the rules still get what a guarded field has left.
func (r *rowReader) addValues(e *entry, f *field) {
	p := &r.properties[f.property]
	read := r.cell
	if p.Broad() == dcIdentifier {
		read = r.identifier
	} else if f.isGuarded {
		read = r.guardedCell
	}
	first := read(e.row, f.headings[0])
	splits := f.Split != "" && (p.Broad() != edm.RightsText || isListOfStatements(first, f.Split))
	for more := first != "" || f.isGuarded; more; {
		part := first
		more = false
		if splits {
			part, first, more = cutValue(first, f.Split)
		}
		r.cells = append(r.cells[:0], f.pick(strings.TrimSpace(part)))
		for _, heading := range f.headings[1:] {
			r.cells = append(r.cells, read(e.row, heading))
		}
		if isAmong(r.cells[0], f.Empty) {
			continue
		}
		if slices.ContainsFunc(r.cells, r.isEmpty) {
			if f.isGuarded && slices.ContainsFunc(r.cells, func(cell string) bool { return cell != "" && !isAmong(cell, r.nothing) }) {
				e.values = append(e.values, value{property: f.forRules, text: strings.TrimSpace(f.fill(r.cells))})
			}
			continue
		}

		v := value{property: f.property, language: f.Language}
		switch {
		case p.isAddress:
			v.text = f.address(r.cells, r.table.Base)
			v.isLink = edm.IsHTTP(v.text) || isIRI(v.text) || strings.HasPrefix(v.text, "file:")
		case p.isDate:
			written := f.fill(r.cells)
			date, _, unclear := isoDate(written, r.table.Dates)
			if unclear {
				r.tally.Add(e.sheet.origin(e.row.number), report.UnclearDate.Of(p.String(), written))
			}
			v.text = date
		case p.Property == edm.Type:
			written := f.fill(r.cells)
			v.text = cmp.Or(namedType(written), written)
		default:
			v.text = f.fill(r.cells)
			v.isLink = !p.isUnpublished && p.Range().Link && isIRI(v.text)
		}
		e.values = append(e.values, v)
	}
}

// cutValue is [strings.Cut], but passes over the semicolon that ends an entity such as &amp;.
func cutValue(cell, separator string) (first, rest string, found bool) {
	for {
		piece, after, found := strings.Cut(cell, separator)
		entity := piece[max(strings.LastIndexByte(piece, '&'), 0):]
		if !found || separator != ";" || !strings.HasPrefix(entity, "&") || strings.HasSuffix(html.UnescapeString(entity+";"), ";") {
			return first + piece, after, found
		}
		first += piece + separator
		cell = after
	}
}

// isListOfStatements reports whether a cell about rights may be split. A licence that words
// qualify, as in "CC BY 4.0; text only", would allow more without them. Only a program writes ||.
func isListOfStatements(cell, separator string) bool {
	isWords := func(piece string) bool {
		piece = strings.TrimSpace(piece)
		return piece != "" && !isIRI(piece) && rights.Recognise(piece) == ""
	}
	return separator == "||" || !slices.ContainsFunc(strings.Split(cell, separator), isWords)
}

var dcIdentifier = edm.Named("dc:identifier")

// pick returns what the field's pattern takes of a value.
func (f *field) pick(text string) string {
	if f.Match == nil {
		return text
	}
	groups := f.Match.FindStringSubmatch(text)
	switch len(groups) {
	case 0:
		return ""
	case 1:
		return text
	}
	return strings.TrimSpace(groups[1])
}
