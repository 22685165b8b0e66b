package format

import (
	"cmp"
	"strings"

	"oaisnap/pkg/edm"
	"oaisnap/pkg/edm/rights"
)

var (
	hasService     = edm.Named("svcs:has_service")
	conformsTo     = edm.Named("dcterms:conformsTo")
	implements     = edm.Named("doap:implements")
	isReferencedBy = edm.Named("dcterms:isReferencedBy")
	preview        = edm.Named("edm:preview")
)

// thumbnail returns the URL of a small image of the object, or "". It is never
// the main file itself, which may be a master of any size.
func thumbnail(r *edm.Record) string {
	file := mainFile(r)
	if url := cmp.Or(firstURL(&r.Aggregation, edm.Thumbnail), firstURL(file, preview)); url != "" {
		return url
	}
	service := resourceOf(r, edm.Service, firstURL(file, hasService))
	isIIIF := strings.Contains(firstURL(service, conformsTo), "//iiif.io/api/image")
	// A service of level 0 has only the sizes that were made for it.
	scales := !strings.Contains(firstURL(service, implements), "level0")
	if isIIIF && scales {
		return strings.TrimSuffix(service.IRI, "/") + "/full/!400,400/0/default.jpg"
	}
	return ""
}

// manifest returns the URL of the object's IIIF manifest, or "". In EDM, it is
// what a web resource is referenced by. That of the main file comes first.
func manifest(r *edm.Record) string {
	url := firstURL(mainFile(r), isReferencedBy)
	for i := 0; url == "" && i < len(r.Resources); i++ {
		if resource := &r.Resources[i]; resource.Class == edm.WebResource {
			url = firstURL(resource, isReferencedBy)
		}
	}
	return url
}

func mainFile(r *edm.Record) *edm.Resource {
	return resourceOf(r, edm.WebResource, firstURL(&r.Aggregation, edm.IsShownBy))
}

// flatValue returns a record's value as a format with no web resources has it. There the one rights statement
// stands for the main file too, so it is that file's if that is stricter.
func flatValue(r *edm.Record, v *edm.Value) *edm.Value {
	if v.Property != edm.Rights {
		return v
	}
	if ofFile := mainFile(r).Get(edm.Rights); len(ofFile) > 0 && strictness(r, &ofFile[0]) > strictness(r, v) {
		return &ofFile[0]
	}
	return v
}

// strictness returns that of a record's statement. A library's own terms have that of the one they inherit from.
func strictness(r *edm.Record, statement *edm.Value) rights.Strictness {
	return rights.Of(cmp.Or(firstURL(resourceOf(r, edm.License, statement.Text), edm.InheritFrom), statement.Text))
}

var noResource = &edm.Resource{}

// resourceOf returns a part of a record, or a resource with no values if there is no such part.
func resourceOf(r *edm.Record, class *edm.Class, iri string) *edm.Resource {
	for i := range r.Resources {
		if resource := &r.Resources[i]; resource.Class == class && resource.IRI == iri {
			return resource
		}
	}
	return noResource
}

func firstURL(resource *edm.Resource, p edm.Property) string {
	values := resource.Get(p)
	for i := range values {
		if values[i].Link && edm.IsHTTP(values[i].Text) {
			return values[i].Text
		}
	}
	return ""
}
