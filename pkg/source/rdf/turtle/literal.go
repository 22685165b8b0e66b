package turtle

import (
	"bytes"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"oaisnap/pkg/source/rdf"
)

// The datatypes of literals that are written without quotes.
var (
	xsdBoolean = []byte(rdf.XSDNamespace + "boolean")
	xsdInteger = []byte(rdf.XSDNamespace + "integer")
	xsdDecimal = []byte(rdf.XSDNamespace + "decimal")
	xsdDouble  = []byte(rdf.XSDNamespace + "double")
)

// literal reads a quoted string with its language or datatype.
func (p *parser) literal(t *rdf.Term, quote byte) {
	start := len(p.text)
	if quote == '\'' {
		p.turtleOnly()
	}
	p.pos++
	n := plainString(p.buf[p.pos:], quote)
	p.copyOut(n)
	if n > 0 && p.sees(quote) {
		p.pos++
	} else {
		p.restOfString(start, quote)
	}
	set(t, rdf.Literal, p.term(start))

	switch p.next() {
	case '@':
		t.Lang = p.language()
	case '^':
		p.pos++
		if p.peek(0) != '^' {
			p.expected(`a second "^"`)
		}
		p.pos++
		var datatype rdf.Term
		p.node(&datatype, p.next())
		p.wantIRI(&datatype, "a datatype")
		if string(datatype.Value) != rdf.XSDString {
			t.Datatype = datatype.Value
		}
	}
}

// restOfString reads past the closing quote, through escapes, line ends and
// moves of the window.
func (p *parser) restOfString(start int, quote byte) {
	q := int(quote)
	long := len(p.text) == start && p.peek(0) == q && p.peek(1) == q
	if long {
		p.turtleOnly()
		p.pos += 2
	}
	halved := false
	for {
		p.take(start, plainString(p.buf[p.pos:], quote))
		switch c := p.peek(0); {
		case c == q && (!long || p.peek(1) == q && p.peek(2) == q):
			p.pos++
			if long {
				p.pos += 2
			}
			if halved {
				p.repair(rdf.RepairedEscape, p.text[start:])
			}
			return
		case c == eof:
			p.failf("this string has no closing quote")
		case !long && (c == '\n' || c == '\r'):
			p.failf("this string has no closing quote on its line")
		case c == '\r' && p.lineEnd == '\r' && p.peek(1) != '\n': // The file's lines end in CR alone.
			p.text = append(p.text, '\n')
			p.pos++
		case c == '\\':
			p.text = utf8.AppendRune(p.text, p.escape(&halved))
		default:
			p.take(start, 1)
		}
		// A dump must say the same after its line ends are converted, and the
		// same in every syntax, so escaped line ends are treated alike.
		for bytes.HasSuffix(p.text[start:], []byte("\r\n")) {
			p.text = append(p.text[:len(p.text)-2], '\n')
		}
	}
}

func (p *parser) escape(halved *bool) rune {
	r, _ := p.peekRune(1)
	if r|0x20 == 'u' {
		return p.unicodeEscape(halved)
	}
	i := strings.IndexRune(`tbnrf"'\`, r)
	if i < 0 {
		p.pos++
		p.expected(`one of t b n r f " ' \ u U after a backslash`)
	}
	p.pos += 2
	return rune("\t\b\n\r\f\"'\\"[i])
}

// unicodeEscape reads \uXXXX or \UXXXXXXXX. Exporters that think in UTF-16 write
// surrogates: a pair is joined, and a lone half sets halved and becomes U+FFFD.
func (p *parser) unicodeEscape(halved *bool) rune {
	r, size := p.peekCodePoint()
	if r < 0 {
		p.mark = p.pos
		p.failf(`\u needs four hexadecimal digits and \U eight, up to 0010FFFF`)
	}
	p.pos += size
	if !utf16.IsSurrogate(r) {
		return r
	}
	if p.escapeAhead() {
		low, size := p.peekCodePoint()
		if joined := utf16.DecodeRune(r, low); joined != utf8.RuneError {
			p.pos += size
			return joined
		}
	}
	*halved = true
	return utf8.RuneError
}

// escapeAhead tells whether a well-formed \u or \U escape comes next.
func (p *parser) escapeAhead() bool {
	if p.peek(0) != '\\' || p.peek(1)|0x20 != 'u' {
		return false
	}
	r, _ := p.peekCodePoint()
	return r >= 0
}

// peekCodePoint returns the value of the escape ahead, or -1, and its size.
func (p *parser) peekCodePoint() (r rune, size int) {
	size = len(`\uXXXX`)
	if p.peek(1) == 'U' {
		size = len(`\UXXXXXXXX`)
	}
	for i := 2; i < size; i++ {
		digit := hexValue(p.peek(i))
		r = r<<4 | rune(digit)
		if digit < 0 || r > utf8.MaxRune {
			return -1, 0
		}
	}
	return r, size
}

// language reads "@" and a tag. Any run of name characters is taken for one,
// so that en_US is one fault and not the end of the build.
func (p *parser) language() []byte {
	start := len(p.text)
	p.pos++
	for {
		p.take(start, plainName(p.buf[p.pos:]))
		r, size := p.peekRune(0)
		if !isNameChar(r) {
			break
		}
		p.take(start, size)
	}
	tag := p.term(start)
	if len(tag) == 0 {
		p.expected("a language tag")
	}
	// RDF 1.2 may add the direction of the text, as in ar--rtl.
	language, direction, _ := bytes.Cut(tag, []byte("--"))
	if len(language) > 0 && (string(direction) == "ltr" || string(direction) == "rtl") {
		p.options.Note(rdf.SkippedDirection, p.place(), tag)
		tag = language
	}
	if !wellFormedLanguage(tag) {
		p.repair(rdf.RepairedLanguage, tag)
	}
	return tag
}

func wellFormedLanguage(tag []byte) bool {
	subtag := false
	for i, c := range tag {
		switch {
		case isLetter(int(c)), subtag && isDigit(int(c)):
		case c == '-' && i > 0 && i < len(tag)-1 && tag[i-1] != '-':
			subtag = true
		default:
			return false
		}
	}
	return true
}

// number reads an integer, a decimal or a double, and keeps it as written.
func (p *parser) number(t *rdf.Term) {
	start := len(p.text)
	datatype := xsdInteger
	if c := p.peek(0); c == '+' || c == '-' {
		p.take(start, 1)
	}
	whole := p.digits(start)
	if p.peek(0) == '.' && (isDigit(p.peek(1)) || whole && p.exponentAt(1) > 0) {
		datatype = xsdDecimal
		p.take(start, 1)
		p.digits(start)
	} else if !whole {
		p.expected("an object")
	}
	if n := p.exponentAt(0); n > 0 {
		datatype = xsdDouble
		p.take(start, n)
		p.digits(start)
	}
	p.turtleOnly()
	set(t, rdf.Literal, p.term(start))
	t.Datatype = datatype
}

func (p *parser) digits(start int) (found bool) {
	for ; isDigit(p.peek(0)); found = true {
		p.take(start, 1)
	}
	return found
}

// exponentAt returns the length of the "e" and sign of an exponent that begins
// i bytes ahead, or 0.
func (p *parser) exponentAt(i int) int {
	if p.peek(i)|0x20 != 'e' {
		return 0
	}
	n := 1
	if c := p.peek(i + 1); c == '+' || c == '-' {
		n++
	}
	if !isDigit(p.peek(i + n)) {
		return 0
	}
	return n
}
