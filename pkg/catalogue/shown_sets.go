package catalogue

import (
	"cmp"
	"slices"
	"strings"

	"oaisnap/pkg/catalogue/condition"
	"oaisnap/pkg/catalogue/sets"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/oai"
	"oaisnap/pkg/report"
	"oaisnap/pkg/source/edmgraph"
	"oaisnap/pkg/source/graph"
)

// This file has what may be shown of the sets, once the restrictions are known.

// leaveHiddenSets takes records out of the sets that only a withheld value of theirs names, or
// one that is dropped from them under a condition.
func (c *Catalogue) leaveHiddenSets(finder *sets.Finder, rules *Rules) error {
	if len(c.Tree.Outlines()) == 0 || !c.Graph.HidesValues() && !c.Restrictions.KeepsAnything() {
		return nil
	}
	reader := c.Graph.NewReader()
	skippedBy := map[string]map[graph.Predicate]bool{"": nil} // by what is dropped
	for i := range c.Objects {
		o := &c.Objects[i]
		dropped := c.Restrictions.Dropped(o.Thing)
		key := strings.Join(dropped, " ")
		skipped, known := skippedBy[key]
		if !known {
			skipped = c.droppedSetProperties(dropped)
			skippedBy[key] = skipped
		}
		if len(o.Sets) == 0 || !c.Graph.HidesValues() && len(skipped) == 0 {
			continue
		}
		mentions, _ := finder.Mentions(reader, reader.Core(o.Subject), skipped)
		specs, err := c.Tree.SpecsOf(o.IRI, mentions)
		if err == nil {
			o.Sets, err = c.Tree.Join(o.IRI, specs, rules.setsOf(c.Conditions.Of(o.Thing)))
		}
		if err != nil {
			return err
		}
	}
	return reader.Err()
}

// droppedSetProperties returns the predicates that name sets, and that some more drops take away.
func (c *Catalogue) droppedSetProperties(dropped []string) map[graph.Predicate]bool {
	predicates := map[graph.Predicate]bool{}
	for i, p := range c.Graph.Barring(dropped).Predicates {
		namesSet := i < len(c.NamesSet) && c.NamesSet[i] || p.Property == edm.IsPartOf
		if namesSet && p.Dropped && !c.Graph.Predicates[i].Dropped {
			predicates[graph.Predicate(i)] = true
		}
	}
	return predicates
}

// leaveUnpublishableSets takes published records out of the withheld sets that were never published.
func (c *Catalogue) leaveUnpublishableSets() (err error) {
	left := c.Tree.Unpublishable(c.Restrictions.Sets)
	if len(left) == 0 {
		return nil
	}
	for _, i := range c.Published {
		o := &c.Objects[i]
		o.Sets, err = c.Tree.Leave(o.IRI, o.Sets, left)
		if err != nil {
			return err
		}
	}
	return nil
}

// rewriterOfSets returns [sets.Texts.Rewrite]. A set meets each condition that one of its records does.
func (c *Catalogue) rewriterOfSets(rewrites []Rewrite) func(spec string, p edm.Property, text string) string {
	type caseInSet struct {
		spec string
		of   *condition.Case
	}
	seen := map[caseInSet]bool{}
	cases := map[string][]*condition.Case{} // by setSpec
	for i := 0; len(rewrites) > 0 && i < len(c.Objects); i++ {
		of := c.Conditions.Of(c.Objects[i].Thing)
		for _, spec := range c.Objects[i].Sets {
			if of == nil || seen[caseInSet{spec, of}] {
				continue
			}
			seen[caseInSet{spec, of}] = true
			for _, within := range oai.WithAncestors([]string{spec}) {
				cases[within] = append(cases[within], of)
			}
		}
	}

	return func(spec string, p edm.Property, text string) string {
		for _, rule := range rewrites {
			meets := func(of *condition.Case) bool { return of.Meets(rule.Condition) }
			if text != "" && slices.Contains(rule.Properties, p) && (rule.Condition == nil || slices.ContainsFunc(cases[spec], meets)) {
				text, _ = rule.Pattern.Apply(text)
			}
		}
		return edm.CleanText(text)
	}
}

// listSets finds the sets to publish. A set lacks what is dropped from its collection.
func (c *Catalogue) listSets(rules *Rules, tally *report.Tally) (err error) {
	reader := c.Graph.NewReader()
	describe := func(iri string) (*edmgraph.Graph, graph.Node) {
		reader.Release()
		if dropped := c.Restrictions.DroppedFrom(iri); dropped != nil {
			return c.Graph.Barring(dropped), reader.Describe(iri)
		}
		return c.Graph, reader.Describe(iri)
	}
	shown := sets.Texts{Describe: describe, Rewrite: c.rewriterOfSets(rules.Rewrites)}
	c.Sets, err = c.Tree.List(populatedSets(c.Objects), c.Restrictions.Sets, shown, tally)
	c.Concealed = c.Tree.Concealed(c.Sets, c.Restrictions.Sets)
	return cmp.Or(reader.Err(), err)
}
