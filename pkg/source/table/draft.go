package table

import (
	"context"
	"slices"
	"strings"

	"oaisnap/pkg/edm"
)

// Draft is a first configuration for some files. It maps a column only if its heading is known.
type Draft struct {
	Tables  []*drafted
	LeftOut []Table // the sheets that are in none of them
	// These are the rules under open, exclude.unless and exclude.values.
	Open, Unless, Closed []Filter
	Undecided            []Filter // the values that a rule under open holds, though they are not known to be closed
	Lacking              []string // the properties that aggregators need, and no column gives
	AddsAccess           bool     // An added table has a column on access, which needs no rule.
}

// drafted is a table, and what a person needs to finish it.
type drafted struct {
	Table
	System       string
	EncodingName string
	IDIsFaulty   bool
	DateExample  string
	Sets         []Field
	Unpublished  []Field
	Mapped       [][]Field // by property, whose name with its prefix is the predicate
	Unmapped     []*column
	Adds         bool       // It stands under another table's add.
	Adding       []*drafted // the tables under its own add

	survey *survey
	id     *column
}

// NewDraft reads some files, each as a table. One whose ids are mostly another's adds to it.
// name returns what the configuration is to call a file.
func NewDraft(ctx context.Context, paths []string, encoding string, name func(path string) string) (*Draft, error) {
	k := known()
	characters, err := EncodingNamed(encoding)
	if err != nil {
		return nil, err
	}
	draft := func(path, sheet string) (*drafted, error) {
		s, err := k.survey(ctx, path, &Table{Encoding: characters, Sheet: sheet})
		if err != nil {
			return nil, err
		}
		t := &drafted{Table: Table{Files: []string{name(path)}, Sheet: s.sheet, Empty: s.empty}, EncodingName: encoding, survey: s}
		k.mapColumns(t)
		return t, nil
	}
	var all, otherSheets []*drafted
	for _, path := range paths {
		t, err := draft(path, "")
		if err != nil {
			return nil, err
		}
		all = append(all, t)
		for _, sheet := range t.survey.otherSheets {
			other, err := draft(path, sheet)
			if err != nil {
				return nil, err
			}
			otherSheets = append(otherSheets, other)
		}
	}
	// The table that describes the objects has the most to say of them.
	slices.SortStableFunc(all, func(a, b *drafted) int { return b.rank() - a.rank() })

	// A workbook's other sheets may restrict its rows. But they may as well be notes or old copies, so none gives records
	// or descriptions unasked.
	d := &Draft{}
	for _, t := range slices.Concat(all, otherSheets) {
		main := t
		switch i := slices.IndexFunc(d.Tables, func(main *drafted) bool { return main.tryAdding(t) }); {
		case i >= 0:
			main = d.Tables[i]
			d.AddsAccess = d.AddsAccess || slices.ContainsFunc(t.survey.columns, (*column).isOnAccess)
		case slices.Contains(otherSheets, t):
			d.LeftOut = append(d.LeftOut, t.Table)
			continue
		default:
			d.Tables = append(d.Tables, t)
		}
		k.addRules(d, t, main)
		if slices.Contains(otherSheets, t) {
			t.unmapDescriptions()
		}
	}
	for _, needed := range strings.Fields("dc:title edm:isShownAt edm:rights edm:dataProvider edm:provider edm:type dc:type dc:language") {
		if !slices.ContainsFunc(all, func(t *drafted) bool { return t.gives(needed) }) {
			d.Lacking = append(d.Lacking, needed)
		}
	}
	return d, nil
}

func (t *drafted) gives(property string) bool {
	return slices.ContainsFunc(t.Mapped, func(fields []Field) bool { return fields[0].Predicate == property })
}

// rank is higher for a table with a sound id, then for one with titles, and then for one with more properties.
func (t *drafted) rank() int {
	rank := len(t.Mapped)
	if t.gives("dc:title") {
		rank += maxColumns
	}
	if t.id != nil && !t.IDIsFaulty {
		rank += 2 * maxColumns
	}
	return rank
}

// tryAdding makes another table add to this one, if it has a column that mostly holds this one's ids.
// One whose rows have ids and titles of their own describes other objects, which may be numbered alike.
// But if the other has a column on access that this one lacks, it is a list of restrictions, however its ids are headed.
// If they are headed alike, that list may mostly be about other objects.
func (t *drafted) tryAdding(other *drafted) bool {
	restricts := slices.ContainsFunc(other.survey.columns, func(c *column) bool {
		return c.isOnAccess() && !t.survey.has(c.Heading)
	})
	hasOwnObjects := other.id != nil && !other.IDIsFaulty && other.gives("dc:title") && t.gives("dc:title")
	if t.id == nil || hasOwnObjects && (!restricts || other.Parent != "") {
		return false
	}
	isHeadedAlike := func(c *column) bool { return strings.Contains(edm.FoldText(c.Heading), edm.FoldText(t.ID)) }
	hasMostly := func(c *column) bool { return 2*t.id.countShared(c) > len(c.ids) }
	for _, fits := range []func(*column) bool{
		func(c *column) bool { return hasMostly(c) && (isHeadedAlike(c) || !other.survey.hasHeader) },
		func(c *column) bool { return hasMostly(c) && restricts },
		func(c *column) bool {
			return restricts && !hasOwnObjects && isHeadedAlike(c) && t.id.countShared(c) > 0
		},
	} {
		if i := slices.IndexFunc(other.survey.columns, fits); i >= 0 {
			other.ID, other.Parent, other.IDIsFaulty, other.Adds = other.survey.columns[i].Heading, "", false, true
			t.Adding = append(t.Adding, other)
			return true
		}
	}
	return false
}

// unmapDescriptions leaves a table only its files, and what may restrict a record.
func (t *drafted) unmapDescriptions() {
	t.Mapped = slices.DeleteFunc(t.Mapped, func(fields []Field) bool {
		p := newProperty(edm.Expand(fields[0].Predicate))
		if p.isFile() || p.isOnRights || p.Property == edm.IsPartOf {
			return false
		}
		for _, f := range fields {
			if c := t.survey.find(func(heading string) bool { return heading == f.From }); c != nil && !slices.Contains(t.Unmapped, c) {
				t.Unmapped = append(t.Unmapped, c)
			}
		}
		return true
	})
}

func (c *column) isOnAccess() bool { return c.access != saysNothing }

// countShared returns how many ids of another column are in this one.
func (c *column) countShared(other *column) (shared int) {
	for id := range other.ids {
		if c.ids[id] {
			shared++
		}
	}
	return shared
}
