package snapshot

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
)

var gzipWriters = sync.Pool{New: func() any {
	w, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed) // the level is valid
	return w
}}

// Compress gzips the concatenation of parts.
func Compress(parts ...[]byte) []byte {
	var b bytes.Buffer
	w := gzipWriters.Get().(*gzip.Writer)
	defer gzipWriters.Put(w)
	w.Reset(&b)
	// Writes to a bytes.Buffer do not fail.
	for _, part := range parts {
		_, _ = w.Write(part)
	}
	_ = w.Close()
	return b.Bytes()
}

const (
	maxInflated = 1 << 30 // the most that one file may hold
	maxRatio    = 1032    // the most that deflate can compress
)

var gzipReaders = sync.Pool{New: func() any { return new(gzip.Reader) }}

// Decompress gunzips a file.
func Decompress(data []byte) ([]byte, error) { return decompressInto(nil, data) }

// decompressInto is Decompress into some room, if that is large enough.
func decompressInto(room, data []byte) ([]byte, error) {
	r := gzipReaders.Get().(*gzip.Reader)
	defer gzipReaders.Put(r)
	if err := r.Reset(bytes.NewReader(data)); err != nil {
		return nil, err
	}
	// The last four bytes give the size, and the reader checks that at the end.
	size := int64(binary.LittleEndian.Uint32(data[len(data)-4:]))
	if size > min(maxInflated, maxRatio*int64(len(data))) {
		return nil, errors.New("it claims an impossible size")
	}
	text := slices.Grow(room[:0], int(size))[:size]
	if _, err := io.ReadFull(r, text); err != nil {
		return nil, err
	}
	if more, err := io.CopyN(io.Discard, r, 1); more > 0 || !errors.Is(err, io.EOF) {
		return nil, gzip.ErrChecksum
	}
	return text, nil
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

// inflate fills text from the start of a deflated block.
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
