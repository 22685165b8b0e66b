package update_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	ct "oaisnap/internal/testing/catalogtest"
	"oaisnap/internal/testing/graphtest"
	"oaisnap/pkg/config"
	"oaisnap/pkg/pipeline"
	"oaisnap/pkg/publish/guard"
	"oaisnap/pkg/report"
	"oaisnap/pkg/snapshot"
	"oaisnap/pkg/store/mem"
)

const (
	closed      = `dcterms:accessRights "Closed"`
	onSite      = `dcterms:accessRights "On site"`
	inCopyright = "edm:rights <http://rightsstatements.org/vocab/InC/1.0/>"

	drop = "open: {dcterms:accessRights: [On site]}\naccept: [unmatched-condition]\n" +
		"mapping: {drop: [{properties: [edm:isShownBy], when: {dcterms:accessRights: On site}}]}\n"
	byStatus = "exclude:\n  values:\n    dcterms:audience: Staff # expected\n"
	ofFeed   = "formats: [oai_dc]\nfeeds: {hub: {formats: [oai_dc, edm]}}\n"
)

// record returns one whose title is its name. The further statements are about it, and then about its aggregation.
func record(name string, more ...string) string {
	more = append(more, "", "")
	return fmt.Sprintf(":%s a edm:ProvidedCHO ; dc:title %[1]q ; %s . :%[1]s-agg edm:aggregatedCHO :%[1]s ; %[3]s .\n", name, more[0], more[1])
}

// build publishes a dump, a day after the last one.
func build(t *testing.T, to *mem.Store, settings, dump string, o pipeline.Options) error {
	t.Helper()
	time.Sleep(24 * time.Hour)
	folder := t.TempDir()
	for name, text := range map[string]string{config.Name: settings, "dump.trig": graphtest.Prefixes() + record("always") + dump} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var err error
	if o.Config, err = config.Load(filepath.Join(folder, config.Name)); err != nil {
		t.Fatal(err)
	}
	o.Dumps = []string{filepath.Join(folder, "dump.trig")}
	o.Publish.AllowDeletions = guard.AnyNumber
	_, err = pipeline.Run(t.Context(), to, o)
	return err
}

func expect(t *testing.T, err error, refusal string) {
	t.Helper()
	_, refused := errors.AsType[*report.Refusal](err)
	if refusal == "" && err != nil || refusal != "" && (!refused || !strings.Contains(err.Error(), refusal)) {
		t.Errorf("got %v, want %q", err, refusal)
	}
}

