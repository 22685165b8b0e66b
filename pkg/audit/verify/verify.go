// Package verify checks a published tree against itself, and an endpoint against
// the tree. It only reads, so it works on any host.
package verify

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"oaisnap/pkg/audit/harvest"
	"oaisnap/pkg/report"
	"oaisnap/pkg/snapshot"
	"oaisnap/pkg/snapshot/tree"
	"oaisnap/pkg/store"
)

// Options says what to check beside the tree.
type Options struct {
	// Endpoint is harvested and compared with the tree, unless it is nil.
	Endpoint *harvest.Client
	Progress report.Progress
}

// Result says what was checked.
type Result struct {
	Generation int64
	// These three count the main repository.
	Records    int
	Tombstones int
	Sets       int

	Feeds    int
	Files    int
	Bytes    int64
	Requests int // to the endpoint
}

// Failure lists what is wrong with a tree or an endpoint.
type Failure struct {
	Problems []string
	Advice   string
}

func (f *Failure) Error() string {
	const shown = 20
	lines := f.Problems
	if len(lines) > shown {
		lines = append(lines[:shown:shown], fmt.Sprintf("and %d more", len(lines)-shown))
	}
	return "verification failed:\n  " + strings.Join(lines, "\n  ") + "\n" + f.Advice
}

// checker checks one repository.
type checker struct {
	files    *tree.Reader
	root     *snapshot.Root
	progress report.Progress

	sets   []snapshot.Set
	ledger *tree.Table
	lists  []list // The first is that of all records.

	result *Result

	mu       sync.Mutex // It guards problems.
	problems []string
}

// list is the pages of a set, or with the spec "" of the whole repository.
type list struct {
	spec   string
	parts  snapshot.Table
	leaves snapshot.Table
}

// Run checks the snapshot in a store. If something is wrong with it or with the
// endpoint, the error is a [*Failure].
func Run(ctx context.Context, from store.Reader, o Options) (Result, error) {
	files := tree.NewReader(from, 0)
	root, err := files.Root(ctx)
	if err != nil {
		return Result{}, err
	}
	for tries := 3; ; tries-- {
		result, err := check(ctx, files, root, o)
		if err == nil || tries == 1 {
			return result, err
		}
		// A publish meanwhile is no fault: start again from its root.
		checked := root
		root, _ = files.Root(ctx)
		if root == nil || root.Checksum == checked.Checksum {
			return result, err
		}
	}
}

// check checks one generation: the main repository, and then each feed.
func check(ctx context.Context, files *tree.Reader, root *snapshot.Root, o Options) (Result, error) {
	total := root.Pages.Total()
	result := Result{
		Generation: root.Generation,
		Records:    total.Live(),
		Tombstones: total.Deleted,
		Sets:       root.Sets.Total().Count,
		Feeds:      len(root.Feeds),
	}
	for _, repository := range root.Repositories() {
		c := &checker{files: files, root: repository, progress: o.Progress, result: &result}
		err := c.tree(ctx)
		if err == nil && o.Endpoint != nil {
			// Caches may show the root before this one for a while after its arrival.
			_, arrived, _ := files.RootAndArrival(ctx)
			if arrived.IsZero() || arrived.After(time.Now()) {
				arrived = time.Now()
			}
			err = c.endpoint(ctx, o.Endpoint, arrived.Add(snapshot.MaxStale+retryEvery))
		}
		if err != nil {
			return result, err
		}
	}
	if o.Endpoint == nil {
		return result, nil
	}
	err := checkHost(ctx, o.Endpoint, root, &result)
	return result, err
}

func (c *checker) problemf(format string, args ...any) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.problems = append(c.problems, fmt.Sprintf(format, args...))
}

// note makes a problem of a missing or damaged file, and passes other errors on.
func (c *checker) note(err error) error {
	if snapshot.IsLost(err) {
		c.problemf("%v", err)
		return nil
	}
	return err
}

func (c *checker) failure(advice string) error {
	if len(c.problems) == 0 {
		return nil
	}
	if !c.isMain() {
		advice = "These are faults of the feed " + c.root.FeedName + ". " + advice
	}
	slices.Sort(c.problems)
	return &Failure{Problems: slices.Compact(c.problems), Advice: advice}
}
