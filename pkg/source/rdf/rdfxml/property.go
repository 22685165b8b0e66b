package rdfxml

import (
	"strconv"

	"oaisnap/pkg/source/rdf"
)

// The terms of the statements that rdf:ID on a property makes.
var (
	rdfStatement = rdf.Named("Statement")
	rdfSubject   = rdf.Named("subject")
	rdfPredicate = rdf.Named("predicate")
	rdfObject    = rdf.Named("object")
)

// property is a property element, while its object is read.
type property struct {
	element   *element
	markers   markers
	subject   *rdf.Term
	predicate rdf.Term
	statement rdf.Term // what rdf:ID calls the statement; of no kind if there is none
}

// properties reads the property elements of the open element.
func (p *parser) properties(subject *rdf.Term) {
	items := 0
	for e := p.child("a property"); e != nil; e = p.child("a property") {
		pr := property{element: e, markers: p.markersOf(e), subject: subject}
		m := &pr.markers
		if e.name.is("li") {
			items++
			pr.predicate = rdf.Named("_" + strconv.Itoa(items))
		} else {
			p.forbidReserved(&e.name, "a property")
			pr.predicate = p.named(e, &e.name)
		}
		p.forbid(e, "where it is a property: a link is written rdf:resource", m.about)
		if m.id != nil {
			pr.statement = p.identified(e, m.id)
		}
		if m.parseType != nil {
			p.parsedObject(&pr)
			continue
		}
		switch child := p.xml.child(); {
		case child != nil:
			p.nestedObject(&pr, child)
		case m.resource != nil, m.nodeID != nil, len(m.properties) > 0 && isSpace(p.xml.text):
			p.linkObject(&pr)
		default:
			p.literalObject(&pr)
		}
	}
}

// state emits the property's statement.
func (p *parser) state(pr *property, object *rdf.Term) {
	p.emit(pr.subject, &pr.predicate, object)
	if pr.statement.Kind != rdf.None {
		p.emit(&pr.statement, &rdf.Type, &rdfStatement)
		p.emit(&pr.statement, &rdfSubject, pr.subject)
		p.emit(&pr.statement, &rdfPredicate, &pr.predicate)
		p.emit(&pr.statement, &rdfObject, object)
	}
}

// literalObject finishes a property that holds only text.
func (p *parser) literalObject(pr *property) {
	e := pr.element
	p.ignore(e, pr.markers.properties...)
	object := rdf.Term{Kind: rdf.Literal, Value: rdf.WithLF(p.xml.text)}
	if pr.markers.datatype == nil {
		object.Lang = e.lang
	} else if datatype := p.xml.resolve(e, pr.markers.datatype.value); string(datatype) != rdf.XSDString {
		object.Datatype = datatype
	}
	p.state(pr, &object)
}

// linkObject finishes a property whose object is in its attributes.
func (p *parser) linkObject(pr *property) {
	e := pr.element
	m := &pr.markers
	if !isSpace(p.xml.text) {
		// An empty link beside a text is a field that a template left unfilled.
		if m.resource != nil && len(m.resource.value) == 0 {
			p.ignore(e, m.resource)
			p.literalObject(pr)
			return
		}
		p.xml.note(rdf.RepairedLinkText, e, trimSpace(p.xml.text))
	}
	p.ignore(e, m.datatype)
	var object rdf.Term
	switch {
	case m.resource != nil:
		p.forbid(e, "beside rdf:resource", m.nodeID)
		object = p.link(e, m.resource.value)
	case m.nodeID != nil:
		object = labelled(e, m.nodeID)
	default:
		object = p.newBlank()
	}
	p.state(pr, &object)
	p.propertyAttributes(&object, e, m.properties)
}

// nestedObject finishes a property that holds a node element.
func (p *parser) nestedObject(pr *property, child *element) {
	e := pr.element
	m := &pr.markers
	if !isSpace(p.xml.text) {
		p.xml.failf(`<%s> holds both text and <%s>: escape the markup, or add rdf:parseType="Literal"`, e.name.written, child.name.written)
	}
	p.forbid(e, "as well as an element inside it", m.resource, m.nodeID)
	p.ignore(e, m.datatype)
	p.ignore(e, m.properties...)
	object, attributes := p.subject(child)
	p.state(pr, &object)
	p.describe(&object, child, attributes)
	if second := p.child("the end of the property"); second != nil {
		p.xml.failf("<%s> holds a second description: repeat the property for each", e.name.written)
	}
}

// parsedObject reads a property that has rdf:parseType.
func (p *parser) parsedObject(pr *property) {
	e := pr.element
	m := &pr.markers
	p.forbid(e, "beside rdf:parseType", m.resource, m.nodeID)
	p.ignore(e, m.datatype)
	p.ignore(e, m.properties...)
	switch string(m.parseType.value) {
	case "Resource":
		object := p.newBlank()
		p.state(pr, &object)
		p.properties(&object)
	case "Collection":
		p.collection(pr)
	case "Triple":
		p.xml.note(rdf.SkippedAnnotation, e, e.name.written)
		p.xml.skip()
	default:
		object := rdf.Term{Kind: rdf.Literal, Value: p.xml.appendContent(nil, nil), Datatype: xmlLiteral.Value}
		p.state(pr, &object)
	}
}

// collection reads the node elements of a property as a list.
func (p *parser) collection(pr *property) {
	var last rdf.Term
	linkTo := func(node *rdf.Term) {
		if last.Kind == rdf.None {
			p.state(pr, node)
		} else {
			p.emit(&last, &rdf.Rest, node)
		}
	}
	for e := p.child("a description"); e != nil; e = p.child("a description") {
		node := p.newBlank()
		linkTo(&node)
		last = node
		item, attributes := p.subject(e)
		p.emit(&node, &rdf.First, &item)
		p.describe(&item, e, attributes)
	}
	linkTo(&rdf.Nil)
}
