package pipeline_test

import (
	"strings"
	"testing"
)

// sheet returns the files of a table with further keys, and some further settings.
func sheet(rows, keys, settings string) string {
	return "-- o.csv --\n" + rows + "\n-- oaisnap.yaml --\n" +
		"tables: {files: o.csv, base: 'http://x.example/', id: id, properties: {dc:title: id}, " + keys + "}\n" + settings + "\n"
}

func TestAWordOpensOnlyTheColumnThatItIsListedFor(t *testing.T) {
	const rules = "open: {column:Private: 'no'}\nexclude: {unless: {column:Public: 'yes'}}"
	publish(t, sheet("id,Public,Private\na,yes,no\nb,yes,yes", "unpublished: [Public, Private]", rules)).hasHeaders(":a")
}

func TestTheUnlessOfAnOpenDefaultIsARestriction(t *testing.T) {
	const rule = "mapping: {defaults: {edm:rights: '" + byIRI + "', unless: {column:third party: 'yes'}}}"
	s := publish(t, sheet("id,Third party\na,no\nb,yes (agency)", "unpublished: Third party", rule))
	s.hasValues("edm:rights", ":a -> "+byIRI)
	s.refuses(sheet("id,Third party\na,no\nb,yes", "", rule), `no table has "third party" under unpublished`)
	s.anyNight(sheet("id,Third party\na,no\nb,", "unpublished: Third party", rule))
	s.holds(":b looser-rights")
}

func TestToEmptyACellOpensNoFileThatAFilterKeptOut(t *testing.T) {
	const keys = "add: {files: f.csv, id: id, where: {Private: ['no', (blank)]}, properties: {edm:hasView: file}}"
	marked := func(cell string) string {
		return sheet("id\na", keys, "") + "-- f.csv --\nid,file,Private\na,1.jpg,no\na,2.jpg," + cell + "\n"
	}
	s := publish(t, marked("yes"))
	s.night(marked(""))
	s.hasValues("edm:hasView", ":a -> :1.jpg")
	s.night(marked("no"))
	s.hasValues("edm:hasView", ":a -> :1.jpg\n:a -> :2.jpg")
}

func TestALostTableOfRestrictionsHoldsNewRows(t *testing.T) {
	s := publish(t, sheet("id\na\nb", "add: {files: r.csv, id: id}", "")+"-- r.csv --\nid,Private\nb,yes\n")
	s.night(sheet("id\na\nb\nc", "", ""))
	s.hasHeaders(":a")
}

func TestAnExclusionFitsOneOfSeveralValuesInACell(t *testing.T) {
	const rules = "exclude: {sets: Staff papers, values: {column:Topic: Sacred}}"
	publish(t, sheet("id,In,Topic\na,Maps,Maps\nb,Maps; Staff papers,\nc,Staff papers,\nd,Maps,Maps; Sacred", "set: In, unpublished: Topic", rules)).hasHeaders(":a maps")
}

// tables returns a configuration whose first table has further keys. More tables may follow in the settings.
func tables(keys, settings string) string {
	return "-- oaisnap.yaml --\ntables:\n- {files: o.csv, base: 'http://x.example/', id: id, " + keys + "}\n" + settings + "\n"
}

func TestATemplateOfARowKeepsWhatClosesIt(t *testing.T) {
	const keys = "properties: {dc:title: id, dcterms:accessRights: '{Clearance} until {Until}'}"
	const rows = "-- o.csv --\nid,Clearance,Until\na,,\nb,Closed,2050\nc,Closed,\nd,,2050\n"
	publish(t, tables(keys, "exclude: {values: {dcterms:accessRights: Closed}}")+rows).hasHeaders(":a")
}

func TestARuleReadsItsColumnInEveryTable(t *testing.T) {
	const keys = "unpublished: Topic, properties: {dc:title: id}, add: {files: q.csv, id: id}"
	const more = "- {files: p.csv, base: 'http://x.example/', id: id, properties: {dc:title: id}}\nexclude: {values: {column:Topic: Sacred}}"
	const rows = "-- o.csv --\nid,Topic\na,Maps\nb,Sacred\ne,Maps\n-- p.csv --\nid,topic\nc,Sacred\nd,Maps\n-- q.csv --\nid,Topic\na,Art\ne,Restricted\n"
	publish(t, tables(keys, more)+rows).hasHeaders(":a\n:d")
}

