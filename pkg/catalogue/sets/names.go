package sets

import (
	"slices"

	"oaisnap/pkg/edm/spelling"
	"oaisnap/pkg/oai"
)

// Published returns the tree of the sets that earlier builds published, for finding them by name.
func Published(history History) *Tree {
	t := &Tree{history: history}
	t.outlines = t.outline()
	return t
}

// Meant is [Tree.Named] for a rule that lets records out, or takes them down: a setSpec then
// means its own set alone.
func (t *Tree) Meant(text string) []string {
	specs := t.Named(text)
	if slices.Contains(specs, text) {
		return []string{text}
	}
	slices.Sort(specs)
	return slices.Compact(specs)
}

// Named returns the setSpecs of the sets that a person may mean by a setSpec, a name or an
// IRI. They may repeat.
func (t *Tree) Named(text string) []string {
	if t.byName == nil {
		t.indexNames()
	}
	m := mentionOf(FromProperty, spelling.Visible(text), false)
	specs := slices.Clone(t.byName[spelling.Typed(m.text)])
	if !m.link {
		specs = append(specs, t.byName[slugMark+slug(m.text)]...)
	}
	if set := t.byKey[m.key()]; set != nil {
		specs = append(specs, set.spec)
	}
	return specs
}

// slugMark keeps the slugs of names apart from the other keys, which are in lower case.
const slugMark = "S"

// Listing returns the setSpecs of the sets whose names list a name beside others, as "Maps; Staff papers" does.
func (t *Tree) Listing(name string) []string {
	if t.byName == nil {
		t.indexNames()
	}
	return t.byName[pieceMark+slug(name)]
}

const pieceMark = "Piece "

func (t *Tree) indexNames() {
	t.byName = map[string][]string{}
	for _, set := range t.outlines {
		segment := oai.LastSegment(set.Spec)
		keys := []string{spelling.Typed(set.Spec), spelling.Typed(segment), slugMark + slug(set.Name)}
		for _, iri := range set.IRIs {
			keys = append(keys, spelling.Typed(iri))
		}
		if pieces := spelling.Pieces(set.Name); len(pieces) > 1 {
			for _, piece := range pieces {
				keys = append(keys, pieceMark+slug(piece))
			}
		}
		for _, key := range keys {
			t.byName[key] = append(t.byName[key], set.Spec)
		}
	}
}

// Has reports whether the data or the configuration has the set with a setSpec.
func (t *Tree) Has(spec string) bool { return t.bySpec[spec] != nil }

// HasRecords reports whether an object is in a set. It is not enough that the set is
// declared, since the data may call it something else.
func (t *Tree) HasRecords(spec string) bool { return t.Has(spec) && t.bySpec[spec].hasRecords }

// Overlap reports whether a record that is in some sets is in one of some others, or in a subset of it.
func Overlap(specs, others []string) bool {
	return slices.ContainsFunc(specs, func(spec string) bool {
		return slices.ContainsFunc(others, func(other string) bool { return oai.Within(spec, other) })
	})
}
