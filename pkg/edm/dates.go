package edm

import (
	"slices"
	"strings"
	"time"

	"oaisnap/pkg/graph"
)

// dateLayouts with no zone mean UTC. Parsing allows fractions of a second in all.
var dateLayouts = []string{
	time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05Z07",
	"2006-01-02T15:04Z07:00", "2006-01-02T15:04", time.DateOnly, "2006-01-02Z07:00", "2006-01", "2006",
}

func parseDate(text string) (int64, bool) {
	text = strings.Replace(strings.TrimSpace(text), " ", "T", 1)
	for _, layout := range dateLayouts {
		if t, err := time.Parse(layout, text); err == nil && t.Year() > 1 {
			return t.Unix(), true
		}
	}
	return 0, false
}

// namesOfMaps returns those of the resource maps that describe the aggregations or
// the object. The slice is valid until the next call.
func (f *finder) namesOfMaps() []string {
	names := f.mapNames[:0]
	names = append(names, f.distinct(f.referrers, describes)...)
	for _, n := range f.aggregations {
		names = append(names, f.distinct(f.reader.Referrers(n.Name), describes)...)
		names = append(names, f.distinct(n.Statements, isDescribedBy)...)
	}
	slices.Sort(names)
	f.mapNames = slices.Compact(names)
	return f.mapNames
}

// resourceMaps reads the named maps that the graph has.
func (f *finder) resourceMaps(names []string) []graph.Node {
	f.maps = f.maps[:0]
	for _, name := range names {
		if n := f.describe(name); name != f.object.Name && n.At != 0 {
			f.maps = append(f.maps, n)
		}
	}
	return f.maps
}

// badDate is told of a value that is no date.
type badDate func(Property, *graph.Statement)

// date returns when the record was last modified, or else created, by the
// account of its resource maps, or else of its aggregations.
func (f *finder) date(maps []graph.Node, bad badDate) int64 {
	for _, nodes := range [...][]graph.Node{maps, f.aggregations} {
		for _, p := range [...]Property{modified, created} {
			if latest, found := f.latest(nodes, p, bad); found {
				return latest
			}
		}
	}
	return 0
}

func (f *finder) latest(nodes []graph.Node, p Property, bad badDate) (latest int64, found bool) {
	for _, n := range nodes {
		// Where the object is its own aggregation, this is when the thing was made.
		if p == created && n.Name == f.object.Name {
			continue
		}
		for i := range n.Statements {
			st := &n.Statements[i]
			if f.uses[st.Predicate].property != p {
				continue
			}
			if t, ok := parseDate(st.Value); !ok {
				bad(p, st)
			} else if !found || t > latest {
				latest, found = t, true
			}
		}
	}
	return latest, found
}
