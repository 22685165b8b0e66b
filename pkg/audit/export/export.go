// Package export writes the live records of a snapshot to a zip, one file each,
// which is what Europeana's sandbox and Metis take in place of a harvest.
package export

import (
	"archive/zip"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"oaisnap/pkg/oai"
	"oaisnap/pkg/report"
	"oaisnap/pkg/snapshot"
	"oaisnap/pkg/snapshot/tree"
	"oaisnap/pkg/store"
)

// pagesAtOnce is how many pages are read and compressed side by side, and so held in memory.
const pagesAtOnce = 16

// Options say which records to export.
type Options struct {
	Format   string // a metadataPrefix
	Set      string // a setSpec, or "" for all records
	Feed     string // a feed's name, or "" for the main repository
	Sample   int    // the most records to write, spread over the sets; zero for all
	Progress report.Progress
}

// Result counts the live records.
type Result struct {
	Written int
	Lacking int // these do not have the format, and are left out
}

// Zip writes the records to a zip. The same snapshot gives the same bytes. After
// an error, what has been written is of no use.
func Zip(ctx context.Context, from store.Reader, to io.Writer, o Options) (Result, error) {
	files := tree.NewReader(from, 16<<20)
	root, err := repository(ctx, files, o.Feed)
	if err != nil {
		return Result{}, err
	}
	format := root.FormatIndex(o.Format)
	if format < 0 {
		return Result{}, fmt.Errorf("there is no format %q; there are %s", o.Format, strings.Join(root.Prefixes(), ", "))
	}
	list, err := files.List(ctx, root, o.Set)
	if err != nil {
		return Result{}, err
	}
	live := list.Total().Live()
	if live == 0 && o.Set != "" {
		return Result{}, fmt.Errorf("no live record is in a set with the setSpec %q; oaisnap show lists the sets", o.Set)
	}
	leaves, err := files.Leaves(ctx, list)
	if err != nil {
		return Result{}, err
	}
	readRecords := func(ctx context.Context, leaf *snapshot.Span) ([]record, error) {
		page, err := files.Page(ctx, root, leaf, oai.ListRecords, format)
		if err != nil {
			return nil, err
		}
		return recordsOf(page)
	}

	var sample map[uint64]bool
	available := 0
	if o.Sample > 0 {
		all := lots{}
		err := readEach(ctx, leaves, o.Progress.Start("Choosing a sample", int64(live)), readRecords, func(r record) error {
			all.add(r)
			available++
			return nil
		})
		if err != nil {
			return Result{}, err
		}
		sample = all.draw(o.Sample)
	}

	readFiles := func(ctx context.Context, leaf *snapshot.Span) ([]file, error) {
		records, err := readRecords(ctx, leaf)
		return filesOf(slices.DeleteFunc(records, func(r record) bool { return sample != nil && !sample[r.lot()] })), err
	}
	archive := zip.NewWriter(to)
	written := 0
	err = readEach(ctx, leaves, o.Progress.Start("Exporting records", int64(live)), readFiles, func(f file) error {
		written++
		w, err := archive.CreateRaw(f.header)
		if err == nil {
			_, err = w.Write(f.deflated)
		}
		return err
	})
	if err != nil {
		return Result{}, err
	}
	if written == 0 {
		return Result{}, fmt.Errorf("no live record has the format %s, so there is nothing to export", o.Format)
	}
	return Result{Written: written, Lacking: live - max(available, written)}, archive.Close()
}

// readEach reads pages side by side, and hands on what they hold in its order.
func readEach[T any](ctx context.Context, leaves snapshot.Table, advance func(int64),
	read func(context.Context, *snapshot.Span) ([]T, error), use func(T) error,
) error {
	for some := range slices.Chunk(leaves, pagesAtOnce) {
		pages, err := tree.ReadAll(ctx, some, read)
		if err != nil {
			return err
		}
		for _, item := range slices.Concat(pages...) {
			if err := use(item); err != nil {
				return err
			}
		}
		advance(int64(some.Total().Live()))
	}
	return nil
}

// repository returns the root of a feed, or for "" that of the main repository.
func repository(ctx context.Context, files *tree.Reader, feed string) (*snapshot.Root, error) {
	root, err := files.Root(ctx)
	if err != nil {
		return nil, err
	}
	if view, found := root.Feed(feed); found {
		return view, nil
	}
	if len(root.Feeds) == 0 {
		return nil, fmt.Errorf("there is no feed %q: the snapshot has no feeds", feed)
	}
	var names []string
	for _, f := range root.Feeds {
		names = append(names, f.Name)
	}
	return nil, fmt.Errorf("there is no feed %q; there are %s", feed, strings.Join(names, ", "))
}
