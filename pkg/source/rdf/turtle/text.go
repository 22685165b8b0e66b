package turtle

import "oaisnap/pkg/source/rdf"

// The parser's text is a stack of decoded terms. A term begins at the top, and
// whoever opened a statement pops its terms when it closes. Terms stay valid
// when the stack grows, since they keep its old array alive.

// set makes t a term with no language and no datatype.
func set(t *rdf.Term, kind rdf.Kind, value []byte) {
	t.Kind = kind
	t.Value = value
	t.Lang = nil
	t.Datatype = nil
}

// copyOut moves n bytes of input onto the stack.
func (p *parser) copyOut(n int) {
	p.text = append(p.text, p.buf[p.pos:p.pos+n]...)
	p.pos += n
}

// take is copyOut for loops, which could take the term that begins at start
// past the limit.
func (p *parser) take(start, n int) {
	p.copyOut(n)
	if len(p.text) > rdf.MaxTermSize {
		p.checkSize(start)
	}
}

// term returns the finished term that begins at start.
func (p *parser) term(start int) []byte {
	if len(p.text) > rdf.MaxTermSize {
		p.checkSize(start)
	}
	return p.text[start:len(p.text):len(p.text)]
}

func (p *parser) checkSize(start int) {
	if len(p.text)-start > rdf.MaxTermSize {
		p.failf("this term is longer than the limit of %d MiB: is its closing quote or bracket missing?", rdf.MaxTermSize>>20)
	}
	if len(p.text)+p.prefixes.size > maxHeldSize {
		p.failf("prefixes and open statements hold more than the limit of %d MiB", maxHeldSize>>20)
	}
	// Growing step by step would leave open terms holding every old array, so
	// a stack this large grows once more, for good.
	const most = maxHeldSize + 2*rdf.MaxTermSize
	if len(p.text) > rdf.MaxTermSize && cap(p.text) < most {
		p.text = append(make([]byte, 0, most), p.text...)
	}
}

// expand counts n bytes of output against the input read so far, so that a
// small file cannot stand for a vast one.
func (p *parser) expand(n int) {
	p.expanded += int64(n)
	if rdf.Overexpanded(p.expanded, p.passed+int64(p.pos)) {
		p.failf("written out in full, the dump is over the limit of %d times its size: look for a huge prefix, base or subject", rdf.MaxExpansion)
	}
}
