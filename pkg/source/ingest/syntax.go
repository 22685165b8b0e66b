package ingest

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"regexp"

	"oaisnap/pkg/source/dump"
	"oaisnap/pkg/source/rdf"
	"oaisnap/pkg/source/rdf/jsonld"
	"oaisnap/pkg/source/rdf/rdfxml"
	"oaisnap/pkg/source/rdf/turtle"
)

// decoders has one goroutine's decoder of each kind.
type decoders struct {
	turtle turtle.Decoder
	rdfxml rdfxml.Decoder
	jsonld *jsonld.Decoder
}

// Turtle may begin with <a>, a bracket or a brace, but none begins as these do.
var (
	beginsAsXML  = regexp.MustCompile(`^(<\?xml\s|<!(--|DOCTYPE|doctype)|(<[\w.:-]+>\s*)*<[\w.:-]+\s+[\w.:-]+\s*=)`)
	beginsAsJSON = regexp.MustCompile(`^(\[\s*\{|\{\s*["'“]|\{\s*\}$|\[\s*\]$)`)
)

var (
	beginsWithURL = regexp.MustCompile(`^<\w+://`)
	hasJSONLDKey  = regexp.MustCompile(`"@(context|graph|id|type)"\s*:`)
)

var turtleSyntaxes = map[string]turtle.Syntax{
	".ttl": turtle.Turtle, ".turtle": turtle.Turtle, ".n3": turtle.Turtle, ".ttls": turtle.Turtle,
	".trig": turtle.TriG, ".trigs": turtle.TriG,
	".nt": turtle.NTriples, ".ntriples": turtle.NTriples,
	".nq": turtle.NQuads, ".nquads": turtle.NQuads,
}

// choose returns the decoder for a dump that has some first bytes, or nil if it is
// plainly something else. Its text counts for more than its name, which is often wrong.
func (ds *decoders) choose(d *dump.Dump, head []byte) rdf.Decoder {
	isAll := len(head) < dump.HeadSize
	head = bytes.TrimSpace(head)
	// Go's regular expressions are quick on a short text.
	start := head[:min(len(head), 1000)]
	claimsXML := d.Extension == ".xml"
	switch {
	case beginsAsXML.Match(start), claimsXML && beginsWithTag(head):
		return &ds.rdfxml
	case d.Doubtful && !claimsXML && isOtherJSON(head, isAll):
		return nil
	case beginsAsJSON.Match(start):
		return ds.jsonld
	}
	ds.turtle.Syntax = turtleSyntaxes[d.Extension]
	return &ds.turtle
}

// like returns the decoder of the same kind and syntax as another goroutine's.
func (ds *decoders) like(other rdf.Splitter) rdf.Splitter {
	if other, isTurtle := other.(*turtle.Decoder); isTurtle {
		ds.turtle.Syntax = other.Syntax
		return &ds.turtle
	}
	return &ds.rdfxml
}

// beginsWithTag tells XML that has no attributes near its top from Turtle that begins with an IRI.
func beginsWithTag(head []byte) bool {
	return bytes.HasPrefix(head, []byte("<")) && !bytes.HasSuffix(head, []byte(" .")) && !beginsWithURL.Match(head[:min(len(head), 100)])
}

// isOtherJSON reports whether a text begins as a JSON value, and shows no sign of JSON-LD.
// If the head is all of the text it must end with a whole value, since the sign may have been cut off.
func isOtherJSON(head []byte, isAll bool) bool {
	if hasJSONLDKey.Match(head) {
		return false
	}
	values := json.NewDecoder(bytes.NewReader(head))
	for found := false; ; found = true {
		err := values.Decode(new(json.RawMessage))
		if errors.Is(err, io.ErrUnexpectedEOF) {
			return !isAll
		}
		if err != nil {
			return found
		}
	}
}

// isPageOfDeletions reports whether a text begins as an OAI-PMH page whose records are all deleted.
func isPageOfDeletions(head []byte) bool {
	return bytes.Contains(head[:min(len(head), foreignHeadSize)], []byte("OAI-PMH")) &&
		bytes.Contains(head, []byte(`status="deleted"`)) && !bytes.Contains(head, []byte("metadata>"))
}

// foreignHeadSize is how many first bytes the patterns of foreignFormats need.
const foreignHeadSize = 1024

// foreignFormats are what people give in place of a dump, known by their first
// bytes. In the patterns, � stands for any byte that is not UTF-8.
var foreignFormats = []struct {
	pattern *regexp.Regexp
	message string
}{
	{regexp.MustCompile(`^7z��'\x1c`), "this is a 7z archive: unpack it first"},
	{regexp.MustCompile(`^Rar!\x1a`), "this is a RAR archive: unpack it first"},
	{regexp.MustCompile(`^\$HDT`), "this is HDT: convert it to N-Triples first"},
	{regexp.MustCompile(`^([^\x00]\x00){4}|^(\x00[^\x00]){4}`), "this looks like UTF-16 with no byte-order mark: save it as UTF-8"},
	{regexp.MustCompile(`(?is)^\s*(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)*<(!doctype html|html|head|body|h1)[\s>]`), "this is an HTML page, not RDF: did the export save an error page?"},
	{regexp.MustCompile(`(?s)OAI-PMH.*<(\w+:)?error\s+code`), "this is an OAI-PMH error, not a page of records: harvest it again"},
	{regexp.MustCompile(`(?i)<trix[\s>]`), "this is TriX: export it as TriG"},
	{regexp.MustCompile("^\\s*```"), "this begins with a Markdown fence: remove that line and the last"},
	{regexp.MustCompile(`^\s*/[/*]`), "this begins with a comment in a form that neither JSON nor Turtle has: remove it"},
	{regexp.MustCompile(`^version https://git-lfs`), "this is a Git LFS pointer, not the dump: run `git lfs pull`"},
}
