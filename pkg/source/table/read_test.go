package table_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"oaisnap/internal/testing/sample"
	"oaisnap/pkg/config"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/report"
	"oaisnap/pkg/source/edmgraph"
	"oaisnap/pkg/source/rdf"
	"oaisnap/pkg/source/table"
)

// lines is a sink that writes a line for each statement, with a sequence's members in
// place of its label. It leaves out what every row has.
type lines struct {
	all     []string
	members map[string][]string
}

func (l *lines) Begin(string) {}

func (l *lines) Add(q *rdf.Quad) error {
	subject, predicate, object := string(q.Subject.Value), edm.Compact(string(q.Predicate.Value)), string(q.Object.Value)
	switch {
	case q.Object.Kind == rdf.IRI:
		object = "<" + object + ">"
	case object == edmgraph.Unmarked:
		object = "(unmarked)"
	case len(q.Object.Lang) > 0:
		object += "@" + string(q.Object.Lang)
	}
	switch {
	case q.Subject.Kind == rdf.Blank:
		l.members[subject] = append(l.members[subject], object)
	case predicate != "rdf:type" && predicate != "edm:aggregatedCHO" && predicate != edmgraph.Origin && !strings.HasSuffix(predicate, "/identifier"):
		predicate, _ = rdf.CutUnpublished(predicate)
		predicate = edm.Compact(predicate)
		l.all = append(l.all, strings.TrimPrefix(subject, "http://x/")+" "+predicate+" "+object)
	}
	return nil
}

