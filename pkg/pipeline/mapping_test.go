package pipeline_test

import (
	"encoding/xml"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"oaisnap/internal/testing/testenv"
	"oaisnap/pkg/pipeline"
)

func TestMappingRulesCombine(t *testing.T) {
	s := publish(t, `
<ark:1/a> a edm:ProvidedCHO ; dc:identifier "ark:1/a" ; dc:title "T" ; erc:who "Survey" ; dc:creator "Survey" ; dc:source "Shelf 3" ;
	dc:subject "sh85", "n/a", "Free text" ; :kind "map" .
<ark:1/a/agg> edm:aggregatedCHO <ark:1/a> ; edm:isShownBy <ark:1/a/f.tif> ; edm:provider "Own" .
<ark:1/a/f.tif> dc:format "image/tiff" .
:sh85 a skos:Concept ; skos:prefLabel "Harbours" .
-- oaisnap.yaml --
prefixes: {local: 'http://x.example/'}
mapping:
  aliases: {erc:who: dc:creator, local:kind: edm:type}
  drop: dc:source
  rewrite:
    - {match: '^ark:(.*)', template: 'https://n2t.net/ark:$1'}
    - {properties: dc:subject, match: '^sh\d+$', template: 'http://x.example/$0'}
    - {properties: dc:subject, match: '^n/a$', template: ''}
    - {properties: edm:type, match: '^map$', template: IMAGE}
  defaults:
    edm:isShownAt: '{identifier}'
    edm:provider: Default
    edm:rights: http://rightsstatements.org/vocab/CNE/1.0/
    dc:language: en`)
	s.hasMetadata("edm", `
		edm:ProvidedCHO https://n2t.net/ark:1/a
		dc:title T
		dc:creator Survey
		dc:subject Free text
		dc:subject -> :sh85
		dc:language en
		dc:identifier ark:1/a
		edm:type IMAGE
		edm:WebResource https://n2t.net/ark:1/a/f.tif
		dc:format image/tiff
		skos:Concept :sh85
		skos:prefLabel Harbours
		ore:Aggregation https://n2t.net/ark:1/a/agg
		edm:aggregatedCHO -> https://n2t.net/ark:1/a
		edm:isShownAt -> https://n2t.net/ark:1/a
		edm:isShownBy -> https://n2t.net/ark:1/a/f.tif
		edm:provider Own
		edm:rights -> http://rightsstatements.org/vocab/CNE/1.0/`)
	s.hasProblems(`dropped dc:source 1
		dropped dc:subject 1
		defaulted dc:language of edm:ProvidedCHO 1
		defaulted edm:isShownAt of ore:Aggregation 1
		defaulted edm:rights of ore:Aggregation 1`)
	s.isValid(listEDM)
}

// triples returns flat RDF/XML as sorted N-Triples, without empty values.
func triples(t *testing.T, document string) (lines []string) {
	t.Helper()
	type element struct {
		XMLName  xml.Name
		About    string    `xml:"about,attr"`
		Resource string    `xml:"resource,attr"`
		Text     string    `xml:",chardata"`
		Children []element `xml:",any"`
	}
	var root element
	if err := xml.Unmarshal([]byte(document), &root); err != nil {
		t.Fatal(err)
	}
	for _, r := range root.Children {
		lines = append(lines, fmt.Sprintf("<%s> a <%s%s> .", r.About, r.XMLName.Space, r.XMLName.Local))
		for _, v := range r.Children {
			if start := fmt.Sprintf("<%s> <%s%s>", r.About, v.XMLName.Space, v.XMLName.Local); v.Resource != "" {
				lines = append(lines, start+" <"+v.Resource+"> .")
			} else if v.Text != "" {
				lines = append(lines, fmt.Sprintf("%s %q .", start, v.Text))
			}
		}
	}
	slices.Sort(lines)
	return lines
}

func TestIIIFRuleTurnsTheNotesOriginalEDMIntoTheirEnrichedEDM(t *testing.T) {
	notes, err := os.ReadFile(testenv.Shared(t, "background", "uchicago-oai-pmh-notes.txt"))
	if err != nil {
		t.Fatal(err)
	}
	_, examples, _ := strings.Cut(string(notes), "Original EDM")
	documents := regexp.MustCompile(`(?s)<rdf:RDF.*?</rdf:RDF>`).FindAllString(strings.ReplaceAll(examples, "\u00a0", " "), 2)
	s := publish(t, strings.Join(triples(t, documents[0]), "\n")+`
-- oaisnap.yaml --
mapping:
  iiif:
    - match: '/bilder/belege/(\d+)\.jpg$'
      service: http://dev.ait.co.at/iiif/{main}.tif
      image: http://dev.ait.co.at/iiif/$1.tif/full/max/0/default
      manifest: http://dev.ait.co.at/manifests/manifest_{main}.json
      conforms_to: https://iiif.io/api/image/3.0/
      implements: http://iiif.io/api/image/3/level2.json`)
	s.equal("triples", triples(t, s.records("edm")[0].Metadata), strings.Join(triples(t, documents[1]), "\n"))
	s.isValid(listEDM)
}

func TestToLoseARewriteThatRemovesTextNeedsApproval(t *testing.T) {
	record := object("a", `dc:description "Staff note: secret"`)
	s := publish(t, configured(record, "mapping: {rewrite: {properties: dc:description, match: '^Staff note', template: ''}}"))
	if err := s.try(configured(record, "exclude: {}"), pipeline.Options{}); err == nil || !strings.Contains(err.Error(), "a rewrite that removes text") {
		t.Errorf("got %v", err)
	}
	s.neverShows("secret")
}
