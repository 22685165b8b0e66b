package publish

import (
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

// page is a piece of a list, and the place for its span.
type page struct {
	span    *snapshot.Span
	set     string
	members []member
}

// alike sorts pages, and groups those that have the same members, as when a set
// holds all that its parent does. Pages that share some come close together, so a
// record is still at hand when it is needed again.
func alike(pages []page) (groups [][]page) {
	slices.SortFunc(pages, func(a, b page) int { return slices.CompareFunc(a.members, b.members, member.compare) })
	for start, end := 0, 1; start < len(pages); end++ {
		if end == len(pages) || !slices.Equal(pages[end].members, pages[start].members) {
			groups, start = append(groups, pages[start:end]), end
		}
	}
	return groups
}

func (d *draft) pageCapacity() capacity { return capacity{d.options.PageSize, maxPageBytes} }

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
			key := func(i int) oai.Key { return d.items[l.members[i].place].header(d.stamp).Key() }
			size := func(i int) int { return int(l.members[i].size) }
			pieces[i] = cut(len(l.members), key, size, old, d.pageCapacity())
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
	var pages []page
	var total int64
	leaves := make([]snapshot.Table, len(d.lists))
	for i, l := range d.lists {
		leaves[i] = make(snapshot.Table, len(pieces[i]))
		for j, p := range pieces[i] {
			pages = append(pages, page{&leaves[i][j], l.set.Spec, l.members[p.start:p.end]})
		}
		total += int64(len(l.members))
	}

	groups, advance := alike(pages), d.options.Progress.Start("Writing pages", total)
	return leaves, parallel.InTurn(d.ctx, len(groups), func() func(int) error {
		p := &pager{draft: d, read: d.catalogue.NewReader(), writers: make([]snapshot.PageWriter, 2*len(d.catalogue.Formats))}
		return func(i int) (err error) {
			p.gather(groups[i][0].members)
			for _, page := range groups[i] {
				if *page.span, err = p.write(page.set); err != nil {
					return err
				}
				advance(int64(len(page.members)))
			}
			return nil
		}
	})
}
