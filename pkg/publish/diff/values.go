package diff

import (
	"strings"
)

// value is one text or link in a record's XML. Its strings are still escaped.
type value struct {
	property string
	class    string // in edm, of a resource other than the object and its aggregation
	about    string // that resource's IRI
	text     string
	lang     string
}

// name says where the value stands, as in "dc:format of edm:WebResource".
func (v *value) name() string {
	if v.class == "" {
		return v.property
	}
	return v.property + " of " + v.class
}

// element is a start tag and the text that follows it.
type element struct {
	name       string
	attributes string
	text       string
	depth      int // The metadata element and each about element have depth 0.
}

func (e *element) attribute(name string) string {
	if e.attributes == "" {
		return ""
	}
	_, rest, _ := strings.Cut(e.attributes, name+`="`)
	text, _, _ := strings.Cut(rest, `"`)
	return text
}

// eachElement reads XML that oaisnap wrote. That has only elements and text, and every
// angle bracket in a text or an attribute is escaped.
func eachElement(xml string, visit func(*element)) {
	var e element
	depth := 0
	for piece := range strings.SplitSeq(xml, "<") {
		tag, text, isTag := strings.Cut(piece, ">")
		if !isTag {
			continue
		}
		if strings.HasPrefix(tag, "/") {
			depth--
			continue
		}
		tag, isEmpty := strings.CutSuffix(tag, "/")
		e = element{text: text, depth: depth}
		e.name, e.attributes, _ = strings.Cut(tag, " ")
		visit(&e)
		if !isEmpty {
			depth++
		}
	}
}

// appendValues appends the values in what follows a record's header.
func appendValues(dst []value, prefix, xml string) []value {
	metadata, about, _ := strings.Cut(xml, "</metadata>")
	switch prefix {
	case edmPrefix:
		dst = appendEDM(dst, metadata)
	case dcPrefix:
		dst = appendByPath(dst, "", metadata)
	default:
		dst = appendByPath(dst, prefix+" ", metadata)
	}
	return appendByPath(dst, "about ", about)
}

func appendEDM(dst []value, xml string) []value {
	const resourceDepth = 2
	var resource value
	eachElement(xml, func(e *element) {
		switch {
		case e.depth > resourceDepth:
			v := resource
			v.property = e.name
			v.text = e.text + e.attribute("rdf:resource")
			v.lang = e.attribute("xml:lang")
			dst = append(dst, v)
		case e.name == "edm:ProvidedCHO", e.name == "ore:Aggregation":
			resource = value{}
			dst = append(dst, value{property: e.name, text: e.attribute("rdf:about")})
		default:
			resource = value{class: e.name, about: e.attribute("rdf:about")}
		}
	})
	return dst
}

// appendByPath names each text by the elements around it, below the root. MARC's fields
// and subfields go by their tags and codes.
func appendByPath(dst []value, label, xml string) []value {
	const firstDepth = 2
	var path []string
	eachElement(xml, func(e *element) {
		if e.depth < firstDepth {
			return
		}
		step := e.attribute("tag") + e.attribute("code")
		if step == "" {
			step = e.name
		}
		path = append(path[:min(len(path), e.depth-firstDepth)], step)
		if e.text != "" {
			dst = append(dst, value{property: label + strings.Join(path, "/"), text: e.text, lang: e.attribute("xml:lang")})
		}
	})
	return dst
}
