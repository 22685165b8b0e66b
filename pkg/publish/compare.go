package publish

import (
	"context"
	"slices"
	"strings"

	"oaisnap/pkg/oai"
	"oaisnap/pkg/snapshot"
)

// pending stands for the new datestamp until a commit picks it. Like that one,
// it sorts after all others.
const pending = oai.MaxTime

// item is a record of the next snapshot.
type item struct {
	*Record          // a tombstone's has only Identifier and Sets
	former  []string // sets that it has left
	stamp   oai.Time
	index   int32 // in the catalogue, or -1 for a tombstone
}

func (it *item) deleted() bool { return it.index < 0 }

// header returns the item's header, given the new datestamp.
func (it *item) header(stamp oai.Time) oai.Header {
	if it.stamp != pending {
		stamp = it.stamp
	}
	return oai.Header{Identifier: it.Identifier, Datestamp: stamp, Sets: it.Sets, Deleted: it.deleted()}
}

// comparison merges the old ledger and the catalogue, which are both sorted by
// identifier, and decides which records need a new datestamp.
type comparison struct {
	catalogue *Catalogue
	result    *Result
	losses    *losses
	// unsafe reports whether a harvester may have missed a datestamp.
	unsafe func(oai.Time) bool
	// born gives the datestamp of a record that the ledger does not have.
	born func(*Record) oai.Time

	items   []item
	touched []int // items of which only the modification date changed
}

func (c *comparison) run(ctx context.Context, ledger []oldLeaf) error {
	records, next := c.catalogue.Records, 0
	c.items = make([]item, 0, len(records)+len(records)/16)
	addUpTo := func(end func(*Record) bool) {
		for ; next < len(records) && !end(&records[next]); next++ {
			c.result.Added.add(records[next].Identifier)
			c.items = append(c.items, item{Record: &records[next], stamp: c.born(&records[next]), index: int32(next)})
		}
	}
	err := eachEntry(ctx, ledger, func(old *snapshot.Entry) {
		addUpTo(func(r *Record) bool { return r.Identifier >= old.Identifier })
		if next < len(records) && records[next].Identifier == old.Identifier {
			c.keep(old, next)
			next++
		} else {
			c.bury(old)
		}
	})
	if err != nil {
		return err
	}
	addUpTo(func(*Record) bool { return false })
	c.restampTouched()
	c.result.Records, c.result.Tombstones = len(records), len(c.items)-len(records)
	return nil
}

// keep handles a record that is in both the ledger and the catalogue.
func (c *comparison) keep(old *snapshot.Entry, index int) {
	r := &c.catalogue.Records[index]
	it := item{Record: r, former: cloned(old.Former), stamp: pending, index: int32(index)}
	moved := !slices.Equal(old.Sets, r.Sets)
	if moved {
		it.former = cloned(outside(everIn(old), r.Sets))
		for _, spec := range outside(old.Sets, r.Sets) {
			c.result.LeftSet = append(c.result.LeftSet, Departure{r.Identifier, strings.Clone(spec)})
		}
	}
	c.losses.count(old, r)
	switch {
	case old.Deleted:
		c.result.Restored.add(r.Identifier)
	case moved || old.Fingerprint != r.Fingerprint:
		c.result.Changed.add(r.Identifier)
	case c.unsafe(old.Datestamp):
		c.result.Restamped.add(r.Identifier)
	default:
		it.stamp = old.Datestamp
		if r.Modified != 0 && r.Modified > old.Modified {
			c.touched = append(c.touched, len(c.items))
		}
	}
	c.items = append(c.items, it)
}

// bury handles a record that is only in the ledger.
func (c *comparison) bury(old *snapshot.Entry) {
	it := item{Record: &Record{Identifier: strings.Clone(old.Identifier), Sets: cloned(everIn(old))}, stamp: pending, index: -1}
	c.losses.count(old, nil)
	switch {
	case !old.Deleted:
		c.result.Deleted.add(old.Identifier)
	case c.unsafe(old.Datestamp):
		c.result.Restamped.add(old.Identifier)
	default:
		it.stamp = old.Datestamp
	}
	c.items = append(c.items, it)
}

// restampTouched honours later modification dates, unless there are so many that
// they must be the time of the export.
func (c *comparison) restampTouched() {
	if n := len(c.touched); n > 100 && 2*n >= len(c.catalogue.Records) {
		c.result.warnf("%d records have a later modification date and no other change. That looks like the time of the export, so they keep their datestamps.", n)
		return
	}
	for _, i := range c.touched {
		c.items[i].stamp = pending
		c.result.Changed.add(c.items[i].Identifier)
	}
}

// cloned parts the specs of an entry from its leaf.
func cloned(specs []string) []string {
	for i, spec := range specs {
		specs[i] = strings.Clone(spec)
	}
	return specs
}

// everIn returns the most specific of all the sets that a record was ever in.
func everIn(e *snapshot.Entry) []string { return oai.MostSpecific(slices.Concat(e.Sets, e.Former)) }

// outside returns those specs that do not hold a record which is in sets.
func outside(specs, sets []string) []string {
	held := map[string]bool{}
	for _, spec := range oai.WithAncestors(sets) {
		held[spec] = true
	}
	return slices.DeleteFunc(slices.Clone(specs), func(spec string) bool { return held[spec] })
}
