package pipeline

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"oaisnap/pkg/catalogue"
	"oaisnap/pkg/catalogue/assemble"
	"oaisnap/pkg/catalogue/feed"
	"oaisnap/pkg/config"
	"oaisnap/pkg/report"
	"oaisnap/pkg/source/edmgraph"
	"oaisnap/pkg/source/graph"
)

// records is a catalogue and all that it takes to render its records. It is safe for
// concurrent use while the graph is open.
type records struct {
	catalogue *catalogue.Catalogue
	config    *config.Config
	assembly  *assemble.Shared
	feeds     *feed.Selector
	partial   bool // The graph is only a part of the catalogue.
}

// findRecords is the second stage, and [records.renderAll] the third. Both count their
// problems in the tally that they are given, and may run again on the same graph with
// another history and another tally.
func findRecords(ctx context.Context, in Input, g *graph.Graph, past history, tally *report.Tally) (records, error) {
	asEDM := edmgraph.New(g, &in.Rules.Predicates, in.Rules.Reads())
	c, err := catalogue.Find(ctx, asEDM, &in.Rules.Catalogue, past.History, tally, in.Progress)
	if err != nil {
		return records{}, err
	}
	countUnknownDrops(in, asEDM, past, tally)

	options := assemble.Options{FileRights: past.fileRights, Kept: past.recallKept(c)}
	if in.Profile != nil {
		options.Feeds = in.Profile.Feeds
	}
	assembly, err := assemble.Prepare(ctx, c, &in.Rules.Assemble, options)
	if err != nil {
		return records{}, err
	}
	tonight := *in.Config
	tonight.Feeds = feed.KeepMappings(in.Feeds, func(name string) bool { return past.Recall != nil && past.Recall(mappedNote+name) != "" })
	feeds, err := feed.NewSelector(c, tonight.Feeds, in.Rules.Catalogue.Restrict.Feeds, len(c.Published) > 0 && !past.Partial)
	return records{catalogue: c, config: &tonight, assembly: assembly, feeds: feeds, partial: past.Partial}, err
}

// findFirstRecords is findRecords as a first build would run it, for the commands that
// have nothing to say of a graph with no records. The name of a sought record may be empty.
func findFirstRecords(ctx context.Context, in Input, g *graph.Graph, sought string, tally *report.Tally) (records, error) {
	found, err := findRecords(ctx, in, g, history{History: catalogue.History{Sought: sought}}, tally)
	if err == nil && len(found.catalogue.Objects) == 0 {
		err = errors.New(whyNoRecords(found.catalogue))
	}
	return found, err
}

// whyNoRecords says why a catalogue has none to publish.
func whyNoRecords(c *catalogue.Catalogue) string {
	objects := len(c.Graph.Objects())
	switch {
	case objects == 0:
		return "there is no edm:ProvidedCHO in the dumps, so there are no records"
	case len(c.Objects) == 0:
		return fmt.Sprintf("none of the %s in the dumps is a record: each only describes a set, or has nothing to be published under\n"+
			"An object needs an ARK, an IRI that is no local path, an edm:isShownAt of its own, or a value that identifier.match fits",
			report.Plural(objects, "object"))
	}
	return "every record is withheld or held, so there is none to publish"
}

// Reading says what was read.
type Reading struct {
	Dumps      int             `json:"dumps"`
	Statements int64           `json:"statements"`
	Problems   []*report.Group `json:"problems"`
}

// newReading takes the dumps, and the problems of all stages.
func newReading(read dumps, problems *report.Tally) Reading {
	r := Reading{Dumps: read.count, Problems: append([]*report.Group{}, problems.Groups()...)}
	if read.graph != nil {
		r.Statements = read.graph.Statements
	}
	return r
}

// unaccepted returns the problems that the configuration neither asks for nor accepts.
func unaccepted(problems *report.Tally, accepted []*report.Kind) []*report.Group {
	return slices.DeleteFunc(problems.Groups(), func(g *report.Group) bool {
		return g.Kind.Level == report.Asked || slices.Contains(accepted, g.Kind)
	})
}

// strictError is what --strict makes of the problems.
func strictError(problems *report.Tally, accepted []*report.Kind) error {
	var kinds []string
	for _, g := range unaccepted(problems, accepted) {
		kinds = append(kinds, g.Kind.Name)
	}
	if len(kinds) == 0 {
		return nil
	}
	return fmt.Errorf("--strict: mend these kinds of problem, or list them under accept in the configuration: %s",
		strings.Join(slices.Compact(kinds), ", "))
}
