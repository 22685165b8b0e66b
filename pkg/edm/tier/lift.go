package tier

import (
	"cmp"
	"slices"
)

// change is one thing that a library could do to all of its records.
type change struct {
	advice  string
	setting string // the configuration that makes the change, if any does
	apply   func(traits) traits
}

// changes has the least work first.
var changes = func() (all []change) {
	tag := func(what, key string, properties bitSet) change {
		return change{
			advice:  "tag " + what + " with a language",
			setting: "mapping: {languages: {" + key + ": LANGUAGE}}",
			apply: func(t traits) traits {
				t.tagged |= t.taggable & properties
				return t
			},
		}
	}
	for place, p := range wordedProperties {
		all = append(all, tag(p.String(), p.String(), 1<<place))
	}
	all = append(all, tag("every text", "'*'", ^bitSet(0)))

	// Linking applies only to records that already say something of the area.
	for place, a := range areas {
		all = append(all, change{advice: a.advice, apply: func(t traits) traits {
			if t.areas.has(place) {
				t.described.add(place)
			}
			return t
		}})
	}

	// Adding gives a text to the records that lack an enabling element.
	for place, element := range enablingElements {
		if len(element.areas) > 1 {
			continue // No text counts for it.
		}
		advice := "add " + element.property.String()
		worded := slices.Index(wordedProperties, element.property)
		if worded >= 0 {
			advice += ", with a language"
		}
		all = append(all, change{advice: advice, apply: func(t traits) traits {
			if worded >= 0 && !t.elements.has(place) {
				t.worded.add(worded)
				t.tagged.add(worded)
			}
			t.elements.add(place)
			t.areas.add(element.areas[0])
			return t
		}})
	}
	return all
}()

// Lift is a change, and what it would do to some records.
type Lift struct {
	Advice  string // what to do, as in "tag dc:title with a language"
	Setting string // the configuration that does it, or ""
	Records int    // how many would rise
	Moves   []Move // the largest first
}

// Move is a number of records that rise from one tier to another.
type Move struct {
	From, To Tier
	Records  int
}

// BestLift returns the one change that would lift the most records. If no one
// change lifts any, its Records is 0.
func (s *Spread) BestLift() Lift {
	var best Lift
	for _, c := range changes {
		if lift := c.effectOn(s.byTraits); lift.Records > best.Records {
			best = lift
		}
	}
	return best
}

func (c change) effectOn(records map[traits]int) Lift {
	var moved [Count][Count]int
	for t, n := range records {
		moved[t.tier()][c.apply(t).tier()] += n
	}
	lift := Lift{Advice: c.advice, Setting: c.setting}
	for from := range Tier(Count) {
		for to := from + 1; to < Count; to++ {
			if n := moved[from][to]; n > 0 {
				lift.Records += n
				lift.Moves = append(lift.Moves, Move{From: from, To: to, Records: n})
			}
		}
	}
	slices.SortStableFunc(lift.Moves, func(a, b Move) int { return cmp.Compare(b.Records, a.Records) })
	return lift
}

// Advice returns the one change that would lift a record, or "" if none would.
func (r Rating) Advice() string {
	for _, c := range changes {
		if c.apply(r.traits).tier() > r.Tier() {
			return c.advice
		}
	}
	return ""
}
