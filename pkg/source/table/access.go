package table

import (
	"cmp"
	"regexp"
	"strings"

	"oaisnap/pkg/edm"
	"oaisnap/pkg/edm/rights"
	"oaisnap/pkg/source/rdf"
)

// accessKind is what a heading says about who may see a row.
type accessKind int

const (
	saysNothing accessKind = iota
	saysOpen               // such as "Public"
	saysClosed             // such as "Private"
	saysWhich              // such as "Access"
	mayBeAFact             // such as "Published", which may also hold a year
	maySayOpen             // such as "Publish to DPLA"
	maySayWhich            // such as "Status"
)

var (
	wordStart    = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
	betweenWords = regexp.MustCompile(`[^\pL\pN©]+`)
)

// headingWords returns the words of a heading, with a space between them.
func headingWords(heading string) string {
	return strings.TrimSpace(betweenWords.ReplaceAllString(wordStart.ReplaceAllString(heading, "$1 $2"), " "))
}

func (k *knowledge) isAboutRights(heading string) bool {
	words := headingWords(heading)
	return k.Rights.fits(words) && !k.NotRights.fits(words)
}

// accessKindOf goes by all the words of a heading, or else by those before a hint such as "(Y/N)" or "flag".
func (k *knowledge) accessKindOf(heading string) accessKind {
	words := headingWords(heading)
	kind := k.kindOfWords(words)
	if kind == saysNothing && !k.Access.OnlySoundsSo.fits(words) && !k.Access.NamesAThing.fits(words) {
		bare, _, _ := strings.Cut(heading, "(")
		kind = k.kindOfWords(k.hint.ReplaceAllString(headingWords(bare), ""))
	}
	seemsOpen := kind == saysOpen || kind == maySayOpen || kind == mayBeAFact
	if seemsOpen && k.denies.MatchString(words) && !k.Access.Negated.fits(words) {
		return saysWhich // Nobody can tell whether it is a yes or a no that closes.
	}
	return kind
}

func (k *knowledge) kindOfWords(words string) accessKind {
	a := &k.Access
	switch {
	case a.OnlySoundsSo.fits(words):
		return saysNothing
	case a.MayBeAFact.fits(words):
		return mayBeAFact
	case a.Negated.fits(words):
		return maySayOpen
	case a.SaysOpen.fits(words):
		return saysOpen
	case a.SaysClosed.fits(words), k.deniesShowing.MatchString(words):
		return saysClosed
	case a.NamesAThing.fits(words):
		return saysNothing
	case a.SaysWhich.fits(words):
		return saysWhich
	case a.MaySayOpen.fits(words):
		return maySayOpen
	case a.MaySayWhich.fits(words):
		return maySayWhich
	}
	return saysNothing
}

// mayClose reports whether a cell may close its row, under a heading of some kind.
func (k *knowledge) mayClose(kind accessKind, cell string) bool {
	a := &k.Access
	switch kind {
	case saysOpen:
		return !a.Yes.fits(cell) && !k.isOpen(cell)
	case saysClosed:
		return cell != "" && !a.No.fits(cell) && !k.isOpen(cell)
	case saysWhich:
		return cell != "" && !k.isOpen(cell)
	case mayBeAFact:
		return a.No.fits(cell) || k.closed.MatchString(cell)
	case maySayOpen:
		first, _, _ := strings.Cut(headingWords(cell), " ")
		return a.No.fits(first) || strings.EqualFold(first, "not") || k.closed.MatchString(cell)
	case maySayWhich:
		return k.closed.MatchString(cell)
	default:
		return false
	}
}

// surelyCloses is mayClose for a cell that says so in as many words.
func (k *knowledge) surelyCloses(kind accessKind, cell string) bool {
	return k.mayClose(kind, cell) && (k.Access.Yes.fits(cell) || k.Access.No.fits(cell) || k.closed.MatchString(cell))
}

// closedWords returns the words for "private" that a cell starts with, or "".
func (k *knowledge) closedWords(cell string) string {
	if groups := k.closed.FindStringSubmatch(cell); groups != nil {
		return groups[1]
	}
	return ""
}

func (k *knowledge) isOpen(cell string) bool {
	return rights.IsOpenMarking(cell) || k.Access.Open.fits(cell)
}

// A column may speak of access or of rights while the configuration takes no heed of it, as when
// someone adds "Private" to the sheet, or maps "Access" to a property that no rule tests. Its cells
// then become values that no record shows, and the usual rules do the rest: an unknown marking
// holds a record, and words on rights stop an open default.

var (
	status     = edm.Expand("schema:creativeWorkStatus") // An archive may have opened all of dcterms:accessRights.
	rightsText = edm.Expand("dc:rights")
)

// unheeded is a column on access or rights that no rule of the configuration looks at.
type unheeded struct {
	column, property int
	restriction      func(cell string) string // It returns the value that a cell becomes, or "" if the cell restricts nothing.
}

// findUnheeded returns such columns of the open sheet.
func (r *rowReader) findUnheeded() (found []unheeded) {
	s, t, k := r.sheet, r.table, known()
	decidesAccess, givesRights := map[int]bool{}, map[int]bool{}
	for _, filter := range t.Where {
		decidesAccess[s.columns[filter.Heading]] = len(t.Fields) > 0 // Rows that add nothing can only speak of their records.
	}
	for _, f := range r.fields {
		if f.From != f.headings[0] || f.Match != nil {
			continue // A template or a pattern may lose the words.
		}
		column := s.columns[f.From]
		decidesAccess[column] = decidesAccess[column] || f.Gated
		givesRights[column] = givesRights[column] || r.properties[f.property].Broad() == edm.RightsText
	}

	for column := range s.header.cells {
		heading := s.heading(column)
		kind, isAboutRights := s.kinds[column], k.isAboutRights(heading)
		if kind == saysClosed && isAboutRights && givesRights[column] {
			kind = maySayWhich // "Use restrictions" is mapped as what it is, so not each of its sentences closes a row.
		}
		if kind != saysNothing && !decidesAccess[column] {
			found = append(found, unheeded{column, r.propertyNumber(rdf.Unpublished(status)), func(cell string) string {
				if !k.mayClose(kind, cell) {
					return ""
				}
				return "column " + heading + ": " + cmp.Or(cell, blank)
			}})
		}
		if isAboutRights && !givesRights[column] {
			found = append(found, unheeded{column, r.propertyNumber(rdf.Unpublished(rightsText)), func(cell string) string { return cell }})
		}
	}
	return found
}
