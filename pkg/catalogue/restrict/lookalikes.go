package restrict

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"oaisnap/internal/parallel"
	"oaisnap/pkg/catalogue/condition"
	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/source/edmgraph"
)

// trait is a value or a whole of a thing, by which a rule may have known it.
type trait struct {
	exact uint64
	look  uint64 // is the same for the traits that one rule would likely fit
}

type traitsFunc func(*edmgraph.Reader, index.Thing) []trait

// likeness is the traits of the held things whose restrictions differ only in their holders.
type likeness struct {
	way      restriction
	held     map[trait]restriction
	traitsOf traitsFunc
}

// holdLookalikes holds the new things that look like one whose restriction has lapsed, by a trait
// that nothing published has. A rule that no longer fits the one would have covered them too.
// The looks are noted, for the nights that lack the held things, as an update or a cut dump does.
func (d *decision) holdLookalikes(ctx context.Context) error {
	var all []likeness
	likenessOf := func(r restriction) likeness {
		way := r.way()
		i := slices.IndexFunc(all, func(l likeness) bool { return l.way == way })
		if i < 0 {
			i = len(all)
			all = append(all, likeness{way: way, held: map[trait]restriction{}, traitsOf: d.traitsBehind(way)})
		}
		return all[i]
	}
	for t, r := range d.lapsed {
		if r.unknown && r.property != edmgraph.OtherColumns || r.doubted || (r.kind == part || r.kind == member) && d.isTied(t.number, r.holder) {
			continue // A new thing with such a marking is held anyway, a doubt casts none, and a part only follows its whole.
		}
		l := likenessOf(r.restriction)
		for _, trait := range l.traitsOf(d.reader, t.number) {
			if held, isKnown := l.held[trait]; !isKnown || d.asLook(t, r.restriction).holder < held.holder {
				l.held[trait] = d.asLook(t, r.restriction)
			}
		}
	}
	for _, look := range d.lastingLooks() {
		likenessOf(look.restriction).held[trait{look: look.marks}] = look.restriction
	}

	for _, l := range all {
		if err := d.holdAlike(ctx, l); err != nil {
			return err
		}
	}
	return nil
}

// lastingLooks returns the noted looks that tonight says nothing of. One ends when a whole build
// has the thing that it came from, which then speaks for itself, or when a person lets a thing with it go.
func (d *decision) lastingLooks() []remembered {
	looks := parseNote(d.history.recall(looksName)).restrictions
	if looks == nil {
		return nil
	}
	isHere := map[restriction]bool{}
	isLetGo := map[remembered]bool{}
	for _, t := range d.things {
		for _, r := range t.before {
			if !d.history.Partial && !r.doubted {
				isHere[d.asLook(t, r.restriction)] = true
			}
			if !t.freed {
				continue
			}
			for _, trait := range d.traitsBehind(r.way())(d.reader, t.number) {
				isLetGo[remembered{restriction: r.way(), marks: trait.look}] = true
			}
		}
	}
	return slices.DeleteFunc(looks, func(look remembered) bool {
		return isHere[look.restriction] || isLetGo[remembered{restriction: look.way(), marks: look.marks}]
	})
}

// asLook returns a thing's restriction as it is noted with a look. One that goes by its own value
// names it as the holder, so that no other thing under the same rule can end that look.
func (d *decision) asLook(t *thing, r restriction) restriction {
	if r.kind == marked {
		r.holder = d.Index.Digest(t.number)
	}
	return r
}

func (d *decision) holdAlike(ctx context.Context, l likeness) error {
	if len(l.held) == 0 {
		return nil
	}
	looks := map[uint64]bool{}
	for trait := range l.held {
		looks[trait.look] = true
	}
	alike := make([][]trait, d.Index.Len())
	err := parallel.Each(ctx, len(alike), nil, func() func(int) error {
		reader := d.Index.NewReader()
		return func(i int) error {
			if t := index.Thing(i); d.mayBeDoubted(t, l.way) {
				alike[t] = slices.DeleteFunc(l.traitsOf(reader, t), func(trait trait) bool { return !looks[trait.look] })
			}
			return reader.Err()
		}
	})

	published := map[trait]bool{}
	for t, traits := range alike {
		isNews := slices.ContainsFunc(traits, func(trait trait) bool { return !published[trait] })
		if isNews && d.isPublished(index.Thing(t)) {
			for _, trait := range traits {
				published[trait] = true
			}
		}
	}
	// What nothing published had stays in doubt, though a live record gets it.
	maps.DeleteFunc(published, func(t trait, _ bool) bool { return d.formerTraits[remembered{restriction: l.way, marks: t.exact}] })

	doubts := map[uint64]restriction{} // by look
	for _, trait := range slices.SortedFunc(maps.Keys(l.held), compareTraits) {
		if r := l.held[trait]; !published[trait] {
			d.looks = append(d.looks, remembered{restriction: r, marks: trait.look})
			if r.kind == marked {
				r = l.way
			}
			doubts[trait.look] = cmp.Or(doubts[trait.look], r)
			d.traits = append(d.traits, remembered{restriction: l.way, marks: trait.exact})
		}
	}

	for t, traits := range alike {
		for _, trait := range traits {
			if r, isDoubted := doubts[trait.look]; isDoubted && !published[trait] && !d.isPublished(index.Thing(t)) {
				d.doubt(index.Thing(t), r)
			}
		}
	}
	return err
}

func compareTraits(a, b trait) int {
	return cmp.Or(cmp.Compare(a.exact, b.exact), cmp.Compare(a.look, b.look))
}

func (d *decision) isTied(t index.Thing, whole uint64) bool {
	return slices.ContainsFunc(d.Index.Wholes(t), func(tie index.Tie) bool { return d.Index.Digest(tie.Thing) == whole })
}

