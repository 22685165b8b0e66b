package table_test

import (
	"regexp"
	"strings"
	"testing"

	"oaisnap/pkg/report"
	"oaisnap/pkg/source/table"
)

// statements returns those of a sheet with one cell, under a table's further keys and some rules.
func statements(t *testing.T, heading, cell, keys, rules string) string {
	t.Helper()
	c := load(t, "tables: {files: a.csv, base: 'http://x', id: id, "+keys+"}\n"+rules, "a.csv", "id,"+heading+"\n1,"+cell+"\n")
	sink := &lines{}
	if err := table.Read(t.Context(), c.Tables, sink, &report.Tally{}); err != nil {
		t.Fatal(err)
	}
	return strings.Join(sink.all, "\n")
}

// holding fits the statement by which a column that no rule names holds its row.
var holding = regexp.MustCompile(`column:\(others\)/[^\n]* column `)

func TestOnlyAMarkingOrARuleHeedsAColumn(t *testing.T) {
	for _, c := range []struct {
		heading, cell, keys, rules string
		holds                      bool
	}{
		{"Access", "Restricted", "properties: {dc:rights: Access}", "", true},
		{"Embargo", "2050-01-01", "properties: {dcterms:available: Embargo}", "", true},
		{"Visibility", "Restricted", "set: Visibility", "", true},
		{"Access", "Restricted", "properties: {dcterms:accessRights: {from: Access, match: Public}}", "", true},
		{"Access", "Restricted", "properties: {dcterms:accessRights: Access}", "", false},
		{"Access", "Restricted", "properties: {schema:conditionsOfAccess: Access}", "", false},
		{"Access", "Restricted", "properties: {dc:rights: Access}", "exclude: {unless: {dcterms:rights: Public}}", false},
		{"Access", "Restricted", "unpublished: Access", "open: {column:Access: Public}", false},
		{"Use restrictions", "Credit the museum", "properties: {dc:rights: Use restrictions}", "", false},
		{"Use restrictions", "Closed until 2050", "properties: {dc:rights: Use restrictions}", "", true},
		{"Restrictions on access and use", "Sealed", "properties: {dc:rights: Restrictions on access and use}", "", true},
		{"Restrictions on access and use", "None", "properties: {dc:rights: Restrictions on access and use}", "", false},
		{"Clearance", "Restricted", "properties: {dcterms:accessRights: {from: Clearance, match: Public}}", "", true},
		{"Published", "0", "empty: [0]", "", true},
		{"Private", "NULL", "empty: [0, NULL]", "", false},
	} {
		if got := statements(t, c.heading, c.cell, c.keys, c.rules); holding.MatchString(got) != c.holds {
			t.Errorf("%+v gives\n%s", c, got)
		}
	}
}

