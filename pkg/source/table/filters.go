package table

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/zeebo/xxh3"

	"oaisnap/pkg/edm/spelling"
	"oaisnap/pkg/source/edmgraph"
)

// This file applies an added table's where, which selects some rows and closes others.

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

// opensEmptyCells reports whether a closed row would pass a filter on access once its cell is emptied.
func (r *rowReader) opensEmptyCells() bool {
	return slices.ContainsFunc(r.table.Where, func(f Filter) bool {
		return r.guards[r.sheet.columns[f.Heading]].closesFiles && isAmong(blank, f.Values)
	})
}

// rememberRow lets a row with no file be remembered as a file is. It becomes a resource, which is
// named for its record and its values. If it says nothing of its privacy, its values go by last night's.
func (r *rowReader) rememberRow(e *entry, privacy string) {
	var digest uint64
	for _, v := range e.values {
		digest += xxh3.HashString(v.text)
	}
	name := fmt.Sprintf("urn:oaisnap:row:%x", xxh3.HashStringSeed(rowIRI(e.id, r.main.Base), digest))
	r.out.writePrivacy(e.sheet, name, privacy)
	for i := 0; privacy == "" && i < len(e.values); i++ {
		e.values[i].row = name
	}
}

// inClosedRow ends a value of a closed row that might open its record. A rule that keeps things back goes
// by how a value starts, and still fits. One that opens needs the whole value, and no longer does.
const inClosedRow = "; in a closed row"

// onlyRestrictions returns what a closed row with no file, such as a private note, says of its record.
// None of it is published, and none of it can open anything.
func (r *rowReader) onlyRestrictions(values []value) (kept []value) {
	for _, v := range values {
		p := &r.properties[v.property]
		if !p.mayRestrict || p.mayOpen && known().isOpen(v.text) {
			continue
		}
		if p.mayOpen {
			v.text += inClosedRow
		}
		kept = append(kept, value{property: r.forRules(string(p.predicate.Value)), text: v.text})
	}
	return kept
}
