package assemble

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"oaisnap/internal/strictness"
	"oaisnap/internal/xmltext"
	"oaisnap/pkg/catalogue"
	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/edm/rights"
	"oaisnap/pkg/report"
	"oaisnap/pkg/source/edmgraph"
	"oaisnap/pkg/source/graph"
	"oaisnap/pkg/source/rdf"
)

// testimony is what some nodes say of rights, dropped and private values included. Its
// strings last, and the zero value says nothing.
type testimony struct {
	// These are of the strictest statement.
	link, source string
	strictness   rights.Strictness
	outranked    strictness.Set
	unshown      bool

	// These have a line for each value, sorted: all, and those that are no statement.
	said, unanswered string
}

func (t testimony) value() edm.Value {
	return edm.Value{Property: edm.Rights, Text: t.link, Source: t.source, Link: true}
}

// rights returns what to remember of the testimony of a file or a whole.
func (t testimony) rights() Rights {
	if t.unanswered != "" && t.strictness < unanswered.Strictness {
		return unanswered
	}
	if t.strictness == 0 {
		return Rights{}
	}
	return Rights{Strictness: t.strictness, Outranked: t.outranked, Rank: ofFileOrWhole}
}

// with returns what two say together. Their order does not matter.
func (t testimony) with(other testimony) testimony {
	if other == (testimony{}) || other == t {
		return t
	}
	order := cmp.Or(cmp.Compare(other.strictness, t.strictness), strings.Compare(t.link, other.link), strings.Compare(t.source, other.source))
	both := t
	if order > 0 {
		both = other
	}
	if t.link == other.link {
		both.unshown = t.unshown && other.unshown
	}
	both.outranked = t.outranked | other.outranked | strictness.Below(both.strictness, t.strictness, other.strictness)
	both.said = joinLines(t.said, other.said)
	both.unanswered = joinLines(t.unanswered, other.unanswered)
	return both
}

// joinLines returns the lines of two texts, sorted and once each. Past very many, one line
// that no rule can name stands for them all, so that a long chain of wholes takes little room.
func joinLines(a, b string) string {
	const mostLines, tooMany = 50, "(very many different words)\n"
	if a == "" || b == "" || a == b {
		return cmp.Or(a, b)
	}
	lines := slices.Compact(slices.Sorted(strings.Lines(a + b)))
	if len(lines) > mostLines || slices.Contains(lines, tooMany) {
		return tooMany
	}
	return strings.Join(lines, "")
}

func isPrivateRights(p *edmgraph.Predicate) bool {
	return catalogue.IsRights(p) && p.Unpublished && !p.Carried && !p.Withheld
}

// isRightsText is true for what a profile has handed on as dc:rights, shown or not.
func isRightsText(p *edmgraph.Predicate) bool {
	return p.Broad == edm.RightsText && p.Property != edm.Rights && !p.Carried
}

// testimonyOf reads the wanted statements of some nodes. With ownTerms, a link to the library's
// own terms counts as a statement where it is given as a licence, and otherwise only as words.
func (a *Assembler) testimonyOf(nodes []graph.Node, ownTerms bool, wanted func(*edmgraph.Predicate) bool) (all testimony) {
	m := a.mapping
	g := m.undropped.graph
	for _, n := range nodes {
		// The CC0 of an aggregation or a collection is by custom that of the metadata, whatever the work's rights are.
		ofMetadata := !g.IsA(n, edm.ObjectType) && (g.First(n, edm.AggregatedCHO) != nil || g.IsA(n, edm.CollectionType))
		for i := range n.Statements {
			st := &n.Statements[i]
			p := g.Predicate(st)
			if !wanted(p) {
				continue
			}
			st, isOfClosedRow := asInItsRow(st)
			values := a.valuesOfStatement(m.undropped, edm.RightsText, st)
			isDropped := m.graph.Predicate(st).Dropped
			if len(values) == 0 && st.Kind == rdf.Literal && len(m.rewrites) > 0 {
				// A rewrite that leaves nothing is a drop, and the words still count.
				values = a.rightsAsWritten(g, st)
				isDropped = true
			}
			if len(values) == 1 && len(m.rewrites) > 0 && a.recognise(&values[0]) == "" && a.recogniseText(st.Value) != "" {
				// Nor does a known statement end for being put in other words.
				values = append(values, a.rightsAsWritten(g, st)...)
			}
			if len(values) == 0 && st.Kind != rdf.Literal && p.Property != edm.AccessRights && !g.HasMembers(a.reader.Describe(st.Name())) {
				values = []edm.Value{{Text: "(a link that is not published)"}}
			}
			for _, v := range append(values, a.limitsNamedBy(st)...) {
				said := testimony{said: strings.Join(strings.Fields(v.Text), " ") + "\n", link: a.recognise(&v)}
				isLink := v.Link || edm.IsHTTP(v.Text) && edm.LooksLikeIRI(v.Text)
				if said.link == "" && (ownTerms || isDropped && p.Property == edm.Rights) && isLink && (p.Property == edm.Rights || p.Property == edm.Licence) {
					said.link = link(edm.Rights, v.Text).Text
				}

				switch {
				case said.link != "":
					said.link = strings.Clone(said.link)
					said.source = strings.Clone(cmp.Or(v.Source, said.link))
					said.link = a.tightened(m, said.value())
					statement := said.value()
					said.strictness = a.strictness(&statement)
					said.unshown = isDropped
					if ofMetadata && said.strictness == rights.CC0 && p.Property != edm.Rights {
						continue
					}
					if !said.unshown {
						a.stated = append(a.stated, said.link)
					}
				case p.Property == edm.AccessRights || rights.IsOpenMarking(v.Text) || a.isOnlyCredit(g, nodes, v.Text):
					continue
				default:
					said.unanswered = said.said
				}
				if isOfClosedRow {
					said.said = strings.TrimSuffix(said.said, "\n") + closedLineEnd
				}
				all = all.with(said)
			}
		}
	}
	return all
}

