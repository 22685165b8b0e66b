package report

import (
	"encoding/csv"
	"errors"
	"os"
	"strings"
)

// CSV writes a table for a spreadsheet. No cell can act as a formula there, or drive a terminal.
type CSV struct {
	file *os.File
	out  *csv.Writer
}

// CreateCSV begins a table in a file.
func CreateCSV(path string, header ...string) (*CSV, error) {
	file, err := os.Create(path)
	if err != nil {
		return nil, err
	}
	// Without a byte-order mark, Excel reads the file in the system's code page. If
	// it cannot be written, neither can the rows.
	_, _ = file.WriteString("\uFEFF")
	c := &CSV{file: file, out: csv.NewWriter(file)}
	c.out.UseCRLF = true
	c.Row(header...)
	return c, nil
}

// Row writes a row. If that fails, Close returns the error.
func (c *CSV) Row(cells ...string) {
	safe := make([]string, len(cells))
	for i, text := range cells {
		safe[i] = cell(text)
	}
	_ = c.out.Write(safe)
}

// Close ends the table.
func (c *CSV) Close() error {
	c.out.Flush()
	return errors.Join(c.out.Error(), c.file.Close())
}

const formulaStarts = "=+-@"

// formulaGuard also covers a spreadsheet that splits the line at semicolons or tabs.
var formulaGuard = func() *strings.Replacer {
	var pairs []string
	for _, separator := range ";\t\n\r" {
		for _, start := range formulaStarts {
			pairs = append(pairs, string(separator)+string(start), string(separator)+"'"+string(start))
		}
	}
	return strings.NewReplacer(pairs...)
}()

// cell keeps a spreadsheet from taking text for a formula.
func cell(text string) string {
	text = Printable(text)
	if strings.IndexAny(strings.TrimSpace(text), formulaStarts) == 0 {
		text = "'" + text
	}
	return formulaGuard.Replace(text)
}
