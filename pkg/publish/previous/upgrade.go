package previous

import (
	"context"
	"maps"

	"oaisnap/pkg/oai"
	"oaisnap/pkg/publish/plan"
	"oaisnap/pkg/snapshot"
	"oaisnap/pkg/snapshot/tree"
)

// This file migrates older formats, which package snapshot reads in older.go.

// upgraded gives a ledger of format 1 a fingerprint for each format, from the XML in
// its pages. The records of a lost page keep an unknown one, and so are stamped again.
func (r *Repository) upgraded(ctx context.Context, ledger plan.Ledger) (plan.Ledger, error) {
	if r.Root.Format != 1 {
		return ledger, nil
	}
	type fingerprints = map[string][]snapshot.Fingerprint // by identifier
	readPage := func(ctx context.Context, leaf *snapshot.Span) (fingerprints, error) {
		onPage := fingerprints{}
		for format := range r.Root.Formats {
			err := r.eachItem(ctx, leaf, oai.ListRecords, format, func(key oai.Key, record []byte) {
				onPage[key.Name] = append(onPage[key.Name], snapshot.FingerprintOf(snapshot.BodyOf(record)))
			})
			if err != nil {
				return nil, unlessLost(err)
			}
		}
		return onPage, nil
	}
	published := fingerprints{}
	for i := range r.Root.Pages {
		var byPage []fingerprints
		leaves, err := r.files.Part(ctx, &r.Root.Pages[i])
		if err == nil {
			byPage, err = tree.ReadAll(ctx, leaves, readPage)
		}
		if unlessLost(err) != nil {
			return ledger, err
		}
		for _, onPage := range byPage {
			maps.Copy(published, onPage)
		}
	}
	entries := ledger.Entries
	ledger.Entries = func(yield func(*snapshot.Entry, error) bool) {
		for e, err := range entries {
			if err == nil && !e.Deleted && published[e.Identifier] != nil {
				e.Fingerprints = published[e.Identifier]
			}
			if !yield(e, err) {
				return
			}
		}
	}
	return ledger, nil
}

func unlessLost(err error) error {
	if snapshot.IsLost(err) {
		return nil
	}
	return err
}
