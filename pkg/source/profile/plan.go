package profile

import (
	"cmp"
	"maps"
	"slices"

	"oaisnap/pkg/edm"
	"oaisnap/pkg/edm/rights"
	"oaisnap/pkg/source/edmgraph"
	"oaisnap/pkg/source/graph"
	"oaisnap/pkg/source/rdf"
)

// plan is a profile and a configuration, bound to the properties of one graph.
// Nothing changes it once it is made.
type plan struct {
	uses        []use                        // by graph.Predicate
	listHolders map[string][]graph.Statement // see findListHolders
	matches     matches

	isRecord, isPrivate, isCollection *Path
	isDataset                         *Path
	speaksOfPrivacy                   *Path // passes if a resource has a property that isPrivate reads
	hasAccessList, lacksAccessList    *Path
	hasEvidence                       *Path // passes if a resource has a statement that a rule may go by
	includes, address, parts, class   *Path
	mainFiles, manifest, page         *Path
	hasFileRights                     *Path // passes if a resource has a value for fileRights
	anyStatement                      *Path // gives a record's edm:rights, and those that its path passes over
	anyRightsText                     *Path // the same for its dc:rights
	types                             []typeRow

	object, aggregation, webResource *section
	entities                         []*section
	other                            *section // for a linked resource that is none of these
	passage                          *section // for a resource on the way to a value; it has no fields

	allFiles []field // give a record's files, shown or not, each under its [edmgraph.Unshown]

	// These are carried over. Each has the predicate to write as its property, and as its name the IRI that later stages see.
	watched []field // the properties that rules and templates name, and all private values
	ruled   []field // the object's properties that rules read, for a resource that is no record
	labels  []field
	// These speak of rights where no path takes them to a record or a file.
	otherRights, otherFileRights []field
	fileRights                   []field // for a file that is not shown
	fileStatements               []field // those of them that give edm:rights
	allRights                    []field // for an included resource, which the record's paths may miss
}

// use is what becomes of a property of the source.
type use struct {
	name    string // for reports
	dropped bool
	watched bool
}

// section says how one kind of resource is written.
type section struct {
	class  *edm.Class
	test   *Path // chooses the resources of an entity
	fields []field
	named  []bool // by graph.Predicate: do the paths for this kind of resource name it?
}

// field is a property to write, and where its values are.
type field struct {
	property string
	name     string // for reports
	path     *Path
	web      bool // its values are web resources
	// structural marks what ties the catalogue together, which later stages need
	// even if the configuration drops it.
	structural    bool
	ofAggregation bool
	ruled         bool // A rule reads its values.
}

type typeRow struct {
	name  string
	terms *Path
}

func newPlan(p *Profile, g *graph.Graph, o Options) *plan {
	b := newBinder(g)
	var records []*Path
	for _, r := range p.Records {
		test := instanceOf(r.Classes)
		for _, where := range r.Where {
			test = then(test, where)
		}
		records = append(records, test)
	}
	bound := &plan{
		isRecord:        b.bind(Either(records...)),
		isPrivate:       b.bind(p.Private),
		speaksOfPrivacy: b.bind(around(has, stepsOf(p.Private))),
		hasAccessList:   b.bind(around(has, then(p.AccessLists, &Path{operator: isDescribed}))),
		lacksAccessList: b.bind(around(has, then(p.AccessLists, hasNone(&Path{operator: isDescribed})))),
		isCollection:    b.bind(instanceOf(p.Collections)),
		isDataset:       b.bind(instanceOf(datasetClasses)),
		includes:        b.bind(p.Includes),
		address:         b.bind(p.Address),
		parts:           b.bind(p.Object[hasPart]),
		mainFiles:       b.bind(p.Aggregation[isShownBy]),
		manifest:        b.bind(p.Manifest),
		page:            b.bind(p.Aggregation[isShownAt]),
		anyStatement:    b.bind(p.Aggregation[edmRights].widened()),
		anyRightsText:   b.bind(p.Object[rightsText].widened()),
		matches:         b.matches,
		class:           b.bind(Step(rdfType)),
	}
	if p.Address == nil {
		bound.address = &Path{operator: self}
	}
	for _, row := range p.Types {
		bound.types = append(bound.types, typeRow{row.Name, bindTerms(row.Terms)})
	}
	bound.addSections(p, b)
	bound.addUses(b, o)
	bound.otherRights = b.rightsOutside(p.Object, p.Aggregation)
	bound.allRights = b.rightsOutside()
	bound.otherFileRights = b.rightsOutside(p.WebResource)
	bound.addInverses(p, b, o)
	bound.addEvidence(p, b, o)
	bound.addFiles(p, b)
	return bound
}

