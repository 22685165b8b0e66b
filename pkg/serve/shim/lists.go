package shim

import (
	"context"

	"oaisnap/pkg/oai"
	"oaisnap/pkg/snapshot"
)

var (
	errNoSets    = oai.Errorf(oai.NoSetHierarchy, "This repository has no sets.")
	errNoRecords = oai.Errorf(oai.NoRecordsMatch, "No record matches the request.")
)

// listRecords answers ListRecords and ListIdentifiers.
func (e *exchange) listRecords(ctx context.Context) (Response, error) {
	token, err := e.position()
	if err != nil {
		return Response{}, err
	}
	resumed := e.envelope.Request.Token != ""
	format, err := e.format(token.Prefix)
	switch {
	case err != nil && resumed:
		return Response{}, oai.Errorf(oai.BadResumptionToken, "The format of this list was withdrawn.")
	case err != nil:
		return Response{}, err
	case token.Set != "" && len(e.repository.Sets) == 0:
		return Response{}, errNoSets
	}
	list, err := e.files.List(ctx, e.repository, token.Set)
	if err != nil {
		return Response{}, err
	}
	first, err := e.locate(ctx, list, token.After.Next(), token.Verb, format)
	if err != nil {
		return Response{}, err
	}
	// Headers are the cheaper file in which to find the end.
	end, err := e.locate(ctx, list, oai.Key{Stamp: token.Latest + 1}, oai.ListIdentifiers, format)
	if err != nil {
		return Response{}, err
	}
	if first.item >= end.item {
		e.subject.Progress = &Progress{Cursor: token.Cursor, Size: token.Cursor, Last: true}
		return Response{}, errNoRecords
	}
	leaf := first.leaf
	page, err := e.files.Page(ctx, e.repository, leaf, token.Verb, format)
	if err != nil {
		return Response{}, err
	}
	sent := extent{start: first.item, next: min(end.item, first.leafStart+leaf.Count), end: end.item}
	resumption := e.resumption(token, sent, leaf.Last)
	if e.readsAhead && resumed {
		// Who follows one token will most likely follow the next. Starting on those pages now
		// lets the wait for the store overlap with the harvester's own work.
		const pagesAhead = 3
		next, items := leaf, sent.end-sent.next
		for n := 0; n < pagesAhead && items > 0; n++ {
			// A failure is left for the request that needs the page.
			next, _, _ = e.files.Table(list).Seek(ctx, next.Last.Next())
			if next == nil {
				break
			}
			e.files.ReadAhead(e.repository, next, token.Verb, format, !e.takesGzip())
			items -= next.Count
		}
	}
	if sent.next-sent.start == leaf.Count && e.takesGzip() {
		return gzipped(xmlType, page.Gzip(e.head(), e.envelope.AppendTail(resumption))...), nil
	}
	items, err := e.files.Text(page, e.buffer(), sent.start-first.leafStart, sent.next-first.leafStart)
	if err != nil {
		return Response{}, err
	}
	return e.enclose(items, resumption), nil
}

// A location is where an item stands in a list.
type location struct {
	leaf      *snapshot.Span // nil past the end of the list
	leafStart int            // how many items come before the leaf
	item      int            // how many come before the item
}

// locate finds the first item that is not before key. It reads a page only if the
// key falls inside one.
func (e *exchange) locate(ctx context.Context, list snapshot.Table, key oai.Key, verb oai.Verb, format int) (location, error) {
	leaf, before, err := e.files.Table(list).Seek(ctx, key)
	found := location{leaf: leaf, leafStart: before, item: before}
	if leaf == nil || leaf.First.Compare(key) >= 0 {
		return found, err
	}
	page, err := e.files.Page(ctx, e.repository, leaf, verb, format)
	if err != nil {
		return location{}, err
	}
	rank, err := page.Rank(e.buffer(), key)
	// The table says that the leaf's last item is not before key.
	found.item += min(rank, leaf.Count-1)
	return found, err
}

func (e *exchange) listSets(ctx context.Context) (Response, error) {
	token, err := e.position()
	if err != nil {
		return Response{}, err
	}
	if len(e.repository.Sets) == 0 {
		return Response{}, errNoSets
	}
	key := token.After.Next()
	if token.Generation < e.repository.SetsReordered {
		key = oai.Key{} // A set has moved forward. It is better to repeat some than to skip it.
	}
	leaf, before, err := e.files.Table(e.repository.Sets).Seek(ctx, key)
	if err != nil {
		return Response{}, err
	}
	if leaf == nil {
		return Response{}, oai.Errorf(oai.BadResumptionToken, "No set comes after this token.")
	}
	sets, err := e.files.Sets(ctx, leaf)
	if err != nil {
		return Response{}, err
	}
	skip, _ := snapshot.SearchSets(sets, key)
	sets = sets[skip:min(len(sets), skip+e.repository.PageSize)]
	start := before + skip
	sent := extent{start: start, next: start + len(sets), end: e.repository.Sets.Total().Count}
	var xml []byte
	for _, set := range sets {
		xml = append(xml, "<set>"...)
		xml = oai.AppendElement(xml, "setSpec", set.Spec)
		xml = oai.AppendElement(xml, "setName", set.Name)
		if set.Description != "" {
			xml = append(xml, "<setDescription>"+set.Description+"</setDescription>"...)
		}
		xml = append(xml, "</set>\n"...)
	}
	return e.enclose(xml, e.resumption(token, sent, sets[len(sets)-1].Key())), nil
}
