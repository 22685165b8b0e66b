// Package tree reads the files of a snapshot from a store, checks them, and keeps
// the decoded ones in a cache. Package snapshot says what their bytes mean.
package tree

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"oaisnap/pkg/oai"
	"oaisnap/pkg/snapshot"
	"oaisnap/pkg/store"
)

// Reader reads the files of a tree, and checks each against the hash in its
// name and the span that led to it. What it returns is shared and must not be
// modified. It may be used from many goroutines.
type Reader struct {
	store store.Reader
	ahead ahead

	budget       *budget // The caches below share it.
	parts        *cache[snapshot.Table]
	rows         *cache[*Rows]
	sets         *cache[[]snapshot.Set]
	pages        *cache[*snapshot.Page]
	documents    *cache[[]byte]
	texts        *cache[[]byte]
	inflatedOnce *cache[struct{}]
}

// NewReader returns a Reader that keeps up to cacheBytes of decoded files.
func NewReader(from store.Reader, cacheBytes int64) *Reader {
	shared := newBudget(cacheBytes)
	return &Reader{
		store:        from,
		ahead:        ahead{pages: map[string]*earlyPage{}},
		budget:       shared,
		parts:        newCache[snapshot.Table](shared),
		rows:         newCache[*Rows](shared),
		sets:         newCache[[]snapshot.Set](shared),
		pages:        newCache[*snapshot.Page](shared),
		documents:    newCache[[]byte](shared),
		texts:        newCache[[]byte](shared),
		inflatedOnce: newCache[struct{}](shared),
	}
}

// Root reads the root of a published snapshot. It is never cached.
func (r *Reader) Root(ctx context.Context) (*snapshot.Root, error) {
	root, _, err := r.RootAndArrival(ctx)
	return root, err
}

// RootAndArrival also returns when the store got the root, or zero if it does not say.
func (r *Reader) RootAndArrival(ctx context.Context) (*snapshot.Root, time.Time, error) {
	object, err := r.store.Get(ctx, snapshot.RootName)
	if err != nil {
		return nil, time.Time{}, err
	}
	root, err := snapshot.DecodeRoot(object.Data)
	if err == nil && root.Empty() {
		return nil, time.Time{}, errors.New("nothing is published yet: the first build has not finished")
	}
	return root, object.Modified, err
}

// File returns the bytes of a file, from the store.
func (r *Reader) File(ctx context.Context, name string) ([]byte, error) {
	if !snapshot.IsFileName(name) {
		return nil, &snapshot.DamageError{Name: "the index", Err: errors.New("it names a file that cannot be part of a snapshot")}
	}
	object, err := r.store.Get(ctx, name)
	if err != nil {
		return nil, err
	}
	if !snapshot.HasHash(name, object.Data) {
		return nil, &snapshot.DamageError{Name: name, Err: errors.New("its content does not have the hash in its name")}
	}
	return object.Data, nil
}

// load returns a decoded file. Decoding also gives the bytes that it holds.
func load[T any](ctx context.Context, r *Reader, kept *cache[T], name string, decode func([]byte) (T, int, error)) (T, error) {
	value, ok := kept.get(name)
	if ok {
		return value, nil
	}
	data, err := r.File(ctx, name)
	if err != nil {
		return value, err
	}
	value, size, err := decode(data)
	if err != nil {
		return value, &snapshot.DamageError{Name: name, Err: err}
	}
	kept.add(name, value, size)
	return value, nil
}

// loadIndex is load for a file that is inflated whole.
func loadIndex[T any](ctx context.Context, r *Reader, kept *cache[T], name string, decode func([]byte) (T, error)) (T, error) {
	return load(ctx, r, kept, name, func(data []byte) (value T, size int, err error) {
		text, err := snapshot.Decompress(data)
		if err == nil {
			value, err = decode(text)
		}
		return value, len(text) + len(text)/4, err
	})
}

// covers returns an error unless a file holds the items that its span says.
func covers(s *snapshot.Span, count int, ends func() (first, last oai.Key)) error {
	if count == s.Count {
		if first, last := ends(); first == s.First && last == s.Last {
			return nil
		}
	}
	return &snapshot.DamageError{Name: s.Files[0], Err: errors.New("it does not hold the items that its table says")}
}

