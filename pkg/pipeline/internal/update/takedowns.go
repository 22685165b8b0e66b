package update

import (
	"context"
	"slices"

	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/publish/apply"
	"oaisnap/pkg/publish/previous"
	"oaisnap/pkg/report"
	"oaisnap/pkg/snapshot"
)

// A takedown has no dumps, so only the next whole build finds the parts of what it took.
// This file keeps the updates in between from adding more of them.

// wholeTakenDownNote says that a record which may have parts has been taken down since the last whole build.
const wholeTakenDownNote = "Whole taken down"

// Withdrawn is what is known of some records that are taken down.
type Withdrawn struct {
	IRIs       []string
	Names      []string // that others may have too, such as titles and landing pages
	ListsParts bool
}

// Notes returns the changes to the snapshot's notes.
func (w Withdrawn) Notes(ctx context.Context, old *previous.Snapshot) (map[string]string, error) {
	var keys []string
	for _, name := range slices.Concat(w.Names, w.IRIs) {
		keys = append(keys, index.Key(name))
	}
	known, err := old.Resources(ctx, keys)
	if snapshot.IsLost(err) {
		return nil, nil // A takedown must not wait for that, and no update can do without it.
	}

	notes := map[string]string{}
	for _, key := range keys[:len(w.Names)] {
		if m := parseMeaning(known[key]); m.digest != unknownDigest {
			notes[key] = meaning{use: max(m.use, described), isDescribed: true, digest: unknownDigest}.String()
		}
	}
	isLinked := func(key string) bool { return parseMeaning(known[key]).use >= linked }
	if w.ListsParts || slices.ContainsFunc(keys[len(w.Names):], isLinked) {
		notes[wholeTakenDownNote] = "yes"
	}
	return notes, err
}

// checkTakedowns refuses a new record after the takedown of a whole.
func (in *inspection) checkTakedowns(ctx context.Context) error {
	if in.known[wholeTakenDownNote] == "" {
		return nil
	}
	lookup := in.rest.Old.NewLookup(ctx)
	for _, o := range in.catalogue.Objects {
		entry, found := lookup.Entry(o.Identifier)
		if isLive := found && !entry.Deleted; !isLive && !o.Withheld && lookup.Err() == nil {
			return report.Refusef("%.200s is new, and may be a part of a record that was withdrawn since the last whole build\n"+
				"Nothing was published. Run a whole build, which takes that record's parts down too", o.Identifier)
		}
	}
	return lookup.Err()
}

// followsTakedown reports whether anything may have been taken down since the last whole build.
func (r *Rest) followsTakedown() bool {
	for _, publish := range r.Old.Log {
		if publish.Command != apply.Update {
			return publish.Command == apply.Withdraw
		}
	}
	return true // The log does not reach back far enough to tell.
}
