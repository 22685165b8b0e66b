package rdf

import (
	"fmt"
	"io"
	"regexp"
	"sync"
)

// A bailout carries an error up to Parse, as in go/parser, which spares every
// step of the grammar a check.
type bailout struct{ err error }

// failf stops the parse with an error at the current token.
func (p *parser) failf(format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	if p.hitEOF {
		message += "; the input ends too soon, so the dump looks truncated"
	}
	at := p.place()
	if !p.begun {
		if what := p.foreign(); what != "" {
			at, message = place{1, 1}, what
		}
	}
	panic(bailout{&SyntaxError{p.Name, at.line, at.column, message}})
}

// expected stops the parse because of the next character.
func (p *parser) expected(what string) {
	p.mark = p.pos
	if r, _ := p.peekRune(0); r != eof {
		p.failf("expected %s, found %q", what, r)
	}
	p.failf("expected %s", what)
}

// repair reports a fault in the current token, or stops at it if p is strict.
func (p *parser) repair(kind Repair, fault string, text []byte) {
	if p.Strict {
		p.failf("%s: %q", fault, excerpt(text))
	}
	p.repaired(repair{kind, p.place(), excerpt(text)})
}

type repair struct {
	kind Repair
	place
	text string
}

func (o Options) report(r repair) {
	if o.Repaired != nil {
		o.Repaired(r.kind, fmt.Sprintf("%s:%d:%d", o.Name, r.line, r.column), r.text)
	}
}

func excerpt(text []byte) string {
	const most = 200
	if len(text) <= most {
		return string(text)
	}
	return string(text[:validPrefix(text[:most])]) + "…"
}

// foreignFormats are what people give in place of a dump, known by their first
// bytes. In the patterns, � stands for any byte that is not UTF-8.
var foreignFormats = []struct{ pattern, message string }{
	{`^PK(\x03\x04|\x05\x06)`, "this is a zip archive: unpack it first"},
	{`^7z��'\x1c`, "this is a 7z archive: unpack it first"},
	{`^BZh[1-9]`, "this is a bzip2 file: unpack it first, or use gzip"},
	{`^�7zXZ\x00`, "this is an xz file: unpack it first, or use gzip"},
	{`^\(�/�`, "this is a zstd file: unpack it first, or use gzip"},
	{`^\x1f�\x08`, "this is still gzip data: was it compressed twice?"},
	{`\x00ustar[\x00 ]`, "this is a tar archive: unpack it first"},
	{`^([^\x00]\x00){4}|^(\x00[^\x00]){4}`, "this looks like UTF-16 with no byte-order mark: save it as UTF-8"},
	{`(?is)^\s*(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)*<(!doctype html|html|head|body|h1)[\s>]`, "this is an HTML page, not RDF: did the export save an error page?"},
	{`(?s)^\s*(<[?!].*)?<(\w+:)?RDF[\s>]`, "this is RDF/XML: convert it first, as with `rapper -i rdfxml -o turtle`"},
	{`^\s*<(\?xml|!DOCTYPE|!--|[\w:]+\s+xmlns)`, "this is XML, not " + syntaxNames},
	{`(?s)^[\s\[]*\{.*"@(context|graph|id)"`, "this is JSON-LD: export or convert it as " + syntaxNames},
	{`^[\s\[]*\{\s*"`, "this is JSON, not " + syntaxNames},
	{`^version https://git-lfs`, "this is a Git LFS pointer, not the dump: run `git lfs pull`"},
}

var foreignPatterns = sync.OnceValue(func() (patterns []*regexp.Regexp) {
	for _, format := range foreignFormats {
		patterns = append(patterns, regexp.MustCompile(format.pattern))
	}
	return patterns
})

const syntaxNames = "Turtle, TriG, N-Triples or N-Quads"

// foreign says what the input is instead of RDF, if its first bytes tell.
func (p *parser) foreign() string {
	// A failure to read more leaves the syntax error to speak for itself.
	more, _ := io.ReadAll(io.LimitReader(p.r, int64(headSize-len(p.head))))
	p.head = append(p.head, more...)
	for i, pattern := range foreignPatterns() {
		if pattern.Match(p.head) {
			return foreignFormats[i].message
		}
	}
	return ""
}