// addFiles finds the way to all the files of a record, and to what they say of rights.
func (bound *plan) addFiles(p *Profile, b binder) {
	bound.fileRights = slices.Clone(bound.otherFileRights)
	for _, f := range bound.webResource.fields {
		if slices.Contains(rightsProperties, f.property) {
			bound.fileRights = append(bound.fileRights, field{property: rdf.Unpublished(f.property), name: f.property, path: f.path})
		}
	}
	for _, f := range bound.fileRights {
		bound.hasFileRights = Either(bound.hasFileRights, f.path)
		if f.name == edmRights {
			bound.fileStatements = append(bound.fileStatements, f)
		}
	}
	for _, property := range fileLinks {
		if path := b.bind(p.Aggregation[property].widened()); path != nil {
			bound.allFiles = append(bound.allFiles, field{property: edmgraph.Unshown(property), name: property, path: path})
		}
	}
}

// stepsOf returns the path that takes any one step of another. It leaves out the steps to a
// class, and those under + or *, which only lead to where something is said.
func stepsOf(p *Path) *Path {
	if p == nil || p.operator == repeated || p.property == rdfType {
		return nil
	}
	if p.property != "" {
		return p
	}
	var steps []*Path
	for _, part := range p.parts {
		steps = append(steps, stepsOf(part))
	}
	return Either(steps...)
}

func (bound *plan) addSections(p *Profile, b binder) {
	everywhere := []*Path{Step(rdfType), p.Private, p.AccessLists}
	ofRecords := slices.Concat(everywhere, []*Path{p.Includes, p.Manifest}, slices.Collect(maps.Values(p.Aggregation)))
	for _, r := range p.Records {
		ofRecords = append(ofRecords, r.Where...)
	}
	object := maps.Clone(p.Object)
	if _, given := object[edmType]; !given && len(p.Types) > 0 {
		object[edmType] = Step(rdfType)
	}
	bound.object = b.section(edm.ProvidedCHO, object, ofRecords)
	bound.aggregation = b.section(edm.Aggregation, p.Aggregation, nil)
	bound.webResource = b.section(edm.WebResource, p.WebResource, append(ofRecords, p.Address))
	for _, entity := range p.Entities {
		s := b.section(entity.As, entity.Values, everywhere)
		s.test = b.bind(instanceOf(entity.Classes))
		bound.entities = append(bound.entities, s)
	}

	// Anything else may be a whole or a set, which has the names and the ties of a record.
	labels := []*Path{p.Label}
	for _, property := range usualLabels {
		labels = append(labels, Step(property))
	}
	other := Mapping{prefLabel: combine(fallback, labels)}
	for _, property := range ofOthers {
		other[property] = cmp.Or(p.Object[property], other[property])
	}
	bound.other = b.section(nil, other, slices.Concat(p.paths(), everywhere))
	bound.passage = b.section(nil, nil, append(p.paths(), everywhere...))
}

func (bound *plan) addUses(b binder, o Options) {
	for number, written := range b.graph.Predicates {
		iri, private := rdf.CutUnpublished(written)
		u := use{name: edm.Compact(edm.Spellings(iri)[0])}
		if graph.Predicate(number) > graph.InFile {
			u.dropped = slices.ContainsFunc(edm.Spellings(iri), o.Dropped)
			i := slices.IndexFunc(edm.Spellings(iri), o.Watched)
			u.watched = private || i >= 0
			path := &Path{operator: forward, property: written, predicate: graph.Predicate(number)}
			if private {
				bound.watched = append(bound.watched, field{property: written, name: iri, path: path})
			} else if u.watched {
				bound.watched = append(bound.watched, carried(edm.Spellings(iri)[i], path))
			}
			if slices.Contains(edm.LabelProperties, edm.PropertyOf(iri)) {
				bound.labels = append(bound.labels, field{property: rdf.Unpublished(iri), name: iri, path: path})
			}
		}
		bound.uses = append(bound.uses, u)
	}
}

