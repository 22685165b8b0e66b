package publish

import (
	"errors"
	"fmt"
	"slices"

	"oaisnap/internal/parallel"
	"oaisnap/pkg/snapshot"
)

// writePages writes the pages of some lists that are not old ones as they are, and
// fills in their spans.
func (w *repositoryWriter) writePages(lists []*list) error {
	var pages []*page
	var records int64
	for _, l := range lists {
		for _, inSection := range l.pages {
			for i := range inSection {
				if !inSection[i].kept() {
					pages = append(pages, &inSection[i])
					records += int64(inSection[i].span.Count)
				}
			}
		}
	}
	groups := alike(pages)
	advance := w.options.Progress.Start("Writing pages", records)
	return parallel.InTurn(w.ctx, len(groups), func() func(int) error {
		formats := w.plan.Batch.Formats
		maker := &pageMaker{
			repository: w, formats: formats, newBodies: w.after.NewBodies(), oldBody: w.before.Bodies(w.ctx),
			records: make([]snapshot.PageWriter, len(formats)), headers: make([]snapshot.PageWriter, len(formats)),
		}
		return func(i int) error {
			defer advance(int64(len(groups[i]) * groups[i][0].span.Count))
			return w.writeAlike(maker, groups[i])
		}
	})
}

// freshMembers returns the members that end a page, if they are on no old one.
func (p *page) freshMembers() []member { return p.stretches[len(p.stretches)-1].fresh }

// alike groups the pages that have the same fresh members and no others, as when a set
// holds all that its parent does. They are compressed once, which saves over a quarter
// of a first build with one set. Pages that share some members come close together,
// so a record is still at hand when it is needed again.
func alike(pages []*page) (groups [][]*page) {
	slices.SortStableFunc(pages, func(a, b *page) int {
		return slices.CompareFunc(a.freshMembers(), b.freshMembers(), member.compare)
	})
	allFresh := func(p *page) bool { return len(p.freshMembers()) == p.span.Count }
	for _, p := range pages {
		if n := len(groups); n > 0 {
			other := groups[n-1][0]
			if allFresh(p) && allFresh(other) && slices.Equal(p.freshMembers(), other.freshMembers()) {
				groups[n-1] = append(groups[n-1], p)
				continue
			}
		}
		groups = append(groups, []*page{p})
	}
	return groups
}

// writeAlike writes pages with the same records, but for those that an earlier attempt
// has written. If an old page turns out to be lost, it writes none: the attempt is void.
func (w *repositoryWriter) writeAlike(maker *pageMaker, group []*page) error {
	filled := false
	for _, p := range group {
		recipe := w.recipe(p)
		w.output.mu.Lock()
		span, written := w.output.pages[recipe]
		w.output.mu.Unlock()
		if written {
			p.span = span
			continue
		}
		if !filled {
			err := maker.fill(p)
			if errors.Is(err, errLostPage) {
				return nil // The other pages go on, to find all that is lost in one attempt.
			}
			if err != nil {
				return err
			}
			filled = true
		}
		p.span = maker.store(p)
		w.output.mu.Lock()
		w.output.pages[recipe] = p.span
		w.output.mu.Unlock()
	}
	return w.ctx.Err()
}

// recipe stands for all that a page's files depend on, within one run.
func (w *repositoryWriter) recipe(p *page) string {
	text := fmt.Appendf(nil, "%s %s", w.after.Feed, p.set)
	for _, s := range p.stretches {
		if s.old != nil {
			text = fmt.Appendf(text, "\n%s", s.old.Files[0])
		}
		for _, m := range s.fresh {
			key, _ := w.key(m).MarshalText()
			text = append(append(text, '\n'), key...)
		}
	}
	return digest(text)
}
