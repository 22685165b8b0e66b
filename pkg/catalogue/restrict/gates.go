package restrict

import (
	"slices"
	"strings"

	"oaisnap/pkg/catalogue/condition"
	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/edm/rights"
	"oaisnap/pkg/source/edmgraph"
)

// Markings are the properties whose values restrict with no rule. To rules,
// schema:conditionsOfAccess is the first of them.
var Markings = []string{edm.Expand("dcterms:accessRights"), edm.Expand("schema:creativeWorkStatus")}

// omekaPublic is a marking too, since Omeka S exports its items in any vocabulary.
const omekaPublic = "http://omeka.org/s/vocabs/o#is_public"

var rightsStatement = edm.Expand("edm:rights")

func isOfStatements(list *index.List) bool { return list.Predicate == rightsStatement }

// gate is a property whose values restrict, unless they are open.
type gate struct {
	property string // as [index.Property] spells it
	open     *index.List
	// justOpened has the library's own words that are under the key open for the first time.
	justOpened *index.List
	// place is that of the rule under exclude.unless, which also asks that records have a
	// value. It is "" for a marking, whose other values only hold.
	place string
}

func (g *gate) opensAll() bool { return slices.Contains(g.open.Texts, index.AnyText) }

// Questions is what a decision will ask of the index, which must be built to answer it.
type Questions struct {
	rules   *Rules
	history History

	gates    []*gate
	excluded map[*index.List]*Value // by the list of each of Rules.Values
	// These are tonight's rules that go by values, and those that the memory has.
	byValue          map[restriction]bool
	formerRules      []remembered
	lostValues       map[restriction]*index.List // for those of exclude.values that only the memory has
	lostExpectations []remembered
	// These are last night's notes of the same names.
	formerLooks, formerTraits map[remembered]bool
	// These are what a profile says of a resource.
	public, private, undescribed *index.List
}

// Ask returns the questions that some rules and a history raise.
func Ask(rules *Rules, history History) *Questions {
	q := &Questions{
		rules: rules, history: history, excluded: map[*index.List]*Value{},
		public:      &index.List{Predicate: edmgraph.Privacy, Texts: []string{edmgraph.Public}, Fit: index.Opening},
		private:     &index.List{Predicate: edmgraph.Privacy, Texts: []string{edmgraph.Private}},
		undescribed: &index.List{Predicate: edmgraph.Privacy, Texts: []string{edmgraph.Undescribed}},
	}
	q.byValue = q.rulesByValue()
	q.formerRules = parseNote(history.recall(rulesName)).restrictions
	q.formerLooks = parseNote(history.recall(looksName)).asSet()
	q.formerTraits = parseNote(history.recall(traitsName)).asSet()
	q.lostExpectations = q.findLostExpectations()
	q.lostValues = map[restriction]*index.List{}
	for _, rule := range q.formerRules {
		if rule.reach == ofValues && !q.byValue[rule.restriction] {
			q.lostValues[rule.restriction] = &index.List{Predicate: rule.property, Digest: rule.holder, Fit: index.Closing}
		}
	}
	for i, v := range rules.Values {
		q.excluded[&index.List{Predicate: v.Predicate, Texts: []string{v.Text}, Fit: index.Closing}] = &rules.Values[i]
	}

	usual := slices.Clone(rights.OpenMarkings)
	for _, v := range rules.Unless {
		g := q.gateOf(v.Predicate, v.Place, nil)
		g.open.Texts = append(g.open.Texts, v.Text)
		// A profile or an alias may make a marking of the property. A table's "yes" means something else in each column.
		if v.Text != index.AnyText && !strings.HasPrefix(v.Predicate, edmgraph.Column) {
			usual = append(usual, v.Text)
		}
	}
	for _, property := range Markings {
		q.gateOf(property, "", usual)
	}
	q.gateOf(omekaPublic, "", []string{"true", "1"})
	q.gateOf(edmgraph.OtherColumns, "", nil)
	for _, v := range rules.Open {
		// Under exclude.unless, only its own list opens.
		if g := q.gateOf(v.Predicate, "", rights.OpenMarkings); g.place == "" {
			g.open.Texts = append(g.open.Texts, v.Text)
			if v.Text != index.AnyText && !rights.IsOpenMarking(v.Text) && history.recall(matchedName(openRule(v))) == "" {
				g.justOpened.Texts = append(g.justOpened.Texts, v.Text)
			}
		}
	}
	return q
}

// gateOf returns the gate of a predicate. If there is none, it makes one with a place and some open texts.
func (q *Questions) gateOf(predicate, place string, open []string) *gate {
	property := index.Property(predicate)
	g := q.gate(property)
	if g == nil {
		g = &gate{property: property, place: place, open: &index.List{Predicate: property, Texts: slices.Clone(open), Fit: index.Opening}}
		g.justOpened = &index.List{Predicate: property}
		q.gates = append(q.gates, g)
	}
	return g
}

// gate returns that of a property, or nil.
func (q *Questions) gate(property string) *gate {
	i := slices.IndexFunc(q.gates, func(g *gate) bool { return g.property == property })
	if i < 0 {
		return nil
	}
	return q.gates[i]
}

// Lists returns the values that the decision will test for.
func (q *Questions) Lists() []*index.List {
	lists := []*index.List{q.public, q.private, q.undescribed}
	for _, g := range q.gates {
		lists = append(lists, g.open, g.justOpened)
	}
	for list := range q.excluded {
		lists = append(lists, list)
	}
	for _, rule := range q.formerRules {
		if list := q.lostValues[rule.restriction]; list != nil {
			lists = append(lists, list)
		} else if rule.reach == ofCondition && rule.property != "" {
			lists = append(lists, &index.List{Predicate: rule.property, Fit: index.Opening}) // This sums its values up.
		}
	}
	// What goes by a rights statement ends with a new one, as when a copyright expires.
	if slices.ContainsFunc(slices.Concat(lists, condition.Lists(q.conditionsInOrder())), isOfStatements) {
		lists = append(lists, &index.List{Predicate: rightsStatement, Fit: index.Replacing})
	}
	return lists
}

// Names returns the names that the decision will resolve, by [index.DigestOfTyped].
func (q *Questions) Names() []uint64 {
	names := slices.Clone(q.history.Release)
	for _, entry := range q.rules.Identifiers {
		names = append(append(names, entry.readings()...), entry.Ignored...)
	}
	digests := expectedNames(q.lostExpectations)
	for _, name := range names {
		digests = append(digests, index.DigestOfTyped(name))
	}
	return digests
}

// Notes returns a function that says whether the memory may speak of a thing by one of its
// names, as [index.Options] takes it.
func (q *Questions) Notes() func(name index.Name, ofObject bool) bool {
	if q.history.IsTombstone != nil {
		return func(_ index.Name, ofObject bool) bool { return ofObject }
	}
	if !q.history.hasThings() {
		return nil
	}
	return func(name index.Name, ofObject bool) bool {
		if (name.Kind == index.Identity || name.Property == edm.Thumbnail) && q.history.Recall(name.Key) != "" {
			return true
		}
		return isAlias(name, ofObject) && q.history.Recall(aliasName(name.Key, ofObject)) != ""
	}
}

// Concern reports whether a rule or a marking could restrict anything in a graph. If not, it needs
// a decision only for the sake of the memory or a release.
func (q *Questions) Concern(g *edmgraph.Graph) bool {
	return !q.rules.empty() || len(q.lostExpectations) > 0 || slices.ContainsFunc(q.Lists(), func(list *index.List) bool { return g.Has(list.Reads) })
}
