package pipeline_test

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"oaisnap/pkg/pipeline"
	"oaisnap/pkg/report"
	"oaisnap/pkg/store/mem"
)

// approves builds with the code of the first held group.
func (s *site) approves(files string) {
	s.Helper()
	s.withCodes(files, s.last.Held[0].Code)
}

func (s *site) withCodes(files string, codes ...string) {
	s.Helper()
	var o pipeline.Options
	o.Publish.Approve = codes
	err := s.try(openRecord+files, o)
	if s.last.Objection != nil {
		o.Publish.Approve = slices.Concat(codes, s.last.Objection.Codes())
		err = s.try(openRecord+files, o)
	}
	if err != nil {
		s.Fatal(err)
	}
}

func TestUnknownMarkingsHoldAndOpenOnesDoNot(t *testing.T) {
	for marking, isOpen := range map[string]bool{
		`dcterms:accessRights "Open access."`: true, `dcterms:accessRights "Open-access"`: true, `dcterms:accessRights "<p>Public</p>"`: true,
		`dcterms:accessRights <https://purl.org/coar/access_right/c_abf2>`: true, `dcterms:accessRights "info:eu-repo/semantics/openAccess"`: true,
		`schema:creativeWorkStatus "Published"`: true, `dcterms:accessRights "reading room only"`: true, `dc:rights "Closed"`: true,
		`schema:conditionsOfAccess "Reading room only"`: true, `dcterms:accessRights ( "Public" "Open" )`: true,
		`dcterms:accessRights "Closed"`: false, `dcterms:accessRights "Public", "Closed"`: false, `dcterms:accessRights []`: false,
		`dcterms:accessRights "Public after 2050"`: false, `schema:creativeWorkStatus "Draft"`: false, `dc:accessRights "Closed"`: false,
		`<http://schema.org/conditionsOfAccess> "Ask"`: false, `dcterms:accessRights "Closed" ; dc:rights "Public"`: false,
		`dcterms:isPartOf [ dcterms:accessRights "Closed" ]`:                                                              false,
		`dcterms:isPartOf [ dcterms:accessRights "Closed" ] ; ` + public:                                                  true,
		`dcterms:isPartOf [ dcterms:isPartOf [ dcterms:accessRights "Closed" ] ; ` + public + " ]":                        true,
		`dcterms:isPartOf [ dcterms:isPartOf [ dcterms:accessRights "Closed" ] ], [ ` + public + " ]":                     false,
		`dcterms:isPartOf [ dcterms:accessRights "Closed" ] ; schema:creativeWorkStatus "Published"`:                      false,
		`fn:inCollection :sub . :sub dcterms:isPartOf :top ; ` + public + ` . :top a dcmitype:Collection ; ` + restricted: true,
	} {
		s := publish(t, configured(openRecord+object("a", marking), "open: {dcterms:accessRights: Reading room only}"))
		if got := s.last.Records == 2; got != isOpen {
			t.Errorf("%s: published is %v", marking, got)
		}
	}
}

func TestHeldMarkingsComeWithTheLinesToPaste(t *testing.T) {
	dump := object("a", `dcterms:accessRights "By \"request\""`) + object("b", inSeries) + `:series dcterms:accessRights "By \"request\"" .` +
		object("c", `schema:creativeWorkStatus :draft`)
	s := publish(t, openRecord+dump)
	s.hasHeaders(":open")
	s.night(configured(openRecord+dump, s.last.Held.Lines()))
	s.hasHeaders(":a\n:b\n:c\n:open")
	s.holds("")
}

func TestWhatOpensAndWhatDoesNot(t *testing.T) {
	const campus = `dcterms:accessRights "Campus"`
	for rules, want := range map[string]string{
		"open: {dcterms:accessRights: '*'}": ":a\n:open",
		"open: {dcterms:accessRights: Campus}\nexclude: {values: {dcterms:accessRights: Campus}}": ":open",
		"open: {dcterms:accessRights: Campus}\nexclude: {unless: {dcterms:accessRights: Public}}": ":open",
		"exclude: {unless: {dcterms:accessRights: [Public, Campus]}}":                             ":a\n:open",
	} {
		publish(t, configured(openRecord+object("a", campus), rules)).hasHeaders(want)
	}

	s := publish(t, openRecord+object("a", campus)+object("b", restricted)+byValue)
	s.anyNight(configured(object("a", "")+object("b", ""), "exclude: {}"))
	s.hasHeaders(":open")
	s.anyNight(configured(object("a", campus)+object("b", `dcterms:accessRights "By request"`), allOpen))
	s.hasHeaders(":a\n:open")
	s.anyNight(configured(object("a", campus)+object("b", public), allOpen))
	s.hasHeaders(":a\n:b\n:open")
}

