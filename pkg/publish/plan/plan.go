// Package plan works out what publishing a batch of records would change. A plan is
// a value: the guard judges it, people read it, and publish carries it out. This
// package knows neither RDF nor storage.
//
// Changes are found by content. Modification dates in a triplestore miss a renamed
// place, and a record edited on Monday but published on Tuesday would be stamped too
// early for every harvester.
package plan

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"

	"oaisnap/pkg/oai"
	"oaisnap/pkg/snapshot"
)

// Plan is what a batch changes in one repository.
type Plan struct {
	Batch   Batch
	Changes []Change // sorted by identifier
	Sets    []Set    // all that are or ever were published, sorted by spec

	OldFormats []snapshot.Format
	OldSize    Size

	// HeldForRights lists the records that lost their own rights statement, and would
	// have gone out under a looser default.
	HeldForRights []string
	Falls         []Fall // of those that the ledger has
	// HeldTo has, by identifier, the rights that the others have lost, or may have.
	HeldTo map[string]snapshot.Rights
	// ExportDated counts the records whose later modification date is taken for the
	// time of the export, and does not stamp them.
	ExportDated int
}

// Make compares a batch with the ledger. It changes neither.
func Make(ledger Ledger, batch Batch) (Plan, error) {
	if err := batch.check(); err != nil {
		return Plan{}, err
	}
	c := &comparison{ledger: &ledger, batch: &batch, oldFormats: FormatPlaces(batch.Formats, ledger.Formats)}
	c.heldTo = map[string]snapshot.Rights{}
	c.formatReturns = slices.ContainsFunc(batch.Formats, func(f snapshot.Format) bool { return slices.Contains(ledger.FormerFormats, f.Prefix) })
	for _, name := range ledger.Properties {
		c.newProperties = append(c.newProperties, slices.Index(batch.Properties, name))
	}
	if ledger.Size.Records == 0 {
		c.changes = make([]Change, 0, len(batch.Records))
	}
	if err := eachPair(ledger.Entries, batch.Records, c.compare); err != nil {
		return Plan{}, err
	}
	c.holdNewcomers()
	p := Plan{
		Batch: batch, Changes: c.changes, Sets: mergeSets(ledger.Sets, &batch),
		OldFormats: ledger.Formats, OldSize: ledger.Size, HeldForRights: c.heldForRights, Falls: c.falls, HeldTo: c.heldTo,
	}
	p.ExportDated = stampLaterDates(p.Changes, batch.Records)
	return p, nil
}

// eachPair visits, in order, what the ledger and the batch have under each identifier.
// Either may be nil.
func eachPair(entries iter.Seq2[*snapshot.Entry, error], records []Summary, visit func(*snapshot.Entry, *Summary)) error {
	for old, err := range entries {
		if err != nil {
			return err
		}
		for ; len(records) > 0 && records[0].Identifier < old.Identifier; records = records[1:] {
			visit(nil, &records[0])
		}
		if len(records) > 0 && records[0].Identifier == old.Identifier {
			visit(old, &records[0])
			records = records[1:]
		} else {
			visit(old, nil)
		}
	}
	for i := range records {
		visit(nil, &records[i])
	}
	return nil
}

// Complete returns the plan with a change for every record, given every row of the
// ledger. That is what it takes to make a page without the old one.
func (p Plan) Complete(entries iter.Seq2[*snapshot.Entry, error]) (Plan, error) {
	planned := p.Changes
	p.Changes = nil
	err := eachPair(entries, p.Batch.Records, func(old *snapshot.Entry, record *Summary) {
		kept := Change{Record: record, Old: old}
		if len(planned) > 0 && planned[0].Identifier() == kept.Identifier() {
			p.Changes = append(p.Changes, planned[0])
			planned = planned[1:]
			return
		}
		if old == nil {
			return // It is new, and held for its rights.
		}
		if old.Deleted {
			record = nil // It is held for its rights.
		}
		p.Changes = append(p.Changes, Change{Record: record, Old: lasting(old, record), Stamp: old.Datestamp, rights: old.Rights})
	})
	return p, err
}

// Restamps reports whether some record needs the new datestamp.
func (p *Plan) Restamps() bool {
	return slices.ContainsFunc(p.Changes, func(c Change) bool { return c.Stamp == Pending })
}

// Find returns what happens to a record, or nil if nothing does.
func (p *Plan) Find(identifier string) *Change {
	i, found := slices.BinarySearchFunc(p.Changes, identifier, func(c Change, identifier string) int {
		return strings.Compare(c.Identifier(), identifier)
	})
	if !found {
		return nil
	}
	return &p.Changes[i]
}

// Deletes reports whether a live record becomes a tombstone.
func (p *Plan) Deletes(identifier string) bool {
	c := p.Find(identifier)
	return c != nil && c.Kind == Deleted
}

// mergeSets keeps every published set. One that is gone from the whole catalogue
// loses its description, which may be withheld by now.
func mergeSets(published []Set, batch *Batch) []Set {
	bySpec := map[string]Set{}
	for _, set := range published {
		if batch.Scope.Everywhere {
			set.Description = ""
		}
		bySpec[set.Spec] = set
	}
	for _, set := range batch.Sets {
		if set.Undescribed {
			set.Description = bySpec[set.Spec].Description
		}
		bySpec[set.Spec] = set
	}
	return slices.SortedFunc(maps.Values(bySpec), func(a, b Set) int { return cmp.Compare(a.Spec, b.Spec) })
}

// lasting copies an entry out of its leaf. It shares what it can with the record.
func lasting(old *snapshot.Entry, record *Summary) *snapshot.Entry {
	if record == nil {
		record = new(Summary)
	}
	e := *old
	e.Identifier = sameOrClone(old.Identifier, record.Identifier)
	e.IRI = sameOrClone(old.IRI, record.IRI)
	e.Link = sameOrClone(old.Link, record.Link)
	e.Absences = sameOrClone(old.Absences, record.Absences)
	e.Cause = strings.Clone(old.Cause)
	e.Former = cloneAll(old.Former)
	e.Sets = record.Sets
	if !slices.Equal(old.Sets, record.Sets) {
		e.Sets = cloneAll(old.Sets)
	}
	return &e
}

func sameOrClone(text, other string) string {
	if text == other {
		return other
	}
	return strings.Clone(text)
}

func cloneAll(texts []string) (clones []string) {
	for _, text := range texts {
		clones = append(clones, strings.Clone(text))
	}
	return clones
}

// countBySet counts one more record in each of its sets and their ancestors.
func countBySet(counts map[string]int, sets []string) {
	for _, spec := range oai.WithAncestors(sets) {
		counts[spec]++
	}
}
