package restrict

import (
	"cmp"
	"context"
	"slices"

	"oaisnap/internal/xmltext"
	"oaisnap/pkg/catalogue/identifier"
	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/source/edmgraph"
)

// A thing is remembered by its IRI and its published identifier. Since those may change, it is
// known by its other names too, such as a call number or a file:
//
//	a thing that            takes over the restrictions of one that had
//	is new                  any name that is now its alone
//	is new                  two of its names, though they share them, as in an old and a new dump
//	is live, or remembered  two names that are now its alone, as after a renumbering
//
// In the last two cases the names must not all be files, nor all numbers. Only what kept the other back
// whole counts, and no marking if the thing is marked open, as when it has absorbed a duplicate.

// claims are the notes under a thing's other names.
type claims struct {
	names   []index.Name
	notes   []note
	isKnown bool // The thing is live, or has a note of its own.
}

// recallAll gives each remembered thing its restrictions of last night.
func (d *decision) recallAll(ctx context.Context) error {
	var noted []*thing
	for _, number := range d.Index.Noted() {
		noted = append(noted, d.thing(number))
	}
	claimsOf := make([]*claims, d.Index.Len())
	err := d.eachCore(ctx, noted, func(t *thing, reader *edmgraph.Reader, core *edmgraph.Core) {
		d.readNames(t, reader, core)
		claimsOf[t.number] = d.recall(t, reader.Graph, core)
	})

	noted = slices.DeleteFunc(noted, func(t *thing) bool { return claimsOf[t.number] == nil })
	var keys []string
	for _, t := range noted {
		for _, name := range claimsOf[t.number].names {
			keys = append(keys, name.Key)
		}
	}
	owners := d.Index.Owners(keys)
	for _, t := range noted {
		c := claimsOf[t.number]
		d.takeOver(t, c, owners[:len(c.names)])
		owners = owners[len(c.names):]
	}
	d.recallExpected()
	return cmp.Or(err, d.recallAbsentWholes(ctx))
}

// recall reads the notes of a thing's identity, and returns those of its other names if they may count.
func (d *decision) recall(t *thing, g *edmgraph.Graph, core *edmgraph.Core) *claims {
	isObject := d.Index.IsObject(t.number)
	isLive := func() bool { return isObject && d.isLive(g, core) }
	hasOwnNote := false // under its first name, which alone has all scopes
	keys := t.keys(index.Identity)
	if d.history.Older && core.Object.IRI() != "" && index.IsLocal(core.Object.Name) {
		keys = append(keys, index.Key(core.Object.IRI())) // That release went by it, though it is local to its file.
	}
	for i, key := range keys {
		n := parseNote(d.history.recall(key))
		if n.restrictsWhole() && isLive() {
			t.foreign = append(t.foreign, key)
			continue
		}
		for _, r := range n.restrictions {
			if i == 0 || r.scope == Whole || r.holder != 0 && !hasOwnNote && !isLive() {
				t.before = append(t.before, r)
			}
		}
		hasOwnNote = hasOwnNote || i == 0 && t.before != nil
	}
	if hasOwnNote && t.had(Whole) {
		return nil
	}

	c := &claims{isKnown: hasOwnNote || isLive()}
	mayBeTombstone := !c.isKnown && isObject && t.before == nil && d.history.IsTombstone != nil
	if mayBeTombstone && slices.ContainsFunc(d.identifiersOf(g, core), d.history.IsTombstone) {
		t.deleted = true
		t.before = []remembered{{restriction: namedRestriction}}
	}
	for _, name := range t.names {
		if !isAlias(name, isObject) || slices.Contains(t.foreign, name.Key) {
			continue
		}
		n := parseNote(d.history.recall(aliasName(name.Key, isObject)))
		if n.restrictions == nil || c.isKnown && !n.restrictsWhole() {
			continue
		}
		// A takedown is silent, and cannot tell whether a page or a file was its record's alone. Nor can
		// an update tell that of a call number. So a person decides.
		isDoubtful := name.Kind >= index.Page || name.Kind == index.Alias && d.history.Partial
		for i := 0; isDoubtful && i < len(n.restrictions); i++ {
			n.restrictions[i] = n.restrictions[i].forAPerson()
		}
		c.names = append(c.names, name)
		c.notes = append(c.notes, n)
	}
	return c
}

// takeOver follows the table above, given the owners of each name.
func (d *decision) takeOver(t *thing, c *claims, owners [][]index.Owner) {
	likely := map[string]bool{} // the keys that count only together
	onlyFiles, onlyNumbers := true, true
	for i, name := range c.names {
		switch isItsAlone := d.isOnlyOwner(t.number, owners[i]); {
		case isItsAlone && !c.isKnown:
			t.before = append(t.before, c.notes[i].restrictions...)
		case (isItsAlone || !c.isKnown) && c.notes[i].restrictsWhole():
			likely[name.Key] = true
			onlyFiles = onlyFiles && name.Kind == index.File
			onlyNumbers = onlyNumbers && name.Kind <= index.Alias
		}
	}
	if len(likely) < 2 || onlyFiles || onlyNumbers {
		return
	}
	for i, name := range c.names {
		for _, r := range c.notes[i].restrictions {
			isMarkedOpen := r.kind == marked && d.Index.Marks(t.number, r.property).Open
			if likely[name.Key] && r.scope == Whole && !r.excused && !isMarkedOpen {
				t.before = append(t.before, r.forAPerson())
			}
		}
	}
}

// identifiersOf returns those under which an object may have been published. One that
// loses its own to another is published under its IRI.
func (d *decision) identifiersOf(g *edmgraph.Graph, core *edmgraph.Core) []string {
	return append(slices.Clip(d.Chooser.ChooseFor(g, core).Candidates), xmltext.URI(core.Object.IRI()))
}

// isLive reports whether the snapshot publishes an object. A note that keeps a thing back
// is then about another of the same name.
func (d *decision) isLive(g *edmgraph.Graph, core *edmgraph.Core) bool {
	if index.IsLocal(core.Object.Name) {
		return false
	}
	return slices.ContainsFunc(d.identifiersOf(g, core), func(published string) bool { return d.Chooser.IsLiveAs(core.Object.Name, published) })
}

// hasLiveIdentifier reports whether an object asks for an identifier that is live, under whatever IRI.
func (d *decision) hasLiveIdentifier(g *edmgraph.Graph, core *edmgraph.Core) bool {
	identifiers := d.identifiersOf(g, core)
	if index.IsLocal(core.Object.Name) {
		identifiers = append(identifiers, identifier.PageOf(g, core))
	}
	return slices.ContainsFunc(identifiers, d.Chooser.IsLive)
}
