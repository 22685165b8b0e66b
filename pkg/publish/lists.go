package publish

import (
	"cmp"
	"context"
	"slices"

	"oaisnap/pkg/oai"
	"oaisnap/pkg/snapshot"
	"oaisnap/pkg/snapshot/tree"
)

// list is the changes to the pages of a set, or with the spec "" of the whole repository.
type list struct {
	set     snapshot.Set // with its old pages
	leaving []member     // by their old datestamps
	joining []member     // at the end
	staying []member     // known only if the plan is complete

	sections []section
	pages    [][]page // for each open section
}

// member is a record in a list, with its datestamp and size at hand.
type member struct {
	stamp  oai.Time
	change int32 // its place in the plan
	size   int32
}

// compare orders by datestamp and then, as the plan is, by identifier.
func (m member) compare(other member) int {
	return cmp.Or(cmp.Compare(m.stamp, other.stamp), cmp.Compare(m.change, other.change))
}

// memberOf estimates the bytes that a record takes on a page, in its largest format.
func memberOf(change int, h oai.Header, bodySize int32) member {
	const markup = 112
	size := markup + len(h.Identifier)
	for _, spec := range h.Sets {
		size += len("<setSpec></setSpec>") + len(spec)
	}
	return member{stamp: h.Datestamp, change: int32(change), size: int32(size) + bodySize}
}

func (w *repositoryWriter) key(m member) oai.Key {
	return oai.Key{Stamp: m.stamp, Name: w.plan.Changes[m.change].Identifier()}
}

// within returns the members that lie in a span.
func (w *repositoryWriter) within(members []member, span *snapshot.Span) []member {
	byKey := func(m member, key oai.Key) int { return w.key(m).Compare(key) }
	start, _ := slices.BinarySearchFunc(members, span.First, byKey)
	end, _ := slices.BinarySearchFunc(members, span.Last.Next(), byKey)
	return members[start:end]
}

// writeLists writes the pages that change, and their tables. It returns the list of all
// records, and then each set.
func (w *repositoryWriter) writeLists() ([]snapshot.Set, error) {
	lists := w.sortIntoLists()
	err := tree.Overlap(w.ctx, len(lists), func(_ context.Context, i int) error { return w.layOut(lists[i]) })
	if err == nil {
		err = w.writePages(lists)
	}
	if err != nil {
		return nil, err
	}
	sets := make([]snapshot.Set, len(lists))
	return sets, tree.Overlap(w.ctx, len(lists), func(_ context.Context, i int) error {
		l := lists[i]
		for j := range l.sections {
			l.sections[j].leaves = nil
			for _, p := range l.pages[j] {
				l.sections[j].leaves = append(l.sections[j].leaves, p.span)
			}
		}
		set := l.set
		set.Pages = w.pageTable(l).close(l.sections)
		switch first := l.sections[0]; {
		case len(first.leaves) > 0:
			set.Dormant = first.leaves[0].Live() == 0
		case first.open:
			// The first page lies in a part that was not opened, if there is one.
			set.Dormant = len(set.Pages) == 0 || set.Pages[0].Live() == 0
		}
		sets[i] = set
		return nil
	})
}

func (w *repositoryWriter) sortIntoLists() []*list {
	all := &list{set: snapshot.Set{Pages: w.before.Root.Pages}}
	lists := []*list{all}
	bySpec := map[string]*list{}
	for _, s := range w.plan.Sets {
		bySpec[s.Spec] = &list{set: snapshot.Set{Spec: s.Spec, Name: s.Name, Source: s.Source, Description: s.Description}}
		lists = append(lists, bySpec[s.Spec])
	}
	for _, s := range w.before.Sets {
		bySpec[s.Spec].set.Pages = s.Pages
		bySpec[s.Spec].set.Dormant = s.Dormant
		bySpec[s.Spec].set.Unlisted = s.Unlisted
	}
	// enter puts a member in the same part of each list that holds it, once.
	enter := func(m member, sets []string, part func(*list) *[]member) {
		*part(all) = append(*part(all), m)
		for _, specific := range sets {
			for spec := range oai.Lineage(specific) {
				if members := part(bySpec[spec]); len(*members) == 0 || (*members)[len(*members)-1] != m {
					*members = append(*members, m)
				}
			}
		}
	}
	for i := range w.plan.Changes {
		c := &w.plan.Changes[i]
		e := c.Entry(w.result.Stamp)
		switch {
		case c.Moves():
			enter(memberOf(i, e.Header, e.Size), e.Sets, func(l *list) *[]member { return &l.joining })
			if c.Old != nil {
				enter(memberOf(i, c.Old.Header, c.Old.Size), c.Old.Sets, func(l *list) *[]member { return &l.leaving })
			}
		case w.complete:
			enter(memberOf(i, e.Header, e.Size), e.Sets, func(l *list) *[]member { return &l.staying })
		}
	}
	return lists
}
