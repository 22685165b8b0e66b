package publish

import (
	"sort"

	"oaisnap/pkg/oai"
	"oaisnap/pkg/snapshot"
)

// capacity is how much one span may hold.
type capacity struct{ items, bytes int }

// The capacities keep what one request reads of the index under 1 MB.
var (
	partCapacity = capacity{256, 128 << 10}
	rowsCapacity = capacity{500, 256 << 10}
	setsCapacity = capacity{500, 256 << 10}
)

// piece is the items from start up to end.
type piece struct{ start, end, bytes int }

func (c capacity) holds(p piece) bool { return p.end-p.start <= c.items && p.bytes <= c.bytes }

func (c capacity) underHalf(p piece) bool {
	return 2*(p.end-p.start) < c.items && 2*p.bytes < c.bytes
}

func (p piece) join(next piece) piece { return piece{p.start, next.end, p.bytes + next.bytes} }

// cut divides n sorted items into pieces, keeping the cuts of the old spans
// where it can, so that a change touches few files. Items go to the old span
// whose range reaches them, and the last takes the rest. What is then too big is
// split, and a piece under half full joins a neighbour if the two fit in one.
// Cutting the same items again gives the same pieces.
func cut(n int, key func(i int) oai.Key, bytes func(i int) int, old snapshot.Table, c capacity) []piece {
	var pieces []piece
	for i := 0; i < n; {
		start, end := i, n
		if len(old) > 1 {
			end = start + sort.Search(n-start, func(j int) bool { return old[0].Last.Compare(key(start+j)) < 0 })
			old = old[1:]
		}
		for ; i < end; i++ {
			p, last := piece{i, i + 1, bytes(i)}, len(pieces)-1
			if i > start && c.holds(pieces[last].join(p)) {
				pieces[last] = pieces[last].join(p)
			} else {
				pieces = append(pieces, p)
			}
		}
	}
	return c.joinSmall(pieces)
}

// joinSmall joins each piece that is under half full to a neighbour, if the two fit in one.
func (c capacity) joinSmall(pieces []piece) []piece {
	merged := pieces[:0]
	for _, p := range pieces {
		last := len(merged) - 1
		if last >= 0 && (c.underHalf(merged[last]) || c.underHalf(p)) && c.holds(merged[last].join(p)) {
			merged[last] = merged[last].join(p)
		} else {
			merged = append(merged, p)
		}
	}
	return merged
}
