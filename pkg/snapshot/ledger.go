package snapshot

import (
	"fmt"
	"strconv"
	"strings"

	"oaisnap/pkg/oai"
)

// The number of columns tells what kind of row the ledger has.
const (
	tombstoneColumns = 5
	liveColumns      = 14
)

// AppendRow appends the entry as a line of tab-separated columns.
func (e *Entry) AppendRow(dst []byte) []byte {
	dst = append(dst, e.Identifier...)
	dst = e.Datestamp.Append(append(dst, '\t'))
	dst = appendSpecs(dst, e.Sets)
	dst = appendText(dst, e.Cause)
	// These share a column, since older shims tell the kinds of row by the number of columns.
	dst = append(dst, e.Absences...)
	dst = appendNumber(dst, e.Rights.Number())
	if e.Deleted {
		return append(dst, '\n')
	}
	dst = appendSpecs(dst, e.Former)
	dst = appendWords(dst, e.Fingerprints)
	dst = appendWords(dst, e.Properties[:])
	dst = appendNumber(dst, e.Modified)
	dst = appendNumber(dst, int64(e.Size))
	dst = appendNumber(dst, int64(e.Labelled))
	dst = appendNumber(dst, int64(e.Bare))
	dst = appendText(dst, e.IRI)
	dst = appendText(dst, e.Link)
	return append(dst, '\n')
}

func appendNumber(dst []byte, n int64) []byte { return strconv.AppendInt(append(dst, '\t'), n, 10) }

// appendWords appends a column of hexadecimal numbers.
func appendWords[T ~uint64](dst []byte, words []T) []byte {
	dst = append(dst, '\t')
	for i, word := range words {
		if i > 0 {
			dst = append(dst, ' ')
		}
		dst = strconv.AppendUint(dst, uint64(word), 16)
	}
	return dst
}

func appendSpecs(dst []byte, specs []string) []byte {
	return append(append(dst, '\t'), strings.Join(specs, " ")...)
}

// ParseEntry reads a row of the ledger, of any format. The entry's strings are
// parts of the row.
func ParseEntry(row string) (Entry, error) {
	c := columns{rest: row}
	var e Entry
	e.Identifier = c.next()
	e.Datestamp, c.err = oai.ParseTime(c.next())
	e.Sets = c.specs()
	count := strings.Count(row, "\t") + 1
	if count == liveColumns || count == tombstoneColumns {
		e.Deleted = count == tombstoneColumns
		e.Cause = parseText(c.next())
		if bar := strings.IndexByte(e.Cause, '|'); bar >= 0 {
			e.Cause, e.Absences = e.Cause[:bar], e.Cause[bar:]
		}
		e.Rights = RightsOf(c.number())
	} else {
		c.readFormat1(&e, count)
	}
	if count == liveColumns {
		e.Former = c.specs()
		fingerprints := c.next()
		e.Fingerprints = make([]Fingerprint, strings.Count(fingerprints, " ")+1)
		c.check(parseWords(e.Fingerprints, fingerprints))
		c.check(parseWords(e.Properties[:], c.next()))
		e.Modified = c.number()
		e.Size = int32(c.number())
		e.Labelled = uint16(c.number())
		e.Bare = uint16(c.number())
		e.IRI = parseText(c.next())
		e.Link = parseText(c.next())
	}
	if c.err != nil {
		return Entry{}, &DamageError{"the ledger", fmt.Errorf("the row of %.200q: %w", e.Identifier, c.err)}
	}
	return e, nil
}

// columns reads a row from left to right, and keeps the first error.
type columns struct {
	rest string
	err  error
}

func (c *columns) check(err error) {
	if c.err == nil {
		c.err = err
	}
}

func (c *columns) next() (column string) {
	column, c.rest, _ = strings.Cut(c.rest, "\t")
	return column
}

func (c *columns) number() int64 {
	n, err := strconv.ParseInt(c.next(), 10, 64)
	c.check(err)
	return n
}

func (c *columns) specs() []string {
	column := c.next()
	if column == "" {
		return nil
	}
	return strings.Split(column, " ")
}

// parseWords fills words from a column of hexadecimal numbers.
func parseWords[T ~uint64](words []T, column string) error {
	for i := range words {
		var text string
		text, column, _ = strings.Cut(column, " ")
		word, err := strconv.ParseUint(text, 16, 64)
		if err != nil {
			return err
		}
		words[i] = T(word)
	}
	return nil
}

var (
	escapeColumn   = strings.NewReplacer(`\`, `\\`, "\t", `\t`, "\n", `\n`)
	unescapeColumn = strings.NewReplacer(`\\`, `\`, `\t`, "\t", `\n`, "\n")
)

// appendText appends a column that may hold any text.
func appendText(dst []byte, text string) []byte {
	return append(append(dst, '\t'), escapeColumn.Replace(text)...)
}

func parseText(column string) string {
	if !strings.Contains(column, `\`) {
		return column // The replacer would copy it.
	}
	return unescapeColumn.Replace(column)
}
