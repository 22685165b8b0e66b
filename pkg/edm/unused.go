package edm

import (
	"context"
	"strings"

	"oaisnap/internal/parallel"
	"oaisnap/pkg/graph"
	"oaisnap/pkg/report"
)

// CountUnused counts the resources that are part of no record. All records,
// withheld ones too, must have been assembled.
func (c *Catalogue) CountUnused(ctx context.Context, tally *report.Tally) error {
	unused, err := c.graph.Unused(ctx)
	if err != nil {
		return err
	}
	err = parallel.Each(ctx, len(unused), nil, func() func(int) error {
		f, own := c.newFinder(), tally.Part()
		classes := map[string]string{"": "no type"}
		return func(i int) error {
			f.reader.Release()
			n := f.reader.At(unused[i])
			problem := report.Unused.Of("", "")
			if objects := f.distinct(n.Statements, aggregatedCHO); len(objects) > 0 && !f.isA(f.describe(objects[0]), objectType) {
				problem = report.Orphan.Of("", graph.Node{Name: objects[0]}.IRI())
			}
			class := ""
			if types := f.distinct(n.Statements, rdfType); len(types) > 0 {
				class = graph.Node{Name: types[0]}.IRI()
			}
			if _, known := classes[class]; !known && len(classes) < maxClasses {
				class = strings.Clone(class)
				classes[class] = Compact(class)
			}
			problem.Class = classes[class]
			own.Add(placeOf(n), problem)
			return f.reader.Err()
		}
	})
	tally.Gather()
	return err
}

// maxClasses bounds the types that unused resources are counted by.
const maxClasses = 1000

func placeOf(n graph.Node) string {
	if iri := n.IRI(); iri != "" {
		return iri
	}
	return "a blank node"
}
