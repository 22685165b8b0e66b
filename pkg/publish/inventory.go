package publish

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"

	"oaisnap/pkg/publish/previous"
	"oaisnap/pkg/report"
	"oaisnap/pkg/snapshot"
	"oaisnap/pkg/snapshot/tree"
	"oaisnap/pkg/store"
)

// inventory is what the target held before this run wrote anything. Without a survey
// it is empty, but for the retired lists.
type inventory struct {
	listed  map[string]store.File // files with names like ours
	current map[string]bool       // those that the old snapshot names
	retired []snapshot.Retired    // the lists of files that must wait
	waiting map[string]bool       // those lists, and the files on them
}

// unneeded returns the listed files that the old snapshot has no use for.
func (inv *inventory) unneeded() []string { return namesOutside(inv.listed, inv.current, inv.waiting) }

// namesOutside returns, sorted, the names of those files that are in none of some sets.
func namesOutside[V store.File | int64 | bool](files map[string]V, sets ...map[string]bool) (names []string) {
	for name := range files {
		if !slices.ContainsFunc(sets, func(set map[string]bool) bool { return set[name] }) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// prepare finds out what the target holds, and readies it for the new files.
func (r *run) prepare(ctx context.Context) error {
	r.inventory.retired = r.old.Root.Retired
	if !r.options.Survey {
		return r.deleteExpiredByName(ctx)
	}
	if err := r.list(ctx); err != nil {
		return err
	}
	history, restorable, err := r.walk(ctx)
	if err != nil {
		return err
	}
	if err := r.readRetired(ctx); err != nil {
		return err
	}
	if r.options.Copy {
		if err := r.copyLive(ctx); err != nil {
			return err
		}
	}

	// Files that are missing or cut short are lost.
	for i, span := range slices.Concat(history, restorable) {
		var size int64
		for _, name := range span.Files {
			size += r.inventory.listed[name].Size
		}
		switch {
		case size == span.Size:
		case i < len(history):
			return previous.LostHistory(&snapshot.DamageError{Name: span.Files[0], Err: errors.New("it is missing or has the wrong size")})
		default:
			r.output.noteLost(span.Stored)
		}
	}
	return r.sweep(ctx)
}

// list fills the inventory with the target's files, and checks that its root is the one to build on.
func (r *run) list(ctx context.Context) error {
	listing, err := r.target.List(ctx)
	if err != nil {
		return err
	}
	r.inventory.listed = map[string]store.File{}
	for _, f := range listing {
		if snapshot.IsFileName(f.Name) {
			r.inventory.listed[f.Name] = f
		}
	}
	// The root is read after the listing, so that a rival's first pages are not
	// taken for pages that lost their root.
	object, err := r.target.Get(ctx, snapshot.RootName)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return err
	}
	switch {
	case r.options.Copy:
		// The live tree is copied over whatever the target has.
		r.version = object.Version
		if object.Version == "" {
			return nil
		}
		local, err := snapshot.DecodeRoot(object.Data)
		if err == nil && local.Generation >= r.generation {
			r.result.Warnf("Generation %d in the output folder never went live, and is replaced.", local.Generation)
			r.generation = local.Generation + 1
		}
		return err
	case object.Version != r.old.Version:
		return ErrRival
	case !r.old.Found && len(r.inventory.listed) > 0:
		return report.Refusef("there are %d files of a snapshot here, but no %s, so its history is lost\n"+
			"Starting afresh would hide deletions from harvesters. Restore %[2]s from a backup, or build into an empty place with --adopt if the old endpoint still answers",
			len(r.inventory.listed), snapshot.RootName)
	}
	return nil
}

// walk returns everything that the old snapshot stores: what only a backup can restore,
// and what a build can.
func (r *run) walk(ctx context.Context) (history, restorable []snapshot.Span, err error) {
	root := r.old.Root
	history = slices.Clone(root.Memory.Withheld)
	restorable = slices.Concat(root.Memory.Objects, root.Memory.Resources)
	documents := []snapshot.Span{{Stored: root.Log}}
	for _, view := range root.Repositories() {
		history = slices.Concat(history, view.Ledger, view.Sets, view.UnlistedSets)
		restorable = append(restorable, view.Pages...)
		for _, set := range r.old.Repository(view.FeedName).Sets {
			restorable = append(restorable, set.Pages...)
		}
		documents = append(documents, []snapshot.Span{{Stored: view.Summary}, {Stored: view.Home}, {Stored: view.Losses}}...)
	}

	// So far these are the tables' parts, which name the leaves.
	leaves, err := r.old.Files.Leaves(ctx, history)
	if err != nil {
		return nil, nil, previous.LostHistory(err)
	}
	history = append(history, leaves...)
	byPart, err := tree.ReadAll(ctx, restorable, func(ctx context.Context, part *snapshot.Span) (snapshot.Table, error) {
		leaves, err := r.old.Files.Part(ctx, part)
		if snapshot.IsLost(err) {
			r.output.noteLost(part.Stored)
			return nil, nil
		}
		return leaves, err
	})
	restorable = slices.Concat(documents, restorable, slices.Concat(byPart...))

	r.inventory.current = map[string]bool{}
	for _, span := range slices.Concat(history, restorable) {
		for _, name := range span.Files {
			r.inventory.current[name] = true
		}
	}
	return history, restorable, err
}

// copyLive copies the live tree to the target. A file that cannot be had is made again
// if it is needed.
func (r *run) copyLive(ctx context.Context) error {
	inv := &r.inventory
	names := slices.AppendSeq(slices.Collect(maps.Keys(inv.current)), maps.Keys(inv.waiting))
	names = slices.DeleteFunc(names, func(name string) bool { return inv.listed[name].Size > 0 })
	var mu sync.Mutex
	copied := sizes{}
	err := r.forEachFile(ctx, "Copying the live snapshot", names, func(ctx context.Context, name string) error {
		data, err := r.old.Files.File(ctx, name)
		if snapshot.IsLost(err) {
			return nil
		}
		if err == nil {
			err = r.target.Put(ctx, name, data)
		}
		if err != nil {
			return err
		}
		mu.Lock()
		defer mu.Unlock()
		copied[name] = int64(len(data))
		inv.listed[name] = store.File{Name: name, Size: int64(len(data))}
		return nil
	})
	r.result.Files.Copied = copied.volume()
	return err
}

func (r *run) forEachFile(ctx context.Context, stage string, names []string, do func(context.Context, string) error) error {
	advance := r.options.Progress.Start(stage, int64(len(names)))
	return tree.Overlap(ctx, len(names), func(ctx context.Context, i int) error {
		defer advance(1)
		return do(ctx, names[i])
	})
}
