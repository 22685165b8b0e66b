package pipeline_test

import (
	"strings"
	"testing"
)

func TestARowsLicenceDoesNotCoverAFileWithTermsOfItsOwn(t *testing.T) {
	const keys = "properties: {dc:title: id, edm:rights: Rights}, " +
		"add: {files: f.csv, id: id, properties: {edm:isShownBy: file, edm:rights: Licence, dc:rights: Credit}}"
	const rows = "-- o.csv --\nid,Rights\na,%BY\nb,%BY\nc,%InC\nd,%BY\n" +
		"-- f.csv --\nid,file,Licence,Credit\na,a.jpg,All rights reserved,\nb,b.jpg,Public domain,Not in copyright\nc,c.jpg,Ask us,\nd,d.jpg,,All rights reserved\n"
	publish(t, statementNames.Replace(tables(keys, "")+rows)).hasValues("edm:rights", ":b -> "+byIRI+"\n:c -> "+inCIRI)
}

func TestOnlyTheTickedRowsGoOutThoughNoRuleNamesTheirColumn(t *testing.T) {
	for heading, want := range map[string]string{
		"Show on website": ":b", "Publish to DPLA": ":b", "Online": ":b",
		"Show online": ":b", "On website": ":b", "Approved for publication": ":b", "Include in online catalogue": ":b",
		"Embargo lifted": ":a\n:b", // Most rows have never had an embargo.
	} {
		publish(t, sheet("id,"+heading+"\na,\nb,x", "", "")).hasHeaders(want)
	}
	publish(t, sheet("id,Published\na,\nb,yes\nc,pending", "", "")).hasHeaders(":b")
	for _, rows := range []string{
		"Online\na,yes\nb,https://x.example/b", "Published\na,1910\nb,x", "Published on\na,\nb,", "Visible damage\na,\nb,yes",
		"Published\na,Smith 1990\nb,", "Approved for publication by\na,The curator\nb,", "Selected for public exhibition\na,\nb,x",
	} {
		publish(t, sheet("id,"+rows, "", "")).hasHeaders(":a\n:b")
	}
}

func TestNoLicenceCoversAFileWithOtherTerms(t *testing.T) {
	const ofFiles = "add: {files: f.csv, id: id, properties: {edm:isShownBy: file, edm:rights: Licence}}"
	const rewrite = "mapping: {rewrite: {properties: edm:rights, match: '^CC BY$', template: '%BY'}}"
	for name, c := range map[string]struct{ keys, settings, rows, files, want string }{
		"the record's statement under dc:rights": {
			"properties: {dc:rights: Rights, edm:isShownBy: file}, " + ofFiles, "", "a,In Copyright,m.jpg", "a,a.jpg,%BY", ":a -> " + inCIRI,
		},
		"a licence that a rewrite makes": {"properties: {}, " + ofFiles, rewrite, "a,,", "a,a.jpg,CC BY\na,b.jpg,Ask us", ""},
		"words that a rewrite for others makes a licence": {
			"properties: {}, " + ofFiles, strings.Replace(rewrite, "'^CC BY$'", "'^Ask us$', when: {dc:source: Own}", 1), "a,,", "a,a.jpg,%BY\na,b.jpg,Ask us", "",
		},
		"words that a pattern passes over": {
			"properties: {edm:rights: Rights}, " + strings.Replace(ofFiles, ": Licence", ": {from: Licence, match: '^http.*'}", 1), "", "a,%BY,", "a,a.jpg,Ask us", "",
		},
		"a column of licences that is not mapped": {
			"properties: {edm:rights: Rights}, " + strings.Replace(ofFiles, ", edm:rights: Licence", "", 1), "", "a,%BY,", "a,a.jpg,Ask us", "",
		},
		"the record's words, for a file with none": {"properties: {edm:rights: Rights}, " + ofFiles, "", "a,Ask us,", "a,a.jpg,%BY\na,b.jpg,", ""},
	} {
		t.Run(name, func(t *testing.T) {
			rows := "-- o.csv --\nid,Rights,file\n" + c.rows + "\n-- f.csv --\nid,file,Licence\n" + c.files + "\n"
			publish(t, statementNames.Replace(tables(c.keys, c.settings)+rows)).hasValues("edm:rights", c.want)
		})
	}
}

