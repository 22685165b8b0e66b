package report

// Records, and their identifiers and sets.
var (
	UnmatchedExclusion = kind(Trouble, "unmatched-exclusion", "an exclusion or a drop matches nothing, so a build is refused unless it has matched before",
		"correct its spelling; if it is right, and for what is yet to come, end its line with # expected")
	UnmatchedCondition = kind(Trouble, "unmatched-condition", "no record meets the condition of a drop or a feed's unless, so a build is refused",
		"correct its spelling, or name what may be published with unless")
	EmptyDump = kind(Trouble, "empty-dump", "a dump has no statements, which is what a failed export leaves",
		"export it again, or remove it")
	Unrenderable = kind(Trouble, "unrenderable", "a record lacks what a format requires, and shows as deleted in that format",
		"add the property to the data, or give it in mapping.defaults")
	NoIdentifier = kind(Trouble, "no-identifier", "an object has no IRI or identifier that can be published, and is left out",
		"give it an ARK, or an IRI of at most 1,024 bytes that does not start with file:")
	SharedIdentifier = kind(Changed, "shared-identifier", "another object has this identifier or ARK; if they spell it alike, this one is published under its IRI",
		"give each object an identifier of its own")
	BareIdentifier = kind(Changed, "bare-identifier", "the identifier is not a URI, as OAI-PMH asks, and an aggregator may take it for another library's",
		"before the first build, set base_iri or identifier.template; afterwards, list this under accept")
	UnmatchedIdentifier = kind(Changed, "unmatched-identifier", "identifier.match fits nothing of the object, which gets the default identifier",
		"widen the pattern, or list the object in identifier.file")
	UnmatchedMapping = kind(Changed, "unmatched-mapping", "a line of identifier.file matches no object",
		"correct its spelling, or remove it")
	RightsConflict = kind(Changed, "rights-conflict", "rights statements disagree, and the one shown here is not published as edm:rights",
		"give the record one statement, as its aggregation's edm:rights")
	SharedSetSpec = kind(Changed, "shared-setspec", "two collections would share a setSpec, so one has a suffix",
		"give it a spec under sets.define, or list both under one set's match")
	EmptySet = kind(Changed, "empty-set", "a declared set has no records",
		"list the IRI or name that the data uses under the set's match")
	SkippedFile = kind(Changed, "skipped-file", "a file in a folder or an archive is not RDF by its name or its content, and is not read",
		"rename it, name it as a dump of its own, or move it away")
	Missing = kind(Changed, "missing-property", "EDM requires this, so the record's edm is not schema-valid",
		"add it to the data, or supply it with mapping.aliases or mapping.defaults")
)

// What is left out.
var (
	Orphan = kind(Changed, "orphan-aggregation", "an aggregation points to no edm:ProvidedCHO, and is left out",
		"correct its edm:aggregatedCHO, or give the object its type")
	OtherObject = kind(Changed, "other-object", "a part of a record is also the aggregation of something else, and that link is left out",
		"give each aggregation an IRI of its own, and one edm:aggregatedCHO")
	Unused = kind(Changed, "unused-resource", "a resource is part of no record, and is left out",
		"link it from an object or its aggregation if it should be published")
	OutsideEDM = kind(Changed, "outside-edm", "EDM has no such property for this class, so it is left out",
		"publish it through mapping.aliases, or list it in mapping.drop")
	TooMany = kind(Changed, "too-many-values", "EDM allows fewer values, so the rest are left out",
		"keep one in the data, or empty the others with mapping.rewrite")
	BadValue = kind(Changed, "bad-value", "a value does not fit its property, and is left out",
		"correct the data, or replace the value with mapping.rewrite")
	LocalFile = kind(Changed, "local-file", "a file: IRI would publish a local path, and is left out",
		"turn it into a web address with mapping.rewrite, or convert the dump with a base IRI")
	Inferred = kind(Changed, "inferred-value", "a value repeats a more exact one, as a store's inferences do, and is left out",
		"export the dump without inferred statements")
	Backlink = kind(Changed, "backlink", "an agent, place or concept links back to records, and those links are left out",
		"list the property in mapping.drop")
	Empty = kind(Changed, "empty-value", "an empty value, or a code such as (:unav), is left out",
		"remove it from the data")
	BadDate = kind(Changed, "bad-date", "a date of modification or creation cannot be read, and is ignored",
		"write it as xsd:dateTime or xsd:date")
)

// What is repaired.
var (
	Syntax = kind(Changed, "repaired-syntax", "the dump breaks its syntax in a way that has one reading",
		"correct the export")
	Moved = kind(Changed, "moved-value", "a value is published under the nearest property that EDM allows",
		"use that property in the data, or choose another with mapping.aliases")
	Retyped = kind(Changed, "retyped-value", "a URL typed as a literal became a resource, or the reverse, as EDM requires",
		"use the other kind of term in the data")
	Normalised = kind(Changed, "normalised-value", "a link, licence or code is published in its standard form",
		"use that form in the data")
	BlankNode = kind(Changed, "blank-node", "a blank node became its label, or was given an IRI",
		"give it an IRI in the data")
	Qualifier = kind(Changed, "dropped-qualifier", "a bad language tag, or a tag or datatype that EDM forbids, is left off its value",
		"correct or remove it in the data")
	InheritedAccess = kind(Changed, "inherited-access", "a part has no access statement, and shows that of its whole",
		"give the part a dcterms:accessRights of its own")
	Markup = kind(Changed, "html-text", "HTML in a value is published as its text",
		"remove the markup from the data")
	Characters = kind(Changed, "cleaned-text", "surrounding white space, or a character that XML forbids, is removed",
		"remove it from the data")
)

// What the configuration asks for.
var (
	Withheld     = kind(Asked, "withheld", "a record is withheld, by exclude or withdraw", "")
	WithheldLink = kind(Asked, "withheld-link", "a link to something that is withheld is left out", "")
	Dropped      = kind(Asked, "dropped", "a value is left out by mapping.drop or mapping.rewrite", "")
	Defaulted    = kind(Asked, "defaulted", "a value comes from mapping.defaults", "")
)
