package tier

import (
	"slices"

	"oaisnap/pkg/edm"
)

// traits is all that the metadata tier of a record depends on. Many records have
// the same traits, so they can be counted by them.
type traits struct {
	// These are of wordedProperties.
	worded   bitSet // the object has the property
	tagged   bitSet // a value has a language
	taggable bitSet // a value is a text, which could be given one

	elements bitSet // of enablingElements

	// These are of areas.
	areas     bitSet // an enabling element covers it
	described bitSet // the object links to a described entity of it
}

var prefLabel = edm.Named("skos:prefLabel")

// entity is what the rules ask of the resources that have one IRI.
type entity struct {
	areas     bitSet
	described bitSet
	hasLang   bool
}

func entitiesOf(r *edm.Record) map[string]entity {
	entities := map[string]entity{}
	for i := range r.Resources {
		resource := &r.Resources[i]
		place := slices.IndexFunc(areas[:], func(a area) bool { return a.class == resource.Class })
		if place < 0 {
			continue
		}
		e := entities[resource.IRI]
		e.areas.add(place)
		if areas[place].describes(resource) {
			e.described.add(place)
		}
		// The language of a person's name does not count.
		if place != who && slices.ContainsFunc(resource.Get(prefLabel), func(v edm.Value) bool { return v.Lang != "" }) {
			e.hasLang = true
		}
		entities[resource.IRI] = e
	}
	return entities
}

// traitsOf returns the traits of a record. Only the values of the object itself count.
func traitsOf(r *edm.Record) traits {
	entities := entitiesOf(r)
	var t traits
	for _, v := range r.Object().Values {
		var target entity
		if v.Link {
			target = entities[v.Text]
		}
		t.described |= target.described
		if place := slices.Index(wordedProperties, v.Property); place >= 0 {
			t.worded.add(place)
			if !v.Link {
				t.taggable.add(place)
			}
			if v.Lang != "" || target.hasLang {
				t.tagged.add(place)
			}
		}
		place := slices.IndexFunc(enablingElements, func(e enablingElement) bool { return e.property == v.Property })
		if place < 0 {
			continue
		}
		candidates := enablingElements[place].areas
		for _, area := range candidates {
			if len(candidates) == 1 || target.areas.has(area) {
				t.elements.add(place)
				t.areas.add(area)
			}
		}
	}
	return t
}