func TestCellsThatHoldTheirRow(t *testing.T) {
	for holds, cells := range map[bool][]string{
		true: {
			"Status=Embargoed until 2050", "Status=Closed", "Status=Complete; restricted", "Status=Not public", "Status=(Non-public)", "Status=Under embargo",
			"publicationStatus=Draft", "Availability=Restricted", "Access note=Ask first", "accessConditions=Restricted",
			"Conditions governing access=Restricted", "Staff only=Yes", "Closed=Yes", "Not public=Yes", "Hide from web=Yes",
			"Publish to DPLA=No", "Publicly visible=No", "Display online=No", "o:is_public=0", "Private?=x", "Embargo date=2050",
			"Public (Y/N)=N", "Published (Y/N)=N", "Online (yes/no)=no", "Public flag=0", "Public view=N", "Closed (Y/N)=Y", "Draft Y/N=Y",
			"Status code=Closed", "Status 2=Closed", "Status (current)=Closed", "Status=Not for online publication",
			"Selected for deletion from web=Yes", "Publish to DPLA=", "Publish to DPLA=No - donor request", "Publish to DPLA=No.", "Publish to DPLA=not yet", "Unrestricted=no", "Embargo lifted=no",
			"published=f", "Published=0.0", "Online=✗", "Published=Not yet", "Online=No - donor objects", "Publish to DPLA=F", "Public access=No",
			"WEBINCLUDE=FALSE", "Include in Web Export=No", "status=0", "eprint_status=deletion", "documents.security=staffonly", "Publish image=no",
			"Don't publish=Yes", "Don’t publish image=Yes", "No publish=Yes", "Never publish=Yes", "No public=Yes", "Remove from web=Yes",
			"Withheld from web=Yes", "Withheld=Yes", "Do not display=Yes", "Takedown=Yes", "Sensitivity=High", "Show on website=No",
			"Web opt-out=Yes", "Publish never=Yes", "Publish or not=No", "Do not hide=No", "Unrestricted (Y/N)=N", "Embargo removed=No",
			"Closed to public=Yes", "Closed record=Yes", "Keep offline=Yes", "Unsuitable for web=Yes", "Unsuitable for web=No", "Off limits to public=Yes",
			"Publish (N = restricted)=N", "Published (Y/N)=", "Sensitivity checked=No", "Restrictions checked=No", `Status="Complete, restricted until 2050"`, "Sensitivity checked=Pending", `Status="Complete, restricted"`, "Published=1910; withdrawn",
			"Hide from=Public", "Restricted from=public", "Hidden for=Public", "Do not show to=Public", "Exclude from (audience)=Public",
		},
		false: {
			"Status=Complete", "Status=International loan", "State=NO", "Staff only=No", "Not public=No", "Publish to DPLA=Yes",
			"Published=", "Caption for web=", "Access note=Open", "Access URL=http://x/1", "subjectAccessPoints=Private schools",
			"Accession number=1", "Public domain=No", "On display=No", "Closed captions=Yes", "Published=1910",
			"Date published=none", "Publisher=Private press", "Private notes=Cracked",
			"Permission to publish=Yes", "Full text online=Yes", "Closed to public=No", "Approved for web=Yes", "OK to show on website=Yes", "Caption for web=A view of the harbour",
			"Public (Y/N)=Y", "Unrestricted=yes", "Published=n.d.", "Published (year)=1910", "Status=Not on display",
			"Cat. no. in publication=12", "Accession no. (web)=1990.2", "Removed from display=2019", "Published=No. 12", "Published=Not after 1850",
			"Published=No date", "Published=F. Warne", "Published=Nottingham", "Public access=Yes", "Private=f", "status=1",
			"Don't publish=No", "Remove from web=", "Show on website=Yes", "Online (yes/no)=yes", "Publish Yes/No/Maybe=Yes",
			"Not on display=Yes", "Light sensitivity=High", "No. of copies published=300", "Publication no.=7", "Signed off for web=Yes",
			"Web URL (do not edit)=http://x/1", "Publisher not known=Yes", "Not restricted=Yes", "Hide from=", "Hide from=None", "Restricted to=Public", "Private=Public", "Sensitivity checked=Yes", `Published="London, Private Press"`,
		},
	} {
		for _, c := range cells {
			heading, cell, _ := strings.Cut(c, "=")
			if got := statements(t, heading, cell, "", ""); holding.MatchString(got) != holds {
				t.Errorf("%s gives %q", c, got)
			}
		}
	}
}

func TestHeadingsThatSpeakOfRights(t *testing.T) {
	for speaks, headings := range map[bool][]string{
		true: {
			"reproductionConditions", "Conditions governing reproduction", "Use and reproduction", "terms_of_use", "Re-use terms",
			"Reuse", "Usage", "ImageRightsStatement", "rightsHolder", "©", "Rights and access", "Is Public Domain", "Copyrighted",
		},
		false: {"Reproduction number", "Condition", "Playwrights", "Subject terms", "Access rights"},
	} {
		for _, heading := range headings {
			if got := statements(t, heading, "All rights reserved", "", ""); strings.Contains(got, "dc:rights All") != speaks {
				t.Errorf("%s gives %q", heading, got)
			}
		}
	}
}

