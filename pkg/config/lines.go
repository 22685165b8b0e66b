package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"oaisnap/internal/xmltext"
	"oaisnap/pkg/catalogue/identifier"
	"oaisnap/pkg/catalogue/sets"
	"oaisnap/pkg/oai"
	"oaisnap/pkg/source/dump"
)

// maxFile is the size of the largest file: room for some millions of identifiers.
const maxFile = 256 << 20

// readText returns a file as UTF-8 with LF line ends.
func (l *loader) readText(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	l.config.Files = append(l.config.Files, path)
	data, err := io.ReadAll(io.LimitReader(dump.Text(f), maxFile+1))
	if err != nil {
		return nil, err
	} else if len(data) > maxFile {
		return nil, fmt.Errorf("%s is over the limit of %d MiB", path, maxFile>>20)
	}
	data = bytes.ReplaceAll(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	number := 0
	for line := range bytes.Lines(data) {
		number++
		if !utf8.Valid(line) || !xmltext.Legal(string(line)) {
			return nil, fmt.Errorf("%s:%d: this is not plain text in UTF-8; save the file as that", path, number)
		}
	}
	return data, nil
}

// listLine is a line of a file that holds one item a line.
type listLine struct {
	text     string
	row      string // the text with the separators of any empty columns round it
	place    string // file:line
	expected bool   // Its comment says that it may match nothing.
	isFirst  bool   // No item stands above it.
}

// errHeading is how a line's parser says that it is no item.
var errHeading = errors.New("the line is a heading")

// parseLines reads a file of one item a line, if one is named. Empty lines and
// comments are passed over. A list that has only those, or only a heading, is empty on purpose.
func parseLines[T any](l *loader, name text, parse func(listLine) (T, error)) []T {
	if !name.given() {
		return nil
	}
	path := l.resolve(name)
	data, err := l.readListText(path)
	if err != nil {
		l.fail(name, "%v", err)
		return nil
	}
	return parseText(l, path, data, parse)
}

// readListText is readText for a list, which must have something in it.
func (l *loader) readListText(path string) ([]byte, error) {
	data, err := l.readText(path)
	if err == nil && trim(string(data)) == "" {
		return nil, fmt.Errorf("%s is empty, which is what a failed export leaves; if it is meant to be, put a line with # in it", path)
	}
	return data, err
}

// parseText is parseLines for a file that has been read.
func parseText[T any](l *loader, path string, data []byte, parse func(listLine) (T, error)) (items []T) {
	number := 0
	startsWithOtherColumn := false // than that of the identifiers, so that a row may start with any text
	for line := range strings.Lines(string(data)) {
		number++
		expected := expectedMark.MatchString(line)
		row := withoutComment(strings.TrimSuffix(line, "\n"))
		line = trim(strings.TrimRightFunc(row, isFiller))
		if startsWithOtherColumn && hashedRow.MatchString(line) {
			l.keep(fmt.Errorf("%s:%d: this may be a comment or a row; put a space after the #, or remove it", path, number))
			return nil
		}
		if line == "" || commentLine.MatchString(line) && (items != nil || !isNumberedHeading(line)) {
			continue
		}
		startsWithOtherColumn = startsWithOtherColumn || items == nil && identifierColumn(cellsOf(row, 0)) > 0
		entry := listLine{text: line, row: row, expected: expected, isFirst: items == nil, place: path + ":" + strconv.Itoa(number)}
		item, err := parse(entry)
		if errors.Is(err, errHeading) {
			continue
		} else if err != nil {
			l.keep(fmt.Errorf("%s: %w", entry.place, err))
			return nil
		}
		items = append(items, item)
	}
	return items
}

var (
	// comment has a space on both sides of its #, so that "Box #3" stays a name.
	comment   = regexp.MustCompile(`\s#(\s.*|(?i:expected).*|[,;]*)$`)
	hashedRow = regexp.MustCompile(`^"?#[^\s,;].*[,;\t]`)
	// commentLine may be in the quotes that a spreadsheet puts round a cell with a comma.
	commentLine = regexp.MustCompile(`^(#|"#\s)`)
)

// isNumberedHeading tells the heading of a sheet whose first column is "#" from a comment.
func isNumberedHeading(line string) bool {
	cells := cellsOf(line, 0)
	return cells[0] == "#" && identifierColumn(cells) > 0
}

// withoutComment leaves a # alone that stands between quotes.
func withoutComment(row string) string {
	if !strings.Contains(row, "#") {
		return row
	}
	masked := quoted.ReplaceAllStringFunc(row, func(text string) string { return strings.Repeat("_", len(text)) })
	if at := comment.FindStringIndex(masked); at != nil {
		return row[:at[0]]
	}
	return row
}

// isFiller is true of what a spreadsheet ends its rows with for empty columns.
func isFiller(r rune) bool { return isInvisible(r) || r == ',' || r == ';' }

// trim removes white space, and the invisible marks that copying and joining files leave.
func trim(s string) string { return strings.TrimFunc(s, isInvisible) }

func isInvisible(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }

const quotes = `"“”„`

// unquote returns what stands between a line's quotes. Only punctuation and a
// comment may follow them.
func unquote(line string) (string, error) {
	opening, size := utf8.DecodeRuneInString(line)
	if !strings.ContainsRune(quotes, opening) {
		return line, nil
	}
	end := strings.LastIndexAny(line[size:], quotes)
	if end < 0 {
		return "", errors.New("the quote is never closed")
	}
	inside, after := line[size:size+end], strings.TrimLeft(line[size+end:], quotes+".,; \t")
	if after != "" && after[0] != '#' {
		return "", fmt.Errorf("%q follows the closing quote; each line holds one item", after)
	}
	inside = strings.NewReplacer(`""`, `"`, `\"`, `"`).Replace(inside)
	if strings.Contains(inside, `". "`) || strings.Contains(inside, `","`) || strings.Contains(inside, `", "`) {
		return "", errors.New("this looks like several items; each line holds one")
	}
	return trim(inside), nil
}

var setHeading = regexp.MustCompile(`(?i)^(sep=.?|"?(set[ _]?(name|spec)|set|name)"?)$`)

// parseSet reads a line such as "Campus Publications:Convocation Programs".
func parseSet(line listLine) (sets.Declared, error) {
	set := sets.Declared{Place: line.place}
	path, err := unquote(line.text)
	if err != nil {
		return set, err
	}
	if line.isFirst && setHeading.MatchString(line.text) {
		return set, errHeading
	}
	for name := range strings.SplitSeq(path, ":") {
		name = strings.Join(strings.Fields(name), " ")
		if name == "" {
			return set, errors.New("a set has no name; colons stand between the names of a set's ancestors and its own")
		}
		set.Path = append(set.Path, name)
	}
	return set, nil
}

// parseKeptIdentifier splits a line at its tab, or else its last comma, semicolon or space.
func parseKeptIdentifier(line listLine) (identifier.Kept, error) {
	i := strings.LastIndexByte(line.text, '\t')
	if i < 0 {
		i = strings.LastIndexAny(line.text, ",; ")
	}
	field := func(s string) string { return unbracket(strings.Trim(trim(s), quotes+",; \t")) }
	published := field(line.text[i+1:])
	if line.isFirst && !strings.ContainsAny(line.text, ":0123456789") { // A heading has neither an IRI nor a number.
		return identifier.Kept{}, errHeading
	}
	if i < 0 || !strings.Contains(published, ":") {
		return identifier.Kept{}, errors.New("a line holds an object's name and then the identifier to publish, such as oai:example.org:1")
	}
	if !oai.ValidIdentifier(published) {
		return identifier.Kept{}, fmt.Errorf("%.100q is no URI of at most %d bytes", published, oai.MaxIdentifier)
	}
	return identifier.Kept{Name: field(line.text[:i]), Identifier: published, Place: line.place}, nil
}
