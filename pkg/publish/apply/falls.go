package apply

import (
	"slices"
	"strconv"
	"strings"

	"oaisnap/pkg/publish/plan"
	"oaisnap/pkg/publish/previous"
	"oaisnap/pkg/snapshot"
)

// An update lacks the records that are held for their rights, and must hold their new fellows
// all the same. So the settings have, for each repository, the rights that those would fall to.

func fallenTopic(feed string) string { return "fallen " + feed }

func recallFallen(old *previous.Snapshot, feed string) (fallen []snapshot.Rights) {
	for word := range strings.FieldsSeq(old.Root.Memory.Settings[fallenTopic(feed)]) {
		number, _ := strconv.ParseInt(word, 10, 64) // Only noteFallen writes these.
		fallen = append(fallen, snapshot.RightsOf(number))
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
		words = append(words, strconv.FormatInt(fall.To.Kind().Number(), 10))
	}
	if len(words) > 0 && settings != nil {
		settings[topic] = strings.Join(slices.Compact(slices.Sorted(slices.Values(words))), " ")
	}
}
