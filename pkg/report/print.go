package report

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
)

// Detail is how much Text says.
type Detail struct {
	Topics int  // how many of each kind to show, with one example; zero shows every topic and example
	Mend   bool // whether to say how to mend a kind
}

// The usual amounts of detail.
var (
	Brief = Detail{Topics: 4}
	Full  = Detail{Mend: true}
)

// Section is the groups of one kind.
type Section struct {
	Kind   *Kind
	Count  int
	Groups []*Group
}

// Sections gathers groups, in the order of [Tally.Groups], by their kinds.
func Sections(groups []*Group) (sections []Section) {
	for i, g := range groups {
		if i == 0 || g.Kind != groups[i-1].Kind {
			sections = append(sections, Section{Kind: g.Kind})
		}
		last := &sections[len(sections)-1]
		last.Count += g.Count
		last.Groups = append(last.Groups, g)
	}
	return sections
}

// Text lays out groups, in the order of [Tally.Groups], for a terminal.
func Text(groups []*Group, detail Detail) string {
	var b strings.Builder
	for _, s := range Sections(groups) {
		fmt.Fprintf(&b, "%s (%s): %s\n", s.Kind.Name, Count(s.Count), s.Kind.Means)
		if detail.Topics == 0 {
			writeInFull(&b, s.Groups)
		} else {
			writeInBrief(&b, s.Groups, detail.Topics)
		}
		if detail.Mend && s.Kind.Mend != "" {
			fmt.Fprintf(&b, "  To mend: %s.\n", s.Kind.Mend)
		}
	}
	return Printable(b.String())
}

// writeLine writes a count, which may be empty, in a column before a text.
func writeLine(b *strings.Builder, count, text string) { fmt.Fprintf(b, "  %9s  %s\n", count, text) }

func writeInBrief(b *strings.Builder, groups []*Group, shown int) {
	if len(groups) <= shown+1 {
		shown = len(groups) // One more topic takes no more room than saying that there is one.
	}
	for _, g := range groups[:shown] {
		text := "such as " + g.Examples[0].String()
		if g.Subject() != "" {
			text = g.Subject() + ", " + text
		}
		writeLine(b, Count(g.Count), text)
	}
	if len(groups) > shown {
		writeLine(b, "", fmt.Sprintf("and %d more", len(groups)-shown))
	}
}

func writeInFull(b *strings.Builder, groups []*Group) {
	for _, g := range groups {
		examples := g.Examples
		if g.Subject() != "" {
			writeLine(b, Count(g.Count), g.Subject())
		} else {
			writeLine(b, Count(g.Count), examples[0].String())
			examples = examples[1:]
		}
		for _, e := range examples {
			writeLine(b, "", "  "+e.String())
		}
	}
}

func (e Example) String() string {
	if e.Value == "" {
		return e.Place
	}
	return fmt.Sprintf("%.80q in %s", e.Value, e.Place)
}

// Count writes a number with thousands separators.
func Count(n int) string { return humanize.Comma(int64(n)) }

// Plural writes a number of things.
func Plural(n int, thing string) string { return Count(n) + " " + english.PluralWord(n, thing, "") }

// Printable spells out control characters other than newline and tab, so that
// text from the data cannot drive a terminal.
func Printable(s string) string {
	var b strings.Builder
	for _, r := range s {
		if r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}
