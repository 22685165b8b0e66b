package restrict

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"github.com/zeebo/xxh3"

	"oaisnap/pkg/catalogue/condition"
	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/source/edmgraph"
)

// A rule that goes by values may be lost by accident, so the memory has a hash of each. That is
// enough to go on applying one of exclude.values. Of any other, nobody can tell which new records
// it would have covered. So while something is held for want of it, they all are.
//
// A rule is noted as the restriction that such a record gets, whose reach says what the rule is.
const (
	ofValues    = allParts      // The holder is as in [index.List.Digest].
	ofCondition = noParts       // The holder is a hash of it, or zero for exclude.unless.
	ofReading   = reach('t')    // The holder is a hash of a line of [Rules.Through], or of a predicate that rules read.
	ofSet       = unmarkedParts // The holder is a restricted set that no record is in any more.

	// These are the marks of a rule that was lost on an earlier night, and of a set that has been seen to since.
	isLost    = 1
	isSettled = 2
	// isAnswered is that of a lost rule for which a person has let something go in an update. Only a whole build sees if more is held.
	isAnswered = 3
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
	scopes := []Scope{Whole}
	for rule, ofRule := range q.scopesByCondition() {
		scopes = append(scopes, ofRule...)
		for _, scope := range ofRule {
			rules[notedCondition(rule, scope)] = true
		}
	}
	for _, line := range q.rules.Through {
		for _, scope := range scopes {
			rules[restriction{scope: scope, kind: newcomer, reach: ofReading, holder: xxh3.HashString(line)}] = true
		}
	}
	return rules
}

func notedCondition(c *condition.Condition, scope Scope) restriction {
	return restriction{scope: scope, kind: newcomer, reach: ofCondition, holder: xxh3.HashString(c.String())}
}

// rulesWithReadings adds to tonight's rules the predicates that they read in the dumps. If an
// export leaves one out or renames it, that is as if its rules were lost.
func (d *decision) rulesWithReadings() map[restriction]bool {
	rules := maps.Clone(d.byValue)
	add := func(scope Scope, list *index.List) {
		for i := range d.Graph.Predicates {
			if p := &d.Graph.Predicates[i]; list.Reads(p) {
				rules[restriction{scope: scope, kind: newcomer, reach: ofReading, property: index.Property(list.Predicate), holder: digestOf(*p)}] = true
			}
		}
	}
	for _, g := range d.gates {
		add(Whole, g.open)
	}
	for list := range d.excluded {
		add(Whole, list)
	}
	add(Whole, d.private)
	for _, tie := range ties {
		add(Whole, &index.List{Predicate: tie})
	}
	for rule, scopes := range d.scopesByCondition() {
		for _, list := range condition.Lists([]*condition.Condition{rule}) {
			for _, scope := range scopes {
				add(scope, list)
			}
		}
	}
	return rules
}

// ties are the properties by which a restriction reaches parts.
var ties = []string{edm.Expand("dcterms:isPartOf"), edm.Expand("dcterms:hasPart")}

func digestOf(p edmgraph.Predicate) uint64 { return xxh3.HashString(index.Property(p.IRI)) }

// hasLostUnless reports whether last night's exclude.unless on a property is gone.
func (q *Questions) hasLostUnless(property string) bool {
	rule := restriction{kind: newcomer, reach: ofCondition, property: property}
	return !q.byValue[rule] && slices.ContainsFunc(q.formerRules, func(former remembered) bool { return former.restriction == rule })
}

// hasNewCondition reports whether a scope has one that it did not have last night, as when a person has changed the old one.
func (q *Questions) hasNewCondition(scope Scope) bool {
	for rule := range q.byValue {
		isOld := func(former remembered) bool { return former.restriction == rule }
		if rule.scope == scope && rule.reach == ofCondition && !slices.ContainsFunc(q.formerRules, isOld) {
			return true
		}
	}
	return false
}

// isBack reports whether a rule that is noted is there tonight.
func (d *decision) isBack(rule restriction) bool {
	switch {
	case rule.reach == ofSet:
		return d.hasParts(rule.holder)
	case rule.reach == ofReading && rule.property != "":
		return slices.ContainsFunc(d.Graph.Predicates, func(p edmgraph.Predicate) bool { return digestOf(p) == rule.holder })
	}
	return d.byValue[rule]
}

