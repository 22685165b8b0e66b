package apply

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"oaisnap/pkg/publish/plan"
	"oaisnap/pkg/publish/previous"
	"oaisnap/pkg/snapshot"
)

// RecordRightsNote and an identifier name the note on the rights that a record is held to, if the ledger lacks them.
const RecordRightsNote = "Record rights "

// holdTo remembers that a new record is held, so that this does not end when its fellows leave or are let go.
func (p *planner) holdTo(identifier string, lost snapshot.Rights) {
	name, text := RecordRightsNote+identifier, strconv.FormatInt(lost.Number(), 10)
	if p.lookup.Recall(name) == text {
		return
	}
	if !p.ownsNotes {
		p.planned.next.Notes = maps.Collect(maps.All(p.job.Notes))
		p.ownsNotes = true
	}
	p.planned.next.Notes[name] = text
}

// An update lacks the records that are held for their rights, and must hold their new fellows
// all the same. So the settings have the falls of each repository.

const fallFormat = "%d>%d"

func fallenTopic(feed string) string { return "fallen " + feed }

func recallFallen(old *previous.Snapshot, feed string) (fallen []plan.Fall) {
	for word := range strings.FieldsSeq(old.Root.Memory.Settings[fallenTopic(feed)]) {
		var from, to int64
		_, _ = fmt.Sscanf(word, fallFormat, &from, &to) // Only noteFallen writes these.
		fallen = append(fallen, plan.Fall{From: snapshot.RightsOf(from), To: snapshot.RightsOf(to)})
	}
	return fallen
}

func (p *planner) noteFallen(feed string, falls []plan.Fall) {
	topic, settings := fallenTopic(feed), p.planned.next.Settings
	words := strings.Fields(settings[topic])
	if !p.job.Batch.Scope.Everywhere {
		words = append(words, strings.Fields(p.old.Root.Memory.Settings[topic])...)
	}
	for _, fall := range falls {
		words = append(words, fmt.Sprintf(fallFormat, fall.From.Kind().Number(), fall.To.Kind().Number()))
	}
	if len(words) > 0 && settings != nil {
		settings[topic] = strings.Join(slices.Compact(slices.Sorted(slices.Values(words))), " ")
	}
}
