package assemble

import (
	"maps"
	"slices"
	"strings"

	"oaisnap/pkg/catalogue"
	"oaisnap/pkg/catalogue/condition"
	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/catalogue/restrict"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/edm/rights"
	"oaisnap/pkg/source/edmgraph"
	"oaisnap/pkg/source/graph"
)

// A record takes no looser default than the rights of its wholes allow. The same goes for a part
// whose file it shows, as an album does those of its pages. Either may be at any depth.
// A part's file speaks for that part and for the wholes that show it, but not for their other parts.

// relatives is what wholes and parts say of rights, under the defaults of one mapping.
type relatives struct {
	feed         *FeedRules                  // nil for the main mapping
	wholes       []testimony                 // by index.Thing: what it hands on to its parts
	partsWith    map[shownFile][]index.Thing // the parts that have a file of a whole
	parts        map[shownFile]testimony     // what those parts say
	placeholders map[string]bool             // by key
}

// shownFile is the key of a file, and a whole that has it.
type shownFile struct {
	whole index.Thing
	key   string
}

// everyWhole stands for the wholes of a part that has too many to go through.
const everyWhole index.Thing = -1

// testimonyOfParts returns that of the parts whose files are among some values, given all else that is around the record.
func (a *Assembler) testimonyOfParts(r *relatives, values []edm.Value, around testimony) (said testimony) {
	if len(r.parts) == 0 || len(a.catalogue.Index.Parts(a.object.Thing)) == 0 {
		return said
	}
	for _, v := range values {
		if !isFile(v.Property) {
			continue
		}
		if key := index.Key(v.Source); v.Property != edm.Thumbnail || !r.placeholders[key] {
			said = said.with(r.parts[shownFile{a.object.Thing, key}]).with(r.parts[shownFile{everyWhole, key}])
		}
	}
	// Parts that only repeat the record's default do not make a statement of it.
	rule := a.mapping.defaultFor(a.testimonyOfRecord(true).with(around).with(said))
	if rule != nil && a.canonicalLicence(rule.Value) == said.link {
		return testimony{said: said.said, unanswered: said.unanswered}
	}
	return said
}

// readRelatives returns the relatives for a feed, or with nil for the main mapping.
func (a *Assembler) readRelatives(feed *FeedRules) *relatives {
	r := &relatives{feed: feed, partsWith: map[shownFile][]index.Thing{}, parts: map[shownFile]testimony{}, placeholders: map[string]bool{}}
	a.findFilesOfParts(r)
	own := func(t index.Thing) (testimony, bool) { return a.rightsOfWhole(r, t) }
	r.wholes = index.Inherit(a.catalogue.Index, own, func(has, whole testimony, by index.TieKind) testimony {
		if by == index.Describes {
			return has
		}
		return has.with(whole)
	})

	known := map[index.Thing]testimony{}
	for file, parts := range r.partsWith {
		for _, part := range parts {
			if _, isKnown := known[part]; !isKnown {
				known[part] = a.rightsOfPart(r, part)
			}
			if said := known[part]; said != (testimony{}) {
				r.parts[file] = r.parts[file].with(said)
			}
		}
	}
	return r
}

// findFilesOfParts fills partsWith and placeholders. It reads only the wholes.
func (a *Assembler) findFilesOfParts(r *relatives) {
	const mostSharers = 3 // A thumbnail that more items have shows none of them.
	x := a.catalogue.Index
	wholesOf := map[string]map[index.Thing]bool{} // by the key of a file
	for t := index.Thing(0); x.IsObject(t); t++ {
		if len(x.Parts(t)) == 0 {
			continue
		}
		for _, name := range x.Names(a.otherReader, t, x.Core(a.otherReader, t)) {
			if name.Kind != index.File {
				continue
			}
			key := strings.Clone(name.Key)
			if wholesOf[key] == nil {
				wholesOf[key] = map[index.Thing]bool{}
			}
			wholesOf[key][t] = true
		}
	}

	keys := slices.Collect(maps.Keys(wholesOf))
	for i, owners := range x.Owners(keys) {
		key := keys[i]
		owners = slices.DeleteFunc(owners, func(o index.Owner) bool { return o.Kind != index.File || !x.IsObject(o.Thing) })
		if len(owners) < 2 {
			continue
		}
		if len(owners)-len(wholesOf[key]) > mostSharers {
			r.placeholders[key] = true
		}
		for _, part := range owners {
			for _, whole := range wholesAbove(x, part.Thing) {
				if wholesOf[key][whole] || whole == everyWhole {
					file := shownFile{whole, key}
					r.partsWith[file] = append(r.partsWith[file], part.Thing)
				}
			}
		}
	}
}

// wholesAbove returns a thing's wholes at any height, or just everyWhole if they are very many.
func wholesAbove(x *index.Index, t index.Thing) []index.Thing {
	const mostWholes = 100
	found := []index.Thing{t}
	for i := 0; i < len(found); i++ {
		for _, whole := range x.Wholes(found[i]) {
			if whole.Kind != index.Describes && !slices.Contains(found, whole.Thing) {
				found = append(found, whole.Thing)
			}
			if len(found) > mostWholes {
				return []index.Thing{everyWhole}
			}
		}
	}
	return found[1:]
}

