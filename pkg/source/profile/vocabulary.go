package profile

import (
	"strings"

	"oaisnap/pkg/edm"
)

// The terms that code refers to.
var (
	rdfType  = edm.Expand("rdf:type")
	rdfFirst = edm.Expand("rdf:first")
	rdfRest  = edm.Expand("rdf:rest")
	rdfNil   = edm.Expand("rdf:nil")

	objectClass      = edm.Expand("edm:ProvidedCHO")
	aggregationClass = edm.Expand("ore:Aggregation")
	collectionClass  = edm.Expand("dcmitype:Collection")

	aggregatedCHO  = edm.Expand("edm:aggregatedCHO")
	isShownAt      = edm.Expand("edm:isShownAt")
	isShownBy      = edm.Expand("edm:isShownBy")
	thumbnail      = edm.Expand("edm:object")
	isReferencedBy = edm.Expand("dcterms:isReferencedBy")
	edmType        = edm.Expand("edm:type")
	prefLabel      = edm.Expand("skos:prefLabel")
	edmRights      = edm.Expand("edm:rights")
	rightsText     = edm.Expand("dc:rights")
	accessRights   = edm.Expand("dcterms:accessRights")
	hasPart        = edm.Expand("dcterms:hasPart")

	datasetClasses = expandAll("schema:Dataset")

	// webLinks lead from an aggregation to its web resources.
	webLinks = expandAll("edm:isShownAt edm:isShownBy edm:hasView edm:object")
	// fileLinks are those that lead to files.
	fileLinks = expandAll("edm:isShownBy edm:hasView edm:object")
	// structural properties give records their identifiers, sets, wholes and terms of access.
	structural = expandAll("dc:identifier dcterms:isPartOf dcterms:hasPart dcterms:accessRights")
	// rightsProperties can give a record its edm:rights.
	rightsProperties = expandAll("edm:rights dc:rights")
	// ofOthers are what a set or a part may show of a resource that is no record.
	ofOthers = expandAll("dc:title dc:description dcterms:isPartOf dcterms:hasPart dcterms:accessRights owl:sameAs")
	// usualLabels name a resource in any vocabulary, the best first.
	usualLabels = expandAll("skos:prefLabel rdfs:label foaf:name schema:name madsrdf:authoritativeLabel dc:title dcterms:title rdf:value")
)

func expandAll(names string) []string {
	var iris []string
	for name := range strings.FieldsSeq(names) {
		iris = append(iris, edm.Expand(name))
	}
	return iris
}
