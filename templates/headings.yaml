# What init makes of a spreadsheet's headings. Each pattern must fit a whole text, in any letter case.

# A heading is looked up without its prefix, its [language] and all but its letters, so
# "Dublin Core: Is Part Of" and "dcterms.isPartOf[en]" are both "ispartof". The names of EDM's
# own properties need no line here. With any other bracket, such as [internal], a column stays unmapped.
prefix: '(dc|dcterms|dct|edm|dublin core) ?[:._] ?'
terms:
  dc:creator: contributorauthor
  dc:contributor: contributor(advisor|editor|illustrator|other)
  dc:subject: subject(s|topical|lcsh|mesh|lcc|ddc|classification|other)
  dc:identifier: identifier(uri|doi|isbn|issn|ismn|govdoc|other)
  dc:language: language(iso|rfc3066)
  dc:format: formatmimetype
  dc:relation: relationuri
  dc:source: sourceuri
  dcterms:abstract: (description)?abstract
  dcterms:accessRights: (rights)?accessrights
  dcterms:alternative: alternativetitle|titlealternative
  dcterms:bibliographicCitation: bibliographiccitation|identifiercitation
  dcterms:created: datecreated
  dcterms:extent: formatextent
  dcterms:isPartOf: relationispartof(series)?
  dcterms:issued: dateissued
  dcterms:license: licen[cs]e|rightsuri
  dcterms:medium: formatmedium
  dcterms:spatial: spatialcoverage|coveragespatial
  dcterms:tableOfContents: descriptiontableofcontents
  dcterms:temporal: temporalcoverage|coveragetemporal
# With no prefix, this is as likely to be a museum's note on donors.
only_with_prefix: provenance
# A bar parts the values of all but prose, and a semicolon those of lists.
prose: dc:(title|description)|dcterms:(alternative|abstract)
lists: dc:(creator|contributor|subject|type|language|date)|dcterms:(spatial|temporal|created)

# The headings of columns that may identify a row, the likeliest first.
ids:
  - (object|item|record)[ _-]?id|o:id|id|pid|uuid
  - (.*[:._] ?)?identifier
  - (accession|object|inventory|catalog(ue)?)[ _-]?(no\.?|nr\.?|number)
  - .*(record|object|item).*ur[il]|.*[ _-]id|permalink|ark|handle
# A column that names a row's whole.
parent: parent[ _-]?(id|identifier)
empty: 'null|\\N|n/a|nan'

# Under rights and access a heading is read as words with a space between them, so "publicationStatus"
# and "publication_status?" are both "publication status".

# Columns that speak of rights. Mapped or not, their words stop an open default.
rights: "(.*[^a-z])?(.*copy ?right|(image|usage)?rights|licen[cs]e|licensing|permissions?|©)(statement|status|holder|notes?|type|ur[il]|[^a-z].*)?\
  |(.* )?(terms|conditions?|restrictions?) (.* )?(use|usage|reuse|reproductions?)( .*)?\
  |(.* )?(use|usage|reuse|reproductions?) (.* )?(terms|conditions?|restrictions?|policy|statement|reproduction)( .*)?\
  |usage|re ?use|reproduction|(is )?(copyrighted|(in )?public domain)"
not_rights: (.* )?access ?rights
# Cells that belong in such a column, beside the known statements.
claims_rights: ((in |under )?copyright|©|all rights reserved).*
# A file's words are its terms, unless they claim nothing or are a credit. A credit starts as one, or stands under a
# holder's heading, and never under a licence's. It is made of names, with no word that limits a use.
claims_nothing: ((in the )?public domain|not in copyright|no (known )?(copyright|permission required|(copyright |(re-?)?use )?restrictions( on publication)?))\.?
starts_a_credit: (?s)(©|\(c\)|copyright|photo|image|scan|digiti[sz]ed|credit|courtesy|gift).*
names_a_holder: (.* )?(copy ?right|©|holders?|owners?|credits?( line)?)
names: "\\PL*((\\(?c\\)|copyright|photo\\w*|taken|family|image|scan\\w*|digiti[sz]ed|credit|courtesy|gift|estate|museum|library|archives?|artist\
  |by|of|the|and|from|de[lnrs]?|v[ao]n|la|du|(?-i:\\p{Lu})\\pL*|\\d+|s)(\\PL+|$))+"
