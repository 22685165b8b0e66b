package pipeline_test

import (
	"strings"
	"testing"
)

func TestAProfilesLicenceYieldsToWhatIsStricter(t *testing.T) {
	const (
		freeImage = `schema:image [ schema:contentUrl :file ; schema:license zero: ]`
		service   = `pcdm:hasFile :file, :other . :file a <http://pcdm.org/use#ServiceFile> . `
	)
	for _, test := range []struct{ profile, data, fallback, want string }{
		{"dcterms", `dcterms:license zero: ; dcterms:rights "In Copyright"`, "", "%InC"},
		{"dcterms", `dcterms:license zero: ; dcterms:rights [ rdfs:label "In Copyright" ]`, "", "%InC"},
		{"schema.org", `schema:license zero: ; schema:copyrightNotice "In Copyright"`, "", "%InC"},
		{"rico", `dcterms:license zero: ; rico:conditionsOfUse "In Copyright"`, "", "%InC"},
		{"schema.org", `schema:license zero: ; ` + freeImage, "%InC", "%CC0"},
		{"schema.org", freeImage, "%InC", "%InC"},
		{"schema.org", freeImage, "%BY", "%BY"},
		{"schema.org", freeImage, "%PDM", "%CC0"},
		{"schema.org", `schema:image :file . :file schema:license zero: ; schema:copyrightNotice "In Copyright"`, "", "%InC"},
		{"schema.org", `schema:contentUrl :file ; schema:encoding [ schema:license zero: ]`, "%InC", "%InC"},
		{"schema.org", `schema:contentUrl :file ; schema:encoding [ schema:copyrightNotice "secret terms" ]`, "%PDM", ""},
		{"schema.org", `schema:contentUrl :file ; schema:encoding [ schema:creditText "secret donor" ]`, "%PDM", "%PDM"},
		{"dcterms", `pcdm:hasMember [ a works:FileSet ; dcterms:rightsHolder "secret" ; pcdm:hasFile :file ] . :file a pcdm:File`, "%PDM", ""},
		{"dcterms", service + `:other dcterms:rights "In Copyright"`, "%PDM", "%InC"},
		{"dcterms", service + `:other a <http://pcdm.org/use#PreservationFile> ; dcterms:rights "secret terms"`, "%PDM", ""},
		{"schema.org", `schema:creditText "© Ann" ; schema:copyrightNotice "© Ann"`, "%BY", ""},
		{"schema.org", `schema:creditText "Ann" ; schema:copyrightHolder "Ann"`, "%BY", ""},
		{"schema.org", `schema:creditText "Ann" ; schema:copyrightHolder [ a schema:Person ; schema:name "Ann" ]`, "%BY", ""},
		{"schema.org", `schema:image [ schema:contentUrl :file ; schema:creditText "© Ann" ; schema:copyrightNotice "© Ann" ]`, "%BY", ""},
		{"schema.org", `schema:license zero: ; schema:usageInfo [ schema:url <%InC> ]`, "", "%InC"},
		{"schema.org", `schema:license zero: ; schema:usageInfo [ schema:name "In Copyright" ; schema:url :terms ]`, "", "%InC"},
		{"schema.org", `schema:license zero: ; schema:usageInfo [ schema:url <%BY> ]`, "", "%BY"},
		{"schema.org", `schema:license zero: ; schema:usageInfo [ schema:url <https://creativecommons.org/faq/> ]`, "", "%CC0"},
		{"schema.org", `schema:license "All rights reserved" ; schema:usageInfo [ schema:url zero: ]`, "", ""},
		{"schema.org", `schema:license zero:, "In Copyright"`, "", "%InC"},
		{"dcterms", service + `:other dcterms:title "secret"`, "%PDM", "%PDM"},
	} {
		t.Run(test.profile+" "+test.data+" "+test.fallback, func(t *testing.T) {
			files := fedora + otherVocabularies + `:a` + recordIn[test.profile] + `; ` + test.data + " .\n-- oaisnap.yaml --\nprofile: " + test.profile
			if test.fallback != "" {
				files += "\nmapping: {defaults: {edm:rights: '" + test.fallback + "'}}"
			}
			if test.want != "" {
				test.want = "edm:rights -> " + test.want
			}
			s := publish(t, statementNames.Replace(files))
			s.says("edm:rights", statementNames.Replace(test.want))
			s.neverShows("secret")
		})
	}
}

