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

// markRow says what the filters on access make of a row's files, so that the memory has it. If the row would pass
// once its cell is emptied, its other values are remembered too, under a name made of its record and what it says.
func (r *rowReader) markRow(e *entry, privacy string) {
	if privacy == "" {
		return
	}
	var digest uint64
	hasOtherValues := false
	for _, v := range e.values {
		if !v.column.closesFiles {
			digest += xxh3.HashString(v.text)
		}
		if r.isFile(v) {
			r.out.writeEvidence(e.sheet, v.text, &hasPrivacy, privacy)
		} else {
			hasOtherValues = true
		}
	}
	opensEmptyCells := false
	for _, f := range r.table.Where {
		if r.guards[r.sheet.columns[f.Heading]].closesFiles {
			opensEmptyCells = opensEmptyCells || isAmong(blank, f.Values)
		} else {
			digest += xxh3.HashString(r.cell(e.row, f.Heading))
		}
	}
	if !opensEmptyCells || !hasOtherValues {
		return
	}

	name := fmt.Sprintf("%s#row-%x", rowIRI(e.id, r.main.Base), digest)
	r.out.writeEvidence(e.sheet, name, &hasPrivacy, privacy)
	for i, v := range e.values {
		if privacy == edmgraph.Unmarked && !r.isFile(v) {
			e.values[i].row = name
		}
	}
}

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
		case hasFile && v.column.closesFiles: // It has closed the file, and says no more.
		default:
			kept = append(kept, value{property: r.forRules(string(p.predicate.Value)), text: p.asRestriction(v.text), column: v.column})
		}
	}
	return kept
}
