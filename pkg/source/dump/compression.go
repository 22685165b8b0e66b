package dump

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"errors"
	"io"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"
)

// maxXZDictionary bounds the memory that an xz file may ask for. It is twice what xz -9 uses.
const maxXZDictionary = 128 << 20

// layer has the buffers for one step of unpacking. Each is made when it is first needed.
type layer struct {
	buffered *bufio.Reader
	gzip     *gzip.Reader
	zstd     *zstd.Decoder
}

func (l *layer) buffer(r io.Reader) *bufio.Reader {
	if l.buffered == nil {
		l.buffered = bufio.NewReaderSize(nil, HeadSize)
	}
	l.buffered.Reset(r)
	return l.buffered
}

// decompress tells the compression of a stream by its first bytes, and returns its name and
// its reader. The name is empty if the stream is not compressed.
func (l *layer) decompress(r io.Reader, head []byte) (format string, _ io.Reader, err error) {
	begins := func(magic string) bool { return bytes.HasPrefix(head, []byte(magic)) }
	switch {
	case begins("\x1f\x8b"):
		if l.gzip == nil {
			l.gzip = new(gzip.Reader)
		}
		return "gzip", l.gzip, l.gzip.Reset(r)
	case begins("BZh"):
		return "bzip2", bzip2.NewReader(r), nil
	case begins("\xfd7zXZ"):
		unpacked, err := xz.ReaderConfig{DictCap: maxXZDictionary}.NewReader(bufio.NewReader(&wholeXZ{r: r}))
		return "xz", unpacked, err
	case begins("\x28\xb5\x2f\xfd"), begins("\x50\x2a\x4d\x18"): // The second is how pzstd begins.
		if l.zstd == nil {
			l.zstd, err = zstd.NewReader(r, zstd.WithDecoderConcurrency(1))
			return "zstd", l.zstd, err
		}
		return "zstd", l.zstd, l.zstd.Reset(r)
	}
	return "", nil, nil
}

// wholeXZ is xz data that must end in a footer. The xz package takes a cut at the
// edge of a block for the end.
type wholeXZ struct {
	r    io.Reader
	tail []byte // the last bytes before any padding
}

func (w *wholeXZ) Read(b []byte) (int, error) {
	const footerMagic = "YZ"
	n, err := w.r.Read(b)
	w.tail = append(w.tail, bytes.TrimRight(b[:n], "\x00")...)
	w.tail = append(w.tail[:0], w.tail[max(len(w.tail)-len(footerMagic), 0):]...)
	if errors.Is(err, io.EOF) && string(w.tail) != footerMagic {
		err = explain("xz", io.ErrUnexpectedEOF)
	}
	return n, err
}
