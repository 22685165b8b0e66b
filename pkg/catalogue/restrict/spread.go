package restrict

import (
	"slices"

	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/source/edmgraph"
)

// spreader has the restrictions that wholes have yet to pass on.
type spreader struct {
	queue  []waiter
	passed map[passage]Reason
	// waiting has, by whole, the restrictions that it once passed to things
	// which tonight's dumps no longer tie to it. They stay for as long as it is restricted.
	waiting map[index.Thing][]waiter
}

// waiter is a restriction on a thing.
type waiter struct {
	thing index.Thing
	inForce
}

// passage is what a whole passes on, which is the same for many of its restrictions.
type passage struct {
	whole index.Thing
	restriction
}

// add puts a restriction in force on a thing, unless a person has let the thing go in spite of it.
func (d *decision) add(number index.Thing, r inForce) {
	t := d.thing(number)
	if d.isLetGo(t, r) {
		return
	}
	if t.releases != nil && r.place != "" {
		t.covers = append(t.covers, r)
	}
	switch i := slices.IndexFunc(t.now, func(now inForce) bool { return now.restriction == r.restriction }); {
	case i < 0:
		t.now = append(t.now, r)
	case t.now[i].reason < r.reason:
		r.marks |= t.now[i].marks
		t.now[i] = r
	default:
		return
	}
	d.spreader.queue = append(d.spreader.queue, waiter{thing: number, inForce: r})
}

// isLetGo reports whether a person lifts a restriction tonight, or has before. If its cause
// is still there, the thing is excused from it for as long as that stays the same.
func (d *decision) isLetGo(t *thing, r inForce) bool {
	// What a rule keeps back tonight, only a change of the rule or of the data can let go.
	isCovered := func(r inForce) bool { return r.place != "" }
	if isCovered(r) || slices.ContainsFunc(t.now, func(now inForce) bool { return now.scope == r.scope && isCovered(now) }) {
		return false
	}

	excuse := remembered{restriction: r.restriction, excused: true}
	if r.kind == marked {
		excuse.marks = d.Index.Marks(t.number, r.property).Worded
	} else {
		excuse.marks = uint64(r.reason) // To be let out of a held whole is not to be spared its takedown.
		if r.unknown {
			excuse.marks ^= d.Index.Marks(r.origin, r.property).Worded // Nor is it to be spared the whole's next marking.
		}
	}
	wasExcused := slices.Contains(t.before, excuse)
	// To release what was kept back whole says nothing of the rest, which nobody has been shown.
	// Nor has anybody been told of the unknown marking of what was withdrawn.
	isUnseen := r.scope != Whole && t.wasWhollyKept() || r.unknown && !r.lapsed && t.wasWithdrawn()
	isReleased := t.releases != nil && !isUnseen
	// To approve a whole's marking says nothing of one that its part has lost.
	isLost := r.kind == marked && d.Index.Marks(t.number, r.property).All == 0
	isApproved := d.history.Approved[Approval{Thing: t.number, Scope: r.scope}] ||
		!isLost && d.history.Approved[Approval{Thing: t.number, Scope: r.scope, Property: edm.Compact(r.property), Origin: r.origin}]
	if !wasExcused && !isReleased && !isApproved {
		return false
	}
	t.freed = t.freed || !wasExcused
	t.freedWhole = t.freedWhole || !wasExcused && r.scope == Whole
	if !r.lapsed || r.origin != t.number || r.doubted && !d.isRecord(t.number) {
		t.excuses = append(t.excuses, excuse)
	}
	return true
}

// wasWhollyKept reports whether a thing was kept back whole, last night or until a person let it go tonight.
func (t *thing) wasWhollyKept() bool { return t.had(Whole) || t.freedWhole }

func (t *thing) wasWithdrawn() bool {
	return slices.ContainsFunc(t.before, func(r remembered) bool { return r.kind == withdrawn && !r.excused })
}

// await keeps a restriction that a whole once passed on, for as long as that whole is restricted.
func (d *decision) await(t, whole index.Thing, r inForce) {
	d.spreader.waiting[whole] = append(d.spreader.waiting[whole], waiter{thing: t, inForce: r})
	if d.things[whole] == nil {
		return
	}
	for _, restricted := range d.things[whole].now {
		d.wake(whole, restricted)
	}
}

// spread passes the new restrictions on to parts, to any depth.
func (d *decision) spread() {
	s, x := &d.spreader, d.Index
	for ; len(s.queue) > 0; s.queue = s.queue[1:] {
		from := s.queue[0]
		digest := x.Digest(from.thing)
		d.wake(from.thing, from.inForce)

		passed := from.inForce
		passed.marks = 0
		passed.doubted = false
		switch {
		case x.Spec(from.thing) != "":
			passed.kind, passed.holder = member, digest
		case digest != 0:
			passed.kind, passed.holder = part, digest
		case from.kind == marked && from.unknown:
			// Its parts are free once the very words that they take from it are called open.
			passed.kind, passed.holder = conditional, 0
		case from.origin == from.thing:
			// A whole with no lasting name cannot be seen to be free. What it has from a whole above goes by that one.
			passed.kind, passed.holder = named, 0
		}
		if passed.reach != unmarkedParts && passed.kind != conditional {
			passed.property = ""
		}
		key := passage{whole: from.thing, restriction: passed.restriction}
		if len(x.Parts(from.thing)) == 0 || from.kind == newcomer || s.passed[key] >= passed.reason {
			continue
		}
		s.passed[key] = passed.reason
		for _, tie := range x.Parts(from.thing) {
			if passed.kind == conditional {
				passed.marks = x.InheritedMarks(tie.Thing, passed.property).All
			} else if passed.scope != Whole && passed.reach != unmarkedParts {
				passed.marks = d.setMarks(tie.Thing)
			}
			switch {
			case !d.passes(passed, tie):
			case digest == 0 && tie.Kind == index.Attached && from.kind == marked:
				d.add(tie.Thing, from.inForce) // The marking of a nameless node is that of the address which it describes.
			default:
				d.add(tie.Thing, passed)
			}
		}
	}
}

// wake puts in force what waits for a whole that turns out to be restricted.
func (d *decision) wake(t index.Thing, whole inForce) {
	waiters := d.spreader.waiting[t]
	if len(waiters) == 0 {
		return
	}
	var still []waiter
	for _, w := range waiters {
		if w.scope == whole.scope && (whole.reach != noParts || w.reach == noParts) {
			w.origin = whole.origin
			d.add(w.thing, w.inForce)
		} else {
			still = append(still, w)
		}
	}
	d.spreader.waiting[t] = still
}

// passes reports whether a whole's restriction passes along a tie to one of its parts.
func (d *decision) passes(r inForce, to index.Tie) bool {
	switch {
	case r.scope != Whole && r.reach != unmarkedParts:
		return to.Kind == index.InSet || r.reach == allParts && to.Kind != index.Describes && !d.rules.NoInherit
	case r.scope != Whole && (!r.lapsed || !to.Kind.PassesValues()):
		return false // While the rule is met, it finds the parts itself.
	case to.Kind == index.Attached:
		return true
	case r.reach == unmarkedParts:
		// A part's value in one of a table's other columns does not answer its whole's in another.
		isMarked := d.Index.Marks(to.Thing, r.property).All != 0 && r.property != edmgraph.OtherColumns
		return to.Kind == index.StandsFor || to.Kind != index.Describes && !isMarked
	case r.reach == allParts:
		return !d.rules.NoInherit || to.Kind == index.InSet || to.Kind == index.Describes
	}
	return false
}
