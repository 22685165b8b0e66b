package table

import (
	"cmp"
	"path/filepath"
	"strconv"
	"strings"

	"oaisnap/pkg/edm"
	"oaisnap/pkg/source/edmgraph"
	"oaisnap/pkg/source/rdf"
)

// sink takes statements, as a graph's writer does.
type sink interface {
	Begin(file string)
	Add(*rdf.Quad) error
}

// writer turns entries into statements. It keeps the first error.
type writer struct {
	to    sink
	sheet *sheet // of the last entry
	quad  rdf.Quad
	err   error

	values    [][]value // of one entry, by property
	sequences int       // how many have been written, which labels the next
	members   []rdf.Term
}

func term(iri string) rdf.Term { return rdf.Term{Kind: rdf.IRI, Value: []byte(iri)} }

var (
	aggregatedCHO = term(edm.Expand("edm:aggregatedCHO"))
	isPartOf      = term(edm.Expand("dcterms:isPartOf"))
	hasPrivacy    = term(edmgraph.Privacy)
	takenFrom     = term(edmgraph.TakenFrom)
	foundAt       = term(edmgraph.Origin)
	// With this a row can be withheld by its id, whether or not that is published.
	knownAs = term(rdf.Unpublished(edm.Expand("dc:identifier")))
)

// writeRow writes an object, its aggregation, and a sequence for each property whose
// several values have an order.
func (w *writer) writeRow(e *entry, iri, parent string, properties []property) error {
	w.turnTo(e.sheet)
	w.groupByProperty(e.values, properties)

	var ordered [][]value
	addValues := func(p *property, values []value) {
		for _, v := range values {
			w.add(&p.predicate, v)
		}
		if len(values) > 1 && p.keepsOrder {
			w.addTerm(&p.predicate, rdf.Blank, sequenceLabel(w.sequences+len(ordered)), "")
			ordered = append(ordered, values)
		}
	}

	w.setSubject(rdf.IRI, iri)
	w.add(&rdf.Type, value{text: edm.ObjectType, isLink: true})
	w.add(&foundAt, value{text: e.sheet.origin(e.row.number)})
	w.add(&knownAs, value{text: e.id})
	if parent != "" {
		w.add(&isPartOf, value{text: parent, isLink: true})
	}
	for i := range properties {
		if !properties[i].ofAggregation {
			addValues(&properties[i], w.values[i])
		}
	}

	if strings.Contains(iri, "#") { // An IRI has only one fragment.
		w.setSubject(rdf.IRI, iri+"-aggregation")
	} else {
		w.setSubject(rdf.IRI, iri+"#aggregation")
	}
	w.add(&rdf.Type, value{text: edm.AggregationType, isLink: true})
	w.add(&aggregatedCHO, value{text: iri, isLink: true})
	for i := range properties {
		if properties[i].ofAggregation {
			addValues(&properties[i], w.values[i])
		}
	}

	for _, values := range ordered {
		w.setSubject(rdf.Blank, sequenceLabel(w.sequences))
		w.sequences++
		for i, v := range values {
			if i == len(w.members) {
				w.members = append(w.members, rdf.Named("_"+strconv.Itoa(i+1)))
			}
			w.add(&w.members[i], v)
		}
	}
	return w.err
}

// writeEvidence writes a text for the rules about something that is no record, such as a file.
func (w *writer) writeEvidence(s *sheet, name string, predicate *rdf.Term, text string) {
	w.turnTo(s)
	w.setSubject(rdf.IRI, name)
	w.add(predicate, value{text: text})
}

func (w *writer) turnTo(s *sheet) {
	if w.sheet != s {
		w.sheet = s
		name := filepath.Base(s.path)
		w.to.Begin(strings.TrimSuffix(name, filepath.Ext(name)))
	}
}

// groupByProperty fills w.values. A property with room for one value keeps the first.
func (w *writer) groupByProperty(values []value, properties []property) {
	for len(w.values) < len(properties) {
		w.values = append(w.values, nil)
	}
	for i := range w.values {
		w.values[i] = w.values[i][:0]
	}
	for _, v := range values {
		if p := &properties[v.property]; p.takesFirst && len(w.values[v.property]) > 0 {
			v.property = p.unshown
		}
		if v.property != noProperty {
			w.values[v.property] = append(w.values[v.property], v)
		}
	}
}

// sequenceLabel starts with a dash, as the labels that decoders make up do.
func sequenceLabel(n int) string { return "-" + strconv.Itoa(n) }

func (w *writer) setSubject(kind rdf.Kind, name string) {
	w.quad.Subject.Kind = kind
	w.quad.Subject.Value = append(w.quad.Subject.Value[:0], name...)
}

func (w *writer) add(predicate *rdf.Term, v value) {
	if v.isLink {
		w.addTerm(predicate, rdf.IRI, v.text, "")
	} else {
		w.addTerm(predicate, rdf.Literal, v.text, v.language)
	}
	if v.row != "" {
		w.addTerm(&takenFrom, rdf.Literal, edmgraph.Taken(v.row, string(predicate.Value), v.text), "")
	}
}

func (w *writer) addTerm(predicate *rdf.Term, kind rdf.Kind, text, language string) {
	q := &w.quad
	q.Predicate = *predicate
	q.Object.Kind = kind
	q.Object.Value = append(q.Object.Value[:0], text...)
	q.Object.Lang = append(q.Object.Lang[:0], language...)
	w.err = cmp.Or(w.err, w.to.Add(q))
}
