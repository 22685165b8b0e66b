// Package diff says why records changed, by comparing the XML on the published pages
// with what a plan would publish.
package diff

import (
	"context"
	"slices"

	"oaisnap/internal/parallel"
	"oaisnap/pkg/oai"
	"oaisnap/pkg/publish/plan"
	"oaisnap/pkg/report"
	"oaisnap/pkg/snapshot"
)

// Sources make readers of records' XML. Each reader is for one goroutine.
type Sources struct {
	Old func() func(key oai.Key, format int) ([]byte, error)
	New func() plan.Bodies
}

// Options say what else to do while explaining.
type Options struct {
	// Each, unless it is nil, is given every changed record's differences, one call at a time.
	Each     func(identifier string, differences []Difference)
	Progress report.Progress
}

// Explain returns the plan with an edit for each changed record, and the causes of all
// its changes, the largest first. A record whose old page is lost gets no edit.
func Explain(ctx context.Context, p plan.Plan, from Sources, o Options) (plan.Plan, []Cause, error) {
	var changed []*plan.Change
	if slices.ContainsFunc(p.Changes, isChanged) {
		p.Changes = slices.Clone(p.Changes)
	}
	for i := range p.Changes {
		if isChanged(p.Changes[i]) {
			changed = append(changed, &p.Changes[i])
		}
	}
	slices.SortFunc(changed, inPageOrder)

	// Neighbours share pages, so each worker takes a run of them.
	runs := slices.Collect(slices.Chunk(changed, min(max(len(changed)/64, 1), 256)))
	advance := o.Progress.Start("Comparing records", int64(len(changed)))
	causes := &causes{each: o.Each, general: map[string]*Cause{}, replacements: map[replacement]*Cause{}}
	err := parallel.InTurn(ctx, len(runs), func() func(int) error {
		c := NewComparer(&p, from)
		return func(i int) error {
			defer advance(int64(len(runs[i])))
			for _, change := range runs[i] {
				list, edit, err := c.compare(change)
				if err != nil && !snapshot.IsLost(err) {
					return err
				}
				change.Edit = edit
				causes.addDifferences(change.Identifier(), list)
			}
			return nil
		}
	})
	for i := range p.Changes {
		if what := Event(&p.Changes[i]); what != "" {
			causes.add(what, p.Changes[i].Identifier(), "", "")
		}
	}
	return p, causes.largestFirst(), err
}

// inPageOrder compares records as they are quickest to read from the published pages.
func inPageOrder(a, b *plan.Change) int { return a.Old.Key().Compare(b.Old.Key()) }

func isChanged(c plan.Change) bool { return c.Kind == plan.Changed }

// Comparer compares the records of one plan, on one goroutine.
type Comparer struct {
	formats       []snapshot.Format
	oldFormats    []int // the place that each format had, or -1
	oldBody       func(key oai.Key, format int) ([]byte, error)
	newBodies     plan.Bodies
	before, after []value
}

// NewComparer returns a comparer of a plan's records.
func NewComparer(p *plan.Plan, from Sources) *Comparer {
	formats := p.Batch.Formats
	return &Comparer{formats: formats, oldFormats: plan.FormatPlaces(formats, p.OldFormats), oldBody: from.Old(), newBodies: from.New()}
}

// Differences returns a record's values before and after a change. All those of a
// new record are added, and all those of a deleted one removed.
func (c *Comparer) Differences(change *plan.Change) ([]Difference, error) {
	if change.Record == nil && change.Kind != plan.Deleted {
		return nil, nil
	}
	list, _, err := c.compare(change)
	return list, err
}

// compare reads the formats beyond edm and oai_dc only if those two show nothing, or if
// the record loses a property, which may be one that only a template publishes.
func (c *Comparer) compare(change *plan.Change) (list []Difference, _ *plan.Edit, err error) {
	bodies := make([][]byte, len(c.formats))
	if change.Record != nil {
		bodies, err = c.newBodies(change.Record)
		if err != nil {
			return nil, nil, err
		}
	}
	losesProperty := change.Old != nil && change.Record != nil &&
		change.Old.Properties.Without(change.Record.Properties) != snapshot.PropertySet{}
	deltas := make([]delta, len(c.formats))
	var edm, dc delta
	withRights := &dc
	for _, builtIn := range [...]bool{true, false} {
		for format, f := range c.formats {
			if builtIn != (f.Prefix == edmPrefix || f.Prefix == dcPrefix) {
				continue
			}
			deltas[format], err = c.delta(change, format, bodies[format])
			switch {
			case err != nil:
				return nil, nil, err
			case f.Prefix == dcPrefix:
				dc = deltas[format]
			case f.Prefix == edmPrefix && c.oldFormats[format] >= 0:
				edm, withRights = deltas[format], &edm
			case f.Prefix == edmPrefix:
				edm = deltas[format]
			}
		}
		list = differences(edm, dc, deltas)
		if list != nil && !losesProperty {
			break
		}
	}
	return list, editOf(list, deltas, *withRights), nil
}

func (c *Comparer) delta(change *plan.Change, format int, body []byte) (_ delta, err error) {
	var oldBody []byte
	if old := change.Old; old != nil && !old.Deleted {
		place := c.oldFormats[format]
		if place < 0 || change.Record != nil && old.Fingerprints[place] == change.Record.Fingerprints[format] {
			return delta{}, nil
		}
		oldBody, err = c.oldBody(old.Key(), place)
		if err != nil {
			return delta{}, err
		}
	}
	prefix := c.formats[format].Prefix
	c.before = appendValues(c.before[:0], prefix, string(oldBody))
	c.after = appendValues(c.after[:0], prefix, string(body))
	d := subtract(c.before, c.after)
	property := statementProperties[prefix]
	isRights := func(v value) bool { return v.property == property }
	if slices.ContainsFunc(d.removed, isRights) {
		d.statement = statement{property, strictest(c.before, property), strictest(c.after, property)}
	}
	return d, nil
}
