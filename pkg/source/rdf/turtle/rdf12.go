package turtle

import "oaisnap/pkg/source/rdf"

// This file reads what RDF 1.2 and RDF-star add. A record has no place for what is
// said about a statement, so that is checked, counted and left out.

// quoted is the kind of a term that is itself a triple. It never leaves the parser.
const quoted rdf.Kind = 0xFF

// quotedAhead tells whether the token that begins with c is "<<".
func (p *parser) quotedAhead(c int) bool { return c == '<' && p.peek(1) == '<' }

// quotedTriple reads << s p o >>, or the triple term <<( s p o )>>.
func (p *parser) quotedTriple(t *rdf.Term) {
	isTerm := p.peek(2) == '('
	p.nest()
	p.pos += len("<<")
	if isTerm {
		p.pos++
	}

	top := len(p.text)
	var part rdf.Term
	p.quotedPart(&part)
	if part.Kind == rdf.Literal {
		p.failf("a literal cannot be the subject of a quoted triple")
	}
	p.predicate(&part)
	p.quotedPart(&part)
	p.text = p.text[:top]

	closer := ">>"
	if isTerm {
		closer = ")>>"
	} else if p.next() == '~' {
		p.reifier()
	}
	p.consumeAll(closer)
	p.depth--
	set(t, quoted, nil)
}

// quotedPart reads the subject or object of a quoted triple.
func (p *parser) quotedPart(t *rdf.Term) {
	c := p.next()
	if c == '[' {
		p.anonymous()
		set(t, rdf.Blank, nil)
		return
	}
	p.simpleObject(t, c)
}

// anonymous reads [].
func (p *parser) anonymous() {
	p.turtleOnly()
	p.pos++
	p.consume(']', `"]"`)
}

// reifier reads "~", and the name that it may give to a triple.
func (p *parser) reifier() {
	p.turtleOnly()
	p.pos++
	c := p.next()
	if c == '[' {
		p.anonymous()
		return
	}
	var name rdf.Term
	p.node(&name, c)
	if name.Kind == rdf.None && len(name.Value) > 0 {
		p.wrongTerm(&name, "the name of a triple")
	}
}

// annotations reads any "~ name" and "{| ... |}" after an object, and returns the
// byte that follows them.
func (p *parser) annotations() int {
	for {
		switch c := p.next(); {
		case c == '~':
			p.options.Note(rdf.SkippedAnnotation, p.place(), p.quad.Predicate.Value)
			p.reifier()
		case c == '{' && p.peek(1) == '|':
			predicate := p.quad.Predicate
			p.open()
			p.pos++
			p.skipping++
			p.predicates()
			p.skipping--
			p.consumeAll("|}")
			p.depth--
			p.quad.Predicate = predicate
		default:
			return c
		}
	}
}

// skipTriples reads what is said of a quoted triple, which may be nothing.
func (p *parser) skipTriples() {
	if p.endOfTriples() {
		p.turtleOnly()
		p.options.Note(rdf.SkippedAnnotation, p.place(), nil)
		return
	}
	p.skipping++
	p.predicates()
	p.skipping--
}

// consumeAll reads a token of several characters.
func (p *parser) consumeAll(token string) {
	p.next()
	for _, c := range []byte(token) {
		if p.peek(0) != int(c) {
			p.expected(`"` + token + `"`)
		}
		p.pos++
	}
}

// versionDirective reads the string after VERSION, which changes nothing.
func (p *parser) versionDirective() {
	quote := p.next()
	if quote != '"' && quote != '\'' || p.peek(1) == quote && p.peek(2) == quote {
		p.expected("a version in quotes")
	}
	p.pos++
	p.restOfString(len(p.text), byte(quote))
}
