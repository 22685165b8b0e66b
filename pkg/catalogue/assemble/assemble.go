// Package assemble makes the record of one object of a catalogue: it gathers the
// object's resources from the graph, maps and repairs their values, and sorts them.
// A record does not depend on the order of statements or on the labels of blank nodes.
package assemble

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"oaisnap/internal/xmltext"
	"oaisnap/pkg/catalogue"
	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/edm/rights"
	"oaisnap/pkg/report"
	"oaisnap/pkg/source/edmgraph"
	"oaisnap/pkg/source/graph"
)

// Assembler makes records. It is for one goroutine.
type Assembler struct {
	shared      *Shared
	catalogue   *catalogue.Catalogue
	rules       *Rules
	reader      *edmgraph.Reader
	otherReader *edmgraph.Reader // reads the cores of other records
	extra       []edm.Property   // by graph.Predicate: the property of Record.Extra that it fills, or zero

	hasPrivateRights bool

	// These are of the record at hand. Their memory serves again for the next.
	object      *catalogue.Object
	feed        *FeedRules // that it is refitted for, or nil
	mapping     *mapping
	graph       *edmgraph.Graph // the mapping's
	core        *edmgraph.Core
	record      edm.Record
	notes       Notes
	values      []edm.Value // of all the finished resources
	builder     resourceBuilder
	problems    []report.Problem
	stated      []string            // the rights statements that it shows
	fileRights  map[string]Rights   // by address
	leftOut     map[uint64]bool     // the digests of the files and manifests that only this record must not show
	namedInData map[string]bool     // the files that filesInData gives, once that is needed
	sources     map[string][]string // what a profile took the values of its aggregation from
	// These say that its main file may be withheld, that a thumbnail is, and that a restriction has taken any file.
	lacksMainFile, lacksThumbnail, lacksAFile bool
	licenceYields                             bool     // The licence that its source gave it from a file is not its own, for a whole is stricter.
	loneThumbnails                            []string // that are left out for that
	droppedForRights                          []string // the predicates that it loses to a RightsDrop
	formerlyKept                              Kept     // as last night had it

	// These are remembered from one record to the next.
	mappings   map[mappingKey]*mapping
	feedLabels map[labelsKey]*edm.Labels
	access     map[index.Thing][]edm.Value    // what each whole publishes as its access statement
	licences   map[string]string              // the canonical form of each link
	wordings   map[string]string              // the rights statement that each text names, or ""
	limits     map[string][]edm.Value         // what limitsNamedBy has found for each large node
	answers    map[string][]rights.Strictness // of the defaults that name some words
	// These large nodes stand where the web resources, or the lists, of many records might.
	notWebResources, notHolders map[graph.Position]bool
	largeFiles                  map[graph.Position]graph.Node // as asWebResource leaves them
}

// Notes are what later stages need to know of a record, beside what it shows.
type Notes struct {
	Core   *edmgraph.Core // what the data says, before any rules
	Rights Rights
	Files  []FileRights
	// HeldFiles are left out, since they have lost a statement that was stricter than the record's.
	HeldFiles []string
	Kept      Kept
	HeldDrops []string // those of Kept that no rule makes any more
	// Followed has nodes that its links lead to, which are empty if the graph says nothing of
	// them. Of all the records that link to a node, at least one has it here.
	Followed []graph.Node
}

// NewAssembler returns an assembler of the catalogue's records.
func (s *Shared) NewAssembler() *Assembler {
	g := s.catalogue.Graph
	a := &Assembler{
		shared: s, catalogue: s.catalogue, rules: s.rules, reader: g.NewBorrowingReader(), otherReader: g.NewReader(),
		hasPrivateRights: g.Has(isPrivateRights), fileRights: map[string]Rights{},
		mappings: map[mappingKey]*mapping{}, feedLabels: map[labelsKey]*edm.Labels{}, access: map[index.Thing][]edm.Value{},
		licences: map[string]string{}, wordings: map[string]string{}, limits: map[string][]edm.Value{}, answers: map[string][]rights.Strictness{},
		notWebResources: map[graph.Position]bool{}, notHolders: map[graph.Position]bool{}, largeFiles: map[graph.Position]graph.Node{},
	}
	for i := range g.Predicates {
		a.extra = append(a.extra, s.rules.extraProperty(&g.Predicates[i]))
	}
	return a
}

