package tree

import (
	"fmt"
	"sort"
	"strings"
	"unsafe"
)

// Rows is a leaf of lines with tab-separated columns, sorted by the first column,
// which is the row's key. The ledger and the tables of the memory have such leaves.
// It stays text, and a row is parsed only when it is asked for. The zero value has none.
type Rows struct {
	text   string
	starts []int32 // of each row, and of the end
}

// decodeRows indexes the text of a leaf. It keeps the bytes, which nobody may change afterwards.
func decodeRows(data []byte) (*Rows, error) {
	text := unsafe.String(unsafe.SliceData(data), len(data))
	r := &Rows{text: text, starts: make([]int32, 1, strings.Count(text, "\n")+1)}
	for line := range strings.Lines(text) {
		i := r.Len()
		r.starts = append(r.starts, r.starts[i]+int32(len(line)))
		if !strings.HasSuffix(line, "\n") || i > 0 && r.key(i-1) >= r.key(i) {
			return nil, fmt.Errorf("row %d is cut short or out of order", i+1)
		}
	}
	return r, nil
}

// Len returns the number of rows.
func (r *Rows) Len() int { return max(len(r.starts)-1, 0) }

// Row returns row i, without its line end.
func (r *Rows) Row(i int) string { return r.text[r.starts[i] : r.starts[i+1]-1] }

// key returns the first column of row i.
func (r *Rows) key(i int) string {
	key, _, _ := strings.Cut(r.Row(i), "\t")
	return key
}

// Search returns the number of the row with a key, or else of the row that would
// follow it.
func (r *Rows) Search(key string) (row int, found bool) {
	return sort.Find(r.Len(), func(i int) int { return strings.Compare(key, r.key(i)) })
}
