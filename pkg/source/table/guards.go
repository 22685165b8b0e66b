package table

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"oaisnap/pkg/edm"
	"oaisnap/pkg/source/edmgraph"
	"oaisnap/pkg/source/rdf"
)

// guard says how a column may restrict its row, whether its heading or the configuration tells so.
// The zero value is that of an ordinary column.
type guard struct {
	kind          accessKind
	isAboutRights bool
	isLicence     bool // Its heading says so.
	namesHolder   bool // Its heading asks whose the rights are.
	mayRestrict   bool // Any of these holds, or it fills a property that may restrict.
	namesWhole    bool
	isPublished   bool
	closing       []string // the values or the sets that rules keep back
	isTested      bool     // A rule that keeps things back reads it.
	closesFiles   bool     // A filter on it is about access, and does not just select.

	// These say that the configuration takes heed of the cells as they stand.
	decidesAccess, givesRights bool
}

// findGuards returns the guard of each column of the open sheet, and gives each field that of its first.
func (r *rowReader) findGuards(ctx context.Context) []guard {
	s, k := r.sheet, known()
	guards := make([]guard, len(s.header.cells))
	groups := s.groupHeadings()
	for column := range guards {
		guards[column].kind = k.accessKindOf(s.heading(column)).under(k.accessKindOf(groups[column]))
		guards[column].isAboutRights = k.isAboutRights(s.heading(column))
		guards[column].isLicence = k.NamesALicence.fits(headingWords(s.heading(column)))
		guards[column].namesHolder = k.NamesAHolder.fits(headingWords(s.heading(column)))
	}

	for i := range r.fields {
		f := &r.fields[i]
		p := &r.properties[f.property]
		for _, heading := range f.headings {
			g := &guards[s.columns[heading]]
			g.mayRestrict = g.mayRestrict || p.mayRestrict
			g.isTested = g.isTested || f.Tested
			g.isPublished = g.isPublished || !p.isUnpublished
			g.namesWhole = g.namesWhole || p.Property == edm.IsPartOf
			g.closing = append(g.closing, f.Closing...)
		}
		g := &guards[s.columns[f.headings[0]]]
		f.guard = g
		switch {
		case f.From == f.headings[0] && f.Match == nil:
			g.decidesAccess = g.decidesAccess || f.Gated
			g.givesRights = g.givesRights || p.Broad() == edm.RightsText
		case f.Gated && f.Match != nil: // A pattern may lose the words that close.
			g.kind = cmp.Or(g.kind, maySayWhich)
		}
	}
	if r.table.Parent != "" {
		guards[s.columns[r.table.Parent]].namesWhole = true
	}
	// An added row may not open its record unasked, so in a column that another table lists only closed words count.
	for _, f := range r.main.Borrowed {
		if column, found := s.columns[f.From]; found && f.Tested && !guards[column].isTested && !r.filtersBy(column) {
			guards[column].kind = cmp.Or(guards[column].kind, maySayWhich)
		}
	}
	for _, filter := range r.table.Where {
		g := &guards[s.columns[filter.Heading]]
		g.closesFiles = g.kind != saysNothing || g.decidesAccess || r.keepsBack(filter)
		g.isTested = g.isTested || g.closesFiles
		g.decidesAccess = g.decidesAccess || len(r.fields) > 0 // Rows that add nothing can only speak of their records.
	}

	for column := range guards {
		g := &guards[column]
		if g.kind.closesOnYes() && g.givesRights && k.onlyRestrictsUse(s.heading(column)) {
			g.kind = maySayWhich // It is mapped as what it is, so not each of its sentences closes a row.
		}
		if g.kind == mayBeAFact && g.isUnheeded() && r.hasTick(ctx, s.heading(column)) {
			g.kind = ticksOrTells
		}
		g.isAboutRights = g.isAboutRights || g.givesRights || !g.isPublished && column != s.columns[r.table.ID] && k.isAboutRights(groups[column])
		g.mayRestrict = g.mayRestrict || g.kind != saysNothing || g.isAboutRights || g.namesWhole || g.isTested
	}
	return guards
}

// hasTick reports whether any of the table's files has a yes under a heading. A fault on the way is met again with the rows.
func (r *rowReader) hasTick(ctx context.Context, heading string) bool {
	heading = foldHeading(heading)
	if hasYes, isKnown := r.ticked[heading]; isKnown {
		return hasYes
	}
	r.ticked[heading] = slices.ContainsFunc(r.paths, func(path string) bool {
		if path == r.sheet.path {
			return r.sheet.hasYes(ctx, heading)
		}
		other, err := r.open(path)
		if err != nil {
			return false
		}
		defer other.close() //nolint:errcheck // Nothing was written.
		return other.hasYes(ctx, heading)
	})
	return r.ticked[heading]
}

func (s *sheet) hasYes(ctx context.Context, heading string) bool {
	column := slices.IndexFunc(s.header.cells, func(own string) bool { return sameHeading(own, heading) })
	stopAtYes := func(row row) error {
		if known().Access.Yes.fits(row.cell(column)) {
			return errEnough
		}
		return nil
	}
	return column >= 0 && errors.Is(s.eachRow(ctx, stopAtYes), errEnough)
}

func (r *rowReader) filtersBy(column int) bool {
	return slices.ContainsFunc(r.table.Where, func(f Filter) bool { return r.sheet.columns[f.Heading] == column })
}

