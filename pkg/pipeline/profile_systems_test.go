package pipeline_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"oaisnap/pkg/pipeline"
	"oaisnap/pkg/report"
)

const fedora = `@prefix acl: <http://www.w3.org/ns/auth/acl#> . @prefix ldp: <http://www.w3.org/ns/ldp#> .
	@prefix fedora: <http://fedora.info/definitions/v4/repository#> . @prefix pcdm: <http://pcdm.org/models#> .
	@prefix hydra: <http://projecthydra.org/ns/auth/acl#> . @prefix group: <http://projecthydra.org/ns/auth/group#> .
	@prefix state: <http://fedora.info/definitions/1/0/access/ObjState#> . @prefix use: <http://pcdm.org/use#> .
	@prefix works: <http://projecthydra.org/works/models#> . @prefix relators: <http://id.loc.gov/vocabulary/relators/> .
	@prefix model: <info:fedora/fedora-system:def/model#> .
`

// says checks the values of some properties in the first record, apart from its web resources.
func (s *site) says(properties, want string) {
	s.Helper()
	var got []string
	var inWebResource bool
	for _, line := range outline(s.records("edm")[0].Metadata) {
		name, _, _ := strings.Cut(line, " ")
		if name == "edm:WebResource" || name == "ore:Aggregation" {
			inWebResource = name == "edm:WebResource"
		}
		if !inWebResource && slices.Contains(strings.Fields(properties), name) {
			got = append(got, line)
		}
	}
	s.equal(properties, got, want)
}

// omekaJSON makes a dump of Omeka's JSON-LD of some resources, each given by its other keys.
func omekaJSON(resources ...string) string {
	const context = `{"o": "http://omeka.org/s/vocabs/o#", "dcterms": "http://purl.org/dc/terms/", "x": "http://x.example/"}`
	for i, r := range resources {
		resources[i] = fmt.Sprintf(`{"@context": %s, "o:id": %d, %s}`, context, i, r)
	}
	return "dumps: omeka.jsonld\n-- omeka.jsonld --\n[" + strings.Join(resources, ",") + "]\n"
}

func TestOmekasFirstPublicMediaGivesTheImageAndTheThumbnail(t *testing.T) {
	media := func(name string, public bool) string {
		return fmt.Sprintf(`"@id": "x:m-%s", "@type": "o:Media", "o:is_public": %t, "o:item": {"@id": "x:letter"},
			"o:original_url": "http://x.example/%[1]s.tif", "o:thumbnail_urls": {"large": "http://x.example/%[1]s.jpg"}`, name, public)
	}
	for primary, want := range map[string]string{
		`null`:                  "edm:hasView -> :back.tif\nedm:isShownBy -> :front.tif\nedm:object -> :front.jpg",
		`{"@id": "x:m-secret"}`: "edm:hasView -> :back.tif\nedm:isShownBy -> :front.tif\nedm:object -> :front.jpg",
		`{"@id": "x:m-back"}`:   "edm:hasView -> :front.tif\nedm:isShownBy -> :back.tif\nedm:object -> :back.jpg",
	} {
		s := publish(t, dcterms+omekaJSON(`"@id": "x:letter", "@type": ["o:Item", "http://purl.org/dc/dcmitype/Collection"],
			"o:is_public": true, "thumbnail_display_urls": {"large": "http://x.example/secret.jpg"}, "o:primary_media": `+primary+`,
			"o:media": [{"@id": "x:m-secret"}, {"@id": "x:m-front"}, {"@id": "x:m-back"}]`,
			media("secret", false), media("front", true), media("back", true)))
		s.says("edm:hasView edm:isShownBy edm:object", want)
		s.neverShows("secret")
	}
}