func TestAMarkingOnAFileKeepsBackThatFile(t *testing.T) {
	const record = `:open-agg edm:isShownBy :front ; edm:hasView :secret . `
	s := publish(t, openRecord+record+`:secret dcterms:accessRights "Staff" .`)
	s.anyNight(record)
	s.hasHeaders(":open")
	s.treeLacks("secret")
	s.anyNight(record + ":secret " + public + " .")
	s.hasValues("edm:hasView", ":open -> :secret")
}

func TestClosingWordsFitInDCRightsToo(t *testing.T) {
	dump := openRecord + object("a", `dc:rights "Restricted until 2050" ; dc:source "secret"`)
	publish(t, dump+byValue).hasHeaders(":open")
	publish(t, configured(dump, "mapping: {drop: {properties: dc:source, when: {dcterms:accessRights: Restricted}}}")).treeLacks("secret")
	publish(t, openRecord+object("a", `dc:rights "Public"`)+byUnless).hasHeaders(":open")
}

func TestValuesThatWithholdAreCounted(t *testing.T) {
	s := publish(t, openRecord+object("a", restricted)+object("b", inSeries+" ; "+public)+object("c", `dcterms:accessRights "Soon"`)+
		":series "+restricted+" ."+byUnless)
	s.hasProblems(`unlisted-value dcterms:accessRights "Restricted" 2
		unlisted-value dcterms:accessRights "Soon" 1
		open-part-withheld 1`, "unlisted-value", "open-part-withheld")
}

func TestAnOpenDefaultYieldsToAnyWordAboutRights(t *testing.T) {
	const answer = "- {edm:rights: '%BY', when: {dc:rights: [Gift of Ann, Ask us]}}\n    - edm:rights: '%PDM'"
	const anyWords = "- {edm:rights: '%BY', when: {dc:rights: '*'}}\n    - edm:rights: '%PDM'"
	for _, c := range []struct{ statements, defaults, want string }{
		{``, "", "%PDM"},
		{`:a dc:rights "© 2019, all rights reserved" .`, "", ""},
		{`:a dcterms:rights "CC BY-NC-ND 4.0" .`, "", ""},
		{`:a dc:rights :terms .`, "", ""},
		{`:a dcterms:rightsHolder "Ann" .`, "", ""},
		{`:g edm:rights "Ask us" .`, "", ""},
		{`:g edm:isShownBy :f . :f edm:rights <%InC> .`, "", "%InC"},
		{`:g edm:isShownBy :f . :f dc:rights "© Ann" .`, "", ""},
		{`:g edm:isShownBy :f . :f edm:rights <%InC> ; dcterms:accessRights "Staff" .`, "", "%InC"},
		{`:g edm:isShownBy :f . :f edm:rights <%InC> .`, "edm:rights: '%PDM'\n  drop: edm:isShownBy", "%InC"},
		{`:g edm:isShownBy :f . :f edm:rights <%CC0> . :a dc:rights "© Ann" .`, "", ""},
		{`:g edm:isShownBy :f . :f edm:rights <%CC0> .`, "edm:rights: '%NC'", "%NC"},
		{`:g edm:isShownBy :f . :f edm:rights <%CC0> .`, "edm:rights: '%InC'", "%InC"},
		{`:a dcterms:isPartOf [ dcterms:isPartOf <https://x.example/series/> ] . :series dc:rights <%InC> .`, "", "%InC"},
		{`:series dcterms:hasPart :a ; dc:rights "© The family" .`, "", ""},
		{`:a dcterms:isPartOf :series . :series a dcmitype:Collection ; dcterms:license <%CC0> .`, "", "%PDM"},
		{`:a dc:rights "Open access" ; dcterms:accessRights "Public" ; schema:creditText "Gift of Ann" .`, "", "%PDM"},
		{`:a dc:rights "Gift of Ann" ; schema:creditText "Gift of Ann" .`, "", "%PDM"},
		{`:a dc:rights "© Ann" .`, "- {edm:rights: '%PDM', when: {edm:type: IMAGE}}\n    - edm:rights: '%CNE'", "%CNE"},
		{`:a dc:rights "gift of Ann." .`, answer, "%BY"},
		{`:g edm:hasView :f . :f dc:rights "Ask us" .`, answer, "%BY"},
		{`:a dc:rights "Gift of Ann", "© Ann" .`, answer, ""},
		{``, answer, "%PDM"},
		{`:a dc:rights "© Ann" .`, anyWords, "%BY"},
		{`:a dc:rights "Gift of Ann", <%InC> .`, anyWords, "%InC"},
		{`:a dc:rights "Gift of Ann" . :g edm:isShownBy :f . :f edm:rights <%InC> .`, anyWords, "%InC"},
	} {
		t.Run(c.statements+c.defaults, func(t *testing.T) {
			dump := `:a a edm:ProvidedCHO ; edm:type "IMAGE" . :g edm:aggregatedCHO :a . ` + c.statements
			s := publish(t, statementNames.Replace(configured(dump, "mapping:\n  defaults:\n    "+cmp.Or(c.defaults, "edm:rights: '%PDM'"))))
			_, aggregation, _ := strings.Cut(s.records("edm")[0].Metadata, "<ore:Aggregation")
			_, got, _ := strings.Cut(aggregation, `<edm:rights rdf:resource="`)
			got, _, _ = strings.Cut(got, `"`)
			if got != statementNames.Replace(c.want) {
				t.Errorf("the rights are %q, want %q", got, c.want)
			}
			isReported := slices.ContainsFunc(s.last.Problems, func(g *report.Group) bool { return g.Kind == report.RightsUnanswered })
			if isReported != (c.want == "") {
				t.Errorf("the words are reported: %v", isReported)
			}
		})
	}
}

