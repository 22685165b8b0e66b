package assemble

import (
	"slices"

	"oaisnap/internal/xmltext"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/report"
	"oaisnap/pkg/source/edmgraph"
	"oaisnap/pkg/source/graph"
	"oaisnap/pkg/source/rdf"
)

// addExtra gathers the values that only templates publish.
func (a *Assembler) addExtra(maps []graph.Node) {
	if len(a.rules.extra) == 0 {
		return
	}
	maps = slices.DeleteFunc(slices.Clone(maps), func(n graph.Node) bool { return a.isWithheld(n.Name) })
	nodes := slices.Concat(a.core.Descriptions, a.core.Aggregations, maps)

	// What is dropped must not come back under another name.
	dropped := map[string]bool{}
	for _, thumbnail := range a.loneThumbnails {
		dropped[thumbnail] = true
	}
	for _, n := range nodes {
		for i := range n.Statements {
			if p := a.graph.Predicate(&n.Statements[i]); !p.ForTemplates && !p.Carried {
				dropped[n.Statements[i].Value] = true
			}
		}
	}
	var values []edm.Value
	for _, n := range nodes {
		for i := range n.Statements {
			v, ok := a.extraValue(&n.Statements[i])
			if isDropped := dropped[n.Statements[i].Value] && edm.LooksLikeIRI(v.Text); ok && !isDropped {
				values = append(values, v)
			}
		}
	}
	slices.SortFunc(values, func(a, b edm.Value) int { return compareValues(&a, &b) })
	a.record.Extra.Values = slices.Compact(values)
}

// extraValue returns what a statement gives templates, if anything.
func (a *Assembler) extraValue(st *graph.Statement) (v edm.Value, ok bool) {
	predicate := a.graph.Predicate(st)
	v = edm.Value{Property: a.extra[st.Predicate], Lang: edm.LanguageTag(st.Lang), Link: st.Kind == rdf.IRI}
	if v.Property == 0 || !predicate.ForTemplates || st.Kind == rdf.Blank {
		return v, false
	}
	if predicate.Carried && slices.ContainsFunc(a.shared.fed[v.Property], a.graph.Drops) {
		return v, false
	}
	if v.Link {
		v.Text = xmltext.URI(a.mapping.rewriteIRI(edm.CleanText(st.Value)))
	} else {
		v.Text = edmgraph.Text(st)
	}
	if edm.IsEmpty(v.Text) || a.leavesOutWithheld(predicate.Name, st.Name()) || a.leavesOutWithheld(predicate.Name, v.Text) {
		return v, false
	}
	if isLocalFile(v.Text, v.Link) {
		a.note(report.LocalFile, nil, predicate.Name, v.Text)
		return v, false
	}
	return v, true
}
