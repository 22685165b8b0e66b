package assemble

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"oaisnap/internal/strictness"
	"oaisnap/pkg/catalogue"
	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/edm/rights"
	"oaisnap/pkg/source/edmgraph"
	"oaisnap/pkg/source/graph"
	"oaisnap/pkg/source/rdf"
)

// FileRights are those of a file's own statement, to hold the file to on later nights.
// They are zero if the record's is as strict.
type FileRights struct {
	Key string
	Rights
}

// checkFiles finds the files whose rights are stricter than the record's. It reports whether
// any has lost such a statement, and must be left out since it would go under the record's.
func (a *Assembler) checkFiles() (anyHeld bool) {
	r, notes := &a.record, &a.notes
	remembered := a.shared.options.FileRights
	if len(a.fileRights) == 0 && remembered == nil {
		return false
	}

	for _, p := range fileProperties {
		for _, file := range r.Aggregation.Get(p) {
			own := a.fileRights[file.Text]
			if own.Strictness == 0 && remembered == nil {
				continue
			}
			key := strings.Clone(index.Key(file.Text))
			var before Rights
			if remembered != nil {
				before = remembered(key)
			}
			// What stands in for a lost statement is the one that it outranked, or else the record's.
			isLost := own.Strictness == 0 || before.Outranked.Has(own.Strictness)
			standIn := cmp.Or(own.Strictness, notes.Rights.Strictness)
			switch {
			case isLost && 0 < standIn && standIn < before.Strictness:
				notes.HeldFiles = append(notes.HeldFiles, strings.Clone(file.Text))
				anyHeld = true
			case own.Strictness > notes.Rights.Strictness, own.Outranked != 0:
				notes.Files = append(notes.Files, FileRights{Key: key, Rights: own})
			case own.Strictness > 0 && before.Strictness > 0:
				notes.Files = append(notes.Files, FileRights{Key: key})
			}
		}
	}
	return anyHeld
}

var fileProperties = [...]edm.Property{edm.IsShownBy, edm.HasView, edm.Thumbnail}

// settleFileRights leaves a file the strictest of its statements, and returns its rights. A known one in any
// other value, be it dropped or private, becomes its statement if it would otherwise go out under a looser one.
// So does one under another spelling of its address, or on what a profile took that from.
func (b *resourceBuilder) settleFileRights(link *edm.Value, file graph.Node) Rights {
	a := b.assembler
	own := b.keepStrictestRights()
	if i := slices.IndexFunc(b.values, isStatement); i >= 0 && len(a.mapping.rewrites) > 0 {
		own.Outranked = a.withRewrites(own, b.values[i].Source).Outranked
	}
	otherwise := cmp.Or(own.Strictness, a.notes.Rights.Strictness)
	if otherwise == 0 || otherwise == rights.Strictest || a.mapping.bars(edm.Rights) {
		return own
	}

	nodes := a.otherSpellings(link.Source, file)
	for _, source := range a.sources[link.Source] {
		if n := a.reader.Describe(source); a.canBeWebResource(n) {
			nodes = append(nodes, n)
		}
	}
	mayBeKnown := func(st graph.Statement) bool {
		p := a.graph.Predicate(&st)
		if p.Property == edm.Rights && st.Kind == rdf.IRI && !p.Dropped {
			return false // That one has been counted.
		}
		return p.OfRights && (st.Kind != rdf.Literal || len(a.mapping.rewrites) > 0 || a.recogniseText(edmgraph.Text(&st)) != "")
	}
	if slices.ContainsFunc(file.Statements, mayBeKnown) {
		nodes = append(nodes, file)
	}
	if said := a.testimonyOf(nodes, a.mapping, false, catalogue.IsRights); said.strictness > otherwise {
		b.removeStatement()
		b.values = append(b.values, said.value())
		return Rights{Strictness: said.strictness, Outranked: said.outranked | own.Outranked | strictness.Below(said.strictness, own.Strictness)}
	}
	return own
}

// otherSpellings returns the nodes that describe a file by the other scheme or other escapes, if none does by its own name.
func (a *Assembler) otherSpellings(name string, file graph.Node) (nodes []graph.Node) {
	_, rest, found := strings.Cut(name, "://")
	if file.At != 0 || !found {
		return nil
	}
	spellings := []string{rest}
	if plain, err := url.PathUnescape(rest); err == nil && (plain != rest || strings.ContainsFunc(rest, func(r rune) bool { return r > unicode.MaxASCII })) {
		spellings = append(spellings, plain, (&url.URL{Path: plain}).EscapedPath())
	}
	for _, spelling := range spellings {
		for _, scheme := range [...]string{"http://", "https://"} {
			if spelling == rest && strings.HasPrefix(name, scheme) {
				continue
			}
			if n := a.reader.Describe(scheme + spelling); n.At != 0 && a.canBeWebResource(n) {
				nodes = append(nodes, n)
			}
		}
	}
	return nodes
}
