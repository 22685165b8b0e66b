package index_test

import (
	"slices"
	"testing"

	"oaisnap/internal/testing/graphtest"
	"oaisnap/pkg/catalogue/identifier"
	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/catalogue/sets"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/source/edmgraph"
)

// build returns the index of a dump, and its thing :o, which is an object. In it, :access is an alias of dc:rights.
func build(t *testing.T, dump string, lists ...*index.List) (*index.Index, index.Thing) {
	t.Helper()
	rules := &edmgraph.Rules{Aliases: map[string]edm.Property{graphtest.Base + "access": edm.RightsText}}
	g := edmgraph.New(graphtest.Build(t, ":o a edm:ProvidedCHO . "+dump+" ."), rules, func(*edmgraph.Predicate) bool { return true })
	chooser := identifier.NewChooser(&identifier.Rules{}, func(string) (string, bool) { return "", false })
	b := index.NewBuilder(g, index.Options{Chooser: chooser, Lists: lists})
	worker, reader := b.NewWorker(), g.NewReader()
	for i, object := range g.Objects() {
		core := reader.Core(object)
		worker.Add(index.Thing(i), core, chooser.ChooseFor(g, core))
	}
	x, err := b.Finish(t.Context(), new(sets.Tree), make([]index.Membership, len(g.Objects())))
	if err != nil {
		t.Fatal(err)
	}
	return x, x.Resolve([]string{graphtest.Base + "o"})[0][0]
}

func test(t *testing.T, dump, text string, fit index.Fit) index.Outcome {
	t.Helper()
	list := &index.List{Predicate: edm.Expand("dc:rights"), Texts: []string{text}, Fit: fit}
	x, object := build(t, ":o "+dump, list)
	outcome, _ := x.Test(object, list)
	return outcome
}

func TestClosingValuesFitAsACataloguerMeansThem(t *testing.T) {
	for _, c := range []struct {
		text, data string
		fits       bool
	}{
		{"Restricted", `dc:rights " RESTRICTED."@en`, true},
		{"Restricted", `dc:rights "Restricted until 2050"`, true},
		{"Restricted", `dc:rights "<p>Re\u00ADstricted</p>"`, true},
		{"Restricted", `dc:rights "Unrestricted", "Not restricted", "Restrictedness"`, false},
		{"Restricted", `dcterms:rights "Restricted"`, true},
		{"Restricted", `dcterms:accessRights "Restricted"`, true},
		{"Restricted", `:access "Restricted"`, true},
		{"Restricted", `dc:title "Restricted"`, false},
		{"Restricted", `dc:rights [ rdfs:label "Restricted" ]`, true},
		{"Restricted", `dc:rights :c . :c skos:prefLabel "Gesperrt"@de ; skos:altLabel "Restricted"`, true},
		{"Restricted", `dc:rights ( "Fragile" "Restricted" )`, true},
		{"Restricted", `dc:rights [ a rdf:Bag ; rdf:_2 [ rdf:value "Restricted" ] ]`, true},
		{"Restricted", `dc:rights :loop . :loop rdf:rest :loop`, false},
		{"Restricted", `dc:rights "Public" ; dcterms:isPartOf [ dc:rights "Restricted" ]`, true},
		{"Réservé au campus", `dc:rights "re\u0301serve\u0301\u00A0au-campus, 2050"`, true},
		{"Campus only", `dc:rights "Campus"`, false},
		{"非公開", `dc:rights "非公開資料"`, true},
		{"true", `dc:rights "1"^^xsd:boolean`, true},
		{"https://x.example/closed/", `dc:rights :closed`, true},
		{"https://x.example/closed", `dc:rights :closed-until`, false},
		{"http", `dc:rights :closed`, false},
		{"*", `dcterms:rights []`, true},
		{"*", `edm:rights :open`, false},
	} {
		if fits := test(t, c.data, c.text, index.Closing) == index.Listed; fits != c.fits {
			t.Errorf("%q fits %s: %v", c.text, c.data, fits)
		}
	}
}

func TestAnOpeningListAsksForEveryValue(t *testing.T) {
	for data, want := range map[string]index.Outcome{
		`dc:rights "public."`:                                                   index.Listed,
		`dc:rights "Public after 2050"`:                                         index.Unlisted,
		`dc:rights "Public", "Closed"`:                                          index.Unlisted,
		`dc:rights " "`:                                                         index.Absent,
		`dc:rights [ skos:prefLabel "Public"@en, "Offen"@de ]`:                  index.Listed,
		`dc:rights [ skos:prefLabel "Public"@en, "Closed"@en ]`:                 index.Unlisted,
		`dcterms:isPartOf [ dc:rights "Public" ]`:                               index.Listed,
		`dcterms:isPartOf [ dc:rights "Public" ], [ dc:rights "Closed" ]`:       index.Unlisted,
		`dc:rights "Public" ; dcterms:isPartOf [ dc:rights "Closed" ]`:          index.Listed,
		`dcterms:isPartOf "Papers" . :w dc:title "Papers" ; dc:rights "Public"`: index.Absent,
	} {
		if got := test(t, data, "Public", index.Opening); got != want {
			t.Errorf("%s: the outcome is %d, want %d", data, got, want)
		}
	}
}

func TestNamesResolveInEverySpelling(t *testing.T) {
	x, object := build(t, `:o dc:identifier "ark:/12345/ab-cd", "MS 1" ; dc:title "Title" .
		:g edm:aggregatedCHO :o ; edm:isShownAt :page ; edm:isShownBy :file`)
	for name, means := range map[string]bool{
		"https://X.example/o/": true, "https://n2t.net/ARK:12345/abcd": true, "ms  1": true, graphtest.Base + "g": true, graphtest.Base + "page": true,
		graphtest.Base + "file": false, "Title": false, "MS 10": false,
	} {
		if got := slices.Contains(x.Resolve([]string{name})[0], object); got != means {
			t.Errorf("%s means the object: %v", name, got)
		}
	}
}

func TestValuesComeToRestInACircleOfWholes(t *testing.T) {
	if got := test(t, `dcterms:isPartOf :a . :a dcterms:isPartOf :b . :b dcterms:isPartOf :o, :a ; dc:rights "X"`, "X", index.Some); got != index.Listed {
		t.Errorf("the outcome is %d", got)
	}
}
