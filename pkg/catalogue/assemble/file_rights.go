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

// checkFiles does checkFile for the files of the main record, and reports whether any is held.
func (a *Assembler) checkFiles() (anyHeld bool) {
	if len(a.fileRights) == 0 && a.shared.options.FileRights == nil {
		return false
	}
	for _, p := range webProperties {
		for _, file := range a.record.Aggregation.Get(p) {
			if showsWork(&a.record, p) && a.checkFile(&file, a.fileRights[file.Text], a.notes.Rights.Strictness) {
				anyHeld = true
			}
		}
	}
	return anyHeld
}

// noteLostFiles notes the stricter rights of the files that a restriction takes from the record, for the night when that ends.
func (a *Assembler) noteLostFiles() {
	ofRecord := a.notes.Rights.Strictness
	if !a.lacksAFile || ofRecord == 0 || ofRecord == rights.Strictest {
		return
	}
	for _, file := range a.filesInData(isAnyFile) {
		if _, isShown := a.fileRights[file.Text]; isShown {
			continue
		}
		if _, its := a.rightsOfFile(&file, ofRecord); its.Strictness > ofRecord {
			a.noteFile(&file, its)
		}
	}
}

// leaveOutGuardedDropped treats a file as restricted if the rules at hand take it from every record, and it is
// withheld, or is or was stricter than the statement that stands for this one. A link or a manifest would
// show it all the same. It reports whether there is any.
func (a *Assembler) leaveOutGuardedDropped(r *edm.Record, isDropped func(edm.Property) bool, main *mapping) bool {
	removes := func(rule catalogue.Rewrite) bool { return rule.Pattern.Removes() }
	if !isDropped(edm.IsShownBy) && !isDropped(edm.HasView) && !slices.ContainsFunc(a.mapping.rewrites, removes) {
		return false
	}
	isShown := shownSources(r)
	defer a.use(a.mapping)
	a.use(main)
	statement := rights.Shown(r)
	isGuarded := func(file edm.Value) bool {
		if isWithheld := a.catalogue.Restrictions.Hides(file.Source); isWithheld || statement == nil {
			return isWithheld
		}
		ofRecord := a.strictness(statement)
		file.Text = cmp.Or(file.Text, file.Source) // A rewrite may have left nothing of it.
		_, its := a.rightsOfFile(&file, ofRecord)
		return a.checkFile(&file, its, ofRecord) || its.Strictness > ofRecord
	}
	files := slices.DeleteFunc(a.filesInData(isOriginal), func(file edm.Value) bool { return isShown[file.Source] || !isGuarded(file) })
	a.leaveOut(files)
	return len(files) > 0
}

// shownSources returns the links of a record's aggregation, as the data has them.
func shownSources(r *edm.Record) map[string]bool {
	isShown := map[string]bool{}
	for _, v := range r.Aggregation.Values {
		isShown[v.Source] = true
	}
	return isShown
}

// keysOf returns those of a file's address as it is published and, since a rewrite may change, as the data has it.
func keysOf(file *edm.Value) []string {
	keys := []string{index.Key(file.Text)}
	if file.Source != file.Text && edm.LooksLikeIRI(file.Source) && !index.IsLocal(file.Source) {
		keys = append(keys, index.Key(file.Source))
	}
	return keys
}

func (a *Assembler) noteFile(file *edm.Value, own Rights) {
	keys := keysOf(file)
	// If the dumps lose what a profile took the address from, its name stands for the file.
	for _, source := range a.sources[file.Source] {
		if !index.IsLocal(source) && file.Property != edm.Thumbnail {
			keys = append(keys, index.Key(source))
		}
	}
	if own.isInherited() {
		keys = keys[:1] // What it was made from may be shown as a file in its own right.
	}
	for _, key := range keys {
		a.notes.Files = append(a.notes.Files, FileRights{Key: strings.Clone(key), Rights: own})
	}
}

// recallFile returns the rights that a file is held to. If a person lets it go, those are forgotten.
func (a *Assembler) recallFile(file *edm.Value) (before Rights) {
	if a.shared.options.FileRights == nil {
		return before
	}
	for _, key := range keysOf(file) {
		its, isReleased := a.shared.options.FileRights(key)
		if isReleased {
			a.noteFile(file, Rights{})
			return Rights{}
		}
		isAnothers := its.isInherited() && its.Source != a.inheritanceMark()
		if its.Strictness > before.Strictness && !isAnothers {
			before = its
		}
	}
	return before
}

