package tree

import (
	"context"
	"maps"
	"sync"
	"time"

	"oaisnap/pkg/oai"
	"oaisnap/pkg/snapshot"
)

const (
	// maxEarly bounds the pages that nobody has asked for yet. While there are that
	// many, nothing is read ahead, so a crowd causes no work that is thrown away.
	maxEarly = 16
	// abandonedAfter is how long a page waits for its harvester.
	abandonedAfter = time.Minute
	// aheadTimeout leaves a request that waited for a read in vain the time for its own.
	aheadTimeout = 10 * time.Second
)

// ahead holds the pages that are made ready before they are asked for.
type ahead struct {
	mu    sync.Mutex
	pages map[string]*earlyPage
}

type earlyPage struct {
	begun time.Time
	done  chan struct{}
	text  *[]byte // a borrowed buffer with all its items, set before done is closed; or nil
}

// ReadAhead starts to bring a page into the cache. A failure is left for the
// request to find.
//
// With withText, the page is also inflated, for one call of [Reader.Text]. On two
// cores that makes a first harvest without gzip a quarter faster.
func (r *Reader) ReadAhead(root *snapshot.Root, leaf *snapshot.Span, verb oai.Verb, format int, withText bool) {
	name := leaf.PageFile(verb, format, len(root.Formats))
	if r.pages.has(name) && (!withText || r.texts.has(name)) {
		return
	}
	a := &r.ahead
	a.mu.Lock()
	defer a.mu.Unlock()
	maps.DeleteFunc(a.pages, func(_ string, page *earlyPage) bool { return time.Since(page.begun) > abandonedAfter })
	if len(a.pages) == maxEarly || a.pages[name] != nil {
		return
	}
	early := &earlyPage{begun: time.Now(), done: make(chan struct{})}
	a.pages[name] = early

	go func() {
		defer close(early.done)
		ctx, cancel := context.WithTimeout(context.Background(), aheadTimeout)
		defer cancel()
		if page, err := r.page(ctx, name, leaf); err == nil && withText {
			buffer := BorrowBuffer()
			if *buffer, err = page.Items(buffer, 0, page.Len()); err == nil {
				early.text = buffer
				return
			}
		}
		a.mu.Lock()
		defer a.mu.Unlock()
		delete(a.pages, name)
	}()
}

// await returns once no work on a page is under way.
func (a *ahead) await(ctx context.Context, name string) {
	a.mu.Lock()
	early := a.pages[name]
	a.mu.Unlock()
	if early == nil {
		return
	}
	select {
	case <-early.done:
	case <-ctx.Done():
	}
}

// takeText hands over the buffer with a page's items, or returns nil if none is ready.
func (a *ahead) takeText(name string) *[]byte {
	a.mu.Lock()
	defer a.mu.Unlock()
	early := a.pages[name]
	if early == nil {
		return nil
	}
	select {
	case <-early.done:
		delete(a.pages, name)
		return early.text
	default:
		return nil
	}
}
