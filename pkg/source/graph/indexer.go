package graph

import "github.com/zeebo/xxh3"

// coresPerIndexer is about how many times longer statements take to parse than to index.
const coresPerIndexer = 3

// claimed is the position of a subject whose first run is on its way to the log.
const claimed Position = 1

// index files batches until there are no more. The first runs of one batch stay together in the log.
func (b *Builder) index() error {
	g := b.graph
	var entries []byte
	var firstRuns []span // of entries
	for full := range b.batches {
		// The padding keeps entries off the zero Position.
		entries = append(entries[:0], make([]byte, minEntry)...)
		firstRuns = firstRuns[:0]
		for _, run := range full.runs {
			entry := full.entries[run.start:run.end]
			isFirst, err := b.claimOrPile(run.key, entry)
			if err != nil {
				return err
			}
			if isFirst {
				firstRuns = append(firstRuns, span{key: run.key, start: int32(len(entries))})
				entries = append(entries, entry...)
			}
		}
		offset, err := g.log.Append(entries)
		if err != nil {
			return err
		}
		for _, run := range firstRuns {
			bucket := run.key.bucket()
			b.locks[bucket].Lock()
			g.index[bucket].find(run.key).moveTo(Position(offset) + Position(run.start))
			b.locks[bucket].Unlock()
		}
		for _, sighting := range full.sightings {
			lock := &b.locks[sighting.key.bucket()]
			lock.Lock()
			err := b.sightings.add(sighting.key, full.labels[sighting.start:sighting.end])
			lock.Unlock()
			if err != nil {
				return err
			}
		}
		b.mu.Lock()
		b.instances = append(b.instances, full.instances...)
		g.Statements += full.statements
		b.mu.Unlock()
		full.reset()
		b.spare.Put(full)
	}
	return nil
}

// claimOrPile gives a subject its slot if this is its first run, and else puts the run with the later ones.
func (b *Builder) claimOrPile(subject key, entry []byte) (isFirst bool, err error) {
	bucket := subject.bucket()
	b.locks[bucket].Lock()
	defer b.locks[bucket].Unlock()
	if b.graph.index[bucket].add(subject, claimed) {
		return true, nil
	}
	return false, b.later.add(subject, statementsOf(entry))
}

const (
	batchSize = 256 << 10
	maxDraft  = 4 << 20
)

// batch is what goes from a Writer to the indexer at once.
type batch struct {
	entries    []byte // each run, encoded as an entry of the log
	runs       []span // of entries, with the key of the subject
	labels     []byte // the sightings of labelled blank nodes
	sightings  []span // of labels, with the key of the label
	instances  []key
	statements int64
}

// span is a stretch of bytes, and the key that it is filed under.
type span struct {
	key        key
	start, end int32
}

func (b *batch) reset() {
	*b = batch{
		entries:   b.entries[:0],
		runs:      b.runs[:0],
		labels:    b.labels[:0],
		sightings: b.sightings[:0],
		instances: b.instances[:0],
	}
}

func (b *batch) size() int { return len(b.entries) + len(b.labels) }

func (b *batch) lastRun() *span { return &b.runs[len(b.runs)-1] }

func (b *batch) openRun(k key, name []byte) {
	b.runs = append(b.runs, span{key: k, start: int32(len(b.entries))})
	b.entries = append(b.entries, make([]byte, lengthSize)...)
	b.entries = appendText(b.entries, name)
}

func (b *batch) closeRun() {
	run := b.lastRun()
	run.end = int32(len(b.entries))
	setLength(b.entries[run.start:])
}

// addSighting notes that a document describes or uses a label, under a name.
func (b *batch) addSighting(role byte, label, name []byte) {
	start := len(b.labels)
	b.labels = append(b.labels, role)
	b.labels = append(b.labels, name...)
	b.sightings = append(b.sightings, span{key: keyOf(xxh3.Hash128(label)), start: int32(start), end: int32(len(b.labels))})
}
