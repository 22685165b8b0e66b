package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// manCommand is for the Makefile and for packagers, so the help does not list it.
func manCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "man FOLDER",
		Short:   "Write the help of every command as man pages",
		Example: "  oaisnap man bin/man",
		Hidden:  true,
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := os.MkdirAll(args[0], 0o777); err != nil {
				return err
			}
			return writeManPages(args[0], cmd.Root())
		},
	}
}

// writeManPages writes a page for a command, and one for each command under it.
func writeManPages(folder string, cmd *cobra.Command) error {
	for _, child := range listedCommands(cmd) {
		if err := writeManPages(folder, child); err != nil {
			return err
		}
	}
	return os.WriteFile(filepath.Join(folder, manName(cmd)+".1"), []byte(manPage(cmd)), 0o666)
}

// listedCommands returns the commands that the help of cmd lists.
func listedCommands(cmd *cobra.Command) []*cobra.Command {
	return slices.DeleteFunc(slices.Clone(cmd.Commands()), func(child *cobra.Command) bool { return !child.IsAvailableCommand() })
}

func manName(cmd *cobra.Command) string {
	return strings.ReplaceAll(cmd.CommandPath(), " ", "-")
}

// manPage returns a command's help as roff. Cobra's own generator reads the help
// as Markdown, and leaves out the names of the flags' values.
func manPage(cmd *cobra.Command) string {
	cmd.InitDefaultHelpFlag()
	cmd.InitDefaultVersionFlag()
	var page strings.Builder
	fmt.Fprintf(&page, ".TH %s 1 \"\" \"oaisnap %s\"\n.nh\n.ad l\n", strings.ToUpper(manName(cmd)), version)
	fmt.Fprintf(&page, ".SH NAME\n%s \\- %s\n", manName(cmd), roff(cmd.Short))
	synopsis := cmd.UseLine()
	if cmd.HasAvailableSubCommands() {
		synopsis = cmd.CommandPath() + " COMMAND [flags]"
	}
	fmt.Fprintf(&page, ".SH SYNOPSIS\n%s\n", roff(synopsis))
	fmt.Fprintf(&page, ".SH DESCRIPTION\n%s\n", roff(cmp.Or(cmd.Long, cmd.Short+".")))
	if cmd.HasAvailableSubCommands() {
		page.WriteString(".SH COMMANDS\n")
	}
	for _, child := range listedCommands(cmd) {
		fmt.Fprintf(&page, ".TP\n.BR %s (1)\n%s\n", manName(child), roff(child.Short))
	}
	page.WriteString(".SH OPTIONS\n")
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		alone := pflag.NewFlagSet("", pflag.ContinueOnError)
		alone.AddFlag(flag)
		// The help has a gap of several spaces between a flag and its meaning, and no line for a hidden flag.
		if spelling, meaning, listed := strings.Cut(strings.TrimSpace(alone.FlagUsages()), "  "); listed {
			fmt.Fprintf(&page, ".TP\n.B %s\n%s\n", roff(spelling), roff(strings.TrimSpace(meaning)))
		}
	})
	if cmd.HasExample() {
		fmt.Fprintf(&page, ".SH EXAMPLES\n.nf\n%s\n.fi\n", roff(cmd.Example))
	}
	page.WriteString(".SH SEE ALSO\n")
	if cmd.HasParent() {
		fmt.Fprintf(&page, ".BR %s (1).\n", manName(cmd.Parent()))
	}
	page.WriteString("The manual is in the folder docs of the release. A package installs it in /usr/share/doc/oaisnap.\n")
	return page.String()
}

// roffEscapes keeps each character as it is typed, so that commands can be copied.
var roffEscapes = strings.NewReplacer(`\`, `\e`, `-`, `\-`, `'`, `\(aq`, `"`, `\(dq`, "`", `\(ga`, `~`, `\(ti`, `^`, `\(ha`)

// roff returns text that a man page shows as it is.
func roff(text string) string {
	lines := strings.Split(roffEscapes.Replace(strings.Trim(text, "\n")), "\n")
	for i, line := range lines {
		// A line that began with a dot would be an instruction.
		if strings.HasPrefix(line, ".") {
			lines[i] = `\&` + line
		}
	}
	return strings.Join(lines, "\n")
}
