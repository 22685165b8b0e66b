package config

import (
	"slices"

	"go.yaml.in/yaml/v3"

	"oaisnap/pkg/catalogue/restrict"
	"oaisnap/pkg/edm"
)

// dropKeys is a property alone, or properties with a limit.
type dropKeys struct {
	properties []text
	limit      limit
}

func (keys *dropKeys) decode(l *loader, n *yaml.Node, path string) {
	var rule struct {
		Properties []text `key:"properties,required"`
	}
	if n.Kind == yaml.MappingNode {
		decodeInto(l, keys.limit.cut(l, n, path), &rule, path)
	} else {
		decodeInto(l, n, &rule.Properties, path)
	}
	keys.properties = rule.Properties
}

func (l *loader) drop(keys dropKeys) {
	rules := &l.config.Rules
	drop := restrict.Drop{Condition: l.protection(keys.limit)}
	for _, name := range keys.properties {
		iri := l.predicate(name)
		drop.Predicates = append(drop.Predicates, iri)
		l.config.Dropped = append(l.config.Dropped, restrict.Entry{Text: iri, Place: l.place(name), Expected: l.isExpected(name)})
		// Conditions come after a profile, when only EDM is left to drop. Without one, a
		// property that nothing would publish may be dropped all the same.
		if drop.Condition != nil && l.config.Profile != nil && !isPublished(edm.PropertyOf(edm.MainTwin(iri))) {
			l.fail(name, "with a profile, a drop that has a condition takes the EDM property that is published, not %s", name.value)
		}
	}
	if drop.Condition == nil {
		rules.Predicates.Drop = append(rules.Predicates.Drop, drop.Predicates...)
	} else {
		l.addDrop(&rules.Assemble, drop, keys.limit)
	}
}

func isPublished(p edm.Property) bool {
	return p == edm.AccessRights || slices.ContainsFunc(edm.Classes, func(class *edm.Class) bool { return class.Has(p) })
}
