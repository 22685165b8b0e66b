package turtle

import "oaisnap/pkg/source/rdf"

// subjectForm is how a subject was written, which decides what may follow it.
type subjectForm uint8

const (
	label     subjectForm = iota // a name or [], which could also name a graph
	list                         // ( ... )
	described                    // [ ... ], which needs no more predicates
	reified                      // << ... >>, which needs none either
)

// subject reads the statement's subject, whose first byte is c. As with node,
// it has no kind if there was none.
func (p *parser) subject(c int) subjectForm {
	s := &p.quad.Subject
	if p.quotedAhead(c) {
		if p.peek(2) == '(' {
			p.failf("a triple term can only be an object")
		}
		p.quotedTriple(s)
		return reified
	}
	switch c {
	case '[':
		p.newBlank(s)
		if p.properties() {
			return described
		}
	case '(':
		if p.listHead(s) {
			head := *s
			p.listItems()
			*s = head
		}
		return list
	default:
		p.node(s, c)
	}
	return label
}

// triples reads what is said of a subject.
func (p *parser) triples(form subjectForm) {
	if form == reified {
		p.skipTriples()
	} else if form != described || !p.endOfTriples() {
		p.predicates()
	}
}

func (p *parser) endOfTriples() bool {
	c := p.next()
	return c == '.' || c == '}'
}

// predicates reads predicates and their objects, between ";" and ",".
func (p *parser) predicates() {
	top := len(p.text)
	for {
		p.predicate(&p.quad.Predicate)
		c := p.objects()
		p.text = p.text[:top]
		if c != ';' {
			return
		}
		p.turtleOnly()
		for ; c == ';'; c = p.next() {
			p.pos++
		}
		if c == '.' || c == ']' || c == '}' || c == '|' {
			return
		}
	}
}

func (p *parser) predicate(t *rdf.Term) {
	p.node(t, p.next())
	if t.Kind == rdf.None && string(t.Value) == "a" {
		p.turtleOnly()
		set(t, rdf.IRI, rdf.Type.Value)
	}
	p.wantIRI(t, "a predicate")
}

// objects reads objects between commas, and returns the byte that follows them.
func (p *parser) objects() int {
	top := len(p.text)
	for {
		p.object()
		c := p.next()
		if c == '~' || c == '{' {
			c = p.annotations()
		}
		p.text = p.text[:top]
		if c != ',' {
			return c
		}
		p.turtleOnly()
		p.pos++
	}
}

// object reads an object and emits its statement, then those inside it.
func (p *parser) object() {
	c := p.next()
	if p.skipping > 0 || p.quotedAhead(c) {
		p.options.Note(rdf.SkippedAnnotation, p.place(), p.quad.Predicate.Value)
	}
	if c == '[' || c == '(' {
		p.nestedObject(c)
		return
	}
	p.simpleObject(&p.quad.Object, c)
	if p.turtle {
		p.emit()
	} else {
		p.fourthTerm()
	}
}

// simpleObject reads an object that makes no statements of its own.
func (p *parser) simpleObject(t *rdf.Term, c int) {
	switch c {
	case '"', '\'':
		p.literal(t, byte(c))
	case '+', '-', '.', '0', '1', '2', '3', '4', '5', '6', '7', '8', '9':
		p.number(t)
	default:
		if p.quotedAhead(c) {
			p.quotedTriple(t)
			return
		}
		p.node(t, c)
		if t.Kind != rdf.None {
			return
		}
		if string(t.Value) != "true" && string(t.Value) != "false" {
			p.wrongTerm(t, "an object")
		}
		p.turtleOnly()
		t.Kind = rdf.Literal
		t.Datatype = xsdBoolean
	}
}

// nestedObject reads an object in square or round brackets.
func (p *parser) nestedObject(c int) {
	q := &p.quad
	subject, predicate := q.Subject, q.Predicate
	if c == '[' {
		p.newBlank(&q.Object)
		p.emit()
		q.Subject = q.Object
		p.properties()
	} else {
		items := p.listHead(&q.Object)
		p.emit()
		if items {
			q.Subject = q.Object
			p.listItems()
		}
	}
	q.Subject, q.Predicate = subject, predicate
}

// properties reads [ ... ] about the subject, and tells whether it held any.
func (p *parser) properties() bool {
	p.open()
	found := p.next() != ']'
	if found {
		p.predicates()
	}
	if p.next() != ']' {
		p.unfinished(`"]"`)
	}
	p.close()
	return found
}

// listHead reads "(", makes t the list's first node, and tells whether there
// are items for listItems to read.
func (p *parser) listHead(t *rdf.Term) bool {
	p.open()
	if p.next() == ')' {
		*t = rdf.Nil
		p.close()
		return false
	}
	p.newBlank(t)
	return true
}

// listItems reads a list whose first node is the subject, in constant space.
func (p *parser) listItems() {
	q := &p.quad
	top := len(p.text)
	for {
		q.Predicate = rdf.First
		p.object()
		q.Predicate = rdf.Rest
		if p.next() == ')' {
			break
		}
		node := p.newBlank(&q.Object)
		p.emit()
		p.text = p.text[:top]
		p.numberedBlank(&q.Subject, node)
	}
	q.Object = rdf.Nil
	p.emit()
	p.close()
}

// open reads an opening bracket, and close reads the one that matches it.
func (p *parser) open() {
	p.turtleOnly()
	p.nest()
	p.pos++
}

func (p *parser) nest() {
	p.depth++
	if p.depth > rdf.MaxDepth {
		p.failf("brackets nest deeper than the limit of %d", rdf.MaxDepth)
	}
}

func (p *parser) close() {
	p.depth--
	p.pos++
}

// node reads an IRI or a labelled blank node, whose first byte is c. If there
// is neither, t has no kind, and holds the keyword that was there instead.
func (p *parser) node(t *rdf.Term, c int) {
	switch c {
	case '<':
		set(t, rdf.IRI, p.iri())
	case '_':
		set(t, rdf.Blank, p.blankLabel())
	default:
		p.name(t)
	}
}

func (p *parser) consume(c int, what string) {
	if p.next() != c {
		p.expected(what)
	}
	p.pos++
}
