package restrict

import (
	"slices"

	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/report"
	"oaisnap/pkg/source/edmgraph"
)

// This file makes the restrictions on things that a rule names, or that have a marking.

// withhold puts a rule's restriction in force on the thing that the rule fits.
func (d *decision) withhold(t index.Thing, r restriction, place string) {
	d.add(t, inForce{restriction: r, reason: Withheld, marks: d.Index.Marks(t, r.property).Standing(), origin: t, place: place})
}

// withholdNamed applies the rules that name things and sets.
func (d *decision) withholdNamed() {
	var names []string
	for _, entry := range d.rules.Identifiers {
		names = append(append(names, entry.readings()...), entry.Ignored...)
	}
	resolved := d.Index.Resolve(names)
	for _, entry := range d.rules.Identifiers {
		for _, t := range slices.Concat(resolved[:len(entry.Also)+1]...) {
			rule := identifierRule(entry.Text)
			d.matched[rule] = true
			d.come[rule] = d.come[rule] || d.hasCome(t)
			d.withhold(t, namedRestriction, entry.Place)
		}
		resolved = resolved[len(entry.Also)+1:]
		for i, iri := range entry.Ignored {
			if slices.ContainsFunc(resolved[i], d.isRecord) {
				d.tally.Add(entry.Place, report.IgnoredColumn.Of("", iri))
			}
		}
		resolved = resolved[len(entry.Ignored):]
	}

	for _, entry := range d.rules.Sets {
		for _, spec := range slices.Concat(d.Tree.Named(entry.Text), d.Tree.Listing(entry.Text)) {
			rule := setRule(entry.Text)
			d.matched[rule] = d.matched[rule] || d.Tree.HasRecords(spec)
			d.come[rule] = d.matched[rule]
			d.withhold(d.Index.Set(spec), namedRestriction, entry.Place)
		}
	}
	names = nil
	for _, entry := range d.rules.Sets {
		names = append(names, entry.Text)
	}
	for i, things := range d.Index.ResolveUpTo(names, index.Stem) {
		for _, t := range things {
			if entry := d.rules.Sets[i]; d.mayStandForASet(t) && len(d.Tree.Named(entry.Text)) == 0 {
				d.withhold(t, namedRestriction, entry.Place)
			}
		}
	}
	for _, feed := range d.rules.Feeds {
		for _, entry := range feed.Sets {
			for _, spec := range slices.Concat(d.Tree.Meant(entry.Text), d.Tree.Listing(entry.Text)) {
				d.withhold(d.Index.Set(spec), restriction{scope: FeedScope(feed.Name), kind: named, reach: allParts}, entry.Place)
			}
		}
	}
}

// mayStandForASet reports whether a rule about sets may mean a thing. A whole need not become
// a set. Nor does a value that is not published, but it leaves a name that its records are tied to.
func (d *decision) mayStandForASet(t index.Thing) bool {
	return !d.Index.IsDescribed(t) || d.isWhole(t)
}

// withholdMarked applies the rules that go by values, and the privacy that a profile finds.
func (d *decision) withholdMarked() {
	x := d.Index
	// A system that has access lists has one for each resource, so one that is missing may admit nobody.
	const accessLists = "access lists"
	d.matched[accessLists] = slices.ContainsFunc(d.Graph.Predicates, func(p edmgraph.Predicate) bool { return p.IRI == edmgraph.AccessList })
	hasAccessLists := d.matched[accessLists] || d.history.recall(matchedName(accessLists)) != ""

	for t := range index.Thing(x.Len()) {
		if x.Spec(t) != "" {
			continue
		}
		for list := range x.Fitted(t, false) {
			if v := d.excluded[list]; v != nil {
				d.matched[valueRule(*v)] = true
				d.withhold(t, restriction{kind: marked, reach: allParts, property: index.Property(v.Predicate)}, v.Place)
			}
		}

		for _, g := range d.gates {
			if g.place != "" && x.TestOwn(t, g.open) == index.Unlisted {
				r := restriction{kind: marked, reach: allParts, property: g.property}
				if d.rules.NoInherit {
					r.reach = unmarkedParts
				}
				d.withhold(t, r, g.place)
			}
		}

		undescribed := x.TestOwn(t, d.undescribed) == index.Listed
		if x.TestOwn(t, d.private) == index.Listed || undescribed && hasAccessLists {
			// The public members of a private collection are public, as their systems show them.
			r := restriction{kind: marked, reach: noParts, property: edmgraph.Privacy}
			if x.IsObject(t) {
				r.reach = allParts
			}
			d.withhold(t, r, "the profile's private, or a table's where")
		} else if undescribed {
			d.tally.Add(d.labelOf(t), report.NoAccessList.Of("", ""))
		}
	}
}

// holdByMarkings holds what has a marking that nobody has called open or closed, and the
// records that lack a value which exclude.unless asks for.
func (d *decision) holdByMarkings() {
	x := d.Index
	for _, g := range d.gates {
		for t := range index.Thing(x.Len()) {
			r := inForce{reason: Held, origin: t}
			switch outcome, _ := x.Test(t, g.open); {
			case g.place != "" && outcome == index.Absent && d.isRecord(t):
				r.restriction = restriction{kind: unmarked, reach: noParts, property: g.property}
				r.place = g.place
			case g.place == "" && x.TestOwn(t, g.open) == index.Unlisted && x.Spec(t) == "" && !d.isExcluded(t, g):
				r.restriction = restriction{kind: marked, reach: unmarkedParts, unknown: true, property: g.property}
				r.marks = x.Marks(t, g.property).Opened
			default:
				continue
			}
			d.add(t, r)
		}
	}
}

// isExcluded reports whether a rule names one of a thing's values for a gate.
func (d *decision) isExcluded(t index.Thing, g *gate) bool {
	for list := range d.Index.Fitted(t, false) {
		if d.excluded[list] != nil && index.Property(list.Predicate) == g.property {
			return true
		}
	}
	return false
}
