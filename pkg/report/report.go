// Package report counts what a build left out or repaired, so that nothing
// vanishes silently, and has what commands share to talk to an operator.
package report

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

const (
	maxExamples = 3
	maxValue    = 200
)

// Problem is one thing that was left out, repaired or found wanting.
type Problem struct {
	Topic
	Value string
}

// Topic is what problems are counted by. All but the kind may be empty.
type Topic struct {
	Kind     *Kind  `json:"kind"`
	Class    string `json:"class,omitempty"`
	Property string `json:"property,omitempty"`
}

// Subject says which property of which class the topic concerns.
func (t Topic) Subject() string {
	if t.Class != "" && t.Property != "" {
		return t.Property + " of " + t.Class
	}
	return t.Property + t.Class
}

// Group is the problems of one topic.
type Group struct {
	Topic
	Count    int       `json:"count"`
	Examples []Example `json:"examples"`
}

// Example is a problem and where it is: a record's identifier, an IRI or a
// place in a file.
type Example struct {
	Place string `json:"place"`
	Value string `json:"value,omitempty"`
}

// PlaceOf returns the place of a resource with an IRI, which is "" for a blank node.
func PlaceOf(iri string) string { return cmp.Or(iri, "a blank node") }

// Tally counts problems. The zero value is ready, and is for one goroutine.
type Tally struct {
	// KeepAll keeps every problem for [Tally.All], and not only examples.
	KeepAll bool

	groups map[Topic]*Group
	rows   []row
	parts  []*Tally
}

// Part returns a tally for another goroutine, whose counts Gather takes in.
func (t *Tally) Part() *Tally {
	part := &Tally{KeepAll: t.KeepAll}
	t.parts = append(t.parts, part)
	return part
}

// Clone returns a tally that starts with the counts of t, and goes on without it.
func (t *Tally) Clone() *Tally {
	clone := &Tally{KeepAll: t.KeepAll}
	clone.merge(t)
	return clone
}

// Add counts problems found at a place.
func (t *Tally) Add(place string, problems ...Problem) {
	for _, p := range problems {
		g := t.group(p.Topic)
		g.Count++
		g.offer(Example{place, p.Value})
		if t.KeepAll {
			t.rows = append(t.rows, row{p.Topic, Example{place, p.Value}.kept()})
		}
	}
}

// Gather adds all that the parts counted. Their goroutines must be done.
func (t *Tally) Gather() {
	for _, part := range t.parts {
		t.merge(part)
	}
	t.parts = nil
}

func (t *Tally) merge(other *Tally) {
	t.rows = append(t.rows, other.rows...)
	for topic, o := range other.groups {
		g := t.group(topic)
		g.Count += o.Count
		for _, e := range o.Examples {
			g.offer(e)
		}
	}
}

// Groups returns the counts by kind, the largest first within each.
func (t *Tally) Groups() []*Group {
	return slices.SortedFunc(maps.Values(t.groups), func(a, b *Group) int {
		return cmp.Or(a.Kind.rank-b.Kind.rank, b.Count-a.Count, cmp.Compare(a.Subject(), b.Subject()))
	})
}

func (t *Tally) group(topic Topic) *Group {
	g := t.groups[topic]
	if g == nil {
		if t.groups == nil {
			t.groups = map[Topic]*Group{}
		}
		g = &Group{Topic: topic}
		t.groups[topic] = g
	}
	return g
}

// offer keeps the examples that sort first, so that they do not depend on the
// order of the work.
func (g *Group) offer(e Example) {
	if len(g.Examples) == maxExamples && e.Place > g.Examples[maxExamples-1].Place {
		return
	}
	e = e.kept()
	if i, found := slices.BinarySearchFunc(g.Examples, e, Example.compare); !found {
		g.Examples = slices.Insert(g.Examples, i, e)
		g.Examples = g.Examples[:min(len(g.Examples), maxExamples)]
	}
}

// kept returns a short copy, which holds on to no record's memory.
func (e Example) kept() Example {
	return Example{strings.Clone(e.Place), strings.Clone(strings.ToValidUTF8(e.Value[:min(len(e.Value), maxValue)], ""))}
}

func (e Example) compare(o Example) int {
	return cmp.Or(cmp.Compare(e.Place, o.Place), cmp.Compare(e.Value, o.Value))
}

// row is one problem of a tally that keeps them all.
type row struct {
	topic   Topic
	example Example
}

// All yields each problem of a tally that kept them all, with its place, in the
// order of the places.
func (t *Tally) All(yield func(place string, p Problem) bool) {
	slices.SortFunc(t.rows, func(a, b row) int {
		if order := cmp.Compare(a.example.Place, b.example.Place); order != 0 {
			return order
		}
		return cmp.Or(a.topic.Kind.rank-b.topic.Kind.rank, cmp.Compare(a.topic.Class, b.topic.Class),
			cmp.Compare(a.topic.Property, b.topic.Property), cmp.Compare(a.example.Value, b.example.Value))
	})
	for _, r := range t.rows {
		if !yield(r.example.Place, Problem{Topic: r.topic, Value: r.example.Value}) {
			return
		}
	}
}
