# Dublin Core as EDM, as Omeka S, Hyrax, Islandora and Fedora export it, or with the classes of DCMI or BIBO.
# docs/profiles.md explains the keys and the paths.

prefixes:
  acl: http://www.w3.org/ns/auth/acl#
  bibo: http://purl.org/ontology/bibo/
  coar: http://purl.org/coar/resource_type/
  fedora: http://fedora.info/definitions/v4/repository#
  hydra: http://projecthydra.org/ns/auth/acl#
  ldp: http://www.w3.org/ns/ldp#
  o: http://omeka.org/s/vocabs/o#
  objstate: http://fedora.info/definitions/1/0/access/ObjState#
  pcdm: http://pcdm.org/models#
  relators: http://id.loc.gov/vocabulary/relators/
  use: http://pcdm.org/use#
  works: http://projecthydra.org/works/models#

define:
  # What Omeka S exports is private unless it says, and only says, that it is public.
  omeka_private: >
    o:is_public[not . = true 1] | .[.[a o:Item o:Media o:ItemSet] | o:id | o:original_url][not o:is_public]
  # An image from a IIIF server has no original, but Omeka keeps a large copy.
  omeka_file: o:original_url | .[o:renderer = iiif]/o:thumbnail_urls/o:large
  omeka_media: (o:media | ^o:item)[$omeka_file]
  omeka_largest: o:large else o:medium else o:square
  omeka_primary: o:primary_media[o:is_public = true 1]
  # o:title repeats a title even if that is private. Only in JSON-LD, which alone has
  # these thumbnails, can it be held against the values and their marks.
  omeka_title: .[o:thumbnail_display_urls]/o:title

  hyrax_model: <info:fedora/fedora-system:def/model#hasModel>
  # An access list is made of grants. Each names its resource, or else holds for all that link to the list.
  grants: >
    ^acl:accessTo |
    acl:accessControl/(ldp:contains | ^fedora:hasParent)*[not acl:accessTo | acl:accessToClass]
  public_read: >
    .[acl:mode = acl:Read read]
    [acl:agent | acl:agentClass = foaf:Agent <http://projecthydra.org/ns/auth/group#public> "group/public"]
  has_list: acl:accessControl[described] | ^acl:accessTo | ^acl:default
  # In Fedora, a resource with no list has that of the nearest container with one.
  inherits_from: (.[not acl:accessControl | $has_list]/(^ldp:contains | fedora:hasParent))+

  own_files: pcdm:hasFile | ^pcdm:fileOf | ldp:contains[a fedora:Binary]
  file_holders: . | pcdm:hasMember[a works:FileSet]
  shown_files: >
    $own_files[a use:ServiceFile] else
    $own_files[not a use:ExtractedText use:Transcript use:ThumbnailImage use:IntermediateFile use:PreservationFile
    use:PreservationMasterFile <https://projects.iq.harvard.edu/fits>]
  # Hyrax says which of a work's file sets represents it.
  representative: ebucore:hasRelatedMediaFragment[a works:FileSet]
  beside_copy: .[a use:ServiceFile use:ThumbnailImage]/(^pcdm:hasFile | pcdm:fileOf)/$own_files
  original: $beside_copy[a use:OriginalFile]
  master: .[not $original]/$beside_copy[a use:PreservationFile use:PreservationMasterFile]
  # Hyrax describes a file on its file set, and a copy has the rights of its original.
  file_and_set: . | (^pcdm:hasFile | pcdm:fileOf)[a works:FileSet] | $original

  licence: edm:rights | dcterms:license
  rights: dcterms:rights | dc:rights
  statement: $rights[. ~ "rightsstatements.org/" "creativecommons.org/"]
  names_a_limit: .[. ~ "In Copyright" "In copyright" "No Copyright -" "Copyright Not Evaluated" "Copyright Undetermined"]

records:
  - classes: >
      o:Item pcdm:Object dcterms:BibliographicResource dcterms:PhysicalResource dcmitype:Dataset dcmitype:Image
      dcmitype:InteractiveResource dcmitype:MovingImage dcmitype:PhysicalObject dcmitype:Software dcmitype:Sound
      dcmitype:StillImage dcmitype:Text bibo:AcademicArticle bibo:Article bibo:AudioDocument bibo:AudioVisualDocument
      bibo:Book bibo:Chapter bibo:Document bibo:Film bibo:Image bibo:Interview bibo:Issue bibo:Letter bibo:Manuscript
      bibo:Map bibo:Report bibo:Thesis
    where:
      # Omeka keeps its people, places and terms as items too.
      - not a o:Media o:ItemSet pcdm:Collection pcdm:File works:FileSet fedora:Binary
        foaf:Agent foaf:Group foaf:Organization foaf:Person dcterms:Agent schema:Organization schema:Person
        dcterms:Location schema:Place dcterms:PeriodOfTime skos:Concept
      # Omeka's sets are its item sets, whatever class an item has.
      - not .[a dcmitype:Collection][not a o:Item]
      # A file that is attached to a work may have a class such as dcmitype:Image.
      - not pcdm:fileOf | ^pcdm:hasFile |
        .[not a o:Item pcdm:Object][not edm:isShownBy | edm:hasView | edm:object | foaf:thumbnail]
        /(^edm:isShownBy | ^edm:hasView | ^edm:object | ^foaf:thumbnail)
      - .[not blank] | dcterms:identifier | dc:identifier
  # Fedora's folders are containers too, but have no title.
  - classes: fedora:Container
    where:
      - dcterms:title | dc:title
      - not a fedora:RepositoryRoot pcdm:Collection pcdm:File works:FileSet dcmitype:Collection
      - not pcdm:fileOf
      - not $hyrax_model = AdminSet "Hyrax::AdministrativeSet" "Hydra::AdminPolicy" AdminSetResource

private:
  - (. | o:item)/$omeka_private
  # Hyrax makes a work inactive while it is in review.
  - objstate:objState[not . = objstate:active]
  # Hyrax takes the date away when an embargo is lifted, so the clock is never asked.
  - (. | hydra:hasEmbargo)/hydra:embargoReleaseDate
  - .[hydra:hasEmbargo[not described]][not $grants/$public_read]
  - .[$has_list][not $grants/$public_read]
  - $inherits_from[$has_list][not (^acl:default | .[acl:accessControl]/$grants)/$public_read]

access_lists: (. | $inherits_from)/(^acl:accessTo else acl:accessControl)

object:
  dc:title: dcterms:title | dc:title else $omeka_title else .[a o:Item o:ItemSet]/(schema:name else rdfs:label)
  dc:creator: >
    dcterms:creator | dc:creator | relators:arc | relators:art | relators:aut | relators:cmp | relators:cre |
    relators:ctg | relators:dis | relators:drm | relators:fmk | relators:inv | relators:pht | relators:scl
  # Roles such as depositor, donor and owner are left out. Hyrax's depositor is an e-mail address.
  dc:contributor: >
    dcterms:contributor | dc:contributor | relators:act | relators:adp | relators:aft | relators:anm | relators:ann |
    relators:arr | relators:asn | relators:att | relators:aui | relators:aus | relators:bnd | relators:chr |
    relators:clb | relators:cll | relators:cmm | relators:cnd | relators:cng | relators:col | relators:com |
    relators:crp | relators:ctb | relators:cur | relators:dgc | relators:dgg | relators:dgs | relators:dnc |
    relators:drt | relators:dsr | relators:edc | relators:edt | relators:egr | relators:etr | relators:fmd |
    relators:fmp | relators:hst | relators:ill | relators:ilu | relators:itr | relators:ive | relators:ivr |
    relators:lbt | relators:ltg | relators:lyr | relators:mfr | relators:mus | relators:nrt | relators:org |
    relators:pre | relators:prf | relators:prm | relators:pro | relators:prt | relators:rcd | relators:rcp |
    relators:res | relators:rev | relators:scr | relators:sng | relators:spk | relators:srv | relators:stl |
    relators:ths | relators:trc | relators:trl | relators:vdg | relators:wde
  dc:publisher: dcterms:publisher | dc:publisher | relators:pbl | relators:isb
  dc:date: dcterms:date | dc:date | dcterms:dateCopyrighted
  # These become dc:date too, but never the main one. Hyrax's dcterms:dateSubmitted is only the day of upload.
  dcterms:available: dcterms:available
  dcterms:dateAccepted: dcterms:dateAccepted
  dcterms:dateSubmitted: .[not a works:Work][not $hyrax_model]/dcterms:dateSubmitted
  dcterms:valid: dcterms:valid
  dc:description: dcterms:description | dc:description | dcterms:abstract
  dc:subject: dcterms:subject | dc:subject | schema:keywords
  dc:coverage: dcterms:coverage | dc:coverage
  dc:type: dcterms:type | dc:type
  dc:format: dcterms:format | dc:format
  dc:language: (dcterms:language | dc:language)/(o:label else schema:name else .)
  dc:identifier: dcterms:identifier | dc:identifier | bibo:doi | bibo:isbn | bibo:issn | bibo:handle
  dc:source: dcterms:source | dc:source
  dc:rights: $rights
  dc:relation: dcterms:relation | dc:relation | .[a works:Work]/rdfs:seeAlso
  dcterms:alternative: dcterms:alternative
  dcterms:created: dcterms:created
  dcterms:issued: dcterms:issued
  dcterms:tableOfContents: dcterms:tableOfContents
  dcterms:spatial: dcterms:spatial | foaf:based_near
  dcterms:temporal: dcterms:temporal
  dcterms:extent: dcterms:extent
  dcterms:medium: dcterms:medium
  dcterms:provenance: dcterms:provenance
  dcterms:accessRights: dcterms:accessRights
  dcterms:conformsTo: dcterms:conformsTo
  dcterms:hasFormat: dcterms:hasFormat
  dcterms:hasVersion: dcterms:hasVersion
  dcterms:isFormatOf: dcterms:isFormatOf
  dcterms:isReferencedBy: dcterms:isReferencedBy
  dcterms:isReplacedBy: dcterms:isReplacedBy
  dcterms:isRequiredBy: dcterms:isRequiredBy
  dcterms:isVersionOf: dcterms:isVersionOf
  dcterms:references: dcterms:references
  dcterms:replaces: dcterms:replaces
  dcterms:requires: dcterms:requires
  dcterms:isPartOf: >
    dcterms:isPartOf | o:item_set | pcdm:memberOf | ^pcdm:hasMember |
    (^ldp:contains else fedora:hasParent[described])[not a fedora:RepositoryRoot]
  # A private draft must not take with it the public items that it lists.
  dcterms:hasPart: .[not $omeka_private]/dcterms:hasPart
  owl:sameAs: owl:sameAs
  edm:type: edm:type | rdf:type | (dcterms:type | dc:type)/(. | o:label | schema:name)

types:
  3D: 3D
  VIDEO: dcmitype:MovingImage bibo:AudioVisualDocument bibo:Film coar:c_12ce MovingImage "Moving Image" Video
  SOUND: dcmitype:Sound bibo:AudioDocument coar:c_18cc Sound Audio
  IMAGE: dcmitype:StillImage dcmitype:Image bibo:Image bibo:Map coar:c_c513 StillImage "Still Image" Image
  TEXT: >
    dcmitype:Text bibo:AcademicArticle bibo:Article bibo:Book bibo:Chapter bibo:Issue bibo:Letter bibo:Manuscript
    bibo:Report bibo:Thesis schema:Book schema:DigitalDocument schema:Newspaper schema:PublicationIssue Text

aggregation:
  edm:dataProvider: edm:dataProvider
  edm:provider: edm:provider
  edm:isShownAt: edm:isShownAt else foaf:isPrimaryTopicOf else foaf:page else bibo:uri
  # EDM takes one. Any others become edm:hasView.
  edm:isShownBy: >
    edm:isShownBy else $omeka_primary[$omeka_file] else $representative/$shown_files else
    $omeka_media | $file_holders/$shown_files
  edm:hasView: >
    edm:hasView | .[$omeka_primary[$omeka_file]]/$omeka_media[not ^o:primary_media] |
    .[$representative/$shown_files]/$file_holders[not ^ebucore:hasRelatedMediaFragment]/$shown_files
  # An Omeka item's own thumbnail may be that of a private file, or an icon, unless one was uploaded for it.
  edm:object: >
    edm:object else foaf:thumbnail else .[o:thumbnail]/o:thumbnail_display_urls/$omeka_largest else
    ($omeka_primary else (o:media else ^o:item)[described][not $omeka_private][first])/o:thumbnail_urls/$omeka_largest else
    (ebucore:hasRelatedImage else $file_holders)/$own_files[a use:ThumbnailImage]
  # A licence must not hide a stricter statement beside it.
  edm:rights: $licence | .[$licence]/$statement
  dcterms:modified: o:modified else fedora:lastModified else dcterms:modified
  dcterms:created: o:created else fedora:created else .[a works:Work]/dcterms:dateSubmitted

web_resources:
  address: $omeka_file else .[not blank]
  values:
    dc:description: dcterms:description | dc:description | o:alt_text
    dc:creator: dcterms:creator | dc:creator
    dc:rights: >
      $file_and_set/$rights | $master/$rights[$names_a_limit] |
      ($original | $master)/schema:usageInfo[. ~ "rightsstatements.org/"]
    edm:rights: $file_and_set/$licence | ($original | $master)/(cc:license | schema:license) | $master/($licence | $statement)
    # A master may be closed beside a public copy, if the copy says so.
    dcterms:accessRights: dcterms:accessRights else .[not schema:conditionsOfAccess]/$original/(dcterms:accessRights | schema:conditionsOfAccess)
    ebucore:hasMimeType: o:media_type | ebucore:hasMimeType
    ebucore:fileByteSize: o:size | <http://www.loc.gov/premis/rdf/v1#hasSize>

agents:
  classes: foaf:Agent foaf:Group foaf:Organization foaf:Person dcterms:Agent edm:Agent schema:Organization schema:Person
  values:
    skos:prefLabel: &name skos:prefLabel else foaf:name else dcterms:title else rdfs:label else schema:name else $omeka_title
    skos:altLabel: &other_names skos:altLabel | dcterms:alternative
    edm:begin: schema:birthDate
    edm:end: schema:deathDate
    owl:sameAs: owl:sameAs

places:
  classes: dcterms:Location edm:Place schema:Place
  values:
    skos:prefLabel: *name
    skos:altLabel: *other_names
    wgs84_pos:lat: wgs84_pos:lat
    wgs84_pos:long: wgs84_pos:long
    owl:sameAs: owl:sameAs

time_spans:
  classes: dcterms:PeriodOfTime edm:TimeSpan
  values:
    skos:prefLabel: *name
    skos:altLabel: *other_names

concepts:
  classes: skos:Concept
  values:
    skos:prefLabel: *name
    skos:altLabel: *other_names
    skos:exactMatch: skos:exactMatch

collections: o:ItemSet pcdm:Collection dcmitype:Collection

# Omeka gives this to a value that is a URI.
label: o:label
