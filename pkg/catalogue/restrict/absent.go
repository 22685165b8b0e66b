package restrict

import (
	"context"
	"slices"
	"strings"

	"oaisnap/internal/parallel"
	"oaisnap/pkg/catalogue/index"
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

	isHere := d.findBearers(slices.Concat(offers...))
	for i, loans := range offers {
		for _, l := range loans {
			if !isHere[l.note] {
				d.thing(doubles[i]).borrow(l)
			}
		}
	}
	return err
}

// notesUnder returns those of the things that had some names as lesser ones.
func (d *decision) notesUnder(names []index.Name) (loans []loan) {
	for _, name := range names {
		if name.Kind > index.Page || index.IsLocal(name.Key) {
			continue
		}
		for _, ofObject := range [...]bool{true, false} {
			note := aliasName(name.Key, ofObject)
			if n := parseNote(d.history.recall(note)); n.restrictions != nil {
				loans = append(loans, loan{key: strings.Clone(name.Key), note: note, restrictions: n.restrictions})
			}
		}
	}
	return loans
}

// findBearers says, by the name of its note, whether the dumps have the thing that each loan is about.
func (d *decision) findBearers(loans []loan) map[string]bool {
	slices.SortFunc(loans, func(a, b loan) int { return strings.Compare(a.note, b.note) })
	loans = slices.CompactFunc(loans, func(a, b loan) bool { return a.note == b.note })
	var keys []string
	for _, l := range loans {
		keys = append(keys, l.key)
	}
	isHere := map[string]bool{}
	for i, owners := range d.Index.Owners(keys) {
		isUnborne := func(r remembered) bool {
			return !slices.ContainsFunc(owners, func(o index.Owner) bool {
				t := d.things[o.Thing]
				return t != nil && t.remembers(r) && !d.Index.IsDouble(o.Thing)
			})
		}
		isHere[loans[i].note] = !slices.ContainsFunc(loans[i].restrictions, isUnborne)
	}
	return isHere
}

func (t *thing) remembers(r remembered) bool {
	return slices.ContainsFunc(t.before, func(own remembered) bool { return own.restriction == r.restriction })
}

func (t *thing) borrow(l loan) {
	t.loans = append(t.loans, l)
	for _, r := range l.restrictions {
		if r = r.forAPerson(); !t.remembers(r) {
			t.before = append(t.before, r)
			t.borrowed = append(t.borrowed, r.restriction)
		}
	}
}

// returnLoans keeps the notes that a thing has borrowed, but for what a person has let go.
func (m *memo) returnLoans(t *thing) {
	isLetGo := func(r remembered) bool {
		return t.freed && !slices.ContainsFunc(t.now, func(now inForce) bool { return now.restriction == r.forAPerson().restriction })
	}
	for _, l := range t.loans {
		m.set(l.note, slices.DeleteFunc(slices.Clone(l.restrictions), isLetGo))
	}
}