func TestTheEmptyWordsOfATableEraseNoRestriction(t *testing.T) {
	const keys = "empty: [Unknown, 0, NULL], unpublished: Veto, properties: {dc:title: id, dc:rights: Terms}"
	const rules = "open: {column:Veto: 'no'}\nmapping: {defaults: {edm:rights: '" + byIRI + "'}}"
	s := publish(t, tables(keys, rules)+"-- o.csv --\nid,Terms,Veto\na,NULL,NULL\nb,Unknown,no\nc,,Unknown\n")
	s.hasHeaders(":a\n:b")
	s.hasValues("edm:rights", ":a -> "+byIRI)
}

func TestARowThatAFilterClosesTakesTheThumbnailOfItsFile(t *testing.T) {
	const keys = "properties: {dc:title: id, edm:object: '{id}.png'}, " +
		"add: {files: f.csv, id: id, order: rank, where: {Access: Public}, properties: {edm:isShownBy: file}}"
	s := publish(t, tables(keys, "")+`-- o.csv --
id
closed
master
page
shared
unranked
unranked2
-- f.csv --
id,file,rank,Access
closed,1.jpg,,Restricted
master,2.tif,1,Restricted
master,3.jpg,1,Public
unranked,6.jpg,,Restricted
unranked,7.jpg,,Public
unranked2,8.jpg,,Public
unranked2,9.jpg,,Restricted
page,4.jpg,1,Restricted
page,5.jpg,2,Public
shared,1.jpg,,Public
`)
	s.hasValues("edm:isShownBy", ":master -> :3.jpg\n:page -> :5.jpg\n:unranked -> :7.jpg\n:unranked2 -> :8.jpg")
	s.hasValues("edm:hasView", "")
	s.hasValues("edm:object", ":master -> :master.png")
}

func TestAnOpenRowKeepsItsOwnThumbnail(t *testing.T) {
	const keys = "add: {files: f.csv, id: id, order: rank, where: {Access: Public}, properties: {edm:isShownBy: file, edm:object: small}}"
	s := publish(t, sheet("id\na", keys, "")+"-- f.csv --\nid,file,small,rank,Access\na,1.jpg,1.png,1,Closed\na,2.jpg,2.png,2,Public\n")
	s.hasValues("edm:object", ":a -> :2.png")
}

func TestToEmptyACellOpensNoFileUnderAnyColumn(t *testing.T) {
	const keys = "add: {files: f.csv, id: id, where: {Donor veto: ['no', (blank)], Access: Public}, properties: {edm:hasView: file}}"
	marked := func(cell string) string {
		return sheet("id\na", keys, "") + "-- f.csv --\nid,file,Donor veto,Access\na,1.jpg,,Public\na,2.jpg," + cell + ",Public\n"
	}
	s := publish(t, marked("yes"))
	s.night(marked(""))
	s.hasValues("edm:hasView", ":a -> :1.jpg")
}

func TestFiltersThatSortRowsCloseNoFile(t *testing.T) {
	const keys = "add: [{files: f.csv, id: id, where: {Side: [front, (blank)]}, properties: {edm:isShownBy: file}}, " +
		"{files: f.csv, id: id, where: {Side: back}, properties: {edm:hasView: file}}]"
	s := publish(t, sheet("id\na", keys, "")+"-- f.csv --\nid,file,Side\na,1.jpg,\na,2.jpg,back\n")
	s.hasValues("edm:isShownBy", ":a -> :1.jpg")
	s.hasValues("edm:hasView", ":a -> :2.jpg")
}

func TestTheRulesSeeACellThatAPatternOrATemplateLoses(t *testing.T) {
	const start = "\n-- oaisnap.yaml --\ntables: {files: o.csv, base: 'http://x.example/', id: id, "
	publish(t, "-- o.csv --\nid,Terms\na,\nb,All rights reserved"+start+"properties: {edm:rights: {from: Terms, match: 'http.*'}}}\n"+
		"mapping: {defaults: {edm:rights: '"+byIRI+"'}}").hasValues("edm:rights", ":a -> "+byIRI)
	publish(t, "-- o.csv --\nid,In\na,\nb,Staff (1)\nc,Staff\nd,Maps"+start+"set: {from: In, match: '(.*) \\('}}\n"+
		"exclude: {sets: Staff}").hasHeaders(":a\n:d")
	publish(t, "-- o.csv --\nid,Fonds,Series\na,,\nf1,,\nb,f1,"+start+"properties: {dcterms:isPartOf: '{Fonds}; {Series}'}}\n"+
		"exclude: {identifiers: f1}").hasHeaders(":a")
}

