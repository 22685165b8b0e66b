package plan

import (
	"slices"

	"oaisnap/pkg/oai"
	"oaisnap/pkg/snapshot"
)

// comparison decides what happens to each record.
type comparison struct {
	ledger *Ledger
	batch  *Batch

	oldFormats    []int // for each format of the batch, its place in the ledger, or -1
	formatReturns bool  // A format is back, and its harvesters have missed its changes.
	newProperties []int // for each property of the ledger, its place in the batch, or -1

	changes       []Change
	heldForRights []string
	falls         []Fall
	heldTo        map[string]snapshot.Rights
}

// compare decides on one identifier, which the ledger or the batch may lack.
func (c *comparison) compare(old *snapshot.Entry, record *Summary) {
	held := record != nil && c.loosensRights(old, record)
	if held {
		c.heldForRights = append(c.heldForRights, record.Identifier)
	}
	if old == nil {
		if held {
			c.heldTo[record.Identifier] = c.batch.HeldTo(record)
			return
		}
		stamp := oai.Time(record.Modified)
		switch firstAt := c.ledger.FirstAt; {
		case firstAt == 0:
			stamp = Pending
		case stamp == 0, stamp < oai.MinTime, stamp > firstAt:
			stamp = firstAt
		}
		c.changes = append(c.changes, Change{Kind: Added, Stamp: stamp, Record: record, rights: record.Rights})
		return
	}

	var (
		facts   = snapshot.Facts{Rights: old.Rights} // what the ledger will remember
		reason  Reason
		removed bool
	)
	switch {
	case record == nil:
		reason, removed = c.batch.removal(old)
	case c.batch.Released[record.Identifier]:
		facts = record.Facts
	case held:
		c.falls = append(c.falls, Fall{From: old.Rights, To: record.Rights, Record: record})
		record, reason, removed = nil, Held, true
	default:
		facts = record.Facts
		facts.Rights = old.Rights.Then(record.Rights)
	}

	change := Change{Record: record, Stamp: Pending, rights: facts.Rights}
	mayBeMissed := c.ledger.RestampFrom != 0 && old.Datestamp >= c.ledger.RestampFrom
	switch {
	case removed && !old.Deleted:
		change.Kind = Deleted
		change.Reason = reason
	case record == nil && mayBeMissed:
		change.Kind = Restamped
	case record == nil:
		return
	case old.Deleted:
		change.Kind = Restored
	case !slices.Equal(old.Sets, record.Sets), c.xmlDiffers(old, record):
		change.Kind = Changed
	case mayBeMissed, c.formatReturns:
		change.Kind = Restamped
	case !old.Equal(&facts):
		change.Kind = Noted
		change.Stamp = old.Datestamp
	default:
		return
	}

	change.Old = lasting(old, record)
	change.Old.Properties = snapshot.PropertySet{}
	for place := range old.Properties.All() {
		if place < len(c.newProperties) && c.newProperties[place] >= 0 {
			change.Old.Properties.Add(c.newProperties[place])
		}
	}
	c.changes = append(c.changes, change)
}

// loosensRights reports whether a record may not go out under tonight's rights.
// The row is nil for one that was never published.
func (c *comparison) loosensRights(old *snapshot.Entry, record *Summary) bool {
	switch {
	case record.Rights.ForFeeds, c.batch.Released[record.Identifier]:
		return false
	case old != nil && old.Rights.Forbids(record.Rights):
		return true
	case old != nil && !old.Deleted, c.batch.HeldTo == nil:
		return false
	default:
		return c.batch.HeldTo(record).Forbids(record.Rights)
	}
}

// xmlDiffers looks only at the formats that harvesters have had.
func (c *comparison) xmlDiffers(old *snapshot.Entry, record *Summary) bool {
	for format, place := range c.oldFormats {
		if place >= 0 && (place >= len(old.Fingerprints) || old.Fingerprints[place] != record.Fingerprints[format]) {
			return true
		}
	}
	return false
}

// manyDates is the most later modification dates that are always believed.
const manyDates = 100

// stampLaterDates stamps the records of which only the modification date is later,
// unless so many in the batch or in one of its sets are like that, that the date must
// be the time of the export. It returns how many it passed over.
func stampLaterDates(changes []Change, records []Summary) (exportDated int) {
	var later []*Change
	for i := range changes {
		c := &changes[i]
		if c.Kind == Noted && c.Record.Modified != 0 && c.Record.Modified > c.Old.Modified {
			later = append(later, c)
		}
	}
	if looksExported(len(later), len(records)) {
		return len(later)
	}
	laterBySet, allBySet := map[string]int{}, map[string]int{}
	if len(later) > manyDates {
		for _, c := range later {
			countBySet(laterBySet, c.Record.Sets)
		}
		for i := range records {
			countBySet(allBySet, records[i].Sets)
		}
	}
	exported := func(spec string) bool { return looksExported(laterBySet[spec], allBySet[spec]) }
	for _, c := range later {
		if slices.ContainsFunc(oai.WithAncestors(c.Record.Sets), exported) {
			exportDated++
			continue
		}
		c.Kind = Changed
		c.Stamp = Pending
	}
	return exportDated
}

func looksExported(later, all int) bool { return later > manyDates && 2*later >= all }
