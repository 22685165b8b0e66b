package dump

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"

	"github.com/klauspost/readahead"
)

const (
	// maxLayers bounds archives and compression inside one another.
	maxLayers = 12
	// A stream larger than this is read and decompressed ahead, on a goroutine of its own.
	worthReadingAhead = 1 << 20
)

// stream describes the bytes of a file or a member, at some step of unpacking them.
type stream struct {
	path      string
	inArchive bool
	doubtful  bool
	size      int64 // -1 for a pipe, and 0 if it is not to be read ahead
	depth     int   // how many layers lie around it
	packed    bool  // One of those can tell if it is damaged.
	budget    *budget
	file      *File // that it is, or came out of
}

// inner returns the stream that one more step makes of s.
func (s stream) inner() stream {
	s.depth++
	return s
}

// unpacker finds the dumps in streams, whatever they are called. It is for one
// goroutine, and keeps its buffers, so that many small files cost little.
type unpacker struct {
	ctx     context.Context
	visitor Visitor
	layers  []layer // by depth
}

func newLayers() []layer { return make([]layer, maxLayers+1) }

func (u *unpacker) close() {
	for _, l := range u.layers {
		if l.zstd != nil {
			l.zstd.Close()
		}
	}
}

// read gives the visitor each dump in a stream.
func (u *unpacker) read(r io.Reader, s stream) error { return s.named(u.unpack(r, s)) }

// unpack takes one layer of packing off a stream, and goes on with what is inside.
func (u *unpacker) unpack(r io.Reader, s stream) error {
	if s.depth >= maxLayers {
		return &fault{cause: "archives and compression lie too deep inside one another: unpack it first"}
	}
	layer := &u.layers[s.depth]
	buffered := layer.buffer(r)
	head, err := buffered.Peek(tarBlock)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	switch format, unpacked, err := layer.decompress(buffered, head); {
	case err != nil:
		return explain(format, err)
	case format != "":
		s.packed = true
		return u.unpack(s.budget.charged(explained{r: unpacked, format: format}), s.inner())
	case s.size < 0 || s.size > worthReadingAhead:
		return u.readAhead(buffered, s)
	case looksLikeZip(head):
		return u.readZip(buffered, s)
	case looksLikeTar(head, s.path):
		return u.readTar(buffered, s)
	case hasByteOrderMark(head):
		return u.visit(u.layers[s.depth+1].buffer(Text(buffered)), s, true)
	}
	return u.visit(buffered, s, false)
}

func hasByteOrderMark(head []byte) bool {
	return bytes.HasPrefix(head, []byte("\uFEFF")) || bytes.HasPrefix(head, []byte("\xFF\xFE")) || bytes.HasPrefix(head, []byte("\xFE\xFF"))
}

// readAhead is unpack, with the stream read on another goroutine.
func (u *unpacker) readAhead(r io.Reader, s stream) error {
	const buffers, bufferSize = 4, 256 << 10
	ahead, err := readahead.NewReaderSize(r, buffers, bufferSize)
	if err != nil {
		return err
	}
	inner := s.inner()
	inner.size = 0
	// Its WriteTo is hidden, since that takes the end of the input for an error.
	err = u.unpack(struct{ io.Reader }{ahead}, inner)
	if err != nil && s.size < 0 {
		// Closing waits for a read, which on a pipe may never return. That read keeps the layers.
		go ahead.Close()
		u.layers = newLayers()
		return err
	}
	ahead.Close()
	return err
}

// visit gives the visitor a stream that is text. It is marked if it had a byte-order mark.
func (u *unpacker) visit(text *bufio.Reader, s stream, marked bool) error {
	d := Dump{Path: s.path, File: s.file, InArchive: s.inArchive, Doubtful: s.doubtful, Text: text, Marked: marked}
	d.Stem, d.Extension = splitName(s.path)
	err := u.visitor.Read(&d)
	if errors.Is(err, ErrNotADump) {
		u.visitor.Skip(s.path)
		return nil
	}
	if err != nil && s.packed {
		// Damage shows as bad syntax before the checksum that proves it.
		const asFarAs = 16 << 20
		_, later := io.CopyN(io.Discard, text, asFarAs)
		if isFault(later) && !isFault(err) {
			return later
		}
	}
	s.file.origin.hasDump.Store(true)
	return err
}
