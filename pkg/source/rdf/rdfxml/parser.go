package rdfxml

import (
	"bytes"
	"slices"
	"strconv"

	"oaisnap/pkg/source/rdf"
	"oaisnap/pkg/source/rdf/internal/bail"
	"oaisnap/pkg/source/rdf/internal/iri"
)

// parser reads one input.
type parser struct {
	xml      *scanner
	callback func(*rdf.Quad) error

	quad      rdf.Quad
	documents int   // how many have begun
	blanks    int64 // the number of the last blank node made
}

// input reads the root, or several if files were joined.
func (p *parser) input() {
	for {
		root := p.xml.child()
		p.xml.text = bytes.ReplaceAll(p.xml.text, []byte("\uFEFF"), nil)
		p.xml.wantNoText("an element")
		if root == nil {
			break
		}
		if p.isDescription(root) {
			p.beginDocument()
			p.description(root)
		} else {
			p.search(root)
		}
	}
	if p.documents == 0 {
		bail.Out(rdf.ErrNoRDF)
	}
}

// isDescription tells a root that stands without rdf:RDF from the root of other XML.
func (p *parser) isDescription(root *element) bool {
	if root.name.isRDF() {
		return !root.name.is("RDF")
	}
	if slices.ContainsFunc(root.attributes, func(a attribute) bool { return a.name.isRDF() }) {
		return true
	}
	// Only the namespaces of RDF vocabularies end in "#".
	return string(root.name.local) != "RDF" && bytes.HasSuffix(root.name.namespace, []byte("#"))
}

// search reads each rdf:RDF in an element.
func (p *parser) search(e *element) {
	if string(e.name.local) != "RDF" {
		if slices.ContainsFunc(e.attributes, func(a attribute) bool { return a.name.is("about") }) {
			p.xml.note(rdf.SkippedDescription, e, e.name.written)
		}
		for child := p.xml.child(); child != nil; child = p.xml.child() {
			p.search(child)
		}
		return
	}
	if !e.name.isRDF() {
		p.xml.failf("<%s> must be in the namespace %s, not %q", e.name.written, rdf.Namespace, rdf.Excerpt(e.name.namespace))
	}
	p.document()
}

// document reads the descriptions in the open rdf:RDF.
func (p *parser) document() {
	p.beginDocument()
	for child := p.child("a description"); child != nil; child = p.child("a description") {
		p.description(child)
	}
}

func (p *parser) beginDocument() {
	p.quad.Document = p.documents
	p.documents++
}

// child returns the next child of an element that can hold no text.
func (p *parser) child(expected string) *element {
	child := p.xml.child()
	p.xml.wantNoText(expected)
	return child
}

// description reads a node element that nothing links to.
func (p *parser) description(e *element) {
	subject, attributes := p.subject(e)
	p.describe(&subject, e, attributes)
}

// subject returns what a node element is about, and its attributes that are properties.
func (p *parser) subject(e *element) (rdf.Term, []*attribute) {
	if !e.name.is("Description") {
		p.forbidReserved(&e.name, "a class")
	}
	m := p.markersOf(e)
	p.forbid(e, "where it describes a resource", m.resource, m.datatype, m.parseType)
	switch {
	case m.about != nil:
		p.forbid(e, "beside rdf:about", m.id, m.nodeID)
		return p.link(e, m.about.value), m.properties
	case m.id != nil:
		p.forbid(e, "beside rdf:ID", m.nodeID)
		return p.identified(e, m.id), m.properties
	case m.nodeID != nil:
		return labelled(e, m.nodeID), m.properties
	}
	return p.newBlank(), m.properties
}

// describe reads what a node element says of its subject.
func (p *parser) describe(subject *rdf.Term, e *element, attributes []*attribute) {
	if !e.name.is("Description") {
		class := p.named(e, &e.name)
		p.emit(subject, &rdf.Type, &class)
	}
	p.propertyAttributes(subject, e, attributes)
	p.properties(subject)
}

func (p *parser) propertyAttributes(subject *rdf.Term, e *element, attributes []*attribute) {
	for _, a := range attributes {
		predicate := p.named(e, &a.name)
		object := rdf.Term{Kind: rdf.Literal, Value: rdf.WithLF(a.value), Lang: e.lang}
		if a.name.is("type") {
			object = p.link(e, a.value)
		}
		p.emit(subject, &predicate, &object)
	}
}

func (p *parser) emit(subject, predicate, object *rdf.Term) {
	p.quad.Subject = *subject
	p.quad.Predicate = *predicate
	p.quad.Object = *object
	p.xml.expand(p.quad.Size())
	if err := p.callback(&p.quad); err != nil {
		bail.Out(err)
	}
}

// named returns the IRI that the name of an element, or of one of its attributes, stands for.
func (p *parser) named(e *element, n *name) rdf.Term {
	if len(n.namespace) == 0 {
		p.xml.failf("<%s> has no namespace, so it is no class or property: is it markup inside a text?", n.written)
	}
	return rdf.Term{Kind: rdf.IRI, Value: e.keep(n.namespace, n.local)}
}

// link returns the term for a reference in an element.
func (p *parser) link(e *element, written []byte) rdf.Term {
	resolved := p.xml.resolve(e, written)
	return rdf.Term{Kind: iri.KindOf(resolved), Value: resolved}
}

// identified returns the term that rdf:ID makes.
func (p *parser) identified(e *element, id *attribute) rdf.Term {
	return p.link(e, e.keep([]byte("#"), id.value))
}

// labelled returns the blank node of an rdf:nodeID. The prefix keeps it from being taken for a made-up one.
func labelled(e *element, nodeID *attribute) rdf.Term {
	return rdf.Term{Kind: rdf.Blank, Value: e.keep([]byte("_:"), nodeID.value)}
}

func (p *parser) newBlank() rdf.Term {
	p.blanks++
	return rdf.Term{Kind: rdf.Blank, Value: strconv.AppendInt(nil, -p.blanks, 10)}
}
