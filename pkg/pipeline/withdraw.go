package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"oaisnap/pkg/catalogue/restrict"
	"oaisnap/pkg/catalogue/sets"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/oai"
	"oaisnap/pkg/pipeline/internal/update"
	"oaisnap/pkg/publish"
	"oaisnap/pkg/publish/apply"
	"oaisnap/pkg/publish/plan"
	"oaisnap/pkg/publish/previous"
	"oaisnap/pkg/report"
	"oaisnap/pkg/snapshot"
	"oaisnap/pkg/store"
)

// WithdrawOptions say what to take down.
type WithdrawOptions struct {
	Names   []string // as [FindRecords] takes them
	Sets    []string // as [FindSet] takes them
	Publish apply.Options
}

// Withdrawal says what a takedown did.
type Withdrawal struct {
	apply.Result
	// These have the identifier that each of the names stands for, and the setSpec of each set.
	Named, Specs []string
}

// Withdraw makes tombstones of some records, and remembers them as withheld. It needs no
// dumps and no configuration. If someone else publishes first, it tries again.
func Withdraw(ctx context.Context, to store.Store, o WithdrawOptions) (Withdrawal, error) {
	from := cmp.Or[store.Reader](o.Publish.Copy, to)
	old, err := previous.Load(ctx, from)
	if err != nil {
		return Withdrawal{}, err
	}
	for {
		job, w, err := withdrawalJob(ctx, old, o)
		if err == nil {
			w.Result, err = apply.Run(ctx, to, old, job, o.Publish)
		}
		if err == nil || w.Committed {
			return w, err
		}
		newer, loadErr := previous.Load(ctx, from)
		if loadErr != nil || newer.Version == old.Version {
			return w, err
		}
		// A run may renew the root itself, and then only a rival is a reason to try again.
		if newer.Root.Generation == old.Root.Generation && !errors.Is(err, publish.ErrRival) {
			return w, err
		}
		old = newer
	}
}