// limitsNamedBy returns the statements that limit use, which a library's own term is called by or says that it is.
func (a *Assembler) limitsNamedBy(st *graph.Statement) (statements []edm.Value) {
	if st.Kind == rdf.Literal || rights.Of(st.Value) != rights.Unknown {
		return nil
	}
	if known, isKnown := a.limits[st.Name()]; isKnown {
		return known
	}
	term := a.reader.Describe(st.Name())
	for i := range term.Statements {
		name := &term.Statements[i]
		p := a.graph.Predicate(name)
		if !slices.Contains(edm.LabelProperties, p.Property) && !index.IsPage(p.Property) {
			continue
		}
		if known := a.recogniseText(name.Value); known != "" && rights.Of(known) >= rights.Restricted {
			statements = append(statements, link(edm.RightsText, known))
		}
	}
	const manyStatements = 100 // A rights holder may link back to all its records.
	if len(term.Statements) > manyStatements {
		a.limits[strings.Clone(st.Name())] = statements
	}
	return statements
}

// closedLineEnd marks a line of [testimony.said] that is from a closed row. That calls up no open default.
const closedLineEnd = edmgraph.InClosedRow + "\n"

// asInItsRow returns a statement without its [edmgraph.InClosedRow], and whether it had that.
func asInItsRow(st *graph.Statement) (_ *graph.Statement, isClosed bool) {
	text, isClosed := strings.CutSuffix(st.Value, edmgraph.InClosedRow)
	if isClosed {
		st = &graph.Statement{Predicate: st.Predicate, Kind: st.Kind, Value: text}
	}
	return st, isClosed
}

// tightened returns a statement from any property as the rewrites of edm:rights alone leave it, unless that is looser.
func (a *Assembler) tightened(m *mapping, statement edm.Value) string {
	rewritten := statement
	for _, rule := range m.rewrites {
		if slices.Contains(rule.Properties, edm.Rights) && !slices.Contains(rule.Properties, edm.RightsText) {
			rewritten.Text, _ = rule.Pattern.Apply(rewritten.Text)
		}
	}
	if rewritten.Text == statement.Text || !edm.IsHTTP(rewritten.Text) {
		return statement.Text
	}
	rewritten.Text = xmltext.URI(a.canonicalLicence(rewritten.Text))
	if a.strictness(&rewritten) < a.strictness(&statement) {
		return statement.Text
	}
	return rewritten.Text
}

// rightsAsWritten returns what a statement gives as dc:rights, with no rewrite.
func (a *Assembler) rightsAsWritten(g *edmgraph.Graph, st *graph.Statement) []edm.Value {
	return a.valuesOfStatement(&mapping{graph: g}, edm.RightsText, st)
}

// testimonyOfRecord reads an object, its proxies and its main aggregation.
func (a *Assembler) testimonyOfRecord(ownTerms bool) testimony {
	nodes := append([]graph.Node{a.core.Object}, a.core.MainAggregation()...)
	for _, proxy := range a.graph.Linked(a.core.Referrers, edm.ProxyFor) {
		nodes = append(nodes, a.reader.Describe(proxy))
	}
	a.stated = a.stated[:0]
	return a.testimonyOf(nodes, ownTerms, func(p *edmgraph.Predicate) bool {
		isOfFile := a.licenceYields && p.Property == edm.Rights && !p.Carried
		return p.OfRights && !isOfFile
	})
}

// files returns the files among some values of the aggregation, and those that it does not show. It passes over any that are another's.
func (a *Assembler) files(values []edm.Value, anothers ...edm.Value) (nodes []graph.Node) {
	add := func(name string, file graph.Node) {
		nodes = append(nodes, a.otherSpellings(name, file)...)
		if a.canBeWebResource(file) {
			nodes = append(nodes, file)
		}
	}
	isSeen := map[string]bool{}
	for _, v := range anothers {
		isSeen[v.Source] = true
	}
	for i := range values {
		if v := &values[i]; v.Link && isFile(v.Property) {
			isSeen[v.Source] = true
			add(v.Source, a.follow(v))
		}
	}
	// A file that is left out, for whatever reason, still tells of the work's rights.
	for _, n := range a.core.MainAggregation() {
		for _, file := range a.reader.Files(n) {
			if !isSeen[file.Name()] {
				add(file.Name(), a.reader.Describe(file.Name()))
			}
		}
	}
	for _, name := range a.graph.Evidence(a.core.MainAggregation(), edmgraph.UnshownFile) {
		nodes = append(nodes, a.reader.Describe(name))
	}
	return nodes
}

