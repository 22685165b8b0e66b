package apply

import (
	"slices"
	"strings"

	"oaisnap/pkg/oai"
	"oaisnap/pkg/publish/diff"
	"oaisnap/pkg/publish/guard"
	"oaisnap/pkg/publish/plan"
	"oaisnap/pkg/report"
)

// judge has the guard look at every repository's plan, given the records that come back
// under new identifiers.
func (p *planner) judge(moves []diff.Move) error {
	planned, o := p.planned, &p.options
	// An older release left no notes on drops and feeds, so what it may have kept back needs approval.
	newRules := p.job.Batch.Scope.Everywhere && p.old.HasOlderRules()
	var justDropped []string // The job's settings drop these properties, and the snapshot's did not.
	for _, name := range p.job.Batch.Properties {
		property, _, _ := strings.Cut(name, " of ") // A drop takes it from every class.
		topic := DropTopic(p.old, property)
		if p.job.Settings[topic] != "" && p.old.Root.Memory.Settings[topic] == "" {
			justDropped = append(justDropped, name)
		}
	}
	// The ledger cannot hold a moved record to its rights, since it knows them only by identifier.
	loosened := map[string]bool{}
	for _, move := range moves {
		loosened[move.Now] = move.Loosens
	}
	lostFilter := p.hasLostFilter()
	opensInMain := func(change *plan.Change) string {
		if lostFilter {
			return "go out though a line under a table's where, or a rewrite that removes text, is gone"
		}
		if loosened[change.Identifier()] {
			return "come back under new identifiers, with a looser rights statement"
		}
		if newRules && change.Kind == plan.Changed {
			for place := range change.Record.Properties.Without(change.Old.Properties).All() {
				if name := p.job.Batch.Properties[place]; slices.Contains(justDropped, name) {
					return "show " + name + ", which a drop may have kept back"
				}
			}
		}
		return ""
	}

	cases := make([]guard.Case, len(planned.next.Repositories))
	for i := range cases {
		r := &planned.next.Repositories[i]
		cases[i] = guard.Case{
			Feed: r.Feed, Plan: &r.Plan, Sources: planned.sources[i], Recent: p.old.Repository(r.Feed).Losses,
			JustDropped: slices.Clone(justDropped), Opens: opensInMain,
		}
		if r.Feed != "" {
			p.addFeedRules(&cases[i], newRules)
		}
	}
	verdict, err := guard.Judge(cases, guard.Night{
		Now: oai.TimeOf(o.Now()), Approved: o.Approve, Deletions: o.AllowDeletions, Suspicion: o.Suspicion,
		Released: p.job.Batch.Released,
		NewRules: newRules,
	})
	if err != nil {
		return err
	}
	for i, recent := range verdict.Recent {
		planned.next.Repositories[i].Losses = recent
	}
	planned.Losses = verdict.Losses[0]
	for i := range planned.Feeds {
		planned.Feeds[i].Losses = verdict.Losses[i+1]
	}
	for _, code := range verdict.Unfitting {
		planned.Warnf("--approve %s fits nothing, so it approves nothing. A code fits one change, and only until that is published.", code)
	}
	planned.Objection = verdict.Objection
	if verdict.Objection != nil {
		return verdict.Objection.Refusal()
	}
	return nil
}

// FilterTopic and the hash of a heading name a setting with a character for each added table that is filtered by that.
// One more counts the rewrites that remove text.
const FilterTopic = "where "

// hasLostFilter reports whether rows or texts may now go out that a filter kept out. If there is nothing
// to approve tonight, the filter is remembered until there is.
func (p *planner) hasLostFilter() (lost bool) {
	for topic, before := range p.old.Root.Memory.Settings {
		if strings.HasPrefix(topic, FilterTopic) && len(p.job.Settings[topic]) < len(before) {
			lost = true
			if !showsAny(p.planned.Main()) {
				p.planned.next.Settings[topic] = before
			}
		}
	}
	return lost
}

func showsAny(made *plan.Plan) bool {
	return slices.ContainsFunc(made.Changes, func(change plan.Change) bool { return change.Shows() })
}

// addFeedRules tells the guard what a feed drops for the first time, and what it would show
// because a rule is gone. Package restrict remembers the rules that go by the data.
func (p *planner) addFeedRules(c *guard.Case, newRules bool) {
	var undropped []string
	for _, name := range p.job.Batch.Properties {
		property, _, _ := strings.Cut(name, " of ")
		topic := FeedDropTopic(p.old, c.Feed, property)
		before, now := p.old.Root.Memory.Settings[topic], p.job.Settings[topic]
		if now != "" && now != before {
			c.JustDropped = append(c.JustDropped, name)
		}
		if before == DroppedFromAll && now != before && !slices.Contains(undropped, property) {
			undropped = append(undropped, property)
			if !showsAny(c.Plan) {
				// There is nothing to approve tonight, so the drop is remembered until there is.
				p.planned.next.Settings[topic] = before
			}
		}
	}
	_, published := p.old.Root.Feed(c.Feed)
	mayHaveExcluded := newRules && published && slices.ContainsFunc(p.job.Feeds, func(f Feed) bool { return f.Name == c.Feed && f.Excludes })
	c.Opens = func(change *plan.Change) string {
		main := p.planned.Main().Find(change.Identifier())
		isNew := main != nil && (main.Kind == plan.Added || main.Kind == plan.Restored)
		switch {
		case mayHaveExcluded && change.Kind != plan.Changed && !isNew:
			return "enter the feed " + c.Feed + ", whose exclusions may have kept them out"
		case undropped != nil:
			return "go to the feed " + c.Feed + " without its drop of " + strings.Join(undropped, ", ")
		case main == nil || main.Old == nil || report.AbsenceFrom(main.Old.Absences, c.Feed) != report.ExcludedRights:
			return ""
		}
		now := main.Record.Rights.OfStatement()
		if p.job.Batch.Released[change.Identifier()] || now != 0 && now != main.Old.Rights.Strictness {
			return ""
		}
		return "enter the feed " + c.Feed + " with no new rights statement, though theirs kept them out"
	}
}
