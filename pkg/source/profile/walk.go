package profile

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"oaisnap/pkg/source/graph"
	"oaisnap/pkg/source/rdf"
)

// walker follows paths for one goroutine, around one subject at a time.
type walker struct {
	plan    *plan
	subject node
	start   value // the subject, as a path starts from it
	// Values are read through keeping, and last until the next turnTo. Tests read through
	// glancing, so that a collection of a million members is never in memory with them all.
	keeping, glancing *reader
	// through is told of each resource, other than the subject, from which a value is
	// taken. It returns the value with what that means for it. Tests take no values.
	through func(node, value) value
	tooDeep error
	// fruitless has the long walks that gave nothing.
	fruitless map[departure]bool

	found   []value // a stack: each path leaves its values on top
	testing int     // how many tests are under way
	lists   int32   // how many were met
}

func newWalker(p *plan, g *graph.Graph, large *largeNodes) *walker {
	return &walker{plan: p, keeping: newReader(g, large), glancing: newReader(g, large), fruitless: map[departure]bool{}}
}

// turnTo reads a new subject, and forgets all values.
func (w *walker) turnTo(at graph.Position) {
	w.keeping.release()
	w.glancing.release()
	w.found = w.found[:0]
	w.subject = w.keeping.readAt(at)
	w.start = resource(w.subject.name)
}

// watch puts another function, or nil, in the place of through until the result is called.
func (w *walker) watch(through func(node, value) value) (restore func()) {
	usual := w.through
	w.through = through
	return func() { w.through = usual }
}

// err returns the first error of any look-up.
func (w *walker) err() error {
	return cmp.Or(w.keeping.graph.Err(), w.glancing.graph.Err(), w.tooDeep)
}

func (w *walker) reader() *reader {
	if w.testing > 0 {
		return w.glancing
	}
	return w.keeping
}

func (w *walker) locate(name string) graph.Position { return w.keeping.graph.Locate(name) }

func (w *walker) read(name string) node {
	if name == w.subject.name {
		return w.subject
	}
	return w.reader().read(name)
}

// glance returns the answer of a test, which must keep nothing that it reads.
func (w *walker) glance(test func() bool) bool {
	if w.testing == 0 && len(w.glancing.nearby) > largeNode {
		w.glancing.release()
	}
	w.testing++
	passed := test()
	w.testing--
	return passed
}

// values returns what a path gives. The slice is valid until found is cut back.
func (w *walker) values(p *Path, from value) []value {
	start := len(w.found)
	w.follow(p, from)
	return w.found[start:]
}

// passes reports whether a path gives anything.
func (w *walker) passes(p *Path, from value) bool {
	return p != nil && w.glance(func() bool { return w.gives(p, from) })
}

// gives is passes within a glance. It stops at the first value.
func (w *walker) gives(p *Path, from value) bool {
	start := len(w.found)
	gives := false
	switch {
	case p.operator >= has:
		return w.test(p, from)
	case p.operator == fallback, p.operator == union && p.matched == nil:
		return slices.ContainsFunc(p.parts, func(part *Path) bool { return w.gives(part, from) })
	case p.operator == sequence:
		between := w.firstSteps(p, from)
		gives = slices.ContainsFunc(between, func(v value) bool { return w.gives(p.parts[1], v) })
		if !gives {
			w.noteFruitless(p, from, len(between))
		}
	default:
		gives = len(w.values(p, from)) > 0
	}
	w.found = w.found[:start]
	return gives
}

// follow adds what a path gives to the stack.
func (w *walker) follow(p *Path, from value) {
	if p == nil {
		return
	}
	switch p.operator {
	case forward, backward:
		w.step(p, from)
	case constant:
		st := graph.Statement{Kind: rdf.Literal, Value: p.terms[0].Text}
		if p.terms[0].Link {
			st.Kind = rdf.IRI
		}
		w.found = append(w.found, from.to(&st))
	case sequence:
		start := len(w.found)
		between := w.firstSteps(p, from)
		for _, v := range between {
			w.follow(p.parts[1], v)
		}
		w.found = slices.Delete(w.found, start, start+len(between))
		w.removeRepeats(start)
		if len(w.found) == start {
			w.noteFruitless(p, from, len(between))
		}
	case union:
		start := len(w.found)
		for _, part := range p.parts {
			w.follow(part, from)
		}
		if p.matched != nil && len(w.found) > start && !p.matched.Load() {
			p.matched.Store(true)
		}
	case fallback:
		for _, part := range p.parts {
			if len(w.values(part, from)) > 0 {
				break
			}
		}
	case repeated:
		w.repeat(p.parts[0], from)
	case firstListed:
		start := len(w.found)
		w.found = w.found[:start+len(firstInList(w.values(p.parts[0], from)))]
	case joined:
		w.join(p.parts, from)
	case inWords:
		if from.kind == rdf.IRI {
			w.found = append(w.found, from.to(&graph.Statement{Kind: rdf.Literal, Value: wordsOf(from.text), Lang: "en"}))
		}
	default:
		if w.test(p, from) {
			w.found = append(w.found, from)
		}
	}
}

// departure is a path and the name of a resource that it starts from.
type departure struct {
	path *Path
	from string
}

// firstSteps returns the values of a sequence's first part, or none if they are known to lead nowhere.
// A walk that is watched is always taken, for the watcher must hear of what it passes.
func (w *walker) firstSteps(sequence *Path, from value) []value {
	isUnwatched := w.through == nil || w.testing > 0
	if isUnwatched && len(w.fruitless) > 0 && w.fruitless[departure{sequence, from.text}] {
		return nil
	}
	return w.values(sequence.parts[0], from)
}

