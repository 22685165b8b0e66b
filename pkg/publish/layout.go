package publish

import (
	"slices"

	"oaisnap/pkg/oai"
	"oaisnap/pkg/snapshot"
)

const maxPageBytes = 3_000_000

// page says what a page is made from, and once it is written where it is.
type page struct {
	set       string
	stretches []stretch
	span      snapshot.Span // Its count and bytes are known from the start.
}

// stretch is what is left of an old page, or else members that are on none.
type stretch struct {
	old     *snapshot.Span
	leaving []member
	fresh   []member
}

// kept reports whether the page is an old one, as it is.
func (p *page) kept() bool {
	return len(p.stretches) == 1 && p.stretches[0].old != nil && len(p.stretches[0].leaving) == 0
}

// layOut decides which pages a list will have where it changes. A changed record leaves
// its page and joins the end of the list, so all other cuts stay put.
func (w *repositoryWriter) layOut(l *list) (err error) {
	for _, members := range [][]member{l.leaving, l.joining, l.staying} {
		slices.SortFunc(members, member.compare)
	}
	parts := l.set.Pages
	l.sections, err = w.pageTable(l).open(func(part int) bool {
		isEnd := part == len(parts)-1
		return w.complete || isEnd && len(l.joining) > 0 || len(w.within(l.leaving, &parts[part])) > 0
	})
	if err != nil {
		return err
	}
	if w.afresh {
		l.sections = []section{{open: true}}
		l.joining = slices.Concat(l.staying, l.joining)
	}
	l.pages = make([][]page, len(l.sections))
	for i, s := range l.sections {
		var pages []page
		for j := range s.leaves {
			pages = append(pages, w.whatRemains(l, &s.leaves[j])...)
		}
		if i == len(l.sections)-1 {
			pages = append(pages, w.freshPages(l, l.joining)...)
		}
		if !w.options.Hurry {
			pages = w.joinSmall(pages)
		}
		l.pages[i] = pages
	}
	return nil
}

// whatRemains returns the pages that take the place of an old one.
func (w *repositoryWriter) whatRemains(l *list, leaf *snapshot.Span) []page {
	if w.output.isLost(leaf.Stored) {
		return w.freshPages(l, w.within(l.staying, leaf))
	}
	leaving := w.within(l.leaving, leaf)
	p := page{set: l.set.Spec, stretches: []stretch{{old: leaf, leaving: leaving}}, span: *leaf}
	for _, m := range leaving {
		p.span.Count--
		p.span.Bytes -= int(m.size)
	}
	if p.span.Count == 0 {
		return nil
	}
	return []page{p}
}

func (w *repositoryWriter) pageCapacity() capacity {
	return capacity{items: w.next.PageSize, bytes: maxPageBytes}
}

func (w *repositoryWriter) freshPages(l *list, members []member) (pages []page) {
	key := func(i int) oai.Key { return w.key(members[i]) }
	size := func(i int) int { return int(members[i].size) }
	for _, p := range cut(len(members), key, size, nil, w.pageCapacity()) {
		pages = append(pages, page{
			set:       l.set.Spec,
			stretches: []stretch{{fresh: members[p.start:p.end]}},
			span:      snapshot.Span{Count: p.end - p.start, Bytes: p.bytes},
		})
	}
	return pages
}

// joinSmall joins each page that is under half full to a neighbour, if the two fit in one.
func (w *repositoryWriter) joinSmall(pages []page) (joined []page) {
	pieces := make([]piece, len(pages))
	end := 0
	for i, p := range pages {
		pieces[i] = piece{start: end, end: end + p.span.Count, bytes: p.span.Bytes}
		end = pieces[i].end
	}
	for _, whole := range w.pageCapacity().joinSmall(pieces) {
		p := pages[0]
		pages = pages[1:]
		for p.span.Count < whole.end-whole.start {
			p.stretches = slices.Concat(p.stretches, pages[0].stretches)
			p.span.Count += pages[0].span.Count
			pages = pages[1:]
		}
		p.span.Bytes = whole.bytes
		joined = append(joined, p)
	}
	return joined
}

func (w *repositoryWriter) pageTable(l *list) table {
	return w.table(w.kind(snapshot.PartKind), l.set.Pages)
}
