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

// expectations returns those of tonight's rules that pass a test, which takes an entry and its name in the memory.
func (r *Rules) expectations(passes func(entry Entry, rule string) bool) (all []remembered) {
	for _, entry := range r.Identifiers {
		if passes(entry, identifierRule(entry.Text)) {
			all = append(all, expectationsOfThing(entry)...)
		}
	}
	for _, entry := range r.Sets {
		if passes(entry, setRule(entry.Text)) {
			all = append(all, expectationsOfSet(entry)...)
		}
	}
	return all
}

// findLostExpectations returns the noted ones that no rule has any more.
func (q *Questions) findLostExpectations() []remembered {
	noted := parseNote(q.history.recall(expectedName)).restrictions
	if noted == nil {
		return nil
	}
	isOfARule := map[restriction]bool{}
	for _, e := range q.rules.expectations(func(Entry, string) bool { return true }) {
		isOfARule[e.restriction] = true
	}
	return slices.DeleteFunc(noted, func(e remembered) bool { return isOfARule[e.restriction] })
}

// digestsOf returns what the expectations of one kind look for.
func digestsOf(expectations []remembered, kind causeKind) (digests []uint64) {
	for _, e := range expectations {
		if e.kind == kind {
			digests = append(digests, e.marks)
		}
	}
	return digests
}

// recallExpected treats what a lost rule expected as if that had withheld it last night.
// The things are remembered from then on, and the rule is forgotten.
func (d *decision) recallExpected() {
	things := d.Index.ResolveDigests(digestsOf(d.lostExpectations, named))
	isMet := map[restriction]bool{}
	for _, e := range d.lostExpectations {
		var found []index.Thing
		if e.kind == named {
			found, things = things[0], things[1:]
		} else {
			for _, spec := range d.Tree.ByDigest(e.marks) {
				found = append(found, d.Index.Set(spec))
			}
		}
		for _, t := range found {
			d.thing(t).before = append(d.thing(t).before, remembered{restriction: namedRestriction})
			isMet[e.restriction] = true
		}
	}
	d.unmet = slices.DeleteFunc(slices.Clone(d.lostExpectations), func(e remembered) bool { return isMet[e.restriction] })
}

// releaseExpected forgets the lost rules whose names a person lets go.
func (d *decision) releaseExpected(v *Verdict) {
	for i, name := range d.history.Release {
		digest, before := index.DigestOfTyped(name), len(d.unmet)
		d.unmet = slices.DeleteFunc(d.unmet, func(e remembered) bool { return e.holder == digest })
		v.Releases[i].Freed = v.Releases[i].Freed || len(d.unmet) < before
	}
}

// stillExpected returns what the next night must look for.
func (d *decision) stillExpected() []remembered {
	isYetToMatch := func(entry Entry, rule string) bool { return entry.Expected && !d.hasMatched(rule) }
	return append(d.rules.expectations(isYetToMatch), d.unmet...)
}
