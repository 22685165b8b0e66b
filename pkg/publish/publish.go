// Package publish carries plans out: it cuts pages, writes files, commits a new root,
// and collects the files that nothing needs. It reads and writes only what the plans
// touch, and knows no RDF.
//
// Harvesters ask for everything since their last visit. So a change gets a
// datestamp that is later than every earlier one, and no earlier than the last
// moment at which a cache can still show the old snapshot. All files are written
// before the root, which is swapped only if it is still the one that was read.
// Whatever fails, and whoever else is building, one whole snapshot remains.
package publish

import (
	"context"
	"fmt"
	"time"

	"oaisnap/pkg/oai"
	"oaisnap/pkg/publish/plan"
	"oaisnap/pkg/publish/previous"
	"oaisnap/pkg/report"
	"oaisnap/pkg/snapshot"
	"oaisnap/pkg/store"
)

// Retention is how long files outlive the snapshot that used them.
const Retention = 24 * time.Hour

// Next is what the next snapshot is made from.
type Next struct {
	Repositories []Repository // the main one, then the feeds in the order of their names
	PageSize     int
	Home         Home
	// Notes has what to remember as withheld, by name. An empty note forgets a name.
	Notes map[string]string
	// Resources has notes for [snapshot.Memory.Resources], by name. With a whole catalogue
	// they replace all the old ones.
	Resources map[string]string
	Settings  map[string]string // as in [snapshot.Memory]
	Identity  string
	// After is the newest datestamp that harvesters may have seen.
	After oai.Time
	// Logged is the entry for the log, but for what only the commit can tell.
	Logged snapshot.Publish
}

// Repository is what the next version of one repository is made from.
type Repository struct {
	Feed        string // "" for the main repository
	Description snapshot.Repository
	Plan        plan.Plan
	Losses      snapshot.Losses
	// NewBodies is called once for each goroutine, one call at a time.
	NewBodies func() plan.Bodies
}

// Home is the page for browsers. With no HTML, the published one stays.
type Home struct {
	HTML   []byte
	Policy string // its Content-Security-Policy
}

// Options say how to publish.
type Options struct {
	Lead   time.Duration // how far ahead a new datestamp is
	Window time.Duration // for which caches may show an old root
	Now    func() time.Time
	DryRun bool
	// Survey lists the store, to find files that are lost or that nothing needs.
	Survey bool
	// Hurry neither joins small pages nor deletes expired files, and so makes the fewest
	// requests. Purge still deletes.
	Hurry bool
	// Purge deletes every file that the snapshot does not use, as soon as caches have
	// let go of the old root. It needs Survey.
	Purge bool
	// Copy says that the previous snapshot was not read from the store written to. Its
	// files are copied, so that the new tree is whole. It needs Survey.
	Copy     bool
	Progress report.Progress
}

// Result says what a run did, or would have done. It is filled as far as the
// run got when there is an error too.
type Result struct {
	Committed  bool     `json:"committed"` // false if nothing changed, in a dry run, and on a refusal
	Unchanged  bool     `json:"unchanged"` // the published snapshot already is this catalogue
	Generation int64    `json:"generation"`
	Stamp      oai.Time `json:"stamp,omitzero"` // the new datestamp, if a record got one
	Files      Files    `json:"files"`
	Purged     []string `json:"purged,omitempty"` // paths that a CDN should forget
	Warnings   []string `json:"warnings,omitempty"`

	// Late means that the root landed too late for its datestamp. The caller must
	// stamp those records again, or else the next run will.
	Late bool `json:"-"`
}

// Warnf adds a warning.
func (r *Result) Warnf(format string, args ...any) {
	r.Warnings = append(r.Warnings, fmt.Sprintf(format, args...))
}

// Files accounts for the files of the tree, apart from the root.
type Files struct {
	Written  Volume `json:"written"`
	Kept     Volume `json:"kept"`     // known only after a survey
	Restored Volume `json:"restored"` // lost, and made again
	Copied   Volume `json:"copied"`
	Deleted  Volume `json:"deleted"`
}

// Volume is an amount of files.
type Volume struct {
	Count int   `json:"count"`
	Bytes int64 `json:"bytes"`
}

// sizes has the size of each of some files, by name.
type sizes map[string]int64

func (s sizes) volume() (v Volume) {
	for _, size := range s {
		v.Count++
		v.Bytes += size
	}
	return v
}

// ErrRival means that someone else committed first. Nothing was published.
var ErrRival = report.Refusef("another build published to this snapshot while this one ran\n" +
	"That snapshot is whole, and stays. Build again if these dumps are the newer ones")

// run is one call of Write.
type run struct {
	target  store.Store
	old     *previous.Snapshot
	next    Next
	options Options

	name       string // part of the name of every file that it writes
	generation int64
	version    string // of the target's root
	inventory  inventory
	output     *output
	result     Result
}

// Write publishes the successor of a snapshot to a store.
func Write(ctx context.Context, to store.Store, old *previous.Snapshot, next Next, o Options) (Result, error) {
	if o.DryRun {
		to = pretendStore{to}
	}
	r := &run{
		target: to, old: old, next: next, options: o,
		name: snapshot.NewRun(), generation: old.Root.Generation + 1, version: old.Version,
		output: &output{written: sizes{}, pages: map[string]snapshot.Span{}, lost: map[string]snapshot.Stored{}},
		result: Result{Generation: old.Root.Generation},
	}
	err := r.prepare(ctx)
	if err == nil {
		err = r.commit(ctx)
	}
	return r.result, err
}

// pretendStore reads a store, and only pretends to change it.
type pretendStore struct{ store.Store }

func (pretendStore) Put(context.Context, string, []byte) error { return nil }

func (pretendStore) Swap(context.Context, string, []byte, string) (string, error) { return "", nil }

func (pretendStore) Delete(context.Context, string) error { return nil }
