// Package parallel spreads numbered work over all cores.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Each does items 0 to n-1 and returns the first error. It calls newWorker once
// for each goroutine, one call at a time. A worker gets runs of neighbouring
// items, and if advance is not nil it is told the length of each finished run.
func Each(ctx context.Context, n int, advance func(int64), newWorker func() func(i int) error) error {
	workers := runtime.GOMAXPROCS(0)
	return inRuns(ctx, n, workers, min(max(n/(64*workers), 1), 256), advance, newWorker)
}

// InTurn is Each for long items that may wait for a disk. It starts them in their
// order, on more goroutines than there are cores.
func InTurn(ctx context.Context, n int, newWorker func() func(i int) error) error {
	return inRuns(ctx, n, 2*runtime.GOMAXPROCS(0), 1, nil, newWorker)
}

func inRuns(ctx context.Context, n, workers, run int, advance func(int64), newWorker func() func(i int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	var next atomic.Int64
	var making sync.Mutex
	for range min(workers, n) {
		group.Go(func() error {
			// Go allocates for each core from its own pages. Workers that were all
			// made on one would share cache lines, and slow each other down.
			making.Lock()
			do := newWorker()
			making.Unlock()
			for ctx.Err() == nil {
				start := int(next.Add(int64(run))) - run
				if start >= n {
					return nil
				}
				end := min(start+run, n)
				for i := start; i < end; i++ {
					if err := do(i); err != nil {
						return err
					}
				}
				if advance != nil {
					advance(int64(end - start))
				}
			}
			return context.Cause(ctx)
		})
	}
	return group.Wait()
}
