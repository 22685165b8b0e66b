package index

import (
	"cmp"
	"context"
	"math/bits"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"oaisnap/internal/parallel"
	"oaisnap/pkg/catalogue/identifier"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/source/edmgraph"
	"oaisnap/pkg/source/graph"
	"oaisnap/pkg/source/rdf"
)

// Options say what an index will be asked.
type Options struct {
	Chooser *identifier.Chooser
	Lists   []*List  // all that [Index.Test] will be given
	Names   []uint64 // all that [Index.Resolve] will be given, by [DigestOfTyped]
	// NamesSet, if it is set, says by graph.Predicate which put a thing in a set.
	NamesSet []bool
	// Reads, if it is set, names further predicates that will be read on wholes.
	Reads func(*edmgraph.Predicate) bool
	// Addresses, if it is set, adds to a thing's names those that a mapping gives it.
	Addresses func(names []Name, t Thing, of Subject) []Name
	// Notes, if it is set, reports whether anything is remembered under a name of an
	// object, or of another thing. It is called from many goroutines.
	Notes func(name Name, ofObject bool) bool
}

// Builder makes an index. Its workers are given each object, and then [Builder.Finish] finds
// the other things and ties them all together.
type Builder struct {
	options Options
	index   *Index
	typed   map[uint64]bool // Options.Names
	// singlesOut has, by graph.Predicate, those that make a thing of any node that has them.
	singlesOut []bool
	namesSet   []bool // as in Options, but never nil
	workers    []*Worker
}

// NewBuilder begins the index of a graph.
func NewBuilder(g *edmgraph.Graph, o Options) *Builder {
	g = g.Undropped()
	x := &Index{graph: g, chooser: o.Chooser, addresses: o.Addresses, columns: newColumns(g, o.Lists), sets: map[string]Thing{}}
	x.grow(len(g.Objects()))
	b := &Builder{options: o, index: x, typed: map[uint64]bool{}}
	for _, digest := range o.Names {
		b.typed[digest] = true
	}
	b.singlesOut = g.Select(func(p *edmgraph.Predicate) bool {
		isTie := p.Property == edm.IsPartOf || p.Property == edm.HasPart || p.IRI == edmgraph.AttachedTo
		return isTie || p.Broad == edm.Identifier || o.Reads != nil && o.Reads(p)
	})
	b.namesSet = make([]bool, len(g.Predicates))
	copy(b.namesSet, o.NamesSet)
	for p, readers := range x.columns.readers {
		b.singlesOut[p] = b.singlesOut[p] || readers != nil || b.namesSet[p]
	}
	return b
}

// grow makes room for more things.
func (x *Index) grow(more int) {
	x.digests = append(x.digests, make([]uint64, more)...)
	for _, c := range x.columns.inUse {
		c.own = append(c.own, make([]int32, more)...)
	}
}

// Worker adds things to an index on one goroutine.
type Worker struct {
	builder *Builder
	reader  *edmgraph.Reader
	aside   *edmgraph.Reader // is released after each look-up, since one whole may list a million parts

	entries []nameEntry
	copies  []nameEntry // the names of things that may be copies of others
	noted   []Thing
	links   []link
	claims  []claim
	maps    []resourceMap
	targets map[string]string   // lasting copies of the names in claims
	members map[string][]string // what membersOf has found

	names    []Name    // of the thing at hand
	findings []finding // of the thing at hand, by column
	judged   map[judgement]finding
}

// judgement is a value that a column has judged. Most things have the same few.
type judgement struct {
	column int
	value  uint64
}

// NewWorker returns a worker. It must not be called from two goroutines at once.
func (b *Builder) NewWorker() *Worker {
	g := b.index.graph
	w := &Worker{
		builder: b, reader: g.NewBorrowingReader(), aside: g.NewBorrowingReader(),
		targets: map[string]string{}, members: map[string][]string{},
		findings: make([]finding, len(b.index.columns.inUse)), judged: map[judgement]finding{},
	}
	b.workers = append(b.workers, w)
	return w
}

// Add reads a thing's names, values and ties from its core, whose strings may be borrowed.
// The choice is empty unless the thing is an object.
func (w *Worker) Add(t Thing, core *edmgraph.Core, choice identifier.Choice) {
	w.reader.Release()
	firstClaim := len(w.claims)
	for n := range w.reader.WithProxies(core) {
		for i := range n.Statements {
			st := &n.Statements[i]
			if w.builder.singlesOut[st.Predicate] {
				w.addValues(st, n.Name == core.Object.Name)
			}
			w.addClaims(t, core, st)
		}
	}
	for i, c := range w.builder.index.columns.inUse {
		c.own[t] = c.number(w.findings[i])
		w.findings[i] = finding{}
	}

	w.names = w.builder.index.readNames(w.names, w.reader, t, core, choice)
	// A volume may bear the title of the series that it names, and is not that series.
	w.names = slices.DeleteFunc(w.names, func(name Name) bool {
		isWhole := func(c claim) bool { return c.target == name.Key }
		return name.Kind >= Title && slices.ContainsFunc(w.claims[firstClaim:min(len(w.claims), firstClaim+16)], isWhole)
	})
	w.addNames(t)
	w.noteCopy(t, core.Object)
}

