package restrict

import (
	"maps"
	"slices"

	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/source/edmgraph"
)

// keepRemembered keeps last night's restrictions in force, unless the data lifts them.
func (d *decision) keepRemembered() {
	holders := d.findHolders()
	for _, t := range d.inOrder() {
		t.setAsideReplacedThumbnails()
		for _, r := range t.before {
			if i := slices.IndexFunc(t.now, func(now inForce) bool { return now.restriction == r.restriction }); i >= 0 && !r.excused {
				t.now[i].marks |= r.marks
				continue
			}
			if r.excused || d.isLifted(t, r, holders) {
				continue
			}

			kept := inForce{restriction: r.restriction, reason: Held, marks: r.marks, origin: t.number, lapsed: true, doubted: r.doubted}
			if r.kind == withdrawn {
				kept.reason = Withdrawn
			}
			// A word or a set that did not lift it tonight will not do so tomorrow.
			holder, isHere := holders[r.holder]
			switch {
			case r.scope == Whole:
			case r.kind == conditional && isHere:
				kept.marks |= d.Index.Marks(holder, r.property).Opened
			case r.kind == marked:
				kept.marks |= d.Index.Marks(t.number, r.property).Opened
			case r.kind == member:
				kept.marks |= d.setMarks(t.number)
			}
			if isHere && (r.kind == part || r.kind == member) {
				d.await(t.number, holder, kept)
			} else {
				d.add(t.number, kept)
			}
		}
	}
}

// isLifted reports whether the data says, in as many words, that a restriction has ended.
func (d *decision) isLifted(t *thing, r remembered, holders map[uint64]index.Thing) bool {
	x := d.Index
	g := d.gate(r.property)
	if r.unknown && g != nil && g.opensAll() {
		return true
	}
	if r.kind == conditional && r.holder == 0 && r.unknown {
		marks := x.InheritedMarks(t.number, r.property)
		return marks.Open && marks.All == r.marks
	}
	isOpened := func(holder index.Thing) bool {
		marks := x.Marks(holder, r.property)
		// A word that has just been called open lets a record be described. Nobody has said that it opens its files or its feeds.
		onlyDescribes := r.scope != Whole && g != nil && x.TestOwn(holder, g.justOpened) == index.Listed && !d.passesAnUnless(t.number, r.scope, 0)
		return marks.Open && marks.Opened&^r.marks != 0 && !onlyDescribes
	}

	switch holder, isHere := holders[r.holder]; {
	case r.way() == loneThumbnail && d.isRecord(t.number) && d.hasMarkedThumbnails(t.number):
		return true
	case r.kind == newcomer:
		return d.isBack(r.restriction)
	case r.kind == marked && r.scope == Whole && d.hasLostUnless(r.property):
		return false // Its value may be open only for want of that rule.
	case r.kind == marked && r.scope == Whole && g == nil && r.property != rightsStatement && r.property != edmgraph.Privacy:
		return false // A value that spares it a drop is not thereby open.
	case r.kind == marked:
		return isOpened(t.number) || slices.ContainsFunc(d.namelessNodesOf(t.number), isOpened)
	case r.holder != 0 && r.kind != untold && !isHere && !r.orphaned && t.hasSuccessor(r.restriction):
		return true
	case r.kind == conditional:
		return isHere && isOpened(holder)
	case r.kind == unmarked && r.scope == Whole:
		return g != nil && d.isListed(t.number, g.open)
	case r.kind == unmarked:
		return d.passesAnUnless(t.number, r.scope, r.marks)
	case r.kind == member && r.scope != Whole && isHere:
		isMove := func(tie index.Tie) bool {
			return d.setMark(tie)&^r.marks != 0 && d.isAnotherSet(tie.Thing, r.restriction)
		}
		return slices.ContainsFunc(x.Wholes(t.number), isMove) && d.Tree.HasRecords(x.Spec(holder))
	case r.kind == part, r.kind == member:
		return r.reach == unmarkedParts && isOpened(t.number)
	case r.kind == untold:
		return t.hasCauses(r.holder, x.IsObject(t.number))
	}
	return false
}

