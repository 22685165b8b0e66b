package assemble

import (
	"cmp"
	"slices"
	"strings"

	"oaisnap/internal/strictness"
	"oaisnap/pkg/catalogue"
	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/source/graph"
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
func (b *resourceBuilder) settleFileRights(file graph.Node) Rights {
	a := b.assembler
	own := b.keepStrictestRights()
	if i := slices.IndexFunc(b.values, isStatement); i >= 0 && len(a.mapping.rewrites) > 0 {
		own.Outranked = a.withRewrites(own, b.values[i].Source).Outranked
	}
	otherwise := cmp.Or(own.Strictness, a.notes.Rights.Strictness)
	isKnown := func(v edm.Value) bool { return v.Property == edm.RightsText && a.recognise(&v) != "" }
	isUnshown := func(st graph.Statement) bool {
		p := a.graph.Predicate(&st)
		return catalogue.IsRights(p) && (p.Dropped || p.Broad != edm.RightsText)
	}
	hasOthers := slices.ContainsFunc(b.values, isKnown) || slices.ContainsFunc(file.Statements, isUnshown)
	if otherwise == 0 || !hasOthers || a.mapping.bars(edm.Rights) {
		return own
	}
	if said := a.testimonyOf([]graph.Node{file}, a.mapping, false, catalogue.IsRights); said.strictness > otherwise {
		b.removeStatement()
		b.values = append(b.values, said.value())
		return Rights{Strictness: said.strictness, Outranked: said.outranked | own.Outranked | strictness.Below(said.strictness, own.Strictness)}
	}
	return own
}
