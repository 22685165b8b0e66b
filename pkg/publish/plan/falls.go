package plan

import (
	"slices"

	"oaisnap/pkg/snapshot"
)

// Fall is a record that is held, since it would go from some rights to looser ones. Whatever
// took its statement away may have taken that of a new record too.
type Fall struct {
	From, To snapshot.Rights
	Sets     []string
}

// Doubted returns the rights that no new record may go out under: those that some have fallen
// to, from a place where none of a catalogue's records has its statement any more.
func Doubted(falls []Fall, records []Summary) (doubted []snapshot.Rights) {
	if len(falls) == 0 {
		return nil
	}
	inUse := map[snapshot.Rights]bool{}
	for i := range records {
		inUse[records[i].Rights.Place()] = true
	}
	for _, fall := range falls {
		if to := fall.To.Kind(); !inUse[fall.From.Place()] && !slices.Contains(doubted, to) {
			doubted = append(doubted, to)
		}
	}
	return doubted
}

// holdNewcomers takes back the addition of each record that has doubted rights, or those of a
// fallen record and one of its sets that has no live record.
func (c *comparison) holdNewcomers() {
	doubted := append(Doubted(c.falls, c.batch.Records), c.ledger.Fallen...)
	if len(c.falls)+len(doubted) == 0 {
		return
	}
	type rightsInSet struct {
		rights snapshot.Rights
		spec   string
	}
	doubtedIn := map[rightsInSet]bool{}
	for _, fall := range c.falls {
		for _, spec := range fall.Sets {
			doubtedIn[rightsInSet{fall.To.Kind(), spec}] = true
		}
	}

	c.changes = slices.DeleteFunc(c.changes, func(change Change) bool {
		if change.Kind != Added || c.batch.Released[change.Identifier()] {
			return false
		}
		rights := change.Record.Rights.Kind()
		isOfFallen := func(spec string) bool {
			return doubtedIn[rightsInSet{rights, spec}] && c.ledger.Size.BySet[spec] == 0
		}
		held := slices.Contains(doubted, rights) || slices.ContainsFunc(change.Record.Sets, isOfFallen)
		if held {
			c.heldForRights = append(c.heldForRights, change.Identifier())
		}
		return held
	})
	slices.Sort(c.heldForRights)
}
