package publish

import (
	"context"
	"errors"
)

// errMisjudged ends the writing of pages that were cut before their records were
// rendered.
var errMisjudged = errors.New("a page is too big, or has a record that lacks a format")

// renderEarly has the records rendered now, unless they need no comparing. Each is
// then rendered only once, for its pages, which are cut on the guess that records
// are small and have every format.
func (b *publication) renderEarly(context.Context) error {
	if b.previous.Empty() && b.options.Adopted == nil && !b.options.DryRun {
		return nil
	}
	return b.render()
}

func (b *publication) render() error {
	if b.rendered {
		return nil
	}
	b.rendered = true
	return b.catalogue.Render()
}

// commitAsRendered commits, and does it again if that guess was wrong. The pages
// that were written by then are mostly kept.
func (b *publication) commitAsRendered(ctx context.Context) error {
	err := b.commit(ctx)
	if !errors.Is(err, errMisjudged) {
		return err
	}
	if err = b.render(); err != nil {
		return err
	}
	for _, l := range b.lists {
		for i, m := range l.members {
			l.members[i].size = int32(b.items[m.place].size())
		}
	}
	err = b.commit(ctx)
	b.result.Files.Kept = Volume{} // this run wrote them
	return err
}
