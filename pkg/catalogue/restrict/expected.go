package restrict

import (
	"slices"
	"strings"

	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/catalogue/sets"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/oai"
)

// A rule may withhold a name before anything has it. The name is then noted, in case the rule is lost by that time.

// expected is the note on such a name.
var expected = remembered{restriction: namedRestriction, marks: 1}

func (n note) isExpected() bool { return slices.Equal(n.restrictions, []remembered{expected}) }

// rememberExpected notes the names that are yet to come, and forgets those that have.
func (d *decision) rememberExpected(m *memo) {
	expect := func(entry Entry, rule string, names ...string) {
		for _, name := range names {
			switch note := d.history.recall(name); {
			case entry.Expected && !d.hasMatched(rule) && note == "":
				m.set(name, []remembered{expected})
			case d.matched[rule] && parseNote(note).isExpected():
				m.set(name, nil)
			}
		}
	}
	for _, entry := range d.rules.Identifiers {
		key := index.Key(entry.Text)
		expect(entry, identifierRule(entry.Text), key, aliasName(key, true), aliasName(key, false))
	}
	for _, entry := range d.rules.Sets {
		if edm.IsHTTP(entry.Text) {
			expect(entry, setRule(entry.Text), index.Key(entry.Text))
		} else if !strings.ContainsAny(entry.Text, ":/#=") { // Only a plain name tells its setSpec.
			expect(entry, setRule(entry.Text), index.SetKey(sets.Ending(entry.Text)))
		}
	}
}

// recallExpectedSets finds the new sets that were expected by their name, or by the end of their setSpec.
func (d *decision) recallExpectedSets() {
	for _, set := range d.Tree.Outlines() {
		isExpected := func(spec string) bool { return parseNote(d.history.recall(index.SetKey(spec))).isExpected() }
		if set.New && (isExpected(oai.LastSegment(set.Spec)) || isExpected(sets.Ending(set.Name))) {
			t := d.thing(d.Index.Set(set.Spec))
			t.before = append(t.before, remembered{restriction: namedRestriction})
		}
	}
}
