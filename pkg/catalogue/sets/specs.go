package sets

import (
	"cmp"
	"slices"
	"strings"

	"oaisnap/pkg/catalogue/identifier"
	"oaisnap/pkg/oai"
	"oaisnap/pkg/report"
)

// A set's Key has a line for its own IRI, one for its own name, and one for
// each other way in which the data calls it.
const (
	ownKeys      = 2
	maxOtherKeys = 10
)

// assigning stands for a setSpec that waits for its parent's.
const assigning = " "

// hashMark starts a line of a Key that holds only a hash of the line. No other has a tab.
const hashMark = "\t"

// Conceal returns a Key from which a set can be known again, but its names not read.
func (h History) Conceal(key string) string {
	lines := strings.Split(key, "\n")
	for i, line := range lines {
		if h.Hash == nil {
			lines[i] = ""
		} else if line != "" && !strings.HasPrefix(line, hashMark) {
			lines[i] = hashMark + h.Hash(line)
		}
	}
	return strings.Join(lines, "\n")
}

// previousSpecs knows the setSpec that each line of the published sets' keys had.
type previousSpecs struct {
	history History
	byLine  map[string]string // "" for a line that was not a set's own
}

func newPreviousSpecs(history History) previousSpecs {
	specs := map[string]string{}
	for _, set := range history.Sets {
		for i, key := range strings.Split(set.Key, "\n") {
			if i < ownKeys && key != "" {
				specs[key] = set.Spec
			} else if _, known := specs[key]; !known {
				specs[key] = ""
			}
		}
	}
	return previousSpecs{history: history, byLine: specs}
}

func (p previousSpecs) of(line string) (spec string, known bool) {
	spec, known = p.byLine[line]
	concealedSpec, knownConcealed := p.byLine[p.history.Conceal(line)]
	return cmp.Or(spec, concealedSpec), known || knownConcealed
}

// assignSpecs gives each set a setSpec of its own, and one that was published
// before the same one again.
func (r *resolver) assignSpecs(tally *report.Tally) {
	for _, set := range r.all {
		slices.Sort(set.mentionKeys)
		own := []string{set.iriKey, set.path()}
		others := slices.DeleteFunc(slices.Compact(set.mentionKeys), func(key string) bool { return slices.Contains(own, key) })
		set.key = strings.Join(append(own, others[:min(len(others), maxOtherKeys)]...), "\n")
	}
	slices.SortStableFunc(r.all, func(a, b *collection) int { return cmp.Compare(a.key, b.key) })
	for _, set := range r.all {
		if r.previousSpec(set) != "" {
			r.assign(set, tally)
		}
	}
	for _, set := range r.all {
		r.assign(set, tally)
	}
}

// path is the set's name key, after those of the ancestors it was declared with.
func (set *collection) path() string {
	if set.isDeclared() && set.parent != nil && set.nameKey != "" {
		return set.parent.path() + ":" + set.nameKey
	}
	return set.nameKey
}

func (r *resolver) previousSpec(set *collection) string {
	byIRI, _ := r.previous.of(set.iriKey)
	byName, _ := r.previous.of(set.path())
	return cmp.Or(byIRI, byName)
}

// assign gives a set and its ancestors their setSpecs, unless they have them.
func (r *resolver) assign(set *collection, tally *report.Tally) {
	if set.spec != "" {
		return
	}
	set.spec = assigning
	spec := r.keptSegment(set)
	if parent := set.parent; parent != nil {
		r.assign(parent, tally)
		underParent := parent.spec + ":" + spec
		if parent.spec == assigning || len(underParent) > oai.MaxSetSpec-len("-01234567") {
			set.parent = nil // A cycle of parents, or too long a line of them, is cut here.
		} else {
			spec = underParent
		}
	}
	if r.bySpec[spec] != nil {
		taken := spec
		spec = taken + "-" + identifier.ShortHash(cmp.Or(set.path(), set.iriKey))
		for r.bySpec[spec] != nil {
			spec = taken + "-" + identifier.ShortHash(spec)
		}
		tally.Add(cmp.Or(set.mention, set.place), report.SharedSetSpec.Of("", spec))
	}
	set.spec = spec
	r.bySpec[spec] = set
}

// keptSegment returns the last segment that a set was published under, if it may
// keep it, or else its new one.
func (r *resolver) keptSegment(set *collection) string {
	previous := r.previousSpec(set)
	old := oai.LastSegment(previous)
	// A declared name says what the segment is, all but the suffix of a clash.
	if old != "" && (!set.isDeclared() || old == set.segment+"-"+identifier.ShortHash(set.path())) {
		return old
	}
	return set.segment
}
