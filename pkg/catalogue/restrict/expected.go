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
		if name := nameOfExpectedSet(entry.Text); name != "" {
			expect(entry, setRule(entry.Text), name)
		}
	}
	for _, name := range d.arrivedSets {
		m.set(name, nil)
	}
}

// nameOfExpectedSet returns that of the note on a set that a person names, or "" if nothing tells it.
func nameOfExpectedSet(text string) string {
	switch {
	case edm.IsHTTP(text):
		return index.Key(text)
	case strings.ContainsAny(text, ":/#="):
		return ""
	}
	return index.SetKey(sets.Ending(text))
}

// recallExpectedSets finds the new sets that a lost rule expected by their name, or by the end of their setSpec.
func (d *decision) recallExpectedSets() {
	isOfARule := map[string]bool{}
	for _, entry := range d.rules.Sets {
		isOfARule[nameOfExpectedSet(entry.Text)] = true
	}
	for _, set := range d.Tree.Outlines() {
		if !set.New {
			continue
		}
		for _, name := range [...]string{index.SetKey(oai.LastSegment(set.Spec)), nameOfExpectedSet(set.Name)} {
			if !isOfARule[name] && parseNote(d.history.recall(name)).isExpected() {
				t := d.thing(d.Index.Set(set.Spec))
				t.before = append(t.before, remembered{restriction: namedRestriction})
				d.arrivedSets = append(d.arrivedSets, name)
			}
		}
	}
}
