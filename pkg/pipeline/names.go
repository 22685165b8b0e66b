package pipeline

import (
	"context"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"oaisnap/pkg/edm/spelling"
	"oaisnap/pkg/pipeline/internal/update"
	"oaisnap/pkg/publish/previous"
)

// This file reads the names that people give to commands which have a snapshot and no dumps.

// FindRecords returns the published identifier that each name means, or "" if it means no
// record. A name may be any that exclude takes, and one that fits several records is an error.
// Only an exact identifier or IRI is quick to find.
func FindRecords(ctx context.Context, old *previous.Snapshot, names []string) ([]string, error) {
	return identifiersOf(ctx, old, names, func(string) bool { return true })
}

// identifiersOf takes a tombstone by its identifier only if isMeant says so, or no live record has that name.
func identifiersOf(ctx context.Context, old *previous.Snapshot, names []string, isMeant func(tombstone string) bool) ([]string, error) {
	main := old.Repository("")
	isLive := map[string]bool{} // for each name that is in the ledger
	for e, err := range main.EntriesOf(ctx, slices.Clone(names)) {
		if err != nil {
			return nil, previous.LostHistory(err)
		}
		isLive[strings.Clone(e.Identifier)] = !e.Deleted
	}
	// A tombstone's identifier may be the IRI of an object that lives on under another.
	byIRI, err := old.LiveByIRI(ctx, slices.DeleteFunc(slices.Clone(names), func(name string) bool { return isLive[name] }))
	if err != nil {
		return nil, err
	}

	identifiers := make([]string, len(names))
	sought := map[string]bool{}
	for i, name := range names {
		_, inLedger := isLive[name]
		switch {
		case byIRI[name] != "":
			identifiers[i] = byIRI[name]
		case isLive[name], inLedger && isMeant(name):
			identifiers[i] = name
		case spelling.Typed(name) != "":
			sought[spelling.Typed(name)] = true
		}
	}
	if len(sought) == 0 {
		return identifiers, nil
	}

	candidates, err := searchNames(ctx, main, sought)
	for i, name := range names {
		switch fitting := candidates[spelling.Typed(name)]; {
		case identifiers[i] != "" || err != nil:
		case slices.Contains(fitting, name):
			identifiers[i] = name
		default:
			identifiers[i], err = onlyOne("record", name, fitting)
		}
	}
	return identifiers, err
}

// searchNames returns the identifiers of the records that have some names, by [spelling.Typed].
// It asks the ledger, and then the records themselves. A tombstone counts only if no live record does.
func searchNames(ctx context.Context, main *previous.Repository, sought map[string]bool) (map[string][]string, error) {
	live, deleted := map[string][]string{}, map[string][]string{}
	for e, err := range main.Entries(ctx) {
		if err != nil {
			return nil, previous.LostHistory(err)
		}
		into := live
		if e.Deleted {
			into = deleted
		}
		for _, name := range []string{e.Identifier, e.IRI, e.Link} {
			if key := spelling.Typed(name); sought[key] {
				key = strings.Clone(key)
				into[key] = append(into[key], strings.Clone(e.Identifier))
			}
		}
	}
	if len(live) == len(sought) {
		return live, nil
	}

	type match struct{ key, identifier string }
	matches, err := previous.Search(ctx, main, func(identifier string, values iter.Seq[previous.Shown]) (matches []match) {
		for v := range values {
			if v.IsName() && sought[spelling.Typed(v.Text)] {
				matches = append(matches, match{key: spelling.Typed(v.Text), identifier: identifier})
			}
		}
		return matches
	})
	shown := map[string][]string{}
	for _, m := range matches {
		shown[m.key] = append(shown[m.key], m.identifier)
	}
	found := deleted
	maps.Copy(found, shown)
	maps.Copy(found, live)
	return found, err
}

// FindSet returns the setSpec of the published set that a setSpec, a name or an IRI means.
// It is an error if that is none, or several.
func FindSet(old *previous.Snapshot, name string) (string, error) {
	spec, err := onlyOne("set", name, update.SetsMeant(old, name))
	if spec == "" && err == nil {
		err = fmt.Errorf("no set has the setSpec, name or IRI %.200q; oaisnap show lists them", name)
	}
	return spec, err
}

// onlyOne returns the candidate for a name, or "" if there is none. Candidates may repeat.
func onlyOne(noun, name string, candidates []string) (string, error) {
	const mostListed = 20
	candidates = slices.Compact(slices.Sorted(slices.Values(candidates)))
	switch len(candidates) {
	case 0:
		return "", nil
	case 1:
		return candidates[0], nil
	}
	return "", fmt.Errorf("%.200q fits %d %ss, and nothing was done; name the ones that you mean, such as:\n  %s",
		name, len(candidates), noun, strings.Join(candidates[:min(len(candidates), mostListed)], "\n  "))
}
