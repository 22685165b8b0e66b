package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"oaisnap/pkg/audit/export"
	"oaisnap/pkg/pipeline"
	"oaisnap/pkg/publish/previous"
	"oaisnap/pkg/report"
	"oaisnap/pkg/store"
)

func exportCommand() *cobra.Command {
	var o export.Options
	cmd := &cobra.Command{
		Use:   "export SNAPSHOT FILE.zip",
		Short: "Write a zip with a file for each live record, as Europeana's sandbox takes",
		Example: `  oaisnap export snapshot records.zip
  oaisnap export s3://example-bucket/oai maps.zip --format mods --set maps
  oaisnap export snapshot europeana.zip --feed europeana --sample 1000`,
		Args: cobra.ExactArgs(2),
	}
	cmd.Flags().StringVar(&o.Format, "format", "edm", "write records in the format with this `prefix`")
	cmd.Flags().StringVar(&o.Set, "set", "", "write only the records of the set with this `name`, setSpec or IRI")
	cmd.Flags().StringVar(&o.Feed, "feed", "", "write the records of the feed with this `name`")
	cmd.Flags().IntVar(&o.Sample, "sample", 0, "write at most `N` records, spread over the sets")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		// An unset shell variable must not widen the export to the whole repository.
		for _, name := range []string{"set", "feed"} {
			if flag := cmd.Flags().Lookup(name); flag.Changed && flag.Value.String() == "" {
				return fmt.Errorf("--%s is empty", name)
			}
		}
		if cmd.Flags().Changed("sample") && o.Sample < 1 {
			return fmt.Errorf("--sample is a number of records, at least 1, and not %d", o.Sample)
		}
		path := args[1]
		if !strings.EqualFold(filepath.Ext(path), ".zip") {
			return fmt.Errorf("the file to write comes second, and its name ends in .zip, unlike %q", path)
		}
		from, err := openReader(cmd.Context(), args[0])
		if err != nil {
			return err
		}
		if o.Set != "" {
			old, err := previous.Load(cmd.Context(), from)
			if err == nil && !old.Empty() {
				o.Set, err = pipeline.FindSet(old, o.Set)
			}
			if err != nil {
				return err
			}
		}
		done := showProgress(&o.Progress)
		result, err := exportTo(cmd.Context(), path, from, o)
		done()
		if err != nil {
			return err
		}
		text := fmt.Sprintf("Wrote %s as %s to %s.\n", report.Plural(result.Written, "record"), o.Format, path)
		if result.Lacking > 0 {
			text += fmt.Sprintf("Left out %s without that format.\n", report.Plural(result.Lacking, "live record"))
		}
		return printText(cmd.OutOrStdout(), text)
	}
	return cmd
}

// exportTo replaces the file at path only with a whole zip.
func exportTo(ctx context.Context, path string, from store.Reader, o export.Options) (export.Result, error) {
	partial, err := os.Create(path + "." + rand.Text()[:8] + ".part")
	if err != nil {
		return export.Result{}, fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	defer os.Remove(partial.Name())
	result, err := export.Zip(ctx, from, partial, o)
	if err := errors.Join(err, partial.Close()); err != nil {
		return export.Result{}, err
	}
	return result, os.Rename(partial.Name(), path)
}
