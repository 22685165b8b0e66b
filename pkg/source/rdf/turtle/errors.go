package turtle

import (
	"fmt"

	"oaisnap/pkg/source/rdf"
	"oaisnap/pkg/source/rdf/internal/bail"
)

// failf stops the parse with an error at the current token.
func (p *parser) failf(format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	if p.hitEOF {
		message += "; " + rdf.Truncated
	}
	bail.Out(&rdf.SyntaxError{Name: p.options.Name, Place: p.place(), Message: message})
}

// expected stops the parse because of the next character.
func (p *parser) expected(what string) {
	p.mark = p.pos
	r, _ := p.peekRune(0)
	if r == '\u00A0' {
		p.failf("expected %s, found a no-break space: make it an ordinary one", what)
	}
	if r != eof {
		p.failf("expected %s, found %q", what, r)
	}
	p.failf("expected %s", what)
}

// repair reports a fault in the current token, or stops at it if p is strict.
func (p *parser) repair(notice rdf.Notice, text []byte) {
	if p.strict {
		p.failf("%q needs a repair: %s", rdf.Excerpt(text), notice)
	}
	p.options.Note(notice, p.place(), text)
}

func (p *parser) wantIRI(t *rdf.Term, what string) {
	if t.Kind != rdf.IRI {
		p.wrongTerm(t, what)
	}
}

// wrongTerm stops the parse because of the term or keyword that was just read.
func (p *parser) wrongTerm(t *rdf.Term, what string) {
	switch {
	case t.Kind == rdf.Blank:
		p.failf("expected %s, found a blank node", what)
	case len(t.Value) > 0:
		p.failf("expected %s, found %q", what, rdf.Excerpt(t.Value))
	}
	p.expected(what)
}

// unfinished stops at what follows an object in place of punctuation.
func (p *parser) unfinished(closer string) {
	what := `",", ";" or ` + closer
	c := p.peek(0)
	if (c == '<' || c == '_') && !p.newLine {
		p.failf("expected %s, found a fourth term: is a comma missing? (N-Quads belong in a .nq file of their own)", what)
	}
	p.expected(what)
}
