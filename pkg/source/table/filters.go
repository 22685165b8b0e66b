package table

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/zeebo/xxh3"

	"oaisnap/pkg/edm"
	"oaisnap/pkg/edm/spelling"
	"oaisnap/pkg/source/edmgraph"
)

// This file applies an added table's where, which selects some rows and closes others.

// filter reports whether a row meets the filters that only select. It also returns what those on access
// say of the row, if there are any. It is public only if each has a word for it, so that to empty a cell opens nothing.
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
	if hasEmptyCell && privacy != edmgraph.Private {
		return isSelected, edmgraph.Unmarked
	}
	return isSelected, privacy
}

// markRow says what the filters on access make of a row, so that the memory has it. The row's files stand for it.
// If it has none, and would pass once its cell is emptied, it gets a name from its record and its values.
func (r *rowReader) markRow(e *entry, privacy string) {
	if privacy == "" {
		return
	}
	var names []string
	var digest uint64
	for _, v := range e.values {
		digest += xxh3.HashString(v.text)
		if r.isFile(v) {
			names = append(names, v.text)
		}
	}
	opensEmptyCells := func(f Filter) bool {
		return r.guards[r.sheet.columns[f.Heading]].closesFiles && isAmong(blank, f.Values)
	}
	if names == nil && slices.ContainsFunc(r.table.Where, opensEmptyCells) {
		names = append(names, fmt.Sprintf("%s#row-%x", rowIRI(e.id, r.main.Base), digest))
	}
	for _, name := range names {
		r.out.writePrivacy(e.sheet, name, privacy)
	}
	for i, v := range e.values {
		if privacy == edmgraph.Unmarked && !r.isFile(v) {
			e.values[i].row = names[0]
		}
	}
}

// inClosedRow ends a value of a closed row that might open its record. A rule that keeps things back goes
// by how a value starts, and still fits. One that opens needs the whole value, and no longer does.
const inClosedRow = "; in a closed row"

// onlyRestrictions returns what a closed row says of its record. None of it is published, and none of it can open anything.
// The links to its files stay, for the record is to lose them as it would any withheld file, and so its thumbnail too.
func (r *rowReader) onlyRestrictions(values []value) (kept []value) {
	hasFile := slices.ContainsFunc(values, r.isFile)
	for _, v := range values {
		p := &r.properties[v.property]
		switch {
		case r.isFile(v) && p.Property != edm.Thumbnail:
			kept = append(kept, v)
		case r.isFile(v), !p.mayRestrict, p.mayOpen && known().isOpen(v.text):
		case hasFile && v.isFiltered: // It has closed the file, and says no more.
		case p.mayOpen:
			kept = append(kept, value{property: r.forRules(string(p.predicate.Value)), text: v.text + inClosedRow})
		default:
			kept = append(kept, value{property: r.forRules(string(p.predicate.Value)), text: v.text})
		}
	}
	return kept
}
