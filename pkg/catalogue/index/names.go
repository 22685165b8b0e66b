package index

import (
	"cmp"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"oaisnap/internal/xmltext"
	"oaisnap/pkg/catalogue/identifier"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/edm/spelling"
	"oaisnap/pkg/source/edmgraph"
	"oaisnap/pkg/source/graph"
	"oaisnap/pkg/source/rdf"
)

// Name is one way to call a thing.
type Name struct {
	Key      string // the same for all spellings
	Text     string // as it is written
	Kind     NameKind
	Property edm.Property // that leads to a file or a page
	// Predicate is the IRI under which the data has that file or page. It is empty for a default.
	Predicate string
	// IsSpare says that it only stands beside the files that the data gives its thing: a rewrite or
	// a IIIF rule made it of another name, or a profile passed it over.
	IsSpare bool
}

// IsDropped reports whether some predicates have the one that gives a file or a page, as the data has it or as its alias.
func (n Name) IsDropped(predicates []string) bool {
	if n.Property == 0 || len(predicates) == 0 {
		return false
	}
	return slices.Contains(predicates, edm.Expand(n.Property.String())) || slices.Contains(predicates, edm.MainTwin(n.Predicate))
}

// NameKind says how surely a name means its thing. A later kind is less sure.
type NameKind uint8

// The kinds of name.
const (
	Identity NameKind = iota // its IRI, and an object's published identifier and ARKs
	Alias                    // another of its identifiers, or the IRI of its aggregation or proxy
	Page                     // its landing page, or what it is the same as
	File                     // one of its files
	Title                    // the title of something that may be a collection
	Caption                  // the title of an object that has files
	Stem                     // a Title without its final stop
)

// Subject is what a rule's variables stand for.
type Subject struct {
	IRI, Identifier string
	IsObject        bool
}

// Address returns a name that a rule makes, as a value of a property or of none.
func Address(p edm.Property, text string) Name {
	name := Name{Key: Key(text), Text: text, Kind: Page, Property: p}
	if isFile(p) {
		name.Kind = File
	}
	if p == edm.Identifier {
		name.Property = 0
	}
	return name
}

// Key returns the same text for every spelling of a name, as the graph or a person gives it.
func Key(name string) string {
	if IsLocal(name) {
		return name
	}
	return spelling.Canonical(name)
}

// IsLocal reports whether a name is that of a blank node, or of an IRI that is local to
// its file. It means nothing on another night.
func IsLocal(name string) bool { return graph.Node{Name: name}.IRI() != name }

// SetKey returns the name of a set, which the key of no other name can be.
func SetKey(spec string) string { return "Set " + spec }

// DigestOfSet returns the [Index.Digest] of the set with a setSpec.
func DigestOfSet(spec string) uint64 { return entryOf(SetKey(spec)).digest() }

// Names returns all names of a thing, the surest first, given its core. They share its memory.
func (x *Index) Names(reader *edmgraph.Reader, t Thing, core *edmgraph.Core) []Name {
	if spec := x.Spec(t); spec != "" {
		return []Name{{Key: SetKey(spec)}}
	}
	var choice identifier.Choice
	if x.IsObject(t) {
		choice = x.chooser.ChooseFor(x.graph, core)
	}
	names := x.readNames(nil, reader, t, core, choice)
	slices.SortStableFunc(names, func(a, b Name) int { return int(a.Kind) - int(b.Kind) })
	return names
}

// HasAddresses reports whether a mapping gives things names that the data does not have.
func (x *Index) HasAddresses() bool { return x.addresses != nil }

// Sameness is the properties that say what a thing is the same as.
var Sameness = edm.AllNamed("owl:sameAs skos:exactMatch")

// IsPage reports whether the values of a property are names of the kind [Page].
func IsPage(p edm.Property) bool { return p == edm.IsShownAt || slices.Contains(Sameness, p) }

func isFile(p edm.Property) bool { return p == edm.IsShownBy || p == edm.HasView || p == edm.Thumbnail }

// noPredicate stands for that of a name which is no file or page.
var noPredicate edmgraph.Predicate

