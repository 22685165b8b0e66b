// Package edm is the Europeana Data Model: its classes and properties, what each
// property may hold, and the [Record] that is published for one object.
package edm

import (
	"iter"
	"slices"
	"strings"

	"oaisnap/pkg/report"
)

// Record is an object and all that is published with it.
type Record struct {
	Identifier string
	Sets       []SetName // the most specific sets that the record is in
	// Resources are in the order of [Classes], so the object is the first.
	Resources   []Resource
	Aggregation Resource // also in Resources, unless it has no Class
	Extra       Resource // the values of [ExtraProperty] properties, which EDM has no place for
	Modified    int64    // Unix seconds; 0 if the data does not say

	// HasAggregation says that the data has one. Defaults can make one too.
	HasAggregation bool
	// Defaulted lists the properties whose values come from defaults.
	Defaulted []Property

	Problems []report.Problem
}

// SetName is a set as a record names it.
type SetName struct{ Spec, Name string }

// Object returns the edm:ProvidedCHO.
func (r *Record) Object() *Resource { return &r.Resources[0] }

// Values yields a property's values on the object, then on the aggregation.
func (r *Record) Values(p Property) iter.Seq[*Value] {
	return func(yield func(*Value) bool) {
		for _, resource := range [...]*Resource{r.Object(), &r.Aggregation, &r.Extra} {
			values := resource.Get(p)
			for i := range values {
				if !yield(&values[i]) {
					return
				}
			}
		}
	}
}

// Link returns the web address of the object's own page, or "".
func (r *Record) Link() string {
	const longest = 8 << 10 // that proxies pass on in a redirect
	if values := r.Aggregation.Get(IsShownAt); len(values) > 0 && IsHTTP(values[0].Text) && len(values[0].Text) <= longest {
		return values[0].Text
	}
	return ""
}

// Resource is an instance of a class, with its values in the schema's order.
type Resource struct {
	Class  *Class
	IRI    string
	Values []Value
}

// Get returns a property's values.
func (r *Resource) Get(p Property) []Value {
	start := 0
	for start < len(r.Values) && r.Values[start].Property != p {
		start++
	}
	end := start
	for end < len(r.Values) && r.Values[end].Property == p {
		end++
	}
	return r.Values[start:end]
}

// Value is a text or a link that fits its property.
type Value struct {
	Text     string // the IRI, for a link
	Lang     string
	Datatype string
	Source   string  // the graph's name for what a link leads to, before any rewriting
	Labels   *Labels // of what a link leads to, or nil; shared between records
	// ListOrder is negative for a member of an RDF list or container, and rises along the list.
	// It is [Incidental] for a value that comes after all others, and zero for the rest.
	ListOrder int32
	Property  Property
	Link      bool
	NonFiling uint8 // characters at the start of a title that the data marks as passed over in filing
}

// Incidental is the ListOrder of a dc:date that tells what befell an object or its record,
// such as the day of its submission. It never stands for the date of the object.
const Incidental = 1

// Label returns the value as a reader should see it: a link by its target's
// name, in the given language if there is a choice.
func (v *Value) Label(lang string) (text, inLang string) {
	if v.Labels == nil || len(*v.Labels) == 0 {
		return v.Text, v.Lang
	}
	label := v.Labels.In(lang)
	return label.Text, label.Lang
}

// Label is a name for a resource.
type Label struct{ Text, Lang string }

// Labels are the names of one resource.
type Labels []Label

// In returns the label in a language, or else the one with no language, or the
// English one, or the first. If there are no labels, it returns the zero Label.
func (labels Labels) In(lang string) Label {
	for _, wanted := range [...]string{lang, "", "en"} {
		for _, label := range labels {
			if label.Lang == wanted {
				return label
			}
		}
	}
	if len(labels) == 0 {
		return Label{}
	}
	return labels[0]
}

var noResource = &Resource{}

// Part returns one of a finished record's resources, or one with no values if there is no such part.
func (r *Record) Part(class *Class, iri string) *Resource {
	i, found := slices.BinarySearchFunc(r.Resources, Resource{Class: class, IRI: iri}, CompareResources)
	if !found {
		return noResource
	}
	return &r.Resources[i]
}

// CompareResources gives the order of a finished record's resources, which is the schema's.
func CompareResources(a, b Resource) int {
	if a.Class != b.Class {
		return a.Class.Rank - b.Class.Rank
	}
	return strings.Compare(a.IRI, b.IRI)
}

// FirstURL returns the first web address among the links of a property, or "".
func (r *Resource) FirstURL(p Property) string {
	values := r.Get(p)
	for i := range values {
		if values[i].Link && IsHTTP(values[i].Text) {
			return values[i].Text
		}
	}
	return ""
}
