package edm

import (
	"sync/atomic"

	"github.com/puzpuzpuz/xsync/v4"
	"github.com/zeebo/xxh3"

	"oaisnap/pkg/report"
)

// maxTargetSize bounds, in values, the memory of shared resources: about 70 MB.
const maxTargetSize = 400_000

// target is what a link leads to. Many records share one, so it is remembered,
// and never changed.
type target struct {
	Resource // no Class if it is not published
	labels   []label
	problems []report.Problem
}

// targetKey is a hash, as the graph's keys are, so comparing two follows no pointer.
type targetKey xxh3.Uint128

// keyOf takes the class that a link implies, or nil to go by the target's type.
func keyOf(link *Value, class *Class) targetKey {
	var seed uint64
	if link.Text != link.source {
		seed = xxh3.HashString(link.Text)
	}
	if class != nil {
		seed += 1 + uint64(class.Rank)
	}
	return targetKey(xxh3.HashString128Seed(link.source, seed))
}

// targets is what all assemblers remember. Reading it takes no lock, which cores
// would pass to and fro for every link.
type targets struct {
	byKey *xsync.Map[targetKey, *target]
	size  atomic.Int64
}

func (ts *targets) remember(key targetKey, t *target) {
	if ts.size.Add(int64(1+len(t.Values)+len(t.problems))) > maxTargetSize {
		ts.size.Store(0)
		ts.byKey.Clear()
	}
	ts.byKey.Store(key, t)
}
