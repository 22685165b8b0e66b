package apply

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"oaisnap/pkg/oai"
	"oaisnap/pkg/publish/diff"
	"oaisnap/pkg/publish/previous"
	"oaisnap/pkg/report"
	"oaisnap/pkg/snapshot"
	"oaisnap/pkg/store"
)

// Defaults and limits.
const (
	defaultPageSize = 250
	defaultLead     = 2 * time.Minute
	// defaultCopyLead leaves time to upload the folder after the build.
	defaultCopyLead = time.Hour

	maxSkew = 30 * time.Second
	maxLead = 7 * 24 * time.Hour
)

// Options say how to publish. The zero value is safe.
type Options struct {
	// PageSize is the most records on a page. Zero means the default. Only a whole
	// catalogue can change it.
	PageSize int
	// Lead is how far ahead a new datestamp is. Zero means the default.
	Lead   time.Duration
	DryRun bool
	// Purge deletes every file that the snapshot does not use, as soon as caches have let
	// go of the old root.
	Purge bool
	// AllowDeletions is how many new tombstones to accept in each repository, or [guard.AnyNumber].
	AllowDeletions int
	// Approve has the codes of the refusal's causes that a person has seen and accepts.
	Approve []string
	// Suspicion says why the export looks bad, if it does.
	Suspicion string
	// Upgrade lets a snapshot of an older format become one of the newest.
	Upgrade bool
	// ResetClock says that the clock is right, and that it was ahead at the last publish.
	ResetClock bool
	// Copy is the live tree that the previous snapshot was loaded from, if that is not the
	// store written to.
	Copy store.Reader
	// Adopted holds the headers of a provider that a first build takes over from. Any
	// slice but nil stamps every record anew.
	Adopted []oai.Header

	// EachDifference, unless it is nil, is told how each record of the main repository changes.
	EachDifference func(identifier string, differences []diff.Difference)
	// TellMoves, unless it is nil, is given the deleted records that come back under other identifiers.
	TellMoves func([]diff.Move)
	Progress  report.Progress
	// Now tells the time. Nil means [time.Now].
	Now func() time.Time
}

// Check refuses options that do not fit a snapshot. [Run] does so too, but a command
// can ask before it reads any dumps.
func (o *Options) Check(old *previous.Snapshot) error {
	switch {
	case o.PageSize < 0 || o.PageSize > snapshot.MaxPageSize:
		return fmt.Errorf("the page size must be from 1 to %d, not %d", snapshot.MaxPageSize, o.PageSize)
	case o.Lead < 0 || o.Lead > maxLead:
		return fmt.Errorf("the lead must be from 0 to %v, not %v", maxLead, o.Lead)
	case o.Copy != nil && old.Empty():
		return errors.New("there is no snapshot at the address given to --previous; a first build goes without that flag")
	case old.NeedsUpgrade() && !o.Upgrade && !o.DryRun:
		return report.Refusef("the snapshot has format %d, and this oaisnap writes format %d, which older shims cannot serve\n"+
			"Nothing was published. Upgrade the shim first: oaisnap serve, the Lambda function or the Worker. The new one serves both formats.\n"+
			"Then build once with --upgrade", old.Root.Format, snapshot.Version)
	}
	return nil
}

// settled checks the options and the clock, and fills in the defaults.
func (o Options) settled(ctx context.Context, to store.Store, old *previous.Snapshot) (Options, error) {
	if err := o.Check(old); err != nil {
		return o, err
	}
	if o.Copy != nil {
		o.Lead = cmp.Or(o.Lead, defaultCopyLead)
	}
	o.Lead = cmp.Or(o.Lead, defaultLead)
	ourClock := o.Now
	if ourClock == nil {
		ourClock = time.Now
	}
	before := ourClock()
	theirs, err := to.Now(ctx)
	if err != nil {
		return o, err
	}
	// The store read its clock at some point during the call.
	theyAreBehind := before.Sub(theirs)
	theyAreAhead := theirs.Sub(ourClock())
	if skew := max(theyAreBehind, theyAreAhead); skew > maxSkew {
		return o, report.Refusef("this machine's clock is %v from the store's, so datestamps could hide changes from harvesters\n"+
			"Nothing was published. Set the clock, and build again", skew.Round(time.Second))
	}
	o.Now = func() time.Time { return ourClock().Add(max(theyAreAhead, 0)) }

	// A folder has no clock of its own, but the last publish says what time it was then.
	now := o.Now()
	behind := old.Root.Published.UTC().Sub(now) > maxSkew
	o.ResetClock = o.ResetClock && behind
	if behind && !o.ResetClock {
		return o, report.Refusef("the clock says %v, and the last publish was at %v, so datestamps could hide changes from harvesters\n"+
			"Nothing was published. If this machine's clock is wrong, set it and try again.\n"+
			"If it is right, and was ahead at the last publish, run once with --reset-clock", oai.TimeOf(now), old.Root.Published)
	}
	return o, nil
}
