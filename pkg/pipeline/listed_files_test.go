package pipeline_test

import "testing"

func TestTheFilesInAListAreTheRecordsFiles(t *testing.T) {
	const listed = "edm:hasView (:first.jpg :secret.jpg)"
	other := shownBy("b", "dc:relation :secret.jpg", "edm:hasView :secret.jpg")
	publish(t, shownBy("a", restricted, listed)+other+byValue).neverShows("secret")

	const openDefault = "defaults: {edm:rights: '" + markIRI + "'}"
	dropped := shownBy("a", "", listed) + ":secret.jpg edm:rights " + inCLink + " ."
	publish(t, configured(dropped, "mapping: {drop: edm:hasView, "+openDefault+"}")).hasValues("edm:rights", ":a -> "+inCIRI)

	page := shownBy("page", "dcterms:isPartOf :album", "edm:hasView (:page.jpg) ; edm:rights "+inCLink)
	album := shownBy("album", "", "edm:hasView :page.jpg")
	publish(t, configured(page+album, "mapping: {"+openDefault+"}")).neverShows(markIRI)
}
