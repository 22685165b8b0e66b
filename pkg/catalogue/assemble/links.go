package assemble

import (
	"cmp"
	"slices"
	"strings"

	"oaisnap/pkg/catalogue/internal/inference"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/report"
	"oaisnap/pkg/source/edmgraph"
	"oaisnap/pkg/source/graph"
)

// sourceIRI returns a link as the data has it.
func sourceIRI(v *edm.Value) string { return graph.Node{Name: v.Source}.IRI() }

// follow reads a link's target: by its IRI in the data or, since a rewrite
// can turn a number into the IRI of something that is described, by its new one.
func (a *Assembler) follow(v *edm.Value) graph.Node {
	n := a.reader.Describe(v.Source)
	if n.At == 0 && v.Text != sourceIRI(v) {
		n = a.reader.Describe(v.Text)
	}
	if len(n.Statements) > edmgraph.LargeNode && slices.Contains(webProperties[:], v.Property) {
		return a.asWebResource(n)
	}
	return n
}

// webProperties lead from an aggregation to its files and pages, the main image first.
var webProperties = [...]edm.Property{edm.IsShownBy, edm.HasView, edm.Thumbnail, edm.IsShownAt}

// addWebResources adds what the graph and the IIIF rules say of the files and
// pages that the aggregation links to.
func (a *Assembler) addWebResources() {
	r := &a.record
	links := make([]*edm.Value, 0, 8)
	for _, p := range webProperties {
		values := r.Aggregation.Get(p)
		for i := range values {
			links = append(links, &values[i])
		}
	}
	main := a.rules.mainImage(links)
	clear(a.fileRights)
	for _, v := range links {
		b := a.beginResource(edm.WebResource)
		typed := false
		n := a.follow(v)
		isWebResource := a.canBeWebResource(n)
		if isWebResource {
			typed = a.graph.IsA(n, edm.WebResourceType) && !inference.TypesWebResource(a.graph, n)
			b.addNode(n, nil)
		}
		b.addImageService(v, main)
		b.addLists()
		if !showsWork(r, v.Property) || !isWebResource {
			b.keepStrictestRights()
		} else if own := b.settleFileRights(v, n, a.notes.Rights.Strictness); own.Strictness > a.fileRights[v.Text].Strictness {
			a.fileRights[v.Text] = own
		}

		if resource := b.finish(v.Text); typed || len(resource.Values) > 0 {
			r.Resources = append(r.Resources, resource)
		}
	}
}

// canBeWebResource is false for an object, and for an aggregation or a collection that
// is not also said to be a web resource.
func (a *Assembler) canBeWebResource(n graph.Node) bool {
	if a.notWebResources[n.At] {
		return false
	}
	g := a.graph
	can := !g.IsA(n, edm.ObjectType) &&
		(g.IsA(n, edm.WebResourceType) || !g.IsA(n, edm.AggregationType) && !g.IsA(n, edm.CollectionType))
	if !can && len(n.Statements) > edmgraph.LargeNode {
		a.notWebResources[n.At] = true
	}
	return can
}

// asWebResource trims a large node once, since one page may be that of all records, and link back to each.
func (a *Assembler) asWebResource(n graph.Node) graph.Node {
	trimmed, isKnown := a.largeFiles[n.At]
	if !isKnown {
		trimmed = n
		trimmed.Statements = a.catalogue.Graph.Essentials(n.Statements, func(p *edmgraph.Predicate) bool {
			return p.Property != edm.RDFType && !p.OfRights && !edm.WebResource.Has(p.Property) && !edm.WebResource.Has(p.Broad)
		})
		const mostRemembered = 100
		if len(a.largeFiles) == mostRemembered {
			clear(a.largeFiles)
		}
		a.largeFiles[n.At] = trimmed
	}
	return trimmed
}

