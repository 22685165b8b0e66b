package snapshot

import (
	"bytes"
	"io"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/klauspost/compress/flate"
)

// inflation is a run of a page's items on its way to being text. Any number of
// goroutines may work on it, a block at a time.
type inflation struct {
	page     *Page
	from, to int    // blocks
	text     []byte // from the start of the first block
	skip     int    // what is before the first item

	taken   atomic.Int64
	pending sync.WaitGroup
	damage  atomic.Pointer[DamageError]
}

// inflation readies *buf for the items from first up to end.
func (p *Page) inflation(buf *[]byte, first, end int) *inflation {
	f := &inflation{page: p, from: p.blockOf(first), to: p.blockOf(end-1) + 1}
	base := p.textStart(f.from)
	size := int(p.starts[end]) - base // the last block need not be inflated to its end
	*buf = slices.Grow((*buf)[:0], size)
	f.text, f.skip = (*buf)[:size], int(p.starts[first])-base
	f.pending.Add(f.to - f.from)
	return f
}

// work inflates blocks until all are taken.
func (f *inflation) work() {
	p, base := f.page, f.page.textStart(f.from)
	for {
		b := f.from + int(f.taken.Add(1)) - 1
		if b >= f.to {
			return
		}
		part := f.text[p.textStart(b)-base : min(p.textStart(b+1)-base, len(f.text))]
		if err := inflate(part, p.items.data[p.blocks[b].offset:p.blocks[b+1].offset]); err != nil {
			f.damage.Store(&DamageError{p.name, err})
		}
		f.pending.Done()
	}
}

// share sets other cores to work. One harvester waits for one page at a time, so
// they are often idle.
func (f *inflation) share() {
	for n := 1; n < (f.to-f.from)/2 && n < runtime.GOMAXPROCS(0); n++ {
		go f.work()
	}
}

// finish does what is left, and returns the text.
func (f *inflation) finish() ([]byte, error) {
	f.work()
	f.pending.Wait()
	if err := f.damage.Load(); err != nil {
		return nil, err
	}
	return f.text[f.skip:], nil
}

type inflater struct {
	source bytes.Reader
	reader io.Reader
}

var inflaters = sync.Pool{New: func() any {
	f := new(inflater)
	f.reader = flate.NewReader(&f.source)
	return f
}}

func inflate(text, data []byte) error {
	f := inflaters.Get().(*inflater)
	defer inflaters.Put(f)
	f.source.Reset(data)
	if err := f.reader.(flate.Resetter).Reset(&f.source, nil); err != nil {
		return err
	}
	_, err := io.ReadFull(f.reader, text)
	return err
}
