package pipeline

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/catalogue/restrict"
	"oaisnap/pkg/publish/apply"
	"oaisnap/pkg/publish/previous"
	"oaisnap/pkg/report"
	"oaisnap/pkg/source/graph"
)

// The causes for holding that only rendering and the ledger can find.
const (
	looserRights     = "looser-rights"
	looserFileRights = "looser-file-rights"
)

// approval is what the codes of --approve let go.
type approval struct {
	codes   []string
	things  map[restrict.Approval]bool
	records []string // identifiers that may go out under looser rights
	files   []string // addresses that may
	drops   []string // identifiers that may show what was dropped for their rights
}

// heldGroup is a group of held things, and what its code would let go.
type heldGroup struct {
	report.Held
	lets approval
}

// listHeld returns all that is held, by cause, given the records that the ledger holds for
// their rights.
func (n *night) listHeld(heldForRights []string) (groups []heldGroup) {
	c := n.catalogue
	// A code stands for the records as they are tonight.
	digestOf := func(t index.Thing) string {
		if place, isRecord := c.Place(t); isRecord {
			return strconv.FormatUint(n.rendering.digests[place], 16)
		}
		return ""
	}
	for _, group := range c.Restrictions.Held {
		held := heldGroup{Held: group.Held, lets: approval{things: group.Approvals()}}
		var others, records, digests []string
		for _, t := range group.Things {
			if place, isRecord := c.Place(t.Thing); isRecord {
				records = append(records, c.Objects[place].Identifier)
			} else {
				others = append(others, t.Label)
			}
			digests = append(digests, digestOf(t.Thing))
		}
		for _, part := range group.Parts {
			digests = append(digests, digestOf(part))
		}
		// What is no record comes first, since releasing that may release the rest.
		held.Names = slices.Concat(sortedOnce(others), sortedOnce(records))
		if group.Cause != string(restrict.NoValue) {
			held.Code = unusedCode(n.lookup, held.Held, sortedOnce(digests)...)
		}
		groups = append(groups, held)
	}

	if len(heldForRights) > 0 {
		held := report.Held{Cause: looserRights, Names: heldForRights, Why: "has lost its rights statement, and would go out under a looser one"}
		var digests []string
		for _, record := range n.job.Batch.Records {
			if _, isHeld := slices.BinarySearch(heldForRights, record.Identifier); isHeld {
				digests = append(digests, fmt.Sprint(record.Fingerprints))
			}
		}
		held.Code = unusedCode(n.lookup, held, digests...)
		groups = append(groups, heldGroup{Held: held, lets: approval{records: heldForRights}})
	}
	if files := sortedOnce(n.rendering.heldFiles); len(files) > 0 {
		held := report.Held{Cause: looserFileRights, Names: files, Why: "a file that has lost its rights statement, and would go out under its record's looser one"}
		held.Code = unusedCode(n.lookup, held)
		groups = append(groups, heldGroup{Held: held, lets: approval{files: files}})
	}
	return append(groups, n.listHeldDrops()...)
}

func sortedOnce(texts []string) []string { return slices.Compact(slices.Sorted(slices.Values(texts))) }

// held returns all that is held, for people.
func (n *night) held(heldForRights []string, drops []report.Held) report.HeldGroups {
	groups := slices.Clone(drops)
	for _, group := range n.listHeld(heldForRights) {
		groups = append(groups, group.Held)
	}
	return groups
}

// unusedCode returns the code of a group, given digests of its records. Should the same group
// be held again after its code was used, it gets another.
func unusedCode(lookup *previous.Lookup, held report.Held, digests ...string) string {
	if lookup == nil {
		return ""
	}
	code := report.Code(slices.Concat([]string{held.Cause, held.Detail}, held.Names, digests)...)
	for lookup.Recall(approvedNote+code) != "" {
		code = report.Code(code)
	}
	return code
}

// approveHeld returns the options with each code that fits a held group turned into what it
// lets go. To find the groups, it takes the night as far as a plan without them.
func approveHeld(ctx context.Context, old *previous.Snapshot, g *graph.Graph, o Options) (Options, error) {
	if len(o.Publish.Approve) == 0 {
		return o, nil
	}
	problems := new(report.Tally)
	trial, err := prepare(ctx, old, g, o, problems)
	if trial == nil {
		return o, err
	}
	var heldForRights []string
	if err == nil {
		options := o.applyOptions(problems)
		options.EachDifference = nil
		planned, _ := apply.Plan(ctx, old, trial.job, options) // What stops the trial will stop the night itself.
		heldForRights = planned.HeldForRights
	}

	o.approved.things = map[restrict.Approval]bool{}
	for _, group := range trial.listHeld(heldForRights) {
		if group.Code == "" || !slices.Contains(o.Publish.Approve, group.Code) {
			continue
		}
		o.Publish.Approve = without(o.Publish.Approve, group.Code)
		o.approved.codes = append(o.approved.codes, group.Code)
		o.approved.records = append(o.approved.records, group.lets.records...)
		o.approved.files = append(o.approved.files, group.lets.files...)
		o.approved.drops = append(o.approved.drops, group.lets.drops...)
		maps.Copy(o.approved.things, group.lets.things)
	}
	return o, nil
}

// explainReleases returns a warning for each released name that did not simply let something go.
func (n *night) explainReleases(names []string) (warnings []string) {
	if len(names) == 0 {
		return nil
	}
	c, batch := n.catalogue, &n.job.Batch
	releases := slices.Clone(c.Restrictions.Releases)
	for i := range batch.Records {
		record := &batch.Records[i]
		if !batch.Released[record.Identifier] {
			continue
		}
		entry, _ := n.lookup.Entry(record.Identifier)
		wasHeld := entry.Rights.Forbids(record.Rights) || batch.HeldTo != nil && batch.HeldTo(record).Forbids(record.Rights)
		if _, hasNewNote := n.job.Notes[keptNote+record.Identifier]; wasHeld || hasNewNote {
			for _, name := range c.Restrictions.ReleasesOf(c.Objects[record.Source].Thing) {
				releases[name].Freed = true
			}
		}
	}

	for i, release := range releases {
		switch {
		case release.Covers != nil:
			warnings = append(warnings, fmt.Sprintf("%q is not released, since these rules still cover it: %s.", names[i], strings.Join(release.Covers, "; ")))
		case release.Absent:
			warnings = append(warnings, fmt.Sprintf("%q is released, but the dumps have nothing of that name. If it returns under another, it is held again.", names[i]))
		case !release.Freed && n.lookup.Recall(fileRightsNote+index.Key(names[i])) == "":
			warnings = append(warnings, fmt.Sprintf("%q names nothing that is held, so there is nothing to release.", names[i]))
		}
	}
	return warnings
}
