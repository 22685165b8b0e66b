package publish

import (
	"cmp"
	"slices"
	"strings"

	"oaisnap/pkg/oai"
	"oaisnap/pkg/snapshot"
)

// past is what harvesters have been told so far.
type past struct {
	ledger   []oldLeaf
	sets     []snapshot.Set
	setSizes map[string]int // live records
	latest   oai.Time
}

func (p *Previous) past() past {
	sizes := make(map[string]int, len(p.sets))
	for _, set := range p.sets {
		sizes[set.Spec] = set.Pages.Total().Live()
	}
	return past{p.ledger, p.sets, sizes, p.root.Latest()}
}

// adopt makes a past out of another provider's headers, so that taking over is
// an ordinary night on which every record changed.
func adopt(headers []oai.Header, now oai.Time, result *Result) past {
	// Of an identifier that came twice, the newest header counts.
	headers = slices.Clone(headers)
	slices.SortStableFunc(headers, func(a, b oai.Header) int {
		return cmp.Or(strings.Compare(a.Identifier, b.Identifier), cmp.Compare(b.Datestamp, a.Datestamp))
	})
	headers = slices.CompactFunc(headers, func(a, b oai.Header) bool { return a.Identifier == b.Identifier })

	p := past{setSizes: map[string]int{}, latest: oai.MinTime}
	var illegal Tally
	for chunk := range slices.Chunk(headers, ledgerCapacity.items) {
		var text []byte
		for _, h := range chunk {
			if !oai.ValidIdentifier(h.Identifier) {
				illegal.add(h.Identifier)
				continue
			}
			// A provider that writes local time as UTC is hours ahead, and its
			// harvesters with it. Anything beyond a day is a mistake.
			if h.Datestamp < now+24*60*60 {
				p.latest = max(p.latest, h.Datestamp)
			}
			h.Datestamp = now
			h.Sets = oai.MostSpecific(slices.DeleteFunc(slices.Clone(h.Sets), func(spec string) bool { return !oai.PublishableSetSpec(spec) }))
			for _, spec := range oai.WithAncestors(h.Sets) {
				if _, known := p.setSizes[spec]; !known {
					p.sets, p.setSizes[spec] = append(p.sets, snapshot.Set{Spec: spec, Name: spec}), 0
				}
				if !h.Deleted {
					p.setSizes[spec]++
				}
			}
			text = (&snapshot.Entry{Header: h}).AppendRow(text)
		}
		p.ledger = append(p.ledger, func() (*snapshot.Ledger, error) { return snapshot.NewLedger(string(text)) })
	}
	if illegal.Count > 0 {
		result.warnf("%d identifiers of the old provider are not URIs and get no tombstone, such as %.200q.", illegal.Count, illegal.Examples)
	}
	return p
}
