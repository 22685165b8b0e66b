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

// Doubts have, by a kind of rights that a new record may not go out under, those that it may have lost.
type Doubts map[snapshot.Rights]snapshot.Rights

// Add notes the doubt that a fall casts.
func (d Doubts) Add(fall Fall) {
	if to := fall.To.Kind(); fall.From.Strictness > d[to].Strictness {
		d[to] = fall.From.Kind()
	}
}

// Doubted returns the doubts of the falls from a place where none of a catalogue's records has its statement any more.
func Doubted(falls []Fall, records []Summary) Doubts {
	doubts := Doubts{}
	inUse := map[snapshot.Rights]bool{}
	for i := 0; len(falls) > 0 && i < len(records); i++ {
		inUse[records[i].Rights.Place()] = true
	}
	for _, fall := range falls {
		if !inUse[fall.From.Place()] {
			doubts.Add(fall)
		}
	}
	return doubts
}

// holdNewcomers takes back the addition of each record that has doubted rights, or those of a
// fallen record and one of its sets that has no live record.
func (c *comparison) holdNewcomers() {
	if len(c.falls)+len(c.ledger.Fallen) == 0 {
		return
	}
	doubts := Doubted(c.falls, c.batch.Records)
	for _, fall := range c.ledger.Fallen {
		doubts.Add(fall)
	}
	doubtsIn := map[string]Doubts{} // by setSpec
	for _, fall := range c.falls {
		for _, spec := range fall.Sets {
			if doubtsIn[spec] == nil {
				doubtsIn[spec] = Doubts{}
			}
			if c.ledger.Size.BySet[spec] == 0 {
				doubtsIn[spec].Add(fall)
			}
		}
	}

	c.changes = slices.DeleteFunc(c.changes, func(change Change) bool {
		if change.Kind != Added || c.batch.Released[change.Identifier()] {
			return false
		}
		rights := change.Record.Rights.Kind()
		lost, isHeld := doubts[rights]
		for i := 0; !isHeld && i < len(change.Record.Sets); i++ {
			lost, isHeld = doubtsIn[change.Record.Sets[i]][rights]
		}
		if isHeld {
			c.heldForRights = append(c.heldForRights, change.Identifier())
			c.heldTo[change.Identifier()] = lost
		}
		return isHeld
	})
	slices.Sort(c.heldForRights)
}
