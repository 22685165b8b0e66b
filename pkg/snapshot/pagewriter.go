package snapshot

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"slices"
	"sync"

	"github.com/klauspost/compress/flate"

	"oaisnap/pkg/oai"
)

// blockSize is how much of a page GetRecord inflates, and how much is deflated again when
// a record leaves. Blocks of twice the size make pages 7 % smaller, and both of those slower.
const blockSize = 32 << 10

const recordStart, recordEnd = "<record>", "</record>\n"

// PageWriter makes page files, one after another. The zero value is ready.
type PageWriter struct {
	open struct { // the block that is being filled
		text      []byte
		directory []byte
		items     int
	}

	// These describe the blocks that are done.
	blocks    bytes.Buffer
	directory []byte
	checksums []byte
	size      int
	crc       uint32

	inflated []byte // room for a block of an old page
}

// Heading is a record's header, made once for all the files of a page.
type Heading struct {
	tag uint16
	xml []byte
}

// Set makes the heading that of a header.
func (h *Heading) Set(header oai.Header) {
	h.xml = append(h.xml[:0], header.Identifier...)
	h.tag = tag(h.xml)
	h.xml = header.AppendXML(h.xml[:0])
}

// tag tells GetRecord, from an identifier, which item is worth inflating.
func tag(identifier []byte) uint16 { return uint16(crc32.ChecksumIEEE(identifier)) }

// AddHeader adds an item to a page for ListIdentifiers.
func (w *PageWriter) AddHeader(h *Heading) { w.add(h.tag, h.xml, []byte("\n")) }

// AddRecord adds an item to a page for ListRecords. The body is what follows
// the header.
func (w *PageWriter) AddRecord(h *Heading, body []byte) {
	w.add(h.tag, []byte(recordStart), h.xml, body, []byte(recordEnd))
}

func (w *PageWriter) add(tag uint16, parts ...[]byte) {
	size := 0
	for _, part := range parts {
		size += len(part)
	}
	if len(w.open.text)+size > blockSize {
		w.closeBlock()
	}
	for _, part := range parts {
		w.open.text = append(w.open.text, part...)
	}
	w.listItem(size, tag)
}

func (w *PageWriter) listItem(size int, tag uint16) {
	w.open.directory = binary.AppendUvarint(w.open.directory, uint64(size))
	w.open.directory = binary.LittleEndian.AppendUint16(w.open.directory, tag)
	w.open.items++
}

// AddPage adds the items of a stored page, but for those at some places, which must
// be in order. A block that loses nothing is copied as it is, unless it is so small
// that it should join the block before.
func (w *PageWriter) AddPage(p *Page, without []int) error {
	for b := range len(p.blocks) - 1 {
		first, end := p.blocks[b].firstItem, p.blocks[b+1].firstItem
		size := p.Offset(end) - p.Offset(first)
		loses := len(without) > 0 && without[0] < end
		joins := w.open.items > 0 && size < blockSize/4 && len(w.open.text)+size <= blockSize
		if p.hasBlockCRCs && !loses && !joins {
			w.closeBlock()
			for item := first; item < end; item++ {
				w.listItem(p.Offset(item+1)-p.Offset(item), p.tags[item])
			}
			w.blocks.Write(p.deflatedBlock(b))
			w.listBlock(len(p.deflatedBlock(b)), size, p.blocks[b].crc)
			continue
		}
		text, err := p.Items(&w.inflated, first, end)
		if err != nil {
			return err
		}
		for item := first; item < end; item++ {
			if len(without) > 0 && without[0] == item {
				without = without[1:]
				continue
			}
			w.add(p.tags[item], text[p.Offset(item)-p.Offset(first):p.Offset(item+1)-p.Offset(first)])
		}
	}
	return nil
}

// A deflater's tables take much of a core's cache, so all its writers use one.
var deflaters = sync.Pool{New: func() any {
	w, _ := flate.NewWriter(nil, flate.BestSpeed) // The level is valid.
	return w
}}

func (w *PageWriter) closeBlock() {
	if w.open.items == 0 {
		return
	}
	start := w.blocks.Len()
	deflater := deflaters.Get().(*flate.Writer)
	defer deflaters.Put(deflater)
	deflater.Reset(&w.blocks)
	// Writes to a bytes.Buffer do not fail.
	_, _ = deflater.Write(w.open.text)
	_ = deflater.Flush()
	w.listBlock(w.blocks.Len()-start, len(w.open.text), crc32.ChecksumIEEE(w.open.text))
}

// listBlock enters the block that was just written in the directory, and opens the next.
func (w *PageWriter) listBlock(deflatedSize, textSize int, crc uint32) {
	w.directory = binary.AppendUvarint(w.directory, uint64(deflatedSize))
	w.directory = binary.AppendUvarint(w.directory, uint64(w.open.items))
	w.directory = append(w.directory, w.open.directory...)
	w.checksums = binary.LittleEndian.AppendUint32(w.checksums, crc)
	w.size += textSize
	w.crc = crcMultiply(crcShift(textSize), w.crc) ^ crc

	w.open.text = w.open.text[:0]
	w.open.directory = w.open.directory[:0]
	w.open.items = 0
}

// File returns a file with the items added since Reset, the last of which has
// the given key. It is a whole response to the request, and depends on nothing else
// but its items: it is dated by the newest, and its token has no count.
func (w *PageWriter) File(request oai.Request, last oai.Key) []byte {
	w.closeBlock()
	envelope := oai.Envelope{Date: last.Stamp, Request: request}
	token := oai.Token{Verb: request.Verb, Prefix: request.Prefix, Set: request.Set, Latest: oai.MaxTime, After: last}
	head := envelope.AppendHead(nil)
	tail := envelope.AppendTail(oai.AppendResumption(nil, token.String(), 0, 0))

	directory := binary.LittleEndian.AppendUint32(nil, w.crc)
	directory = binary.AppendUvarint(directory, uint64(len(appendStored(nil, head, false))))
	directory = append(directory, w.directory...)
	extra := appendSubfield(nil, directoryID, directory)
	extra = appendSubfield(extra, checksumsID, w.checksums)

	items := deflated{w.blocks.Bytes(), w.size, w.crc, crcShift(w.size)}
	return slices.Concat(items.splice(extra, head, tail)...)
}

// Reset starts a new page.
func (w *PageWriter) Reset() {
	w.closeBlock()
	w.blocks.Reset()
	w.directory = w.directory[:0]
	w.checksums = w.checksums[:0]
	w.size = 0
	w.crc = 0
}
