package verify

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"oaisnap/pkg/oai"
	"oaisnap/pkg/snapshot"
	"oaisnap/pkg/snapshot/tree"
)

// checkPages checks every file of every page against the ledger.
func (c *checker) checkPages(ctx context.Context) error {
	var pages []pageCheck
	for _, l := range c.lists {
		for i := range l.leaves {
			pages = append(pages, pageCheck{checker: c, spec: l.spec, leaf: &l.leaves[i]})
		}
	}
	advance := c.progress.Start("Checking pages", int64(len(pages)))
	return tree.Overlap(ctx, len(pages), func(ctx context.Context, i int) error {
		defer advance(1)
		page := pages[i] // It is a copy, so that its entries are dropped afterwards.
		return page.checkFiles(ctx)
	})
}

// pageCheck is the check of one page, in all its files.
type pageCheck struct {
	*checker
	spec string
	leaf *snapshot.Span

	// These are the page's records in the ledger, once they are looked up.
	entries []snapshot.Entry
}

func (p *pageCheck) checkFiles(ctx context.Context) error {
	buffer := tree.BorrowBuffer()
	defer tree.ReturnBuffer(buffer)
	formats := len(p.root.Formats)
	var name string
	var items [][]byte
	for _, verb := range []oai.Verb{oai.ListRecords, oai.ListIdentifiers} {
		for format := range formats {
			// Formats may share a file of headers.
			if file := p.leaf.PageFile(verb, format, formats); file != name {
				name = file
				items = nil
				page, err := p.files.Page(ctx, p.root, p.leaf, verb, format)
				if err == nil {
					items, err = page.Check(buffer)
				}
				if p.note(err) != nil {
					return err
				}
			}
			if items == nil {
				continue // The file is lost.
			}
			if err := p.check(ctx, items, verb, format); isOurs(ctx, err) {
				return err
			} else if err != nil {
				p.problemf("%s, in %s: %v", name, listName(p.spec), err)
			}
		}
	}
	return nil
}

// lookUp finds the page's records in the ledger, and checks that they belong here.
func (p *pageCheck) lookUp(ctx context.Context, items [][]byte) error {
	entries := make([]snapshot.Entry, len(items))
	deleted := 0
	for i, item := range items {
		key, _ := oai.KeyOf(item) // Page.Check has read every key.
		entry, found, err := p.ledger.Entry(ctx, key.Name)
		switch {
		case err != nil:
			return err
		case !found:
			return fmt.Errorf("%s is not in the ledger", key.Name)
		case p.spec != "" && !slices.ContainsFunc(entry.Sets, func(spec string) bool { return oai.Within(spec, p.spec) }):
			return fmt.Errorf("%s is not in this set", key.Name)
		case i > 0 && entries[i-1].Key().Compare(entry.Key()) >= 0:
			return fmt.Errorf("%s is out of order", key.Name)
		case entry.Deleted:
			deleted++
		}
		entries[i] = entry
	}
	if entries[0].Key() != p.leaf.First || entries[len(entries)-1].Key() != p.leaf.Last || deleted != p.leaf.Deleted {
		return errors.New("its records are not those that its table says")
	}
	p.entries = entries
	return nil
}

func (p *pageCheck) check(ctx context.Context, items [][]byte, verb oai.Verb, format int) error {
	if p.entries == nil {
		if err := p.lookUp(ctx, items); err != nil {
			return err
		}
	}
	var headerXML []byte
	for i, item := range items {
		header := p.entries[i].Header
		header.Deleted = header.Deleted || !p.entries[i].Has(format)
		headerXML = header.AppendXML(headerXML[:0])
		rest, same := bytes.CutPrefix(bytes.TrimPrefix(item, []byte("<record>")), headerXML)
		switch known := p.entries[i].Fingerprints; {
		case !same:
			return fmt.Errorf("the header of %s is not the one in the ledger", header.Identifier)
		case verb == oai.ListIdentifiers:
		case header.Deleted == bytes.HasPrefix(rest, []byte("<metadata")):
			return fmt.Errorf("%s is deleted and has metadata, or is live and has none", header.Identifier)
		case format >= len(known) || known[format] == snapshot.Unknown:
		case known[format] != snapshot.FingerprintOf(snapshot.BodyOf(item)):
			return fmt.Errorf("%s reads differently by the ledger", header.Identifier)
		}
	}
	return nil
}
