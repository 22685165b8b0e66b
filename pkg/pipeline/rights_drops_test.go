package pipeline_test

import (
	"strings"
	"testing"
)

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

func TestADropForADefaultStatementOutlivesItsCause(t *testing.T) {
	const (
		closed = "defaults: {edm:rights: '%InC'}"
		drop   = "drop: {properties: edm:isShownBy, when: {edm:rights: '%InC'}, unless: {dc:subject: Cleared}}"
	)
	places := map[string]func(defaults, drop string) string{
		"the main mapping": func(defaults, drop string) string {
			return hub("") + "mapping: {" + strings.Trim(defaults+", "+drop, ", ") + "}\n"
		},
		"a feed": func(defaults, drop string) string {
			return hub("mapping: {"+drop+"}") + "mapping: {" + defaults + "}\n"
		},
	}
	for place, config := range places {
		files := func(ofObject, ofAggregation, defaults, drop string) string {
			records := shownBy("a", ofObject, "edm:isShownBy :a.jpg ; "+ofAggregation) + shownBy("x", "", "edm:rights <%InC>")
			return statementNames.Replace(records + config(defaults, drop) + withEDM)
		}
		for name, c := range map[string]struct {
			next  string
			links int
		}{
			"the rule is lost":    {files("", "", closed, ""), 0},
			"the default is lost": {files("", "", "", drop), 0},
			"a new statement":     {files("", "edm:rights <%BY>", closed, drop), 1},
			"an unless":           {files(`dc:subject "Cleared"`, "", closed, drop), 1},
		} {
			t.Run(place+"/"+name, func(t *testing.T) {
				s := feedSite(t, files("", "", closed, drop))
				for range 2 {
					s.anyNight(c.next)
					s.hubCounts("a.jpg", c.links)
				}
				s.approvesAll(c.next)
				s.hubCounts("a.jpg", 1)
				s.anyNight(c.next)
				s.hubCounts("a.jpg", 1)
				s.holds("")
			})
		}
		t.Run(place+"/a release", func(t *testing.T) {
			s := feedSite(t, files("", "", closed, drop))
			s.anyNight(files("", "", closed, ""), "::a")
			s.hubCounts("a.jpg", 1)
			s.warnsOf("")
		})
	}
}

func TestTheEndOfAnEmbargoEndsADropForADefaultStatement(t *testing.T) {
	const settings = "open: {dcterms:accessRights: Embargoed}\naccept: unmatched-condition\nmapping: {defaults: {edm:rights: '%InC'}, " +
		"drop: {properties: edm:isShownBy, when: {edm:rights: '%InC', dcterms:accessRights: Embargoed}}}"
	marked := func(marking string) string {
		return statementNames.Replace(configured(shownBy("a", marking, "edm:isShownBy :a.jpg"), settings))
	}
	s := publish(t, marked(`dcterms:accessRights "Embargoed"`))
	s.night(marked(""))
	s.hasValues("edm:isShownBy", "")
	s.night(marked(public))
	s.hasValues("edm:isShownBy", ":a -> :a.jpg")
}
