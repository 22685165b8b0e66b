package index

import (
	"cmp"
	"encoding/binary"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/zeebo/xxh3"

	"oaisnap/pkg/edm"
	"oaisnap/pkg/edm/rights"
	"oaisnap/pkg/edm/spelling"
	"oaisnap/pkg/source/edmgraph"
	"oaisnap/pkg/source/graph"
	"oaisnap/pkg/source/rdf"
)

// A column holds all the lists of one property, and what each thing's values make of them.
// A value is looked up once for all those lists, so time does not grow with their number.
type column struct {
	closing   bool // Its lists are all [Closing], or else none is.
	opening   bool // One of its lists is [Opening].
	replacing bool // One is [Replacing].

	lists     []*List
	byWords   map[uint64][]int32 // the numbers of the lists that have each text, by its [DigestOf]
	anything  []int32            // and of those that have [AnyText]
	mostWords int                // in any text

	mu       sync.Mutex // guards the next two while the index is built
	findings []finding  // each different one once; the first is that of no value
	numbers  map[string]int32

	own       []int32 // the number of each thing's finding; nil if the graph lacks the property
	inherited []inheritance
}

// finding is what some values make of a column's lists.
type finding struct {
	hasValues bool
	some, all []int32 // the lists that have one of the values, and all of them; sorted
	marks     Marks
}

// inheritance is a thing's finding with those of its wholes, and a thing that gave it.
type inheritance struct {
	finding int32
	on      Thing
}

type columns struct {
	byProperty map[columnKey]*column
	places     map[*List]listPlace
	inUse      []*column
	readers    [][]columnReader // by graph.Predicate
}

type columnKey struct {
	property string
	closing  bool
}

type listPlace struct {
	column *column
	number int32
}

// columnReader is a column that reads a predicate.
type columnReader struct {
	column int // in inUse
	// alike says that the predicate is not the column's own. Having any edm:rights is
	// not what a rule means by having any dc:rights.
	alike bool
}

func newColumns(g *edmgraph.Graph, lists []*List) *columns {
	cs := &columns{byProperty: map[columnKey]*column{}, places: map[*List]listPlace{}, readers: make([][]columnReader, len(g.Predicates))}
	for _, list := range lists {
		key := columnKey{property: Property(list.Predicate), closing: list.Fit == Closing}
		c := cs.byProperty[key]
		if c == nil {
			c = &column{closing: key.closing, byWords: map[uint64][]int32{}, findings: []finding{{}}, numbers: map[string]int32{}}
			cs.byProperty[key] = c
			cs.bind(g, c, list)
		}
		cs.places[list] = listPlace{column: c, number: c.add(list)}
	}
	return cs
}

// bind puts a column to use if the graph has a predicate that its first list reads.
func (cs *columns) bind(g *edmgraph.Graph, c *column, first *List) {
	used := false
	for i := range g.Predicates {
		if p := &g.Predicates[i]; first.Reads(p) {
			used = true
			cs.readers[i] = append(cs.readers[i], columnReader{column: len(cs.inUse), alike: !standsFor(p, Property(first.Predicate))})
		}
	}
	if used {
		cs.inUse = append(cs.inUse, c)
	}
}

func (c *column) add(list *List) int32 {
	number := int32(len(c.lists))
	c.lists = append(c.lists, list)
	c.opening = c.opening || list.Fit == Opening
	c.replacing = c.replacing || list.Fit == Replacing
	add := func(digest uint64, words int) {
		if digest == DigestOf(AnyText) {
			c.anything = append(c.anything, number)
		} else {
			c.byWords[digest] = append(c.byWords[digest], number)
			c.mostWords = max(c.mostWords, words)
		}
	}
	for _, text := range list.Texts {
		add(DigestOf(text), 1+strings.Count(spelling.Words(text), " "))
		if link := rights.Recognise(text); c.closing && link != "" {
			add(DigestOf(link), 1)
		}
	}
	if list.Digest != 0 {
		add(list.Digest, math.MaxInt)
	}
	return number
}

// hasOwnValue reports whether a thing itself has a value that some list asks about.
func (cs *columns) hasOwnValue(t Thing) bool {
	return slices.ContainsFunc(cs.inUse, func(c *column) bool { return c.own[t] != 0 })
}

func (c *column) ownFinding(t Thing) *finding {
	if c.own == nil {
		return &c.findings[0]
	}
	return &c.findings[c.own[t]]
}

