package assemble

import (
	"slices"

	"github.com/zeebo/xxh3"

	"oaisnap/internal/strictness"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/edm/rights"
	"oaisnap/pkg/report"
	"oaisnap/pkg/source/edmgraph"
)

// A thumbnail is most likely a small copy of the main file, so it is kept back with that. Package restrict
// has dropped it where tonight's dumps or rules name that file. What is left to do here shows only in the mapped
// record: a default with no variable, or a file that is held for its rights, or that only the memory or its source keeps back.

// noteLost notes that a value of a property is withheld.
func (b *resourceBuilder) noteLost(p edm.Property) {
	b.lostMainFile = b.lostMainFile || p == edm.IsShownBy
	b.lostView = b.lostView || p == edm.HasView
	b.lostThumbnail = b.lostThumbnail || p == edm.Thumbnail
	b.lostAFile = b.lostAFile || isFile(p)
}

// noteDropped notes that a value of a property is dropped. Only a drop with a condition is a restriction.
func (b *resourceBuilder) noteDropped(p edm.Property, byCondition bool) {
	b.lostAFile = b.lostAFile || isFile(p) && byCondition
}

// noteDroppedMainFile notes a main file that is both dropped and withheld, since a default may be a copy of it.
func (b *resourceBuilder) noteDroppedMainFile() {
	a := b.assembler
	if len(a.mapping.defaultFiles) == 0 {
		return
	}
	isDroppedFromAll := a.graph.Drops(edm.IsShownBy) && !a.mapping.bars(edm.IsShownBy)
	isWithheld := func(file edm.Value) bool { return a.catalogue.Restrictions.Hides(file.Source) }
	if isDroppedFromAll && slices.ContainsFunc(a.filesInData(isMainFile), isWithheld) {
		b.lostMainFile = true
	}
}

// leaveOutLoneThumbnails takes the thumbnails from an aggregation that may have lost its main
// file. One stays if it is known to show another file, or is itself marked as open.
func (b *resourceBuilder) leaveOutLoneThumbnails() {
	a := b.assembler
	lostOnlyViews := b.lostView && (!b.has(edm.IsShownBy) || slices.Contains(a.record.Defaulted, edm.IsShownBy))
	a.lacksMainFile = b.lostMainFile || lostOnlyViews
	a.lacksThumbnail = b.lostThumbnail
	a.loneThumbnails = a.loneThumbnails[:0]
	if !a.lacksMainFile {
		return
	}

	// A file and its thumbnail belong together if a profile took both from one resource.
	origins := func(v edm.Value) []string { return append([]string{v.Text}, a.sources[v.Source]...) }
	shown := map[string]bool{}
	for _, v := range b.values {
		if v.Property == edm.IsShownBy || v.Property == edm.HasView {
			for _, origin := range origins(v) {
				shown[origin] = true
			}
		}
	}

	b.values = slices.DeleteFunc(b.values, func(v edm.Value) bool {
		if v.Property != edm.Thumbnail || slices.ContainsFunc(origins(v), func(origin string) bool { return shown[origin] }) {
			return false
		}
		// A file with any other marking than an open one is withheld already.
		if a.reader.IsMarked(a.follow(&v)) {
			return false
		}
		a.note(report.WithheldLink, nil, v.Property.String(), "")
		a.graph.MarkUsed(a.follow(&v))
		a.loneThumbnails = append(a.loneThumbnails, v.Source)
		return true
	})
}

func isMainFile(p *edmgraph.Predicate) bool { return p.Property == edm.IsShownBy }

func isView(p *edmgraph.Predicate) bool { return p.Property == edm.HasView }

func isOriginal(p *edmgraph.Predicate) bool { return p.Property != edm.Thumbnail }

func isAnyFile(*edmgraph.Predicate) bool { return true }

