package main

import (
	"errors"

	"github.com/spf13/cobra"

	"oaisnap/pkg/edm/acceptance"
	"oaisnap/pkg/pipeline"
	"oaisnap/pkg/report"
)

func checkCommand() *cobra.Command {
	var o pipeline.CheckOptions
	var csv, html, record string
	var all bool
	cmd := &cobra.Command{
		Use:   "check [DUMP...]",
		Short: "Say what would be left out, repaired, or rejected by aggregators",
		Long: `Check does all that a first build would, and publishes nothing. It counts each
kind of problem, with examples and the setting or correction that mends it, and
estimates the tiers by which Europeana ranks the records.`,
		Example: `  oaisnap check dumps/
  oaisnap check dumps/ --for europeana --csv problems.csv
  oaisnap check dumps/ --html review.html
  oaisnap check dumps/ --record ark:99999/fk4map0001`,
		PreRun: paceGarbageCollection,
	}
	loadConfig := configFlag(cmd)
	cmd.Flags().StringSliceVar(&o.Aggregators, "for", acceptance.Names(), "apply the rules of these `aggregators`")
	cmd.Flags().BoolVar(&o.Strict, "strict", false, "fail on any problem, unless the configuration accepts its kind")
	cmd.Flags().BoolVar(&all, "all", false, "print every property and set, with more examples")
	cmd.Flags().StringVar(&csv, "csv", "", "write every problem and tier to this `file`, for a spreadsheet")
	cmd.Flags().StringVar(&record, "record", "", "print the record with this `identifier` or IRI, and its problems")
	htmlFlag(cmd, &html)
	cmd.MarkFlagsMutuallyExclusive("record", "csv")
	cmd.MarkFlagsMutuallyExclusive("record", "html")
	cmd.MarkFlagsMutuallyExclusive("record", "strict")

	cmd.RunE = func(cmd *cobra.Command, dumps []string) (err error) {
		o.Config, err = loadConfig(dumps)
		if err == nil {
			err = checkPrivate(o.Out, csv, html)
		}
		if err != nil {
			return err
		}
		done := showProgress(&o.Progress)
		if cmd.Flags().Changed("record") {
			preview, err := pipeline.CheckRecord(cmd.Context(), o, record)
			done()
			if err != nil {
				return err
			}
			return printText(cmd.OutOrStdout(), describePreview(preview, o))
		}
		o.KeepAll = csv != ""
		o.Census = censusFor(html)
		verdict, err := pipeline.Check(cmd.Context(), o)
		done()
		if verdict == nil {
			return err
		}
		page := review{
			Repository: o.Repository.Name, Verdict: verdictLines(verdict), Failed: err != nil, Held: verdict.Held,
			Problems: report.Triage(verdict.Problems, o.Accept), Census: o.Census, Arguments: buildArguments(cmd, dumps),
		}
		if csv != "" {
			err = errors.Join(err, writeVerdictCSV(csv, verdict))
		}
		return errors.Join(err, page.write(html), printText(cmd.OutOrStdout(), describeVerdict(verdict, o, all)))
	}
	return cmd
}
