package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"oaisnap/pkg/catalogue/restrict"
	"oaisnap/pkg/config"
	"oaisnap/pkg/publish"
	"oaisnap/pkg/publish/apply"
	"oaisnap/pkg/publish/diff"
	"oaisnap/pkg/publish/plan"
	"oaisnap/pkg/report"
)

// isNotable reports whether even a quiet build should say what it did to a repository: over
// ten records, and over one in a hundred, go from it or from a set; or over ten, and over a
// tenth, change.
func isNotable(r *apply.Result) bool {
	many := func(n plan.Counts) bool {
		before := n.Records + n.Deleted.Count - n.Added.Count - n.Restored.Count
		gone := n.Deleted.Count + leavers(n).Count
		return gone > 10 && 100*gone > before || n.Changed.Count > 10 && 10*n.Changed.Count > before
	}
	return many(r.Counts) || slices.ContainsFunc(r.Feeds, func(f apply.FeedResult) bool { return many(f.Counts) })
}

// leavers counts the records that leave a set.
func leavers(n plan.Counts) (left plan.Count) {
	for i, departure := range n.LeftSet {
		if i == 0 || departure.Identifier != n.LeftSet[i-1].Identifier {
			left.Add(departure.Identifier + " left " + departure.Set)
		}
	}
	return left
}

func describeSize(n plan.Counts) string {
	return report.Plural(n.Records, "record") + ", " + report.Plural(n.Tombstones, "tombstone") + ", " + report.Plural(n.Sets, "set")
}

// verdictOf says in a sentence what a command did.
func verdictOf(r *apply.Result, dryRun bool) string {
	verdict := fmt.Sprintf("Published generation %d", r.Generation)
	if r.Unchanged {
		verdict = fmt.Sprintf("Nothing changed since generation %d", r.Generation)
	} else if dryRun {
		verdict = "A build would publish"
	}
	return verdict + ": " + describeSize(r.Counts) + "."
}

// describeChanges says what a command did to each repository.
func describeChanges(b *strings.Builder, r *apply.Result, dryRun bool) {
	fmt.Fprintln(b, verdictOf(r, dryRun))
	describeCounts(b, r.Counts)
	if r.Changed.Count > 0 {
		describeCauses(b, r.Causes)
	}
	for _, feed := range r.Feeds {
		fmt.Fprintf(b, "The feed %s: %s.\n", feed.Name, describeSize(feed.Counts))
		describeCounts(b, feed.Counts)
	}
	describeAbsences(b, r)
	if len(r.LeftSet) > 0 {
		b.WriteString("A harvester of a set cannot be told that a record left it. Give such an aggregator a feed, where that is a deletion.\n")
	}
	if r.Stamp != 0 {
		fmt.Fprintf(b, "The changes have the datestamp %v.\n", r.Stamp)
	}
}

// describeAbsences says which records leave a feed tonight or fail to reach it, and why.
func describeAbsences(b *strings.Builder, r *apply.Result) {
	for _, feed := range r.Feeds {
		describeAbsentees(b, "Deleted from the feed "+feed.Name, feed.Left)
		describeAbsentees(b, "Left out of the feed "+feed.Name, feed.TurnedAway)
	}
}

func describeAbsentees(b *strings.Builder, heading string, groups []report.Absentees) {
	for _, g := range groups {
		fmt.Fprintf(b, "%s (%s): %s\n  such as %s\n", heading, report.Count(g.Count), g.Why, strings.Join(g.Examples, ", "))
	}
}

func describeCounts(b *strings.Builder, n plan.Counts) {
	line := func(what string, c plan.Count) {
		if c.Count > 0 {
			fmt.Fprintf(b, "  %9s  %s, such as %s\n", report.Count(c.Count), what, strings.Join(c.Examples[:min(len(c.Examples), 2)], ", "))
		}
	}
	line("added", n.Added)
	line("changed", n.Changed)
	line("deleted", n.Deleted)
	line("back again", n.Restored)
	line("stamped again", n.Restamped)
	line("left a set", leavers(n))
}

// describeCauses lists the few largest causes.
func describeCauses(b *strings.Builder, causes []diff.Cause) {
	const shown = 5
	if len(causes) == 0 {
		return
	}
	b.WriteString("The largest causes:\n")
	for _, cause := range causes[:min(len(causes), shown)] {
		fmt.Fprintf(b, "  %v\n", cause)
	}
}

func describeFiles(files publish.Files, dryRun bool) string {
	verb := "wrote"
	if dryRun {
		verb = "would write"
	}
	text := fmt.Sprintf("%s %s (%s)", verb, report.Plural(files.Written.Count, "file"), humanize.Bytes(uint64(files.Written.Bytes)))
	add := func(verb string, v publish.Volume) {
		if v.Count > 0 {
			text += ", " + verb + " " + report.Count(v.Count)
		}
	}
	add("kept", files.Kept)
	add("restored", files.Restored)
	add("copied", files.Copied)
	add("deleted", files.Deleted)
	return text
}

// describeAftermath lists what was purged, and the warnings.
func describeAftermath(b *strings.Builder, r *apply.Result, quiet bool) {
	if len(r.Purged) > 0 && !quiet {
		fmt.Fprintf(b, "Purged. If a CDN serves the snapshot's files, invalidate these paths:\n  %s\n", strings.Join(r.Purged, "\n  "))
	}
	for _, warning := range r.Warnings {
		fmt.Fprintf(b, "Warning: %s\n", warning)
	}
}

// describeHeld names what is held, by cause, and says how to settle it. A library that accepts
// no-access-value leaves records unmarked on purpose, and is not reminded of them.
func describeHeld(b *strings.Builder, held []report.Held, accepted []*report.Kind) {
	const namesShown, groupsShown = 5, 10
	shown := map[string]int{} // groups, by cause
	unnamed := 0
	for _, group := range held {
		if group.Cause == string(restrict.NoValue) && slices.Contains(accepted, report.NoAccessValue) {
			continue
		}
		shown[group.Cause]++
		if shown[group.Cause] > groupsShown {
			unnamed += len(group.Names)
			continue
		}
		fmt.Fprintf(b, "Held (%s): %s\n", report.Count(len(group.Names)), group.Why)
		for _, name := range group.Names[:min(len(group.Names), namesShown)] {
			fmt.Fprintf(b, "  %s\n", name)
		}
		if more := len(group.Names) - namesShown; more > 0 {
			fmt.Fprintf(b, "  and %s more\n", report.Count(more))
		}
		if group.Code != "" && group.Values == nil {
			fmt.Fprintf(b, "  To publish this, build once with --approve %s\n", group.Code)
		}
	}
	if unnamed > 0 {
		fmt.Fprintf(b, "%s more are held; the file of build --report names them all.\n", report.Count(unnamed))
	}

	if lines := report.HeldGroups(held).Lines(); lines != "" {
		fmt.Fprintf(b, "If these markings are open, add the ones that are to %s. If they are closed, list them under exclude.values.\n%s", config.Name, lines)
	}
	delete(shown, string(restrict.NoValue))
	delete(shown, string(restrict.UnknownMarking))
	if len(shown) > 0 {
		b.WriteString("First see whether a dump, a value or a rule is missing. To publish single things, name them with --release.\n")
	}
}
