package sets

import (
	"slices"
	"strings"
)

// Outline is what withholding must know of a set.
type Outline struct {
	Spec      string
	Name      string
	Parent    string   // a setSpec, or ""
	IRIs      []string // of the resources that describe it
	Joined    bool     // Those are several collections, and not spellings of one.
	Former    bool     // It was published, and neither the data nor the configuration has it.
	Mentioned []string // the names by which records call it
	New       bool     // It was never published.
}

// Outlines returns those of all sets, the former ones too.
func (t *Tree) Outlines() []Outline { return t.outlines }

func (t *Tree) outline() (outlines []Outline) {
	published := map[string]bool{}
	for _, set := range t.history.Sets {
		published[set.Spec] = true
	}
	mentioned := t.mentionedNames()
	for _, set := range t.all {
		iris := set.nodes
		if set.isCarried && len(iris) == 0 {
			iris = OwnIRI(set.key)
		}
		outlines = append(outlines, Outline{Spec: set.spec, Parent: parentOf(set.spec), IRIs: iris, Joined: set.joined,
			Mentioned: mentioned[set], New: !published[set.spec], Name: set.name()})
	}
	for _, set := range t.history.Sets {
		if t.bySpec[set.Spec] == nil {
			outlines = append(outlines, Outline{Spec: set.Spec, Parent: parentOf(set.Spec), IRIs: OwnIRI(set.Key), Former: true, Name: set.Name})
		}
	}
	return outlines
}

// mentionedNames returns the words that put records in each set, sorted. A set whose records are outside the graph has its published name.
func (t *Tree) mentionedNames() map[*collection][]string {
	names := map[*collection][]string{}
	for handle, meant := range t.byMention {
		if m := handle.value(); !m.link && m.source == FromProperty {
			for _, set := range meant {
				names[set] = append(names[set], m.text)
			}
		}
	}
	for _, set := range t.all {
		if set.mentionedName != "" {
			names[set] = append(names[set], set.mentionedName)
		}
		slices.Sort(names[set])
		names[set] = slices.Compact(names[set])
	}
	return names
}

// Ending returns how the setSpec of a set ends that is named in words, and that an IRI would mean if a record linked to it.
func Ending(iri string) string { return slug(lastSegment(iri)) }

func parentOf(spec string) string { return spec[:max(strings.LastIndexByte(spec, ':'), 0)] }

// OwnIRI returns a spelling of the IRI that a set's Key holds, if it holds one in clear.
func OwnIRI(key string) []string {
	line, _, _ := strings.Cut(key, "\n")
	if !strings.HasPrefix(line, "<") {
		return nil
	}
	iri := strings.Trim(line, "<>")
	if strings.HasPrefix(iri, "//") {
		iri = "http:" + iri
	}
	return []string{iri}
}

// CollectionsOf returns the IRIs among an object's mentions that mean a joined set.
func (t *Tree) CollectionsOf(mentions []Mention) (iris []string) {
	for _, m := range mentions {
		if m.value().link && slices.ContainsFunc(t.byMention[m], func(set *collection) bool { return set.joined }) {
			iris = append(iris, m.value().text)
		}
	}
	return iris
}

// Withheld is what a list of sets must leave out.
type Withheld struct {
	Specs        map[string]bool // of the withheld sets, with all their descendants
	Descriptions map[string]bool // the IRIs of sets whose name and description in the graph are withheld
}

func (w Withheld) describes(iris []string) bool {
	return slices.ContainsFunc(iris, func(iri string) bool { return w.Descriptions[iri] })
}

// Unpublishable returns the setSpecs that no record may show: those of the withheld sets that
// were never published. A setSpec is made from a name, and so gives that away.
func (t *Tree) Unpublishable(withheld Withheld) map[string]bool {
	specs := map[string]bool{}
	for _, set := range t.outlines {
		// What the configuration says is not the collection's to withhold.
		if set.New && (withheld.Specs[set.Spec] || withheld.describes(set.IRIs) && !t.bySpec[set.Spec].isDeclared()) {
			specs[set.Spec] = true
		}
	}
	return specs
}

// Leave returns an object's setSpecs, as [Tree.SpecsOf] does, once it has left some sets and
// their subsets. It stays in the sets above those.
func (t *Tree) Leave(iri string, specs []string, left map[string]bool) ([]string, error) {
	var kept []string
	for _, spec := range specs {
		for above := spec; above != ""; above = parentOf(above) {
			if left[above] {
				spec = parentOf(above)
			}
		}
		if spec != "" {
			kept = append(kept, spec)
		}
	}
	return t.share(iri, kept)
}

// Concealed returns the withheld sets that were published and are not among the listed
// ones, sorted by setSpec. Harvesters of such a set still need its tombstones, so it keeps
// its setSpec, and nothing else that can be read.
func (t *Tree) Concealed(listed []Set, withheld Withheld) (concealed []Set) {
	conceals := map[string]bool{}
	for _, set := range t.outlines {
		conceals[set.Spec] = withheld.Specs[set.Spec] || withheld.describes(set.IRIs)
	}
	for _, set := range listed {
		delete(conceals, set.Spec)
	}
	for _, set := range t.history.Sets {
		if conceals[set.Spec] {
			concealed = append(concealed, t.concealed(set))
		}
	}
	slices.SortFunc(concealed, func(a, b Set) int { return strings.Compare(a.Spec, b.Spec) })
	return concealed
}

func (t *Tree) concealed(set Set) Set {
	return Set{Spec: set.Spec, Name: set.Spec, Key: t.history.Conceal(set.Key)}
}
