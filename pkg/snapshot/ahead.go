package snapshot

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"time"

	"oaisnap/pkg/oai"
)

// Bounds on the pages that wait for their harvesters. While there is no room,
// nothing is read ahead, so a crowd causes no work that is thrown away.
const (
	maxEarly       = 16
	maxEarlyText   = 4 << 20
	abandonedAfter = time.Minute
)

// earlyTimeout leaves a request that waited for a read in vain the time for its own.
const earlyTimeout = 10 * time.Second

// Buffers lends the room that pages are inflated into.
var Buffers = sync.Pool{New: func() any { return new([]byte) }}

// early is a page that is read before it is asked for.
type early struct {
	name  string
	since time.Time
	read  chan struct{} // closed when the store has answered
	text  *inflation    // set by then, if it is being inflated
}

type ahead struct {
	cores chan struct{} // for inflating; one is left to send what is ready

	mu    sync.Mutex
	pages []*early
}

func newAhead() *ahead { return &ahead{cores: make(chan struct{}, max(runtime.GOMAXPROCS(0)-1, 1))} }

// ReadAhead starts to bring a page into the cache and, if asked, to inflate it for
// one call of [Reader.Text]. A failure is left for the request to find.
func (r *Reader) ReadAhead(root *Root, leaf *Span, verb oai.Verb, format int, inflate bool) {
	name := leaf.PageFile(verb, format, len(root.Formats))
	if !inflate && r.cache.get(name) != nil || r.cache.get(textOf(name)) != nil {
		return
	}
	if e := r.ahead.add(name); e != nil {
		go r.readEarly(e, leaf, inflate)
	}
}

func (r *Reader) readEarly(e *early, leaf *Span, inflate bool) {
	ctx, cancel := context.WithTimeout(context.Background(), earlyTimeout)
	defer cancel()
	p, err := r.page(ctx, e.name, leaf)
	if err != nil || !inflate || p.items.size > maxEarlyText {
		r.ahead.remove(e)
		close(e.read)
		return
	}
	e.text = p.inflation(Buffers.Get().(*[]byte), 0, p.Len())
	close(e.read)
	r.ahead.cores <- struct{}{}
	e.text.work()
	<-r.ahead.cores
}

// items is [Page.Items], but takes over from [Reader.ReadAhead] where it can.
func (a *ahead) items(ctx context.Context, p *Page, buf *[]byte, first, end int) ([]byte, error) {
	e := a.await(ctx, p.name)
	if e == nil || !a.remove(e) {
		return p.Items(buf, first, end)
	}
	spare := *buf
	*buf = e.text.text
	Buffers.Put(&spare)
	text, err := e.text.finish()
	if err != nil {
		return nil, err
	}
	return text[p.starts[first]:p.starts[end]], nil
}

func (a *ahead) index(name string) int {
	return slices.IndexFunc(a.pages, func(e *early) bool { return e.name == name })
}

// add returns nil if the page is there already, or there is no room.
func (a *ahead) add(name string) *early {
	now := time.Now()
	a.mu.Lock()
	defer a.mu.Unlock()
	a.pages = slices.DeleteFunc(a.pages, func(e *early) bool { return now.Sub(e.since) > abandonedAfter })
	if len(a.pages) == maxEarly || a.index(name) >= 0 {
		return nil
	}
	e := &early{name: name, since: now, read: make(chan struct{})}
	a.pages = append(a.pages, e)
	return e
}

// remove reports whether the page was still there.
func (a *ahead) remove(e *early) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	i := slices.Index(a.pages, e)
	if i >= 0 {
		a.pages = slices.Delete(a.pages, i, i+1)
	}
	return i >= 0
}

// await returns a page once it is read, or nil if it is not being read ahead.
func (a *ahead) await(ctx context.Context, name string) *early {
	a.mu.Lock()
	i := a.index(name)
	if i < 0 {
		a.mu.Unlock()
		return nil
	}
	e := a.pages[i]
	a.mu.Unlock()
	select {
	case <-e.read:
		return e
	case <-ctx.Done():
		return nil
	}
}