// traitsBehind returns a function that gives what the rule behind a restriction may have gone by.
func (d *decision) traitsBehind(r restriction) traitsFunc {
	switch {
	case r.property == edmgraph.OtherColumns: // Only some words close in such a column, and they may have been reworded.
		return d.valueTraits(edmgraph.OtherCell, r.scope)
	case r.kind == marked && r.scope == Whole:
		return d.valueTraits(r.property, r.scope)
	case r.kind == part && r.reach == allParts:
		return d.wholeTraits(index.InSet, index.PartOf)
	case r.kind == member && r.reach == allParts:
		return d.placeTraits(r.scope)
	case r.scope != Whole && slices.Contains([]causeKind{marked, named, unmarked, conditional}, r.kind):
		return d.conditionTraits(r)
	case r.kind == named:
		// A rule may name a whole accession by its number.
		return alikeBy(d.valueTraits(edm.Expand("dc:identifier"), Whole), func(t trait) uint64 { return t.exact })
	}
	return d.wholeTraits()
}

// conditionTraits gives all that a condition may have asked of a thing. Its restriction tells only one of its lines.
func (d *decision) conditionTraits(r restriction) traitsFunc {
	all := []traitsFunc{d.placeTraits(r.scope)}
	var properties []string
	if r.kind == marked {
		properties = append(properties, r.property)
	}
	for c, scopes := range d.scopesByCondition() {
		mayBeItsLine := func(list *index.List) bool { return r.property == "" || index.Property(list.Predicate) == r.property }
		if c.When != nil && slices.Contains(scopes, r.scope) && slices.ContainsFunc(c.When.Values, mayBeItsLine) {
			for _, list := range c.When.Values {
				properties = append(properties, index.Property(list.Predicate))
			}
			if len(c.When.Values) > 1 {
				all = append(all, d.answerTraits(c.When))
			}
		}
	}
	slices.Sort(properties)
	for _, property := range slices.Compact(properties) {
		all = append(all, d.valueTraits(property, r.scope))
	}
	return allTraits(all)
}

func allTraits(all []traitsFunc) traitsFunc {
	return func(reader *edmgraph.Reader, t index.Thing) (traits []trait) {
		for _, traitsOf := range all {
			traits = append(traits, traitsOf(reader, t)...)
		}
		return traits
	}
}

// placeTraits gives a record's sets and wholes, and the values that put it in a set.
func (d *decision) placeTraits(scope Scope) traitsFunc {
	all := []traitsFunc{d.wholeTraits(index.InSet, index.PartOf)}
	for _, property := range d.rules.SetProperties {
		all = append(all, d.valueTraits(property, scope))
	}
	traitsOf := allTraits(all)
	return func(reader *edmgraph.Reader, t index.Thing) []trait {
		if !d.isRecord(t) {
			return nil
		}
		return traitsOf(reader, t)
	}
}

// alikeBy gives traits that are the same if they are alike, and have one number for both.
func alikeBy(traitsOf traitsFunc, number func(trait) uint64) traitsFunc {
	return func(reader *edmgraph.Reader, t index.Thing) []trait {
		traits := traitsOf(reader, t)
		for i, old := range traits {
			traits[i] = trait{exact: number(old), look: number(old)}
		}
		return traits
	}
}

// answerTraits gives a record's wholes, each together with how the record answers the lines of a test. So the
// recordings of a collection that has lost its marking are told from its photographs, which were published all along.
func (d *decision) answerTraits(test *condition.Test) traitsFunc {
	wholes := d.wholeTraits(index.InSet, index.PartOf)
	return func(reader *edmgraph.Reader, t index.Thing) []trait {
		var answers uint64
		for _, list := range test.Values {
			if outcome, _ := d.Index.Test(t, list); outcome == index.Listed {
				answers += xxh3.HashString(list.Predicate)
			}
		}
		return alikeBy(wholes, func(whole trait) uint64 { return whole.exact + answers })(reader, t)
	}
}

// wholeTraits gives a record's wholes by some kinds of tie.
func (d *decision) wholeTraits(kinds ...index.TieKind) traitsFunc {
	return func(_ *edmgraph.Reader, t index.Thing) (traits []trait) {
		for _, tie := range d.Index.Wholes(t) {
			isLetGo := d.things[tie.Thing] != nil && d.things[tie.Thing].excuses != nil
			if digest := d.Index.Digest(tie.Thing); d.isRecord(t) && slices.Contains(kinds, tie.Kind) && digest != 0 && !isLetGo {
				traits = append(traits, trait{exact: digest, look: digest})
			}
		}
		return traits
	}
}

// valueTraits takes values for alike if they start with the same word, since rules go by first
// words. Those of a file or an agent must be the same, as no snapshot says which are published.
func (d *decision) valueTraits(property string, scope Scope) traitsFunc {
	x := d.Index
	wordings := x.Wordings(property)
	return func(reader *edmgraph.Reader, t index.Thing) (traits []trait) {
		isRecordOrWhole := d.isRecord(t) || len(x.Parts(t)) > 0
		canBeHeld := d.isRecord(t) || x.IsDescribed(t) && x.Digest(t) != 0 && (isRecordOrWhole || scope == Whole)
		if !canBeHeld {
			return nil
		}
		for _, value := range wordings(reader, x.Core(reader, t)) {
			exact := xxh3.HashString(value.Words)
			look := exact
			if first, _, _ := strings.Cut(value.Words, " "); value.IsOwn && isRecordOrWhole {
				look = xxh3.HashString(first)
			}
			traits = append(traits, trait{exact: exact, look: look})
		}
		return traits
	}
}
