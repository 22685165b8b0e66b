package table

import (
	"slices"
	"strings"
)

// Some programs leave out the empty cells that end a row, so a short row is no fault. But a lost
// separator or an unquoted line break makes one too, and moves "yes" away from under "Private".

// shifts finds the cells of short rows that would close them, if the rows ended where the headings do.
type shifts struct {
	sheet    *sheet
	idColumn int
	kinds    []accessKind // by column; nil if none is about access, or if rows cannot shift
	usual    [][]string   // by column, the first few texts that whole rows have
	suspects []suspect
}

type suspect struct {
	column      int
	text, place string
}

func newShifts(s *sheet, idColumn int) *shifts {
	found := &shifts{sheet: s, idColumn: idColumn}
	if s.separator != "" && slices.Max(s.kinds) != saysNothing {
		found.kinds = s.kinds[:s.header.width()]
	}
	found.usual = make([][]string, len(found.kinds))
	return found
}

func (s *shifts) note(r row) {
	lacking := len(s.kinds) - len(r.cells)
	for column, kind := range s.kinds {
		from := column - lacking
		switch {
		case lacking <= 0 && len(s.usual[column]) < mostValues:
			s.usual[column] = appendNew(s.usual[column], r.cell(column))
		case lacking <= 0, from < 0, from == s.idColumn, s.kinds[from] != saysNothing, !known().surelyCloses(kind, r.cell(from)):
		case !slices.ContainsFunc(s.suspects, func(other suspect) bool { return other.column == from && strings.EqualFold(other.text, r.cell(from)) }):
			if len(s.suspects) < maxFaults {
				s.suspects = append(s.suspects, suspect{column: from, text: r.cell(from), place: s.sheet.placeOfCell(r, from)})
			}
		}
	}
}

// places returns those of the suspects that their own columns do not explain.
func (s *shifts) places() (places []string) {
	isAnswer := func(text string) bool { return known().Access.Yes.fits(text) || known().Access.No.fits(text) }
	for _, cell := range s.suspects {
		usual := s.usual[cell.column]
		if !isAmong(cell.text, usual) && !slices.ContainsFunc(usual, isAnswer) {
			places = append(places, cell.place)
		}
	}
	return places
}
