package format

import (
	"cmp"
	"strings"

	"oaisnap/pkg/edm"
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
	if url := cmp.Or(r.Aggregation.FirstURL(edm.Thumbnail), file.FirstURL(preview)); url != "" {
		return url
	}
	service := r.Part(edm.Service, file.FirstURL(hasService))
	isIIIF := strings.Contains(service.FirstURL(conformsTo), "//iiif.io/api/image")
	// A service of level 0 has only the sizes that were made for it.
	scales := !strings.Contains(service.FirstURL(implements), "level0")
	if isIIIF && scales {
		return strings.TrimSuffix(service.IRI, "/") + "/full/!400,400/0/default.jpg"
	}
	return ""
}

// manifest returns the URL of the object's IIIF manifest, or "". In EDM, it is
// what a web resource is referenced by. That of the main file comes first.
func manifest(r *edm.Record) string {
	url := mainFile(r).FirstURL(isReferencedBy)
	for i := 0; url == "" && i < len(r.Resources); i++ {
		if resource := &r.Resources[i]; resource.Class == edm.WebResource {
			url = resource.FirstURL(isReferencedBy)
		}
	}
	return url
}

func mainFile(r *edm.Record) *edm.Resource {
	return r.Part(edm.WebResource, r.Aggregation.FirstURL(edm.IsShownBy))
}
