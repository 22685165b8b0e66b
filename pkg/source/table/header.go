package table

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

var errEnough = errors.New("enough rows are read")

// openByScore opens a file at its header, which is the first row, in any reading, with the highest score.
// The rival is another sheet that scores over half as much, and so may be the one that is meant.
func openByScore(path string, t *Table, score func(row) int) (_ *sheet, rival string, err error) {
	s := &sheet{close: func() error { return nil }}
	readings := textReadings(path, t.Encoding)
	switch strings.ToLower(filepath.Ext(path)) {
	case ".xlsx", ".xlsm":
		if readings, s.close, err = workbookReadings(path, t.Sheet); err != nil {
			return nil, "", err
		}
	case ".xls", ".ods", ".numbers":
		return nil, "", fmt.Errorf("%s is in a form that is not read; save it as xlsx or CSV", path)
	}

	best, bestTotal := 0, 0
	bestOfSheet := map[string]int{}
	var failures []error
	for _, r := range readings {
		var seen []row
		top, topRow, total := 0, 0, 0
		err := r.each(func(candidate row) error {
			if candidate.width() == 0 {
				return nil
			}
			points := score(candidate)
			total += points
			if points > top {
				top, topRow = points, len(seen)
			}
			if seen = append(seen, candidate); len(seen) == maxRowsAbove {
				return errEnough
			}
			return nil
		})
		bestOfSheet[r.sheet] = max(bestOfSheet[r.sheet], top)
		// With no header, one cell with commas must not outweigh the tabs of all rows.
		if top > best || top == best && t.Headings != nil && total > bestTotal {
			best, bestTotal = top, total
			s.reading, s.header, s.above = r, seen[topRow], seen[:topRow]
		}
		if err != nil && !errors.Is(err, errEnough) {
			failures = append(failures, fmt.Errorf("%s, %w", r.name(), err))
		}
	}
	for _, r := range readings {
		if r.sheet != s.sheet && bestOfSheet[r.sheet] > 0 {
			s.others = append(s.others, r.sheet)
		}
		if r.sheet != s.sheet && 2*bestOfSheet[r.sheet] > best {
			rival = r.sheet
		}
	}
	switch {
	case best == 0 && len(failures) == len(readings):
		err = failures[0]
	case t.Headings != nil && (best == 0 || s.separator != "" && best < len(t.Headings)):
		err = fmt.Errorf("%s has no row with the %d cells that headings names", path, len(t.Headings))
	case best == 0 && t.ID != "":
		err = fmt.Errorf("%s has no header: none of its first %d rows has a cell %q", path, maxRowsAbove, t.ID)
	case best == 0:
		err = fmt.Errorf("%s has no header", path)
	case len(s.header.cells) > maxColumns:
		err = fmt.Errorf("%s passes the limit of %d columns", s.name(), maxColumns)
	default:
		return s, rival, nil
	}
	return nil, "", errors.Join(err, s.close())
}

// openWithHeadings opens a file of a table, and finds the column of each of some headings.
// The file may lack the optional ones.
func openWithHeadings(path string, t *Table, headings, optional []string) (*sheet, error) {
	wanted := map[string]bool{}
	for _, heading := range headings {
		wanted[foldHeading(heading)] = true
	}
	s, rival, err := openByScore(path, t, func(r row) int {
		if t.Headings != nil {
			return min(len(r.cells), len(t.Headings))
		}
		found := map[string]bool{}
		for _, cell := range r.cells {
			if heading := foldHeading(cell); wanted[heading] {
				found[heading] = true
			}
		}
		return len(found)
	})
	if err != nil {
		return nil, err
	}
	if t.Headings != nil {
		s.header = row{cells: t.Headings}
		s.above = nil
	}
	s.lowerHeadings(optional)

	var faults []error
	if rival != "" {
		faults = append(faults, fmt.Errorf("%s: the sheets %q and %q both have the columns; name one with sheet", path, s.sheet, rival))
	}
	places := map[string][]int{}
	for i, cell := range s.header.cells {
		heading := foldHeading(cell)
		places[heading] = append(places[heading], i)
	}
	s.columns = map[string]int{}
	for _, heading := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(headings, optional)))) {
		switch found := places[foldHeading(heading)]; len(found) {
		case 0:
			if !slices.Contains(headings, heading) {
				continue
			}
			faults = append(faults, fmt.Errorf("%s: there is no column %q, which tables names; put it back, or take it out of the configuration",
				s.place(s.header.number), heading))
		case 1:
			s.columns[heading] = found[0]
		default:
			faults = append(faults, fmt.Errorf("%s: the columns %s and %s are both headed %q; rename one",
				s.place(s.header.number), letters(found[0]), letters(found[1]), heading))
		}
	}
	if faults != nil {
		return nil, errors.Join(append(faults, s.close())...)
	}
	return s, nil
}

// lowerHeadings gives a column with no heading the nearest text above it, if that may restrict or is
// one of some headings. A heading that is merged downwards stands there.
func (s *sheet) lowerHeadings(headings []string) {
	isTaken := map[int]bool{}
	for _, higher := range slices.Backward(s.above) {
		// A workbook leaves out the empty cells that end its header, so that may go on as far as the higher row does without a gap.
		for column := 0; column < len(s.header.cells) || higher.cell(column) != ""; column++ {
			text := higher.cell(column)
			if text == "" || s.header.cell(column) != "" || isTaken[column] {
				continue
			}
			isTaken[column] = true
			if known().accessKindOf(text) != saysNothing || known().isAboutRights(text) || hasHeading(headings, text) {
				s.header.cells = append(s.header.cells, make([]string, max(0, column+1-len(s.header.cells)))...)
				s.header.cells[column] = text
			}
		}
	}
}

// groupHeadings returns, by column, the heading that may be merged over it from the left: one in the header
// for a column with none, or else one in the row above. A title, which fills that row alone or starts it with many words, is not carried on.
func (s *sheet) groupHeadings() []string {
	var higher row
	if last := len(s.above) - 1; last >= 0 && s.above[last].width() > 1 {
		higher = s.above[last]
	}
	groups := make([]string, len(s.header.cells))
	var inHeader, inHigher string
	for column := range groups {
		inHeader = cmp.Or(s.header.cell(column), inHeader)
		if isTitle := column == 0 && len(strings.Fields(higher.cell(0))) > 2; !isTitle {
			inHigher = cmp.Or(higher.cell(column), inHigher)
		}
		groups[column] = cmp.Or(higher.cell(column), inHigher)
		if s.header.cell(column) == "" {
			groups[column] = cmp.Or(groups[column], inHeader)
		}
	}
	return groups
}
