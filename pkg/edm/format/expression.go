package format

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"oaisnap/pkg/edm"
	"oaisnap/pkg/edm/format/marc"
)

// expression is a list of names, as in "dc:title dc:rights|url". Its values are
// those of the first name, then of the second, and so on.
type expression []term

// term is a name, with the filters that follow it.
type term struct {
	source  source
	filters []filter
}

// source appends the values that a name stands for.
type source func(dst []value, f *filler, current *value) []value

// filter returns the text that stands in place of a value's own, or "" to pass the value over.
type filter func(v *value) string

var filters = map[string]filter{
	"url":      asURL,
	"words":    asWords,
	"language": func(v *value) string { return marc.Language(v.text) },
	"isbn":     func(v *value) string { return marc.ISBN(v.text) },
	"issn":     func(v *value) string { return marc.ISSN(v.text) },
	"orcid":    asORCID,
}

// asURL gives the web address that a value is, and never its label.
func asURL(v *value) string {
	switch {
	case edm.IsHTTP(v.link):
		return v.link
	case v.link == "" && edm.IsHTTP(v.text) && !strings.ContainsAny(v.text, " \t\n\r"):
		return v.text
	}
	return ""
}

// asORCID gives the link of a name that leads to a person's ORCID iD.
func asORCID(v *value) string {
	if _, address, _ := strings.Cut(v.link, "://"); strings.HasPrefix(address, "orcid.org/") {
		return v.link
	}
	return ""
}

// asWords passes over a link that has no label.
func asWords(v *value) string {
	if v.text == v.link {
		return ""
	}
	return v.text
}

// evaluate puts an expression's values on the stack, and returns them.
func (f *filler) evaluate(e expression, current *value) []value {
	start := len(f.stack)
	for _, t := range e {
		termStart := len(f.stack)
		f.stack = t.source(f.stack, f, current)
		for _, apply := range t.filters {
			kept := f.stack[:termStart]
			for i := termStart; i < len(f.stack); i++ {
				v := &f.stack[i]
				if text := apply(v); text != v.text {
					v.text = text
					v.lang = "" // That was the language of the text before.
				}
				if v.text != "" {
					kept = append(kept, *v)
				}
			}
			f.stack = kept
		}
	}
	return f.stack[start:]
}

// parseExpression is told whether the expression stands inside a loop.
func parseExpression(written string, inLoop bool, lookup Lookup) (expression, error) {
	var e expression
	for word := range strings.FieldsSeq(written) {
		parts := strings.Split(word, "|")
		name := parts[0]
		if strings.HasPrefix(name, ".") && !inLoop {
			return nil, fmt.Errorf("%s has a value only inside t:each or t:rest", name)
		}
		named, err := sourceNamed(name, lookup)
		if err != nil {
			return nil, err
		}
		t := term{source: named}
		for _, filterName := range parts[1:] {
			apply, known := filters[filterName]
			if !known {
				return nil, fmt.Errorf("%q is not a filter; those are %s", filterName, strings.Join(slices.Sorted(maps.Keys(filters)), ", "))
			}
			t.filters = append(t.filters, apply)
		}
		e = append(e, t)
	}
	if e == nil {
		return nil, errMissingName
	}
	return e, nil
}

var errMissingName = errors.New("a name is missing")
