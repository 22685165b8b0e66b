package jsonld

import (
	"bytes"
	"cmp"
	"slices"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"oaisnap/pkg/source/rdf/internal/iri"
)

// Limits on contexts. schema.org's own has about 3,000 terms, with IRIs of under 100 bytes.
const (
	// maxDefinedIRI is the size in bytes of the longest IRI that a context may give to a term.
	maxDefinedIRI = 2000
	// maxLayers is how many contexts may apply at once.
	maxLayers = 1000
	// freeDefinitions is how many terms an input may have defined, beside one for each of its bytes.
	freeDefinitions = 500_000
	// maxRemembered is roughly how many bytes of contexts are kept for use again.
	maxRemembered = 32 << 20
	// termSize is roughly the bytes that a term takes beside its IRIs.
	termSize = 300
)

// A context is what holds at some place in a document. The base is kept apart from
// the terms, so that records which differ only in their @base share all the work.
type context struct {
	terms *terms
	base  *iri.Base
	outer *context // what nested nodes go back to, if this one is for one node alone
}

// A localContext is the value of an @context, with its URLs followed.
type localContext struct {
	parts     []part
	propagate value
}

// A part is an object in an @context, or a null.
type part struct {
	definitions *definitions // nil for a null
	base        value
}

// definitions is an object in an @context, with what it imports. Its @base is left aside.
type definitions struct {
	entries map[string]value
	source  string // the URL that it is from, if any
	size    int    // roughly, in bytes
}

// An application is all that decides what a part of an @context makes of some terms.
type application struct {
	definitions *definitions
	below       *terms
	override    bool
	vocabBase   string // the base, if a relative @vocab needs it
}

// A use is the way in which a context comes to apply.
type use uint8

const (
	embedded   use = iota // It is a node's own @context.
	ofProperty            // It is in the definition of a key, and may redefine protected terms.
	ofType                // It is in the definition of a type, and does not reach nested nodes.
)

// contexts works out each distinct context once.
type contexts struct {
	texts map[string][]byte // the files that were given, by URL

	// These are about the present input.
	base      *iri.Base
	allowance int64            // how many more terms may be defined
	lacks     func(url string) // is told of a context that was not given

	// These are remembered from one input to the next, until they take too many bytes.
	empty      *terms
	byURL      map[string]*localContext
	byText     map[string]*definitions
	applied    map[application]*terms
	remembered int
}

func (c *contexts) forget() {
	c.empty = &terms{}
	c.byURL = map[string]*localContext{}
	c.byText = map[string]*definitions{}
	c.applied = map[application]*terms{}
	c.remembered = 0
}

func (c *contexts) remember(size int) {
	c.remembered += size
	if c.remembered > maxRemembered {
		c.forget()
	}
}

// initial returns the context in which a document begins.
func (c *contexts) initial() context { return context{terms: c.empty, base: c.base} }

// term returns what a word of the data means.
func (c *contexts) term(in context, word []byte) *term {
	if t := in.terms.met[string(word)]; t != nil {
		return t
	}
	t := in.terms.lookup(word)
	if t == nil {
		t = &term{name: append([]byte{}, word...)}
		t.iri = in.terms.expand(t.name)
		t.keyword = keywords[string(t.iri)]
	}
	if in.terms.met == nil || len(in.terms.met) > maxRemembered/termSize {
		in.terms.met = map[string]*term{}
	}
	in.terms.met[string(word)] = t
	c.remember(termSize + len(t.iri))
	return t
}

// within returns a context with that of a term's definition applied, if there is one.
func (c *contexts) within(active context, t *term, how use) context {
	if !t.context.exists() {
		return active
	}
	if t.scoped == nil {
		c.spend(len(t.context.raw()) / termSize)
		t.scoped = c.read(t.context, t.source, nil)
	}
	return c.apply(active, t.scoped, how)
}

// apply is the context processing of section 4.1 of the JSON-LD 1.1 Processing Algorithms.
func (c *contexts) apply(active context, local *localContext, how use) context {
	propagates := local.propagate.isTrue() || how != ofType && !local.propagate.isFalse()
	if !propagates && active.outer == nil {
		active.outer = new(active)
	}
	c.spend(len(local.parts))
	for _, part := range local.parts {
		if part.definitions == nil {
			valid(how == ofProperty || active.terms.protected == 0, "a null @context would undo protected terms")
			active.terms = c.empty
			active.base = c.base
			if propagates {
				active.outer = nil
			}
			continue
		}
		if part.base.isNull() {
			active.base = &iri.Base{}
		} else if part.base.exists() {
			base := resolve(active.base, part.base.text())
			checkSize("@base", base)
			active.base = new(iri.NewBase(string(base)))
		}
		key := application{definitions: part.definitions, below: active.terms, override: how == ofProperty}
		if vocab := part.definitions.entries["@vocab"]; vocab.isString() && !isResource(vocab.text()) {
			key.vocabBase = string(resolve(active.base, []byte{}))
		}
		layer := c.applied[key]
		if layer == nil {
			c.spend(key.definitions.size / termSize)
			var size int
			layer, size = newLayer(key.below, key.definitions, active.base, key.override)
			c.remember(size + key.definitions.size)
			c.applied[key] = layer
		}
		active.terms = layer
	}
	return active
}

