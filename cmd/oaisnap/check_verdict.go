package main

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"oaisnap/pkg/edm/tier"
	"oaisnap/pkg/pipeline"
	"oaisnap/pkg/report"
)

// verdictLines say what a build would publish, and what aggregators would make of it.
func verdictLines(v *pipeline.Verdict) []string {
	lines := []string{fmt.Sprintf("%s in %s would be published.", report.Plural(v.Records, "record"), report.Plural(v.Sets, "set"))}
	for i, aggregator := range v.Aggregators {
		lines = append(lines, fmt.Sprintf("%s would reject %s.", aggregator.Title, report.Plural(v.Rejected[i], "record")))
	}
	for _, feed := range v.Feeds {
		lines = append(lines, fmt.Sprintf("The feed %s would have %s.", feed.Name, report.Plural(feed.Records, "record")))
	}
	return lines
}

// describeVerdict leads with what needs a person, and ends with what needs nobody. Unless
// all is asked for, each part is the shorter the less it matters.
func describeVerdict(v *pipeline.Verdict, o pipeline.CheckOptions, all bool) string {
	out := new(strings.Builder)
	fmt.Fprintln(out, strings.Join(verdictLines(v), "\n"))
	for _, feed := range v.Feeds {
		describeAbsentees(out, "Not in the feed "+feed.Name, feed.Absent)
	}
	describeHeld(out, v.Held, o.Accept)
	text := func(groups []*report.Group, detail report.Detail) string {
		if all {
			detail.Topics = 0
		}
		return report.Text(groups, detail)
	}
	sorted := report.Triage(v.Problems, o.Accept)
	printSection(out, "To mend", text(sorted.Urgent, report.Detail{Topics: 3, Mend: true}))
	printSection(out, "To look at", text(sorted.Doubtful, report.Detail{Topics: 1, Mend: true}))
	if v.Tiers != nil {
		printSection(out, "Europeana's tiers, estimated", tiersText(v.Tiers, all))
	}
	switch {
	case o.Strict:
		printSection(out, "Repaired, which --strict does not allow", text(sorted.Repaired, report.Detail{Topics: 1, Mend: true}))
	case all:
		printSection(out, "Repaired, and harmless", report.Text(sorted.Repaired, report.Detail{}))
	case sorted.Repaired != nil:
		var kinds []string
		for _, s := range report.Sections(sorted.Repaired) {
			kinds = append(kinds, fmt.Sprintf("%s (%s)", s.Kind.Name, report.Count(s.Count)))
		}
		printSection(out, "Repaired, and harmless", strings.Join(kinds, ", ")+"\n")
	}
	printSection(out, "As the configuration says", text(sorted.Configured, report.Detail{Topics: 2}))
	if !all && len(v.Problems) > 0 {
		out.WriteString("\nAdd --all for every property and set, with more examples; or --html FILE for a page to send on.\n")
	}
	if advice := pipeline.DatasetAdvice(o.Repository); advice != "" {
		fmt.Fprintln(out, "\n"+advice)
	}
	return out.String()
}

func printSection(out *strings.Builder, heading, text string) {
	if text != "" {
		fmt.Fprintf(out, "\n%s\n%s\n%s", heading, strings.Repeat("-", len(heading)), text)
	}
}

// tiersText has the spread of each set, if they are few or all is asked for. A set has
// advice of its own only if that differs.
func tiersText(census *tier.Census, all bool) string {
	const fewSets = 5
	var out strings.Builder
	specs := slices.SortedFunc(maps.Keys(census.BySet), compareSpecs)
	if len(specs) > fewSets && !all {
		specs = nil
	}
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', tabwriter.AlignRight)
	printRow := func(name string, s *tier.Spread) {
		for _, n := range slices.Concat(s.ByTier[:], s.ByContentCap[:]) {
			fmt.Fprintf(table, "%s\t", report.Count(n))
		}
		fmt.Fprintf(table, "  %s\n", name)
	}
	fmt.Fprintln(table, "Metadata tier 0\tA\tB\tC\tContent tier at most 0\t1\t2\t3\t4\t  Set")
	printRow("(all)", &census.All)
	for _, spec := range specs {
		printRow(spec, census.BySet[spec])
	}
	_ = table.Flush() // Writing to a string cannot fail.

	overall := census.All.BestLift()
	if overall.Records > 0 {
		fmt.Fprintf(&out, "The one change that would lift most records:\n  %s\n", liftText(overall))
	}
	if overall.Setting != "" {
		fmt.Fprintf(&out, "    This does it, with a code such as en: %s\n", overall.Setting)
	}
	for _, spec := range specs {
		if lift := census.BySet[spec].BestLift(); lift.Records > 0 && lift.Advice != overall.Advice {
			fmt.Fprintf(&out, "  in %s, %s\n", spec, liftText(lift))
		}
	}
	return out.String()
}

func liftText(lift tier.Lift) string {
	first := lift.Moves[0]
	verb := "go"
	if first.Records == 1 {
		verb = "goes"
	}
	text := fmt.Sprintf("%s: %s %s from %v to %v", lift.Advice, report.Plural(first.Records, "record"), verb, first.From, first.To)
	for _, move := range lift.Moves[1:] {
		text += fmt.Sprintf(", %s from %v to %v", report.Count(move.Records), move.From, move.To)
	}
	return text
}

// writeVerdictCSV writes a row for each problem. If there are tiers, each row has
// those of its record, and a record with no problem has a row too.
func writeVerdictCSV(path string, v *pipeline.Verdict) error {
	header := []string{"record", "kind", "class", "property", "value", "meaning", "to mend"}
	var ratings map[string]tier.Rating
	if v.Tiers != nil {
		header = append(header, "metadata tier", "content tier at most", "to lift the metadata tier")
		ratings = v.Tiers.ByRecord
	}
	out, err := report.CreateCSV(path, header...)
	if err != nil {
		return err
	}
	write := func(place string, problem ...string) {
		row := make([]string, len(header))
		row[0] = place
		copy(row[1:], problem)
		if r, isRecord := ratings[place]; isRecord {
			copy(row[len(row)-3:], []string{r.Tier().String(), strconv.Itoa(r.ContentCap), r.Advice()})
		}
		out.Row(row...)
	}
	flawless := maps.Clone(ratings)
	for place, p := range v.Tally.All {
		delete(flawless, place)
		write(place, p.Kind.Name, p.Class, p.Property, p.Value, p.Kind.Means, p.Kind.Mend)
	}
	for _, identifier := range slices.Sorted(maps.Keys(flawless)) {
		write(identifier)
	}
	return out.Close()
}
