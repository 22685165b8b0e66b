package dump

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/readahead"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const readSize, buffersAhead = 256 << 10, 4

// Text returns r as UTF-8 with no byte-order mark. It decodes UTF-16 that has
// a mark, and leaves all other bytes as they are, for the reader to judge.
func Text(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// Open returns the dump's text, inflated if it is gzip, whatever it is called.
// It is read and decoded ahead, on a goroutine of its own, which gives read, unless
// that is nil, the size of each further piece of the stored file. Errors from
// reading name the file.
func (f File) Open(read func(n int64)) (io.ReadCloser, error) {
	stored := io.NopCloser(os.Stdin)
	if f.Path != Stdin {
		file, err := os.Open(f.Path)
		if err != nil {
			return nil, err
		}
		stored = file
	}
	size := int64(readSize)
	if f.Size > 0 {
		size = min(size, f.Size)
	}
	buffered := bufio.NewReaderSize(counter{stored, read}, int(size))
	r, source := &reader{stored: stored, path: f.Path}, io.Reader(buffered)
	magic, err := buffered.Peek(2)
	if string(magic) == "\x1f\x8b" {
		source, err = gzip.NewReader(buffered)
	} else if errors.Is(err, io.EOF) {
		err = nil
	}
	if err == nil {
		r.text, err = readahead.NewReaderSize(Text(source), buffersAhead, buffered.Size())
	}
	if err != nil {
		stored.Close()
		return nil, r.explain(err)
	}
	return r, nil
}

type counter struct {
	io.Reader
	read func(n int64)
}

func (c counter) Read(b []byte) (int, error) {
	n, err := c.Reader.Read(b)
	if c.read != nil {
		c.read(int64(n))
	}
	return n, err
}

type reader struct {
	stored io.Closer
	path   string
	text   io.ReadCloser
}

func (r *reader) Close() error {
	go r.text.Close() // it waits for a read, which on a pipe may never return
	return r.stored.Close()
}

func (r *reader) Read(b []byte) (int, error) {
	n, err := r.text.Read(b)
	if err != nil && !errors.Is(err, io.EOF) {
		err = r.explain(err)
	}
	return n, err
}

func (r *reader) explain(err error) error {
	var named *fs.PathError
	switch {
	case errors.As(err, &named):
		return err
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF):
		return fmt.Errorf("%s: the gzip data ends too soon, so the dump looks truncated", r.path)
	}
	return fmt.Errorf("%s: the gzip data is damaged: %w", r.path, err)
}
