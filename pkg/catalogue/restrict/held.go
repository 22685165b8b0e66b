package restrict

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/report"
)

// Doubt is why something is held.
type Doubt string

// The doubts.
const (
	UnknownMarking Doubt = "unknown-marking" // It has a marking that is neither open nor excluded.
	NoValue        Doubt = "no-value"        // It has no value of a property under exclude.unless.
	WasWithheld    Doubt = "was-withheld"    // It was kept back, and no rule covers it.
	WasDeleted     Doubt = "was-deleted"     // It was deleted, and the snapshot does not say why.
	HeldWhole      Doubt = "held-whole"      // It is a part of something held.
	WasDropped     Doubt = "was-dropped"     // One of its properties was, and no rule drops that any more.
	WasNotInFeed   Doubt = "was-not-in-feed" // It was kept out of a feed, and no rule does that any more.
)

// Group is things that are held for one reason.
type Group struct {
	report.Held // with no Code and no Names

	Things []HeldThing // those that are no objects first
	Scopes []Scope     // that are held of them
	// Parts are the things that would go out with these, and stand in other groups.
	Parts []index.Thing
}

// HeldThing is a thing, and what to call it if it has no identifier.
type HeldThing struct {
	Thing  index.Thing
	Label  string
	origin index.Thing // of what holds it
}

// Approvals returns what a person lets go who approves the group.
func (g *Group) Approvals() map[Approval]bool {
	approvals := map[Approval]bool{}
	for _, t := range g.Things {
		for _, scope := range g.Scopes {
			if g.Property == "" {
				approvals[Approval{Thing: t.Thing, Scope: scope}] = true
				continue
			}
			for _, origin := range [...]index.Thing{t.origin, t.Thing} {
				approvals[Approval{Thing: t.Thing, Scope: scope, Property: g.Property, Origin: origin}] = true
			}
		}
	}
	return approvals
}

// groupHeld returns all that is held, by cause.
func (d *decision) groupHeld(things []*thing) []Group {
	byWhy := map[string]*Group{}
	groupOf := map[index.Thing]*Group{} // for whole things
	var parts []waiter
	for _, t := range things {
		r, scopes := d.heldBy(t)
		if scopes == nil || !d.needsReminder(t, r) {
			continue
		}
		held := d.explain(t, r, scopes)
		if byWhy[held.Why] == nil {
			byWhy[held.Why] = &Group{Held: held, Scopes: scopes}
		}
		group := byWhy[held.Why]
		group.Things = append(group.Things, HeldThing{Thing: t.number, Label: t.label, origin: r.origin})
		groupOf[t.number] = group
		if r.origin != t.number {
			parts = append(parts, waiter{thing: t.number, inForce: r})
		}
	}
	for _, p := range parts {
		if group := groupOf[p.origin]; group != nil && group != groupOf[p.thing] {
			group.Parts = append(group.Parts, p.thing)
		}
	}

	var groups []Group
	for _, why := range slices.Sorted(maps.Keys(byWhy)) {
		groups = append(groups, *byWhy[why])
	}
	// Releasing a whole may release the rest, so its group comes before those of its parts.
	slices.SortStableFunc(groups, func(a, b Group) int { return cmp.Or(-cmp.Compare(a.Cause, b.Cause), cmp.Compare(a.Detail, b.Detail)) })
	return groups
}

// heldBy returns the restriction that best says why a thing is held, and the scopes that are.
func (d *decision) heldBy(t *thing) (best inForce, scopes []Scope) {
	if t.reason(Whole) > Held {
		return best, nil
	}
	// What the data says tonight comes first, and then what a release of the thing itself would end.
	rank := func(r inForce) int {
		comesLater := []bool{r.scope != Whole, !r.unknown || r.lapsed, r.origin != t.number, r.lapsed}
		rank := 0
		for _, later := range comesLater {
			rank *= 2
			if later {
				rank++
			}
		}
		return rank
	}
	for _, r := range t.now {
		if t.reason(r.scope) != Held || r.scope != Whole && t.reason(Whole) == Held || d.isOfAFormerFeed(r.scope) {
			continue
		}
		if scopes == nil || rank(r) < rank(best) {
			best = r
		}
		scopes = append(scopes, r.scope)
	}
	slices.Sort(scopes)
	return best, slices.Compact(scopes)
}

// isOfAFormerFeed reports whether a scope is the place in a feed that is gone. It is
// remembered in case the feed comes back, but there is nothing to decide.
func (d *decision) isOfAFormerFeed(scope Scope) bool {
	name, isFeed := strings.CutPrefix(string(scope), feedScope)
	return isFeed && !slices.ContainsFunc(d.rules.Feeds, func(f Feed) bool { return f.Name == name })
}