func TestOmekasOwnTitleIsTakenOnlyWhereItIsKnownToBePublic(t *testing.T) {
	for public, want := range map[bool]string{true: "dc:title Name", false: ""} {
		publish(t, dcterms+omekaJSON(fmt.Sprintf(`"@id": "x:a", "@type": "o:Item", "o:is_public": true, "o:title": "Name",
			"thumbnail_display_urls": {"large": null}, "x:name": [{"@value": "Name", "property_id": 1, "is_public": %t}]`, public))).says("dc:title", want)
	}
	publish(t, omeka+`:a a o:Item ; o:is_public true ; o:title "secret" ; dcterms:creator :p .
		:p a o:Item, foaf:Person ; o:is_public true ; o:title "secret" .`+dcterms).neverShows("secret")
}

func TestOnlyTestsSeeOmekasPrivateValues(t *testing.T) {
	item := func(name, state string) string {
		return fmt.Sprintf(`"@id": "x:%s", "@type": "x:Thing", "x:state": [{"@value": %q, "property_id": 1, "is_public": false}]`, name, state)
	}
	s := publish(t, ownFile+omekaJSON(item("a", "secret"), item("b", "draft"))+ownStart+"private: x:state = draft\nobject: {dc:title: x:state}")
	s.hasHeaders(":a")
	s.neverShows("secret")
}

func TestAPrivateDraftDoesNotWithholdThePartsThatItLists(t *testing.T) {
	const data = omeka + `:a a o:Item, schema:Book ; o:id 1 ; o:is_public true .
		:secret a o:Item, schema:Book ; o:id 2 ; o:is_public false ; dcterms:hasPart :a ; schema:hasPart :a .`
	for _, profile := range []string{dcterms, schemaOrg} {
		s := publish(t, data+profile)
		s.hasHeaders(":a")
		s.neverShows("secret")
	}
}

func TestHyraxAndFedoraPublishOnlyWhatThePublicMayRead(t *testing.T) {
	const list = `:w acl:accessControl :list . :list a fedora:Container ; ldp:contains :grant . `
	const public = list + `:grant acl:accessTo :w ; acl:agent group:public ; acl:mode acl:Read . `
	for name, test := range map[string]struct {
		data string
		open bool
	}{
		"a public reader":            {public + `:w state:objState state:active .`, true},
		"in review":                  {public + `:w state:objState state:inactive .`, false},
		"an embargo past its date":   {`:w hydra:hasEmbargo [ hydra:embargoReleaseDate "2001-01-01" ] .`, false},
		"a lifted embargo":           {`:w hydra:hasEmbargo [ hydra:embargoHistory "lifted" ] .`, true},
		"an embargo that is missing": {`:w hydra:hasEmbargo :missing .`, false},
		"an empty list":              {`:w acl:accessControl [ model:hasModel "Hydra::AccessControl" ] .`, false},
		"registered readers":         {list + `:grant acl:accessTo :w ; acl:agent group:registered ; acl:mode acl:Read .`, false},
		"discovery alone":            {list + `:grant acl:accessTo :w ; acl:agent group:public ; acl:mode hydra:Discover .`, false},
		"a grant for another":        {list + `:grant acl:accessTo :open ; acl:agent group:public ; acl:mode acl:Read .`, false},
		"a grant with no list":       {`:grant acl:accessTo :w ; acl:agent :admin ; acl:mode acl:Read .`, false},
		"a closed container": {`:top ldp:contains :box . :box ldp:contains :w .
			[] acl:accessTo :top ; acl:default :top ; acl:agent :admin ; acl:mode acl:Read .`, false},
		"an open container in a closed one": {`:top ldp:contains :box . :box ldp:contains :w . [] acl:accessTo :top ; acl:agent :admin .
			[] acl:accessTo :box ; acl:default :box ; acl:agentClass foaf:Agent ; acl:mode acl:Read .`, true},
		"a container that is open only itself": {`:box ldp:contains :w . [] acl:accessTo :box ; acl:agentClass foaf:Agent ; acl:mode acl:Read .`, false},
		"a closed admin set": {public + `:w dcterms:isPartOf :admin . [] acl:accessTo :admin ; acl:agent group:admin .
			:admin a fedora:Container ; model:hasModel "AdminSet" ; dcterms:title "secret" .`, true},
	} {
		t.Run(name, func(t *testing.T) {
			s := publish(t, fedora+`:open a pcdm:Object . :w a pcdm:Object, works:Work . `+test.data+dcterms)
			s.hasHeaders(map[bool]string{true: ":open\n:w", false: ":open"}[test.open])
			s.neverShows("secret")
		})
	}
}

