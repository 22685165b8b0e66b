package tree

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"oaisnap/pkg/oai"
	"oaisnap/pkg/snapshot"
	"oaisnap/pkg/store"
)

// samplePage returns a page of ten records of a kilobyte.
func samplePage() []byte {
	var w snapshot.PageWriter
	var heading snapshot.Heading
	for i := range 10 {
		heading.Set(oai.Header{Identifier: fmt.Sprint("a:", i), Datestamp: 1})
		w.AddRecord(&heading, bytes.Repeat([]byte("x"), 1000))
	}
	return w.File(oai.Request{Verb: oai.ListRecords, Prefix: "oai_dc"}, oai.Key{})
}

type oneFile []byte

func (f oneFile) Get(context.Context, string) (store.Object, error) {
	return store.Object{Data: f}, nil
}

func TestNamesStayInsideTheTree(t *testing.T) {
	data := []byte("x")
	r := NewReader(oneFile(data), 0)
	for _, prefix := range []string{"oai_dc", "..", "a*(b)"} {
		name := snapshot.RecordsKind(prefix).In("feed").Name(12, snapshot.NewRun(), data)
		if _, err := r.File(t.Context(), name); err != nil || strings.ContainsAny(path.Dir(name), ".*") {
			t.Errorf("%s: %v", name, err)
		}
		if _, err := r.File(t.Context(), "../"+name); !snapshot.IsLost(err) {
			t.Errorf("../%s: %v", name, err)
		}
	}
}

func TestCacheIsBoundedInBytes(t *testing.T) {
	shared := newBudget(10_000)
	numbers := newCache[int](shared)
	words := newCache[string](shared)
	words.add("used", "", 2000)
	words.add("unused", "", 2000)
	for i := range 100 {
		numbers.add(fmt.Sprint(i), i, 2000)
		words.get("used")
	}
	words.add("huge", "", 10_000)
	kept := fmt.Sprint(slices.Sorted(maps.Keys(numbers.entries)), slices.Sorted(maps.Keys(words.entries)))
	if kept != "[97 98 99] [used]" {
		t.Errorf("the caches hold %v", kept)
	}
}

func TestAReturnedBufferIsPoisoned(t *testing.T) {
	page, _ := snapshot.DecodePage("a", samplePage())
	buffer := BorrowBuffer()
	text, err := page.Items(buffer, 0, 1)
	if err != nil || !bytes.Contains(text, []byte("xxx")) {
		t.Fatalf("got %q, %v", text, err)
	}
	ReturnBuffer(buffer)
	if bytes.Contains(text, []byte("xxx")) {
		t.Error("the text outlived its buffer")
	}
}

func TestPlainTextTakesOnlySpareRoom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, file := NewReader(nil, 15_000), samplePage()
		kept := func(name string) bool {
			p, _ := snapshot.DecodePage(name, file)
			for _, first := range []int{0, 0, 3} {
				want, _ := p.Items(new([]byte), first, 10)
				if got, err := r.Text(p, new([]byte), first, 10); err != nil || !bytes.Equal(got, want) {
					t.Errorf("%s from item %d: %v", name, first, err)
				}
			}
			return r.texts.has(name)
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

func TestAFileThatIsNotWhatItsNameOrSpanSaysIsDamaged(t *testing.T) {
	read := func(named, stored string) error {
		name := snapshot.NotesKind.Name(1, snapshot.NewRun(), snapshot.Compress([]byte(named)))
		leaf := snapshot.Span{First: oai.Key{Name: "a"}, Last: oai.Key{Name: "c"}, Count: 3, Stored: snapshot.Stored{Files: []string{name}}}
		_, err := NewReader(oneFile(snapshot.Compress([]byte(stored))), 0).Rows(t.Context(), &leaf)
		return err
	}
	const sound = "a\t1\nb\t2\nc\t3\n"
	if err := read(sound, sound); err != nil {
		t.Fatal(err)
	}
	if err := read(sound, "a\t1\nb\t\nc\t3\n"); !snapshot.IsLost(err) {
		t.Errorf("a file with another hash gives %v", err)
	}
	for _, text := range []string{"", "a\t1\nc\t3\n", "a\t1\nb\t2\nd\t3\n", "a\t1\nd\t2\nc\t3\n", "a\t1\nb\t2\nc\t3"} {
		if err := read(text, text); !snapshot.IsLost(err) {
			t.Errorf("%q gives %v", text, err)
		}
	}
}
