package pipeline_test

import "testing"

func TestARowsLicenceDoesNotCoverAFileWithTermsOfItsOwn(t *testing.T) {
	const keys = "properties: {dc:title: id, edm:rights: Rights}, " +
		"add: {files: f.csv, id: id, properties: {edm:isShownBy: file, edm:rights: Licence, dc:rights: Credit}}"
	const rows = "-- o.csv --\nid,Rights\na,%BY\nb,%BY\nc,%InC\n" +
		"-- f.csv --\nid,file,Licence,Credit\na,a.jpg,All rights reserved,\nb,b.jpg,,Photo by the museum\nc,c.jpg,All rights reserved,\n"
	publish(t, statementNames.Replace(tables(keys, "")+rows)).hasValues("edm:rights", ":b -> "+byIRI+"\n:c -> "+inCIRI)
}

func TestOnlyTheTickedRowsGoOutThoughNoRuleNamesTheirColumn(t *testing.T) {
	for heading, want := range map[string]string{
		"Show on website": ":b", "Publish to DPLA": ":b", "Online": ":b",
		"Embargo lifted": ":a\n:b", // Most rows have never had an embargo.
	} {
		publish(t, sheet("id,"+heading+"\na,\nb,x", "", "")).hasHeaders(want)
	}
	publish(t, sheet("id,Online\na,\nb,https://x.example/b", "", "")).hasHeaders(":a\n:b")
}
