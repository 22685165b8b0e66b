package config

import (
	"regexp"

	"go.yaml.in/yaml/v3"

	"oaisnap/pkg/catalogue/restrict"
)

type excludeKeys struct {
	File        text   `key:"file"`
	Identifiers []text `key:"identifiers"`
	Sets        []text `key:"sets"`
	Values      []pair `key:"values"`
	Unless      []pair `key:"unless"`
	Inherit     bool   `key:"inherit"`
}

// expectedMark is the comment that lets the exclusions of a line match nothing.
var expectedMark = regexp.MustCompile(`(?i)\s#\s*expected\b`)

// isExpected reports whether the line of a text ends with that comment.
func (l *loader) isExpected(t text) bool {
	return t.line <= len(l.lines) && expectedMark.MatchString(l.lines[t.line-1])
}

// exclude also takes the file's root, since decoding loses the keys that have no value.
func (l *loader) exclude(keys *excludeKeys, open []pair, root *yaml.Node) {
	for _, key := range []string{"file", "unless"} {
		if value := valueAt(root, "exclude", key); value != nil && isBlank(value) {
			l.fail(text{line: value.Line}, "exclude.%s is blank, so it would withhold nothing; give it a value, or remove the line", key)
		}
	}

	l.config.Rules.Catalogue.Restrict = restrict.Rules{
		Identifiers: append(l.listedExclusions(keys.File), l.entries(keys.Identifiers)...),
		Sets:        l.entries(keys.Sets),
		Values:      l.values(keys.Values),
		Unless:      l.values(keys.Unless),
		Open:        l.values(open),
		NoInherit:   !keys.Inherit,
	}
}

func (l *loader) entries(texts []text) (entries []restrict.Entry) {
	for _, t := range texts {
		entries = append(entries, restrict.Entry{Text: l.exclusion(t), Place: l.place(t), Expected: l.isExpected(t)})
	}
	return entries
}

func (l *loader) values(pairs []pair) (values []restrict.Value) {
	for _, p := range pairs {
		predicate := l.predicate(p.key)
		for _, t := range p.values {
			values = append(values, restrict.Value{Predicate: predicate, Text: l.exclusion(t), Place: l.place(t), Expected: l.isExpected(t)})
		}
	}
	return values
}

func (l *loader) exclusion(t text) string {
	if t.value == "" {
		l.fail(t, "an exclusion is blank; give it a value, or remove it")
	}
	return unbracket(t.value)
}

func isBlank(n *yaml.Node) bool { return n.Tag == "!!null" || n.Value == "" && len(n.Content) == 0 }