func TestAFaultyCellAboutAccessStopsTheBuild(t *testing.T) {
	book := workbook(t, merging("B2", "C2"), []any{"id", "Notes", "Private"}, []any{1, "Private, at the donor's wish"})
	if _, err := read(t, "properties: {dc:identifier: id}", "a.xlsx", book); err == nil || !strings.Contains(err.Error(), "merged") {
		t.Errorf("got %v", err)
	}
}

func TestAnAddedRowThatJustMissesItsIDStopsTheBuild(t *testing.T) {
	const keys = "properties: {dc:identifier: id}, add: {files: b.csv, id: id, properties: {dcterms:accessRights: Access}}"
	_, err := read(t, keys, "a.csv", "id\n3\n", "b.csv", "id,Access\n03,Restricted\n")
	if err == nil || !strings.Contains(err.Error(), `no row has the id "03", but one has "3"`) {
		t.Errorf("got %v", err)
	}
}

func TestWordsThatQualifyALicenceStayWithIt(t *testing.T) {
	const keys = "properties: {dc:rights: {from: Terms, split: ';'}}"
	expect(t, "1 dc:rights In Copyright; text only\n2 dc:rights Copyright Not Evaluated\n2 dc:rights In Copyright", keys,
		"a.csv", "id,Terms\n1,In Copyright; text only\n2,In Copyright; Copyright Not Evaluated\n")
}

func TestARestrictingRowIsFoundByItsIRIAndMayNotBeMistyped(t *testing.T) {
	const keys = "properties: {dc:identifier: id}, add: {files: b.csv, id: id}"
	for own, added := range map[string]string{"1975.10": "1975.1", "MS-05": "MS-5", "MS 5": "MS  5"} {
		_, err := read(t, keys, "a.csv", "id\n"+own+"\n", "b.csv", "id,Access\n"+added+",Restricted\n")
		if err == nil || !strings.Contains(err.Error(), "write both the same way") {
			t.Errorf("%s for %s gives %v", added, own, err)
		}
	}
	if got, err := read(t, keys, "a.csv", "id\n2\n", "b.csv", "id,Access\nhttp://x/2,Restricted\n"); err != nil || !holding.MatchString(got) {
		t.Errorf("got %v and %s", err, got)
	}
}

func TestAFilterOnRowsThatAddNothingOpensNothing(t *testing.T) {
	const keys = "properties: {dc:identifier: id}, add: {files: b.csv, id: id, where: {Access: public}}"
	if got, err := read(t, keys, "a.csv", "id\n2\n", "b.csv", "id,Access\n2,Restricted\n"); err != nil || !holding.MatchString(got) {
		t.Errorf("got %v and %s", err, got)
	}
}

func TestAShortRowMayNotLoseWhatClosesIt(t *testing.T) {
	for text, stops := range map[string]bool{
		"id,title,note,Private\n1,A,a,no\n2,B,yes\n3,C,c,no\n":                      true,
		"id\ttitle\tnote\tPrivate\n1\tA\ta\tno\n2\tB\tone\ntwo\tyes\n3\tC\tc\tno\n": true,
		"id,title,note,Private\n1\n2,B,b\n3,C,c,yes\n":                              false,
		"id,title,Framed,Private\n1,A,yes\n2,B,no,yes\n":                            false,
	} {
		if _, err := read(t, "properties: {dc:title: title}", "a.csv", text); (err != nil) != stops {
			t.Errorf("%q gives %v", text, err)
		}
	}
}

func TestNoRowAndNoHeadingOnAccessIsLostAboveTheHeader(t *testing.T) {
	const keys = "properties: {dc:title: title}"
	if _, err := read(t, keys, "a.csv", "A2,Two\nid,title\nM1,One\n"); err == nil || !strings.Contains(err.Error(), "row 1: this row stands above the header") {
		t.Errorf("got %v", err)
	}
	if got, err := read(t, keys, "a.csv", ",,Private,\nid,title,,date\n1,One,yes,1900\n"); err != nil || !holding.MatchString(got) {
		t.Errorf("got %v and %s", err, got)
	}
}

