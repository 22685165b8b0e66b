package apply

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"oaisnap/pkg/oai"
	"oaisnap/pkg/publish"
	"oaisnap/pkg/publish/diff"
	"oaisnap/pkg/publish/plan"
	"oaisnap/pkg/publish/previous"
	"oaisnap/pkg/report"
	"oaisnap/pkg/snapshot"
)

// Planned is a job up to the guard.
type Planned struct {
	Result
	// AllCauses has the causes of each repository's changes, by the name of the feed.
	AllCauses map[string][]diff.Cause

	next    publish.Next
	sources []diff.Sources // for each of its repositories
}

// Main returns the plan for the main repository, or nil if there is none yet.
func (p *Planned) Main() *plan.Plan {
	if len(p.next.Repositories) == 0 {
		return nil
	}
	return &p.next.Repositories[0].Plan
}

// Differences returns a record's values before and after its change in the main repository.
func (p *Planned) Differences(change *plan.Change) ([]diff.Difference, error) {
	return diff.NewComparer(p.Main(), p.sources[0]).Differences(change)
}

// planner plans one job.
type planner struct {
	old         *previous.Snapshot
	job         Job
	options     Options
	restampFrom oai.Time
	planned     *Planned
	lookup      *previous.Lookup
	// These say that the job's records, and the next snapshot's notes, are a copy.
	ownsRecords, ownsNotes bool
}

// Plan says what a job would change, and writes nothing. If the guard refuses that, it
// returns the whole plan beside the refusal.
func Plan(ctx context.Context, old *previous.Snapshot, job Job, o Options) (*Planned, error) {
	if o.Now == nil {
		o.Now = time.Now
	}
	planned := &Planned{AllCauses: map[string][]diff.Cause{}}
	planned.First = old.Empty()
	planned.Generation = old.Root.Generation
	planned.next = publish.Next{
		PageSize: old.Root.PageSize, Home: job.Home, Notes: job.Notes, Resources: job.Resources, Settings: maps.Clone(job.Settings),
		Identity: old.Root.Identity, After: old.Root.LatestOfAll(),
	}
	if job.Batch.Scope.Everywhere {
		planned.next.PageSize = cmp.Or(o.PageSize, defaultPageSize)
		if len(job.Batch.Records) == 0 {
			return planned, report.Refusef("there are no records to publish\n" +
				"Nothing was published. Check that the dumps hold edm:ProvidedCHO resources, and that exclude does not cover them all")
		}
	}
	p := planner{old: old, job: job, options: o, planned: planned, lookup: old.NewLookup(ctx)}
	p.findMissed()
	if err := p.settleFeeds(ctx); err != nil {
		return planned, err
	}
	main, causes, err := p.plan(ctx, "", p.job.Batch.InFormats(p.job.Formats), p.job.NewBodies)
	if err != nil {
		return planned, err
	}
	for identifier, lost := range main.HeldTo {
		p.holdTo(identifier, lost)
	}
	if err := p.lookup.Err(); err != nil {
		return planned, err
	}
	planned.Counts = main.Counts()
	planned.Causes = causes
	if main.ExportDated > 0 {
		planned.Warnf("%d records have a later modification date and no other change. "+
			"That looks like the time of the export, so they keep their datestamps.", main.ExportDated)
	}
	planned.next.Logged = snapshot.Publish{
		Command: job.Command, Changes: loggedChanges(main, planned.Counts), Records: planned.Records,
		Feeds: map[string]snapshot.FeedChanges{},
	}

	// A feed that was ever published stays, though the job may lack it.
	feeds := map[string]bool{}
	for _, feed := range job.Feeds {
		feeds[feed.Name] = true
	}
	for _, feed := range old.Root.Feeds {
		feeds[feed.Name] = true
	}
	for _, name := range slices.Sorted(maps.Keys(feeds)) {
		if err := p.planFeed(ctx, name); err != nil {
			return planned, err
		}
	}
	planned.HeldForRights = slices.Compact(slices.Sorted(slices.Values(planned.HeldForRights)))

	moves, err := diff.Moves(main, planned.sources[0])
	if err != nil {
		return planned, err
	}
	if o.TellMoves != nil {
		o.TellMoves(moves)
	}
	return planned, p.judge(moves)
}

// findMissed works out which datestamps harvesters may have missed.
func (p *planner) findMissed() {
	root, next := p.old.Root, &p.planned.next
	switch now := oai.TimeOf(p.options.Now()); {
	case p.options.ResetClock:
		// Records move back in their lists, which no token of the old history allows for.
		p.restampFrom = now + 1
		next.After = now
		next.Identity = snapshot.NewIdentity()
		p.planned.Warnf("Datestamps up to %v were published, and are taken back. An aggregator that asks from the newest "+
			"datestamp it has seen would miss every change until then: ask each for a full harvest.", root.LatestOfAll())
	case p.old.Late():
		p.restampFrom = root.LatestOfAll()
		p.planned.Warnf("The live snapshot was due by %v and arrived at %v, so its changes are stamped again.", root.Due, oai.TimeOf(p.old.Arrived))
	case root.Due != 0 && p.old.Arrived.IsZero():
		p.planned.Warnf("The host sends no Last-Modified, so there is no telling whether the live snapshot was in place by %v, as its datestamps require.", root.Due)
	}
}

