package identifier

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"oaisnap/internal/xmltext"
	"oaisnap/pkg/edm/spelling"
	"oaisnap/pkg/report"
)

// Claim is an object that asks for an identifier.
type Claim struct {
	Identifier string // as in its Choice
	IRI        string // "" for a blank node
	Withheld   bool
}

// Grant gives an identifier to the claim with an index.
type Grant struct {
	Identifier string
	Claim      int
}

// Settle gives each identifier to the object with the best claim, and the others
// their IRIs. It returns the grants sorted by identifier; an object that has no
// usable IRI either gets none. The function content tells blank nodes apart, by
// the index of their claim.
func Settle(claims []Claim, owner Owner, content func(claim int) string, tally *report.Tally) []Grant {
	bestFirst := func(i, j int) int {
		a, b := &claims[i], &claims[j]
		if order := cmp.Or(b.strength(owner)-a.strength(owner), cmp.Compare(a.IRI, b.IRI)); order != 0 {
			return order
		}
		return cmp.Or(cmp.Compare(content(i), content(j)), cmp.Compare(i, j))
	}

	asked := make([]Grant, len(claims))
	for i, claim := range claims {
		asked[i] = Grant{Identifier: claim.Identifier, Claim: i}
	}
	slices.SortFunc(asked, byIdentifier)

	var losers []int
	grants := asked[:0]
	for _, next := range asked {
		last := len(grants) - 1
		switch {
		case next.Identifier == "":
			losers = append(losers, next.Claim)
		case last < 0 || grants[last].Identifier != next.Identifier:
			grants = append(grants, next)
		case bestFirst(next.Claim, grants[last].Claim) < 0:
			losers = append(losers, grants[last].Claim)
			grants[last] = next
		default:
			losers = append(losers, next.Claim)
		}
	}
	countDoubtful(claims, grants, tally)
	if len(losers) == 0 {
		return grants
	}
	slices.SortFunc(losers, bestFirst)
	grants = append(grants, grantIRIs(claims, losers, grants, tally)...)
	slices.SortFunc(grants, byIdentifier)
	return grants
}

// countDoubtful counts the published identifiers that are no URIs, and the ARKs that an
// earlier object has in another spelling. All stay, since harvesters may have them already.
func countDoubtful(claims []Claim, grants []Grant, tally *report.Tally) {
	seen := make(map[uint64]struct{}, len(grants)) // A hash takes less room, and a clash costs only a wrong notice.
	for _, grant := range grants {
		claim := &claims[grant.Claim]
		if !claim.Withheld && !strings.Contains(grant.Identifier, ":") {
			tally.Add(report.PlaceOf(claim.IRI), report.BareIdentifier.Of("", grant.Identifier))
		}
		if !spelling.IsARK(grant.Identifier) || claim.Withheld {
			continue
		}
		hash := xxh3.HashString(spelling.Canonical(grant.Identifier))
		if _, isRepeat := seen[hash]; isRepeat {
			tally.Add(report.PlaceOf(claim.IRI), report.SharedIdentifier.Of("", grant.Identifier))
		}
		seen[hash] = struct{}{}
	}
}

func byIdentifier(a, b Grant) int { return strings.Compare(a.Identifier, b.Identifier) }

// strength is how good a right an object has to the identifier that it asks for.
func (c *Claim) strength(owner Owner) int {
	iri, live := owner(c.Identifier)
	switch {
	case live && (iri == c.IRI || iri == Stored(c.IRI)): // A rival has its IRI from the snapshot.
		return 3
	case c.Withheld: // no clone may take the place of its tombstone
		return 2
	case Plain(c.Identifier) == Plain(c.IRI):
		return 1
	}
	return 0
}

// grantIRIs gives the losers their IRIs as identifiers, made to differ from each
// other's and from those of the winners, which are sorted.
func grantIRIs(claims []Claim, losers []int, winners []Grant, tally *report.Tally) (grants []Grant) {
	given := map[string]bool{}
	taken := func(identifier string) bool {
		_, won := slices.BinarySearchFunc(winners, Grant{Identifier: identifier}, byIdentifier)
		return won || given[identifier]
	}
	for _, i := range losers {
		claim := &claims[i]
		identifier := xmltext.URI(claim.IRI)
		for taken(identifier) {
			identifier += "-" + ShortHash(identifier)
		}
		if !isUsable(identifier) {
			tally.Add(fmt.Sprintf("%.200s", report.PlaceOf(claim.IRI)), report.NoIdentifier.Of("", claim.Identifier))
			continue
		}
		given[identifier] = true
		grants = append(grants, Grant{Identifier: identifier, Claim: i})
		if !claim.Withheld {
			tally.Add(claim.IRI, report.SharedIdentifier.Of("", claim.Identifier))
		}
	}
	return grants
}
