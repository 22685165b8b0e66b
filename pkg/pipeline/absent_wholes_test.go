package pipeline_test

import "testing"

// In these tests a part arrives on a night when its restricted whole, or the rule for that, is missing.

func TestAPartIsKeptOutOfAFeedByAnyNameOfItsAbsentWhole(t *testing.T) {
	const ofVendor = `dc:source "Vendor"`
	for name, c := range map[string]struct{ whole, link, keys string }{
		"a call number in an excluded set": {
			shownBy("w", `dc:identifier "MS 12"`, `edm:datasetName "Licensed"`), `"MS 12"`, "exclude_sets: licensed",
		},
		"a call number under unless": {shownBy("w", `dc:identifier "MS 12" ; `+ofVendor, ""), `"MS 12"`, "unless: {dc:source: Vendor}"},
		"a collection with no parts": {`:w a dcmitype:Collection ; dc:title "W" ; ` + ofVendor + " .", ":w", "unless: {dc:source: Vendor}"},
	} {
		t.Run(name, func(t *testing.T) {
			other := shownBy("other", ofVendor, `edm:datasetName "Licensed"`)
			s := feedSite(t, other+c.whole+"\n"+hub(c.keys))
			next := other + shownBy("part", "dcterms:isPartOf "+c.link, "") + hub(c.keys)
			for range 2 {
				s.anyNight(next)
				s.hubHas("")
			}
			s.approvesAll(next)
			s.anyNight(next)
			s.hubHas("part")
		})
	}
}

func TestAPartKeepsTheDropOfAWholeThatItCallsByANumber(t *testing.T) {
	const drop = "mapping: {drop: {properties: edm:isShownBy, when: {dc:source: Vendor}}}"
	other := withSecret("other", `dc:source "Vendor"`)
	s := feedSite(t, configured(other+withSecret("w", `dc:source "Vendor" ; dc:identifier "MS 12"`), drop))
	s.anyNight(configured(other+withSecret("part", `dcterms:isPartOf "MS 12"`), drop))
	s.hasValues("edm:isShownBy", "")
}

func TestAnExpectedWholeIsRememberedThoughItIsNoRecord(t *testing.T) {
	const series = `:series a dcmitype:Collection ; dc:title "S" ; dc:identifier "MS 12" .`
	for _, line := range []string{"identifiers: http://x.example/series", "identifiers: MS 12", "sets: http://x.example/series"} {
		s := feedSite(t, configured("", "exclude:\n  "+line+" # expected"))
		s.refuses(configured(openRecord, "exclude:\n  "+line), "matches nothing and never has")
		s.anyNight(series + object("part", inSeries) + noRules)
		s.hasHeaders(":open")
	}
}
