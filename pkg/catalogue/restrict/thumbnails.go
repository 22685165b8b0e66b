package restrict

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/source/edmgraph"
)

// A thumbnail is most likely a small copy of its record's main file. So it is dropped from the
// record for as long as that file is kept back, and like any dropped file it is hidden in others.

// loneThumbnail is that drop. Its holder is the file, or the record that the file is kept back with.
// Its marks sum up the addresses of the thumbnails that it keeps back.
var loneThumbnail = restriction{scope: Scope(dropScope + edm.Expand("edm:object")), kind: part, reach: noParts}

// thumbnailMarks sums up the thumbnails among some names. Each sets several bits, so that chance seldom confuses two.
func thumbnailMarks(names ...index.Name) (marks uint64) {
	for _, name := range names {
		if name.Property == edm.Thumbnail {
			digest := index.DigestOf(name.Key)
			marks |= index.Mark(digest) | index.Mark(digest>>16) | index.Mark(digest>>32) | index.Mark(digest>>48)
		}
	}
	return marks
}

// drops reports whether a restriction takes a file or a page from its record.
func (r remembered) drops(name index.Name) bool {
	predicate, isDrop := strings.CutPrefix(string(r.scope), dropScope)
	isAnotherThumbnail := r.way() == loneThumbnail && r.marks != 0 && thumbnailMarks(name)&^r.marks != 0
	return isDrop && !r.excused && !isAnotherThumbnail && name.IsDropped([]string{predicate})
}

// setAsideReplacedThumbnails lets a drop rest while the data gives its record other thumbnails than those that it kept back.
func (t *thing) setAsideReplacedThumbnails() {
	isGiven := func(name index.Name) bool { return name.Property == edm.Thumbnail && name.Predicate != "" }
	t.before = slices.DeleteFunc(t.before, func(r remembered) bool {
		isReplaced := r.way() == loneThumbnail && slices.ContainsFunc(t.names, isGiven) && !slices.ContainsFunc(t.names, r.drops)
		if isReplaced {
			t.resting = append(t.resting, r)
		}
		return isReplaced
	})
}

// dropLoneThumbnails reads only the records that have a file which is kept back, or had one last night.
func (d *decision) dropLoneThumbnails() {
	isThumbnail := func(p *edmgraph.Predicate) bool { return p.Property == edm.Thumbnail }
	if !d.Index.HasAddresses() && !d.Graph.Has(isThumbnail) {
		return
	}
	forPublished, forKeptBack, records := d.findHiddenFiles()
	// A record that has lost its link to the file has its thumbnail held. If the file is gone too, keepRemembered has seen to that.
	former := map[index.Thing][]remembered{}
	holders := d.findHolders()
	for _, t := range d.things {
		for _, r := range t.before {
			if holder, isHere := holders[r.holder]; r.way() == loneThumbnail && isHere && d.isKeptBack(holder) {
				former[t.number] = append(former[t.number], r)
				records[t.number] = true
			}
		}
	}

	for _, record := range slices.Sorted(maps.Keys(records)) {
		core := d.Index.Core(d.reader, record)
		holderOf := forPublished
		if d.isKeptBack(record) {
			holderOf = forKeptBack
		}
		lost, isSpared := d.lostOriginals(record, core, holderOf)
		if isSpared {
			continue
		}
		const mostHolders = 10 // A book may have thousands of hidden pages.
		slices.Sort(lost)
		marks := thumbnailMarks(d.Index.Names(d.reader, record, core)...)
		r := loneThumbnail
		for _, r.holder = range lost[:min(len(lost), mostHolders)] {
			d.add(record, inForce{restriction: r, reason: Withheld, marks: marks, origin: record, place: "the restriction of its main file"})
		}
		for _, old := range former[record] {
			d.add(record, inForce{restriction: old.restriction, reason: Held, marks: old.marks, origin: record, lapsed: true})
		}
		if t := d.things[record]; t != nil && t.names == nil {
			d.readNames(t, d.reader, core)
		}
	}
}

