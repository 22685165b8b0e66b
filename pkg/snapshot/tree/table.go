package tree

import (
	"context"
	"errors"
	"iter"
	"slices"
	"sync"

	"oaisnap/pkg/oai"
	"oaisnap/pkg/snapshot"
)

// Table reads one sorted table: a list of records or of sets, the ledger, or a
// table of the memory. It touches only the parts and leaves that it needs. It may be used
// from many goroutines.
type Table struct {
	files *Reader
	spans snapshot.Table
	kept  []keptPart // what row has read, for each span
}

type keptPart struct {
	read   sync.Once
	leaves snapshot.Table
	kept   []keptLeaf
	err    error
}

type keptLeaf struct {
	read sync.Once
	rows *Rows
	err  error
}

// Table returns the table whose parts some spans name. It reads nothing yet.
func (r *Reader) Table(spans snapshot.Table) *Table {
	return &Table{files: r, spans: spans, kept: make([]keptPart, len(spans))}
}

// Seek returns the first leaf that reaches key, and the number of items before
// that leaf. Past the end of the list, the leaf is nil.
func (t *Table) Seek(ctx context.Context, key oai.Key) (leaf *snapshot.Span, before int, err error) {
	i := t.spans.Search(key)
	before = t.spans[:i].Total().Count
	if i == len(t.spans) {
		return nil, before, nil
	}
	leaves, err := t.files.Part(ctx, &t.spans[i])
	if err != nil {
		return nil, 0, err
	}
	j := leaves.Search(key)
	return &leaves[j], before + leaves[:j].Total().Count, nil
}

// holder returns the leaf whose range holds key, or nil.
func (t *Table) holder(ctx context.Context, key oai.Key) (*snapshot.Span, error) {
	leaf, _, err := t.Seek(ctx, key)
	if leaf == nil || leaf.First.Compare(key) > 0 {
		return nil, err
	}
	return leaf, nil
}

// row returns the row with a key, or "". The table keeps each leaf that this reads, so
// that a build may ask for every record in any order.
func (t *Table) row(ctx context.Context, name string) (string, error) {
	key := oai.Key{Name: name}
	i := t.spans.Search(key)
	if i == len(t.spans) {
		return "", nil
	}
	part := &t.kept[i]
	part.read.Do(func() {
		part.leaves, part.err = t.files.Part(ctx, &t.spans[i])
		part.kept = make([]keptLeaf, len(part.leaves))
	})
	if part.err != nil {
		return "", part.err
	}
	j := part.leaves.Search(key)
	if part.leaves[j].First.Name > name {
		return "", nil
	}
	leaf := &part.kept[j]
	leaf.read.Do(func() { leaf.rows, leaf.err = t.files.Rows(ctx, &part.leaves[j]) })
	if leaf.err != nil {
		return "", leaf.err
	}
	if place, found := leaf.rows.Search(name); found {
		return leaf.rows.Row(place), nil
	}
	return "", nil
}

// Entry looks an identifier up in a ledger.
func (t *Table) Entry(ctx context.Context, identifier string) (snapshot.Entry, bool, error) {
	row, err := t.row(ctx, identifier)
	if row == "" {
		return snapshot.Entry{}, false, err
	}
	entry, err := snapshot.ParseEntry(row)
	return entry, err == nil, err
}

// Note returns the text that a table of the memory has under a key, or "".
func (t *Table) Note(ctx context.Context, key string) (string, error) {
	row, err := t.row(ctx, key)
	note, _ := snapshot.ParseNote(row)
	return note.Text, err
}

// Entries yields a whole ledger, in order. An entry's strings keep its leaf in memory.
func (t *Table) Entries(ctx context.Context) iter.Seq2[*snapshot.Entry, error] {
	return scan(ctx, t, everyKey, snapshot.ParseEntry)
}

// EntriesOf is [Table.Entries] for some identifiers, in any order and with any repeats.
// It sorts the slice.
func (t *Table) EntriesOf(ctx context.Context, identifiers []string) iter.Seq2[*snapshot.Entry, error] {
	return scan(ctx, t, only(identifiers), snapshot.ParseEntry)
}

// Notes is [Table.Entries] for a table of the memory.
func (t *Table) Notes(ctx context.Context) iter.Seq2[*snapshot.Note, error] {
	return scan(ctx, t, everyKey, snapshot.ParseNote)
}

// NotesOf is [Table.EntriesOf] for a table of the memory.
func (t *Table) NotesOf(ctx context.Context, keys []string) iter.Seq2[*snapshot.Note, error] {
	return scan(ctx, t, only(keys), snapshot.ParseNote)
}

