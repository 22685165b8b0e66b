package index

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"oaisnap/pkg/catalogue/sets"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/edm/spelling"
	"oaisnap/pkg/source/edmgraph"
	"oaisnap/pkg/source/graph"
	"oaisnap/pkg/source/rdf"
)

// link ties a part to a whole.
type link struct {
	part, whole Thing
	kind        TieKind
}

// claim is a link of which one end is still a name.
type claim struct {
	thing    Thing
	kind     TieKind
	lists    bool // The thing is the whole, and the name is that of its part.
	weak     bool // The link counts only if the name is that of a thing already.
	ofObject bool // It counts only if that thing is an object.
	// isReading says that the name is only one reading of a text, as in "Maps; Staff papers". It may mean a set too.
	isReading bool
	target    string // a key
	written   string
}

// resourceMap is one that describes a thing. It is tied to that only if it turns out to be a thing itself.
type resourceMap struct {
	of Thing
	at graph.Position
}

// addClaims notes the ties that a statement about a thing makes.
func (w *Worker) addClaims(t Thing, core *edmgraph.Core, st *graph.Statement) {
	g := w.builder.index.graph
	switch p := g.Predicate(st); {
	case p.Property == edm.IsPartOf:
		wholes := w.membersOf(st)
		// A whole that has this thing as a member lists its parts, and not more wholes.
		if _, listsIt := slices.BinarySearch(wholes, core.Object.Name); listsIt || wholes == nil {
			wholes = []string{st.Name()}
		}
		for _, whole := range wholes {
			w.claim(claim{thing: t, kind: PartOf}, whole)
		}
		if st.Kind == rdf.Literal {
			for _, name := range otherReadings(g, edm.IsPartOf, st) {
				w.claim(claim{thing: t, kind: Namesake, isReading: true}, name)
			}
		}
	case p.Property == edm.HasPart:
		w.aside.Release()
		for _, part := range w.aside.Values(st) {
			object, isObject := g.ObjectAt(w.aside.Locate(part.Name()))
			switch {
			case isObject:
				w.links = append(w.links, link{part: Thing(object), whole: t, kind: PartOf})
			case part.Kind != rdf.Literal || edm.LooksLikeIRI(part.Value):
				w.claim(claim{thing: t, kind: PartOf, lists: true}, part.Name())
			default: // It may as well be a table of contents.
				for _, name := range partsNamedIn(g, part) {
					w.claim(claim{thing: t, kind: Namesake, lists: true, weak: true, ofObject: true}, name)
				}
			}
		}
	case w.builder.namesSet[st.Predicate] && !w.builder.index.IsObject(t): // An object's sets are given to Finish.
		w.claim(claim{thing: t, kind: Namesake}, st.Name())
	case p.IRI == edmgraph.AttachedTo:
		w.claim(claim{thing: t, kind: Attached}, st.Name())
	case p.Property == edm.IsDescribedBy:
		w.maps = append(w.maps, resourceMap{of: t, at: w.aside.Locate(st.Name())})
	case p.Property == edm.Describes:
		w.claim(claim{thing: t, kind: Attached, lists: true, weak: true}, st.Name())
	}
}

// otherReadings returns the further names that a text may stand for, those that the mapping cuts it into among them.
func otherReadings(g *edmgraph.Graph, p edm.Property, text *graph.Statement) []string {
	names := spelling.OtherReadings(text.Value)
	for _, piece := range g.Pieces(p, text) {
		if piece.Value != text.Value {
			names = append(names, NamesIn(piece.Value)...)
		}
	}
	return names
}

// partsNamedIn returns all names that a value of dcterms:hasPart may stand for.
func partsNamedIn(g *edmgraph.Graph, text *graph.Statement) []string {
	return append(otherReadings(g, edm.HasPart, text), text.Value)
}

// NamesIn returns the names that a text about wholes or parts may list.
func NamesIn(text string) []string { return append(spelling.OtherReadings(text), text) }

