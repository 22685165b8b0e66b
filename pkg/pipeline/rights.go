package pipeline

import (
	"strconv"

	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/publish/apply"
	"oaisnap/pkg/publish/plan"
	"oaisnap/pkg/publish/previous"
	"oaisnap/pkg/snapshot"
)

// The ledger holds a published record to its rights. Files, wholes and records that are kept
// back have no row there, so the memory has their rights, under these notes.
const (
	fileRightsNote   = "Rights " // and a file's key. With no key, some file has one.
	recordRightsNote = apply.RecordRightsNote
	wholeRightsNote  = "Whole rights " // and an [index.Index.Digest]
)

func recallRights(lookup *previous.Lookup, name string) snapshot.Rights {
	number, _ := strconv.ParseInt(lookup.Recall(name), 10, 64) // No note is zero.
	return snapshot.RightsOf(number)
}

func (n *night) noteRights(name string, r snapshot.Rights) {
	if r.Strictness == 0 {
		n.note(name, "")
	} else {
		n.note(name, strconv.FormatInt(r.Number(), 10))
	}
}

// rememberRights notes tonight's rights, and tells the batch what its unpublished records are held to.
func (n *night) rememberRights(o *Options) {
	batch := &n.job.Batch
	for key := range o.releasedKeys() {
		n.note(fileRightsNote+key, "")
	}
	for key, own := range n.rendering.files {
		if own.Strictness != 0 {
			n.note(fileRightsNote, yes)
		}
		n.noteRights(fileRightsNote+key, snapshot.Rights(own))
	}

	for identifier := range batch.Released {
		n.note(recordRightsNote+identifier, "")
	}
	for identifier, own := range n.rendering.keptBack {
		before := recallRights(n.lookup, recordRightsNote+identifier)
		if next := snapshot.Rights(own); !before.Forbids(next) {
			n.noteRights(recordRightsNote+identifier, before.Then(next))
		}
	}

	lostByWholes := n.rememberWholes()
	if !n.lookup.Remembers() {
		return
	}
	batch.HeldTo = func(record *plan.Summary) snapshot.Rights {
		own := recallRights(n.lookup, recordRightsNote+record.Identifier)
		if lostByWholes != nil {
			if lost := lostByWholes[n.catalogue.Objects[record.Source].Thing].rights; lost.Strictness > own.Strictness {
				return lost
			}
		}
		return own
	}
}

// lostRights are those that a whole had, and has lost.
type lostRights struct {
	rights snapshot.Rights
	note   string
}

// rememberWholes notes the rights of wholes. It returns, by thing, the strictest that it or a whole
// above it has lost. The slice is nil if no default could take their place.
func (n *night) rememberWholes() []lostRights {
	c, tonight := n.catalogue, n.rendering.wholes
	if tonight == nil {
		return nil
	}
	own := func(t index.Thing) (_ lostRights, final bool) {
		if len(c.Index.Parts(t)) == 0 || c.Index.Digest(t) == 0 {
			return lostRights{}, false
		}
		note := wholeRightsNote + strconv.FormatUint(c.Index.Digest(t), 16)
		before, next := recallRights(n.lookup, note), snapshot.Rights(tonight[t])
		if next.Strictness != 0 && !before.Forbids(next) {
			n.noteRights(note, next)
			return lostRights{}, true
		}
		if before.Strictness != 0 {
			return lostRights{rights: before, note: note}, false
		}
		return lostRights{}, false
	}
	lost := index.Inherit(c.Index, own, func(has, whole lostRights, by index.TieKind) lostRights {
		if by != index.Describes && whole.rights.Strictness > has.rights.Strictness {
			return whole
		}
		return has
	})
	// A person who lets one part go has seen that its whole's statement is gone.
	for _, o := range c.Objects {
		if note := lost[o.Thing].note; note != "" && n.job.Batch.Released[o.Identifier] {
			n.note(note, "")
		}
	}
	return lost
}