// keepsBack reports whether a filter is about access, whatever its heading. One that lets an empty cell
// pass is, unless the same rows are added again without it, for then it only sorts them.
func (r *rowReader) keepsBack(filter Filter) bool {
	// A table takes these rows too if each of its filters is one of this table's others, or sorts the same column.
	takesTheseRows := func(other Filter) bool {
		if sameHeading(other.Heading, filter.Heading) {
			return !isAmong(blank, other.Values)
		}
		return slices.ContainsFunc(r.table.Where, func(own Filter) bool {
			return sameHeading(own.Heading, other.Heading) && slices.Equal(own.Values, other.Values)
		})
	}
	return !slices.ContainsFunc(r.main.Added, func(t Table) bool {
		isSameSheet := slices.Equal(t.Files, r.table.Files) && (sameHeading(t.Sheet, r.table.Sheet) || sameHeading(t.Sheet, r.sheet.sheet))
		return isSameSheet && !slices.ContainsFunc(t.Where, func(other Filter) bool { return !takesTheseRows(other) })
	})
}

// A column may speak of access or of rights while the configuration takes no heed of it, as when
// someone adds "Private" to the sheet, or maps "Access" to a property that no rule tests. Its cells
// then become values that no record shows, and the usual rules do the rest: an unknown marking
// holds a record, and words on rights stop an open default.

var rightsText = edm.Expand("dc:rights")

// unheeded is a column on access or rights that no rule of the configuration looks at.
type unheeded struct {
	column, property int
	// ofOthers is the property of the cells that restrict nothing, if they may be closing words that nobody knows. Otherwise it is noProperty.
	ofOthers    int
	restriction func(cell string) string // It returns the value that a cell becomes, or "" if the cell restricts nothing.
	awaitsUse   bool                     // It is on access, and no cell has said anything yet.
}

// addUnheeded gives an entry what its cell in such a column says against it. A column that is still in use has
// a statement even if no cell closes, or the rules would take it for lost and hold every new row.
func (r *rowReader) addUnheeded(e *entry, u *unheeded) {
	cell := r.cellAt(e.row, u.column, r.nothing)
	if cell != "" && u.awaitsUse {
		u.awaitsUse = false
		r.noteInUse(r.properties[u.property].predicate)
	}
	if text := u.restriction(cell); text != "" {
		e.values = append(e.values, value{property: u.property, text: text, column: &r.guards[u.column]})
	} else if cell != "" && u.ofOthers != noProperty {
		e.values = append(e.values, value{property: u.ofOthers, text: cell, column: &r.guards[u.column]})
	}
}

// noteInUse gives a column's predicate a statement. Among several files it has one for each too, so that the loss shows
// if only one lacks it. A file is known by its name without the numbers, which may be a date, and its place among such.
func (r *rowReader) noteInUse(predicate rdf.Term) {
	r.out.writeEvidence(r.sheet, edmgraph.OtherColumns, &predicate, edmgraph.Unmarked)
	if len(r.paths) == 1 {
		return
	}
	name := string(predicate.Value) + "/" + digits.ReplaceAllString(filepath.Base(r.sheet.path), "")
	r.filesWith[name]++
	ofFile := term(fmt.Sprint(name, r.filesWith[name]))
	r.out.writeEvidence(r.sheet, edmgraph.OtherColumns, &ofFile, edmgraph.Unmarked)
}

// hasClosingCell reports whether a row is closed by a column on access that no rule looks at.
func (r *rowReader) hasClosingCell(row row) bool {
	for column, g := range r.guards {
		if g.isUnheeded() && known().mayClose(g.kind, r.cellAt(row, column, r.nothing)) {
			return true
		}
	}
	return false
}

func (r *rowReader) hasCellOnRights(row row) bool {
	for column, g := range r.guards {
		if g.isAboutRights && r.cellAt(row, column, r.nothing) != "" {
			return true
		}
	}
	return false
}

func (g *guard) isUnheeded() bool { return g.kind != saysNothing && !g.decidesAccess }

// speltOut adds its code points to a cell that has only symbols. Rules go by words, and to open a dash must not open a tick.
func speltOut(cell string) string {
	if strings.ContainsFunc(cell, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }) {
		return cell
	}
	return fmt.Sprintf("%s %U", cell, []rune(cell))
}

// findUnheeded returns such columns of the open sheet.
func (r *rowReader) findUnheeded() (found []unheeded) {
	k := known()
	for column, g := range r.guards {
		heading := r.sheet.heading(column)
		if g.isUnheeded() {
			u := unheeded{column: column, property: r.forRules(edmgraph.OtherColumns + "/" + foldHeading(heading)), ofOthers: noProperty, awaitsUse: true}
			u.restriction = func(cell string) string {
				if !k.mayClose(g.kind, cell) {
					return ""
				}
				return "column " + heading + ": " + speltOut(cmp.Or(cell, blank))
			}
			if g.kind == maySayWhich || g.kind == maySayOpen || g.kind == maySayClosed {
				u.ofOthers = r.propertyNumber(edmgraph.OtherCell)
			}
			found = append(found, u)
		}
		if g.isAboutRights && !g.givesRights {
			found = append(found, unheeded{column: column, property: r.forRules(rightsText), ofOthers: noProperty, restriction: func(cell string) string { return cell }})
		}
	}
	return found
}
