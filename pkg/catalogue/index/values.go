package index

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"oaisnap/pkg/edm"
	"oaisnap/pkg/edm/spelling"
	"oaisnap/pkg/source/edmgraph"
)

// AnyText is the text that every value fits.
const AnyText = "*"

// List is the values of a property that a rule names. Letter case, spacing, punctuation and
// markup never count, nor does the spelling of an IRI. A list or container stands for its
// members, a link for its labels too, and an empty text is no value.
type List struct {
	Predicate string   // an IRI
	Texts     []string // words, IRIs or [AnyText]
	Digest    uint64   // if it is not zero, that of one more text, as [DigestOf] gives it
	Fit       Fit
}

// DigestOf stands for a text of a [List], in any spelling.
func DigestOf(text string) uint64 {
	if text != AnyText {
		text = spelling.Words(text)
	}
	return xxh3.HashString(text)
}

// Fit says what it takes for a thing to be [Listed].
type Fit uint8

const (
	// Some asks that one of its values be in the list. A thing with no value has those of
	// its nearest wholes.
	Some Fit = iota
	// Opening is for a list that lets things out. It asks that all those values be in the
	// list, and of a link that its IRI be, or all its labels in one language.
	Opening
	// Closing is for a list that keeps things back. It asks only that a value start with
	// the words of one in the list, on the thing or on any whole above it.
	Closing
	// Replacing is for a list with no texts, whose property any new rights statement that is known opens, as [Marks] tell.
	Replacing
)

// Outcome is what a test finds.
type Outcome uint8

// The outcomes. A [Closing] list never gives Unlisted.
const (
	Absent Outcome = iota
	Listed
	Unlisted
)

var (
	accessRights       = edm.Expand("dcterms:accessRights")
	rightsStatement    = edm.Expand("edm:rights")
	conditionsOfAccess = edm.Expand("schema:conditionsOfAccess")
)

// Property returns the same IRI for the predicates that rules take for one. That is wider
// than [edm.MainTwin], since data and rules also have terms in the wrong namespace, such as
// dc:accessRights.
func Property(predicate string) string {
	predicate = edm.MainTwin(predicate)
	if predicate == conditionsOfAccess {
		predicate = accessRights
	}
	if local, found := strings.CutPrefix(predicate, edm.Namespaces["dc"]); found && edm.PropertyOf(predicate) == 0 {
		return edm.Namespaces["dcterms"] + local
	}
	return predicate
}

// Reads reports whether a list is held against the values of a predicate of the data.
func (l *List) Reads(p *edmgraph.Predicate) bool {
	return standsFor(p, Property(l.Predicate)) || l.Fit == Closing && isPublishedAlike(p, Property(l.Predicate))
}

// ReadBy returns a function that reports whether any of some lists reads a predicate. It reuses the slice.
func ReadBy(lists []*List) func(*edmgraph.Predicate) bool {
	// Thousands of rules name only a few properties.
	slices.SortFunc(lists, func(a, b *List) int {
		return cmp.Or(cmp.Compare(a.Predicate, b.Predicate), cmp.Compare(a.Fit, b.Fit))
	})
	lists = slices.CompactFunc(lists, func(a, b *List) bool { return a.Predicate == b.Predicate && a.Fit == b.Fit })
	return func(p *edmgraph.Predicate) bool {
		return slices.ContainsFunc(lists, func(list *List) bool { return list.Reads(p) })
	}
}

// standsFor reports whether a predicate of the data is a property, or has it as its alias.
func standsFor(p *edmgraph.Predicate, property string) bool {
	if property == edmgraph.OtherColumns {
		return strings.HasPrefix(p.IRI, property)
	}
	return Property(p.IRI) == property || p.Property != 0 && Property(edm.Expand(p.Property.String())) == property
}

// isPublishedAlike reports whether words that close under a property close under a predicate
// too: those of dc:rights under its narrower properties, those of dcterms:accessRights under dc:rights,
// and those of edm:rights wherever a record may take its statement from.
func isPublishedAlike(p *edmgraph.Predicate, property string) bool {
	if property == rightsStatement {
		return p.OfRights
	}
	if property == accessRights {
		return standsFor(p, edm.Expand("dc:rights"))
	}
	return p.Broad != p.Property && edm.Expand(p.Broad.String()) == property
}

// Test says whether a thing has the values of a list, and which thing that goes by: itself or
// a whole above it. The list must be one of [Options.Lists].
func (x *Index) Test(t Thing, list *List) (_ Outcome, on Thing) {
	place := x.columns.places[list]
	if place.column.inherited == nil {
		return Absent, t
	}
	inherited := place.column.inherited[t]
	if inherited.finding == 0 {
		return Absent, t
	}
	return place.column.findings[inherited.finding].outcome(place.number, list.Fit), inherited.on
}

// TestOwn is [Index.Test] for a thing's own values alone.
func (x *Index) TestOwn(t Thing, list *List) Outcome {
	place := x.columns.places[list]
	return place.column.ownFinding(t).outcome(place.number, list.Fit)
}

