package pipeline_test

import (
	"fmt"
	"strings"
	"testing"
)

// rightsOf returns the statement of a record, or "" if it has none.
func (s *site) rightsOf(name string) string {
	for _, line := range outline(s.get("verb=GetRecord&metadataPrefix=edm&identifier=http://x.example/" + name)) {
		if link, found := strings.CutPrefix(line, "edm:rights -> "); found {
			return link
		}
	}
	return ""
}

func TestAWholeCountsTheRightsOfEachPartWhoseFileItShows(t *testing.T) {
	const (
		defaults    = "mapping: {defaults: [{edm:rights: '%InC', when: {dc:creator: Picasso}}, {edm:rights: '%BY', unless: {dc:creator: Braque}}]}"
		inCopyright = " ; edm:rights <%InC>"
		inWhole     = "dcterms:isPartOf :whole"
	)
	page := func(ofObject, more string) string { return shownBy("page", ofObject, "edm:isShownBy :1.jpg"+more) }
	var chain, icons string
	for i := range 200 {
		chain += fmt.Sprintf(":level%d dcterms:isPartOf :level%d .\n", i, i+1)
	}
	for _, name := range []string{"a", "b", "c", "d"} {
		icons += shownBy(name, inWhole, "edm:object :1.jpg"+inCopyright)
	}
	for name, c := range map[string]struct{ parts, want string }{
		"a thumbnail":     {page(inWhole, inCopyright), inCIRI},
		"two levels down": {object("folder", inWhole) + page("dcterms:isPartOf :folder", inCopyright), inCIRI},
		"far down":        {chain + ":level200 " + inWhole + " ." + page("dcterms:isPartOf :level0", inCopyright), inCIRI},
		"another whole":   {":gift dc:rights <%InC> ." + page(inWhole+", :gift", ""), inCIRI},
		"a default":       {page(inWhole+` ; dc:creator "Picasso"`, ""), inCIRI},
		"its main file":   {":1.tif edm:rights <%InC> ." + shownBy("page", inWhole, "edm:isShownBy :1.tif ; edm:object :1.jpg"), inCIRI},
		"an exemption":    {page(inWhole+` ; dc:creator "Braque"`, ""), ""},
		"a silent part":   {page(inWhole, ""), byIRI},
		"no part":         {object("folder", inWhole) + page("", inCopyright), byIRI},
		"a placeholder":   {icons, byIRI},
	} {
		t.Run(name, func(t *testing.T) {
			others := shownBy("x", `dc:creator "Picasso", "Braque"`, "")
			s := publish(t, statementNames.Replace(configured(others+shownBy("whole", "", "edm:object :1.jpg")+c.parts, defaults)))
			if got := s.rightsOf("whole"); got != c.want {
				t.Errorf("the whole has %q, want %q", got, c.want)
			}
		})
	}
}

func TestACoverSaysNothingOfTheOtherParts(t *testing.T) {
	series := func(files string) string {
		records := ":1.jpg edm:rights <%InC> . :all.pdf edm:rights <%InC> ." +
			shownBy("series", "", files) +
			object("folder", inSeries) +
			shownBy("first", "dcterms:isPartOf :folder", "edm:isShownBy :1.jpg") +
			shownBy("second", inSeries, "edm:isShownBy :2.jpg")
		return statementNames.Replace(configured(records, "mapping: {defaults: {edm:rights: '%BY'}}"))
	}
	s := feedSite(t, series("edm:isShownBy :2.jpg"))
	for _, night := range []struct{ files, ofSeries, ofSecond string }{
		{"edm:isShownBy :2.jpg", byIRI, byIRI},
		{"edm:isShownBy :1.jpg", inCIRI, byIRI},
		{"edm:isShownBy :1.jpg ; edm:hasView :all.pdf", inCIRI, inCIRI},
	} {
		s.anyNight(series(night.files))
		if ofSeries, ofSecond := s.rightsOf("series"), s.rightsOf("second"); ofSeries != night.ofSeries || ofSecond != night.ofSecond {
			t.Errorf("with %s, the series has %q and its second part %q", night.files, ofSeries, ofSecond)
		}
	}
}
