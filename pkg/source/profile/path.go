package profile

import (
	"slices"
	"strings"
	"sync/atomic"

	"oaisnap/pkg/edm"
	"oaisnap/pkg/source/graph"
	"oaisnap/pkg/source/rdf"
)

// Path leads from a resource to values. A test is a path that gives the resource
// itself if it passes, and nothing if it fails. The nil Path gives nothing.
type Path struct {
	operator operator
	parts    []*Path
	property string   // of a step forward or backward
	terms    []Term   // of constant, oneOf and contains
	written  *written // of a union that stands for one alternative in a user's own path

	// These are set by bind.
	predicate graph.Predicate
	links     map[string]bool // the IRIs among the terms, in all their spellings
	matched   *atomic.Bool    // is set once a written alternative has given a value
}

type operator int

const (
	self        operator = iota // the resource itself
	forward                     // the values of a property
	backward                    // the resources that have this one as a property's value
	constant                    // the term
	sequence                    // what the second part gives for each value of the first
	union                       // what any part gives
	fallback                    // what the first part gives that gives anything
	repeated                    // what the part gives when it is followed once or more
	firstListed                 // those of the part's values that stand first in a list, or all if none is in one
	joined                      // the texts that the parts give, as one
	inWords                     // the last part of an IRI, as English words

	// The rest are tests.
	has         // passes if the part gives anything
	lacks       // passes if the part gives nothing
	oneOf       // passes if the value is one of the terms
	contains    // passes if the value has one of the terms in it
	isBlank     // passes if the value is a blank node
	isDescribed // passes if the dumps say anything of the value
)

// Term is an IRI or a text that a profile names.
type Term struct {
	Text string
	Link bool
}

// Step returns the path that follows one property.
func Step(property string) *Path { return &Path{operator: forward, property: property} }

// Either returns the path that gives all that some paths do.
func Either(paths ...*Path) *Path { return combine(union, paths) }

// combine makes a union, a fallback or a join of the paths that can give anything.
func combine(o operator, paths []*Path) *Path {
	paths = slices.DeleteFunc(slices.Clone(paths), func(p *Path) bool { return p == nil })
	switch len(paths) {
	case 0:
		return nil
	case 1:
		return paths[0]
	}
	return &Path{operator: o, parts: paths}
}

func then(first, second *Path) *Path {
	switch {
	case first == nil || second == nil:
		return nil
	case first.operator == self:
		return second
	case second.operator == self:
		return first
	}
	return &Path{operator: sequence, parts: []*Path{first, second}}
}

// around applies an operator that gives nothing if its one part gives nothing.
func around(o operator, p *Path) *Path {
	if p == nil {
		return nil
	}
	return &Path{operator: o, parts: []*Path{p}}
}

// hasNone returns the test that a path gives nothing.
func hasNone(p *Path) *Path {
	if p == nil {
		return &Path{operator: self}
	}
	return &Path{operator: lacks, parts: []*Path{p}}
}

// hasValue returns the test that a path gives one of some terms.
func hasValue(p *Path, terms []Term) *Path {
	return around(has, then(p, &Path{operator: oneOf, terms: terms}))
}

// instanceOf returns the test that a resource has one of some classes.
func instanceOf(classes []string) *Path {
	if len(classes) == 0 {
		return nil
	}
	var terms []Term
	for _, class := range classes {
		terms = append(terms, Term{Text: class, Link: true})
	}
	return hasValue(Step(rdfType), terms)
}

// widened returns a path that also gives what this one passes over, by an else, a not or a first.
func (p *Path) widened() *Path {
	if p == nil {
		return nil
	}
	var parts []*Path
	for _, part := range p.parts {
		parts = append(parts, part.widened())
	}
	switch p.operator {
	case lacks:
		return &Path{operator: self}
	case union, fallback, firstListed:
		return Either(parts...)
	case sequence:
		return stepwise(parts[0], parts[1])
	case repeated:
		return around(repeated, parts[0])
	}
	return p
}

// stepwise is then, grouped so that all that follows the first step is one path. A walker can remember where that gives nothing.
func stepwise(first, second *Path) *Path {
	if first != nil && first.operator == sequence {
		return then(first.parts[0], stepwise(first.parts[1], second))
	}
	return then(first, second)
}

// steps yields the steps forward and backward, those of tests too.
func (p *Path) steps(yield func(*Path) bool) {
	if p == nil || p.property != "" && !yield(p) {
		return
	}
	for _, part := range p.parts {
		for step := range part.steps {
			if !yield(step) {
				return
			}
		}
	}
}

// bind returns the path with a graph's numbers for its properties. It leaves out
// the branches that need a property that the graph lacks, which are most of a
// shipped profile's.
func (p *Path) bind(b binder) *Path { return p.bindAs(b, false) }

func (p *Path) bindAs(b binder, testing bool) *Path {
	if p == nil {
		return nil
	}
	testing = testing || p.operator == has || p.operator == lacks
	var parts []*Path
	for _, part := range p.parts {
		parts = append(parts, part.bindAs(b, testing))
	}
	if p.written != nil {
		return b.matches.watch(p.written, parts[0])
	}
	switch p.operator {
	case forward, backward:
		for _, property := range predicatesOf(p.property, testing) {
			number, found := b.numbers[property]
			if found {
				parts = append(parts, &Path{operator: p.operator, property: property, predicate: number})
			}
		}
		return Either(parts...)
	case sequence:
		return then(parts[0], parts[1])
	case union, fallback, joined:
		return combine(p.operator, parts)
	case has, repeated, firstListed:
		return around(p.operator, parts[0])
	case lacks:
		return hasNone(parts[0])
	case oneOf:
		return bindTerms(p.terms)
	default:
		return p
	}
}

// predicatesOf returns the predicates that a step reads for a property. Only a test sees
// the values that the source marks as unpublished, so no path can give them.
func predicatesOf(property string, testing bool) []string {
	predicates := edm.Spellings(property)
	if testing {
		for _, spelling := range edm.Spellings(property) {
			predicates = append(predicates, rdf.Unpublished(spelling))
		}
	}
	return predicates
}

func bindTerms(terms []Term) *Path {
	bound := &Path{operator: oneOf, links: map[string]bool{}}
	for _, term := range terms {
		if !term.Link {
			bound.terms = append(bound.terms, term)
			continue
		}
		for _, iri := range edm.Spellings(term.Text) {
			bound.links[iri] = true
		}
	}
	return bound
}

// lists reports whether a value is among the terms of a bound oneOf. An IRI also
// matches when it is typed as a literal, and a text matches in any letter case.
func (p *Path) lists(v *value) bool {
	text := strings.TrimSpace(v.text)
	return p.links[text] || v.kind == rdf.Literal &&
		slices.ContainsFunc(p.terms, func(t Term) bool { return strings.EqualFold(t.Text, text) })
}