func (w *Worker) addNames(t Thing) {
	x, notes := w.builder.index, w.builder.options.Notes
	noted := false
	for _, name := range w.names {
		e := name.entryFor(t)
		w.entries = append(w.entries, e)
		if IsLocal(name.Key) {
			continue
		}
		if name.Kind == Identity && x.digests[t] == 0 {
			x.digests[t] = e.digest()
		}
		noted = noted || notes != nil && notes(name, x.IsObject(t))
	}
	if noted {
		w.noted = append(w.noted, t)
	}
}

// addValues holds a statement against the columns that read it.
func (w *Worker) addValues(st *graph.Statement, onItself bool) {
	const mostJudged = 10_000
	columns := w.builder.index.columns
	for _, r := range columns.readers[st.Predicate] {
		c := columns.inUse[r.column]
		for _, value := range w.reader.Values(st) {
			key := judgement{column: r.column, value: xxh3.HashStringSeed(value.Name(), uint64(value.Kind)+uint64(len(value.Datatype))<<8)}
			f, known := w.judged[key]
			if !known {
				f = c.judge(w.reader, value)
			}
			if !known && len(w.judged) < mostJudged {
				w.judged[key] = f
			}

			if r.alike && len(c.anything) > 0 {
				f.some = slices.DeleteFunc(slices.Clone(f.some), func(list int32) bool { return slices.Contains(c.anything, list) })
				f.hasValues = len(f.some) > 0
			}
			// The same word is news when an aggregation says it, though the object has said it before.
			if !onItself {
				f.marks.All = bits.RotateLeft64(f.marks.All, 1)
				f.marks.Opened = bits.RotateLeft64(f.marks.Opened, 1)
			}
			w.findings[r.column] = w.findings[r.column].with(f)
		}
	}
}

func (w *Worker) err() error { return cmp.Or(w.reader.Err(), w.aside.Err()) }

// findOthers returns the resources that are no objects and that a rule may concern: by
// their values, their ties, their identifiers or their names.
func (b *Builder) findOthers(ctx context.Context) ([]other, error) {
	g := b.index.graph
	var found []*[]other
	err := g.EachOther(ctx, func(reader *edmgraph.Reader) func(graph.Node) {
		others := new([]other)
		found = append(found, others)
		return func(n graph.Node) {
			matters := false
			subject := "" // what the node is an aggregation or a proxy of
			for i := range n.Statements {
				st := &n.Statements[i]
				p := g.Property(st)
				matters = matters || b.singlesOut[st.Predicate] || IsPage(p) && b.isTyped(st.Name())
				if (p == edm.AggregatedCHO || p == edm.ProxyFor) && st.Kind != rdf.Literal {
					subject = st.Name()
				}
			}
			switch {
			case subject == "" && (matters || b.isAskedFor(n.Name)):
				*others = append(*others, other{at: n.At, isStandIn: !matters})
			case subject != "" && matters:
				// Its object may have lost its type, and must be found all the same.
				at := reader.Locate(subject)
				if _, isObject := g.ObjectAt(at); !isObject {
					*others = append(*others, otherAt(at, subject))
				}
			}
		}
	})
	var all []other
	for _, others := range found {
		all = append(all, *others...)
	}
	slices.SortFunc(all, func(a, b other) int { return cmp.Or(cmp.Compare(a.at, b.at), strings.Compare(a.name, b.name)) })
	var once []other
	for _, o := range all {
		if last := len(once) - 1; last >= 0 && once[last].at == o.at && once[last].name == o.name {
			once[last].isStandIn = false // Its aggregation matters.
		} else {
			once = append(once, o)
		}
	}
	return once, err
}

func otherAt(at graph.Position, name string) other {
	if at != 0 {
		return other{at: at}
	}
	return other{name: strings.Clone(name)}
}

// isTyped reports whether a person speaks of a name.
func (b *Builder) isTyped(name string) bool {
	return len(b.typed) > 0 && b.typed[DigestOfKey(Key(name))]
}

// isAskedFor reports whether a person or the memory speaks of a name.
func (b *Builder) isAskedFor(name string) bool {
	if IsLocal(name) || len(b.typed) == 0 && b.options.Notes == nil {
		return false
	}
	key := Key(name)
	return b.typed[DigestOfKey(key)] || b.options.Notes != nil && b.options.Notes(Name{Key: key}, false)
}

// addOthers makes things of some resources and sets, and reads them.
func (b *Builder) addOthers(ctx context.Context, others []other) error {
	x := b.index
	first := Thing(x.Len())
	x.others = append(x.others, others...)
	added := x.others[len(x.others)-len(others):]
	x.grow(len(others))
	err := parallel.Each(ctx, len(others), nil, func() func(int) error {
		w := b.NewWorker()
		reader := x.graph.NewBorrowingReader()
		return func(i int) error {
			t := first + Thing(i)
			if spec := others[i].spec; spec != "" {
				w.names = append(w.names[:0], Name{Key: SetKey(spec)})
				w.addNames(t)
				return nil
			}
			core := x.Core(reader, t)
			w.Add(t, core, identifier.Choice{})
			o := &added[i]
			o.isCollection = x.graph.IsA(core.Object, edm.CollectionType)
			o.isStandIn = o.isStandIn || !o.isCollection && x.graph.IsA(core.Object, edm.WebResourceType)
			return reader.Err()
		}
	})

	for _, w := range b.workers {
		x.names = append(x.names, w.entries)
		x.noted = append(x.noted, w.noted...)
		w.entries = nil
		w.noted = nil
		err = cmp.Or(err, w.err())
	}
	return err
}
