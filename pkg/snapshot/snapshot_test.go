package snapshot

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"

	"oaisnap/pkg/oai"
)

func samplePage(records, size int) []byte {
	var w PageWriter
	var g Heading
	for i := range records {
		g.Set(oai.Header{Identifier: fmt.Sprintf("a:%03d", i), Datestamp: 1})
		w.AddRecord(&g, bytes.Repeat([]byte{byte('a' + i%26)}, size))
	}
	return w.File(oai.Request{Verb: oai.ListRecords, Prefix: "oai_dc"}, oai.Key{})
}

func TestSpliceWithAnEnvelopeOfAnySize(t *testing.T) {
	p, err := DecodePage("", samplePage(20, 9000))
	if err != nil {
		t.Fatal(err)
	}
	items, err := p.Items(new([]byte), 0, p.Len())
	if err != nil || len(p.blocks) < 4 {
		t.Fatalf("%d blocks, %v", len(p.blocks)-1, err)
	}
	for _, size := range []int{0, 1, 65535, 65536, 200_000} {
		edge := bytes.Repeat([]byte("é"), size)[:size]
		r, err := gzip.NewReader(bytes.NewReader(bytes.Join(p.Gzip(edge, edge), nil)))
		if err != nil {
			t.Fatal(err)
		}
		if got, err := io.ReadAll(r); err != nil || !bytes.Equal(got, bytes.Join([][]byte{edge, items, edge}, nil)) {
			t.Errorf("%d bytes: %v", size, err)
		}
	}
}

var sampleEntries = []Entry{
	{
		Header: oai.Header{Identifier: "a:1", Datestamp: -5, Sets: []string{"a", "b:c"}}, Cause: "changed: a\tb", Former: []string{"d"},
		Facts: Facts{
			IRI: "x\t\\n\n", Link: "http://é/", Modified: -7, Fingerprints: []Fingerprint{1<<64 - 1, Lacking},
			Properties: PropertySet{5, 1 << 63}, Size: 9, Labelled: 3, Bare: 2, Rights: Rights{Strictness: 65535, Outranked: 7, Rank: 3, Source: 65535},
		},
	},
	{Header: oai.Header{Identifier: "a:2", Datestamp: 9, Deleted: true}, Cause: "held", Facts: Facts{Rights: Rights{Strictness: 4}}},
	{Header: oai.Header{Identifier: "a:3"}, Facts: Facts{Fingerprints: []Fingerprint{7}}},
}

func sampleLedger() (text []byte) {
	for _, e := range sampleEntries {
		text = e.AppendRow(text)
	}
	return text
}

func TestLedgerRowsSurvive(t *testing.T) {
	rows := strings.Split(string(sampleLedger()), "\n")
	for i, want := range sampleEntries {
		if got, err := ParseEntry(rows[i]); !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v and %v, want %+v", got, err, want)
		}
	}
}

func TestAPageThatLosesItemsKeepsItsOtherBlocks(t *testing.T) {
	old, err := DecodePage("old", samplePage(40, blockSize/8))
	if err != nil {
		t.Fatal(err)
	}
	oldItems, _ := old.Check(new([]byte))
	for _, without := range [][]int{nil, {0}, {39}, {7, 8, 9, 10, 11, 12, 13}, {3, 15, 16}} {
		var w PageWriter
		if err := w.AddPage(old, without); err != nil {
			t.Fatal(err)
		}
		file := w.File(oai.Request{Verb: oai.ListRecords, Prefix: "oai_dc"}, oai.Key{})
		edited, err := DecodePage("edited", file)
		if err != nil {
			t.Fatal(err)
		}
		want := slices.Clone(oldItems)
		for _, item := range slices.Backward(without) {
			want = slices.Delete(want, item, item+1)
		}
		if got, err := edited.Check(new([]byte)); err != nil || !slices.EqualFunc(got, want, bytes.Equal) {
			t.Errorf("without %v: %d items, %v", without, len(got), err)
		}
		untouched := old.items.data[old.blocks[3].offset:old.blocks[5].offset]
		if !bytes.Contains(file, untouched) {
			t.Errorf("without %v: the blocks of items 21 to 34 are not as they were", without)
		}
	}
}

var sampleTable = Table{{First: oai.Key{Stamp: 1, Name: "a:000"}, Last: oai.Key{Stamp: 1, Name: "a:002"}, Count: 3, Stored: Stored{Files: []string{"x"}}}}

var sampleRoot = Root{Generation: 1, Content: Content{Formats: []Format{{}}, PageSize: 1, Pages: sampleTable, Ledger: sampleTable}}

func TestEveryByteOfTheRootIsChecked(t *testing.T) {
	data := sampleRoot.Encode()
	if _, err := DecodeRoot(data); err != nil {
		t.Fatal(err)
	}
	for i := range data {
		damaged := bytes.Clone(data)
		damaged[i] ^= 1
		if _, err := DecodeRoot(damaged); err == nil {
			t.Fatalf("byte %d is not", i)
		}
	}
}

// FuzzReader gives the decoders files that have passed the check of their hash.
func FuzzReader(f *testing.F) {
	for _, seed := range [][]byte{samplePage(3, 10), samplePage(3, 30_000), sampleLedger(), sampleTable.Encode(), sampleRoot.Encode(), EncodeSets([]Set{{Spec: "a", Pages: sampleTable}})} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		key := oai.Key{Stamp: 1, Name: "a:001"}
		var failures []error
		note := func(err error) bool { failures = append(failures, err); return err == nil }

		if p, err := DecodePage("page", data); err == nil && p.Len() > 0 {
			_, err := p.Check(new([]byte))
			note(err)
			_, err = p.Find(new([]byte), key)
			note(err)
			if rank, err := p.Rank(new([]byte), key); note(err) && (rank < 0 || rank > p.Len()) {
				t.Fatalf("rank %d of %d", rank, p.Len())
			}
		}
		if table, err := DecodePart(data); err == nil && table.Search(key) > len(table) {
			t.Fatal("the key lies outside the table")
		}
		if _, err := DecodeRoot(data); !errors.As(err, new(*NewerError)) {
			note(err)
		}
		for row := range strings.SplitSeq(string(data), "\n") {
			_, err := ParseEntry(row)
			note(err)
		}
		for _, err := range failures {
			if err != nil && !IsLost(err) {
				t.Fatalf("%v is not reported as damage", err)
			}
		}
	})
}
