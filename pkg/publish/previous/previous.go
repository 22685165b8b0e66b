// Package previous reads the published snapshot that a change starts from: what
// harvesters have been told, and what builds remember. It writes nothing, and reads
// the large tables only as far as they are asked for.
package previous

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"time"

	"oaisnap/pkg/report"
	"oaisnap/pkg/snapshot"
	"oaisnap/pkg/snapshot/tree"
	"oaisnap/pkg/store"
)

// cacheBytes lets a small change read each file once, though several stages want it.
const cacheBytes = 16 << 20

// Snapshot is a published snapshot, or the lack of one.
type Snapshot struct {
	// Root is empty if nothing is published. It always has a salt and an identity:
	// new ones, if the store has none yet.
	Root    *snapshot.Root
	Found   bool      // The store has a root, if only the empty one.
	Version string    // of the root, for swapping it
	Arrived time.Time // when the store got the root; zero if it does not say
	Log     snapshot.Log
	Files   *tree.Reader

	repositories map[string]*Repository // by the name of the feed
}

// Load reads the root and the small tables.
func Load(ctx context.Context, from store.Reader) (*Snapshot, error) {
	s := &Snapshot{Root: new(snapshot.Root), Files: tree.NewReader(from, cacheBytes), repositories: map[string]*Repository{}}
	object, err := from.Get(ctx, snapshot.RootName)
	if err == nil {
		s.Found = true
		s.Version = object.Version
		s.Arrived = object.Modified
		s.Root, err = snapshot.DecodeRoot(object.Data)
	}
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return nil, LostHistory(err)
	}
	if s.Root.Memory.Version > snapshot.MemoryVersion {
		return nil, report.Refusef("a newer oaisnap has built this snapshot, and this one could forget what that keeps back\n" +
			"Nothing was published. Upgrade oaisnap")
	}
	s.Log, err = readIfThere(ctx, s.Files, s.Root.Log, snapshot.DecodeLog)
	if err != nil {
		return nil, err
	}
	for _, view := range s.Root.Repositories() {
		r := &Repository{Root: view, files: s.Files}
		r.Sets, _, err = s.Files.Table(slices.Concat(view.Sets, view.UnlistedSets)).Sets(ctx)
		if err == nil {
			r.Losses, err = readIfThere(ctx, s.Files, view.Losses, snapshot.DecodeLosses)
		}
		if err != nil {
			return nil, LostHistory(err)
		}
		s.repositories[view.FeedName] = r
	}
	if s.Root.Memory.Salt == "" {
		s.Root.Memory.Salt = rand.Text()
		s.Root.Identity = snapshot.NewIdentity()
	}
	return s, nil
}

// readIfThere reads a document that starts afresh if it is lost.
func readIfThere[T any](ctx context.Context, files *tree.Reader, stored snapshot.Stored, decode func([]byte) (T, error)) (T, error) {
	value, err := tree.Decode(ctx, files, stored, decode)
	if snapshot.IsLost(err) {
		var empty T
		return empty, nil
	}
	return value, err
}

// LostHistory adds advice to an error about a file that no build can make again.
func LostHistory(err error) error {
	if snapshot.IsLost(err) {
		return fmt.Errorf("%w\nA build needs the published snapshot's history. Restore that file from a backup", err)
	}
	return err
}

// LostPages adds advice to an error about a page or an index that only the dumps can make again.
func LostPages(err error) error {
	if snapshot.IsLost(err) {
		return fmt.Errorf("%w\nDelete that file if it is there, and run a whole build, which makes it again", err)
	}
	return err
}

// Empty reports whether nothing is published yet.
func (s *Snapshot) Empty() bool { return s.Root.Empty() }

// NeedsUpgrade reports whether the snapshot has an older format than the one written.
func (s *Snapshot) NeedsUpgrade() bool { return !s.Empty() && s.Root.Format < snapshot.Version }

// HasOlderRules reports whether the last whole build was that of a release which kept less back.
func (s *Snapshot) HasOlderRules() bool {
	return !s.Empty() && s.Root.Memory.Version < snapshot.MemoryVersion
}

// Late reports whether the root came too late for its newest datestamp: its upload was
// slow, or its build died before it could make up for a slow swap.
func (s *Snapshot) Late() bool { return s.Root.LateAt(s.Arrived) }

// Repository returns a feed, or for "" the main repository. It is empty if it has
// never been published.
func (s *Snapshot) Repository(feed string) *Repository {
	if r := s.repositories[feed]; r != nil {
		return r
	}
	return &Repository{Root: &snapshot.Root{FeedName: feed}, files: s.Files}
}