// addTargets follows the links of the object, the aggregation and the web
// resources to entities, licences and services.
func (a *Assembler) addTargets() {
	r := &a.record
	a.nameRightsHolders()
	var published map[string]bool // of the targets whose class depends on the link
	// The range is fixed here, so the links of targets are not followed in turn.
	for _, resource := range r.Resources {
		for i := range resource.Values {
			v := &resource.Values[i]
			if !v.Link {
				continue
			}
			class, followed := targetClass(resource.Class, v.Property)
			if !followed {
				continue
			}
			t := a.targetOf(v, class)
			if isEntity(class) && v.Property != edm.RightsText {
				v.Labels = &t.labels
			}
			if t.untyped {
				if published[v.Text] {
					continue
				}
				if published == nil {
					published = map[string]bool{}
				}
				published[v.Text] = true
			}
			a.problems = append(a.problems, t.problems...)
			if t.resource.Class != nil {
				r.Resources = append(r.Resources, t.resource)
			}
		}
	}
}

// targetClass says whether the links of a class's property are followed, and as which
// class their targets are published. For an entity, or nil, the target's own type wins.
func targetClass(from *edm.Class, p edm.Property) (class *edm.Class, followed bool) {
	switch {
	case p == edm.Rights:
		return edm.License, true
	case p == edm.HasService:
		return edm.Service, true
	case from == edm.Service:
		return nil, false
	case from == edm.WebResource:
		return impliedClasses[p], p == edm.Creator
	case from == edm.Aggregation:
		return impliedClasses[p], p.Range().Text
	}
	return impliedClasses[p], true
}

// noTarget is the target of a link that the graph says nothing of.
var noTarget = &target{}

// targetOf returns what a link leads to, as the class that targetClass gave.
func (a *Assembler) targetOf(v *edm.Value, class *edm.Class) *target {
	key := keyOf(v, class, a.mapping)
	if t := a.shared.targets.lookup(key); t != nil {
		return t
	}
	resume := a.reader.StopBorrowing() // A target outlasts the record.
	defer resume()
	n := a.follow(v)
	a.notes.Followed = append(a.notes.Followed, graph.Node{Name: strings.Clone(n.Name), At: n.At})
	if n.At == 0 {
		return noTarget
	}
	t := a.readTarget(n, class, strings.Clone(v.Text))
	a.shared.targets.remember(key, t)
	return t
}

func (a *Assembler) readTarget(n graph.Node, class *edm.Class, iri string) *target {
	t := &target{}
	if a.isWithheld(n.Name) {
		return t
	}
	if a.graph.IsA(n, edm.ObjectType) {
		t.labels = a.titlesOf(n)
		return t
	}
	if class == edm.License && a.graph.First(n, edm.InheritFrom) == nil {
		return t
	}
	if isEntity(class) {
		t.labels = a.publicLabels(n)
		typed := a.entityClass(n)
		t.untyped = typed == nil
		if t.untyped && len(t.labels) == 0 {
			return t
		}
		class = cmp.Or(typed, class)
	}
	if class != nil {
		t.resource, t.problems = a.lastingResource(n, class, iri, t.untyped)
	}
	return t
}

// lastingResource makes a resource whose values and problems are apart from the
// record's. It has no class if it lacks something that EDM requires, since a service
// that would make the record invalid is of no use to anyone.
func (a *Assembler) lastingResource(n graph.Node, class *edm.Class, iri string, untyped bool) (edm.Resource, []report.Problem) {
	ofRecord := a.problems
	a.problems = nil
	b := a.beginResource(class)
	if untyped {
		b.noteUntyped(n)
	} else {
		b.addNode(n, nil)
		b.removeBacklinks()
	}
	b.ensureLabel(n)
	resource := b.finish(iri)
	resource.Values = slices.Clone(resource.Values)
	if a.noteMissing(&resource) {
		resource = edm.Resource{}
	}
	problems := a.problems
	a.problems = ofRecord

	return resource, worthRepeating(problems)
}

// worthRepeating returns the problems of a shared resource that each record which links to
// it repeats: one value of each property, and of each kind only so many properties. An
// rdf:Seq has a property for each member, and its members may all link to it.
func worthRepeating(problems []report.Problem) (kept []report.Problem) {
	const mostOfAKind = 20
	sortProblems(problems)
	problems = slices.CompactFunc(problems, func(a, b report.Problem) bool { return a.Topic == b.Topic })
	for i, p := range problems {
		if i < mostOfAKind || problems[i-mostOfAKind].Kind != p.Kind {
			kept = append(kept, p)
		}
	}
	return kept
}
