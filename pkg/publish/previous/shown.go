package previous

import (
	"context"
	"html"
	"iter"
	"slices"
	"strings"

	"oaisnap/pkg/oai"
	"oaisnap/pkg/snapshot"
	"oaisnap/pkg/snapshot/tree"
)

// This file reads published records back, for the rare questions that no table answers.

// Shown is one value of a published record.
type Shown struct {
	Element string // such as dc:title, or edm:Agent for the IRI of that resource
	Text    string
	Own     bool // It is about the object or its aggregation, and not about a file or an entity.
}

// IsName reports whether a person may call the record by a value.
func (v Shown) IsName() bool {
	return v.Own && slices.Contains([]string{"edm:ProvidedCHO", "ore:Aggregation", "dc:identifier", "edm:isShownAt", "owl:sameAs"}, v.Element)
}

// IsFile reports whether a value is the address of one of the record's files.
func (v Shown) IsFile() bool {
	return v.Own && slices.Contains([]string{"edm:isShownBy", "edm:hasView", "edm:object"}, v.Element)
}

// IsTitle reports whether a value is a title of the record, by which its parts may name it.
func (v Shown) IsTitle() bool { return v.Own && v.Element == "dc:title" }

// shownIn yields the values in the XML of a record. That is our own edm or oai_dc, in which
// the prefixes are fixed and no element is nested in a property.
func shownIn(xml []byte) iter.Seq[Shown] {
	return func(yield func(Shown) bool) {
		own := true
		for piece := range strings.SplitSeq(string(xml), "<") {
			tag, text, _ := strings.Cut(piece, ">")
			element, attributes, _ := strings.Cut(tag, " ")
			isResource := strings.HasPrefix(attributes, "rdf:about=")
			if isResource {
				own = element == "edm:ProvidedCHO" || element == "ore:Aggregation"
			}
			if isResource || strings.HasPrefix(attributes, "rdf:resource=") {
				_, text, _ = strings.Cut(attributes, `"`)
				text, _, _ = strings.Cut(text, `"`)
			}
			if strings.TrimSpace(text) != "" && !yield(Shown{Element: element, Text: html.UnescapeString(text), Own: own}) {
				return
			}
		}
	}
}

// fullestFormat returns the place of edm among the formats, or else that of oai_dc.
func (r *Repository) fullestFormat() int {
	if edm := r.Root.FormatIndex("edm"); edm >= 0 {
		return edm
	}
	return r.Root.FormatIndex("oai_dc")
}

// Search reads every live record, and returns what a function finds in them. That is called
// from many goroutines.
func Search[T any](ctx context.Context, r *Repository, find func(identifier string, values iter.Seq[Shown]) []T) ([]T, error) {
	leaves, err := r.files.Leaves(ctx, r.Root.Pages)
	if err != nil {
		return nil, LostPages(err)
	}
	byPage, err := tree.ReadAll(ctx, leaves, func(ctx context.Context, leaf *snapshot.Span) (found []T, err error) {
		err = r.eachItem(ctx, leaf, oai.ListRecords, r.fullestFormat(), func(key oai.Key, record []byte) {
			if body := snapshot.BodyOf(record); len(body) > 0 {
				found = append(found, find(strings.Clone(key.Name), shownIn(body))...)
			}
		})
		return found, err
	})
	return slices.Concat(byPage...), LostPages(err)
}

// Shown returns a function for one goroutine that reads the values of a live record.
// Records are quickest to read in the order of their keys.
func (r *Repository) Shown(ctx context.Context) func(oai.Key) (iter.Seq[Shown], error) {
	bodyOf := r.Bodies(ctx)
	return func(key oai.Key) (iter.Seq[Shown], error) {
		body, err := bodyOf(key, r.fullestFormat())
		return shownIn(body), LostPages(err)
	}
}

// Bodies returns a function for one goroutine that reads what follows a published
// record's header in one format. That is valid until the next call for that format.
// Records are quickest to read in the order of their keys.
func (r *Repository) Bodies(ctx context.Context) func(key oai.Key, format int) ([]byte, error) {
	finders := make([]snapshot.Finder, len(r.Root.Formats))
	return func(key oai.Key, format int) ([]byte, error) {
		leaf, err := r.files.PageOf(ctx, r.Root.Pages, key)
		if err != nil {
			return nil, err
		}
		page, err := r.files.Page(ctx, r.Root, leaf, oai.GetRecord, format)
		if err != nil {
			return nil, err
		}
		return finders[format].Body(page, key)
	}
}
