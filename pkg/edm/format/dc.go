package format

import (
	"slices"

	"oaisnap/pkg/edm"
	"oaisnap/pkg/edm/rights"
)

const (
	dcNamespace = "http://www.openarchives.org/OAI/2.0/oai_dc/"
	dcSchema    = "http://www.openarchives.org/OAI/2.0/oai_dc.xsd"
	dcStart     = `<oai_dc:dc xmlns:oai_dc="` + dcNamespace + `" xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:xsi="` +
		xsi + `" xsi:schemaLocation="` + dcNamespace + " " + dcSchema + `">`
	dcEnd = "</oai_dc:dc>"
)

// DublinCore is unqualified Dublin Core.
var DublinCore = Format{Prefix: "oai_dc", Schema: dcSchema, Namespace: dcNamespace, Append: appendDublinCore}

// dcElement is one of the fifteen elements, by its place in [edm.Elements] from 1. Zero is none.
type dcElement uint8

var (
	dcTags   = make([]tags, len(edm.Elements)+1)
	foldedTo [maxProperties]dcElement

	dcDate        = dcElementNamed("date")
	dcDescription = dcElementNamed("description")
	dcIdentifier  = dcElementNamed("identifier")
	dcType        = dcElementNamed("type")
)

func init() {
	for i, element := range edm.Elements {
		dcTags[i+1] = tagsOf(element.String())
	}
	for _, class := range [...]*edm.Class{edm.ProvidedCHO, edm.Aggregation} {
		for p := range class.Properties() {
			foldedTo[p] = dcElement(slices.Index(edm.Elements, p.Element()) + 1)
		}
	}
}

func dcElementNamed(name string) dcElement {
	return dcElement(slices.Index(edm.Elements, edm.PropertyOf(edm.Expand("dc:"+name))) + 1)
}

// appendFolded appends the values of one element, without repeats.
func appendFolded(dst []value, r *edm.Record, element dcElement, lang string) []value {
	start := len(dst)
	if element == dcIdentifier {
		// Harvesters take the first identifier for the way to the object: its page, or else its file.
		links := r.Aggregation.Get(edm.IsShownAt)
		if len(links) == 0 {
			links = r.Aggregation.Get(edm.IsShownBy)
		}
		for i := range links {
			dst = append(dst, valueOf(&links[i], lang))
		}
	}
	sources := [...][]edm.Value{r.Object().Values, r.Aggregation.Values, nil}
	if element == dcDate {
		sources = datesOf(r)
	}
	for _, values := range sources {
		for i := range values {
			if foldedTo[values[i].Property] == element {
				dst = append(dst, valueOf(&values[i], lang))
			}
		}
	}
	added := dst[start:]
	for i := range added {
		added[i].element = element
	}
	return dst[:start+len(withoutRepeats(added))]
}

func appendDublinCore(dst []byte, r *edm.Record) ([]byte, string) {
	r = rights.Flat(r)
	lang := titleLanguage(r)
	values := make([]value, 0, 16)
	dst = append(dst, dcStart...)
	for element := dcElement(1); int(element) <= len(edm.Elements); element++ {
		values = appendFolded(values[:0], r, element, lang)
		for i := range values {
			dst = dcTags[element].appendText(dst, values[i].text, values[i].lang, "")
		}
	}
	return append(dst, dcEnd...), ""
}

// SetDescription returns a description in Dublin Core, or "" for none.
func SetDescription(description string) string {
	if description == "" {
		return ""
	}
	return dcStart + string(dcTags[dcDescription].appendText(nil, description, "", "")) + dcEnd
}
