package profile

import (
	"strings"

	"oaisnap/pkg/source/graph"
)

// writeRecord writes the subject as an object and its aggregation, if it is a record.
func (t *translator) writeRecord() {
	object := t.subject()
	if !t.walker.passes(t.plan.isRecord, object) {
		return
	}
	t.declareObject()
	t.writeFields(object.text, t.plan.object.fields)

	aggregation := partName(object.text, "aggregation")
	t.out.add(aggregation, rdfType, resource(aggregationClass))
	t.out.add(aggregation, aggregatedCHO, object)
	t.findFiles()
	t.writeFields(aggregation, t.plan.aggregation.fields)
	t.writeRightsFrom(aggregation)
	t.linkUnshownFiles(aggregation)
	t.writeManifest()
	t.nameUnshownFiles(aggregation)
	t.writeRightsAsFile()

	t.writeEvidence()
	t.count(t.walker.subject, t.plan.object)
}

// writeManifest writes the subject's IIIF manifest on its main files,
// so that whatever keeps the files back keeps it back too.
func (t *translator) writeManifest() {
	manifests := t.walker.values(t.plan.manifest, t.subject())
	if len(manifests) == 0 || !t.walker.passes(t.plan.mainFiles, t.subject()) {
		return
	}
	t.found = t.found[:0]
	for _, manifest := range manifests {
		t.addWebLink(manifest)
	}
	for _, file := range t.walker.values(t.plan.mainFiles, t.subject()) {
		for _, address := range t.addresses(file) {
			for _, manifest := range t.found {
				if !manifest.dropped && t.canDescribe(address) {
					t.write(address.text, isReferencedBy, isReferencedBy, manifest)
				}
			}
		}
	}
}

// declareObject gives the subject its type, in each file and named graph that gave
// it its own. Sets can come from those.
func (t *translator) declareObject() {
	n := t.walker.subject
	for _, st := range n.statements {
		if st.Predicate == graph.InFile {
			t.out.declare(n.name, st.Value, "")
		}
	}
	for _, st := range n.statements {
		if st.Predicate == graph.InGraph {
			t.out.declare(n.name, t.out.file, st.Value)
		}
	}
}

// partName returns a name of its own for a part of a record.
func partName(object, part string) string {
	if strings.Contains(object, "#") {
		return object + "-" + part
	}
	return object + "#" + part
}
