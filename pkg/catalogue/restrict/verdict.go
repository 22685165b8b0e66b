package restrict

import (
	"context"
	"slices"
	"strings"

	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/catalogue/sets"
	"oaisnap/pkg/edm/spelling"
)

// Verdict is tonight's restrictions. It does not change, and is safe for concurrent use.
// The zero value keeps nothing back.
type Verdict struct {
	Sets sets.Withheld
	Held []Group
	// Notes are the changes to the memory, by name. An empty note forgets its name.
	Notes    map[string]string
	Releases []Release // in the order of History.Release
	// Newly has the keys of the things that get a restriction which they did not have, sorted.
	Newly []string

	things  map[index.Thing]standing
	hidden  *hiddenNames
	dropped map[string][]string // what [Verdict.Dropped] gives, by the keys of things
}

// standing is what is kept back of a thing.
type standing struct {
	reason   Reason
	scopes   []Scope // other than the whole thing; sorted
	releases []int
	foreign  []string // as in [thing]
}

// Release is what came of one name in [History.Release].
type Release struct {
	Freed  bool     // Something that was kept back is no more.
	Covers []string // the places of the rules that still cover something of this name, sorted
	Absent bool     // The name was remembered and is forgotten, but the dumps have nothing of it.
}

// Of returns why a whole thing is kept back, if it is.
func (v *Verdict) Of(t index.Thing) Reason { return v.things[t].reason }

// KeepsAnything reports whether there is a restriction at all.
func (v *Verdict) KeepsAnything() bool {
	for t := range v.things {
		if v.KeepsAny(t) {
			return true
		}
	}
	return false
}

// KeepsAny reports whether a thing is restricted in any way.
func (v *Verdict) KeepsAny(t index.Thing) bool {
	return v.things[t].reason != Published || v.things[t].scopes != nil
}

// Keeps reports whether a scope of a thing is kept back.
func (v *Verdict) Keeps(t index.Thing, scope Scope) bool {
	return slices.Contains(v.things[t].scopes, scope)
}

// Dropped returns the IRIs of the predicates that are kept back of one thing, sorted.
func (v *Verdict) Dropped(t index.Thing) (predicates []string) {
	for _, scope := range v.things[t].scopes {
		if predicate, found := strings.CutPrefix(string(scope), dropScope); found {
			predicates = append(predicates, predicate)
		}
	}
	return predicates
}

// DroppedFrom is [Verdict.Dropped] for the thing with an IRI, in any spelling.
func (v *Verdict) DroppedFrom(name string) []string {
	if len(v.dropped) == 0 {
		return nil
	}
	return v.dropped[index.Key(name)]
}

// IsAnothers reports whether one of a thing's names is also that of another, which is kept back.
func (v *Verdict) IsAnothers(t index.Thing, name string) bool {
	foreign := v.things[t].foreign
	return foreign != nil && slices.Contains(foreign, index.Key(name))
}

// ReleasesOf returns the indexes of the names in [History.Release] that a thing has.
func (v *Verdict) ReleasesOf(t index.Thing) []int { return v.things[t].releases }

func (d *decision) verdict(ctx context.Context) (*Verdict, error) {
	v := &Verdict{
		Sets:     sets.Withheld{Specs: map[string]bool{}, Descriptions: map[string]bool{}},
		dropped:  map[string][]string{},
		Releases: make([]Release, len(d.history.Release)),
		things:   make(map[index.Thing]standing, len(d.things)),
	}
	things := d.inOrder()
	for _, t := range things {
		d.addStanding(v, t)
		d.count(t)
	}
	v.Held = d.groupHeld(things)
	slices.Sort(v.Newly)
	v.Newly = slices.Compact(v.Newly)

	owners := d.ownersOfNames(things)
	m := d.remember(things, owners)
	d.rememberAbsentParts(things, m)
	d.settleAbsentNames(things, owners, m)
	d.showPlaceholders(things, owners, m)
	d.releaseAbsent(v, m)
	d.endExpectations(v)
	if err := d.rememberListedLinks(ctx, m); err != nil {
		return nil, err
	}
	notes, hidden := m.changes(&d.history)
	v.Notes = notes
	d.countUnmatched(v.Notes)
	d.noteForNewcomers(v.Notes)

	if len(things) > 0 || len(d.rules.Identifiers)+len(d.unmet) > 0 || d.history.hasThings() {
		v.hidden = d.findHiddenNames(things, hidden)
	}
	for _, outline := range d.Tree.Outlines() {
		for _, iri := range outline.IRIs {
			v.Sets.Descriptions[iri] = v.Hides(iri)
		}
	}
	return v, d.reader.Err()
}

