package turtle

import (
	"unicode/utf8"

	"oaisnap/pkg/source/rdf"
	"oaisnap/pkg/source/rdf/internal/iri"
)

// iri reads <...> and resolves it against the base.
func (p *parser) iri() []byte {
	start := len(p.text)
	p.pos++
	p.copyOut(iri.Plain(p.buf[p.pos:]))
	if !p.sees('>') {
		p.restOfIRI(start)
	}
	p.pos++
	if p.base.Size() > 0 && !iri.IsAbsolute(p.text[start:]) {
		p.expand(p.base.Size())
		p.scratch = append(p.scratch[:0], p.text[start:]...)
		p.text = p.base.Resolve(p.text[:start], p.scratch)
	}
	return p.term(start)
}

// restOfIRI reads up to the ">" through escapes, faults and moves of the window.
func (p *parser) restOfIRI(start int) {
	var encoded, halved bool
	for {
		p.take(start, iri.Plain(p.buf[p.pos:]))
		r, size := p.peekRune(0)
		switch {
		case r == '>':
			if encoded {
				p.repair(rdf.RepairedIRI, p.text[start:])
			}
			if halved {
				p.repair(rdf.RepairedEscape, p.text[start:])
			}
			return
		case r == eof || r == '\n' || r == '\r' || r == '<':
			// Reading on could swallow the next term or statement.
			p.failf(`this IRI has no closing ">"`)
		case p.escapeAhead():
			r = p.unicodeEscape(&halved)
		default:
			p.pos += size
		}
		if iri.Forbids(r) {
			p.text = iri.AppendEncoded(p.text, byte(r))
			encoded = true
		} else {
			p.text = utf8.AppendRune(p.text, r)
		}
	}
}