// checkFile notes the rights of a file if they are stricter than its record's. If it has lost such
// a statement, and would go out under a looser one, it is held and left out from here on.
func (a *Assembler) checkFile(file *edm.Value, own Rights, ofRecord rights.Strictness) (isHeld bool) {
	before := a.recallFile(file)

	// What stands in for a lost statement is the one that it outranked, or a thumbnail's original's, or else the record's.
	isLost := own.Strictness == 0 || before.Outranked.Has(own.Strictness) || own.isInherited() && !before.isInherited()
	standIn := cmp.Or(own.Strictness, ofRecord)
	if own.isInherited() {
		standIn = max(standIn, ofRecord)
	}
	switch {
	case isLost && 0 < standIn && standIn < before.Strictness:
		a.notes.HeldFiles = append(a.notes.HeldFiles, strings.Clone(file.Text))
		a.leftOut[digestOfName(file.Text)] = true
		return true
	case own.Strictness > ofRecord, own.Outranked != 0:
		a.noteFile(file, own)
	case own.Strictness > 0 && before.Strictness > 0:
		a.noteFile(file, Rights{})
	}
	return false
}

var fileProperties = [...]edm.Property{edm.IsShownBy, edm.HasView, edm.Thumbnail}

func isFile(p edm.Property) bool { return slices.Contains(fileProperties[:], p) }

// showsWork reports whether a record's links of a property are held to their rights. Its landing page is if it has no main file.
func showsWork(r *edm.Record, p edm.Property) bool {
	return isFile(p) || len(r.Aggregation.Get(edm.IsShownBy)) == 0
}

// rightsOfFile settles a file apart from the record, which need not show it. It has a statement
// if the rights are stricter than ofRecord.
func (a *Assembler) rightsOfFile(link *edm.Value, ofRecord rights.Strictness) (statement edm.Value, own Rights) {
	file := a.follow(link)
	if !a.canBeWebResource(file) {
		return statement, own
	}
	values := a.aside(a.mapping, func(b *resourceBuilder) {
		b.class = edm.WebResource
		for i := range file.Statements {
			if p := a.graph.Predicate(&file.Statements[i]); p.Property == edm.Rights && !p.Dropped {
				b.addStatement(edm.Rights, &file.Statements[i])
			}
		}
		b.addLists()
		own = b.settleFileRights(link, file, ofRecord)
	})
	if i := slices.IndexFunc(values, isStatement); i >= 0 {
		statement = values[i]
	}
	return statement, own
}

// leadToStrictestFiles lets each address that rules have given to several of an aggregation's files stand for the strictest.
func (b *resourceBuilder) leadToStrictestFiles() {
	a := b.assembler
	if len(a.mapping.rewrites)+len(a.rules.IIIF) == 0 {
		return
	}
	byAddress := map[string][]*edm.Value{}
	for i := range b.values {
		if v := &b.values[i]; v.Link && isFile(v.Property) {
			byAddress[v.Text] = append(byAddress[v.Text], v)
		}
	}
	for _, links := range byAddress {
		if len(links) == 1 {
			continue
		}
		slices.SortFunc(links, compareValues)
		var strictest rights.Strictness
		source := ""
		for _, link := range links {
			if _, its := a.rightsOfFile(link, a.notes.Rights.Strictness); its.Strictness > strictest && !its.isInherited() {
				strictest, source = its.Strictness, link.Source
			}
		}
		for _, link := range links {
			link.Source = cmp.Or(source, link.Source)
		}
	}
}

// settleFileRights leaves a file the strictest of its statements, and returns its rights. A known one in any
// other value, be it dropped or private, becomes its statement if it would otherwise go out under a looser one.
// So does one under another spelling of its address, or on what a profile took that from.
// A copy with no edm:rights takes that of its original in the same way.
func (b *resourceBuilder) settleFileRights(link *edm.Value, file graph.Node, ofRecord rights.Strictness) Rights {
	a := b.assembler
	ofRecord = cmp.Or(ofRecord, rights.Restricted-1) // Where the record has no statement, a file gains only one that limits its use.
	own := b.keepStrictestRights()
	if i := slices.IndexFunc(b.values, isStatement); i >= 0 && len(a.mapping.rewrites) > 0 {
		own.Outranked = a.withRewrites(own, b.values[i].Source).Outranked
	}
	inherits := own.Strictness == 0 && a.isCopy(link)
	otherwise := cmp.Or(own.Strictness, ofRecord)
	if own.Strictness == 0 && ofRecord == rights.Strictest || a.mapping.bars(edm.Rights) {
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
	switch said := a.testimonyOf(nodes, false, catalogue.IsRights); {
	case said.strictness > otherwise:
		b.removeStatement()
		b.values = append(b.values, said.value())
		own = Rights{Strictness: said.strictness, Outranked: said.outranked | own.Outranked | strictness.Below(said.strictness, own.Strictness)}
	case own.Strictness > 0:
		own.Outranked |= said.outranked | strictness.Below(own.Strictness, said.strictness)
	case !inherits: // The record's statement covers it, but it is news to a file that had a stricter one.
		own = Rights{Strictness: said.strictness, Outranked: said.outranked}
	}
	if inherits {
		return b.inheritRights(link, own, ofRecord)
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
