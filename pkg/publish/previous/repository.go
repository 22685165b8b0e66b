package previous

import (
	"context"
	"iter"
	"slices"

	"oaisnap/pkg/oai"
	"oaisnap/pkg/publish/plan"
	"oaisnap/pkg/snapshot"
	"oaisnap/pkg/snapshot/tree"
)

// Repository is the main repository or a feed, as it is published.
type Repository struct {
	Root   *snapshot.Root // as [snapshot.Root.Feed] gives it
	Sets   []snapshot.Set // all that were ever published: those of ListSets, then the unlisted
	Losses snapshot.Losses

	files *tree.Reader
}

// PlanSets returns every set that was ever published.
func (r *Repository) PlanSets() []plan.Set {
	sets := make([]plan.Set, len(r.Sets))
	for i, s := range r.Sets {
		sets[i] = plan.Set{Spec: s.Spec, Name: s.Name, Source: s.Source, Description: s.Description}
	}
	return sets
}

// Entries yields the whole ledger.
func (r *Repository) Entries(ctx context.Context) iter.Seq2[*snapshot.Entry, error] {
	return r.files.Table(r.Root.Ledger).Entries(ctx)
}

// EntriesOf yields the rows of the ledger that have some identifiers, in any order and
// with any repeats. It sorts the slice.
func (r *Repository) EntriesOf(ctx context.Context, identifiers []string) iter.Seq2[*snapshot.Entry, error] {
	return r.files.Table(r.Root.Ledger).EntriesOf(ctx, identifiers)
}

// Ledger returns what a batch is compared with. Unless the batch is the whole
// catalogue, only the rows that it can affect are read.
func (r *Repository) Ledger(ctx context.Context, batch *plan.Batch, restampFrom oai.Time) (_ plan.Ledger, err error) {
	total := r.Root.Pages.Total()
	ledger := plan.Ledger{
		Formats: r.Root.Formats, FormerFormats: r.Root.FormerFormats, Properties: r.Root.Memory.Properties,
		Sets: r.PlanSets(), RestampFrom: restampFrom,
		Size: plan.Size{Records: total.Live(), Tombstones: total.Deleted, BySet: map[string]int{}},
	}
	for _, set := range r.Sets {
		ledger.Size.BySet[set.Spec] = set.Pages.Total().Live()
	}
	if batch.Scope.Everywhere {
		ledger.Entries = r.Entries(ctx)
		return r.upgraded(ctx, ledger)
	}

	var affected []string
	if restampFrom != 0 {
		affected, err = r.Members(ctx, "", restampFrom)
		if err != nil {
			return ledger, err
		}
	}
	for _, spec := range batch.Scope.Sets {
		members, err := r.Members(ctx, spec, oai.MinTime)
		if err != nil {
			return ledger, err
		}
		affected = append(affected, members...)
	}
	for i := range batch.Records {
		affected = append(affected, batch.Records[i].Identifier)
	}
	for _, removal := range batch.Removals {
		affected = append(affected, removal.Identifier)
	}
	ledger.Entries = r.EntriesOf(ctx, affected)
	return ledger, nil
}

// Members returns the identifiers in a set, or for "" in the whole repository, that
// have a datestamp from some time on. Tombstones are among them.
func (r *Repository) Members(ctx context.Context, spec string, from oai.Time) ([]string, error) {
	list, err := r.files.List(ctx, r.Root, spec)
	if err != nil {
		return nil, err
	}
	start := oai.Key{Stamp: from}
	leaves, err := r.files.Leaves(ctx, list[list.Search(start):])
	if err != nil {
		return nil, err
	}
	byPage, err := tree.ReadAll(ctx, leaves[leaves.Search(start):], func(ctx context.Context, leaf *snapshot.Span) (identifiers []string, err error) {
		err = r.eachItem(ctx, leaf, oai.ListIdentifiers, 0, func(key oai.Key, _ []byte) {
			if key.Stamp >= from {
				identifiers = append(identifiers, key.Name)
			}
		})
		return identifiers, err
	})
	return slices.Concat(byPage...), LostPages(err)
}

// eachItem visits the records or headers in one file of a page.
func (r *Repository) eachItem(ctx context.Context, leaf *snapshot.Span, verb oai.Verb, format int, visit func(oai.Key, []byte)) error {
	page, err := r.files.Page(ctx, r.Root, leaf, verb, format)
	if err != nil {
		return err
	}
	text, err := page.Items(new([]byte), 0, page.Len())
	if err != nil {
		return err
	}
	for i := range page.Len() {
		key, err := page.Key(text, i)
		if err != nil {
			return err
		}
		visit(key, text[page.Offset(i):page.Offset(i+1)])
	}
	return nil
}