// withDefaultFiles returns some values of the aggregation, and the files that the defaults of the
// main mapping and of a feed name for it, shown or not. The feed may be nil.
func (a *Assembler) withDefaultFiles(values []edm.Value, feed *FeedRules) []edm.Value {
	named := func(m *mapping) (files []edm.Value) {
		for _, rule := range m.defaultFiles {
			isGiven := func(v edm.Value) bool { return v.Property == rule.Property }
			if !slices.ContainsFunc(values, isGiven) && !slices.ContainsFunc(files, isGiven) {
				file := link(rule.Property, a.fillIn(rule.Value))
				file.Text, _ = m.rewrite(rule.Property, file.Source, true)
				files = append(files, file)
			}
		}
		return files
	}
	files := named(a.mapping)
	if feed != nil {
		files = append(files, named(a.mappingIn(feed, a.object.Thing))...)
	}
	return append(slices.Clip(values), files...)
}

// testimonyOfFiles reads the files among some values, and the other aggregations, which have files of their own.
// With no main file, a known statement of the landing page counts too, since the work is seen there.
func (a *Assembler) testimonyOfFiles(values []edm.Value, anothers ...edm.Value) testimony {
	nodes := slices.Concat(a.core.Aggregations[len(a.core.MainAggregation()):], a.files(values, anothers...))
	stated := len(a.stated)
	said := a.testimonyOf(nodes, true, catalogue.IsRights)
	hasMainFile := slices.ContainsFunc(values, func(v edm.Value) bool { return v.Property == edm.IsShownBy })
	for i := 0; !hasMainFile && i < len(values); i++ {
		if v := &values[i]; v.Property == edm.IsShownAt && v.Link && a.canBeWebResource(a.follow(v)) {
			ofPage := a.testimonyOf([]graph.Node{a.follow(v)}, false, catalogue.IsRights)
			ofPage.said, ofPage.unanswered = "", "" // Other words are likely those of the whole site.
			said = said.with(ofPage)
		}
	}
	a.stated = a.stated[:stated]
	return said
}

// testimonyAround reads the record's files, the parts that have those too, and its wholes.
// They have the defaults of the main mapping, and then those of the feed, which may be nil.
func (a *Assembler) testimonyAround(values []edm.Value, feed *FeedRules) testimony {
	values = a.withDefaultFiles(values, feed)
	around := a.testimonyOfFiles(values)
	relatives := a.shared.relatives[feed]
	for _, whole := range a.catalogue.Index.Wholes(a.object.Thing) {
		if whole.Kind != index.Describes {
			around = around.with(relatives.wholes[whole.Thing])
		}
	}
	return around.with(a.testimonyOfParts(relatives, values, around))
}

// recognise returns the link for edm:rights that a value of dc:rights is, if it is a
// known statement or a licence that inherits from one. Otherwise it returns "".
func (a *Assembler) recognise(v *edm.Value) string {
	if !v.Link {
		return a.recogniseText(v.Text)
	}
	if a.strictness(v) == rights.Unknown {
		return ""
	}
	return v.Text
}

// recogniseText is rights.Recognise with a memory, for a catalogue has only a few wordings.
func (a *Assembler) recogniseText(text string) string {
	link, known := a.wordings[text]
	if !known {
		link = strings.Clone(rights.Recognise(text))
		if len(a.wordings) < maxLicences {
			a.wordings[strings.Clone(text)] = link
		}
	}
	return link
}

// leaveOutLooserLicences is for a record that shows no edm:rights. No known statement in the dc:rights of its object
// or its aggregation may then stand alone, if one that is dropped or private is stricter. The main mapping reads those.
func (a *Assembler) leaveOutLooserLicences(r *edm.Record, main *mapping) {
	if rights.Own(r) != nil {
		return
	}
	strictest := sync.OnceValue(func() rights.Strictness {
		defer a.use(a.mapping)
		a.use(main)
		all := a.filesInData(isAnyFile)
		return a.testimonyOfRecord(true).with(a.testimonyOfFiles(all)).strictness
	})
	for i := range r.Resources {
		resource := &r.Resources[i]
		if resource.Class != edm.ProvidedCHO && resource.Class != edm.Aggregation {
			continue
		}
		resource.Values = slices.DeleteFunc(resource.Values, func(v edm.Value) bool {
			if v.Property != edm.RightsText {
				return false
			}
			statement := a.recognise(&v)
			isLooser := statement != "" && rights.Of(statement) < strictest()
			if isLooser {
				a.note(report.RightsConflict, resource.Class, edm.RightsText.String(), v.Text)
			}
			return isLooser
		})
		if resource.Class == edm.Aggregation {
			r.Aggregation = *resource
		}
	}
}
