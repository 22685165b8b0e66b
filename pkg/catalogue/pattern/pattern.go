// Package pattern rewrites texts by a regular expression and a template.
package pattern

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Pattern turns a text that a regular expression is found in into another.
type Pattern struct {
	match    *regexp.Regexp
	template string
	within   bool // Each match is replaced, and the rest of the text stays.
}

var groupReference = regexp.MustCompile(`\$(\$|\d+|\{\w+\}|[a-zA-Z_]\w*)`)

// New returns a pattern whose template refers to groups as $1, ${1} or
// ${name}. Unlike in package regexp, $1_a is the first group and then "_a".
func New(match *regexp.Regexp, template string) (*Pattern, error) {
	var err error
	template = groupReference.ReplaceAllStringFunc(template, func(ref string) string {
		if ref == "$$" {
			return ref
		}
		name := strings.Trim(ref, "${}")
		if !hasGroup(match, name) {
			err = fmt.Errorf("%s refers to no group of the pattern; groups are in parentheses, and $$ is a dollar sign", ref)
		}
		return "${" + name + "}"
	})
	return &Pattern{match: match, template: template}, err
}

func hasGroup(match *regexp.Regexp, name string) bool {
	if number, err := strconv.Atoi(name); err == nil {
		return number <= match.NumSubexp()
	}
	return match.SubexpIndex(name) >= 0
}

// Within returns a pattern whose template takes the place of each match, and not of the whole text.
func (p *Pattern) Within() *Pattern {
	return &Pattern{match: p.match, template: p.template, within: true}
}

// IsConstant reports whether the pattern makes the same of every text that it is found in.
func (p *Pattern) IsConstant() bool { return !p.within && !strings.Contains(p.template, "${") }

// Removes reports whether the pattern puts nothing in the place of what it finds.
func (p *Pattern) Removes() bool { return p.template == "" }

// Matches reports whether the pattern is found in a text.
func (p *Pattern) Matches(text string) bool { return p.match.MatchString(text) }

// FirstGroup returns what the first group matches in a text, or the whole match if
// the expression has no groups. It returns "" if the pattern is not found.
func (p *Pattern) FirstGroup(text string) string {
	groups := p.match.FindStringSubmatch(text)
	if groups == nil {
		return ""
	}
	return groups[min(1, len(groups)-1)]
}

// Apply returns the template, filled in from text, if the pattern is found.
func (p *Pattern) Apply(text string) (string, bool) {
	groups := p.match.FindStringSubmatchIndex(text)
	if groups == nil {
		return text, false
	}
	if p.within {
		return p.match.ReplaceAllString(text, p.template), true
	}
	return string(p.match.ExpandString(make([]byte, 0, 128), p.template, text, groups)), true
}
