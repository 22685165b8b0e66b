package restrict

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"oaisnap/internal/parallel"
	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/report"
	"oaisnap/pkg/source/edmgraph"
	"oaisnap/pkg/source/graph"
)

// eachCore reads some things on all cores.
func (d *decision) eachCore(ctx context.Context, things []*thing, visit func(*thing, *edmgraph.Reader, *edmgraph.Core)) error {
	return parallel.Each(ctx, len(things), nil, func() func(int) error {
		reader := d.Index.NewReader()
		return func(i int) error {
			visit(things[i], reader, d.Index.Core(reader, things[i].number))
			return reader.Err()
		}
	})
}

// readNames gives a thing its lasting names and its label.
func (d *decision) readNames(t *thing, reader *edmgraph.Reader, core *edmgraph.Core) {
	t.names = d.Index.Names(reader, t.number, core)
	// A file's manifest is hidden and remembered with it, and with its record. It means no one thing, so the index does not have it.
	files := []graph.Node{core.Object}
	if d.Index.IsObject(t.number) {
		files = nil
		for _, n := range core.MainAggregation() {
			for _, file := range reader.Files(n) {
				files = append(files, reader.Describe(file.Name()))
			}
		}
	}
	for _, file := range files {
		for _, manifest := range reader.Graph.Linked(file.Statements, edm.IsReferencedBy) {
			if edm.IsHTTP(manifest) {
				t.names = append(t.names, index.Address(edm.IsReferencedBy, manifest))
			}
		}
	}
	for i := range t.names {
		t.names[i].Key = strings.Clone(t.names[i].Key)
		t.names[i].Text = "" // It would keep its whole node in memory.
	}
	t.label = cmp.Or(d.Index.Spec(t.number), strings.Clone(report.PlaceOf(core.Object.IRI())))
}

func (d *decision) labelOf(t index.Thing) string {
	return cmp.Or(d.Index.Spec(t), strings.Clone(report.PlaceOf(d.Index.Core(d.reader, t).Object.IRI())))
}

// readAll reads what the verdict needs of every thing that the decision knows of.
func (d *decision) readAll(ctx context.Context) error {
	return d.eachCore(ctx, d.inOrder(), func(t *thing, reader *edmgraph.Reader, core *edmgraph.Core) {
		if t.names == nil {
			d.readNames(t, reader, core)
		}
		if t.now != nil {
			t.listed = d.Index.NamesOfAbsentParts(reader, core)
		}
		for _, r := range t.now {
			if g := d.gate(r.property); r.kind == marked && !r.lapsed && g != nil && (r.unknown || g.place != "") {
				if t.unlisted == nil {
					t.unlisted = map[string][]string{}
				}
				t.unlisted[g.property] = d.Index.UnlistedValues(reader, core, g.open)
			}
		}
	})
}

// keys returns a thing's lasting names, up to some kind.
func (t *thing) keys(upTo index.NameKind) (keys []string) {
	for _, name := range t.names {
		if name.Kind <= upTo && !index.IsLocal(name.Key) {
			keys = append(keys, name.Key)
		}
	}
	return keys
}

// isAlias reports whether a thing may be known again by a name, once its IRI has changed.
func isAlias(name index.Name, ofObject bool) bool {
	return name.Kind == index.Alias || ofObject && name.Kind <= index.File && name.Property != edm.IsReferencedBy
}

// isCalled reports whether parts may mean an owner by its name, though that would not tell it again.
// The page of a double is its original's, and so is the title of a copy that says nothing more.
func (d *decision) isCalled(o index.Owner) bool {
	return o.Kind >= index.Title && !d.Index.IsBareCopy(o.Thing) || o.Kind == index.Page && !d.Index.IsDouble(o.Thing)
}

// isOnlyOwner reports whether a name is one thing's alone, among the objects or among the other things.
// A copy is no rival of its original.
func (d *decision) isOnlyOwner(t index.Thing, owners []index.Owner) bool {
	return !slices.ContainsFunc(owners, func(o index.Owner) bool {
		isItsCopy := d.Index.IsCopy(o.Thing) && !d.Index.IsCopy(t)
		return o.Thing != t && o.Kind <= index.File && d.Index.IsObject(o.Thing) == d.Index.IsObject(t) && !isItsCopy
	})
}