func TestHyraxsFilesAndDates(t *testing.T) {
	s := publish(t, fedora+`:w a pcdm:Object, works:Work ; dcterms:dateSubmitted "2021-05-04" ; schema:keywords "maps" ;
			relators:dpt "secret@example.org" ; pcdm:hasMember :one, :two, :three ; ebucore:hasRelatedMediaFragment :two .
		:one a pcdm:Object, works:FileSet ; pcdm:hasFile :a .
		:two a pcdm:Object, works:FileSet ; pcdm:hasFile :b, :text, :small .
		:text a use:ExtractedText . :small a use:ThumbnailImage . :b a use:OriginalFile .
		:three a pcdm:Object, works:FileSet ; pcdm:hasFile :secret ; acl:accessControl [ a fedora:Container ] .`+dcterms)
	s.says("dc:date dc:subject edm:hasView edm:isShownBy edm:object", "dc:subject maps\nedm:hasView -> :a\nedm:isShownBy -> :b\nedm:object -> :small")
	s.neverShows("secret")
}

func TestIslandorasFilesAndRelators(t *testing.T) {
	s := publish(t, fedora+`:node a pcdm:Object ; relators:aut "Abel" ; relators:trl "Meyer" ; relators:pbl "Zeller" ; relators:dnr "secret" .
		:a a dcmitype:Image, use:OriginalFile ; pcdm:fileOf :node . :b a use:ServiceFile ; pcdm:fileOf :node .
		:c a use:ThumbnailImage ; pcdm:fileOf :node .`+dcterms)
	s.hasHeaders(":node")
	s.says("dc:creator dc:contributor dc:publisher edm:hasView edm:isShownBy edm:object",
		"dc:creator Abel\ndc:contributor Meyer\ndc:publisher Zeller\nedm:isShownBy -> :b\nedm:object -> :c")
	s.neverShows("secret")
}

func TestAFileGivesItsLicenceOnlyToASilentRecordOfTheSameWork(t *testing.T) {
	const cc0 = "http://creativecommons.org/publicdomain/zero/1.0/"
	for work, takesIt := range map[string]bool{
		`a schema:Book ; schema:image :file . :file a schema:ImageObject`:                                   false,
		`a schema:Book ; schema:associatedMedia :file . :file a schema:ImageObject`:                         false,
		`a schema:Book ; schema:video :file . :file a schema:VideoObject`:                                   false,
		`a schema:Book ; schema:encoding :file`:                                                             true,
		`a schema:Book ; schema:associatedMedia :file . :file schema:encodingFormat "text/xml"`:             true,
		`a schema:CreativeWork ; schema:associatedMedia :file`:                                              true,
		`a schema:Photograph ; schema:image :file ; schema:creditText "Gift of Abel"`:                       true,
		`a schema:Photograph ; schema:image :file ; schema:copyrightNotice "© Abel"`:                        false,
		`a schema:Photograph ; schema:image :file . :box schema:hasPart :a ; schema:copyrightHolder "Abel"`: false,
	} {
		s := publish(t, `:file schema:license <`+cc0+`> . :a `+work+` .`+schemaOrg)
		t.Log(work)
		s.says("edm:rights", map[bool]string{true: "edm:rights -> " + cc0}[takesIt])
		if !strings.Contains(s.get(listEDM), cc0) {
			t.Errorf("%s: the file has lost its own licence", work)
		}
	}
}

