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
	"oaisnap/pkg/report"
)

// keptNote and an identifier name a record's [assemble.Kept], as JSON. With no identifier, some record has had one.
const keptNote = "Kept "

// recallKept returns [assemble.Options.Kept].
func (h *history) recallKept(c *catalogue.Catalogue) func(*catalogue.Object) assemble.Kept {
	if h.Recall == nil || h.Recall(keptNote) == "" {
		return nil
	}
	return func(o *catalogue.Object) (kept assemble.Kept) {
		if note := h.Recall(keptNote + o.Identifier); note != "" {
			_ = json.Unmarshal([]byte(note), &kept) // Only rememberKept writes it, and its file has a checksum.
		}
		if h.approvedDrops[o.Identifier] || c.Restrictions.ReleasesOf(o.Thing) != nil {
			kept.Drops = nil
			kept.Files = nil
		} else if kept.Drops == nil && h.doubtedDrops != nil && !o.Withheld {
			if _, isLive := h.Owner(o.Identifier); !isLive {
				kept.Drops = maps.Clone(h.doubtedDrops)
			}
		}
		return kept
	}
}

// rememberKept notes what assembly has kept back of each record tonight.
func (n *night) rememberKept() {
	if len(n.rendering.kept) == 0 && n.lookup.Recall(keptNote) == "" {
		return
	}
	n.note(keptNote, yes)
	for _, o := range n.catalogue.Objects {
		var note []byte
		if kept, found := n.rendering.kept[o.Identifier]; found {
			note, _ = json.Marshal(kept) // Texts and numbers cannot fail.
		}
		n.note(keptNote+o.Identifier, string(note))
	}
}

// doubtedDrops returns the drops that some record is held to, or nil. Their cause may be gone from new records too.
func (all *rendering) doubtedDrops() (drops map[string]uint64) {
	for identifier, predicates := range all.heldDrops {
		for _, predicate := range predicates {
			statement, isForRights := all.kept[identifier].Drops[predicate]
			if !isForRights {
				continue
			}
			if drops == nil {
				drops = map[string]uint64{}
			}
			drops[predicate] = max(drops[predicate], statement)
		}
	}
	return drops
}

// listHeldDrops returns the records that are held to a drop for their rights or their files, by what is dropped.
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
			Why: "only " + detail + ", which was kept back for a rights statement or a file, and the record has none in its place",
		}
		held.Code = unusedCode(n.lookup, held)
		groups = append(groups, heldGroup{Held: held, lets: approval{drops: held.Names}})
	}
	return groups
}