// areKeptBack reports whether the few owners of a name all are. What many have is no name of any.
func (d *decision) areKeptBack(owners []index.Owner) bool {
	return len(owners) <= 1+maxSharers && !slices.ContainsFunc(owners, func(o index.Owner) bool { return !d.isKeptBack(o.Thing) })
}

// isManifest reports whether what refers to a thing is taken for its manifest, given the owners
// of the two names. The thing must be a file or its object, and what refers to it no whole or set.
func (d *decision) isManifest(t *thing, ofThing, ofReferrer []index.Owner) bool {
	isFile := func(o index.Owner) bool { return o.Kind == index.File }
	isWhole := func(o index.Owner) bool { return o.Kind < index.File && d.isWhole(o.Thing) }
	return (d.Index.IsObject(t.number) || slices.ContainsFunc(ofThing, isFile)) && !slices.ContainsFunc(ofReferrer, isWhole)
}

// memo collects tonight's notes. Things may share a name, which then has the restrictions of all.
type memo struct {
	restrictions  map[string][]remembered // by name; nil forgets them
	hidesLinks    map[string]bool         // by key; a key that is not here keeps what it had
	notThumbnails map[string]bool         // the keys that are hidden as something other than a thumbnail
	tonightOnly   map[string]bool         // the keys whose links are hidden with no note
	mainFileOf    map[string]uint64       // by key, as in [note]; a key that is not here keeps what it had
}

func (m *memo) set(name string, restrictions []remembered) {
	m.restrictions[name] = append(m.restrictions[name], restrictions...)
}

// hide leaves out the links to a name.
func (m *memo) hide(name index.Name) {
	m.hidesLinks[name.Key] = true
	if name.Property != edm.Thumbnail {
		m.notThumbnails[name.Key] = true
	}
}

// show lets links to a name be published, unless another thing hides them.
func (m *memo) show(key string) {
	if !m.hidesLinks[key] {
		m.hidesLinks[key] = false
	}
}

// forgetMainFile forgets whose main file a key was, unless a thing hides it as that tonight.
func (m *memo) forgetMainFile(key string) {
	if _, isClaimed := m.mainFileOf[key]; !isClaimed {
		m.mainFileOf[key] = 0
	}
}

// remember notes what has become of each thing, given the owners of all their names.
func (d *decision) remember(things []*thing, owners map[string][]index.Owner) *memo {
	m := &memo{
		restrictions: map[string][]remembered{}, hidesLinks: map[string]bool{}, notThumbnails: map[string]bool{},
		tonightOnly: map[string]bool{}, mainFileOf: map[string]uint64{},
	}
	takenDown := map[string]uint64{} // as mainFileOf, for the other files of withdrawn records
	for _, t := range things {
		tonight := slices.Concat(t.excuses, t.resting)
		for _, r := range t.now {
			if r.kind == marked {
				for _, node := range d.namelessNodesOf(t.number) {
					r.marks |= d.Index.Marks(node, r.property).Opened
				}
			}
			if !r.lapsed || !slices.Contains(t.borrowed, r.restriction) {
				tonight = append(tonight, remembered{restriction: r.restriction, marks: r.marks, orphaned: r.lapsed && r.holder != 0, doubted: r.doubted})
			}
		}
		m.returnLoans(t)
		if tonight == nil && t.before == nil {
			continue
		}
		identity := t.keys(index.Identity)
		isKeptBack := t.reason(Whole) != Published
		wasKeptBack := note{restrictions: t.before}.restrictsWhole()

		for _, name := range t.names {
			key := name.Key
			if index.IsLocal(key) || slices.Contains(t.foreign, key) && !isKeptBack {
				continue
			}
			if name.Property == edm.IsReferencedBy && !d.isManifest(t, owners[t.names[0].Key], owners[key]) {
				continue
			}
			// What is dropped from one record must not come out through another, such as its album, nor a file through a link.
			isAnothers := func(o index.Owner) bool { return o.Thing != t.number && d.Index.IsObject(o.Thing) }
			drops := func(r remembered) bool { return r.drops(name) }
			isDropped := slices.ContainsFunc(tonight, drops)
			isOnlyAFile := name.Kind == index.File && !slices.Contains(identity, key)

			switch {
			case name.Kind == index.Identity && key == identity[0]:
				m.set(key, tonight)
				// A nameless node is not remembered, so what it has hidden is shown with its address.
				if wasKeptBack && !isKeptBack && d.namelessNodesOf(t.number) != nil && parseNote(d.history.recall(key)).mainFileOf == 0 {
					m.show(key)
				}
			case name.Kind == index.Identity:
				// A clone may share an ARK, and has properties and feeds of its own.
				m.set(key, slices.DeleteFunc(slices.Clone(tonight), func(r remembered) bool { return r.scope != Whole }))
			case (isKeptBack || isDropped && (isOnlyAFile || slices.ContainsFunc(owners[key], isAnothers))) && d.hides(t, name, owners[key]):
				m.hide(name)
				if name.Property == edm.IsShownBy || name.Property == edm.IsReferencedBy && !d.Index.IsObject(t.number) {
					m.mainFileOf[key] = max(m.mainFileOf[key], d.Index.Digest(t.number))
				} else if name.Kind == index.File && t.wasWithdrawn() && !d.isAnothersMainFile(t, name) {
					takenDown[key] = d.Index.Digest(t.number)
				}
			case isKeptBack:
				m.show(key)
			case (wasKeptBack || slices.ContainsFunc(t.before, drops) && !isDropped) && !d.isAnothersMainFile(t, name):
				m.show(key)
				m.forgetMainFile(key)
			}

			owner := index.Owner{Thing: t.number, Kind: name.Kind}
			switch isObject := d.Index.IsObject(t.number); {
			case isAlias(name, isObject):
				// A nested copy shares a name with its original, and is known by that once the original is gone.
				if d.isOnlyOwner(t.number, owners[key]) || isKeptBack && d.areKeptBack(owners[key]) {
					m.set(aliasName(key, isObject), tonight)
				} else {
					m.set(aliasName(key, isObject), nil)
				}
			case name.Kind == index.Caption && d.history.Partial: // An update cannot tell whether others have it too.
			case d.isCalled(owner) && owner.IsAmong(owners[key]): // A volume does not have the title that it shares with its series.
				m.set(calledName(key), d.forDoublesOf(t, name, tonight, owners[key]))
			}
		}
	}
	for key, owner := range takenDown {
		m.mainFileOf[key] = cmp.Or(m.mainFileOf[key], owner)
	}
	return m
}

