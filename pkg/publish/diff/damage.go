package diff

import (
	"html"
	"slices"

	"github.com/zeebo/xxh3"

	"oaisnap/pkg/edm"
	"oaisnap/pkg/edm/rights"
	"oaisnap/pkg/publish/plan"
)

// distinguishing are the properties that tell one record from another. Others, such as a
// creator or a subject, are often merged on purpose.
var distinguishing = []string{"dc:title", "dc:identifier", "edm:isShownAt", "edm:isShownBy", "edm:object", "edm:hasView"}

// statement is how strict a record's rights are in one format, before and after a change.
// It is zero if the change takes no value from that property.
type statement struct {
	property      string
	before, after rights.Strictness
}

// statementProperties say where formats show the rights statement. Dublin Core has it as a
// link among the other words on rights.
var statementProperties = map[string]string{edmPrefix: "edm:rights", dcPrefix: "dc:rights"}

// editOf says what the guard and the ledger need to know of a record's differences, given
// the deltas that they were told from, and the one to read rights from.
func editOf(list []Difference, deltas []delta, withRights delta) *plan.Edit {
	edit := new(plan.Edit)
	for _, d := range list {
		edit.Properties = append(edit.Properties, d.Property)
		if edit.TurnsPrivate == "" && slices.ContainsFunc(d.Added, isPrivateLink) && !slices.ContainsFunc(d.Removed, isPrivateLink) {
			edit.TurnsPrivate = d.Property
		}
		if d.Removed != nil && slices.Contains(distinguishing, d.Property) {
			for _, added := range d.Added {
				edit.Replacements = append(edit.Replacements, plan.Replacement{
					Property: d.Property, From: xxh3.HashString(d.Removed[0].Text), To: xxh3.HashString(added.Text),
				})
			}
		}
	}

	// A lost value has only moved if it comes back under another property.
	vanished := map[string]bool{} // by each property that lost values
	for _, d := range deltas {
		added := map[string]bool{}
		for _, v := range d.added {
			added[v.text] = true
		}
		for _, v := range d.removed {
			vanished[v.name()] = vanished[v.name()] || !added[v.text]
		}
	}
	for name, gone := range vanished {
		if gone {
			edit.Vanished = true
		} else {
			edit.Moved = append(edit.Moved, name)
		}
	}
	slices.Sort(edit.Moved)

	// A file may lose its statement, since the record's then covers it.
	const ofFile = "edm:rights of edm:WebResource"
	switch statement, fileNow := withRights.statement, strictest(withRights.added, ofFile); {
	case statement.after == 0 && statement.before != 0:
		edit.LosesRights = true
	case statement.after < statement.before:
		edit.LoosensRights = statement.property
	case fileNow != 0 && fileNow < strictest(withRights.removed, ofFile):
		edit.LoosensRights = ofFile
	}
	return edit
}

func isPrivateLink(v Value) bool { return edm.IsHTTP(v.Text) && edm.IsPrivateHost(v.Text) }

// strictest returns the strictness of the strictest link among a property's values, or zero.
func strictest(values []value, name string) (strictness rights.Strictness) {
	for i := range values {
		if v := &values[i]; edm.IsHTTP(v.text) && v.name() == name {
			strictness = max(strictness, rights.Of(edm.CanonicalLicence(html.UnescapeString(v.text))))
		}
	}
	return strictness
}
