package restrict

import (
	"context"
	"slices"
	"strings"

	"oaisnap/pkg/catalogue/condition"
	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/edm/spelling"
	"oaisnap/pkg/report"
	"oaisnap/pkg/source/edmgraph"
	"oaisnap/pkg/source/graph"
	"oaisnap/pkg/source/rdf"
)

// hasMatched reports whether a rule matches tonight, or has on another night.
func (d *decision) hasMatched(rule string) bool {
	return d.matched[rule] || d.history.recall(matchedName(rule)) != ""
}

// rememberListedLinks looks, if some line of the identifiers has never matched, for links to
// what it names: an agent or a file that the graph says nothing of.
func (d *decision) rememberListedLinks(ctx context.Context, m *memo) error {
	rules := map[string]string{} // by each reading of the line
	wanted := false
	for _, entry := range d.rules.Identifiers {
		rule := identifierRule(entry.Text)
		// The line for a record that was withdrawn has not matched, but the record is remembered.
		if !d.hasMatched(rule) && Remembered(entry.Text, d.history.recall) {
			d.matched[rule] = true
			d.come[rule] = true
		}
		if d.hasMatched(rule) {
			continue
		}
		wanted = wanted || !entry.Expected
		for _, text := range entry.readings() {
			rules[spelling.Typed(text)] = rule
		}
	}
	if !wanted || d.history.Partial {
		return nil
	}

	var found []map[string]bool
	err := d.Graph.EachNode(ctx, func(*edmgraph.Reader) func(graph.Node) {
		keys := map[string]bool{}
		found = append(found, keys)
		return func(n graph.Node) {
			for i := range n.Statements {
				st := &n.Statements[i]
				// To match the graph or the class of records would be to withhold none of them.
				isLink := st.Kind == rdf.IRI && st.Predicate > graph.InFile && d.Graph.Property(st) != edm.RDFType
				name := st.Name()
				if d.Graph.Predicate(st).IRI == edmgraph.TakenFrom {
					name, isLink = edmgraph.TakenSource(st.Value), true
				}
				if isLink && rules[spelling.Typed(name)] != "" {
					keys[strings.Clone(index.Key(name))] = true
				}
			}
		}
	})
	for _, keys := range found {
		for key := range keys {
			d.matched[rules[strings.ToLower(key)]] = true
			m.hide(index.Name{Key: key})
			m.set(key, []remembered{{restriction: namedRestriction}})
		}
	}
	return err
}

// isMetOnceFinished reports whether a condition asks only for a statement that a default gives or a main file has.
func (d *decision) isMetOnceFinished(c *condition.Condition) bool {
	if c.When == nil || len(c.When.Sets) > 0 || len(c.When.Values) != 1 || !isOfStatements(c.When.Values[0]) {
		return false
	}
	list := c.When.Values[0]
	if slices.ContainsFunc(d.rules.DefaultStatements, condition.NewStatements(list.Texts).HaveText) {
		return true
	}
	stated := map[string]bool{} // the keys of what has the statement
	for t := index.Thing(len(d.IsRecord)); int(t) < d.Index.Len(); t++ {
		if d.Index.TestOwn(t, list) == index.Listed {
			stated[strings.Clone(index.Key(d.Index.Core(d.reader, t).Object.Name))] = true
		}
	}
	isStated := func(file index.Name) bool { return stated[file.Key] }
	for t := index.Thing(0); len(stated) > 0 && d.Index.IsObject(t); t++ {
		if slices.ContainsFunc(d.filesOf(t, d.Index.Core(d.reader, t))[edm.IsShownBy], isStated) {
			return true
		}
	}
	return false
}

// countUnmatched adds the rules that match to some notes, and counts those that never have. One
// that has only stopped matching is no fault: its records may have left the catalogue.
func (d *decision) countUnmatched(notes map[string]string) {
	scopes := d.scopesByCondition()
	for c, ofRule := range scopes {
		rule := conditionRule(c)
		isOfFeed := strings.HasPrefix(string(ofRule[0]), feedScope)
		d.matched[rule] = d.hasMatched(rule) || d.met[c] || !isOfFeed && d.isMetOnceFinished(c)
		if d.met[c] || c.When == nil || d.history.Partial || len(d.IsRecord) == 0 {
			continue
		}
		isFault := !d.matched[rule]
		if isOfFeed {
			// A feed may well rule out a statement that no record has yet, or that only a default gives.
			isFault = isFault && !slices.ContainsFunc(c.When.Values, isOfStatements)
		} else {
			// A drop that no record meets any more is a fault only while it leaves records held: its words have then changed.
			isHeld := func(t *thing) bool { return d.isRecord(t.number) && t.reason(ofRule[0]) == Held }
			isFault = isFault || slices.ContainsFunc(d.inOrder(), isHeld)
		}
		if isFault {
			d.tally.Add(c.Place, report.UnmatchedCondition.Of("", ""))
		}
	}

	for _, v := range d.rules.Open {
		d.matched[openRule(v)] = len(scopes) > 0
	}
	for rule, matches := range d.matched {
		if matches && d.history.recall(matchedName(rule)) == "" {
			notes[matchedName(rule)] = present
		}
	}
	count := func(rule string, expected bool, place string, problem report.Problem) {
		if !expected && !d.history.Partial && !d.hasMatched(rule) {
			d.tally.Add(place, problem)
		}
	}
	for _, entry := range d.rules.Identifiers {
		count(identifierRule(entry.Text), entry.Expected, entry.Place, report.UnmatchedExclusion.Of("", entry.Text))
	}
	for _, entry := range d.rules.Sets {
		count(setRule(entry.Text), entry.Expected, entry.Place, report.UnmatchedExclusion.Of("", entry.Text))
	}
	for _, v := range d.rules.Values {
		count(valueRule(v), v.Expected, v.Place, report.UnmatchedExclusion.Of(edm.Compact(v.Predicate), v.Text))
	}
}
