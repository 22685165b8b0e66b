package restrict

import "slices"

// A lost rule casts doubt on new records for as long as it is missed. This file tells whether it is.

// sightings are the causes for which things are held tonight, and those of which things are seen to be free.
type sightings struct{ held, freed causes }

// causes are some restrictions, in the two forms in which lost rules ask for them.
type causes struct {
	ways map[restriction]bool // with no holders
	sets map[restriction]bool // as [goneSet] gives them
}

func newCauses() causes { return causes{ways: map[restriction]bool{}, sets: map[restriction]bool{}} }

// goneSet returns the lost rule that the holder of a restriction is, if that is a set which no record is in any more.
func goneSet(r restriction) restriction {
	return restriction{scope: r.scope, kind: newcomer, reach: ofSet, holder: r.holder}
}

func (d *decision) findSightings() sightings {
	s := sightings{held: newCauses(), freed: newCauses()}
	for t, r := range d.lapsed {
		if r.kind != newcomer && t.reason(r.scope) == Held {
			s.held.ways[r.way()] = true
			s.held.sets[goneSet(r.restriction)] = true
		}
	}
	if d.history.Partial {
		return s // An update lacks most of the held things.
	}
	for _, t := range d.things {
		for _, r := range t.before {
			isFree := !r.excused && (t.freed || t.reason(r.scope) == Published)
			if isFree {
				s.freed.sets[goneSet(r.restriction)] = true
			}
			if isCovered := !r.excused && t.reason(r.scope) > Held; isFree || isCovered {
				s.freed.ways[r.way()] = true
			}
		}
	}
	return s
}

// missRule reports whether something is held for want of a rule, or a set has just gone.
// Once that has been so, it stays so until the last such thing is seen to be free.
func (s sightings) missRule(rule remembered) bool {
	hasJustGone := rule.reach == ofSet && rule.marks == 0
	return hasJustGone || s.held.have(rule.restriction) || rule.marks == isLost && !s.freed.have(rule.restriction)
}

// have reports whether a rule may have made one of the causes.
func (c causes) have(rule restriction) bool {
	if rule.reach == ofSet {
		return c.sets[rule]
	}
	for way := range c.ways {
		if mayHaveMade(rule, way) {
			return true
		}
	}
	return false
}

func mayHaveMade(rule, r restriction) bool {
	switch {
	case r.scope != rule.scope:
		return false
	case rule.reach == ofReading && r.kind == part && slices.Contains(ties, rule.property):
		return true
	case rule.property != "" && r.property != rule.property:
		return false
	case rule.reach == ofReading:
		return r.kind != named && r.kind != withdrawn
	}
	return !r.unknown
}
