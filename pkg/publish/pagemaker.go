package publish

import (
	"errors"
	"fmt"
	"slices"
	"sort"

	"oaisnap/pkg/oai"
	"oaisnap/pkg/publish/plan"
	"oaisnap/pkg/publish/previous"
	"oaisnap/pkg/snapshot"
)

// pageMaker makes the files of one page after another, on one goroutine.
type pageMaker struct {
	repository *repositoryWriter
	formats    []snapshot.Format
	newBodies  plan.Bodies
	oldBody    func(key oai.Key, format int) ([]byte, error)
	heading    snapshot.Heading
	inflated   []byte

	// These hold the page in hand.
	records []snapshot.PageWriter // by format
	headers []snapshot.PageWriter // one for all formats, unless a record lacks some
	span    snapshot.Span         // without its files
}

// fill takes a page's records in hand. It returns errLostPage if an old page cannot be read.
func (m *pageMaker) fill(p *page) error {
	m.span = snapshot.Span{Count: p.span.Count, Bytes: p.span.Bytes}
	m.headers = m.headers[:1]
	if slices.ContainsFunc(p.stretches, m.lacksAFormat) {
		m.headers = m.headers[:len(m.formats)]
	}
	for _, writers := range [][]snapshot.PageWriter{m.records, m.headers} {
		for i := range writers {
			writers[i].Reset()
		}
	}
	for _, s := range p.stretches {
		var err error
		if s.old == nil {
			err = m.addFresh(s.fresh)
		} else if err = m.addOld(s.old, s.leaving); snapshot.IsLost(err) {
			m.repository.output.noteLost(s.old.Stored)
			return errLostPage
		}
		if err != nil {
			return err
		}
	}
	return nil
}

var errLostPage = errors.New("an old page is lost")

func (m *pageMaker) lacksAFormat(s stretch) bool {
	if s.old != nil {
		return len(s.old.Files) > len(m.formats)+1 // It has a file of headers for each format.
	}
	return slices.ContainsFunc(s.fresh, func(fresh member) bool {
		return slices.Contains(m.repository.plan.Changes[fresh.change].Fingerprints(), snapshot.Lacking)
	})
}

// extend notes that the page in hand goes on with some keys.
func (m *pageMaker) extend(first, last oai.Key) {
	if m.span.First.Name == "" {
		m.span.First = first
	}
	m.span.Last = last
}

// addOld adds an old page, but for the records that leave it.
func (m *pageMaker) addOld(leaf *snapshot.Span, leaving []member) error {
	w := m.repository
	read := func(verb oai.Verb, format int) (*snapshot.Page, error) {
		return w.old.Files.Page(w.ctx, w.before.Root, leaf, verb, format)
	}
	headers, err := read(oai.ListIdentifiers, 0)
	if err != nil {
		return err
	}
	without, err := m.findLeaving(headers, leaving)
	if err != nil {
		return err
	}
	m.span.Deleted += leaf.Deleted
	for _, left := range leaving {
		if w.plan.Changes[left.change].Old.Deleted {
			m.span.Deleted--
		}
	}
	for verb, writers := range map[oai.Verb][]snapshot.PageWriter{oai.ListRecords: m.records, oai.ListIdentifiers: m.headers} {
		for format := range writers {
			old, err := read(verb, format)
			if err == nil {
				err = writers[format].AddPage(old, without)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// findLeaving returns the places on a page of the records that leave it, and extends the
// page in hand by the keys of the rest.
func (m *pageMaker) findLeaving(headers *snapshot.Page, leaving []member) (places []int, err error) {
	text, err := headers.Items(&m.inflated, 0, headers.Len())
	if err != nil {
		return nil, err
	}
	keyAt := func(place int) oai.Key {
		key, bad := headers.Key(text, place)
		err = errors.Join(err, bad)
		return key
	}
	for _, left := range leaving {
		key := m.repository.key(left)
		place, found := sort.Find(headers.Len(), func(i int) int { return key.Compare(keyAt(i)) })
		if !found {
			return nil, &snapshot.DamageError{Name: headers.Name, Err: errors.New("it lacks a record that the ledger puts there")}
		}
		places = append(places, place)
	}
	first, last := 0, headers.Len()-1
	for slices.Contains(places, first) {
		first++
	}
	for slices.Contains(places, last) {
		last--
	}
	m.extend(keyAt(first), keyAt(last))
	return places, err
}

func (m *pageMaker) addFresh(members []member) error {
	w := m.repository
	m.extend(w.key(members[0]), w.key(members[len(members)-1]))
	for _, fresh := range members {
		change := &w.plan.Changes[fresh.change]
		header := change.Header(w.result.Stamp)
		if header.Deleted {
			m.span.Deleted++
		}
		bodies, err := m.bodiesOf(change)
		if err != nil {
			return err
		}
		for format, body := range bodies {
			// In a format that it lacks, a record shows as deleted: a harvester that
			// holds an older version must drop it.
			if format == 0 || header.Deleted != (len(body) == 0) {
				header.Deleted = len(body) == 0
				m.heading.Set(header)
			}
			m.records[format].AddRecord(&m.heading, body)
			if format < len(m.headers) {
				m.headers[format].AddHeader(&m.heading)
			}
		}
	}
	return nil
}

// bodiesOf returns a record's XML by format: from the batch if it is in it, or else from
// the old pages. It is what the ledger will say that it is.
func (m *pageMaker) bodiesOf(change *plan.Change) (bodies [][]byte, err error) {
	fingerprints := change.Fingerprints()
	if change.Record != nil {
		bodies, err = m.newBodies(change.Record)
	} else {
		bodies = make([][]byte, len(m.formats))
		for format := 0; format < len(fingerprints) && err == nil; format++ {
			bodies[format], err = m.oldBody(change.Old.Key(), format)
		}
	}
	if err != nil {
		return nil, previous.LostPages(err)
	}
	for format, fingerprint := range fingerprints {
		if snapshot.FingerprintOf(bodies[format]) != fingerprint {
			return nil, fmt.Errorf("%s did not render in %s as it did before", change.Identifier(), m.formats[format].Prefix)
		}
	}
	return bodies, nil
}

// store writes the records in hand as a page of a list, and returns its span.
func (m *pageMaker) store(p *page) snapshot.Span {
	w := m.repository
	span := m.span
	for i, format := range m.formats {
		request := oai.Request{Verb: oai.ListRecords, Prefix: format.Prefix, Set: p.set}
		w.put(&span.Stored, w.kind(snapshot.RecordsKind(format.Prefix)), m.records[i].File(request, span.Last))
	}
	for i := range m.headers {
		request := oai.Request{Verb: oai.ListIdentifiers, Prefix: m.formats[i].Prefix, Set: p.set}
		w.put(&span.Stored, w.kind(snapshot.HeadersKind), m.headers[i].File(request, span.Last))
	}
	return span
}
