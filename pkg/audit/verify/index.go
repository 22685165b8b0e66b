package verify

import (
	"bytes"
	"cmp"
	"context"

	"oaisnap/pkg/oai"
	"oaisnap/pkg/snapshot"
	"oaisnap/pkg/snapshot/tree"
)

// tree checks the index against itself, then every page against the index.
func (c *checker) tree(ctx context.Context) error {
	c.progress.Start("Checking the index", -1)
	for _, stage := range []func(context.Context) error{c.readHistory, c.checkLedger, c.checkWithheld} {
		if err := c.note(stage(ctx)); err != nil {
			return err
		}
		if err := c.failure("The ledger, the list of sets and the memory of what is withheld are the repository's history. Restore them from a backup."); err != nil {
			return err
		}
	}
	for _, stage := range []func(context.Context) error{c.readLists, c.checkIndexes, c.checkDocuments, c.checkPages} {
		if err := stage(ctx); err != nil {
			return err
		}
	}
	return c.failure("Delete any damaged file named above, and build again: a build restores missing pages.")
}

// count adds the files of tables to the result.
func (c *checker) count(tables ...snapshot.Table) {
	for _, table := range tables {
		for i := range table {
			c.result.Files += len(table[i].Files)
			c.result.Bytes += table[i].Size
		}
	}
}

func (c *checker) readHistory(ctx context.Context) error {
	c.ledger = c.files.Table(c.root.Ledger)
	leaves, ledgerErr := c.files.Leaves(ctx, c.root.Ledger)
	sets, setLeaves, setsErr := c.files.Table(c.root.Sets).Sets(ctx)
	_, unlistedLeaves, unlistedErr := c.files.Table(c.root.UnlistedSets).Sets(ctx)
	c.sets = sets
	c.lists = []list{{parts: c.root.Pages}}
	for _, set := range sets {
		c.lists = append(c.lists, list{spec: set.Spec, parts: set.Pages})
	}
	c.count(c.root.Ledger, leaves, c.root.Sets, setLeaves, c.root.UnlistedSets, unlistedLeaves)
	return cmp.Or(ledgerErr, setsErr, unlistedErr)
}

// checkLedger counts the members of each list by the ledger. Later each item of
// a list is found to be a member, and none to repeat, so equal counts mean equal
// contents.
func (c *checker) checkLedger(ctx context.Context) error {
	type tally struct{ live, deleted int }
	tallies := map[string]*tally{}
	for _, l := range c.lists {
		if tallies[l.spec] != nil {
			c.problemf("the set %s is listed twice", l.spec)
		}
		tallies[l.spec] = new(tally)
	}
	for entry, err := range c.ledger.Entries(ctx) {
		if err != nil {
			return err
		}
		for _, spec := range append(oai.WithAncestors(entry.Sets), "") {
			switch members := tallies[spec]; {
			case members == nil:
				c.problemf("the ledger has records in the set %s, which is not listed", spec)
			case entry.Deleted:
				members.deleted++
			default:
				members.live++
			}
		}
	}
	for _, l := range c.lists {
		if byTable, byLedger := l.parts.Total(), tallies[l.spec]; byTable.Live() != byLedger.live || byTable.Deleted != byLedger.deleted {
			c.problemf("%s has %d records and %d tombstones by its table, but %d and %d by the ledger",
				listName(l.spec), byTable.Live(), byTable.Deleted, byLedger.live, byLedger.deleted)
		}
	}

	all := c.root.Pages.Total()
	sample, found, err := c.ledger.Entry(ctx, c.root.Sample)
	if err != nil {
		return err
	}
	if all.Live() > 0 && (!found || sample.Deleted) {
		c.problemf("the sample identifier %s is not that of a live record", c.root.Sample)
	}
	if all.Count > 0 && all.First.Stamp < c.root.Earliest {
		c.problemf("%s is older than the earliest datestamp", all.First.Name)
	}
	return nil
}

func listName(spec string) string {
	if spec == "" {
		return "the list of all records"
	}
	return "the set " + spec
}

func (c *checker) readLists(ctx context.Context) error {
	err := tree.Overlap(ctx, len(c.lists), func(ctx context.Context, i int) error {
		leaves, err := c.files.Leaves(ctx, c.lists[i].parts)
		if err == nil {
			c.lists[i].leaves = leaves
		}
		return c.note(err)
	})
	for _, l := range c.lists {
		c.count(l.parts, l.leaves)
	}
	return err
}

// All repositories share the memory, the log and the page for browsers. Those are
// checked with the main one.
func (c *checker) isMain() bool { return c.root.FeedName == "" }

func (c *checker) checkWithheld(ctx context.Context) error {
	return c.checkNotes(ctx, c.root.Memory.Withheld)
}

func (c *checker) checkIndexes(ctx context.Context) error {
	memory := &c.root.Memory
	return cmp.Or(c.note(c.checkNotes(ctx, memory.Objects)), c.note(c.checkNotes(ctx, memory.Resources)))
}

func (c *checker) checkNotes(ctx context.Context, table snapshot.Table) error {
	if !c.isMain() {
		return nil
	}
	leaves, err := c.files.Leaves(ctx, table)
	if err != nil {
		return err
	}
	c.count(table, leaves)
	for _, err := range c.files.Table(table).Notes(ctx) {
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *checker) checkDocuments(ctx context.Context) error {
	asText := func(text []byte) ([]byte, error) { return text, nil }
	log, logErr := tree.Decode(ctx, c.files, c.root.Log, snapshot.DecodeLog)
	summary, summaryErr := tree.Decode(ctx, c.files, c.root.Summary, asText)
	_, lossesErr := tree.Decode(ctx, c.files, c.root.Losses, snapshot.DecodeLosses)
	_, homeErr := tree.Decode(ctx, c.files, c.root.Home, asText)
	c.count(snapshot.Table{{Stored: c.root.Summary}, {Stored: c.root.Losses}})
	if c.isMain() {
		c.count(snapshot.Table{{Stored: c.root.Log}, {Stored: c.root.Home}})
	}
	for _, err := range []error{logErr, summaryErr, lossesErr, homeErr} {
		if err := c.note(err); err != nil {
			return err
		}
	}
	if logErr == nil && summaryErr == nil && !bytes.Equal(summary, c.root.Summarize(c.sets, log).Encode()) {
		c.problemf("the summary %s does not agree with the root", c.root.Summary.Files)
	}
	return nil
}
