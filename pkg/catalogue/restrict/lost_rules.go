package restrict

import (
	"slices"

	"github.com/zeebo/xxh3"

	"oaisnap/pkg/catalogue/index"
)

// A rule that goes by values may be lost by accident, so the memory has a hash of each. That is
// enough to go on applying one of exclude.values. Of any other, nobody can tell which new records
// it would have covered. So while something is held for want of it, they all are.
//
// A rule is noted as the restriction that such a record gets, whose reach says what the rule is.
const (
	ofValues    = allParts      // The holder is as in [index.List.Digest].
	ofCondition = noParts       // The holder is a hash of it, or zero for exclude.unless.
	ofSet       = unmarkedParts // The holder is a restricted set that no record is in any more.

	// isLost is the marks of a rule that was lost on an earlier night.
	isLost = 1
)

// rulesByValue returns tonight's rules that go by values, as they are noted.
func (q *Questions) rulesByValue() map[restriction]bool {
	rules := map[restriction]bool{}
	for _, v := range q.rules.Values {
		rules[restriction{kind: newcomer, reach: ofValues, property: index.Property(v.Predicate), holder: index.DigestOf(v.Text)}] = true
	}
	for _, v := range q.rules.Unless {
		rules[restriction{kind: newcomer, reach: ofCondition, property: index.Property(v.Predicate)}] = true
	}
	for rule, scopes := range q.scopesByCondition() {
		for _, scope := range scopes {
			rules[restriction{scope: scope, kind: newcomer, reach: ofCondition, holder: xxh3.HashString(rule.String())}] = true
		}
	}
	return rules
}

// isBack reports whether a rule that is noted is there tonight.
func (d *decision) isBack(rule restriction) bool {
	return d.byValue[rule] || rule.reach == ofSet && d.hasParts(rule.holder)
}

// holdForLostRules holds the new things that a lost rule may have covered, and notes the
// rules to look for on the next night.
func (d *decision) holdForLostRules() {
	for rule := range d.byValue {
		d.knownRules = append(d.knownRules, remembered{restriction: rule})
	}
	for _, rule := range slices.Concat(d.formerRules, d.goneSets) {
		list := d.lostValues[rule.restriction]
		switch {
		case d.isBack(rule.restriction):
			continue
		case list != nil && slices.Contains(d.Graph.Select(list.Reads), true):
			if !d.applyLostValues(list) {
				continue
			}
		case d.isStillMissed(rule):
			d.holdNewRecords(rule.restriction)
		default:
			continue
		}
		d.knownRules = append(d.knownRules, remembered{restriction: rule.restriction, marks: isLost})
	}
}

// applyLostValues holds the new things that a lost rule of exclude.values fits. It reports whether
// to go on with that, which ends once all that the rule has kept back is seen to be let go.
func (d *decision) applyLostValues(list *index.List) (goesOn bool) {
	x := d.Index
	var fresh []index.Thing
	var anyHeld, anyLetGo bool
	for t := range index.Thing(x.Len()) {
		if x.TestOwn(t, list) != index.Listed {
			continue
		}
		if known := d.things[t]; known != nil && known.had(Whole) {
			anyHeld = anyHeld || known.reason(Whole) == Held
			anyLetGo = anyLetGo || known.reason(Whole) == Published
		}
		if d.isFree(t, Whole) && !x.Marks(t, list.Predicate).Open && !d.isPublished(t) {
			fresh = append(fresh, t)
		}
	}
	if anyLetGo && !anyHeld {
		return false
	}
	for _, t := range fresh {
		d.doubt(t, restriction{kind: marked, reach: allParts, property: list.Predicate})
	}
	return true
}

// holdNewRecords holds them all for a lost rule, but those that exclude.unless is seen to have let through.
func (d *decision) holdNewRecords(rule restriction) {
	letThrough := map[uint64]bool{} // by the marks of a published record's values
	var fresh []index.Thing
	for t := range index.Thing(len(d.IsRecord)) {
		switch {
		case !d.isRecord(t), !d.isFree(t, rule.scope):
		case !d.isPublished(t):
			fresh = append(fresh, t)
		case rule.reach == ofCondition && rule.property != "":
			letThrough[d.Index.InheritedMarks(t, rule.property).All] = true
		}
	}
	for _, t := range fresh {
		if !letThrough[d.Index.InheritedMarks(t, rule.property).All] {
			d.doubt(t, rule)
		}
	}
}

// isStillMissed reports whether something is held for want of a rule. Once that has been so,
// it stays so until the last such thing is seen to be free.
func (d *decision) isStillMissed(rule remembered) bool {
	isOfRule := func(r restriction) bool {
		if rule.reach == ofSet {
			return r.scope == rule.scope && r.holder == rule.holder
		}
		return r.scope == rule.scope && !r.unknown && (rule.property == "" || r.property == rule.property)
	}
	for _, r := range d.lapsed {
		if isOfRule(r.restriction) {
			return true
		}
	}
	anyFreed := false
	for _, t := range d.things {
		hadIt := slices.ContainsFunc(t.before, func(r remembered) bool { return !r.excused && isOfRule(r.restriction) })
		anyFreed = anyFreed || hadIt && t.reason(rule.scope) != Held
	}
	return rule.marks == isLost && (!anyFreed || d.history.Partial)
}
