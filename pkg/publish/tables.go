package publish

import (
	"context"
	"slices"

	"oaisnap/pkg/oai"
	"oaisnap/pkg/snapshot"
	"oaisnap/pkg/snapshot/tree"
)

// An edit never changes a file. It opens the parts and leaves that it touches, stores
// their successors, and returns the spans of a new table, which shares all other files
// with the old one.

// table is a table of the old snapshot, about to be edited.
type table struct {
	w     *writer
	kind  snapshot.Kind // of its leaves
	spans snapshot.Table
}

func (w *writer) table(kind snapshot.Kind, spans snapshot.Table) table { return table{w, kind, spans} }

func everyPart(int) bool { return true }

// section is a run of a table's parts that are all opened for change, or all left alone.
type section struct {
	parts  snapshot.Table
	open   bool
	leaves snapshot.Table // of an open section; whoever changes it puts the new ones here
}

// open divides the table into sections, and reads the leaves of the parts that are
// touched. An empty table has one open section. A lost part stands as its own leaf.
func (t table) open(touched func(part int) bool) ([]section, error) {
	if len(t.spans) == 0 {
		return []section{{open: true}}, nil
	}
	readPart := func(ctx context.Context, part *snapshot.Span) (snapshot.Table, error) {
		leaves, err := t.w.old.Files.Part(ctx, part)
		if snapshot.IsLost(err) {
			t.w.output.noteLost(part.Stored)
			leaves = snapshot.Table{*part}
		} else if err != nil {
			return nil, err
		}
		t.w.open(t.kind.Parts(), part.Stored)
		for _, leaf := range leaves {
			// A leaf that has not been read may be damaged, so no new file may reuse it.
			t.w.open(snapshot.Kind{}, leaf.Stored)
		}
		return leaves, nil
	}
	var sections []section
	for start, end := 0, 0; start < len(t.spans); start = end {
		s := section{open: touched(start)}
		for end < len(t.spans) && touched(end) == s.open {
			end++
		}
		s.parts = t.spans[start:end]
		if s.open {
			byPart, err := tree.ReadAll(t.w.ctx, s.parts, readPart)
			if err != nil {
				return nil, err
			}
			s.leaves = slices.Concat(byPart...)
		}
		sections = append(sections, s)
	}
	return sections, nil
}

// close stores the parts of the open sections, and returns the new table.
func (t table) close(sections []section) (spans snapshot.Table) {
	for _, s := range sections {
		if !s.open {
			spans = append(spans, s.parts...)
			continue
		}
		key := func(i int) oai.Key { return s.leaves[i].Last }
		size := func(i int) int { return spanSize(&s.leaves[i]) }
		for _, p := range cut(len(s.leaves), key, size, s.parts, partCapacity) {
			leaves := s.leaves[p.start:p.end]
			for _, leaf := range leaves {
				t.w.use(leaf.Stored)
			}
			part := leaves.Total()
			part.Stored = t.w.storeText(t.kind.Parts(), leaves.Encode())
			spans = append(spans, part)
		}
	}
	return spans
}

// spanSize estimates the bytes that a span takes in a table.
func spanSize(s *snapshot.Span) int {
	return 160 + len(s.First.Name) + len(s.Last.Name) + 80*len(s.Files)
}

// replaceSets returns a table with exactly some sets, which must be sorted by key.
func (t table) replaceSets(sets []snapshot.Set) (snapshot.Table, error) {
	sections, err := t.open(everyPart)
	if err != nil {
		return nil, err
	}
	whole := &sections[0]
	for _, leaf := range whole.leaves {
		t.w.open(t.kind, leaf.Stored)
	}
	key := func(i int) oai.Key { return sets[i].Key() }
	size := func(i int) int {
		s := &sets[i]
		size := 64 + len(s.Spec) + len(s.Name) + len(s.Source) + len(s.Description)
		for j := range s.Pages {
			size += spanSize(&s.Pages[j])
		}
		return size
	}
	pieces := cut(len(sets), key, size, whole.leaves, setsCapacity)
	whole.leaves = nil
	for _, p := range pieces {
		stored := t.w.storeText(t.kind, snapshot.EncodeSets(sets[p.start:p.end]))
		whole.leaves = append(whole.leaves, snapshot.Span{First: key(p.start), Last: key(p.end - 1), Count: p.end - p.start, Stored: stored})
	}
	return t.close(sections), nil
}
