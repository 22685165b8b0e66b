// Package tier estimates the tiers by which Europeana ranks a record, and finds
// the change that would lift it.
//
// The rules are those of tiers/metadata and tiers/media in
// github.com/europeana/metis-framework. Europeana applies them after it has
// looked up links to vocabularies that it knows, so a real tier may be higher.
package tier

import (
	"math/bits"

	"oaisnap/pkg/edm"
)

// Tier is a metadata tier.
type Tier uint8

// The tiers, from the lowest.
const (
	Zero Tier = iota
	A
	B
	C

	// Count is the number of tiers.
	Count = 4
)

func (t Tier) String() string { return "0ABC"[t : t+1] }

// tier returns the lowest of the tiers that Europeana's three criteria give.
func (t traits) tier() Tier {
	if t.worded == 0 || t.elements == 0 {
		return Zero
	}
	// This goes up by one for each quarter of the worded properties that has a language.
	byLanguage := Tier(4 * t.tagged.count() / t.worded.count())
	// This is A with no described entity, B with one kind, and C with more.
	byEntities := A + Tier(t.described.count())
	byElements := A
	if t.areas.count() >= 2 && t.elements.count() >= 4 {
		byElements = C
	} else if t.areas.count() >= 2 && t.elements.count() == 3 {
		byElements = B
	}
	return min(byLanguage, byEntities, byElements)
}

// bitSet is a set of places in one of the package's tables.
type bitSet uint32

func (s bitSet) has(place int) bool { return s&(1<<place) != 0 }
func (s *bitSet) add(place int)     { *s |= 1 << place }
func (s bitSet) count() int         { return bits.OnesCount32(uint32(s)) }

// Rating is what Europeana would make of one record.
type Rating struct {
	// ContentCap is the highest content tier that the record's files and their licences allow.
	ContentCap int
	traits     traits
}

// Rate returns the rating of a record.
func Rate(r *edm.Record) Rating { return Rating{traits: traitsOf(r), ContentCap: contentCap(r)} }

// Tier returns the metadata tier.
func (r Rating) Tier() Tier { return r.traits.tier() }
