package restrict_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"oaisnap/internal/testing/graphtest"
	"oaisnap/pkg/catalogue"
	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/catalogue/restrict"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/report"
)

// memory is the notes that one night leaves to the next.
type memory map[string]string

// night decides on a dump, and remembers the outcome. In the dump, R declares a record, and IN, OPEN and CLOSED stand for what they say.
func (m memory) night(t *testing.T, dump string, rules restrict.Rules, release ...string) *catalogue.Catalogue {
	t.Helper()
	dump = strings.NewReplacer(" R", " a edm:ProvidedCHO", "IN", "dcterms:isPartOf",
		"OPEN", `dcterms:accessRights "Public"`, "CLOSED", `dcterms:accessRights "Closed"`).Replace(dump)
	var history catalogue.History
	history.Release = release
	history.Older = strings.HasPrefix(m[index.Key(graphtest.Base+"a")], "causes")
	history.Owner = func(identifier string) (string, bool) {
		return identifier, slices.Contains(strings.Fields(m["live"]), strings.TrimPrefix(identifier, graphtest.Base))
	}
	if len(m) > 0 {
		history.Recall = func(name string) string { return m[name] }
	}
	c, err := catalogue.Find(t.Context(), graphtest.EDM(t, dump+" ."), &catalogue.Rules{Restrict: rules}, history, new(report.Tally), nil)
	if err != nil {
		t.Fatal(err)
	}
	maps.Copy(m, c.Restrictions.Notes)
	m["live"] = published(c)
	return c
}

// published returns the local names of the records that go out.
func published(c *catalogue.Catalogue) string {
	var names []string
	for _, i := range c.Published {
		names = append(names, strings.TrimPrefix(c.Objects[i].IRI, graphtest.Base))
	}
	slices.Sort(names)
	return strings.Join(names, " ")
}

func naming(name string) restrict.Rules {
	return restrict.Rules{Identifiers: []restrict.Entry{{Text: graphtest.Base + name, Place: "list:1"}}}
}

var byValue = restrict.Rules{Values: []restrict.Value{{Predicate: edm.Expand("dcterms:accessRights"), Text: "Closed", Place: "rule:1"}}}

// The first night has the rules, and two more with the second dump have none.
func TestWhatLiftsARestriction(t *testing.T) {
	for name, c := range map[string]struct {
		rules         restrict.Rules
		before, after string
		want          string
	}{
		"a lost rule":                  {naming("a"), ":a R", ":a R ; OPEN", ""},
		"a lost marking":               {byValue, ":a R ; CLOSED", ":a R", ""},
		"a new open value":             {byValue, ":a R ; CLOSED", ":a R ; OPEN", "a"},
		"an open value that was there": {byValue, ":a R ; CLOSED ; OPEN", ":a R ; OPEN", ""},
		"a lost link":                  {byValue, ":a R ; IN :w . :w CLOSED", ":a R . :w CLOSED", ""},
		"a lost whole":                 {byValue, ":a R ; IN :w . :w CLOSED", ":a R", ""},
		"a new part of a lost whole":   {byValue, ":a R . :w CLOSED", ":a R . :b R ; IN :w", "a"},
		"a whole that opens":           {byValue, ":a R ; IN :w . :w CLOSED", ":a R ; IN :w . :w OPEN", "a"},
		"a blank whole that is lost":   {byValue, ":a R ; IN [ CLOSED ; IN :w ] . :w OPEN", ":a R ; IN :w . :w OPEN", ""},
		"a blank whole that opens":     {byValue, ":a R ; IN [ CLOSED ]", ":a R ; IN [ OPEN ]", ""},
		"one of two wholes":            {byValue, ":a R ; IN :v, :w . :v CLOSED . :w CLOSED", ":a R ; IN :w . :w OPEN", ""},
		"a new IRI":                    {naming("a"), `:a R ; dc:identifier "x1"`, `:b R ; dc:identifier "x1"`, ""},
		"an identifier of two":         {naming("a"), `:a R ; dc:identifier "x1"`, `:b R ; dc:identifier "x1" . :c R ; dc:identifier "x1"`, "b c"},
		"a lost whole's other name":    {byValue, `:w CLOSED ; dc:identifier "urn:x:1" . :a R`, `:b R ; IN <urn:x:1>`, ""},
		"a namesake of a lost whole":   {byValue, `:w CLOSED . :a R`, `:b R ; IN :w . :v OPEN ; dc:title "http://x.example/w"`, ""},
		"a resource map":               {byValue, `:a R . :g edm:aggregatedCHO :a . :m ore:describes :g ; CLOSED`, `:a R`, ""},
	} {
		t.Run(name, func(t *testing.T) {
			m := memory{}
			m.night(t, c.before, c.rules)
			for range 2 {
				if got := published(m.night(t, c.after, restrict.Rules{})); got != c.want {
					t.Errorf("published are %q, want %q", got, c.want)
				}
			}
		})
	}
}