func TestABatchInWhichNothingIsTickedYetIsHeld(t *testing.T) {
	const more = "- {files: p.csv, base: 'http://x.example/', id: id, properties: {dc:title: id}}"
	const rows = "-- o.csv --\nid,Show on website\na,yes\n-- p.csv --\nid,Show on website\nb,\nc,Ask the donor\n"
	publish(t, tables("properties: {dc:title: id}", more)+rows).hasHeaders(":a")
}

func TestATickInAnyRowOrFileShowsThatAColumnIsTicked(t *testing.T) {
	publish(t, sheet("id,Published\na,\nb,yes\nc,2021\nd,Hold until 2030", "", "")).hasHeaders(":b\n:c")
	twoFiles := strings.Replace(tables("properties: {dc:title: id}", ""), "o.csv", "[o.csv, p.csv]", 1)
	publish(t, twoFiles+"-- o.csv --\nid,Online\na,\n-- p.csv --\nONLINE,id\nx,b\n").hasHeaders(":b")
}

func TestAFilesWordsAreTermsUnlessTheyAreACredit(t *testing.T) {
	const keys = "properties: {dc:title: id, edm:rights: Rights}, add: {files: f.csv, id: id, properties: {edm:isShownBy: file}}"
	const kept = ":a -> " + byIRI
	for words, want := range map[string]string{
		"© 2020 Ana de la Cruz": kept, "Photo by the museum": kept, "Courtesy of St Mary's College": kept, "No known copyright": kept,
		"For study purposes": "", "Research Use Only": "", "Please write to the estate": "", "Nur mit Genehmigung": "", "https://x.example/terms": "",
	} {
		t.Run(words, func(t *testing.T) {
			rows := "-- o.csv --\nid,Rights\na,%BY\n-- f.csv --\nid,file,Copyright\na,a.jpg," + words + "\n"
			publish(t, statementNames.Replace(tables(keys, "")+rows)).hasValues("edm:rights", want)
		})
	}
}

func TestAFilesTermsBindEveryRecordThatShowsIt(t *testing.T) {
	const keys = "base: 'http://x.example/', id: id, properties: {dc:title: id, edm:rights: Rights, edm:isShownBy: file}"
	publish(t, statementNames.Replace(`-- oaisnap.yaml --
tables:
  - {files: albums.csv, `+keys+`}
  - {files: pages.csv, `+keys+`, add: {files: f.csv, id: id, properties: {edm:isShownBy: file, dcterms:license: Licence}}}
-- albums.csv --
id,Rights,file
album,%BY,1.jpg
other,%BY,2.jpg
-- pages.csv --
id,Rights,file
page,%BY,
-- f.csv --
id,file,Licence
page,1.jpg,All rights reserved
`)).hasValues("edm:rights", ":other -> "+byIRI)
}

func TestAFilesRowLimitsItsRecordsLicence(t *testing.T) {
	const keys = "properties: {dc:title: id, edm:rights: Rights}, add: {files: f.csv, id: id, properties: {edm:isShownBy: file}}"
	const inMaps = "mapping: {rewrite: {properties: edm:rights, match: '^Free$', template: '%BY', when: {dc:title: a}}}"
	for _, c := range []struct{ ofRecord, headings, cells string }{
		{"%BY", "Rights,Licence", "%PDM,All rights reserved"},
		{"%BY", "Reproduction", "Prohibited"},
		{"%BY", "Copyright", "Yes"},
		{"%BY", "license_type", "Photo Agency"},
		{"Free", "Licence", "Permission required"},
	} {
		t.Run(c.headings, func(t *testing.T) {
			rows := "-- o.csv --\nid,Rights\na," + c.ofRecord + "\n-- f.csv --\nid,file," + c.headings + "\na,a.jpg," + c.cells + "\n"
			publish(t, statementNames.Replace(tables(keys, inMaps)+rows)).hasValues("edm:rights", "")
		})
	}
}

