# schema.org as EDM. The prefix schema: stands for both http://schema.org/ and https://schema.org/.
# docs/profiles.md explains the keys and the paths.

prefixes:
  o: http://omeka.org/s/vocabs/o#
  void: http://rdfs.org/ns/void#

define:
  texts: >
    schema:Article schema:Atlas schema:Book schema:Chapter schema:ComicIssue schema:ComicStory schema:DigitalDocument
    schema:EmailMessage schema:Legislation schema:Manuscript schema:Message schema:NewsArticle schema:Newspaper
    schema:NoteDigitalDocument schema:Periodical schema:Play schema:PresentationDigitalDocument
    schema:PublicationIssue schema:PublicationVolume schema:Report schema:ScholarlyArticle schema:SequentialArt
    schema:SheetMusic schema:ShortStory schema:TechArticle schema:TextDigitalDocument schema:Thesis
  pictures: >
    schema:CoverArt schema:Drawing schema:Map schema:Painting schema:Photograph schema:Poster schema:Sculpture
    schema:VisualArtwork
  sounds: >
    schema:Audiobook schema:MusicAlbum schema:MusicRecording schema:MusicRelease schema:PodcastEpisode
    schema:RadioClip schema:RadioEpisode
  films: schema:Movie schema:MovieClip schema:TVClip schema:TVEpisode
  other_works: schema:Clip schema:Episode schema:Game schema:MusicComposition

  # Omeka S can describe its items with schema.org.
  omeka_private: o:is_public[not . = true 1] | .[o:id][not o:is_public]
  part_of: schema:isPartOf | schema:partOfSeries | schema:partOfSeason | schema:partOfEpisode | schema:inAlbum
  whole: $part_of | (^schema:hasPart | ^schema:containsSeason | ^schema:episode | ^schema:track)[not $omeka_private]

  copy_of: schema:encodesCreativeWork | ^schema:associatedMedia | ^schema:encoding
  shows: >
    ^schema:image | ^schema:audio | ^schema:video | ^schema:thumbnail | ^schema:logo | ^schema:photo |
    ^schema:primaryImageOfPage | ^schema:distribution
  is_manifest: schema:encodingFormat[. ~ "iiif.io/api/presentation"]
  media: schema:associatedMedia[not $is_manifest]
  encodings: (schema:encoding | ^schema:encodesCreativeWork)[not $is_manifest]
  # The files that are the work itself. A picture is not, if the work is a text, a sound or a film.
  the_work_itself: >
    $encodings | .[not a $texts $sounds $films $other_works]/$media |
    $media[not a schema:ImageObject][.[a schema:AudioObject schema:VideoObject schema:TextObject] | schema:encodingFormat[not . ~ "image/"]] |
    .[a $pictures]/schema:image | .[a $sounds]/schema:audio | .[a $films]/schema:video
  speaks_of_rights: >
    schema:license | schema:copyrightNotice | schema:copyrightHolder | schema:copyrightYear | schema:usageInfo |
    schema:acquireLicensePage | dc:rights | dcterms:rights | dcterms:license | dcterms:rightsHolder | edm:rights
  licence: schema:license/(.[blank]/schema:url else .)
  statement: .[. ~ "rightsstatements.org/" "creativecommons.org/licenses/" "creativecommons.org/publicdomain/"]
  usage: schema:usageInfo/(. | .[blank]/schema:url)

records:
  - classes: schema:CreativeWork schema:ArchiveComponent $texts $pictures $sounds $films $other_works
    where:
      # A store that infers types also calls collections, files, pages and licences a CreativeWork.
      - not a schema:Collection schema:Dataset schema:DataCatalog schema:DefinedTermSet
        schema:MediaObject schema:WebPage schema:WebSite
      - not .[a schema:CreativeWorkSeries][not a schema:Periodical schema:Newspaper] | ^schema:license
      # A file that is attached to a work may have the class of one, such as schema:DigitalDocument.
      - not $copy_of | .[schema:contentUrl | schema:encodingFormat]/$shows
      # A blank node with no identifier only names a work, as in a citation.
      - .[not blank] | schema:identifier | schema:url
  # A file with a name is a record, unless it shows, or is a copy of, something else.
  - classes: >
      schema:MediaObject schema:3DModel schema:AudioObject schema:ImageObject schema:MusicVideoObject
      schema:TextObject schema:VideoObject
    where:
      - schema:name | schema:headline | rdfs:label
      - not $copy_of | $shows
      - .[not blank] | schema:identifier | schema:url

private: (. | o:item)/$omeka_private

