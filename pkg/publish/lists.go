package publish

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"oaisnap/internal/parallel"
	"oaisnap/pkg/oai"
	"oaisnap/pkg/snapshot"
)

// list is the records of a set, or with the spec "" of the whole repository.
type list struct {
	set     snapshot.Set
	members []member // sorted
}

// member is an item with its datestamp and size at hand, so that sorting and
// cutting need not visit it.
type member struct {
	stamp oai.Time
	place int32 // in the items
	size  int32
}

// compare orders by datestamp and then, as the items are, by identifier.
func (m member) compare(o member) int {
	if m.stamp != o.stamp {
		return cmp.Compare(m.stamp, o.stamp)
	}
	return cmp.Compare(m.place, o.place)
}

// makeLists returns the list of all records, then one for each set that is in
// the catalogue or was ever published.
func makeLists(ctx context.Context, items []item, published []snapshot.Set, declared []Set) ([]*list, error) {
	all := &list{members: make([]member, len(items))}
	bySpec := map[string]*list{"": all}
	for _, s := range published {
		bySpec[s.Spec] = &list{set: s}
	}
	for _, s := range declared {
		bySpec[s.Spec] = &list{set: snapshot.Set{Spec: s.Spec, Name: s.Name, Source: s.Source, Description: s.Description}}
	}
	for i := range items {
		m := member{items[i].stamp, int32(i), int32(items[i].size())}
		all.members[i] = m
		for _, specific := range items[i].Sets {
			for spec := range oai.Lineage(specific) {
				l := bySpec[spec]
				if l == nil {
					l = &list{set: snapshot.Set{Spec: spec, Name: spec}}
					bySpec[spec] = l
				}
				if n := len(l.members); n == 0 || l.members[n-1] != m {
					l.members = append(l.members, m)
				}
			}
		}
	}
	lists := slices.SortedFunc(maps.Values(bySpec), func(a, b *list) int { return cmp.Compare(a.set.Spec, b.set.Spec) })
	return lists, parallel.Each(ctx, len(lists), nil, func() func(int) error {
		return func(i int) error {
			slices.SortFunc(lists[i].members, member.compare)
			return nil
		}
	})
}
