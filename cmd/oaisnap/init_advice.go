package main

import (
	"slices"
	"strings"

	"oaisnap/pkg/catalogue/restrict"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/edm/rights"
	"oaisnap/pkg/pipeline"
	"oaisnap/pkg/report"
)

// sameMeaning gives, for a class, the EDM property that a property means if this is the
// whole of its name. A word that can mean several things, such as "place", is not here.
var sameMeaning = map[string]map[string]string{
	edm.ProvidedCHO.Name: {
		"title": "dc:title", "alternativetitle": "dcterms:alternative", "alternatetitle": "dcterms:alternative",
		"creator": "dc:creator", "author": "dc:creator", "artist": "dc:creator", "contributor": "dc:contributor",
		"publisher": "dc:publisher", "description": "dc:description", "abstract": "dc:description", "summary": "dc:description",
		"subject": "dc:subject", "keyword": "dc:subject", "keywords": "dc:subject", "genre": "dc:type", "language": "dc:language",
		"date": "dc:date", "datecreated": "dcterms:created", "datepublished": "dcterms:issued", "dateissued": "dcterms:issued",
		"identifier": "dc:identifier", "isbn": "dc:identifier", "issn": "dc:identifier", "doi": "dc:identifier",
		"extent": "dcterms:extent", "dimensions": "dcterms:extent", "medium": "dcterms:medium", "material": "dcterms:medium",
		"erc:who": "dc:creator", "erc:what": "dc:title", "erc:when": "dc:date",
	},
	edm.Agent.Name: {"name": "skos:prefLabel", "birthdate": "rdaGr2:dateOfBirth", "deathdate": "rdaGr2:dateOfDeath"},
	edm.Place.Name: {"name": "skos:prefLabel", "latitude": "wgs84_pos:lat", "longitude": "wgs84_pos:long"},
}

// likelyAlias returns the EDM property that means the same as one that is left out, or "".
func likelyAlias(leftOut *report.Group) string {
	aliases := sameMeaning[leftOut.Class]
	if alias, known := aliases[leftOut.Property]; known {
		return alias
	}
	name := leftOut.Property[strings.LastIndexAny(leftOut.Property, ":/#")+1:]
	return aliases[strings.ToLower(strings.NewReplacer("_", "", "-", "").Replace(name))]
}

// looksOpen reports whether a value surely means that anyone may see the record.
func looksOpen(v pipeline.AccessValue) bool { return rights.IsOpenMarking(v.Text) }

// markings returns the properties whose values hold records with no rule, with only the values that do.
func markings(found []pipeline.Access) (holding []pipeline.Access) {
	for _, access := range found {
		access.Values = slices.DeleteFunc(slices.Clone(access.Values), looksOpen)
		if slices.Contains(restrict.Markings, edm.Expand(access.Property)) && len(access.Values) > 0 {
			holding = append(holding, access)
		}
	}
	return holding
}

// holders says what has a value.
func holders(v pipeline.AccessValue) string {
	var parts []string
	if v.Records > 0 {
		parts = append(parts, report.Plural(v.Records, "record"))
	}
	if v.Wholes > 0 {
		parts = append(parts, report.Plural(v.Wholes, "whole")+" with parts, such as a series")
	}
	return strings.Join(parts, " and ")
}
