// Package htmltext turns a literal that holds HTML into its text. Catalogues also use
// angle brackets for other things, as in "<The> Times" or "<no. 5>", and those stay.
package htmltext

import (
	"regexp"
	"strings"

	"golang.org/x/net/html"
)

// maxLayers is how many times over a text may have been escaped.
const maxLayers = 3

// Plain returns a text without its markup. If the text is declared to be HTML or XML,
// every tag is markup. Otherwise only those are that could hardly be anything else.
func Plain(text string, declared bool) string {
	for range maxLayers {
		// This test is quick, for it sees every literal of a catalogue.
		mayHaveMarkup := strings.Contains(text, "<") || strings.Contains(text, "&") && strings.Contains(text, ";")
		if !mayHaveMarkup {
			break
		}
		plain := withoutMarkup(text, declared)
		if plain == text {
			break
		}
		text = plain
		declared = false
	}
	return text
}

// withoutMarkup takes one layer of tags, comments and character references off a text.
func withoutMarkup(text string, declared bool) string {
	var closed map[string]bool
	if strings.Contains(text, "</") {
		closed = closedElements(text)
	}
	lastCommentEnd := strings.LastIndex(text, "-->")
	// All but the markup is escaped, so that the tokenizer takes it for text.
	var source strings.Builder
	end := 0 // of the last markup
	for at := 0; ; {
		skipped := strings.IndexAny(text[at:], "<&")
		if skipped < 0 {
			break
		}
		at += skipped
		length := 0
		switch {
		case text[at] == '&':
			length = referenceLength(text[at:])
		case strings.HasPrefix(text[at:], "<!--") && at < lastCommentEnd:
			// Word puts whole documents of its settings into comments.
			length = strings.Index(text[at:], "-->") + len("-->")
		default:
			length = tagLength(text[at:], declared, closed)
		}
		if length > 0 {
			source.WriteString(html.EscapeString(text[end:at]))
			end = at + length
			source.WriteString(text[at:end])
		}
		at += max(length, 1)
	}
	if end == 0 {
		return text
	}
	source.WriteString(html.EscapeString(text[end:]))
	return textOf(source.String())
}

// textOf returns what a browser would show of some HTML. If there are tags, it is one line.
func textOf(source string) string {
	var text strings.Builder
	hasTags := false
	within := unknown // or the role of an open element that hides or shifts its text
	tokens := html.NewTokenizer(strings.NewReader(source))
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		if kind == html.TextToken {
			if shift := shifts[within]; shift != nil {
				text.WriteString(shift.Replace(string(tokens.Text())))
			} else if within != invisible {
				text.Write(tokens.Text())
			}
			continue
		}
		hasTags = true
		name, _ := tokens.TagName()
		role := roleOf(string(name))
		switch {
		case kind == html.EndTagToken && role == within:
			within = unknown
		case kind == html.StartTagToken && within != invisible && (role == invisible || shifts[role] != nil):
			within = role
		case role == block || role == separator:
			text.WriteByte(' ')
		}
		if role != invisible || kind != html.StartTagToken {
			tokens.NextIsNotRawText()
		}
	}
	if hasTags {
		return strings.Join(strings.Fields(text.String()), " ")
	}
	return text.String()
}

// No match of these reaches past the next "<" or "&", so a text is searched in linear time.
var (
	tag       = regexp.MustCompile(`^<(/?)([A-Za-z][\w:-]*)((?:\s+[\w:-]+(?:\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s"'<>]+))?)*)\s*(/?)>`)
	directive = regexp.MustCompile(`^<(?:!(?i:doctype)|!\[(?:if |endif)|\?xml)[^<>]*>`)
	reference = regexp.MustCompile(`^&(?:#\d{1,7}|#[xX][0-9A-Fa-f]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});`)
)

// referenceLength returns the length of the character reference that a text starts
// with, or zero. HTML would also read "&copy=1" and "&notes;" as having one.
func referenceLength(text string) int {
	written := reference.FindString(text)
	if strings.HasSuffix(html.UnescapeString(written), ";") {
		return 0
	}
	return len(written)
}

// tagLength returns the length of the tag or directive that a text starts with, or zero.
func tagLength(text string, declared bool, closed map[string]bool) int {
	m := tag.FindStringSubmatch(text)
	if m == nil {
		return len(directive.FindString(text))
	}
	name := strings.ToLower(m[2])
	attributes := m[3]
	// The name of a known element may be a word in brackets, unless something more shows it to be a tag.
	isTag := strings.Contains(attributes, "=") || attributes == "" && (closed[name] || elements[name] == separator || m[4] == "/")
	if declared || isTag && roleOf(name) != unknown {
		return len(m[0])
	}
	return 0
}

// closedElements returns the names, in lower case, that have an end tag in a text.
func closedElements(text string) map[string]bool {
	closed := map[string]bool{}
	for _, after := range strings.Split(text, "</")[1:] {
		name, _, found := strings.Cut(after, ">")
		if found {
			closed[strings.ToLower(strings.TrimSpace(name))] = true
		}
	}
	return closed
}
