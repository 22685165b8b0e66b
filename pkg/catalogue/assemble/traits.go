package assemble

import (
	"slices"
	"strconv"
	"strings"

	"oaisnap/pkg/catalogue/condition"
	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/source/edmgraph"
)

// Traits tells what a default or a rewrite of rights may have gone by for a record. It is for one goroutine.
type Traits struct {
	index    *index.Index
	reader   *edmgraph.Reader
	wordings map[string]func(*edmgraph.Reader, *edmgraph.Core) []index.Wording // by each property that those rules test
	ofWholes map[index.Thing][]string                                          // A whole that lists many parts is slow to read.
}

// NewTraits returns nil if the catalogue has no index, for then no rule goes by values or wholes.
func (s *Shared) NewTraits() *Traits {
	x := s.catalogue.Index
	if x == nil {
		return nil
	}
	ts := &Traits{index: x, reader: x.NewReader(), ofWholes: map[index.Thing][]string{}}
	ts.wordings = map[string]func(*edmgraph.Reader, *edmgraph.Core) []index.Wording{}
	for _, rules := range s.rules.WithFeeds() {
		for _, list := range condition.Lists(rules.conditionsOnRights()) {
			if property := index.Property(list.Predicate); ts.wordings[property] == nil {
				ts.wordings[property] = x.Wordings(property)
			}
		}
	}
	return ts
}

func (r *Rules) conditionsOnRights() (conditions []*condition.Condition) {
	for _, rule := range r.Defaults {
		if rule.Property == edm.Rights && rule.Condition != nil {
			conditions = append(conditions, rule.Condition)
		}
	}
	for _, rule := range r.Rewrites {
		if mayRewriteRights(rule) && rule.Condition != nil {
			conditions = append(conditions, rule.Condition)
		}
	}
	return conditions
}

// Of returns a record's wholes, and the tested values of it and of those. To have no value is a trait too.
func (ts *Traits) Of(record index.Thing) []string {
	traits := ts.values(record)
	for _, whole := range wholesAbove(ts.index, record) {
		if whole == everyWhole {
			return append(traits, "very many wholes")
		}
		if _, isKnown := ts.ofWholes[whole]; !isKnown {
			ts.ofWholes[whole] = append(ts.values(whole), "whole "+strconv.Itoa(int(whole)))
		}
		traits = append(traits, ts.ofWholes[whole]...)
	}
	for property := range ts.wordings {
		if !slices.ContainsFunc(traits, func(trait string) bool { return strings.HasPrefix(trait, property+" ") }) {
			traits = append(traits, "no "+property)
		}
	}
	return traits
}

// values gives the first word of each value too, since rules go by first words.
func (ts *Traits) values(t index.Thing) (traits []string) {
	for property, wordings := range ts.wordings {
		for _, value := range wordings(ts.reader, ts.index.Core(ts.reader, t)) {
			first, _, _ := strings.Cut(value.Words, " ")
			traits = append(traits, property+" is "+value.Words, property+" starts with "+first)
		}
	}
	return traits
}
