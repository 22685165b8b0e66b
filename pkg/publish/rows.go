package publish

import (
	"bytes"
	"slices"
	"sort"
	"strings"

	"oaisnap/internal/parallel"
	"oaisnap/pkg/oai"
	"oaisnap/pkg/snapshot"
	"oaisnap/pkg/snapshot/tree"
)

// rowEdits are changes to a table of rows, sorted by key.
type rowEdits struct {
	count int
	key   func(i int) string
	// appendRow appends the row that edit i puts under its key, or nothing to remove it.
	appendRow func(dst []byte, i int) []byte
}

// upTo returns how many edits belong in the spans up to number i. The last span of the
// whole table takes all that follow it.
func (e rowEdits) upTo(spans snapshot.Table, i int, tableEnd oai.Key) int {
	switch {
	case i < 0:
		return 0
	case spans[i].Last == tableEnd:
		return e.count
	default:
		return sort.Search(e.count, func(edit int) bool { return e.key(edit) > spans[i].Last.Name })
	}
}

// rowJob merges some edits with the rows of one leaf that lie among them. A job has a leaf's
// worth of edits at most, so that any number of them takes little memory, and all cores.
type rowJob struct {
	leaf       *snapshot.Span // nil in a new table
	start, end int            // edits
	first      bool           // It takes the rows before its edits too.
	last       bool           // It takes the rows after them too.
}

// editRows returns the table with edits made. It reads and writes only the leaves that
// they touch.
func (t table) editRows(edits rowEdits) (snapshot.Table, error) {
	if edits.count == 0 {
		return t.spans, nil
	}
	tableEnd := t.spans.Total().Last
	sections, err := t.open(func(part int) bool {
		return edits.upTo(t.spans, part, tableEnd) > edits.upTo(t.spans, part-1, tableEnd)
	})
	if err != nil {
		return nil, err
	}
	var jobs []rowJob
	taken := 0 // the edits that have a job
	addJobs := func(leaf *snapshot.Span, end int) {
		for first := true; first || taken < end; first = false {
			next := min(taken+rowsCapacity.items, end)
			jobs = append(jobs, rowJob{leaf: leaf, start: taken, end: next, first: first, last: next == end})
			taken = next
		}
	}
	for i := range sections {
		s := &sections[i]
		if !s.open {
			continue
		}
		jobs = nil
		if len(t.spans) == 0 {
			addJobs(nil, edits.count)
		}
		for j := range s.leaves {
			addJobs(&s.leaves[j], edits.upTo(s.leaves, j, tableEnd))
		}
		byJob := make([]snapshot.Table, len(jobs))
		err := parallel.InTurn(t.w.ctx, len(jobs), func() func(int) error {
			var room []byte
			return func(j int) (err error) {
				byJob[j], err = t.merge(&room, jobs[j], edits)
				return err
			}
		})
		if err != nil {
			return nil, err
		}
		s.leaves = slices.Concat(byJob...)
	}
	return t.close(sections), nil
}

// merge does a job, and returns the leaves with its rows. It uses *room as scratch space.
func (t table) merge(room *[]byte, job rowJob, edits rowEdits) (_ snapshot.Table, err error) {
	if job.start == job.end {
		return snapshot.Table{*job.leaf}, nil
	}
	old := new(tree.Rows)
	if job.leaf != nil {
		t.w.open(t.kind, job.leaf.Stored)
		old, err = t.w.old.Files.Rows(t.w.ctx, job.leaf)
		if err != nil {
			return nil, err
		}
	}
	text := (*room)[:0]
	row := 0
	if !job.first {
		row, _ = old.Search(edits.key(job.start-1) + "\x00")
	}
	copyUpTo := func(end int) {
		for ; row < end; row++ {
			text = append(append(text, old.Row(row)...), '\n')
		}
	}
	for edit := job.start; edit < job.end; edit++ {
		place, replaces := old.Search(edits.key(edit))
		copyUpTo(place)
		if replaces {
			row++
		}
		text = edits.appendRow(text, edit)
	}
	if job.last {
		copyUpTo(old.Len())
	}
	*room = text
	return t.storeRows(text), nil
}

// storeRows stores rows as one leaf, or as equal halves if they are too many.
func (t table) storeRows(text []byte) snapshot.Table {
	rows := slices.Collect(bytes.Lines(text))
	if len(rows) == 0 {
		return nil
	}
	if len(rows) > 1 && !rowsCapacity.holds(piece{end: len(rows), bytes: len(text)}) {
		half := len(slices.Concat(rows[:len(rows)/2]...))
		return append(t.storeRows(text[:half]), t.storeRows(text[half:])...)
	}
	keyOf := func(row []byte) oai.Key { return oai.Key{Name: string(row[:bytes.IndexByte(row, '\t')])} }
	return snapshot.Table{{First: keyOf(rows[0]), Last: keyOf(rows[len(rows)-1]), Count: len(rows), Stored: t.w.storeText(t.kind, text)}}
}

// editNotes returns the table with the row of each note set, and with those of the empty
// ones removed. It sorts the slice.
func (t table) editNotes(notes []snapshot.Note) (snapshot.Table, error) {
	sortNotes(notes)
	notes = slices.CompactFunc(notes, func(a, b snapshot.Note) bool { return a.Key == b.Key })
	return t.editRows(rowEdits{
		count: len(notes),
		key:   func(i int) string { return notes[i].Key },
		appendRow: func(dst []byte, i int) []byte {
			if notes[i].Text == "" {
				return dst
			}
			return notes[i].AppendRow(dst)
		},
	})
}

// replaceNotes returns a table with exactly some notes. It edits the rows that differ, or
// writes them all if the old table is lost.
func (t table) replaceNotes(notes []snapshot.Note) (snapshot.Table, error) {
	sortNotes(notes)
	var edits []snapshot.Note
	rest := notes
	for row, err := range t.w.old.Files.Table(t.spans).Notes(t.w.ctx) {
		if snapshot.IsLost(err) {
			if _, err := t.open(everyPart); err != nil {
				return nil, err
			}
			return t.w.table(t.kind, nil).editNotes(notes)
		}
		if err != nil {
			return nil, err
		}
		for len(rest) > 0 && rest[0].Key < row.Key {
			edits = append(edits, rest[0])
			rest = rest[1:]
		}
		if len(rest) == 0 || rest[0].Key > row.Key {
			edits = append(edits, snapshot.Note{Key: strings.Clone(row.Key)})
		} else if rest[0] == *row {
			rest = rest[1:]
		}
	}
	return t.editNotes(append(edits, rest...))
}

func sortNotes(notes []snapshot.Note) {
	slices.SortFunc(notes, func(a, b snapshot.Note) int { return strings.Compare(a.Key, b.Key) })
}
