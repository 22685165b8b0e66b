package format

import (
	"cmp"
	"slices"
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
// the main file itself, which may be a master of any size, nor one that the record's statement is too loose for.
func thumbnail(r *edm.Record) string {
	file := mainFile(r)
	if url := cmp.Or(r.Aggregation.FirstURL(edm.Thumbnail), file.FirstURL(preview)); url != "" {
		if isTooStrict(r, rights.Shown(r), url) {
			return ""
		}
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
// It lists all files, so there is none if the record's statement is too loose for any.
func manifest(r *edm.Record) string {
	url := mainFile(r).FirstURL(isReferencedBy)
	for i := 0; url == "" && i < len(r.Resources); i++ {
		if resource := &r.Resources[i]; resource.Class == edm.WebResource {
			url = resource.FirstURL(isReferencedBy)
		}
	}
	if url == "" {
		return ""
	}
	shown := rights.Shown(r)
	isViewTooStrict := func(view edm.Value) bool { return isTooStrict(r, shown, view.Text) }
	if slices.ContainsFunc(r.Aggregation.Get(edm.HasView), isViewTooStrict) {
		return ""
	}
	return url
}

func mainFile(r *edm.Record) *edm.Resource {
	return r.Part(edm.WebResource, r.Aggregation.FirstURL(edm.IsShownBy))
}

// isTooStrict reports whether a file has a stricter statement than the one that is shown for its record, if any is.
func isTooStrict(r *edm.Record, shown *edm.Value, address string) bool {
	return shown != nil && rights.StricterThan(shown, r, address) != nil
}

// isShownFlat is false of the values that give way to what appendStatement gives.
func isShownFlat(r *edm.Record, v *edm.Value) bool {
	return v.Property != edm.Rights && (v.Property != edm.RightsText || !rights.IsDisplaced(r, v))
}

// appendStatement appends edm:rights as a format with no web resources has it.
func appendStatement(dst []value, r *edm.Record, lang string) []value {
	if shown := rights.Shown(r); shown != nil {
		return append(dst, valueOf(shown, lang))
	}
	return dst
}