func (f finding) outcome(list int32, fit Fit) Outcome {
	lists := f.some
	if fit == Opening {
		lists = f.all
	}
	switch _, listed := slices.BinarySearch(lists, list); {
	case listed:
		return Listed
	case f.hasValues && fit != Closing:
		return Unlisted
	}
	return Absent
}

// with returns the finding for the values of both.
func (f finding) with(other finding) finding {
	if !f.hasValues {
		return other
	}
	if !other.hasValues {
		return f
	}
	lacking := func(list int32) bool {
		_, found := slices.BinarySearch(other.all, list)
		return !found
	}
	return finding{
		hasValues: true,
		some:      sortedOnce(slices.Concat(f.some, other.some)),
		all:       slices.DeleteFunc(slices.Clone(f.all), lacking),
		marks: Marks{
			All:    f.marks.All | other.marks.All,
			Worded: f.marks.Worded | other.marks.Worded,
			Opened: f.marks.Opened | other.marks.Opened,
			Open:   f.marks.Open && other.marks.Open,
		},
	}
}

func sortedOnce(lists []int32) []int32 {
	slices.Sort(lists)
	return slices.Compact(lists)
}

// judge returns the finding for one value, which is no list.
func (c *column) judge(reader *edmgraph.Reader, value *graph.Statement) finding {
	text := textOf(value)
	if value.Kind == rdf.Literal && text == "" {
		return finding{}
	}
	var named []int32
	if c.closing {
		for _, text := range closingTexts(reader, value) {
			named = append(named, c.listsWith(text)...)
			if link := rights.Recognise(text); link != "" {
				named = append(named, c.listsWith(link)...)
			}
		}
	}
	if !c.closing && value.Kind != rdf.Blank {
		named = c.listsWith(text)
	}
	if !c.closing && value.Kind != rdf.Literal {
		named = append(named, c.listsWithLabels(reader, reader.Describe(value.Name()))...)
	}

	f := finding{hasValues: true, some: sortedOnce(slices.Concat(named, c.anything))}
	f.all = f.some
	if c.closing && len(f.some) == 0 {
		return finding{}
	}
	if c.opening || c.replacing {
		statement := rights.Recognise(text)
		f.marks.All = Mark(xxh3.HashString(spelling.Words(cmp.Or(statement, wording(reader, value)))))
		f.marks.Worded = f.marks.All
		if labels := labelsOf(reader, value); labels != "" {
			f.marks.Worded = Mark(xxh3.HashString(spelling.Words(text + " " + labels)))
		}
		f.marks.Open = c.replacing && statement != "" || slices.ContainsFunc(named, func(list int32) bool { return c.lists[list].Fit == Opening })
	}
	if f.marks.Open {
		f.marks.Opened = f.marks.All
	}
	return f
}

// labelsOf returns the words of all the labels of a link, or "".
func labelsOf(reader *edmgraph.Reader, value *graph.Statement) (words string) {
	if value.Kind == rdf.IRI {
		for _, label := range reader.Graph.Labels(reader.Describe(value.Name())) {
			words += " " + label.Text
		}
	}
	return words
}

// listsWith returns the lists that have a text or, if they close, its first words.
func (c *column) listsWith(text string) []int32 {
	words := spelling.Words(text)
	lists := slices.Clone(c.byWords[xxh3.HashString(words)])
	for end, count := 0, 0; c.closing && count < c.mostWords; count++ {
		space := strings.IndexByte(words[end:], ' ')
		if space < 0 {
			break
		}
		lists = append(lists, c.byWords[xxh3.HashString(words[:end+space])]...)
		end += space + 1
	}
	return lists
}

// closingTexts returns those that a [Closing] list is held against: a value's own, its pieces, and every label of a link.
func closingTexts(reader *edmgraph.Reader, value *graph.Statement) (texts []string) {
	if text := textOf(value); value.Kind != rdf.Blank && text != "" {
		texts = append(texts, text)
	}
	if value.Kind == rdf.Literal {
		if len(texts) > 0 && strings.ContainsAny(texts[0], spelling.Separators) {
			texts = append(texts, spelling.Pieces(texts[0])...)
		}
		return alsoWithoutEmoji(texts)
	}
	n := reader.Describe(value.Name())
	for i := range n.Statements {
		if st := &n.Statements[i]; st.Kind != rdf.Blank && slices.Contains(edm.LabelProperties, reader.Graph.Property(st)) {
			texts = append(texts, textOf(st))
		}
	}
	return alsoWithoutEmoji(texts)
}