func TestAConditionThatRestrictsThroughAnotherRuleFitsInDoubt(t *testing.T) {
	const rows, keys, when = "id,Living\na,no\nb,yes (b. 1950)", "unpublished: Living", "when: {column:Living: 'yes'}"
	publish(t, sheet(rows, keys, "sets: {define: [{spec: young, name: Y, "+when+"}]}\nexclude: {sets: young}")).hasHeaders(":a")
	s := publish(t, sheet(rows, keys, "mapping: {defaults: [{edm:rights: '"+inCIRI+"', "+when+"}, {edm:rights: '"+byIRI+"'}]}"))
	s.hasValues("edm:rights", ":a -> "+byIRI+"\n:b -> "+inCIRI)
}

func TestACellMayListSeveralAddresses(t *testing.T) {
	const keys = "add: {files: o.csv, id: id, properties: {edm:hasView: file}}"
	s := publish(t, sheet("id,file\na,http://x.example/1.jpg; http://x.example/2?from=http://x.example/3", keys, ""))
	s.hasValues("edm:hasView", ":a -> :1.jpg\n:a -> :2?from=:3")
}

func TestARewriteSeesItsColumnInEveryTable(t *testing.T) {
	const keys = "base: 'http://x.example/', id: id, properties: {dc:title: id}"
	s := publish(t, "-- o.csv --\nid,Living\na,no\n-- p.csv --\nid,Living\nb,yes\n-- oaisnap.yaml --\n"+
		"tables: [{files: o.csv, unpublished: Living, "+keys+"}, {files: p.csv, "+keys+"}]\n"+
		"mapping: {rewrite: {properties: dc:title, match: '.+', template: Untitled, when: {column:Living: 'yes'}}}")
	s.hasValues("dc:title", ":a a\n:b Untitled")
}

func TestNoRuleOnAnotherPropertyOpensAColumnOnAccess(t *testing.T) {
	publish(t, sheet("id,Private\na,no\nb,yes", "", "open: {schema:creativeWorkStatus: '*'}")).hasHeaders(":a")

	s := publish(t, sheet("id,Private\na,no\nb,yes", "", ""))
	s.night(sheet("id,Private\na,no\nb,yes", "", s.last.Held.Lines()))
	s.hasHeaders(":a\n:b")
}

func TestNULLIsAWordInARulesList(t *testing.T) {
	const rule = "exclude: {values: {column:Cleared: [pending, NULL]}}"
	publish(t, sheet("id,Cleared\na,yes\nb,NULL\nc,pending", "unpublished: Cleared", rule)).hasHeaders(":a")
}

func TestOnlyAPathIsTakenFromTheBase(t *testing.T) {
	const keys = "add: {files: o.csv, id: id, properties: {edm:hasView: file, dc:date: date}}"
	s := publish(t, sheet("id,file,date\na,//x.example/1.jpg,2021-10-12T14:30:00\nb,sftp://me:secret@host/2.jpg,", keys, ""))
	s.hasValues("edm:hasView", ":a -> :1.jpg")
	s.hasValues("dc:date", ":a 2021-10-12")
}

func TestAListsCellMayJoinItsIRIsWithAWord(t *testing.T) {
	publish(t, sheet("id\na\nb\nc", "", "exclude: {file: list.txt}")+"-- list.txt --\nhttp://x.example/a and http://x.example/b\n").hasHeaders(":c")
}