limits_use: (?s).*\b(only|use|re-?use|no|not|non|all|in|under|n[cd]|permission|reserved|restrict\w*|unknown|undetermined|ask|contact|see)\b.*
names_a_licence: .*licen[cs](e|ing)( (type|terms|ur[il]|image|file))?

# Columns that say who may see a row. The first of these patterns that fits a heading counts.
access:
  only_sounds_so: "(private|hidden|confidential) (notes?|comments?|remarks?|collect.*|press)\
    |(light|heat|humidity) sensitiv.*|((not|no longer) on|removed from) display|no (of|in) .*"
  may_be_a_fact: published|online|on (the )?web( ?site)?  # such as a year, or an address
  # Such as "Unrestricted", "Embargo lifted" and "Publish image", under which it is a no that closes.
  negated: "(is |do )?(un|non ?|not |no |never |don t )\
    (restrict|embargo|private|confidential|sensitive|hid|withh|suppress|exclude|remove|objection)\\w*( (from|on|to) .*| y n| yes no| flag)?\
    |(embargo|restrictions?) (lifted|expired|ended|cleared|released|removed)|publish (image|file)s?"
  # Under these two, a cell closes its row unless it is known to be open.
  says_open: "(o |yes no )?(is ?)?(public|published|publish|visible|online|discoverable|(ok|ready) to publish|(public|open) access)( (online|to web|on web|y ?n|yes ?no))?\
    |(embargo|restrictions?) (checked|reviewed)|sensitivity (checked|reviewed|cleared|lifted|removed)"
  says_closed: ".*(private|restrict|suppress|hidden|embargo|confidential|un ?publish|withdrawn|withh[eo]ld|sensitiv|taken? ?down|do ?not ?publish).*\
    |(is )?(internal|draft|(keep )?offline|closed( until|( to| for) .*| record| item| file)?|(non?|dont)publi(c|sh))|(hide|exclude)( .*)?|(.* )?(staff|internal) (use )?only( .*)?\
    |(.* )?(web|website|online) (removal|opt out)"
  # Of those that say closed, these ask who may not see a row. So "Public" closes it too.
  says_to_whom: .* (from|for)|.*(hidden|closed|show|shown|visible|display|publish) to
  # A heading says closed too if it starts with "no" or has a word of denial, and later a word of showing.
  # One that would say open but has a word of denial, as "Publish or not" does, only says which.
  denial: "not|non|never|cannot|\\w+n t|dont|remov(e|ed|al)|delete|deleted|omit|omitted|skip|block|blocked|ban|banned|deny|denied\
    |hide|exclude|excluded|pull|pulled|stop|prevent|veto|opt(ed)? out|(keep|kept|take|taken) (off|out)|(hold|held) (back|from)"
  showing: publish(ed|ing|able)?|publication|public(ly)?|visible|online|web(site)?|internet|show|display|share|release|harvest|export
  # Such as "Access URL", "Subject access points" and "Date published".
  names_a_thing: .* (ur[il]|link|file ?(name|path)?|copy|image|format|point|date)s?( ?\d+)?|(.* )?(place|date|year) published
  # Under this too, a cell closes its row unless it is known to be open.
  says_which: (.* )?(visibility|privacy|access(level|rights|status|terms|conditions?|type)?)( .*)?
  # These say open too, since only the rows to publish are ticked.
  asks_for_a_tick: "((publish|show|display|include|share) (to|on|in|with)|(ok|okay|approved|cleared|ready|selected) (for|to( show on| publish on)?)) (the |our )?\
    (public|publish|publication|(public )?(web( ?site)?|online|internet|portal)( (export|catalog(ue)?|collections?|publication))?)\
    |publish (to|on|in) \\w+|(show|display|share) online|web ?include"
  # Under these two, only a cell that starts with a closed word does, and under the first also one that starts with a no.
  may_say_open: "(.* )?((publish|publishable|publicly|visible|(public|published) (to|on))( .*)?|public|published|online|web)\
    |(show|display|include|share|available|on)( .*)? (web( ?site| export)?|internet|portal)"
  may_say_which: (.* )?(status|state|availability|security( tag| descriptor| level)?)
  # A yes opens under may_say_open only if the heading starts like this. Under any other, such as "Unfit for web", a yes and a no both hold.
  affirms: "((ok|okay|approved?|signed off|cleared|permission|permitted|consent|agreed|selected|digiti[sz]ed|full text|shown|displayed|collections?|freely|currently|previously\
    |ready|suitable|fit|safe|good|open|allow(ed)?|accessible|viewable|view|live|use|make|go|put|send\
    |add|upload(ed)?|post(ed)?|export(ed)?|released?|can|may|should|is|be|to|for|the|in|at|general|record|item|object|image|file) )*\
    (publish|publishable|publicly|visible|public|published|online|web|show|display|include|share|available|on)( .*)?"

  # If none of those fits, a heading is read again without its brackets and these last words.
  hint: y ?n|yes ?no|true ?false|flag|code|indicator|view|display|\d+

  # The rest are for cells.
  yes: y|yes|t|true|1|1\.0|x|[✓✔☑✅]|ja|oui|sí|wahr|vrai
  no: n|no|f|false|0|0\.0|[✗✘☐❌]|none|nee|nein|non|falsch|faux
  starts_with_no: (?s)\PL*(no|not|none|never|false|nee|nein|non)(\PL.*)?|n[ ,;:(-].*
  unknown: no (date|place|year).*|no\.? ?\d.*|not (dated|known|given|recorded|after \d).*  # These are no answers.
  fact: \d[\d ./-]+|(https?://|www\.)\S+  # a date or an address
  off: false|0|0\.0  # as Drupal writes a status
  open: publish|visible  # beside the markings that are open everywhere
  finished: completed?|done|final|finished|approved|active|live  # init calls these open in a column that also has closed words.
  closed: "((under|temporarily|partly|partially) )?\
    (private|unpublished|restricted|closed|draft|embargo(ed)?|withdrawn?|withheld|expunge|deletion|deleted|suppress(ed)?|confidential|hidden|internal)\
    |staff[ _-]?only|(do[ _-])?no[nt][ _-]?(yet |for |to be )?(\\w+ )?(public|publication|publish|published|open|release)"

# A system is known by its marks: patterns that each fit some heading, in the case given. Its
# columns come before the terms above. In from, {} is the column and {id} the id. A column with no
# property is left alone.
systems:
  - name: CollectionBuilder
    marks:
      - ['object-?id', '(?i)title']
      - ['(?i)objectid', '(?i)display_template|object_location|rightsstatement']
    id: object-?id
    parent: parentid
    columns:
      - {heading: parentid, property: 'edm:isShownAt', from: 'items/{}.html#{id}'}
      - {heading: 'object-?id', property: 'edm:isShownAt', from: 'items/{}.html'}
      - {heading: object_location, property: 'edm:isShownBy'}
      - {heading: filename, property: 'edm:isShownBy', from: 'objects/{}'}
      - {heading: image_small, property: 'edm:object'}
      - {heading: image_thumb, property: 'edm:object'}
      - {heading: location, property: 'dcterms:spatial'}
      - {heading: rightsstatement, property: 'edm:rights'}

  - name: Wax
    marks: [['(?i)pid', '(?i)label']]
    id: pid
    columns:
      - {heading: label, property: 'dc:title'}
      - {heading: artist, property: 'dc:creator'}
      - {heading: object_type, property: 'dc:type'}
      - {heading: location, property: 'dcterms:spatial'}
      - {heading: collection, property: 'edm:isShownAt', from: '{}/{id}/'}
      - {heading: full, property: 'edm:isShownBy'}
      - {heading: thumbnail, property: 'edm:object'}

  - name: CONTENTdm
    marks: [['(?i)CONTENTdm number']]
    id: CONTENTdm number
    columns:
      - {heading: reference url, property: 'edm:isShownAt'}
      - {heading: date original, property: 'dcterms:created'}
      - {heading: '(?-i)Date created'}  # of the record

  - name: DSpace
    marks: [['(?i)id', '(?i)dc\..+']]
    id: id
    split: '||'
    # A value may end in ::AUTHORITY::CONFIDENCE.
    strip: {mark: '::', match: '(?s)^(.+?)(?:::.*)?$'}
    columns:
      - {heading: collection, property: set}
      - {heading: 'dc\.identifier\.uri(\[.*\])?', property: 'dc:identifier'}
      - {heading: 'dc\.identifier\.uri(\[.*\])?', property: 'edm:isShownAt', match: &web '^https?://.+'}

  - name: Islandora Workbench
    marks: [['(?i)id|node_id', '(?i)field_.+']]
    id: id|node_id
    parent: parent_id
    split: '|'
    columns:
      - {heading: created}  # of the node
      - {heading: url_alias, property: 'edm:isShownAt'}
      - {heading: node_id, property: 'edm:isShownAt', from: 'node/{}'}
      - {heading: file, property: 'edm:isShownBy', match: *web}
      # A term may have its vocabulary before it. One that is only a number says nothing outside Drupal.
      - {heading: field_linked_agent, property: 'dc:creator', match: '^relators:(?:cre|aut|art|pht|cmp|ctg):(?:[a-z_]+:)?(.*\D.*)'}
      - {heading: field_linked_agent, property: 'dc:contributor', match: '^relators:(?:ctb|edt|ill|trl|ths|ive|ivr|prf):(?:[a-z_]+:)?(.*\D.*)'}
      - {heading: field_linked_agent, property: 'dc:publisher', match: '^relators:pbl:(?:[a-z_]+:)?(.*\D.*)'}
      - {heading: 'field_subject(_general|s_name)?', property: 'dc:subject', match: &term '^(?:[a-z_]+:\b)?(.*\D.*)'}
      - {heading: field_geographic_subject, property: 'dcterms:spatial', match: *term}
      - {heading: field_temporal_subject, property: 'dcterms:temporal', match: *term}
      - {heading: field_(resource_type|genre), property: 'dc:type', match: *term}
      - {heading: field_physical_form, property: 'dcterms:medium', match: *term}
      - {heading: field_language, property: 'dc:language', match: *term}
      - {heading: field_(alt|alternative)_title, property: 'dcterms:alternative'}
      - {heading: field_(description|description_long|abstract), property: 'dc:description'}
      - {heading: field_edtf_date, property: 'dc:date'}
      - {heading: field_edtf_date_created, property: 'dcterms:created'}
      - {heading: field_edtf_date_issued, property: 'dcterms:issued'}
      - {heading: field_publisher, property: 'dc:publisher'}
      - {heading: 'field_(local_)?identifier', property: 'dc:identifier'}
      - {heading: field_extent, property: 'dcterms:extent'}
      - {heading: field_rights, property: 'dc:rights'}

  - name: Omeka
    marks: [['(?i)(dublin core|dcterms) ?:.+']]
    columns:
      - {heading: tags, property: 'dc:subject', split: ','}
      - {heading: 'files?|media( url)?', property: 'edm:isShownBy', match: *web}
      - {heading: collection|item set, property: set}