func TestAFilesLicenceYieldsToItsOwnStricterStatement(t *testing.T) {
	s := publish(t, statementNames.Replace(`:a a schema:Book ; schema:image :file .
		:file schema:license <%CC0> ; schema:copyrightNotice "In Copyright" .`+schemaOrg))
	s.shows("edm", "edm:rights", ":a edm:rights -> %InC")
}

func TestALicenceThatOnlySurfacesUnderAProfileIsHeld(t *testing.T) {
	const image = `schema:image :file . :file schema:license `
	for _, test := range []struct {
		first, later string
		held         bool
	}{
		{`schema:license <%CC0> ; schema:copyrightNotice "In Copyright"`, `schema:license <%CC0>`, true},
		{`schema:license <%NC> ; ` + image + `<%CC0>`, image + `<%CC0>`, true},
		{`schema:license <%NC>`, `schema:license <%CC0>`, false},
		{image + `<%NC>`, image + `<%CC0>`, false},
	} {
		t.Run(test.first, func(t *testing.T) {
			others := numbered(30, `:o%d a schema:Photograph .`) + `:a a schema:Photograph ; `
			s := publish(t, statementNames.Replace(others+test.first+" ."+schemaOrg))
			s.night(statementNames.Replace(others + test.later + " ." + schemaOrg))
			if held := len(s.last.Held) == 1; held != test.held {
				t.Errorf("held are %v", s.last.Held)
			}
		})
	}
}

func TestWhatIsNoRecordIsKnownByItsAddressAndItsPage(t *testing.T) {
	const (
		closed = ` ; schema:conditionsOfAccess "Restricted" . `
		file   = `:open schema:image <http://x.example/secret.jpg> . `
		box    = `:box a schema:Collection ; schema:name "Box" ; schema:url :page` + closed
		part   = `:secret a schema:Photograph ; schema:isPartOf `
	)
	for _, data := range []string{
		file + `:scan a schema:ImageObject ; schema:contentUrl <http://x.example/secret.jpg>` + closed,
		file + `[] a schema:ImageObject ; schema:contentUrl "http://x.example/secret.jpg"` + closed,
		file + `[] a schema:ImageObject ; schema:url <http://x.example/secret.jpg>` + closed,
		file + `:open schema:citation :scan . :scan schema:contentUrl <http://x.example/secret.jpg>` + closed,
		box + part + `:page .`,
		box + part + `:page . :secret2 a schema:Photograph ; schema:isPartOf :box .`,
		`[] a schema:Collection ; schema:url :page` + closed + part + `:page .`,
	} {
		t.Run(data, func(t *testing.T) {
			s := publish(t, `:open a schema:Photograph . `+data+schemaOrg)
			s.hasHeaders(":open")
			s.neverShows("secret")
		})
	}

	s := publish(t, `:a a schema:Photograph ; schema:isPartOf :box . :box a schema:Collection ; schema:name "Box" ; schema:url :secret .`+schemaOrg)
	s.neverShows("secret")

	s = publish(t, `:a a schema:Photograph ; schema:url :page . `+box+schemaOrg)
	if !strings.Contains(s.get(listEDM), "x.example/page") {
		t.Error("a record has lost the landing page that it shares with a closed collection")
	}
}

func TestAFileThatIsLinkedByItsAddressSpeaksOfRights(t *testing.T) {
	const config = "\n-- oaisnap.yaml --\nprofile: schema.org\nmapping: {defaults: {edm:rights: '%PDM'}}"
	for _, file := range []string{":scan", "[]"} {
		s := publish(t, statementNames.Replace(`:a a schema:Photograph ; schema:image :a.jpg . :b a schema:Photograph ; schema:image :b.jpg . `+
			file+` schema:contentUrl :a.jpg ; schema:license <%InC> .`+config))
		s.shows("edm", "edm:rights", ":a edm:rights -> %InC\n:b edm:rights -> %PDM")
	}
}

func TestAFileGoesOutUnderItsStricterStatementThoughThatIsNotShown(t *testing.T) {
	for _, files := range []string{
		`:a a schema:Book ; schema:license <%BY> ; schema:image :file . :file schema:usageInfo <%InC> .` + schemaOrg,
		`:a a schema:Book ; schema:license <%BY> ; schema:image :file . :file schema:license <%BY> ; schema:usageInfo <%InC> .` + schemaOrg,
		configured(`:a a dcmitype:Text ; edm:rights <%BY> ; edm:isShownBy :file . :file dcterms:license <%InC> .`, "profile: dcterms\nmapping: {drop: dcterms:license}"),
	} {
		publish(t, statementNames.Replace(files)).shows("edm", "edm:rights", ":a edm:rights -> %InC\n:a edm:rights -> %BY")
	}
}

