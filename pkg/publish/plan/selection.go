package plan

import (
	"slices"

	"oaisnap/pkg/snapshot"
)

// InFormats returns the batch with only some of its formats.
func (b Batch) InFormats(formats []snapshot.Format) Batch {
	if slices.Equal(formats, b.Formats) {
		return b
	}
	places := FormatPlaces(formats, b.Formats)
	b.Formats = formats
	b.Records = slices.Clone(b.Records)
	for i := range b.Records {
		b.Records[i].Fingerprints = pick(b.Records[i].Fingerprints, places)
	}
	return b
}

// InFormats returns the bodies in some of the formats that they have.
func (b Bodies) InFormats(formats, among []snapshot.Format) Bodies {
	if slices.Equal(formats, among) {
		return b
	}
	places := FormatPlaces(formats, among)
	return func(record *Summary) ([][]byte, error) {
		bodies, err := b(record)
		if err != nil {
			return nil, err
		}
		return pick(bodies, places), nil
	}
}

func pick[T any](all []T, places []int) []T {
	picked := make([]T, len(places))
	for i, place := range places {
		picked[i] = all[place]
	}
	return picked
}

// InFeed returns a record's facts in a feed, given by Source those that differ there. The slice may be nil.
func (s *Summary) InFeed(own []*snapshot.Facts) snapshot.Facts {
	if own != nil && own[s.Source] != nil {
		return *own[s.Source]
	}
	// The main repository has judged the rights, and remembers them.
	facts := s.Facts
	facts.Rights = snapshot.Rights{}
	facts.Absences = ""
	return facts
}

// ForFeed returns the part of the batch that belongs in a feed, given the plan that the
// batch led to in the main repository. Whatever goes there goes from the feed too. A
// feed has the sets that its records are in, and those that it has published.
func (b Batch) ForFeed(feed int, own []*snapshot.Facts, main *Plan, published []Set) Batch {
	selection := Batch{Formats: b.Formats, Properties: b.Properties, Released: b.Released, Traits: b.Traits, Scope: Scope{Everywhere: b.Scope.Everywhere, Reason: LeftFeed}}
	used := map[string]int{}
	for _, record := range b.Records {
		if _, held := slices.BinarySearch(main.HeldForRights, record.Identifier); held {
			continue
		}
		if record.Feeds&(1<<feed) == 0 {
			if !b.Scope.Everywhere {
				selection.Removals = append(selection.Removals, Removal{record.Identifier, LeftFeed})
			}
			continue
		}
		record.Facts = record.InFeed(own)
		selection.Records = append(selection.Records, record)
		countBySet(used, record.Sets)
	}
	for i := range main.Changes {
		if c := &main.Changes[i]; c.Kind == Deleted {
			selection.Removals = append(selection.Removals, Removal{c.Identifier(), c.Reason})
		}
	}
	selection.SortRemovals()

	for _, set := range published {
		used[set.Spec]++
	}
	for _, set := range main.Sets {
		if used[set.Spec] > 0 {
			selection.Sets = append(selection.Sets, set)
		}
	}
	return selection
}

// FormatPlaces returns, for each of some formats, its place among others, or -1.
func FormatPlaces(formats, among []snapshot.Format) []int {
	places := make([]int, len(formats))
	for i, format := range formats {
		places[i] = slices.IndexFunc(among, func(other snapshot.Format) bool { return other.Prefix == format.Prefix })
	}
	return places
}
