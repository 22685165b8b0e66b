package plan

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"oaisnap/pkg/oai"
	"oaisnap/pkg/snapshot"
)

// Batch is records that should be published: the whole catalogue, or a part of it.
type Batch struct {
	Formats    []snapshot.Format
	Properties []string  // names the places of the records' property sets
	Sets       []Set     // with all their ancestors
	Records    []Summary // sorted by identifier
	Removals   []Removal // sorted by identifier
	Scope      Scope
	// Released has the identifiers that may go out under looser rights.
	Released map[string]bool
	// HeldTo, if it is set, returns the rights that a record had while it was not live.
	HeldTo func(*Summary) snapshot.Rights
	// Traits, if it is set, returns the wholes and the values that a rule on a record's rights may have gone by.
	Traits func(*Summary) []string
}

// Summary is what planning needs to know of a record.
type Summary struct {
	Identifier string
	Sets       []string // the most specific setSpecs, sorted
	snapshot.Facts
	// Source is the number by which [Bodies] knows the record.
	Source int32
	// Feeds has bit i set if the record belongs in feed i.
	Feeds uint32
}

// Bodies gives the XML of a batch's records, on one goroutine. It returns one slice
// for each of the batch's formats, with what follows the header, which is empty if the
// record lacks that format. The slices are valid until the next call.
type Bodies func(record *Summary) ([][]byte, error)

// Set is a set of the catalogue.
type Set struct {
	Spec, Name  string
	Source      string // stands for the collection that owns Spec, and is stored so that specs stay put
	Description string // ready XML, the content of setDescription, or ""
	Mention     string // what the data calls it, for messages; it is not stored
	// Undescribed says that a part of the catalogue cannot tell the set's description,
	// which therefore stays.
	Undescribed bool
	// Withheld says that the set is in the batch only to lose its name and description.
	Withheld bool
}

// Removal is an identifier that must not be live, whatever the batch's scope.
type Removal struct {
	Identifier string
	Reason     Reason
}

// SortRemovals puts a batch's removals in order.
func (b *Batch) SortRemovals() {
	slices.SortFunc(b.Removals, func(x, y Removal) int { return strings.Compare(x.Identifier, y.Identifier) })
}

// Reason is why a record is not published.
type Reason uint8

// The reasons.
const (
	Absent    Reason = iota // The batch's scope covers it, and the batch lacks it.
	Withheld                // A rule names it.
	Held                    // There is doubt whether it may be published.
	Withdrawn               // An operator took it down.
	LeftFeed                // It is live, but not in this feed.
)

func (r Reason) String() string {
	return [...]string{"deleted", "withheld", "held", "withdrawn", "left the feed"}[r]
}

// Scope says where a record that the batch lacks is deleted. The zero Scope is nowhere.
type Scope struct {
	Everywhere bool
	Sets       []string // with their descendants
	Reason     Reason   // for those deletions
}

// Covers reports whether a record in some sets is deleted if the batch lacks it.
func (s Scope) Covers(sets []string) bool {
	return s.Everywhere || slices.ContainsFunc(sets, func(spec string) bool {
		return slices.ContainsFunc(s.Sets, func(whole string) bool { return oai.Within(spec, whole) })
	})
}

// Ledger is what a repository's harvesters have been told so far.
type Ledger struct {
	// Entries yields, in the order of identifiers, at least every row that the batch
	// names or covers, or that must be stamped again. A row is valid until the next.
	Entries iter.Seq2[*snapshot.Entry, error]

	Formats       []snapshot.Format
	FormerFormats []string
	Properties    []string
	Sets          []Set
	Size          Size
	// Fallen has the falls of the records outside a batch.
	Fallen []Fall

	// Harvesters may have missed the datestamps from RestampFrom on, so those records
	// get a new one. Zero means that they missed none.
	RestampFrom oai.Time
	// FirstAt is the time of a first build, or else zero. Nobody has harvested yet, so
	// records can have the source's own dates up to then.
	FirstAt oai.Time
}

// Size counts a repository's records.
type Size struct {
	Records    int // live ones
	Tombstones int
	BySet      map[string]int // live records, those of descendants included
}

// check refuses what would corrupt the tree's tables.
func (b *Batch) check() error {
	if len(b.Formats) == 0 || len(b.Formats) > snapshot.MaxFormats {
		return fmt.Errorf("there must be from 1 to %d formats, not %d", snapshot.MaxFormats, len(b.Formats))
	}
	specs := make(map[string]bool, len(b.Sets))
	for _, set := range b.Sets {
		if !oai.PublishableSetSpec(set.Spec) || specs[set.Spec] {
			return fmt.Errorf("the setSpec %.300q is illegal or repeated", set.Spec)
		}
		specs[set.Spec] = true
	}
	last := ""
	for i := range b.Records {
		r := &b.Records[i]
		if r.Identifier <= last || strings.ContainsAny(r.Identifier, " \t\n\r") {
			return fmt.Errorf("the identifier %.300q is illegal, repeated or out of order", r.Identifier)
		}
		last = r.Identifier
		for _, spec := range r.Sets {
			if !specs[spec] {
				return fmt.Errorf("%s is in the set %.300q, which is not declared", r.Identifier, spec)
			}
		}
	}
	return nil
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

// Settles reports whether the batch replaces or deletes a row of the ledger.
func (b *Batch) Settles(e *snapshot.Entry) bool {
	_, isRecord := slices.BinarySearchFunc(b.Records, e.Identifier, func(s Summary, identifier string) int { return strings.Compare(s.Identifier, identifier) })
	_, isRemoved := b.removal(e)
	return isRecord || isRemoved
}
