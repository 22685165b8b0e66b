package config

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"oaisnap/pkg/catalogue/assemble"
	"oaisnap/pkg/catalogue/condition"
	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/catalogue/restrict"
	"oaisnap/pkg/catalogue/sets"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/oai"
	"oaisnap/pkg/source/table"
)

// A snapshot remembers the hashes of these texts, so that a later command can tell which part
// of the configuration has changed since the build.

// Withholding returns a text that changes when what exclude, open and mapping.drop keep back
// does, and not with their comments, order or lines.
func (c *Config) Withholding() string {
	return strings.Join(append(c.Rules.Catalogue.Restrict.Meaning(), "drop "+c.drops), "\n")
}

// Matching returns a text that changes when other records get into a set, or other values to where
// rules read them. It is empty if no setting says how.
func (c *Config) Matching() string {
	lines := slices.Clone(c.Rules.Catalogue.Restrict.Through)
	for _, source := range c.Rules.Catalogue.Sets.Ignored {
		lines = append(lines, "not from "+string(source))
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}

// setProperties returns those whose values put a record in a set by a setting.
func (c *Config) setProperties() []string {
	properties := slices.Clone(c.Rules.Catalogue.Sets.Predicates)
	for _, list := range condition.Lists(slices.Collect(maps.Keys(c.Rules.Catalogue.SetsByCondition))) {
		properties = append(properties, index.Property(list.Predicate))
	}
	return slices.Compact(slices.Sorted(slices.Values(properties)))
}

// excludedSets returns the defined sets that exclude or a feed's exclude_sets names.
func (c *Config) excludedSets() []sets.Declared {
	rules := &c.Rules.Catalogue
	entries := slices.Clone(rules.Restrict.Sets)
	for _, feed := range rules.Restrict.Feeds {
		entries = append(entries, feed.Sets...)
	}
	return slices.DeleteFunc(slices.Clone(rules.Sets.Declared), func(set sets.Declared) bool {
		return set.Spec == "" || !slices.ContainsFunc(entries, func(entry restrict.Entry) bool {
			hasName := slices.ContainsFunc(set.Path, func(name string) bool { return strings.EqualFold(name, entry.Text) })
			return hasName || oai.Within(strings.ToLower(set.Spec), strings.ToLower(entry.Text))
		})
	})
}

// through returns the lines of [restrict.Rules.Through].
func (c *Config) through() []string {
	rules := &c.Rules.Catalogue
	lines := slices.Concat(c.ownProfiles, rules.Sets.Predicates)
	for rule, spec := range rules.SetsByCondition {
		lines = append(lines, fmt.Sprintf("%q %q", spec, rule))
	}
	for _, set := range rules.Sets.Declared {
		for _, name := range set.Match {
			lines = append(lines, fmt.Sprintf("%q %q", cmp.Or(set.Spec, strings.Join(set.Path, "\n")), name))
		}
	}
	for _, set := range c.excludedSets() {
		lines = append(lines, fmt.Sprintf("%q %q", set.Spec, set.Path))
	}
	reads := rules.Reads()
	for iri, property := range c.Rules.Predicates.Aliases {
		isTie := property == edm.IsPartOf || property == edm.HasPart
		if isTie || reads(c.Rules.Predicate(edm.Expand(property.String()))) {
			lines = append(lines, iri+" as "+property.String())
		}
	}
	for _, outer := range c.Tables {
		for _, added := range outer.Added {
			for _, file := range added.Files {
				lines = append(lines, filepath.Base(file)+" is added")
			}
		}
		for _, t := range append([]table.Table{outer}, outer.Added...) {
			if t.Parent != "" {
				lines = append(lines, edm.FoldText(t.Parent)+" as parent")
			}
			for _, f := range t.Fields {
				if reads(c.Rules.Predicate(f.Predicate)) {
					lines = append(lines, edm.FoldText(f.From)+" as "+f.Predicate)
					if f.Split != "" {
						lines = append(lines, edm.FoldText(f.From)+" split at "+f.Split)
					}
				}
			}
		}
	}
	return lines
}

// Rendering returns a text that changes when the formats, the templates or the profile do.
func (c *Config) Rendering() string {
	return fmt.Sprintf("%q %q", slices.Sorted(slices.Values(c.MainFormats)), slices.Sorted(slices.Values(c.sources)))
}

// Feeding returns a text that changes when what the feeds take does.
func (c *Config) Feeding() string {
	var lines []string
	for i, rule := range c.Feeds {
		excluded := c.Rules.Catalogue.Restrict.Feeds[i]
		var aggregators, excludedSets []string
		for _, aggregator := range rule.AcceptedBy {
			aggregators = append(aggregators, aggregator.Name)
		}
		for _, entry := range excluded.Sets {
			excludedSets = append(excludedSets, entry.Text)
		}
		line := rule.Name
		for _, list := range [][]string{rule.Sets, excludedSets, aggregators, rule.Formats} {
			line += "\n" + strings.Join(slices.Sorted(slices.Values(list)), "\t")
		}
		line += strings.Join(rule.WhenRights, "\t")
		lines = append(lines, line+"\n"+rule.When.String()+"\n"+excluded.Condition.String())
	}
	for _, own := range c.Rules.Assemble.Feeds {
		for _, iri := range own.Drop {
			lines = append(lines, assemble.DropInFeed(iri, own.Feed))
		}
		for _, drop := range c.Rules.Catalogue.Restrict.Drops {
			for _, iri := range own.Among(drop.Predicates) {
				lines = append(lines, assemble.DropInFeed(iri, own.Feed)+"\n"+drop.Condition.String())
			}
		}
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}

// inOrder writes a value out with its keys and items sorted. One item is as a list of one.
func inOrder(n *yaml.Node) string {
	if n == nil {
		return ""
	}
	n = valueAt(n)
	var items []string
	switch n.Kind {
	case yaml.MappingNode:
		for entry := range slices.Chunk(n.Content, 2) {
			items = append(items, entry[0].Value+": {"+inOrder(entry[1])+"}")
		}
	case yaml.SequenceNode:
		for _, item := range n.Content {
			items = append(items, inOrder(item))
		}
		slices.Sort(items)
		return strings.Join(items, "; ")
	default:
		return n.Value
	}
	slices.Sort(items)
	return strings.Join(items, ", ")
}