func TestARightsHeadingMayStandARowHigher(t *testing.T) {
	expect(t, "1 dc:rights In Copyright", "", "a.csv", ",Copyright,Dates\nid,,made\n1,In Copyright,1990\n")
}

func TestAShortRowMayNotLoseWhatAMarkingOrRightsWouldGet(t *testing.T) {
	for _, c := range []struct {
		property, rows string
		stops          bool
	}{
		{"dcterms:accessRights", "1,none,Cleared\n2,Restricted\n", true},
		{"dcterms:accessRights", "1,a,Sealed\n2,Sealed\n", true},
		{"dcterms:accessRights", "1,a,Cleared\n2,b\n", false},
		{"dc:rights", "1,a,\n2,In Copyright\n", true},
		{"dc:rights", "1,a,\n2,© Ida Marsh\n", true},
		{"dc:rights", "1,a,\n2,A march for civil rights\n", false},
		{"dc:subject", "1,a,Maps\n2,Restricted\n", false},
	} {
		if _, err := read(t, "properties: {"+c.property+": Last}", "a.csv", "id,note,Last\n"+c.rows); (err != nil) != c.stops {
			t.Errorf("%+v gives %v", c, err)
		}
	}
}

func TestASemicolonThatEndsAnEntityPartsNoValues(t *testing.T) {
	expect(t, "1 dc:rights In Copyright\n1 dc:subject Caf&eacute;s &amp; R&D", "properties: {dc:subject: {from: s, split: ';'}, dc:rights: r}",
		"a.csv", "id,s,r\n1,Caf&eacute;s &amp; R&D;,In Copyright\n")
}

func TestAShortRowMayNotLoseAnythingThatRestrictsIt(t *testing.T) {
	const sets = "exclude: {sets: Staff papers}"
	for _, c := range []struct {
		keys, rules, rows string
		stops             bool
	}{
		{"parent: In", "", "id,note,In\n2,s1\ns1,a,\n", true},
		{"parent: In", "", "id,note,In\ns1,a,\n2,b\n3,3\n4\n", false},
		{"set: In", sets, "id,note,In\n1,Staff papers\n", true},
		{"set: In", sets, "id,note,In\n1,a,Maps\n2,Maps\n", false},
		{"", "", "id,note,Embargo\n1,2950-01-01\n", true},
		{"", "", "id,date,Embargo\n1,1900,2950-01-01\n2,1950-01-01\n", false},
		{"", "", "id,note,Access\n1,Ask the donor\n2,a,Ask the donor\n", true},
		{"", "", "id,State,Private\n1,Ohio,no\n2,yes\n", true},
		{"", "", "id,State,Private\n1,Ohio,yes\n2,Iowa\n", false},
		{"", "", "id,Public,Private\n1,yes\n2,no\n", false},
		{"", "", "id,title,Hide from,Public\n1,A,,yes\n2,B,no\n", false},
	} {
		configured := load(t, "tables: {files: a.csv, base: 'http://x', id: id, "+c.keys+"}\n"+c.rules, "a.csv", c.rows)
		err := table.Read(t.Context(), configured.Tables, nowhere{}, &report.Tally{})
		if (err != nil) != c.stops || c.stops && !strings.Contains(err.Error(), "the row is short") {
			t.Errorf("%+v gives %v", c, err)
		}
	}
}

func TestALastRowMayNotBeCutBeforeWhatClosesIt(t *testing.T) {
	for text, stops := range map[string]bool{
		"id,title,note,Private\n1,A\n2,B,b":     true,
		"id,title,note,Private\n1,A\n2,B,b\n":   false,
		"id,title,note,Private\n1,A\n2,B,b,yes": false,
		"id,title,Private,note\n1,A\n2,B,no":    false,
	} {
		_, err := read(t, "properties: {dc:title: title}", "a.csv", text)
		if (err != nil) != stops || stops && !strings.Contains(err.Error(), "row 3, column D (Private): the file ends") {
			t.Errorf("%q gives %v", text, err)
		}
	}
}
