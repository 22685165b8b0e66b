package config

import (
	"cmp"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"oaisnap/pkg/catalogue/condition"
	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/catalogue/restrict"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/source/edmgraph"
	"oaisnap/pkg/source/rdf"
	"oaisnap/pkg/source/table"
)

// tableKeys is an entry under tables, or under the key add of one. docs/spreadsheets.md describes each key.
type tableKeys struct {
	Files       []text       `key:"files,required"`
	Sheet       text         `key:"sheet"`
	Encoding    text         `key:"encoding"`
	Headings    words        `key:"headings"`
	Empty       words        `key:"empty"`
	Dates       text         `key:"dates"`
	Base        text         `key:"base"`
	ID          text         `key:"id,required"`
	Parent      text         `key:"parent"`
	Set         []fieldKeys  `key:"set"`
	Properties  propertyKeys `key:"properties"`
	Unpublished []fieldKeys  `key:"unpublished"`
	Add         []tableKeys  `key:"add"`
	Where       []pair       `key:"where"`
	Order       text         `key:"order"`
}

// words is a list in which NULL is a word like any other, though YAML takes it for nothing.
type words []string

func (w *words) decode(l *loader, n *yaml.Node, path string) {
	items := []*yaml.Node{n}
	if n.Kind == yaml.SequenceNode {
		items = n.Content
	}
	for _, item := range items {
		if item.Kind != yaml.ScalarNode {
			l.fail(text{line: item.Line}, "%s takes a list of words", path)
		}
		*w = append(*w, strings.TrimSpace(item.Value))
	}
}

// fieldKeys is a heading or a template, alone or with more keys.
type fieldKeys struct {
	From     text  `key:"from,required"`
	Split    text  `key:"split"`
	Empty    words `key:"empty"`
	Match    text  `key:"match"`
	Language text  `key:"language"`
}

func (keys *fieldKeys) decode(l *loader, n *yaml.Node, path string) {
	switch {
	case n.Kind != yaml.MappingNode:
		decodeInto(l, n, &keys.From, path)
	case len(n.Content) == 2 && n.Content[1].Tag == "!!null":
		l.fail(text{line: n.Line}, "%s has a template, which must be in single quotes", path)
	default:
		l.decodeStruct(n, reflect.ValueOf(keys).Elem(), path)
	}
	// Line breaks may part values, and a text loses the white space round it.
	if keys.Split.given() && keys.Split.value == "" {
		keys.Split.value = "\n"
	}
}

// propertyKeys is the fields of each property, in the order of the file.
type propertyKeys []keyed[fieldKeys]

func (keys *propertyKeys) decode(l *loader, n *yaml.Node, path string) {
	*keys = decodeEntries[fieldKeys](l, n, path)
	for _, p := range *keys {
		if len(p.values) == 0 {
			l.fail(p.key, "%s needs the heading of a column, or a template", p.key.value)
		}
	}
}

// column returns the predicate of an unpublished column. A rule on any other would never fit.
func (l *loader) column(name text, heading string) string {
	predicate := l.columns[edm.FoldText(heading)]
	if predicate == "" {
		l.fail(name, "no table has %q under unpublished, so no rule can see it; add it there", heading)
	}
	return predicate
}

func (l *loader) tables(entries []tableKeys) {
	if len(entries) > 0 {
		l.prefixes["column"] = edmgraph.Column
		l.columns = map[string]string{strings.TrimPrefix(edmgraph.OtherColumns, edmgraph.Column): edmgraph.OtherColumns}
	}
	for _, keys := range entries {
		if len(keys.Where) > 0 || keys.Order.given() {
			l.fail(keys.ID, "where and order are for a table under add; to keep rows of this one back, use exclude")
		}
		t := l.table(&keys, &table.Table{Base: l.config.BaseIRI})
		for _, added := range keys.Add {
			if len(added.Add) > 0 || added.Parent.given() {
				l.fail(added.ID, "a table under add takes neither add nor parent")
			}
			t.Added = append(t.Added, l.table(&added, &t))
		}
		l.config.Tables = append(l.config.Tables, t)
	}
}

var setName = edm.Expand("edm:datasetName")