func (p *planner) planFeed(ctx context.Context, name string) error {
	old := p.old.Repository(name)
	var batch plan.Batch
	ended := false
	newBodies := p.job.NewBodies
	if i := slices.IndexFunc(p.job.Feeds, func(f Feed) bool { return f.Name == name }); i >= 0 {
		feed := &p.job.Feeds[i]
		batch = p.job.Batch.ForFeed(i, feed.Own, p.planned.Main(), old.PlanSets()).InFormats(feed.Formats)
		if feed.NewBodies != nil {
			newBodies = feed.NewBodies
		}
	} else {
		// Only a whole build can tell. A withdrawal names no feeds at all.
		ended = p.job.Command == Build || p.old.Log.Latest().Feeds[name].Ended
		// It gets no records, but what goes from the main repository goes from it too.
		none := plan.Batch{Formats: old.Root.Formats, Properties: p.job.Batch.Properties, Scope: p.job.Batch.Scope}
		batch = none.ForFeed(0, nil, p.planned.Main(), old.PlanSets())
	}
	made, causes, err := p.plan(ctx, name, batch, newBodies)
	if err != nil {
		return err
	}
	result := FeedResult{Name: name, Ended: ended, Counts: made.Counts(), Causes: causes}
	result.Left, result.TurnedAway = absentees(p.planned.Main(), made, name)
	p.planned.Feeds = append(p.planned.Feeds, result)
	if logged := loggedChanges(made, result.Counts); logged.Any() || ended {
		p.planned.next.Logged.Feeds[name] = snapshot.FeedChanges{Changes: logged, Ended: ended}
	}
	return nil
}

// plan makes and explains the plan of a feed, or for "" of the main repository, and adds it
// to the next snapshot. It returns the largest causes too.
func (p *planner) plan(ctx context.Context, feed string, batch plan.Batch, newBodies func() plan.Bodies) (*plan.Plan, []diff.Cause, error) {
	planned, o, old := p.planned, &p.options, p.old.Repository(feed)
	ledger, err := old.Ledger(ctx, &batch, p.restampFrom)
	if err != nil {
		return nil, nil, err
	}
	if p.old.Empty() {
		ledger.FirstAt = oai.TimeOf(o.Now())
	}
	if feed == "" && o.Adopted != nil {
		adoption := previous.Adopt(o.Adopted, oai.TimeOf(o.Now()))
		ledger = adoption.Ledger
		planned.next.After = adoption.Latest
		if illegal := adoption.Illegal; illegal.Count > 0 {
			planned.Warnf("%d identifiers of the old provider are not URIs and get no tombstone, such as %.200q.", illegal.Count, illegal.Examples)
		}
	}

	o.Progress.Start("Comparing with the snapshot", -1)
	if !batch.Scope.Everywhere {
		ledger.Fallen = recallFallen(p.old, feed)
	}
	made, err := plan.Make(ledger, batch)
	if err != nil {
		return nil, nil, previous.LostHistory(err)
	}
	p.noteFallen(feed, made.Falls)
	planned.HeldForRights = append(planned.HeldForRights, made.HeldForRights...)

	sources := diff.Sources{
		Old: func() func(oai.Key, int) ([]byte, error) { return old.Bodies(ctx) },
		New: func() plan.Bodies { return newBodies().InFormats(batch.Formats, p.job.Batch.Formats) },
	}
	planned.sources = append(planned.sources, sources)
	explaining := diff.Options{Progress: o.Progress}
	if feed == "" {
		explaining.Each = o.EachDifference
	}
	made, causes, err := diff.Explain(ctx, made, sources, explaining)
	planned.AllCauses[feed] = causes
	if err != nil {
		return nil, nil, err
	}

	description := p.job.Repository
	if feed != "" && description.BaseURL != "" {
		description.BaseURL = strings.TrimSuffix(description.BaseURL, "/") + "/feeds/" + feed
	}
	planned.next.Repositories = append(planned.next.Repositories, publish.Repository{Feed: feed, Description: description, Plan: made, NewBodies: sources.New})
	return &made, causes[:min(len(causes), maxCauses)], nil
}

// loggedChanges names the properties that changed, and none of their values.
func loggedChanges(made *plan.Plan, counts plan.Counts) snapshot.Changes {
	changed := map[string]int{}
	for i := range made.Changes {
		if c := &made.Changes[i]; c.Kind == plan.Changed {
			for _, aspect := range c.Aspects() {
				changed[aspect]++
			}
		}
	}
	names := slices.SortedFunc(maps.Keys(changed), func(a, b string) int { return cmp.Or(changed[b]-changed[a], cmp.Compare(a, b)) })
	return snapshot.Changes{
		Added:      counts.Added.Count + counts.Restored.Count,
		Changed:    counts.Changed.Count,
		Deleted:    counts.Deleted.Count,
		Restamped:  counts.Restamped.Count,
		Properties: names[:min(len(names), snapshot.MaxLoggedProperties)],
	}
}
