# Records in Contexts (RiC-O 0.2 and 1) as EDM. docs/profiles.md explains the keys and the paths.

prefixes:
  forms: https://www.ica.org/standards/RiC/vocabularies/documentaryFormTypes#
  rico: https://www.ica.org/standards/RiC/ontology#

define:
  # A dump may state a link from either end.
  direct_whole: >
    rico:isOrWasIncludedIn | rico:isDirectlyIncludedIn | rico:isOrWasPartOf | rico:isDirectPartOf |
    rico:isOrWasConstituentOf | rico:isDirectConstituentOf |
    ^rico:includesOrIncluded | ^rico:directlyIncludes | ^rico:hasOrHadPart | ^rico:hasDirectPart |
    ^rico:hasOrHadConstituent | ^rico:hasDirectConstituent
  # Where the dumps lack the next level, the higher ones must still reach the record.
  whole: >
    $direct_whole | .[not $direct_whole[described]]/
    (rico:isIncludedInTransitive | rico:isPartOfTransitive | ^rico:includesTransitive | ^rico:hasPartTransitive)
  members: >
    rico:includesOrIncluded | rico:directlyIncludes | rico:hasOrHadPart | rico:hasDirectPart |
    ^rico:isOrWasIncludedIn | ^rico:isDirectlyIncludedIn | ^rico:isOrWasPartOf | ^rico:isDirectPartOf |
    rico:includesTransitive | rico:hasPartTransitive | ^rico:isIncludedInTransitive | ^rico:isPartOfTransitive
  copies: >
    rico:hasInstantiation | rico:hasOrHadInstantiation | rico:hasOrHadAnalogueInstantiation |
    rico:hasOrHadDigitalInstantiation | ^rico:isInstantiationOf | ^rico:isOrWasInstantiationOf |
    ^rico:isOrWasAnalogueInstantiationOf | ^rico:isOrWasDigitalInstantiationOf
  originals: $copies[not rico:isDerivedFromInstantiation | rico:isOrWasDerivedFromInstantiation]

  name: rdfs:label else skos:prefLabel else rico:name else (rico:hasOrHadName | rico:hasOrHadAgentName | rico:hasOrHadPlaceName)/rico:textualValue
  date: rico:expressedDate else rico:normalizedDateValue else rico:normalizedValue else rdfs:label
  creator: rico:hasCreator | rico:hasAuthor | rico:hasProvenance | rico:hasOrganicProvenance | ^rico:isProvenanceOf | ^rico:isOrganicProvenanceOf
  holder: (. | $copies)/rico:hasOrHadHolder
  terms_of_use: rico:conditionsOfUse else $copies/rico:conditionsOfUse
  speaks_of_rights: >
    (. | $copies)/(rico:conditionsOfUse | edm:rights | dcterms:license | dcterms:rights | dc:rights | dcterms:rightsHolder |
    rico:hasOrHadIntellectualPropertyRightsHolder | ^rico:isOrWasHolderOfIntellectualPropertyRightsOf)
  nearest_on_rights: (.[not $speaks_of_rights]/$whole)+[$speaks_of_rights]
  licence: (. | $copies)/rico:conditionsOfUse[. ~ "creativecommons.org/" "/NoC-US/" "/NKC/"]
  language: rico:hasOrHadLanguage | rico:hasOrHadAllMembersWithLanguage
  subjects: rico:hasOrHadMainSubject | rico:hasOrHadSubject

records:
  classes: rico:Record rico:RecordPart rico:RecordResource rico:RecordSet
  where:
    # A record set is a set, unless it is the lowest level that is described.
    - not .[a rico:RecordSet][$members]
    - not rico:hasDocumentaryFormType = forms:FindingAid forms:AuthorityRecord
    - not blank

includes: $copies

inverses:
  rico:hasOrHadIntellectualPropertyRightsHolder: rico:isOrWasHolderOfIntellectualPropertyRightsOf
  rico:isOrWasRegulatedBy: rico:regulatesOrRegulated

