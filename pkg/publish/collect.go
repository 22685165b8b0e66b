package publish

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"oaisnap/pkg/snapshot"
	"oaisnap/pkg/snapshot/tree"
)

// The rules of deleting. No two runs write the same name, and a run can commit only on
// the root that it read. So a file that the live root does not need may go if its
// generation is no newer than that root's, if it was listed before we swapped the
// root, or if it is our own.

func (r *run) expired(list snapshot.Retired) bool {
	return r.options.Purge || r.options.Now().Sub(list.At.UTC()) > Retention
}

// namesOn returns the files that a commit retired. The list has one name a line.
func (r *run) namesOn(ctx context.Context, list snapshot.Retired) ([]string, error) {
	stored := snapshot.Stored{Files: []string{list.List}}
	return tree.Decode(ctx, r.old.Files, stored, func(text []byte) ([]string, error) { return strings.Fields(string(text)), nil })
}

// readRetired finds the retired files that must still wait.
func (r *run) readRetired(ctx context.Context) error {
	inv := &r.inventory
	inv.retired = nil
	inv.waiting = map[string]bool{}
	for _, list := range r.old.Root.Retired {
		if r.expired(list) {
			continue
		}
		names, err := r.namesOn(ctx, list)
		if snapshot.IsLost(err) {
			continue
		}
		if err != nil {
			return err
		}
		inv.retired = append(inv.retired, list)
		for _, name := range append(slices.Clip(names), list.List) {
			inv.waiting[name] = true
		}
	}
	return nil
}

// deleteExpiredByName is how a snapshot that only ever gets updates loses its old files.
func (r *run) deleteExpiredByName(ctx context.Context) error {
	if r.options.Hurry {
		return nil
	}
	r.inventory.retired = slices.DeleteFunc(slices.Clone(r.old.Root.Retired), r.expired)
	for _, list := range r.old.Root.Retired {
		if !r.expired(list) {
			continue
		}
		names, err := r.namesOn(ctx, list)
		if snapshot.IsLost(err) {
			continue // An earlier run has deleted them.
		}
		if err != nil {
			return err
		}
		if r.tidy(ctx, names) {
			r.tidy(ctx, []string{list.List})
		}
	}
	return nil
}

// sweep deletes what nothing needs, before anything is written, so that its room can be
// used. Files of a newer generation may be a rival's, and go only once they are old.
func (r *run) sweep(ctx context.Context) error {
	var safe []string
	abandoned := false
	for _, name := range r.inventory.unneeded() {
		if snapshot.Generation(name) <= r.old.Root.Generation {
			safe = append(safe, name)
		} else if r.options.Now().Sub(r.inventory.listed[name].Modified) > Retention {
			abandoned = true
		}
	}
	// With a root in place from the start, files without one can only mean lost history.
	if !r.old.Found || abandoned && !r.options.Copy && !r.old.NeedsUpgrade() {
		// Swapping the root for one that says the same makes every running rival fail.
		root := *r.old.Root
		root.Claim = r.name
		if !r.old.Late() {
			root.Due = 0 // It gets a new time of arrival.
		}
		if err := r.swap(ctx, &root); err != nil {
			return err
		}
		safe = r.inventory.unneeded()
	}
	if !r.options.Purge && !r.options.Hurry {
		r.tidy(ctx, safe)
	}
	return nil
}

// collect deletes what a commit has left with no use.
func (r *run) collect(ctx context.Context, used map[string]bool, retired []string) error {
	names := append(r.inventory.unneeded(), namesOutside(r.output.written, used)...)
	if !r.options.Purge {
		r.tidy(ctx, names)
		return nil
	}
	if r.result.Late {
		return nil // This root is about to be replaced, and the run that does so will purge.
	}
	names = append(names, retired...)
	if len(names) > 0 && !r.options.Copy {
		r.options.Progress.Start("Waiting for caches to let go", -1)
		select {
		case <-time.After(r.options.Window):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	var err error
	r.result.Purged, err = r.delete(ctx, names)
	return err
}

// discardOwn deletes the files of a run that will not commit, so that they cannot fill
// the disk for the next. It tries for a while even if the run was stopped.
func (r *run) discardOwn(ctx context.Context) {
	const patience = time.Minute
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), patience)
	defer cancel()
	_, _ = r.delete(ctx, namesOutside(r.output.written)) // The next build deletes what is left.
}

// tidy deletes files, and only warns if it cannot.
func (r *run) tidy(ctx context.Context, names []string) (done bool) {
	_, err := r.delete(ctx, names)
	if err != nil {
		r.result.Warnf("Some old files remain for the next build to delete: %v.", err)
	}
	return err == nil
}

func (r *run) delete(ctx context.Context, names []string) (deleted []string, err error) {
	if len(names) == 0 || r.options.DryRun {
		return nil, nil
	}
	var mu sync.Mutex
	err = r.forEachFile(ctx, "Deleting old files", names, func(ctx context.Context, name string) error {
		if err := r.target.Delete(ctx, name); err != nil {
			return err
		}
		mu.Lock()
		defer mu.Unlock()
		deleted = append(deleted, name)
		r.result.Files.Deleted.Count++
		r.result.Files.Deleted.Bytes += r.inventory.listed[name].Size
		delete(r.inventory.listed, name)
		return nil
	})
	slices.Sort(deleted)
	return deleted, err
}