func TestRightsDoNotFallWithTheirCause(t *testing.T) {
	const bySet = "mapping: {defaults: [{edm:rights: '%InC', when: {sets: modern}}, {edm:rights: '%BY', when: {sets: old}}, {edm:rights: '%NC'}]}\n" +
		"sets: {define: [{spec: modern}, {spec: old}]}"
	record := func(more string) string {
		return statementNames.Replace(configured(`:a a edm:ProvidedCHO ; dc:title "A" . :g edm:aggregatedCHO :a . `+more, bySet))
	}
	for _, c := range []struct {
		before, after string
		held          bool
	}{
		{`:a fn:inCollection "modern" .`, "", true},
		{`:a fn:inCollection "modern" .`, `:a fn:inCollection "old" .`, true},
		{`:a fn:inCollection "modern" ; dc:rights <%NC> .`, `:a dc:rights <%NC> .`, true},
		{`:g edm:isShownBy :f . :f edm:rights <%InC> .`, `:g edm:isShownBy :f .`, true},
		{`:a fn:inCollection "modern" .`, `:a fn:inCollection "modern" . :g edm:rights <%CC0> .`, false},
		{``, `:a fn:inCollection "old" .`, false},
	} {
		s := publish(t, openRecord+record(c.before))
		s.anyNight(record(c.after))
		if held := len(s.last.Held) > 0; held != c.held {
			t.Fatalf("from %s to %s: held are %v", c.before, c.after, s.last.Held)
		}
		if c.held {
			s.hasHeaders("-:a" + map[bool]string{true: " modern"}[strings.Contains(c.before, "modern")] + "\n:open")
			s.approves(record(c.after))
			s.night(openRecord + record(c.after))
			s.holds("")
		}
	}
}

func TestAFileThatLosesItsStatementIsHeld(t *testing.T) {
	record := statementNames.Replace(`:a a edm:ProvidedCHO . :g edm:aggregatedCHO :a ; edm:rights <%CC0> ; edm:isShownBy :front ; edm:hasView :back . `)
	s := publish(t, openRecord+record+statementNames.Replace(":back edm:rights <%InC> ."))
	for range 2 {
		s.anyNight(record)
		s.holds(":back looser-file-rights")
		s.hasValues("edm:hasView", "")
	}
	s.approves(record)
	s.anyNight(record)
	s.hasValues("edm:hasView", ":a -> :back")

	s.anyNight(record + statementNames.Replace(":back edm:rights <%InC> ."))
	s.anyNight(record + statementNames.Replace(":back edm:rights <%CC0> ."))
	s.anyNight(record)
	s.holds("")
}

