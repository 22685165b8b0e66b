package previous

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/zeebo/xxh3"

	"oaisnap/pkg/snapshot"
	"oaisnap/pkg/snapshot/tree"
)

// Lookup answers single questions about a snapshot, from many goroutines. It reads each
// leaf when it is first needed, and keeps it. A read that fails gives no answer, so the
// caller must ask [Lookup.Err] before it acts on any.
type Lookup struct {
	ctx      context.Context
	memory   *snapshot.Memory
	ledger   *tree.Table
	withheld *tree.Table
	failure  atomic.Pointer[error]
	// mayHave, if it is set, is true at the hash of every key in the memory, and at few others.
	mayHave []bool
}

// NewLookup returns a lookup in the main repository's ledger and in the memory.
func (s *Snapshot) NewLookup(ctx context.Context) *Lookup {
	return &Lookup{ctx: ctx, memory: &s.Root.Memory, ledger: s.Files.Table(s.Root.Ledger), withheld: s.Files.Table(s.Root.Memory.Withheld)}
}

// Err returns an error of any look-up so far.
func (l *Lookup) Err() error {
	if err := l.failure.Load(); err != nil {
		return LostHistory(*err)
	}
	return nil
}

func (l *Lookup) keep(err error) {
	if err != nil {
		failure := err // Only this copy goes on the heap.
		l.failure.Store(&failure)
	}
}

// Entry returns the ledger's row for an identifier.
func (l *Lookup) Entry(identifier string) (snapshot.Entry, bool) {
	entry, found, err := l.ledger.Entry(l.ctx, identifier)
	l.keep(err)
	return entry, found
}

// Remembers reports whether anything is remembered as withheld.
func (l *Lookup) Remembers() bool { return len(l.memory.Withheld) > 0 }

// ExpectMany reads the whole memory once, so that [Lookup.Recall] need not search for the names
// that it lacks. A whole build asks about every name in the catalogue. Call it before any look-up.
func (l *Lookup) ExpectMany() {
	const placesForEachKey = 16
	l.mayHave = make([]bool, 1+placesForEachKey*l.memory.Withheld.Total().Count)
	for note, err := range l.withheld.Notes(l.ctx) {
		if err != nil {
			l.keep(err)
			return
		}
		l.mayHave[xxh3.HashString(note.Key)%uint64(len(l.mayHave))] = true
	}
}

// Recall returns the note that is remembered under a name, or "".
func (l *Lookup) Recall(name string) string {
	if !l.Remembers() {
		return ""
	}
	key := l.memory.AppendHash(make([]byte, 0, 16), name)
	if l.mayHave != nil && !l.mayHave[xxh3.Hash(key)%uint64(len(l.mayHave))] {
		return ""
	}
	note, err := l.withheld.Note(l.ctx, string(key))
	l.keep(err)
	return note
}

// Unlike a Lookup, the methods below answer many questions at once, in one pass over the
// leaves that they touch, and keep none of them.

// notesOn returns, by name, the notes that a table of the memory has on some names.
func (s *Snapshot) notesOn(ctx context.Context, table snapshot.Table, names []string) (map[string]string, error) {
	byKey := map[string]string{}
	for i := 0; i < len(names) && len(table) > 0; i++ {
		byKey[s.Root.Memory.Hash(names[i])] = names[i]
	}
	notes := map[string]string{}
	for note, err := range s.Files.Table(table).NotesOf(ctx, slices.Collect(maps.Keys(byKey))) {
		if err != nil {
			return nil, LostPages(err)
		}
		notes[byKey[note.Key]] = strings.Clone(note.Text)
	}
	return notes, nil
}

// Resources returns, by name, the notes on those of some things that records may share.
func (s *Snapshot) Resources(ctx context.Context, names []string) (map[string]string, error) {
	return s.notesOn(ctx, s.Root.Memory.Resources, names)
}

// LiveByIRI returns, by IRI, the identifiers under which some objects are live.
func (s *Snapshot) LiveByIRI(ctx context.Context, iris []string) (map[string]string, error) {
	indexed, err := s.notesOn(ctx, s.Root.Memory.Objects, iris)
	if err != nil {
		return nil, err
	}
	// An object that is published under its own IRI is not in the index, and a row of
	// the index may be outdated. The ledger has the last word.
	wanted := slices.Sorted(slices.Values(iris))
	candidates := slices.AppendSeq(slices.Clone(iris), maps.Values(indexed))
	live := map[string]string{}
	for e, err := range s.Repository("").EntriesOf(ctx, candidates) {
		if err != nil {
			return nil, LostHistory(err)
		}
		if i, isWanted := slices.BinarySearch(wanted, e.IRI); isWanted && !e.Deleted {
			live[wanted[i]] = strings.Clone(e.Identifier)
		}
	}
	return live, nil
}
