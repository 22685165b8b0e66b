package restrict

import (
	"context"
	"maps"
	"slices"
	"strings"

	"oaisnap/internal/parallel"
	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/edm/spelling"
)

// Parts may call their whole by a lesser name, or nest a copy of it. While the dumps have that whole, the index
// ties this double to it. When they lack it, the double borrows what the memory has under the same name.

// loan is a note that a double goes by. It stays the note of the absent whole.
type loan struct {
	key, note    string
	restrictions []remembered
}

// recallAbsentWholes gives the doubles their loans.
func (d *decision) recallAbsentWholes(ctx context.Context) error {
	if !d.history.hasThings() {
		return nil
	}
	var doubles []index.Thing
	for t := index.Thing(len(d.IsRecord)); int(t) < d.Index.Len(); t++ {
		if d.Index.IsDouble(t) && len(d.Index.Parts(t)) > 0 {
			doubles = append(doubles, t)
		}
	}
	offers := make([][]loan, len(doubles))
	err := parallel.Each(ctx, len(doubles), nil, func() func(int) error {
		reader := d.Index.NewReader()
		return func(i int) error {
			offers[i] = d.notesUnder(d.Index.Names(reader, doubles[i], d.Index.Core(reader, doubles[i])))
			return reader.Err()
		}
	})

	all := slices.Concat(offers...)
	var keys []string
	for _, l := range all {
		keys = append(keys, l.key)
	}
	owners := d.ownersOfKeys(keys)
	due := map[string][]remembered{} // by the name of a note
	for _, l := range all {
		if _, isKnown := due[l.note]; !isKnown {
			due[l.note] = d.unborne(l, owners[l.key])
		}
	}
	for i, loans := range offers {
		for _, l := range loans {
			if len(due[l.note]) > 0 {
				d.thing(doubles[i]).borrow(l, due[l.note])
			}
		}
	}
	return err
}

// forDoublesOf returns what to note under a title or a page of a thing, given its restrictions and the owners of that.
// If it is the only one, its doubles are noted as its parts. They are then free with it, though it is called otherwise by then.
func (d *decision) forDoublesOf(t *thing, name index.Name, restrictions []remembered, owners []index.Owner) (passed []remembered) {
	digest := d.Index.Digest(t.number)
	isAnother := func(o index.Owner) bool { return o.Thing != t.number && d.isCalled(o) }
	switch isShared := slices.ContainsFunc(owners, isAnother); {
	case isShared && name.Kind == index.Caption:
		return nil // As in the index, it then means none of them.
	case isShared || digest == 0:
		return restrictions
	}
	for _, r := range restrictions {
		if !r.excused && r.reach != noParts {
			r = r.onAPartOf(digest)
		}
		passed = append(passed, r)
	}
	return passed
}

func (r restriction) onAPartOf(whole uint64) remembered {
	return remembered{restriction: restriction{scope: r.scope, kind: part, reach: r.reach, property: r.property, holder: whole}}
}

// rememberAbsentParts notes the names that restricted wholes list and no record has. One that comes with such
// a name is then known as a part, though the dumps lack its whole that night.
func (d *decision) rememberAbsentParts(things []*thing, m *memo) {
	listers := map[string][]*thing{} // by key
	for _, t := range things {
		for _, key := range t.listed {
			listers[key] = append(listers[key], t)
		}
	}
	// What many wholes list is a heading such as "Bibliography", and a small number is that of a chapter.
	maps.DeleteFunc(listers, func(key string, wholes []*thing) bool {
		return len(wholes) > maxSharers || spelling.IsNumber(key) && len(key) <= len("999")
	})
	owners := d.ownersOfKeys(slices.Sorted(maps.Keys(listers)))
	isObject := func(o index.Owner) bool { return d.Index.IsObject(o.Thing) }
	for key, wholes := range listers {
		var passed []remembered
		for _, t := range wholes {
			for _, r := range t.now {
				if digest := d.Index.Digest(t.number); digest != 0 && r.reach == allParts && d.passes(r, index.Tie{Kind: index.PartOf}) {
					passed = append(passed, r.onAPartOf(digest))
				}
			}
		}
		if name := aliasName(key, true); passed != nil && !slices.ContainsFunc(owners[key], isObject) {
			m.set(name, append(passed, parseNote(d.history.recall(name)).restrictions...))
		}
	}
}

// notesUnder returns those of the things that had some names.
func (d *decision) notesUnder(names []index.Name) (loans []loan) {
	for _, name := range names {
		var notes []string
		switch {
		case index.IsLocal(name.Key):
		case name.Kind == index.Title:
			notes = []string{calledName(name.Key)}
		case name.Kind <= index.Page:
			notes = []string{aliasName(name.Key, true), aliasName(name.Key, false), calledName(name.Key)}
		}
		if name.Kind == index.Page && notes != nil {
			notes = append(notes, name.Key) // A copy may be the same as its original's IRI.
		}
		for _, note := range notes {
			if n := parseNote(d.history.recall(note)); n.restrictions != nil {
				loans = append(loans, loan{key: strings.Clone(name.Key), note: strings.Clone(note), restrictions: n.restrictions})
			}
		}
	}
	return loans
}

// unborne returns the restrictions of a loan that no owner of its name answers for tonight, and that nobody has waived.
func (d *decision) unborne(l loan, owners []index.Owner) []remembered {
	if l.note == calledName(l.key) && slices.ContainsFunc(owners, d.isCalled) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(l.restrictions), func(r remembered) bool {
		isBearer := func(o index.Owner) bool {
			t := d.things[o.Thing]
			isBorrower := d.Index.IsCopy(o.Thing) || d.Index.IsDouble(o.Thing) && o.Kind == index.Identity && l.note != l.key
			return t != nil && !isBorrower && (t.remembers(r) || r.holder != 0 && r.holder == d.Index.Digest(o.Thing))
		}
		return r.excused || slices.Contains(l.restrictions, waiverOf(r)) || slices.ContainsFunc(owners, isBearer)
	})
}

// waiverOf returns what says in a note that a person has let its doubles go.
func waiverOf(r remembered) remembered {
	return remembered{restriction: r.restriction, excused: true, forDoubles: true}
}

func (t *thing) remembers(r remembered) bool {
	return slices.ContainsFunc(t.before, func(own remembered) bool { return own.restriction == r.restriction })
}

func (t *thing) borrow(l loan, due []remembered) {
	t.loans = append(t.loans, l)
	for _, r := range due {
		if r = r.forAPerson(); !t.remembers(r) {
			t.before = append(t.before, r)
			t.borrowed = append(t.borrowed, r.restriction)
		}
	}
}

// returnLoans keeps the notes that a thing has borrowed, with a waiver of what a person has let go.
func (m *memo) returnLoans(t *thing) {
	for _, l := range t.loans {
		m.set(l.note, l.restrictions)
		for _, r := range l.restrictions {
			isInForce := func(now inForce) bool { return now.restriction == r.forAPerson().restriction }
			if t.freed && !r.excused && !slices.ContainsFunc(t.now, isInForce) {
				m.set(l.note, []remembered{waiverOf(r)})
			}
		}
	}
}
