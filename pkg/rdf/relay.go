package rdf

import (
	"bytes"
	"io"
	"sync"
	"sync/atomic"
	"unicode/utf8"
)

// maxRelayedPrefixes bounds, in bytes, what each block's parser must be told.
const maxRelayedPrefixes = 64 << 10

// A Sink takes statements from one goroutine at a time.
type Sink interface {
	Add(*Quad) error
	// Hold keeps back what is added, until Settle keeps or drops it.
	Hold()
	Settle(keep bool) error
}

// ParseAmong is [Parse] on a goroutine for each sink. The sinks keep the statements
// of Parse, in their order, and errors and repairs are the same. Only the labels
// made for blank nodes differ.
//
// Each goroutine takes a block of the input, and reads it on the guess that it
// starts between two statements, with the prefixes known so far. Its statements
// are kept when the block before has proved that right. From the first block that
// cannot be read alone, one goroutine reads the rest.
func ParseAmong(r io.Reader, o Options, sinks []Sink) error {
	l := &relay{Options: o, blocks: blocks{r: r}, last: make(chan struct{}), at: o.start()}
	l.guess.Store(new(l.at.context))
	close(l.last)
	var helpers sync.WaitGroup
	l.run(sinks[0], sync.OnceFunc(func() {
		for _, sink := range sinks[1:] {
			helpers.Go(func() { l.run(sink, func() {}) })
		}
	}))
	if helpers.Wait(); l.err != nil {
		return l.err
	}
	return parseRest(io.MultiReader(&l.unread, &l.blocks), o, l.at, sinks[0].Add)
}

// relay is the state of ParseAmong.
type relay struct {
	Options
	guess   atomic.Pointer[context]
	stopped atomic.Bool

	mu     sync.Mutex
	blocks blocks
	taken  int64         // bytes
	last   chan struct{} // closed when the last block taken has had its turn
	dry    bool

	// These belong to the block whose turn it is.
	at     point
	unread bytes.Buffer
	err    error
}

// leg is one block, and what came of reading it.
type leg struct {
	text       []byte
	offset     int64
	turn, done chan struct{}

	guess   *context
	whole   bool // it was read to its end, which lies between two statements
	end     context
	repairs []repair // with lines from 0
}

// run reads blocks while there are any. It calls began when it has one, so that a
// small input starts no goroutine.
func (l *relay) run(sink Sink, began func()) {
	buf := blockBuffers.Get().(*[]byte)
	defer blockBuffers.Put(buf)
	for g := l.take(buf); g != nil; g = l.take(buf) {
		began()
		l.read(g, sink)
		<-g.turn
		l.settle(g, sink)
		close(g.done)
	}
}

func (l *relay) take(buf *[]byte) *leg {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.dry = l.dry || l.stopped.Load() || !l.blocks.cut(buf); l.dry {
		return nil
	}
	g := &leg{text: *buf, offset: l.taken, turn: l.last, done: make(chan struct{})}
	l.taken, l.last = l.taken+int64(len(g.text)), g.done
	return g
}

// read parses a block where it lies. No expansion is allowed beyond the size of
// one term, which bounds what the sink must hold.
func (l *relay) read(g *leg, sink Sink) {
	sink.Hold()
	g.guess, g.repairs = l.guess.Load(), nil
	if g.whole = utf8.Valid(g.text); !g.whole {
		return
	}
	err := runParser(l.Options, point{*g.guess, 0, g.offset}, sink.Add, func(p *parser, _ *buffers) {
		p.buf, p.end, p.begun = g.text, io.EOF, true
		p.repaired = func(r repair) { g.repairs = append(g.repairs, r) }
		if p.document(); p.prefixes.size > maxRelayedPrefixes {
			p.failf("too many prefixes to hand on")
		}
		g.end = p.context()
	})
	g.whole = err == nil
}

// settle keeps a block's statements, or leaves the block unread.
func (l *relay) settle(g *leg, sink Sink) {
	if !l.stopped.Load() && !g.guess.equal(&l.at.context) {
		l.fail(sink.Settle(false))
		l.read(g, sink)
	}
	keep := g.whole && !l.stopped.Load()
	if l.fail(sink.Settle(keep)); !keep {
		l.stopped.Store(true)
		l.unread.Write(g.text)
		return
	}
	for _, r := range g.repairs {
		r.line += l.at.line
		l.report(r)
	}
	l.at = point{g.end, l.at.line + bytes.Count(g.text, []byte{'\n'}), g.offset + int64(len(g.text))}
	l.guess.Store(&g.end)
}

func (l *relay) fail(err error) {
	if err != nil && l.err == nil {
		l.err = err
		l.stopped.Store(true)
	}
}