func TestADropOutlivesItsCause(t *testing.T) {
	const when = allOpen + "accept: unmatched-condition\nmapping: {drop: {properties: edm:isShownBy, when: {dcterms:accessRights: Restricted}}}"
	const unless = allOpen + "mapping: {drop: {properties: edm:isShownBy, unless: {dcterms:accessRights: Public}}}"
	tape := func(more, rules string) string {
		return configured(object("a", more)+":a-agg edm:isShownBy :secret .", rules)
	}
	inOpenSeries := inSeries + " . :series " + public
	for _, c := range []struct {
		before, after string
		stays         bool
	}{
		{tape(restricted, when), tape(`dcterms:accessRights "By request"`, when), true},
		{tape(restricted, when), tape("", when), true},
		{tape(restricted, when), tape(restricted, allOpen), true},
		{tape(restricted+" ; "+inOpenSeries, when), tape(inOpenSeries, when), true},
		{tape(restricted+" ; "+inOpenSeries, unless), tape(inOpenSeries, unless), true},
		{tape(inSeries+" . :series "+restricted, when), tape(public, when), true},
		{tape(`dc:rights "Restricted" ; `+public, when), tape(public, when), true},
		{tape("", unless), tape("", allOpen), true},
		{tape("", "mapping: {drop: edm:isShownBy}"), tape("", allOpen), true},
		{tape(restricted, when), tape(public, when), false},
		{tape(inSeries+" . :series "+restricted, when), tape(inOpenSeries, when), false},
		{tape("", unless), tape(inOpenSeries, unless), false},
		{tape(restricted, unless), tape(public, unless), false},
	} {
		t.Run(c.before+c.after, func(t *testing.T) {
			s := publish(t, openRecord+c.before)
			for range 2 {
				s.anyNight(c.after)
			}
			if c.stays {
				s.treeLacks("secret")
				if len(s.last.Held) != 1 || s.last.Held[0].Cause != "was-dropped" {
					t.Fatalf("held are %v", s.last.Held)
				}
				s.approves(c.after)
				s.anyNight(c.after)
			}
			s.holds("")
			s.hasValues("edm:isShownBy", ":a -> :secret")
		})
	}
}

func TestACodeLetsJustItsGroupGoAndOnlyOnce(t *testing.T) {
	closed := object("a", restricted) + object("b", `dcterms:accessRights "Staff"`) + byValue
	lapsed := strings.Replace(closed, restricted, "", 1)
	s := publish(t, openRecord+closed)
	s.anyNight(lapsed)
	s.holds(`:a was-withheld
		:b unknown-marking dcterms:accessRights "Staff"`)
	code := s.last.Held[0].Code

	s.withCodes(strings.Replace(lapsed, `dc:title "a"`, `dc:title "Edited"`, 1), code)
	s.hasHeaders(":open")
	s.withCodes(lapsed+"\n-- more.ttl --\n"+object("new", ""), code)
	s.hasHeaders(":a\n:new\n:open")

	s.anyNight(closed)
	s.withCodes(lapsed, code)
	s.warnsOf(code)
	s.hasHeaders("-:a\n-:new\n:open")

	// A marking that was approved holds again when it changes.
	s.withCodes(lapsed, s.last.Held[1].Code)
	s.anyNight(lapsed)
	s.hasHeaders("-:a\n:b\n-:new\n:open")
	s.anyNight(strings.Replace(lapsed, "Staff", "Closed", 1))
	s.hasHeaders("-:a\n-:b\n-:new\n:open")
}

func TestARecordIsKnownByWhatIsItsAlone(t *testing.T) {
	const list = "\n-- oaisnap.yaml --\nexclude: {identifiers: 'http://x.example/a'}"
	moved := func(name, more string) string { return object("new-"+name, more) }
	for before, after := range map[string]string{
		object("a", `dc:identifier "MS 1"`):              moved("a", `dc:identifier "ms 1"`),
		object("a", "") + ":a-agg edm:isShownBy :scan .": moved("a", "") + ":new-a-agg edm:isShownBy <https://x.example/scan> .",
		object("a", ""): moved("a", "owl:sameAs :a"),
	} {
		s := publish(t, openRecord+before+list)
		s.anyNight(after + noRules)
		s.hasHeaders(":open")
		s.holds(":new-a was-withheld")
	}

	s := publish(t, openRecord+object("a", `dc:identifier "Box 1"`)+object("b", `dc:identifier "Box 1"`)+list)
	s.anyNight(moved("b", `dc:identifier "Box 1"`) + list)
	s.hasHeaders("-:b\n:new-b\n:open")
}