# An archive says a thing once, at the highest level at which it holds. So (.[not X]/$whole)*/X
# takes X from the record itself, or else from the nearest level above that has it.
object:
  dc:title: rico:title else rico:hasOrHadTitle/(rico:textualValue else rdfs:label) else $name
  dc:creator: (.[not $creator]/$whole)*/$creator
  dc:contributor: rico:hasSender | rico:hasAddressee
  dc:publisher: rico:hasPublisher
  dc:date: rico:date else rico:isAssociatedWithDate/$date else rico:beginningDate | rico:endDate | (rico:hasBeginningDate | rico:hasEndDate)/$date
  dcterms:created: rico:creationDate | rico:hasCreationDate/$date
  dcterms:issued: rico:publicationDate | rico:hasPublicationDate/$date
  dc:description: rico:scopeAndContent
  dc:subject: $subjects[not a rico:Place]
  dcterms:spatial: $subjects[a rico:Place] | rico:isAssociatedWithPlace
  dc:type: rico:hasDocumentaryFormType | rico:hasOrHadAllMembersWithDocumentaryFormType | rico:hasContentOfType
  dc:format: $originals/(rico:productionTechnique | rico:hasProductionTechniqueType)
  dcterms:medium: $originals/rico:hasCarrierType
  dcterms:extent: rico:recordResourceExtent | rico:contentExtent | $originals/(rico:instantiationExtent | rico:carrierExtent)
  dc:language: (.[not $language]/$whole)*/$language
  dc:identifier: rico:identifier | rico:hasOrHadIdentifier/rico:textualValue else $originals/rico:identifier else $copies/rico:identifier
  # Terms that are handed down become the record's own, so those of the whole's copies must come along.
  # A licence does not pass a level that speaks of rights in another way, nor go round it, but other terms do.
  dc:rights: >
    $terms_of_use else .[not $nearest_on_rights[not $licence]]/$nearest_on_rights/$licence |
    (.[not $terms_of_use]/$whole)+/(. | $copies)/rico:conditionsOfUse[not . ~ "creativecommons.org/" "/NoC-US/" "/NKC/"]
  dcterms:accessRights: rico:conditionsOfAccess else $originals/rico:conditionsOfAccess
  dcterms:isPartOf: $whole
  dcterms:hasPart: rico:includesOrIncluded | rico:directlyIncludes | rico:hasOrHadPart | rico:hasDirectPart | rico:hasOrHadConstituent | rico:hasDirectConstituent
  owl:sameAs: owl:sameAs
  edm:type: $copies/dc:format

# RiC-O has no list of kinds. Where no copy's format tells, give edm:type under mapping.defaults.
types:
  VIDEO: '"video/mp4" "video/mpeg" "video/quicktime"'
  SOUND: '"audio/mpeg" "audio/wav" "audio/x-wav"'
  TEXT: '"application/pdf" "text/plain"'
  IMAGE: '"image/jpeg" "image/jp2" "image/png" "image/tiff"'

aggregation:
  edm:dataProvider: (.[not $holder]/$whole)*/$holder
  edm:isShownAt: rdfs:seeAlso else .
  edm:rights: edm:rights | dcterms:license

agents:
  classes: rico:Agent rico:CorporateBody rico:Family rico:Group rico:Person
  values:
    skos:prefLabel: $name
    edm:begin: rico:birthDate else rico:beginningDate
    edm:end: rico:deathDate else rico:endDate
    owl:sameAs: owl:sameAs

places:
  classes: rico:Place
  values:
    skos:prefLabel: $name
    wgs84_pos:lat: rico:hasOrHadPhysicalLocation/rico:hasOrHadCoordinates/rico:latitude
    wgs84_pos:long: rico:hasOrHadPhysicalLocation/rico:hasOrHadCoordinates/rico:longitude
    owl:sameAs: owl:sameAs

concepts:
  classes: skos:Concept rico:CarrierType rico:ContentType rico:DocumentaryFormType rico:ProductionTechniqueType
  values:
    skos:prefLabel: skos:prefLabel else $name
    skos:broader: skos:broader
    skos:exactMatch: skos:exactMatch

collections: rico:RecordSet

label: $name