func TestTheFilesThatAProfilePassesOverAreKeptBackToo(t *testing.T) {
	const (
		copies = `pcdm:hasFile :secret.tif, :copy . :secret.tif a <http://pcdm.org/use#OriginalFile> . :copy a <http://pcdm.org/use#ServiceFile> . `
		pages  = `schema:associatedMedia ( [ schema:contentUrl :1.jpg ; schema:thumbnailUrl :1.png ] [ schema:contentUrl :2.jpg ; schema:thumbnailUrl :secret.png ] ) . `
	)
	for name, c := range map[string]struct{ profile, ofA, ofB string }{
		"a work's original":     {"dcterms", restricted + " ; " + copies, "dcterms:relation :secret.tif"},
		"a file set's original": {"dcterms", "pcdm:hasMember :set . :set a works:FileSet ; " + restricted + " ; " + copies, "dcterms:relation :secret.tif"},
		"a later thumbnail":     {"schema.org", restricted + " ; " + pages, "schema:thumbnailUrl :secret.png"},
		"a nested thumbnail": {
			"schema.org", restricted + " ; schema:image [ schema:contentUrl :1.jpg ; schema:thumbnail [ schema:contentUrl :secret.png ] ] .", "schema:thumbnailUrl :secret.png",
		},
	} {
		t.Run(name, func(t *testing.T) {
			a, b := ":a"+recordIn[c.profile]+"; "+c.ofA, ":b"+recordIn[c.profile]+"; "+c.ofB+" ."
			s := publish(t, configured(fedora+otherVocabularies+a+b, "profile: "+c.profile))
			s.neverShows("secret")

			s.anyNight(configured(fedora+otherVocabularies+strings.Replace(a, restricted, public, 1)+b, "profile: "+c.profile))
			if !strings.Contains(s.get(listEDM), "secret") {
				t.Error("the file is still hidden once it is public")
			}
		})
	}
}

func TestAFileThatIsGivenByItsPathKeepsItsMarkingAndItsRights(t *testing.T) {
	const rules = schemaOrg + "mapping: {rewrite: {properties: edm:isShownBy, match: '^/files/.*', template: 'http://x.example$0'}}"
	work := func(ofFile string) string {
		return statementNames.Replace(`:a a schema:Photograph ; schema:name "A" ; schema:license <%PDM> ;
			schema:image [ schema:contentUrl "/files/secret.jpg" ; ` + ofFile + " ] ." + rules)
	}
	publish(t, work("")).hasValues("edm:isShownBy", ":a -> :files/secret.jpg")
	publish(t, work(`schema:conditionsOfAccess "Staff only"`)).treeLacks("secret")
	publish(t, work("schema:license <%InC>")).shows("oai_dc", "dc:rights", ":a dc:rights %InC")
}

func TestAFileKeepsRightsThatStandBesideIt(t *testing.T) {
	for _, files := range []string{
		`:a a schema:Movie ; schema:license <%BY> ; schema:video [ schema:embedUrl :player ; schema:license <%InC> ] .` + schemaOrg,
		configured(fedora+`:a a pcdm:Object ; dcterms:license <%BY> ; pcdm:hasFile :copy, :master . :copy a <http://pcdm.org/use#ServiceFile> .
			:master a <http://pcdm.org/use#PreservationFile> ; dcterms:rights "In copyright." .`, "profile: dcterms"),
	} {
		publish(t, statementNames.Replace(files)).shows("oai_dc", "dc:rights", ":a dc:rights %InC")
	}
}

func TestAStatusDoesNotOpenTheCopyOfARestrictedOriginal(t *testing.T) {
	files := fedora + otherVocabularies + `:a` + recordIn["dcterms"] + `; pcdm:hasFile :secret, :original .
		:secret a <http://pcdm.org/use#ServiceFile> ; schema:creativeWorkStatus "Published" .
		:original a <http://pcdm.org/use#OriginalFile> ; ` + restricted + " .\n"
	publish(t, configured(files, "profile: dcterms")).treeLacks("secret")
}
