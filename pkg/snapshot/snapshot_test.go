package snapshot

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"oaisnap/pkg/oai"
	"oaisnap/pkg/store"
)

func samplePage(records, size int) []byte {
	var w PageWriter
	var g Heading
	for i := range records {
		g.Set(oai.Header{Identifier: fmt.Sprintf("a:%03d", i), Datestamp: 1})
		w.AddRecord(&g, bytes.Repeat([]byte{byte('a' + i%26)}, size))
	}
	return w.AppendFile(nil, oai.ListRecords, "oai_dc", "")
}

func TestSpliceWithAnEnvelopeOfAnySize(t *testing.T) {
	p, err := decodePage("", samplePage(20, 9000))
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
	{Header: oai.Header{Identifier: "a:1", Datestamp: -5, Sets: []string{"a", "b:c"}}, Former: []string{"d"}, IRI: "x\t\\n\n", Link: "http://é/", Modified: -7, Fingerprint: [16]byte{1, 15: 255}, Lacks: 1 << 15, HasTitle: true},
	{Header: oai.Header{Identifier: "a:2", Datestamp: 9, Deleted: true}},
	{Header: oai.Header{Identifier: "a:3"}, HasAggregation: true},
}

func sampleLedger() (text []byte) {
	for _, e := range sampleEntries {
		text = e.AppendRow(text)
	}
	return text
}

func TestLedgerRowsSurvive(t *testing.T) {
	l, err := NewLedger(string(sampleLedger()))
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range sampleEntries {
		if got, _, err := l.Find(want.Identifier); !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v and %v, want %+v", got, err, want)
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

type oneFile []byte

func (f oneFile) Get(context.Context, string) (store.Object, error) {
	return store.Object{Data: f}, nil
}

func TestNamesStayInsideTheTree(t *testing.T) {
	data := []byte("x")
	r := NewReader(oneFile(data), 0)
	for _, prefix := range []string{"oai_dc", "..", "a*(b)"} {
		name := RecordsKind(prefix).Name(12, data)
		if _, err := r.File(t.Context(), name); err != nil || strings.ContainsAny(path.Dir(name), ".*") {
			t.Errorf("%s: %v", name, err)
		}
		if _, err := r.File(t.Context(), "../"+name); !IsLost(err) {
			t.Errorf("../%s: %v", name, err)
		}
	}
}

func TestCacheIsBoundedInBytes(t *testing.T) {
	c := newCache(10_000)
	for i := range 100 {
		c.add(fmt.Sprint(i), i, 2000)
		c.get("0")
	}
	c.add("huge", 0, 10_000)
	if keys := c.files.Keys(); fmt.Sprint(keys) != "[97 98 99 0]" {
		t.Errorf("the cache holds %v", keys)
	}
}

func TestPlainTextTakesOnlySpareRoom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, file := NewReader(nil, 15_000), samplePage(10, 1000)
		kept := func(name string) bool {
			p, _ := decodePage(name, file)
			for _, first := range []int{0, 0, 3} {
				want, _ := p.Items(new([]byte), first, 10)
				if got, err := r.Text(t.Context(), p, new([]byte), first, 10); err != nil || !bytes.Equal(got, want) {
					t.Errorf("%s from item %d: %v", name, first, err)
				}
			}
			return r.cache.files.Contains("text of " + name)
		}
		if !kept("a") || kept("b") || !kept("a") {
			t.Error("the first page should be kept, and stay")
		}
		time.Sleep(idleAfter)
		if !kept("b") {
			t.Error("an idle page should make way")
		}
	})
}

// FuzzReader gives the decoders files that have passed the check of their hash.
func FuzzReader(f *testing.F) {
	for _, seed := range [][]byte{samplePage(3, 10), samplePage(3, 30_000), sampleLedger(), sampleTable.Encode(), sampleRoot.Encode(), EncodeSets([]Set{{Spec: "a", Pages: sampleTable}})} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		ctx, key := t.Context(), oai.Key{Stamp: 1, Name: "a:001"}
		var failures []error
		note := func(err error) bool { failures = append(failures, err); return err == nil }

		if p, err := decodePage("page", data); err == nil && p.Len() > 0 {
			_, err := p.Check(new([]byte))
			note(err)
			_, err = p.Find(new([]byte), key)
			note(err)
			if rank, err := p.Rank(new([]byte), key); note(err) && (rank < 0 || rank > p.Len()) {
				t.Fatalf("rank %d of %d", rank, p.Len())
			}
		}
		if _, err := DecodeRoot(data); !errors.As(err, new(*NewerError)) {
			note(err)
		}
		if l, err := NewLedger(string(data)); err == nil {
			for i := range l.Len() {
				_, err := l.Entry(i)
				note(err)
			}
		}
		for _, file := range [][]byte{data, Compress(data)} {
			r, table := NewReader(oneFile(file), 0), slices.Clone(sampleTable)
			table[0].Files = []string{PartKind.Name(1, file)}
			_, _, err := r.Seek(ctx, table, key)
			note(err)
			_, err = r.Sets(ctx, &table[0])
			note(err)
		}
		for _, err := range failures {
			if err != nil && !IsLost(err) {
				t.Fatalf("%v is not reported as damage", err)
			}
		}
	})
}
