package spelling

import (
	"html"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"oaisnap/pkg/edm"
)

var tag = regexp.MustCompile(`</?(?:p|div|span|b|i|u|em|strong|br|a|font|ul|li|h\d)\b[^<>]*>`)

// Words returns the words of a text in lower case, with a space between them and with no
// punctuation or markup. An IRI is one word, and so is a text that has only punctuation.
//
// Snapshots remember rules under these texts, so they must never change.
func Words(text string) string {
	text = strings.TrimSpace(Visible(text))
	if edm.LooksLikeIRI(text) {
		return "<" + strings.ReplaceAll(Typed(text), " ", "%20") + ">"
	}
	whole := edm.FoldText(text)
	plain := whole
	if strings.ContainsAny(plain, "<&") {
		plain = html.UnescapeString(tag.ReplaceAllString(plain, " "))
	}
	var words strings.Builder
	words.Grow(len(plain))
	inWord := false
	var symbol rune // the last that is no part of a word
	for _, r := range norm.NFKC.String(plain) {
		if !unicode.IsLetter(r) && !unicode.IsNumber(r) && !unicode.IsMark(r) {
			symbol = r
			inWord = false
			continue
		}
		alone := isUnspaced(r)
		if words.Len() > 0 && (!inWord || alone) {
			words.WriteByte(' ')
		}
		if !inWord && unicode.IsSymbol(symbol) && unicode.Is(unicode.Variation_Selector, r) {
			words.WriteRune(symbol) // An emoji's tick and its cross must not both be just the mark that colours them.
		}
		words.WriteRune(r)
		inWord = !alone
	}
	if words.Len() == 0 {
		return whole
	}
	return words.String()
}

// isUnspaced reports whether a letter's script has no spaces between words, so that
// any letter may end one.
func isUnspaced(r rune) bool {
	return r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}

// Separators are what people put between several values in one cell or text.
const Separators = ";|"

// Pieces returns the values that a text may hold.
func Pieces(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(Separators, r) })
}

// WithoutFinalStop returns a title without the mark that cataloguing rules end it with.
func WithoutFinalStop(title string) string { return strings.TrimRight(title, ".,:/ ") }

// IsNumber reports whether a text has nothing but digits, stops and spaces.
func IsNumber(text string) bool { return strings.Trim(text, "0123456789 .") == "" }

// OtherReadings returns the further names that a text may stand for: itself without a final stop, or
// those that it lists, as in "S1; S2". In "Bulletin ; 12" the number is that of a volume.
func OtherReadings(text string) (names []string) {
	pieces := []string{text}
	if strings.ContainsAny(text, Separators) {
		pieces = Pieces(text)
	}
	for _, piece := range pieces {
		if IsNumber(piece) && !IsNumber(pieces[0]) {
			continue
		}
		if piece != text {
			names = append(names, piece)
		}
		if bare := WithoutFinalStop(piece); bare != piece {
			names = append(names, bare)
		}
	}
	return names
}
