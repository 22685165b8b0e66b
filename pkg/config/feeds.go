package config

import (
	"slices"

	"oaisnap/pkg/catalogue/assemble"
	"oaisnap/pkg/catalogue/condition"
	"oaisnap/pkg/catalogue/feed"
	"oaisnap/pkg/catalogue/restrict"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/edm/acceptance"
	"oaisnap/pkg/snapshot"
)

// namedFeed is an entry under feeds.
type namedFeed struct {
	name text
	keys struct {
		Sets        []text      `key:"sets"`
		ExcludeSets []text      `key:"exclude_sets"`
		When        []pair      `key:"when"`
		Unless      []pair      `key:"unless"`
		AcceptedBy  []text      `key:"accepted_by"`
		Formats     []text      `key:"formats"`
		Mapping     mappingKeys `key:"mapping"`
	}
}

func (l *loader) feeds(feeds []namedFeed) {
	for i, f := range feeds {
		if !snapshot.ValidFeedName(f.name.value) {
			l.fail(f.name, "the name of a feed is part of its URL, so it has up to 40 lower-case ASCII letters, digits, - and _; not %q", f.name.value)
		}
		if i == feed.Max {
			l.fail(f.name, "the limit is %d feeds", feed.Max)
		}
		rule := feed.Rule{Name: f.name.value, Place: l.place(f.name), Formats: l.config.MainFormats, Sets: valuesOf(f.keys.Sets)}
		excluded := restrict.Feed{Name: rule.Name, Sets: l.entries(f.keys.ExcludeSets)}
		rule.WhenRights, rule.When = l.cutRights(limit{when: f.keys.When, at: f.name}, l.condition)
		if len(f.keys.Unless) > 0 {
			excluded.Condition = l.protection(limit{when: f.keys.Unless, at: f.name})
		}
		if slices.ContainsFunc(f.keys.Unless, l.namesRights) {
			rule.UnlessRights, rule.UnlessRest = l.cutRights(limit{when: f.keys.Unless, at: f.name}, l.protection)
		}
		if f.keys.When != nil && len(f.keys.When) == 0 || f.keys.Unless != nil && len(f.keys.Unless) == 0 {
			l.fail(f.name, "when and unless need sets, or a property and its values, indented under them")
		}
		rule.Mapping = l.feedMapping(f.name, &f.keys.Mapping)
		l.config.Rules.Catalogue.Restrict.Feeds = append(l.config.Rules.Catalogue.Restrict.Feeds, excluded)
		if f.keys.Sets != nil && len(rule.Sets) == 0 {
			l.fail(f.name, "the feed %s has an empty list of sets; leave the key out if it takes all", rule.Name)
		}
		for _, name := range f.keys.AcceptedBy {
			aggregator, err := acceptance.Named(name.value)
			if err != nil {
				l.choose(name, "aggregator", acceptance.Names())
				continue
			}
			rule.AcceptedBy = append(rule.AcceptedBy, aggregator)
		}
		if len(f.keys.Formats) > 0 {
			rule.Formats = l.addFormats(f.keys.Formats)
		}
		l.config.Feeds = append(l.config.Feeds, rule)
	}
}

func (l *loader) namesRights(p pair) bool {
	return p.key.value != "sets" && edm.PropertyOf(l.predicate(p.key)) == edm.Rights
}

// statementsIn returns those that the lines of a when or an unless list under edm:rights, or nil.
func (l *loader) statementsIn(lines []pair) condition.Statements {
	if i := slices.IndexFunc(lines, l.namesRights); i >= 0 {
		return condition.NewStatements(l.texts(lines[i]))
	}
	return nil
}

// cutRights returns what a when says of edm:rights, and a condition of the rest.
func (l *loader) cutRights(keys limit, conditionOf func(limit) *condition.Condition) (named condition.Statements, rest *condition.Condition) {
	named = l.statementsIn(keys.when)
	keys.when = slices.DeleteFunc(slices.Clone(keys.when), l.namesRights)
	if len(keys.when)+len(keys.unless) == 0 {
		return named, nil
	}
	return named, conditionOf(keys)
}

// addDrop adds a drop with a condition. One that names a statement also goes by the one that a mapping publishes.
func (l *loader) addDrop(mapping *assemble.Rules, drop restrict.Drop, keys limit) {
	restrictions := &l.config.Rules.Catalogue.Restrict
	restrictions.Drops = append(restrictions.Drops, drop)
	if slices.ContainsFunc(keys.when, l.namesRights) {
		named, rest := l.cutRights(keys, l.protection)
		mapping.RightsDrops = append(mapping.RightsDrops, assemble.RightsDrop{Predicates: drop.Predicates, Statements: named, Rest: rest})
	}
	if slices.ContainsFunc(keys.unless, l.namesRights) {
		ofFiles := assemble.RightsDrop{Predicates: drop.Predicates, Spared: l.statementsIn(keys.unless)}
		if len(keys.when) > 0 {
			ofFiles.Rest = l.protection(limit{when: keys.when, at: keys.at})
		}
		mapping.RightsDrops = append(mapping.RightsDrops, ofFiles)
	}
}

// feedMapping returns nil for a feed with no mapping of its own.
func (l *loader) feedMapping(name text, keys *mappingKeys) *assemble.FeedRules {
	if len(keys.Aliases)+len(keys.IIIF) > 0 {
		l.fail(name, "aliases and iiif go in the main mapping, since that of the feed %s works on finished records", name.value)
	}
	if len(keys.Drop)+len(keys.Split)+len(keys.Rewrite)+len(keys.Defaults)+len(keys.Languages) == 0 {
		return nil
	}
	rules := &l.config.Rules
	own := &assemble.FeedRules{Feed: name.value}
	l.valueRules(&own.Rules, keys)
	for _, d := range keys.Drop {
		drop := restrict.Drop{Condition: l.protection(d.limit)}
		for _, written := range d.properties {
			// A finished record has its values only under the properties that are published.
			iri := edm.MainTwin(l.predicate(written))
			l.property(text{iri, written.line}, edm.ProvidedCHO, edm.Aggregation, edm.WebResource)
			if drop.Condition == nil {
				own.Drop = append(own.Drop, iri)
			} else {
				drop.Predicates = append(drop.Predicates, assemble.DropInFeed(iri, name.value))
			}
		}
		if drop.Condition != nil {
			l.addDrop(&own.Rules, drop, d.limit)
		}
	}
	rules.Assemble.Feeds = append(rules.Assemble.Feeds, own)
	return own
}
