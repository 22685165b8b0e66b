package table

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"oaisnap/pkg/edm"
)

// mapColumns finds a table's id, and the properties of its columns.
func (k *knowledge) mapColumns(t *drafted) {
	s := t.survey
	system := k.systemOf(s.columns)
	t.System = system.Name

	// The id is the system's, or else the likeliest that identifies each row, or else the likeliest.
	t.id = s.find(system.ID.fits)
	for _, mustIdentify := range []bool{true, false} {
		for _, headings := range k.IDs {
			for _, c := range s.columns {
				if t.id == nil && headings.fits(c.Heading) && (s.identifies(c) || !mustIdentify && c.filled > 0) {
					t.id = c
				}
			}
		}
	}
	if t.id != nil {
		t.ID, t.IDIsFaulty = t.id.Heading, !s.identifies(t.id)
	}
	if parent := cmp.Or(s.find(system.Parent.fits), s.find(k.Parent.fits)); parent != nil {
		t.Parent = parent.Heading
	}

	claimed, mapped := map[*column]bool{}, map[*column]bool{}
	dates := map[DateOrder]string{}
	add := func(c *column, f Field) {
		mapped[c] = true
		f.Split = cmp.Or(f.Split, k.separator(f.Predicate, c, system))
		if f.Match == nil && slices.Contains(c.marks, system.Strip.Mark) {
			f.Match = regexp.MustCompile(system.Strip.Match)
		}
		if isDate(edm.Expand(f.Predicate)) {
			maps.Copy(dates, c.dates)
		}
		t.add(f)
		if f.Predicate == "dc:type" && c.namesType {
			t.add(Field{Predicate: "edm:type", From: f.From})
		}
	}
	for _, known := range system.Columns {
		for _, c := range s.columns {
			if !known.Heading.fits(c.Heading) {
				continue
			}
			claimed[c] = true
			from := strings.NewReplacer("{}", "{"+c.Heading+"}", "{id}", "{"+t.ID+"}").Replace(known.From)
			f := Field{Predicate: known.Property, From: cmp.Or(from, c.Heading), Split: known.Split}
			if known.Match != "" {
				f.Match = regexp.MustCompile(known.Match)
			}
			if f.Predicate != "" {
				add(c, f)
			}
		}
	}
	for _, c := range s.columns {
		if property, language := k.term(c.Heading); property != "" && !claimed[c] && s.hasHeader {
			add(c, Field{Predicate: property, From: c.Heading, Language: language})
		}
		if !mapped[c] && c.Heading != "" {
			t.Unmapped = append(t.Unmapped, c)
		}
		if !s.hasHeader {
			t.Headings = append(t.Headings, c.Heading)
		}
	}

	t.DateExample = dates[""]
	switch {
	case dates[DayFirst] != "" && dates[MonthFirst] == "":
		t.Dates, t.DateExample = DayFirst, dates[DayFirst]
	case dates[MonthFirst] != "" && dates[DayFirst] == "":
		t.Dates, t.DateExample = MonthFirst, dates[MonthFirst]
	}
}

// separator returns what parts a property's values in a column, or "".
func (k *knowledge) separator(property string, c *column, s *system) string {
	switch {
	case s.Split == "||":
		return s.Split
	case k.Prose.fits(property):
		return ""
	case s.Split != "":
		return s.Split
	case slices.Contains(c.marks, "|"):
		return "|"
	case k.Lists.fits(property) && (slices.Contains(c.marks, ";") || s.Name != ""):
		return ";"
	}
	return ""
}

func (t *drafted) add(f Field) {
	i := slices.IndexFunc(t.Mapped, func(fields []Field) bool { return fields[0].Predicate == f.Predicate })
	switch {
	case f.Predicate == "set":
		t.Sets = append(t.Sets, f)
	case i < 0:
		t.Mapped = append(t.Mapped, []Field{f})
	default:
		t.Mapped[i] = append(t.Mapped[i], f)
	}
}
