// Package profile shows a graph in another vocabulary as EDM, so that no later
// stage knows of it.
//
// A [Profile] says which resources are records, and by which [Path] each EDM
// property finds its values. [Translate] follows the paths from every record,
// and writes what they give to a second graph, which is taken as if it had been
// read from dumps.
package profile

import (
	"slices"

	"oaisnap/pkg/edm"
	"oaisnap/pkg/source/graph"
)

// Profile says where the parts of a record are in some vocabulary. A nil Path
// gives nothing.
type Profile struct {
	Name string // as the configuration gives it

	Records []Records
	// Includes leads from a record to resources whose statements the rules of the
	// configuration take for the record's own.
	Includes *Path
	// Private is a test. What passes it is withheld.
	Private *Path
	// AccessLists leads from a resource to the lists that say who may read it. One that the
	// dumps do not describe leaves it unknown whether the resource is private.
	AccessLists *Path

	// Inverses has, by a property that rules may read, the one that says the same from the other end.
	Inverses map[string]string

	Object, Aggregation, WebResource Mapping
	// Types turns the values of the object's edm:type into one that EDM has. The
	// first row that fits counts.
	Types []Type
	// Address leads from a web resource to the URL under which it is published.
	Address *Path
	// Manifest leads from a record to its IIIF manifest. EDM has that on the main file.
	Manifest *Path

	Entities    []Entity
	Collections []string // the classes whose instances are sets
	// Label names a linked resource that is neither a record nor an entity.
	Label *Path
}

// Records are the instances of some classes that pass all of some tests.
type Records struct {
	Classes []string
	Where   []*Path
}

// Mapping gives the path for each EDM property, by the property's IRI.
type Mapping map[string]*Path

// Type is a row of the table from class to edm:type.
type Type struct {
	Name  string
	Terms []Term
}

// Entity says which resources are published as an agent, a place, a time span or
// a concept, and with what.
type Entity struct {
	As      *edm.Class
	Classes []string
	Values  Mapping
}

// New returns a profile that finds nothing.
func New() *Profile {
	p := &Profile{Inverses: map[string]string{}, Object: Mapping{}, Aggregation: Mapping{}, WebResource: Mapping{}}
	for _, class := range []*edm.Class{edm.Agent, edm.Place, edm.TimeSpan, edm.Concept} {
		p.Entities = append(p.Entities, Entity{As: class, Values: Mapping{}})
	}
	return p
}

// GraphOptions are those that the graph for [Translate] must be built with.
func (p *Profile) GraphOptions() graph.Options {
	var options graph.Options
	for _, class := range p.recordClasses() {
		options.Classes = append(options.Classes, edm.Spellings(class)...)
	}
	for _, path := range p.paths() {
		for step := range path.steps {
			if step.operator == backward {
				options.Inverse = append(options.Inverse, predicatesOf(step.property, true)...)
			}
		}
	}
	for _, inverse := range p.Inverses {
		options.Inverse = append(options.Inverse, predicatesOf(inverse, true)...)
	}
	return options
}

// Names reports whether any path of the profile follows a property.
func (p *Profile) Names(property string) bool {
	for _, path := range p.paths() {
		for step := range path.steps {
			if slices.Contains(edm.Spellings(step.property), property) {
				return true
			}
		}
	}
	return false
}

func (p *Profile) recordClasses() []string {
	var classes []string
	for _, records := range p.Records {
		classes = append(classes, records.Classes...)
	}
	return classes
}

func (p *Profile) mappings() []Mapping {
	mappings := []Mapping{p.Object, p.Aggregation, p.WebResource}
	for _, entity := range p.Entities {
		mappings = append(mappings, entity.Values)
	}
	return mappings
}

// paths returns every path of the profile.
func (p *Profile) paths() []*Path {
	paths := []*Path{p.Includes, p.Private, p.AccessLists, p.Address, p.Manifest, p.Label}
	for _, records := range p.Records {
		paths = append(paths, records.Where...)
	}
	for _, mapping := range p.mappings() {
		for _, path := range mapping {
			paths = append(paths, path)
		}
	}
	return slices.DeleteFunc(paths, func(path *Path) bool { return path == nil })
}
