// Package publish turns a catalogue of rendered records into the next snapshot:
// it compares, stamps, cuts, commits and collects. It knows no RDF.
//
// Harvesters ask for everything since their last visit. So a change gets a
// datestamp that is later than every earlier one, and no earlier than the last
// moment at which a cache can still show the old snapshot. All files are written
// before the root, which is swapped only if it is still the one that was read.
// Whatever fails, and whoever else is building, one whole snapshot remains.
package publish

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"oaisnap/pkg/oai"
	"oaisnap/pkg/report"
	"oaisnap/pkg/snapshot"
	"oaisnap/pkg/store"
)

// Defaults and limits.
const (
	DefaultPageSize = 250
	DefaultLead     = 2 * time.Minute
	// DefaultCopyLead leaves time to upload the folder after the build.
	DefaultCopyLead = time.Hour
	// Retention is how long files outlive the snapshot that used them.
	Retention = 24 * time.Hour

	maxSkew = 30 * time.Second
	maxLead = 7 * 24 * time.Hour
)

// Options says how to publish. The zero value is safe.
type Options struct {
	PageSize int           // 0: DefaultPageSize
	Lead     time.Duration // how far ahead a new datestamp is; 0: the default
	DryRun   bool
	// Purge deletes every file that the snapshot does not use, as soon as caches
	// have let go of the old root.
	Purge bool
	// AllowDeletions is how many losses to accept; -1 for any number.
	AllowDeletions int
	// Suspicion says why the export looks bad, if it does. No loss is then too small to refuse.
	Suspicion string
	// Copy is the live tree that Previous was loaded from, if that is not the
	// store written to. Its files are copied, so that the new tree is whole.
	Copy store.Reader
	// Adopted holds the headers of a provider that a first build takes over from.
	// Any slice but nil stamps every record anew.
	Adopted  []oai.Header
	Progress report.Progress
	Now      func() time.Time // nil: time.Now
}

// publication is the state of one run.
type publication struct {
	target    store.Store
	previous  *Previous
	catalogue *Catalogue
	options   Options
	result    Result

	ahead   time.Duration // of the store's clock, if it is ahead of ours
	window  time.Duration // for which caches may show an old root
	stock   shelf
	base    base
	fence   int64 // the newest generation with leftovers that should go
	retired []batch

	rendered  bool   // every record has its Rendering
	items     []item // sorted by identifier
	lists     []*list
	namespace string
	restamps  bool // some item is pending
}

// Run publishes the catalogue to a store, as the successor of p. A change that
// would be unsafe is a [*Refusal].
func Run(ctx context.Context, to store.Store, p *Previous, c *Catalogue, o Options) (Result, error) {
	o.PageSize = cmp.Or(o.PageSize, DefaultPageSize)
	if o.Copy != nil {
		o.Lead = cmp.Or(o.Lead, DefaultCopyLead)
	}
	o.Lead = cmp.Or(o.Lead, DefaultLead)
	if o.Now == nil {
		o.Now = time.Now
	}
	b := &publication{target: to, previous: p, catalogue: c, options: o, window: snapshot.MaxStale, rendered: c.Render == nil}
	b.result = Result{First: p.Empty(), Generation: p.root.Generation}
	for _, stage := range []func(context.Context) error{b.renderEarly, b.check, b.survey, b.compare, b.prepare, b.commitAsRendered, b.collect} {
		if err := stage(ctx); err != nil {
			return b.result, err
		}
	}
	return b.result, nil
}

func (b *publication) now() time.Time { return b.options.Now().Add(b.ahead) }

// check looks at the options, the catalogue and the clock.
func (b *publication) check(ctx context.Context) error {
	o := &b.options
	switch {
	case o.PageSize < 1 || o.PageSize > snapshot.MaxPageSize:
		return fmt.Errorf("the page size must be from 1 to %d, not %d", snapshot.MaxPageSize, o.PageSize)
	case o.Lead < 0 || o.Lead > maxLead:
		return fmt.Errorf("the lead must be from 0 to %v, not %v", maxLead, o.Lead)
	case o.Copy != nil && b.previous.Empty():
		return errors.New("there is no snapshot at the address given to --previous; a first build goes without that flag")
	case o.Adopted != nil && !b.previous.Empty():
		return refusef("refused: --adopt is for a first build, and generation %d is already published here", b.previous.root.Generation)
	case len(b.catalogue.Records) == 0:
		return refusef("refused: there are no records to publish, which looks like a bad export\nNothing was published. Check that the dumps hold edm:ProvidedCHO resources")
	}
	if o.Lead <= snapshot.MaxStale {
		b.window = o.Lead / 2
		b.result.warnf("With a lead of %v, harvesters can miss a change if a server or CDN shows the old snapshot for over %v.", o.Lead, b.window)
	}

	before := o.Now()
	theirs, err := b.target.Now(ctx)
	if err != nil {
		return err
	}
	// The store read its clock at some point during the call.
	behind, ahead := before.Sub(theirs), theirs.Sub(o.Now())
	if skew := max(behind, ahead); skew > maxSkew {
		return refusef("refused: this machine's clock is %v from the store's, so datestamps could hide changes from harvesters\nNothing was published. Set the clock, and build again", skew.Round(time.Second))
	}
	b.ahead = max(ahead, 0)
	return b.catalogue.check()
}

// compare decides what the next snapshot holds, and whether that is safe.
func (b *publication) compare(ctx context.Context) (err error) {
	now := oai.TimeOf(b.now())
	c := comparison{
		catalogue: b.catalogue, result: &b.result, losses: newLosses(b.previous.root.Formats, b.catalogue),
		born: func(*Record) oai.Time { return pending },
	}
	past, late := b.previous.past(), b.arrivedLate()
	c.unsafe = func(stamp oai.Time) bool { return late && stamp == past.latest }
	switch {
	case b.options.Adopted != nil:
		past = adopt(b.options.Adopted, now, &b.result)
		c.unsafe = func(oai.Time) bool { return true }
	case b.previous.Empty():
		// Nobody has harvested yet, so the source's own dates can be true.
		c.born = func(r *Record) oai.Time {
			if modified := oai.Time(r.Modified); modified != 0 && modified >= oai.MinTime && modified <= now {
				return modified
			}
			return now
		}
	}
	if err := c.run(ctx, past.ledger); err != nil {
		return err
	}
	b.items, b.base.latest = c.items, past.latest
	b.restamps = slices.ContainsFunc(b.items, func(it item) bool { return it.stamp == pending })
	if b.lists, err = makeLists(ctx, b.items, past.sets, b.catalogue.Sets); err != nil {
		return err
	}
	b.namespace = oai.Namespace(func(yield func(string) bool) {
		for i := 0; i < len(b.catalogue.Records) && yield(b.catalogue.Records[i].Identifier); {
			i++
		}
	})
	b.result.Sets, b.result.Losses = len(b.lists)-1, c.losses.total
	return c.losses.judge(past.setSizes, &b.options)
}

// arrivedLate reports whether the published root came too late for its newest
// datestamp: its upload was slow, or its build died before it could make up for
// a slow swap.
func (b *publication) arrivedLate() bool {
	due, arrived := b.previous.root.Due, b.previous.arrived
	switch {
	case due == 0:
	case arrived.IsZero():
		b.result.warnf("The host sends no Last-Modified, so there is no telling whether the live snapshot was in place by %v, as its datestamps require.", due)
	case oai.TimeOf(arrived) > due:
		b.result.warnf("The live snapshot was due by %v and arrived at %v, so its changes are stamped again.", due, oai.TimeOf(arrived))
		return true
	}
	return false
}
