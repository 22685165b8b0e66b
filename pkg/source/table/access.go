package table

import (
	"regexp"
	"strings"

	"oaisnap/pkg/edm/rights"
	"oaisnap/pkg/edm/spelling"
)

// accessKind is what a heading says about who may see a row.
type accessKind int

const (
	saysNothing    accessKind = iota
	saysOpen                  // such as "Public" and "Publish to DPLA"
	saysClosed                // such as "Private"
	saysToWhom                // such as "Hide from", under which "Public" closes too
	saysWhich                 // such as "Access"
	mayBeAFact                // such as "Published", which may also hold a year
	ticksOrTells              // the same, where a yes shows that rows are ticked
	maySayOpen                // such as "Available online"
	mayGoEitherWay            // such as "Unfit for web", which only ends as the last does
	contradicts               // such as "Online" under a wider heading such as "Restricted", where nobody can tell what a cell means
	maySayClosed              // such as "Donor" under a wider heading such as "Restricted"
	maySayWhich               // such as "Status"
)

// closesOnYes reports whether a heading asks if a row is closed, so that a no or an empty cell leaves it open.
func (kind accessKind) closesOnYes() bool { return kind == saysClosed || kind == saysToWhom }

func (kind accessKind) seemsOpen() bool {
	return kind == saysOpen || kind == maySayOpen || kind == mayBeAFact || kind == mayGoEitherWay
}

var (
	wordStart    = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
	betweenWords = regexp.MustCompile(`[^\pL\pN©]+`)
	restriction  = regexp.MustCompile(`(?i)restrict\w*`)
)

// headingWords returns the words of a heading, with a space between them.
func headingWords(heading string) string {
	return strings.TrimSpace(betweenWords.ReplaceAllString(wordStart.ReplaceAllString(heading, "$1 $2"), " "))
}

func (k *knowledge) isAboutRights(heading string) bool {
	words := headingWords(heading)
	return k.Rights.fits(words) && !k.NotRights.fits(words)
}

// onlyRestrictsUse tells "Use restrictions" from "Restrictions on access and use".
func (k *knowledge) onlyRestrictsUse(heading string) bool {
	return k.isAboutRights(heading) && k.accessKindOf(restriction.ReplaceAllString(heading, "")) == saysNothing
}

// accessKindOf goes by all the words of a heading, or else by those before a hint such as "(Y/N)" or "flag".
func (k *knowledge) accessKindOf(heading string) accessKind {
	words := headingWords(heading)
	kind := k.kindOfWords(words)
	bare, _, _ := strings.Cut(heading, "(")
	bare = k.hint.ReplaceAllString(headingWords(bare), "")
	if kind == saysNothing && !k.Access.OnlySoundsSo.fits(words) && !k.Access.NamesAThing.fits(words) {
		kind = k.kindOfWords(bare)
	}
	if kind == saysClosed && k.kindOfWords(bare).seemsOpen() {
		return saysWhich // Only its hint has the closed word, as in "Publish (N = restricted)".
	}
	if kind == saysClosed && k.Access.SaysToWhom.fits(bare) {
		return saysToWhom
	}
	if kind.seemsOpen() && k.denies.MatchString(words) && !k.Access.Negated.fits(words) {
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
	case a.AsksForATick.fits(words):
		return saysOpen
	case a.MaySayOpen.fits(words) && a.Affirms.fits(words):
		return maySayOpen
	case a.MaySayOpen.fits(words):
		return mayGoEitherWay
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
	case saysToWhom:
		return cell != "" && !a.No.fits(cell)
	case saysWhich:
		return cell != "" && !k.isOpen(cell)
	case mayBeAFact, maySayOpen:
		return a.No.fits(cell) || a.StartsWithNo.fits(cell) && !a.Unknown.fits(cell) || k.listsClosedWords(cell)
	case ticksOrTells:
		return k.mayClose(mayBeAFact, cell) || k.mayClose(saysOpen, cell) && !a.Fact.fits(cell)
	case mayGoEitherWay:
		return k.isAnswer(cell) || k.mayClose(maySayOpen, cell)
	case contradicts:
		return true
	case maySayClosed:
		return a.Yes.fits(cell) || k.listsClosedWords(cell) || isDayToCome(cell)
	case maySayWhich:
		return a.Off.fits(cell) || k.listsClosedWords(cell)
	default:
		return false
	}
}

// listsClosedWords reports whether any value in a cell starts with words for "private". After a comma,
// as in "On loan, private collection", they may only sound so.
func (k *knowledge) listsClosedWords(cell string) bool {
	for _, piece := range spelling.Pieces(strings.ReplaceAll(cell, "\n", ";")) {
		for i, phrase := range strings.Split(piece, ",") {
			if k.closed.MatchString(phrase) && (i == 0 || !k.Access.OnlySoundsSo.fits(strings.TrimSpace(phrase))) {
				return true
			}
		}
	}
	return false
}

// under returns the kind of a column, given that of a wider heading over it, such as "Restrictions".
func (kind accessKind) under(group accessKind) accessKind {
	switch {
	case group.closesOnYes() && kind.seemsOpen():
		return contradicts
	case group == saysNothing || kind != saysNothing:
		return kind
	case group.closesOnYes():
		return maySayClosed
	case group == saysOpen:
		return maySayOpen
	default:
		return maySayWhich
	}
}

func (k *knowledge) isAnswer(cell string) bool {
	return k.Access.Yes.fits(cell) || k.Access.No.fits(cell)
}

// isNothing reports whether a word such as NULL, #N/A or a dash can only mean that a cell is empty.
func (k *knowledge) isNothing(word string) bool {
	word = strings.Trim(word, "#-–—")
	return word == "" || k.Empty.fits(word)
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
