package format

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"oaisnap/internal/xmltext"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/edm/rights"
)

// Template is an XML document with {placeholders} in its text and attributes,
// and t: attributes that repeat or omit elements; docs/formats.md has the rules.
//
// It is not a text/template because values then could break the markup, and
// every record would have to be parsed again to find out. Here the markup is
// checked once, and a value can only ever be escaped text.
type Template struct {
	root      *element
	require   []*condition
	joinLines bool // values are put on one line
	namespace string
	schema    string
}

// element is an element of a template.
type element struct {
	tags       tags // the start tag has the attributes that hold no placeholder
	attributes []attribute
	children   []child

	loop   *loop      // nil if the element stands once
	when   *condition // t:if, or nil
	unless *condition // t:unless, or nil
}

// child is an element, or else a text.
type child struct {
	element *element
	text    []piece
}

// attribute is an attribute that holds a placeholder.
type attribute struct {
	opening string // up to and with the first quote
	value   []piece
}

// piece is escaped text, and then a placeholder unless that is nil.
type piece struct {
	escaped     string
	placeholder expression
}

// loop repeats an element for distinct values.
type loop struct {
	over      expression
	skipFirst bool
	only      expression // if not nil, values that are not among these are passed over
	except    expression // values that are among these are passed over
}

// condition holds if an expression has a value, and one of those wanted if any are.
type condition struct {
	written    string
	expression expression
	wanted     []string
}

// Format returns the template as a metadata format.
func (t *Template) Format(prefix string) (Format, error) {
	if t.schema == "" {
		return Format{}, fmt.Errorf(`the root element needs xsi:schemaLocation="%s URL-OF-ITS-SCHEMA"`, t.namespace)
	}
	if t.root.when != nil || t.root.unless != nil {
		return Format{}, errors.New("the root element of a format takes t:require, not t:if or t:unless")
	}
	return Format{Prefix: prefix, Schema: t.schema, Namespace: t.namespace, Append: t.Append}, nil
}

// filler fills a template in with one record.
type filler struct {
	record    *edm.Record
	lang      string // in which labels are preferred
	joinLines bool
	out       []byte
	// stack holds the values that are in use. Whoever calls evaluate cuts it back
	// when they have been used.
	stack []value
}

// fillers spares each record the allocation of a stack.
var fillers = sync.Pool{New: func() any { return new(filler) }}

// Append is a [Renderer]. It appends nothing if the root's own condition fails.
func (t *Template) Append(dst []byte, r *edm.Record) ([]byte, string) {
	f := fillers.Get().(*filler)
	defer fillers.Put(f)
	*f = filler{record: rights.Flat(r), lang: titleLanguage(r), joinLines: t.joinLines, out: dst, stack: f.stack[:0]}
	for _, required := range t.require {
		if !f.holds(required, nil) {
			return dst, required.written
		}
	}
	f.write(t.root, nil)
	return f.out, ""
}

// write writes an element as often as it stands. Here and below, current is the
// value of the innermost loop, or nil outside all loops.
func (f *filler) write(e *element, current *value) {
	if e.loop == nil {
		f.writeOnce(e, current)
		return
	}
	defer f.cutStack(len(f.stack))
	values := withoutRepeats(f.evaluate(e.loop.over, current))
	if len(values) == 0 {
		return
	}
	if e.loop.skipFirst {
		values = values[1:]
	}
	if e.loop.only != nil {
		values = keepIf(true, values, f.evaluate(e.loop.only, current))
	}
	if e.loop.except != nil {
		values = keepIf(false, values, f.evaluate(e.loop.except, current))
	}
	for i := range values {
		f.writeOnce(e, &values[i])
	}
}

func (f *filler) cutStack(length int) { f.stack = f.stack[:length] }

func (f *filler) holds(c *condition, current *value) bool {
	defer f.cutStack(len(f.stack))
	values := f.evaluate(c.expression, current)
	if c.wanted == nil {
		return len(values) > 0
	}
	return slices.ContainsFunc(values, func(v value) bool {
		return slices.ContainsFunc(c.wanted, func(wanted string) bool { return strings.EqualFold(wanted, v.text) })
	})
}

func (f *filler) writeOnce(e *element, current *value) {
	if e.when != nil && !f.holds(e.when, current) {
		return
	}
	if e.unless != nil && f.holds(e.unless, current) {
		return
	}
	f.out = append(f.out, e.tags.start...)
	for _, a := range e.attributes {
		start := len(f.out)
		f.out = append(f.out, a.opening...)
		f.writeText(a.value, current)
		if len(f.out) == start+len(a.opening) {
			f.out = f.out[:start] // An attribute that comes out empty is left off.
		} else {
			f.out = append(f.out, '"')
		}
	}
	f.out = append(f.out, '>')
	for _, c := range e.children {
		if c.element != nil {
			f.write(c.element, current)
		} else {
			f.writeText(c.text, current)
		}
	}
	f.out = append(f.out, e.tags.end...)
}

func (f *filler) writeText(pieces []piece, current *value) {
	defer f.cutStack(len(f.stack))
	for _, p := range pieces {
		f.out = append(f.out, p.escaped...)
		values := f.evaluate(p.placeholder, current)
		if len(values) == 0 {
			continue
		}
		text := values[0].text
		if f.joinLines {
			text = onOneLine(text)
		}
		f.out = xmltext.Append(f.out, text)
	}
}

// onOneLine returns a text with spaces in place of its line breaks and tabs.
func onOneLine(text string) string {
	if !strings.ContainsAny(text, "\t\n\r") {
		return text
	}
	return strings.Join(strings.Fields(text), " ")
}
