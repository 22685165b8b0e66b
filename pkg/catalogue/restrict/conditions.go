package restrict

import (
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
		r, holder := d.causeOf(t, rule)
		marks := d.Index.Marks(holder, r.property).Opened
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
	for t := range index.Thing(len(d.IsRecord)) {
		c := d.Conditions.Of(t)
		for i := 0; c != nil && i < len(c.Met); i++ {
			if scopes[c.Met[i]] != nil {
				apply(t, c.Met[i])
			}
		}
	}

	// A whole that is no object still names its set, labels links, and may give its parts values.
	for t := index.Thing(len(d.IsRecord)); int(t) < d.Index.Len(); t++ {
		describesSet := slices.ContainsFunc(d.Index.Wholes(t), func(tie index.Tie) bool { return tie.Kind == index.Describes })
		isWhole := describesSet || len(d.Index.Parts(t)) > 0
		for i := 0; isWhole && d.Index.IsDescribed(t) && i < len(d.rules.Drops); i++ {
			if rule := d.rules.Drops[i].Condition; d.isMarkedFor(t, rule) {
				apply(t, rule)
			}
		}
	}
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

// causeOf returns why a record meets a condition, in the terms by which the data can end
// that, and the thing whose values it goes by.
func (d *decision) causeOf(t index.Thing, c *condition.Condition) (_ restriction, holder index.Thing) {
	x := d.Index
	byValue := func(list *index.List, on index.Thing) (restriction, index.Thing) {
		if on == t {
			return restriction{kind: marked, reach: noParts, property: index.Property(list.Predicate)}, t
		}
		return restriction{kind: conditional, reach: noParts, property: index.Property(list.Predicate), holder: x.Digest(on)}, on
	}
	if c.Unless != nil {
		for _, list := range c.Unless.Values {
			if outcome, on := x.Test(t, list); outcome == index.Unlisted {
				return byValue(list, on)
			}
		}
		return restriction{kind: unmarked, reach: noParts}, t
	}
	for _, list := range c.When.Values {
		if d.gate(index.Property(list.Predicate)) != nil || list.Predicate == rightsStatement {
			_, on := x.Test(t, list)
			return byValue(list, on)
		}
	}
	if len(c.When.Sets) == 0 {
		_, on := x.Test(t, c.When.Values[0])
		return byValue(c.When.Values[0], on)
	}
	return restriction{kind: named, reach: noParts}, t
}
