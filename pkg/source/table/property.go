package table

import (
	"slices"
	"strings"

	"oaisnap/pkg/edm"
	"oaisnap/pkg/source/edmgraph"
	"oaisnap/pkg/source/rdf"
)

// property is what the reader knows of a predicate that fields fill.
type property struct {
	edm.Property // zero outside EDM
	predicate    rdf.Term

	ofAggregation bool
	isAddress     bool // Its values are files or pages, which may be relative to the base.
	isDate        bool
	isUnpublished bool
	isOnRights    bool // It is dc:rights, published or not, or a narrower property that is published.
	isLicence     bool // It is edm:rights or dcterms:license, published or not.
	mayRestrict   bool // Its values may keep back their record, or a part of it. Every check goes by this.
	mayOpen       bool // A rule lets some of its values pass, or they name a whole, whose marking a part may take.
	takesFirst    bool // It has room for one value, so later fields are only fallbacks.
	keepsOrder    bool
	unshown       int // the property that takes the addresses which it has no room for, so that they are kept back with their row
}

// noProperty stands where there is no index of one.
const noProperty = -1

// value is a text or a link that a row gives to a property.
type value struct {
	property int // its index among the reader's properties
	text     string
	language string
	isLink   bool
	column   *guard // of the column that it is from; nil only for evidence
	row      string // what stands for its added row, if a filter on access may have closed that on an earlier night
}

var addresses = edm.AllNamed("edm:isShownAt edm:isShownBy edm:hasView edm:object")

func newProperty(predicate string) property {
	p := property{Property: edm.PropertyOf(predicate), predicate: term(predicate), unshown: noProperty}
	bare, isUnpublished := rdf.CutUnpublished(predicate)
	p.isUnpublished = isUnpublished
	p.isLicence = edm.PropertyOf(bare) == edm.Rights || edm.PropertyOf(bare) == edm.Licence
	p.ofAggregation = edm.Aggregation.Has(p.Property) && !edm.ProvidedCHO.Has(p.Property)
	class := edm.ProvidedCHO
	if p.ofAggregation {
		class = edm.Aggregation
	}
	p.isAddress = slices.Contains(addresses, p.Property)
	p.isDate = isDate(predicate)
	p.isOnRights = p.Broad() == edm.RightsText || predicate == rdf.Unpublished(rightsText)
	// All rights statements are passed on, since the strictest must win.
	p.takesFirst = class.Has(p.Property) && class.Most(p.Property) == 1 && p.Overflow() == 0 && p.Property != edm.Rights
	p.keepsOrder = !p.isUnpublished && class.Has(p.Broad()) && class.Most(p.Broad()) == 0 && p.Broad() != edm.RightsText && p.Property != edm.IsPartOf
	// Further files become views only in the record, so that a drop of this property takes them all.
	p.keepsOrder = p.keepsOrder || p.Property == edm.IsShownBy
	return p
}

// publishedAs returns the property under which rewrites know a value on rights.
func (p *property) publishedAs() edm.Property {
	if p.Property == edm.Rights {
		return edm.Rights
	}
	return edm.RightsText
}

// asRestriction returns a text so that it fits only the rules that keep something back. A set is named in full.
func (p *property) asRestriction(text string) string {
	if p.Property == edm.DatasetName {
		return text
	}
	return text + edmgraph.InClosedRow
}

func (r *reader) isFile(v value) bool { return v.isLink && r.properties[v.property].isFile() }

func (p *property) isFile() bool { return p.isAddress && p.Property != edm.IsShownAt }

var dates = edm.AllNamed("dc:date dcterms:created dcterms:issued")

// isDate reports whether the values of a predicate are read as dates.
func isDate(predicate string) bool { return slices.Contains(dates, edm.PropertyOf(predicate).Broad()) }

// edmTypes has the words for each edm:type, those of the DCMI Type Vocabulary among them.
var edmTypes = map[string]string{
	"text": "TEXT", "image": "IMAGE", "stillimage": "IMAGE", "video": "VIDEO", "movingimage": "VIDEO",
	"sound": "SOUND", "soundrecording": "SOUND", "audio": "SOUND", "3d": "3D",
}

// namedTypes returns each edm:type that a cell names. An image comes last, and
// "Image;MovingImage" is only a video.
func namedTypes(cell string) (names []string) {
	hasImage := false
	for word := range strings.FieldsFuncSeq(strings.ToLower(cell), func(r rune) bool { return strings.ContainsRune(";,|/", r) }) {
		name := edmTypes[strings.ReplaceAll(word, " ", "")]
		hasImage = hasImage || name == "IMAGE"
		if name != "" && name != "IMAGE" {
			names = append(names, name)
		}
	}
	if hasImage && !slices.Contains(names, "VIDEO") {
		names = append(names, "IMAGE")
	}
	return names
}
