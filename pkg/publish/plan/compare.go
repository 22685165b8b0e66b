package plan

import (
	"slices"
	"strings"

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
}

func newComparison(ledger *Ledger, batch *Batch) *comparison {
	c := &comparison{ledger: ledger, batch: batch, oldFormats: FormatPlaces(batch.Formats, ledger.Formats)}
	for _, format := range batch.Formats {
		if slices.Contains(ledger.FormerFormats, format.Prefix) {
			c.formatReturns = true
		}
	}
	for _, name := range ledger.Properties {
		c.newProperties = append(c.newProperties, slices.Index(batch.Properties, name))
	}
	return c
}

// FormatPlaces returns, for each of some formats, its place among others, or -1.
func FormatPlaces(formats, among []snapshot.Format) []int {
	places := make([]int, len(formats))
	for i, format := range formats {
		places[i] = slices.IndexFunc(among, func(other snapshot.Format) bool { return other.Prefix == format.Prefix })
	}
	return places
}

func (c *comparison) compare(old *snapshot.Entry, record *Summary) {
	var change Change
	switch {
	case old == nil && c.loosensRights(old, record):
		c.heldForRights = append(c.heldForRights, record.Identifier)
		return
	case old == nil:
		c.changes = append(c.changes, Change{Kind: Added, Stamp: c.firstDatestamp(record), Record: record, rights: record.Rights})
		return
	case record == nil:
		reason, removed := c.batch.removal(old)
		change = c.without(old, reason, removed)
	case c.loosensRights(old, record):
		c.heldForRights = append(c.heldForRights, record.Identifier)
		change = c.without(old, Held, true)
	default:
		change = c.with(old, record)
	}
	if change.Kind == Kept {
		return
	}
	change.Stamp = old.Datestamp
	if change.Moves() {
		change.Stamp = Pending
	}
	change.Old = lasting(old, change.Record)
	change.Old.Properties = c.renumber(old.Properties)
	c.changes = append(c.changes, change)
}

func (c *comparison) firstDatestamp(record *Summary) oai.Time {
	now := c.ledger.FirstAt
	modified := oai.Time(record.Modified)
	switch {
	case now == 0:
		return Pending
	case modified == 0, modified < oai.MinTime, modified > now:
		return now
	default:
		return modified
	}
}

// removal reports whether a record that the batch lacks must go, and why.
func (b *Batch) removal(old *snapshot.Entry) (Reason, bool) {
	i, listed := slices.BinarySearchFunc(b.Removals, old.Identifier, func(r Removal, identifier string) int {
		return strings.Compare(r.Identifier, identifier)
	})
	if listed {
		return b.Removals[i].Reason, true
	}
	return b.Scope.Reason, b.Scope.Covers(old.Sets)
}

// loosensRights takes no row for a record that was never published.
func (c *comparison) loosensRights(old *snapshot.Entry, record *Summary) bool {
	if record.Rights.ForFeeds || c.batch.Released[record.Identifier] {
		return false
	}
	isLive := old != nil && !old.Deleted
	return old != nil && old.Rights.Forbids(record.Rights) || !isLive && c.batch.HeldTo != nil && c.batch.HeldTo(record).Forbids(record.Rights)
}

// without decides on a row of the ledger that gets no record from the batch.
func (c *comparison) without(old *snapshot.Entry, reason Reason, removed bool) Change {
	change := Change{rights: old.Rights}
	switch {
	case removed && !old.Deleted:
		change.Kind = Deleted
		change.Reason = reason
	case c.mayBeMissed(old):
		change.Kind = Restamped
	}
	return change
}

// with decides on a record that both the ledger and the batch have.
func (c *comparison) with(old *snapshot.Entry, record *Summary) Change {
	facts := record.Facts
	if !c.batch.Released[record.Identifier] {
		facts.Rights = old.Rights.Then(record.Rights)
	}
	change := Change{Record: record, rights: facts.Rights}
	switch {
	case old.Deleted:
		change.Kind = Restored
	case !slices.Equal(old.Sets, record.Sets), c.xmlDiffers(old, record):
		change.Kind = Changed
	case c.mayBeMissed(old), c.formatReturns:
		change.Kind = Restamped
	case !old.Equal(&facts):
		change.Kind = Noted
	}
	return change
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

func (c *comparison) mayBeMissed(old *snapshot.Entry) bool {
	return c.ledger.RestampFrom != 0 && old.Datestamp >= c.ledger.RestampFrom
}

func (c *comparison) renumber(old snapshot.PropertySet) (renumbered snapshot.PropertySet) {
	for place := range old.All() {
		if place < len(c.newProperties) && c.newProperties[place] >= 0 {
			renumbered.Add(c.newProperties[place])
		}
	}
	return renumbered
}
