package pipeline_test

import "testing"

func TestADropFitsTheStatementThatARecordIsPublishedWith(t *testing.T) {
	const (
		defaults = "defaults: [{edm:rights: '%InC', when: {dc:creator: Picasso}}, {edm:rights: '%BY'}]"
		drop     = "drop: {properties: edm:isShownBy, when: {edm:rights: '%InC'}, unless: {dc:subject: Cleared}}"
		picasso  = `dc:creator "Picasso"`
	)
	stated := shownBy("x", picasso, "edm:rights <%InC>")
	for place, config := range map[string]string{
		"the main mapping":      hub("") + "mapping: {" + defaults + ", " + drop + "}\n",
		"a feed":                hub("mapping: {"+drop+"}") + "mapping: {" + defaults + "}\n",
		"a feed with a default": hub("mapping: {" + defaults + ", " + drop + "}"),
	} {
		for name, c := range map[string]struct {
			ofObject string
			links    int
		}{
			"a default": {picasso, 0},
			"an unless": {picasso + ` ; dc:subject "Cleared"`, 2},
			"open":      {`dc:creator "Goya"`, 2},
		} {
			t.Run(place+"/"+name, func(t *testing.T) {
				record := shownBy("a", "dcterms:hasFormat :a.jpg ; "+c.ofObject, "edm:isShownBy :a.jpg")
				feedSite(t, statementNames.Replace(record+stated+config+withEDM)).hubCounts("a.jpg", c.links)
			})
		}
	}
}

func TestADropFitsTheStatementThatARecordTakesFromItsFile(t *testing.T) {
	records := ":a-secret.jpg edm:rights <%InC> ." + shownBy("x", "", "edm:rights <%InC>")
	const mapping = "mapping: {defaults: {edm:rights: '%BY', edm:isShownBy: '{iri}-secret.jpg'}, " +
		"drop: {properties: edm:isShownBy, when: {edm:rights: '%InC'}}}"
	for _, ofAggregation := range []string{"edm:isShownBy :a-secret.jpg", ""} {
		s := publish(t, statementNames.Replace(configured(records+shownBy("a", "", ofAggregation), mapping)))
		s.treeLacks("secret")
		if got := s.rightsOf("a"); got != inCIRI {
			t.Errorf("the record has %q, want %q", got, inCIRI)
		}
	}
}