// Part returns the leaves of a part.
func (r *Reader) Part(ctx context.Context, part *snapshot.Span) (snapshot.Table, error) {
	leaves, err := loadIndex(ctx, r, r.parts, part.Files[0], snapshot.DecodePart)
	if err != nil {
		return nil, err
	}
	total := leaves.Total()
	return leaves, covers(part, total.Count, func() (_, _ oai.Key) { return total.First, total.Last })
}

// Rows returns a leaf of the ledger, or of one of the memory's tables.
func (r *Reader) Rows(ctx context.Context, leaf *snapshot.Span) (*Rows, error) {
	rows, err := loadIndex(ctx, r, r.rows, leaf.Files[0], decodeRows)
	if err != nil {
		return nil, err
	}
	return rows, covers(leaf, rows.Len(), func() (_, _ oai.Key) { return oai.Key{Name: rows.key(0)}, oai.Key{Name: rows.key(rows.Len() - 1)} })
}

// Sets returns a leaf of the list of sets.
func (r *Reader) Sets(ctx context.Context, leaf *snapshot.Span) ([]snapshot.Set, error) {
	sets, err := loadIndex(ctx, r, r.sets, leaf.Files[0], snapshot.DecodeSets)
	if err != nil {
		return nil, err
	}
	return sets, covers(leaf, len(sets), func() (_, _ oai.Key) { return sets[0].Key(), sets[len(sets)-1].Key() })
}

// Page returns the file of a leaf that answers a verb in one of the root's formats.
func (r *Reader) Page(ctx context.Context, root *snapshot.Root, leaf *snapshot.Span, verb oai.Verb, format int) (*snapshot.Page, error) {
	name := leaf.PageFile(verb, format, len(root.Formats))
	r.ahead.await(ctx, name)
	return r.page(ctx, name, leaf)
}

func (r *Reader) page(ctx context.Context, name string, leaf *snapshot.Span) (*snapshot.Page, error) {
	p, err := load(ctx, r, r.pages, name, func(data []byte) (*snapshot.Page, int, error) {
		p, err := snapshot.DecodePage(name, data)
		return p, cap(data) + 12*leaf.Count, err
	})
	if err == nil && p.Len() != leaf.Count {
		return nil, &snapshot.DamageError{Name: name, Err: errors.New("it does not hold as many records as its table says")}
	}
	return p, err
}

// Document returns the gzipped bytes of the home page or the summary.
func (r *Reader) Document(ctx context.Context, s snapshot.Stored) ([]byte, error) {
	return load(ctx, r, r.documents, strings.Join(s.Files, " "), func(data []byte) ([]byte, int, error) { return data, cap(data), nil })
}

// Decode reads a gzipped document, such as the log, past the cache. One that was never
// written gives the zero value.
func Decode[T any](ctx context.Context, r *Reader, stored snapshot.Stored, decode func([]byte) (T, error)) (value T, err error) {
	if len(stored.Files) == 0 {
		return value, nil
	}
	return loadIndex(ctx, r, newCache[T](newBudget(0)), stored.Files[0], decode)
}

// InFlight is how many calls to a store are worth overlapping.
const InFlight = 32

// Overlap does n jobs that wait for a store, InFlight at a time, and stops at the
// first error.
func Overlap(ctx context.Context, n int, do func(ctx context.Context, job int) error) error {
	g, jobCtx := errgroup.WithContext(ctx)
	g.SetLimit(InFlight)
	for job := 0; job < n && jobCtx.Err() == nil; job++ {
		g.Go(func() error { return do(jobCtx, job) })
	}
	return cmp.Or(g.Wait(), ctx.Err())
}

// ReadAll reads the file of each span, many at a time.
func ReadAll[T any](ctx context.Context, spans snapshot.Table, read func(context.Context, *snapshot.Span) (T, error)) ([]T, error) {
	values := make([]T, len(spans))
	return values, Overlap(ctx, len(spans), func(ctx context.Context, i int) (err error) {
		values[i], err = read(ctx, &spans[i])
		return err
	})
}
