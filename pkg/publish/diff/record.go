package diff

import (
	"cmp"
	"fmt"
	"html"
	"maps"
	"slices"
	"strconv"
	"strings"
)

const edmPrefix, dcPrefix = "edm", "oai_dc"

// Value is a text, or the IRI of a link.
type Value struct{ Text, Lang string }

// Whole quotes the value, with its language.
func (v Value) Whole() string {
	if v.Lang == "" {
		return strconv.Quote(v.Text)
	}
	return strconv.Quote(v.Text) + "@" + v.Lang
}

// around cuts a long value down to what lies around the byte at an offset.
func (v Value) around(offset int) Value {
	const before, length = 30, 80
	if len(v.Text) <= length {
		return v
	}
	start := max(min(offset, len(v.Text))-before, 0)
	end := min(start+length, len(v.Text))
	text := strings.ToValidUTF8(v.Text[start:end], "")
	if start > 0 {
		text = "…" + text
	}
	if end < len(v.Text) {
		text += "…"
	}
	return Value{Text: text, Lang: v.Lang}
}

// Difference is how one property of a record changed.
type Difference struct {
	Property       string
	Removed, Added []Value
}

// delta is the values that only the old XML of a format has, and only the new.
type delta struct {
	removed, added []value
	statement      statement
}

func compareValues(a, b value) int {
	return cmp.Or(cmp.Compare(a.text, b.text), cmp.Compare(a.property, b.property), cmp.Compare(a.lang, b.lang),
		cmp.Compare(a.class, b.class), cmp.Compare(a.about, b.about))
}

// subtract returns what each list has that the other lacks. It reorders the lists.
func subtract(before, after []value) (d delta) {
	for len(before) > 0 && len(after) > 0 && before[0] == after[0] {
		before, after = before[1:], after[1:]
	}
	for len(before) > 0 && len(after) > 0 && before[len(before)-1] == after[len(after)-1] {
		before, after = before[:len(before)-1], after[:len(after)-1]
	}
	slices.SortFunc(before, compareValues)
	slices.SortFunc(after, compareValues)
	for len(before) > 0 && len(after) > 0 {
		switch order := compareValues(before[0], after[0]); {
		case order < 0:
			d.removed = append(d.removed, before[0])
			before = before[1:]
		case order > 0:
			d.added = append(d.added, after[0])
			after = after[1:]
		default:
			before, after = before[1:], after[1:]
		}
	}
	d.removed = append(d.removed, before...)
	d.added = append(d.added, after...)
	return d
}

// differences tells the deltas of some formats in the words that a cataloguer would
// use. A linked agent's new name is a change of dc:creator, as oai_dc has it; and
// what a new link leads to goes without saying.
func differences(edm, dc delta, others []delta) (list []Difference) {
	byProperty := map[string]*Difference{}
	told := map[string]bool{} // Each text is told once, though several formats show it.
	tell := func(d delta, onlyOwn bool) {
		var texts []string
		for side, values := range [...][]value{d.removed, d.added} {
			for i := range values {
				v := &values[i]
				if told[v.text] || onlyOwn && v.class != "" {
					continue
				}
				texts = append(texts, v.text)
				name, shown := v.name(), Value{Text: html.UnescapeString(v.text), Lang: v.lang}
				difference := cmp.Or(byProperty[name], &Difference{Property: name})
				byProperty[name] = difference
				if side == 0 {
					difference.Removed = append(difference.Removed, shown)
				} else {
					difference.Added = append(difference.Added, shown)
				}
			}
		}
		for _, text := range texts {
			told[text] = true
		}
	}
	tell(edm, true)
	for _, v := range slices.Concat(edm.removed, edm.added) {
		if v.class != "" && told[v.about] {
			told[v.text] = true
		}
	}
	tell(dc, false)
	tell(edm, false)
	for _, other := range others {
		tell(other, false)
	}
	for _, name := range slices.Sorted(maps.Keys(byProperty)) {
		list = append(list, *byProperty[name])
	}
	return list
}

// Detail shows a difference in a line.
func (d Difference) Detail() string { return inOneLine(d.sides()) }

func inOneLine(before, after string) string {
	if before == "" || after == "" {
		return before + after
	}
	return before + " became " + after
}

// sides lists the values that go, and those that come. Of long values it shows where
// they begin to differ.
func (d Difference) sides() (before, after string) {
	same := 0
	if d.Removed != nil && d.Added != nil {
		old, now := d.Removed[0].Text, d.Added[0].Text
		for same < min(len(old), len(now)) && old[same] == now[same] {
			same++
		}
	}
	return listed(d.Removed, same), listed(d.Added, same)
}

func listed(values []Value, offset int) string {
	const shown = 3
	var texts []string
	for _, v := range values[:min(len(values), shown)] {
		texts = append(texts, v.around(offset).Whole())
	}
	if len(values) > shown {
		texts = append(texts, fmt.Sprintf("%d more", len(values)-shown))
	}
	return strings.Join(texts, ", ")
}
