package table

import (
	"html"
	"regexp"
	"slices"
	"strings"

	"oaisnap/pkg/edm"
	"oaisnap/pkg/edm/rights"
	"oaisnap/pkg/report"
	"oaisnap/pkg/source/edmgraph"
	"oaisnap/pkg/source/rdf"
)

// This file makes the values of a property from a row's cells.

// field is a Field that is ready to be filled.
type field struct {
	Field
	template
	property int
	forRules int    // the unpublished twin of the property, if that may restrict
	guard    *guard // of its first column in the open sheet
}

var setName = edm.Expand("edm:datasetName")

// newField decides whether a field may restrict its row. It may if a rule tests it, if it is
// about rights, or if it names a set or a whole.
func (r *reader) newField(f Field) field {
	ready := field{Field: f, template: parseTemplate(f.From), property: r.propertyNumber(f.Predicate)}
	p := &r.properties[ready.property]
	if f.Tested || p.Broad() == edm.RightsText || f.Predicate == setName || p.Property == edm.IsPartOf {
		p.mayRestrict = true
		p.mayOpen = f.Opens || p.Property == edm.IsPartOf
		ready.forRules = r.forRules(f.Predicate)
	}
	if p.isAddress && p.takesFirst {
		unshown := r.onAggregation(edmgraph.Unshown(f.Predicate)).property
		r.properties[ready.property].unshown = unshown
	}
	return ready
}

// forRules returns the number of the property under which only rules see the restricting values of a predicate.
func (r *reader) forRules(predicate string) int {
	predicate, _ = rdf.CutUnpublished(predicate)
	number := r.propertyNumber(rdf.Unpublished(predicate))
	r.properties[number].mayRestrict = true
	return number
}

// addValues fills a field's template once for each value of its first column. If any of its
// cells is empty, it publishes nothing, but the rules still get what is left of one that may restrict.
func (r *rowReader) addValues(e *entry, f *field) {
	p := &r.properties[f.property]
	read := r.cell
	if p.Broad() == dcIdentifier {
		read = r.identifier
	} else if p.mayRestrict {
		read = r.guardedCell
	}
	first := read(e.row, f.headings[0])
	// Another row of the same record may be ticked, and must not speak for this one.
	if first == "" && f.Gated && r.table != r.main && f.guard.kind == saysOpen {
		r.addForRules(e, f, blank)
	}
	splits := f.Split != "" && (p.Broad() != edm.RightsText || isListOfStatements(first, f.Split))
	isFirst := true
	for more := first != "" || p.mayRestrict; more; {
		part := first
		more = false
		if splits {
			part, first, more = cutValue(first, f.Split)
		} else if p.isAddress {
			part, first, more = cutAddress(first)
		}
		part = strings.TrimSpace(part)
		r.cells = append(r.cells[:0], f.pick(part))
		for _, heading := range f.headings[1:] {
			r.cells = append(r.cells, read(e.row, heading))
		}
		if isAmong(r.cells[0], f.Empty) {
			continue
		}
		if slices.ContainsFunc(r.cells, r.isEmpty) {
			if r.cells[0] == "" && !f.Gated && !isAmong(part, f.Empty) { // Under a gate, any other text in the column would hold its row.
				r.cells[0] = part
			}
			if p.mayRestrict && slices.ContainsFunc(r.cells, func(cell string) bool { return cell != "" && !isAmong(cell, r.nothing) }) {
				e.values = append(e.values, value{property: f.forRules, text: strings.TrimSpace(f.fill(r.cells)), column: f.guard})
			}
			continue
		}

		v := value{property: f.property, language: f.Language, column: f.guard}
		switch {
		case p.isAddress:
			v.text = f.address(r.cells, r.table.Base)
			v.isLink = edm.IsHTTP(v.text) || isIRI(v.text) || strings.HasPrefix(v.text, "file:")
		case p.isDate:
			written := f.fill(r.cells)
			date, _, unclear := isoDate(written, r.table.Dates)
			if unclear {
				r.tally.Add(e.sheet.origin(e.row.number), report.UnclearDate.Of(p.String(), written))
			}
			v.text = date
		case p.Property == edm.Type:
			v.text = f.fill(r.cells)
			if names := namedTypes(v.text); names != nil {
				v.text = names[0]
				r.addForRules(e, f, names[1:]...)
			}
		case f.Gated && f.guard.kind == saysToWhom && rights.IsOpenMarking(part):
			v.text = f.fill(r.cells) + mayNotSeeIt
		default:
			v.text = f.fill(r.cells)
			v.isLink = !p.isUnpublished && p.Range().Link && isIRI(v.text)
		}
		e.values = append(e.values, v)

		if p.takesFirst && !isFirst {
			r.addForRules(e, f, v.text)
		}
		isFirst = false
		if p.mayRestrict && !f.Opens && !p.isOnRights && strings.Contains(v.text, "\n") {
			r.addForRules(e, f, strings.Split(v.text, "\n")...)
		}
	}
}

// addForRules gives the rules some further values that a cell may stand for. They can restrict, and grant nothing.
func (r *rowReader) addForRules(e *entry, f *field, texts ...string) {
	p := &r.properties[f.property]
	if !p.mayRestrict {
		return
	}
	for _, text := range texts {
		if !f.Gated { // A gate holds what it does not list, and so needs the value as it is.
			text = p.asRestriction(text)
		}
		e.values = append(e.values, value{property: f.forRules, text: text, column: f.guard})
	}
}

// mayNotSeeIt ends a word such as "Public" under a heading such as "Hide from". Like [edmgraph.InClosedRow], it keeps the word from opening.
const mayNotSeeIt = "; may not see it"

// cutValue is [strings.Cut], but passes over the semicolon that ends an entity such as &amp;.
func cutValue(cell, separator string) (first, rest string, found bool) {
	for {
		piece, after, found := strings.Cut(cell, separator)
		entity := piece[max(strings.LastIndexByte(piece, '&'), 0):]
		if !found || separator != ";" || !strings.HasPrefix(entity, "&") || strings.HasSuffix(html.UnescapeString(entity+";"), ";") {
			return first + piece, after, found
		}
		first += piece + separator
		cell = after
	}
}

var nextAddress = regexp.MustCompile(`[,;|\s]+(https?://)`)

// cutAddress cuts the first from a cell that lists several web addresses. One in a query is part of that.
func cutAddress(cell string) (first, rest string, found bool) {
	if strings.Count(cell, "://") < 2 {
		return cell, "", false
	}
	at := nextAddress.FindStringSubmatchIndex(cell)
	if at == nil || strings.Count(cell[:at[0]], "://") != 1 {
		return cell, "", false
	}
	return cell[:at[0]], cell[at[2]:], true
}

// isListOfStatements reports whether a cell about rights may be split. A licence that words
// qualify, as in "CC BY 4.0; text only", would allow more without them. Only a program writes ||.
func isListOfStatements(cell, separator string) bool {
	isWords := func(piece string) bool {
		piece = strings.TrimSpace(piece)
		return piece != "" && !isIRI(piece) && rights.Recognise(piece) == ""
	}
	return separator == "||" || !slices.ContainsFunc(strings.Split(cell, separator), isWords)
}

var dcIdentifier = edm.Named("dc:identifier")

// pick returns what the field's pattern takes of a value.
func (f *field) pick(text string) string {
	if f.Match == nil {
		return text
	}
	groups := f.Match.FindStringSubmatch(text)
	switch len(groups) {
	case 0:
		return ""
	case 1:
		return text
	}
	return strings.TrimSpace(groups[1])
}
