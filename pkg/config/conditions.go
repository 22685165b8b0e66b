package config

import (
	"slices"

	"go.yaml.in/yaml/v3"

	"oaisnap/pkg/catalogue"
	"oaisnap/pkg/catalogue/condition"
	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/catalogue/sets"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/edm/spelling"
)

// limit is the keys when and unless, which may stand among those of a mapping rule.
type limit struct {
	when, unless []pair
	at           text // the first of the two keys, if there is one
}

// cut reads the two keys, and returns the rule without them.
func (keys *limit) cut(l *loader, rule *yaml.Node, path string) *yaml.Node {
	rest := *rule
	rest.Content = nil
	tests := map[string]*[]pair{"when": &keys.when, "unless": &keys.unless}
	l.eachKey(rule, path, func(key text, value *yaml.Node) {
		test := tests[key.value]
		if test == nil {
			rest.Content = append(rest.Content, &yaml.Node{Value: key.value, Line: key.line}, value)
			return
		}
		decodeInto(l, value, test, path+"."+key.value)
		if len(*test) == 0 {
			l.fail(key, "%s needs sets, or a property and its values, indented under it", key.value)
		}
		if !keys.at.given() {
			keys.at = key
		}
	})
	return &rest
}

// limitedKeys is a map from properties to values, for all records or for some.
type limitedKeys struct {
	pairs []pair
	limit limit
}

func (keys *limitedKeys) decode(l *loader, n *yaml.Node, path string) {
	decodeInto(l, keys.limit.cut(l, n, path), &keys.pairs, path)
	if len(keys.pairs) == 0 && keys.limit.at.given() {
		l.fail(keys.limit.at, "this condition limits nothing; put the properties beside %s, not under it or after another dash", keys.limit.at.value)
	}
}

// limitedFirst puts the rules for some records before those for all, so that they win.
func limitedFirst(rules []limitedKeys) []limitedKeys {
	general := slices.DeleteFunc(slices.Clone(rules), func(keys limitedKeys) bool { return keys.limit.at.given() })
	limited := slices.DeleteFunc(slices.Clone(rules), func(keys limitedKeys) bool { return !keys.limit.at.given() })
	return append(limited, general...)
}

// condition returns the condition of a rule that keeps nothing back, or nil if the rule is for all records.
func (l *loader) condition(keys limit) *condition.Condition {
	if !keys.at.given() {
		return nil
	}
	return l.register(&condition.Condition{When: l.test(keys.when, index.Some), Unless: l.test(keys.unless, index.Some), Place: l.place(keys.at)})
}

// protection returns the condition of a rule that keeps something back. A record meets it when in doubt.
func (l *loader) protection(keys limit) *condition.Condition {
	if !keys.at.given() {
		return nil
	}
	return l.register(&condition.Condition{
		When: l.test(keys.when, index.Closing), Unless: l.test(keys.unless, index.Opening), Protects: true, Place: l.place(keys.at),
	})
}

func (l *loader) register(c *condition.Condition) *condition.Condition {
	rules := &l.config.Rules.Catalogue
	rules.Conditions = append(rules.Conditions, c)
	return c
}

func (l *loader) test(pairs []pair, fit index.Fit) *condition.Test {
	if len(pairs) == 0 {
		return nil
	}
	test := &condition.Test{}
	for _, p := range pairs {
		if p.key.value == "sets" {
			test.Sets = l.texts(p)
		} else {
			test.Values = append(test.Values, &index.List{Predicate: l.predicate(p.key), Texts: l.texts(p), Fit: fit})
		}
	}
	return test
}

// texts returns the values that a condition lists for a key.
func (l *loader) texts(p pair) []string {
	for _, t := range p.values {
		if t.value == "" {
			l.fail(t, "%s has an empty value", p.key.value)
		}
	}
	return valuesOf(p.values)
}

// conditionOfRights returns the condition of a default of edm:rights. The words about rights
// under its when are the ones that the default answers, whichever property holds them.
func (l *loader) conditionOfRights(keys limit) *condition.Condition {
	var answers []string
	keys.when = slices.DeleteFunc(slices.Clone(keys.when), func(p pair) bool {
		if p.key.value == "sets" {
			return false
		}
		predicate := l.config.Rules.Predicate(l.predicate(p.key))
		if !catalogue.IsRights(predicate) || predicate.Property == edm.AccessRights {
			return false
		}
		for _, text := range l.texts(p) {
			answers = append(answers, spelling.Words(text), spelling.Words(edm.CanonicalLicence(text)))
		}
		return true
	})
	c := l.condition(keys)
	if c != nil {
		c.Answers = answers
		// What a default of rights is not for is kept from it even in doubt.
		for i := 0; c.Unless != nil && i < len(c.Unless.Values); i++ {
			c.Unless.Values[i].Fit = index.Closing
		}
	}
	return c
}

// closeConditions makes a when fit even in doubt, if it keeps something back by way of another rule:
// that of an excluded set, and that of a closed default which stands in for an open one.
func (l *loader) closeConditions() {
	rules := &l.config.Rules
	var closing []*condition.Condition
	for _, mapping := range rules.Assemble.WithFeeds() {
		for _, d := range mapping.Defaults {
			if d.Property == edm.Rights && d.Condition != nil && !d.Condition.Grants && mapping.HasOpenDefault() {
				closing = append(closing, d.Condition)
			}
		}
	}

	for rule, spec := range rules.Catalogue.SetsByCondition {
		if slices.ContainsFunc(l.config.excludedSets(), func(set sets.Declared) bool { return set.Spec == spec }) {
			closing = append(closing, rule)
		}
	}

	for _, c := range closing {
		for i := 0; c.When != nil && i < len(c.When.Values); i++ {
			c.When.Values[i].Fit = index.Closing
		}
	}
}