// isAnothersMainFile reports whether a thing's view or thumbnail is remembered as hidden by a record
// whose main file it is. An album that opens must not show that, though the dumps lack the record.
// The same goes for a record's manifest that a restricted file hides.
func (d *decision) isAnothersMainFile(t *thing, name index.Name) bool {
	isManifestOfRecord := name.Property == edm.IsReferencedBy && d.Index.IsObject(t.number)
	if !isManifestOfRecord && (name.Kind != index.File || name.Property == edm.IsShownBy) {
		return false
	}
	owner := parseNote(d.history.recall(name.Key)).mainFileOf
	return owner != 0 && owner != d.Index.Digest(t.number)
}

// changes returns the notes that differ from those that are remembered. It also returns,
// for each key that tonight says something of, whether links to it are left out.
func (m *memo) changes(history *History) (changes map[string]string, hidden map[string]bool) {
	changes = map[string]string{}
	hidden = make(map[string]bool, len(m.hidesLinks))
	update := func(name string) {
		before := history.recall(name)
		tonight := parseNote(before)
		if restrictions, known := m.restrictions[name]; known {
			tonight.restrictions = restrictions
		}
		if hides, known := m.hidesLinks[name]; known {
			tonight.hidesLinks = hides
			tonight.isThumbnail = hides && !m.notThumbnails[name]
		}
		if owner, known := m.mainFileOf[name]; known || !tonight.hidesLinks {
			tonight.mainFileOf = owner
		}
		if text := tonight.String(); text != before {
			changes[name] = text
		}
		if !strings.HasPrefix(name, aliasPrefix) {
			hidden[name] = tonight.hidesAll()
		}
	}
	for name := range m.restrictions {
		update(name)
	}
	for key := range m.hidesLinks {
		update(key)
	}
	for key, hides := range m.tonightOnly {
		if hides {
			hidden[key] = true
		}
	}
	if (len(changes) > 0 || history.hasThings()) && history.recall(thingsName) == "" {
		changes[thingsName] = present
	}
	return changes, hidden
}

// Remembered reports whether a name, in any spelling, is the IRI, the published
// identifier or the ARK of something that is kept back. The function recall reads the memory.
func Remembered(name string, recall func(name string) string) bool {
	return parseNote(recall(index.Key(name))).restrictsWhole()
}
