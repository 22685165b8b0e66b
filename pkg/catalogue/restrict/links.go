package restrict

import (
	"slices"
	"strings"

	"oaisnap/internal/recent"
	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/edm"
)

// hiddenNames is the names that no record may show.
type hiddenNames struct {
	// decided has the keys that tonight says something of. For the rest, the memory has the word.
	decided map[string]bool
	bare    map[string]bool // the IRIs, as written, of hidden things that have no scheme
	listed  map[uint64]bool // the list of identifiers, and its lost lines, by [index.DigestOfTyped]
	history *History
	open    recent.Texts // names that are not hidden
}

// Hides reports whether a link leads to something that is kept back, in any spelling, and
// whether or not the dumps have that thing. It takes the name of a statement's object,
// which may be a blank node or a literal.
func (v *Verdict) Hides(name string) bool {
	h := v.hidden
	switch {
	case h == nil:
		return false
	case index.IsLocal(name):
		return h.decided[name]
	case !mayBeLink(name): // A text is no link just because it reads like a relative IRI.
		return h.bare[name]
	case h.open.Has(name):
		return false
	}

	key := index.Key(name)
	hidden, decided := h.decided[key]
	if !decided {
		hidden = parseNote(h.history.recall(key)).hidesAll()
	}
	hidden = hidden || len(h.listed) > 0 && h.listed[index.DigestOfKey(key)]
	if !hidden {
		h.open.Add(name)
	}
	return hidden
}

// HidesKey is [Verdict.Hides] for a name of a thing that is kept back tonight, by its key.
func (v *Verdict) HidesKey(key string) bool { return v.hidden != nil && v.hidden.decided[key] }

// mayBeLink reports whether the first word of a text has a colon, and goes on after it.
func mayBeLink(text string) bool {
	word, _, _ := strings.Cut(strings.TrimSpace(text), " ")
	colon := strings.IndexByte(word, ':')
	return 0 < colon && colon < len(word)-1
}

// maxSharers is how many published records may have a thumbnail before it is taken for
// a placeholder, which shows nothing of any one record.
const maxSharers = 3

// hides reports whether a name is kept back with its thing, given all that have it. A
// record's files and pages are, unless they are plainly those of other records too.
func (d *decision) hides(t *thing, name index.Name, owners []index.Owner) bool {
	if name.Kind >= index.Title {
		return name.Kind == index.Title && !d.Index.IsObject(t.number)
	}
	sharers := 0
	for _, owner := range d.somePublished(name.Key, owners) {
		if owner.Thing == t.number {
			continue
		}
		if owner.Kind == index.Identity || owner.Kind == index.Page && name.Kind != index.File {
			return false
		}
		sharers++
		if name.Property == edm.Thumbnail && sharers > maxSharers {
			return false
		}
	}
	return true
}

// somePublished returns enough of a name's published objects to judge it by. It goes through
// the owners once, since every closed record may have the same icon.
func (d *decision) somePublished(key string, owners []index.Owner) []index.Owner {
	some, known := d.published[key]
	if known {
		return some
	}
	ofKind := map[index.NameKind]int{}
	for _, owner := range owners {
		if d.Index.IsObject(owner.Thing) && !d.isKeptBack(owner.Thing) && ofKind[owner.Kind] <= 1+maxSharers {
			ofKind[owner.Kind]++
			some = append(some, owner)
		}
	}
	if len(owners) > maxSharers {
		d.published[key] = some
	}
	return some
}

// findHiddenNames returns tonight's, given those that its notes decide.
func (d *decision) findHiddenNames(things []*thing, decided map[string]bool) *hiddenNames {
	h := &hiddenNames{decided: decided, bare: map[string]bool{}, listed: map[uint64]bool{}, history: &d.history}
	for _, entry := range d.rules.Identifiers {
		for _, text := range entry.readings() {
			h.listed[index.DigestOfTyped(text)] = true
		}
	}
	for _, digest := range expectedNames(d.unmet) {
		h.listed[digest] = true
	}
	for _, t := range things {
		for _, key := range t.foreign {
			if _, isDecided := decided[key]; !isDecided {
				decided[key] = false
			}
		}
	}

	for _, t := range things {
		isKeptBack := t.reason(Whole) != Published
		if isKeptBack && d.Index.IsDescribed(t.number) && !mayBeLink(t.label) && slices.Contains(t.keys(index.Identity), index.Key(t.label)) {
			h.bare[t.label] = true
		}
		for _, name := range t.names {
			if isKeptBack && index.IsLocal(name.Key) {
				h.decided[name.Key] = true
			}
		}
	}
	return h
}
