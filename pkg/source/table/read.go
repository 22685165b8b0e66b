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
	"unicode"

	"github.com/zeebo/xxh3"

	"oaisnap/pkg/edm"
	"oaisnap/pkg/report"
	"oaisnap/pkg/source/edmgraph"
)

// shared is what all tables of a build have in common.
type shared struct {
	tally  *report.Tally
	out    *writer
	faults []error

	objects   map[xxh3.Uint128]rowPlace // by the hash of the IRI
	parents   map[string]string         // the first cell that names each, by the IRI
	unmatched map[string][]addition     // the added rows that no row of their own table has taken, by the IRI
	inWords   map[string]claim          // of the files whose rows speak of rights and have no statement, by address
}

// reader reads one table, with those that add to it.
type reader struct {
	*shared
	main       *Table
	properties []property            // of all those
	sheets     map[string]bool       // the names of theirs
	added      map[string][]addition // by the IRI of their record
	above      map[string]rowPlace   // the rows over the headers of added tables, in the same way
}

// rowPlace finds a row again after its cells are gone.
type rowPlace struct {
	sheet  *sheet
	number int
}

// Read gives the statements of some tables to a graph's writer, and counts their problems.
// Its error names each faulty row, up to a limit.
func Read(ctx context.Context, tables []Table, to sink, tally *report.Tally) error {
	r := &shared{
		tally: tally, out: &writer{to: to}, objects: map[xxh3.Uint128]rowPlace{}, parents: map[string]string{},
		unmatched: map[string][]addition{}, inWords: map[string]claim{},
	}
	if err := r.readTables(ctx, tables); err != nil {
		return errors.Join(append(r.faults, err)...)
	}
	// A part is withheld with its whole, so one that has lost its whole is not safe to publish.
	for _, iri := range slices.Sorted(maps.Keys(r.parents)) {
		if _, found := r.objects[xxh3.HashString128(iri)]; !found && len(r.faults) < maxFaults {
			r.fault(r.parents[iri], "no row has the id of this parent; correct it, or empty the cell")
		}
	}
	for _, iri := range slices.Sorted(maps.Keys(r.unmatched)) {
		other, found := r.objects[xxh3.HashString128(iri)]
		for _, a := range r.unmatched[iri] {
			switch {
			case found && other.sheet.readWith[a.sheet.name()]: // That table has taken it.
			case found && a.mayRestrict && len(r.faults) < maxFaults:
				r.fault(a.sheet.place(a.number), "this row may restrict %q, which is in another table, at %s; name this file under that table's add too",
					a.id, other.sheet.place(other.number))
			default:
				r.tally.Add(a.sheet.origin(a.number), report.UnmatchedRow.Of("", a.id))
			}
		}
	}
	return errors.Join(r.faults...)
}

