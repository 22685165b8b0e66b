// Package build runs the stages from dumps to a snapshot: it reads the dumps
// into a graph, finds and renders the records, and hands them to publish.
// [Check] and [Inspect] are the same without the last step.
package build

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/zeebo/xxh3"
	"golang.org/x/sync/errgroup"

	"oaisnap/internal/keep"
	"oaisnap/internal/parallel"
	"oaisnap/pkg/config"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/format"
	"oaisnap/pkg/harvest"
	"oaisnap/pkg/publish"
	"oaisnap/pkg/report"
	"oaisnap/pkg/snapshot"
	"oaisnap/pkg/store"
	"oaisnap/templates"
)

// Options say how to build.
type Options struct {
	Input
	Strict  bool
	Adopt   string // the base URL of a provider to take over from
	Publish publish.Options
}

// Result says what a build did. After an error it says how far the build got.
type Result struct {
	Reading
	publish.Result
}

// Run builds the next snapshot in a store.
func Run(ctx context.Context, to store.Store, o Options) (Result, error) {
	b := &builder{source: source{Input: o.Input}, options: o}
	defer b.close()
	published, err := b.run(ctx, to)
	return Result{b.reading(), published}, err
}

type builder struct {
	source
	options  Options
	previous *publish.Previous
}

func (b *builder) run(ctx context.Context, to store.Store) (publish.Result, error) {
	if err := b.load(ctx, to); err != nil {
		return publish.Result{}, err
	}
	if err := b.survey(ctx, b.history()); err != nil {
		return publish.Result{}, err
	}
	spool := &spool{extents: make([]extent, len(b.catalogue.Objects))}
	defer spool.close()
	catalogue, err := b.render(ctx, spool)
	if err == nil && b.options.Strict {
		err = b.strictError()
	}
	options := b.options.Publish
	options.PageSize, options.Progress = b.PageSize, b.Progress
	for _, g := range b.unaccepted() {
		if g.Kind == report.EmptyDump {
			options.Suspicion = g.Examples[0].Place + " has no statements"
		}
	}
	// The old provider goes on changing, so it is asked as late as can be.
	if err == nil && b.options.Adopt != "" {
		options.Adopted, err = harvest.Headers(ctx, b.options.Adopt, b.Progress)
	}
	if err != nil {
		return publish.Result{}, err
	}
	return publish.Run(ctx, to, b.previous, catalogue, options)
}

// load reads the dumps and, meanwhile, the published snapshot.
func (b *builder) load(ctx context.Context, to store.Store) error {
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return b.read(ctx) })
	group.Go(func() (err error) {
		b.previous, err = publish.Load(ctx, cmp.Or[store.Reader](b.options.Publish.Copy, to))
		if err == nil && b.options.Adopt != "" && !b.previous.Empty() {
			err = &publish.Refusal{Message: "refused: --adopt is for a first build, and a snapshot is already published here"}
		}
		return err
	})
	return group.Wait()
}

func (b *builder) history() edm.History {
	h := edm.History{Owner: func(identifier string) (string, bool) {
		entry, found := b.previous.Entry(identifier)
		return entry.IRI, found && !entry.Deleted
	}}
	for _, set := range b.previous.Sets() {
		h.Sets = append(h.Sets, edm.Set{Spec: set.Spec, Key: set.Source})
	}
	return h
}

// render fingerprints every record, and returns all that is to be published.
func (b *builder) render(ctx context.Context, spool *spool) (*publish.Catalogue, error) {
	objects, order := b.catalogue.Objects, b.catalogue.Published
	c := b.describe()
	c.Records = make([]publish.Record, len(order))
	places := make([]int32, len(objects))
	// Identifiers are far quicker to read once they lie in their order. Each loop
	// here is short, so that its waits for memory overlap.
	err := parallel.Runs(ctx, len(order), func() func(start, end int) {
		identifiers := new(keep.Strings)
		return func(start, end int) {
			run := c.Records[start:end]
			for i, object := range order[start:end] {
				places[object], run[i].Identifier = int32(start+i), objects[object].Identifier
			}
			for i := range run {
				run[i].Identifier = identifiers.Clone(run[i].Identifier)
			}
			b.previous.Recall(run)
		}
	})
	if err != nil {
		return nil, err
	}
	err = b.renderAll(ctx, "Rendering records", func() visit {
		s, links := spool.newSpooler(), new(keep.Strings)
		return func(i int, r *renderer) error {
			record := &c.Records[places[i]]
			summary := summarise(&objects[i], r)
			summary.Identifier, summary.Link = record.Identifier, links.Clone(r.record.Link())
			changed := summary.Fingerprint != record.Fingerprint
			if *record = summary; b.options.Publish.DryRun || !changed {
				return nil
			}
			return s.add(i, r)
		}
	})
	for _, s := range spool.spoolers {
		err = cmp.Or(err, s.flush())
	}
	c.NewReader = func() func(int) ([][]byte, error) {
		r := b.newRenderer()
		return func(place int) ([][]byte, error) { return r.parts, spool.load(r, int(order[place])) }
	}
	return c, err
}

func summarise(o *edm.Object, r *renderer) publish.Record {
	record := publish.Record{
		IRI: o.IRI, Sets: o.Sets,
		Modified: r.record.Modified, Fingerprint: xxh3.Hash128(r.xml).Bytes(),
		HasTitle: r.record.HasTitle, HasAggregation: r.record.HasAggregation,
	}
	for i, part := range r.parts {
		if record.Size = max(record.Size, int32(len(part))); part == nil {
			record.Lacks |= 1 << i
		}
	}
	return record
}

// describe returns a catalogue with everything but its records.
func (b *builder) describe() *publish.Catalogue {
	r := b.Repository
	c := &publish.Catalogue{Repository: snapshot.Repository{
		Name: cmp.Or(r.Name, "Unnamed repository"), BaseURL: r.BaseURL, AdminEmails: r.AdminEmails, Descriptions: r.Descriptions,
	}}
	if len(r.AdminEmails) == 0 {
		c.Repository.AdminEmails = []string{"nobody@example.invalid"} // the protocol requires one
	}
	c.Page.HTML, c.Page.Policy = templates.WebPage()
	for _, f := range b.Formats {
		c.Formats = append(c.Formats, snapshot.Format{Prefix: f.Prefix, Schema: f.Schema, Namespace: f.Namespace})
	}
	current := map[string]bool{}
	for _, set := range b.catalogue.Sets {
		current[set.Spec] = true
		c.Sets = append(c.Sets, publish.Set{
			Spec: set.Spec, Name: set.Name, Source: set.Key, Description: format.SetDescription(set.Description),
		})
	}
	// A set that is gone stays listed, but its description may be withheld by now.
	for _, set := range b.previous.Sets() {
		if set.Description = ""; !current[set.Spec] {
			c.Sets = append(c.Sets, set)
		}
	}
	return c
}

// Anonymous returns an error if Identify would have to show placeholders.
func Anonymous(r config.Repository) error {
	var keys []string
	if r.Name == "" {
		keys = append(keys, "repository.name")
	}
	if len(r.AdminEmails) == 0 {
		keys = append(keys, "repository.admin_emails")
	}
	if keys == nil {
		return nil
	}
	return errors.New("harvesters need to know who publishes this: set " + strings.Join(keys, " and ") + " in " + config.Name)
}
