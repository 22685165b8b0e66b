package restrict

import (
	"cmp"
	"slices"
	"strings"

	"oaisnap/pkg/catalogue/index"
)

// A takedown has no graph, so it cannot tell which of a record's names others have too. It notes
// them all as the record's own, and the next build settles that, whether it still has the record or not.

// WithdrawalNotes returns the changes to the memory that keep a record withheld until it is
// released. It takes the record's published identifier and its IRI, either of which may be
// empty, any other names that may be its alone, and its main file and views. With a setSpec, the record is withheld
// only for as long as that set is. The function recall reads the memory.
func WithdrawalNotes(published, iri, spec string, others, files []string, recall func(name string) string) map[string]string {
	r := withdrawnRestriction
	if spec != "" {
		r = memberOf(spec)
	}
	identity := []string{published}
	if strings.Contains(iri, ":") { // An IRI such as #cho is local to its file, and every file may have one.
		identity = append(identity, iri)
	}
	notes := map[string]string{thingsName: present}
	add := func(name string) { notes[name] = withRestriction(recall(name), r) }
	hide := func(key string) {
		n := parseNote(cmp.Or(notes[key], recall(key)))
		n.hidesLinks = true
		notes[key] = n.String()
	}
	for _, key := range keysOf(slices.Concat(identity, others, files)) {
		add(aliasName(key, true))
	}
	for _, key := range keysOf(identity) {
		add(key)
	}
	// Parts may name their whole by a call number. The next build settles the other links.
	callNumbers := slices.DeleteFunc(slices.Clone(others), mayBeLink)
	for _, key := range keysOf(slices.Concat(callNumbers, files)) {
		hide(key)
	}
	return notes
}

// keysOf returns the keys of some names, but for the empty ones.
func keysOf(names []string) (keys []string) {
	for _, name := range names {
		if key := index.Key(name); key != "" {
			keys = append(keys, key)
		}
	}
	return keys
}

// SetWithdrawalNotes is [WithdrawalNotes] for a set, and so for all that are in it now or later. It takes
// the IRIs of its collection and of its subsets', which later records may link to though the dumps lack them.
func SetWithdrawalNotes(spec string, iris []string, recall func(name string) string) map[string]string {
	key := index.SetKey(spec)
	notes := map[string]string{thingsName: present, key: withRestriction(recall(key), withdrawnRestriction)}
	for _, iri := range iris {
		key := index.Key(iri)
		notes[key] = withRestriction(recall(key), memberOf(spec))
	}
	return notes
}

func memberOf(spec string) restriction {
	return restriction{kind: member, reach: allParts, holder: index.DigestOfSet(spec)}
}

// withRestriction adds a takedown to a note. No earlier release counts against that.
func withRestriction(text string, r restriction) string {
	n := parseNote(text)
	n.restrictions = slices.DeleteFunc(n.restrictions, func(old remembered) bool { return old.excused && old.scope == Whole })
	n.restrictions = append(n.restrictions, remembered{restriction: r})
	return n.String()
}

// settleAbsentNames hides the names that published records share with a withdrawn one which
// the dumps lack, as [decision.remember] would if they had it.
func (d *decision) settleAbsentNames(things []*thing, owners map[string][]index.Owner, m *memo) {
	absent := &thing{number: -1}
	settled := map[string]bool{}
	for _, t := range things {
		if !d.Index.IsObject(t.number) {
			continue
		}
		for _, name := range t.names {
			alias := aliasName(name.Key, true)
			_, isOfTonight := m.restrictions[alias]
			if isOfTonight || settled[name.Key] || name.Kind > index.File || !parseNote(d.history.recall(alias)).restrictsWhole() {
				continue
			}
			settled[name.Key] = true
			isHidden := d.hides(absent, name, owners[name.Key])
			if d.history.Partial {
				// An update sees too few records to know a placeholder, so its word holds only tonight.
				m.tonightOnly[name.Key] = isHidden
				continue
			}
			if isHidden && !parseNote(d.history.recall(name.Key)).hidesLinks { // What is hidden already may be released tonight.
				m.hide(name)
			}
			m.set(alias, nil)
		}
	}
}
