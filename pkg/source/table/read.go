package table

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"oaisnap/pkg/report"
)

// reader has what all tables of a build share.
type reader struct {
	tally      *report.Tally
	out        *writer
	properties []property // of the table that is being read, and of those that add to it
	faults     []error

	objects map[xxh3.Uint128]rowPlace // by the hash of the IRI
	parents map[string]string         // the first cell that names each, by the IRI
}

// rowPlace finds a row again after its cells are gone.
type rowPlace struct {
	sheet  *sheet
	number int
}

// Read gives the statements of some tables to a graph's writer, and counts their problems.
// Its error names each faulty row, up to a limit.
func Read(ctx context.Context, tables []Table, to sink, tally *report.Tally) error {
	r := &reader{tally: tally, out: &writer{to: to}, objects: map[xxh3.Uint128]rowPlace{}, parents: map[string]string{}}
	for i := range tables {
		if err := r.readTable(ctx, &tables[i]); err != nil {
			return errors.Join(append(r.faults, err)...)
		}
	}
	// A part is withheld with its whole, so one that has lost its whole is not safe to publish.
	for _, iri := range slices.Sorted(maps.Keys(r.parents)) {
		if _, found := r.objects[xxh3.HashString128(iri)]; !found && len(r.faults) < maxFaults {
			r.fault(r.parents[iri], "no row has the id of this parent; correct it, or empty the cell")
		}
	}
	return errors.Join(r.faults...)
}

func (r *reader) fault(place, message string, args ...any) {
	r.faults = append(r.faults, fmt.Errorf("%s: %s", place, fmt.Sprintf(message, args...)))
}

// propertyNumber returns the index of a predicate among the properties, and adds it if it is new.
func (r *reader) propertyNumber(predicate string) int {
	i := slices.IndexFunc(r.properties, func(p property) bool { return string(p.predicate.Value) == predicate })
	if i < 0 {
		i = len(r.properties)
		r.properties = append(r.properties, newProperty(predicate))
	}
	return i
}

// readTable streams a table's rows past those that add to them, which it holds in memory.
func (r *reader) readTable(ctx context.Context, t *Table) error {
	r.properties = nil
	added := map[string][]addition{}
	for i := range t.Added {
		if err := r.readAdded(ctx, &t.Added[i], i, added); err != nil {
			return err
		}
	}

	resembled := map[string]string{} // the id of a row, by the loose form of an added one
	for id := range added {
		resembled[looseID(id)] = ""
	}

	err := r.eachEntry(ctx, t, func(e *entry) error {
		iri := rowIRI(e.id, t.Base)
		key := xxh3.HashString128(iri)
		if first, taken := r.objects[key]; taken {
			r.fault(e.sheet.placeOf(e.row, t.ID), "the id %q is also that of %s; give each row its own", e.id, first.sheet.place(first.number))
			return nil
		}
		r.objects[key] = rowPlace{e.sheet, e.row.number}

		parent := ""
		if e.parent != "" && e.parent != e.id {
			parent = rowIRI(e.parent, t.Base)
			if r.parents[parent] == "" {
				r.parents[parent] = e.sheet.placeOf(e.row, t.Parent)
			}
		}
		loose := looseID(e.id)
		if _, found := resembled[loose]; found {
			resembled[strings.Clone(loose)] = strings.Clone(e.id)
		}
		additions := added[e.id]
		delete(added, e.id)
		slices.SortFunc(additions, func(a, b addition) int { return cmp.Or(a.table-b.table, cmp.Compare(a.order, b.order)) })
		for _, a := range additions {
			e.values = append(e.values, a.values...)
		}
		return r.out.writeRow(e, iri, parent, r.properties)
	})

	for _, id := range slices.Sorted(maps.Keys(added)) {
		// The row may be the one that restricts its record.
		if meant := resembled[looseID(id)]; meant != "" && len(r.faults) < maxFaults {
			first := added[id][0]
			r.fault(first.sheet.place(first.number), "no row has the id %q, but one has %q; write both the same way", id, meant)
		}
		for _, a := range added[id] {
			r.tally.Add(a.sheet.origin(a.number), report.UnmatchedRow.Of("", id))
		}
	}
	return err
}

// looseID is the same for ids that differ only in letter case and leading zeros, which spreadsheets lose.
func looseID(id string) string { return strings.ToLower(strings.TrimLeft(id, "0")) }

// addition is a row of an added table.
type addition struct {
	rowPlace
	table  int
	order  string
	values []value
}

var digits = regexp.MustCompile(`\d+`)

// readAdded reads an added table into lists by id. Rows go by the order column, with empty
// cells last, and then by their values. Where they stand in the file never counts.
func (r *reader) readAdded(ctx context.Context, t *Table, number int, added map[string][]addition) error {
	return r.eachEntry(ctx, t, func(e *entry) error {
		a := addition{rowPlace: rowPlace{e.sheet, e.row.number}, table: number, values: slices.Clone(e.values)}
		key := cmp.Or(e.order, "\U0010FFFF")
		for i, v := range a.values {
			a.values[i].text = strings.Clone(v.text) // The rest of the row need not stay in memory.
			key += "\x00" + v.text + "\x00" + r.properties[v.property].String() + v.language
		}
		a.order = digits.ReplaceAllStringFunc(key, withLength) + key
		id := strings.Clone(e.id)
		added[id] = append(added[id], a)
		return nil
	})
}

// withLength puts its length before a number, so that p2 sorts before p10.
func withLength(number string) string {
	number = strings.TrimLeft(number, "0")
	return fmt.Sprintf("%02d%s", len(number), number)
}
