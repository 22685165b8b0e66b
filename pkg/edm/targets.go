package edm

import (
	"strings"
	"sync/atomic"

	"github.com/puzpuzpuz/xsync/v4"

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

type targetKey struct {
	source string
	iri    string // "" if it is the source
	class  *Class // what the link implies, or nil to go by the target's type
}

// targets is what all assemblers remember. Reading it takes no lock, which cores
// would pass to and fro for every link.
type targets struct {
	byKey *xsync.Map[targetKey, *target]
	size  atomic.Int64
}

func (ts *targets) remember(key targetKey, t *target) {
	key.source, key.iri = strings.Clone(key.source), strings.Clone(key.iri)
	if ts.size.Add(int64(1+len(t.Values)+len(t.problems))) > maxTargetSize {
		ts.size.Store(0)
		ts.byKey.Clear()
	}
	ts.byKey.Store(key, t)
}