func (c *contexts) spend(definitions int) {
	c.allowance -= int64(definitions)
	if c.allowance < 0 {
		failf("contexts combine in so many ways that they pass the limit of %d definitions, and one more for each byte of the dump: give the records one @context", freeDefinitions)
	}
}

// read takes the value of an @context apart. It is in the document at a source, which
// those at some other URLs include, or else in the input.
func (c *contexts) read(written value, source string, includedBy []string) *localContext {
	local := &localContext{}
	for item := range written.items() {
		switch {
		case item.isNull():
			local.parts = append(local.parts, part{})
		case item.isString():
			local.parts = append(local.parts, c.load(c.locate(item, source), includedBy).parts...)
		default:
			valid(item.isObject(), "an @context must be a URL, an object, null or an array of those")
			base := item.get("@base")
			valid(!base.exists() || fits("@base", base), "the context has a wrong @base")
			definitions := c.definitions(item, base, source)
			if includedBy != nil {
				base = value{} // Only a document's own context can set its base.
			}
			local.parts = append(local.parts, part{definitions: definitions, base: base})
			if written.isObject() {
				local.propagate = definitions.entries["@propagate"]
			}
		}
		if len(local.parts) > maxLayers {
			failf("this @context has more than the limit of %d parts", maxLayers)
		}
	}
	return local
}

// definitions returns an object of an @context in a form that outlasts the input.
func (c *contexts) definitions(object, base value, source string) *definitions {
	key := object.raw()
	if base.exists() {
		start := int(base.offset() - object.offset())
		key = slices.Concat(key[:start], key[start+len(base.raw()):])
	}
	if known := c.byText[string(key)]; known != nil && known.source == source {
		return known
	}
	kept := new(tape).index(bytes.Clone(object.raw()))
	d := &definitions{entries: map[string]value{}, source: source}
	add := func(object value) {
		for key, v := range object.members() {
			if !fits(string(key), v) {
				invalid("the context has a wrong %s", key)
			}
			d.entries[string(key)] = v
		}
	}
	if reference := kept.get("@import"); reference.isString() {
		imported := c.open(c.locate(reference, source))
		valid(!imported.exists() || imported.isObject() && !imported.get("@import").exists(), "what an @import names must be one object, with no @import")
		add(imported)
	}
	add(kept)
	d.size = len(key) + termSize*(1+len(d.entries))
	c.remember(len(key) + d.size)
	c.byText[string(key)] = d
	return d
}

// locate returns the URL of a context. A relative one may be given just as it is written.
func (c *contexts) locate(reference value, source string) string {
	url := reference.text()
	if _, given := c.texts[string(url)]; given {
		return string(url)
	}
	if source == "" {
		return string(resolve(c.base, url))
	}
	return string(resolve(new(iri.NewBase(source)), url))
}

// load returns the context at a URL, which the contexts at some others include.
func (c *contexts) load(url string, includedBy []string) *localContext {
	if local := c.byURL[url]; local != nil {
		return local
	}
	if slices.Contains(includedBy, url) {
		failf("the context %.200q includes itself", url)
	}
	local := c.read(c.open(url), url, append(includedBy, url))
	c.remember(termSize + len(url))
	c.byURL[url] = local
	return local
}

// open returns the @context in the file for a URL. It is absent if no file was given.
func (c *contexts) open(url string) value {
	text, given := c.texts[url]
	if !given && schemaOrgURL.MatchString(url) {
		text = schemaOrg()
	} else if !given {
		c.lacks(url)
		return value{}
	}
	c.spend(len(text) / termSize)
	if !utf8.Valid(text) {
		failf("the context %.200q has a file that is not UTF-8: save it as UTF-8", url)
	}
	document := jsontext.Value(bytes.Clone(text))
	if err := document.Compact(); err != nil || document.Kind() != '{' {
		failf("the context %.200q has a file that is not a JSON object: %v", url, cmp.Or(err, errNoObject))
	}
	written := new(tape).index(document).get("@context")
	if !written.exists() {
		failf("the context %.200q has a file with no @context in it", url)
	}
	return written
}

// resolve returns what a reference stands for. With no base, it stays as it is written.
func resolve(base *iri.Base, reference []byte) []byte {
	if base.Size() == 0 || reference == nil || isResource(reference) {
		return reference
	}
	return base.Resolve([]byte{}, reference)
}