func TestAMergedHeadingGuardsEachOfItsColumns(t *testing.T) {
	for _, rows := range []string{
		",Restrictions,\nid,Until,Reason\na,,\nb,,Closed by donor",
		"id,Restrictions,,Note\na,,,\nb,,Closed until 2050,",
		",Private,Other\n,,More\nid,,Note\na,,\nb,yes,",
		",Other,Private\nid,Note\na,,\nb,,yes",
		",Other,More,Private\nid,Note\na,,,\nb,,,yes",
		"Restrictions,,Object\nUntil,Reason,id\n,,a\n,Closed,b",
	} {
		publish(t, sheet(rows, "", "")).hasHeaders(":a")
	}
}

func TestAThumbnailThatRowsShareCarriesNoTermsBetweenThem(t *testing.T) {
	const keys = "properties: {dc:title: id, edm:rights: Rights}, add: {files: f.csv, id: id, properties: {edm:isShownBy: file, edm:object: icon}}"
	const rows = "-- o.csv --\nid,Rights\na,%BY\nb,%BY\n-- f.csv --\nid,file,icon,Licence\na,a.mp3,i.png,Ask the donor\nb,b.mp3,i.png,\n"
	publish(t, statementNames.Replace(tables(keys, "")+rows)).hasValues("edm:rights", ":b -> "+byIRI)
}

func TestATitleAboveTheHeaderGuardsNoOtherColumn(t *testing.T) {
	publish(t, sheet("Objects for web,,2024-05-01\nid,Note,More\na,Draft of a letter,", "", "")).hasHeaders(":a")
}

func TestAFilterOnOtherRowsDoesNotKeepABlankFilterFromClosing(t *testing.T) {
	const added = "{files: f.csv, id: id, properties: {edm:isShownBy: file}, where: "
	const keys = "properties: {dc:title: id, edm:hasView: also}, add: [" + added + "{Kind: Image, Use: (blank)}}, " + added + "{Kind: Text, Use: Transcript}}]"
	const rows = "-- o.csv --\nid,also\na,\nb,secret.jpg\n-- f.csv --\nid,file,Kind,Use\na,secret.jpg,Image,donor says no\na,a.pdf,Text,Transcript\n"
	publish(t, tables(keys, "")+rows).neverShows("secret")
}

func TestAFeedsRewritePutsNoLicenceOverAFilesTerms(t *testing.T) {
	const keys = "properties: {dc:title: id, dc:rights: Rights}, add: {files: f.csv, id: id, properties: {edm:isShownBy: file}}"
	const feed = "feeds: {hub: {mapping: {rewrite: {properties: dc:rights, match: '^Free$', template: '%BY'}}}}"
	const rows = "-- o.csv --\nid,Rights\na,Free\n-- f.csv --\nid,file,Licence\na,a.jpg,Personal use only\n"
	publish(t, statementNames.Replace(tables(keys, feed)+rows)).hubShows("(creativecommons)", "a")
}

func TestARowThatIsNotSelectedStillSpeaksOfTheRightsOfItsFile(t *testing.T) {
	const keys = "properties: {dc:title: id, edm:isShownBy: image}, add: {files: f.csv, id: id, where: {Role: view}, properties: {edm:hasView: file}}"
	const rows = "-- o.csv --\nid,image\na,1.jpg\nb,2.jpg\nc,3.jpg\n" +
		"-- f.csv --\nid,file,Role,Rights\na,1.jpg,main,%InC\nb,2.jpg,main,Ask first\nc,3.jpg,main,\nc,4.jpg,other,%InC\n"
	s := publish(t, statementNames.Replace(tables(keys, "mapping: {defaults: {edm:rights: '%PDM'}}")+rows))
	s.hasValues("edm:rights", statementNames.Replace(":a -> %InC\n:c -> %PDM"))
}
