package apply

import (
	"context"
	"slices"
	"strings"

	"oaisnap/pkg/publish/plan"
	"oaisnap/pkg/publish/previous"
	"oaisnap/pkg/report"
)

// This file has what only the ledgers can say of a feed's records. The main ledger remembers why
// each record is not in each feed, so a night tells only what is new.

// DroppedFromAll is the value of a [FeedDropTopic] whose drop has no condition.
const DroppedFromAll = "all"

// FeedDropTopic is [DropTopic] for a drop in a feed's own mapping.
func FeedDropTopic(old *previous.Snapshot, feed, property string) string {
	return DropTopic(old, feed+" "+property)
}

// settleFeeds takes records out of the job's feeds, where what is published forbids them.
func (p *planner) settleFeeds(ctx context.Context) error {
	for i := range p.job.Feeds {
		feed := &p.job.Feeds[i]
		if feed.Own != nil {
			p.leaveOutLooserDefaults(i)
		}
		if feed.Duplicates != nil {
			if err := p.leaveOutDuplicates(ctx, i); err != nil {
				return previous.LostHistory(err)
			}
		}
	}
	return p.lookup.Err()
}

// leaveOutLooserDefaults keeps a feed's default from the records that have lost stricter rights,
// which the main ledger remembers, and from their new fellows.
func (p *planner) leaveOutLooserDefaults(i int) {
	feed, batch := &p.job.Feeds[i], &p.job.Batch
	hold := func(place int) {
		p.leaveOut(place, i, report.LooserDefault)
		p.planned.HeldForRights = append(p.planned.HeldForRights, batch.Records[place].Identifier)
	}
	var falls []plan.Fall
	var takers []plan.Taker
	for place := range batch.Records {
		record := &batch.Records[place]
		own := feed.Own[record.Source]
		if own == nil || own.Rights.Strictness == 0 || record.Rights.OfStatement() != 0 || batch.Released[record.Identifier] {
			continue
		}
		entry, isKnown := p.lookup.Entry(record.Identifier)
		if entry.Rights.Strictness == 0 && batch.HeldTo != nil {
			entry.Rights = batch.HeldTo(record)
		}
		isNew := !isKnown || report.AbsenceFrom(entry.Absences, feed.Name) == report.LooserDefault
		if lost := entry.Rights.Then(record.Rights); lost != record.Rights && lost.Forbids(own.Rights) {
			hold(place)
			falls = append(falls, plan.Fall{From: lost, To: own.Rights, Record: record})
		} else {
			takers = append(takers, plan.Taker{Record: record, Rights: own.Rights, IsNew: isNew && entry.Rights.Strictness == 0})
		}
	}

	p.noteFallen(feed.Name, falls)
	doubted := batch.Doubted(falls, slices.Values(takers))
	for place := 0; len(doubted) > 0 && place < len(batch.Records); place++ {
		if lost, isHeld := doubted[batch.Records[place].Identifier]; isHeld {
			hold(place)
			p.holdTo(batch.Records[place].Identifier, lost)
		}
	}
}

// leaveOut takes a record out of a feed. The caller's job stays as it is, for it may be planned again.
func (p *planner) leaveOut(place, feed int, why report.Absence) {
	if !p.ownsRecords {
		p.job.Batch.Records = slices.Clone(p.job.Batch.Records)
		p.ownsRecords = true
	}
	record := &p.job.Batch.Records[place]
	record.Feeds &^= 1 << feed
	record.Absences = report.NoteAbsence(record.Absences, p.job.Feeds[feed].Name, why)
}

// leaveOutDuplicates leaves in a feed one of the records that its aggregator cannot tell apart:
// the one that is live there, or else the first.
func (p *planner) leaveOutDuplicates(ctx context.Context, i int) error {
	feed, batch := &p.job.Feeds[i], &p.job.Batch
	type claim struct {
		iri   string
		place int // in the batch, or -1 for a live record that the batch lacks
		live  bool
	}
	var claims []claim
	for place := range batch.Records {
		if record := &batch.Records[place]; record.Feeds&(1<<i) != 0 {
			claims = append(claims, claim{iri: record.InFeed(feed.Own).IRI, place: place})
		}
	}
	losers := func() (places []int) {
		iris := make([]string, len(claims))
		for n, c := range claims {
			iris[n] = c.iri
		}
		for n := range feed.Duplicates(iris) {
			if claims[n].place >= 0 {
				places = append(places, claims[n].place)
			}
		}
		return places
	}
	if len(claims) == 0 || batch.Scope.Everywhere && losers() == nil {
		return nil
	}

	var live []claim
	for entry, err := range p.old.Repository(feed.Name).Entries(ctx) {
		if err != nil {
			return err
		}
		n, isClaimed := slices.BinarySearchFunc(claims, entry.Identifier, func(c claim, identifier string) int {
			return strings.Compare(batch.Records[c.place].Identifier, identifier)
		})
		switch {
		case entry.Deleted:
		case isClaimed && claims[n].iri == entry.IRI:
			claims[n].live = true
			live = append(live, claims[n])
		case !batch.Settles(entry):
			live = append(live, claim{iri: strings.Clone(entry.IRI), place: -1})
		}
	}
	claims = slices.Concat(live, slices.DeleteFunc(claims, func(c claim) bool { return c.live }))
	for _, place := range losers() {
		p.leaveOut(place, i, report.Rejection(report.EuropeanaDuplicate.Of("", "")))
	}
	return nil
}

// absentees returns the records that leave a feed tonight, and those that its aggregator's rules
// keep from entering, unless they did so last night for the same reason.
func absentees(main, feed *plan.Plan, name string) (left, turnedAway []report.Absentees) {
	for i := range main.Changes {
		c := &main.Changes[i]
		if c.Record == nil {
			continue
		}
		switch why := report.AbsenceFrom(c.Record.Absences, name); {
		case why == "":
		case feed.Deletes(c.Identifier()):
			left = report.CountAbsentee(left, c.Identifier(), why)
		case why.IsRejection() && (c.Old == nil || why != report.AbsenceFrom(c.Old.Absences, name)):
			turnedAway = report.CountAbsentee(turnedAway, c.Identifier(), why)
		}
	}
	return left, turnedAway
}