func TestWhatIsDroppedComesBackNoOtherWay(t *testing.T) {
	const when = ", when: {dc:type: Grave}}}"
	publish(t, configured(object("a", `dc:type "Grave" ; dc:coverage "secret" ; dcterms:spatial "secret too"`),
		"mapping: {drop: {properties: dc:coverage"+when)).treeLacks("secret")

	const template = "formats: [oai_dc, own.xml]\n-- own.xml --\n" +
		`<r xmlns="urn:r" xmlns:t="urn:oaisnap:template" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="urn:r http://x.example/r.xsd">` +
		`<u t:each="schema:contentUrl">{.}</u></r>`
	for _, dump := range []string{
		configured(object("a", `dc:type "Grave" ; schema:contentUrl :secret`)+":a-agg edm:isShownBy :secret .", ""),
		configured(`:a a schema:AudioObject ; schema:name "A" ; schema:genre "Grave" ; schema:contentUrl :secret .`, "profile: schema.org"),
	} {
		if !strings.Contains(publish(t, dump+template).get("verb=ListRecords&metadataPrefix=own"), "secret") {
			t.Error("the template shows nothing")
		}
		publish(t, dump+"mapping: {drop: {properties: edm:isShownBy"+when+"\n"+template).treeLacks("secret")
		publish(t, dump+"mapping: {drop: edm:isShownBy}\n"+template).treeLacks("secret")
	}
}

func TestAnAlbumShowsNothingOfItsRestrictedPage(t *testing.T) {
	const albumFiles = `:album-agg edm:isShownBy :cover ; edm:hasView :secret-scan ; edm:object :secret-thumbnail ; edm:isShownAt :site .
		:secret-scan dc:description "secret caption" .`
	dump := object("album", "dcterms:hasPart :page, :secret-landing") + object("page", restricted+` ; dc:type "Page"`) +
		":page-agg edm:isShownBy :secret-scan ; edm:object :secret-thumbnail ; edm:isShownAt :secret-landing .\n" + albumFiles
	for _, rules := range []string{byValue, noRules} {
		s := publish(t, dump+rules)
		s.night(albumFiles + object("album", "") + rules)
		s.treeLacks("secret")
	}
	s := publish(t, configured(dump, allOpen+"mapping: {drop: {properties: [edm:isShownBy, edm:object], when: {dc:type: Page}}}"))
	s.treeLacks("secret-scan", "secret-thumbnail", "secret caption")

	// A landing page that is theirs too, and a placeholder, tell nothing.
	shared := numbered(5, object("r%[1]d", "")+":r%[1]d-agg edm:isShownAt :site ; edm:object :icon .\n") + ":r1 " + restricted + " ."
	if got := publish(t, shared+byValue).get(listEDM); strings.Count(got, "/icon") != 4 || strings.Count(got, "/site") != 4 {
		t.Errorf("the others have lost them: %s", got)
	}

	publish(t, `:album a schema:Book ; schema:name "Album" ; schema:hasPart :page ; schema:image :secret-scan ; schema:thumbnailUrl :secret-small .
		:page a schema:Photograph ; schema:conditionsOfAccess "Restricted" ; schema:image :secret-scan ; schema:thumbnailUrl :secret-small ;
			schema:encoding :secret-file .
		:secret-scan schema:contentUrl :secret.jpg ; schema:caption "secret" .
		:secret-file a schema:MediaObject ; schema:name "secret" ; schema:contentUrl :secret.tif .`+schemaOrg).treeLacks("secret")
}

func TestMembersGoWithACollectionThatTheyNameByItsTitle(t *testing.T) {
	const collection = `:papers dc:title "The Secret Papers" ; ` + restricted + " ."
	for _, mention := range []string{"dcterms:isPartOf", "fn:inCollection", "edm:datasetName"} {
		member := func(name string) string { return object(name, mention+` "the secret papers"`) }
		s := publish(t, openRecord+member("a")+collection+byValue)
		s.anyNight(member("b") + byValue)
		s.hasHeaders(":open")
		s.treeLacks("ecret")
	}
}

