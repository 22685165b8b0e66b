package diff

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"oaisnap/pkg/publish/plan"
	"oaisnap/pkg/report"
)

// Cause is one thing that happens to some records.
type Cause struct {
	Records int `json:"records"`
	// What follows the number of records, as in "gain dc:subject".
	What string `json:"what"`
	// Example is the first of their identifiers, and Detail what happens to that one.
	Example string `json:"example"`
	Detail  string `json:"detail,omitempty"`
	// Before and After list the values that the example loses and gains.
	Before, After string `json:"-"`

	sentence bool // What stands by itself, after a colon.
}

// singular has the forms of the verbs that start a cause, for one record.
var singular = map[string]string{"gain": "gains", "lose": "loses", "change": "changes", "are": "is", "come": "comes",
	"move": "moves", "leave": "leaves", "join": "joins", "have": "has"}

// Singular turns what happens to several records into what happens to one.
func Singular(what string) string {
	verb, rest, _ := strings.Cut(what, " ")
	return singular[verb] + " " + rest
}

func (c Cause) String() string {
	records := report.Plural(c.Records, "record")
	switch {
	case c.sentence:
		return records + ": " + c.What
	case c.Records == 1:
		return records + " " + Singular(c.What)
	default:
		return records + " " + c.What
	}
}

// maxReplacements bounds the distinct replacements that are counted. One that many
// records share is among the first so many.
const maxReplacements = 50_000

// causes counts causes from many goroutines.
type causes struct {
	each func(identifier string, differences []Difference)

	mu           sync.Mutex
	general      map[string]*Cause
	replacements map[replacement]*Cause
}

// replacement is one text in place of another. It is a cause of its own if several
// records share it.
type replacement struct{ property, before, after string }

func (c *Cause) add(identifier, before, after string) {
	c.Records++
	if c.Records == 1 || identifier < c.Example {
		c.Example, c.Before, c.After = identifier, before, after
	}
}

func (c *causes) add(what, identifier, before, after string) {
	if c.general[what] == nil {
		c.general[what] = &Cause{What: what}
	}
	c.general[what].add(identifier, before, after)
}

func (c *causes) addDifferences(identifier string, list []Difference) {
	replacements := make([]replacement, len(list))
	for i, d := range list {
		before, after := d.sides()
		replacements[i] = replacement{d.Property, before, after}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.each != nil {
		c.each(identifier, list)
	}
	for _, r := range replacements {
		switch {
		case r.before == "":
			c.add("gain "+r.property, identifier, r.before, r.after)
		case r.after == "":
			c.add("lose "+r.property, identifier, r.before, r.after)
		case c.replacements[r] == nil && len(c.replacements) == maxReplacements:
			c.add("change "+r.property, identifier, r.before, r.after)
		default:
			if c.replacements[r] == nil {
				c.replacements[r] = &Cause{sentence: true}
			}
			c.replacements[r].add(identifier, r.before, r.after)
		}
	}
}

func (c *causes) largestFirst() []Cause {
	var all []Cause
	for r, cause := range c.replacements {
		if cause.Records > 1 {
			cause.What = r.property + " " + inOneLine(r.before, r.after)
			all = append(all, *cause)
		} else {
			c.add("change "+r.property, cause.Example, r.before, r.after)
		}
	}
	for _, cause := range c.general {
		cause.Detail = inOneLine(cause.Before, cause.After)
		all = append(all, *cause)
	}
	slices.SortFunc(all, func(a, b Cause) int { return cmp.Or(b.Records-a.Records, cmp.Compare(a.What, b.What)) })
	return all
}

// Event says what happens to a record, apart from changes to its values, or returns "".
// Its verb is in the plural.
func Event(c *plan.Change) string {
	switch {
	case c.Kind == plan.Added:
		return "are added"
	case c.Kind == plan.Restored:
		return "come back"
	case c.Kind == plan.Restamped:
		return "are stamped again"
	case c.Kind == plan.Deleted && c.Reason == plan.LeftFeed:
		return "leave the feed"
	case c.Kind == plan.Deleted:
		return "are " + c.Reason.String()
	case c.Kind != plan.Changed:
		return ""
	case c.ChangesSets():
		left := strings.Join(plan.Outside(c.Old.Sets, c.Record.Sets), ", ")
		joined := strings.Join(plan.Outside(c.Record.Sets, c.Old.Sets), ", ")
		if left == "" {
			return "join the set " + joined
		}
		if joined == "" {
			return "leave the set " + left
		}
		return "move from the set " + left + " to " + joined
	case c.Edit == nil:
		return "change for a cause that is lost with the old page"
	case c.Edit.Properties != nil:
		return ""
	case slices.Equal(c.Old.Fingerprints, c.Record.Fingerprints):
		return "have a later modification date"
	default:
		return "change in markup, or in the order of values"
	}
}
