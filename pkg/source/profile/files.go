package profile

import (
	"slices"
	"strings"

	"oaisnap/pkg/edm/rights"
	"oaisnap/pkg/source/edmgraph"
	"oaisnap/pkg/source/graph"
	"oaisnap/pkg/source/rdf"
)

// A record shows only some of its files, such as a service copy in place of the original.
// All of them tell of the work's rights, and so does what holds them, such as a file set.
// All are kept back with the work, or with what holds them.

// file is one of a record's files, or a resource on the way to one.
type file struct {
	name          string
	isFile, shown bool
}

// fileLink is a file of the subject, and the field that leads to it.
type fileLink struct {
	field *field
	value
}

// findFiles fills files and fileLinks for the subject.
func (t *translator) findFiles() {
	defer t.walker.watch(func(n node, v value) value {
		t.files[n.at] = file{name: n.name}
		v.via += n.name + "\n"
		return v
	})()
	for i := range t.plan.allFiles {
		f := &t.plan.allFiles[i]
		for _, v := range t.walker.values(f.path, t.subject()) {
			t.fileLinks = append(t.fileLinks, fileLink{f, v})
		}
	}
	for _, link := range t.fileLinks {
		if at := t.locate(link.value); at != 0 {
			t.files[at] = file{name: link.text, isFile: true}
		}
	}
}

// locate returns where a value is described, or zero.
func (t *translator) locate(v value) graph.Position {
	if v.kind == rdf.Literal {
		return 0
	}
	return t.walker.locate(v.text)
}

// markShown notes that a web resource is published, so that its rights stand under its address.
func (t *translator) markShown(v value) {
	t.shown[v.text] = true
	at := t.locate(v)
	if f, found := t.files[at]; found {
		f.shown = true
		t.files[at] = f
	}
}

// linkUnshownFiles ties an aggregation to the rest of the subject's files, where they speak of rights.
func (t *translator) linkUnshownFiles(aggregation string) {
	for at, f := range t.files {
		v := resource(f.name)
		if f.shown || !t.walker.passes(t.plan.hasFileRights, v) || t.walker.passes(t.plan.isRecord, v) {
			continue
		}
		t.out.add(aggregation, edmgraph.UnshownFile, v)
		key := meeting{at, asUnshownFile}
		if _, known := t.shared.met.LoadOrStore(key, ordinary); !known {
			t.waiting = append(t.waiting, key)
		}
	}
}

// nameUnshownFiles gives an aggregation the addresses of the rest of the subject's files.
func (t *translator) nameUnshownFiles(aggregation string) {
	defer t.walker.watch(nil)()
	for _, link := range t.fileLinks {
		isBareThumbnail := link.field.name == thumbnail && t.locate(link.value) == 0
		if t.shown[link.text] && !isBareThumbnail || t.walker.passes(t.plan.isRecord, link.value) {
			continue
		}
		for _, address := range t.addresses(link.value) {
			if !t.canDescribe(address) {
				continue
			}
			if !t.shown[link.text] {
				t.out.add(aggregation, link.field.property, address)
			}
			t.meetHolders(address)
			for holder := range t.holdersWithEvidence(address) {
				// It may be an icon that public files have too. As a name, it is kept back only if few share it.
				if isBareThumbnail && (graph.Node{Name: holder}).IRI() != "" {
					t.out.add(holder, link.field.property, address)
				} else {
					t.out.add(address.text, edmgraph.AttachedTo, resource(holder))
				}
			}
		}
	}
}

// meetHolders is for a file that may give no value, and so have met nothing on its way.
func (t *translator) meetHolders(address value) {
	for from := range strings.Lines(address.via) {
		holder := resource(strings.TrimSuffix(from, "\n"))
		at := t.locate(holder)
		if _, isMet := t.passed[at]; !isMet {
			s := t.classify(holder)
			t.markPassed(at, s)
			t.needEvidence(at, s)
		}
	}
}

// writeRightsAsFile puts the statements of a record that is a file itself under its address, by which others may show it.
func (t *translator) writeRightsAsFile() {
	defer t.walker.watch(nil)()
	for _, address := range t.addresses(t.subject()) {
		isOwnFile := slices.ContainsFunc(t.fileLinks, func(link fileLink) bool { return strings.TrimSpace(link.text) == address.text })
		if isOwnFile && t.canDescribe(address) {
			t.carry(address.text, t.plan.fileStatements, t.subject())
		}
	}
}

// writeRightsFrom says whether an aggregation's statements of rights are the record's own, or only its files'.
func (t *translator) writeRightsFrom(aggregation string) {
	var from string
	switch {
	case slices.ContainsFunc(t.statements, func(v value) bool { return !v.ofFile }):
		from = edmgraph.RightsOnRecord
	case len(t.statements) > 0:
		from = edmgraph.RightsOnFiles
	case t.walker.passes(t.plan.anyStatement, t.subject()), t.hasStatementInText():
		from = edmgraph.RightsPassedOver
	default:
		return
	}
	t.out.add(aggregation, from, yes)
}

// hasStatementInText reports whether the path of dc:rights gives the subject a known statement, or passes over one.
func (t *translator) hasStatementInText() bool {
	defer t.walker.watch(nil)()
	return slices.ContainsFunc(t.walker.values(t.plan.anyRightsText, t.subject()), func(v value) bool { return rights.Recognise(v.text) != "" })
}