// readNames returns the names of a thing, its IRI first, in the memory of a slice. The choice
// is empty unless it is an object's.
func (x *Index) readNames(names []Name, reader *edmgraph.Reader, t Thing, core *edmgraph.Core, choice identifier.Choice) []Name {
	g := reader.Graph
	names = names[:0]
	addUnder := func(p *edmgraph.Predicate, text string, kind NameKind) {
		const mostCompared = 16 // A repeat does no harm, and one object may have thousands of names.
		key := Key(text)
		isRepeat := func(n Name) bool { return n.Key == key && n.Kind <= kind && n.Predicate == p.IRI }
		if key != "" && !slices.ContainsFunc(names[:min(len(names), mostCompared)], isRepeat) {
			names = append(names, Name{Key: key, Text: text, Kind: kind, Property: p.Property, Predicate: p.IRI})
		}
	}
	add := func(text string, kind NameKind) { addUnder(&noPredicate, text, kind) }

	self := core.Object
	add(self.Name, Identity)
	// Every file may have a #cho, so an object with no better identifier is remembered by its landing page.
	if IsLocal(self.Name) && choice.Identifier != "" && choice.Identifier == xmltext.URI(self.IRI()) {
		choice.Identifier = identifier.PageOf(g, core)
	}
	if choice.Identifier != self.Name {
		add(choice.Identifier, Identity)
	}
	for _, candidate := range choice.Candidates {
		if candidate != choice.Identifier {
			add(candidate, Alias)
		}
	}
	if IsLocal(self.Name) {
		add(self.IRI(), Alias)
	}

	isObject := g.IsA(self, edm.ObjectType)
	hasFiles := false
	for n := range reader.WithProxies(core) {
		if n.Name != self.Name {
			add(n.Name, Alias)
		}
		for i := range n.Statements {
			st := &n.Statements[i]
			switch p := g.Predicate(st); {
			case st.Kind == rdf.Blank:
			case p.Broad == edm.Identifier:
				kind := Alias
				if isObject && spelling.IsARK(st.Value) {
					kind = Identity
				}
				add(st.Value, kind)
				for _, piece := range g.Pieces(edm.Identifier, st) {
					if piece != st {
						add(piece.Value, Alias)
					}
				}
			case p.Unshown != 0:
				name := Address(p.Unshown, st.Value)
				name.IsSpare = true
				names = append(names, name)
			case IsPage(p.Property):
				for _, piece := range g.Pieces(p.Property, st) {
					addUnder(p, piece.Value, Page)
				}
			}
		}
		for link, file := range reader.Files(n) {
			if file.Kind != rdf.Blank {
				hasFiles = true
				addUnder(g.Predicate(link), file.Value, File)
			}
		}
	}

	if x.addresses != nil {
		names = x.addresses(names, t, Subject{IRI: self.IRI(), Identifier: cmp.Or(choice.Identifier, self.IRI()), IsObject: x.IsObject(t)})
	}
	titleKind := Title
	if hasFiles {
		titleKind = Caption
	}
	for _, n := range core.Descriptions {
		for i := range n.Statements {
			st := &n.Statements[i]
			isLabel := st.Kind == rdf.Literal && slices.Contains(edm.LabelProperties, g.Property(st))
			if isLabel && !g.IsA(n, edm.WebResourceType) {
				add(st.Value, titleKind)
				if bare := spelling.WithoutFinalStop(st.Value); bare != st.Value && !hasFiles {
					add(bare, Stem)
				}
			}
		}
	}
	return names
}

// nameEntry is a name of a thing as hashes, so that the index keeps no text alive.
type nameEntry struct {
	typed uint64 // of the key in lower case, as a person may type it
	thing Thing
	exact uint16 // of the key as it is
	kind  NameKind
}

func entryOf(key string) nameEntry {
	e := nameEntry{typed: xxh3.HashString(key)}
	e.exact = uint16(e.typed)
	if lower := strings.ToLower(key); lower != key {
		e.typed = xxh3.HashString(lower)
	}
	return e
}

