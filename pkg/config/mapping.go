package config

import (
	"cmp"
	"regexp"

	"go.yaml.in/yaml/v3"

	"oaisnap/pkg/catalogue"
	"oaisnap/pkg/catalogue/assemble"
	"oaisnap/pkg/catalogue/condition"
	"oaisnap/pkg/catalogue/pattern"
	"oaisnap/pkg/edm"
)

type mappingKeys struct {
	Aliases   []pair        `key:"aliases"`
	Drop      []dropKeys    `key:"drop"`
	Defaults  []limitedKeys `key:"defaults"`
	Languages []limitedKeys `key:"languages"`
	Split     splitKeys     `key:"split"`
	Rewrite   []rewriteKeys `key:"rewrite"`
	IIIF      []struct {
		Match      text `key:"match,required"`
		Service    text `key:"service,required"`
		Image      text `key:"image"`
		Manifest   text `key:"manifest"`
		ConformsTo text `key:"conforms_to"`
		Implements text `key:"implements"`
	} `key:"iiif"`
}

func (l *loader) mapping(keys *mappingKeys) {
	predicates := &l.config.Rules.Predicates
	predicates.Aliases = map[string]edm.Property{}
	for _, p := range keys.Aliases {
		predicates.Aliases[l.predicate(p.key)] = l.property(l.only(p), edm.Classes...)
	}
	rules := &l.config.Rules.Assemble
	for _, d := range keys.Drop {
		l.drop(d)
	}
	l.valueRules(rules, keys)
	l.config.Rules.Catalogue.Rewrites = rules.Rewrites
	for _, r := range keys.IIIF {
		image := cmp.Or(r.Image, text{r.Service.value + "/full/max/0/default.jpg", r.Service.line})
		if variable.MatchString(image.value) {
			l.fail(image, "the address of each image must follow from the match alone; give it as image, with no {variable}")
		}
		variables := []string{"identifier", "iri", "main"}
		rule := assemble.IIIF{
			Image: l.pattern(r.Match, image), Service: l.pattern(r.Match, l.withVariables(r.Service, variables...)),
			ConformsTo: cmp.Or(r.ConformsTo.value, "http://iiif.io/api/image"), Implements: r.Implements.value,
		}
		if r.Manifest.given() {
			rule.Manifest = l.pattern(r.Match, l.withVariables(r.Manifest, variables...))
		}
		rules.IIIF = append(rules.IIIF, rule)
	}
}

// valueRules reads the keys that a feed's mapping has in common with the main one.
func (l *loader) valueRules(rules *assemble.Rules, keys *mappingKeys) {
	for _, p := range keys.Split {
		rules.Splits = append(rules.Splits, l.split(p))
	}
	for _, r := range keys.Rewrite {
		rewrite := catalogue.Rewrite{Pattern: l.rewritePattern(r), Match: r.rule.Match.value, Condition: l.condition(r.limit)}
		for _, name := range r.rule.Properties {
			rewrite.Properties = append(rewrite.Properties, l.property(name, edm.Classes...))
		}
		rules.Rewrites = append(rules.Rewrites, rewrite)
	}
	for _, group := range limitedFirst(keys.Defaults) {
		l.defaults(rules, group)
	}
	for _, group := range limitedFirst(keys.Languages) {
		l.languages(rules, group)
	}
}

func (l *loader) split(p keyed[spaced]) assemble.Split {
	rule := assemble.Split{Property: l.publishedProperty(p.key, edm.Classes...)}
	for _, separator := range p.values {
		rule.Separators = append(rule.Separators, separator.whole.value)
	}
	l.check(p.key, rule.Check())
	return rule
}

func (l *loader) defaults(rules *assemble.Rules, keys limitedKeys) {
	var when *condition.Condition
	for _, p := range keys.pairs {
		d := assemble.Default{
			Property: l.property(p.key, edm.ProvidedCHO, edm.Aggregation),
			Value:    l.withVariables(l.only(p), "identifier", "iri").value, Condition: when,
		}
		if d.Property == edm.Rights {
			d.Condition = l.conditionOfRights(keys.limit)
			restrictions := &l.config.Rules.Catalogue.Restrict
			restrictions.DefaultStatements = append(restrictions.DefaultStatements, d.Value)
		} else if when == nil {
			when = l.condition(keys.limit)
			d.Condition = when
		}
		l.check(p.key, d.Check())
		rules.AddDefault(d)
	}
}

func (l *loader) rewritePattern(keys rewriteKeys) *pattern.Pattern {
	rule := keys.rule
	if rule.Template.given() == rule.Replace.given() {
		l.fail(rule.Match.text, "mapping.rewrite needs the key template, for the whole value, or else the key replace, for each match within it")
	}
	if !rule.Replace.given() {
		return l.pattern(rule.Match.text, rule.Template)
	}
	p := l.pattern(rule.Match.whole, rule.Replace.whole)
	if p == nil {
		return nil
	}
	return p.Within()
}

// spaced is a text whose spaces at either end may matter, as a separator's do.
type spaced struct {
	text
	whole text
}

func (s *spaced) decode(l *loader, n *yaml.Node, path string) {
	decodeInto(l, n, &s.text, path)
	s.whole = text{n.Value, n.Line}
}

// splitKeys is a map from properties to their separators.
type splitKeys []keyed[spaced]

func (keys *splitKeys) decode(l *loader, n *yaml.Node, path string) {
	*keys = decodeEntries[spaced](l, n, path)
}

func (l *loader) languages(rules *assemble.Rules, keys limitedKeys) {
	when := l.condition(keys.limit)
	var general []assemble.Language // It yields to the properties that are named beside it.
	for _, p := range keys.pairs {
		rule := assemble.Language{Tag: l.language(l.only(p)), Condition: when}
		if p.key.value == "*" {
			general = append(general, rule)
			continue
		}
		rule.Property = l.publishedProperty(p.key, edm.Classes...)
		l.check(p.key, rule.Check())
		rules.Languages = append(rules.Languages, rule)
	}
	rules.Languages = append(rules.Languages, general...)
}

var variable = regexp.MustCompile(`(?:^|[^$])\{(\w+)\}`)

func (l *loader) withVariables(t text, names ...string) text {
	for _, m := range variable.FindAllStringSubmatch(t.value, -1) {
		l.choose(text{m[1], t.line}, "variable", names)
	}
	t.value = unbracket(t.value)
	return t
}

type rewriteKeys struct {
	rule struct {
		Properties []text `key:"properties"`
		Match      spaced `key:"match,required"`
		Template   text   `key:"template"`
		Replace    spaced `key:"replace"`
	}
	limit limit
}

func (keys *rewriteKeys) decode(l *loader, n *yaml.Node, path string) {
	decodeInto(l, keys.limit.cut(l, n, path), &keys.rule, path)
}
