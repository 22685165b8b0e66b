package pipeline

import (
	"context"
	"slices"
	"strings"

	"oaisnap/pkg/catalogue/restrict"
	"oaisnap/pkg/config"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/publish/previous"
	"oaisnap/pkg/report"
	"oaisnap/pkg/source/edmgraph"
)

// A drop with no condition restricts a property of the whole catalogue, and a profile applies
// it while the dumps are read. So it is remembered here, before any other restriction.

// keepDrops returns the options with the drops that the configuration has lost still in force,
// unless they are released or approved.
func keepDrops(ctx context.Context, old *previous.Snapshot, o Options) (Options, error) {
	lookup := old.NewLookup(ctx)
	c := *o.Config
	for iri := range strings.FieldsSeq(lookup.Recall(droppedNote)) {
		name := edm.Compact(iri)
		if c.Rules.Predicate(iri).Dropped {
			continue
		}
		held := report.Held{
			Cause: string(restrict.WasDropped), Detail: name, Names: []string{name},
			Why: "dropped from every record before, and no rule drops it any more",
		}
		held.Code = unusedCode(lookup, held)
		switch {
		case slices.Contains(o.Release, name):
			o.Release = without(o.Release, name)
		case slices.Contains(o.Publish.Approve, held.Code):
			o.Publish.Approve = without(o.Publish.Approve, held.Code)
			o.approved.codes = append(o.approved.codes, held.Code)
		default:
			c.Rules.Predicates.Drop = append(slices.Clip(c.Rules.Predicates.Drop), iri)
			o.heldDrops = append(o.heldDrops, held)
		}
	}
	o.Config = &c
	return o, lookup.Err()
}

func without(texts []string, text string) []string {
	return slices.DeleteFunc(slices.Clone(texts), func(other string) bool { return other == text })
}

// droppedFromAll returns tonight's note on those drops, given last night's. One that has
// never had anything to drop is not in it.
func droppedFromAll(c *config.Config, g *edmgraph.Graph, before string) string {
	var iris []string
	for _, iri := range c.Rules.Predicates.Drop {
		iri = edm.MainTwin(iri)
		if hasPredicate(g, iri) || slices.Contains(strings.Fields(before), iri) {
			iris = append(iris, iri)
		}
	}
	slices.Sort(iris)
	return strings.Join(slices.Compact(iris), " ")
}

func hasPredicate(g *edmgraph.Graph, iri string) bool {
	return slices.ContainsFunc(g.Predicates, func(p edmgraph.Predicate) bool { return edm.MainTwin(p.IRI) == edm.MainTwin(iri) })
}

// furtherTerms are the properties of DCMI's terms that EDM has no use for.
var furtherTerms = strings.Fields(`accrualMethod accrualPeriodicity accrualPolicy audience educationLevel
	instructionalMethod mediator rightsHolder`)

// countUnknownDrops counts each drop of a property that no vocabulary has, and that the data
// has never had. It is misspelt, so what it is meant for would be published.
func countUnknownDrops(in Input, g *edmgraph.Graph, past history, tally *report.Tally) {
	for _, drop := range in.Dropped {
		iri := drop.Text
		term, isTerm := strings.CutPrefix(iri, edm.Namespaces["dcterms"])
		isKnown := edm.PropertyOf(iri) != 0 || isTerm && slices.Contains(furtherTerms, term) || in.Profile != nil && in.Profile.Names(iri)
		hadIt := past.Recall != nil && past.Recall(dropMatchNote+iri) != ""
		if !isKnown && !hadIt && !hasPredicate(g, iri) && !drop.Expected && !past.Partial {
			tally.Add(drop.Place, report.UnmatchedExclusion.Of("", edm.Compact(iri)))
		}
	}
}

// checkExclusions refuses to go on while an exclusion or a drop has never matched anything, or
// the condition of a drop or of a feed's unless matches no record.
func checkExclusions(problems *report.Tally, accepted []*report.Kind) error {
	for _, group := range unaccepted(problems, accepted) {
		if group.Kind == report.UnmatchedExclusion {
			first := group.Examples[0]
			return report.Refusef("%s: the exclusion %q matches nothing and never has, so what it is meant for would be published\n"+
				"Nothing was published. Correct it; oaisnap check --csv lists all such lines. If it is right, end its line with  # expected",
				first.Place, first.Value)
		}
		if group.Kind == report.UnmatchedCondition {
			return report.Refusef("%s: no record meets the condition of this rule, so what it is meant for would be published\n"+
				"Nothing was published. Check the dumps and its spelling. If it is right, list %s under accept",
				group.Examples[0].Place, group.Kind.Name)
		}
	}
	return nil
}