// Record returns an object's record, which with its notes and strings is valid until the next call.
func (a *Assembler) Record(o *catalogue.Object) (*edm.Record, *Notes, error) {
	a.object = o
	a.use(a.mappingOf(o.Thing))
	a.core = a.reader.Core(o.Subject)
	a.notes = Notes{Core: a.core, Files: a.notes.Files[:0], Followed: a.notes.Followed[:0]}
	a.sources = a.graph.Sources(a.core.MainAggregation())
	a.leftOut = map[uint64]bool{}
	a.namedInData = nil
	a.droppedForRights = nil
	a.recallKept()
	a.assemble()
	if a.settleDrops(&a.record, &a.record) {
		a.leaveOutDroppedFiles(&a.record)
		a.assemble()
	}
	if a.leaveOutGuardedDropped(&a.record, a.graph.Drops, a.mapping) {
		a.lacksAFile = true
	}
	a.noteLostFiles()
	if anyHeld := a.checkFiles(); anyHeld || a.lacksAFile || a.hasLoneStricterView(&a.record) || a.holdManifests() {
		a.leaveOutManifests(a.record.Resources)
	}
	if len(a.leftOut) > 0 {
		a.assemble()
	}
	if a.notes.Rights.Strictness != 0 {
		const mostFiles = 63
		maps.DeleteFunc(a.fileRights, func(_ string, r Rights) bool { return r.isInherited() })
		a.notes.Rights.Files = uint8(min(len(a.fileRights), mostFiles))
	}
	return &a.record, &a.notes, a.err()
}

func (a *Assembler) err() error { return cmp.Or(a.reader.Err(), a.otherReader.Err()) }

func (a *Assembler) assemble() {
	o := a.object
	a.values = a.values[:0]
	a.problems = a.problems[:0]
	r := &a.record
	*r = edm.Record{Identifier: o.Identifier, Sets: r.Sets[:0], Defaulted: r.Defaulted[:0], Resources: r.Resources[:0], HasAggregation: len(a.core.Aggregations) > 0}
	for _, spec := range o.Sets {
		if set := a.catalogue.Set(spec); set != nil {
			r.Sets = append(r.Sets, edm.SetName{Spec: spec, Name: set.Name})
		}
	}

	a.addObject()
	a.addAggregation()
	maps := a.reader.ResourceMaps(a.core)
	a.addDate(maps)
	a.addExtra(maps)
	a.addWebResources()
	orderViews(r)
	a.leaveOutLooserLicences(r, a.mapping)
	a.addTargets()

	r.Resources = inSchemaOrder(r.Resources)
	// Counting each problem once a record makes the count independent of repeats.
	sortProblems(a.problems)
	r.Problems = slices.Compact(a.problems)
}

// inSchemaOrder sorts a record's resources, and leaves each once.
func inSchemaOrder(resources []edm.Resource) []edm.Resource {
	slices.SortStableFunc(resources, edm.CompareResources)
	return slices.CompactFunc(resources, func(a, b edm.Resource) bool { return a.Class == b.Class && a.IRI == b.IRI })
}

func sortProblems(problems []report.Problem) {
	slices.SortFunc(problems, func(a, b report.Problem) int {
		return cmp.Or(cmp.Compare(a.Kind.Name, b.Kind.Name), cmp.Compare(a.Class, b.Class),
			cmp.Compare(a.Property, b.Property), cmp.Compare(a.Value, b.Value))
	})
}

// note adds a problem to the record. The class may be nil.
func (a *Assembler) note(kind *report.Kind, class *edm.Class, property, value string) {
	p := kind.Of(property, value)
	if class != nil {
		p.Class = class.Name
	}
	a.problems = append(a.problems, p)
}

