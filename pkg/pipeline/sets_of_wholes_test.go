package pipeline_test

import "testing"

func TestOnlyAnUnlessThatKeepsBackGoesByTheSetsOfWholes(t *testing.T) {
	records := shownBy("album", "", `edm:datasetName "licensed"`) + shownBy("page", "dcterms:isPartOf :album", "edm:isShownBy :secret.jpg")
	withDefault := func(statement string) *site {
		return publish(t, configured(records, "mapping: {defaults: [{edm:rights: '"+statement+"', unless: {sets: licensed}}]}"))
	}
	withDefault(markIRI).hasValues("edm:rights", "")
	withDefault(inCIRI).hasValues("edm:rights", ":page -> "+inCIRI)

	publish(t, configured(records, "mapping: {drop: [{properties: edm:isShownBy, unless: {sets: licensed}}]}")).neverShows("secret")
}
