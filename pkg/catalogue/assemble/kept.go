package assemble

import (
	"slices"

	"github.com/zeebo/xxh3"

	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/edm/rights"
	"oaisnap/pkg/source/edmgraph"
)

// Kept is what a record is kept from showing for a reason that only the finished record tells.
// Package restrict cannot know of it, so it is remembered here, and outlives its cause in the same way.
type Kept struct {
	// Drops has a digest of the record's statement when a [RightsDrop] fitted, by each predicate that it took.
	Drops map[string]uint64 `json:"drops,omitempty"`
	// Manifests has the digests of those that list a file which the record has lost, sorted.
	Manifests []uint64 `json:"manifests,omitempty"`
	// Files has those of the files that it has lost, sorted. The manifests may list them though the dumps no longer do.
	Files []uint64 `json:"files,omitempty"`
}

// IsEmpty reports whether there is nothing to remember.
func (k Kept) IsEmpty() bool { return len(k.Drops)+len(k.Manifests) == 0 }

// recallKept begins a record with last night's drops. Its manifests count only if it still lacks a file.
func (a *Assembler) recallKept() {
	a.formerlyKept = Kept{}
	if recall := a.shared.options.Kept; recall != nil {
		a.formerlyKept = recall(a.object)
	}
	a.notes.Kept = Kept{Drops: a.formerlyKept.Drops}
}

// unshownFiles returns [Kept.Files] for the record at hand.
func (a *Assembler) unshownFiles() (digests []uint64) {
	isShown := shownSources(&a.record)
	for _, file := range a.filesInData(isOriginal) {
		if !isShown[file.Source] || a.isLeftOut(file.Text) {
			digests = append(digests, digestOfName(file.Source))
		}
	}
	slices.Sort(digests)
	return slices.Compact(digests)
}

// holdManifests reports whether a file that the record lacked last night is gone from the dumps, which does not open it.
func (a *Assembler) holdManifests() bool {
	if a.formerlyKept.Files == nil {
		return false
	}
	inData := map[uint64]bool{}
	for _, file := range a.filesInData(isAnyFile) {
		inData[digestOfName(file.Source)] = true
	}
	if !slices.ContainsFunc(a.formerlyKept.Files, func(digest uint64) bool { return !inData[digest] }) {
		return false
	}
	a.notes.Kept.Files = a.formerlyKept.Files
	a.notes.HeldDrops = append(a.notes.HeldDrops, edm.Expand(edm.IsReferencedBy.String()))
	return true
}

// digestOfName is the same for all spellings of a name.
func digestOfName(name string) uint64 { return xxh3.HashString(index.Key(name)) }

// digestOfStatement is zero for a record with no rights statement.
func digestOfStatement(r *edm.Record) uint64 {
	if own := rights.Own(r); own != nil {
		return digestOfName(own.Text)
	}
	return 0
}

// settleDrops puts tonight's drops for rights in force, and then the remembered ones. It takes the
// main record and the one that the rules at hand show, and reports whether that must be made again.
func (a *Assembler) settleDrops(main, shown *edm.Record) bool {
	isAnyNew := a.dropForRights(shown)
	isAnyHeld := a.holdDrops(main, shown)
	return isAnyNew || isAnyHeld
}

// dropForRights puts in force the drops of the rules at hand that name a record's statement,
// and reports whether any is new.
func (a *Assembler) dropForRights(r *edm.Record) (isAnyNew bool) {
	for _, drop := range a.rules.RightsDrops {
		if !a.callsFor(&drop, r) || !a.catalogue.Conditions.Of(a.object.Thing).Meets(drop.Rest) {
			continue
		}
		for _, predicate := range drop.Predicates {
			predicate = edm.MainTwin(predicate)
			isAnyNew = a.addDrop(predicate) || isAnyNew
			if slices.Contains(a.catalogue.Restrictions.Dropped(a.object.Thing), predicate) {
				continue // The statement is in the data, so package restrict remembers it.
			}
			if a.notes.Kept.Drops == nil {
				a.notes.Kept.Drops = map[string]uint64{}
			}
			a.notes.Kept.Drops[predicate] = digestOfStatement(r)
		}
	}
	return isAnyNew
}

// callsFor reports whether a drop fits the statement of a record, or a stricter one of its main file, shown or not.
func (a *Assembler) callsFor(drop *RightsDrop, r *edm.Record) bool {
	own, seen := rights.Own(r), rights.StrictestSeen(r)
	hasWinner := own != nil || a.notes.Rights.Outranked != 0
	if hasWinner && drop.fitsWinner(own) || seen != own && drop.fitsWinner(seen) {
		return true
	}
	isUnshown := func(p *edmgraph.Predicate) bool {
		return isMainFile(p) && (p.Dropped || len(r.Aggregation.Get(edm.IsShownBy)) == 0)
	}
	return slices.ContainsFunc(a.filesInData(isUnshown), func(file edm.Value) bool {
		statement, its := a.rightsOfFile(&file, a.notes.Rights.Strictness)
		return its.Strictness > a.notes.Rights.Strictness && drop.fitsWinner(&statement)
	})
}

// holdDrops keeps in force the remembered drops that the rules at hand no longer make, and reports whether
// there are any. One ends when the record, as those rules show it, has a new, known statement or is spared.
func (a *Assembler) holdDrops(main, shown *edm.Record) (isAnyHeld bool) {
	for predicate, fitted := range a.notes.Kept.Drops {
		if !a.feed.owns(predicate) || slices.Contains(a.droppedForRights, predicate) {
			continue
		}
		own := rights.Own(shown)
		isNews := own != nil && a.strictness(own) != rights.Unknown && digestOfStatement(shown) != fitted && digestOfStatement(main) != fitted
		if isNews || a.isSpared(predicate, shown) {
			delete(a.notes.Kept.Drops, predicate)
			continue
		}
		a.notes.HeldDrops = append(a.notes.HeldDrops, predicate)
		isAnyHeld = a.addDrop(predicate)
	}
	return isAnyHeld
}

// isSpared reports whether the data lets the record out of a drop of a predicate that fits its statement: it
// passes the unless, or has only open values where the when asks for another.
func (a *Assembler) isSpared(predicate string, r *edm.Record) bool {
	c, t := a.catalogue, a.object.Thing
	isOpened := func(list *index.List) bool {
		outcome, _ := c.Index.Test(t, list)
		return outcome != index.Listed && c.Index.InheritedMarks(t, index.Property(list.Predicate)).Open
	}
	for _, drop := range a.rules.RightsDrops {
		rest := drop.Rest
		takesIt := slices.ContainsFunc(drop.Predicates, func(p string) bool { return edm.MainTwin(p) == predicate })
		if rest == nil || !takesIt || !a.callsFor(&drop, r) {
			continue
		}
		if rest.Unless != nil && c.Conditions.Passes(t, rest.Unless) || rest.When != nil && slices.ContainsFunc(rest.When.Values, isOpened) {
			return true
		}
	}
	return false
}

// addDrop takes a predicate from the record at hand, and reports whether that is new.
func (a *Assembler) addDrop(predicate string) bool {
	if slices.Contains(a.droppedForRights, predicate) {
		return false
	}
	a.droppedForRights = append(a.droppedForRights, predicate)
	slices.Sort(a.droppedForRights)
	a.use(a.mappingIn(a.feed, a.object.Thing, a.droppedForRights...))
	return true
}
