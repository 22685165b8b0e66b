package pipeline_test

import "testing"

func TestTheCopiesOfARecordSetSpeakForItsParts(t *testing.T) {
	dump := "@prefix rico: <https://www.ica.org/standards/RiC/ontology#> .\n"
	for name, c := range map[string]struct{ ofSet, ofCopy string }{
		"open":     {"", ""},
		"closed":   {"", restricted},
		"licensed": {"", "dcterms:license " + inCLink},
		"owned":    {"", "rico:hasOrHadIntellectualPropertyRightsHolder :estate"},
		"mixed":    {`rico:conditionsOfUse "CC BY 4.0"`, `rico:conditionsOfUse "In Copyright"`},
	} {
		dump += ":" + name + ` a rico:Record ; rico:title "Part" . :set-` + name + " a rico:RecordSet ; rico:includesOrIncluded :" + name +
			" ; rico:hasOrHadInstantiation [ a rico:Instantiation ; " + c.ofCopy + " ] ; " + c.ofSet + " .\n"
	}
	s := publish(t, configured(dump, "profile: rico\nmapping: {defaults: {edm:rights: '"+byIRI+"'}}"))
	s.hasValues("edm:rights", ":licensed -> "+inCIRI+"\n:mixed -> "+inCIRI+"\n:open -> "+byIRI)
}

func TestLinkedArtsRightsStopAnOpenDefault(t *testing.T) {
	const copyright = "crm:P104_is_subject_to [ crm:P2_has_type <http://vocab.getty.edu/aat/300055598>"
	for name, c := range map[string]struct{ said, statement, words string }{
		"nothing":            {"", ":a -> " + markIRI, ""},
		"an image's holder":  {"crm:P65_shows_visual_item [ crm:P105_right_held_by :estate ]", "", ""},
		"a text's statement": {"crm:P128_carries [ dc:rights " + inCLink + " ]", ":a -> " + inCIRI, ""},
		"a known type":       {copyright + ", " + byLink + " ]", ":a -> " + byIRI, ""},
		"words":              {copyright + ` ; rdfs:label "Ask us" ]`, "", ":a Ask us"},
		"only a sort":        {copyright + " ]", "", ":a -> http://vocab.getty.edu/aat/300055598"},
		"own terms":          {"crm:P104_is_subject_to [ crm:P2_has_type :terms ]", ":a -> :terms", ""},
	} {
		t.Run(name, func(t *testing.T) {
			dump := `@prefix crm: <http://www.cidoc-crm.org/cidoc-crm/> .
				:a a crm:E22_Human-Made_Object ; crm:P1_is_identified_by [] ; ` + c.said + " ."
			s := publish(t, configured(dump, "profile: linked-art\nmapping: {defaults: {edm:rights: '"+markIRI+"'}}"))
			s.hasValues("edm:rights", c.statement)
			s.hasValues("dc:rights", c.words)
		})
	}
}

func TestRulesReadWhatIsStatedFromTheOtherEnd(t *testing.T) {
	const rules = "profile: rico\nexclude: {values: {rico:isOrWasRegulatedBy: Secrecy act}}\nmapping: {defaults: {edm:rights: '" + byIRI + "'}}"
	s := publish(t, configured(`@prefix rico: <https://www.ica.org/standards/RiC/ontology#> .
		:open a rico:Record ; rico:title "O" . :owned a rico:Record ; rico:title "W" . :secret a rico:Record ; rico:title "S" .
		:estate rico:isOrWasHolderOfIntellectualPropertyRightsOf :owned .
		:act rdfs:label "Secrecy act" ; rico:regulatesOrRegulated :secret .`, rules))
	s.hasHeaders(":open\n:owned")
	s.hasValues("edm:rights", ":open -> "+byIRI)
}

func TestAServiceCopyHasTheMarkingOfItsOriginal(t *testing.T) {
	for ofCopy, want := range map[string]string{"": "", public: ":a -> :copy"} {
		s := publish(t, configured(`@prefix pcdm: <http://pcdm.org/models#> . @prefix use: <http://pcdm.org/use#> .
			:a a pcdm:Object ; dcterms:title "A" ; pcdm:hasFile :master, :copy .
			:master a use:OriginalFile ; `+restricted+" . :copy a use:ServiceFile ; "+ofCopy+" .", "profile: dcterms"))
		s.hasValues("edm:isShownBy", want)
	}
}
