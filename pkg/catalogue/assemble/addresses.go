package assemble

import (
	"slices"
	"strings"
	"sync"

	"oaisnap/pkg/catalogue"
	"oaisnap/pkg/catalogue/condition"
	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/catalogue/pattern"
	"oaisnap/pkg/edm"
)

// A default, a rewrite or a IIIF rule may give a thing an address that its dump does not.
// People and other records know it by that one too, so the index has to.

// Addresses returns how the rules name things, or nil if they make no addresses.
func (r *Rules) Addresses() *catalogue.Addresses {
	var all []*Rules // the main ones first, since a feed's work on what those give
	addresses := new(catalogue.Addresses)
	for _, rules := range r.WithFeeds() {
		own := rules.forAddresses(func(c *condition.Condition) bool {
			addresses.HaveConditions = addresses.HaveConditions || c != nil
			return true
		})
		if len(own.Rewrites)+len(own.Defaults)+len(own.IIIF) > 0 {
			all = append(all, own)
		}
	}
	if all == nil {
		return nil
	}
	var byCase sync.Map // from *condition.Case to []*Rules
	addresses.Append = func(names []index.Name, of index.Subject, met *condition.Case) []index.Name {
		found, known := byCase.Load(met)
		if !known {
			var applying []*Rules
			for _, rules := range all {
				applying = append(applying, rules.forAddresses(met.Meets))
			}
			found, _ = byCase.LoadOrStore(met, applying)
		}
		for _, rules := range found.([]*Rules) {
			names = rules.appendAddresses(names, of)
		}
		return names
	}
	return addresses
}

// WithFeeds returns the main rules, and then those of each feed.
func (r *Rules) WithFeeds() []*Rules {
	all := []*Rules{r}
	for _, feed := range r.Feeds {
		all = append(all, &feed.Rules)
	}
	return all
}

// forAddresses returns the rules that can make an address of one thing, and whose conditions pass a test.
func (r *Rules) forAddresses(passes func(*condition.Condition) bool) *Rules {
	isName := func(p edm.Property) bool { return p == edm.Identifier || slices.Contains(webProperties[:], p) }
	own := &Rules{IIIF: r.IIIF}
	for _, rule := range r.Rewrites {
		isOfNames := len(rule.Properties) == 0 || slices.ContainsFunc(rule.Properties, isName)
		if isOfNames && !rule.Pattern.IsConstant() && passes(rule.Condition) {
			own.Rewrites = append(own.Rewrites, rule)
		}
	}
	for _, rule := range r.Defaults {
		if isName(rule.Property) && strings.Contains(rule.Value, "{") && passes(rule.Condition) {
			own.Defaults = append(own.Defaults, rule)
		}
	}
	return own
}

// appendAddresses adds to a thing's names those that the rules make of them.
func (r *Rules) appendAddresses(names []index.Name, of index.Subject) []index.Name {
	add := func(original index.Name, text string) {
		if edm.LooksLikeIRI(text) && !strings.Contains(text, "{") {
			name := index.Address(original.Property, text)
			name.Predicate = original.Predicate
			name.IsSpare = true
			names = append(names, name)
		}
	}
	// Only the data and these rules' own defaults forestall a default, since each feed may have another.
	firstOwn := len(names)
	for _, rule := range r.Defaults {
		isGiven := func(name index.Name) bool { return name.Property == rule.Property }
		isInData := func(name index.Name) bool { return isGiven(name) && name.Predicate != "" }
		if of.Identifier != "" && !slices.ContainsFunc(names, isInData) && !slices.ContainsFunc(names[firstOwn:], isGiven) {
			names = append(names, index.Address(rule.Property, fillIn(rule.Value, of)))
		}
	}
	// The range is fixed here, so no address is rewritten twice.
	for _, name := range names {
		if name.Kind > index.File {
			continue
		}
		// What is no record may be a file.
		mayBeFile := name.Kind == index.File || name.Kind == index.Identity && !of.IsObject
		if rule := r.iiifRule(name.Text); rule != nil && mayBeFile {
			for _, template := range []*pattern.Pattern{rule.Image, rule.Service, rule.Manifest} {
				if template != nil && (of.IsObject || template != rule.Manifest) {
					add(name, fromTemplate(template, name.Text, rule.Image.FirstGroup(name.Text), of))
				}
			}
			continue
		}
		p := name.Property
		if p == 0 && mayBeFile {
			p = edm.IsShownBy
		} else if p == 0 {
			p = edm.Identifier
		}
		if text, changed := rewriteBy(r.Rewrites, p, name.Text, p != edm.Identifier || edm.LooksLikeIRI(name.Text)); changed {
			add(name, text)
		}
	}
	return names
}
