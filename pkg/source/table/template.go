package table

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"oaisnap/internal/xmltext"
	"oaisnap/pkg/edm"
)

// template is a field's text, cut at its headings. It has one more text than headings.
type template struct{ texts, headings []string }

var placeholder = regexp.MustCompile(`\{([^{}]+)\}`)

func parseTemplate(from string) template {
	t := template{texts: placeholder.Split(from, -1)}
	for _, m := range placeholder.FindAllStringSubmatch(from, -1) {
		t.headings = append(t.headings, m[1])
	}
	if t.headings == nil {
		return template{texts: []string{"", ""}, headings: []string{from}}
	}
	return t
}

// Reads reports whether a field takes the cells of a column.
func (f *Field) Reads(heading string) bool {
	return slices.ContainsFunc(parseTemplate(f.From).headings, func(own string) bool { return sameHeading(own, heading) })
}

func (t *template) fill(cells []string) string {
	text := t.texts[0]
	for i, cell := range cells {
		text += cell + t.texts[i+1]
	}
	return text
}

var (
	localPath     = regexp.MustCompile(`^([A-Za-z]:[\\/]|\\\\|~/|/(Users|home|Volumes|mnt)/|(?i:file:|smb:|[a-z]+://[^/]*@))`)
	fileNameMarks = strings.NewReplacer("#", "%23", "?", "%3F", `\`, "/")
)

// address fills the template of a file or a page. A path is taken from the base even if it
// starts with a slash, as static sites mean it. It changes the cells.
func (t *template) address(cells []string, base string) string {
	for i, cell := range cells {
		switch {
		case !edm.IsHTTP(cell) && strings.ContainsAny(cell, `/\`) && localPath.MatchString(cell):
			return "file:" + url.PathEscape(cell) // Later stages report it, and publish no such link.
		case strings.HasPrefix(cell, "//") && t.texts[0] == "" && len(cells) == 1 && edm.IsHTTP(base):
			scheme, _, _ := strings.Cut(base, "//")
			return xmltext.URI(scheme + cell)
		case edm.IsHTTP(cell) && !edm.IsHTTP(t.texts[0]) && len(cells) == 1:
			return xmltext.URI(cell)
		case !edm.IsHTTP(cell) && !strings.Contains(cell, "="):
			cells[i] = fileNameMarks.Replace(cell)
		}
	}
	link := xmltext.URI(t.fill(cells))
	if isIRI(link) {
		return link
	}
	return withSlash(base) + strings.TrimLeft(strings.TrimPrefix(link, "./"), "/")
}

// isIRI is [edm.LooksLikeIRI], which is slow to say no to the many cells that have no colon.
func isIRI(text string) bool { return strings.Contains(text, ":") && edm.LooksLikeIRI(text) }

// withSlash ends a web address with a slash, unless it has an end that names can follow.
func withSlash(base string) string {
	if !edm.IsHTTP(base) || strings.ContainsAny(base[len(base)-1:], "/#=:") {
		return base
	}
	return base + "/"
}

// rowIRI returns the IRI of the object with an id.
func rowIRI(id, base string) string {
	if isIRI(id) {
		return xmltext.URI(id)
	}
	return withSlash(base) + strings.ReplaceAll(url.PathEscape(id), "%2F", "/")
}