func TestAnAttachedFileIsNeverARecord(t *testing.T) {
	for _, tie := range []string{
		`:work schema:encoding :file`, `:work schema:associatedMedia :file`, `:file schema:encodesCreativeWork :work`, `:work schema:image :file`,
		`:work schema:encoding ( :other :file )`, `:work schema:associatedMedia [ rdf:_2 :file ]`,
	} {
		for _, class := range []string{"MediaObject", "DigitalDocument", "CreativeWork"} {
			s := publish(t, `:open a schema:Book . :work a schema:Book ; schema:award "Closed" . `+tie+` .
				:file a schema:`+class+` ; schema:name "secret" ; schema:contentUrl :secret .`+schemaOrg+"exclude: {values: {schema:award: Closed}}")
			s.hasHeaders(":open")
			s.neverShows("secret")
		}
	}
}

func TestTheNearestHoldingArchiveIsTheDataProvider(t *testing.T) {
	publish(t, `:a a schema:ArchiveComponent ; schema:isPartOf :box . :series schema:hasPart :box ; schema:holdingArchive "Near" ;
		schema:isPartOf [ schema:holdingArchive "Far" ] .`+schemaOrg).says("edm:dataProvider", "edm:dataProvider Near")
}

func TestAnEndlessHierarchyIsRefused(t *testing.T) {
	var chain strings.Builder
	for i := range 1100 {
		fmt.Fprintf(&chain, ":n%d :up :n%d .\n", i, i+1)
	}
	s := publish(t, object("a", ""))
	err := s.try(`:n0 a :Thing . `+chain.String()+ownFile+ownStart+"object: {dc:relation: x:up+}", pipeline.Options{})
	if err == nil || !strings.Contains(err.Error(), "over 1000 links away from http://x.example/n0") {
		t.Errorf("got %v", err)
	}
}

func TestAManifestStandsOnTheMainFile(t *testing.T) {
	const manifest = ` schema:encodingFormat "application/ld+json;profile='http://iiif.io/api/presentation/3/context.json'" .`
	s := publish(t, `:a a schema:Painting ; schema:associatedMedia :a-manifest, :image . :image schema:contentUrl :file .
		:a-manifest`+manifest+schemaOrg)
	s.hasMetadata("edm", `
		edm:ProvidedCHO :a
		dc:type@en Painting
		edm:type IMAGE
		edm:WebResource :file
		dcterms:isReferencedBy -> :a-manifest
		ore:Aggregation :a#aggregation
		edm:aggregatedCHO -> :a
		edm:isShownBy -> :file`)

	s = publish(t, `:a a schema:Painting ; schema:associatedMedia :m . :m`+manifest+schemaOrg)
	s.says("dcterms:isReferencedBy edm:isShownBy", "")
	s.hasProblems("unreached-resource 1", "unreached-resource")

	publish(t, `:a a schema:Painting ; schema:associatedMedia :file, :secret . :secret schema:conditionsOfAccess "Staff" ;`+
		manifest+schemaOrg).neverShows("secret")
}

func TestAWorkStaysOutWhenTheDumpsLoseItsGrants(t *testing.T) {
	const rest = fedora + `:open a pcdm:Object . :w a pcdm:Object ; ldp:contains :file . :top ldp:contains :w . `
	grant := func(agent string) string {
		return rest + `[] acl:accessTo :w ; acl:mode acl:Read ; acl:agent ` + agent + ` .` + dcterms
	}
	s := publish(t, grant(":admin"))
	s.night(rest + dcterms)
	s.hasHeaders(":open")
	s.night(grant("foaf:Agent"))
	s.hasHeaders(":open\n:w")
}

