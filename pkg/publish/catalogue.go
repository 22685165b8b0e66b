package publish

import (
	"fmt"
	"strings"

	"oaisnap/pkg/oai"
	"oaisnap/pkg/snapshot"
)

// Catalogue is what should be published. Publishing does not modify it.
type Catalogue struct {
	Repository snapshot.Repository
	Formats    []snapshot.Format
	Sets       []Set // with all their ancestors
	Page       Page
	Records    []Record // sorted by Identifier, unique

	// Render, unless it is nil, fills in each record's Rendering, and its Modified
	// if a snapshot is published. It is not called while a reader is at work.
	// Readers may fill in those that they read, to spare it the work.
	Render func() error
	// NewReader is called once per goroutine, one call at a time. The reader
	// returns, for Records[i], one slice per format: what follows the header
	// inside the record element, or nil if the record lacks that format. The
	// slices are valid until its next call.
	NewReader func() func(i int) ([][]byte, error)
	// Release, unless it is nil, may be called once no more records will be read.
	Release func()
}

// Set is a set of the catalogue.
type Set struct {
	Spec, Name  string
	Source      string // opaque key of the collection that owns Spec; stored, so that specs stay put
	Description string // ready XML, the content of setDescription, or ""
}

// Record is what publishing needs to know of a record, apart from its XML.
type Record struct {
	Identifier, IRI string
	Sets            []string // the most specific setSpecs, sorted
	Modified        int64    // Unix seconds, by the source's account; 0 if none
	Rendering
}

// Rendering is what only rendering a record can tell.
type Rendering struct {
	Link           string   // where OpenURL leads: an http(s) URL, or ""
	Fingerprint    [16]byte // of the rendered bytes of all formats
	Size           int32    // bytes in the largest format
	Lacks          uint16   // bit i: could not be rendered in Formats[i]
	HasTitle       bool
	HasAggregation bool
}

// Page is the page for browsers.
type Page struct {
	HTML   []byte
	Policy string // its Content-Security-Policy
}

// check refuses what would corrupt the tree's tables.
func (c *Catalogue) check() error {
	if len(c.Formats) == 0 || len(c.Formats) > snapshot.MaxFormats {
		return fmt.Errorf("there must be from 1 to %d formats, not %d", snapshot.MaxFormats, len(c.Formats))
	}
	specs := make(map[string]bool, len(c.Sets))
	for _, set := range c.Sets {
		if !oai.PublishableSetSpec(set.Spec) || specs[set.Spec] {
			return fmt.Errorf("the setSpec %.300q is illegal or repeated", set.Spec)
		}
		specs[set.Spec] = true
	}
	last := ""
	for i := range c.Records {
		r := &c.Records[i]
		if r.Identifier <= last || strings.ContainsAny(r.Identifier, " \t\n\r") {
			return fmt.Errorf("the identifier %.300q is illegal, repeated or out of order", r.Identifier)
		}
		last = r.Identifier
		for _, spec := range r.Sets {
			if !specs[spec] {
				return fmt.Errorf("%s is in the set %.300q, which is not declared", r.Identifier, spec)
			}
		}
	}
	return nil
}
