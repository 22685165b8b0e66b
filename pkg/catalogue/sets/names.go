package sets

import (
	"slices"

	"github.com/zeebo/xxh3"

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
func (t *Tree) Named(text string) (specs []string) {
	for _, key := range keysOfName(text) {
		specs = append(specs, t.ByDigest(xxh3.HashString(key))...)
	}
	return specs
}

// Listing returns the setSpecs of the sets whose names list a name beside others, as "Maps; Staff papers" does.
func (t *Tree) Listing(name string) []string { return t.ByDigest(xxh3.HashString(pieceKey(name))) }

// DigestsOfName returns what [Tree.Named] and [Tree.Listing] look for.
func DigestsOfName(text string) (digests []uint64) {
	for _, key := range append(keysOfName(text), pieceKey(text)) {
		digests = append(digests, xxh3.HashString(key))
	}
	return digests
}

// ByDigest returns the setSpecs of the sets that fit one of those.
func (t *Tree) ByDigest(digest uint64) []string {
	if t.byName == nil {
		t.indexNames()
	}
	return t.byName[digest]
}

func keysOfName(text string) []string {
	m := mentionOf(FromProperty, spelling.Visible(text), false)
	if m.link {
		return []string{spelling.Typed(m.text), mentionKey(m.key())}
	}
	return []string{spelling.Typed(m.text), slugKey(m.text), mentionKey(m.key())}
}

// A capital letter keeps these keys apart from typed names, which are in lower case.

func slugKey(name string) string { return "Slug " + slug(name) }

func pieceKey(name string) string { return "Piece " + slug(name) }

func mentionKey(key string) string { return "Mention " + key }

func (t *Tree) indexNames() {
	t.byName = map[uint64][]string{}
	add := func(key, spec string) {
		digest := xxh3.HashString(key)
		t.byName[digest] = append(t.byName[digest], spec)
	}
	for _, set := range t.outlines {
		add(spelling.Typed(set.Spec), set.Spec)
		add(spelling.Typed(oai.LastSegment(set.Spec)), set.Spec)
		add(slugKey(set.Name), set.Spec)
		for _, iri := range set.IRIs {
			add(spelling.Typed(iri), set.Spec)
		}
		if pieces := spelling.Pieces(set.Name); len(pieces) > 1 {
			for _, piece := range pieces {
				add(pieceKey(piece), set.Spec)
			}
		}
	}
	for key, set := range t.byKey {
		add(mentionKey(key), set.spec)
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