// leadingEmoji fits those that end in a variation selector, which makes a word of them.
var leadingEmoji = regexp.MustCompile(`^(\PL*.[\x{FE0E}\x{FE0F}]\pM*)+`)

// alsoWithoutEmoji adds what follows the emoji of each text, so that they do not hide its first word.
func alsoWithoutEmoji(texts []string) []string {
	for _, text := range texts {
		if strings.Contains(text, "\uFE0F") || strings.Contains(text, "\uFE0E") {
			texts = append(texts, leadingEmoji.ReplaceAllString(text, ""))
		}
	}
	return texts
}

// listsWithLabels returns the lists that a linked resource is in by its labels.
func (c *column) listsWithLabels(reader *edmgraph.Reader, n graph.Node) (lists []int32) {
	labels := reader.Graph.Labels(n)
	for _, label := range labels {
		for _, list := range c.listsWith(label.Text) {
			hasOtherWords := func(other edm.Label) bool {
				return other.Lang == label.Lang && !slices.Contains(c.listsWith(other.Text), list)
			}
			if c.lists[list].Fit != Opening || !slices.ContainsFunc(labels, hasOtherWords) {
				lists = append(lists, list)
			}
		}
	}
	return lists
}

var (
	xsdBoolean = edm.Expand("xsd:boolean")
	booleans   = map[string]string{"0": "false", "1": "true"}
)

// textOf returns a literal or an IRI as a rule has it. Some stores export a boolean as a digit.
func textOf(value *graph.Statement) string {
	switch {
	case value.Kind != rdf.Literal:
		return value.Value
	case value.Datatype == xsdBoolean && booleans[value.Value] != "":
		return booleans[value.Value]
	}
	return edmgraph.Text(value)
}

// wording returns a value as a person would list it. A blank node has only its label, if that.
func wording(reader *edmgraph.Reader, value *graph.Statement) string {
	if value.Kind == rdf.Blank {
		return reader.Graph.Labels(reader.Describe(value.Name())).In("").Text
	}
	return textOf(value)
}

// number returns the same number for equal findings.
func (c *column) number(f finding) int32 {
	if !f.hasValues {
		return 0
	}
	key := binary.LittleEndian.AppendUint64(make([]byte, 0, 64), f.marks.All)
	key = binary.LittleEndian.AppendUint64(key, f.marks.Opened)
	key = binary.LittleEndian.AppendUint64(key, f.marks.Worded)
	if f.marks.Open {
		key = append(key, 1)
	}
	for _, lists := range [...][]int32{f.some, f.all} {
		key = appendNumber(key, int32(len(lists)))
		for _, list := range lists {
			key = appendNumber(key, list)
		}
	}

	c.mu.Lock()
	defer c.mu.Unlock()
	number, known := c.numbers[string(key)]
	if !known {
		number = int32(len(c.findings))
		c.findings = append(c.findings, f)
		c.numbers[string(key)] = number
	}
	return number
}

func appendNumber(dst []byte, n int32) []byte {
	return binary.LittleEndian.AppendUint32(dst, uint32(n))
}

// inherit passes the findings on from wholes to their parts.
func (c *column) inherit(x *Index) {
	// A set is marked as its collection is, whatever the set above it is.
	for _, set := range x.sets {
		for _, tie := range x.Wholes(set) {
			if tie.Kind == StandsFor && !c.closing {
				c.own[set] = c.number(c.ownFinding(set).with(*c.ownFinding(tie.Thing)))
			}
		}
	}

	own := func(t Thing) (inheritance, bool) {
		if c.own[t] == 0 {
			return inheritance{}, false
		}
		return inheritance{finding: c.own[t], on: t}, !c.closing
	}
	// Of several wholes, the one to name is one that is not open. The order of the dumps must not decide.
	precedes := func(a, b Thing) bool {
		if aIsOpen := c.ownFinding(a).marks.Open; aIsOpen != c.ownFinding(b).marks.Open {
			return !aIsOpen
		}
		return x.Digest(a) < x.Digest(b)
	}
	c.inherited = Inherit(x, own, func(has, whole inheritance, by TieKind) inheritance {
		switch {
		case !c.closing && !by.PassesValues():
			return has
		case has.finding == 0:
			return whole
		case has.finding != whole.finding:
			has.finding = c.number(c.findings[has.finding].with(c.findings[whole.finding]))
		}
		if precedes(whole.on, has.on) {
			has.on = whole.on
		}
		return has
	})
}
