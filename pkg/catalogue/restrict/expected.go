package restrict

import (
	"slices"

	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/catalogue/sets"
)

// A rule may withhold a name before anything has it, and be lost by the time that something does. So the memory
// has the digests that such a rule looks for, and they go on holding what they fit.
//
// An expectation is noted as a restriction of the kind named for a thing, or member for a set.
// Its holder is the digest of the rule's text, and its marks are one of those that the rule looks for.

func expectationsOfThing(entry Entry) (all []remembered) {
	rule := restriction{kind: named, reach: allParts, holder: index.DigestOfTyped(entry.Text)}
	for _, text := range entry.readings() {
		all = append(all, remembered{restriction: rule, marks: index.DigestOfTyped(text)})
	}
	return all
}

func expectationsOfSet(entry Entry) (all []remembered) {
	rule := restriction{kind: member, reach: allParts, holder: index.DigestOfTyped(entry.Text)}
	for _, digest := range sets.DigestsOfName(entry.Text) {
		all = append(all, remembered{restriction: rule, marks: digest})
	}
	return all
}

// expectations yields those of each of tonight's rules, with its name in the memory.
func (r *Rules) expectations(yield func(rule string, all []remembered) bool) {
	for _, entry := range r.Identifiers {
		if !yield(identifierRule(entry.Text), expectationsOfThing(entry)) {
			return
		}
	}
	for _, entry := range r.Sets {
		if !yield(setRule(entry.Text), expectationsOfSet(entry)) {
			return
		}
	}
}

// findLostExpectations returns the noted ones that no rule has any more.
func (q *Questions) findLostExpectations() []remembered {
	noted := parseNote(q.history.recall(expectedName)).restrictions
	if noted == nil {
		return nil
	}
	isOfARule := map[restriction]bool{}
	for _, all := range q.rules.expectations {
		isOfARule[all[0].restriction] = true
	}
	return slices.DeleteFunc(noted, func(e remembered) bool { return isOfARule[e.restriction] })
}

// expectedNames returns the digests that some expectations look for, but for those of sets.
func expectedNames(expectations []remembered) (digests []uint64) {
	for _, e := range expectations {
		if e.kind == named {
			digests = append(digests, e.marks)
		}
	}
	return digests
}

// recallExpected treats what a lost rule expected as if that had withheld it last night.
func (d *decision) recallExpected() {
	var digests []uint64
	for _, e := range d.lostExpectations {
		digests = append(digests, e.marks)
	}
	d.foundFor = map[restriction][]index.Thing{}
	byAnyName := d.Index.ResolveDigests(digests, index.Stem)
	for i, found := range d.Index.ResolveDigests(digests, index.Page) {
		e := d.lostExpectations[i]
		if e.kind == member {
			found = slices.DeleteFunc(byAnyName[i], func(t index.Thing) bool { return !d.mayStandForASet(t) })
			for _, spec := range d.Tree.ByDigest(e.marks) {
				found = append(found, d.Index.Set(spec))
			}
		}
		for _, t := range found {
			d.thing(t).before = append(d.thing(t).before, remembered{restriction: namedRestriction})
		}
		d.foundFor[e.restriction] = append(d.foundFor[e.restriction], found...)
	}
}

// hasCome reports whether a thing is more than a name in a link. The memory then knows it by all its names.
func (d *decision) hasCome(t index.Thing) bool {
	return d.Index.IsDescribed(t) || d.Tree.HasRecords(d.Index.Spec(t))
}

// endExpectations ends those of the lost rules whose things have come, or whose names a person lets go.
func (d *decision) endExpectations(v *Verdict) {
	released := map[uint64]int{} // the place of each name in History.Release
	for i, name := range d.history.Release {
		released[index.DigestOfTyped(name)] = i
	}
	endsIt := func(t index.Thing) bool { return d.hasCome(t) || d.things[t].freed }
	for _, e := range d.lostExpectations {
		switch i, isReleased := released[e.holder]; {
		case slices.ContainsFunc(d.foundFor[e.restriction], endsIt):
		case isReleased:
			v.Releases[i].Freed = true
		default:
			d.unmet = append(d.unmet, e)
		}
	}
}

// stillExpected returns what the next night must look for.
func (d *decision) stillExpected() []remembered {
	wasExpected := parseNote(d.history.recall(expectedName)).asSet()
	still := slices.Clone(d.unmet)
	for rule, all := range d.rules.expectations {
		isNew := d.history.recall(matchedName(rule)) == ""
		if !d.come[rule] && (isNew || wasExpected[all[0]]) {
			still = append(still, all...)
		}
	}
	return still
}
