package format

import (
	"maps"
	"slices"
	"strings"

	"oaisnap/pkg/edm"
)

const edmSchema = "http://www.europeana.eu/schemas/edm/EDM.xsd"

// EDM is the Europeana Data Model, as EDM.xsd has it.
var EDM = Format{Prefix: "edm", Schema: edmSchema, Namespace: edm.Namespaces["edm"], Append: appendEDM}

// namespaceSet has a bit for each namespace, by its place in declarations.
type namespaceSet uint64

// rdfElement is a class or a property in RDF/XML.
type rdfElement struct {
	tags      tags
	namespace namespaceSet
}

var (
	edmStart = `<rdf:RDF xmlns:rdf="` + edm.Namespaces["rdf"] + `" xmlns:xsi="` + xsi +
		`" xsi:schemaLocation="` + edm.Namespaces["rdf"] + " " + edmSchema + `"`

	declarations     []string     // an xmlns attribute for each prefix, sorted
	classElements    []rdfElement // by the class's rank
	propertyElements [maxProperties]rdfElement
)

func init() {
	prefixes := slices.Sorted(maps.Keys(edm.Namespaces))
	for _, prefix := range prefixes {
		declarations = append(declarations, " xmlns:"+prefix+`="`+edm.Namespaces[prefix]+`"`)
	}
	elementOf := func(name string) rdfElement {
		prefix, _, _ := strings.Cut(name, ":")
		return rdfElement{tags: tagsOf(name), namespace: 1 << slices.Index(prefixes, prefix)}
	}
	for _, class := range edm.Classes {
		classElements = append(classElements, elementOf(class.Name))
		for p := range class.Properties() {
			propertyElements[p] = elementOf(p.String())
		}
	}
}

func appendEDM(dst []byte, r *edm.Record) ([]byte, string) {
	dst = append(dst, edmStart...)
	var used namespaceSet
	for _, resource := range r.Resources {
		used |= classElements[resource.Class.Rank].namespace
		for i := range resource.Values {
			used |= propertyElements[resource.Values[i].Property].namespace
		}
	}
	for i, declaration := range declarations {
		if used&(1<<i) != 0 {
			dst = append(dst, declaration...)
		}
	}
	dst = append(dst, '>')
	for i := range r.Resources {
		dst = appendResource(dst, &r.Resources[i])
	}
	return append(dst, "</rdf:RDF>"...), ""
}

func appendResource(dst []byte, resource *edm.Resource) []byte {
	class := &classElements[resource.Class.Rank].tags
	dst = append(dst, class.start...)
	dst = appendAttribute(dst, ` rdf:about="`, resource.IRI)
	dst = append(dst, '>')
	for i := range resource.Values {
		v := &resource.Values[i]
		property := &propertyElements[v.Property].tags
		if v.Link {
			dst = append(dst, property.start...)
			dst = appendAttribute(dst, ` rdf:resource="`, v.Text)
			dst = append(dst, "/>"...)
		} else {
			dst = property.appendText(dst, v.Text, v.Lang, v.Datatype)
		}
	}
	return append(dst, class.end...)
}