// needsReminder is false for what only follows its whole and is no record, and for what has
// left the catalogue and holds nothing.
func (d *decision) needsReminder(t *thing, r inForce) bool {
	if d.isRecord(t.number) {
		return true
	}
	hasParts := slices.ContainsFunc(d.Index.Parts(t.number), func(tie index.Tie) bool { return d.Index.IsDescribed(tie.Thing) })
	return r.origin == t.number && (hasParts || d.Index.IsDescribed(t.number))
}

func (d *decision) explain(t *thing, r inForce, scopes []Scope) report.Held {
	origin := d.things[r.origin]
	property := edm.Compact(r.property)
	held := func(doubt Doubt, detail, why string) report.Held {
		return report.Held{Cause: string(doubt), Detail: detail, Why: why}
	}
	switch {
	case r.scope != Whole:
		var kept []string
		for _, scope := range scopes {
			if predicate, isDrop := strings.CutPrefix(string(scope), dropScope); isDrop {
				kept = append(kept, edm.Compact(predicate))
			} else {
				kept = append(kept, "the place in the feed "+strings.TrimPrefix(string(scope), feedScope))
			}
		}
		detail := strings.Join(kept, ", ")
		doubt := WasDropped
		if strings.HasPrefix(string(scopes[0]), feedScope) {
			doubt = WasNotInFeed
		}
		return held(doubt, detail, "only "+detail+", which was kept back, and no rule covers it any more")
	case r.unknown && !r.lapsed:
		values := quoted(origin.unlisted[r.property])
		h := held(UnknownMarking, property+" "+values, fmt.Sprintf("marked %s under %s, which is neither open nor excluded", values, property))
		h.Property = property
		h.Values = origin.unlisted[r.property]
		return h
	case r.kind == unmarked && !r.lapsed:
		return held(NoValue, property, "has no "+property+", which exclude.unless asks for, nor has its whole")
	case origin != t && d.Index.Digest(r.origin) != 0: // From tomorrow, a part of a nameless whole is held for its own sake.
		return held(HeldWhole, origin.label, "part of "+origin.label+", which is held")
	case t.deleted:
		return held(WasDeleted, "", "deleted before the upgrade, perhaps to withhold it")
	}
	return held(WasWithheld, "", "was withheld or held, and nothing says that it is open now")
}

// quoted returns some values for a message.
func quoted(values []string) string {
	items := make([]string, len(values))
	for i, value := range values {
		items[i] = strconv.Quote(value)
	}
	return strings.Join(items, ", ")
}

// count tells the tally why a record is kept back, where that may surprise.
func (d *decision) count(t *thing) {
	if !d.isRecord(t.number) {
		return
	}
	var problems []report.Problem
	byWholeOnly := !t.had(Whole) && t.reason(Whole) == Withheld
	for _, r := range t.now {
		if r.scope != Whole || r.lapsed {
			continue
		}
		byWholeOnly = byWholeOnly && r.origin != t.number
		if r.kind == unmarked && t.reason(Whole) == Held {
			problems = append(problems, report.NoAccessValue.Of(edm.Compact(r.property), ""))
		}
		kind := report.UnlistedValue
		if r.unknown {
			kind = report.UnknownMarking
		}
		for property, values := range d.things[r.origin].unlisted {
			if isUnknown := d.gate(property).place == ""; isUnknown == r.unknown && (!r.unknown || t.reason(Whole) == Held) {
				problems = append(problems, kind.Of(d.topicOf(property, values), ""))
			}
		}
	}
	isOpen := func(property string) bool { return d.Index.Marks(t.number, property).Open }
	if byWholeOnly && slices.ContainsFunc(Markings, isOpen) {
		problems = append(problems, report.OpenPart.Of("", d.things[t.now[0].origin].label))
	}
	slices.SortFunc(problems, func(a, b report.Problem) int { return strings.Compare(a.Property, b.Property) })
	d.tally.Add(t.label, slices.Compact(problems)...)
}

// topicOf returns what to count some values under. Past many different ones, that is only their property.
func (d *decision) topicOf(property string, values []string) string {
	const mostTopics = 200
	topic := fmt.Sprintf("%s %.200s", edm.Compact(property), quoted(values))
	if !d.topics[topic] && len(d.topics) == mostTopics {
		return edm.Compact(property)
	}
	d.topics[topic] = true
	return topic
}
