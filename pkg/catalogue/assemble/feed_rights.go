package assemble

import (
	"slices"

	"oaisnap/internal/strictness"
	"oaisnap/pkg/edm"
)

// This file has the rights that a record is held to for the sake of a feed's mapping.

// rightsAgainstFeeds returns what stands against a feed's open default, for a record with no
// statement and these values of its aggregation. The record shows none of it, but must not
// take that default on a night when it is lost.
func (a *Assembler) rightsAgainstFeeds(values []edm.Value) Rights {
	if slices.ContainsFunc(a.rules.Feeds, func(feed *FeedRules) bool { return a.isExemptIn(&feed.Rules) }) {
		against := unanswered
		against.ForFeeds = true
		return against
	}
	hasOpenDefault := func(feed *FeedRules) bool { return a.mappingIn(feed, a.object.Thing).hasOpenDefault }
	if !slices.ContainsFunc(a.rules.Feeds, hasOpenDefault) {
		return Rights{}
	}
	against := a.testimonyOfRecord(a.core, a.mapping, true).with(a.testimonyAround(values)).rights()
	against.ForFeeds = against.Strictness != 0
	return against
}

// rightsOfRewritten returns those of the main record's statement, as a feed's rewrites leave
// it among some values. A rewrite that tightens it may go by a value that is later lost.
func (f *refitting) rightsOfRewritten(values []edm.Value) Rights {
	statement := values[slices.IndexFunc(values, isStatement)]
	own := f.strictness(&statement)
	return Rights{Strictness: own, Outranked: strictness.Below(own, f.notes.Rights.Strictness), Rank: ofAggregation}
}