func TestAPrivateNoteStillRestrictsItsRecord(t *testing.T) {
	const keys = "add: {files: n.csv, id: id, where: {Publish: 'yes'}, properties: {dc:rights: use, dcterms:accessRights: note, dc:subject: topic}, set: in}"
	const rules = "exclude: {sets: Staff, values: {dcterms:accessRights: Closed, dc:subject: Sacred}}\nmapping: {defaults: {edm:rights: '" + byIRI + "'}}"
	s := publish(t, sheet("id\na\nb\nc\nd\ne\nf", keys, rules)+`-- n.csv --
id,use,note,topic,in,Publish
a,,Public,Secret,Secret,no
b,In Copyright,,,,no
b,`+byIRI+`,,,,yes
c,,Closed until 2050,,,no
d,,,Sacred,,no
e,,,,Staff,no
f,,,,Staff,yes
`)
	s.hasHeaders(":a\n:b")
	s.hasValues("edm:rights", ":a -> "+byIRI+"\n:b -> "+inCIRI)
	s.neverShows("Secret", "closed row")
}

func TestAPrivateNoteOpensNothing(t *testing.T) {
	const keys = "add: {files: n.csv, id: id, where: {Publish: 'yes'}, properties: {edm:rights: use, dcterms:accessRights: note, dcterms:isPartOf: in}}"
	s := publish(t, sheet("id\na\nb\nc\nd", keys, "exclude: {unless: {dcterms:accessRights: [Public, Cleared]}}")+
		"-- n.csv --\nid,use,note,in,Publish\na,,Public,,yes\na,"+byIRI+",,,no\nb,,Public,,no\nc,,Cleared,,no\nd,,,http://x.example/a,no\n")
	s.hasHeaders(":a")
	s.hasValues("edm:rights", "")
}

func TestAnAddedRowMayNotMissARecordThatItRestricts(t *testing.T) {
	const keys, added = "properties: {dc:title: id}", ", add: {files: r.csv, id: id, set: In}"
	const other, rule = "- {files: p.csv, base: 'http://x.example/', id: id, " + keys, "}\nexclude: {sets: Staff}"
	const rows = "-- o.csv --\nid\na\nMS-1\n-- p.csv --\nid\nb\n-- r.csv --\nid,In\nb,Staff\n"
	s := publish(t, tables(keys+added, other+added+rule)+rows+"MS-1,Staff\n")
	s.hasHeaders(":a")
	s.refuses(tables(keys+added, other+rule)+rows, `may restrict "b", which is in another table`)
	s.refuses(tables(keys+added, other+added+rule)+rows+"MS 1,Staff\n", "write both the same way")
}

func TestAnExcludedSetNeedsNoPublishedValue(t *testing.T) {
	const keys = "add: {files: notes.csv, id: id, where: {publish: 'yes'}, set: in}"
	publish(t, sheet("id\na\nb", keys, "exclude:\n  sets: Staff # expected")+"-- notes.csv --\nid,in,publish\nb,Staff,no\n").hasHeaders(":a")
}

func TestThePublicIsNoOpenWordUnderHideFrom(t *testing.T) {
	const rows = "-- o.csv --\nid,Hide from\na,\nb,no\nc,Public\n"
	for name, config := range map[string]string{
		"under open":      tables("unpublished: Hide from, properties: {dc:title: id}", "open: {column:Hide from: 'no'}"),
		"as a marking":    tables("properties: {dc:title: id, dcterms:accessRights: Hide from}", "open: {dcterms:accessRights: 'no'}"),
		"with exclusions": tables("unpublished: Hide from, properties: {dc:title: id}", "open: {column:Hide from: 'no'}\nexclude: {values: {column:Hide from: Public}}"),
	} {
		t.Run(name, func(t *testing.T) { publish(t, config+rows).hasHeaders(":a\n:b") })
	}
}

func TestTheLossOfOneUnlistedColumnHoldsNewRows(t *testing.T) {
	s := publish(t, sheet("id,Private,Embargo\na,,\nb,yes,\nc,,2050", "", ""))
	s.night(sheet("id,Embargo\na,\nb,\nc,2050\nd,", "", ""))
	s.hasHeaders(":a")
}

func TestToEmptyACellPublishesNoTextThatAFilterKeptOut(t *testing.T) {
	const keys = "add: {files: n.csv, id: id, where: {Private: ['no', (blank)]}, set: in, properties: {dc:description: note, dc:relation: see}}"
	marked := func(cell string) string {
		return sheet("id\na", keys, "") + "-- n.csv --\nid,note,see,in,Private\na,Framed,,,\na,Secret gift,http://x.example/Secret,Secret," + cell + "\n"
	}
	s := publish(t, marked("yes"))
	for range 2 {
		s.night(marked(""))
		s.hasValues("dc:description", ":a Framed")
		s.neverShows("Secret", "urn:oaisnap", "#row-")
	}
	for _, cell := range []string{"no", ""} {
		s.night(marked(cell))
		s.hasValues("dc:description", ":a Framed\n:a Secret gift")
	}
}

