package rdf

import (
	"io"
	"sync"
)

type parser struct {
	source
	Options
	callback func(*Quad) error
	repaired func(repair)

	quad      Quad   // the statement being read
	text      []byte // the stack of decoded terms
	scratch   []byte // a relative IRI, while it is resolved
	base      base
	baseIRI   string
	blanks    int64 // the number of the last blank node made
	depth     int   // open brackets
	expanded  int64 // bytes put out so far
	expansion int64 // the most of those for a byte of input

	lineBased bool // strict N-Triples or N-Quads
	turtle    bool // the input is Turtle or TriG, by its claim or by its syntax so far
	quads     bool // a fourth term has been taken for a graph
	newLine   bool // a line has ended since the statement began
	begun     bool // a whole statement has been read

	prefixes prefixes
}

// buffers are kept between calls, which makes many small files cheap.
type buffers struct {
	parser parser
	window [windowSize]byte
	text   [16 << 10]byte
	head   [headSize]byte
}

var pool = sync.Pool{New: func() any { return new(buffers) }}

// Parse reads r and calls emit for each statement. The quad and its bytes are
// valid only during the call, and emit must not change them. Bad input gives a
// *SyntaxError; an error from r or from emit is returned as it is.
func Parse(r io.Reader, o Options, emit func(*Quad) error) error {
	return parseRest(r, o, o.start(), emit)
}

// parseRest reads an input on from a point between two statements.
func parseRest(r io.Reader, o Options, from point, emit func(*Quad) error) error {
	return runParser(o, from, emit, func(p *parser, b *buffers) {
		p.r, p.buf, p.head, p.expansion = r, b.window[:0], b.head[:0], MaxExpansion
		p.document()
	})
}

// runParser gives read a parser that stands at a point, and has no input yet.
func runParser(o Options, from point, emit func(*Quad) error, read func(*parser, *buffers)) (err error) {
	b := pool.Get().(*buffers)
	p := &b.parser
	p.Options, p.callback, p.text = o, emit, b.text[:0]
	p.lineBased = o.Strict && (o.Syntax == NTriples || o.Syntax == NQuads)
	p.repaired = o.report
	p.resume(from)
	defer func() {
		*p = parser{}
		pool.Put(b)
		switch e := recover().(type) {
		case nil:
		case bailout:
			err = e.err
		default:
			panic(e)
		}
	}()
	read(p, b)
	return nil
}

func (p *parser) document() {
	for c := p.next(); c != eof; c = p.next() {
		// Files that were joined keep their byte-order marks.
		if c == 0xEF && !p.Strict && p.peek(1) == 0xBB && p.peek(2) == 0xBF {
			p.pos += 3
			continue
		}
		if p.lineBased && p.begun && !p.newLine {
			p.expected("the end of the line")
		}
		p.text, p.newLine = p.text[:0], false
		p.statement(c)
		p.begun = true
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
		default:
			p.failf("expected @prefix or @base, found %q", "@"+excerpt(word))
		}
		p.consume('.', `"." after the directive`)
		return
	case '{':
		p.graph(&Term{})
		return
	}
	form := p.subject(c)
	if subject.Kind == None {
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
		p.newLine = false
	}
}

// keywordStatement reads what follows the keyword that stood in for a subject.
func (p *parser) keywordStatement() {
	switch keyword := &p.quad.Subject; {
	case isKeyword(keyword, "PREFIX"):
		p.prefixDirective()
	case isKeyword(keyword, "BASE"):
		p.baseDirective()
	case isKeyword(keyword, "GRAPH"):
		if form := p.subject(p.next()); form != label || p.quad.Subject.Kind == None {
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
	p.setBase(string(p.directiveIRI()))
}

func (p *parser) setBase(iri string) {
	p.baseIRI = iri
	p.base, _ = split([]byte(iri))
}

func (p *parser) directiveIRI() []byte {
	if p.next() != '<' {
		p.expected("an IRI in angle brackets")
	}
	return p.iri()
}

// graph reads { ... }.
func (p *parser) graph(name *Term) {
	p.turtleOnly()
	if p.Strict && p.Syntax == Turtle {
		p.failf("Turtle has no graphs: is this TriG?")
	}
	p.quad.Graph = *name
	p.consume('{', `"{"`)
	for top := len(p.text); p.next() != '}'; p.text = p.text[:top] {
		form := p.subject(p.peek(0))
		if p.quad.Subject.Kind == None {
			p.wrongTerm(&p.quad.Subject, `a subject or "}"`)
		}
		p.triples(form)
		p.begun = true
		if c := p.next(); c == '.' {
			p.pos++
		} else if c != '}' {
			p.unfinished(`"." or "}"`)
		}
	}
	p.pos++
	p.quad.Graph = Term{}
}

// turtleOnly notes syntax that N-Triples and N-Quads do not have.
func (p *parser) turtleOnly() {
	if !p.turtle {
		p.becomeTurtle()
	}
}

func (p *parser) becomeTurtle() {
	if p.lineBased {
		p.failf("this is Turtle's syntax; N-Triples and N-Quads have whole terms, one statement a line")
	}
	if p.quads && p.Syntax != NQuads {
		p.failf("this is Turtle's syntax, but an earlier statement had four terms: is a comma missing there?")
	}
	p.turtle = true
}

// fourthTerm reads the graph of an N-Quads statement, if it has one, and emits
// the statement. Only a line of pure N-Quads can: anywhere else, a fourth term
// is a forgotten comma.
func (p *parser) fourthTerm() {
	c := p.next()
	if c != '<' && c != '_' || p.newLine || p.Strict && p.Syntax == NTriples {
		p.emit()
		return
	}
	p.node(&p.quad.Graph, c)
	if p.next() != '.' || p.newLine {
		p.expected(`"." on the same line, after a graph's name (or is a comma missing?)`)
	}
	p.quads = true
	p.emit()
	p.quad.Graph.set(None, nil)
}

func (p *parser) emit() {
	q := &p.quad
	p.expand(len(q.Subject.Value) + len(q.Predicate.Value) + len(q.Object.Value) + len(q.Object.Datatype) + len(q.Graph.Value))
	if err := p.callback(q); err != nil {
		panic(bailout{err})
	}
}
