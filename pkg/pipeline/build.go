// Package pipeline wires the stages for each command: it reads the dumps into a graph,
// finds and renders the records, and hands them to apply. [Check] and [Inspect] are the
// same without the last step.
package pipeline

import (
	"cmp"
	"context"

	"oaisnap/pkg/audit/harvest"
	"oaisnap/pkg/catalogue"
	"oaisnap/pkg/pipeline/internal/update"
	"oaisnap/pkg/publish/apply"
	"oaisnap/pkg/publish/previous"
	"oaisnap/pkg/report"
	"oaisnap/pkg/source/graph"
	"oaisnap/pkg/store"
)

// Options say how to build.
type Options struct {
	Input
	Strict bool
	Adopt  string // the base URL of a provider to take over from
	// First says that nothing is published yet. If nobody is watching, as Unattended
	// says, a first build needs that.
	First, Unattended bool
	Release           []string // the held records, wholes and sets to let go
	// Update says that the dumps are a part of the catalogue. They hold all of WholeSets.
	Update    bool
	WholeSets []string
	Publish   apply.Options

	approved     approval
	heldDrops    []report.Held
	doubtedDrops map[string]uint64 // as in [history]
	sought       string            // as in [catalogue.History]
}

// Result says what a build did. After an error it says how far the build got.
type Result struct {
	Reading
	apply.Result
	Held report.HeldGroups `json:"held,omitempty"`
}

// Run builds the next snapshot in a store.
func Run(ctx context.Context, to store.Store, o Options) (Result, error) {
	from := cmp.Or[store.Reader](o.Publish.Copy, to)
	old, err := previous.Load(ctx, from)
	if err == nil {
		err = o.check(old)
	}
	if err == nil {
		o, err = keepDrops(ctx, old, o)
	}
	if err != nil {
		return Result{Reading: newReading(dumps{}, new(report.Tally))}, err
	}
	read, err := readGraph(ctx, o.Input)
	if err != nil {
		return Result{Reading: newReading(read, read.problems)}, refusingNoRecords(err)
	}
	defer read.graph.Close()
	for {
		problems := read.problems.Clone()
		applied, held, err := build(ctx, to, old, read.graph, o, problems)
		// A takedown does not wait for a build, and must not cost the night's changes. But a
		// release that was asked for before it must not undo it.
		if err != nil && !applied.Committed && len(o.Release)+len(o.Publish.Approve) == 0 {
			if newer, loadErr := previous.Load(ctx, from); loadErr == nil && onlyWithdrawnSince(newer, old) {
				old = newer
				continue
			}
		}
		return Result{Reading: newReading(read, problems), Result: applied, Held: held}, err
	}
}

// check refuses options that do not fit the snapshot, before any dump is read.
func (o *Options) check(old *previous.Snapshot) error {
	if o.Update {
		if err := checkUpdatable(old, o.Config); err != nil {
			return cmp.Or(checkConfigured(old, o.Config), err)
		}
	}
	switch {
	case o.Adopt != "" && !old.Empty():
		return report.Refusef("--adopt is for a first build, and generation %d is already published here", old.Root.Generation)
	case o.First && !old.Empty():
		return report.Refusef("--first is for a first build, and generation %d is already published here\n"+
			"Leave the flag out, of the nightly job above all", old.Root.Generation)
	case o.Unattended && old.Empty() && !o.First && o.Adopt == "" && o.Publish.Copy == nil:
		return report.Refusef("there is no snapshot here, and a new history would hide every edit and deletion from harvesters\n" +
			"Nothing was published. See whether the volume is mounted and the place is spelled right. If this is a new repository, build once with --first")
	}
	return cmp.Or(o.Publish.Check(old), checkConfigured(old, o.Config))
}

