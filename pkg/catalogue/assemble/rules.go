package assemble

import (
	"fmt"
	"slices"
	"strings"

	"oaisnap/pkg/catalogue"
	"oaisnap/pkg/catalogue/condition"
	"oaisnap/pkg/catalogue/pattern"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/edm/rights"
	"oaisnap/pkg/source/edmgraph"
)

// Rules fit a library's values to EDM. The zero value asks for nothing.
type Rules struct {
	Splits    []Split // before the rewrites
	Rewrites  []catalogue.Rewrite
	Defaults  []Default  // the first that a record meets gives a property its value
	Languages []Language // the first that fits a text gives it its tag
	IIIF      []IIIF

	RightsDrops []RightsDrop
	Feeds       []*FeedRules // for [Assembler.Refit]
	extra       []string     // the IRIs of the predicates that fill Record.Extra
}

// RegisterField makes records carry the values of a predicate on an object or its
// aggregation, be it in EDM or not. It returns the property under which
// [edm.Record.Values] gives them.
func (r *Rules) RegisterField(iri string) edm.Property {
	p := edm.PropertyOf(iri)
	if edm.ProvidedCHO.Has(p) || edm.Aggregation.Has(p) {
		return p
	}
	if !slices.Contains(r.extra, iri) {
		r.extra = append(r.extra, iri)
	}
	return edm.ExtraProperty(slices.Index(r.extra, iri))
}

// ExtraFields returns the IRIs of the predicates outside EDM that records carry, in the
// order of [edm.ExtraProperty].
func (r *Rules) ExtraFields() []string { return r.extra }

// Reads reports whether assembly looks at the values of a predicate that EDM has no place for.
func (r *Rules) Reads(p *edmgraph.Predicate) bool {
	return r.extraProperty(p) != 0 || slices.Contains(credits, p.Property) || slices.Contains(claims, p.Property)
}

// extraProperty returns the property of Record.Extra that a predicate fills, or zero.
func (r *Rules) extraProperty(p *edmgraph.Predicate) edm.Property {
	i := slices.Index(r.extra, p.IRI)
	if i < 0 || !p.ForTemplates {
		return 0
	}
	return edm.ExtraProperty(i)
}

// RightsDrop is a drop whose condition names rights statements. Restrictions find those in the data,
// but only the finished record shows one that comes from a default, a file or a rewrite.
type RightsDrop struct {
	Predicates []string
	Statements condition.Statements // under when
	Spared     condition.Statements // under unless; a statement that beats the one in the data must be among them too
	Rest       *condition.Condition // what else the drop asks for, or nil
}

// fitsWinner reports whether a statement that has beaten the record's own calls for the drop. One that is not shown is nil.
func (d *RightsDrop) fitsWinner(statement *edm.Value) bool {
	isSpared := d.Spared == nil || statement != nil && (d.Spared.Have(statement) || d.Spared.HaveText(statement.Source))
	return d.Statements.Have(statement) || !isSpared
}

// Default gives a value to the object or aggregation that has none.
type Default struct {
	Property  edm.Property
	Value     string               // may hold {identifier} and {iri}
	Condition *condition.Condition // or nil
}

// AddDefault adds a default after the others, and tells its condition whether it grants rights.
func (r *Rules) AddDefault(d Default) {
	if d.Condition != nil {
		d.Condition.Grants = d.isOpen()
	}
	r.Defaults = append(r.Defaults, d)
}

// Check refuses a value that its property can never hold.
func (d Default) Check() error {
	holds := d.Property.Range()
	switch {
	case d.Property == edm.AggregatedCHO:
		return fmt.Errorf("%s takes no default", d.Property)
	case d.Property == edm.RightsText && rights.Of(rights.Recognise(d.Value)) < rights.Closed:
		return fmt.Errorf("give the licence %q as the default of edm:rights, which yields to what the data says of rights; as %s it would stand beside that", d.Value, d.Property)
	case holds == nil, strings.Contains(d.Value, "{"):
	case edm.IsEmpty(d.Value):
		return fmt.Errorf("the default of %s is empty", d.Property)
	case !holds.Text && !edm.LooksLikeIRI(d.Value):
		return fmt.Errorf("%s must be a link, not %q", d.Property, d.Value)
	case holds.Canonical != nil && holds.Canonical(d.Value) == "":
		return fmt.Errorf("EDM does not allow %q as %s", d.Value, d.Property)
	}
	return nil
}

// IIIF replaces links to image files with links to an image server. The
// patterns all have the same expression. The service and the manifest may hold
// {identifier}, {iri} and {main}.
type IIIF struct {
	Image, Service         *pattern.Pattern
	Manifest               *pattern.Pattern // or nil
	ConformsTo, Implements string
}