func TestADefaultThatTestsAColumnOnRightsAnswersItsWords(t *testing.T) {
	const rows = "id,Copyright,Licence\na,Expired,\nb,Estate,\nc,Expired,Ask the donor\nd,,"
	for words, want := range map[string]string{"Expired": ":a -> " + markIRI, "'*'": ""} {
		rule := "mapping: {defaults: {edm:rights: '" + markIRI + "', when: {column:Copyright: " + words + "}}}"
		publish(t, sheet(rows, "unpublished: Copyright", rule)).hasValues("edm:rights", want)
	}
}

func TestARowWhoseCellIsEmptiedIsHeldWithAllItsValues(t *testing.T) {
	const keys = "add: {files: f.csv, id: id, where: {Private: ['no', (blank)]}, properties: {edm:hasView: file, dc:description: caption}}"
	marked := func(cell string) string {
		return sheet("id\na", keys, "") + "-- f.csv --\nid,file,caption,Private\na,1.jpg,Front,\na,Secret.jpg,Secret ward," + cell + "\n"
	}
	s := publish(t, marked("yes"))
	s.night(marked(""))
	s.hasValues("dc:description", ":a Front")
	s.neverShows("Secret")
	if held := s.last.Held; len(held) != 1 || len(held[0].Names) != 2 || !strings.HasPrefix(held[0].Names[1], "http://x.example/a#row-") {
		t.Fatalf("%v is held, want the file and the row", held)
	}
	s.holds(":Secret.jpg was-withheld\n" + short(s.last.Held[0].Names[1]) + " was-withheld")
}

func TestAClosedFileStillRestrictsItsRecord(t *testing.T) {
	const keys = "add: {files: f.csv, id: id, set: in, where: {Access: Public}, properties: {edm:isShownBy: file, edm:rights: use, dcterms:accessRights: Access}}"
	const rules = "exclude: {sets: Staff}\nmapping: {defaults: {edm:rights: '" + markIRI + "'}}"
	s := publish(t, sheet("id\na\nb\nc\nd\ne", keys, rules)+`-- f.csv --
id,file,Access,use,in,Embargoed
a,a.jpg,Closed,,,
b,b.jpg,Closed,In Copyright,,
c,c.jpg,Closed,,Staff,
d,d.jpg,Closed,,,yes
e,e.jpg,Public,,Staff,
`)
	s.hasValues("edm:rights", ":a -> "+markIRI+"\n:b -> "+inCIRI)
	s.neverShows(".jpg")
}

func TestAPartIsNotOpenedByAnotherUnlistedColumn(t *testing.T) {
	const rows = "id,in,Private,Access note\na,,,\nbox,,yes,\nleaf,box,,Ask at desk"
	publish(t, sheet(rows, "parent: in", "open: {column:(others): 'column Access note: Ask at desk'}")).hasHeaders(":a")
}

func TestTheMainTablesThumbnailGoesWithAClosedMainFile(t *testing.T) {
	const keys = "properties: {dc:title: id, edm:object: '{id}.png'}, " +
		"add: {files: f.csv, id: id, order: rank, where: {Access: Public}, properties: {edm:isShownBy: file, edm:object: small}}"
	s := publish(t, tables(keys, "")+"-- o.csv --\nid\na\n-- f.csv --\nid,file,small,rank,Access\na,1.jpg,1.png,1,Closed\na,2.jpg,2.png,2,Public\n")
	s.neverShows("a.png", "1.png")
}

func TestAFilterKeepsBackThoughItsFileIsAddedAgainForOtherRows(t *testing.T) {
	const keys = "add: [{files: p.csv, id: id, where: {Role: Artist, Anonymous: ['no', (blank)]}, properties: {dc:creator: Name}}, " +
		"{files: p.csv, id: id, where: {Role: Printer}, properties: {dc:contributor: Name}}]"
	marked := func(cell string) string {
		return sheet("id\na", keys, "") + "-- p.csv --\nid,Name,Role,Anonymous\na,Cy,Printer,\na,Secret,Artist," + cell + "\n"
	}
	s := publish(t, marked("yes"))
	s.night(marked(""))
	s.neverShows("Secret")
}

