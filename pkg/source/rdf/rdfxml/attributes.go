package rdfxml

import (
	"bytes"

	"oaisnap/pkg/source/rdf"
)

// markers are an element's attributes, sorted by what they mean to the grammar.
// Those that it does not have are nil.
type markers struct {
	id, about, nodeID, resource, datatype, parseType *attribute

	properties []*attribute
}

// reserved has the names of RDF's namespace that are syntax, and so no class or property.
var reserved = map[string]bool{
	"RDF": true, "ID": true, "about": true, "parseType": true, "resource": true, "nodeID": true, "datatype": true,
	"aboutEach": true, "aboutEachPrefix": true, "bagID": true, "li": true, "Description": true,
}

// unqualified has the attributes of RDF that old documents write with no prefix.
var unqualified = map[string]bool{"ID": true, "about": true, "resource": true, "parseType": true, "type": true}

var rdfNamespace = []byte(rdf.Namespace)

const (
	schemaInstanceNamespace = "http://www.w3.org/2001/XMLSchema-instance"
	directionNamespace      = "http://www.w3.org/2005/11/its"
)

// markersOf sorts the attributes of the element that was just opened.
func (p *parser) markersOf(e *element) (m markers) {
	for i := range e.attributes {
		a := &e.attributes[i]
		if len(a.name.prefix) == 0 && unqualified[string(a.name.local)] {
			a.name.namespace = rdfNamespace
		}
		switch {
		case a.name.isRDF():
			p.sortRDFAttribute(e, a, &m)
		case isXMLsOwn(a.name.written):
		case string(a.name.written) == "lang":
			p.xml.note(rdf.RepairedLangName, e, a.value)
			if !e.has([]byte("xml:lang")) {
				e.lang = trimSpace(a.value)
			}
		case a.name.isIn(directionNamespace):
			if string(a.name.local) == "dir" {
				p.xml.note(rdf.SkippedDirection, e, a.value)
			}
		case a.name.isIn(""), a.name.isIn(schemaInstanceNamespace):
			p.ignore(e, a)
		default:
			m.properties = append(m.properties, a)
		}
	}
	return m
}

func isXMLsOwn(name []byte) bool { return len(name) >= 3 && bytes.EqualFold(name[:3], []byte("xml")) }

func (p *parser) sortRDFAttribute(e *element, a *attribute, m *markers) {
	switch string(a.name.local) {
	case "ID":
		m.id = a
	case "about":
		m.about = a
	case "nodeID":
		m.nodeID = a
	case "resource":
		m.resource = a
	case "datatype":
		m.datatype = a
	case "parseType":
		m.parseType = a
	case "annotation", "annotationNodeID":
		p.xml.note(rdf.SkippedAnnotation, e, e.name.written)
	case "version":
	default:
		p.forbidReserved(&a.name, "an attribute")
		m.properties = append(m.properties, a)
	}
}

func (p *parser) forbidReserved(n *name, role string) {
	if n.isRDF() && reserved[string(n.local)] {
		p.xml.failf("%s cannot be %s", n.written, role)
	}
}

// forbid stops the parse if an element has any of some attributes.
func (p *parser) forbid(e *element, where string, attributes ...*attribute) {
	for _, a := range attributes {
		if a != nil {
			p.xml.failAt(e.offset, "<%s> cannot have %s %s", e.name.written, a.name.written, where)
		}
	}
}

// ignore reads past any of some attributes that an element has, and should not.
func (p *parser) ignore(e *element, attributes ...*attribute) {
	for _, a := range attributes {
		if a != nil {
			p.xml.note(rdf.RepairedAttribute, e, a.name.written)
		}
	}
}