// noteMissing reports whether a resource lacks something that EDM requires.
func (a *Assembler) noteMissing(r *edm.Resource) (missing bool) {
	for _, p := range r.Class.Required() {
		if len(r.Get(p)) == 0 {
			a.note(report.Missing, r.Class, p.String(), "")
			missing = true
		}
	}
	return missing
}

func (a *Assembler) addObject() {
	r := &a.record
	b := a.beginResource(edm.ProvidedCHO)
	for _, n := range a.core.Descriptions {
		var also *edm.Class
		if r.HasAggregation && a.core.Aggregations[0].At == n.At {
			also = edm.Aggregation
		}
		b.addNode(n, also)
	}
	b.addLists()
	iri := a.publishedIRI(a.core.Object, edm.ProvidedCHO, r.Identifier)
	b.addDefaults()
	b.addInheritedAccess()
	r.Resources = append(r.Resources, b.finish(iri))
	a.noteMissing(r.Object())
}

func (a *Assembler) addAggregation() {
	r := &a.record
	object := r.Object().IRI
	stem, _, _ := strings.Cut(object, "#")
	iri := stem + "#aggregation"
	b := a.beginResource(edm.Aggregation)
	if r.HasAggregation {
		n := a.core.Aggregations[0]
		var also *edm.Class
		if n.At == a.core.Object.At {
			also = edm.ProvidedCHO
		}
		b.addNode(n, also)
		iri = a.publishedIRI(n, edm.Aggregation, iri)
	}
	b.addLists()
	a.notes.Rights = b.settleRights()
	if a.notes.Rights == (Rights{}) {
		a.notes.Rights = a.rightsAgainstFeeds(b.values)
	}
	b.noteDroppedMainFile()
	b.addDefaults()
	b.leaveOutLoneThumbnails()
	b.leadToStrictestFiles()
	if !r.HasAggregation && len(b.values) == 0 {
		a.note(report.Missing, edm.Aggregation, "", "")
		return
	}
	b.values = append(b.values, edm.Value{Property: edm.AggregatedCHO, Text: object, Link: true})
	r.Aggregation = b.finish(iri)
	a.lacksAFile = b.lostAFile || a.aggregationSays(edmgraph.HasClosedFile)
	r.Resources = append(r.Resources, r.Aggregation)
	a.noteMissing(&r.Aggregation)
}

// publishedIRI returns the IRI under which a node is published. One that has no IRI,
// or only a local path, gets the substitute.
func (a *Assembler) publishedIRI(n graph.Node, class *edm.Class, substitute string) string {
	iri := n.IRI()
	if iri == "" {
		iri = substitute
		a.note(report.BlankNode, class, "", iri)
	}
	iri = cmp.Or(a.mapping.rewriteIRI(iri), iri)
	if isLocalFile(iri, true) {
		a.note(report.LocalFile, class, "", iri)
		iri = substitute
	}
	return xmltext.URI(iri)
}

// fillIn replaces the variables of a configured text with those of the record.
func (a *Assembler) fillIn(template string) string {
	return fillIn(template, a.subject())
}

func (a *Assembler) subject() index.Subject {
	return index.Subject{IRI: a.core.Object.IRI(), Identifier: a.record.Identifier, IsObject: true}
}

func fillIn(template string, of index.Subject) string {
	text := strings.ReplaceAll(template, "{iri}", of.IRI)
	return strings.ReplaceAll(text, "{identifier}", of.Identifier)
}

// addDate dates the record, and notes what else its resource maps say as left out.
func (a *Assembler) addDate(maps []graph.Node) {
	for _, n := range maps {
		// A map that is an aggregation too is accounted for as that.
		if a.graph.First(n, edm.AggregatedCHO) == nil {
			a.beginResource(edm.ResourceMap).addNode(n, nil)
		}
	}
	date, unreadable := a.graph.Modified(a.core, maps)
	a.record.Modified = date
	for _, st := range unreadable {
		a.note(report.BadDate, nil, a.graph.Property(st).String(), shown(st))
	}
}
