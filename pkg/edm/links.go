package edm

import (
	"slices"
	"strings"

	"oaisnap/pkg/graph"
	"oaisnap/pkg/rdf"
	"oaisnap/pkg/report"
)

// follow reads a link's target: by its IRI in the data or, since a rewrite
// can turn a number into the IRI of something that is described, by its new one.
func (a *Assembler) follow(v *Value) graph.Node {
	n := a.describe(v.source)
	if n.At == 0 && v.Text != v.source {
		return a.describe(v.Text)
	}
	return n
}

var webProperties = [...]Property{IsShownBy, HasView, Thumbnail, IsShownAt}

// addWebResources adds what the graph and the IIIF rules say of the files and
// pages that the aggregation links to.
func (a *Assembler) addWebResources() {
	r := &a.record
	a.webLinks = a.webLinks[:0]
	for _, p := range webProperties {
		values := r.Aggregation.Get(p)
		for i := range values {
			a.webLinks = append(a.webLinks, &values[i])
		}
	}
	main := a.mainImage()
	for _, v := range a.webLinks {
		d := a.draft(WebResource)
		typed := false
		if n := a.follow(v); !a.otherThings[n.At] {
			typed = a.isA(n, webResourceType)
			if !a.isA(n, objectType) && (typed || !a.isA(n, aggregationType) && !a.isA(n, collectionType)) {
				d.addNode(n, nil)
			} else if typed = false; len(n.Statements) > largeNode {
				a.otherThings[n.At] = true
			}
		}
		d.addImageService(v, main)
		if resource := d.finish(v.Text); typed || len(resource.Values) > 0 {
			r.Resources = append(r.Resources, resource)
		}
	}
}

// addTargets follows the links of the object, the aggregation and the web
// resources to entities, licences and services.
func (a *Assembler) addTargets() {
	r := &a.record
	// The range is fixed here, so the links of targets are not followed in turn.
	for _, resource := range r.Resources {
		for i := range resource.Values {
			v := &resource.Values[i]
			if !v.Link {
				continue
			}
			var class *Class
			switch p := v.Property; {
			case p == Rights:
				class = License
			case p == hasService:
				class = Service
			case resource.Class == Service, resource.Class == WebResource && p != creator,
				resource.Class == Aggregation && properties[p].holds == linkOnly:
				continue
			}
			t := a.target(v, class)
			if class == nil && v.Property != RightsText {
				v.target = t
			}
			a.problems = append(a.problems, t.problems...)
			if t.Class != nil {
				r.Resources = append(r.Resources, t.Resource)
			}
		}
	}
}

var noTarget = &target{}

func (a *Assembler) target(v *Value, class *Class) *target {
	key := keyOf(v, class)
	if t, known := a.targets.byKey.Load(key); known {
		return t
	}
	defer a.readForGood()()
	n := a.follow(v)
	if n.At == 0 {
		return noTarget
	}
	t := &target{}
	if !a.isA(n, objectType) && !a.excludes(n) && (class != License || a.first(n, InheritFrom) != nil) {
		if class == nil {
			class, t.labels = a.entityClass(n), a.literals(n, labelProperties)
		}
		if class != nil {
			a.publish(t, n, class, strings.Clone(v.Text))
		}
	}
	a.targets.remember(key, t)
	return t
}

// publish gives a target values and problems of its own, apart from the record's.
func (a *Assembler) publish(t *target, n graph.Node, class *Class, iri string) {
	d, problems := a.draft(class), len(a.problems)
	d.addNode(n, nil)
	// A service that would make the record invalid is of no use to anyone.
	if resource := d.finish(iri); !a.noteMissing(&resource) {
		t.Resource = Resource{class, iri, slices.Clone(resource.Values)}
	}
	// Every record that links here repeats these, so one value of each is enough.
	t.problems = slices.Clone(slices.CompactFunc(sorted(a.problems[problems:]), func(a, b report.Problem) bool { return a.Topic == b.Topic }))
	a.values, a.problems = a.values[:d.start], a.problems[:problems]
}

func (a *Assembler) entityClass(n graph.Node) (class *Class) {
	for _, st := range n.Statements {
		if a.uses[st.Predicate].property == rdfType && st.Kind == rdf.IRI {
			c := entityClasses[usualSpelling(st.Value)]
			if c != nil && (class == nil || c.Rank < class.Rank) {
				class = c
			}
		}
	}
	return class
}

// licence is canonicalLicence with a memory, for a catalogue has only a few.
func (a *Assembler) licence(link string) string {
	canonical, known := a.licences[link]
	if !known {
		link = strings.Clone(link)
		if canonical = canonicalLicence(link); len(a.licences) < 1000 {
			a.licences[link] = canonical
		}
	}
	return canonical
}
