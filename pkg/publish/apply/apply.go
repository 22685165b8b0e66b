// Package apply takes a batch of records to a snapshot: it plans the change to each
// repository, explains it, has the guard judge it, and publishes it. Every command that
// changes a snapshot comes through here. It knows no RDF.
package apply

import (
	"context"
	"errors"
	"iter"
	"time"

	"oaisnap/pkg/oai"
	"oaisnap/pkg/publish"
	"oaisnap/pkg/publish/diff"
	"oaisnap/pkg/publish/guard"
	"oaisnap/pkg/publish/plan"
	"oaisnap/pkg/publish/previous"
	"oaisnap/pkg/report"
	"oaisnap/pkg/snapshot"
	"oaisnap/pkg/store"
)

// The commands that publish, as the log names them.
const (
	Build    = "build"
	Update   = "update"
	Withdraw = "withdraw"
)

// Job is what a command wants published.
type Job struct {
	Command    string
	Repository snapshot.Repository
	Formats    []snapshot.Format // of the main repository
	Feeds      []Feed            // in the order of the bits in [plan.Summary.Feeds]
	Home       publish.Home

	// Batch has the records in every format that the main repository or a feed has.
	Batch plan.Batch
	// NewBodies is called once for each goroutine, one call at a time.
	NewBodies func() plan.Bodies

	// Notes has what to remember as withheld, by name. An empty note forgets a name.
	Notes map[string]string
	// Resources has a note on each thing that the batch's records may share with others, by name.
	Resources map[string]string
	// Settings has, by topic, the hashes of settings that later commands check.
	Settings map[string]string
}

// DropTopic returns the topic of the settings that is there while the configuration drops
// a property. On the night when it appears, the guard lets that property go.
func DropTopic(old *previous.Snapshot, property string) string {
	return "drop " + old.Root.Memory.Hash(property)
}

// Feed is a repository with a selection of the records.
type Feed struct {
	Name     string
	Formats  []snapshot.Format
	Excludes bool // It has exclude_sets.
	// Own has, by [plan.Summary.Source], the facts of the records that differ in this feed. Their
	// IRI is the published one, and their Rights are the feed's. It may be nil.
	Own []*snapshot.Facts
	// NewBodies is nil unless the feed has a mapping of its own.
	NewBodies func() plan.Bodies
	// Duplicates yields the places of the IRIs that the feed's aggregator takes for an earlier
	// one. It is nil if there can be none.
	Duplicates func(iris []string) iter.Seq2[int, int]
}

// Continuing returns a job with no records, which leaves a snapshot as it is.
func Continuing(old *previous.Snapshot, command string) Job {
	root := old.Root
	return Job{
		Command: command, Repository: root.Repository, Formats: root.Formats, Settings: root.Memory.Settings,
		Batch:     plan.Batch{Formats: root.Formats, Properties: root.Memory.Properties},
		NewBodies: func() plan.Bodies { return nil },
	}
}

// Result says what a run did, or would have done. It is filled as far as the run got
// when there is an error too.
type Result struct {
	publish.Result
	plan.Counts // of the main repository

	First  bool `json:"first"`
	Losses int  `json:"losses"`
	// Causes are the largest causes of the main repository's changes.
	Causes []diff.Cause `json:"causes,omitempty"`
	// Objection is nil unless the guard refuses the change.
	Objection *guard.Objection `json:"refusal,omitempty"`
	// HeldForRights lists the records that lost their own rights statement, and would
	// have gone out under a looser default.
	HeldForRights []string     `json:"-"`
	Feeds         []FeedResult `json:"feeds,omitempty"`
}

// FeedResult says what changed in a feed.
type FeedResult struct {
	Name string `json:"name"`
	plan.Counts
	Losses int          `json:"losses"`
	Causes []diff.Cause `json:"-"`
	// Left has the records that leave the feed tonight, and are still published.
	Left []report.Absentees `json:"left,omitempty"`
	// TurnedAway has those that would enter it tonight, but for its aggregator's rules.
	TurnedAway []report.Absentees `json:"turnedAway,omitempty"`
	// Ended says that the configuration no longer has the feed.
	Ended bool `json:"ended,omitempty"`
}

// maxCauses is how many causes a result has.
const maxCauses = 20

// Run publishes a job to a store, as the successor of a snapshot. A change that would be
// unsafe is a [*report.Refusal].
func Run(ctx context.Context, to store.Store, old *previous.Snapshot, job Job, o Options) (Result, error) {
	o, err := o.settled(ctx, to, old)
	if err != nil {
		return Result{First: old.Empty(), Result: publish.Result{Generation: old.Root.Generation}}, err
	}
	start := o.Now()
	result, err := once(ctx, to, old, job, o)

	// A root that landed late has its changes stamped again. Should this process die first,
	// the next run sees from the root's time of arrival that it must.
	for try := 1; err == nil && result.Late; try++ {
		if try == publish.MaxAttempts {
			return result, publish.ErrTooSlow
		}
		took := o.Now().Sub(start)
		result.Warnf("The root took until %v to land, too long for a lead of %v, so its changes were stamped again.", oai.TimeOf(o.Now()), o.Lead.Round(time.Second))
		start = o.Now()
		o.Lead += 2 * took
		o.Adopted = nil
		o.ResetClock = false
		old, err = previous.Load(ctx, to)
		if err != nil {
			return result, err
		}
		if old.Root.Generation == result.Generation {
			old.Arrived = o.Now()
			var again Result
			again, err = once(ctx, to, old, job, o)
			result.Generation = again.Generation
			result.Stamp = again.Stamp
			result.Purged = again.Purged
			result.Late = again.Late
			if !errors.Is(err, publish.ErrRival) {
				continue
			}
		}
		// The datestamps are left to whoever published in between.
		result.Late = false
		if o.Purge {
			result.Warnf("Another publish came between, so nothing was purged. Run this again with --purge.")
		}
		return result, nil
	}
	return result, err
}

// once plans a job and writes the result.
func once(ctx context.Context, to store.Store, old *previous.Snapshot, job Job, o Options) (Result, error) {
	planned, err := Plan(ctx, old, job, o)
	result := planned.Result
	if err != nil {
		return result, err
	}
	window := snapshot.MaxStale // for which caches may show an old root
	if o.Lead <= snapshot.MaxStale {
		window = o.Lead / 2
	}
	written, err := publish.Write(ctx, to, old, planned.next, publish.Options{
		Lead: o.Lead, Window: window, Now: o.Now, DryRun: o.DryRun, Progress: o.Progress,
		Survey: job.Batch.Scope.Everywhere || o.Purge || o.Copy != nil,
		Hurry:  job.Command == Withdraw,
		Purge:  o.Purge, Copy: o.Copy != nil,
	})
	written.Warnings = append(result.Warnings, written.Warnings...)
	result.Result = written
	if o.Lead <= snapshot.MaxStale {
		result.Warnf("With a lead of %v, harvesters can miss a change if a server or CDN shows the old snapshot for over %v.", o.Lead, window)
	}
	if result.Committed && o.Adopted != nil {
		result.Warnf("Move the base URL to this snapshot before %v. Harvesters that visit the old provider after that will miss the new datestamps.", result.Stamp)
	}
	return result, err
}
