package graph

import (
	"context"

	"oaisnap/internal/parallel"
)

// Exports with a file or a graph for each record describe a shared place again in
// each. Past this size it pays to drop the repeats here.
const worthDeduplicating = 4 << 10

// mergeLaterRuns gives each subject that has later runs a new, whole entry in the log.
func (g *Graph) mergeLaterRuns(ctx context.Context, later *piles) error {
	return parallel.Each(ctx, buckets, nil, func() func(int) error {
		m := merger{graph: g, later: later}
		return m.mergeBucket
	})
}

// merger has one goroutine's buffers.
type merger struct {
	graph   *Graph
	later   *piles
	pile    []byte
	runs    []laterRun // numbered from 1, so that 0 is no run
	lastRun []int32    // by slot
	entries []byte     // the new entries of the bucket
	moved   []*slot    // the slot of each of those
}

type laterRun struct {
	statements []byte
	previous   int32 // the subject's run before this one
}

func (m *merger) mergeBucket(bucket int) (err error) {
	m.pile, err = m.later.take(m.pile[:0], bucket)
	if err != nil || len(m.pile) == 0 {
		return err
	}
	shard := &m.graph.index[bucket]
	// The runs of each subject are chained, from its last to its first.
	m.runs = append(m.runs[:0], laterRun{})
	m.lastRun = append(m.lastRun[:0], make([]int32, len(shard.slots))...)
	for k, statements := range items(m.pile) {
		last := &m.lastRun[shard.place(k)]
		m.runs = append(m.runs, laterRun{statements: statements, previous: *last})
		*last = int32(len(m.runs) - 1)
	}
	m.entries = m.entries[:0]
	m.moved = m.moved[:0]
	for i, run := range m.lastRun {
		if run == 0 {
			continue
		}
		if err := m.mergeSubject(&shard.slots[i], run); err != nil {
			return err
		}
	}
	base, err := m.graph.log.Append(m.entries)
	offset := 0
	for _, slot := range m.moved {
		slot.moveTo(Position(base + int64(offset)))
		offset += entrySize(m.entries[offset:])
	}
	return err
}

// mergeSubject makes one entry of a subject's first run and the chain of its later ones.
func (m *merger) mergeSubject(slot *slot, lastRun int32) (err error) {
	start := len(m.entries)
	m.entries, err = appendEntry(m.entries, m.graph.log, slot.position())
	if err != nil {
		return err
	}
	for run := lastRun; run != 0; run = m.runs[run].previous {
		m.entries = append(m.entries, m.runs[run].statements...)
	}
	bodyStart := start + lengthSize
	if len(m.entries)-bodyStart > worthDeduplicating {
		body := string(m.entries[bodyStart:])
		m.entries = appendDistinct(m.entries[:bodyStart], body, m.graph.types)
		if len(m.entries)-bodyStart > maxDescription {
			name, _ := cutText(body)
			return tooLarge(name)
		}
	}
	setLength(m.entries[start:])
	m.moved = append(m.moved, slot)
	return nil
}

// appendDistinct appends the body of an entry without its repeated statements.
func appendDistinct(dst []byte, body string, types []string) []byte {
	_, statements := cutText(body)
	dst = append(dst, body[:len(body)-len(statements)]...)
	seen := map[string]bool{}
	var st Statement
	for statements != "" {
		rest := st.cut(statements, types)
		encoded := statements[:len(statements)-len(rest)]
		if !seen[encoded] {
			seen[encoded] = true
			dst = append(dst, encoded...)
		}
		statements = rest
	}
	return dst
}
