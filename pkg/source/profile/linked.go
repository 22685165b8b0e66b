package profile

import (
	"slices"
	"strings"

	"oaisnap/pkg/edm"
	"oaisnap/pkg/source/graph"
	"oaisnap/pkg/source/rdf"
)

// meeting is a resource, and what it was met as.
type meeting struct {
	at   graph.Position
	role role
}

type role uint8

const (
	asLinked      role = iota // the value of a property of an object or an entity
	asWebResource             // the value of one of webLinks
	asPassage                 // a large resource on the way to a value
	asTerm                    // the value of a property that rules read, which they may know by any label
	asUnshownFile             // a file of a record that does not show it, or what holds files
	asEvidence                // any of these, if it has some
)

// standing says what may keep a linked resource back.
type standing uint8

const (
	ordinary     standing = iota // only a rule or a memory that has its IRI
	record                       // what keeps records back
	withEvidence                 // one of its statements too
	private                      // its own system
)

// meet returns the standing of a value. It sees to it that a resource is written
// once in each role, however many link to it.
func (t *translator) meet(v value, as role) standing {
	key := meeting{t.locate(v), as}
	if key.at == 0 {
		return ordinary
	}
	s, known := t.shared.met.Load(key)
	if known {
		return s
	}
	s = t.classify(v)
	_, known = t.shared.met.LoadOrStore(key, s)
	if !known && s != record {
		t.waiting = append(t.waiting, key)
		t.needEvidence(key.at, s)
	}
	return s
}

func (t *translator) classify(v value) standing {
	if t.walker.passes(t.plan.isRecord, v) {
		return record
	}
	return t.standingOf(v)
}

// addresses returns the URLs under which a web resource is published.
func (t *translator) addresses(of value) []value {
	addresses := t.walker.values(t.plan.address, of)
	for i := range addresses {
		a := &addresses[i]
		text := strings.TrimSpace(a.text)
		if a.kind == rdf.Literal && edm.IsHTTP(text) {
			*a = a.to(&graph.Statement{Kind: rdf.IRI, Value: text})
		}
	}
	return addresses
}

// writeLinked writes the subject in the role in which it was met.
func (t *translator) writeLinked(m meeting) {
	if m.role != asUnshownFile { // That one may yet be counted as unreached.
		t.shared.source.MarkUsed(m.at)
	}
	switch m.role {
	case asUnshownFile:
		t.carry(t.walker.subject.name, t.plan.fileRights, t.subject())
	case asWebResource:
		t.writeWebResource()
	case asTerm:
		t.carry(t.walker.subject.name, t.plan.labels, t.subject())
	case asEvidence:
		t.writeEvidenceOfOther()
	default:
		i := slices.IndexFunc(t.plan.entities, func(entity *section) bool { return t.walker.passes(entity.test, t.subject()) })
		if i >= 0 {
			t.writeEntity(t.plan.entities[i])
		} else {
			t.writeOther()
		}
	}
}

// canDescribe reports whether statements about a web resource may be written under an address.
// One that is text, such as a path, counts too, since a rewrite may make a link of it.
func (t *translator) canDescribe(address value) bool {
	if address.kind == rdf.Literal {
		return graph.Node{Name: address.text}.IRI() != "" && t.walker.locate(address.text) == 0
	}
	return address.kind == rdf.IRI && !t.walker.passes(t.plan.isRecord, address)
}

func (t *translator) writeWebResource() {
	for _, address := range t.addresses(t.subject()) {
		if t.canDescribe(address) {
			t.writeFields(address.text, t.plan.webResource.fields)
			t.carry(address.text, t.plan.otherFileRights, t.subject())
		}
	}
	t.count(t.walker.subject, t.plan.webResource)
}

func (t *translator) writeEntity(entity *section) {
	name := t.walker.subject.name
	t.out.add(name, rdfType, resource(edm.Expand(entity.class.Name)))
	t.writeFields(name, entity.fields)
	t.count(t.walker.subject, entity)
}

// writeOther writes a resource of which at most its names are published: a collection, a
// series that is no record, or a term.
func (t *translator) writeOther() {
	name := t.walker.subject.name
	if t.walker.passes(t.plan.isCollection, t.subject()) {
		t.out.add(name, rdfType, resource(collectionClass))
	}
	t.writeFields(name, t.plan.other.fields)
	t.needEvidence(t.walker.subject.at, withEvidence) // It may be a whole, whose rights count too.
	t.count(t.walker.subject, t.plan.other)
}

// writeWhole takes up a subject that nothing links to, if it lists its parts.
func (t *translator) writeWhole() {
	if t.walker.passes(t.plan.parts, t.subject()) {
		t.meet(t.subject(), asLinked)
	}
}
