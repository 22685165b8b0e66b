package table

import (
	"slices"
	"strings"

	"oaisnap/pkg/edm/rights"
)

// Some programs leave out the empty cells that end a row, so a short row is no fault. But a lost
// separator or an unquoted line break makes one too, and moves "yes" away from under "Private".

// shifts finds the cells of short rows that would close them, if the rows ended where the headings do.
type shifts struct {
	sheet    *sheet
	idColumn int
	guards   []guard    // by column; nil if none is guarded, or if rows cannot shift
	usual    [][]string // by column, the first few texts that whole rows have
	suspects []suspect
}

type suspect struct {
	column      int
	text, place string
}

func newShifts(s *sheet, guards []guard, idColumn int) *shifts {
	found := &shifts{sheet: s, idColumn: idColumn}
	if s.separator != "" && slices.ContainsFunc(guards, func(g guard) bool { return g != guard{} }) {
		found.guards = guards[:s.header.width()]
	}
	found.usual = make([][]string, len(found.guards))
	return found
}

func (s *shifts) note(r row) {
	lacking := len(s.guards) - len(r.cells)
	for column := range s.guards {
		from := column - lacking
		switch {
		case lacking <= 0 && len(s.usual[column]) < mostValues:
			s.usual[column] = appendNew(s.usual[column], r.cell(column))
		case lacking <= 0, from < 0, from == s.idColumn, !s.wouldRestrict(r.cell(from), from, column):
		case !slices.ContainsFunc(s.suspects, func(other suspect) bool { return other.column == from && strings.EqualFold(other.text, r.cell(from)) }):
			if len(s.suspects) < maxFaults {
				s.suspects = append(s.suspects, suspect{column: from, text: r.cell(from), place: s.sheet.placeOfCell(r, from)})
			}
		}
	}
}

// wouldRestrict reports whether a cell that does nothing in its column would restrict its row in another.
func (s *shifts) wouldRestrict(cell string, from, to int) bool {
	k, here, there := known(), s.guards[from], s.guards[to]
	switch {
	case cell == "":
		return false
	case there.isAboutRights && !here.isAboutRights && (isAmong(cell, s.usual[to]) || k.ClaimsRights.fits(cell) || rights.Recognise(cell) != ""):
		return true
	case here.kind != saysNothing || here.isTested && here.decidesAccess:
		return false
	case there.kind == saysNothing && there.isTested:
		return k.surelyCloses(saysWhich, cell) || isAmong(cell, s.usual[to])
	}
	return k.surelyCloses(there.kind, cell)
}

// places returns those of the suspects that their own columns do not explain.
func (s *shifts) places() (places []string) {
	for _, cell := range s.suspects {
		usual := s.usual[cell.column]
		isAmongAnswers := known().isAnswer(cell.text) && slices.ContainsFunc(usual, known().isAnswer)
		if !isAmong(cell.text, usual) && !isAmongAnswers {
			places = append(places, cell.place)
		}
	}
	return places
}
