package table

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"oaisnap/pkg/edm"
	"oaisnap/pkg/edm/spelling"
)

// Limits on a file. Past any of them it is refused.
const (
	maxRowsAbove = 50 // the rows with something in them, up to and with the header
	maxRows      = 5_000_000
	maxColumns   = 16_384
	maxCellSize  = 1 << 20
	maxRowSize   = 16 << 20
	maxUnpacked  = 2 << 30
)

// A reading is one way to take a file: a sheet of a workbook, or a text with one separator.
// The header tells which is right.
type reading struct {
	path, sheet string
	separator   string
	areas       []area
	each        func(visit func(row) error) error // It starts from the top each time.
}

// row is a row as a spreadsheet shows it.
type row struct {
	number int
	cells  []string
	hidden bool
	flaws  []flaw

	isUnended bool // It is the last line of a text, and has no line break.
}

// flaw is why the cells from one column to another cannot be read.
type flaw struct {
	left, right int
	message     string
}

func (r row) cell(column int) string {
	if column >= len(r.cells) {
		return ""
	}
	return strings.TrimSpace(r.cells[column])
}

// width is the number of cells up to the last that has something in it.
func (r row) width() int {
	n := len(r.cells)
	for n > 0 && r.cell(n-1) == "" {
		n--
	}
	return n
}

// rowError is a row that cannot be read, after which the rest cannot be trusted.
type rowError struct {
	number  int
	message string
}

func (e *rowError) Error() string { return fmt.Sprintf("row %d: %s", e.number, e.message) }

// name says which file and sheet a reading is of.
func (r *reading) name() string {
	if r.sheet == "" {
		return r.path
	}
	return r.path + ", sheet " + r.sheet
}

// sheet is an open file whose header is found.
type sheet struct {
	reading
	header  row            // Its number is zero if the file has none.
	above   []row          // those over the header that have something in them
	columns map[string]int // by the heading, as the configuration spells it
	others  []string       // the workbook's other sheets in which a header is found
	close   func() error

	readWith map[string]bool // the names of all sheets of its table, and of those that add to that
}

// eachRow visits the rows under the header that have something in them.
func (s *sheet) eachRow(ctx context.Context, visit func(row) error) error {
	areas := overlay{coming: s.areas}
	err := s.each(func(r row) error {
		if r.number > maxRows {
			return &rowError{r.number, fmt.Sprintf("the file passes the limit of %d rows", maxRows)}
		}
		if r.number <= s.header.number {
			return nil
		}
		areas.apply(&r)
		// Files that were joined end to end repeat their header.
		if r.width() == 0 || slices.EqualFunc(r.cells, s.header.cells, sameHeading) {
			return nil
		}
		return cmp.Or(ctx.Err(), visit(r))
	})
	if _, isOfRow := errors.AsType[*rowError](err); isOfRow {
		return fmt.Errorf("%s, %w", s.name(), err)
	}
	return err
}

// heading returns the heading of a column on one line.
func (s *sheet) heading(column int) string {
	return strings.Join(strings.Fields(spelling.Visible(s.header.cell(column))), " ")
}

// foldHeading returns what all spellings of a heading share. Where files were joined, a
// byte-order mark stands before a heading, and makes its quotes part of the cell.
func foldHeading(heading string) string {
	return strings.Trim(edm.FoldText(spelling.Visible(heading)), `"`)
}

// sameHeading compares folded headings. Every row is tried, so most cells are ruled out by their ends first.
func sameHeading(a, b string) bool {
	if a == "" || b == "" {
		return a == b
	}
	firstOfA, _ := utf8.DecodeRuneInString(a)
	firstOfB, _ := utf8.DecodeRuneInString(b)
	if differ(firstOfA, firstOfB) {
		return false
	}
	lastOfA, _ := utf8.DecodeLastRuneInString(a)
	lastOfB, _ := utf8.DecodeLastRuneInString(b)
	return !differ(lastOfA, lastOfB) && foldHeading(a) == foldHeading(b)
}

// differ reports whether two characters are not the same in any letter case, and folding keeps both.
func differ(a, b rune) bool {
	isKept := func(r rune) bool { return '"' < r && r <= '~' || unicode.IsLetter(r) }
	return isKept(a) && isKept(b) && unicode.ToLower(a) != unicode.ToLower(b)
}

func hasHeading(cells []string, heading string) bool {
	return slices.ContainsFunc(cells, func(cell string) bool { return sameHeading(cell, heading) })
}

// place names the row with a number, for a message.
func (s *sheet) place(number int) string {
	if number == 0 {
		return s.name()
	}
	return s.name() + ", row " + strconv.Itoa(number)
}

func (s *sheet) placeOf(r row, heading string) string { return s.placeOfCell(r, s.columns[heading]) }

func (s *sheet) placeOfCell(r row, column int) string {
	return fmt.Sprintf("%s, column %s (%s)", s.place(r.number), letters(column), cmp.Or(s.heading(column), "no heading"))
}

// letters returns what a spreadsheet calls a column.
func letters(column int) string {
	name, _ := excelize.ColumnNumberToName(min(column+1, maxColumns)) // It is in range.
	return name
}

// origin is place without the file's folder, which must not reach anything that is published or mailed.
func (s *sheet) origin(number int) string {
	return strings.TrimPrefix(s.place(number), s.path[:len(s.path)-len(filepath.Base(s.path))])
}
