package publish

import (
	"slices"

	"oaisnap/internal/parallel"
	"oaisnap/pkg/oai"
	"oaisnap/pkg/snapshot"
)

// draft is one attempt at the next snapshot, with one choice of datestamp.
type draft struct {
	*publication
	*writer
	stamp oai.Time
}

// writeContent writes the pages and the index, bottom up.
func (d *draft) writeContent() (c snapshot.Content, sets []snapshot.Set, err error) {
	c = snapshot.Content{
		Repository: d.catalogue.Repository, Formats: d.catalogue.Formats, PageSize: d.options.PageSize,
		Sample: d.catalogue.Records[0].Identifier, Namespace: d.namespace,
		Earliest: d.base.root.Earliest, SetsReordered: d.base.root.SetsReordered, Policy: d.catalogue.Page.Policy,
	}
	pages, err := d.writePages()
	if err == nil {
		err = d.render()
	}
	if err != nil {
		return c, nil, err
	}
	// Only a new datestamp can make it necessary to write pages again.
	if release := d.catalogue.Release; release != nil && !d.restamps {
		release()
	}
	d.options.Progress.Start("Writing the index", -1)
	sets = make([]snapshot.Set, len(d.lists))
	err = parallel.Each(d.ctx, len(sets), nil, func() func(int) error {
		return func(i int) (err error) {
			sets[i] = d.lists[i].set
			sets[i].Dormant = len(pages[i]) == 0 || pages[i][0].Live() == 0
			sets[i].Pages, err = d.writeParts(pages[i], d.previous.lists[sets[i].Spec].parts)
			return err
		}
	})
	if err != nil {
		return c, nil, err
	}
	c.Pages, sets = sets[0].Pages, sets[1:]
	if d.base.root.Empty() {
		c.Earliest = c.Pages[0].First.Stamp
	}
	slices.SortFunc(sets, func(a, b snapshot.Set) int { return a.Key().Compare(b.Key()) })
	for _, old := range d.previous.sets {
		if _, awake := snapshot.SearchSets(sets, oai.Key{Name: old.Spec}); awake && old.Dormant {
			c.SetsReordered = d.generation
		}
	}
	if c.Sets, err = d.writeSets(sets); err != nil {
		return c, nil, err
	}
	if c.Ledger, err = d.writeLedger(); err != nil {
		return c, nil, err
	}
	if html := d.catalogue.Page.HTML; len(html) > 0 {
		c.Home, err = d.keepText(snapshot.HomeKind, html)
	}
	return c, sets, err
}

// writeLevel writes an index file for each piece, and returns their spans.
// The encode function appends a piece's text, and describes it.
func (d *draft) writeLevel(kind snapshot.Kind, pieces []piece, encode func(text []byte, p piece) ([]byte, snapshot.Span)) (snapshot.Table, error) {
	spans := make(snapshot.Table, len(pieces))
	return spans, parallel.Each(d.ctx, len(pieces), nil, func() func(int) error {
		var text []byte
		return func(i int) (err error) {
			text, spans[i] = encode(text[:0], pieces[i])
			spans[i].Stored, err = d.keepText(kind, text)
			return err
		}
	})
}

// spanSize estimates the bytes that a span takes in a table.
func spanSize(s *snapshot.Span) int {
	return 160 + len(s.First.Name) + len(s.Last.Name) + 64*len(s.Files)
}

// writeParts writes the upper level of a table.
func (d *draft) writeParts(leaves, old snapshot.Table) (snapshot.Table, error) {
	pieces := cut(len(leaves), func(i int) oai.Key { return leaves[i].Last }, func(i int) int { return spanSize(&leaves[i]) }, old, partCapacity)
	return d.writeLevel(snapshot.PartKind, pieces, func(_ []byte, p piece) ([]byte, snapshot.Span) {
		part := leaves[p.start:p.end]
		return part.Encode(), part.Total()
	})
}

func (d *draft) writeSets(sets []snapshot.Set) (snapshot.Table, error) {
	pieces := cut(len(sets), func(i int) oai.Key { return sets[i].Key() }, func(i int) int {
		s := &sets[i]
		size := 64 + len(s.Spec) + len(s.Name) + len(s.Source) + len(s.Description)
		for j := range s.Pages {
			size += spanSize(&s.Pages[j])
		}
		return size
	}, d.previous.setListCut.leaves, setsCapacity)
	leaves, err := d.writeLevel(snapshot.SetsKind, pieces, func(_ []byte, p piece) ([]byte, snapshot.Span) {
		return snapshot.EncodeSets(sets[p.start:p.end]),
			snapshot.Span{First: sets[p.start].Key(), Last: sets[p.end-1].Key(), Count: p.end - p.start}
	})
	if err != nil {
		return nil, err
	}
	return d.writeParts(leaves, d.previous.setListCut.parts)
}

func (d *draft) writeLedger() (snapshot.Table, error) {
	key := func(i int) oai.Key { return oai.Key{Name: d.items[i].Identifier} }
	pieces := cut(len(d.items), key, func(i int) int {
		it := &d.items[i]
		return 76 + len(it.Identifier) + len(it.IRI) + len(it.Link) + specsSize(it.Sets, 1) + specsSize(it.former, 1)
	}, d.previous.ledgerCuts.leaves, ledgerCapacity)
	leaves, err := d.writeLevel(snapshot.LedgerKind, pieces, func(text []byte, p piece) ([]byte, snapshot.Span) {
		span := snapshot.Span{First: key(p.start), Last: key(p.end - 1), Count: p.end - p.start}
		for _, it := range d.items[p.start:p.end] {
			e := snapshot.Entry{
				Header: it.header(d.stamp), Former: it.former, IRI: it.IRI, Link: it.Link, Modified: it.Modified,
				Fingerprint: it.Fingerprint, Lacks: it.Lacks, HasTitle: it.HasTitle, HasAggregation: it.HasAggregation,
			}
			if text = e.AppendRow(text); e.Deleted {
				span.Deleted++
			}
		}
		return text, span
	})
	if err != nil {
		return nil, err
	}
	return d.writeParts(leaves, d.previous.ledgerCuts.parts)
}
