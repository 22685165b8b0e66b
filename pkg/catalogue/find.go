package catalogue

import (
	"cmp"
	"context"
	"slices"

	"oaisnap/internal/xmltext"
	"oaisnap/pkg/catalogue/condition"
	"oaisnap/pkg/catalogue/identifier"
	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/catalogue/restrict"
	"oaisnap/pkg/report"
	"oaisnap/pkg/source/edmgraph"
)

// Find works out the catalogue of a graph, and counts in the tally what is wrong with
// it as a whole. It may be called again on the same graph, with another history.
func Find(ctx context.Context, g *edmgraph.Graph, rules *Rules, history History,
	tally *report.Tally, progress report.Progress,
) (*Catalogue, error) {
	if history.Owner == nil {
		history.Owner = func(string) (string, bool) { return "", false }
	}
	s, err := newSurvey(ctx, g, rules, history, tally, progress)
	if err != nil {
		return nil, err
	}

	c := &Catalogue{Graph: g, NamesSet: s.finder.NamesSet, Tree: s.tree, Index: s.index, Conditions: s.conditions, Restrictions: new(restrict.Verdict)}
	if c.Index != nil {
		c.sought = slices.Concat(c.Index.Resolve([]string{history.Sought})...)
		c.Restrictions, err = s.questions.Decide(ctx, restrict.Catalogue{
			Graph: g, Index: c.Index, Chooser: s.chooser, Tree: c.Tree, Conditions: c.Conditions, IsRecord: s.isRecord,
		}, tally)
		if err != nil {
			return nil, err
		}
		c.Graph = g.Hiding(c.Restrictions)
		c.IsRuled = s.isRuled || c.Restrictions.KeepsAnything()
	}

	objects := make([]Object, 0, len(s.candidates))
	for i, candidate := range s.candidates {
		if !s.isRecord[i] {
			continue
		}
		o := Object{Identifier: candidate.identifier, IRI: candidate.iri, Sets: s.memberships[i].Sets, Subject: g.Objects()[i], Thing: index.Thing(i)}
		o.Withheld = c.Restrictions.Of(o.Thing) != restrict.Published
		// To give a tombstone's identifier to a namesake would undo a takedown.
		if !o.Withheld && o.IRI != "" && c.Restrictions.IsAnothers(o.Thing, o.Identifier) && s.chooser.IsLiveAs(o.IRI, xmltext.URI(o.IRI)) {
			o.Identifier = xmltext.URI(o.IRI)
		}
		objects = append(objects, o)
		if candidate.unmatched && !o.Withheld {
			tally.Add(o.IRI, report.UnmatchedIdentifier.Of("", ""))
		}
	}
	reader := g.NewReader()
	grants, err := settleIdentifiers(reader, objects, history.Owner, history.Rivals, tally)
	if err != nil {
		return nil, err
	}
	c.Objects, c.Published = applyGrants(objects, grants)

	err = cmp.Or(reader.Err(), c.leaveHiddenSets(s.finder, rules), c.leaveUnpublishableSets(), c.listSets(rules, tally))
	if err == nil && !history.Partial {
		err = s.chooser.CountUnmatched(len(c.Objects), tally)
	}
	if err != nil {
		return nil, err
	}
	return c, nil
}

// setsOf returns the setSpecs of the sets that take the records of a case.
func (r *Rules) setsOf(c *condition.Case) (specs []string) {
	for i := 0; c != nil && i < len(c.Met); i++ {
		if spec := r.SetsByCondition[c.Met[i]]; spec != "" {
			specs = append(specs, spec)
		}
	}
	return specs
}

// settleIdentifiers takes objects with the identifiers that they ask for.
func settleIdentifiers(reader *edmgraph.Reader, objects []Object, owner identifier.Owner,
	rivalsOf func([]identifier.Claim) ([]identifier.Claim, error), tally *report.Tally,
) ([]identifier.Grant, error) {
	claims := make([]identifier.Claim, len(objects))
	for i, o := range objects {
		claims[i] = identifier.Claim{Identifier: o.Identifier, IRI: o.IRI, Withheld: o.Withheld}
	}
	if rivalsOf != nil {
		rivals, err := rivalsOf(claims)
		if err != nil {
			return nil, err
		}
		claims = append(claims, rivals...)
	}
	// A rival's IRI is no object's, so its content is never asked for.
	content := func(i int) string {
		reader.Release()
		return reader.Content(reader.At(objects[i].Subject.At))
	}
	grants := identifier.Settle(claims, owner, content, tally)
	return slices.DeleteFunc(grants, func(g identifier.Grant) bool { return g.Claim >= len(objects) }), nil
}

// applyGrants gives objects their identifiers, and drops those that got none. It
// reuses the slice. It also lists the published objects, in the order of the grants.
func applyGrants(objects []Object, grants []identifier.Grant) (records []Object, published []int32) {
	granted := make([]bool, len(objects))
	for _, grant := range grants {
		objects[grant.Claim].Identifier = grant.Identifier
		granted[grant.Claim] = true
	}
	records = objects[:0]
	newIndex := make([]int32, len(objects))
	for i, o := range objects {
		if granted[i] {
			newIndex[i] = int32(len(records))
			records = append(records, o)
		}
	}
	published = make([]int32, 0, len(records))
	for _, grant := range grants {
		i := newIndex[grant.Claim]
		if !records[i].Withheld {
			published = append(published, i)
		}
	}
	return records, published
}

// populatedSets returns the setSpecs that published records have.
func populatedSets(objects []Object) map[string]bool {
	populated := map[string]bool{}
	for _, o := range objects {
		if o.Withheld {
			continue
		}
		for _, spec := range o.Sets {
			populated[spec] = true
		}
	}
	return populated
}
