package restrict

import (
	"iter"
	"slices"

	"oaisnap/pkg/catalogue/condition"
	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/edm"
)

// This file makes the restrictions that go by a condition: drops, and places in feeds.

// restrictByConditions applies the drops and the feeds' rules that have conditions.
func (d *decision) restrictByConditions() {
	scopes := d.scopesByCondition()
	apply := func(t index.Thing, rule *condition.Condition) {
		d.met[rule] = true
		for r, holder := range d.causesOf(t, rule) {
			marks := d.Index.Marks(holder, r.property).Opened
			if r.kind == unmarked {
				marks = markOfUnless(rule.Unless)
			}
			for _, r.scope = range scopes[rule] {
				d.add(t, inForce{restriction: r, reason: Withheld, marks: marks, origin: t, place: rule.Place})
				// If a value is all that the rule asks for, its holder's new parts stay restricted when that value is lost.
				if r.property != "" && rule.AsksForOneValue() && len(d.Index.Parts(holder)) > 0 {
					onHolder := restriction{scope: r.scope, kind: marked, reach: allParts, property: r.property}
					if rule.Unless != nil {
						onHolder.reach = unmarkedParts
					}
					d.add(holder, inForce{restriction: onHolder, reason: Withheld, marks: marks, origin: holder, place: rule.Place})
				}
			}
		}
	}
	for t := range index.Thing(len(d.IsRecord)) {
		c := d.Conditions.Of(t)
		for i := 0; c != nil && i < len(c.Met); i++ {
			if scopes[c.Met[i]] != nil {
				apply(t, c.Met[i])
			}
		}
	}

	// A whole that is no object still names its set, labels links, and may give its parts values.
	rules := d.conditionsInOrder()
	for t := index.Thing(len(d.IsRecord)); int(t) < d.Index.Len(); t++ {
		if !d.Index.IsDescribed(t) || !d.isWhole(t) {
			continue
		}
		for _, rule := range rules {
			if d.isMarkedFor(t, rule) {
				apply(t, rule)
			}
		}
	}
}

// isWhole reports whether a thing has parts or a set, or is a collection that may get some.
func (d *decision) isWhole(t index.Thing) bool {
	describesSet := func(tie index.Tie) bool { return tie.Kind == index.Describes }
	return len(d.Index.Parts(t)) > 0 || slices.ContainsFunc(d.Index.Wholes(t), describesSet) || d.Index.IsCollection(t)
}

// conditionsInOrder returns those of the drops, and then those of the feeds.
func (q *Questions) conditionsInOrder() (conditions []*condition.Condition) {
	for _, drop := range q.rules.Drops {
		conditions = append(conditions, drop.Condition)
	}
	for _, feed := range q.rules.Feeds {
		if feed.Condition != nil {
			conditions = append(conditions, feed.Condition)
		}
	}
	return conditions
}

// markOfUnless stands for the properties that an unless asks about, whatever values it lists.
func markOfUnless(test *condition.Test) uint64 {
	var digest uint64
	for _, list := range test.Values {
		digest += index.DigestOf(index.Property(list.Predicate))
	}
	return index.Mark(digest)
}

// isMarkedFor reports whether a thing meets a condition by values that it has. A record
// meets one by its sets too, and by lacking a value.
func (d *decision) isMarkedFor(t index.Thing, c *condition.Condition) bool {
	count := func(test *condition.Test, wanted index.Outcome) (n int) {
		for _, list := range test.Values {
			if outcome, _ := d.Index.Test(t, list); outcome == wanted {
				n++
			}
		}
		return n
	}
	passesWhen := c.When == nil || len(c.When.Sets) == 0 && count(c.When, index.Listed) == len(c.When.Values)
	return passesWhen && (c.Unless == nil || count(c.Unless, index.Unlisted) > 0)
}

func (q *Questions) scopesByCondition() map[*condition.Condition][]Scope {
	scopes := map[*condition.Condition][]Scope{}
	for _, drop := range q.rules.Drops {
		for _, predicate := range drop.Predicates {
			scopes[drop.Condition] = append(scopes[drop.Condition], Scope(dropScope+edm.MainTwin(predicate)))
		}
	}
	for _, feed := range q.rules.Feeds {
		if feed.Condition != nil {
			scopes[feed.Condition] = []Scope{FeedScope(feed.Name)}
		}
	}
	return scopes
}

// causesOf yields why a record meets a condition, in the terms by which the data can end
// that, each with the thing whose values it goes by.
func (d *decision) causesOf(t index.Thing, c *condition.Condition) iter.Seq2[restriction, index.Thing] {
	return func(yield func(restriction, index.Thing) bool) {
		list, outcome := d.decidingList(t, c)
		switch {
		case list == nil && c.Unless != nil:
			yield(restriction{kind: unmarked, reach: noParts}, t)
			return
		case list == nil:
			yield(restriction{kind: named, reach: noParts}, t)
			return
		}
		for _, holder := range d.Index.Holders(t, list, outcome) {
			r := restriction{kind: marked, reach: noParts, property: index.Property(list.Predicate)}
			if holder != t {
				r.kind = conditional
				r.holder = d.Index.Digest(holder)
			}
			if !yield(r, holder) {
				return
			}
		}
	}
}

// decidingList returns the list by whose outcome a record meets a condition, or nil if that goes by no value.
func (d *decision) decidingList(t index.Thing, c *condition.Condition) (*index.List, index.Outcome) {
	if c.Unless != nil {
		for _, list := range c.Unless.Values {
			if outcome, _ := d.Index.Test(t, list); outcome == index.Unlisted {
				return list, index.Unlisted
			}
		}
		return nil, index.Absent
	}
	for _, list := range c.When.Values {
		if d.gate(index.Property(list.Predicate)) != nil || list.Predicate == rightsStatement {
			return list, index.Listed
		}
	}
	if len(c.When.Sets) == 0 {
		return c.When.Values[0], index.Listed
	}
	return nil, index.Absent
}
