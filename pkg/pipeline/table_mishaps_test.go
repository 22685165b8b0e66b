package pipeline_test

import (
	"strings"
	"testing"
)

// These tests have sheets as people really keep them, or as one slip leaves them.

func TestToOpenOneSymbolOpensNoOther(t *testing.T) {
	const rows = "id,Private\na,-\nb,✓\nc,*"
	publish(t, sheet(rows, "", "open: {'column:(others)': 'column Private: - [U+002D]'}")).hasHeaders(":a")
	publish(t, sheet("id,Publish\na,✔️\nb,✖️", "unpublished: Publish", "exclude: {unless: {column:Publish: ✔️}}")).hasHeaders(":a")
}

func TestANoteUnderATableIsNoRecord(t *testing.T) {
	const rows = "id,Private,Notes\nMS 1,no,\nMS 2,yes,A gift"
	s := publish(t, sheet(rows, "", ""))
	s.refuses(sheet(rows+"\nNote: MS 2 is closed for the donor,,", "", ""), "row 4, column A (id): this looks like a note")
	s.refuses(sheet(rows+"\nof which nobody may hear,by letter", "", ""), "this looks like a note")
	s.refuses(sheet(rows+"\nLast updated 5 March 2024,,", "", ""), "this looks like a note")
	s.refuses(sheet("id,Notes\nMS 12 box 3 folder 4,A gift\nDonor asks that nobody be told,", "", ""), "this looks like a note")
	publish(t, sheet("id,Notes,More\nMS Eng misc c 12,A gift\nMS Eng misc c 13,A loan", "", ""))
	s.anyNight(sheet(rows+"\nMS 3 a,,", "", ""))
	s.hasHeaders(":MS%201\n:MS%203%20a\n:open")
}

func TestAListThatIsSortedWithItsHeaderStopsTheBuild(t *testing.T) {
	listing := func(rows string) string {
		return sheet("id\nMS 1\nP2\nP3", "add: {files: r.csv, id: id}", "") + "-- r.csv --\n" + rows + "\n"
	}
	s := publish(t, listing("List,of restrictions\nid,Restricted\nP2,yes"))
	s.refuses(listing("MS 1,yes\nid,Restricted\nP2,yes"), "r.csv, row 1: this row stands above the header")
	s.refuses(listing("P2,yes\nid,Restricted"), "r.csv, row 1: this row stands above the header")
}

func TestAShortRowPublishesNoUnmappedCell(t *testing.T) {
	files := tables("properties: {dc:title: Title, dc:description: About}", "") + "-- o.csv --\nid,Title,About,Donor\na,Mill,Old,\nb,Ford,New,Roe\n"
	publish(t, files).refuses(strings.Replace(files, "Ford,New", "Ford New", 1), "row 3, column C (About): the row is short")
}

func TestACellWithCommasDoesNotDecideTheSeparator(t *testing.T) {
	publish(t, sheet("a\tMill\tRoe\nb\tLee, Roe, and Poe\tDoe", "headings: [id, Title, Donor]", "")).hasHeaders(":a\n:b")
}

func TestAnUntickedFileIsClosedInARowThatIsNotSelected(t *testing.T) {
	const keys = "properties: {dc:title: id, edm:isShownBy: File}, add: {files: m.csv, id: id, where: {Type: detail}, properties: {edm:hasView: File}}"
	const rows = "-- o.csv --\nid,File\na,secret.jpg\n-- m.csv --\nid,File,Type,Public\na,2.jpg,detail,yes\na,secret.jpg,main,\n"
	publish(t, tables(keys, "")+rows).neverShows("secret")
}

func TestRulesReadEachLineOfACell(t *testing.T) {
	const rows = "id,Topic\na,Maps\nb,Staff papers\nc,\"Maps\nStaff papers\""
	publish(t, sheet(rows, "set: Topic", "exclude: {sets: Staff papers}")).hasHeaders(":a maps")
	publish(t, sheet(rows, "unpublished: Topic", "exclude: {values: {column:Topic: Staff papers}}")).hasHeaders(":a")
}

func TestASecondTypeGrantsNothing(t *testing.T) {
	const rules = "mapping: {defaults: {edm:rights: '" + byIRI + "', when: {edm:type: IMAGE}}}"
	s := publish(t, tables("properties: {dc:title: id, edm:type: Type}", rules)+"-- o.csv --\nid,Type\na,Image\nb,Sound;Image\n")
	s.hasValues("edm:rights", ":a -> "+byIRI)
}

func TestADatedFileNameHoldsNoNewRow(t *testing.T) {
	const settings = "-- oaisnap.yaml --\ntables: {files: '*.csv', base: 'http://x.example/', id: id, properties: {dc:title: id}}\n"
	const other = settings + "-- p.csv --\nid,Status\np,Catalogued\n"
	s := feedSite(t, other+"-- 1.csv --\nid,Status\na,Draft\n")
	s.anyNight(other + "-- 2.csv --\nid,Status\na,Catalogued\nnew,Catalogued\n")
	s.hasHeaders(":new\n:open\n:p")
}

func TestAHeaderOfTwoRowsRestrictsAsOneOfOneDoes(t *testing.T) {
	publish(t, sheet(",Embargo,\nid,Until,Reason\na,,\nb,2999-01-01,Donor", "", "")).hasHeaders(":a")
	feedSite(t, sheet(",Object,Restrictions,\nid,Name,Public,Print\na,x,,\nb,y,yes,\nc,z,no,", "", "")).hasHeaders(":open")
	const open = "mapping: {defaults: {edm:rights: '" + byIRI + "'}}"
	const rows = ",\nid,Name,State,Who\na,x,,\nb,y,Protected,Doe"
	for _, heading := range []string{"Copyright", "Copyright (2024 review)", "Copyright 2024", "Rights 1"} {
		publish(t, sheet(",Object,"+heading+rows, "", open)).hasValues("edm:rights", ":a -> "+byIRI)
	}
}

func TestATickedAddedRowDoesNotSpeakForAnUntickedOne(t *testing.T) {
	const keys = "add: {files: m.csv, id: id, unpublished: Public, properties: {edm:hasView: File}}"
	const media = "-- m.csv --\nid,File,Public\na,1.jpg,yes\nb,2.jpg,yes\nb,3.jpg,\n"
	publish(t, sheet("id\na\nb", keys, "exclude: {unless: {column:Public: 'yes'}}")+media).hasHeaders(":a")
}

func TestAnEmojiBeforeAWordDoesNotHideItFromARule(t *testing.T) {
	publish(t, sheet("id,Flag\na,\nb,⚠️ Sacred\nc,⚠️ ❗️ Sacred\nd,ℹ️ Sacred\ne,1️⃣ Sacred\nf,⚠\uFE0E Sacred", "unpublished: Flag", "exclude: {values: {column:Flag: Sacred}}")).hasHeaders(":a")
}