// onlyWithdrawnSince reports whether a snapshot is an older one after some takedowns.
func onlyWithdrawnSince(newer, old *previous.Snapshot) bool {
	withdrawals := 0
	for _, publish := range newer.Log {
		if publish.Generation <= old.Root.Generation {
			break
		}
		if publish.Command != apply.Withdraw {
			return false
		}
		withdrawals++
	}
	return withdrawals > 0
}

// build publishes a graph as the successor of a snapshot.
func build(ctx context.Context, to store.Store, old *previous.Snapshot, g *graph.Graph, o Options, problems *report.Tally) (apply.Result, report.HeldGroups, error) {
	o, err := approveHeld(ctx, old, g, o)
	if err != nil {
		return apply.Result{}, nil, err
	}
	n, err := prepare(ctx, old, g, o, problems)
	if n == nil {
		return apply.Result{}, nil, err
	}
	defer n.shelf.close()
	options := o.applyOptions(problems)
	// The old provider goes on changing, so it is asked as late as can be.
	if err == nil && o.Adopt != "" {
		options.Adopted, err = harvest.Headers(ctx, o.Adopt, o.Progress)
	}
	if err != nil {
		return apply.Result{}, n.held(nil, o.heldDrops), err
	}
	applied, err := apply.Run(ctx, to, old, n.job, options)
	applied.Warnings = append(applied.Warnings, n.explainReleases(o.Release)...)
	return applied, n.held(applied.HeldForRights, o.heldDrops), err
}

// night is a graph that has been taken as far as a job.
type night struct {
	catalogue *catalogue.Catalogue
	rendering *rendering
	job       apply.Job
	lookup    *previous.Lookup // nil if there is no snapshot to ask
	shelf     shelf            // empty but in a first build
}

// prepare takes a graph as far as a job, in the light of what is published. If the records
// could be rendered, it returns the night beside any error.
func prepare(ctx context.Context, old *previous.Snapshot, g *graph.Graph, o Options, problems *report.Tally) (*night, error) {
	lookup := old.NewLookup(ctx)
	if !o.Update {
		lookup.ExpectMany()
	}
	past := historyOf(old, lookup, &o)
	rest := update.NewRest(old, o.WholeSets)
	if o.Update {
		past.History = withRest(ctx, past.History, rest)
	}
	found, err := findRecords(ctx, o.Input, g, past, problems)
	if err := cmp.Or(lookup.Err(), err, checkExclusions(problems, o.Accept)); err != nil {
		return nil, err
	}
	n := &night{catalogue: found.catalogue, lookup: lookup}
	if old.Empty() {
		n.shelf = newShelf(len(found.catalogue.Objects), shelfRoom)
	}
	n.job, n.rendering, err = newJob(ctx, o.Input, found, n.shelf, problems)
	if err != nil {
		return nil, err
	}
	// Only rendering shows that a drop for rights has lost its cause, so the new records are then rendered again.
	if doubted := n.rendering.doubtedDrops(); doubted != nil && o.doubtedDrops == nil {
		o.doubtedDrops = doubted
		return prepare(ctx, old, g, o, problems.Clone()) // They are counted already.
	}
	n.addRestrictions(old, &o)

	switch {
	case lookup.Err() != nil: // Rendering asks the memory about links.
		err = lookup.Err()
	case o.Update:
		err = narrow(ctx, &n.job, found, n.rendering.shared, rest)
	case len(found.catalogue.Published) == 0:
		err = report.Refusef("%s\nNothing was published", whyNoRecords(found.catalogue))
	default:
		n.job.Resources = n.rendering.shared.Notes(&old.Root.Memory)
	}
	if err == nil && o.Strict {
		err = strictError(problems, o.Accept)
	}
	return n, err
}

func (o *Options) applyOptions(problems *report.Tally) apply.Options {
	options := o.Publish
	options.PageSize = o.PageSize
	options.Progress = o.Progress
	for _, group := range unaccepted(problems, o.Accept) {
		if group.Kind == report.EmptyDump {
			options.Suspicion = group.Examples[0].Place + " has no statements"
		}
	}
	return options
}