// namelessNodesOf returns those that describe a thing, as a nested node does the address of a file.
func (d *decision) namelessNodesOf(t index.Thing) (nodes []index.Thing) {
	for _, tie := range d.Index.Wholes(t) {
		if tie.Kind == index.Attached && d.Index.Digest(tie.Thing) == 0 {
			nodes = append(nodes, tie.Thing)
		}
	}
	return nodes
}

// isAnotherSet reports whether to be in a set says that a record has left a restricted one. A set that
// is new or in doubt may be that one reworded, and one with a condition may take a record that loses a value.
func (d *decision) isAnotherSet(set index.Thing, left restriction) bool {
	isInDoubt := d.formerLooks[remembered{restriction: left, marks: d.Index.Digest(set)}]
	return !d.newSets[set] && !isInDoubt && !slices.Contains(d.rules.SetsByCondition, d.Index.Spec(set))
}

// hasCauses reports whether tonight shows as many causes as release 0.2.0 counted, which then take
// over. That release knew no unknown markings, and counted being an object as a cause.
func (t *thing) hasCauses(counted uint64, isObject bool) bool {
	var causes uint64
	for _, r := range t.now {
		if r.scope == Whole && !r.unknown {
			causes++
		}
	}
	return causes > 0 && (causes >= counted || isObject && causes+1 == counted)
}

// hasSuccessor reports whether a whole that goes tonight has only got a new name: no fewer wholes
// restrict a thing in that way than did last night.
func (t *thing) hasSuccessor(old restriction) bool {
	holders := map[uint64]bool{}
	for _, r := range t.before {
		if r.way() == old.way() {
			holders[r.holder] = true
		}
	}
	tonight := 0
	for _, r := range t.now {
		if r.way() == old.way() && !r.lapsed {
			tonight++
		}
	}
	return tonight >= len(holders)
}

// setMarks sums up the sets that a thing is in, and those above them, as [index.Marks] does its values.
func (d *decision) setMarks(t index.Thing) (marks uint64) {
	for _, tie := range d.Index.Wholes(t) {
		if tie.Kind == index.InSet {
			marks |= d.setMark(tie) | d.setMarks(tie.Thing)
		}
	}
	return marks
}

func (d *decision) setMark(whole index.Tie) uint64 {
	if whole.Kind != index.InSet {
		return 0
	}
	return index.Mark(d.Index.Digest(whole.Thing))
}

func (d *decision) isListed(t index.Thing, list *index.List) bool {
	outcome, _ := d.Index.Test(t, list)
	return outcome == index.Listed
}

// passesAnUnless reports whether a record has what one of the drops of a scope asks for. Unless
// the marks are zero, that must be among the drops that they stand for, as [markOfUnless] gives them.
func (d *decision) passesAnUnless(t index.Thing, scope Scope, marks uint64) bool {
	return d.Index.IsObject(t) && slices.ContainsFunc(d.rules.Drops, func(drop Drop) bool {
		hasScope := slices.ContainsFunc(drop.Predicates, func(p string) bool { return Scope(dropScope+edm.MainTwin(p)) == scope })
		unless := drop.Condition.Unless
		return hasScope && unless != nil && (marks == 0 || markOfUnless(unless)&^marks == 0) && d.Conditions.Passes(t, unless)
	})
}

// findHolders returns the things that remembered restrictions speak of, by their digests.
func (d *decision) findHolders() map[uint64]index.Thing {
	digests := map[uint64]bool{}
	for _, t := range d.things {
		for _, r := range t.before {
			if r.holder != 0 {
				digests[r.holder] = true
			}
		}
	}
	holders := d.Index.ByDigest(digests)
	// A thing that has only taken over a name, as in a merge, is not the one that was restricted.
	maps.DeleteFunc(holders, func(digest uint64, t index.Thing) bool {
		return d.Index.Digest(t) != digest && (d.things[t] == nil || d.things[t].before == nil)
	})
	return holders
}
