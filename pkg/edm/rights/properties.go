package rights

import (
	"slices"
	"strings"

	"oaisnap/pkg/edm"
)

// properties speak of rights or name their holders, whether or not anything publishes them.
var properties = strings.Fields(`dc:rights dcterms:rights dcterms:license dcterms:rightsHolder edm:rights cc:license
	schema:license schema:copyrightNotice schema:copyrightHolder schema:usageInfo schema:acquireLicensePage
	http://id.loc.gov/vocabulary/relators/cph http://www.cidoc-crm.org/cidoc-crm/P105_right_held_by
	https://www.ica.org/standards/RiC/ontology#conditionsOfUse
	https://www.ica.org/standards/RiC/ontology#hasOrHadIntellectualPropertyRightsHolder`)

// IsProperty reports whether the values of a predicate speak of rights, in any vocabulary.
func IsProperty(iri string) bool {
	iri = edm.Spellings(iri)[0]
	return slices.Contains(properties, iri) || slices.Contains(properties, edm.Compact(iri))
}
