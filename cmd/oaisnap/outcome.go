package main

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"oaisnap/pkg/pipeline"
	"oaisnap/pkg/report"
)

// outcome is what a build tells people, and with --report their monitoring.
type outcome struct {
	OK       bool      `json:"ok"`
	ExitCode int       `json:"exitCode"`
	Error    string    `json:"error,omitempty"`
	Version  string    `json:"version"`
	Started  time.Time `json:"started"`
	Seconds  float64   `json:"seconds"`
	DryRun   bool      `json:"dryRun"`
	pipeline.Result

	accepted  []*report.Kind
	anonymous error // the warning that the repository has no name or address of its own
}

// write makes the report, unless the path is empty.
func (o outcome) write(path string) error {
	if path == "" {
		return nil
	}
	if o.anonymous != nil {
		o.Warnings = append(o.Warnings, o.anonymous.Error())
	}
	data, err := json.MarshalIndent(o, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile(path, append(data, '\n'), 0o666)
}

// summary returns what to print. Under quiet, that is only trouble.
func (o *outcome) summary(quiet bool) string {
	var b strings.Builder
	problems := o.Problems
	if quiet {
		problems = slices.DeleteFunc(slices.Clone(problems), func(g *report.Group) bool {
			return g.Kind.Level != report.Trouble || slices.Contains(o.accepted, g.Kind)
		})
	}
	b.WriteString(report.Text(problems, report.Brief))
	if slices.ContainsFunc(problems, func(g *report.Group) bool { return g.Kind.Level != report.Asked }) {
		b.WriteString("Run oaisnap check to see how to mend these.\n\n")
	}
	switch {
	case o.OK && (!quiet || isNotable(&o.Result.Result)):
		describeChanges(&b, &o.Result.Result, o.DryRun)
		fmt.Fprintf(&b, "Read %s in %s, %s, in %.2f s.\n",
			report.Plural(int(o.Statements), "statement"), report.Plural(o.Dumps, "dump"), describeFiles(o.Files, o.DryRun), o.Seconds)
	case o.OK:
		describeAbsences(&b, &o.Result.Result)
	case o.ExitCode == exitRefused:
		// These words may be why records would lose their rights, and the mend is a line to paste.
		unanswered := slices.DeleteFunc(slices.Clone(o.Problems), func(g *report.Group) bool { return g.Kind != report.RightsUnanswered })
		b.WriteString(report.Text(unanswered, report.Full))
		describeCauses(&b, o.Causes)
		for _, feed := range o.Feeds {
			describeAbsentees(&b, "Would leave the feed "+feed.Name, feed.Left)
		}
	}
	describeHeld(&b, o.Held, o.accepted)
	if o.OK && !quiet && o.anonymous != nil {
		fmt.Fprintf(&b, "Warning: %v.\n", o.anonymous)
	}
	describeAftermath(&b, &o.Result.Result, quiet)
	return b.String()
}
