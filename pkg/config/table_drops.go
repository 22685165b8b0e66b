package config

import (
	"fmt"
	"slices"

	"oaisnap/pkg/catalogue/restrict"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/source/table"
)

// checkDroppedColumns refuses a drop with a condition that would leave the text of its column in another property.
// An id names its record anyway, and a file's name may well give both a closed file and its open thumbnail.
func (l *loader) checkDroppedColumns(t *table.Table) {
	drops := l.config.Rules.Catalogue.Restrict.Drops
	for _, drop := range drops {
		for _, dropped := range t.Fields {
			holds := edm.PropertyOf(dropped.Predicate).Range()
			if !l.takes(drop, dropped) || holds != nil && !holds.Text || dropped.Reads(t.ID) || dropped.Match != nil {
				continue
			}
			for _, other := range t.Fields {
				isPublished := !l.config.Rules.Predicate(other.Predicate).Dropped
				isDroppedToo := func(d restrict.Drop) bool { return l.takes(d, other) }
				if other.Reads(dropped.From) && isPublished && other.Match == nil && !slices.ContainsFunc(drops, isDroppedToo) {
					l.keep(fmt.Errorf("%s: this drops %s, but its column %q also fills %s; drop that too, or take the column out of it",
						drop.Condition.Place, edm.Compact(dropped.Predicate), dropped.From, edm.Compact(other.Predicate)))
				}
			}
		}
	}
}

// takes reports whether a drop takes the values of a field.
func (l *loader) takes(drop restrict.Drop, f table.Field) bool {
	return l.config.Rules.Predicate(f.Predicate).IsBarredBy(drop.Predicates)
}