func TestWhichUpdatesAreRefused(t *testing.T) {
	const (
		lacksLink   = "which the catalogue describes and these dumps lack"
		lacksNeed   = "lists http://x.example/new as its part"
		isUsed      = "becomes withheld or restricted"
		meansOther  = "do not say of it what the catalogue did"
		isShown     = "they lack the record http://x.example/old"
		mayBeRecord = "may be the record http://x.example/old"
	)
	agent := `:agent a edm:Agent ; skos:prefLabel "Abel" .`
	series := `:series dc:title "Papers" ; ` + onSite + " .\n"
	withScan := record("old", "", "edm:isShownBy :scan")
	withIcon := record("old", "", "edm:object :icon") + record("b", "", "edm:object :icon") + record("c", "", "edm:object :icon")

	// An empty refusal says that the update is published. Updates with "|" between them follow one another.
	for name, c := range map[string]struct{ settings, whole, update, refusal string }{
		"an agent is missing":      {"", agent, record("new", "dc:creator :agent"), lacksLink},
		"a live record is missing": {"", record("old"), record("new", "dc:relation :old"), lacksLink},
		"a file is missing":        {"", ":scan " + inCopyright + " .", record("new", "", "edm:isShownBy :scan"), lacksLink},
		"a label is missing":       {byStatus, `:staff skos:prefLabel "Staff" .`, record("new", "dcterms:audience :staff"), lacksLink},

		"a listing is missing":        {drop, series + ":series dcterms:hasPart :new .", record("new"), lacksNeed},
		"a file is dropped elsewhere": {drop, record("old", onSite, "edm:isShownBy :scan"), record("new", "", "edm:hasView :scan"), lacksNeed},

		"a file is hidden elsewhere": {
			"", record("old", closed, "edm:isShownBy :scan") + record("new", closed, "edm:hasView :scan"),
			record("new", `dcterms:accessRights "Public"`, "edm:hasView :scan"), lacksNeed,
		},
		"a profile lacks a label": {
			byStatus + "profile: dcterms", `:old a dcmitype:Image . :staff skos:prefLabel "Staff" .`, ":new a dcmitype:Image ; dcterms:audience :staff .", lacksLink,
		},
		"an unshown file gets rights": {
			"mapping: {drop: edm:isShownBy, defaults: {edm:rights: 'http://creativecommons.org/publicdomain/mark/1.0/'}}",
			withScan, ":scan " + inCopyright + " .", "gives rights to",
		},

		"an agent closes": {"formats: [oai_dc]", agent + record("old", "dc:creator :agent"), agent + ":agent " + closed + " .", isUsed},
		"a set closes": {
			"", record("old", `fn:inCollection "Maps"`),
			record("new", "fn:inCollection :maps") + ":maps a dcmitype:Collection ; " + closed + " .", isUsed,
		},

		"a whole is named by its title":   {"", `:series dc:title "Papers" ; ` + closed + " .", record("new", `dcterms:isPartOf "Papers"`), meansOther},
		"a held record is named that way": {"", record("old", closed), record("new", `dcterms:isPartOf "old"`), meansOther},
		"a whole lacks its marking":       {drop, series, record("new", "dcterms:isPartOf :series") + `:series dc:title "Papers" .`, meansOther},
		"a whole gets a marking":          {drop, record("old", "dcterms:isPartOf :series"), series, meansOther},
		"a graph's collection is missing": {drop, series + ":series { :old a edm:ProvidedCHO }", ":series { :new a edm:ProvidedCHO }", meansOther},
		"a term gets another label": {
			byStatus, record("old", "dcterms:audience :term") + `:term skos:prefLabel "All" .`, `:term skos:prefLabel "Staff" .`, meansOther,
		},
		"an excluded record is named by its title": {
			"exclude: {identifiers: ['http://x.example/old']}", record("old"), record("new", `dcterms:isPartOf "old"`), meansOther,
		},
		"an update marked the whole": {
			drop, `:series dc:title "Papers" .`, series + "|" + record("new", "dcterms:isPartOf :series") + `:series dc:title "Papers" .`, meansOther,
		},
		"an update brought the whole": {"", "", record("old", closed) + "|" + record("new", `dcterms:isPartOf "old"`), meansOther},
		"an update changed the whole": {drop, `:series dc:title "Papers" ; dcterms:accessRights "Public" .`, series + "|" + record("new", `dcterms:isPartOf "Papers"`), meansOther},

		"a live record closes":            {"", record("old"), ":old " + closed + " .", isShown},
		"a live record gets a drop":       {drop, withScan, ":old " + onSite + " .", isShown},
		"a live record is listed":         {drop, withScan, series + ":series dcterms:hasPart :old .", isShown},
		"a file closes":                   {"", withScan, ":scan " + closed + " .", isShown},
		"a file that a feed shows closes": {ofFeed, record("old", "", "edm:hasView :scan"), ":scan " + closed + " .", isShown},
		"a file gets rights":              {"", withScan, ":scan " + inCopyright + " .", isShown},
		"a held record has a shown file":  {"", withScan, record("new", closed, "edm:hasView :scan"), isShown},
		"a shown file is dropped":         {drop, withScan, record("new", onSite, "edm:isShownBy :scan"), isShown},
		"a shown title closes":            {"", record("old", `dcterms:isPartOf "Papers"`), `:series dc:title "Papers" ; ` + closed + " .", isShown},
		"a live whole is named by title":  {drop, record("old", onSite), record("new", `dcterms:isPartOf "old"`), mayBeRecord},
		"a whole is kept out of a feed": {
			"feeds: {hub: {exclude_sets: Maps}}", record("old", `fn:inCollection "Maps"`), record("new", `dcterms:isPartOf "old"`), mayBeRecord,
		},

		"a record joins a whole":        {drop, series + record("old", "dcterms:isPartOf :series"), series + record("new", "dcterms:isPartOf :series"), ""},
		"a whole lists one more":        {drop, series + record("old") + ":series dcterms:hasPart :old .", series + record("new") + ":series dcterms:hasPart :old, :new .", ""},
		"a whole gets a description":    {drop, series + record("old", "dcterms:isPartOf :series"), series + `:series dc:description "Letters" .`, ""},
		"a record starts a set":         {drop, record("old"), record("new", `fn:inCollection "Sketches"`), ""},
		"a record closes":               {"", withScan, record("old", closed, "edm:isShownBy :scan"), ""},
		"a record opens":                {"", record("old", closed), record("old", `dcterms:accessRights "Public"`), ""},
		"a record loses its drop":       {drop, record("old", onSite, "edm:isShownBy :scan"), record("old", `dcterms:accessRights "Public"`, "edm:isShownBy :scan"), ""},
		"an agent gets another name":    {"", agent + record("old", "dc:creator :agent"), `:agent a edm:Agent ; skos:prefLabel "Baker" .`, ""},
		"a file's rights are repeated":  {"", withScan + ":scan " + inCopyright + " .", ":scan " + inCopyright + " .", ""},
		"a held record has an icon":     {"", withIcon + record("d", "", "edm:object :icon"), record("new", closed, "edm:object :icon"), ""},
		"a held record has a home page": {"", record("old", "", "edm:isShownAt :home"), record("new", closed, "edm:isShownAt :home"), ""},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				to := mem.New()
				err := build(t, to, c.settings, c.whole, pipeline.Options{})
				for part := range strings.SplitSeq(c.update, "|") {
					expect(t, err, "")
					err = build(t, to, c.settings, part, pipeline.Options{Update: true})
				}
				expect(t, err, c.refusal)
			})
		})
	}
}

