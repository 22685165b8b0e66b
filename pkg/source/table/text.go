package table

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// textReadings returns a reading of a text file for each separator that spreadsheets write.
func textReadings(path string, characters encoding.Encoding) []reading {
	if characters == nil {
		characters = encoding.Nop
	}
	var readings []reading
	for _, separator := range ",;\t|" {
		readings = append(readings, reading{path: path, separator: string(separator), each: func(visit func(row) error) error {
			file, err := os.Open(path)
			if err != nil {
				return err
			}
			defer file.Close()
			return eachTextRow(transform.NewReader(file, unicode.BOMOverride(characters.NewDecoder())), separator, visit)
		}})
	}
	return readings
}

// eachTextRow numbers rows as a spreadsheet does: an empty line is one, and so are
// the lines of a row that has line breaks in its cells.
func eachTextRow(text io.Reader, separator rune, visit func(row) error) error {
	source := &recorder{text: bufio.NewReaderSize(text, 64<<10)}
	parser := newParser(source, separator)
	number, width, ragged := 0, 0, false
	for {
		cells, err := parser.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		written := source.takeUpTo(parser.InputOffset())
		line := bytes.TrimLeft(written, "\n")
		number += 1 + len(written) - len(line)

		if !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			return &rowError{number, "this is not UTF-8 text; save the file as CSV UTF-8 or as xlsx, " +
				"or name its encoding, as in encoding: windows-1252 (to init, --encoding windows-1252)"}
		}
		if _, isAboutQuotes := errors.AsType[*csv.ParseError](err); isAboutQuotes {
			if cells = withStrayQuotes(string(line), separator, err); cells == nil {
				return &rowError{number, "a quote opens a cell and does not close it; in a quoted cell, write each quote twice"}
			}
		} else if err != nil {
			return &rowError{number, err.Error()}
		}

		// Some programs leave out the empty cells that end a row. If this one does not,
		// a short last line has lost cells, and one of them may have said "private".
		isUnended := !bytes.HasSuffix(line, []byte("\n"))
		if len(cells) < width && !ragged && isUnended {
			return &rowError{number, "the file ends in the middle of this row, so it looks truncated"}
		}
		ragged = ragged || len(cells) < width
		width = len(cells)
		if err := visit(row{number: number, cells: cells, isUnended: isUnended}); err != nil {
			return err
		}
	}
}

func newParser(text io.Reader, separator rune) *csv.Reader {
	parser := csv.NewReader(text)
	parser.Comma = separator
	parser.FieldsPerRecord = -1
	parser.TrimLeadingSpace = separator != '\t'
	return parser
}

// withStrayQuotes reads a line whose quotes are text, as in 5" x 7", or returns nil.
// To read whole files so leniently would let an unclosed quote swallow the cells
// after it, private ones too.
func withStrayQuotes(line string, separator rune, fault error) []string {
	line = strings.TrimSuffix(line, "\n")
	// Tab-separated exports often quote nothing, so a cell may start with a quotation.
	if separator == '\t' && !strings.Contains(line, "\n") {
		cells := strings.Split(line, "\t")
		for _, cell := range cells {
			if strings.HasPrefix(cell, `"`) && strings.Count(cell, `"`) == 1 {
				return nil
			}
		}
		return cells
	}
	if !errors.Is(fault, csv.ErrBareQuote) {
		return nil
	}
	parser := newParser(strings.NewReader(line+"\n"), separator)
	parser.LazyQuotes = true
	cells, _ := parser.Read() // Lazy quotes make no errors.
	for _, cell := range cells {
		if strings.ContainsRune(cell, separator) && strings.Contains(cell, `"`) || strings.HasSuffix(cell, "\n") {
			return nil
		}
	}
	return cells
}

// swallowingCell returns the column of a cell that has taken in the rows after its own, or -1. That
// is valid CSV if a stray quote, as in 5", happens to close the one that was left open. It shows
// in that each line, taken alone, has a whole row's cells and an id like the first line's.
func (s *sheet) swallowingCell(r row, idColumn int) int {
	width := len(s.header.cells)
	for column, cell := range r.cells {
		if s.separator == "" || !strings.Contains(cell, "\n") || !strings.Contains(cell, s.separator) {
			continue
		}
		var rows [][]string
		for line := range strings.FieldsFuncSeq(cell, func(c rune) bool { return c == '\n' }) {
			rows = append(rows, strings.Split(line, s.separator))
		}
		last := len(rows) - 1
		rows[0], rows[last] = slices.Concat(r.cells[:column], rows[0]), slices.Concat(rows[last], r.cells[column+1:])
		// The cell that was meant to be quoted may have separators of its own.
		extra := len(rows[0]) - width
		if last == 0 || extra < 0 || column >= width {
			continue
		}
		id := slices.Delete(rows[0], column+1, column+1+extra)[idColumn]
		isNoRow := func(cells []string) bool {
			return strings.Join(cells, "") != "" && (len(cells) != width || shapeOf(cells[idColumn]) != shapeOf(id))
		}
		if !slices.ContainsFunc(rows[1:], isNoRow) {
			return column
		}
	}
	return -1
}

// recorder hands a text to the parser with LF for every line end, and keeps what the
// parser has not yet made into rows.
type recorder struct {
	text    *bufio.Reader
	kept    bytes.Buffer
	offset  int64 // of the first byte that is kept
	afterCR bool
}

func (r *recorder) Read(p []byte) (int, error) {
	if r.kept.Len() > maxRowSize {
		return 0, fmt.Errorf("the row passes the limit of %d MiB; see whether a quote is left open", maxRowSize>>20)
	}
	n, err := r.text.Read(p)
	text := p[:n]
	if r.afterCR {
		text = bytes.TrimPrefix(text, []byte("\n"))
	}
	if n > 0 {
		r.afterCR = p[n-1] == '\r'
	}
	if bytes.IndexByte(text, '\r') >= 0 {
		text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	r.kept.Write(text)
	return copy(p, text), err
}

// takeUpTo returns the text since the last call. It is valid until the next Read.
func (r *recorder) takeUpTo(offset int64) []byte {
	text := r.kept.Next(int(offset - r.offset))
	r.offset = offset
	return text
}
