package turtle

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"oaisnap/pkg/source/rdf"
)

// prefixes maps each declared prefix to its namespace. Nearly every term of a
// Turtle file asks, so short prefixes are found in a cache before the map.
type prefixes struct {
	all   map[string]string
	size  int // roughly the bytes that all holds
	cache [256]cachedPrefix
}

type cachedPrefix struct {
	key       uint64 // the bytes of the prefix and its colon
	namespace string
}

func (ps *prefixes) slot(key uint64) *cachedPrefix {
	return &ps.cache[key*0x9E3779B97F4A7C15>>56]
}

func (ps *prefixes) declare(prefix, namespace []byte) {
	const entrySize = 64
	old, known := ps.all[string(prefix)]
	if known && old == string(namespace) {
		return
	}
	if !known {
		ps.size += entrySize + len(prefix)
	}
	ps.size += len(namespace) - len(old)
	value := string(namespace)
	ps.all[string(prefix)] = value
	var word [8]byte
	if len(prefix) < len(word) {
		word[copy(word[:], prefix)] = ':'
		key := binary.LittleEndian.Uint64(word[:])
		*ps.slot(key) = cachedPrefix{key, value}
	}
}

// name reads a prefixed name as an IRI, or a keyword as a term of no kind.
// The keyword is empty if the input has neither.
func (p *parser) name(t *rdf.Term) {
	start := len(p.text)
	if !p.cachedNamespace() {
		word := p.word()
		if p.peek(0) != ':' {
			set(t, rdf.None, word)
			return
		}
		namespace, ok := p.prefixes.all[string(word)]
		if !ok {
			p.failf("the prefix %q is not declared", rdf.Excerpt(word)+":")
		}
		p.pos++
		p.text = append(p.text[:start], namespace...)
	}
	rest := p.buf[p.pos:]
	n := plainName(rest)
	if n < len(rest) && classes[rest[n]]&endsName != 0 && rest[0] != '-' {
		p.copyOut(n)
	} else {
		p.localName(start)
	}
	set(t, rdf.IRI, p.term(start))
}

// localName reads what follows the colon of a prefixed name, whose IRI begins at start.
func (p *parser) localName(start int) {
	if r, _ := p.peekRune(0); isLabelStart(r) || isLocalOnly(r) {
		p.nameChars(start, true)
	}
	repaired := false
	for size := p.strayAhead(); size > 0; size = p.strayAhead() {
		p.take(start, size)
		p.nameChars(start, true)
		repaired = true
	}
	if repaired {
		p.repair(rdf.RepairedName, p.text[start:])
	}
}

// strayAhead returns the size of a character that no name may have here, but that can
// be nothing but a part of one, with any dots before it. Stores write DBpedia's
// Polish–Soviet_War so. It returns 0 for anything else.
func (p *parser) strayAhead() int {
	dots := p.dotsAhead()
	r, size := p.peekRune(dots)
	stray := r >= utf8.RuneSelf && unicode.IsGraphic(r) && !unicode.IsSpace(r) && !isNameStart(r)
	if r == '-' {
		// Before a number it is a sign.
		stray = !isDigit(p.peek(dots+1)) && p.peek(dots+1) != '.'
	}
	if !stray {
		return 0
	}
	return dots + size
}

func (p *parser) dotsAhead() int {
	dots := 0
	for p.peek(dots) == '.' && dots < windowSize/2 {
		dots++
	}
	return dots
}

// cachedNamespace reads a prefix and its colon, and pushes its namespace, if
// the cache has it.
func (p *parser) cachedNamespace() bool {
	ahead := p.buf[p.pos:]
	if len(ahead) < 8 {
		return false
	}
	w := binary.LittleEndian.Uint64(ahead)
	colon := equal(w, ':') & highBits
	key := w & (colon ^ (colon - 1))
	slot := p.prefixes.slot(key)
	if colon == 0 || slot.key != key {
		return false
	}
	p.pos += bits.TrailingZeros64(colon)/8 + 1
	p.text = append(p.text, slot.namespace...)
	return true
}

// word reads a prefix without its colon, or a keyword. It may be empty.
func (p *parser) word() []byte {
	start := len(p.text)
	if r, _ := p.peekRune(0); isNameStart(r) {
		p.nameChars(start, false)
	}
	return p.term(start)
}

func (p *parser) blankLabel() []byte {
	p.pos++
	if p.peek(0) != ':' {
		p.expected(`":" after "_"`)
	}
	p.pos++
	if r, _ := p.peekRune(0); !isLabelStart(r) {
		p.expected("a blank node's label")
	}
	start := len(p.text)
	p.nameChars(start, false)
	return p.term(start)
}

// newBlank makes t a blank node that no other is the same as, and returns its number.
func (p *parser) newBlank(t *rdf.Term) int64 {
	p.blanks++
	p.numberedBlank(t, p.blanks)
	return p.blanks
}

func (p *parser) numberedBlank(t *rdf.Term, n int64) {
	start := len(p.text)
	p.text = strconv.AppendInt(p.text, -n, 10)
	set(t, rdf.Blank, p.term(start))
}

func isLocalOnly(r rune) bool { return r == ':' || r == '%' || r == '\\' }

// nameChars reads a name whose first character is known to be good. The local
// part of a prefixed name may also hold colons and escapes.
func (p *parser) nameChars(start int, local bool) {
	for {
		p.take(start, plainName(p.buf[p.pos:]))
		r, size := p.peekRune(0)
		switch {
		case r == '.':
			// A last dot ends the statement, and belongs to no name.
			size = p.dotsAhead()
			after, _ := p.peekRune(size)
			if !isNameChar(after) && (!local || !isLocalOnly(after)) {
				return
			}
		case isNameChar(r), local && r == ':':
		case local && r == '%':
			size = 3
			if hexValue(p.peek(1)) < 0 || hexValue(p.peek(2)) < 0 {
				p.failf(`"%%" in a name needs two hexadecimal digits`)
			}
		case local && r == '\\':
			if !strings.ContainsRune(`_~.-!$&'()*+,;=/?#@%`, rune(p.peek(1))) {
				p.failf("a name holds a backslash before a character that cannot be escaped")
			}
			p.pos++
		default:
			return
		}
		p.take(start, size)
	}
}

func isKeyword(t *rdf.Term, keyword string) bool {
	return t.Kind == rdf.None && len(t.Value) == len(keyword) && bytes.EqualFold(t.Value, []byte(keyword))
}
