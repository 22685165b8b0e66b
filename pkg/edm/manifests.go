package edm

import "regexp"

// addressOfManifest fits the addresses that image servers give their manifests by custom.
var addressOfManifest = regexp.MustCompile(`^https?://[^\s?#]+/manifest(\.json)?/?([?#]\S*)?$`)

// hintsAtManifest fits more of them, and counts only under the property by which EDM links to one.
var hintsAtManifest = regexp.MustCompile(`(?i)^https?://\S*(iiif|manifest|presentation)`)

// Manifests returns the values among a record's resources that may lead to a list of all its files.
func Manifests(resources []Resource) (links []Value) {
	for i := range resources {
		for _, v := range resources[i].Values {
			isLinkedAsOne := v.Property == IsReferencedBy && (resources[i].Class == WebResource || hintsAtManifest.MatchString(v.Text))
			if isLinkedAsOne || v.Property != IsShownAt && addressOfManifest.MatchString(v.Text) {
				links = append(links, v)
			}
		}
	}
	return links
}
