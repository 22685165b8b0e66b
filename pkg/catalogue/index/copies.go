package index

import (
	"maps"
	"slices"

	"oaisnap/pkg/edm/spelling"
	"oaisnap/pkg/source/edmgraph"
	"oaisnap/pkg/source/graph"
)

// A node with no IRI of its own may be a copy of a thing that is described elsewhere, as when
// each record nests its collection. This file ties such a copy to what its names may mean.

// maxPageSharers is how many records may have a landing page before it is taken for that of
// a whole site, which is the name of none of them.
const maxPageSharers = 3

// noteCopy keeps the names of the thing at hand that may lead to an original.
func (w *Worker) noteCopy(t Thing, n graph.Node) {
	x := w.builder.index
	hasOwnIdentifier := x.IsObject(t) && x.digests[t] != 0
	if !edmgraph.IsSkolem(n.Name) && (!IsLocal(n.Name) || hasOwnIdentifier) {
		return
	}
	// Different records often have one title or shelfmark, so a record goes by its page alone.
	isRecord := x.IsObject(t) && slices.ContainsFunc(w.names, func(name Name) bool { return name.Kind == Page })
	for _, name := range w.names {
		isOwnIRI := name.Kind == Identity || name.Key == Key(n.IRI())
		isDescriptive := name.Kind == Alias || name.Kind == Title
		if name.Kind == Alias && !isRecord && !isOwnIRI && !spelling.IsNumber(name.Text) {
			name.Kind = Page // Like a page, and unlike a bare number, it ties a copy that is neither a whole nor a part.
		}
		if name.Kind == Page || isDescriptive && !isRecord && !isOwnIRI {
			w.copies = append(w.copies, name.entryFor(t))
		}
	}
}

// attachCopies makes what is kept back of an original be kept back of its copies.
// An original is also kept back with a whole that lists a copy of it.
func (b *Builder) attachCopies() {
	x := b.index
	var names []nameEntry
	for _, w := range b.workers {
		names = append(names, w.copies...)
	}
	if len(names) == 0 {
		return
	}
	isWhole := make([]bool, x.Len())
	isPart := make([]bool, x.Len())
	for _, l := range x.links {
		if l.kind == PartOf {
			isWhole[l.whole] = true
			isPart[l.part] = true
		}
	}

	isCopy := make([]bool, x.Len())
	copies := map[uint64][]Thing{} // by the digest of a name
	for _, e := range names {
		isCopy[e.thing] = true
		if !x.IsObject(e.thing) {
			x.others[int(e.thing)-len(x.graph.Objects())].isCopy = true
		}
		if e.kind == Page || isWhole[e.thing] || e.kind == Alias && isPart[e.thing] {
			copies[e.digest()] = append(copies[e.digest()], e.thing)
		}
	}
	inCopy := x.partsOfCopies(copies, isWhole)
	owners := map[uint64][]Owner{}
	for _, entries := range x.names {
		for _, e := range entries {
			// Each series may nest a "Box 1", which says nothing of the others unless it has a marking.
			isBareCopy := isCopy[e.thing] && e.kind != Page && !x.columns.hasOwnValue(e.thing)
			if copies[e.digest()] != nil && !isBareCopy && (e.kind != Page || !inCopy[namedThing{e.thing, e.digest()}]) {
				owners[e.digest()] = append(owners[e.digest()], Owner{Thing: e.thing, Kind: e.kind})
			}
		}
	}

	for _, name := range slices.Sorted(maps.Keys(owners)) {
		originals := x.originals(sortOwners(owners[name]), isCopy)
		if len(originals) == 0 || len(originals) == 1 && slices.Equal(copies[name], []Thing{originals[0].Thing}) {
			continue
		}
		// One thing stands between them, so that many copies and many originals need few links.
		between := Thing(x.Len())
		x.others = append(x.others, other{})
		x.grow(1)
		for _, original := range originals {
			x.links = append(x.links, link{part: between, whole: original.Thing, kind: Attached})
		}
		named := slices.DeleteFunc(originals, func(o Owner) bool { return isCopy[o.Thing] || o.Kind > Page })
		for _, t := range copies[name] {
			x.links = append(x.links, link{part: t, whole: between, kind: Attached})
			if isPart[t] && len(named) == 1 {
				x.links = append(x.links, link{part: named[0].Thing, whole: t, kind: Namesake})
			}
		}
	}
}

// namedThing is a thing and the digest of a name.
type namedThing struct {
	thing Thing
	name  uint64
}

// partsOfCopies returns the records that are a part of a copy, each with the names of that.
// An item may have its collection's finding aid as its page, and is not the collection for that.
func (x *Index) partsOfCopies(copies map[uint64][]Thing, isWhole []bool) map[namedThing]bool {
	names := map[Thing][]uint64{}
	for name, things := range copies {
		if slices.ContainsFunc(things, func(t Thing) bool { return !isWhole[t] }) {
			continue // That one may be a copy of the item.
		}
		for _, t := range things {
			names[t] = append(names[t], name)
		}
	}
	parts := map[namedThing]bool{}
	for _, l := range x.links {
		if l.kind == PartOf && x.IsObject(l.part) {
			for _, name := range names[l.whole] {
				parts[namedThing{l.part, name}] = true
			}
		}
	}
	return parts
}

// originals returns the owners of a name that a copy with that name may stand for.
func (x *Index) originals(owners []Owner, isCopy []bool) []Owner {
	all := slices.Concat(surely(owners), namesakes(owners))
	isSharer := func(o Owner) bool { return o.Kind == Page && x.IsObject(o.Thing) && !isCopy[o.Thing] }
	if rest := slices.DeleteFunc(slices.Clone(all), isSharer); len(all)-len(rest) > maxPageSharers {
		return rest
	}
	return all
}