// filesInData returns the files that the aggregation has under some predicates, shown or not.
func (a *Assembler) filesInData(wanted func(*edmgraph.Predicate) bool) (files []edm.Value) {
	for _, n := range a.core.MainAggregation() {
		for link, file := range a.reader.Files(n) {
			if p := a.graph.Predicate(link); wanted(p) {
				text, _ := a.mapping.rewrite(p.Property, file.Value, true)
				files = append(files, edm.Value{Property: p.Property, Text: text, Source: file.Name(), Link: true})
			}
		}
	}
	return files
}

// isCopy reports whether a file is a thumbnail, or one that a default names.
func (a *Assembler) isCopy(link *edm.Value) bool {
	if link.Property == edm.Thumbnail {
		return true
	}
	if !isFile(link.Property) || !slices.Contains(a.record.Defaulted, link.Property) {
		return false
	}
	if a.namedInData == nil {
		a.namedInData = map[string]bool{}
		for _, file := range a.filesInData(isAnyFile) {
			a.namedInData[file.Source] = true
		}
	}
	return !a.namedInData[link.Source]
}

// originalsOf returns the files that another may be a copy of, shown or not. They are those that a profile took
// from the same resource, or else the main files, or else the views. For a thumbnail, what defaults name counts too.
func (a *Assembler) originalsOf(link *edm.Value) []edm.Value {
	isSource := func(source string) bool { return slices.Contains(a.sources[link.Source], source) }
	var related, main, views []edm.Value
	for _, v := range a.filesInData(isOriginal) {
		switch {
		case slices.ContainsFunc(a.sources[v.Source], isSource):
			related = append(related, v)
		case v.Property == edm.IsShownBy:
			main = append(main, v)
		case main == nil:
			views = append(views, v)
		}
	}
	switch {
	case related != nil:
		return related
	case link.Property != edm.Thumbnail && main == nil && views == nil:
		return a.otherSights()
	case link.Property != edm.Thumbnail && main == nil:
		return views
	case link.Property != edm.Thumbnail:
		return main
	case main == nil:
		main = a.withDefaultFiles(views, a.feed)
	case a.graph.Drops(edm.IsShownBy): // A default may stand in for what is dropped.
		main = append(main, a.withDefaultFiles(nil, a.feed)...)
	}
	return slices.DeleteFunc(main, func(v edm.Value) bool { return v.Property == edm.Thumbnail })
}

// otherSights returns the thumbnails and landing pages in the data, as if they were views. With no
// other file, only they tell the rights of one that a default names.
func (a *Assembler) otherSights() []edm.Value {
	sights := a.filesInData(isAnyFile)
	for i := range sights {
		sights[i].Property = edm.HasView
	}
	for _, n := range a.core.MainAggregation() {
		for _, page := range a.graph.Linked(n.Statements, edm.IsShownAt) {
			sights = append(sights, link(edm.IsShownAt, page))
		}
	}
	return sights
}

// inheritRights gives a copy the strictest statement of its originals, if that is stricter than
// what it has so far and than its record's. It returns the rights that it then has.
func (b *resourceBuilder) inheritRights(link *edm.Value, has Rights, ofRecord rights.Strictness) Rights {
	a := b.assembler
	for _, original := range a.originalsOf(link) {
		statement, theirs := a.rightsOfFile(&original, ofRecord)
		outranked := has.Outranked | theirs.Outranked | strictness.Below(max(has.Strictness, theirs.Strictness), has.Strictness, theirs.Strictness)
		if theirs.Strictness > has.Strictness {
			has = Rights{Strictness: theirs.Strictness, Source: a.inheritanceMark()}
			if has.Strictness > ofRecord {
				b.values = append(slices.DeleteFunc(b.values, isStatement), statement)
			}
		}
		has.Outranked = outranked
	}
	return has
}

// inheritanceMark returns the Source of the rights that a thumbnail takes from a file of this record.
// Other records may have the same thumbnail as a placeholder, and are not held to them.
func (a *Assembler) inheritanceMark() uint16 { return uint16(xxh3.HashString(a.record.Identifier)) | 1 }

func (r Rights) isInherited() bool { return r.Source != 0 }
