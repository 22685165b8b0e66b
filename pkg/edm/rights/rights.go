// Package rights ranks rights statements by how little they let a reader do.
package rights

import (
	"strings"

	"oaisnap/pkg/edm"
)

// Strictness is greater for a stricter statement, and zero for none. Snapshots store
// these numbers, so they must never change. A new statement takes a number in a gap.
type Strictness = uint16

// The thousands are Europeana's groups: open, restricted and closed.
const (
	// Loosest is below every statement.
	Loosest Strictness = 1
	// CC0 is the strictness of that dedication.
	CC0 Strictness = 1010
	// Restricted is the least strictness of a statement that is not open.
	Restricted Strictness = 2000
	// Closed is the least strictness of a statement that grants nothing.
	Closed Strictness = 3000
	// Unknown is the strictness of a statement that is not listed, such as a library's
	// own terms. It is closed, as Europeana takes it, but yields to a closed statement
	// that aggregators know.
	Unknown = Closed
	// Strictest is that of In Copyright.
	Strictest Strictness = 3300
)

const (
	commons    = "http://creativecommons.org/"
	statements = "http://rightsstatements.org/vocab/"
)

// scale has the start of each known statement's IRI, before its version. Within a
// group, the hundreds rise with the conditions, and the tens are a fixed order. A
// statement that Europeana does not accept stands beside the one that it is most like.
var scale = map[string]Strictness{
	commons + "publicdomain/mark": 1000,
	commons + "publicdomain/zero": CC0,
	statements + "NoC-US":         1020,
	statements + "NKC":            1030,
	commons + "licenses/by":       1100,
	commons + "licenses/by-sa":    1200,

	statements + "NoC-OKLR":       2100,
	statements + "NoC-CR":         2110,
	statements + "NoC-NC":         2120,
	commons + "licenses/by-nd":    2200,
	commons + "licenses/by-nc":    2210,
	commons + "licenses/by-nc-sa": 2300,
	commons + "licenses/by-nc-nd": 2310,
	commons + "licenses/by-nd-nc": 2310, // its name in version 1.0
	statements + "InC-NC":         2400,
	statements + "InC-EDU":        2410,

	statements + "CNE":       3100,
	statements + "UND":       3110,
	statements + "InC-RUU":   3200,
	statements + "InC-OW-EU": 3210,
	statements + "InC":       Strictest,
}

// Of returns the strictness of a link, as [edm.CanonicalLicence] spells it.
func Of(link string) Strictness {
	version := strings.IndexAny(link, "0123456789")
	if version < 1 {
		return Unknown
	}
	strictness, known := scale[link[:version-1]]
	if !known {
		return Unknown
	}
	return strictness
}

// byName has the statements that say that a work is or may be in copyright or otherwise restricted, by their
// official names. Words never open a work up: "Public domain" does not say where.
var byName = map[string]string{
	"in copyright":                                                  statements + "InC/1.0/",
	"in copyright - eu orphan work":                                 statements + "InC-OW-EU/1.0/",
	"in copyright - educational use permitted":                      statements + "InC-EDU/1.0/",
	"in copyright - non-commercial use permitted":                   statements + "InC-NC/1.0/",
	"in copyright - rights-holder(s) unlocatable or unidentifiable": statements + "InC-RUU/1.0/",
	"no copyright - contractual restrictions":                       statements + "NoC-CR/1.0/",
	"no copyright - non-commercial use only":                        statements + "NoC-NC/1.0/",
	"no copyright - other known legal restrictions":                 statements + "NoC-OKLR/1.0/",
	"copyright not evaluated":                                       statements + "CNE/1.0/",
	"copyright undetermined":                                        statements + "UND/1.0/",
}

// Recognise returns the IRI of the known statement that a value is, by a link in any
// spelling or by its name. It returns "" for any other value.
func Recognise(value string) string {
	const longestName = 70
	switch {
	case edm.IsHTTP(value) && edm.LooksLikeIRI(value): // A link with words after it is only words.
		link := edm.CanonicalLicence(value)
		if Of(link) == Unknown {
			return ""
		}
		return link
	case len(value) > longestName:
		return ""
	}
	name := strings.ReplaceAll(strings.TrimSuffix(value, "."), "–", "-")
	return byName[edm.FoldText(name)]
}
