package catalogue

import (
	"cmp"
	"context"
	"slices"

	"oaisnap/pkg/catalogue/condition"
	"oaisnap/pkg/catalogue/identifier"
	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/catalogue/restrict"
	"oaisnap/pkg/catalogue/sets"
	"oaisnap/pkg/report"
	"oaisnap/pkg/source/edmgraph"
)

// survey is all that is known of a graph before anything is kept back.
type survey struct {
	graph     *edmgraph.Graph
	rules     *Rules
	history   History
	chooser   *identifier.Chooser
	finder    *sets.Finder
	questions *restrict.Questions
	isRuled   bool // Some rule or marking concerns the graph.

	tree       *sets.Tree
	index      *index.Index // nil if nothing asks for one
	conditions *condition.Evaluation
	// These are by object.
	candidates  []candidate
	memberships []index.Membership
	isRecord    []bool
}

func newSurvey(ctx context.Context, g *edmgraph.Graph, rules *Rules, history History, tally *report.Tally, progress report.Progress) (*survey, error) {
	s := &survey{
		graph: g, rules: rules, history: history, conditions: new(condition.Evaluation),
		chooser:   identifier.NewChooser(&rules.Identifier, history.Owner),
		finder:    sets.NewFinder(g, &rules.Sets),
		questions: restrict.Ask(&rules.Restrict, history.History),
	}
	s.isRuled = s.questions.Concern(g) || len(rules.Conditions) > 0 || rules.GoesByWholes(g) || history.Partial
	// Conditions need the index, so one that decides a thing's address takes a round of its own.
	if rules.Addresses != nil && rules.Addresses.HaveConditions {
		if err := s.take(ctx, new(report.Tally), progress); err != nil {
			return nil, err
		}
	}
	return s, s.take(ctx, tally, progress)
}

// take reads every object, and works out the sets, the index and the conditions.
func (s *survey) take(ctx context.Context, tally *report.Tally, progress report.Progress) (err error) {
	h := &s.history
	e := examiner{identifiers: s.chooser, sets: s.finder}
	if s.isRuled || s.questions.Notes() != nil || len(h.Release) > 0 || h.Sought != "" {
		e.index = s.newIndexBuilder()
	}
	s.candidates, err = e.examineAll(ctx, s.graph, progress)
	if err := cmp.Or(err, checkRelativeIRIs(s.candidates)); err != nil {
		return err
	}
	fallBackOnPages(s.candidates)

	published := sets.History{Sets: h.Sets, Hash: h.Hash, Elsewhere: h.LiveSets}
	reader := s.graph.NewReader()
	s.tree, err = sets.Resolve(reader, &s.rules.Sets, published, mentionsOf(s.candidates), tally)
	if err := cmp.Or(reader.Err(), err); err != nil {
		return err
	}
	s.memberships, s.isRecord, err = placeInSets(s.candidates, s.tree)
	if err != nil || e.index == nil {
		return err
	}
	s.index, err = e.index.Finish(ctx, s.tree, s.memberships)
	if err != nil {
		return err
	}
	return s.applyConditions()
}

func (s *survey) newIndexBuilder() *index.Builder {
	o := index.Options{
		Chooser: s.chooser,
		Lists:   append(s.questions.Lists(), condition.Lists(s.rules.Conditions)...),
		Names:   s.questions.Names(),
		Notes:   s.questions.Notes(),
	}
	if !slices.Contains(s.rules.Sets.Ignored, sets.FromProperty) {
		o.NamesSet = s.finder.NamesSet
	}
	if s.rules.GoesByWholes(s.graph) {
		o.Reads = IsRights
	}
	if addresses, conditions := s.rules.Addresses, s.conditions; addresses != nil {
		o.Addresses = func(names []index.Name, t index.Thing, of index.Subject) []index.Name {
			return addresses.Append(names, of, conditions.Of(t))
		}
	}
	return index.NewBuilder(s.graph, o)
}

// applyConditions evaluates them, and puts records in the sets that go by one. The sets' own
// conditions come first, so that all other rules can name those sets.
func (s *survey) applyConditions() (err error) {
	rules, partial := s.rules, s.history.Partial
	if len(rules.SetsByCondition) > 0 {
		ofSets := slices.DeleteFunc(slices.Clone(rules.Conditions), func(rule *condition.Condition) bool { return rules.SetsByCondition[rule] == "" })
		s.conditions, err = condition.Evaluate(s.index, ofSets, s.tree, s.memberships, partial)
		if err != nil {
			return err
		}
		more := make([][]string, len(s.memberships))
		for i := range s.memberships {
			more[i] = rules.setsOf(s.conditions.Of(index.Thing(i)))
			s.memberships[i].Sets, err = s.tree.Join(s.candidates[i].iri, s.memberships[i].Sets, more[i])
			if err != nil {
				return err
			}
		}
		s.index = s.index.WithMembers(more)
	}
	s.conditions, err = condition.Evaluate(s.index, rules.Conditions, s.tree, s.memberships, partial)
	return err
}
