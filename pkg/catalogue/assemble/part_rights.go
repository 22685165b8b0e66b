package assemble

import (
	"maps"
	"slices"
	"strings"

	"oaisnap/pkg/catalogue"
	"oaisnap/pkg/catalogue/condition"
	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/edm"
)

// A whole that shows a file of one of its parts, as an album does those of its pages, takes
// no looser default than that part's rights allow. The part may be at any depth.

// shownFile is the key of a file, and a whole that has it.
type shownFile struct {
	whole index.Thing
	key   string
}

// everyWhole stands for the wholes of a part that has too many to go through.
const everyWhole index.Thing = -1

// testimonyOfParts returns that of the parts whose files are among some values, given all else that is around the record.
func (a *Assembler) testimonyOfParts(values []edm.Value, around testimony) (said testimony) {
	s := a.shared
	if len(s.partRights) == 0 || len(a.catalogue.Index.Parts(a.object.Thing)) == 0 {
		return said
	}
	for _, v := range values {
		if !slices.Contains(fileProperties[:], v.Property) {
			continue
		}
		if key := index.Key(v.Source); v.Property != edm.Thumbnail || !s.placeholders[key] {
			said = said.with(s.partRights[shownFile{a.object.Thing, key}]).with(s.partRights[shownFile{everyWhole, key}])
		}
	}
	// Parts that only repeat the record's default do not make a statement of it.
	rule := a.mapping.defaultFor(a.testimonyOfRecord(a.core, a.mapping, true).with(around).with(said))
	if rule != nil && a.canonicalLicence(rule.Value) == said.link {
		return testimony{said: said.said, unanswered: said.unanswered}
	}
	return said
}

// gatherPartRights fills partRights and placeholders. It reads only the wholes, and the parts that share a file with one.
func (a *Assembler) gatherPartRights() {
	const mostSharers = 3 // A thumbnail that more items have shows none of them.
	s, x := a.shared, a.catalogue.Index
	s.partRights = map[shownFile]testimony{}
	s.placeholders = map[string]bool{}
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

	known := map[index.Thing]testimony{}
	keys := slices.Collect(maps.Keys(wholesOf))
	for i, owners := range x.Owners(keys) {
		key := keys[i]
		owners = slices.DeleteFunc(owners, func(o index.Owner) bool { return o.Kind != index.File || !x.IsObject(o.Thing) })
		if len(owners) < 2 {
			continue
		}
		if len(owners)-len(wholesOf[key]) > mostSharers {
			s.placeholders[key] = true
		}
		for _, part := range owners {
			for _, whole := range wholesAbove(x, part.Thing) {
				if !wholesOf[key][whole] && whole != everyWhole {
					continue
				}
				if _, isKnown := known[part.Thing]; !isKnown {
					known[part.Thing] = a.rightsOfPart(part.Thing)
				}
				if said := known[part.Thing]; said != (testimony{}) {
					file := shownFile{whole, key}
					s.partRights[file] = s.partRights[file].with(said)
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

// rightsOfPart returns what a part says of rights. If that is no statement, its files, its wholes and its default count too.
func (a *Assembler) rightsOfPart(t index.Thing) testimony {
	a.use(a.mappingOf(t))
	a.stated = a.stated[:0]
	a.core = a.catalogue.Index.Core(a.reader, t)
	said := a.testimonyOf(slices.Collect(a.core.Nodes), a.mapping, true, catalogue.IsRights)
	if said.strictness == 0 {
		var files []edm.Value
		for _, n := range a.core.MainAggregation() {
			for link, file := range a.reader.Files(n) {
				files = append(files, edm.Value{Property: a.graph.Property(link), Text: file.Value, Source: file.Name(), Link: true})
			}
		}
		said = said.with(a.testimonyOf(a.files(files), a.mapping, true, catalogue.IsRights)).with(a.shared.wholeRights[t])
	}
	if said == (testimony{}) && a.mapping.defaultFor(said) == nil && a.isExemptIn(a.rules, t) {
		const words = "(a part that the default leaves out)\n"
		return testimony{said: words, unanswered: words}
	}
	return said.with(a.conditionalDefault(a.core, said, func(*condition.Condition) bool { return true }))
}
