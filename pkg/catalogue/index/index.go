// Package index answers the three questions that every rule asks of a catalogue:
//
//	Which things does this name mean, however it is spelt?  [Index.Resolve]
//	What is this a part of?                                 [Index.Wholes]
//	Has it one of these values?                             [Index.Test]
//
// A thing is an object, a set, or any other resource that a rule may concern, such as a
// series, a file or an agent. A name that links use and that the dumps say nothing of is a
// thing too, so that a rule or the memory can still speak of it.
//
// A [Builder] makes the index once. From then on it is only read, from any goroutine.
package index

import (
	"slices"

	"oaisnap/pkg/catalogue/identifier"
	"oaisnap/pkg/source/edmgraph"
	"oaisnap/pkg/source/graph"
)

// Thing is the number of a thing. The objects come first, in the order of [edmgraph.Graph.Objects].
type Thing int32

// Tie leads from a part to its whole, or back.
type Tie struct {
	Thing Thing
	Kind  TieKind
}

// TieKind says how a part belongs to a whole.
type TieKind uint8

// A part takes the values of its whole only by the first three kinds. The others are good
// enough to keep something back, and never to open it.
const (
	PartOf    TieKind = iota // by dcterms:isPartOf or dcterms:hasPart, or as a collection's member
	InSet                    // as a member or a subset of a set
	StandsFor                // as a set to its collection
	Describes                // as a collection to its set
	Namesake                 // by a name that may mean the whole, such as its title
	Attached                 // as another spelling or a copy of it, as what it describes, or as a file taken from it
)

// PassesValues reports whether a part with no value of a property has those of the whole.
func (k TieKind) PassesValues() bool { return k <= StandsFor }

// Index is the things of a catalogue, with their names, wholes and values.
type Index struct {
	graph     *edmgraph.Graph // with nothing dropped
	chooser   *identifier.Chooser
	addresses func([]Name, Thing, Subject) []Name // as in Options

	others  []other  // the things after the objects
	digests []uint64 // by Thing
	names   [][]nameEntry
	noted   []Thing
	sets    map[string]Thing // by setSpec

	links         []link
	wholes, parts adjacency
	columns       *columns
}

// other is a thing that is no object.
type other struct {
	at   graph.Position // zero if the dumps say nothing of it
	name string         // if they do not
	spec string         // if it is a set

	isStandIn    bool // It is a web resource, or rules read nothing of it. So its name may be another's.
	isCopy       bool
	isCollection bool
}

// Len returns the number of things.
func (x *Index) Len() int { return len(x.digests) }

// IsObject reports whether a thing is an edm:ProvidedCHO.
func (x *Index) IsObject(t Thing) bool { return int(t) < len(x.graph.Objects()) }

func (x *Index) other(t Thing) other {
	if x.IsObject(t) {
		return other{at: x.graph.Objects()[t].At}
	}
	return x.others[int(t)-len(x.graph.Objects())]
}

// IsDescribed reports whether the dumps say anything of a thing.
func (x *Index) IsDescribed(t Thing) bool { return x.other(t).at != 0 }

// IsCollection reports whether a thing that is no object has the type of a collection.
func (x *Index) IsCollection(t Thing) bool { return x.other(t).isCollection }

// IsCopy reports whether a thing that is no object has no IRI of its own, and a name by which it may be a copy of another.
func (x *Index) IsCopy(t Thing) bool { return x.other(t).isCopy }

// IsBareCopy reports whether a thing is such a copy, and has neither a value that a rule reads nor a whole of its own.
func (x *Index) IsBareCopy(t Thing) bool {
	isOwnWhole := func(tie Tie) bool { return tie.Kind == PartOf }
	return x.IsCopy(t) && !x.columns.hasOwnValue(t) && !slices.ContainsFunc(x.Wholes(t), isOwnWhole)
}

// IsDouble reports whether a thing that is no object may stand for another, as a mere name or a nested copy does.
func (x *Index) IsDouble(t Thing) bool { return x.other(t).isStandIn || x.IsCopy(t) }

// Spec returns the setSpec of a set, and "" for any other thing.
func (x *Index) Spec(t Thing) string { return x.other(t).spec }

// Set returns the set with a setSpec, which must be that of one of the tree's outlines.
func (x *Index) Set(spec string) Thing { return x.sets[spec] }

// Digest stands for a thing's first lasting name. It is zero for a thing that has none,
// such as a blank node.
func (x *Index) Digest(t Thing) uint64 { return x.digests[t] }

// Noted returns the things that have a name for which [Options.Notes] was true.
func (x *Index) Noted() []Thing { return x.noted }

// Wholes returns what a thing is directly a part of.
func (x *Index) Wholes(t Thing) []Tie { return x.wholes.of(t) }

// Parts returns what is directly a part of a thing.
func (x *Index) Parts(t Thing) []Tie { return x.parts.of(t) }

// NewReader returns a reader for [Index.Core] and [Index.Names], which sees dropped values too.
func (x *Index) NewReader() *edmgraph.Reader { return x.graph.NewReader() }

// Core reads the nodes of a thing, and releases the reader first. Those of a set are empty.
func (x *Index) Core(reader *edmgraph.Reader, t Thing) *edmgraph.Core {
	if x.IsObject(t) {
		return reader.Core(x.graph.Objects()[t])
	}
	o := x.other(t)
	return reader.CoreOfOther(o.at, o.name)
}

// Inherit returns, by Thing, what each thing has or else takes from its wholes.
//
// The function own gives a thing's own value, and says whether that is final, so that its
// wholes have no say. The function take gives what a part has once it has heard from one more
// whole. It must only ever move a value one way, so that circles of wholes come to rest.
func Inherit[T comparable](x *Index, own func(Thing) (value T, final bool), take func(has, whole T, by TieKind) T) []T {
	var nothing T
	values := make([]T, x.Len())
	final := make([]bool, x.Len())
	queued := make([]bool, x.Len())
	var queue []Thing
	enqueue := func(t Thing) {
		if !queued[t] && len(x.Parts(t)) > 0 {
			queued[t] = true
			queue = append(queue, t)
		}
	}
	for t := range Thing(x.Len()) {
		values[t], final[t] = own(t)
		if values[t] != nothing {
			enqueue(t)
		}
	}

	for ; len(queue) > 0; queue = queue[1:] {
		whole := queue[0]
		queued[whole] = false
		for _, part := range x.Parts(whole) {
			if final[part.Thing] {
				continue
			}
			value := take(values[part.Thing], values[whole], part.Kind)
			if value != values[part.Thing] {
				values[part.Thing] = value
				enqueue(part.Thing)
			}
		}
	}
	return values
}