func TestAPathOfOnesOwnThatGivesNothingIsReported(t *testing.T) {
	s := publish(t, `:a a schema:Book ; schema:name "A" ; schema:about "b" ; :theme :t ; :label "c" . :t :label "d" .`+ownFile+`-- own.yaml --
extends: schema.org
prefixes: {x: 'http://x.example/'}
object:
  dc:title: inherited else x:label else x:lable
  dc:subject: inherited | x:theme/x:label | x:theme[a x:Topic]/x:label
private: x:staus = draft`)
	var got []string
	for _, group := range s.last.Problems {
		for _, example := range group.Examples {
			if group.Kind == report.UnmatchedPath {
				got = append(got, fmt.Sprint(example))
			}
		}
	}
	s.equal("unmatched paths", got, `
		"x:lable" in own.yaml:4
		"x:theme[a x:Topic]/x:label" in own.yaml:5
		"x:staus" in own.yaml:6`)
}

func TestLinkedArtsImagesPagesAndRights(t *testing.T) {
	s := publish(t, `@prefix crm: <http://www.cidoc-crm.org/cidoc-crm/> . @prefix la: <https://linked.art/ns/terms/> .
		:a a crm:E22_Human-Made_Object ; crm:P1_is_identified_by [ a crm:E42_Identifier ; crm:P190_has_symbolic_content "1" ] ;
			crm:P138i_has_representation [ la:digitally_shown_by [ la:access_point :file ; dc:format "image/jpeg" ] ] ;
			crm:P129i_is_subject_of [ la:digitally_carried_by [ la:access_point :page ; dc:format "text/html" ] ],
				[ la:digitally_carried_by [ la:access_point :manifest ; dcterms:conformsTo <http://iiif.io/api/presentation/> ] ] ;
			crm:P108i_was_produced_by [ crm:P9_consists_of [ crm:P14_carried_out_by [ a crm:E21_Person ; rdfs:label "Abel" ] ] ] ;
			crm:P52_has_current_owner [ a crm:E21_Person ; rdfs:label "secret" ] ;
			crm:P65_shows_visual_item [ crm:P104_is_subject_to [ crm:P2_has_type <http://rightsstatements.org/vocab/InC/1.0/> ] ] .
-- oaisnap.yaml --
profile: linked-art`)
	s.says("dc:creator edm:dataProvider edm:isShownAt edm:isShownBy edm:rights",
		"dc:creator Abel\nedm:isShownAt -> :page\nedm:isShownBy -> :file\nedm:rights -> http://rightsstatements.org/vocab/InC/1.0/")
	if !strings.Contains(s.get(listEDM), `<dcterms:isReferencedBy rdf:resource="http://x.example/manifest"`) {
		t.Error("the manifest is lost")
	}
}

func TestAnAccessListThatIsNotDescribed(t *testing.T) {
	const works = fedora + `:open a pcdm:Object . :a a pcdm:Object ; acl:accessControl :list-a . :b a pcdm:Object ; acl:accessControl :list-b . `
	const list = `:list-a ldp:contains [ acl:accessTo :a ; acl:agent group:public ; acl:mode acl:Read ] .`
	s := publish(t, works+dcterms)
	s.hasHeaders(":a\n:b\n:open")
	s.hasProblems("no-access-list 2", "no-access-list")

	s = publish(t, works+list+dcterms)
	s.hasHeaders(":a\n:open")

	// The dumps described a list last night, and describe none tonight.
	s = publish(t, fedora+`:open a pcdm:Object . :a a pcdm:Object ; acl:accessControl :list-a . `+list+dcterms)
	s.night(works + dcterms)
	s.neverShows("x.example/b")
}

func TestListsOfPartsAndImagesKeepTheirOrder(t *testing.T) {
	publish(t, `:a a schema:Book ; schema:hasPart ( :z :m :b ) ; schema:image ( [ schema:contentUrl :3 ] :2 :1 ) .`+schemaOrg).
		says("dcterms:hasPart edm:hasView edm:isShownBy", `
			dcterms:hasPart -> :z
			dcterms:hasPart -> :m
			dcterms:hasPart -> :b
			edm:hasView -> :2
			edm:hasView -> :1
			edm:isShownBy -> :3`)
}