func TestAColumnsOpenWordOpensNoMarking(t *testing.T) {
	const keys = "unpublished: Publish, properties: {dc:title: id, dcterms:accessRights: Restricted}"
	publish(t, tables(keys, "exclude: {unless: {column:Publish: 'yes'}}")+"-- o.csv --\nid,Publish,Restricted\na,yes,\nb,yes,yes\n").hasHeaders(":a")
}

func TestARowWithAnEmptyCellIsHiddenOnlyForItsOwnSake(t *testing.T) {
	const keys = "add: {files: f.csv, id: id, where: {Role: Artist, Private: ['no', (blank)]}, properties: {edm:isShownBy: file, dc:creator: by}}"
	const rows = "-- f.csv --\nid,file,by,Role,Private\na,1.jpg,Ida,Artist,\nb,,Bob,Artist,\nb,,Bob,Donor,yes\n"
	s := publish(t, sheet("id\na\nb", keys, "mapping: {drop: {properties: edm:isShownBy, when: {dc:title: a}}}")+rows)
	s.hasValues("dc:creator", ":a Ida\n:b Bob")
}

func TestAnUnlistedColumnIsNotLostWhenItsLastClosedCellOpens(t *testing.T) {
	s := publish(t, sheet("id,Status\na,Published\nb,Draft", "", ""))
	s.night(sheet("id,Status\na,Published\nb,Published\nc,Published", "", ""))
	s.hasHeaders(":a\n:c")
}

func TestAClosedRowsWordsOnRightsGrantNothing(t *testing.T) {
	const keys = "properties: {dc:title: id, dc:rights: use}, add: {files: n.csv, id: id, where: {Public: 'yes'}, properties: {dc:rights: use}}"
	const files = `
-- o.csv --
id,use
a,
b,Free
c,Free
d,Free
-- n.csv --
id,use,Public
a,Free,no
c,Free,no
d,Ask first,no
`
	s := publish(t, tables(keys, "mapping: {defaults: {edm:rights: '"+byIRI+"', when: {dc:rights: Free}}}")+files)
	s.hasValues("edm:rights", ":b -> "+byIRI+"\n:c -> "+byIRI)
	feedSite(t, tables(keys, "feeds: {hub: {when: {dc:rights: Free}}}")+files).hubHas("b c d")
}

func TestAClosedPageTakesTheManifestWithIt(t *testing.T) {
	const keys = "add: {files: f.csv, id: id, order: rank, where: {Private: 'no'}, properties: {edm:isShownBy: file}}"
	const iiif = `mapping: {iiif: {match: '/(\w+)\.tif$', service: 'http://x.example/$1', manifest: 'http://x.example/{main}/secret.json'}}`
	publish(t, sheet("id\na", keys, iiif)+"-- f.csv --\nid,file,rank,Private\na,1.tif,1,no\na,2.tif,2,yes\n").neverShows("secret")
}

func TestAFileHasTheRightsOfItsRow(t *testing.T) {
	const keys = "properties: {dc:title: id, edm:rights: use}, add: {files: f.csv, id: id, properties: {edm:isShownBy: file, dc:rights: use}}"
	publish(t, statementNames.Replace(tables(keys, "")+"-- o.csv --\nid,use\na,%BY\n-- f.csv --\nid,file,use\na,1.jpg,\na,2.jpg,%InC\n")).hasInCopyright(":2.jpg")
}

func TestOneFilesLicenceDoesNotCoverTheOthers(t *testing.T) {
	const rows = "-- f.csv --\nid,file,use\na,1.jpg,%BY\na,2.jpg,© J Smith\nb,3.jpg,%BY\nc,4.jpg,%BY\nc,5.jpg,\n"
	for _, c := range []struct{ property, fallback, want string }{
		{"edm:rights", "", ":b -> %BY\n:c -> %BY"},
		{"dcterms:license", "", ":b -> %BY\n:c -> %BY"},
		{"edm:rights", "mapping: {defaults: {edm:rights: '%PDM'}}", ":b -> %BY\n:c -> %BY"},
		{"edm:rights", "mapping: {defaults: {edm:rights: '%InC'}}", ":b -> %BY\n:c -> %InC"},
	} {
		keys := "add: {files: f.csv, id: id, properties: {edm:isShownBy: file, " + c.property + ": use}}"
		s := publish(t, statementNames.Replace(sheet("id\na\nb\nc", keys, c.fallback)+rows))
		s.hasValues("edm:rights", statementNames.Replace(c.want))
		s.treeLacks("own-terms")
	}
}

