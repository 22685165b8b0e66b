package rdf

import (
	"maps"
	"strings"
)

// A point is the start of a line between two statements, with all that the text
// before it means for the text after.
type point struct {
	context
	line   int
	offset int64 // in bytes
}

// context decides how statements are read. It is never changed.
type context struct {
	prefixes      map[string]string
	base          string
	turtle, quads bool
}

func (c *context) equal(o *context) bool {
	return c.base == o.base && c.turtle == o.turtle && c.quads == o.quads && maps.Equal(c.prefixes, o.prefixes)
}

// start returns the point at which an input begins.
func (o Options) start() point {
	return point{line: 1, context: context{base: strings.ToValidUTF8(o.Base, "\uFFFD"), turtle: o.Syntax == Turtle || o.Syntax == TriG}}
}

func (p *parser) resume(from point) {
	p.prefixes.all = map[string]string{}
	for prefix, namespace := range from.prefixes {
		p.prefixes.declare([]byte(prefix), []byte(namespace))
	}
	p.setBase(from.base)
	p.turtle, p.quads = from.turtle, from.quads
	p.countedTo, p.passed = place{from.line, 1}, from.offset
	p.begun, p.newLine = from.offset > 0, true
	p.blanks = from.offset // each takes at least a byte, so no number comes twice
}

func (p *parser) context() context { return context{p.prefixes.all, p.baseIRI, p.turtle, p.quads} }
