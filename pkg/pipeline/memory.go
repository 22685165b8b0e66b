package pipeline

import (
	"maps"
	"slices"

	"oaisnap/pkg/catalogue"
	"oaisnap/pkg/catalogue/assemble"
	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/catalogue/restrict"
	"oaisnap/pkg/catalogue/sets"
	"oaisnap/pkg/publish/plan"
	"oaisnap/pkg/publish/previous"
)

// history is what a snapshot remembers, as the stages that know no snapshot take it.
type history struct {
	catalogue.History
	fileRights func(key string) (assemble.Rights, bool) // as in [assemble.Options]
	// These are for the drops of [assemble.Kept]: the identifiers that a person lets go, and what new records are held to.
	approvedDrops map[string]bool
	doubtedDrops  map[string]uint64
}

// These notes are the pipeline's own. Those on things are in package restrict.
const (
	droppedNote   = "Dropped"       // the properties that are dropped from every record
	dropMatchNote = "Matched drop " // and a property: the data has had it
	approvedNote  = "Approved "     // and a code: it has been used
	mappedNote    = "Mapped "       // and a feed: it has had a mapping of its own
	yes           = "yes"
)

func historyOf(old *previous.Snapshot, lookup *previous.Lookup, o *Options) history {
	var h history
	h.Owner = func(identifier string) (string, bool) {
		entry, found := lookup.Entry(identifier)
		return entry.IRI, found && !entry.Deleted
	}
	for _, set := range old.Repository("").Sets {
		h.Sets = append(h.Sets, sets.Set{Spec: set.Spec, Name: set.Name, Key: set.Source})
	}
	h.Hash = old.Root.Memory.Hash
	h.Release = o.Release
	h.Approved = o.approved.things
	h.Older = old.HasOlderRules()
	h.Sought = o.sought
	if lookup.Remembers() {
		h.Recall = lookup.Recall
	}
	if old.NeedsUpgrade() {
		h.IsTombstone = func(identifier string) bool {
			entry, found := lookup.Entry(identifier)
			return found && entry.Deleted
		}
	}

	h.doubtedDrops = o.doubtedDrops
	h.approvedDrops = map[string]bool{}
	for _, identifier := range o.approved.drops {
		h.approvedDrops[identifier] = true
	}
	if lookup.Recall(fileRightsNote) != "" {
		released := o.releasedKeys()
		h.fileRights = func(key string) (assemble.Rights, bool) {
			return assemble.Rights(recallRights(lookup, fileRightsNote+key)), released[key]
		}
	}
	return h
}

// releasedKeys returns those of the names that are released or approved.
func (o *Options) releasedKeys() map[string]bool {
	keys := map[string]bool{}
	for _, name := range slices.Concat(o.Release, o.approved.files) {
		keys[index.Key(name)] = true
	}
	return keys
}

var planReasons = map[restrict.Reason]plan.Reason{
	restrict.Withheld: plan.Withheld, restrict.Held: plan.Held, restrict.Withdrawn: plan.Withdrawn,
}

// addRestrictions gives the night's job what its catalogue keeps back and releases, and what to remember of it.
func (n *night) addRestrictions(old *previous.Snapshot, o *Options) {
	c, job := n.catalogue, &n.job
	job.Settings = settingsOf(old, o.Config)
	batch := &job.Batch
	batch.Released = map[string]bool{}
	for _, identifier := range o.approved.records {
		batch.Released[identifier] = true
	}
	for _, object := range c.Objects {
		if object.Withheld {
			batch.Removals = append(batch.Removals, plan.Removal{Identifier: object.Identifier, Reason: planReasons[c.Restrictions.Of(object.Thing)]})
		} else if c.Restrictions.ReleasesOf(object.Thing) != nil {
			batch.Released[object.Identifier] = true
		}
	}
	batch.SortRemovals()
	for _, set := range c.Concealed {
		batch.Sets = append(batch.Sets, plan.Set{Spec: set.Spec, Name: set.Name, Source: set.Key, Withheld: true})
	}

	job.Notes = map[string]string{}
	maps.Copy(job.Notes, c.Restrictions.Notes)
	n.rememberRights(o)
	n.rememberKept()
	for _, code := range o.approved.codes {
		n.note(approvedNote+code, yes)
	}
	for _, own := range o.Rules.Assemble.Feeds {
		n.note(mappedNote+own.Feed, yes)
	}
	for _, drop := range o.Dropped {
		if hasPredicate(c.Graph, drop.Text) {
			n.note(dropMatchNote+drop.Text, yes)
		}
	}
	n.note(droppedNote, droppedFromAll(o.Config, c.Graph, n.lookup.Recall(droppedNote)))
}

// note has the night's job remember a text under a name, unless the memory has just that.
func (n *night) note(name, text string) {
	if n.lookup.Recall(name) != text {
		n.job.Notes[name] = text
	}
}
