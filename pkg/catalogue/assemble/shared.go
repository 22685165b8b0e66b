package assemble

import (
	"cmp"
	"context"
	"slices"

	"oaisnap/pkg/catalogue"
	"oaisnap/pkg/catalogue/condition"
	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/edm/rights"
	"oaisnap/pkg/source/edmgraph"
)

// Options are what assembly takes beside the catalogue and the rules. Any may be nil.
type Options struct {
	// FileRights returns those that a file is held to, by the key of its address, and whether a person lets it go.
	FileRights func(key string) (_ Rights, isReleased bool)
	// Kept returns what [Notes] had of a record last night. The caller may change it.
	Kept func(*catalogue.Object) Kept
	// Feeds returns the properties that a profile fills from a predicate of the source.
	Feeds func(predicate string) []edm.Property
}

// Shared is what all assemblers of one catalogue have in common. It is safe for
// concurrent use.
type Shared struct {
	catalogue *catalogue.Catalogue
	undropped *edmgraph.Graph
	rules     *Rules
	options   Options

	byCondition map[*Rules]map[*condition.Condition]*ruleNumbers // nil has the rules for all records
	setNames    map[string]string                                // of the published sets, by what the data calls them
	fed         map[edm.Property][]edm.Property                  // those that each property of Record.Extra is published as too
	targets     targets

	// These are nil if no record needs them.
	nearestAccess []nearest           // by index.Thing
	ofWholes      []rights.Strictness // by index.Thing: the strictest that it or any whole up to a dataset has, for a file's licence to yield to
	wholes        map[index.Thing]Rights
	relatives     map[*FeedRules]*relatives // nil has those of the main mapping
}

// Wholes returns the rights that each whole states itself, or nil if no default is open.
func (s *Shared) Wholes() map[index.Thing]Rights { return s.wholes }

// Prepare works out what records take from their wholes.
func Prepare(ctx context.Context, c *catalogue.Catalogue, rules *Rules, o Options) (*Shared, error) {
	s := &Shared{catalogue: c, undropped: c.Graph.Undropped(), rules: rules, options: o, setNames: map[string]string{}}
	s.byCondition = map[*Rules]map[*condition.Condition]*ruleNumbers{}
	for _, own := range rules.WithFeeds() {
		s.byCondition[own] = own.byCondition()
	}
	s.fed = map[edm.Property][]edm.Property{}
	for i, iri := range rules.extra {
		if o.Feeds != nil {
			s.fed[edm.ExtraProperty(i)] = o.Feeds(iri)
		} else if broad := edm.PropertyOf(iri).Broad(); broad != 0 {
			s.fed[edm.ExtraProperty(i)] = []edm.Property{broad}
		}
	}
	for _, set := range c.Sets {
		s.setNames[set.Mention] = set.Name
	}
	if c.Index == nil {
		return s, nil
	}

	a := s.NewAssembler()
	if c.Graph.Has(isAccess) {
		s.nearestAccess = index.Inherit(c.Index, a.ownAccess, s.nearer)
	}
	if catalogue.TakesFileLicences(c.Graph) {
		s.ofWholes = a.strictnessOfWholes()
	}
	if rules.HasOpenDefault() {
		s.wholes = map[index.Thing]Rights{}
		s.relatives = map[*FeedRules]*relatives{nil: a.readRelatives(nil)}
		tellsOfRelatives := func(d Default) bool { return isFile(d.Property) || d.Property == edm.Rights && d.Condition != nil }
		for _, feed := range rules.Feeds {
			s.relatives[feed] = s.relatives[nil]
			if feed.HasOpenDefault() && slices.ContainsFunc(feed.Defaults, tellsOfRelatives) {
				s.relatives[feed] = a.readRelatives(feed)
			}
		}
	}
	return s, cmp.Or(context.Cause(ctx), a.err())
}
