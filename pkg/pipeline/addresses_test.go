package pipeline_test

import "testing"

func TestARecordIsKnownByTheAddressesThatTheMappingGivesIt(t *testing.T) {
	const (
		page    = "<http://x.example/s/item/secret>"
		mapping = `
mapping:
  defaults: {edm:isShownAt: '{iri}'}
  rewrite: [{properties: edm:isShownAt, match: '^http://x.example/(\w+)$', template: 'http://x.example/s/item/$1'}]
  iiif: [{match: '/(\w+)\.tif$', service: 'http://x.example/iiif/$1'}]`
	)
	secret := shownBy("secret", restricted, "edm:isShownBy :secret.tif")

	s := publish(t, openRecord+secret+object("linking", "dc:relation "+page+", <http://x.example/iiif/secret/full/max/0/default.jpg>")+
		page+` rdfs:label "The secret" .`+object("part", "dcterms:isPartOf "+page)+byValue+mapping)
	s.hasHeaders(":linking\n:open")
	s.neverShows("secret")

	s = publish(t, configured(openRecord+object("secret", ""), "exclude: {identifiers: 'http://x.example/s/item/secret'}"+mapping))
	s.hasHeaders(":open")
}

func TestAnAddressComesOnlyFromTheRulesThatApply(t *testing.T) {
	const mapping = `
mapping:
  rewrite:
    - {properties: edm:isShownBy, match: '/(\w+)\.tif$', template: 'http://x.example/web/$1.jpg', when: {dc:type: Map}}
    - {properties: edm:isShownBy, match: '\.wav$', template: 'http://x.example/no-picture.png'}`
	dump := shownBy("map", `dc:type "Map" ; `+restricted, "edm:isShownBy :1.tif") +
		shownBy("letter", restricted, "edm:isShownBy :2.tif") +
		shownBy("tape", restricted, "edm:isShownBy :3.wav") +
		shownBy("album", "", "edm:hasView <http://x.example/web/1.jpg>, <http://x.example/web/2.jpg>, :no-picture.png")
	publish(t, dump+byValue+mapping).hasValues("edm:hasView", ":album -> :no-picture.png\n:album -> :web/2.jpg")
}

func TestAPartThatNamesItsCollectionByItsPageHasTheRestrictionsOfItsSet(t *testing.T) {
	const collection = `:loans a dcmitype:Collection ; dc:title "Loans" ; dc:identifier "COLL-7" .`
	dump := collection + offered("member", inCIRI, `dcterms:isPartOf :loans ; dc:description "Secret"`) +
		offered("part", inCIRI, `dcterms:isPartOf "COLL-7" ; dc:description "Secret"`) + offered("other", inCIRI, "")
	s := feedSite(t, dump+hub("exclude_sets: loans")+"mapping: {drop: [{properties: dc:description, when: {sets: loans}}]}")
	s.hubHas("other")
	s.neverShows("Secret")
}
