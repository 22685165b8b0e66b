package ingest_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"oaisnap/pkg/report"
	"oaisnap/pkg/source/dump"
	"oaisnap/pkg/source/ingest"
)

func TestOneMessageNamesTheMissingContextsOfAllDumps(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"a", "b", "c"} {
		text := `{"@context": ["https://x.example/all", "https://x.example/` + name + `"], "title": "T"}`
		if err := os.WriteFile(filepath.Join(dir, name+".jsonld"), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	files, _, err := dump.Find([]string{dir})
	if err != nil {
		t.Fatal(err)
	}
	_, err = ingest.Graph(t.Context(), files, ingest.Options{}, new(report.Tally))
	if err == nil {
		t.Fatal("the dumps were read")
	}
	for _, name := range []string{"all", "a", "b", "c"} {
		url, file := "https://x.example/"+name, "contexts/x-example-"+name+".json"
		if strings.Count(err.Error(), "-o "+file+" '"+url+"'") != 1 || !strings.Contains(err.Error(), `"`+url+`": `+file) {
			t.Errorf("%s is not named once in: %v", url, err)
		}
	}
}

func TestAnEmptyPageIsNoFailedExport(t *testing.T) {
	for _, name := range []string{"items-2.jsonld", "items-2.json"} {
		for content, want := range map[string]string{"[]": "", "\uFEFF[\r\n]\r\n": "", "": "empty-dump"} {
			_, problems, err := newFolder(t).read(name, content)
			if err != nil || strings.Join(problems, " ") != want {
				t.Errorf("%q as %s: got %q, %v", content, name, problems, err)
			}
		}
	}
}

func TestAContextIsReadAsWindowsSavesItOrRefused(t *testing.T) {
	const context = `{"@context": {"titré": "http://purl.org/dc/terms/title"}}`
	f := newFolder(t)
	f.write("a.jsonld", `{"@context": "x:context", "@id": "x:a", "titré": "T"}`)
	files, _, err := dump.Find([]string{filepath.Join(f.path, "a.jsonld")})
	if err != nil {
		t.Fatal(err)
	}
	for saved, refusal := range map[string]string{
		context:                     "",
		"\uFEFF" + context + "\r\n": "",
		strings.Replace(context, "é", "\xE9", 1): "not UTF-8",
	} {
		f.write("context", saved)
		options := ingest.Options{Contexts: map[string]string{"x:context": filepath.Join(f.path, "context")}}
		result, err := ingest.Graph(t.Context(), files, options, new(report.Tally))
		if err != nil {
			if refusal == "" || !strings.Contains(err.Error(), refusal) {
				t.Errorf("%q: %v", saved, err)
			}
			continue
		}
		if refusal != "" || result.Graph.Statements != 1 {
			t.Errorf("%q gave %d statements", saved, result.Graph.Statements)
		}
		result.Graph.Close()
	}
}

func TestJSONWithTheWrongQuotesIsNotTakenForTriG(t *testing.T) {
	for _, text := range []string{`{“@id”: “x:a”}`, `{'@id': 'x:a'}`} {
		_, _, err := read(t, "a.jsonld", text)
		if err == nil || !strings.Contains(err.Error(), `(expecting '"')`) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}