func TestAReleaseLetsNothingGoThatARuleCovers(t *testing.T) {
	const dump = ":a R ; IN :w . :w CLOSED"
	m := memory{}
	if got := published(m.night(t, dump, byValue, graphtest.Base+"a")); got != "" {
		t.Errorf("under the rule, %q is published", got)
	}
	m.night(t, dump, restrict.Rules{}, graphtest.Base+"a")
	if got := published(m.night(t, dump, restrict.Rules{})); got != "a" {
		t.Errorf("after the release, %q is published", got)
	}
	if got := published(m.night(t, dump, byValue)); got != "" {
		t.Errorf("under the rule again, %q is published", got)
	}
}

func TestLinksStayHiddenWhenTheDumpsLackTheirThing(t *testing.T) {
	m := memory{}
	m.night(t, `:a R ; CLOSED ; dc:identifier "urn:x:1" . :g edm:aggregatedCHO :a ; edm:isShownBy :scan`, byValue)
	c := m.night(t, ":b R", restrict.Rules{})
	for name, hidden := range map[string]bool{"https://x.example/a/": true, "URN:x:1": true, graphtest.Base + "scan": true, graphtest.Base + "b": false} {
		if c.Restrictions.Hides(name) != hidden {
			t.Errorf("%s is hidden: %v", name, !hidden)
		}
	}
}

func TestALesserNameLeavesTheNoteOfAnAbsentThing(t *testing.T) {
	m := memory{}
	m.night(t, ":a R ; CLOSED", byValue)
	m.night(t, ":b R ; CLOSED ; owl:sameAs :a", byValue)
	m.night(t, ":b R ; OPEN ; owl:sameAs :a", byValue, graphtest.Base+"b")
	if !restrict.Remembered(graphtest.Base+"a", func(name string) string { return m[name] }) {
		t.Errorf("the memory has lost :a: %v", m)
	}
}

func TestTheCausesThatAnOlderReleaseCountedMustAllBeSeen(t *testing.T) {
	for causes, want := range map[string]string{"causes 2": "a", "causes 3": ""} {
		m := memory{index.Key(graphtest.Base + "a"): causes}
		m.night(t, ":a R ; CLOSED", byValue)
		if got := published(m.night(t, ":a R ; OPEN", byValue)); got != want {
			t.Errorf("after %q, %q is published", causes, got)
		}
	}
}

func TestAnUnknownMarkingIsNoCauseThatAnOlderReleaseCounted(t *testing.T) {
	m := memory{index.Key(graphtest.Base + "a"): "causes 2"}
	m.night(t, ":a R ; CLOSED", restrict.Rules{})
	if got := published(m.night(t, ":a R ; OPEN", restrict.Rules{})); got != "" {
		t.Errorf("%q is published", got)
	}
}

func TestAnOpenValueThatOnceStoodBesideAClosedOneLiftsNothing(t *testing.T) {
	m := memory{}
	m.night(t, ":a R ; CLOSED ; OPEN", byValue)
	m.night(t, ":a R ; CLOSED", byValue)
	if got := published(m.night(t, ":a R ; OPEN", byValue)); got != "" {
		t.Errorf("%q is published", got)
	}
}