func TestDroppingASourcePropertyNeedsNoApproval(t *testing.T) {
	var data strings.Builder
	for i := range 300 {
		fmt.Fprintf(&data, ":r%d a schema:Book ; schema:name \"Book\" ; schema:author \"secret\" .\n", i)
	}
	s := publish(t, data.String()+schemaOrg)
	s.night(data.String() + schemaOrg + "mapping: {drop: schema:author}")
	s.neverShows("secret")
}

func TestNoLinkShowsTheDerivativesOfOmekasPrivateMedia(t *testing.T) {
	publish(t, dcterms+omekaJSON(`"@id": "x:letter", "@type": "o:Item", "o:is_public": true, "o:media": [{"@id": "x:m"}],
		"dcterms:relation": [{"@id": "x:large/secret.jpg"}, {"@id": "x:square/secret.jpg"}, {"@id": "x:other"}]`,
		`"@id": "x:m", "@type": "o:Media", "o:is_public": false, "o:item": {"@id": "x:letter"}, "o:original_url": "http://x.example/m.tif",
		"o:thumbnail_urls": {"large": "http://x.example/large/secret.jpg", "square": "http://x.example/square/secret.jpg"}`)).
		says("dc:relation", "dc:relation -> :other")
}

func TestOmekasMediumGetsItsThumbnailWhenItTurnsPublic(t *testing.T) {
	night := func(isPublic string) string {
		return dcterms + omekaJSON(`"@id": "x:letter", "@type": "o:Item", "o:is_public": true, "o:media": [{"@id": "x:m"}]`,
			`"@id": "x:m", "@type": "o:Media", "o:is_public": `+isPublic+`, "o:item": {"@id": "x:letter"}, "o:original_url": "http://x.example/m.tif",
			"o:thumbnail_urls": {"large": "http://x.example/m.jpg"}`)
	}
	s := publish(t, night("false"))
	s.night(night("true"))
	s.says("edm:isShownBy edm:object", "edm:isShownBy -> :m.tif\nedm:object -> :m.jpg")
}

func TestAPrivateMediumHidesNoIconThatManyShare(t *testing.T) {
	var resources []string
	for i := range 5 {
		resources = append(resources, fmt.Sprintf(`"@id": "x:%d", "@type": "o:Item", "o:is_public": true`, i),
			fmt.Sprintf(`"@id": "x:m%d", "@type": "o:Media", "o:is_public": %t, "o:item": {"@id": "x:%[1]d"},
				"o:original_url": "http://x.example/%[1]d.mp3", "o:thumbnail_urls": {"large": "http://x.example/icon"}`, i, i < 4))
	}
	publish(t, dcterms+omekaJSON(resources...)).says("edm:object", "edm:object -> :icon")
}

func TestANestedFileOpensWhenItsMarkingDoes(t *testing.T) {
	night := func(nodes string) string {
		return ":a a schema:Photograph ; schema:name 'A' ; schema:thumbnailUrl :a.png ; schema:image " + nodes + " ." +
			schemaOrg + "\nexclude: {values: {dcterms:accessRights: Restricted}}"
	}
	const closed, open = "[ schema:contentUrl :a.jpg ; schema:conditionsOfAccess 'Restricted' ]", "[ schema:contentUrl :a.jpg ; schema:conditionsOfAccess 'Public' ]"
	s := publish(t, night(closed))
	s.anyNight(night(open))
	s.says("edm:isShownBy edm:object", "edm:isShownBy -> :a.jpg\nedm:object -> :a.png")

	s = publish(t, night(closed+", "+open))
	s.anyNight(night(open))
	s.hasValues("edm:isShownBy", "")
}
