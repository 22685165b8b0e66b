package plan

import (
	"iter"
	"maps"
	"slices"

	"oaisnap/pkg/snapshot"
)

// Whatever has taken a statement from a published record may have taken that of a new one too.
// So a new record is held if it takes the same rights as a fallen one, and either nothing has that
// one's statement any more, or the two share a trait that nothing published under those rights has.

// Fall is a record that is held, since it would go from some rights to looser ones.
type Fall struct {
	From, To snapshot.Rights
	Record   *Summary // nil if the batch lacks it
}

// Taker is a record, and the rights that it takes tonight in some repository.
type Taker struct {
	Record *Summary
	Rights snapshot.Rights
	IsNew  bool
}

// likeness is a kind of rights, and a trait of some records that take them. All have the empty trait.
type likeness struct {
	rights snapshot.Rights
	trait  string
}

// doubts have the strictest rights that the fallen records of each likeness have lost.
type doubts map[likeness]snapshot.Rights

// traits returns a record's sets, and what else a rule on rights may have gone by.
func (b *Batch) traits(record *Summary) (traits []string) {
	for _, spec := range record.Sets {
		traits = append(traits, "set "+spec)
	}
	if b.Traits != nil {
		traits = append(traits, b.Traits(record)...)
	}
	return traits
}

// Doubted returns, by identifier, the new records that some falls hold, with the rights that each may have lost.
// The takers are the records that would go out.
func (b *Batch) Doubted(falls []Fall, takers iter.Seq[Taker]) map[string]snapshot.Rights {
	if len(falls) == 0 {
		return nil
	}
	all := b.doubtsOf(falls)
	kinds := map[snapshot.Rights]bool{}
	for like := range all {
		kinds[like.rights] = true
	}

	shared := map[string][]likeness{} // by the identifier of a new record
	standing := doubts{}
	for t := range takers {
		if !t.IsNew || !kinds[t.Rights.Kind()] {
			continue
		}
		for _, trait := range append(b.traits(t.Record), "") {
			like := likeness{rights: t.Rights.Kind(), trait: trait}
			if lost, isDoubted := all[like]; isDoubted {
				shared[t.Record.Identifier] = append(shared[t.Record.Identifier], like)
				standing[like] = lost
			}
		}
	}
	for t := range takers {
		if len(standing) == 0 {
			break
		}
		if !t.IsNew && kinds[t.Rights.Kind()] {
			for _, trait := range b.traits(t.Record) {
				delete(standing, likeness{rights: t.Rights.Kind(), trait: trait})
			}
		}
	}

	held := map[string]snapshot.Rights{}
	for identifier, likenesses := range shared {
		for _, like := range likenesses {
			if standing[like].Strictness > held[identifier].Strictness {
				held[identifier] = standing[like]
			}
		}
	}
	return held
}

func (b *Batch) doubtsOf(falls []Fall) doubts {
	inUse := map[snapshot.Rights]bool{}
	for i := range b.Records {
		inUse[b.Records[i].Rights.Place()] = true
	}
	all := doubts{}
	for _, fall := range falls {
		traits := []string{""}
		if fall.Record != nil && inUse[fall.From.Place()] {
			traits = b.traits(fall.Record)
		}
		for _, trait := range traits {
			if like := (likeness{rights: fall.To.Kind(), trait: trait}); fall.From.Strictness > all[like].Strictness {
				all[like] = fall.From.Kind()
			}
		}
	}
	return all
}

// holdNewcomers takes back the addition of each record that the falls hold.
func (c *comparison) holdNewcomers() {
	held := c.batch.Doubted(slices.Concat(c.falls, c.ledger.Fallen), c.takers)
	if len(held) == 0 {
		return
	}
	maps.Copy(c.heldTo, held)
	c.heldForRights = slices.Sorted(slices.Values(slices.AppendSeq(c.heldForRights, maps.Keys(held))))
	c.changes = slices.DeleteFunc(c.changes, func(change Change) bool { return held[change.Identifier()].Strictness != 0 })
}

func (c *comparison) takers(yield func(Taker) bool) {
	sofar := Plan{Changes: c.changes}
	for i := range c.batch.Records {
		record := &c.batch.Records[i]
		change := sofar.Find(record.Identifier)
		isNew := change != nil && change.Kind == Added && !c.batch.Released[record.Identifier]
		_, isHeld := slices.BinarySearch(c.heldForRights, record.Identifier)
		if !isHeld && !yield(Taker{Record: record, Rights: record.Rights, IsNew: isNew}) {
			return
		}
	}
}
