package tree

import (
	"bytes"
	"sync"

	"oaisnap/internal/poison"
	"oaisnap/pkg/snapshot"
)

var buffers = sync.Pool{New: func() any { return new([]byte) }}

// BorrowBuffer lends room to inflate pages into. Reusing it makes a first harvest
// without gzip a sixth faster.
func BorrowBuffer() *[]byte { return buffers.Get().(*[]byte) }

// ReturnBuffer takes a buffer back. Nothing that lay in it may be used afterwards,
// and in tests it is overwritten, so that such a use shows.
func ReturnBuffer(buffer *[]byte) {
	if poison.On {
		clear((*buffer)[:cap(*buffer)])
	}
	buffers.Put(buffer)
}

// Text is [snapshot.Page.Items], for clients that take no gzip. When a whole page is
// wanted a second time, its text is kept if the cache has room to spare, which makes
// later harvests three times as fast. Making room would be no use: a harvest would
// push out its own first pages.
func (r *Reader) Text(page *snapshot.Page, buffer *[]byte, first, end int) (text []byte, err error) {
	if text, found := r.texts.get(page.Name); found {
		return text[page.Offset(first):page.Offset(end)], nil
	}
	if early := r.ahead.takeText(page.Name); early != nil {
		*buffer, *early = *early, *buffer
		ReturnBuffer(early)
		text = (*buffer)[page.Offset(first):page.Offset(end)]
	} else {
		text, err = page.Items(buffer, first, end)
	}
	switch {
	case err != nil || end-first < page.Len():
	case !r.inflatedOnce.has(page.Name):
		r.inflatedOnce.add(page.Name, struct{}{}, 0)
	case r.budget.hasSpare(len(text)):
		kept := bytes.Clone(text)
		r.texts.add(page.Name, kept, cap(kept))
	}
	return text, err
}
