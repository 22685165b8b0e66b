package publish

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"syscall"
	"time"

	"oaisnap/pkg/oai"
	"oaisnap/pkg/publish/previous"
	"oaisnap/pkg/report"
	"oaisnap/pkg/snapshot"
	"oaisnap/pkg/store"
)

// MaxAttempts ends a run on a store that keeps getting slower.
const MaxAttempts = 6

// ErrTooSlow is how such a run ends.
var ErrTooSlow = report.Refusef("the store was too slow for the datestamps %d times running\nBuild again with a longer --lead", MaxAttempts)

// attempt is one version of the next snapshot, written up to its root.
type attempt struct {
	root    *snapshot.Root // nil if the published one will do
	used    map[string]bool
	retired []string // files of the old snapshot that it does not use
}

// commit writes the next snapshot, swaps the root, and collects.
func (r *run) commit(ctx context.Context) error {
	a, err := r.writeInTime(ctx)
	kept := sizes{}
	for name := range r.inventory.current {
		kept[name] = r.inventory.listed[name].Size
	}
	for _, name := range a.retired {
		delete(kept, name)
	}
	r.result.Files.Kept = kept.volume()
	r.result.Files.Written = r.output.written.volume()
	for _, lost := range r.output.lost {
		r.result.Files.Restored.Count += len(lost.Files)
		r.result.Files.Restored.Bytes += lost.Size
	}
	if err != nil {
		r.discardOwn(ctx)
		return err
	}
	r.result.Unchanged = a.root == nil
	if a.root == nil || r.options.DryRun {
		return nil
	}
	if err := r.swap(ctx, a.root); err != nil {
		if errors.Is(err, ErrRival) || errors.Is(err, errNoRoom) {
			r.discardOwn(ctx)
		}
		return err
	}
	r.result.Committed = true
	r.result.Generation = a.root.Generation
	r.result.Late = a.root.LateAt(r.options.Now()) && !r.options.Copy
	return r.collect(ctx, a.used, a.retired)
}

// writeInTime writes every file but the root. If that is too slow for the datestamp
// that it chose, it does it again with a later one.
func (r *run) writeInTime(ctx context.Context) (attempt, error) {
	restamps := slices.ContainsFunc(r.next.Repositories, func(next Repository) bool { return next.Plan.Restamps() })
	lead := r.options.Lead
	timeForSwap := (lead - r.options.Window) / 10
	for range MaxAttempts {
		start := r.options.Now()
		if restamps {
			r.result.Stamp = max(oai.TimeOf(start.Add(lead+time.Second-1)), r.next.After+1)
		}
		a, err := r.writeAroundLost(ctx)
		if err != nil || a.root == nil || r.options.DryRun || !a.root.LateAt(r.options.Now().Add(timeForSwap)) {
			return a, err
		}
		took := r.options.Now().Sub(start)
		r.result.Warnf("Writing took %v, too long for a lead of %v, and was done again. A longer --lead avoids that.",
			took.Round(time.Second), lead.Round(time.Second))
		lead += 2 * took
	}
	return attempt{}, ErrTooSlow
}

// writeAroundLost writes every file but the root, for the datestamp in the result. It starts
// again for as long as writing finds more lost files.
func (r *run) writeAroundLost(ctx context.Context) (attempt, error) {
	for {
		known := r.output.lostCount()
		w := r.newWriter(ctx)
		a, err := w.write()
		failed := w.uploads.Wait()
		switch {
		case r.output.lostCount() > known:
		case failed != nil:
			return attempt{}, failed // This is the cause, where the rest saw only a cancellation.
		default:
			return a, err
		}
	}
}

var errNoRoom = errors.New("there is no room for the root")

// swap puts a root in place of the one that was read.
func (r *run) swap(ctx context.Context, root *snapshot.Root) error {
	data := root.Encode()
	version, swapErr := r.target.Swap(ctx, snapshot.RootName, data, r.version)
	if swapErr == nil {
		r.version = version
		return nil
	}
	// The swap may have happened and its answer been lost. A retry by the store's
	// client then even looks like a conflict, and a rival may have built on it since.
	live, err := previous.Load(ctx, r.target)
	switch {
	case err != nil:
	case bytes.Equal(live.Root.Encode(), data), slices.ContainsFunc(live.Log, func(p snapshot.Publish) bool { return p.Run == r.name }):
		r.version = live.Version
		return nil
	case errors.Is(swapErr, store.ErrConflict):
		return ErrRival
	case errors.Is(swapErr, syscall.ENOSPC), errors.Is(swapErr, syscall.EDQUOT):
		return fmt.Errorf("%w: %w", errNoRoom, swapErr)
	}
	return fmt.Errorf("%w\nThe old snapshot or the new one is in place, and whole. Build again", swapErr)
}
