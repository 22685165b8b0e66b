package publish

import (
	"encoding/binary"
	"fmt"
	"slices"

	"oaisnap/pkg/oai"
	"oaisnap/pkg/snapshot"
)

// pager writes pages on one goroutine.
type pager struct {
	*draft
	read    func(int) ([][]byte, error)
	heading snapshot.Heading
	keys    []byte

	// The records in hand.
	rows        []row
	deleted     int
	headerFiles int
	filled      bool                  // the writers hold them
	writers     []snapshot.PageWriter // records in each format, then headers in each
}

// row is what a page needs of an item.
type row struct {
	oai.Header
	index, size int32
	lacks       uint16
}

// gather takes a page's members in hand. Items lie far apart in memory, and one
// short loop waits for many at once.
func (p *pager) gather(members []member) {
	p.rows, p.deleted, p.headerFiles, p.filled = p.rows[:0], 0, 1, false
	for _, m := range members {
		it := &p.items[m.place]
		r := row{Header: it.header(p.stamp), index: it.index, size: m.size}
		if p.rendered {
			r.lacks = it.Lacks
		}
		p.rows = append(p.rows, r)
		if it.deleted() {
			p.deleted++
		}
		if r.lacks != 0 {
			p.headerFiles = len(p.catalogue.Formats)
		}
	}
}

// write returns the span of the records in hand as a page of a set. Every change
// to a record restamps it, so the keys tell whether the page is already stored.
func (p *pager) write(set string) (span snapshot.Span, err error) {
	span = snapshot.Span{First: p.rows[0].Key(), Last: p.rows[len(p.rows)-1].Key(), Count: len(p.rows), Deleted: p.deleted}
	p.keys = append(p.keys[:0], set...)
	for _, f := range p.catalogue.Formats {
		p.keys = append(append(p.keys, ' '), f.Prefix...)
	}
	for i := range p.rows {
		p.keys = binary.LittleEndian.AppendUint64(append(p.keys, '\n'), uint64(p.rows[i].Datestamp))
		p.keys = append(p.keys, p.rows[i].Identifier...)
	}
	span.Stored, err = p.keep(digest(p.keys), func() ([]file, error) { return p.makeFiles(set) })
	return span, err
}

func (p *pager) makeFiles(set string) ([]file, error) {
	formats := p.catalogue.Formats
	files := make([]file, len(formats)+p.headerFiles)
	if p.options.DryRun {
		return files, nil
	}
	if !p.filled {
		if err := p.fill(); err != nil {
			return nil, err
		}
		p.filled = true
	}
	for i := range files {
		prefix := formats[i%len(formats)].Prefix
		kind, verb := snapshot.RecordsKind(prefix), oai.ListRecords
		if i >= len(formats) {
			kind, verb = snapshot.HeadersKind, oai.ListIdentifiers
		}
		files[i] = file{kind, p.writers[i].AppendFile(p.buffer(), verb, prefix, set)}
	}
	return files, nil
}

func (p *pager) fill() error {
	for i := range p.writers {
		p.writers[i].Reset()
	}
	formats := p.catalogue.Formats
	records, headers := p.writers[:len(formats)], p.writers[len(formats):][:p.headerFiles]
	none := make([][]byte, len(formats))
	whole := piece{end: len(p.rows)}
	for _, r := range p.rows {
		bodies := none
		if !r.Deleted {
			var err error
			if bodies, err = p.read(int(r.index)); err != nil {
				return err
			}
		}
		if !p.rendered {
			byLength := func(a, b []byte) int { return len(a) - len(b) }
			whole.bytes += int(r.size) + len(slices.MaxFunc(bodies, byLength))
			tooBig := len(p.rows) > 1 && !p.pageCapacity().holds(whole)
			if tooBig || len(slices.MinFunc(bodies, byLength)) == 0 {
				return errMisjudged
			}
		}
		for f := range formats {
			// In a format that it lacks, a record shows as deleted: a harvester
			// that holds an older version must drop it.
			h := r.Header
			h.Deleted = h.Deleted || r.lacks&(1<<f) != 0
			if h.Deleted != (len(bodies[f]) == 0) {
				return fmt.Errorf("%s did not render in %s as it did before", r.Identifier, formats[f].Prefix)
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
	return nil
}
