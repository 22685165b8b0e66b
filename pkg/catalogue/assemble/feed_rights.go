package assemble

import (
	"slices"

	"oaisnap/internal/strictness"
	"oaisnap/pkg/catalogue"
	"oaisnap/pkg/catalogue/condition"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/edm/rights"
)

// This file has the rights that a record is held to for the sake of a feed's mapping.

// rightsAgainstFeeds returns what stands against a feed's open default, for a record with no
// statement and these values of its aggregation. The record shows none of it, but must not
// take that default on a night when it is lost.
func (a *Assembler) rightsAgainstFeeds(values []edm.Value) Rights {
	var said testimony
	isClosed := func(c *condition.Condition) bool { return c != nil && !c.Grants }
	for _, feed := range a.rules.Feeds {
		if a.isExemptIn(&feed.Rules, a.object.Thing) {
			against := unanswered
			against.ForFeeds = true
			return against
		}
		if a.mappingIn(feed, a.object.Thing).hasOpenDefault {
			inFeed := a.testimonyOfRecord(true).with(a.testimonyAround(values, feed))
			said = said.with(inFeed).with(a.testimonyOfDefault(feed, inFeed, isClosed))
		}
	}
	against := said.rights()
	against.ForFeeds = against.Strictness != 0
	return against
}

// overruled returns the strictness of the record's own statement, as the main mapping reads it.
func (f *refitting) overruled() rights.Strictness {
	defer f.use(f.mapping)
	f.use(f.main)
	return f.testimonyOfRecord(true).strictness
}

// rightsOfRewritten returns those of the main record's statement, as a feed's rewrites leave
// it among some values. A rewrite that tightens it may go by a value that is later lost.
func (f *refitting) rightsOfRewritten(values []edm.Value) Rights {
	statement := values[slices.IndexFunc(values, isStatement)]
	own := f.strictness(&statement)
	return Rights{Strictness: own, Outranked: strictness.Below(own, f.notes.Rights.Strictness), Rank: ofAggregation}
}

// settleFiles holds the files to the statement that the feed publishes, where the main record has not
// done so: if it is a looser one, the feed drops or rewrites theirs, or a file is moved or comes from a default. It reports whether any is held.
func (f *refitting) settleFiles() (anyHeld bool) {
	published := rights.Own(f.to)
	if published == nil {
		return false
	}
	ofRecord := f.strictness(published)
	ofMain := f.notes.Rights.Strictness
	hasSameFiles := !f.movesFiles && !slices.ContainsFunc(f.record.Defaulted, isFile) && showsWork(f.to, edm.IsShownAt) == showsWork(f.from, edm.IsShownAt)
	mayTighten := slices.ContainsFunc(f.mapping.rewrites, func(rule catalogue.Rewrite) bool { return slices.Contains(rule.Properties, edm.Rights) })
	if 0 < ofMain && ofMain <= ofRecord && hasSameFiles && !f.mapping.undefaulted.Bars(edm.Rights) && !mayTighten {
		return false
	}

	var files []edm.Value
	for _, p := range webProperties {
		if showsWork(f.to, p) {
			files = append(files, f.to.Aggregation.Get(p)...)
		}
	}
	// An address has the strictest rights of all that it stands for.
	settled := map[string]Rights{}
	strictest := map[string]edm.Value{}
	due := map[string]edm.Value{}
	own := f.mapping
	f.use(f.main)
	for _, file := range files {
		if statement, its := f.rightsOfFile(&file, ofRecord); its.Strictness > settled[file.Text].Strictness {
			settled[file.Text] = its
			strictest[file.Text] = statement
		}
		if !mayTighten {
			continue
		}
		// A statement that the record's covers may no longer be covered once the feed has rewritten it.
		statement, _ := f.rightsOfFile(&file, rights.Loosest)
		if tightened := f.tightened(own, statement); tightened != statement.Text && rights.Of(tightened) > ofRecord {
			due[file.Text] = statement
		}
	}
	f.use(own)

	for _, file := range files {
		if f.checkFile(&file, settled[file.Text], ofRecord) {
			anyHeld = true
		} else if settled[file.Text].Strictness > ofRecord {
			due[file.Text] = strictest[file.Text]
		}
	}
	f.giveStatements(due)
	return anyHeld
}

// giveStatements gives the files at some addresses a statement each, as the feed's rules leave it, in the place of any that they have.
func (f *refitting) giveStatements(due map[string]edm.Value) {
	others := map[string][]edm.Value{}
	f.to.Resources = slices.DeleteFunc(f.to.Resources, func(r edm.Resource) bool {
		if _, isDue := due[r.IRI]; !isDue || r.Class != edm.WebResource {
			return false
		}
		if others[r.IRI] == nil {
			others[r.IRI] = slices.DeleteFunc(r.Values, isStatement)
		}
		return true
	})
	for address, statement := range due {
		b := f.begin(&edm.Resource{Class: edm.WebResource, Values: []edm.Value{statement}})
		if f.mapping.undefaulted.Bars(edm.Rights) && rights.Of(statement.Text) != rights.Unknown {
			b.values = append(b.values, statement) // A drop never loosens rights.
		}
		b.values = append(b.values, others[address]...)
		if len(b.values) > 0 {
			f.add(b, address)
		}
	}
}
