# Linked Art as EDM, with a record for each physical object. The names are those of CIDOC CRM that
# Linked Art's context gives to its keys. docs/profiles.md explains the keys and the paths.

prefixes:
  aat: http://vocab.getty.edu/aat/
  crm: http://www.cidoc-crm.org/cidoc-crm/
  la: https://linked.art/ns/terms/

define:
  content: crm:P190_has_symbolic_content
  kind: crm:P2_has_type
  names: crm:P1_is_identified_by[a crm:E33_E41_Linguistic_Appellation]
  # The primary name, or else any. A _label is meant for developers, and comes last.
  name: $names[$kind = aat:300404670]/$content else $names/$content else $content else rdfs:label
  statements: crm:P67i_is_referred_to_by
  # Subjects and rights belong to the image or the text that an object bears.
  work: crm:P65_shows_visual_item | crm:P128_carries
  object_and_work: . | $work
  production: crm:P108i_was_produced_by/crm:P9_consists_of*
  # Where a miss would open something, Getty's terms count in any spelling, and so do local terms that equal them.
  access: $statements[$kind/(. | la:equivalent) ~ "aat/300133046"]/($content else .)
  rights_statements: $statements[$kind/(. | la:equivalent) ~ "aat/300435434" "aat/300055547"]
  known: .[. ~ "rightsstatements.org/" "creativecommons.org/"]
  statement: (. | $kind)/$known
  # A Right's type may be the museum's own terms. One of Getty's only says what sort of right it is.
  rights: >
    crm:P104_is_subject_to/($statement else $kind[not . ~ "vocab.getty.edu/"]) |
    $rights_statements/(.[not blank][not $content] | $kind/$known)
  rights_words: >
    $rights_statements/($content else .[blank]) |
    crm:P104_is_subject_to[not $statement]/($name else $statements/$content else $kind[. ~ "vocab.getty.edu/"] else .[not $kind])
  # The rights of a photograph may stand on its file, or on the image that the file shows. A page's may stand on its text.
  file_and_image: . | ^la:digitally_shown_by[^crm:P138i_has_representation] | ^la:digitally_carried_by
  # Before version 1.0, an image or a page was its own address.
  documents: crm:P129i_is_subject_of/(la:digitally_carried_by else .)
  images: >
    crm:P138i_has_representation/(la:digitally_shown_by else .[not blank][dc:format]) |
    crm:P65_shows_visual_item/(la:digitally_shown_by | ^la:digitally_shows)

records:
  classes: crm:E22_Human-Made_Object crm:E22_Man-Made_Object
  # An object that is only mentioned has just a _label.
  where: crm:P1_is_identified_by

includes: $work

object:
  dc:title: $name
  dcterms:alternative: .[$names[$kind = aat:300404670]]/$names[not $kind = aat:300404670]/$content
  dc:creator: $production/crm:P14_carried_out_by
  dcterms:created: crm:P108i_was_produced_by/crm:P4_has_time-span
  dcterms:spatial: $production/crm:P7_took_place_at
  # Descriptions, summaries, inscriptions and signatures. A general note may be meant for staff.
  dc:description: $statements[$kind = aat:300435416 aat:300411780 aat:300026032 aat:300435414 aat:300028705]/$content
  dc:subject: $object_and_work/(crm:P129_is_about | crm:P138_represents | crm:P62_depicts | crm:P199_represents_instance_of_type)
  dc:type: $kind[not . = aat:300404024]
  dc:format: $production/crm:P32_used_general_technique
  dcterms:medium: crm:P45_consists_of | $statements[$kind = aat:300435429 aat:300010358]/$content
  dcterms:extent: $statements[$kind = aat:300435430 aat:300266036]/$content
  dc:language: crm:P128_carries/crm:P72_has_language/(skos:notation else .)
  dc:identifier: crm:P1_is_identified_by[a crm:E42_Identifier][$kind = aat:300312355]/$content else crm:P1_is_identified_by[a crm:E42_Identifier]/$content
  # A credit line, such as "Gift of", says nothing of rights.
  dcterms:provenance: $statements[$kind = aat:300435438 aat:300055863 aat:300026687]/$content
  dc:rights: $object_and_work/$rights_words
  dcterms:accessRights: $object_and_work/$access
  dcterms:isPartOf: crm:P46i_forms_part_of | ^crm:P46_is_composed_of | la:member_of | ^la:has_member
  dcterms:hasPart: crm:P46_is_composed_of
  owl:sameAs: la:equivalent
  edm:type: $kind | rdf:type

types:
  TEXT: aat:300028051 aat:300265483   # books and manuscripts
  IMAGE: crm:E22_Human-Made_Object crm:E22_Man-Made_Object

aggregation:
  # An owner may be a private lender, so only a group is named.
  edm:dataProvider: crm:P50_has_current_keeper[a crm:E74_Group] else crm:P52_has_current_owner[a crm:E74_Group]
  edm:isShownAt: $documents[.[$kind = aat:300264578 aat:300266277] | dc:format[. = "text/html"]]
  # EDM takes one. Any others become edm:hasView.
  edm:isShownBy: $images
  edm:rights: $object_and_work/$rights

web_resources:
  address: la:access_point else .[not blank]
  manifest: $documents[dcterms:conformsTo | dc:format ~ "iiif.io/api/presentation"]
  values:
    ebucore:hasMimeType: dc:format
    dc:rights: $file_and_image/$rights_words
    edm:rights: $file_and_image/$rights
    dcterms:accessRights: $access

agents:
  classes: crm:E21_Person crm:E39_Actor crm:E74_Group
  values:
    skos:prefLabel: $name
    edm:begin: (crm:P98i_was_born | crm:P95i_was_formed_by)/crm:P4_has_time-span/crm:P82a_begin_of_the_begin
    edm:end: (crm:P100i_died_in | crm:P99i_was_dissolved_by)/crm:P4_has_time-span/crm:P82b_end_of_the_end
    owl:sameAs: la:equivalent

places:
  classes: crm:E53_Place
  values:
    skos:prefLabel: $name
    owl:sameAs: la:equivalent

time_spans:
  classes: crm:E52_Time-Span
  values:
    skos:prefLabel: $name else crm:P82a_begin_of_the_begin
    edm:begin: crm:P82a_begin_of_the_begin
    edm:end: crm:P82b_end_of_the_end

concepts:
  classes: crm:E55_Type crm:E56_Language crm:E57_Material
  values:
    skos:prefLabel: $name
    skos:broader: skos:broader
    skos:exactMatch: la:equivalent

collections: la:Set

label: $name
