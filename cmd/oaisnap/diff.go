package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"oaisnap/pkg/pipeline"
	"oaisnap/pkg/publish/diff"
	"oaisnap/pkg/publish/plan"
	"oaisnap/pkg/report"
)

func diffCommand() *cobra.Command {
	var o pipeline.Options
	var csv, html, identifiers, record string
	cmd := &cobra.Command{
		Use:   "diff SNAPSHOT [DUMP...]",
		Short: "Show what a build would change, and why",
		Long: `Diff compares the dumps with a published snapshot as a build would, and groups the
changes by cause, the largest first. It writes nothing to the snapshot.`,
		Example: `  oaisnap diff site dumps/
  oaisnap diff site dumps/ --record ark:99999/fk4map0001
  oaisnap diff site dumps/ --html review.html
  oaisnap diff s3://example-bucket/oai --csv changes.csv`,
		Args:   cobra.MinimumNArgs(1),
		PreRun: paceGarbageCollection,
	}
	loadConfig := configFlag(cmd)
	cmd.Flags().StringVar(&csv, "csv", "", "write a row for each changed value to this `file`")
	cmd.Flags().StringVar(&record, "record", "", "print the values before and after of the record with this `identifier` or IRI")
	cmd.Flags().StringVar(&identifiers, "identifiers", "", "after a move, write the lines for identifier.file that keep the old identifiers to this `file`")
	approveFlag(cmd, &o.Publish.Approve)
	htmlFlag(cmd, &html)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := checkPrivate(args[0], csv, html, identifiers); err != nil {
			return err
		}
		from, err := openReader(cmd.Context(), args[0])
		if err == nil {
			o.Config, err = loadConfig(args[1:])
		}
		if err != nil {
			return err
		}
		differences := map[string][]diff.Difference{}
		if csv != "" {
			o.Publish.EachDifference = func(identifier string, list []diff.Difference) { differences[identifier] = list }
		}
		var moves []diff.Move
		if identifiers != "" {
			o.Publish.TellMoves = func(found []diff.Move) { moves = found }
		}
		o.Census = censusFor(html)
		done := showProgress(&o.Progress)
		comparison, err := pipeline.Diff(cmd.Context(), from, o, record)
		done()
		if err != nil {
			return err
		}
		text := describeComparison(comparison)
		if comparison.Record != nil {
			text = describeRecordChange(comparison.Record)
		}
		err = printText(cmd.OutOrStdout(), text)
		if err == nil && csv != "" {
			err = writeDifferences(csv, comparison.Planned.Main(), differences)
		}
		if err == nil && identifiers != "" {
			err = writeIdentifiers(identifiers, moves)
		}
		page := review{
			Repository: o.Repository.Name, Held: comparison.Held, Problems: report.Triage(comparison.Problems, o.Accept),
			Census: o.Census, Arguments: buildArguments(cmd, args[1:]),
		}
		if !strings.HasPrefix(scheme(args[0]), "http") { // A build cannot write to a web address.
			page.Arguments = append(page.Arguments, "--out="+args[0])
		}
		page.addOutcome(&comparison.Planned.Result, comparison.Refusal, true)
		page.Causes = comparison.Planned.AllCauses[""]
		return errors.Join(err, page.write(html))
	}
	return cmd
}

func describeComparison(c *pipeline.Comparison) string {
	var b strings.Builder
	planned := c.Planned
	fmt.Fprintf(&b, "A build would publish %s.\n", describeSize(planned.Counts))
	describeAllCauses(&b, planned.AllCauses[""])
	for _, feed := range planned.Feeds {
		fmt.Fprintf(&b, "\nThe feed %s would have %s.\n", feed.Name, describeSize(feed.Counts))
		describeAllCauses(&b, planned.AllCauses[feed.Name])
	}
	describeAbsences(&b, &planned.Result)
	describeHeld(&b, c.Held, nil)
	describeAftermath(&b, &planned.Result, false)
	if c.Refusal != nil {
		fmt.Fprintf(&b, "\nThe build would be %v\n", c.Refusal)
	}
	return b.String()
}

func describeAllCauses(b *strings.Builder, causes []diff.Cause) {
	const shown = 50
	if len(causes) == 0 {
		b.WriteString("No record would change.\n")
	}
	for _, cause := range causes[:min(len(causes), shown)] {
		fmt.Fprintf(b, "%v\n    such as %s", cause, cause.Example)
		if cause.Detail != "" {
			b.WriteString(": " + cause.Detail)
		}
		b.WriteString("\n")
	}
	if len(causes) > shown {
		fmt.Fprintf(b, "There are %s more causes. --csv lists every change.\n", report.Count(len(causes)-shown))
	}
}

func describeRecordChange(r *pipeline.RecordChange) string {
	if r.Change == nil || !r.Change.Moves() {
		return r.Identifier + " would not change.\n"
	}
	var b strings.Builder
	fmt.Fprintf(&b, "%s %s.\n", r.Identifier, diff.Singular(cmp.Or(diff.Event(r.Change), "change its values")))
	for _, d := range r.Differences {
		fmt.Fprintf(&b, "\n%s\n", d.Property)
		for _, v := range d.Removed {
			fmt.Fprintf(&b, "  - %s\n", v.Whole())
		}
		for _, v := range d.Added {
			fmt.Fprintf(&b, "  + %s\n", v.Whole())
		}
	}
	return b.String()
}

// writeIdentifiers writes a line for identifier.file for each record that has moved. A file
// that is there may hold the lines of an earlier move, so it is never replaced.
func writeIdentifiers(path string, moves []diff.Move) error {
	if len(moves) == 0 {
		return errors.New("no deleted record comes back under another identifier, so " + path + " was not written")
	}
	var lines bytes.Buffer
	for _, move := range moves {
		fmt.Fprintf(&lines, "%s\t%s\n", move.Name, move.Was)
	}
	return createFile(path, lines.Bytes())
}

// writeDifferences writes a row for each changed value, and one for each other event.
func writeDifferences(path string, p *plan.Plan, differences map[string][]diff.Difference) error {
	out, err := report.CreateCSV(path, "record", "change", "property", "before", "language before", "after", "language after")
	if err != nil {
		return err
	}
	for i := range p.Changes {
		identifier := p.Changes[i].Identifier()
		if event := diff.Event(&p.Changes[i]); event != "" {
			out.Row(identifier, diff.Singular(event), "", "", "", "", "")
		}
		for _, d := range differences[identifier] {
			pairs := max(len(d.Removed), len(d.Added))
			before := slices.Concat(d.Removed, make([]diff.Value, pairs))
			after := slices.Concat(d.Added, make([]diff.Value, pairs))
			for i := range pairs {
				what := "changes a value"
				if i >= len(d.Removed) {
					what = "gains a value"
				} else if i >= len(d.Added) {
					what = "loses a value"
				}
				out.Row(identifier, what, d.Property, before[i].Text, before[i].Lang, after[i].Text, after[i].Lang)
			}
		}
	}
	return out.Close()
}