// holdForLostRules holds the new things that a lost rule may have covered, and notes the
// rules to look for on the next night.
func (d *decision) holdForLostRules() {
	for rule := range d.rulesWithReadings() {
		d.knownRules = append(d.knownRules, remembered{restriction: rule})
	}
	rules := slices.Clone(d.formerRules)
	unnoted := maps.Clone(d.goneSets)
	for _, rule := range rules {
		delete(unnoted, rule.restriction)
	}
	for _, set := range slices.SortedFunc(maps.Keys(unnoted), byHolder) {
		rules = append(rules, remembered{restriction: set})
	}

	sightings := sync.OnceValue(d.findSightings)
	fresh := map[Scope][]index.Thing{}
	for _, rule := range rules {
		list := d.lostValues[rule.restriction]
		marks := uint64(isLost)
		switch {
		case d.isBack(rule.restriction):
			continue
		case list != nil && d.Graph.Has(list.Reads):
			if !d.applyLostValues(list) {
				continue
			}
		case sightings().missRule(rule), sightings().cannotMiss(rule) && !d.hasNewCondition(rule.scope):
			d.holdNewRecords(rule.restriction, fresh)
			if sightings().answer(rule) {
				marks = isAnswered
			}
		case d.goneSets[rule.restriction]:
			marks = isSettled // Its records may be withheld for good, and must not cast doubt for good.
		case d.history.Partial && rule.reach == ofReading, list != nil:
			marks = 0 // An update need not have every property, nor any night one that only marks what is closed.
		default:
			continue
		}
		d.knownRules = append(d.knownRules, remembered{restriction: rule.restriction, marks: marks})
	}
}

// applyLostValues holds the new things that a lost rule of exclude.values fits. It reports whether
// to go on with that, which ends once all that the rule has kept back is seen to be let go.
func (d *decision) applyLostValues(list *index.List) (goesOn bool) {
	x := d.Index
	isOpened := func(text string) bool { return index.DigestOf(text) == list.Digest }
	if g := d.gate(list.Predicate); g != nil && !g.opensAll() && slices.ContainsFunc(g.open.Texts, isOpened) {
		return false
	}
	doubt := restriction{kind: marked, reach: allParts, property: list.Predicate}
	var fresh []index.Thing
	var anyHeld, anyLetGo bool
	for t := range index.Thing(x.Len()) {
		outcome, _ := x.Test(t, list)
		if outcome != index.Listed || d.rules.NoInherit && x.TestOwn(t, list) != index.Listed {
			continue
		}
		if known := d.things[t]; known != nil && known.had(Whole) {
			anyHeld = anyHeld || known.reason(Whole) == Held
			anyLetGo = anyLetGo || known.reason(Whole) == Published
		}
		if d.mayBeDoubted(t, doubt) && !d.isPublished(t) {
			fresh = append(fresh, t)
		}
	}
	if anyLetGo && !anyHeld && !d.history.Partial {
		return false
	}
	for _, t := range fresh {
		d.doubt(t, doubt)
	}
	return true
}

// holdNewRecords holds them all for a lost rule, but those that exclude.unless is seen to have let through.
// The map has those that are left for the next rule, since a cut dump may lose thousands of sets.
func (d *decision) holdNewRecords(rule restriction, fresh map[Scope][]index.Thing) {
	if _, isKnown := fresh[rule.scope]; !isKnown {
		fresh[rule.scope] = slices.DeleteFunc(d.records(), d.isPublished)
	}
	letThrough := map[uint64]bool{} // by the marks of a published record's values
	if rule.reach == ofCondition && rule.property != "" {
		for _, t := range d.records() {
			if d.mayBeDoubted(t, rule) && d.isPublished(t) {
				letThrough[d.Index.InheritedMarks(t, rule.property).All] = true
			}
		}
	}
	fresh[rule.scope] = slices.DeleteFunc(fresh[rule.scope], func(t index.Thing) bool {
		if d.mayBeDoubted(t, rule) && !letThrough[d.Index.InheritedMarks(t, rule.property).All] {
			d.doubt(t, rule)
		}
		return d.things[t] != nil && d.things[t].isSurelyRestricted(rule.scope)
	})
}

func (d *decision) records() (records []index.Thing) {
	for t := range index.Thing(len(d.IsRecord)) {
		if d.isRecord(t) {
			records = append(records, t)
		}
	}
	return records
}

func byHolder(a, b restriction) int {
	return cmp.Or(cmp.Compare(a.holder, b.holder), cmp.Compare(a.scope, b.scope))
}
