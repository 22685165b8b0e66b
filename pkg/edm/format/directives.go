package format

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// directiveOrder is the order in which an element's t: attributes take effect,
// whatever their order in the template.
var directiveOrder = []string{"each", "rest", "only", "except", "if", "unless", "require", "lines"}

var errDirective = errors.New("an element takes t:if, t:unless, and either t:each or t:rest, with t:only and t:except; " +
	"the root takes t:require and t:lines in place of those")

// directives applies an element's t: attributes, which come by their local names.
// If the element is repeated, its scope comes to be inside a loop.
func (c *compiler) directives(e *element, directives map[string]string, s *scope) error {
	for _, name := range slices.Sorted(maps.Keys(directives)) {
		if !slices.Contains(directiveOrder, name) {
			return fmt.Errorf("t:%s: %w", name, errDirective)
		}
	}
	outer := *s
	for _, name := range directiveOrder {
		text, given := directives[name]
		if !given {
			continue
		}
		var err error
		switch isRoot := s.isRoot(); {
		case !isRoot && e.loop == nil && (name == "each" || name == "rest"):
			e.loop = &loop{skipFirst: name == "rest"}
			e.loop.over, err = parseExpression(text, outer.inLoop, c.lookup)
			s.inLoop = true
		case e.loop != nil && name == "only":
			e.loop.only, err = parseExpression(text, outer.inLoop, c.lookup)
		case e.loop != nil && name == "except":
			e.loop.except, err = parseExpression(text, outer.inLoop, c.lookup)
		case name == "if":
			e.when, err = c.condition(text, *s)
		case name == "unless":
			e.unless, err = c.condition(text, *s)
		case isRoot && name == "require":
			for word := range strings.FieldsSeq(text) {
				required, wrong := c.condition(word, *s)
				c.template.require = append(c.template.require, required)
				err = cmp.Or(err, wrong)
			}
		case isRoot && name == "lines" && text == "join":
			c.template.joinLines = true
		case isRoot && name == "lines":
			err = fmt.Errorf(`the only value is "join", not %q`, text)
		default:
			err = errDirective
		}
		if err != nil {
			return fmt.Errorf("t:%s: %w", name, err)
		}
	}
	return nil
}

// condition reads "NAMES" or "NAMES=X|Y".
func (c *compiler) condition(text string, s scope) (*condition, error) {
	names, wanted, compares := strings.Cut(text, "=")
	parsed, err := parseExpression(names, s.inLoop, c.lookup)
	if err != nil {
		return nil, err
	}
	result := &condition{written: text, expression: parsed}
	if compares {
		result.wanted = strings.Split(strings.TrimSpace(wanted), "|")
	}
	return result, nil
}
