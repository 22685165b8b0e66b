package publish

import (
	"encoding/binary"
	"fmt"
	"slices"

	"oaisnap/internal/parallel"
	"oaisnap/pkg/oai"
	"oaisnap/pkg/snapshot"
)

// size estimates the bytes that an item takes on a page.
func (it *item) size() int {
	const markup = 112
	return markup + len(it.Identifier) + specsSize(it.Sets, len("<setSpec></setSpec>")) + int(it.Size)
}

func specsSize(specs []string, markup int) (size int) {
	for _, spec := range specs {
		size += len(spec) + markup
	}
	return size
}

// cutLists returns the pieces of each list.
func (d *draft) cutLists() ([][]piece, error) {
	pieces := make([][]piece, len(d.lists))
	return pieces, parallel.Each(d.ctx, len(d.lists), nil, func() func(int) error {
		return func(i int) error {
			l := d.lists[i]
			old := d.previous.lists[l.set.Spec].leaves
			if d.previous.root.PageSize != d.options.PageSize {
				old = nil
			}
			pieces[i] = cut(len(l.members), func(i int) (oai.Key, int) {
				it := &d.items[l.members[i].place]
				return it.header(d.stamp).Key(), it.size()
			}, old, capacity{d.options.PageSize, maxPageBytes})
			return nil
		}
	})
}

// writePages cuts every list into pages, writes those that changed, and returns
// each list's leaves.
func (d *draft) writePages() ([]snapshot.Table, error) {
	pieces, err := d.cutLists()
	if err != nil {
		return nil, err
	}
	type job struct {
		span    *snapshot.Span
		set     string
		members []member
	}
	var jobs []job
	var total int64
	leaves := make([]snapshot.Table, len(d.lists))
	for i, l := range d.lists {
		leaves[i] = make(snapshot.Table, len(pieces[i]))
		for j, p := range pieces[i] {
			jobs = append(jobs, job{&leaves[i][j], l.set.Spec, l.members[p.start:p.end]})
		}
		total += int64(len(l.members))
	}

	// The pages that share a record are then written close together, while it is
	// still in the system's cache.
	slices.SortFunc(jobs, func(a, b job) int { return a.members[0].compare(b.members[0]) })
	advance := d.options.Progress.Start("Writing pages", total)
	return leaves, parallel.InTurn(d.ctx, len(jobs), func() func(int) error {
		p := &pager{draft: d, writers: make([]snapshot.PageWriter, 2*len(d.catalogue.Formats))}
		return func(i int) (err error) {
			*jobs[i].span, err = p.page(jobs[i].set, jobs[i].members)
			advance(int64(len(jobs[i].members)))
			return err
		}
	})
}

// pager writes pages on one goroutine.
type pager struct {
	*draft
	read    func(int) ([][]byte, error)
	writers []snapshot.PageWriter // records in each format, then headers in each
	heading snapshot.Heading
	rows    []row // of the page in hand
	keys    []byte
}

// row is what a page needs of an item. Items lie far apart in memory, and one
// short loop that gathers them waits for many at once.
type row struct {
	oai.Header
	index int32
	lacks uint16
}

// page returns the span of one page. Every change to a record restamps it, so
// the keys tell whether the page is already stored.
func (p *pager) page(set string, members []member) (span snapshot.Span, err error) {
	p.rows = p.rows[:0]
	for _, m := range members {
		it := &p.items[m.place]
		p.rows = append(p.rows, row{it.header(p.stamp), it.index, it.Lacks})
	}
	span.Count, span.First, span.Last = len(p.rows), p.rows[0].Key(), p.rows[len(p.rows)-1].Key()
	p.keys = append(p.keys[:0], set...)
	for _, f := range p.catalogue.Formats {
		p.keys = append(append(p.keys, ' '), f.Prefix...)
	}
	headerFiles := 1
	for i := range p.rows {
		r := &p.rows[i]
		p.keys = binary.LittleEndian.AppendUint64(append(p.keys, '\n'), uint64(r.Datestamp))
		p.keys = append(p.keys, r.Identifier...)
		if r.Deleted {
			span.Deleted++
		}
		if r.lacks != 0 {
			headerFiles = len(p.catalogue.Formats)
		}
	}
	span.Stored, err = p.keep(digest(p.keys), func() ([]file, error) { return p.render(set, headerFiles) })
	return span, err
}

func (p *pager) render(set string, headerFiles int) ([]file, error) {
	formats := p.catalogue.Formats
	files := make([]file, len(formats)+headerFiles)
	if p.options.DryRun {
		return files, nil
	}
	if p.read == nil {
		p.read = p.catalogue.NewReader()
	}
	records, headers := p.writers[:len(formats)], p.writers[len(formats):][:headerFiles]
	none := make([][]byte, len(formats))
	for _, r := range p.rows {
		bodies := none
		if !r.Deleted {
			var err error
			if bodies, err = p.read(int(r.index)); err != nil {
				return nil, err
			}
		}
		for f := range formats {
			// In a format that it lacks, a record shows as deleted: a harvester
			// that holds an older version must drop it.
			h := r.Header
			h.Deleted = h.Deleted || r.lacks&(1<<f) != 0
			if h.Deleted != (len(bodies[f]) == 0) {
				return nil, fmt.Errorf("%s did not render in %s as it did before", r.Identifier, formats[f].Prefix)
			}
			if f == 0 || r.lacks != 0 {
				p.heading.Set(h)
			}
			records[f].AddRecord(&p.heading, bodies[f])
			if f < len(headers) {
				headers[f].AddHeader(&p.heading)
			}
		}
	}
	for f, format := range formats {
		files[f] = file{snapshot.RecordsKind(format.Prefix), records[f].Finish(p.buffer(), oai.ListRecords, format.Prefix, set)}
		if f < len(headers) {
			files[len(formats)+f] = file{snapshot.HeadersKind, headers[f].Finish(p.buffer(), oai.ListIdentifiers, format.Prefix, set)}
		}
	}
	return files, nil
}