// addInverses lets rules, and defaults of rights, see what the dumps state from the other end.
func (bound *plan) addInverses(p *Profile, b binder, o Options) {
	for _, property := range slices.Sorted(maps.Keys(p.Inverses)) {
		path := b.bind(&Path{operator: backward, property: p.Inverses[property]})
		if path != nil && o.Watched(property) {
			bound.watched = append(bound.watched, carried(property, path))
		}
		if path != nil && rights.IsProperty(property) {
			bound.otherRights = append(bound.otherRights, privateRights(path))
			bound.allRights = append(bound.allRights, privateRights(path))
		}
	}
}

func privateRights(path *Path) field {
	return field{property: rdf.Unpublished(rightsText), name: rightsText, path: path}
}

func carried(iri string, path *Path) field {
	return field{property: edmgraph.Carried(iri), name: iri, path: path}
}

// addEvidence finds what rules must see of a resource that is no record: what they would of one that is.
func (bound *plan) addEvidence(p *Profile, b binder, o Options) {
	for _, s := range [...]*section{bound.object, bound.aggregation, bound.webResource} {
		for i := range s.fields {
			f := &s.fields[i]
			f.ruled = o.Watched(f.property) && f.property != edmType
			if s != bound.webResource && !f.web && (f.ruled || f.structural || slices.Contains(rightsProperties, f.property)) {
				bound.ruled = append(bound.ruled, field{property: rdf.Unpublished(f.property), name: f.property, path: f.path})
			}
		}
	}
	if label := b.bind(p.Label); label != nil {
		bound.labels = append(bound.labels, field{property: rdf.Unpublished(prefLabel), name: prefLabel, path: label})
	}

	// A licence alone keeps nothing back, and most files have one.
	var paths []*Path
	for _, f := range slices.Concat(bound.watched, bound.ruled) {
		if !slices.Contains(rightsProperties, f.name) || o.Watched(f.name) {
			paths = append(paths, f.path)
		}
	}
	bound.hasEvidence = Either(paths...)
	if bound.includes != nil { // What it includes may be marked, or private.
		bound.hasEvidence = Either(bound.hasEvidence, bound.includes)
	}
}

// binder binds paths to a graph.
type binder struct {
	graph   *graph.Graph
	numbers map[string]graph.Predicate
	matches matches
}

func newBinder(g *graph.Graph) binder {
	b := binder{graph: g, numbers: map[string]graph.Predicate{}, matches: matches{}}
	for number, iri := range g.Predicates {
		if graph.Predicate(number) > graph.InFile {
			b.numbers[iri] = graph.Predicate(number)
		}
	}
	return b
}

func (b binder) bind(p *Path) *Path { return p.bind(b) }

// section binds a mapping. The other paths also name properties of its resources.
func (b binder) section(class *edm.Class, mapping Mapping, others []*Path) *section {
	s := &section{class: class, named: b.namedBy(slices.AppendSeq(slices.Clone(others), maps.Values(mapping)))}
	for _, property := range slices.Sorted(maps.Keys(mapping)) {
		if path := b.bind(mapping[property]); path != nil {
			s.fields = append(s.fields, field{
				property:      property,
				name:          edm.Compact(property),
				path:          path,
				web:           slices.Contains(webLinks, property),
				ofAggregation: class == edm.Aggregation,
				structural:    slices.Contains(structural, property),
			})
		}
	}
	return s
}

// rightsOutside returns the graph's properties that speak of rights, but are private or
// are no source of rights in some mappings. They are carried over as private dc:rights,
// so that what a profile leaves out cannot make way for a looser statement.
func (b binder) rightsOutside(mappings ...Mapping) (fields []field) {
	for number, written := range b.graph.Predicates {
		iri, private := rdf.CutUnpublished(written)
		if !rights.IsProperty(iri) {
			continue
		}
		isTaken := slices.ContainsFunc(mappings, func(m Mapping) bool {
			return slices.ContainsFunc(rightsProperties, func(property string) bool { return m[property].takes(iri) })
		})
		if private || !isTaken {
			path := &Path{operator: forward, property: written, predicate: graph.Predicate(number)}
			fields = append(fields, privateRights(path))
		}
	}
	return fields
}

// namedBy marks the graph's properties that some paths name.
func (b binder) namedBy(paths []*Path) []bool {
	named := make([]bool, len(b.graph.Predicates))
	named[graph.InGraph] = true
	named[graph.InFile] = true
	for _, path := range paths {
		for step := range path.steps {
			for _, property := range edm.Spellings(step.property) {
				if number, found := b.numbers[property]; found {
					named[number] = true
				}
			}
		}
	}
	return named
}