// Sets returns a whole list of sets, and the leaves that hold them.
func (t *Table) Sets(ctx context.Context) ([]snapshot.Set, snapshot.Table, error) {
	leaves, err := t.files.Leaves(ctx, t.spans)
	if err != nil {
		return nil, nil, err
	}
	sets, err := ReadAll(ctx, leaves, t.files.Sets)
	return slices.Concat(sets...), leaves, err
}

// A selection is the rows that a scan wants.
type selection struct {
	all  bool
	keys []string // sorted and distinct
}

var everyKey = selection{all: true}

func only(keys []string) selection {
	slices.Sort(keys)
	return selection{keys: slices.Compact(keys)}
}

func (s selection) keysIn(span *snapshot.Span) []string {
	start, _ := slices.BinarySearch(s.keys, span.First.Name)
	end, _ := slices.BinarySearch(s.keys, span.Last.Next().Name)
	return s.keys[start:end]
}

// among returns the spans that may hold a wanted row.
func (s selection) among(spans snapshot.Table) snapshot.Table {
	return slices.DeleteFunc(slices.Clone(spans), func(span snapshot.Span) bool { return !s.all && len(s.keysIn(&span)) == 0 })
}

// scan yields some rows in order. It reads and parses many leaves at a time, and keeps none.
func scan[T any](ctx context.Context, t *Table, wanted selection, parse func(row string) (T, error)) iter.Seq2[*T, error] {
	readLeaf := func(ctx context.Context, leaf *snapshot.Span) ([]T, error) {
		rows, err := t.files.Rows(ctx, leaf)
		if err != nil {
			return nil, err
		}
		var places []int
		for place := 0; wanted.all && place < rows.Len(); place++ {
			places = append(places, place)
		}
		for _, key := range wanted.keysIn(leaf) {
			if place, found := rows.Search(key); found {
				places = append(places, place)
			}
		}
		values := make([]T, len(places))
		for i := 0; i < len(places) && err == nil; i++ {
			values[i], err = parse(rows.Row(places[i]))
		}
		return values, err
	}
	return func(yield func(*T, error) bool) {
		leaves, err := t.files.Leaves(ctx, wanted.among(t.spans))
		if err != nil {
			yield(nil, err)
			return
		}
		leaves = wanted.among(leaves)
		// The window starts small, for callers that want only the first rows.
		for window := 1; len(leaves) > 0; window = min(2*window, InFlight) {
			n := min(window, len(leaves))
			byLeaf, err := ReadAll(ctx, leaves[:n], readLeaf)
			if err != nil {
				yield(nil, err)
				return
			}
			leaves = leaves[n:]
			for _, values := range byLeaf {
				for i := range values {
					if !yield(&values[i], nil) {
						return
					}
				}
			}
		}
	}
}

// Entry looks one identifier up in a repository's ledger.
func (r *Reader) Entry(ctx context.Context, root *snapshot.Root, identifier string) (snapshot.Entry, bool, error) {
	return r.Table(root.Ledger).Entry(ctx, identifier)
}

// PageOf returns the leaf of a list that holds a record of the ledger.
func (r *Reader) PageOf(ctx context.Context, list snapshot.Table, key oai.Key) (*snapshot.Span, error) {
	leaf, err := r.Table(list).holder(ctx, key)
	if leaf == nil && err == nil {
		err = &snapshot.DamageError{Name: "the index", Err: errors.New("a record of the ledger is on no page")}
	}
	return leaf, err
}

// List returns the pages of a set, or for "" of the whole repository. An unknown
// set has none.
func (r *Reader) List(ctx context.Context, root *snapshot.Root, spec string) (snapshot.Table, error) {
	if spec == "" {
		return root.Pages, nil
	}
	for _, dormant := range [...]bool{false, true} {
		key := (&snapshot.Set{Spec: spec, Dormant: dormant}).Key()
		leaf, err := r.Table(root.Sets).holder(ctx, key)
		if err != nil {
			return nil, err
		}
		if leaf == nil {
			continue
		}
		sets, err := r.Sets(ctx, leaf)
		if err != nil {
			return nil, err
		}
		if i, found := snapshot.SearchSets(sets, key); found {
			return sets[i].Pages, nil
		}
	}
	return nil, nil
}

// Leaves returns all the leaves of a table.
func (r *Reader) Leaves(ctx context.Context, t snapshot.Table) (snapshot.Table, error) {
	parts, err := ReadAll(ctx, t, r.Part)
	return slices.Concat(parts...), err
}

// AllSets returns every set that is listed, in the order of ListSets, and the leaves that
// hold them.
func (r *Reader) AllSets(ctx context.Context, root *snapshot.Root) ([]snapshot.Set, snapshot.Table, error) {
	return r.Table(root.Sets).Sets(ctx)
}
