package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"oaisnap/pkg/oai"
	"oaisnap/pkg/pipeline"
	"oaisnap/pkg/publish/previous"
	"oaisnap/pkg/report"
	"oaisnap/pkg/snapshot"
	"oaisnap/pkg/snapshot/tree"
)

func showCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "show SNAPSHOT [IDENTIFIER]",
		Short: "Print a snapshot's summary, or one record's header, sets and files",
		Example: `  oaisnap show site
  oaisnap show s3://example-bucket/oai https://n2t.net/ark:99999/fk4example`,
		Args: cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			files, root, err := openTree(ctx, args[0])
			if err != nil {
				return err
			}
			s := shown{files: files, root: root, out: newTable(cmd.OutOrStdout())}
			if len(args) == 1 {
				err = s.summary(ctx)
			} else {
				err = s.record(ctx, args[0], args[1])
			}
			return cmp.Or(err, s.out.flush())
		},
	}
}

// shown is a snapshot that is being printed.
type shown struct {
	files *tree.Reader
	root  *snapshot.Root
	out   table
}

func prefixes(formats []snapshot.Format, keep func(format int) bool) string {
	var prefixes []string
	for i, f := range formats {
		if keep(i) {
			prefixes = append(prefixes, f.Prefix)
		}
	}
	return strings.Join(prefixes, ", ")
}

func everyFormat(int) bool { return true }

func (s shown) summary(ctx context.Context) error {
	sets, _, err := s.files.AllSets(ctx, s.root)
	if err != nil {
		return err
	}
	summary := s.root.Summarize(sets, nil)
	s.out.field("Repository", summary.Name)
	s.out.field("Base URL", cmp.Or(summary.BaseURL, "the URL that is asked"))
	s.out.field("Contact", strings.Join(summary.AdminEmails, ", "))
	s.out.field("Generation", fmt.Sprintf("%d, published %v (format version %d)", s.root.Generation, summary.Published, s.root.Format))
	s.out.field("Records", fmt.Sprint(summary.Records))
	s.out.field("Tombstones", fmt.Sprint(summary.Deleted))
	s.out.field("Datestamps", fmt.Sprint(summary.Earliest, " to ", summary.Latest))
	s.out.field("Formats", prefixes(s.root.Formats, everyFormat))
	s.out.field("Page size", fmt.Sprint(s.root.PageSize))
	s.out.field("Sample", s.root.Sample)
	s.out.field("Sets", fmt.Sprint(len(sets)))
	if len(summary.Feeds) > 0 {
		s.out.row()
		s.out.row("Feed", "Records", "Tombstones", "Formats")
	}
	for i, feed := range summary.Feeds {
		s.out.row(feed.Name, fmt.Sprint(feed.Records), fmt.Sprint(feed.Deleted), prefixes(s.root.Feeds[i].Content.Formats, everyFormat))
	}
	if len(sets) > 0 {
		s.out.row()
		s.out.row("Set", "Records", "Tombstones", "Name")
	}
	slices.SortFunc(summary.Sets, func(a, b snapshot.SetSummary) int { return compareSpecs(a.Spec, b.Spec) })
	for _, set := range summary.Sets {
		s.out.row(set.Spec, fmt.Sprint(set.Records), fmt.Sprint(set.Deleted), cmp.Or(set.Name, set.Spec))
	}
	return nil
}

func status(e *snapshot.Entry) string {
	if e.Deleted {
		return "deleted"
	}
	return "live"
}

// entry returns the row with an identifier, or else that of the record which has it as another name.
func (s shown) entry(ctx context.Context, location, name string) (snapshot.Entry, error) {
	e, found, err := s.files.Entry(ctx, s.root, name)
	if err != nil || found {
		return e, err
	}
	from, err := openReader(ctx, location)
	if err != nil {
		return e, err
	}
	old, err := previous.Load(ctx, from)
	if err != nil {
		return e, err
	}
	identifiers, err := pipeline.FindRecords(ctx, old, []string{name})
	if err != nil {
		return e, err
	}
	e, found, err = s.files.Entry(ctx, s.root, identifiers[0])
	if err == nil && !found {
		err = fmt.Errorf("no record has the identifier %q; they look like %s", name, s.root.Sample)
	}
	return e, err
}

func (s shown) record(ctx context.Context, location, name string) error {
	e, err := s.entry(ctx, location, name)
	if err != nil {
		return err
	}
	s.out.field("Identifier", e.Identifier)
	s.out.field("Datestamp", e.Datestamp.String())
	s.out.field("Stamped because", e.Cause)
	s.out.field("Status", status(&e))
	if !e.Deleted {
		s.out.field("Formats", prefixes(s.root.Formats, e.Has))
	}
	s.out.field("Sets", strings.Join(e.Sets, ", "))
	s.out.field("Former sets", strings.Join(e.Former, ", "))
	s.out.field("Object", e.IRI)
	s.out.field("Shown at", e.Link)
	if e.Modified != 0 {
		s.out.field("Source modified", oai.Time(e.Modified).String())
	}
	for _, feed := range s.root.Repositories()[1:] {
		inFeed, found, err := s.files.Entry(ctx, feed, e.Identifier)
		if err != nil {
			return err
		}
		if found {
			s.out.field("Feed "+feed.FeedName, fmt.Sprintf("%s, stamped %v (%s)", status(&inFeed), inFeed.Datestamp, inFeed.Cause))
		}
		s.out.field("Not in "+feed.FeedName, report.AbsenceFrom(e.Absences, feed.FeedName).Words())
	}

	// These are the files of the main repository that hold the record.
	s.out.row()
	s.out.row("List", "File")
	for _, spec := range append([]string{""}, oai.WithAncestors(e.Sets)...) {
		list, err := s.files.List(ctx, s.root, spec)
		if err != nil {
			return err
		}
		leaf, err := s.files.PageOf(ctx, list, e.Key())
		if err != nil {
			return err
		}
		for _, name := range leaf.Files {
			s.out.row(cmp.Or(spec, "(all)"), name)
		}
	}
	return nil
}

// compareSpecs puts each set straight before its subsets.
func compareSpecs(a, b string) int {
	return slices.Compare(strings.Split(a, ":"), strings.Split(b, ":"))
}