func TestAClosedRowsWordsCallUpAClosedDefault(t *testing.T) {
	const keys = "add: {files: n.csv, id: id, where: {Public: 'yes'}, properties: {dc:rights: use}}"
	const defaults = "mapping: {defaults: [{edm:rights: '%InC', when: {dc:rights: Ask}}, {edm:rights: '%BY'}]}"
	s := publish(t, statementNames.Replace(sheet("id\na", keys, defaults)+"-- n.csv --\nid,use,Public\na,Ask,no\n"))
	s.hasValues("edm:rights", ":a -> "+inCIRI)
}

func TestAClosedViewLeavesTheThumbnailOfADroppedMainFile(t *testing.T) {
	const keys = "add: {files: f.csv, id: id, order: rank, where: {Private: 'no'}, properties: {edm:isShownBy: file, edm:object: small}}"
	const rows = "-- f.csv --\nid,file,small,rank,Private\na,1.tif,1.png,1,no\na,2.tif,2.png,2,yes\n"
	publish(t, sheet("id\na", keys, "mapping: {drop: edm:isShownBy}")+rows).hasValues("edm:object", ":a -> :1.png")
}

func TestARowThatIsNotSelectedStillClosesItsFile(t *testing.T) {
	const keys = "properties: {dc:title: id, edm:isShownBy: file}, add: {files: f.csv, id: id, where: {Kind: Detail}, properties: {edm:hasView: file}}"
	s := publish(t, tables(keys, "")+"-- o.csv --\nid,file\na,secret.jpg\n-- f.csv --\nid,file,Kind,Private\na,secret.jpg,Main,yes\na,2.jpg,Detail,no\n")
	s.neverShows("secret")
	s.hasValues("edm:hasView", ":a -> :2.jpg")
}

func TestADroppedColumnMayNotFillAnotherProperty(t *testing.T) {
	const keys = "unpublished: Protect, properties: {dc:title: 'Hoard from {Place}', dcterms:spatial: Place}"
	for dropped, isRefused := range map[string]bool{"dcterms:spatial": true, "[dcterms:spatial, dc:title]": false} {
		_, err := input(t, tables(keys, "mapping: {drop: {properties: "+dropped+", when: {column:Protect: 'yes'}}}"))
		if isRefused != (err != nil) || isRefused && !strings.Contains(err.Error(), `"Place" also fills dc:title`) {
			t.Errorf("a drop of %s gives %v", dropped, err)
		}
	}
}

func TestALostSplitPublishesNoNewRowOfAnExcludedSet(t *testing.T) {
	const rows, rule = "id,in\na,Prints\nb,\"Prints, Staff\"\nc,Staff", "exclude: {sets: Staff}"
	s := publish(t, sheet(rows, "set: {from: in, split: ','}", rule))
	s.night(sheet(rows+"\nsecret,\"Maps, Staff\"", "set: in", rule))
	s.neverShows("secret")
}

func TestAHeadingOverAGroupOfColumnsMayCloseARow(t *testing.T) {
	publish(t, sheet("Object,Restrictions,\nid,Reason,Until\na,,\nb,Closed by donor,2050", "", "")).hasHeaders(":a")
}

func TestATitleAboveTheHeaderClosesNoRow(t *testing.T) {
	publish(t, sheet("Private press books,\nname,id\nDraft of a sermon,a", "", "")).hasHeaders(":a")
}

func TestARowKeepsItsOwnLicenceBesideAFilesCredit(t *testing.T) {
	const keys = "properties: {dc:title: id, edm:rights: use}, add: {files: f.csv, id: id, properties: {edm:isShownBy: file, dc:rights: use}}"
	const files = "-- o.csv --\nid,use\na,%BY\n-- f.csv --\nid,file,use\na,1.jpg,%BY\na,2.jpg,Photo: J. Smith\n"
	publish(t, statementNames.Replace(tables(keys, "")+files)).hasValues("edm:rights", ":a -> "+byIRI)
}
