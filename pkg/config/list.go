package config

import (
	"encoding/csv"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"oaisnap/pkg/catalogue/restrict"
	"oaisnap/pkg/edm"
)

// ReadList returns the names in a file that is written as exclude.file is. It gives only the
// likeliest reading of each line, since with --release-list a second reading could release too much.
func ReadList(path string) ([]string, error) { return readList(path, false) }

// ReadTakedowns is [ReadList], but gives every name that counts in a line. It refuses a line
// that may have one name or several, since harvesters act on a takedown at once.
func ReadTakedowns(path string) ([]string, error) { return readList(path, true) }

func readList(path string, everyName bool) ([]string, error) {
	l := newLoader(path, Default())
	data, err := l.readListText(path)
	if err != nil {
		return nil, err
	}
	var names []string
	rows := parseText(l, path, data, new(listParser).parse)
	for _, row := range rows[bodyStart(rows):] {
		switch {
		case everyName && row.doubtful != "":
			l.keep(fmt.Errorf("%s: %q may be a second name or a remark; put each name on a line of its own, "+
				"or start the file with a heading such as identifier,reason", row.entry.Place, row.doubtful))
		case everyName && len(row.names) > 0:
			names = append(names, row.names...)
		case row.entry.Text != "":
			names = append(names, row.entry.Text)
		}
	}
	return names, l.err
}

// listedExclusions reads exclude.file. A heading stays among the entries, in case it is none.
func (l *loader) listedExclusions(file text) (entries []restrict.Entry) {
	rows := parseLines(l, file, new(listParser).parse)
	// A heading in words that we do not know shows by differing from all the lines below it.
	if len(rows) > 1 && rows[0].isWords && !slug.MatchString(rows[0].entry.Text) && !slices.ContainsFunc(rows[1:], func(row listRow) bool { return row.isWords }) {
		rows[0].isHeading = true
	}
	start := bodyStart(rows)
	for i, row := range rows {
		row.entry.Expected = row.entry.Expected || i < start
		entries = append(entries, row.entry)
	}
	return entries
}

// bodyStart returns the index of the row after the heading. What stands above a heading is a title.
func bodyStart(rows []listRow) (start int) {
	for i, row := range rows {
		if row.isHeading {
			start = i + 1
		}
	}
	return start
}

// listRow is a line of a list of identifiers, which may be a spreadsheet's.
type listRow struct {
	entry     restrict.Entry
	names     []string // its IRIs, and the cells that look like names
	doubtful  string   // one of those cells that may as well be a remark
	isWords   bool     // It has neither a digit nor an IRI.
	isHeading bool
}

// listParser reads the lines of one list.
type listParser struct {
	column    int  // of the identifiers, as the heading says
	separator rune // of the heading's columns, or 0
	isNamed   bool // A heading has said so, and then no other column counts.
	inBody    bool // No heading can follow.
}

var (
	// identifierHeadings are what people, spreadsheets and SPARQL results call the column of identifiers.
	// The surest come first, so that "Donor ID" or "Item" cannot hide an "Object ID" to its right.
	identifierHeadings = []*regexp.Regexp{
		regexp.MustCompile(`(?i)^\??((object|item|record|oai|dc)[ _:.-]?id|((object|item|record|oai|dc)[ _:.-]?)?(pid|ark|iri|uri|identifier))s?$`),
		regexp.MustCompile(`(?i)^\??(s|cho|handle|((object|item|record)[ _-]?)?urls?)$`),
		regexp.MustCompile(`(?i)^(accession|object|inventory|catalog(ue)?)[ _-]?(no\.?|nr\.?|numbers?)$`),
		regexp.MustCompile(`(?i)^\??ids?$`), // A form or a log numbers its own rows so.
		regexp.MustCompile(`(?i)^\??(item|object|record|.*[ _:-](id|pid|ark|iri|uri|url|identifier)s?)$`),
	}
	// separatorLine tells Excel how the columns are parted.
	separatorLine = regexp.MustCompile(`^sep=.?$`)
	slug          = regexp.MustCompile(`^\p{Ll}+(-\p{Ll}+)+$`)
	rowNumber     = regexp.MustCompile(`^\d+$`)
)

// identifierColumn returns the column that a heading names as that of the identifiers, or -1.
func identifierColumn(headings []string) int {
	for _, pattern := range identifierHeadings {
		if i := slices.IndexFunc(headings, pattern.MatchString); i >= 0 {
			return i
		}
	}
	return -1
}

