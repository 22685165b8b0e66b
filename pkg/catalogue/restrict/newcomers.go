package restrict

import (
	"context"
	"slices"

	"oaisnap/pkg/catalogue/index"
)

// The memory knows only what has been here before. But a mishap that takes a restriction's
// cause from an old thing takes it from a new one too. So a thing whose restriction has lapsed
// casts doubt on those that are not yet published:
//
//	if                                    then these are held
//	its whole is gone, and it has another  that whole and the new ones above it, with their parts
//	it is held to a condition              its parts, to any depth
//	it has values or wholes                those with like ones, which nothing published has
//	its rule, property or set is gone      those that the rule would cover, or else all records

// holdNewcomers holds what is new, and may have been meant to be kept back.
func (d *decision) holdNewcomers(ctx context.Context) error {
	d.holdSuccessors()
	d.holdNewParts()
	d.spread()
	if err := d.holdLookalikes(ctx); err != nil {
		return err
	}
	d.holdNewParts() // A lookalike may be a whole.
	d.holdForLostRules()
	d.spread()
	return nil
}

// holdSuccessors passes a restriction on to a new whole that has the parts of a restricted
// one which is gone. It is likely that one under another name, with new parts as well.
func (d *decision) holdSuccessors() {
	x := d.Index
	seen := map[passage]bool{}
	for t, r := range d.lapsed {
		if r.unknown || r.reach != allParts || r.kind != member && r.kind != part || d.hasParts(r.holder) {
			continue
		}
		hasSuccessor := false
		for _, tie := range x.Wholes(t.number) {
			isNewSet := r.kind == member && tie.Kind == index.InSet && d.newSets[tie.Thing]
			isNewWhole := r.kind == part && tie.Kind == index.PartOf && x.Digest(tie.Thing) != 0 && !d.isPublished(tie.Thing)
			hasSuccessor = hasSuccessor || isNewSet
			doubt := restriction{scope: r.scope, kind: named, reach: allParts}
			known := d.things[tie.Thing]
			wasOpened := known != nil && known.had(r.scope) && !known.freed
			if isNewSet || isNewWhole && !wasOpened && d.mayBeDoubted(tie.Thing, doubt) {
				d.doubtWithWholes(tie.Thing, doubt, seen)
			}
		}
		if r.kind == member && !hasSuccessor && d.isRecord(t.number) {
			d.goneSets[goneSet(r.restriction)] = true
		}
	}
}

// doubtWithWholes doubts a successor, and each whole above it that has nothing published.
// The restriction may have begun on any of them.
func (d *decision) doubtWithWholes(successor index.Thing, doubt restriction, seen map[passage]bool) {
	key := passage{whole: successor, restriction: doubt}
	if seen[key] {
		return
	}
	seen[key] = true
	if !d.doubt(successor, doubt) {
		return
	}
	for _, tie := range d.Index.Wholes(successor) {
		isWhole := tie.Kind == index.PartOf && d.Index.Digest(tie.Thing) != 0 || tie.Kind == index.InSet && d.newSets[tie.Thing]
		if isWhole && !d.isPublished(tie.Thing) && d.mayBeDoubted(tie.Thing, doubt) {
			d.doubtWithWholes(tie.Thing, doubt, seen)
		}
	}
}

// holdNewParts passes a lapsed drop, or absence from a feed, on to the parts that are not yet
// published. While its cause was there, its condition found them itself.
func (d *decision) holdNewParts() {
	var wholes []waiter
	for t, r := range d.lapsed {
		if r.scope == Whole || r.reach != noParts || r.kind == newcomer || r.way() == loneThumbnail {
			continue
		}
		if r.kind == marked {
			r.kind, r.holder = conditional, d.Index.Digest(t.number)
		}
		wholes = append(wholes, waiter{thing: t.number, inForce: r})
	}
	for ; len(wholes) > 0; wholes = wholes[1:] {
		whole := wholes[0]
		for _, tie := range d.Index.Parts(whole.thing) {
			isPart := tie.Kind == index.PartOf || tie.Kind == index.Namesake || tie.Kind == index.Attached && d.Index.Digest(tie.Thing) == 0
			if isPart && d.mayBeDoubted(tie.Thing, whole.restriction) && !d.isPublished(tie.Thing) && d.doubt(tie.Thing, whole.restriction) {
				wholes = append(wholes, waiter{thing: tie.Thing, inForce: whole.inForce})
			}
		}
	}
}

// lapsed yields the restrictions whose cause is gone, whatever else keeps their things back.
func (d *decision) lapsed(yield func(*thing, inForce) bool) {
	for _, t := range d.inOrder() {
		for _, r := range t.now {
			if r.lapsed && !yield(t, r) {
				return
			}
		}
	}
}

// hasParts reports whether the whole with a digest is here, with parts or as a set with records.
func (d *decision) hasParts(digest uint64) bool {
	if d.wholes == nil {
		d.wholes = map[uint64]bool{}
		for t := range index.Thing(d.Index.Len()) {
			if spec := d.Index.Spec(t); spec != "" && d.Tree.HasRecords(spec) || spec == "" && len(d.Index.Parts(t)) > 0 {
				d.wholes[d.Index.Digest(t)] = true
			}
		}
	}
	return d.wholes[digest]
}

// doubt holds a thing for another's sake. It reports whether it does, for a person may have let the thing go.
func (d *decision) doubt(t index.Thing, r restriction) bool {
	marks := d.Index.Marks(t, r.property).Opened
	if r.kind == member {
		marks = d.setMarks(t)
	}
	d.add(t, inForce{restriction: r, reason: Held, marks: marks, origin: t, lapsed: true, doubted: true})
	return d.things[t].reason(r.scope) != Published
}

// mayBeDoubted reports whether no more than an unknown marking restricts a thing in a doubt's scope,
// and the data has not just lifted that very restriction. So one whose embargo ends is judged as new.
func (d *decision) mayBeDoubted(t index.Thing, doubt restriction) bool {
	known := d.things[t]
	if known == nil {
		return true
	}
	hadIt := slices.ContainsFunc(known.before, func(r remembered) bool {
		return !r.excused && (r.restriction == doubt || r.way() == doubt)
	})
	return !known.isSurelyRestricted(doubt.scope) && (!hadIt || known.freed)
}

// isSurelyRestricted reports whether more than an unknown marking restricts a thing in a scope.
func (t *thing) isSurelyRestricted(scope Scope) bool {
	return slices.ContainsFunc(t.now, func(r inForce) bool { return r.scope == scope && !r.unknown })
}

// isPublished reports whether the snapshot has a thing as a live record, or has one of its parts
// if it is no record.
func (d *decision) isPublished(t index.Thing) bool {
	if d.isRecord(t) {
		return d.hasLiveIdentifier(d.reader.Graph, d.Index.Core(d.reader, t))
	}
	published, known := d.publishedWholes[t]
	if !known {
		d.publishedWholes[t] = false // Wholes may form a circle.
		published = slices.ContainsFunc(d.Index.Parts(t), func(tie index.Tie) bool { return d.isPublished(tie.Thing) })
		d.publishedWholes[t] = published
	}
	return published
}

// noteForNewcomers adds to some notes what later nights need to judge a new record.
func (d *decision) noteForNewcomers(notes map[string]string) {
	set := func(name string, restrictions []remembered) {
		if text := (note{restrictions: restrictions}).String(); text != d.history.recall(name) {
			notes[name] = text
		}
	}
	set(looksName, d.looks)
	set(rulesName, d.knownRules)
	set(expectedName, d.stillExpected())
	if !d.history.Partial {
		set(traitsName, d.traits)
	}
}
