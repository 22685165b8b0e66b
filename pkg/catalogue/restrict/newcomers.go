package restrict

import (
	"slices"

	"oaisnap/pkg/catalogue/index"
)

// The memory knows only what has been here before. This file holds what is new tonight, and
// looks just like something that is held since its cause is gone.

// holdRenamedSets passes a restriction on to a new set that has the records of a restricted
// set which is gone. It is likely that set under another name, with new records as well.
func (d *decision) holdRenamedSets() {
	x := d.Index
	populated := map[uint64]bool{} // by digest
	for _, outline := range d.Tree.Outlines() {
		populated[x.Digest(x.Set(outline.Spec))] = d.Tree.HasRecords(outline.Spec)
	}
	for _, outline := range d.Tree.Outlines() {
		set := x.Set(outline.Spec)
		for _, tie := range x.Parts(set) {
			record := d.things[tie.Thing]
			if !outline.New || record == nil || tie.Kind != index.InSet {
				continue
			}
			for _, r := range record.now {
				if r.lapsed && r.kind == member && r.reach == allParts && !populated[r.holder] {
					d.add(set, inForce{restriction: restriction{scope: r.scope, kind: named, reach: allParts}, reason: Held, origin: set, lapsed: true})
				}
			}
		}
	}
}

// holdLookalikes holds the new records that look as only held things do so far. A rule that
// no longer fits those words would have covered them too. An update lacks the held things,
// so it goes by the looks that the last whole build noted.
func (d *decision) holdLookalikes() {
	var looks []remembered // whose marks are one of [decision.looksOf]
	if d.history.Partial {
		looks = parseNote(d.history.recall(looksName)).restrictions
	}
	for _, t := range d.inOrder() {
		for _, r := range t.now {
			if r.lapsed && !r.unknown && t.reason(r.scope) == Held && (r.kind == marked || d.isRecord(t.number)) {
				for _, look := range d.looksOf(t.number, r.restriction) {
					looks = append(looks, remembered{restriction: r.restriction, marks: look})
				}
			}
		}
	}

	seen := map[remembered]bool{}
	byLook := map[restriction]map[uint64][]index.Thing{}
	for _, look := range looks {
		if look.marks == 0 || seen[look] {
			continue
		}
		seen[look] = true
		way := look.restriction
		way.holder = 0
		if byLook[way] == nil {
			byLook[way] = d.freeRecordsBy(way.scope, func(t index.Thing) []uint64 { return d.looksOf(t, way) })
		}
		records := byLook[way][look.marks]
		if slices.ContainsFunc(records, d.isPublished) {
			continue
		}
		d.looks = append(d.looks, look)
		for _, record := range records {
			marks := d.Index.Marks(record, look.property).Opened
			if look.kind == member {
				marks = d.setMarks(record)
			}
			d.add(record, inForce{restriction: look.restriction, reason: Held, marks: marks, origin: record, lapsed: true})
		}
	}
}

// looksOf sums up what the rule behind a restriction may have gone by: a thing's values of a
// property, or each of its sets.
func (d *decision) looksOf(t index.Thing, r restriction) (looks []uint64) {
	if r.kind == marked {
		return []uint64{d.Index.Marks(t, r.property).All}
	}
	goesBySets := r.kind == named && r.scope != Whole || r.kind == member && r.reach == allParts
	for _, tie := range d.Index.Wholes(t) {
		isLetGo := d.things[tie.Thing] != nil && d.things[tie.Thing].excuses != nil
		if goesBySets && tie.Kind == index.InSet && !isLetGo {
			looks = append(looks, d.Index.Digest(tie.Thing))
		}
	}
	return looks
}

// freeRecordsBy returns, under each of their looks, the records that have no restriction in a
// scope, tonight or last night.
func (d *decision) freeRecordsBy(scope Scope, looksOf func(index.Thing) []uint64) map[uint64][]index.Thing {
	records := map[uint64][]index.Thing{}
	for t := range index.Thing(len(d.IsRecord)) {
		if known := d.things[t]; known == nil || !known.had(scope) && known.reason(scope) == Published {
			for _, look := range looksOf(t) {
				records[look] = append(records[look], t)
			}
		}
	}
	return records
}

// isPublished reports whether the snapshot has an object as a live record.
func (d *decision) isPublished(t index.Thing) bool {
	return d.isLive(d.reader.Graph, d.Index.Core(d.reader, t))
}

// noteForNewcomers adds to some notes what later nights need to judge a new record.
func (d *decision) noteForNewcomers(notes map[string]string) {
	for name, restrictions := range map[string][]remembered{looksName: d.looks, rulesName: d.knownRules} {
		if text := (note{restrictions: restrictions}).String(); !d.history.Partial && text != d.history.recall(name) {
			notes[name] = text
		}
	}
}