object:
  dc:title: schema:name else schema:headline else rdfs:label
  dcterms:alternative: schema:alternateName | schema:alternativeHeadline
  dc:creator: (schema:creator | schema:author | schema:artist | schema:composer | schema:byArtist)/(.[a schema:Role]/(schema:creator | schema:author) else .)
  dc:contributor: >
    (schema:contributor | schema:editor | schema:illustrator | schema:translator | schema:director | schema:producer |
    schema:actor | schema:lyricist | schema:readBy)/(.[a schema:Role]/(schema:contributor | schema:actor) else .)
  dc:publisher: schema:publisher
  dcterms:created: schema:dateCreated
  dcterms:issued: schema:datePublished
  dc:description: schema:description | schema:abstract | schema:caption | schema:comment/(schema:text else .)
  dc:subject: schema:about | schema:keywords
  dcterms:spatial: schema:spatialCoverage | schema:contentLocation | schema:locationCreated | schema:spatial
  dcterms:temporal: schema:temporalCoverage | schema:temporal
  dc:type: >
    schema:genre | schema:artform | schema:additionalType |
    rdf:type[. = $texts $pictures $sounds $films $other_works][not . = schema:VisualArtwork schema:DigitalDocument]/words
  dc:format: schema:encodingFormat
  dcterms:extent: schema:materialExtent | schema:size | schema:duration
  dcterms:medium: schema:material | schema:artMedium | schema:artworkSurface
  dc:language: schema:inLanguage/(schema:alternateName else schema:name else .)
  dc:identifier: schema:identifier/(schema:value else .) | schema:isbn | schema:issn
  dc:rights: schema:copyrightNotice | schema:creditText | schema:usageInfo | $usage[. ~ "rightsstatements.org/" "/licenses/by-n"]
  dcterms:accessRights: schema:conditionsOfAccess
  dcterms:isPartOf: $part_of
  # A private draft must not take with it the public items that it lists.
  dcterms:hasPart: .[not $omeka_private]/(schema:hasPart | schema:containsSeason | schema:episode | schema:track)
  dcterms:references: schema:citation
  dcterms:isReferencedBy: schema:subjectOf
  dcterms:isVersionOf: schema:exampleOfWork | schema:translationOfWork
  dc:source: schema:isBasedOn
  edm:currentLocation: schema:itemLocation
  owl:sameAs: schema:sameAs
  edm:type: rdf:type

types:
  3D: schema:3DModel
  VIDEO: $films schema:MusicVideoObject schema:VideoObject
  SOUND: $sounds schema:AudioObject
  IMAGE: $pictures schema:ImageObject
  TEXT: $texts schema:TextObject

aggregation:
  edm:dataProvider: >
    schema:holdingArchive else schema:provider else schema:sdPublisher else
    (.[not schema:holdingArchive]/$whole)+/schema:holdingArchive else
    (schema:isPartOf[a schema:Dataset] | ^void:rootResource)/(schema:provider else schema:publisher)
  edm:isShownAt: schema:url else schema:mainEntityOfPage
  # EDM takes one. Any others become edm:hasView.
  edm:isShownBy: schema:contentUrl else $media | $encodings | schema:video | schema:audio else schema:image
  edm:hasView: .[schema:contentUrl | $media | $encodings | schema:video | schema:audio]/schema:image
  edm:object: >
    schema:thumbnailUrl else schema:thumbnail else
    ($media | schema:image)[schema:thumbnailUrl][first]/schema:thumbnailUrl else
    ($media | schema:image)[schema:thumbnail][first]/schema:thumbnail
  # A licence must not hide a stricter statement beside it. A file's stands in only where the record and its wholes
  # are silent, and the other files have one too. A dataset's is that of the metadata.
  # Where only a plain "not" rules a licence out, the record is held if it surfaces. A file that gains one is news.
  edm:rights: >
    $licence | .[$licence/$statement]/($usage | schema:copyrightNotice)/$statement else
    .[$the_work_itself/schema:license][.[not $the_work_itself[described][not schema:license]]]
    [not ($whole[not a schema:Dataset])*/$speaks_of_rights]/$the_work_itself/$licence
  dcterms:modified: schema:sdDatePublished else schema:dateModified

web_resources:
  address: schema:contentUrl else schema:url else .[not blank] else schema:embedUrl
  manifest: (schema:associatedMedia | schema:encoding | schema:subjectOf)[$is_manifest]
  values:
    dc:description: schema:caption | schema:description
    dc:creator: schema:creator | schema:author
    dc:rights: schema:copyrightNotice | schema:creditText
    dcterms:accessRights: schema:conditionsOfAccess
    ebucore:hasMimeType: schema:encodingFormat
    dcterms:extent: schema:contentSize
    edm:rights: $licence

agents:
  classes: >
    schema:Person schema:Organization schema:ArchiveOrganization schema:CollegeOrUniversity schema:Corporation
    schema:EducationalOrganization schema:GovernmentOrganization schema:Library schema:Museum schema:MusicGroup
    schema:NGO schema:PerformingGroup schema:ResearchOrganization
  values:
    skos:prefLabel: schema:name else schema:legalName else rdfs:label else skos:prefLabel else schema:givenName & schema:familyName
    skos:altLabel: schema:alternateName | schema:additionalName
    skos:note: schema:description
    edm:begin: schema:birthDate | schema:foundingDate
    edm:end: schema:deathDate | schema:dissolutionDate
    owl:sameAs: schema:sameAs

places:
  classes: >
    schema:Place schema:AdministrativeArea schema:City schema:Country schema:State schema:Landform
    schema:LandmarksOrHistoricalBuildings
  values:
    skos:prefLabel: schema:name else rdfs:label else skos:prefLabel
    skos:altLabel: schema:alternateName
    wgs84_pos:lat: schema:latitude else schema:geo/schema:latitude
    wgs84_pos:long: schema:longitude else schema:geo/schema:longitude
    owl:sameAs: schema:sameAs

concepts:
  classes: schema:DefinedTerm schema:CategoryCode skos:Concept
  values:
    skos:prefLabel: schema:name else skos:prefLabel else rdfs:label
    skos:altLabel: schema:alternateName | skos:altLabel
    skos:notation: schema:termCode
    skos:exactMatch: schema:sameAs | skos:exactMatch

collections: schema:Collection schema:CreativeWorkSeries schema:BookSeries schema:Dataset
