package pipeline

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"oaisnap/pkg/catalogue"
	"oaisnap/pkg/catalogue/assemble"
	"oaisnap/pkg/catalogue/restrict"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/publish/previous"
	"oaisnap/pkg/report"
)

// keptNote and an identifier name a record's [assemble.Kept], as JSON. Alone, it names one with
// every predicate that any record has had among its drops.
const keptNote = "Kept "

// keptMemory gives assembly what it kept back of records last night.
type keptMemory struct {
	lookup   *previous.Lookup
	approved map[string]bool // the identifiers of the records whose held drops are let go
}

func (m keptMemory) isEmpty() bool { return m.lookup == nil || m.lookup.Recall(keptNote) == "" }

func (m keptMemory) recall(identifier string) (kept assemble.Kept) {
	if note := m.lookup.Recall(keptNote + identifier); note != "" {
		_ = json.Unmarshal([]byte(note), &kept) // Only noteKept writes it, and its file has a checksum.
	}
	return kept
}

// predicates returns all that any record may be held to.
func (m keptMemory) predicates() []string {
	if m.isEmpty() {
		return nil
	}
	return slices.Collect(maps.Keys(m.recall("").Drops))
}

// forAssembly returns [assemble.Options.Kept].
func (m keptMemory) forAssembly(c *catalogue.Catalogue) func(*catalogue.Object) assemble.Kept {
	if m.isEmpty() {
		return nil
	}
	return func(o *catalogue.Object) assemble.Kept {
		kept := m.recall(o.Identifier)
		if m.approved[o.Identifier] || c.Restrictions.ReleasesOf(o.Thing) != nil {
			kept.Drops = nil
		}
		return kept
	}
}

// rememberKept notes what assembly has kept back of each record tonight.
func (n *night) rememberKept() {
	memory := keptMemory{lookup: n.lookup}
	if len(n.rendering.kept) == 0 && memory.isEmpty() {
		return
	}
	all := assemble.Kept{Drops: map[string]uint64{}}
	maps.Copy(all.Drops, memory.recall("").Drops)
	for _, o := range n.catalogue.Objects {
		kept := n.rendering.kept[o.Identifier]
		if kept.IsEmpty() {
			n.note(keptNote+o.Identifier, "")
			continue
		}
		n.noteKept(o.Identifier, kept)
		for predicate := range kept.Drops {
			all.Drops[predicate] = 0
		}
	}
	n.noteKept("", all)
}

func (n *night) noteKept(identifier string, kept assemble.Kept) {
	note, _ := json.Marshal(kept) // Texts and numbers cannot fail.
	n.note(keptNote+identifier, string(note))
}

// listHeldDrops returns the records that are held to a drop for their rights, by what is dropped.
func (n *night) listHeldDrops() (groups []heldGroup) {
	byDetail := map[string][]string{}
	for identifier, predicates := range n.rendering.heldDrops {
		var names []string
		for _, predicate := range predicates {
			names = append(names, edm.Compact(predicate))
		}
		detail := strings.Join(sortedOnce(names), ", ")
		byDetail[detail] = append(byDetail[detail], identifier)
	}
	for _, detail := range slices.Sorted(maps.Keys(byDetail)) {
		held := report.Held{
			Cause: string(restrict.WasDropped), Detail: detail, Names: sortedOnce(byDetail[detail]),
			Why: "only " + detail + ", which was dropped for a rights statement, and the record has no new one",
		}
		held.Code = unusedCode(n.lookup, held)
		groups = append(groups, heldGroup{Held: held, lets: approval{drops: held.Names}})
	}
	return groups
}
