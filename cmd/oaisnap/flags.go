package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/spf13/cobra"

	"oaisnap/pkg/config"
	"oaisnap/pkg/publish/apply"
	"oaisnap/pkg/snapshot"
	"oaisnap/pkg/store"
)

// publishFlags are those of every command that changes a snapshot.
type publishFlags struct {
	cmd      *cobra.Command
	options  *apply.Options
	previous string
	quiet    bool
}

func addPublishFlags(cmd *cobra.Command, options *apply.Options) *publishFlags {
	f := &publishFlags{cmd: cmd, options: options}
	flags := cmd.Flags()
	flags.BoolVar(&options.DryRun, "dry-run", false, "show what would change, and write nothing")
	flags.BoolVarP(&f.quiet, "quiet", "q", false, "print nothing unless there is trouble")
	flags.BoolVar(&options.Purge, "purge", false, "delete the files of earlier snapshots as soon as caches have let go of them")
	flags.DurationVar(&options.Lead, "lead", 0, "stamp changes this far ahead, to outlast caches (default 2m, or 1h with --previous)")
	flags.StringVar(&f.previous, "previous", "", "read the live snapshot at this `URL`, and write the whole next tree to the folder")
	flags.BoolVar(&options.ResetClock, "reset-clock", false, "take back the datestamps of a publish whose clock ran ahead")
	return f
}

// open opens the store to publish to, and completes the options. Calling done clears
// the progress bars.
func (f *publishFlags) open(ctx context.Context, location string) (to store.Store, done func(), err error) {
	if f.cmd.Flags().Changed("lead") && f.options.Lead == 0 {
		f.options.Lead = time.Nanosecond // Zero would mean the default.
	}
	to, err = openStore(ctx, location)
	if err == nil && f.previous != "" {
		f.options.Copy, err = openReader(ctx, f.previous)
	}
	done = func() {}
	if !f.quiet {
		done = showProgress(&f.options.Progress)
	}
	return to, done, err
}

// approveFlag adds --approve to a command.
func approveFlag(cmd *cobra.Command, approved *[]string) {
	cmd.Flags().Var((*codes)(approved), "approve", "let through exactly what a refusal or a held group gave this `code` for; may be repeated")
}

// codes is the value of --approve. A form such as GitHub's has one field for them all, so a
// value may be empty, or hold several codes as they were pasted from a refusal.
type codes []string

func (c *codes) String() string { return strings.Join(*c, ",") }

func (c *codes) Type() string { return "CODE" }

func (c *codes) Set(text string) error {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	*c = append(*c, slices.DeleteFunc(words, func(word string) bool { return word == "approve" })...)
	return nil
}

// checkPrivate turns away the paths of reports that lie in a snapshot, or in out, where one is
// about to be. A report may name what is withheld. Any argument may be empty.
func checkPrivate(out string, paths ...string) error {
	absoluteOut, _ := filepath.Abs(out) // It can fail only as the call below would.
	for _, path := range paths {
		if path == "" {
			continue
		}
		folder, err := filepath.Abs(path)
		if err != nil {
			return err
		}
		for below := ""; folder != below; below, folder = folder, filepath.Dir(folder) {
			_, noRoot := os.Stat(filepath.Join(folder, snapshot.RootName))
			if noRoot == nil || out != "" && folder == absoluteOut {
				return fmt.Errorf("the snapshot is public, so %s must go somewhere else", path)
			}
		}
	}
	return nil
}

// releaseFlags adds --release and --release-list to a command. The function that it
// returns gives all the names.
func releaseFlags(cmd *cobra.Command) func() ([]string, error) {
	names := cmd.Flags().StringArray("release", nil, "publish the held record, whole or set with this `identifier`; may be repeated")
	list := cmd.Flags().String("release-list", "", "release the identifiers in this `file`, one a line")
	return func() ([]string, error) {
		if slices.ContainsFunc(*names, func(name string) bool { return strings.TrimSpace(name) == "" }) {
			return nil, errors.New("--release needs an identifier")
		}
		if !cmd.Flags().Changed("release-list") {
			return *names, nil
		}
		listed, err := config.ReadList(*list)
		return slices.Concat(*names, listed), err
	}
}
