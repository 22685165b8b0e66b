package pipeline

import (
	"cmp"
	"slices"

	"oaisnap/pkg/config"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/publish/apply"
	"oaisnap/pkg/publish/previous"
	"oaisnap/pkg/report"
)

// The topics of the settings that a snapshot remembers.
const (
	configuredTopic  = "configured" // It is there if the build had a configuration.
	excludeTopic     = "exclude"
	formatsTopic     = "formats"
	feedsTopic       = "feeds"
	basesTopic       = "bases"
	matchesTopic     = "matches"
	setTakedownTopic = "set takedown" // It is there until a whole build has learnt all names of a withdrawn set.
)

// settingsOf returns what a snapshot should remember of a configuration.
func settingsOf(old *previous.Snapshot, c *config.Config) map[string]string {
	hash := old.Root.Memory.Hash
	settings := map[string]string{excludeTopic: hash(c.Withholding()), formatsTopic: hash(c.Rendering()), feedsTopic: hash(c.Feeding())}
	bases := c.BaseIRI
	for _, t := range c.Tables {
		bases += " " + t.Base
		for _, added := range t.Added {
			for _, filter := range added.Where {
				settings[apply.FilterTopic+hash(edm.FoldText(filter.Heading))] += "+"
			}
		}
	}
	for _, rule := range c.Rules.Assemble.Rewrites {
		if rule.Pattern.Removes() {
			settings[apply.FilterTopic+"rewrites"] += "+"
		}
	}
	if bases != "" {
		settings[basesTopic] = hash(bases)
	}
	if matches := c.Matching(); matches != "" {
		settings[matchesTopic] = hash(matches)
	}
	if c.HasKeys {
		settings[configuredTopic] = "yes"
	}
	for _, property := range droppedProperties(c) {
		settings[apply.DropTopic(old, property)] = "yes"
	}
	for _, own := range c.Rules.Assemble.Feeds {
		for _, drop := range c.Rules.Catalogue.Restrict.Drops {
			for _, iri := range own.Among(drop.Predicates) {
				settings[apply.FeedDropTopic(old, own.Feed, edm.Compact(iri))] = yes
			}
		}
		for _, iri := range own.Drop {
			settings[apply.FeedDropTopic(old, own.Feed, edm.Compact(iri))] = apply.DroppedFromAll
		}
	}
	return settings
}

// droppedProperties names what the configuration drops, from all records or from some, as
// it would be published.
func droppedProperties(c *config.Config) (names []string) {
	iris := slices.Clone(c.Rules.Predicates.Drop)
	for _, drop := range c.Rules.Catalogue.Restrict.Drops {
		iris = append(iris, drop.Predicates...)
	}
	for _, iri := range iris {
		name := edm.Compact(iri)
		if property := c.Rules.Predicate(edm.MainTwin(iri)).Property; property != 0 {
			name = property.String()
		}
		names = append(names, name)
		if c.Profile != nil {
			for _, fed := range c.Profile.Feeds(iri) {
				names = append(names, fed.String())
			}
		}
	}
	return names
}

// checkConfigured refuses a build that has lost its configuration, and with it the rules
// for the records that are new.
func checkConfigured(old *previous.Snapshot, c *config.Config) error {
	had := old.Root.Memory.Settings[configuredTopic] != ""
	if old.NeedsUpgrade() {
		// Such a snapshot does not say, but only a configuration gives it a name or an address.
		unnamed := describe(config.Repository{})
		had = old.Root.Repository.Name != unnamed.Name || !slices.Equal(old.Root.Repository.AdminEmails, unnamed.AdminEmails)
	}
	if !had || c.HasKeys {
		return nil
	}
	lack := "there is no " + config.Name + " in the working folder"
	if len(c.Files) > 0 {
		lack = c.Files[0] + " is empty"
	}
	return report.Refusef("this snapshot was built with a configuration, and %s, so nothing would be excluded\n"+
		"Nothing was published. Name the file with --config. To do without one for good, give it only the line  exclude: {}", lack)
}

// checkUpdatable refuses an update whose settings concern the records outside it too.
func checkUpdatable(old *previous.Snapshot, c *config.Config) error {
	if err := cmp.Or(needsWholeSnapshot(old, "--update"), needsNewestRules(old)); err != nil {
		return err
	}
	settings := settingsOf(old, c)
	for _, topic := range []struct{ name, keys string }{
		{excludeTopic, "exclude, open or mapping.drop"},
		{formatsTopic, "formats, about, a template or the profile"},
		{feedsTopic, "feeds"},
		{setTakedownTopic, "which sets are withdrawn"},
		{basesTopic, "base_iri or a table's base"},
		{matchesTopic, "what puts a record in a set, or gives rules a value,"},
	} {
		if settings[topic.name] != old.Root.Memory.Settings[topic.name] {
			return report.Refusef("%s changed since the last whole build, and that concerns every record\n"+
				"Nothing was published. Run a whole build, without --update", topic.keys)
		}
	}
	return nil
}
