// Package identifier decides under which OAI identifier each object is published.
// A [Chooser] first picks one for each object alone. [Settle] then decides between
// the objects that picked the same one.
package identifier

import (
	"fmt"
	"slices"
	"strings"

	"oaisnap/internal/xmltext"
	"oaisnap/pkg/catalogue/pattern"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/oai"
	"oaisnap/pkg/report"
	"oaisnap/pkg/source/edmgraph"
)

// Rules say where identifiers come from. With the zero value, an object is
// published under its ARK, or else its IRI.
type Rules struct {
	Pattern *pattern.Pattern // tried on an object's identifiers, then on its IRI; may be nil
	Kept    []Kept
}

// Kept publishes an object under an identifier that it has had before.
type Kept struct {
	Name       string // of the object: its IRI, its landing page, or any of its identifiers
	Identifier string
	Place      string // file:line
}

// Owner returns the IRI of the object that earlier builds left live under an
// identifier. It is called from many goroutines.
type Owner func(identifier string) (iri string, live bool)

// Chooser picks identifiers for the objects of one catalogue. It is safe for concurrent use.
type Chooser struct {
	rules *Rules
	owner Owner
	kept  *List // of rules.Kept
}

// NewChooser returns a chooser that has seen no object.
func NewChooser(rules *Rules, owner Owner) *Chooser {
	names := make([]string, len(rules.Kept))
	for i, kept := range rules.Kept {
		names[i] = kept.Name
	}
	return &Chooser{rules: rules, owner: owner, kept: NewList(names)}
}

// Choice is the identifier that an object asks for.
type Choice struct {
	Identifier string   // "" if the object's data yields none
	Candidates []string // all that the first rule to give any gives
	Unmatched  bool     // there is a pattern, and it does not fit the object
}

// Choose picks among the identifiers that an object's data yields. It takes the
// object's IRI, which is "" for a blank node, and its dc:identifier values, sorted.
// Its other names count only for the kept identifiers.
func (c *Chooser) Choose(iri string, written []string, otherNames ...string) Choice {
	var choice Choice
	if c.rules.Pattern != nil {
		choice.Candidates = c.byPattern(iri, written)
		choice.Unmatched = len(choice.Candidates) == 0
	}
	if len(choice.Candidates) == 0 {
		choice.Candidates = arks(written)
	}
	if len(choice.Candidates) == 0 {
		choice.Candidates = appendUsable(nil, iri)
	}
	if len(c.rules.Kept) > 0 {
		if lines := c.kept.Match(append(choice.names(iri, written), otherNames...)); len(lines) > 0 {
			choice = Choice{}
			for _, i := range lines {
				choice.Candidates = appendUsable(choice.Candidates, c.rules.Kept[i].Identifier)
			}
		}
	}
	if len(choice.Candidates) > 0 {
		choice.Identifier = slices.MaxFunc(choice.Candidates, func(a, b string) int { return c.standing(a, iri) - c.standing(b, iri) })
	}
	return choice
}

// ChooseFor is [Chooser.Choose] for the core of an object.
func (c *Chooser) ChooseFor(g *edmgraph.Graph, core *edmgraph.Core) Choice {
	var otherNames []string
	if len(c.rules.Kept) > 0 {
		otherNames = append(otherNames, PageOf(g, core))
		for n := range core.Nodes {
			otherNames = append(otherNames, n.IRI())
			for i := range n.Statements {
				st := &n.Statements[i]
				if p := g.Predicate(st); p.Broad == edm.Identifier || p.Property == sameAs {
					otherNames = append(otherNames, st.Value)
				}
			}
		}
	}
	return c.Choose(core.Object.IRI(), g.Identifiers(core.Descriptions...), otherNames...)
}

var sameAs = edm.Named("owl:sameAs")

// PageOf returns an object's landing page as an identifier, or "" unless it has just one.
func PageOf(g *edmgraph.Graph, core *edmgraph.Core) string {
	var pages []string
	for _, n := range core.MainAggregation() {
		for i := range n.Statements {
			st := &n.Statements[i]
			if page := strings.TrimSpace(st.Value); g.Property(st) == edm.IsShownAt && !g.Predicate(st).Dropped && edm.IsHTTP(page) {
				pages = appendUsable(pages, page)
			}
		}
	}
	slices.Sort(pages)
	if pages = slices.Compact(pages); len(pages) != 1 {
		return ""
	}
	return pages[0]
}

// IsLive reports whether any object is published under an identifier.
func (c *Chooser) IsLive(identifier string) bool {
	_, live := c.owner(identifier)
	return live
}

// IsLiveAs reports whether the object with an IRI is published under an identifier.
func (c *Chooser) IsLiveAs(iri, identifier string) bool {
	owner, live := c.owner(identifier)
	return live && owner == Stored(iri)
}

// names returns all that a person might call the object by, given what Choose was given.
func (c Choice) names(iri string, written []string) []string {
	return slices.Concat([]string{iri}, written, c.Candidates)
}

// standing ranks an object's candidates: the one that it was published under comes
// first, then one that another object has, which may be this one under its old IRI.
func (c *Chooser) standing(candidate, iri string) int {
	owner, live := c.owner(candidate)
	switch {
	case live && owner == Stored(iri):
		return 2
	case live:
		return 1
	}
	return 0
}

func (c *Chooser) byPattern(iri string, written []string) (candidates []string) {
	for _, text := range append(slices.Clip(written), iri) {
		if made, found := c.rules.Pattern.Apply(text); found {
			candidates = appendUsable(candidates, made)
		}
	}
	return candidates
}

func arks(written []string) (candidates []string) {
	for _, text := range written {
		if isARK(text) {
			candidates = appendUsable(candidates, text)
		}
	}
	return candidates
}

// appendUsable appends a text as a URI, if that can be published.
func appendUsable(candidates []string, text string) []string {
	uri := xmltext.URI(text)
	if !isUsable(uri) {
		return candidates
	}
	return append(candidates, uri)
}

// isUsable is false for a file: IRI, which is a path on the machine that converted the dump.
func isUsable(uri string) bool {
	return uri != "" && len(uri) <= oai.MaxIdentifier && !edm.HasScheme(uri, "file:")
}

// CountUnmatched counts the kept identifiers that found no object, in a catalogue of
// so many records. If none did, their file cannot mean what it says, and that is an error.
func (c *Chooser) CountUnmatched(records int, tally *report.Tally) error {
	lines := c.rules.Kept
	unmatched := 0
	for i, line := range lines {
		if !c.kept.Matched(i) {
			unmatched++
			tally.Add(line.Place, report.UnmatchedMapping.Of("", line.Name))
		}
	}
	if unmatched > 0 && unmatched == len(lines) && records > 0 {
		return fmt.Errorf("%s: neither %.200q nor any other line names an object; the object comes first, and the identifier to publish last",
			lines[0].Place, lines[0].Name)
	}
	return nil
}
