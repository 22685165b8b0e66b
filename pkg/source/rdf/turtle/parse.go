package turtle

import (
	"oaisnap/pkg/source/rdf"
	"oaisnap/pkg/source/rdf/internal/bail"
	"oaisnap/pkg/source/rdf/internal/iri"
)

// parser reads one input.
type parser struct {
	options  rdf.Options
	syntax   Syntax
	strict   bool
	callback func(*rdf.Quad) error

	window
	scope

	quad     rdf.Quad // the statement being read
	text     []byte   // the stack of decoded terms
	scratch  []byte   // a relative IRI, while it is resolved
	blanks   int64    // the number of the last blank node made
	depth    int      // open brackets
	skipping int      // open annotations and descriptions of quoted triples
	expanded int64    // bytes put out so far

	more    bool // The input is a piece, and another follows.
	newLine bool // A line has ended since the statement began.
	lineEnd byte // the last byte of the last line end outside a string
}

// document reads statements to the end of the input.
func (p *parser) document() {
	if p.inGraph {
		p.restOfGraph()
	}
	for c := p.next(); c != eof; c = p.next() {
		// Files that were joined keep their byte-order marks.
		if c == 0xEF && p.peek(1) == 0xBB && p.peek(2) == 0xBF {
			p.pos += 3
			continue
		}
		p.text = p.text[:0]
		p.newLine = false
		p.statement(c)
	}
}

// statement reads a directive, a graph, or some triples and their dot.
func (p *parser) statement(c int) {
	subject := &p.quad.Subject
	switch c {
	case '@':
		p.pos++
		switch word := p.word(); string(word) {
		case "prefix":
			p.prefixDirective()
		case "base":
			p.baseDirective()
		case "version":
			p.turtleOnly()
			p.versionDirective()
		default:
			p.failf("expected @prefix or @base, found %q", "@"+rdf.Excerpt(word))
		}
		p.consume('.', `"." after the directive`)
		return
	case '{':
		p.graph(&rdf.Term{})
		return
	}
	form := p.subject(c)
	if subject.Kind == rdf.None {
		p.keywordStatement()
		return
	}
	if form == label && p.next() == '{' {
		p.graph(subject)
		return
	}
	p.triples(form)
	if p.next() != '.' {
		p.unfinished(`"."`)
	}
	p.pos++
	if p.newLine {
		p.turtleOnly()
	}
}

// keywordStatement reads what follows the keyword that stood in for a subject.
func (p *parser) keywordStatement() {
	switch keyword := &p.quad.Subject; {
	case isKeyword(keyword, "PREFIX"):
		p.prefixDirective()
	case isKeyword(keyword, "BASE"):
		p.baseDirective()
	case isKeyword(keyword, "VERSION"):
		p.versionDirective()
	case isKeyword(keyword, "GRAPH"):
		form := p.subject(p.next())
		if form != label || p.quad.Subject.Kind == rdf.None {
			p.failf("expected a graph's name after GRAPH")
		}
		p.graph(&p.quad.Subject)
	default:
		p.wrongTerm(keyword, "a subject")
	}
}

func (p *parser) prefixDirective() {
	p.turtleOnly()
	p.next()
	prefix := p.word()
	if p.peek(0) != ':' {
		p.expected(`a prefix and its ":"`)
	}
	p.pos++
	p.prefixes.declare(prefix, p.directiveIRI())
	p.checkSize(len(p.text))
}

func (p *parser) baseDirective() {
	p.turtleOnly()
	p.base = iri.NewBase(string(p.directiveIRI()))
}

func (p *parser) directiveIRI() []byte {
	if p.next() != '<' {
		p.expected("an IRI in angle brackets")
	}
	return p.iri()
}

// graph reads { ... }.
func (p *parser) graph(name *rdf.Term) {
	p.turtleOnly()
	p.graphName = *name
	p.consume('{', `"{"`)
	p.inGraph = true
	p.restOfGraph()
}

// restOfGraph reads past the "}" of the open graph, or to the end of a piece.
func (p *parser) restOfGraph() {
	p.quad.Graph = p.graphName
	for top := len(p.text); p.next() != '}'; p.text = p.text[:top] {
		if p.more && p.peek(0) == eof {
			return
		}
		form := p.subject(p.peek(0))
		if p.quad.Subject.Kind == rdf.None {
			p.wrongTerm(&p.quad.Subject, `a subject or "}"`)
		}
		p.triples(form)
		if c := p.next(); c == '.' {
			p.pos++
		} else if c != '}' {
			p.unfinished(`"." or "}"`)
		}
	}
	p.pos++
	p.inGraph = false
	p.graphName = rdf.Term{}
	p.quad.Graph = rdf.Term{}
}

// turtleOnly notes syntax that N-Triples and N-Quads do not have.
func (p *parser) turtleOnly() {
	if p.quads && p.syntax != NQuads {
		p.failf("this is Turtle's syntax, but an earlier statement had four terms: is a comma missing there?")
	}
	p.turtle = true
}

// fourthTerm reads the graph of an N-Quads statement, if it has one, and emits
// the statement. Only a line of pure N-Quads can: anywhere else, a fourth term
// is a forgotten comma.
func (p *parser) fourthTerm() {
	c := p.next()
	if c != '<' && c != '_' || p.newLine {
		p.emit()
		return
	}
	p.node(&p.quad.Graph, c)
	if p.next() != '.' || p.newLine {
		p.expected(`"." on the same line, after a graph's name (or is a comma missing?)`)
	}
	p.quads = true
	p.emit()
	set(&p.quad.Graph, rdf.None, nil)
}

// emit hands over the statement, unless it is about another.
func (p *parser) emit() {
	q := &p.quad
	if p.skipping > 0 || q.Object.Kind == quoted {
		return
	}
	p.expand(q.Size())
	if err := p.callback(q); err != nil {
		bail.Out(err)
	}
}