func (n Name) entryFor(t Thing) nameEntry {
	e := entryOf(n.Key)
	e.thing = t
	e.kind = n.Kind
	return e
}

func (e nameEntry) digest() uint64 { return e.typed<<16 | uint64(e.exact) }

// ByDigest returns the things that some values of [Index.Digest] stand for. The name may have
// become an alias since, as when the dumps once lacked the thing and had only links to it.
func (x *Index) ByDigest(digests map[uint64]bool) map[uint64]Thing {
	owners := map[uint64][]Owner{}
	for i := 0; len(digests) > 0 && i < len(x.names); i++ {
		for _, e := range x.names[i] {
			if digests[e.digest()] {
				owners[e.digest()] = append(owners[e.digest()], Owner{Thing: e.thing, Kind: e.kind})
			}
		}
	}
	things := map[uint64]Thing{}
	for digest, all := range owners {
		if sure := surely(sortOwners(all)); len(sure) > 0 {
			things[digest] = sure[0].Thing
		}
	}
	return things
}

// Owner is a thing that has a name.
type Owner struct {
	Thing Thing
	Kind  NameKind
}

// Resolve returns, for each of some names that a person typed, the things that it may mean.
// It goes through all names once, so ask for many at a time.
func (x *Index) Resolve(typed []string) [][]Thing { return x.ResolveUpTo(typed, Page) }

// ResolveUpTo is [Index.Resolve] for names that may be as unsure as some kind.
func (x *Index) ResolveUpTo(typed []string, kind NameKind) [][]Thing {
	digests := make([]uint64, len(typed))
	for i, name := range typed {
		digests[i] = DigestOfTyped(name)
	}
	return x.ResolveDigests(digests, kind)
}

// DigestOfTyped is the same for all ways in which a person may type a name.
func DigestOfTyped(name string) uint64 { return DigestOfKey(spelling.Canonical(name)) }

// DigestOfKey is [DigestOfTyped] for a name whose [Key] is at hand.
func DigestOfKey(key string) uint64 { return entryOf(key).typed }

// ResolveDigests is [Index.ResolveUpTo] for names of which only that is known.
func (x *Index) ResolveDigests(digests []uint64, kind NameKind) [][]Thing {
	things := make([][]Thing, len(digests))
	x.eachEntry(digests, func(i int, e nameEntry) {
		if e.kind <= kind {
			things[i] = append(things[i], e.thing)
		}
	})
	return things
}

// Owners returns, for each of some keys, the things that have just that name, the surest
// first. It goes through all names once too.
func (x *Index) Owners(keys []string) [][]Owner {
	owners := make([][]Owner, len(keys))
	digests := make([]uint64, len(keys))
	exact := make([]uint16, len(keys))
	for i, key := range keys {
		e := entryOf(key)
		digests[i], exact[i] = e.typed, e.exact
	}
	x.eachEntry(digests, func(i int, e nameEntry) {
		if e.exact == exact[i] {
			owners[i] = append(owners[i], Owner{Thing: e.thing, Kind: e.kind})
		}
	})
	for i := range owners {
		owners[i] = sortOwners(owners[i])
	}
	return owners
}

// IsAmong reports whether some owners from [Index.Owners] have this one.
func (o Owner) IsAmong(owners []Owner) bool {
	_, found := slices.BinarySearchFunc(owners, o, compareOwners)
	return found
}

func compareOwners(a, b Owner) int {
	return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Thing, b.Thing))
}

func sortOwners(owners []Owner) []Owner {
	slices.SortFunc(owners, compareOwners)
	return slices.Compact(owners)
}

// eachEntry visits the names that have one of some digests in lower case, each with the place of that.
func (x *Index) eachEntry(digests []uint64, visit func(int, nameEntry)) {
	if len(digests) == 0 {
		return
	}
	wanted := make(map[uint64][]int32, len(digests))
	for i, digest := range digests {
		wanted[digest] = append(wanted[digest], int32(i))
	}
	for _, entries := range x.names {
		for _, e := range entries {
			for _, i := range wanted[e.typed] {
				visit(int(i), e)
			}
		}
	}
}
