package publish

import (
	"cmp"
	"slices"

	"oaisnap/pkg/oai"
	"oaisnap/pkg/publish/plan"
	"oaisnap/pkg/publish/previous"
	"oaisnap/pkg/snapshot"
)

// repositoryWriter writes the next version of one repository.
type repositoryWriter struct {
	*writer
	before *previous.Repository
	after  Repository
	plan   plan.Plan // that of after, made complete if need be

	// complete says that the plan lists every record, so that any page can be made
	// without the old one. With afresh, all of them are.
	complete, afresh bool
}

// kind returns the kind for this repository's files.
func (w *repositoryWriter) kind(k snapshot.Kind) snapshot.Kind { return k.In(w.after.Feed) }

// writeContent writes the pages and the index, bottom up. It returns the listed sets too.
func (w *repositoryWriter) writeContent() (c snapshot.Content, sets []snapshot.Set, err error) {
	old, now := w.before.Root, oai.TimeOf(w.options.Now())
	c = snapshot.Content{
		Repository: w.after.Description, Formats: w.plan.Batch.Formats, PageSize: w.next.PageSize,
		Earliest: old.Earliest, SetsReordered: old.SetsReordered,
	}
	for _, prefix := range slices.Concat(old.FormerFormats, old.Prefixes()) {
		if c.FormatIndex(prefix) < 0 {
			c.FormerFormats = append(c.FormerFormats, prefix)
		}
	}
	w.afresh = w.old.NeedsUpgrade() || old.PageSize != c.PageSize || !slices.Equal(old.Prefixes(), c.Prefixes())
	w.complete = w.afresh || w.output.lostCount() > 0
	if w.complete && len(old.Ledger) > 0 {
		w.plan, err = w.plan.Complete(w.before.Entries(w.ctx))
		if err != nil {
			return c, nil, previous.LostHistory(err)
		}
	}

	sets, err = w.writeLists()
	if err != nil {
		return c, nil, err
	}
	w.options.Progress.Start("Writing the index", -1)
	c.Pages = sets[0].Pages
	if old.Empty() {
		c.Earliest = now
	}
	if len(c.Pages) > 0 && (old.Empty() || c.Pages[0].First.Stamp < c.Earliest) {
		c.Earliest = c.Pages[0].First.Stamp
	}
	sets, err = w.writeSets(&c, sets[1:])
	if err != nil {
		return c, nil, err
	}

	changes := w.plan.Changes
	c.Ledger, err = w.table(w.kind(snapshot.LedgerKind), old.Ledger).editRows(rowEdits{
		count: len(changes),
		key:   func(i int) string { return changes[i].Identifier() },
		appendRow: func(dst []byte, i int) []byte {
			entry := changes[i].Entry(w.result.Stamp)
			return entry.AppendRow(dst)
		},
	})
	if err == nil {
		c.Sample, err = w.firstLive()
	}
	c.Namespace = w.namespace(c.Sample)
	w.open(w.kind(snapshot.LossesKind), old.Losses)
	if len(w.after.Losses) > 0 {
		c.Losses = w.storeText(w.kind(snapshot.LossesKind), w.after.Losses.Encode())
	}
	return c, sets, previous.LostHistory(err)
}

// writeSets writes the content's tables of sets, and returns those that ListSets shows.
//
// A set with no record or tombstone is listed only if it is declared. In a whole catalogue
// that is so if the batch has it nonetheless. A feed lists no such set, and a part of the
// catalogue cannot tell, so it takes none off the list.
func (w *repositoryWriter) writeSets(c *snapshot.Content, sets []snapshot.Set) (listed []snapshot.Set, err error) {
	declared := map[string]bool{}
	for _, set := range w.plan.Batch.Sets {
		declared[set.Spec] = w.after.Feed == "" && !set.Withheld
	}
	slices.SortFunc(sets, func(a, b snapshot.Set) int { return a.Key().Compare(b.Key()) })
	var unlisted []snapshot.Set
	for _, set := range sets {
		set.Unlisted = len(set.Pages) == 0 && !declared[set.Spec] && (set.Unlisted || w.plan.Batch.Scope.Everywhere)
		if set.Unlisted {
			unlisted = append(unlisted, set)
		} else {
			listed = append(listed, set)
		}
	}
	for _, set := range w.before.Sets {
		if _, awake := snapshot.SearchSets(listed, oai.Key{Name: set.Spec}); awake && set.Dormant {
			c.SetsReordered = w.generation
		}
	}
	kind := w.kind(snapshot.SetsKind)
	c.Sets, err = w.table(kind, w.before.Root.Sets).replaceSets(listed)
	if err != nil {
		return nil, err
	}
	c.UnlistedSets, err = w.table(kind, w.before.Root.UnlistedSets).replaceSets(unlisted)
	return listed, err
}

// firstLive returns the least identifier of a live record, or "". It reads the ledger
// only if the plan deletes the one that was.
func (w *repositoryWriter) firstLive() (string, error) {
	staying := w.before.Root.Sample
	if w.plan.Deletes(staying) {
		staying = ""
		for e, err := range w.before.Entries(w.ctx) {
			if err != nil {
				return "", err
			}
			if !e.Deleted && !w.plan.Deletes(e.Identifier) {
				staying = e.Identifier
				break
			}
		}
	}
	i := slices.IndexFunc(w.plan.Changes, func(c plan.Change) bool { return c.Record != nil })
	if i < 0 {
		return staying, nil
	}
	first := w.plan.Changes[i].Identifier()
	return min(first, cmp.Or(staying, first)), nil
}

// namespace returns the repository's identifier, if all records' fit the oai scheme.
// Of those outside a partial batch, the old snapshot has said whether they do.
func (w *repositoryWriter) namespace(sample string) string {
	batch, old := &w.plan.Batch, w.before.Root
	namespace := oai.Namespace(func(yield func(string) bool) {
		more := yield(sample)
		for i := 0; more && i < len(batch.Records); i++ {
			more = yield(batch.Records[i].Identifier)
		}
	})
	if !batch.Scope.Everywhere && old.Sample != "" && namespace != old.Namespace {
		return ""
	}
	return namespace
}
