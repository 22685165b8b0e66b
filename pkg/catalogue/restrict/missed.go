package restrict

import "slices"

// A lost rule casts doubt on new records for as long as it is missed. This file tells whether it is.

// sightings are the causes for which things are held tonight, and those of which things are seen to be free.
type sightings struct {
	held, freed causes
	isPartial   bool // An update lacks most of the held things.
}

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
	s := sightings{held: newCauses(), freed: newCauses(), isPartial: d.history.Partial}
	for t, r := range d.lapsed {
		if r.kind != newcomer && t.reason(r.scope) == Held {
			s.held.ways[r.way()] = true
			s.held.sets[goneSet(r.restriction)] = true
		}
	}
	for _, t := range d.things {
		for _, r := range t.before {
			if r.excused || s.isPartial && !t.freed {
				continue
			}
			isFree := t.freed || t.reason(r.scope) == Published
			if isFree {
				s.freed.sets[goneSet(r.restriction)] = true
			}
			if isFree || t.reason(r.scope) > Held {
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
	goesOn := rule.marks == isLost && !s.freed.have(rule.restriction)
	if s.isPartial {
		goesOn = rule.marks == isLost || rule.marks == isAnswered
	}
	return hasJustGone || goesOn || s.held.have(rule.restriction)
}

// cannotMiss reports whether a condition has just gone, and nothing that it kept back is here to tell whether it is missed.
func (s sightings) cannotMiss(rule remembered) bool {
	return rule.reach == ofCondition && rule.marks == 0 && !s.freed.have(rule.restriction)
}

// answer reports whether a person has let something go for a rule, in an update since the last whole build.
func (s sightings) answer(rule remembered) bool {
	return s.isPartial && (rule.marks == isAnswered || s.freed.have(rule.restriction))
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
