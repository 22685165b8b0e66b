package snapshot

import "oaisnap/internal/strictness"

// Rights is what the ledger remembers of the rights statement that a record was last
// published under. The record is held to it until someone, or the data, says otherwise.
// The zero value is that of a record that never had one.
type Rights struct {
	// Strictness is greater for a stricter statement.
	Strictness uint16
	// Outranked has the looser statements that the data gave too.
	Outranked strictness.Set
	// Rank says where the statement stood. It is greater for a place that speaks more
	// directly of the record, and zero if the place is not known.
	Rank uint8
	// Source tells apart the places of one rank, such as two defaults.
	Source uint16
	// Overrules says that the statement is a default, and stands in the place of the looser ones.
	Overrules bool
	// Files counts, up to 63, the most files of the record that have had a statement of their own.
	Files uint8
	// ForFeeds says that the record has no statement, and that this only rules out a feed's default.
	ForFeeds bool
}

// Place returns only where the statement stood.
func (r Rights) Place() Rights { return Rights{Rank: r.Rank, Source: r.Source} }

// Kind returns what all records have in common that take one statement from one place.
func (r Rights) Kind() Rights {
	return Rights{Strictness: r.Strictness, Rank: r.Rank, Source: r.Source}
}

// OfStatement returns the strictness of the record's own statement, or zero if it has none.
func (r Rights) OfStatement() uint16 {
	if r.ForFeeds {
		return 0
	}
	return r.Strictness
}

// Then returns what to remember after a night with the next rights. A record that loses its
// statement is still held to it, as it is to what ruled a feed's default out, and to the statements of its files.
func (r Rights) Then(next Rights) Rights {
	if next.Strictness == 0 || next.ForFeeds && (r.OfStatement() != 0 || r.Forbids(next)) {
		return r
	}
	next.Files = max(next.Files, r.Files)
	return next
}

// Forbids reports whether a record's next statement is a looser one that only surfaces
// because this one is gone. A new statement in the same place, or in a better one, is allowed.
func (r Rights) Forbids(next Rights) bool {
	if next.Strictness == 0 || next.Strictness >= r.Strictness {
		return false
	}
	if next.Overrules && r.Outranked&next.Outranked != 0 {
		return true
	}
	// A file that has lost its own statement would take the new one.
	if r.Outranked.Has(next.Strictness) || r.Rank == 0 || next.Files < r.Files {
		return true
	}
	return next.Place() != r.Place() && next.Rank <= r.Rank
}

// Number packs the rights into one number, with the strictness lowest.
func (r Rights) Number() int64 {
	number := int64(r.Strictness) | int64(r.Outranked)<<16 | int64(r.Source)<<32 | int64(r.Rank)<<48 | int64(r.Files)<<57
	if r.ForFeeds {
		number |= forFeedsBit
	}
	if r.Overrules {
		number |= overrulesBit
	}
	return number
}

const (
	overrulesBit = 1 << 55
	forFeedsBit  = 1 << 56
)

// RightsOf unpacks what [Rights.Number] gave.
func RightsOf(number int64) Rights {
	return Rights{
		Strictness: uint16(number), Outranked: strictness.Set(number >> 16), Source: uint16(number >> 32), Rank: uint8(number>>48) & 0x7F,
		Overrules: number&overrulesBit != 0,
		Files:     uint8(number >> 57), ForFeeds: number&forFeedsBit != 0,
	}
}
