package pipeline_test

import "testing"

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
