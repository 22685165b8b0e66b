package config

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/text/encoding/unicode"
)

// load reads a txtar archive whose comment is the configuration, with each file
// saved in some way.
func load(t *testing.T, files string, save func(string) string) (*Config, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	archive := txtar.Parse([]byte(files))
	for _, f := range append(archive.Files, txtar.File{Name: Name, Data: archive.Comment}) {
		if err := os.WriteFile(f.Name, []byte(save(string(f.Data))), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return Load(Name)
}

func asIs(s string) string { return s }

func TestEveryErrorGivesItsLineAndCause(t *testing.T) {
	const template = "formats: [oai_dc, f.xml]\n-- f.xml --\n"
	const root = template + `<r xmlns="urn:r" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="urn:r r.xsd">` + "\n"
	for files, want := range map[string]string{
		"repository:\n  name: X\n  admin_email: a@b.c": "oaisnap.yaml:3: unknown key repository.admin_email; did you mean admin_emails?",
		"\nzzz: 1":                                          "oaisnap.yaml:2: unknown key zzz; the choices are dumps, out,",
		"page_size: 5\npage_size: 6":                        "oaisnap.yaml:2: page_size already stands on line 1",
		"page_size: 0":                                      "oaisnap.yaml:1: page_size is a number from 1 to 10000",
		"max_age: 1 day":                                    "oaisnap.yaml:1: max_age is a time such as 26h",
		"repository:\n\tname: X":                            "oaisnap.yaml:2: found character that cannot start any token (indent with spaces",
		"repository:\n  name:X":                             "oaisnap.yaml:2: repository takes lines of the form",
		"repository:\n  name: [X]":                          "oaisnap.yaml:2: repository.name takes one value",
		"repository:\n  admin_emails: a@b.c, d@e.f":         `oaisnap.yaml:2: "a@b.c, d@e.f" is not an e-mail address`,
		"repository:\n  base_url: oai.example.org":          "oaisnap.yaml:2: \"oai.example.org\" is not an http or https URL",
		"repository:\n  base_url: https://me:pw@x.example/": "oaisnap.yaml:2: this URL is published",
		"out: a\n---\nout: b":                               "oaisnap.yaml:3: a second document",
		"accept: [empty-values]":                            `oaisnap.yaml:1: unknown kind "empty-values"; did you mean empty-value?`,
		"identifier:\n  match: '('\n  template: $1":         "oaisnap.yaml:2: error parsing regexp",
		"identifier:\n  match: '(a)'\n  template: 'x:$2'":   "oaisnap.yaml:3: $2 refers to no group",
		"identifier:\n  match: \"\\b\"\n  template: $0":     "oaisnap.yaml:2: identifier.match has a control character",
		"identifier:\n  match: a":                           "oaisnap.yaml:2: identifier needs a template",
		"sets:\n  define:\n    - name: X":                   "oaisnap.yaml:3: sets.define needs the key spec",
		"sets:\n  define:\n    - spec: a b":                 `oaisnap.yaml:3: "a b" is no setSpec`,
		"sets:\n  from: [graphs]":                           "oaisnap.yaml:2: unknown source of sets \"graphs\"; did you mean graph?",
		"exclude:\n  file: gone.txt":                        "oaisnap.yaml:2: open gone.txt",
		"exclude:\n  inherit: maybe":                        "oaisnap.yaml:2: exclude.inherit is true or false",
		"exclude:\n  values:\n    dc:rights:":               "oaisnap.yaml:3: dc:rights has no value",
		"mapping:\n  aliases:\n    my:who: dc:creator":      "oaisnap.yaml:3: the prefix of my:who is not known",
		"mapping:\n  aliases:\n    erc:who: dc:creater":     "oaisnap.yaml:3: dc:creater is not a property that EDM has here; did you mean dc:creator?",
		"mapping:\n  defaults:\n    edm:type: MAP":          `oaisnap.yaml:3: EDM does not allow "MAP" as edm:type`,
		"mapping: {defaults: {dc:rights: 'https://creativecommons.org/licenses/by/4.0/'}}": "oaisnap.yaml:1: give the licence",
		"mapping:\n  defaults:\n    edm:rights: Ask us":                                    "oaisnap.yaml:3: edm:rights must be a link",
		"mapping:\n  defaults:\n    edm:isShownAt: 'http://x/{identifer}'":                 "oaisnap.yaml:3: unknown variable \"identifer\"; did you mean identifier?",
		"formats: [edm]":                                                       "oaisnap.yaml:1: formats must include oai_dc",
		"formats: [oai_dc, marc]":                                              "oaisnap.yaml:1: unknown format \"marc\"; did you mean marc21?",
		"about:\n  rights: '{dc rights}'":                                      "oaisnap.yaml:2",
		"sets: {file: s.txt}\n-- s.txt --\nA\n\"B.":                            "s.txt:2: the quote is never closed",
		"sets: {file: s.txt}\n-- s.txt --\nA::B":                               "s.txt:1: a set has no name",
		"sets: {file: s.txt}\n-- s.txt --\n\"A\". \"B\".":                      "s.txt:1: this looks like several items",
		"exclude: {file: s.txt}\n-- s.txt --\na\ncaf\xe9":                      "oaisnap.yaml:1: s.txt:2: this is not plain text in UTF-8",
		"identifier: {file: s.txt}\n-- s.txt --\na oai:x:1\nb":                 "s.txt:2: a line holds an object's name and then",
		"identifier: {file: s.txt}\n-- s.txt --\nid,old,note\na,oai:x:1,moved": "s.txt:2: a line holds an object's name and then",
		"exclude: {file: s.txt}\n-- s.txt --\n":                                "oaisnap.yaml:1: s.txt is empty",
		template + "<r/>":                                                      "f.xml:1: the namespace of <r> is not declared",
		template + `<r xmlns="urn:r"/>`:                                        "oaisnap.yaml:1: f.xml: the root element needs xsi:schemaLocation",
		root + "<a></b></r>":                                                   "f.xml:2: </b> does not close <a>",
		root + "<a>&nbsp;</a></r>":                                             "f.xml:2: invalid character entity",
		root + "<a b='1' b='2'/></r>":                                          "f.xml:2: the attribute b stands twice",
		root + "<x:a/></r>":                                                    "f.xml:2: the namespace of <x:a> is not declared",
		root + "<a>{.}</a></r>":                                                "f.xml:2: {.}: . has a value only inside t:each",
		root + "<a t:each='oai_dc:author'/></r>":                               `f.xml:2: t:each: "author" is not one of the fifteen`,
		root + "<a t:for='dc:title'/></r>":                                     "f.xml:2: t:for: an element takes t:if",
		root + strings.Repeat("<a>", 200):                                      "f.xml:2: elements are nested deeper than the limit",
	} {
		if _, err := load(t, files, asIs); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s\ngave %v\nwant %s", files, err, want)
		}
	}
}

func TestFilesReadTheSameHoweverTheyAreSaved(t *testing.T) {
	const files = `repository:
  name: Bibliothèque
sets:
  file: My Sets.TXT
exclude:
  file: withheld.csv
-- My Sets.TXT --
"Théâtre & Opéra".

  “Campus Publications : Convocation  Programs” .
Smith & Co.,,
"The ""Blue"" Books"; # a comment
-- withheld.csv --
# Until 2040
ark:1/a#1;
 <http://x.example/b>   # closed
"MS 12"
`
	const want = `Bibliothèque [Théâtre & Opéra] [Campus Publications/Convocation Programs] [Smith & Co.] [The "Blue" Books]` +
		` [ark:1/a#1] [http://x.example/b] [MS 12]`
	crlf := strings.NewReplacer("\n", "\r\n").Replace
	for name, save := range map[string]func(string) string{
		"as is": asIs, "CRLF": crlf, "CR": strings.NewReplacer("\n", "\r").Replace, "no last line end": strings.TrimSpace,
		"byte-order mark": func(s string) string { return "\uFEFF" + s },
		"PowerShell": func(s string) string {
			s, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf(s))
			return s
		},
	} {
		c, err := load(t, files, save)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		got := c.Repository.Name
		for _, set := range c.Rules.Catalogue.Sets.Declared {
			got += fmt.Sprintf(" [%s]", strings.Join(set.Path, "/"))
		}
		for _, e := range c.Rules.Catalogue.Restrict.Identifiers {
			got += fmt.Sprintf(" [%s]", e.Text)
		}
		if got != want {
			t.Errorf("%s gave %s\nwant %s", name, got, want)
		}
	}
}

func TestPathsAreRelativeToTheFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), Name)
	if err := os.WriteFile(path, []byte("dumps: [dumps, '-']\nout: s3://b/p\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	c, err := Load(path)
	if err != nil || c.Dumps[0] != filepath.Join(filepath.Dir(path), "dumps") || c.Dumps[1] != "-" || c.Out != "s3://b/p" {
		t.Errorf("got %v, %q and %v", c.Dumps, c.Out, err)
	}
}