func TestAMisspeltDropStopsTheBuild(t *testing.T) {
	s := publish(t, configured(openRecord+":open :donor 1 .", "mapping: {drop: ['http://x.example/donor', dcterms:audience, dc:source]}"))
	s.anyNight(configured("", "mapping: {drop: ['http://x.example/donor']}"))
	s.refuses(configured(openRecord, "mapping: {drop: [dcterms:provenence]}"), `"dcterms:provenence" matches nothing`)
}

func TestAnObjectWithNoIdentifierTakesItsOwnLandingPage(t *testing.T) {
	local := func(file, iri, page string) string {
		return "-- " + file + ".ttl --\n<" + iri + `> a edm:ProvidedCHO . [] edm:aggregatedCHO <` + iri + "> ; edm:isShownAt " + page + " .\n"
	}
	publish(t, local("a", "file:///a", ":a")+local("b", "file:///b", ":b")+local("d", "file:///d", ":site")+local("e", "file:///e", ":site")).
		hasHeaders(":a\n:b")
	s := &site{T: t, store: mem.New()}
	s.refuses(local("d", "file:///d", ":site")+local("e", "file:///e", ":site"), "none of the 2 objects in the dumps is a record")
	s.refuses("-- a.ttl --\n<1> a edm:ProvidedCHO ; dc:title 'A' .\n-- b.ttl --\n<1> a edm:ProvidedCHO ; dc:title 'B' .\n-- oaisnap.yaml --\naccept: twin-dumps",
		"the relative IRI <1>")
}

func TestTemplatesCannotNameMorePropertiesThanTheGuardWatches(t *testing.T) {
	s := &site{T: t, store: mem.New()}
	s.refuses(configured(openRecord, "formats: [oai_dc, own.xml]\n-- own.xml --\n"+
		`<r xmlns="urn:r" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="urn:r http://x.example/r.xsd">`+
		numbered(40, "<u>{schema:p%d}</u>")+"</r>"), "the templates name 40 properties that EDM lacks, and the limit is")
}

func TestASetLacksWhatIsDroppedFromItsCollection(t *testing.T) {
	dump := func(marking string) string {
		return object("a", inSeries) + `:series a dcmitype:Collection ; dc:title "Series" ; dc:description "secret" ; ` + marking + " ."
	}
	const drop = allOpen + "accept: unmatched-condition\nmapping: {drop: {properties: dc:description, "
	for _, rules := range []string{drop + "when: {dcterms:accessRights: Restricted}}}", drop + "unless: {dcterms:accessRights: Public}}}"} {
		s := publish(t, configured(dump(restricted), rules))
		s.night(configured(dump(""), rules))
		s.treeLacks("secret")
		s.night(configured(dump(public), rules))
		if sets := s.get("verb=ListSets"); !strings.Contains(sets, "secret") {
			t.Errorf("the open set has no description: %s", sets)
		}
	}
}

func TestATemplateShowsNothingOfAWithheldResourceMap(t *testing.T) {
	const template = "formats: [oai_dc, own.xml]\n-- own.xml --\n" +
		`<r xmlns="urn:r" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="urn:r http://x.example/r.xsd"><u>{schema:comment}</u></r>`
	dump := openRecord + `:map ore:describes :open-agg ; schema:comment "secret" .`
	if !strings.Contains(publish(t, configured(dump, template)).get("verb=ListRecords&metadataPrefix=own"), "secret") {
		t.Error("the template shows nothing")
	}
	// The map withholds its record too, until a person lets that go.
	s := publish(t, configured(dump+object("b", ""), "exclude: {identifiers: 'http://x.example/map'}\n"+template))
	s.anyNight(configured(`:map ore:describes :open-agg ; schema:comment "secret" .`+object("b", ""), template), "::open")
	s.hasHeaders(":b\n:open")
	s.treeLacks("secret")
}

func TestAnIdentifierIsKeptByALandingPage(t *testing.T) {
	publish(t, configured(`:a a edm:ProvidedCHO . :g edm:aggregatedCHO :a ; edm:isShownAt :page .`,
		"identifier: {file: old.txt}\n-- old.txt --\nhttps://x.example/page/\toai:x:1")).hasHeaders("oai:x:1")
}

func TestAnIdentifierThatIsNoURIIsReportedAndStays(t *testing.T) {
	s := publish(t, openRecord+"<1> a edm:ProvidedCHO .")
	s.hasHeaders("1\n:open")
	s.hasProblems("bare-identifier 1", "bare-identifier")
}