// noteFruitless remembers a sequence that gave nothing by way of many values, since each part of a large whole may ask again.
func (w *walker) noteFruitless(sequence *Path, from value, between int) {
	if between > largeNode && from.kind != rdf.Literal {
		w.fruitless[departure{sequence, strings.Clone(from.text)}] = true
	}
}

func (w *walker) test(p *Path, v value) bool {
	switch p.operator {
	case has:
		return w.passes(p.parts[0], v)
	case lacks:
		return !w.passes(p.parts[0], v)
	case oneOf:
		return p.lists(&v)
	case contains:
		text := strings.ToLower(v.text)
		return v.kind != rdf.Blank && slices.ContainsFunc(p.terms, func(t Term) bool { return strings.Contains(text, strings.ToLower(t.Text)) })
	case isBlank:
		return v.kind == rdf.Blank
	case isDescribed:
		return v.kind != rdf.Literal && w.locate(v.text) != 0
	default:
		return true
	}
}

func (w *walker) step(p *Path, from value) {
	if from.kind == rdf.Literal {
		return
	}
	n := w.read(from.text)
	statements := n.around(p.predicate)
	if p.operator == backward {
		statements = w.reader().graph.Referrers(from.text)
		if holders := w.plan.listHolders[from.text]; holders != nil {
			statements = slices.Concat(statements, holders)
		}
	}
	from.dropped = from.dropped || w.plan.uses[p.predicate].dropped
	passing := w.through != nil && w.testing == 0 && n.at != 0 && n.at != w.subject.at
	start := len(w.found)
	for i := range statements {
		st := &statements[i]
		if st.Predicate != p.predicate {
			continue
		}
		if passing {
			from = w.through(n, from)
			passing = false
		}
		if p.operator == backward || !w.addMembers(from.to(st)) {
			w.found = append(w.found, from.to(st))
		}
	}
	w.removeRepeats(start)
	w.found = w.found[:start+len(preferListed(w.found[start:]))]
}

// maxRepeats is the most times that + and * follow a path. Without a limit, the time for
// a chain of records would grow with the square of its length.
const maxRepeats = 1000

// repeat follows a path again from each new value that it gives, until there is none.
func (w *walker) repeat(p *Path, from value) {
	seen := map[string]bool{}
	isSeen := func(v value) bool {
		was := v.kind != rdf.Literal && seen[v.text]
		seen[v.text] = seen[v.text] || v.kind != rdf.Literal
		return was
	}
	latest := []value{from}
	for round := 0; len(latest) > 0 && w.tooDeep == nil; round++ {
		if round > maxRepeats {
			w.tooDeep = fmt.Errorf("a + or * of the profile leads over %d links away from %s, the limit", maxRepeats, w.subject.name)
			return
		}
		start := len(w.found)
		for _, v := range latest {
			w.follow(p, v)
		}
		w.removeRepeats(start)
		latest = slices.DeleteFunc(w.found[start:], isSeen)
		w.found = w.found[:start+len(latest)]
	}
}

// join gives the texts of some properties of a resource as one text for each language.
// A text with no language goes into each.
func (w *walker) join(steps []*Path, from value) {
	start := len(w.found)
	for _, step := range steps {
		w.follow(step, from)
	}
	parts := slices.DeleteFunc(slices.Clone(w.found[start:]), func(v value) bool { return v.kind != rdf.Literal })
	w.found = w.found[:start]
	hasLanguage := slices.ContainsFunc(parts, func(v value) bool { return v.lang != "" })
	languages := map[string]bool{}
	for _, whole := range parts {
		if languages[whole.lang] || hasLanguage && whole.lang == "" {
			continue
		}
		languages[whole.lang] = true
		var texts []string
		for _, part := range parts {
			if part.lang == whole.lang || part.lang == "" {
				texts = append(texts, part.text)
				whole.dropped = whole.dropped || part.dropped
			}
		}
		whole.list, whole.place = from.list, from.place
		w.found = append(w.found, whole.to(&graph.Statement{Kind: rdf.Literal, Value: strings.Join(texts, " "), Lang: whole.lang}))
	}
}

var wordStart = regexp.MustCompile(`[a-z][A-Z]`)

// wordsOf returns "Sheet music" for an IRI that ends in SheetMusic.
func wordsOf(iri string) string {
	name := iri[strings.LastIndexAny(iri, "/#:")+1:]
	return wordStart.ReplaceAllStringFunc(name, func(pair string) string { return pair[:1] + " " + strings.ToLower(pair[1:]) })
}

// removeRepeats keeps one of each value on top of the stack. A dump may repeat its
// statements, and each further step would multiply the repeats.
func (w *walker) removeRepeats(start int) {
	values := w.found[start:]
	if len(values) < 2 {
		return
	}
	slices.SortFunc(values, func(a, b value) int {
		return cmp.Or(cmp.Compare(a.list, b.list), cmp.Compare(a.place, b.place), compareTerms(a, b))
	})
	w.found = w.found[:start+len(slices.Compact(values))]
}

func compareTerms(a, b value) int {
	if a.text != b.text {
		return cmp.Compare(a.text, b.text)
	}
	return cmp.Or(cmp.Compare(a.kind, b.kind), cmp.Compare(a.lang, b.lang), cmp.Compare(a.datatype, b.datatype))
}
