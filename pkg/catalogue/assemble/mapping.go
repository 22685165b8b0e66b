package assemble

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"oaisnap/pkg/catalogue"
	"oaisnap/pkg/catalogue/condition"
	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/source/edmgraph"
)

// maxMappings bounds the mappings that an assembler remembers.
const maxMappings = 10_000

// mapping is the rules and restrictions that apply to some records.
type mapping struct {
	graph     *edmgraph.Graph // with the predicates that are dropped for these records
	rewrites  []catalogue.Rewrite
	defaults  []Default  // at most one for a property, and none for edm:rights
	rights    []Default  // of edm:rights; the first that applies wins
	languages []Language // the first that fits a value wins

	defaultFiles []Default // all that name a file, also under a property that is dropped

	// undefaulted bars, for a feed, also the properties in which only its own default may stand.
	undefaulted *edmgraph.Graph

	hasOpenDefault bool // among rights
	// undropped is the same mapping, but sees all that the source has.
	undropped *mapping
	// key is the same for two mappings only if they make the same of every link's target.
	key uint64
	// chosenRights remembers which of rights applies, by what the data says of rights.
	chosenRights map[testimony]int
}

// mappingKey is what tells one record's mapping from another's.
type mappingKey struct {
	met     *condition.Case
	dropped string
	feed    *FeedRules // nil for the main mapping
}

// mappingOf returns the rules that apply to a thing. What is no record meets no condition.
func (a *Assembler) mappingOf(t index.Thing) *mapping { return a.mappingIn(nil, t) }

// mappingIn is mappingOf for a feed's own rules, and with any further predicates dropped.
func (a *Assembler) mappingIn(feed *FeedRules, t index.Thing, further ...string) *mapping {
	c := a.catalogue
	dropped := append(c.Restrictions.Dropped(t), further...)
	key := mappingKey{met: c.Conditions.Of(t), dropped: strings.Join(dropped, " "), feed: feed}
	m := a.mappings[key]
	if m == nil {
		if len(a.mappings) == maxMappings {
			clear(a.mappings)
		}
		m = a.shared.newMapping(key, dropped)
		a.mappings[key] = m
	}
	return m
}

// use makes a mapping the one that values go through.
func (a *Assembler) use(m *mapping) {
	a.mapping = m
	a.graph = m.graph
}

// ruleNumbers are places in the lists of [Rules].
type ruleNumbers struct{ rewrites, defaults, languages []int }

func (r *Rules) byCondition() map[*condition.Condition]*ruleNumbers {
	all := map[*condition.Condition]*ruleNumbers{nil: {}}
	of := func(c *condition.Condition) *ruleNumbers {
		if all[c] == nil {
			all[c] = new(ruleNumbers)
		}
		return all[c]
	}
	for i, rule := range r.Rewrites {
		of(rule.Condition).rewrites = append(of(rule.Condition).rewrites, i)
	}
	for i, rule := range r.Defaults {
		of(rule.Condition).defaults = append(of(rule.Condition).defaults, i)
	}
	for i, rule := range r.Languages {
		of(rule.Condition).languages = append(of(rule.Condition).languages, i)
	}
	return all
}

func (s *Shared) newMapping(key mappingKey, dropped []string) *mapping {
	rules := s.rules
	if key.feed != nil {
		rules = &key.feed.Rules
		dropped = append(dropped, key.feed.Among(dropped)...)
	}
	met := []*condition.Condition{nil}
	if key.met != nil {
		met = append(met, key.met.Met...)
	}
	var numbers ruleNumbers
	for _, c := range met {
		if of := s.byCondition[rules][c]; of != nil {
			numbers.rewrites = append(numbers.rewrites, of.rewrites...)
			numbers.defaults = append(numbers.defaults, of.defaults...)
			numbers.languages = append(numbers.languages, of.languages...)
		}
	}

	m := &mapping{graph: s.catalogue.Graph, chosenRights: map[testimony]int{}}
	if dropped != nil {
		m.graph = m.graph.Barring(dropped)
	}
	if key.feed != nil {
		m.undefaulted = m.graph.Barring(key.feed.Drop)
	}
	m.rewrites = pick(rules.Rewrites, numbers.rewrites)
	m.languages = pick(rules.Languages, numbers.languages)
	// Defaults do not reach targets, so a default for each set costs no more targets.
	m.key = xxh3.HashString(fmt.Sprint(key.dropped, numbers.rewrites, numbers.languages))
	for _, rule := range pick(rules.Defaults, numbers.defaults) {
		if isFile(rule.Property) {
			m.defaultFiles = append(m.defaultFiles, rule)
		}
		switch given := slices.ContainsFunc(m.defaults, func(d Default) bool { return d.Property == rule.Property }); {
		case given, m.bars(rule.Property):
		case rule.Property == edm.Rights:
			m.rights = append(m.rights, rule)
		case rule.Property == edm.IsShownBy: // It comes first, since no other file is given once it is withheld.
			m.defaults = slices.Insert(m.defaults, 0, rule)
		default:
			m.defaults = append(m.defaults, rule)
		}
	}
	m.hasOpenDefault = slices.ContainsFunc(m.rights, Default.isOpen)
	m.undropped = &mapping{graph: s.undropped, rewrites: m.rewrites}
	return m
}

// pick returns the rules at some places, which it sorts.
func pick[T any](rules []T, places []int) (picked []T) {
	slices.Sort(places)
	for _, i := range places {
		picked = append(picked, rules[i])
	}
	return picked
}

// bars reports whether a property gets no values at all, be it through an alias, a narrower property or a default.
func (m *mapping) bars(p edm.Property) bool { return m.graph.Bars(p) }

// rewrite applies each rewrite that fits a value of a property, in turn.
func (m *mapping) rewrite(p edm.Property, text string, link bool) (_ string, changed bool) {
	return rewriteBy(m.rewrites, p, text, link)
}

// Rewritten returns a text of a property as the rewrites for all records leave it, or all that there are, the feeds' too.
func (r *Rules) Rewritten(p edm.Property, text string, byAll bool) string {
	for _, rules := range r.WithFeeds() {
		for i, rule := range rules.Rewrites {
			if byAll || rules == r && rule.Condition == nil {
				text, _ = rewriteBy(rules.Rewrites[i:i+1], p, text, !p.Range().Text)
			}
		}
	}
	return text
}

func rewriteBy(rules []catalogue.Rewrite, p edm.Property, text string, link bool) (_ string, changed bool) {
	for _, rule := range rules {
		if link && len(rule.Properties) == 0 || slices.Contains(rule.Properties, p) {
			var found bool
			text, found = rule.Pattern.Apply(text)
			changed = changed || found
		}
	}
	return text, changed
}

// rewriteIRI applies the rewrites that are for every link.
func (m *mapping) rewriteIRI(iri string) string {
	iri, _ = m.rewrite(0, iri, true)
	return iri
}
