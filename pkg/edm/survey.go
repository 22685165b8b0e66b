package edm

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"
	"unique"

	"oaisnap/internal/keep"
	"oaisnap/internal/parallel"
	"oaisnap/pkg/graph"
	"oaisnap/pkg/rdf"
	"oaisnap/pkg/report"
)

// survey is the first pass over the objects.
type survey struct {
	*Catalogue
	history History
	tally   *report.Tally
	notes   []notes // by object
	kept    entries // of Rules.Identifiers
}

// notes is what the survey learns of an object and forgets afterwards.
type notes struct {
	mentions       []unique.Handle[mention]
	family         *family // only if exclusions are inherited
	hasAggregation bool
	unmatched      bool // by the identifier pattern
	noRecord       bool
}

func newSurvey(c *Catalogue, history History, tally *report.Tally) *survey {
	c.Objects = make([]Object, len(c.graph.Instances))
	s := &survey{Catalogue: c, history: history, tally: tally, notes: make([]notes, len(c.Objects))}
	s.kept = newEntries(len(c.rules.Identifiers), func(i int) string { return c.rules.Identifiers[i].Text })
	return s
}

func (s *survey) run(ctx context.Context, progress report.Progress) error {
	advance := progress.Start("Finding records", int64(len(s.Objects)))
	err := parallel.Each(ctx, len(s.Objects), advance, func() func(int) error {
		v := visitor{survey: s, finder: s.newFinder()}
		v.finder.reader.Borrow = true
		return v.visit
	})
	if err != nil {
		return err
	}

	var order []int32
	var ties [][]int32
	var sorting sync.WaitGroup
	sorting.Go(func() { order, ties = byIdentifier(s.Objects) })
	f := s.newFinder()
	sets, err := s.placeInSets(&f)
	if err == nil {
		s.withhold(&f, sets)
	}
	if sorting.Wait(); err != nil {
		return err
	}
	s.keepRecords(s.settleIdentifiers(&f, order, ties))
	s.Sets, err = sets.published(s.Objects, s.tally)
	return cmp.Or(f.reader.Err(), err, s.countUnmatchedLines())
}

// keepRecords drops the objects that are no records, and lists the published ones
// in the given order.
func (s *survey) keepRecords(order []int32) {
	const unpublished = -1
	records, places := s.Objects[:0], make([]int32, len(s.Objects))
	for i, o := range s.Objects {
		if places[i] = int32(len(records)); o.Withheld {
			places[i] = unpublished
		}
		if !s.notes[i].noRecord {
			records = append(records, o)
		}
	}
	s.Objects, s.Published = records, order[:0]
	for _, i := range order {
		if places[i] != unpublished {
			s.Published = append(s.Published, places[i])
		}
	}
}

// visitor surveys objects on one goroutine.
type visitor struct {
	*survey
	finder     finder
	written    []string // the object's identifiers
	candidates []string
	lasting    keep.Strings
}

func (v *visitor) visit(i int) error {
	f, o, n := &v.finder, &v.Objects[i], &v.notes[i]
	o.subject = v.graph.Instances[i]
	f.find(o.subject)
	o.IRI = v.lasting.Clone(f.object.IRI())
	n.hasAggregation = len(f.aggregations) > 0
	if v.history.First {
		o.Modified = f.date(f.resourceMaps(f.namesOfMaps()), func(Property, *graph.Statement) {})
	}

	v.written = v.written[:0]
	for _, node := range f.descriptions {
		v.written = v.appendIdentifiers(v.written, node)
	}
	slices.Sort(v.written)
	v.claimIdentifier(o, n)
	n.mentions = f.mentions()
	if v.rules.Exclude.any() {
		v.judge(o, n)
	}
	return f.reader.Err()
}

func (c *Catalogue) appendIdentifiers(dst []string, n graph.Node) []string {
	for i := range n.Statements {
		if st := &n.Statements[i]; c.uses[st.Predicate].broad == identifier && st.Kind != rdf.Blank {
			dst = append(dst, strings.TrimSpace(st.Value))
		}
	}
	return dst
}

// wholes yields what a node is part of, by its own account or theirs.
func (c *Catalogue) wholes(nodes []graph.Node, referrers []graph.Statement, yield func(*graph.Statement)) {
	for _, n := range nodes {
		for i := range n.Statements {
			if st := &n.Statements[i]; c.uses[st.Predicate].property == isPartOf {
				yield(st)
			}
		}
	}
	for i := range referrers {
		if st := &referrers[i]; c.uses[st.Predicate].property == hasPart {
			yield(st)
		}
	}
}
