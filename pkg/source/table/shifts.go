package table

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/zeebo/xxh3"

	"oaisnap/pkg/edm/rights"
	"oaisnap/pkg/edm/spelling"
)

// Some programs leave out the empty cells that end a row, so a short row is no fault. But a lost
// separator or an unquoted line break makes one too, and moves "yes" away from under "Private".

// shifts finds the cells of short rows that would restrict them, if the rows ended where the headings do.
type shifts struct {
	*rowReader
	usual    []map[string]bool // by column, the first texts that whole rows have; empty if no shift can do harm
	suspects map[shift]int     // the number of the first row that has each

	// exposed are the places of published cells that belong to an unpublished column, if their rows have lost a separator.
	exposed          []string
	endsInEmptyCells bool // Some row does, so the program that wrote the file leaves none out.
}

// shift is a text that stands in one column, and may belong in another.
type shift struct {
	text        string
	here, there int
}

// mostRestricting is how many texts are kept of a column that may restrict.
const mostRestricting = 200

func (r *rowReader) newShifts() *shifts {
	s := &shifts{rowReader: r, suspects: map[shift]int{}}
	if r.sheet.separator != "" && slices.ContainsFunc(r.guards, func(g guard) bool { return g.mayRestrict }) {
		for range r.sheet.header.width() {
			s.usual = append(s.usual, map[string]bool{})
		}
	}
	return s
}

func (s *shifts) note(r row) {
	s.noteExposed(r)
	lacking := len(s.usual) - len(r.cells)
	for column, usual := range s.usual {
		mayRestrict := s.guards[column].mayRestrict
		hasRoom := len(usual) < mostValues || mayRestrict && len(usual) < mostRestricting
		if lacking <= 0 && hasRoom && !usual[r.cell(column)] {
			usual[strings.Clone(r.cell(column))] = true
		}
		if lacking > 0 && column >= lacking && mayRestrict {
			cell := shift{text: r.cell(column - lacking), here: column - lacking, there: column}
			if cell.text != "" && cell.text != r.cell(s.sheet.columns[s.table.ID]) && s.suspects[cell] == 0 {
				cell.text = strings.Clone(cell.text)
				s.suspects[cell] = r.number
			}
		}
	}
}

func (s *shifts) noteExposed(r row) {
	lacking := s.sheet.header.width() - len(r.cells)
	s.endsInEmptyCells = s.endsInEmptyCells || lacking <= 0 && r.width() < s.sheet.header.width()
	for column := 1; s.sheet.separator != "" && lacking == 1 && column < len(r.cells) && len(s.exposed) < maxFaults; column++ {
		if s.guards[column].isPublished && !s.guards[column+1].isPublished && r.cell(column) != "" {
			s.exposed = append(s.exposed, s.sheet.placeOfCell(r, column))
			return
		}
	}
}

// cutColumn returns a column that may restrict and that the file ends before, or -1. In a file
// whose rows leave out their empty cells, nothing else tells such a row from one that was cut.
func (r *rowReader) cutColumn(row row) int {
	if !row.isUnended {
		return -1
	}
	for column := len(row.cells); column < len(r.guards); column++ {
		if r.guards[column].mayRestrict {
			return column
		}
	}
	return -1
}

// places returns those of the cells that would restrict their row there, and neither do so nor belong here.
// If there are none, it returns those that may be exposed.
func (s *shifts) places() (places []string) {
	maps.DeleteFunc(s.suspects, func(cell shift, _ int) bool { return !s.wouldRestrict(cell) || s.isExplained(cell) })
	for cell, number := range s.suspects {
		places = append(places, s.sheet.placeOfCell(row{number: number}, cell.here))
	}
	if places == nil && s.endsInEmptyCells {
		return s.exposed
	}
	slices.Sort(places)
	return places[:min(len(places), maxFaults)]
}

// wouldRestrict reports whether a text would restrict its row there. Since almost any text would under
// "Private", it must also look as if it belonged there.
func (s *shifts) wouldRestrict(cell shift) bool {
	k, there, text := known(), &s.guards[cell.there], cell.text
	isUsual := s.usual[cell.there][text]
	isNamed := func(closing string) bool {
		return strings.HasPrefix(spelling.Words(text)+" ", spelling.Words(closing)+" ")
	}
	switch {
	case slices.ContainsFunc(there.closing, isNamed):
		return true
	case there.namesWhole && (isUsual || s.objects[xxh3.HashString128(rowIRI(text, s.table.Base))].sheet != nil):
		return true
	case there.isAboutRights && !s.guards[cell.here].isAboutRights && (isUsual || k.ClaimsRights.fits(text) || rights.Recognise(text) != ""):
		return true
	case there.isTested && isUsual && !k.isOpen(text) && !k.isAnswer(text):
		return true
	}
	kind := there.kind
	if there.isTested {
		kind = cmp.Or(kind, saysWhich)
	}
	return (isUsual || k.isAnswer(text) || k.closed.MatchString(text) || isDayToCome(text)) && k.mayClose(kind, text)
}

// isExplained reports whether a text restricts its row where it stands, or is like others of its column.
func (s *shifts) isExplained(cell shift) bool {
	k, here, usual := known(), &s.guards[cell.here], s.usual[cell.here]
	if usual[cell.text] || k.mayClose(here.kind, cell.text) || here.kind == saysNothing && here.isTested && here.decidesAccess {
		return true
	}
	asksYesOrNo := here.kind.closesOnYes() || slices.Contains([]accessKind{saysOpen, maySayOpen, mayBeAFact, mayGoEitherWay}, here.kind)
	return k.isAnswer(cell.text) && (asksYesOrNo || slices.ContainsFunc(slices.Collect(maps.Keys(usual)), k.isAnswer))
}

// isDayToCome reports whether a text is a date in the future, as the end of an embargo is.
func isDayToCome(text string) bool {
	date, _, _ := isoDate(text, DayFirst)
	day, err := time.Parse(time.DateOnly, date)
	return err == nil && day.After(time.Now())
}
