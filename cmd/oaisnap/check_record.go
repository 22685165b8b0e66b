package main

import (
	"bytes"
	"fmt"
	"strings"

	"oaisnap/pkg/pipeline"
	"oaisnap/pkg/report"
)

// describePreview gives a record in each format, with its problems.
func describePreview(p *pipeline.Preview, o pipeline.CheckOptions) string {
	out := new(strings.Builder)
	fmt.Fprintf(out, "Identifier: %s\nObject:     %s\nSets:       %s\n", p.Object.Identifier, p.Object.IRI, strings.Join(p.Object.Sets, " "))
	if p.Rating != nil {
		fmt.Fprintf(out, "Europeana:  metadata tier %v, content tier at most %d\n", p.Rating.Tier(), p.Rating.ContentCap)
		if advice := p.Rating.Advice(); advice != "" {
			fmt.Fprintf(out, "To lift it: %s\n", advice)
		}
	}
	for _, feed := range o.Feeds {
		if why := report.AbsenceFrom(p.Absences, feed.Name); why != "" {
			fmt.Fprintf(out, "Not in the feed %s: %s\n", feed.Name, why.Words())
		}
	}
	if p.Object.Withheld {
		fmt.Fprintln(out, "This record is withheld by exclude, so none of what follows would be published.")
	}
	for i, xml := range p.XML {
		if xml != nil {
			fmt.Fprintf(out, "\n%s:\n%s", o.Formats[i].Prefix, indent(xml))
		}
	}
	for i, problem := range p.Problems {
		if i == 0 || problem.Kind != p.Problems[i-1].Kind {
			fmt.Fprintf(out, "\n%s: %s\n", problem.Kind.Name, problem.Kind.Means)
		}
		fmt.Fprint(out, "  ", problem.Subject())
		if problem.Value != "" {
			fmt.Fprintf(out, " %.200q", problem.Value)
		}
		fmt.Fprintln(out)
	}
	return out.String()
}

// indent puts each element of our own XML on a line. Text has its angle brackets
// escaped, so "><" is always between two tags.
func indent(xml []byte) string {
	var b strings.Builder
	depth := 0
	for line := range bytes.Lines(bytes.ReplaceAll(xml, []byte("><"), []byte(">\n<"))) {
		line = bytes.TrimSuffix(line, []byte("\n"))
		closes := bytes.Count(line, []byte("</")) + bytes.Count(line, []byte("/>"))
		change := bytes.Count(line, []byte("<")) - bytes.Count(line, []byte("</")) - closes
		fmt.Fprintf(&b, "%s%s\n", strings.Repeat("  ", depth+min(change, 0)), line)
		depth += change
	}
	return b.String()
}
