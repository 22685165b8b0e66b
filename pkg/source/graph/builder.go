package graph

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"oaisnap/internal/spill"
)

// Options says what to index besides subjects.
type Options struct {
	Classes  []string   // Their instances are listed, each once.
	Inverse  []string   // These predicates can be followed backwards. rdf:type may be one.
	InMemory int64      // Past this size in bytes, the graph moves to disk.
	Joined   func(Join) // If it is set, it is told of each blank node that spans documents.
	// Beside, if it is set, adds statements of its own after the others.
	Beside func(*Builder) error
}

// Builder takes statements from any number of writers. It indexes them on
// goroutines of its own, beside the parsers.
type Builder struct {
	options    Options
	predicates vocabulary
	types      vocabulary

	mu        sync.Mutex // guards paths, instances and the graph's count of statements
	paths     []string   // of the dump that each document is in, by the document's number
	instances []key

	batches  chan *batch
	spare    sync.Pool       // of batches
	indexing context.Context // It ends when an indexer fails, with that error as its cause.

	locks     [buckets]sync.Mutex // Each guards its bucket of the graph's index, and of both piles.
	graph     *Graph
	later     *piles // every run but the first of each subject
	sightings *piles // what each document does with its blank nodes' labels
}

// Build calls write, which adds the statements, and returns the graph.
func Build(ctx context.Context, o Options, write func(*Builder) error) (*Graph, error) {
	g := &Graph{log: spill.New(o.InMemory), joined: map[string]string{}}
	for i := range g.index {
		g.index[i].slots = make([]slot, 8)
	}
	b := &Builder{
		options:    o,
		predicates: vocabulary{limit: maxPredicates, inverse: o.Inverse, iris: []string{InGraph: "", InFile: ""}, byIRI: map[string]*term{}},
		types:      vocabulary{limit: maxTypes, byIRI: map[string]*term{}},
		batches:    make(chan *batch, 8),
		spare:      sync.Pool{New: func() any { return new(batch) }},
		graph:      g,
		later:      &piles{file: spill.New(o.InMemory / 10)},
		sightings:  &piles{file: spill.New(o.InMemory / 10)},
	}
	defer b.later.file.Close()
	defer b.sightings.file.Close()
	var indexers *errgroup.Group
	indexers, b.indexing = errgroup.WithContext(context.Background())
	for range (runtime.GOMAXPROCS(0) + coresPerIndexer - 1) / coresPerIndexer {
		indexers.Go(b.index)
	}
	writeErr := write(b)
	if writeErr == nil && o.Beside != nil {
		writeErr = o.Beside(b)
	}
	close(b.batches)
	err := cmp.Or(indexers.Wait(), writeErr)
	if err == nil {
		err = b.finish(ctx)
	}
	if err != nil {
		g.Close()
		return nil, err
	}
	return g, nil
}

// NewWriter returns a writer, which must be closed before Build's callback returns.
func (b *Builder) NewWriter() *Writer {
	return &Writer{
		builder:    b,
		predicates: recentTerms{all: &b.predicates},
		types:      recentTerms{all: &b.types},
		batch:      b.emptyBatch(),
	}
}

func (b *Builder) emptyBatch() *batch { return b.spare.Get().(*batch) }

// finish makes each subject whole, once all statements are indexed.
func (b *Builder) finish(ctx context.Context) error {
	g := b.graph
	g.Predicates = b.predicates.iris
	g.types = b.types.iris
	if err := g.mergeLaterRuns(ctx, b.later); err != nil {
		return err
	}
	if err := b.joinSplitNodes(ctx); err != nil {
		return err
	}
	if g.log.Size() > positionMask {
		return errors.New("the graph passes the limit of 1 TiB")
	}
	g.used = make([]atomic.Uint64, g.log.Size()/minEntry/64+1)

	g.Instances = make([]Subject, len(b.instances))
	for i, k := range b.instances {
		g.Instances[i] = Subject{At: g.position(k), Referrers: g.position(k.referrers())}
	}
	slices.SortFunc(g.Instances, func(a, b Subject) int { return cmp.Compare(a.At, b.At) })
	g.Instances = slices.Compact(g.Instances)
	return nil
}
