package edm

import (
	"strings"
	"sync"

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

// targets is what all assemblers remember.
type targets struct {
	mu    sync.RWMutex
	byKey map[targetKey]*target
	size  int
}

func (ts *targets) get(key targetKey) *target {
	ts.mu.RLock()
	defer ts.mu.RUnlock()
	return ts.byKey[key]
}

func (ts *targets) remember(key targetKey, t *target) {
	key.source, key.iri = strings.Clone(key.source), strings.Clone(key.iri)
	ts.mu.Lock()
	defer ts.mu.Unlock()
	if ts.size += 1 + len(t.Values) + len(t.problems); ts.size > maxTargetSize || ts.byKey == nil {
		ts.byKey, ts.size = map[targetKey]*target{}, 0
	}
	ts.byKey[key] = t
}