func (d *decision) addStanding(v *Verdict, t *thing) {
	s := standing{reason: t.reason(Whole), foreign: t.foreign}
	if !t.wasWhollyKept() { // To release what was kept back whole says nothing of its rights.
		s.releases = t.releases
	}
	var covers []string
	for _, r := range t.covers {
		if r.scope == Whole || s.reason == Published && !t.wasWhollyKept() {
			covers = append(covers, d.describeCover(t, r))
		}
	}
	for _, r := range t.now {
		if r.scope != Whole {
			s.scopes = append(s.scopes, r.scope)
		}
		if !t.had(r.scope) {
			v.Newly = append(v.Newly, t.keys(index.Title)...)
		}
	}
	slices.Sort(s.scopes)
	s.scopes = slices.Compact(s.scopes)
	v.things[t.number] = s
	if dropped := v.Dropped(t.number); dropped != nil {
		for _, name := range t.names {
			if name.Kind <= index.Alias {
				v.dropped[name.Key] = slices.Compact(slices.Sorted(slices.Values(slices.Concat(v.dropped[name.Key], dropped))))
			}
		}
	}

	if spec := d.Index.Spec(t.number); spec != "" && s.reason != Published {
		v.Sets.Specs[spec] = true
	}
	for _, i := range t.releases {
		release := &v.Releases[i]
		release.Freed = release.Freed || t.freed
		release.Covers = slices.Compact(slices.Sorted(slices.Values(append(release.Covers, covers...))))
	}
}

// had reports whether a scope of a thing was kept back last night.
func (t *thing) had(scope Scope) bool {
	return slices.ContainsFunc(t.before, func(r remembered) bool { return r.scope == scope && !r.excused })
}

func (d *decision) describeCover(t *thing, r inForce) string {
	if r.origin != t.number {
		return r.place + ", through " + d.things[r.origin].label
	}
	return r.place
}

// ownersOfNames returns, by key, all that have the names of some things.
func (d *decision) ownersOfNames(things []*thing) map[string][]index.Owner {
	var keys []string
	for _, t := range things {
		keys = append(keys, t.keys(index.Stem)...)
	}
	return d.ownersOfKeys(keys)
}

// ownersOfKeys returns all that have each of some keys, which may repeat.
func (d *decision) ownersOfKeys(keys []string) map[string][]index.Owner {
	owners := map[string][]index.Owner{}
	var once []string
	for _, key := range keys {
		if _, known := owners[key]; !known {
			owners[key] = nil
			once = append(once, key)
		}
	}
	for i, ofKey := range d.Index.Owners(once) {
		owners[once[i]] = ofKey
	}
	return owners
}

// releaseAbsent forgets each released name that is remembered, and that no thing has.
func (d *decision) releaseAbsent(v *Verdict, m *memo) {
	for i, name := range d.history.Release {
		release, key := &v.Releases[i], index.Key(name)
		_, isDecided := m.restrictions[key]
		before := parseNote(d.history.recall(key))
		if release.Freed || release.Covers != nil || isDecided || m.hidesLinks[key] || !before.hidesAll() {
			continue
		}
		for _, entry := range d.rules.Identifiers {
			if spelling.Typed(entry.Text) == spelling.Typed(name) {
				release.Covers = append(release.Covers, entry.Place)
			}
		}
		if release.Covers != nil {
			slices.Sort(release.Covers)
			continue
		}
		release.Absent = true
		m.set(key, slices.DeleteFunc(before.restrictions, func(r remembered) bool { return r.scope == Whole })) // Nobody has been shown the rest.
		// The memory may have other names of it, which must not take it down again.
		m.set(key, []remembered{
			{restriction: withdrawnRestriction, marks: uint64(Withdrawn), excused: true},
			{restriction: namedRestriction, marks: uint64(Held), excused: true},
		})
		m.show(key)
	}
}
