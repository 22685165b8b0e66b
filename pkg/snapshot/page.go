package snapshot

import (
	"bytes"
	"cmp"
	"errors"
	"hash/crc32"
	"slices"
	"sort"

	"oaisnap/pkg/oai"
)

// Page is a page file, still compressed. Its items, which are records or
// headers, lie in blocks that inflate independently, and a directory in gzip's
// Extra field says where. So a page is passed on, cut or searched with no XML
// parser.
type Page struct {
	Name   string
	file   []byte
	items  deflated
	blocks []block  // and one that marks the end
	starts []int32  // of each item in the text, and of the end
	tags   []uint16 // of each item's identifier

	hasBlockCRCs bool
}

type block struct {
	offset    int // in the deflated items
	firstItem int
	crc       uint32 // of its text, if the page has them
}

// Len returns the number of items.
func (p *Page) Len() int { return len(p.tags) }

// Gzip returns, in parts, one gzip member with all the items between head and
// tail. Nothing is inflated or copied.
func (p *Page) Gzip(head, tail []byte) [][]byte { return p.items.splice(nil, head, tail) }

// blockOf returns the place of the block that holds an item.
func (p *Page) blockOf(item int) int {
	return sort.Search(len(p.blocks), func(b int) bool { return p.blocks[b].firstItem > item }) - 1
}

// textStart returns where a block begins in the text of the items.
func (p *Page) textStart(b int) int { return int(p.starts[p.blocks[b].firstItem]) }

func (p *Page) deflatedBlock(b int) []byte {
	return p.items.data[p.blocks[b].offset:p.blocks[b+1].offset]
}

// Items returns the XML of the items from first up to end, of which there must
// be at least one. It lies in *buf, which grows as needed.
func (p *Page) Items(buf *[]byte, first, end int) ([]byte, error) {
	firstBlock, lastBlock := p.blockOf(first), p.blockOf(end-1)
	base := p.textStart(firstBlock)
	size := p.Offset(end) - base // The last block need not be inflated to its end.
	*buf = slices.Grow((*buf)[:0], size)
	text := (*buf)[:size]
	for b := firstBlock; b <= lastBlock; b++ {
		part := text[p.textStart(b)-base : min(p.textStart(b+1)-base, size)]
		if err := inflate(part, p.deflatedBlock(b)); err != nil {
			return nil, &DamageError{p.Name, err}
		}
	}
	return text[p.Offset(first)-base:], nil
}

// Offset returns where an item begins in the text of all items. That of Len() is
// the size of the text.
func (p *Page) Offset(item int) int { return int(p.starts[item]) }

// Key returns the key of an item, given the text of all.
func (p *Page) Key(text []byte, item int) (oai.Key, error) {
	key, err := oai.KeyOf(text[p.Offset(item):p.Offset(item+1)])
	if err != nil {
		return key, &DamageError{p.Name, err}
	}
	return key, nil
}

// Find returns the XML of the item with the given key, which the ledger says is
// on this page. It lies in *buf.
func (p *Page) Find(buf *[]byte, key oai.Key) ([]byte, error) {
	return p.find(key, func(item int) ([]byte, error) { return p.Items(buf, item, item+1) })
}

// find reads only the items whose tag is that of the key.
func (p *Page) find(key oai.Key, read func(item int) ([]byte, error)) ([]byte, error) {
	want := tag([]byte(key.Name))
	for i, have := range p.tags {
		if have != want {
			continue
		}
		item, err := read(i)
		if err != nil {
			return nil, err
		}
		if found, err := oai.KeyOf(item); err == nil && found == key {
			return item, nil
		}
	}
	return nil, &DamageError{p.Name, errors.New("it lacks a record that the ledger puts there")}
}

// Rank returns the number of items before key. It uses *buf as scratch space.
func (p *Page) Rank(buf *[]byte, key oai.Key) (int, error) {
	low, high := 0, p.Len()
	for low < high {
		b := p.blockOf((low + high) / 2)
		first, end := p.blocks[b].firstItem, p.blocks[b+1].firstItem
		text, err := p.Items(buf, first, end)
		if err != nil {
			return 0, err
		}
		before := sort.Search(end-first, func(i int) bool {
			k, bad := oai.KeyOf(text[p.starts[first+i]-p.starts[first]:])
			err = errors.Join(err, bad)
			return k.Compare(key) >= 0
		})
		switch {
		case err != nil:
			return 0, &DamageError{p.Name, err}
		case before == 0:
			high = first
		case before == end-first:
			low = end
		default:
			return first + before, nil
		}
	}
	return low, nil
}

// Check inflates the page both whole and by its directory, and returns its items
// if the two agree. They lie in *buf.
func (p *Page) Check(buf *[]byte) ([][]byte, error) {
	const roomForEnvelope = 4 << 10
	*buf = slices.Grow((*buf)[:0], 2*p.items.size+roomForEnvelope)
	text, err := p.Items(buf, 0, p.Len())
	if err != nil {
		return nil, err
	}
	whole, err := decompressInto(text[len(text):], p.file)
	if _, found := oai.CutItems(whole, text); !found || crc32.ChecksumIEEE(text) != p.items.crc {
		return nil, &DamageError{p.Name, cmp.Or(err, errDirectory)}
	}
	for b, block := range p.blocks[:len(p.blocks)-1] {
		if p.hasBlockCRCs && block.crc != crc32.ChecksumIEEE(text[p.textStart(b):p.textStart(b+1)]) {
			return nil, &DamageError{p.Name, errDirectory}
		}
	}
	items := make([][]byte, p.Len())
	for i := range items {
		items[i] = text[p.starts[i]:p.starts[i+1]]
		if key, err := oai.KeyOf(items[i]); err != nil || tag([]byte(key.Name)) != p.tags[i] {
			return nil, &DamageError{p.Name, errDirectory}
		}
	}
	return items, nil
}

// BodyOf returns what follows the header in an item of ListRecords.
func BodyOf(record []byte) []byte {
	_, body, _ := bytes.Cut(record, []byte("</header>"))
	return bytes.TrimSuffix(body, []byte(recordEnd))
}

// Finder finds many records in pages. It keeps the block that it inflated last, so
// records are best asked for in the order of their keys. It is for one goroutine,
// and the zero value is ready.
type Finder struct {
	page  string
	block int
	text  []byte
}

// Body returns what follows the header of a record that the ledger says is on a page.
// It is valid until the next call.
func (f *Finder) Body(p *Page, key oai.Key) ([]byte, error) {
	record, err := p.find(key, func(item int) ([]byte, error) {
		b := p.blockOf(item)
		if f.page != p.Name || f.block != b {
			f.page = ""
			text, err := p.Items(&f.text, p.blocks[b].firstItem, p.blocks[b+1].firstItem)
			if err != nil {
				return nil, err
			}
			*f = Finder{page: p.Name, block: b, text: text}
		}
		return f.text[p.Offset(item)-p.textStart(b) : p.Offset(item+1)-p.textStart(b)], nil
	})
	return BodyOf(record), err
}