// readRelative makes a whole or a part the record at hand. It returns what that says of rights itself, and its files.
func (a *Assembler) readRelative(t index.Thing, feed *FeedRules) (own testimony, files []edm.Value) {
	c := a.catalogue
	a.use(a.mappingOf(t))
	a.object = &catalogue.Object{Thing: t}
	a.core = c.Index.Core(a.reader, t)
	files = a.aside(a.mapping, func(b *resourceBuilder) {
		for _, n := range a.core.MainAggregation() {
			for link, file := range a.reader.Files(n) {
				b.addStatement(a.graph.Property(link), file)
			}
		}
	})
	if place, isRecord := c.Place(t); isRecord {
		a.record.Identifier = c.Objects[place].Identifier
		files = a.withDefaultFiles(files, feed)
	}
	return a.testimonyOfRecord(true), files
}

// rightsOfWhole returns what a thing with parts hands on to them. If it speaks of rights itself, the wholes above it do not count.
func (a *Assembler) rightsOfWhole(r *relatives, t index.Thing) (_ testimony, final bool) {
	if x := a.catalogue.Index; len(x.Parts(t)) == 0 || !x.IsDescribed(t) {
		return testimony{}, false
	}
	own, files := a.readRelative(t, r.feed)
	isOfAPart := func(file edm.Value) bool { return r.partsWith[shownFile{t, index.Key(file.Source)}] != nil }
	ofParts := slices.DeleteFunc(slices.Clone(files), func(file edm.Value) bool { return !isOfAPart(file) })
	said := own.with(a.testimonyOfFiles(slices.DeleteFunc(files, isOfAPart), ofParts...))
	// A default for all says nothing of this whole. One for some may miss its parts.
	given := a.testimonyOfDefault(r.feed, said, func(c *condition.Condition) bool { return c != nil && c.When != nil })
	if stated := own.with(given).rights(); stated.Strictness != 0 && r.feed == nil {
		a.shared.wholes[t] = stated
	}
	said = said.with(given)
	said.unshown = said.strictness > 0 && (said.unshown || a.catalogue.Restrictions.Of(t) != restrict.Published)
	return said, own.said != ""
}

// strictnessOfWholes returns [Shared.ofWholes].
func (a *Assembler) strictnessOfWholes() []rights.Strictness {
	x := a.catalogue.Index
	own := func(t index.Thing) (_ rights.Strictness, final bool) {
		if len(x.Parts(t)) == 0 || !x.IsDescribed(t) {
			return 0, false
		}
		said, _ := a.readRelative(t, nil)
		if a.graph.Says(a.core.Descriptions, edmgraph.Dataset) {
			return 0, true
		}
		return said.rights().Strictness, false
	}
	return index.Inherit(x, own, func(has, whole rights.Strictness, by index.TieKind) rights.Strictness {
		if by == index.Describes {
			return has
		}
		return max(has, whole)
	})
}

// isWholeStricterThanLicence reports whether its source has given the record its file's licence,
// shown or not, and a whole speaks of stricter rights or in words that nobody knows.
func (a *Assembler) isWholeStricterThanLicence() bool {
	if a.shared.ofWholes == nil || !a.aggregationSays(edmgraph.RightsOnFiles) {
		return false
	}
	var ofWholes rights.Strictness
	for _, whole := range a.catalogue.Index.Wholes(a.object.Thing) {
		if whole.Kind != index.Describes {
			ofWholes = max(ofWholes, a.shared.ofWholes[whole.Thing])
		}
	}
	return ofWholes > 0 && ofWholes > a.testimonyOf(a.core.MainAggregation(), true, catalogue.IsRights).strictness
}

// rightsOfPart returns what a part, its files and its default say of rights. If it has no statement itself, its wholes count too.
func (a *Assembler) rightsOfPart(r *relatives, t index.Thing) testimony {
	own, files := a.readRelative(t, r.feed)
	said := own.with(a.testimonyOfFiles(files))
	if own.strictness == 0 {
		said = said.with(r.wholes[t])
	}
	isExempt := a.isExemptIn(a.rules, t) || r.feed != nil && a.isExemptIn(&r.feed.Rules, t)
	if rule, _ := a.defaultIn(r.feed, said); rule == nil && said == (testimony{}) && isExempt {
		const words = "(a part that the default leaves out)\n"
		return testimony{said: words, unanswered: words}
	}
	return said.with(a.testimonyOfDefault(r.feed, said, func(*condition.Condition) bool { return true }))
}

// defaultIn returns the default of edm:rights that the record takes in a feed, which may be nil, and the mapping that has it.
func (a *Assembler) defaultIn(feed *FeedRules, said testimony) (*Default, *mapping) {
	m := a.mapping
	if m.defaultFor(said) == nil {
		m = a.mappingIn(feed, a.object.Thing)
	}
	return m.defaultFor(said), m
}

// testimonyOfDefault returns that default as a testimony, if its condition, which may be nil, is wanted.
func (a *Assembler) testimonyOfDefault(feed *FeedRules, said testimony, wanted func(*condition.Condition) bool) testimony {
	rule, m := a.defaultIn(feed, said)
	hasStatement := slices.ContainsFunc(a.core.MainAggregation(), func(n graph.Node) bool { return a.graph.First(n, edm.Rights) != nil })
	if rule == nil || hasStatement || !wanted(rule.Condition) {
		return testimony{}
	}
	values := a.aside(m, func(b *resourceBuilder) { b.addValue(&edm.Value{Property: edm.Rights, Text: rule.Value}, fromRules) })
	if len(values) == 0 || !values[0].Link {
		return testimony{}
	}
	// A default with a variable is another link for each record.
	return testimony{link: values[0].Text, source: values[0].Source, strictness: a.strictness(&values[0]), unshown: strings.Contains(rule.Value, "{")}
}
