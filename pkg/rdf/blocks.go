package rdf

import (
	"bytes"
	"io"
	"sync"
)

// blockSize is enough to make handing a block over cheap. Tests lower it.
var blockSize = 512 << 10

var blockBuffers = sync.Pool{New: func() any { return new([]byte) }}

// blocks cuts an input where statements seem to end.
type blocks struct {
	r      io.Reader
	uncut  []byte
	failed error // what r gave, once it has ended
}

// cut reads the next block into *buf. It reports false near the end of the input
// and where there is no place to cut, and must not be called after that.
func (b *blocks) cut(buf *[]byte) bool {
	if cap(*buf) < blockSize {
		*buf = make([]byte, blockSize)
	}
	text := (*buf)[:0]
	text = append(text, b.uncut...)
	for len(text) < blockSize && b.failed == nil {
		var n int
		n, b.failed = b.r.Read(text[len(text):blockSize])
		text = text[:len(text)+n]
	}
	end := 0
	if b.failed == nil {
		end = lastStatementEnd(text)
	}
	*buf, b.uncut = text[:end], append(b.uncut[:0], text[end:]...)
	return end > 0
}

// lastStatementEnd returns the end of the last line that closes with a dot, or 0.
// A dot straight after a word more likely ends a sentence in a long literal.
func lastStatementEnd(text []byte) int {
	for end := bytes.LastIndexByte(text, '\n'); end >= 0; end = bytes.LastIndexByte(text[:end], '\n') {
		line, dotted := bytes.CutSuffix(bytes.TrimRight(text[:end], " \t\r"), []byte("."))
		if dotted && len(line) > 0 && bytes.IndexByte([]byte(" \t>\"]"), line[len(line)-1]) >= 0 {
			return end + 1
		}
	}
	return 0
}

// Read gives what follows the last block.
func (b *blocks) Read(p []byte) (int, error) {
	if len(b.uncut) > 0 {
		n := copy(p, b.uncut)
		b.uncut = b.uncut[n:]
		return n, nil
	}
	if b.failed != nil {
		return 0, b.failed
	}
	return b.r.Read(p)
}
