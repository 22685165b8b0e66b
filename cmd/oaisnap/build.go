package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"oaisnap/pkg/config"
	"oaisnap/pkg/pipeline"
	"oaisnap/pkg/publish/guard"
	"oaisnap/pkg/report"
)

type buildFlags struct {
	options           pipeline.Options
	publishing        *publishFlags
	releases          func() ([]string, error)
	out, report, html string
	maxAge            time.Duration
}

func buildCommand() *cobra.Command {
	var f buildFlags
	cmd := &cobra.Command{
		Use:   "build [DUMP...] --out DIR|s3://BUCKET/PREFIX",
		Short: "Publish the dumps as the next snapshot",
		Long: `Build reads the whole catalogue from RDF dumps (files, folders, or - for standard
input) and from the configuration's tables, and publishes what changed. A record
that they lack is deleted, so name all dumps, or use --update.

Records are held until you decide if their access marking is unknown, or if what
restricted them has gone missing. A build that would lose too much is refused, and
publishes nothing. Each message says how to go on.`,
		Example: `  oaisnap build dumps/ --out snapshot
  oaisnap build dumps/ --out snapshot --dry-run --html review.html
  oaisnap build catalogue.ttl.gz --out s3://oai-example/live --quiet --report build.json
  oaisnap build dumps/ --out snapshot --approve 3fa94c07d1
  oaisnap build maps.ttl authorities.ttl --out snapshot --update --whole-set maps`,
		PreRun: paceGarbageCollection,
	}
	loadConfig := configFlag(cmd)
	f.releases = releaseFlags(cmd)
	f.publishing = addPublishFlags(cmd, &f.options.Publish)
	approveFlag(cmd, &f.options.Publish.Approve)
	htmlFlag(cmd, &f.html)
	flags := cmd.Flags()
	flags.StringVar(&f.out, "out", "", "the snapshot's `place`: a folder, or s3://BUCKET/PREFIX")
	flags.BoolVar(&f.options.Strict, "strict", false, "stop if anything is left out or repaired, unless the configuration accepts its kind")
	flags.StringVar(&f.report, "report", "", "write the outcome as JSON to this `file`, on failure too")
	flags.DurationVar(&f.maxAge, "max-age", 0, "refuse a dump that is older than this `duration`, such as 26h; 0 takes any")
	flags.Var((*allowance)(&f.options.Publish.AllowDeletions), "allow-deletions", "accept any number of new tombstones, or at most N; other losses need --approve")
	flags.Lookup("allow-deletions").NoOptDefVal = "all"
	flags.BoolVar(&f.options.First, "first", false, "begin a new repository; under --quiet, a first build needs this")
	flags.StringVar(&f.options.Adopt, "adopt", "", "on a first build, take over from the provider at this base `URL`")
	flags.BoolVar(&f.options.Update, "update", false, "add or replace the records in these dumps, and keep all others")
	flags.StringArrayVar(&f.options.WholeSets, "whole-set", nil, "with --update, the dumps hold all of the set with this `setSpec`, so delete what they lack")
	flags.BoolVar(&f.options.Publish.Upgrade, "upgrade", false, "move a snapshot to the newest format, once its shim is upgraded")

	cmd.RunE = func(cmd *cobra.Command, dumps []string) error {
		o := outcome{Version: version, Started: time.Now().UTC(), DryRun: f.options.Publish.DryRun}
		f.options.Census = censusFor(f.html)
		page := review{Census: f.options.Census, Arguments: buildArguments(cmd, dumps)}
		c, err := loadConfig(dumps)
		out := f.out
		if err == nil {
			out = cmp.Or(out, c.Out)
		}
		if err := checkPrivate(out, f.report, f.html); err != nil {
			return err
		}
		if err == nil {
			c.Out = out
			if flags.Changed("max-age") {
				c.MaxAge = f.maxAge
			}
			page.Repository = c.Repository.Name
			o.accepted = c.Accept
			o.anonymous = pipeline.Anonymous(c.Repository)
			o.Result, err = f.run(cmd.Context(), c)
		}
		o.Seconds = time.Since(o.Started).Round(time.Millisecond).Seconds()
		o.OK = err == nil
		if err != nil {
			o.ExitCode = exitCode(err)
			o.Error = err.Error()
		}
		fmt.Fprint(cmd.ErrOrStderr(), report.Printable(o.summary(f.publishing.quiet)))
		page.addOutcome(&o.Result.Result, err, o.DryRun)
		page.Held = o.Held
		page.Problems = report.Triage(o.Problems, o.accepted)
		return errors.Join(err, o.write(f.report), page.write(f.html))
	}
	return cmd
}

func (f *buildFlags) run(ctx context.Context, c *config.Config) (pipeline.Result, error) {
	if c.Out == "" {
		return pipeline.Result{}, errors.New("say where the snapshot goes, with --out or with out in " + config.Name)
	}
	if len(f.options.WholeSets) > 0 && !f.options.Update {
		return pipeline.Result{}, errors.New("--whole-set goes with --update; without that, every record that the dumps lack is deleted")
	}
	if err := pipeline.Anonymous(c.Repository); err != nil && scheme(c.Out) == "s3" {
		return pipeline.Result{}, err
	}
	var err error
	f.options.Release, err = f.releases()
	if err != nil {
		return pipeline.Result{}, err
	}
	to, done, err := f.publishing.open(ctx, c.Out)
	if err != nil {
		return pipeline.Result{}, err
	}
	defer done()
	f.options.Config = c
	f.options.Progress = f.options.Publish.Progress
	f.options.Unattended = f.publishing.quiet
	return pipeline.Run(ctx, to, f.options)
}

// allowance is the value of --allow-deletions: a number, or all.
type allowance int

func (a *allowance) String() string {
	if *a == guard.AnyNumber {
		return "all"
	}
	return strconv.Itoa(int(*a))
}

func (a *allowance) Type() string { return "N" }

func (a *allowance) Set(s string) error {
	if s == "all" {
		*a = guard.AnyNumber
		return nil
	}
	n, err := strconv.Atoi(s)
	if err != nil || n < 0 {
		return errors.New("it takes a number of records")
	}
	*a = allowance(n)
	return nil
}
