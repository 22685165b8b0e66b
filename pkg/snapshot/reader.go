package snapshot

import (
	"bytes"
	"context"
	"errors"
	"strings"

	"oaisnap/pkg/oai"
	"oaisnap/pkg/store"
)

// Reader reads the files of a tree, and checks each against the hash in its
// name and the span that led to it. What it returns is shared and must not be
// modified. It may be used from many goroutines.
type Reader struct {
	store store.Reader
	cache *cache
	ahead *ahead
}

// NewReader returns a Reader that keeps up to cacheBytes of decoded files.
func NewReader(from store.Reader, cacheBytes int64) *Reader {
	return &Reader{from, newCache(cacheBytes), newAhead()}
}

// ErrEmpty means that a first build has begun, and none has finished.
var ErrEmpty = errors.New("nothing is published yet: the first build has not finished")

// Root reads the root of a published snapshot. It is never cached.
func (r *Reader) Root(ctx context.Context) (*Root, error) {
	object, err := r.store.Get(ctx, RootName)
	if err != nil {
		return nil, err
	}
	root, err := DecodeRoot(object.Data)
	if err == nil && root.Empty() {
		return nil, ErrEmpty
	}
	return root, err
}

// File returns the bytes of a file, from the store.
func (r *Reader) File(ctx context.Context, name string) ([]byte, error) {
	if !fileName.MatchString(name) {
		return nil, &DamageError{"the index", errors.New("it names a file that cannot be part of a snapshot")}
	}
	object, err := r.store.Get(ctx, name)
	if err != nil {
		return nil, err
	}
	if !matches(name, object.Data) {
		return nil, &DamageError{name, errors.New("its content does not have the hash in its name")}
	}
	return object.Data, nil
}

// load returns a decoded file. Decoding also gives the bytes that it holds.
func load[T any](ctx context.Context, r *Reader, name string, decode func([]byte) (T, int, error)) (T, error) {
	value, ok := r.cache.get(name).(T)
	if ok {
		return value, nil
	}
	data, err := r.File(ctx, name)
	if err != nil {
		return value, err
	}
	value, size, err := decode(data)
	if err != nil {
		return value, &DamageError{name, err}
	}
	r.cache.add(name, value, size)
	return value, nil
}

// loadIndex is load for a file that is inflated whole.
func loadIndex[T any](ctx context.Context, r *Reader, name string, decode func([]byte) (T, error)) (T, error) {
	return load(ctx, r, name, func(data []byte) (T, int, error) { return decodeIndex(data, decode) })
}

func decodeIndex[T any](data []byte, decode func([]byte) (T, error)) (value T, size int, err error) {
	text, err := Decompress(data)
	if err == nil {
		value, err = decode(text)
	}
	return value, len(text) + len(text)/4, err
}

// covers returns an error unless a file holds the items that its span says.
func covers(s *Span, count int, ends func() (first, last oai.Key)) error {
	if count == s.Count {
		if first, last := ends(); first == s.First && last == s.Last {
			return nil
		}
	}
	return &DamageError{s.Files[0], errors.New("it does not hold the items that its table says")}
}

// Part returns the leaves of a part.
func (r *Reader) Part(ctx context.Context, part *Span) (Table, error) {
	leaves, err := loadIndex(ctx, r, part.Files[0], decodePart)
	if err != nil {
		return nil, err
	}
	total := leaves.Total()
	return leaves, covers(part, total.Count, func() (_, _ oai.Key) { return total.First, total.Last })
}

// Ledger returns a leaf of the ledger.
func (r *Reader) Ledger(ctx context.Context, leaf *Span) (*Ledger, error) {
	l, err := loadIndex(ctx, r, leaf.Files[0], decodeLedger)
	if err != nil {
		return nil, err
	}
	return l, covers(leaf, l.Len(), l.ends)
}

// OpenLedger is [Reader.Ledger] for a leaf whose bytes [Reader.File] has returned.
func OpenLedger(leaf *Span, data []byte) (*Ledger, error) {
	l, _, err := decodeIndex(data, decodeLedger)
	if err != nil {
		return nil, &DamageError{leaf.Files[0], err}
	}
	return l, covers(leaf, l.Len(), l.ends)
}

// Sets returns a leaf of the list of sets.
func (r *Reader) Sets(ctx context.Context, leaf *Span) ([]Set, error) {
	sets, err := loadIndex(ctx, r, leaf.Files[0], decodeSets)
	if err != nil {
		return nil, err
	}
	return sets, covers(leaf, len(sets), func() (_, _ oai.Key) { return sets[0].Key(), sets[len(sets)-1].Key() })
}

// Page returns the file of a leaf that answers a verb in one of the root's formats.
func (r *Reader) Page(ctx context.Context, root *Root, leaf *Span, verb oai.Verb, format int) (*Page, error) {
	name := leaf.PageFile(verb, format, len(root.Formats))
	if r.cache.get(name) == nil {
		r.ahead.await(ctx, name)
	}
	return r.page(ctx, name, leaf)
}

func (r *Reader) page(ctx context.Context, name string, leaf *Span) (*Page, error) {
	p, err := load(ctx, r, name, func(data []byte) (*Page, int, error) {
		p, err := decodePage(name, data)
		return p, cap(data) + 12*leaf.Count, err
	})
	if err == nil && p.Len() != leaf.Count {
		return nil, &DamageError{name, errors.New("it does not hold as many records as its table says")}
	}
	return p, err
}

// Text is [Page.Items], for clients that take no gzip. Inflating is most of what
// they cost, so when a whole page is wanted a second time, its text is kept if the
// cache has room to spare. Making room would be no use: a harvest would push out
// its own first pages.
func (r *Reader) Text(ctx context.Context, p *Page, buf *[]byte, first, end int) ([]byte, error) {
	if text, ok := r.cache.get(textOf(p.name)).([]byte); ok {
		return text[p.starts[first]:p.starts[end]], nil
	}
	text, err := r.ahead.items(ctx, p, buf, first, end)
	if err == nil && end-first == p.Len() && p.wanted.Swap(true) && r.cache.spare(len(text)) {
		kept := bytes.Clone(text)
		r.cache.add(textOf(p.name), kept, cap(kept))
	}
	return text, err
}

// textOf returns what the cache calls a page's text.
func textOf(name string) string { return "text of " + name }

// Document returns the gzipped bytes of the home page or the summary.
func (r *Reader) Document(ctx context.Context, s Stored) ([]byte, error) {
	return load(ctx, r, strings.Join(s.Files, " "), func(data []byte) ([]byte, int, error) { return data, cap(data), nil })
}

// Retired returns the names of the files that a commit retired.
func (r *Reader) Retired(ctx context.Context, batch Retired) ([]string, error) {
	return loadIndex(ctx, r, batch.List, func(text []byte) ([]string, error) { return strings.Fields(string(text)), nil })
}
