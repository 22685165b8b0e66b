package snapshot

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"sync"

	"github.com/klauspost/compress/flate"

	"oaisnap/pkg/oai"
)

// blockSize is how much of a page GetRecord inflates. It is the most that the
// deflater takes in one step; smaller blocks make pages larger and slower to write.
const blockSize = 64<<10 - 2

// directoryID marks our subfield of gzip's Extra field.
const directoryID = "OS"

// PageWriter makes page files, one after another. The zero value is ready.
type PageWriter struct {
	text  []byte // of the open block
	items []byte // the open block's part of the directory
	count int    // items in the open block

	blocks    bytes.Buffer
	directory []byte
	size      int
	crc       uint32
	last      oai.Key
}

// Heading is a record's header, made once for all the files of a page.
type Heading struct {
	key oai.Key
	tag uint16
	xml []byte
}

// Set makes the heading that of h.
func (g *Heading) Set(h oai.Header) {
	g.key, g.tag = h.Key(), tag(append(g.xml[:0], h.Identifier...))
	g.xml = h.AppendXML(g.xml[:0])
}

// tag tells GetRecord, from an identifier, which item is worth inflating.
func tag(identifier []byte) uint16 { return uint16(crc32.ChecksumIEEE(identifier)) }

// AddHeader adds an item to a page for ListIdentifiers.
func (w *PageWriter) AddHeader(g *Heading) { w.add("", g, nil, "\n") }

// AddRecord adds an item to a page for ListRecords. The body is what follows
// the header.
func (w *PageWriter) AddRecord(g *Heading, body []byte) { w.add("<record>", g, body, "</record>\n") }

func (w *PageWriter) add(opening string, g *Heading, body []byte, closing string) {
	size := len(opening) + len(g.xml) + len(body) + len(closing)
	if len(w.text)+size > blockSize {
		w.closeBlock()
	}
	w.text = append(append(append(append(w.text, opening...), g.xml...), body...), closing...)
	w.items = binary.LittleEndian.AppendUint16(binary.AppendUvarint(w.items, uint64(size)), g.tag)
	w.count++
	w.last = g.key
}

// A deflater's tables take much of a core's cache, so all its writers use one.
var deflaters = sync.Pool{New: func() any {
	w, _ := flate.NewWriter(nil, flate.BestSpeed) // the level is valid
	return w
}}

func (w *PageWriter) closeBlock() {
	if w.count == 0 {
		return
	}
	deflater, start := deflaters.Get().(*flate.Writer), w.blocks.Len()
	defer deflaters.Put(deflater)
	deflater.Reset(&w.blocks)
	// Writes to a bytes.Buffer do not fail.
	_, _ = deflater.Write(w.text)
	_ = deflater.Flush()

	w.directory = binary.AppendUvarint(w.directory, uint64(w.blocks.Len()-start))
	w.directory = append(binary.AppendUvarint(w.directory, uint64(w.count)), w.items...)
	w.size += len(w.text)
	w.crc = crc32.Update(w.crc, crc32.IEEETable, w.text)
	w.text, w.items, w.count = w.text[:0], w.items[:0], 0
}

// AppendFile appends a file with the items added since Reset. It is a whole response
// to the given request, and depends on nothing else but its items: it is dated
// by the newest, and its token has no count.
func (w *PageWriter) AppendFile(dst []byte, verb oai.Verb, prefix, set string) []byte {
	w.closeBlock()
	envelope := oai.Envelope{Date: w.last.Stamp, Request: oai.Request{Verb: verb, Prefix: prefix, Set: set}}
	token := oai.Token{Verb: verb, Prefix: prefix, Set: set, Latest: oai.MaxTime, After: w.last}
	head := envelope.AppendHead(nil)
	tail := envelope.AppendTail(oai.AppendResumption(nil, token.String(), 0, 0))

	field := binary.LittleEndian.AppendUint32(nil, w.crc)
	field = binary.AppendUvarint(field, uint64(len(appendStored(nil, head, false))))
	field = append(field, w.directory...)
	extra := append(binary.LittleEndian.AppendUint16([]byte(directoryID), uint16(len(field))), field...)

	items := deflated{w.blocks.Bytes(), w.size, w.crc, crcShift(w.size)}
	for _, part := range items.splice(extra, head, tail) {
		dst = append(dst, part...)
	}
	return dst
}

// Reset starts a new page.
func (w *PageWriter) Reset() {
	w.blocks.Reset()
	*w = PageWriter{text: w.text[:0], items: w.items[:0], blocks: w.blocks, directory: w.directory[:0]}
}