// findHiddenFiles returns the holder of each key that is hidden tonight, and the records that have such a file.
// A record that is kept back loses all its files anyway. So for it only those count that are closed in
// their own right, which matter on the night when it opens.
func (d *decision) findHiddenFiles() (forPublished, forKeptBack map[string]uint64, records map[index.Thing]bool) {
	x := d.Index
	forPublished = map[string]uint64{}
	listed := &thing{} // The dumps need not describe a file that a rule names.
	for _, entry := range d.rules.Identifiers {
		name := index.Address(edm.IsShownBy, entry.Text)
		listed.names = append(listed.names, name)
		forPublished[name.Key] = index.DigestOf(name.Key)
	}
	forKeptBack = maps.Clone(forPublished)

	// Digests decide among the holders of a name, since the order of the dumps must not.
	keptBack := slices.DeleteFunc(d.inOrder(), func(t *thing) bool { return !d.isKeptBack(t.number) || x.Digest(t.number) == 0 })
	slices.SortFunc(keptBack, func(a, b *thing) int { return cmp.Compare(x.Digest(a.number), x.Digest(b.number)) })
	owners := d.ownersOfNames(append(keptBack, listed))
	for _, t := range keptBack {
		isClosedFile := !x.IsObject(t.number) && slices.ContainsFunc(t.now, func(r inForce) bool { return r.scope == Whole && r.origin == t.number })
		for _, name := range t.names {
			if name.Kind > index.File || name.Property == edm.IsReferencedBy || !d.hides(t, name, owners[name.Key]) {
				continue
			}
			forPublished[name.Key] = x.Digest(t.number)
			if isClosedFile {
				forKeptBack[name.Key] = x.Digest(t.number)
			}
		}
	}

	records = map[index.Thing]bool{}
	for key := range forPublished {
		_, isClosed := forKeptBack[key]
		for _, owner := range owners[key] {
			if owner.Kind == index.File && d.isRecord(owner.Thing) && (isClosed || !d.isKeptBack(owner.Thing)) {
				records[owner.Thing] = true
			}
		}
	}
	return forPublished, forKeptBack, records
}

// filesOf returns the files that the data and the defaults give a record, by property.
func (d *decision) filesOf(record index.Thing, core *edmgraph.Core) map[edm.Property][]index.Name {
	files := map[edm.Property][]index.Name{}
	for _, name := range d.Index.Names(d.reader, record, core) {
		if name.Kind == index.File && !name.IsSpare {
			files[name.Property] = append(files[name.Property], name)
		}
	}
	return files
}

// lostOriginals returns the holders of the hidden files that a record's thumbnails may be copies of: its main files,
// or else its views. It also reports whether a thumbnail is spared, for its own marking or as that of a file which is shown.
func (d *decision) lostOriginals(record index.Thing, core *edmgraph.Core, holderOf map[string]uint64) (lost []uint64, isSpared bool) {
	files := d.filesOf(record, core)
	hasMainFile := slices.ContainsFunc(files[edm.IsShownBy], func(file index.Name) bool { return file.Predicate != "" })
	sources := d.reader.Graph.Sources(core.MainAggregation())
	shown := map[string]bool{}
	for _, p := range [...]edm.Property{edm.IsShownBy, edm.HasView} {
		for _, file := range files[p] {
			holder := holderOf[file.Key]
			for _, origin := range append(sources[file.Text], file.Text) {
				shown[origin] = shown[origin] || holder == 0
			}
			if holder != 0 && files[edm.Thumbnail] != nil && (p == edm.IsShownBy || !hasMainFile) {
				lost = append(lost, holder)
			}
		}
	}
	isShown := func(origin string) bool { return shown[origin] }
	return lost, slices.ContainsFunc(files[edm.Thumbnail], func(thumbnail index.Name) bool {
		return d.isMarked(thumbnail) || slices.ContainsFunc(append(sources[thumbnail.Text], thumbnail.Text), isShown)
	})
}

func (d *decision) isMarked(file index.Name) bool {
	return d.reader.IsMarked(d.reader.Describe(file.Text))
}

// hasMarkedThumbnails reports whether a record has thumbnails, and each has a marking of its own to go by.
func (d *decision) hasMarkedThumbnails(record index.Thing) bool {
	thumbnails := d.filesOf(record, d.Index.Core(d.reader, record))[edm.Thumbnail]
	return thumbnails != nil && !slices.ContainsFunc(thumbnails, func(thumbnail index.Name) bool { return !d.isMarked(thumbnail) })
}

// showPlaceholders ends the hiding of each remembered thumbnail that so many records now share that it shows none of them.
// One with a marking is a restricted thing itself, and so stays hidden.
func (d *decision) showPlaceholders(things []*thing, owners map[string][]index.Owner, m *memo) {
	if d.history.Partial {
		return // An update cannot give it back to the records that it lacks.
	}
	absent := &thing{number: -1}
	for _, t := range things {
		for _, name := range t.names {
			isRemembered := name.Property == edm.Thumbnail && parseNote(d.history.recall(name.Key)).isThumbnail
			if isRemembered && !d.hasMatched(identifierRule(name.Key)) && !d.hides(absent, name, owners[name.Key]) {
				m.show(name.Key)
			}
		}
	}
}
