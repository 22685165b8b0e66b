package pipeline_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"oaisnap/internal/testing/catalogtest"
	"oaisnap/internal/testing/graphtest"
	"oaisnap/internal/testing/testenv"
	"oaisnap/pkg/audit/harvest"
	"oaisnap/pkg/config"
	"oaisnap/pkg/pipeline"
	"oaisnap/pkg/serve/shim"
	"oaisnap/pkg/store/mem"
)

// site is a snapshot that a test builds into, night after night.
type site struct {
	*testing.T
	store *mem.Store
	last  pipeline.Result
	large bool // builds have the graph on disk, and room for only a few recent records
}

// publish makes a site from its first night.
func publish(t *testing.T, files string) *site {
	t.Helper()
	s := &site{T: t, store: mem.New()}
	s.night(files)
	return s
}

// input writes the files of a txtar archive, whose comment is a dump too. Turtle
// and TriG get the usual prefixes, and ":" for http://x.example/.
func input(t testing.TB, files string) (pipeline.Input, error) {
	t.Helper()
	prefixes := graphtest.Prefixes()
	dir, archive := t.TempDir(), txtar.Parse([]byte(files))
	if strings.TrimSpace(string(archive.Comment)) != "" {
		archive.Files = append(archive.Files, txtar.File{Name: "dump.trig", Data: archive.Comment})
	}
	var dumps []string
	for _, f := range append([]txtar.File{{Name: config.Name}}, archive.Files...) {
		path := filepath.Join(dir, f.Name)
		if ext := filepath.Ext(path); ext == ".nt" || ext == ".rdf" {
			dumps = append(dumps, path)
		} else if ext == ".ttl" || ext == ".trig" {
			f.Data, dumps = append([]byte(prefixes), f.Data...), append(dumps, path)
		}
		if err := os.WriteFile(path, f.Data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	c, err := config.Load(filepath.Join(dir, config.Name))
	if err == nil {
		c.Dumps = append(c.Dumps, dumps...)
	}
	return pipeline.Input{Config: c}, err
}

func (s *site) try(files string, o pipeline.Options) (err error) {
	s.Helper()
	if o.Input, err = input(s.T, files); err == nil {
		if s.large {
			o.GraphInMemory = 1
		}
		s.last, err = pipeline.Run(s.Context(), s.store, o)
	}
	return err
}

func (s *site) night(files string) {
	s.Helper()
	if err := s.try(files, pipeline.Options{}); err != nil {
		s.Fatal(err)
	}
}

func (s *site) shim() *shim.Shim { return shim.New(s.store, shim.Options{}) }

// records harvests a format, in the order of identifiers.
func (s *site) records(prefix string) (records []harvest.Record) {
	s.Helper()
	for _, page := range catalogtest.Pages(s.T, s.shim(), "verb=ListRecords&metadataPrefix="+prefix) {
		records = append(records, page.Records...)
	}
	slices.SortFunc(records, func(a, b harvest.Record) int { return strings.Compare(a.Identifier, b.Identifier) })
	return records
}

func short(s string) string { return strings.ReplaceAll(s, "http://x.example/", ":") }

func (s *site) equal(what string, got []string, want string) {
	s.Helper()
	var lines []string
	for line := range strings.Lines(want) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	if got, want := short(strings.Join(got, "\n")), strings.Join(lines, "\n"); got != want {
		s.Errorf("%s:\n%s\n\nwant:\n%s", what, got, want)
	}
}

// hasHeaders takes a line for each record: its identifier, "-" first if it is
// deleted, and then its sets.
func (s *site) hasHeaders(want string) {
	s.Helper()
	var got []string
	for _, r := range s.records("oai_dc") {
		got = append(got, strings.Join(append(catalogtest.Identifiers([]harvest.Record{r}), r.Sets...), " "))
	}
	s.equal("headers", got, want)
}

var setElement = regexp.MustCompile(`<setSpec>(.*?)</setSpec><setName>(.*?)</setName>(?:<setDescription>.*?<dc:description>(.*?)<)?`)

// hasSets takes "spec = name", and perhaps ": description", for each set.
func (s *site) hasSets(want string) {
	s.Helper()
	var got []string
	for _, m := range setElement.FindAllStringSubmatch(s.get("verb=ListSets"), -1) {
		got = append(got, strings.TrimSuffix(m[1]+" = "+m[2]+": "+m[3], ": "))
	}
	slices.Sort(got)
	s.equal("sets", got, want)
}

var (
	rootTags = regexp.MustCompile(`^<[^>]*>|</[^>]*>$`)
	endTag   = regexp.MustCompile(`</[^>]*>`)
	tidy     = strings.NewReplacer("\n<", "\n", ` rdf:about="`, " ", ` rdf:resource="`, " -> ", `"/>`, "", ` xml:lang="`, "@",
		` rdf:datatype="http://www.w3.org/2001/XMLSchema#`, "^", `">`, " ", ">", " ")
)

// outline returns XML with an element a line, and little of its markup.
func outline(xml string) (lines []string) {
	xml = endTag.ReplaceAllString(rootTags.ReplaceAllString(xml, ""), "")
	for line := range strings.Lines(tidy.Replace(strings.ReplaceAll(xml, "<", "\n<"))) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// hasMetadata takes the outline of the first record.
func (s *site) hasMetadata(prefix, want string) {
	s.Helper()
	s.equal(prefix, outline(s.records(prefix)[0].Metadata), want)
}

// hasProblems takes the kind, subject and count of each group.
func (s *site) hasProblems(want string, kinds ...string) {
	s.Helper()
	var got []string
	for _, g := range s.last.Problems {
		if len(kinds) == 0 || slices.Contains(kinds, g.Kind.Name) {
			got = append(got, strings.Join(strings.Fields(fmt.Sprint(g.Kind.Name, " ", g.Subject(), " ", g.Count)), " "))
		}
	}
	s.equal("problems", got, want)
}

func (s *site) get(query string) string {
	s.Helper()
	return string(slices.Concat(catalogtest.Get(s.T, s.shim(), query).Body...))
}

func (s *site) isValid(queries ...string) {
	s.Helper()
	var documents [][]byte
	for _, query := range queries {
		documents = append(documents, []byte(s.get(query)))
	}
	testenv.ValidXML(s.T, documents...)
}

const (
	listEDM = "verb=ListRecords&metadataPrefix=edm"
	listDC  = "verb=ListRecords&metadataPrefix=oai_dc"
	// mandatory is what the schema requires of an aggregation.
	mandatory = `edm:provider "P" ; edm:rights <http://rightsstatements.org/vocab/InC/1.0/>`
)

// object returns a whole record, with more to say of the object.
func object(name, more string) string {
	return fmt.Sprintf(":%s a edm:ProvidedCHO ; dc:title %[1]q ; edm:type \"IMAGE\" ; %s .\n"+
		":%[1]s-agg edm:aggregatedCHO :%[1]s ; %[3]s .\n", name, more, mandatory)
}
