// Package feed decides which records belong in each feed. A feed is a repository of
// its own for one aggregator, in which a record that leaves is a true deletion.
package feed

import (
	"fmt"
	"slices"

	"oaisnap/pkg/catalogue"
	"oaisnap/pkg/catalogue/assemble"
	"oaisnap/pkg/catalogue/condition"
	"oaisnap/pkg/catalogue/restrict"
	"oaisnap/pkg/catalogue/sets"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/edm/acceptance"
	"oaisnap/pkg/report"
)

// Max is the most feeds that a snapshot may have.
const Max = 32

// Rule says what one feed takes, as judged afresh each night. With only a name and formats, it
// takes every record. What a feed must not have is a restriction, under [restrict.Rules].
type Rule struct {
	Name  string
	Place string // file:line
	Sets  []string
	When  *condition.Condition // or nil
	// WhenRights is what its when says of edm:rights, if anything.
	WhenRights condition.Statements
	// UnlessRights is what its unless says of edm:rights, and UnlessRest what else it says, or nil.
	UnlessRights condition.Statements
	UnlessRest   *condition.Condition
	AcceptedBy   []*acceptance.Aggregator
	Formats      []string            // prefixes
	Mapping      *assemble.FeedRules // or nil
}

// Confuser returns the feed's aggregator that may take one record for another, or nil.
func (r *Rule) Confuser() *acceptance.Aggregator {
	if i := slices.IndexFunc(r.AcceptedBy, (*acceptance.Aggregator).MayConfuse); i >= 0 {
		return r.AcceptedBy[i]
	}
	return nil
}

// KeepMappings returns the rules with an empty mapping for each feed that has lost its own. Its
// records are then still held to the drops and the rights that they had under that.
func KeepMappings(rules []Rule, hadMapping func(feed string) bool) []Rule {
	rules = slices.Clone(rules)
	for i := range rules {
		if rules[i].Mapping == nil && hadMapping(rules[i].Name) {
			rules[i].Mapping = &assemble.FeedRules{Feed: rules[i].Name}
		}
	}
	return rules
}

// Membership has bit i set if a record belongs in the feed of rule i.
type Membership = uint32

// Selector applies rules to records. It is safe for concurrent use.
type Selector struct {
	catalogue *catalogue.Catalogue
	rules     []Rule
	specs     [][]string // of each rule's Sets
}

// NewSelector looks the rules' sets up among those that are or were published. If those
// are all that there are, a set that is not among them is an error: its records would
// go to the wrong aggregator, or to none.
func NewSelector(c *catalogue.Catalogue, rules []Rule, excluded []restrict.Feed, allKnown bool) (*Selector, error) {
	s := &Selector{catalogue: c, rules: rules, specs: make([][]string, len(rules))}
	for i, rule := range rules {
		names := slices.Clone(rule.Sets)
		for _, entry := range excluded[i].Sets {
			names = append(names, entry.Text)
		}
		for n, name := range names {
			specs := c.Tree.Meant(name)
			if allKnown && len(specs) == 0 {
				return nil, fmt.Errorf("%s: the feed %s names %q, which is not the setSpec, the name or the IRI of a set", rule.Place, rule.Name, name)
			}
			if n < len(rule.Sets) {
				s.specs[i] = append(s.specs[i], specs...)
			}
		}
	}
	return s, nil
}

// Absence returns why an object's record is not in feed i, or "" if it is. The function own returns
// the record as the feed would have it, and is called only if the feed's keys leave that in doubt.
func (s *Selector) Absence(i int, o *catalogue.Object, main *edm.Record, own func() *edm.Record) report.Absence {
	rule := &s.rules[i]
	met := s.catalogue.Conditions.Of(o.Thing)
	excludesRights := func(r *edm.Record) bool { return rule.UnlessRights.Fit(r) && met.Meets(rule.UnlessRest) }
	switch {
	case s.catalogue.Restrictions.Keeps(o.Thing, restrict.FeedScope(rule.Name)):
		return report.Excluded
	case excludesRights(main):
		return report.ExcludedRights
	case len(rule.Sets) > 0 && !sets.Overlap(o.Sets, s.specs[i]):
		return report.NotInSets
	case !met.Meets(rule.When):
		return report.NotChosen
	}

	record := own()
	switch {
	case excludesRights(record):
		return report.ExcludedRights
	case rule.WhenRights != nil && !rule.WhenRights.Admit(main) && !rule.WhenRights.Admit(record):
		return report.NotChosen
	}
	var problems []report.Problem
	for _, aggregator := range rule.AcceptedBy {
		problems = append(problems, aggregator.Problems(record)...)
	}
	return report.Rejection(problems...)
}

// Wants reports whether one of some feeds has the main record in a format.
func (s *Selector) Wants(feeds Membership, prefix string) bool {
	for i := range s.rules {
		if rule := &s.rules[i]; feeds&(1<<i) != 0 && rule.Mapping == nil && slices.Contains(rule.Formats, prefix) {
			return true
		}
	}
	return false
}
