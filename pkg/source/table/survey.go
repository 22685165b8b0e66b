package table

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"oaisnap/pkg/edm"
)

// survey is what a file holds.
type survey struct {
	sheet       string
	otherSheets []string
	hasHeader   bool
	rows        int
	columns     []*column
	empty       []string // the words for nothing that it uses
}

// column is what a column holds.
type column struct {
	Heading, Example string

	access     accessKind
	filled     int
	values     []string // the first few that differ
	closed     []string // the words for "private" that it has
	marks      []string // which of the separators it has
	namesType  bool
	dates      map[DateOrder]string // an example that proves each order, and under "" one that needs it
	ids        map[uint64]bool      // the hashes of its values, if it may be the id
	holdsDates bool
}

const (
	mostValues = 12
	shortText  = 60 // the most characters of a heading, and of an example
)

var (
	separators = []string{"|", ";", "::"}
	notHeading = regexp.MustCompile(`^([\d.,/ -]+|https?://.*)$`)
)

// survey reads a file with no configuration. Its header is the first row with the most
// headings that are known, and then with the most cells. If that has no known heading and
// holds a number or a link, the file has no header.
func (k *knowledge) survey(ctx context.Context, path string, t *Table) (*survey, error) {
	const perKnown = maxColumns
	score := func(r row) (points int) {
		for i := range min(len(r.cells), maxColumns) {
			cell := r.cell(i)
			if cell != "" {
				points++
			}
			if cell == "" || len(cell) > shortText {
				continue
			}
			if property, _ := k.term(cell); property != "" || k.mayBeID(cell) {
				points += perKnown
			}
		}
		return points
	}
	s, _, err := openByScore(path, t, score)
	if err != nil {
		return nil, err
	}
	defer s.close() //nolint:errcheck // Nothing was written.

	found := &survey{sheet: s.sheet, otherSheets: s.others}
	found.hasHeader = score(s.header) > perKnown || !slices.ContainsFunc(s.header.cells, notHeading.MatchString)
	groups := s.groupHeadings()
	for i := range s.header.cells {
		c := &column{Heading: s.heading(i), dates: map[DateOrder]string{}}
		if !found.hasHeader {
			c.Heading = letters(i)
		}
		c.access = k.accessKindOf(c.Heading).under(k.accessKindOf(groups[i]))
		if i == 0 || k.mayBeID(c.Heading) {
			c.ids = map[uint64]bool{}
		}
		property, _ := k.term(c.Heading)
		c.holdsDates = isDate(edm.Expand(property)) || strings.Contains(strings.ToLower(c.Heading), "date")
		found.columns = append(found.columns, c)
	}
	if !found.hasHeader {
		s.header = row{}
	}
	err = s.eachRow(ctx, func(r row) error {
		found.rows++
		for i, c := range found.columns {
			if text := r.cell(i); len(text) <= len("null") && k.Empty.fits(text) {
				found.empty = appendNew(found.empty, text)
			} else if text != "" {
				k.count(c, text)
			}
		}
		return nil
	})
	return found, err
}

// count adds a cell to what is known of its column.
func (k *knowledge) count(c *column, text string) {
	c.filled++
	if c.ids != nil {
		c.ids[xxh3.HashString(text)] = true
	}
	for _, mark := range separators {
		if strings.Contains(text, mark) {
			c.marks = appendNew(c.marks, mark)
		}
	}
	if c.holdsDates {
		if _, order, unclear := isoDate(text, ""); order != "" || unclear && yearLast.MatchString(text) {
			c.dates[order] = text
		}
	}
	switch {
	case c.access == mayBeAFact || c.access == maySayOpen || c.access == maySayWhich:
		if k.mayClose(c.access, text) {
			c.closed = appendNew(c.closed, cmp.Or(k.closedWords(text), text))
		}
	case len(text) <= len("not for publication") && k.closedWords(text) == text: // Elsewhere "Private collection" closes nothing.
		c.closed = appendNew(c.closed, text)
	}
	if len(c.values) < mostValues {
		c.values = appendNew(c.values, text)
		c.namesType = c.namesType || namedTypes(text) != nil
	}
	if c.Example == "" {
		c.Example = text
		if characters := []rune(text); len(characters) > shortText {
			c.Example = string(characters[:shortText]) + "…"
		}
	}
}

// appendNew appends a text unless the list has it, in any letter case.
func appendNew(list []string, text string) []string {
	if isAmong(text, list) {
		return list
	}
	return append(list, text)
}

func (s *survey) find(fits func(heading string) bool) *column {
	if i := slices.IndexFunc(s.columns, func(c *column) bool { return fits(c.Heading) }); i >= 0 {
		return s.columns[i]
	}
	return nil
}

func (s *survey) has(heading string) bool {
	return s.find(func(own string) bool { return sameHeading(own, heading) }) != nil
}

// identifies reports whether a column has another value in each row.
func (s *survey) identifies(c *column) bool { return len(c.ids) == s.rows }