// Holders returns the things that give a thing an outcome, which it must have: itself if its
// own values do, and one by way of each whole that has a say.
func (x *Index) Holders(t Thing, list *List, outcome Outcome) (holders []Thing) {
	if x.TestOwn(t, list) == outcome {
		holders = append(holders, t)
		if list.Fit != Closing {
			return holders
		}
	}
	for _, tie := range x.Wholes(t) {
		inherited, on := x.Test(tie.Thing, list)
		if x.TestOwn(tie.Thing, list) == outcome {
			on = tie.Thing
		}
		if inherited == outcome && (list.Fit == Closing || tie.Kind.PassesValues()) {
			holders = append(holders, on)
		}
	}
	return holders
}

// Fitted yields each list that has one of a thing's own values. With inherited it goes by
// those of its wholes too, as [Index.Test] does.
func (x *Index) Fitted(t Thing, inherited bool) iter.Seq[*List] {
	return func(yield func(*List) bool) {
		for _, c := range x.columns.inUse {
			number := c.own[t]
			if inherited {
				number = c.inherited[t].finding
			}
			for _, list := range c.findings[number].some {
				if !yield(c.lists[list]) {
					return
				}
			}
		}
	}
}

// AppendOutcomes appends bytes that are the same for two things only if every test finds the same of both.
func (x *Index) AppendOutcomes(dst []byte, t Thing) []byte {
	for _, c := range x.columns.inUse {
		dst = appendNumber(dst, c.inherited[t].finding)
	}
	return dst
}

// Marks sums up a thing's own values of a property. Each value sets two bits of a mask, which
// is enough to tell on another night that there is a new one.
type Marks struct {
	All    uint64
	Opened uint64 // for the values that an [Opening] list has by name
	Worded uint64 // is like All, but also changes with the labels of a link
	Open   bool   // There are values, and all are opened.
}

// Standing returns the marks of the values that cannot say on a later night that a thing has been opened.
// Those are the open ones or, if there are several, all: to lose the one that closed says nothing new.
func (m Marks) Standing() uint64 {
	const bitsOfOneValue = 2
	if bits.OnesCount64(m.All) > bitsOfOneValue {
		return m.All
	}
	return m.Opened
}

// Mark returns the two bits that stand for a hash.
func Mark(hash uint64) uint64 { return 1<<(hash%64) | 1<<(hash>>6%64) }

// Marks returns those of a thing for a property, as [Property] spells it. They are zero
// unless an [Opening] list has that property.
func (x *Index) Marks(t Thing, property string) Marks {
	c := x.columns.byProperty[columnKey{property: property}]
	if c == nil {
		return Marks{}
	}
	return c.ownFinding(t).marks
}

// InheritedMarks is [Index.Marks] for the values that [Index.Test] goes by.
func (x *Index) InheritedMarks(t Thing, property string) Marks {
	c := x.columns.byProperty[columnKey{property: property}]
	if c == nil || c.inherited == nil {
		return Marks{}
	}
	return c.findings[c.inherited[t].finding].marks
}

// UnlistedValues returns the values of a core that an [Opening] list lacks, as a person
// would write them in it.
func (x *Index) UnlistedValues(reader *edmgraph.Reader, core *edmgraph.Core, list *List) (texts []string) {
	place := x.columns.places[list]
	for n := range reader.WithProxies(core) {
		for i := range n.Statements {
			if !list.Reads(x.graph.Predicate(&n.Statements[i])) {
				continue
			}
			for _, value := range reader.Values(&n.Statements[i]) {
				if place.column.judge(reader, value).outcome(place.number, Opening) == Unlisted {
					texts = append(texts, strings.Clone(cmp.Or(wording(reader, value), AnyText))) // Nothing else lists a blank node with no label.
				}
			}
		}
	}
	slices.Sort(texts)
	return slices.Compact(texts)
}

// Wording is a value or its label, as [spelling.Words] has it.
type Wording struct {
	Words string
	IsOwn bool // It stands under the property itself, and not under one that is published alike.
}

// Wordings returns a function that gives what a [Closing] list of a property would read of a core.
func (x *Index) Wordings(property string) func(*edmgraph.Reader, *edmgraph.Core) []Wording {
	list := List{Predicate: property, Fit: Closing}
	reads := x.graph.Select(list.Reads)
	return func(reader *edmgraph.Reader, core *edmgraph.Core) (all []Wording) {
		for n := range reader.WithProxies(core) {
			for i := range n.Statements {
				st := &n.Statements[i]
				if !reads[st.Predicate] {
					continue
				}
				for _, value := range reader.Values(st) {
					for _, text := range closingTexts(reader, value) {
						all = append(all, Wording{Words: spelling.Words(text), IsOwn: standsFor(x.graph.Predicate(st), property)})
					}
				}
			}
		}
		return all
	}
}