// NamesOfAbsentParts returns the keys by which a core lists parts in words, or by links that the dumps say nothing of.
func (x *Index) NamesOfAbsentParts(reader *edmgraph.Reader, core *edmgraph.Core) (keys []string) {
	for n := range reader.WithProxies(core) {
		for i := range n.Statements {
			st := &n.Statements[i]
			if x.graph.Property(st) != edm.HasPart || st.Kind == rdf.Blank || reader.Locate(st.Name()) != 0 {
				continue
			}
			for _, name := range partsNamedIn(x.graph, st) {
				keys = append(keys, strings.Clone(Key(name)))
			}
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// membersOf returns the sorted names of what a statement stands for, or nil if that is only its
// own value. It reads a whole once, since each of a million parts may ask.
func (w *Worker) membersOf(st *graph.Statement) []string {
	if st.Kind == rdf.Literal {
		return nil
	}
	members, known := w.members[st.Name()]
	if known {
		return members
	}
	if values := w.reader.Values(st); len(values) != 1 || values[0] != st {
		members = []string{}
		for _, value := range values {
			members = append(members, strings.Clone(value.Name()))
		}
		slices.Sort(members)
	}
	const mostRemembered = 10_000
	if len(w.members) == mostRemembered {
		clear(w.members)
	}
	w.members[strings.Clone(st.Name())] = members
	return members
}

func (w *Worker) claim(c claim, name string) {
	if strings.TrimSpace(name) == "" {
		return
	}
	written, known := w.targets[name]
	if !known {
		written = strings.Clone(name)
		w.targets[written] = written
	}
	c.written = written
	c.target = Key(written)
	if last := len(w.claims) - 1; last < 0 || w.claims[last] != c {
		w.claims = append(w.claims, c)
	}
}

// Finish returns the index, once the workers have had every object. It takes all
// sets, and the membership of each object.
func (b *Builder) Finish(ctx context.Context, tree *sets.Tree, memberships []Membership) (*Index, error) {
	x := b.index
	outlines := tree.Outlines()
	others, err := b.findOthers(ctx)
	if err != nil {
		return nil, err
	}
	for _, w := range b.workers {
		for _, m := range w.maps {
			i, found := slices.BinarySearchFunc(others, m.at, func(o other, at graph.Position) int { return cmp.Compare(o.at, at) })
			if found && m.at != 0 {
				w.links = append(w.links, link{part: m.of, whole: Thing(x.Len() + i), kind: Attached})
			}
		}
	}
	for _, set := range outlines {
		x.sets[set.Spec] = Thing(x.Len() + len(others))
		others = append(others, other{spec: set.Spec})
	}
	if err := b.addOthers(ctx, others); err != nil {
		return nil, err
	}
	b.claimSets(outlines, memberships)
	b.tieReadingsToSets(tree)

	// A name that surely means no thing yet becomes one. Reading those adds no claims,
	// since all that have ties are things already.
	firstStandIn := Thing(x.Len())
	keys, written := b.targets()
	var standIns []other
	reader := x.NewReader()
	for i, owners := range x.Owners(keys) {
		if name := written[keys[i]]; name != "" && len(surely(owners)) == 0 {
			standIn := otherAt(reader.Locate(name), name)
			standIn.isStandIn = true
			standIns = append(standIns, standIn)
		}
	}
	if err := b.addOthers(ctx, standIns); err != nil {
		return nil, err
	}

	b.settleClaims(keys)
	if err := cmp.Or(b.attachSpellings(firstStandIn), x.attachToUnlinkedCollections(outlines)); err != nil {
		return nil, err
	}
	b.attachCopies()
	x.tieToSetsOfCollections(memberships)
	slices.Sort(x.noted)
	x.connect()
	for _, c := range x.columns.inUse {
		c.inherit(x)
	}
	return x, nil
}

// targets returns the keys that claims name, sorted, and one spelling of each unless all its claims are weak.
func (b *Builder) targets() (keys []string, written map[string]string) {
	written = map[string]string{}
	for _, w := range b.workers {
		for _, c := range w.claims {
			name := written[c.target]
			if !c.weak && (name == "" || c.written < name) {
				name = c.written
			}
			written[c.target] = name
		}
	}
	return slices.Sorted(maps.Keys(written)), written
}

// surely returns the owners that a name surely means: those whose identity it is, or else
// the only one that has it as an alias.
func surely(owners []Owner) []Owner {
	upTo := func(kind NameKind) []Owner {
		end, _ := slices.BinarySearchFunc(owners, kind+1, func(o Owner, kind NameKind) int { return int(o.Kind) - int(kind) })
		return owners[:end]
	}
	if identical := upTo(Identity); len(identical) > 0 || len(upTo(Alias)) != 1 {
		return identical
	}
	return upTo(Alias)
}

// namesakes returns the further owners that a name may mean. A file is no whole, and neither
// is an object with files whose title others have too.
func namesakes(owners []Owner) []Owner {
	rest := owners[len(surely(owners)):]
	isShared := len(rest) > 1 && rest[1].Kind != Stem
	return slices.DeleteFunc(slices.Clone(rest), func(o Owner) bool { return o.Kind == File || o.Kind == Caption && isShared })
}

// mostRivals is how many objects a number or a caption may mean, if none is surely meant. One that more have is no name.
const mostRivals = 3

// rivals returns the few owners that have a name of some kind.
func rivals(owners []Owner, kind NameKind) []Owner {
	if len(owners) > len(surely(owners))+mostRivals {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(owners), func(o Owner) bool { return o.Kind != kind })
}

// settleClaims turns every claim into links.
func (b *Builder) settleClaims(keys []string) {
	x := b.index
	owners := x.Owners(keys)
	add := func(part, whole Thing, kind TieKind) {
		if part != whole {
			x.links = append(x.links, link{part: part, whole: whole, kind: kind})
		}
	}

	hasVolumes := make([]bool, len(keys)) // that are parts of a whole of their own title
	for _, w := range b.workers {
		x.links = append(x.links, w.links...)
		for _, c := range w.claims {
			i, found := slices.BinarySearch(keys, c.target)
			if !found {
				continue
			}
			hasVolumes[i] = hasVolumes[i] || Owner{Thing: c.thing, Kind: Caption}.IsAmong(owners[i])
			sure := surely(owners[i])
			if c.ofObject && len(sure) == 0 {
				sure = rivals(owners[i], Alias)
			}
			for _, owner := range sure {
				switch {
				case c.ofObject && !x.IsObject(owner.Thing):
				case c.lists:
					add(owner.Thing, c.thing, c.kind)
				default:
					add(c.thing, owner.Thing, c.kind)
				}
			}
			if c.lists && c.kind == PartOf && len(sure) == 1 && x.other(sure[0].Thing).isStandIn {
				for _, namesake := range namesakes(owners[i]) {
					add(namesake.Thing, c.thing, Namesake)
				}
			}
		}
	}

	// A stand-in passes on what any namesake would, so that many parts and many namesakes need few links.
	for i, all := range owners {
		sure := surely(all)
		if len(sure) != 1 || x.IsObject(sure[0].Thing) {
			continue
		}
		wholes := namesakes(all)
		switch {
		case !x.other(sure[0].Thing).isStandIn: // A page may be described, and still stand for the one thing that it shows.
			if len(wholes) != 1 || wholes[0].Kind != Page {
				continue
			}
		case len(wholes) == 0 && !hasVolumes[i]:
			wholes = rivals(all, Caption)
		}
		for _, whole := range wholes {
			add(sure[0].Thing, whole.Thing, Namesake)
		}
	}
}

// attachSpellings ties each object to the nodes that describe it under another spelling of its name.
func (b *Builder) attachSpellings(firstStandIn Thing) error {
	x := b.index
	reader := x.NewReader()
	var keys []string
	var things []Thing
	for t := Thing(len(x.graph.Objects())); t < firstStandIn; t++ {
		if o := x.other(t); o.at != 0 && x.Digest(t) != 0 {
			reader.Release()
			keys = append(keys, strings.Clone(Key(reader.At(o.at).Name)))
			things = append(things, t)
		}
	}
	for i, owners := range x.Owners(keys) {
		for _, owner := range owners {
			if owner.Kind == Identity && x.IsObject(owner.Thing) {
				x.links = append(x.links, link{part: owner.Thing, whole: things[i], kind: Attached})
			}
		}
	}
	return reader.Err()
}

// adjacency has the ties of all things, one thing after another.
type adjacency struct {
	starts []int32 // by Thing, and one more
	ties   []Tie
}

func (a *adjacency) of(t Thing) []Tie { return a.ties[a.starts[t]:a.starts[t+1]] }

// connect makes the links into ties in both directions.
func (x *Index) connect() {
	x.wholes = x.adjacency(func(l link) (Thing, Thing) { return l.part, l.whole })
	x.parts = x.adjacency(func(l link) (Thing, Thing) { return l.whole, l.part })
}

func (x *Index) adjacency(ends func(link) (from, to Thing)) adjacency {
	a := adjacency{starts: make([]int32, x.Len()+1), ties: make([]Tie, len(x.links))}
	for _, l := range x.links {
		from, _ := ends(l)
		a.starts[from+1]++
	}
	for t := range x.Len() {
		a.starts[t+1] += a.starts[t]
	}
	next := slices.Clone(a.starts)
	for _, l := range x.links {
		from, to := ends(l)
		a.ties[next[from]] = Tie{Thing: to, Kind: l.kind}
		next[from]++
	}
	return a
}
