// Package restrict decides what is kept back. A harvested record cannot be called back, so
// every feature that keeps something back goes through this one model, and repeats none of it.
//
// A restriction is a thing, a scope and a cause. The [Scope] is what is kept back: the whole
// thing, one of its properties, or its place in a feed. Three rules make tonight's:
//
//  1. Unknown is closed. An access marking that nobody has called open restricts.
//  2. A restriction passes from a whole to its parts.
//  3. A restriction outlives its cause. Last night's stay until a person lifts them, or the
//     data says so in as many words. Absence lifts nothing.
//
// These are the causes, and what ends each when no rule makes it any more:
//
//	cause        made by                                     lifted by a person, or by
//	named        a rule that names the thing or its set      nothing
//	withdrawn    oaisnap withdraw                            nothing
//	marked       its own value, which is not open            a new value that is open by name
//	unmarked     the want of a value that unless asks for    a listed value
//	conditional  a whole's value, under a rule's condition   a new open value on that whole
//	part         a whole that is restricted                  that whole being there, and free
//	member       a set that is restricted                    the same; for a feed, a move to a published set
//	newcomer     being new while a rule is lost              that rule's return
//
// A marked one that no rule made is unknown, and '*' under open lifts it too. One whose cause
// is gone has lapsed. A thing is withheld while a rule makes one of its restrictions, and
// otherwise it is held.
//
// Start at [Questions.Decide], which takes the steps in order.
package restrict

import (
	"fmt"
	"slices"

	"oaisnap/pkg/catalogue/condition"
	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/edm/spelling"
)

// Rules say what to keep back. With the zero value, only unknown markings are.
type Rules struct {
	Identifiers []Entry
	Sets        []Entry
	Values      []Value // withhold what has one of them
	Unless      []Value // withhold what has any other value of their properties
	Open        []Value // are markings that need not hold anything
	// NoInherit lets parts be judged by their own values.
	NoInherit bool

	Drops []Drop // only those with conditions
	Feeds []Feed
	// Through has a line for each setting by which values get to where rules read them, such as an alias.
	Through []string
	// SetProperties are those whose values put a record in a set by a setting.
	SetProperties []string
	// DefaultStatements are those that the defaults of edm:rights give.
	DefaultStatements []string
	// SetsByCondition are the setSpecs of the sets that a record may fall into by losing a value.
	SetsByCondition []string
}

// Entry is a name that a person wrote, and where.
type Entry struct {
	Text     string
	Also     []string // other readings of the same line, which withhold too
	Ignored  []string // the IRIs in its other columns, which do not
	Place    string   // file:line
	Expected bool     // It may match nothing.
}

// Value is a value that a person wrote, and where.
type Value struct {
	Predicate string // an IRI
	Text      string // as in [index.List]
	Place     string // file:line
	Expected  bool   // It may match nothing.
}

// Drop leaves predicates out of the records that meet a condition.
type Drop struct {
	Predicates []string // IRIs
	Condition  *condition.Condition
}

// Feed keeps records out of a feed: those in some sets, and those that meet a condition.
type Feed struct {
	Name      string
	Sets      []Entry
	Condition *condition.Condition // or nil
}

// empty reports whether the rules name nothing to keep back.
func (r *Rules) empty() bool {
	restrictsFeed := func(f Feed) bool { return len(f.Sets) > 0 || f.Condition != nil }
	return len(r.Identifiers)+len(r.Sets)+len(r.Values)+len(r.Unless)+len(r.Drops) == 0 && !slices.ContainsFunc(r.Feeds, restrictsFeed)
}

// Meaning returns a line for each rule about whole things, sorted. Rules that differ only
// in their order, their places or their spelling give the same lines.
func (r *Rules) Meaning() []string {
	lines := []string{fmt.Sprint("inherit ", !r.NoInherit)}
	for _, entry := range r.Identifiers {
		for _, text := range entry.readings() {
			lines = append(lines, identifierRule(text))
		}
	}
	for _, entry := range r.Sets {
		lines = append(lines, setRule(entry.Text))
	}
	for key, values := range map[string][]Value{"": r.Values, "unless ": r.Unless, "open ": r.Open} {
		for _, v := range values {
			lines = append(lines, key+valueRule(v))
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

func (e *Entry) readings() []string { return append([]string{e.Text}, e.Also...) }

// These name a rule in the memory, in whatever way it is spelled.

func identifierRule(text string) string { return "identifier " + spelling.Typed(text) }

func setRule(text string) string { return "set " + spelling.Typed(text) }

func valueRule(v Value) string { return "value " + v.Predicate + " " + spelling.Words(v.Text) }

func conditionRule(c *condition.Condition) string { return "drop " + c.String() }

func openRule(v Value) string { return "open " + valueRule(v) }

// History is what earlier builds left, and what the operator says to it. The zero value
// leaves the decision to the rules alone.
type History struct {
	// Recall returns the note that is remembered under a name, or "". It is nil if
	// nothing is remembered. Like IsTombstone, it is called from many goroutines.
	Recall func(name string) string
	// Older says that an older release left the memory, which does not say whether it has things in it.
	Older bool
	// IsTombstone is nil unless the snapshot is too old to remember why a record was deleted.
	IsTombstone func(identifier string) bool
	// Release names the records, wholes, sets and files that the operator lets go.
	Release []string
	// Approved has the held things of the groups that the operator lets go.
	Approved map[Approval]bool
	// Partial says that the graph is only a part of the catalogue, in which a rule need match nothing.
	Partial bool
}

// Approval is one scope of one thing. It holds for every decision on the same graph.
type Approval struct {
	Thing index.Thing
	Scope Scope
	// Property is that of an unknown marking, in short, if only what goes by that is approved.
	Property string
	Origin   index.Thing // that has the marking
}

func (h *History) recall(name string) string {
	if h.Recall == nil {
		return ""
	}
	return h.Recall(name)
}

// hasThings reports whether the memory may speak of any thing, and not only of rules.
func (h *History) hasThings() bool { return h.Recall != nil && (h.Older || h.Recall(thingsName) != "") }
