// Package catalogue settles what no one record can tell: which objects are records,
// under which identifiers, in which sets, and what is kept back of them.
//
//	graph ─▶ index ─▶ conditions ─▶ restrictions ─▶ identifiers and sets
//
// Nothing in the result depends on the order of statements or on the labels of blank
// nodes, but the order of [Catalogue.Objects].
package catalogue

import (
	"cmp"
	"slices"

	"oaisnap/pkg/catalogue/condition"
	"oaisnap/pkg/catalogue/identifier"
	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/catalogue/pattern"
	"oaisnap/pkg/catalogue/restrict"
	"oaisnap/pkg/catalogue/sets"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/source/edmgraph"
	"oaisnap/pkg/source/graph"
)

// Rules are those of each part of the work. The zero value asks for nothing.
type Rules struct {
	Identifier identifier.Rules
	Sets       sets.Rules
	Restrict   restrict.Rules
	// Conditions are those of all rules, of later stages too.
	Conditions []*condition.Condition
	// SetsByCondition has the setSpec of the declared set that takes the records which meet each.
	SetsByCondition map[*condition.Condition]string
	// HasOpenDefault says that a rule gives rights which the words of a whole may contradict.
	HasOpenDefault bool
	// Rewrites are those of records, which the names and descriptions of sets go through too.
	Rewrites  []Rewrite
	Addresses *Addresses // or nil
}

// Addresses says under which addresses a mapping publishes things.
type Addresses struct {
	// Append adds them to the names of a thing that meets some conditions. It is safe for concurrent use.
	Append         func(names []index.Name, of index.Subject, met *condition.Case) []index.Name
	HaveConditions bool
}

// Rewrite replaces values that fit a pattern. With no properties it applies
// to every link, and to the resources that they lead to.
type Rewrite struct {
	Properties []edm.Property
	Pattern    *pattern.Pattern
	Match      string               // the pattern's expression, as it is written
	Condition  *condition.Condition // or nil
}

// Reads returns a function that reports whether a rule looks at the values of a predicate.
func (r *Rules) Reads() func(*edmgraph.Predicate) bool {
	isTested := index.ReadBy(append(restrict.Ask(&r.Restrict, restrict.History{}).Lists(), condition.Lists(r.Conditions)...))
	return func(p *edmgraph.Predicate) bool { return r.Sets.Reads(p) || isTested(p) }
}

// GoesByWholes reports whether a record of a graph may get rights that its wholes contradict: an open default, or its file's licence.
func (r *Rules) GoesByWholes(g *edmgraph.Graph) bool { return r.HasOpenDefault || TakesFileLicences(g) }

// TakesFileLicences reports whether a profile or a table has given any record its file's licence, in a graph that has wholes.
func TakesFileLicences(g *edmgraph.Graph) bool {
	return g.Has(func(p *edmgraph.Predicate) bool { return p.IRI == edmgraph.RightsOnFiles }) &&
		g.Has(func(p *edmgraph.Predicate) bool { return p.Property == edm.IsPartOf || p.Property == edm.HasPart })
}

// History is what earlier builds published. The zero value is that of a first build.
type History struct {
	restrict.History

	Owner identifier.Owner    // nil if nothing is live
	Sets  []sets.Set          // with their Spec, Name and Key
	Hash  func(string) string // as in [sets.History]

	// These two are of the records outside the graph, if it is only a part of the catalogue.
	LiveSets map[string]bool // by setSpec
	// Rivals returns the claims of those that compete with some claims. It may be nil.
	Rivals func([]identifier.Claim) ([]identifier.Claim, error)

	// Sought is a name that a person asks about, if there is one. The catalogue then has an Index.
	Sought string
}

// Catalogue is the records and sets of a graph. It does not change, and is safe for concurrent use.
type Catalogue struct {
	// Graph hides the values that were taken from something that is kept back.
	Graph     *edmgraph.Graph
	Objects   []Object   // in the order in which they are quickest to assemble
	Published []int32    // the indexes of the Objects that are not withheld, sorted by Identifier
	Sets      []sets.Set // sorted by Spec
	Concealed []sets.Set // were published and are withheld, as [sets.Tree.Concealed] gives them
	NamesSet  []bool     // by graph.Predicate: its values name sets

	// Index is nil if no rule, marking or memory asks anything of the graph.
	Index *index.Index
	// IsRuled says that there is an Index, and that some rule, marking or restriction goes by it.
	IsRuled      bool
	Conditions   *condition.Evaluation
	Restrictions *restrict.Verdict
	// Tree finds sets by their names, the unlisted ones too. It must never be stored or shown.
	Tree *sets.Tree

	sought []index.Thing
}

// Object is an edm:ProvidedCHO that is a record, published or not.
type Object struct {
	Identifier string
	IRI        string   // "" for a blank node, and for an IRI that is local to its file
	Sets       []string // the most specific setSpecs, sorted; shared with other objects
	Subject    graph.Subject
	Thing      index.Thing
	Withheld   bool // for any reason; [restrict.Verdict.Of] says which
}

// Place returns the index in Objects of the record that a thing is, if it is one.
func (c *Catalogue) Place(t index.Thing) (place int, found bool) {
	return slices.BinarySearchFunc(c.Objects, t, func(o Object, t index.Thing) int { return cmp.Compare(o.Thing, t) })
}

// At returns the record at a position, or nil.
func (c *Catalogue) At(at graph.Position) *Object {
	i, found := slices.BinarySearchFunc(c.Objects, at, func(o Object, at graph.Position) int { return cmp.Compare(o.Subject.At, at) })
	if !found {
		return nil
	}
	return &c.Objects[i]
}

// Sought returns the index of the record that [History.Sought] names: as its identifier, or
// else as its IRI, or else in any other way.
func (c *Catalogue) Sought(name string) (place int, found bool) {
	var places []int
	for _, t := range c.sought {
		if place, isRecord := c.Place(t); isRecord {
			places = append(places, place)
		}
	}
	for _, isExact := range []func(Object) bool{
		func(o Object) bool { return o.Identifier == name },
		func(o Object) bool { return o.IRI == name },
	} {
		if place := slices.IndexFunc(c.Objects, isExact); place >= 0 {
			return place, true
		}
	}
	if len(places) == 0 {
		return 0, false
	}
	return slices.MinFunc(places, func(a, b int) int { return cmp.Compare(c.Objects[a].Identifier, c.Objects[b].Identifier) }), true
}

// Set returns the listed set with a setSpec, or nil.
func (c *Catalogue) Set(spec string) *sets.Set {
	i, found := slices.BinarySearchFunc(c.Sets, spec, func(s sets.Set, spec string) int { return cmp.Compare(s.Spec, spec) })
	if !found {
		return nil
	}
	return &c.Sets[i]
}

// IsRights reports whether a predicate's values may speak of rights.
func IsRights(p *edmgraph.Predicate) bool { return p.OfRights }
