package profile

import (
	"iter"
	"slices"
	"strings"

	"oaisnap/pkg/source/edmgraph"
	"oaisnap/pkg/source/graph"
	"oaisnap/pkg/source/rdf"
)

// A translation keeps nothing back itself. It writes, beside each resource's EDM, what later
// stages need to decide that: the statements that rules read, what the source's own system
// says of the resource's privacy, and which resources each value was taken from. No record
// shows any of it.

// yes is the value of a predicate that says all by itself.
var yes = value{text: "yes", kind: rdf.Literal}

// writeEvidence writes the subject's privacy and the statements that rules read, with those
// of the resources that it includes.
func (t *translator) writeEvidence() {
	name := t.walker.subject.name
	included := slices.Clone(t.walker.values(t.plan.includes, t.subject()))
	resources := append([]value{t.subject()}, included...)
	for _, of := range resources {
		t.carry(name, t.plan.watched, of)
	}
	t.carry(name, t.plan.otherRights, t.subject())
	for _, of := range included {
		t.carry(name, t.plan.allRights, of)
		if i := slices.IndexFunc(t.plan.ruled, func(f field) bool { return f.name == accessRights }); i >= 0 {
			t.carry(name, t.plan.ruled[i:i+1], of)
		}
	}
	privacy, hasList := t.privacyOf(resources...)
	if privacy != "" {
		t.out.add(name, edmgraph.Privacy, value{text: privacy, kind: rdf.Literal})
	}
	if hasList {
		t.out.add(name, edmgraph.AccessList, yes)
	}
}

// writeEvidenceOfOther writes what rules would see of the subject if it were a record. Its page
// and its address are among its names, since a record may link to it by those alone. For the
// same reason its rights stand under its address too.
func (t *translator) writeEvidenceOfOther() {
	name := t.walker.subject.name
	t.carry(name, t.plan.ruled, t.subject())
	t.writeEvidence()
	if t.walker.passes(t.plan.isDataset, t.subject()) {
		t.out.add(name, edmgraph.Dataset, yes)
	}

	defer t.walker.watch(nil)()
	names := []string{name}
	addNames := func(property string, of value) {
		for _, address := range t.addresses(of) {
			if address.kind == rdf.IRI && !slices.Contains(names, address.text) {
				names = append(names, address.text)
				t.out.add(name, rdf.Unpublished(property), address)
			}
		}
	}
	for _, page := range t.walker.values(t.plan.page, t.subject()) {
		addNames(isShownAt, page)
	}
	addNames(isShownBy, t.subject())
	for _, address := range t.addresses(t.subject()) {
		if address.text != name && t.canDescribe(address) {
			t.carry(address.text, t.plan.fileRights, t.subject())
		}
	}
}

// carry writes some of a resource's statements under a name, each under the predicate of its field.
func (t *translator) carry(name string, fields []field, of value) {
	for i := range fields {
		f := &fields[i]
		for _, v := range t.walker.values(f.path, of) {
			if f.name == rdfType && v.text == objectClass {
				continue // It would make an object of a resource that is no record.
			}
			if f.name != rdfType {
				t.meet(v, asTerm)
			}
			t.write(name, f.property, f.name, v)
		}
	}
}

// privacyOf returns the [edmgraph.Privacy] of a resource and those that it includes, and whether
// an access list of theirs is described. The privacy is "" if they say nothing that a test of
// it reads, since the want of a statement must never count as being made public.
func (t *translator) privacyOf(resources ...value) (privacy string, hasList bool) {
	w := t.walker
	var private, undescribed, speaks bool
	for _, v := range resources {
		private = private || w.passes(t.plan.isPrivate, v)
		speaks = speaks || w.passes(t.plan.speaksOfPrivacy, v)
		undescribed = undescribed || w.passes(t.plan.lacksAccessList, v)
		hasList = hasList || w.passes(t.plan.hasAccessList, v)
	}
	switch {
	case private:
		privacy = edmgraph.Private
	case undescribed:
		privacy = edmgraph.Undescribed
	case speaks:
		privacy = edmgraph.Public
	}
	return privacy, hasList
}

// standingOf says whether anything may keep back a resource that is no record.
func (t *translator) standingOf(v value) standing {
	privacy, _ := t.privacyOf(v)
	switch {
	case privacy == edmgraph.Private, privacy == edmgraph.Undescribed:
		return private
	case privacy != "" || t.walker.passes(t.plan.hasEvidence, v):
		return withEvidence
	}
	return ordinary
}

// passThrough is told that a value is taken from a resource other than the subject.
func (t *translator) passThrough(n node, v value) value {
	s, known := t.passed[n.at]
	if !known {
		s = t.meetOnTheWay(n)
		t.markPassed(n.at, s)
	}
	v.ofFile = v.ofFile || t.files[n.at].isFile
	// Only a resource with a name of its own can be named by a rule or by the memory. A file's rights go with all that it gives.
	if s != ordinary || (graph.Node{Name: n.name}).IRI() != "" || t.files[n.at].isFile && t.walker.passes(t.plan.hasFileRights, resource(n.name)) {
		v.via += n.name + "\n"
	}
	return v
}

// meetOnTheWay counts a resource that gives another a value, and has its evidence written.
func (t *translator) meetOnTheWay(n node) standing {
	// A large resource may lie on the way from every record, so it is looked at once.
	key := meeting{n.at, asPassage}
	s, known := t.shared.met.Load(key)
	if known {
		return s
	}
	s = t.classify(resource(n.name))
	if n.sorted {
		_, known = t.shared.met.LoadOrStore(key, s)
	}
	if !known {
		t.count(n, t.plan.passage)
	}
	t.needEvidence(n.at, s)
	return s
}

func (t *translator) markPassed(at graph.Position, s standing) {
	if t.passed == nil {
		t.passed = map[graph.Position]standing{}
	}
	t.passed[at] = s
}

// needEvidence sees to it that the evidence of a resource that is no record is written once, if it has any.
func (t *translator) needEvidence(at graph.Position, s standing) {
	if s != withEvidence && s != private {
		return
	}
	key := meeting{at, asEvidence}
	if _, known := t.shared.met.LoadOrStore(key, s); !known {
		t.waiting = append(t.waiting, key)
	}
}

// write writes a value under a predicate, and says which resources it was taken from. The
// property is the predicate as later stages know it.
func (t *translator) write(name, predicate, property string, v value) {
	t.out.add(name, predicate, v)
	t.out.addSources(property, v)
}

// attach ties the address of a file to the resources on the way to it that have evidence. It is
// then remembered if one of them is kept back, though that one may be a blank node.
func (t *translator) attach(address value) {
	for holder := range t.holdersWithEvidence(address) {
		t.out.add(address.text, edmgraph.AttachedTo, resource(holder))
	}
}

// holdersWithEvidence yields the names of those resources.
func (t *translator) holdersWithEvidence(address value) iter.Seq[string] {
	return func(yield func(string) bool) {
		for from := range strings.Lines(address.via) {
			from = strings.TrimSuffix(from, "\n")
			s := t.passed[t.walker.locate(from)]
			if (s == withEvidence || s == private) && from != address.text && !yield(from) {
				return
			}
		}
	}
}
