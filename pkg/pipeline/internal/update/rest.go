package update

import (
	"context"
	"slices"
	"strings"

	"oaisnap/internal/xmltext"
	"oaisnap/pkg/catalogue"
	"oaisnap/pkg/catalogue/identifier"
	"oaisnap/pkg/catalogue/sets"
	"oaisnap/pkg/publish/plan"
	"oaisnap/pkg/publish/previous"
)

// Rest is the published records that an update leaves alone.
type Rest struct {
	Old       *previous.Snapshot
	WholeSets []string // as a person named them
	// Scope has the sets of which the update holds every record.
	Scope plan.Scope
}

// NewRest takes the snapshot that is updated, and the names of the sets that the update holds whole.
func NewRest(old *previous.Snapshot, wholeSets []string) *Rest {
	r := &Rest{Old: old, WholeSets: wholeSets}
	for _, name := range wholeSets {
		r.Scope.Sets = append(r.Scope.Sets, SetsMeant(old, name)...)
	}
	return r
}

// LiveSets returns the setSpecs that have records.
func (r *Rest) LiveSets() map[string]bool {
	live := map[string]bool{}
	for _, set := range r.Old.Repository("").Sets {
		live[set.Spec] = set.Pages.Total().Live() > 0
	}
	return live
}

// Rivals returns the claims of the records that keep an identifier which the update's
// objects ask for, or might fall back on.
func (r *Rest) Rivals(ctx context.Context, claims []identifier.Claim) (rivals []identifier.Claim, err error) {
	wanted := make([]string, 0, 2*len(claims))
	iris := make([]string, 0, len(claims))
	for _, claim := range claims {
		wanted = append(wanted, claim.Identifier, xmltext.URI(claim.IRI))
		iris = append(iris, identifier.Stored(claim.IRI))
	}
	slices.Sort(iris)
	for e, err := range r.Old.Repository("").EntriesOf(ctx, wanted) {
		if err != nil {
			return nil, previous.LostHistory(err)
		}
		_, inUpdate := slices.BinarySearch(iris, e.IRI)
		if !e.Deleted && !inUpdate && !r.Scope.Covers(e.Sets) {
			rivals = append(rivals, identifier.Claim{Identifier: strings.Clone(e.Identifier), IRI: strings.Clone(e.IRI)})
		}
	}
	return rivals, nil
}

// Superseded returns the identifiers under which the update's objects are live, and which
// no object has any more.
func (r *Rest) Superseded(ctx context.Context, c *catalogue.Catalogue) (removals []plan.Removal, err error) {
	var iris, identifiers []string
	for _, o := range c.Objects {
		identifiers = append(identifiers, o.Identifier)
		if o.IRI != "" {
			iris = append(iris, identifier.Stored(o.IRI))
		}
	}
	slices.Sort(identifiers)
	live, err := r.Old.LiveByIRI(ctx, iris)
	for _, old := range live {
		if _, inUse := slices.BinarySearch(identifiers, old); !inUse {
			removals = append(removals, plan.Removal{Identifier: old, Reason: plan.Absent})
		}
	}
	return removals, err
}

// SetsMeant returns the setSpecs of the published sets that a person may mean by a name.
func SetsMeant(old *previous.Snapshot, name string) []string {
	history := sets.History{Hash: old.Root.Memory.Hash}
	for _, set := range old.Repository("").Sets {
		history.Sets = append(history.Sets, sets.Set{Spec: set.Spec, Name: set.Name, Key: set.Source})
	}
	return sets.Published(history).Meant(name)
}
