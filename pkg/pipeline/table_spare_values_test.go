package pipeline_test

import "testing"

func TestAFallbackThumbnailGoesWithItsRow(t *testing.T) {
	const keys = "properties: {dc:title: id, edm:isShownBy: File, edm:hasView: View, edm:object: [Small, Thumb]}"
	publish(t, tables(keys, "")+"-- o.csv --\nid,Private,File,View,Small,Thumb\na,yes,a.jpg,,a-small.jpg,secret.jpg\nb,no,b.jpg,secret.jpg,,\n").neverShows("secret")
}

func TestRulesSeeValuesThatAPropertyHasNoRoomFor(t *testing.T) {
	const keys = "properties: {dc:title: id, edm:dataProvider: {from: Owner, split: ';'}}"
	publish(t, tables(keys, "exclude: {values: {edm:dataProvider: Lender}}")+"-- o.csv --\nid,Owner\na,Lender\nb,Museum; Lender\nc,Museum\n").hasHeaders(":c")
}

func TestRulesSeeEachTypeThatACellNames(t *testing.T) {
	const keys = "properties: {dc:title: id, edm:type: Type}"
	publish(t, tables(keys, "exclude: {values: {edm:type: SOUND}}")+"-- o.csv --\nid,Type\na,Sound\nb,Text; Sound\nc,Text\n").hasHeaders(":c")
}

func TestAColumnLostFromOneOfSeveralFilesHoldsNewRows(t *testing.T) {
	const conf = "-- oaisnap.yaml --\ntables: {files: '*.csv', base: 'http://x.example/', id: id, properties: {dc:title: id}}\n-- p.csv --\nid,Private\np,no\n"
	s := feedSite(t, conf+"-- o.csv --\nid,Private\na,yes\nb,no\n")
	s.anyNight(conf + "-- o.csv --\nid\na\nb\nnew\n")
	s.hasHeaders(":b\n:open\n:p")
}

func TestAWiderHeadingGivesItsColumnsTheirSense(t *testing.T) {
	publish(t, sheet(",Object,Restricted,\nid,Name,Donor,Legal\na,x,Yes,\nb,y,No,No\nc,z,,x", "", "")).hasHeaders(":b")
	publish(t, sheet(",Object,Publish,\nid,Name,Site,DPLA\na,x,No,No\nb,y,Yes,Yes", "", "")).hasHeaders(":b")
}

func TestAClosedWordCountsOnAnyLineOfACell(t *testing.T) {
	publish(t, sheet("id,Status\na,\"Complete\nRestricted\"\nb,Complete", "", "")).hasHeaders(":b")
}