// readTables reads all added rows first, since what they say of a file holds for any record that shows it.
func (r *shared) readTables(ctx context.Context, tables []Table) error {
	readers := make([]reader, len(tables))
	for i := range tables {
		readers[i] = reader{shared: r, main: &tables[i], sheets: map[string]bool{}, added: map[string][]addition{}, above: map[string]rowPlace{}}
		for number := range tables[i].Added {
			if err := readers[i].readAdded(ctx, number); err != nil {
				return err
			}
		}
	}
	for i := range readers {
		if err := readers[i].readMain(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (r *shared) fault(place, message string, args ...any) {
	text := place + ": " + fmt.Sprintf(message, args...)
	isRepeat := func(fault error) bool { return fault.Error() == text } // A file may be added twice.
	if !slices.ContainsFunc(r.faults[:min(len(r.faults), maxFaults)], isRepeat) {
		r.faults = append(r.faults, errors.New(text))
	}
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

// onAggregation returns a value for one of [edmgraph]'s predicates that say all by themselves.
func (r *reader) onAggregation(evidence string) value {
	number := r.propertyNumber(evidence)
	r.properties[number].ofAggregation = true
	return value{property: number, text: "yes"}
}

// readMain streams the table's own rows past those that add to them.
func (r *reader) readMain(ctx context.Context) error {
	t, added := r.main, r.added
	resembled := map[string]string{} // the id of a row, by the loose forms of an added one
	for _, rows := range added {
		resembled[looseID(rows)] = ""
	}

	err := r.eachEntry(ctx, t, func(e *entry) error {
		iri := rowIRI(e.id, t.Base)
		key := xxh3.HashString128(iri)
		if first, taken := r.objects[key]; taken {
			r.fault(e.sheet.placeOf(e.row, t.ID), "the id %q is also that of %s; give each row its own", e.id, first.sheet.place(first.number))
			return nil
		}
		r.objects[key] = rowPlace{e.sheet, e.row.number}
		if lost, found := r.above[iri]; found {
			r.fault(lost.sheet.place(lost.number), standsAboveHeader)
		}

		parent := ""
		if e.parent != "" && e.parent != e.id {
			parent = rowIRI(e.parent, t.Base)
			if r.parents[parent] == "" {
				r.parents[parent] = e.sheet.placeOf(e.row, t.Parent)
			}
		}
		for i := 0; len(resembled) > 0 && i < len(looseForms); i++ {
			loose := looseForms[i](e.id)
			if _, found := resembled[loose]; found {
				resembled[strings.Clone(loose)] = strings.Clone(e.id)
			}
		}
		additions := added[iri]
		delete(added, iri)
		slices.SortFunc(additions, func(a, b addition) int { return cmp.Or(a.table-b.table, cmp.Compare(a.order, b.order)) })
		e.values = r.withAdditions(e.values, additions)
		return r.out.writeRow(e, iri, parent, r.properties)
	})

	for _, iri := range slices.Sorted(maps.Keys(added)) {
		first := added[iri][0]
		if meant := resembled[looseID(added[iri])]; meant != "" && len(r.faults) < maxFaults {
			r.fault(first.sheet.place(first.number), "no row has the id %q, but one has %q; write both the same way", first.id, meant)
		}
		r.unmatched[iri] = append(r.unmatched[iri], added[iri]...)
	}
	return err
}

// withAdditions appends the values of some rows, in their order, to a record's. A closed row's files come
// along only if the record's thumbnail may show them. It does not if a row that ranks earlier has the main file, or if
// the thumbnail will be that of an open row's file.
func (r *reader) withAdditions(values []value, additions []addition) []value {
	has := func(values []value, p edm.Property) bool {
		return slices.ContainsFunc(values, func(v value) bool { return r.properties[v.property].Property == p })
	}
	anyBringsBoth := slices.ContainsFunc(additions, func(a addition) bool {
		return has(a.values, edm.Thumbnail) && (has(a.values, edm.IsShownBy) || has(a.values, edm.HasView))
	})
	hasMainFile := has(values, edm.IsShownBy)
	hasThumbnail := has(values, edm.Thumbnail)
	values = r.withLimitsOfLicences(values, additions)
	isMainFileSettled := hasMainFile
	for i, a := range additions {
		// Where only their values order two rows, either may have the file that the thumbnail shows.
		if i > 0 && (additions[i-1].isRanked || additions[i-1].table != a.table) {
			isMainFileSettled = hasMainFile
		}
		isView := hasMainFile && !has(a.values, edm.IsShownBy)
		if a.isClosed && (isMainFileSettled || isView || anyBringsBoth && !hasThumbnail) && slices.ContainsFunc(a.values, r.isFile) {
			a.values = append(slices.DeleteFunc(a.values, r.isFile), r.onAggregation(edmgraph.HasClosedFile))
		}
		hasMainFile = hasMainFile || has(a.values, edm.IsShownBy)
		hasThumbnail = hasThumbnail || has(a.values, edm.Thumbnail)
		values = append(values, a.values...)
	}
	return values
}

// looseForms give the same for ids that differ only in what spreadsheets lose, and then also in what people mistype.
var looseForms = [...]func(id string) string{
	func(id string) string { return strings.ToLower(strings.TrimLeft(id, "0")) },
	func(id string) string {
		if strings.Contains(id, ".") {
			id = strings.TrimRight(id, "0")
		}
		words := strings.FieldsFunc(digits.ReplaceAllStringFunc(id, withLength), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		return " " + strings.ToLower(strings.Join(words, ""))
	},
}

// looseID returns a loose form of the id of some added rows, and the looser if they may restrict their record.
func looseID(rows []addition) string {
	if slices.ContainsFunc(rows, func(a addition) bool { return a.mayRestrict }) {
		return looseForms[1](rows[0].id)
	}
	return looseForms[0](rows[0].id)
}

// addition is a row of an added table.
type addition struct {
	rowPlace
	id          string
	table       int
	order       string
	values      []value
	ofFiles     claim // what it says of the rights of its files
	isRanked    bool  // It has a value in the order column.
	isClosed    bool
	mayRestrict bool
}

var digits = regexp.MustCompile(`\d+`)

// readAdded reads an added table into lists by the IRI of their record. Rows go by the order column, with empty
// cells last, and then by their values. Where they stand in the file never counts.
func (r *reader) readAdded(ctx context.Context, number int) error {
	return r.eachEntry(ctx, &r.main.Added[number], func(e *entry) error {
		a := addition{rowPlace: rowPlace{e.sheet, e.row.number}, id: strings.Clone(e.id), table: number, values: slices.Clone(e.values)}
		a.isRanked = e.order != ""
		a.isClosed = e.isClosed
		a.ofFiles = r.markFileRights(e)
		a.mayRestrict = slices.ContainsFunc(e.values, func(v value) bool { return r.properties[v.property].mayRestrict || e.isClosed && r.isFile(v) })
		key := cmp.Or(e.order, "\U0010FFFF")
		if a.isClosed && e.order != "" {
			key += "\x01" // It follows the open rows of its rank, as a master does its public copy.
		}
		for i, v := range a.values {
			a.values[i].text = strings.Clone(v.text) // The rest of the row need not stay in memory.
			key += "\x00" + v.text + "\x00" + r.properties[v.property].String() + v.language
		}
		a.order = digits.ReplaceAllStringFunc(key, withLength) + key
		iri := rowIRI(a.id, r.main.Base)
		r.added[iri] = append(r.added[iri], a)
		return nil
	})
}

// withLength puts its length before a number, so that p2 sorts before p10.
func withLength(number string) string {
	number = strings.TrimLeft(number, "0")
	return fmt.Sprintf("%02d%s", len(number), number)
}
