package restrict

import (
	"slices"

	"github.com/zeebo/xxh3"

	"oaisnap/pkg/catalogue/index"
)

// A rule that goes by values may be lost by accident, and nobody can then tell which new
// records it would have covered. So while something is held for a lost rule, they are too.

const (
	// isLost is the marks of a rule that was lost on an earlier night.
	isLost = 1
	// unlessRule stands for all that exclude.unless says of a property.
	unlessRule = "unless"
)

// rulesByValue returns, for each rule that goes by values, the restriction that a new record
// gets while that rule is lost. Its holder is a hash of the rule.
func (q *Questions) rulesByValue() map[restriction]bool {
	rules := map[restriction]bool{}
	add := func(scope Scope, property, rule string) {
		rules[restriction{scope: scope, kind: newcomer, reach: noParts, property: property, holder: xxh3.HashString(rule)}] = true
	}
	for _, v := range q.rules.Values {
		add(Whole, index.Property(v.Predicate), valueRule(v))
	}
	for _, v := range q.rules.Unless {
		add(Whole, index.Property(v.Predicate), unlessRule)
	}
	for rule, scopes := range q.scopesByCondition() {
		for _, scope := range scopes {
			add(scope, "", rule.String())
		}
	}
	return rules
}

// holdForLostRules holds the new records that a lost rule may have covered, and notes the
// rules to look for on the next night.
func (d *decision) holdForLostRules() {
	for rule := range d.byValue {
		d.knownRules = append(d.knownRules, remembered{restriction: rule})
	}
	for _, rule := range d.formerRules {
		if d.byValue[rule.restriction] || !d.isStillMissed(rule) {
			continue
		}
		d.knownRules = append(d.knownRules, remembered{restriction: rule.restriction, marks: isLost})
		valuesOf := func(t index.Thing) []uint64 { return []uint64{d.Index.InheritedMarks(t, rule.property).All} }
		for values, records := range d.freeRecordsBy(rule.scope, valuesOf) {
			// Only exclude.unless covers a record with no value of its property.
			if rule.property != "" && values == 0 && rule.holder != xxh3.HashString(unlessRule) {
				continue
			}
			fresh := slices.DeleteFunc(slices.Clone(records), d.isPublished)
			// The rule did not cover a published record, nor would it another with the same values.
			if rule.property != "" && len(fresh) < len(records) {
				continue
			}
			for _, t := range fresh {
				d.add(t, inForce{restriction: rule.restriction, reason: Held, origin: t, lapsed: true})
			}
		}
	}
}

// isStillMissed reports whether something is held for want of a rule. Once that has been so,
// it stays so until the last such thing is seen to be free.
func (d *decision) isStillMissed(rule remembered) bool {
	isOfRule := func(r restriction) bool {
		return r.scope == rule.scope && !r.unknown && (rule.property == "" || r.property == rule.property)
	}
	anyFreed := false
	for _, t := range d.things {
		if t.reason(rule.scope) == Held && slices.ContainsFunc(t.now, func(r inForce) bool { return r.lapsed && isOfRule(r.restriction) }) {
			return true
		}
		hadIt := slices.ContainsFunc(t.before, func(r remembered) bool { return !r.excused && isOfRule(r.restriction) })
		anyFreed = anyFreed || hadIt && t.reason(rule.scope) != Held
	}
	return rule.marks == isLost && (!anyFreed || d.history.Partial)
}