// parse gives a line all the readings that it may have. Should the one that is meant be
// missed, its record would be published.
func (p *listParser) parse(line listLine) (listRow, error) {
	entry := restrict.Entry{Place: line.place, Expected: line.expected}
	if !p.inBody && separatorLine.MatchString(line.text) {
		entry.Text = line.text
		return listRow{entry: entry, isHeading: true}, nil
	}
	text := strings.TrimRightFunc(line.row, isFiller)
	all := cellsOf(line.row, p.separator)
	cells := all
	for len(cells) > 1 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	// A line that was typed in has no separators, and then its one cell counts.
	if p.isNamed && len(all) > max(1, p.column) && all[p.column] == "" {
		return listRow{}, errors.New("the column of identifiers is empty in this line; fill it, or delete the line")
	}
	links := linksIn(cells)
	entry.Expected = entry.Expected || slices.ContainsFunc(cells, func(cell string) bool { return strings.EqualFold(cell, "expected") })

	row := listRow{isWords: links == nil && !strings.ContainsAny(text, "0123456789")}
	named := identifierColumn(cells)
	row.isHeading = named >= 0 && row.isWords && !p.inBody
	p.inBody = p.inBody || len(cells) > 1 || !row.isWords

	if p.isNamed && !row.isHeading && len(cells) > 1 && p.column < len(cells) {
		own := linksIn(cells[p.column : p.column+1])
		entry.Ignored = slices.DeleteFunc(links, func(link string) bool { return slices.Contains(own, link) })
		links = own
	}
	row.names = links
	readings := slices.Clone(links)
	// A number beside a link is that of the row.
	if p.column < len(cells) && (links == nil || !rowNumber.MatchString(cells[p.column])) {
		readings = append(readings, cells[p.column])
	}
	if !p.isNamed && slices.Contains(readings, cells[0]) && linksIn(cells[:1]) == nil {
		row.addNamesLikeTheFirst(cells)
		readings = append(readings, row.names...)
	}
	readings = append(readings, bare(text)) // An identifier may have commas of its own.
	for _, reading := range readings {
		switch {
		case entry.Text == "":
			entry.Text = reading
		case reading != entry.Text && reading != "" && !slices.Contains(entry.Also, reading):
			entry.Also = append(entry.Also, reading)
		}
	}
	if row.isHeading {
		p.column = named
		p.separator = separatorOf(line.row, 0)
		p.isNamed = len(cells) > 1
	}
	row.entry = entry
	return row, nil
}

var (
	date      = regexp.MustCompile(`^(\d{4}[/-]\d\d[/-]\d\d|\d\d?[./-]\d\d?[./-]\d{4})$`)
	capitals  = regexp.MustCompile(`\p{Lu}+`)
	lowercase = regexp.MustCompile(`\p{Ll}+`)
)

// stemOf returns what stands before a name's first digit. Words with no digit, and dates, are no such names.
func stemOf(name string) (stem string, isName bool) {
	i := strings.IndexAny(name, "0123456789")
	return name[:max(i, 0)], i >= 0 && !date.MatchString(name)
}

// shapeOf returns the same for stems such as "MS " and "PH ", but not for "until ".
func shapeOf(stem string) string {
	return lowercase.ReplaceAllString(capitals.ReplaceAllString(stem, "A"), "a")
}

// addNamesLikeTheFirst reads a line with no heading, since in "ms2, ms3" the second cell is no reason.
func (row *listRow) addNamesLikeTheFirst(cells []string) {
	first := cells[0]
	firstStem, isName := stemOf(first)
	if !isName {
		return
	}
	row.names = append(row.names, first)
	for _, cell := range cells[1:] {
		for name := range strings.FieldsFuncSeq(cell, func(r rune) bool { return r == ',' || r == ';' }) {
			name = bare(name)
			stem, isName := stemOf(name)
			hasSameStem := strings.EqualFold(stem, firstStem)
			if !isName || !hasSameStem && shapeOf(stem) != shapeOf(firstStem) {
				continue
			}
			row.names = append(row.names, name)
			// A bare number may be a year, a count or that of the row.
			if !hasSameStem || name != cell || rowNumber.MatchString(name) || rowNumber.MatchString(first) {
				row.doubtful = name
			}
		}
	}
}

// separatorOf returns what parts a line's cells, or 0. That is the heading's separator if the line
// has it, since a spreadsheet that writes semicolons leaves a cell's commas unquoted, and the
// reverse. Otherwise it is a tab, or else whichever of comma and semicolon comes first.
func separatorOf(line string, ofHeading rune) rune {
	unquoted := quoted.ReplaceAllString(line, "")
	for _, separator := range []rune{ofHeading, '\t'} {
		if strings.ContainsRune(unquoted, separator) {
			return separator
		}
	}
	if i := strings.IndexAny(unquoted, ",;"); i >= 0 {
		return rune(unquoted[i])
	}
	return 0
}

// cellsOf splits a line at its separator.
func cellsOf(line string, ofHeading rune) []string {
	separator := separatorOf(line, ofHeading)
	if separator == 0 {
		return []string{bare(line)}
	}
	reader := csv.NewReader(strings.NewReader(line))
	reader.LazyQuotes = true
	reader.Comma = separator
	cells, err := reader.Read()
	if err != nil {
		cells = []string{line}
	}
	for i := range cells {
		cells[i] = bare(cells[i])
	}
	return cells
}

var quoted = regexp.MustCompile(`"[^"]*"`)

// linksIn returns the IRIs that cells start with.
func linksIn(cells []string) (links []string) {
	for _, cell := range cells {
		for word := range strings.FieldsSeq(cell) {
			word = bare(strings.TrimRight(word, ",;")) // One cell may list several.
			if links != nil && slices.Contains([]string{"and", "&", "|", "+", "/"}, strings.ToLower(word)) {
				continue
			}
			if !edm.LooksLikeIRI(word) && !edm.HasScheme(word, "oai:") {
				break
			}
			links = append(links, word)
		}
	}
	return links
}

// bare removes the quotes and angle brackets around a name.
func bare(name string) string {
	name = trim(name)
	if inside, err := unquote(name); err == nil {
		name = inside
	}
	return unbracket(name)
}
