package profile

import (
	"cmp"
	"slices"

	"oaisnap/pkg/report"
	"oaisnap/pkg/source/graph"
	"oaisnap/pkg/source/rdf"
)

// translator writes resources as EDM on one goroutine, one subject at a time.
type translator struct {
	shared *shared
	plan   *plan
	walker *walker
	out    *output
	tally  *report.Tally

	waiting []meeting // linked resources that this goroutine met first

	passed map[graph.Position]standing // the resources that gave the subject values
	// These are of the subject, if it is a record.
	files      map[graph.Position]file
	fileLinks  []fileLink
	statements []value         // of its aggregation
	shown      map[string]bool // by the name of a web resource

	found    []value // reused for each field
	problems []report.Problem

	classNames map[string]string // by IRI
}

func newTranslator(s *shared, w *graph.Writer, tally *report.Tally) *translator {
	t := &translator{shared: s, plan: s.plan, out: newOutput(w), tally: tally, files: map[graph.Position]file{}, shown: map[string]bool{}, classNames: map[string]string{}}
	t.walker = newWalker(s.plan, s.source, s.large)
	t.walker.through = t.passThrough
	return t
}

// visit does some work on a subject, and then writes all that the work links to.
func (t *translator) visit(at graph.Position, work func(*translator)) error {
	t.turnTo(at)
	work(t)
	for len(t.waiting) > 0 {
		next := t.waiting[len(t.waiting)-1]
		t.waiting = t.waiting[:len(t.waiting)-1]
		t.turnTo(next.at)
		t.writeLinked(next)
	}
	return cmp.Or(t.walker.err(), t.out.err)
}

func (t *translator) turnTo(at graph.Position) {
	t.walker.turnTo(at)
	t.passed = nil
	clear(t.files)
	t.fileLinks = t.fileLinks[:0]
	t.statements = t.statements[:0]
	clear(t.shown)
}

func (t *translator) subject() value { return t.walker.start }

// writeFields writes the subject's values for some fields, under a name.
func (t *translator) writeFields(name string, fields []field) {
	for i := range fields {
		f := &fields[i]
		t.found = t.found[:0]
		for _, v := range t.walker.values(f.path, t.subject()) {
			if f.web {
				t.addWebLink(v)
			} else {
				t.addValue(f, v)
			}
		}
		if f.property == edmType && len(t.plan.types) > 0 {
			t.found = t.typeAmong(slices.DeleteFunc(t.found, func(v value) bool { return v.dropped }))
		}

		if f.ofAggregation && f.property == edmRights {
			t.statements = append(t.statements, t.found...)
		}

		published := t.found[:0]
		for _, v := range t.found {
			if v.dropped && !f.structural {
				t.write(name, rdf.Unpublished(f.property), f.property, v)
			} else {
				t.write(name, f.property, f.property, v)
				published = append(published, v)
			}
		}
		// A list gives the order. Its members also stand alone, where later stages look for them.
		t.writeLists(name, f.property, published)
	}
}

func (t *translator) addValue(f *field, v value) {
	// The table of types takes classes, and nothing is published of those.
	if f.property != edmType && t.meet(v, asLinked) == private {
		v.via += v.text + "\n" // A private collection is not even a set.
	}
	if f.ruled {
		t.meet(v, asTerm)
	}
	t.found = append(t.found, v)
}

// addWebLink adds the addresses of a web resource.
func (t *translator) addWebLink(v value) {
	s := t.meet(v, asWebResource)
	if s == record {
		t.found = append(t.found, v)
		return
	}
	if v.kind != rdf.Literal {
		t.markPassed(t.walker.locate(v.text), s) // It is counted when it is written.
	}
	for _, address := range t.addresses(v) {
		if address.via != "" && t.canDescribe(address) {
			t.attach(address)
		}
		t.markShown(v)
		t.found = append(t.found, address)
	}
}

// typeAmong returns the edm:type for some classes or texts, if the table has one.
func (t *translator) typeAmong(values []value) []value {
	for _, row := range t.plan.types {
		for i := range values {
			if row.terms.lists(&values[i]) {
				return append(values[:0], value{text: row.name, kind: rdf.Literal})
			}
		}
	}
	return values[:0]
}
