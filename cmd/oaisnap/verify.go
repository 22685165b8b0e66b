package main

import (
	"fmt"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"oaisnap/pkg/audit/harvest"
	"oaisnap/pkg/audit/verify"
	"oaisnap/pkg/report"
)

func verifyCommand() *cobra.Command {
	var endpoint string
	var quiet bool
	cmd := &cobra.Command{
		Use:   "verify SNAPSHOT",
		Short: "Check every file of a snapshot, and an endpoint against it",
		Long: `Check every file of a snapshot against its hash, and the pages, tables and ledger
against each other.

With --endpoint, also harvest that URL and each feed in every format, list each set,
and compare. In the minute after a publish, caches get time to catch up. It also
fails if the host turns common harvesters away, or if the snapshot reached it late.`,
		Example: `  oaisnap verify site
  oaisnap verify s3://example-bucket/oai --endpoint https://oai.example.org/`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			from, err := openReader(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			var o verify.Options
			if cmd.Flags().Changed("endpoint") {
				o.Endpoint, err = harvest.NewClient(endpoint)
				if err != nil {
					return err
				}
			}
			done := showProgress(&o.Progress)
			if quiet {
				o.Progress = nil
			}
			r, err := verify.Run(cmd.Context(), from, o)
			done()
			if err != nil || quiet {
				return err
			}
			fmt.Fprintf(cmd.OutOrStdout(), "Generation %d is sound: %s, %s and %s in %s (%s).\n",
				r.Generation, report.Plural(r.Records, "record"), report.Plural(r.Tombstones, "tombstone"),
				report.Plural(r.Sets, "set"), report.Plural(r.Files, "file"), humanize.Bytes(uint64(r.Bytes)))
			if r.Feeds > 0 {
				fmt.Fprintf(cmd.OutOrStdout(), "That includes the files of %s.\n", report.Plural(r.Feeds, "feed"))
			}
			if o.Endpoint != nil {
				fmt.Fprintf(cmd.OutOrStdout(), "%s serves exactly that (%d requests).\n", o.Endpoint, r.Requests)
			}
			return nil
		},
	}
	cmd.Flags().StringVar(&endpoint, "endpoint", "", "base `URL` to harvest and compare with the snapshot")
	cmd.Flags().BoolVarP(&quiet, "quiet", "q", false, "print nothing unless there is trouble")
	return cmd
}