func TestAnUpdateCannotNameAWithdrawnRecordByItsTitleOrItsPage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		to := mem.New()
		expect(t, build(t, to, "", record("old", "", "edm:isShownAt :page"), pipeline.Options{}), "")
		_, err := pipeline.Withdraw(t.Context(), to, pipeline.WithdrawOptions{Names: []string{graphtest.Base + "old"}})
		expect(t, err, "")
		expect(t, build(t, to, "", record("new", `dcterms:isPartOf "old"`), pipeline.Options{Update: true}), "do not say of it")
		expect(t, build(t, to, "", record("new", "dcterms:isPartOf :page"), pipeline.Options{Update: true}), "these dumps lack")
	})
}

func TestAnUpdateCannotChangeWhatASetTakesIn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const settings = "exclude: {sets: staff}\nsets: {define: [{spec: staff, name: Staff, match: [%s]}]}"
		to := mem.New()
		dump := record("a", `fn:inCollection "Personnel"`) + record("b", `fn:inCollection "Payroll"`)
		expect(t, build(t, to, fmt.Sprintf(settings, "Personnel"), dump, pipeline.Options{}), "")
		expect(t, build(t, to, fmt.Sprintf(settings, "Personnel, Payroll"), record("new"), pipeline.Options{Update: true}), "what puts a record in a set")
	})
}

func TestAnUpdateWaitsForAWholeBuildByThisRelease(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		to := mem.New()
		expect(t, build(t, to, "", record("old"), pipeline.Options{}), "")
		root, err := snapshot.DecodeRoot(ct.Read(t, to, snapshot.RootName))
		expect(t, err, "")
		root.Memory.Version = 0
		ct.Write(t, to, snapshot.RootName, root.Encode())
		expect(t, build(t, to, "", record("new"), pipeline.Options{Update: true}), "older oaisnap")
	})
}