func withdrawalJob(ctx context.Context, old *previous.Snapshot, o WithdrawOptions) (job apply.Job, w Withdrawal, err error) {
	job = apply.Continuing(old, apply.Withdraw)
	if err := needsWholeSnapshot(old, "withdraw"); err != nil {
		return job, w, err
	}
	lookup := old.NewLookup(ctx)
	w.Named, err = findWithdrawn(ctx, old, lookup, o.Names)
	if err != nil {
		return job, w, err
	}
	job.Notes = map[string]string{}
	for _, identifier := range w.Named {
		maps.Copy(job.Notes, restrict.WithdrawalNotes(identifier, "", "", nil, nil, lookup.Recall))
	}

	main := old.Repository("")
	identifiers := slices.Clone(w.Named)
	setOf := map[string]string{} // by the identifier of a record that goes only for its set's sake
	for _, name := range o.Sets {
		spec, err := FindSet(old, name)
		if err != nil {
			return job, w, err
		}
		members, err := main.Members(ctx, spec, oai.MinTime)
		if err != nil {
			return job, w, err
		}
		w.Specs = append(w.Specs, spec)
		job.Settings = maps.Collect(maps.All(job.Settings))
		job.Settings[setTakedownTopic] = yes
		identifiers = append(identifiers, members...)
		for _, identifier := range members {
			setOf[identifier] = spec
		}
		var iris []string
		for _, set := range main.Sets {
			if oai.Within(set.Spec, spec) {
				iris = append(iris, sets.OwnIRI(set.Source)...)
				source := sets.History{Hash: old.Root.Memory.Hash}.Conceal(set.Source)
				job.Batch.Sets = append(job.Batch.Sets, plan.Set{Spec: set.Spec, Name: set.Spec, Source: source, Withheld: true})
			}
		}
		maps.Copy(job.Notes, restrict.SetWithdrawalNotes(spec, iris, lookup.Recall))
	}
	for _, identifier := range w.Named {
		delete(setOf, identifier)
	}

	type record struct {
		key oai.Key
		iri string
	}
	var live []record
	var withdrawn update.Withdrawn
	for e, err := range main.EntriesOf(ctx, identifiers) {
		if err != nil {
			return job, w, previous.LostHistory(err)
		}
		identifier := strings.Clone(e.Identifier)
		withdrawn.Names = append(withdrawn.Names, identifier, cmp.Or(strings.Clone(e.IRI), identifier))
		if e.Deleted {
			// It may only be missing or under embargo, and must not come back either.
			maps.Copy(job.Notes, restrict.WithdrawalNotes(identifier, "", setOf[identifier], nil, nil, lookup.Recall))
			continue
		}
		job.Batch.Removals = append(job.Batch.Removals, plan.Removal{Identifier: identifier, Reason: plan.Withdrawn})
		live = append(live, record{key: oai.Key{Stamp: e.Datestamp, Name: identifier}, iri: strings.Clone(e.IRI)})
	}

	// A record's IRI may have changed by the next build, so it is remembered by all names that it shows.
	slices.SortFunc(live, func(a, b record) int { return a.key.Compare(b.key) })
	shown := main.Shown(ctx)
	for _, r := range live {
		values, err := shown(r.key)
		if err != nil {
			return job, w, err
		}
		var names, files []string
		for v := range values {
			if v.IsFile() && v.Element != edm.Thumbnail.String() {
				files = append(files, strings.Clone(v.Text))
			} else if v.IsName() || v.IsFile() {
				names = append(names, strings.Clone(v.Text))
			}
			if v.IsTitle() || v.IsName() && edm.LooksLikeIRI(v.Text) && v.Text != r.iri && v.Text != r.key.Name {
				withdrawn.Shared = append(withdrawn.Shared, strings.Clone(v.Text))
			}
			if v.IsTitle() || v.IsName() {
				withdrawn.Names = append(withdrawn.Names, strings.Clone(v.Text))
			}
		}
		maps.Copy(job.Notes, restrict.WithdrawalNotes(r.key.Name, r.iri, setOf[r.key.Name], names, files, lookup.Recall))
	}
	job.Resources, err = withdrawn.Notes(ctx, old)
	return job, w, cmp.Or(lookup.Err(), err)
}

// needsWholeSnapshot refuses a partial change where only a whole build can go on.
func needsWholeSnapshot(old *previous.Snapshot, what string) error {
	switch {
	case old.Empty():
		return errors.New("there is no snapshot here; see whether the volume is mounted and the place is spelled right")
	case old.NeedsUpgrade():
		return report.Refusef("%s needs a snapshot of format %d, and this one has format %d\n"+
			"Nothing was published. Upgrade the shim first, and then run a whole build once with --upgrade", what, snapshot.Version, old.Root.Format)
	}
	return nil
}

// findWithdrawn returns the identifier for each name. A name that is held, and was never
// published, stands for itself.
func findWithdrawn(ctx context.Context, old *previous.Snapshot, lookup *previous.Lookup, names []string) ([]string, error) {
	// A record that was deleted, and not kept back, may live on under a new identifier.
	identifiers, err := identifiersOf(ctx, old, names, func(tombstone string) bool { return restrict.Remembered(tombstone, lookup.Recall) })
	if err != nil {
		return nil, err
	}
	var unknown []string
	for i, name := range names {
		if identifiers[i] == "" && !restrict.Remembered(name, lookup.Recall) {
			unknown = append(unknown, name)
		}
		identifiers[i] = cmp.Or(identifiers[i], name)
	}
	if len(unknown) > 0 {
		err = fmt.Errorf("no record has the identifier or IRI %.200q, and nothing was changed; identifiers look like %s", unknown[0], old.Root.Sample)
	}
	if len(unknown) > 1 {
		err = fmt.Errorf("%w\n%d more are unknown, such as %.200q", err, len(unknown)-1, unknown[1:min(len(unknown), 6)])
	}
	return identifiers, cmp.Or(lookup.Err(), err)
}
