package rdfxml

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/orisano/gosax"

	"oaisnap/pkg/source/rdf"
	"oaisnap/pkg/source/rdf/internal/iri"
)

// element is a start tag, with what it inherits.
type element struct {
	name        name
	attributes  []attribute // all but the declarations of namespaces
	lang        []byte
	base        *iri.Base
	offset      int64
	selfClosing bool

	outerBindings int    // how many namespaces were in scope before it
	bytes         []byte // holds its names, its values, and the terms that are made of them
}

type attribute struct {
	name  name
	value []byte
}

type name struct {
	written, prefix, local []byte
	namespace              []byte // empty if it has none
}

func (n *name) isIn(namespace string) bool { return string(n.namespace) == namespace }

// isRDF reports whether a name is in RDF's own namespace.
func (n *name) isRDF() bool { return n.isIn(rdf.Namespace) }

func (n *name) is(rdfName string) bool { return string(n.local) == rdfName && n.isRDF() }

type binding struct{ prefix, namespace []byte }

var xmlNamespace = []byte("http://www.w3.org/XML/1998/namespace")

// keep returns a copy of some texts, joined, that lasts as long as the element.
func (e *element) keep(parts ...[]byte) []byte {
	start := len(e.bytes)
	for _, part := range parts {
		e.bytes = append(e.bytes, part...)
	}
	return e.bytes[start:]
}

// has reports whether the element has an attribute whose name is written so.
func (e *element) has(written []byte) bool {
	return slices.ContainsFunc(e.attributes, func(a attribute) bool { return bytes.Equal(a.name.written, written) })
}

// open makes the start tag that was just read the open element.
func (s *scanner) open(tag []byte) *element {
	parent := s.elements[s.depth]
	s.depth++
	if s.depth > maxElementDepth {
		s.failf("descriptions nest deeper than the limit of %d", rdf.MaxDepth)
	}
	if s.depth == len(s.elements) {
		s.elements = append(s.elements, new(element))
	}
	e := s.elements[s.depth]
	e.attributes = e.attributes[:0]
	e.bytes = e.bytes[:0]
	e.lang = parent.lang
	e.base = parent.base
	e.offset = s.tagStart
	e.selfClosing = tag[len(tag)-2] == '/'
	e.outerBindings = len(s.bindings)

	s.checkUTF8(tag, e.offset)
	tag = e.keep(tag)
	written, attributes := gosax.Name(tag)
	s.split(&e.name, written)
	s.readAttributes(e, attributes, e.offset+int64(len("<")+len(written)+len(" ")))
	e.name.namespace = s.namespace(e.name.prefix)
	for i := range e.attributes {
		a := &e.attributes[i]
		if len(a.name.prefix) > 0 {
			a.name.namespace = s.namespace(a.name.prefix)
		}
		switch string(a.name.written) {
		case "xml:lang":
			e.lang = trimSpace(a.value)
		case "xml:base":
			e.base = new(iri.NewBase(string(s.resolve(e, a.value))))
		}
	}
	return e
}

// readAttributes reads the attributes that are written at an offset, and declares the namespaces among them.
func (s *scanner) readAttributes(e *element, written []byte, offset int64) {
	end := offset + int64(len(written))
	for !isSpace(written) {
		raw, rest, err := gosax.NextAttribute(written)
		if err != nil || len(raw.Value) < len(`""`) {
			s.failf("expected an attribute with a value in quotes, found %q", rdf.Excerpt(trimSpace(written)))
		}
		written = rest
		a := attribute{value: raw.Value[1 : len(raw.Value)-1]}
		s.split(&a.name, raw.Key)
		if plainText(a.value, inAttribute) < len(a.value) {
			valueOffset := end - int64(len(rest)+len(a.value)+len(`"`))
			a.value = s.appendText(nil, a.value, valueOffset, inAttribute)
		}
		switch {
		case string(a.name.prefix) == "xmlns":
			s.bindings = append(s.bindings, binding{prefix: a.name.local, namespace: s.repairedIRI(e, a.value)})
		case string(a.name.written) == "xmlns":
			s.bindings = append(s.bindings, binding{namespace: s.repairedIRI(e, a.value)})
		case e.has(a.name.written):
			s.failf("the attribute %s is given twice", a.name.written)
		default:
			e.attributes = append(e.attributes, a)
		}
		if max(len(e.attributes), len(s.bindings)) > maxAttributes {
			s.failf("this element has more attributes or namespaces than the limit of %d", maxAttributes)
		}
	}
}

// namespace returns what a prefix stands for. The empty prefix may stand for nothing.
func (s *scanner) namespace(prefix []byte) []byte {
	if string(prefix) == "xml" {
		return xmlNamespace
	}
	for i := len(s.bindings) - 1; i >= 0; i-- {
		// Most prefixes differ in their first letter, which takes no call to see.
		b := &s.bindings[i]
		if len(b.prefix) == len(prefix) && (len(prefix) == 0 || b.prefix[0] == prefix[0]) && bytes.Equal(b.prefix, prefix) {
			return b.namespace
		}
	}
	if len(prefix) > 0 {
		s.failf("the prefix %q is not declared", rdf.Excerpt(prefix))
	}
	return nil
}

// split takes a name apart at its colon.
func (s *scanner) split(n *name, written []byte) {
	colon := bytes.IndexByte(written, ':')
	n.written = written
	n.prefix = written[:max(colon, 0)]
	n.local = written[colon+1:]
	if isName(n.local) && colon != 0 {
		return
	}
	hint := `is this a "<" that should be &lt;?`
	if bytes.ContainsRune(written, '\u00A0') {
		hint = "make its no-break space an ordinary one"
	}
	s.failf("expected a name, found %q: %s", rdf.Excerpt(written), hint)
}

// resolve returns the IRI that a reference in an element stands for.
func (s *scanner) resolve(e *element, written []byte) []byte {
	reference := s.repairedIRI(e, written)
	if e.base.Size() == 0 || iri.IsAbsolute(reference) {
		return reference
	}
	s.expand(e.base.Size())
	start := len(e.bytes)
	e.bytes = e.base.Resolve(e.bytes, reference)
	return e.bytes[start:]
}

func (s *scanner) repairedIRI(e *element, written []byte) []byte {
	repaired, notice := iri.Repair(written)
	if notice != "" {
		s.note(notice, e, repaired)
	}
	return repaired
}

// isName reports whether a text is a name with no colon. It takes any character outside ASCII.
func isName(text []byte) bool {
	for _, c := range text {
		if !inName[c] {
			return false
		}
	}
	return len(text) > 0 && text[0] > '9'
}

var inName = func() (table [256]bool) {
	for c := range rune(len(table)) {
		table[c] = c >= utf8.RuneSelf || unicode.IsLetter(c) || unicode.IsDigit(c) || strings.ContainsRune("_-.", c)
	}
	return table
}()
