package config

import (
	"fmt"
	"maps"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"oaisnap/pkg/edm"
	"oaisnap/pkg/oai"
	"oaisnap/pkg/source/edmgraph"
)

// loader makes a Config from a file. It keeps the first error and goes on with
// zero values, so that its steps need not each check.
type loader struct {
	columns     map[string]string // the predicates of unpublished columns, by their folded headings
	config      *Config
	path        string
	lines       []string // of the file
	prefixes    map[string]string
	formatNames map[string]string // what the file calls each format so far, by its prefix in lower case
	err         error
}

func newLoader(path string, config *Config) *loader {
	return &loader{config: config, path: path, prefixes: maps.Clone(edm.Namespaces)}
}

func (l *loader) place(at text) string { return l.path + ":" + strconv.Itoa(at.line) }

func (l *loader) fail(at text, message string, args ...any) {
	l.keep(fmt.Errorf("%s: %s", l.place(at), fmt.Sprintf(message, args...)))
}

// check gives a place to an error that has none, if there is an error.
func (l *loader) check(at text, err error) {
	if err != nil {
		l.fail(at, "%v", err)
	}
}

// keep remembers an error that has its own place.
func (l *loader) keep(err error) {
	if l.err == nil {
		l.err = err
	}
}

// resolve makes a path relative to the configuration file.
func (l *loader) resolve(path text) string {
	if path.value == "" {
		l.fail(path, "the path is empty")
	}
	if filepath.IsAbs(path.value) || path.value == "-" || strings.Contains(path.value, "://") {
		return path.value
	}
	return filepath.Join(filepath.Dir(l.path), path.value)
}

// choose returns the index of a word among the choices, or -1 after an error.
func (l *loader) choose(word text, what string, choices []string) int {
	i := slices.Index(choices, word.value)
	if i < 0 {
		l.fail(word, "unknown %s %q; %s", what, word.value, suggest(word.value, choices))
	}
	return i
}

func (l *loader) only(p pair) text {
	if len(p.values) > 1 {
		l.fail(p.key, "%s takes one value", p.key.value)
	}
	return p.values[0]
}

var absoluteIRI = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9+.-]*:[^\s<>"]*$`)

func unbracket(s string) string {
	if strings.HasPrefix(s, "<") && strings.HasSuffix(s, ">") {
		return s[1 : len(s)-1]
	}
	return s
}

func (l *loader) iri(t text, what string) string {
	iri := unbracket(t.value)
	if !absoluteIRI.MatchString(iri) {
		l.fail(t, "%s must be an absolute IRI, not %q", what, t.value)
	}
	return iri
}

func (l *loader) bindPrefixes(pairs []pair) {
	for _, p := range pairs {
		l.prefixes[strings.TrimSuffix(p.key.value, ":")] = l.iri(l.only(p), "the namespace of "+p.key.value)
	}
}

// expand returns the IRI of a property that is written with a prefix or whole.
func (l *loader) expand(name string) (string, error) {
	prefix, local, hasColon := strings.Cut(name, ":")
	iri := unbracket(name)
	switch {
	case hasColon && l.prefixes[prefix] != "":
		return l.prefixes[prefix] + local, nil
	case iri != name, strings.ContainsAny(local, "/:"):
		return iri, nil
	case hasColon:
		return "", fmt.Errorf("the prefix of %s is not known; bind it under prefixes, or write the whole IRI", name)
	}
	return "", fmt.Errorf("%q is no property; write one as dc:title, or as a whole IRI", name)
}

func (l *loader) predicate(name text) string {
	iri, err := l.expand(name.value)
	l.check(name, err)
	if heading, isColumn := strings.CutPrefix(iri, edmgraph.Column); isColumn {
		return l.column(name, heading)
	}
	return iri
}

// property returns a property that one of the classes has.
func (l *loader) property(name text, classes ...*edm.Class) edm.Property {
	wanted := edm.Compact(l.predicate(name))
	var names []string
	for _, class := range classes {
		for p := range class.Properties() {
			if p.String() == wanted {
				return p
			}
			names = append(names, p.String())
		}
	}
	l.fail(name, "%s is not a property that EDM has here; %s", name.value, suggest(wanted, names))
	return 0
}

func (l *loader) url(t text) string {
	u, err := url.Parse(t.value)
	if err != nil || !edm.IsHTTP(t.value) || u.Host == "" || !oai.ValidURI(t.value) {
		l.fail(t, "%q is not an http or https URL", t.value)
	} else if u.User != nil {
		l.fail(t, "this URL is published, so it must not hold a user or a password")
	}
	return t.value
}

var languageTag = regexp.MustCompile(`^[a-z]{2,3}(-|$)`)

// language returns a language tag in its usual letter case.
func (l *loader) language(t text) string {
	tag := edm.LanguageTag(t.value)
	if !languageTag.MatchString(tag) {
		l.fail(t, "%q is no language tag; write one such as en, nl or pt-BR", t.value)
	}
	return tag
}

// expression returns a regular expression, or nil after an error.
func (l *loader) expression(t text) *regexp.Regexp {
	expression, err := regexp.Compile(t.value)
	l.check(t, err)
	return expression
}

// publishedProperty is property for a rule that works on what is published. There, dcterms:title has become dc:title.
func (l *loader) publishedProperty(name text, classes ...*edm.Class) edm.Property {
	return l.property(text{edm.MainTwin(l.predicate(name)), name.line}, classes...)
}

// valuesOf returns what some texts say, without any angle brackets.
func valuesOf(texts []text) (values []string) {
	for _, t := range texts {
		values = append(values, unbracket(t.value))
	}
	return values
}
