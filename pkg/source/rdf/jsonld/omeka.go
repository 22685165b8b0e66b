package jsonld

import (
	"bytes"
	"slices"

	"oaisnap/pkg/source/rdf"
)

// Omeka S says some things in ways that JSON-LD does not carry: by the order of its
// arrays, and in keys that its context lacks. This file has what no profile could see.

// seeOmeka notes in the scope of an object whether it is a record of Omeka, or a private value.
func (p *parser) seeOmeka(s *scope, property *term, v value) {
	if property == nil {
		s.omeka = s.omeka || v.get("o:id").exists() || v.get("o:is_public").exists()
		s.ordered = s.ordered || s.omeka
		return
	}
	if public := v.get("is_public"); public.exists() && !public.isTrue() && (s.omeka || v.get("property_id").exists()) {
		s.private = true
		p.note(rdf.SkippedPrivate, nil)
	}
}

// omekaKey puts the keys that lead to thumbnails in Omeka's own namespace.
func omekaKey(word []byte) []byte {
	if slices.Contains([]string{"thumbnail_display_urls", "large", "medium", "square"}, string(word)) {
		return append([]byte("o:"), word...)
	}
	return word
}

// hideDerivedTitle makes a node's o:title private unless a public value says the same. Omeka
// copies it from the first title, even if that is private, and so is not in the export.
func hideDerivedTitle(statements []statement) {
	isTitle := func(st statement) bool { return string(st.property.name) == "o:title" }
	first := slices.IndexFunc(statements, isTitle)
	if first < 0 {
		return
	}
	title := statements[first].object.Value
	isPublic := slices.ContainsFunc(statements, func(st statement) bool {
		return !st.private && !isTitle(st) && bytes.Equal(st.object.Value, title)
	})
	for i, st := range statements {
		if isTitle(st) && (!isPublic || i != first) {
			statements[i].private = true
		}
	}
}
