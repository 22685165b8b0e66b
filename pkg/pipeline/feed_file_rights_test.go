package pipeline_test

import "testing"

func TestAFileKeepsAStricterStatementThanTheDefaultOfAFeedThatDropsRights(t *testing.T) {
	record := shownBy("a", "", "edm:isShownBy :a.jpg ; edm:rights "+byLink) + ":a.jpg edm:rights " + inCLink + " .\n"
	feed := hub(statementNames.Replace("mapping: {drop: edm:rights, defaults: {edm:rights: '%CNE'}}"))
	s := feedSite(t, record+feed+withEDM)
	s.hubCounts("/CNE/", 1)
	s.hubCounts(inCIRI, 1)
}
