// Package table reads spreadsheets as EDM statements, so that no later stage knows of them.
//
// A [Table] names some files, the column that identifies a row, and what fills each property.
// Each row becomes an object and its aggregation. Columns are known only by their headings and
// rows only by their ids, so a sheet that is sorted, rearranged or saved in another form gives
// the same statements. A column that the table does not name is never published.
//
//	file ─▶ readings ─▶ sheet ─▶ rows ─▶ entries ─▶ statements
//
// A reading is one way to take a file, such as with semicolons. The reading in which a header is
// found becomes the sheet. An entry is what one of its rows says, in values of properties.
//
// [NewDraft] goes the other way: it surveys files that have no configuration yet, and proposes one.
package table

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"

	"oaisnap/pkg/edm"
	"oaisnap/pkg/source/dump"
)

// Table says how to read some files that have the same columns.
type Table struct {
	Files    []string          // paths, or patterns
	Sheet    string            // of a workbook; without it, the one that has the headings
	Encoding encoding.Encoding // of a text with no byte-order mark; nil for UTF-8
	Headings []string          // of files that have no header
	Empty    []string          // what cells say when they mean nothing, such as NULL
	Dates    DateOrder

	ID     string // the heading of the column that identifies a row
	Base   string // Ids and the addresses of files are relative to it.
	Parent string // the heading of a column that holds the id of the row's whole
	Fields []Field
	// Borrowed are the unpublished columns that other tables list. They count wherever a file has them.
	Borrowed []Field

	// Rewrite returns what the mapping makes of a value on rights, by all rewrites or by those for every record. It may be nil.
	Rewrite func(p edm.Property, text string, byAll bool) string

	// Added are tables whose rows add values to the row of this one that has their id.
	Added []Table
	// An added table's rows count only if they pass all of Where, and go by the column Order.
	Where []Filter
	Order string
}

// Field gives a property its values from one column, or from a template of several.
type Field struct {
	Predicate string
	From      string   // a heading, or a text with headings in braces
	Split     string   // parts the values of the first column
	Empty     []string // more words that mean nothing there
	// Match passes only the values that it fits. If it has a group, that is the value.
	Match    *regexp.Regexp
	Language string
	Gated    bool     // Its predicate is a marking, or a rule lets only listed values of it pass.
	Tested   bool     // Its predicate is a marking, or any rule that keeps things back reads it.
	Opens    bool     // It is gated, or a feed or a condition lets listed values of it pass.
	Closing  []string // the values or the sets that rules keep back
}

// Filter passes the rows that have one of some values in a column.
type Filter struct {
	Heading string
	Values  []string
}

// EncodingNamed returns the encoding that browsers know by a name, or nil for UTF-8 and for no name.
func EncodingNamed(name string) (encoding.Encoding, error) {
	found, err := htmlindex.Get(name)
	if err != nil && name != "" {
		return nil, fmt.Errorf("unknown encoding %q; name one such as windows-1252, macintosh or shift_jis", name)
	}
	if found == unicode.UTF8 {
		return nil, nil // Its decoder would hide bad bytes.
	}
	return found, nil
}

// blank is what a filter sees in an empty cell.
const blank = "(blank)"

// Paths returns the files of some tables and of those that add to them, each once.
func Paths(tables []Table) ([]string, error) {
	var all []string
	for _, t := range tables {
		own, err := t.paths()
		if err != nil {
			return nil, err
		}
		added, err := Paths(t.Added)
		if err != nil {
			return nil, err
		}
		all = slices.Concat(all, own, added)
	}
	slices.Sort(all)
	return slices.Compact(all), nil
}

// paths returns the table's own files. A name that leads to none is an error, since
// reading on would delete its records.
func (t *Table) paths() ([]string, error) {
	var paths []string
	for _, pattern := range t.Files {
		if _, err := os.Stat(pattern); err == nil {
			paths = append(paths, pattern)
			continue
		}
		matches, _ := filepath.Glob(pattern) // A bad pattern matches nothing.
		matches = slices.DeleteFunc(matches, isLockFile)
		if len(matches) == 0 {
			return nil, fmt.Errorf("%s: there is no such file, and tables names it", pattern)
		}
		paths = append(paths, matches...)
	}
	slices.Sort(paths)
	return slices.Compact(paths), nil
}

// isLockFile tells the files that office programs leave beside one that is open.
func isLockFile(path string) bool {
	name := filepath.Base(path)
	return strings.HasPrefix(name, "~$") || strings.HasPrefix(name, ".")
}

// IsTable reports whether a file is a spreadsheet, by its name. CONTENTdm and Excel end
// theirs in .txt, as some stores do a dump.
func IsTable(path string) bool {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".ods", ".numbers":
		return true
	case ".txt":
		file, err := os.Open(path)
		if err != nil {
			return false
		}
		defer file.Close()
		head, _ := io.ReadAll(io.LimitReader(dump.Text(file), 1024)) // Whoever reads the file reports its errors.
		return bytes.ContainsRune(head, '\t') && bytes.IndexAny(head, "<_@#{[") != 0 && !bytes.Contains(head, []byte("<http"))
	}
	return false
}