// guardTables marks the fields that rules test, and those of which only listed values pass, so that nothing
// in a sheet can slip past the rules. It lends each table the unpublished columns of the others.
func (l *loader) guardTables() {
	gated := map[string]bool{}
	for _, marking := range restrict.Markings {
		gated[marking] = true
	}
	rules := &l.config.Rules.Catalogue.Restrict
	for _, v := range slices.Concat(rules.Open, rules.Unless) {
		gated[index.Property(v.Predicate)] = true
	}
	for _, v := range rules.Values {
		if v.Text == index.AnyText {
			gated[index.Property(v.Predicate)] = true
		}
	}
	lists := slices.Concat(restrict.Ask(rules, restrict.History{}).Lists(), condition.Lists(l.config.Rules.Catalogue.Conditions))
	lists = slices.DeleteFunc(lists, func(list *index.List) bool { return list.Fit == index.Some }) // These keep nothing back.

	var excludedSets []string
	for _, set := range rules.Sets {
		excludedSets = append(excludedSets, set.Text)
	}
	for _, feed := range rules.Feeds {
		for _, set := range feed.Sets {
			excludedSets = append(excludedSets, set.Text)
		}
	}

	var lent []table.Field
	for _, outer := range l.config.Tables {
		for _, t := range append([]table.Table{outer}, outer.Added...) {
			l.checkDroppedColumns(&t)
			for i, f := range t.Fields {
				predicate, isColumn := rdf.CutUnpublished(f.Predicate)
				inGraph := l.config.Rules.Predicate(f.Predicate)
				f.Gated = gated[index.Property(predicate)]
				f.Tested, f.Opens = f.Gated, f.Gated
				for _, list := range lists {
					if !list.Reads(inGraph) {
						continue
					}
					f.Tested = true
					f.Opens = f.Opens || list.Fit == index.Opening
					if list.Fit == index.Closing {
						f.Closing = append(f.Closing, list.Texts...)
					}
				}
				if f.Predicate == setName {
					f.Closing = append(f.Closing, excludedSets...)
				}
				t.Fields[i] = f
				if isColumn {
					lent = append(lent, f)
				}
			}
		}
	}
	for i := range l.config.Tables {
		l.config.Tables[i].Borrowed = lent
		l.config.Tables[i].Rewrite = l.config.Rules.Assemble.Rewritten
	}
}

// table returns the table of some keys. It inherits the base, the order of dates and the empty words from outer.
func (l *loader) table(keys *tableKeys, outer *table.Table) table.Table {
	t := table.Table{
		Sheet: keys.Sheet.value, Headings: keys.Headings, Empty: slices.Concat(outer.Empty, keys.Empty), Base: outer.Base,
		Dates: cmp.Or(table.DateOrder(keys.Dates.value), outer.Dates),
		ID:    keys.ID.value, Parent: keys.Parent.value, Order: keys.Order.value,
	}
	for _, file := range keys.Files {
		t.Files = append(t.Files, l.resolve(file))
	}
	if keys.ID.value == "" {
		l.fail(keys.ID, "id takes the heading of the column that identifies a row")
	}
	if keys.Base.given() {
		t.Base = l.iri(keys.Base, "base")
	}
	if keys.Dates.given() {
		l.choose(keys.Dates, "order of dates", []string{string(table.DayFirst), string(table.MonthFirst)})
	}
	var err error
	t.Encoding, err = table.EncodingNamed(keys.Encoding.value)
	l.check(keys.Encoding, err)
	for _, field := range keys.Unpublished {
		folded := edm.FoldText(field.From.value)
		l.columns[folded] = cmp.Or(l.columns[folded], edmgraph.Column+field.From.value)
		t.Fields = append(t.Fields, l.field(rdf.Unpublished(l.columns[folded]), field))
	}
	for _, p := range keys.Where {
		filter := table.Filter{Heading: p.key.value}
		for _, v := range p.values {
			filter.Values = append(filter.Values, v.value)
		}
		t.Where = append(t.Where, filter)
	}
	for _, field := range keys.Set {
		t.Fields = append(t.Fields, l.field(setName, field))
	}
	for _, p := range keys.Properties {
		// A property of another vocabulary may be meant for a format's template. One of EDM's own may be misspelt.
		predicate := l.predicate(p.key)
		if ofEDM.MatchString(edm.Compact(predicate)) && !edm.ProvidedCHO.Has(edm.PropertyOf(predicate).Broad()) {
			l.property(p.key, edm.ProvidedCHO, edm.Aggregation)
		}
		for _, field := range p.values {
			t.Fields = append(t.Fields, l.field(predicate, field))
		}
	}
	return t
}

var ofEDM = regexp.MustCompile(`^(dc|dcterms|edm):`)

func (l *loader) field(predicate string, keys fieldKeys) table.Field {
	f := table.Field{Predicate: predicate, From: keys.From.value, Split: keys.Split.value, Empty: keys.Empty}
	if keys.Language.given() {
		f.Language = l.language(keys.Language)
	}
	if keys.Match.given() {
		f.Match = l.expression(keys.Match)
	}
	return f
}
