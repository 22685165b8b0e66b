package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"oaisnap/pkg/config"
	"oaisnap/pkg/pipeline"
	"oaisnap/pkg/report"
)

func withdrawCommand() *cobra.Command {
	var o pipeline.WithdrawOptions
	var list string
	cmd := &cobra.Command{
		Use:   "withdraw SNAPSHOT [IDENTIFIER...]",
		Short: "Take records down now, with no dumps",
		Long: `Withdraw makes tombstones of records, in the main repository and in every feed. It
needs no dumps and no configuration, and no guard blocks it. The records stay withheld
until a build names them with --release.`,
		Example: `  oaisnap withdraw site ark:99999/fk4map0001
  oaisnap withdraw s3://example-bucket/oai --list takedown.txt --purge
  oaisnap withdraw site --set staff-papers --dry-run`,
		Args:   cobra.MinimumNArgs(1),
		PreRun: paceGarbageCollection,
	}
	publishing := addPublishFlags(cmd, &o.Publish)
	cmd.Flags().StringVar(&list, "list", "", "withdraw the records that this `file` names, one a line")
	cmd.Flags().StringArrayVar(&o.Sets, "set", nil, "withdraw every record of the set with this `name`, setSpec or IRI")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		for _, name := range args[1:] {
			o.Names = append(o.Names, strings.TrimSpace(name))
		}
		if list != "" {
			listed, err := config.ReadTakedowns(list)
			if err != nil {
				return err
			}
			o.Names = append(o.Names, listed...)
		}
		if len(o.Names)+len(o.Sets) == 0 {
			return errors.New("say what to withdraw: give identifiers, --list or --set")
		}
		to, done, err := publishing.open(cmd.Context(), args[0])
		if err != nil {
			return err
		}
		w, err := pipeline.Withdraw(cmd.Context(), to, o)
		done()
		var b strings.Builder
		if (err == nil || w.Committed) && !publishing.quiet {
			describeWithdrawal(&b, &w, &o)
		}
		describeAftermath(&b, &w.Result, publishing.quiet)
		fmt.Fprint(cmd.ErrOrStderr(), report.Printable(b.String()))
		return err
	}
	return cmd
}

func describeWithdrawal(b *strings.Builder, w *pipeline.Withdrawal, o *pipeline.WithdrawOptions) {
	records := report.Plural(w.Deleted.Count, "live record")
	switch {
	case o.Publish.DryRun:
		fmt.Fprintf(b, "This would withdraw %s.\n", records)
	case w.Unchanged:
		b.WriteString("That was withdrawn already.\n")
	default:
		fmt.Fprintf(b, "Withdrew %s, in generation %d.\n", records, w.Generation)
	}
	describeCounts(b, w.Counts)
	for _, feed := range w.Feeds {
		if feed.Deleted.Count > 0 {
			fmt.Fprintf(b, "  %9s  deleted in the feed %s\n", report.Count(feed.Deleted.Count), feed.Name)
		}
	}
	if o.Publish.DryRun {
		return
	}
	if w.Stamp != 0 {
		fmt.Fprintf(b, "The tombstones have the datestamp %v.\n", w.Stamp)
	}
	b.WriteString("Parts of these records, and mentions of them in other records, stay until the next whole build. Keep the records in the dumps until then.\n")
	if !o.Publish.Purge {
		b.WriteString("Their old pages stay in the tree for a day. To delete those now, run this again with --purge.\n")
	}
	b.WriteString("The snapshot remembers the takedown, but a restore from an older backup would not.\n")
	if len(w.Named) > 0 {
		fmt.Fprintf(b, "So add this to the file under exclude.file:\n\n%s\n", strings.Join(w.Named, "\n"))
	}
	if len(w.Specs) > 0 {
		fmt.Fprintf(b, "So add this to exclude.sets:\n\n%s\n", strings.Join(w.Specs, "\n"))
	}
}
