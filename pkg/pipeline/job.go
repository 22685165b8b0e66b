package pipeline

import (
	"context"
	"slices"

	"oaisnap/pkg/edm"
	"oaisnap/pkg/edm/format"
	"oaisnap/pkg/publish/apply"
	"oaisnap/pkg/publish/plan"
	"oaisnap/pkg/report"
	"oaisnap/pkg/snapshot"
	"oaisnap/templates"
)

// newJob renders every record, and returns the job of publishing them as the whole catalogue.
func newJob(ctx context.Context, in Input, found records, shelf shelf, tally *report.Tally) (apply.Job, *rendering, error) {
	feeds := make([]apply.Feed, len(in.Feeds))
	for i, rule := range found.config.Feeds {
		feeds[i].Name = rule.Name
		feeds[i].Excludes = len(in.Rules.Catalogue.Restrict.Feeds[i].Sets) > 0
		if aggregator := rule.Confuser(); aggregator != nil {
			feeds[i].Duplicates = aggregator.Duplicates
		}
		if rule.Mapping != nil {
			feeds[i].NewBodies = newFeedBodies(found, i)
		}
		if feeds[i].Duplicates != nil || rule.Mapping != nil {
			feeds[i].Own = make([]*snapshot.Facts, len(found.catalogue.Objects))
		}
	}
	batch, all, err := newBatch(ctx, in, found, shelf, feeds, tally)
	job := apply.Job{
		Command: apply.Build, Repository: describe(in.Repository), Formats: formatsNamed(batch.Formats, in.MainFormats),
		Batch: batch, NewBodies: newBodies(found, shelf), Feeds: feeds,
	}
	job.Home.HTML, job.Home.Policy = templates.WebPage()
	for i, rule := range in.Feeds {
		feeds[i].Formats = formatsNamed(batch.Formats, rule.Formats)
	}
	return job, all, err
}

// newBatch also fills in the feeds' own facts.
func newBatch(ctx context.Context, in Input, found records, shelf shelf, feeds []apply.Feed, tally *report.Tally) (plan.Batch, *rendering, error) {
	c := found.catalogue
	var extra []string
	for _, iri := range in.Rules.Assemble.ExtraFields() {
		extra = append(extra, edm.Compact(iri))
	}
	properties, err := newPropertyTable(extra)
	if err != nil {
		return plan.Batch{}, nil, err
	}
	batch := plan.Batch{Properties: properties.names, Records: make([]plan.Summary, len(c.Published)), Scope: plan.Scope{Everywhere: true}}
	if traits := found.assembly.NewTraits(); traits != nil {
		batch.Traits = func(record *plan.Summary) []string { return traits.Of(c.Objects[record.Source].Thing) }
	}
	for _, f := range in.Formats {
		batch.Formats = append(batch.Formats, snapshot.Format{Prefix: f.Prefix, Schema: f.Schema, Namespace: f.Namespace})
	}
	for _, set := range c.Sets {
		batch.Sets = append(batch.Sets, plan.Set{
			Spec: set.Spec, Name: set.Name, Source: set.Key, Description: format.SetDescription(set.Description), Mention: set.Mention,
			Undescribed: set.Undescribed,
		})
	}

	places := make([]int32, len(c.Objects))
	for place, index := range c.Published {
		places[index] = int32(place)
	}
	// One block for all fingerprints spares the garbage collector, as an arena does.
	formats := len(in.Formats)
	fingerprints := make([]snapshot.Fingerprint, len(c.Objects)*formats)
	in.Census.restart()
	all, err := found.renderAll(ctx, "Rendering records", in.Progress, tally, func(index int, r *rendered) {
		in.Census.add(r.record)
		shelf.put(index, recordXML{xml: r.xml, ends: r.ends})
		batch.Records[places[index]] = summarize(index, r, properties, slices.Clip(fingerprints[index*formats:][:formats]))
		for i := range feeds {
			if own := feeds[i].Own; own != nil {
				own[index] = factsInFeed(i, r, &batch.Records[places[index]], properties)
			}
		}
	})
	shelf.seal()
	return batch, all, err
}

func formatsNamed(formats []snapshot.Format, prefixes []string) []snapshot.Format {
	return slices.DeleteFunc(slices.Clone(formats), func(f snapshot.Format) bool { return !slices.Contains(prefixes, f.Prefix) })
}
