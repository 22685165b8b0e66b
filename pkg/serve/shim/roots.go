package shim

import (
	"context"
	"strconv"
	"sync"
	"time"

	"oaisnap/pkg/snapshot"
	"oaisnap/pkg/snapshot/tree"
)

const (
	maxRootTTL = 10 * time.Second
	// freshFor is how long after a root was read an answer made from it may be
	// shown, by us or by a cache. The rest of MaxStale is for transit.
	freshFor = snapshot.MaxStale - 5*time.Second
	// maxForcedReads is how many reads of the root a second requests may force.
	// Anyone can forge a token that does.
	maxForcedReads = 20
)

// A view is a root as one request sees it.
type view struct {
	root    *snapshot.Root
	arrived time.Time // when the store got it; zero if that is unknown
	read    time.Time // when reading it began: it was the live root then or later
	gaps    gaps

	asked    time.Time // when the request came
	justRead bool      // whether the root was read for this request
}

// roots keeps the root fresh. No request waits for another's read.
type roots struct {
	files *tree.Reader
	now   func() time.Time
	ttl   time.Duration

	mu          sync.Mutex // It guards the fields below.
	latest      view
	renewed     time.Time // when the last regular read began
	second      time.Time // the start of the second in which forcedReads counts
	forcedReads int
}

// since is the time from then to now by the wall clock, which unlike the
// monotonic one runs on while a machine or a function is suspended. If the
// clock was set back, it is too long for any use.
func since(then, now time.Time) time.Duration {
	elapsed := now.Round(0).Sub(then.Round(0))
	if elapsed < 0 {
		return snapshot.MaxStale
	}
	return elapsed
}

// current returns a root that is at most ttl old. Halfway there, one request
// reads it again while the others carry on, so they do not all do so at once.
func (r *roots) current(ctx context.Context) (view, error) {
	r.mu.Lock()
	now := r.now()
	cached := r.latest
	usable := cached.root != nil && since(cached.read, now) < r.ttl
	renew := !usable || since(r.renewed, now) >= r.ttl/2
	if renew {
		r.renewed = now
	}
	r.mu.Unlock()

	if renew {
		fresh, err := r.read(ctx)
		if err == nil || !usable {
			return fresh, err
		}
	}
	cached.asked = now
	return cached, nil
}

// read reads the root from the store.
func (r *roots) read(ctx context.Context) (view, error) {
	start := r.now()
	root, arrived, err := r.files.RootAndArrival(ctx)
	if err != nil {
		return view{}, err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	fresh := view{root: root, arrived: arrived, read: start}
	// Of two reads that overlap, the one that began later counts.
	now := r.now()
	if r.latest.root == nil || since(start, now) <= since(r.latest.read, now) {
		r.latest = fresh.following(r.latest)
	}
	fresh = r.latest
	fresh.asked = start
	fresh.justRead = true
	return fresh, nil
}

// refresh returns a better view than one that may be behind, if it can get one.
func (r *roots) refresh(ctx context.Context, behind view) (view, bool) {
	r.mu.Lock()
	if latest := r.latest; latest.root.Generation > behind.root.Generation {
		r.mu.Unlock()
		latest.asked = behind.asked
		return latest, true
	}
	if now := r.now(); since(r.second, now) >= time.Second {
		r.second = now
		r.forcedReads = 0
	}
	r.forcedReads++
	allowed := r.forcedReads <= maxForcedReads
	r.mu.Unlock()

	if !allowed {
		return view{}, false
	}
	fresh, err := r.read(ctx)
	return fresh, err == nil
}

// cacheControl lets caches keep an answer for the time that its root has left.
// Unless told not to, CloudFront serves expired answers while its origin fails.
func (r *roots) cacheControl(v view) string {
	left := min(freshFor-since(v.read, r.now()), freshFor-maxRootTTL)
	if left < time.Second {
		return noStore
	}
	return "public, max-age=" + strconv.Itoa(int(left/time.Second)) + ", stale-if-error=0"
}
