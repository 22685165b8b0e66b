package assemble

import (
	"slices"
	"strings"

	"oaisnap/internal/xmltext"
	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/catalogue/pattern"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/edm/rights"
	"oaisnap/pkg/source/edmgraph"
	"oaisnap/pkg/source/graph"
)

// imageRule returns the first IIIF rule that fits a link to an image, or nil.
func (r *Rules) imageRule(class *edm.Class, v *edm.Value) *IIIF {
	p := v.Property
	isImage := p == edm.IsShownBy || p == edm.HasView || p == edm.Thumbnail || p == edm.IsNextInSequence && class == edm.WebResource
	if !isImage {
		return nil
	}
	return r.iiifRule(sourceIRI(v))
}

// iiifRule returns the first that fits the address of a file, or nil.
func (r *Rules) iiifRule(address string) *IIIF {
	i := slices.IndexFunc(r.IIIF, func(rule IIIF) bool { return rule.Image.Matches(address) })
	if i < 0 {
		return nil
	}
	return &r.IIIF[i]
}

// mainImage returns what {main} stands for: the first group of the rule that fits
// the first of an aggregation's links to be an image.
func (r *Rules) mainImage(links []*edm.Value) string {
	for _, v := range links {
		if rule := r.imageRule(edm.Aggregation, v); rule != nil {
			return rule.Image.FirstGroup(sourceIRI(v))
		}
	}
	return ""
}

// addImageService links a web resource to the service and the manifest that a IIIF
// rule gives its image, and adds the service to the record.
func (b *resourceBuilder) addImageService(image *edm.Value, main string) {
	a := b.assembler
	rule := a.rules.imageRule(edm.Aggregation, image)
	if rule == nil {
		return
	}
	linkBy := func(p edm.Property, template *pattern.Pattern) edm.Value {
		return link(p, fromTemplate(template, sourceIRI(image), main, a.subject()))
	}
	add := func(v edm.Value) bool {
		allowed := !a.mapping.bars(v.Property) && !a.leavesOutWithheld(v.Property.String(), v.Text)
		if allowed {
			b.values = append(b.values, v)
		}
		return allowed
	}
	if toService := linkBy(edm.HasService, rule.Service); add(toService) {
		service := edm.Resource{Class: edm.Service, IRI: toService.Text, Values: []edm.Value{link(edm.ConformsTo, rule.ConformsTo)}}
		if rule.Implements != "" {
			service.Values = append(service.Values, link(edm.Implements, rule.Implements))
		}
		a.record.Resources = append(a.record.Resources, service)
	}
	if rule.Manifest != nil {
		add(linkBy(edm.IsReferencedBy, rule.Manifest))
	}
}

// leaveOutManifests is for a record that has lost a file, since a manifest lists all files. It keeps
// the manifests that some resources link to, those of the files that are lost, and of last night, out of the whole record.
// The services of those files go too.
func (a *Assembler) leaveOutManifests(resources []edm.Resource) {
	manifests := slices.Concat(a.notes.Kept.Manifests, a.formerlyKept.Manifests)
	manifests = appendAddresses(manifests, edm.Manifests(resources))
	manifests = appendAddresses(manifests, a.valuesInData(edm.IsReferencedBy, a.files(nil)...))

	// Any of its files would be the main image, if those before it were lost too.
	for _, file := range a.withDefaultFiles(a.filesInData(isAnyFile), a.feed) {
		address := sourceIRI(&file)
		if rule := a.shared.rules.iiifRule(address); rule != nil && rule.Manifest != nil {
			manifest := fromTemplate(rule.Manifest, address, rule.Image.FirstGroup(address), a.subject())
			manifests = append(manifests, digestOfName(manifest))
		}
	}

	if a.feed == nil && a.notes.Kept.Files == nil && len(manifests) > 0 {
		a.notes.Kept.Files = a.unshownFiles()
	}
	slices.Sort(manifests)
	a.notes.Kept.Manifests = slices.Compact(manifests)
	for _, digest := range a.notes.Kept.Manifests {
		a.leftOut[digest] = true
	}
	a.leaveOutServices()
}

// leaveOutServices keeps out those that may show a lost file in full: its own, and any that only a thumbnail has.
func (a *Assembler) leaveOutServices() {
	isShown := shownSources(&a.record)
	ofShown := map[string]bool{}
	var ofThumbnails []edm.Value
	for _, file := range a.withDefaultFiles(a.filesInData(isAnyFile), a.feed) {
		services := a.valuesInData(edm.HasService, a.follow(&file))
		switch {
		case file.Property == edm.Thumbnail:
			ofThumbnails = append(ofThumbnails, services...)
		case !isShown[file.Source] || a.isLeftOut(file.Text):
			a.leaveOut(services)
		default:
			for _, service := range services {
				ofShown[service.Source] = true
			}
		}
	}
	a.leaveOut(slices.DeleteFunc(ofThumbnails, func(service edm.Value) bool { return ofShown[service.Source] }))
}

// valuesInData returns what some files give as a property, whether or not that is dropped.
func (a *Assembler) valuesInData(p edm.Property, files ...graph.Node) []edm.Value {
	return a.valuesAside(a.mapping.undropped, files, p, func(stated *edmgraph.Predicate) bool { return stated.Property == p })
}

// hasLoneStricterView reports whether a record has a view that is stricter than it, and has lost the main file that names
// its manifests. Formats with no web resources leave that view out, and could not tell the manifests which show it.
func (a *Assembler) hasLoneStricterView(r *edm.Record) bool {
	return len(r.Aggregation.Get(edm.IsShownBy)) == 0 && rights.HasStricterView(r) && a.filesInData(isMainFile) != nil
}

// fromTemplate returns what one of a IIIF rule's templates makes of the address of a file.
func fromTemplate(template *pattern.Pattern, address, main string, of index.Subject) string {
	iri, _ := template.Apply(address)
	return fillIn(strings.ReplaceAll(iri, "{main}", main), of)
}

func link(p edm.Property, iri string) edm.Value {
	return edm.Value{Property: p, Text: xmltext.URI(iri), Source: iri, Link: true}
}