// load writes some files, given as names and texts in turn, and a configuration of one table.
func load(t testing.TB, configuration string, files ...string) *config.Config {
	t.Helper()
	dir := t.TempDir()
	for file := range slices.Chunk(append(files, config.Name, configuration), 2) {
		if err := os.WriteFile(filepath.Join(dir, file[0]), []byte(file[1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	c, err := config.Load(filepath.Join(dir, config.Name))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// read returns the statements and then the problems of a table with more keys, each sorted, a line each.
func read(t *testing.T, keys string, files ...string) (string, error) {
	t.Helper()
	c := load(t, "tables: {files: 'a.*', base: 'http://x', id: id, "+keys+"}", files...)
	sink, tally := &lines{members: map[string][]string{}}, &report.Tally{KeepAll: true}
	err := table.Read(t.Context(), c.Tables, sink, tally)
	for i, line := range sink.all {
		label := line[strings.LastIndex(line, " ")+1:]
		if members := sink.members[label]; members != nil {
			sink.all[i] = strings.TrimSuffix(line, label) + "(" + strings.Join(members, ", ") + ")"
		}
	}
	slices.Sort(sink.all)
	for place, p := range tally.All {
		sink.all = append(sink.all, fmt.Sprintf("%s: %s %s", filepath.Base(place), p.Kind.Name, p.Value))
	}
	return strings.Join(sink.all, "\n"), err
}

func expect(t *testing.T, want, keys string, files ...string) {
	t.Helper()
	if got, err := read(t, keys, files...); err != nil || got != strings.TrimSpace(want) {
		t.Errorf("got %v and\n%s\nwant\n%s", err, got, want)
	}
}

// workbook returns an xlsx file with some rows in Sheet1.
func workbook(t *testing.T, change func(*excelize.File) error, rows ...[]any) string {
	t.Helper()
	book := excelize.NewFile()
	for i, row := range rows {
		if err := book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row); err != nil {
			t.Fatal(err)
		}
	}
	if change != nil {
		if err := change(book); err != nil {
			t.Fatal(err)
		}
	}
	file, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func TestSavedAgainItIsTheSame(t *testing.T) {
	const keys = "dates: month-first, properties: {dc:title: title, dc:date: date}"
	const plain = "id,title,donor,date\n1,\"Café, \"\"Noir\"\"\nby night\",Ann,3/4/1905\n2.5,5\" x 7\"; b,,\n"
	const want = "1 dc:date 1905-03-04\n1 dc:title Café, \"Noir\"\nby night\n2.5 dc:title 5\" x 7\"; b"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	for name, text := range map[string]string{
		"plain":       plain,
		"mark":        "\uFEFF" + plain,
		"UTF-16":      utf16,
		"CRLF":        strings.ReplaceAll(plain, "\n", "\r\n"),
		"CR":          strings.ReplaceAll(plain, "\n", "\r"),
		"title":       "Our \"best\" things\nid\n,,,\n" + plain,
		"empty rows":  plain + "\n,,,\n  \n",
		"headings":    strings.Replace(plain, "id,title", " ID ,TITLE\u00a0", 1),
		"two headers": plain + "id,title,donor,date\n",
		"floats":      strings.Replace(plain, "\n1,", "\n1.0,", 1),
		"short rows":  strings.Replace(plain, "b,,", "b", 1),
		"semicolons":  "sep=;\ndate;title;id\n;\"5\"\" x 7\"\"; b\";2.5\n1905-03-04;\"Café, \"\"Noir\"\"\nby night\";1",
		"tabs":        "id\tdate\ttitle\n2.5\t\t5\" x 7\"; b\n1\t4 March 1905\t\"Café, \"\"Noir\"\"\nby night\"\n",
	} {
		t.Run(name, func(t *testing.T) { expect(t, want, keys, "a.csv", text) })
	}

	latin, _ := charmap.Windows1252.NewEncoder().String(plain)
	expect(t, want, "encoding: windows-1252, "+keys, "a.csv", latin)
	expect(t, want, "encoding: windows-1252, "+keys, "a.csv", "\uFEFF"+plain)
	expect(t, want, keys, "~$a.xlsx", "locked", "a.xlsx", workbook(t, nil,
		[]any{"Our things"}, nil, []any{"Title", "ID", "date"},
		[]any{"Café, \"Noir\"\nby night", 1, time.Date(1905, 3, 4, 0, 0, 0, 0, time.UTC)}, []any{`5" x 7"; b`, 2.5}))
	expect(t, `1 dc:title "Hello" she said`, "properties: {dc:title: title}", "a.txt", "id\ttitle\n1\t\"Hello\" she said\n")
}

// The file is read in pieces, and some end between a CR and its LF.
func TestLineEndsInALongFile(t *testing.T) {
	text := "id,title\n"
	for i := range 5000 {
		text += fmt.Sprintf("%d,\"a\nb\"\n", i)
	}
	want, _ := read(t, "properties: {dc:title: title}", "a.csv", text)
	expect(t, want, "properties: {dc:title: title}", "a.csv", strings.ReplaceAll(text, "\n", "\r\n"))
}

func TestCellsOfAWorkbook(t *testing.T) {
	for _, c := range []struct {
		value  any
		number int
		format string
		want   string
	}{
		{44481, 14, "", "2021-10-12"},
		{44481, 15, "", "2021-10-12"},
		{44481.5, 22, "", "2021-10-12"},
		{44481, 17, "", "2021-10"},
		{44481, 0, `[$-409]d\ mmm\ yy;@`, "2021-10-12"},
		{44481, 0, "mmmm yyyy", "2021-10"},
		{44481, 0, "yyyy", "2021"},
		{12, 0, "00000", "00012"},
		{12, 0, `0" days"`, "12 days"},
		{1961.1, 2, "", "1961.10"},
		{1961.1010000000001, 0, "", "1961.101"},
		{123456789012, 0, "", "123456789012"},
	} {
		expect(t, "1 dc:title "+c.want, "properties: {dc:title: title}", "a.xlsx", workbook(t, func(book *excelize.File) error {
			style := &excelize.Style{NumFmt: c.number}
			if c.format != "" {
				style.CustomNumFmt = &c.format
			}
			number, _ := book.NewStyle(style)
			return book.SetCellStyle("Sheet1", "B2", "B2", number)
		}, []any{"id", "title"}, []any{1, c.value}))
	}

	hide := func(book *excelize.File) error { return book.SetRowVisible("Sheet1", 4, false) }
	expect(t, "1 dc:title A\n2 dc:title B\n3 dc:title C\na.xlsx, sheet Sheet1, row 4: hidden-row 2", "properties: {dc:title: title}",
		"a.xlsx", workbook(t, hide, []any{"id", "title"}, []any{1, "A"}, nil, []any{2, "B"}, []any{3, "C"}))
}

func TestDates(t *testing.T) {
	for _, c := range []struct{ order, written, want string }{
		{"", "12/10/2021", "12/10/2021\na.csv, row 2: unclear-date 12/10/2021"},
		{"day-first", "12/10/2021", "2021-10-12"},
		{"month-first", "12/10/2021 0:00", "2021-12-10"},
		{"", "13.10.2021", "2021-10-13"},
		{"", "10/10/2021", "2021-10-10"},
		{"month-first", "13/10/2021", "2021-10-13\na.csv, row 2: unclear-date 13/10/2021"},
		{"month-first", "2/30/2021", "2/30/2021\na.csv, row 2: unclear-date 2/30/2021"},
		{"month-first", "3/14/05", "3/14/05\na.csv, row 2: unclear-date 3/14/05"},
		{"", "44481", "44481\na.csv, row 2: unclear-date 44481"},
		{"", "2021/10/2", "2021-10-02"},
		{"", "MARCH 4, 1905", "1905-03-04"},
		{"", "March 1905", "1905-03"},
		{"", "1905-1910", "1905-1910"},
		{"", "1905-06", "1905-06"},
		{"", "about 1900", "about 1900"},
	} {
		expect(t, "1 dcterms:created "+c.want, "properties: {dcterms:created: date}, dates: "+c.order+" ", "a.csv", "id;date\n1;"+c.written)
	}
}

func TestFields(t *testing.T) {
	expect(t, `
a%20b dc:subject (z@en, <http://y/1>, a@en)
a%20b dc:subject <http://y/1>
a%20b dc:subject a@en
a%20b dc:subject z@en
a%20b dcterms:extent 3 x 4 cm
a%20b edm:datasetName Maps
a%20b edm:type VIDEO
a%20b urn:oaisnap:other-cell Fine
a%20b#aggregation edm:isShownAt <http://x/items/a%20b>
a%20b#aggregation edm:isShownBy (<http://x/files/no%20%231.jpg>, <http://y/2.jpg>, <file:C:%5Cstaff%5C3.tif>)
a%20b#aggregation edm:isShownBy <file:C:%5Cstaff%5C3.tif>
a%20b#aggregation edm:isShownBy <http://x/files/no%20%231.jpg>
a%20b#aggregation edm:isShownBy <http://y/2.jpg>
c column:(others)/status column status: Draft
c column:Status Draft
c dc:creator Bell
c dcterms:isPartOf <http://x/a%20b>
c#aggregation edm:isShownAt <http://x/items/a%20b#c>
c#aggregation urn:oaisnap:unshown:http://www.europeana.eu/schemas/edm/isShownAt <http://x/items/c>
column:(others) column:(others)/status (unmarked)`,
		`parent: whole, set: set, empty: [NULL], unpublished: {from: Status, empty: fine}, properties: {
			dc:subject: {from: tags, split: '|', language: en}, dcterms:extent: '{h} x {w} cm', edm:type: type,
			dc:creator: {from: who, split: "\n", match: '^by (.+)'},
			edm:isShownBy: {from: 'files/{file}', split: ';'}, edm:isShownAt: ['/items/{whole}#{id}', 'items/{id}']}`,
		"a.csv", `id,whole,set,status,tags,h,w,type,who,file,secret
a b,,Maps,Fine,z | http://y/1 ||a,3,4,Image;MovingImage,,no #1.jpg; http://y/2.jpg;C:\staff\3.tif,#REF!
c,a b,null,Draft,,3,NULL,,"from Ann
by Bell",,
`)
}

func TestAddedRowsGoByAColumnOrByValue(t *testing.T) {
	const want = `
1 dc:creator (Abe, Zoe)
1 dc:creator Abe
1 dc:creator Zoe
1#aggregation edm:isShownBy (<http://x/c>, <http://x/b>, <http://x/a>)
1#aggregation edm:isShownBy <http://x/a>
1#aggregation edm:isShownBy <http://x/b>
1#aggregation edm:isShownBy <http://x/c>
people.csv, row 2: unmatched-row 7`
	const keys = `add: [{files: images.csv, headings: [of, file, rank], id: of, order: rank, properties: {edm:isShownBy: file}},
		{files: people.csv, id: of, where: {role: artist}, properties: {dc:creator: name}}]`
	expect(t, want, keys, "a.csv", "id\n1\n", "images.csv", "1,a,\n1,b,10\n1,c,2\n",
		"people.csv", "of,name,role\n7,Eve,Artist\n1,Zoe,Artist\n1,Don,Donor\n1,Abe,Artist\n")
	expect(t, want, keys, "a.csv", "id\n1\n", "images.csv", "1;c;2\n1;a;\n1;b;10\n",
		"people.csv", "of,name,role\n7,Eve,Artist\n1,Abe,Artist\n1,Zoe,Artist\n")
}

func TestDamageStopsTheBuild(t *testing.T) {
	const header = "id,title,status,whole\n"
	twice := func(book *excelize.File) error {
		number, _ := book.NewSheet("Copy")
		return book.CopySheet(0, number)
	}
	cells := []any{"id", "title", "status", "whole"}
	var bomb bytes.Buffer
	packer := zip.NewWriter(&bomb)
	_, _ = packer.CreateRaw(&zip.FileHeader{Name: "xl/worksheets/sheet1.xml", UncompressedSize64: 1 << 30})
	_ = packer.Close()

	for want, files := range map[string][]string{
		`a.csv, row 1: there is no column "status"`:                      {"a.csv", "id,title,whole\n1,A,\n"},
		`a.csv, row 1: there is no column "id"`:                          {"a.csv", "no,title,status,whole\n1,A,,\n"},
		`a.csv, row 1: the columns B and E are both headed "title"`:      {"a.csv", "id,title,status,whole,Title\n1,A,,,B\n"},
		`a.csv, row 4, column A (id): the row has values and no id`:      {"a.csv", header + "1,\"A\nB\",,\n\n,C,,\n"},
		`a.tsv, row 2, column A (id): the id "1" is also that of`:        {"a.csv", header + "1,A,,\n", "a.tsv", header + "1,B,,\n"},
		`a.csv, row 2, column A (id): 1.23E+11 is a long number`:         {"a.csv", header + "1.23E+11,A,,\n"},
		`a.csv, row 2, column E (no heading): the row has more cells`:    {"a.csv", header + "1,A, B,,\n"},
		`a.csv, row 2, column F (no heading): the row has more cells`:    {"a.csv", "id,title,status,whole,,\n1,A,,,,x\n"},
		`a.csv, row 2: a quote opens a cell and does not close it`:       {"a.csv", header + "1,\"A,,\n2,\"B\",,\n"},
		`a.csv, row 3: a quote opens a cell`:                             {"a.csv", header + "1,A,,\n2,5\" high,\"x,\n3,C,,\n"},
		`a.tsv, row 2: a quote opens a cell`:                             {"a.tsv", "id\ttitle\tstatus\twhole\n1\t\"A\t\t\n"},
		`a.csv, row 3: the file ends in the middle of this row`:          {"a.csv", header + "1,A,,\n2,B"},
		`a.csv, row 2, column C (status): #REF! is a spreadsheet's`:      {"a.csv", header + "1,A,#REF!,\n"},
		`a.csv, row 2, column D (whole): no row has the id of this`:      {"a.csv", header + "1,A,,9\n"},
		`a.csv, row 2: this is not UTF-8 text`:                           {"a.csv", header + "1,Caf\xe9,,\n"},
		`a.csv, row 2, column B (title): the cell passes the limit`:      {"a.csv", header + "1," + strings.Repeat("x", 1<<20+1) + ",,\n"},
		`a.csv, row 2: the row passes the limit of 16 MiB`:               {"a.csv", header + "1,\"" + strings.Repeat("x", 17<<20)},
		`a.csv, row 3, column A (id): a row of totals`:                   {"a.csv", header + "1,A,,\nTotal,1,,\n"},
		`a.csv, row 2, column B (title): a quote seems to be left open`:  {"a.csv", header + "1,\"Marsh, Ida,,\n2,B,private,\n\n3,5 x 7\",,\n"},
		`a.tsv, row 2, column C (status): a quote seems`:                 {"a.tsv", "id\ttitle\tstatus\twhole\n1\tA\t\"x\t\n2\tB\tprivate\t7\"\n"},
		`a.csv, row 3: this is a second header`:                          {"a.csv", header + "1,A,,\nid,status,title,whole\n2,private,B,\n"},
		`a.csv has no header`:                                            {"a.csv", ""},
		`there is no such file`:                                          {},
		`a.ods is in a form that is not read`:                            {"a.ods", ""},
		`a.xlsx cannot be read as an xlsx workbook: zip`:                 {"a.xlsx", header},
		`a.xlsx cannot be read as an xlsx workbook: unzip size exceeds`:  {"a.xlsx", bomb.String()},
		`a.xlsx: the sheets "Sheet1" and "Copy" both have the columns`:   {"a.xlsx", workbook(t, twice, cells, []any{1})},
		`a.xlsx, sheet Sheet1, row 2, column B (title): #N/A is a sprea`: {"a.xlsx", workbook(t, nil, cells, []any{1, "#N/A"})},
	} {
		_, err := read(t, "parent: whole, unpublished: status, properties: {dc:title: title}", files...)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %.300v, want %s", err, want)
		}
	}
}

type nowhere struct{}

func (nowhere) Begin(string)        {}
func (nowhere) Add(*rdf.Quad) error { return nil }

func BenchmarkRead(b *testing.B) {
	const rows = sample.Table(10_000)
	for name, write := range map[string]func(io.Writer) error{"a.csv": rows.WriteCSV, "a.xlsx": rows.WriteXLSX} {
		b.Run(name, func(b *testing.B) {
			var file strings.Builder
			if err := write(&file); err != nil {
				b.Fatal(err)
			}
			c := load(b, sample.TableConfig(name), name, file.String())
			b.ReportAllocs()
			for b.Loop() {
				if err := table.Read(b.Context(), c.Tables, nowhere{}, &report.Tally{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestProseIsNotTakenForSwallowedRows(t *testing.T) {
	const text = "A mill.\nBuilt in 1900, burnt, and built again."
	expect(t, "m1 dc:title "+text, "properties: {dc:title: title}", "a.csv", "id,year,title\nm1,1900,\""+text+"\"\n")
}

func TestFileWithNoHeaderMayNotLoseAColumn(t *testing.T) {
	_, err := read(t, "headings: [id, title, donor], properties: {dc:title: title}", "a.csv", "1,Ann\n")
	if err == nil || !strings.Contains(err.Error(), "has no row with the 3 cells") {
		t.Error(err)
	}
}

func TestMarkdownFenceIsNoRecord(t *testing.T) {
	_, err := read(t, "properties: {dc:title: title}", "a.csv", "```csv\nid,title\n1,Mill\n```\n")
	if want := "row 4, column A (id): a Markdown fence"; !strings.Contains(fmt.Sprint(err), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestASecondHeaderIsSeenInAnySpelling(t *testing.T) {
	const keys = "properties: {dc:title: title}"
	for _, id := range []string{"\uFEFFid", "\uFEFF\"id\"", " ID\u200B "} {
		expect(t, "1 dc:title A\n2 dc:title B", keys, "a.csv", "id,title,donor\n1,A,Ann\n"+id+",title,donor\n2,B,Bob\n")
		_, err := read(t, keys, "a.csv", "id,title,donor\n1,A,Ann\n"+id+",donor,title\n2,Bob,B\n")
		if want := "row 3: this is a second header"; !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q gives %v, want %q", id, err, want)
		}
	}
}
