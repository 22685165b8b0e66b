// Package condition limits a rule to some records: those in a set, or those with a value
// of their own or of their whole's. [Evaluate] sorts a catalogue's objects into cases, so
// that a later stage only has to look a record's case up.
package condition

import (
	"cmp"
	"slices"
	"strings"

	"oaisnap/pkg/catalogue/index"
)

// Condition is met by a record that passes When and does not pass Unless. Either
// may be nil.
type Condition struct {
	When, Unless *Test
	// Protects says that the rule keeps something back. Its When then has [index.Closing]
	// lists and its Unless [index.Opening] ones, so a doubtful record meets the condition.
	Protects bool
	// Grants says that the rule is an open default of edm:rights, so it is Unless that keeps something back.
	Grants bool
	// Answers are the words about rights that a default of edm:rights is for. They are not in
	// When, since they may stand on a record's files too.
	Answers []string
	Place   string // file:line
}

// Test is passed by a record that is in one of the sets, if there are any, and is listed
// in each of the lists.
type Test struct {
	Sets   []string // by any of their names
	Values []*index.List
}

// String returns the same text for conditions that ask the same.
func (c *Condition) String() string {
	if c == nil {
		return ""
	}
	parts := []string{strings.Join(c.Answers, "\t")}
	for _, test := range [...]*Test{c.When, c.Unless} {
		var lines []string
		if test != nil {
			lines = slices.Clone(test.Sets)
			for _, list := range test.Values {
				lines = append(lines, list.Predicate+"\t"+strings.Join(slices.Sorted(slices.Values(list.Texts)), "\t"))
			}
		}
		slices.Sort(lines)
		parts = append(parts, strings.Join(lines, "\n"))
	}
	return strings.Join(parts, "\f")
}

// AsksForOneValue reports whether the values of one property alone decide the condition.
func (c *Condition) AsksForOneValue() bool {
	test := cmp.Or(c.When, c.Unless)
	return (c.When == nil || c.Unless == nil) && len(test.Sets) == 0 && len(test.Values) == 1
}

// AsksFor reports whether the When of a condition, which may be nil, names just these words.
func (c *Condition) AsksFor(words string) bool {
	isSame := func(text string) bool { return text != index.AnyText && index.DigestOf(text) == index.DigestOf(words) }
	return c != nil && c.When != nil && slices.ContainsFunc(c.When.Values, func(list *index.List) bool { return slices.ContainsFunc(list.Texts, isSame) })
}

// Lists returns those of some conditions.
func Lists(conditions []*Condition) (lists []*index.List) {
	for _, c := range conditions {
		for _, test := range [...]*Test{c.When, c.Unless} {
			if test != nil {
				lists = append(lists, test.Values...)
			}
		}
	}
	return lists
}

// Case is the conditions that a record meets. Records that meet the same ones share it.
// The nil Case meets none.
type Case struct {
	Met []*Condition // in the order that Evaluate was given
}

// Meets reports whether the records of the case meet a condition. All meet a nil one.
func (c *Case) Meets(condition *Condition) bool {
	return condition == nil || c != nil && slices.Contains(c.Met, condition)
}
