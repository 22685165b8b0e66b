package snapshot

import (
	"encoding/json"
	"errors"
	"slices"

	"oaisnap/pkg/oai"
)

// Stored says where some content is kept.
type Stored struct {
	// Digest stands for the content, so that a build can tell that it is
	// unchanged without reading it. Pages have none, and readers ignore it.
	Digest string   `json:"digest,omitempty"`
	Files  []string `json:"files"`
	Size   int64    `json:"size"` // of all the files
}

// Span describes a run of items in a sorted list.
type Span struct {
	First   oai.Key `json:"first"`
	Last    oai.Key `json:"last"`
	Count   int     `json:"count"`
	Deleted int     `json:"deleted,omitempty"` // tombstones among them, in a list of records
	Bytes   int     `json:"bytes,omitempty"`   // about how much text a page has in its largest format
	Stored
}

// Table is a sorted list, cut into spans. It always has two levels: the table
// in the root or in a set's row describes parts, each part is a file with a
// table of leaves, and the leaves' files hold the items.
type Table []Span

// Total returns a span that covers the whole table, with no files.
func (t Table) Total() Span {
	var total Span
	for i := range t {
		total.Count += t[i].Count
		total.Deleted += t[i].Deleted
	}
	if len(t) > 0 {
		total.First, total.Last = t[0].First, t[len(t)-1].Last
	}
	return total
}

// Live returns the number of items that are not tombstones.
func (s Span) Live() int { return s.Count - s.Deleted }

// Search returns the place of the first span that reaches key.
func (t Table) Search(key oai.Key) int {
	i, _ := slices.BinarySearchFunc(t, key, func(s Span, key oai.Key) int { return s.Last.Compare(key) })
	return i
}

// Encode returns the text of a part.
func (t Table) Encode() []byte { return encodeJSON(t, "") }

// DecodePart reverses [Table.Encode], and checks the table.
func DecodePart(text []byte) (t Table, err error) {
	if err := json.Unmarshal(text, &t); err != nil {
		return nil, err
	}
	return t, t.check()
}

func (t Table) check() error {
	for i, s := range t {
		if s.Count < 1 || s.Count > 1<<40 || s.Deleted < 0 || s.Deleted > s.Count || len(s.Files) == 0 ||
			s.First.Compare(s.Last) > 0 || i > 0 && t[i-1].Last.Compare(s.First) >= 0 {
			return errors.New("a table is out of order or has an empty span")
		}
	}
	return nil
}

// PageFile returns the name of the file that answers a verb in one of a root's
// formats. A page has a file of records for each format, then one of headers
// for all. If some record lacks a format, the headers too have one for each.
func (s *Span) PageFile(verb oai.Verb, format, formats int) string {
	switch {
	case len(s.Files) != formats+1 && len(s.Files) != 2*formats:
		return "" // which no reader accepts
	case verb != oai.ListIdentifiers:
		return s.Files[format]
	default:
		return s.Files[min(formats+format, len(s.Files)-1)]
	}
}
