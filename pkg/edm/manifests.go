package edm

import "regexp"

// addressOfManifest fits the addresses that image servers give their manifests by custom.
var addressOfManifest = regexp.MustCompile(`^https?://[^\s?#]+/manifest(\.json)?/?([?#]\S*)?$`)

// Manifests returns the values among a record's resources that may lead to a list of all its files.
func Manifests(resources []Resource) (links []Value) {
	for i := range resources {
		for _, v := range resources[i].Values {
			isOfFile := resources[i].Class == WebResource && v.Property == IsReferencedBy
			if isOfFile || v.Property != IsShownAt && addressOfManifest.MatchString(v.Text) {
				links = append(links, v)
			}
		}
	}
	return links
}
