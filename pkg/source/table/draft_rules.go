package table

import (
	"slices"

	"oaisnap/pkg/edm"
)

// addRules makes a rule of each column that says who may see a row.
//
// Where the heading says so, the rule lists the open values, so that a new wording cannot leak.
// It goes under exclude.unless, or under open if an empty cell is open too, as under "Private".
// Under any other heading, it lists the words for "private" that the column holds.
// A column that the main table has too gets no rule for an added one, whose open words would speak for the record.
func (k *knowledge) addRules(d *Draft, t, main *drafted) {
	access := &k.Access
	filters := t.Adds && t.givesFiles()
	listsSomeRecords := t.Adds && !filters
	for _, c := range t.survey.columns {
		hasOpen := slices.ContainsFunc(c.values, k.isOpen)
		hasAnswers := slices.ContainsFunc(c.values, access.Yes.fits) || slices.ContainsFunc(c.values, access.No.fits)
		var alsoOpen pattern
		var open, closed []string
		emptyIsOpen := false
		switch {
		case c.Heading == "" || access.OnlySoundsSo.fits(headingWords(c.Heading)), c.access == mayGoEitherWay, c.access == contradicts:
			continue
		case listsSomeRecords && main.survey.has(c.Heading):
			continue
		case listsSomeRecords && !c.access.closesOnYes() && c.access != saysWhich && c.access != maySayWhich:
			continue // A rule under unless would hold the records that it lacks, and a build holds those whose rows are closed.
		case (c.access == saysOpen || c.access == mayBeAFact) && (c.filled == 0 || hasAnswers || hasOpen || c.closed != nil):
			alsoOpen, open = access.Yes, []string{"yes"}
		case c.access == maySayOpen && slices.ContainsFunc(c.values, access.Yes.fits) && !access.Negated.fits(headingWords(c.Heading)):
			alsoOpen, open = access.Yes, []string{"yes"} // Perhaps only the rows to publish are ticked.
		case c.access.closesOnYes():
			alsoOpen, open, closed, emptyIsOpen = access.No, []string{"no"}, []string{"yes"}, true
		case hasOpen && (c.access == saysWhich || c.access == maySayWhich):
			emptyIsOpen = listsSomeRecords
		case c.access == saysWhich:
			open, emptyIsOpen = []string{"public"}, true
		case c.closed != nil && !filters && slices.Contains(t.Unmapped, c): // In a mapped column, "Draft" is a title or a genre.
			t.Unpublished = append(t.Unpublished, Field{From: c.Heading})
			d.Closed = addRule(d.Closed, c.Heading, c.closed)
			if c.access != saysNothing {
				k.openKnownValues(d, c)
			}
			continue
		default:
			continue
		}
		for _, v := range c.values {
			if alsoOpen.fits(v) || k.isOpen(v) && c.access != saysToWhom {
				open = appendNew(open, v)
			} else if c.access.closesOnYes() && access.Yes.fits(v) || k.closedWords(v) == v {
				closed = append(closed, v)
			}
		}

		if filters { // Its rows are files, so they are filtered and not withheld.
			if emptyIsOpen {
				open = append(open, blank)
			}
			t.Where = append(t.Where, Filter{c.Heading, open})
			continue
		}
		if emptyIsOpen {
			d.Open = addRule(d.Open, c.Heading, open)
			d.Closed = addRule(d.Closed, c.Heading, closed)
		} else {
			d.Unless = addRule(d.Unless, c.Heading, open)
		}
		t.Unpublished = append(t.Unpublished, Field{From: c.Heading})
	}
}

// givesFiles reports whether a table's rows have the addresses of files.
func (t *drafted) givesFiles() bool {
	return slices.ContainsFunc(t.Mapped, func(fields []Field) bool {
		p := newProperty(edm.Expand(fields[0].Predicate))
		return p.isFile()
	})
}

// openKnownValues makes a rule under open for a column such as "Status", so that "Draft" can become
// "Done" with no more ado. Values that are known neither as open nor as closed are left to a person.
func (k *knowledge) openKnownValues(d *Draft, c *column) {
	var open, undecided []string
	for _, v := range c.values {
		if k.isOpen(v) || k.Access.Yes.fits(v) || k.Access.Finished.fits(v) {
			open = append(open, v)
		} else if !k.mayClose(c.access, v) {
			undecided = append(undecided, v)
		}
	}
	if open == nil {
		open = []string{"public"} // An empty list would be no rule.
	}
	d.Open = addRule(d.Open, c.Heading, open)
	d.Undecided = addRule(d.Undecided, c.Heading, undecided)
}

// addRule keeps one rule for a heading that several tables have.
func addRule(rules []Filter, heading string, values []string) []Filter {
	for _, v := range values {
		i := slices.IndexFunc(rules, func(rule Filter) bool { return rule.Heading == heading })
		if i < 0 {
			i = len(rules)
			rules = append(rules, Filter{Heading: heading})
		}
		rules[i].Values = appendNew(rules[i].Values, v)
	}
	return rules
}
