package format

import (
	"fmt"
	"strings"

	"oaisnap/pkg/edm"
)

// Lookup returns the property that a name in a template stands for.
type Lookup func(name string) (edm.Property, error)

// builtIn has the names that are no property.
var builtIn = map[string]source{
	".":     func(dst []value, _ *filler, current *value) []value { return append(dst, *current) },
	".lang": func(dst []value, _ *filler, current *value) []value { return appendUnlessEmpty(dst, current.lang) },
	".link": func(dst []value, _ *filler, current *value) []value { return appendUnlessEmpty(dst, current.link) },

	"identifier":     ofRecord(func(r *edm.Record) string { return r.Identifier }),
	"iri":            ofRecord(func(r *edm.Record) string { return r.Object().IRI }),
	"set":            ofSets(func(s edm.SetName) string { return s.Name }),
	"setSpec":        ofSets(func(s edm.SetName) string { return s.Spec }),
	"date":           ofDates(false),
	"incidentalDate": ofDates(true),
	"thumbnail":      ofRecord(thumbnail),
	"manifest":       ofRecord(manifest),
	"resourceType":   ofRecord(func(r *edm.Record) string { return materialOf(r).mods }),

	"marc.leader":    ofRecord(marcLeader),
	"marc.level":     ofRecord(marcLevel),
	"marc.008":       ofRecord(marcFixedData),
	"marc.title":     ofRecord(marcTitle),
	"marc.nonfiling": ofRecord(marcNonFiling),
}

// sourceNamed returns the source of the values that a name in a template stands for.
func sourceNamed(name string, lookup Lookup) (source, error) {
	if name == "" {
		return nil, errMissingName
	}
	if s, found := builtIn[name]; found {
		return s, nil
	}
	if local, found := strings.CutPrefix(name, "oai_dc:"); found {
		element := dcElementNamed(local)
		if element == 0 {
			return nil, fmt.Errorf("%q is not one of the fifteen elements of Dublin Core", local)
		}
		return func(dst []value, f *filler, _ *value) []value { return appendFolded(dst, f.record, element, f.lang) }, nil
	}
	property, err := lookup(name)
	return func(dst []value, f *filler, _ *value) []value {
		for v := range f.record.Values(property) {
			dst = append(dst, valueOf(v, f.lang))
		}
		return dst
	}, err
}

func ofRecord(text func(*edm.Record) string) source {
	return func(dst []value, f *filler, _ *value) []value { return appendUnlessEmpty(dst, text(f.record)) }
}

func ofSets(text func(edm.SetName) string) source {
	return func(dst []value, f *filler, _ *value) []value {
		for _, set := range f.record.Sets {
			dst = appendUnlessEmpty(dst, text(set))
		}
		return dst
	}
}

func appendUnlessEmpty(dst []value, text string) []value {
	if text == "" {
		return dst
	}
	return append(dst, value{text: text})
}

// datesOf returns an object's dates by what they say of it: first those of its creation,
// then those of its issue, and then any others. The incidental ones come last of all.
func datesOf(r *edm.Record) [3][]edm.Value {
	object := r.Object()
	return [...][]edm.Value{object.Get(edm.Created), object.Get(edm.Issued), object.Get(edm.Date)}
}

// ofDates is the source of the incidental dates, or of the object's own, the main one first.
func ofDates(incidental bool) source {
	return func(dst []value, f *filler, _ *value) []value { return appendDates(dst, f.record, f.lang, incidental) }
}

func appendDates(dst []value, r *edm.Record, lang string, incidental bool) []value {
	for _, dates := range datesOf(r) {
		for i := range dates {
			if (dates[i].ListOrder == edm.Incidental) == incidental {
				dst = append(dst, valueOf(&dates[i], lang))
			}
		}
	}
	return dst
}
