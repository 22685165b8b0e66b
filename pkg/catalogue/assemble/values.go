package assemble

import (
	"slices"
	"strings"

	"oaisnap/internal/xmltext"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/edm/rights"
	"oaisnap/pkg/report"
	"oaisnap/pkg/source/edmgraph"
	"oaisnap/pkg/source/graph"
	"oaisnap/pkg/source/rdf"
)

// origin says who made a value. The data says of each value whether it is a link,
// but one that the rules made is a link if it looks like one and may be one.
type origin int

const (
	fromData origin = iota
	fromRules
)

// maxLicences bounds the links whose canonical form an assembler remembers.
const maxLicences = 1000

// maxNonFiling is the most that the one digit of a MARC indicator can say.
const maxNonFiling = 9

var rdfNil = edm.Expand("rdf:nil")

// incidentalDates are published as dc:date, but are no dates of the object itself.
var incidentalDates = edm.AllNamed("dcterms:available dcterms:dateAccepted dcterms:dateSubmitted dcterms:valid")

// addStatement adds a statement's value under a property.
func (b *resourceBuilder) addStatement(p edm.Property, st *graph.Statement) {
	b.stated = b.assembler.graph.Property(st)
	if b.assembler.standsForValues(p, st) {
		b.addHeld(p, st.Name())
	} else {
		b.addTerm(p, st)
	}
	b.stated = 0
}

// addTerm adds a statement's literal or IRI.
func (b *resourceBuilder) addTerm(p edm.Property, st *graph.Statement) {
	switch {
	case st.Kind == rdf.Literal:
		b.addLiteral(p, st)
	case st.Value == "" || st.Value == rdfNil:
		b.note(report.Empty, p, st.Value)
	default:
		b.addValue(&edm.Value{Property: p, Text: st.Value, Source: st.Name(), Link: true}, fromData)
	}
}

func (b *resourceBuilder) addLiteral(p edm.Property, st *graph.Statement) {
	plain, clean, normal := st.Value, st.Value, st.Value
	if st.Datatype != "" || !edm.IsTidy(st.Value) {
		plain = edmgraph.WithoutMarkup(st)
		clean = edm.CleanText(plain)
		normal = edm.NormalText(clean)
	}
	v := edm.Value{Property: p, Text: normal, Source: clean, Lang: edmgraph.Language(st), Datatype: st.Datatype}
	if edm.IsEmpty(v.Text) {
		b.note(report.Empty, p, v.Text)
		return
	}
	if plain != st.Value && edmgraph.IsNumber(st.Datatype) {
		b.note(report.Normalised, p, st.Value)
	} else if plain != st.Value {
		b.note(report.Markup, p, st.Value)
	}
	if v.Text != plain {
		b.note(report.Characters, p, st.Value)
		if marked := edm.NonFiling(clean); p == edm.Title && marked <= maxNonFiling {
			v.NonFiling = uint8(marked)
		}
	}
	if edmgraph.IsMarkup(v.Datatype) {
		v.Datatype = ""
	}
	b.addValue(&v, fromData)
}

// addValue rewrites a value and fits it to its property. All values come this way.
func (b *resourceBuilder) addValue(v *edm.Value, from origin) {
	a := b.assembler
	p := v.Property
	holds := p.Range()
	if a.mapping.bars(p) {
		a.note(report.Dropped, nil, p.String(), "")
		return
	}
	if v.Source == "" {
		v.Source = v.Text
	}
	if b.leavesOutWithheld(p, v.Source) {
		return
	}
	if !v.Link && b.addPieces(v, from) {
		return
	}
	if text, changed := b.rewrite(v); changed {
		v.Text = edm.CleanText(text)
		v.NonFiling = 0
		from = fromRules
		if v.Text == "" {
			a.note(report.Dropped, nil, p.String(), "")
			return
		}
		if b.leavesOutWithheld(p, v.Text) {
			return
		}
	}
	if isLocalFile(v.Text, v.Link) {
		b.addInPlaceOfFile(v)
		return
	}
	// As a statement of rights, "Public" would read like "public domain". A link, such as
	// OpenAIRE's for open access, says what it means.
	if p == edm.RightsText && b.stated == edm.AccessRights && !edm.LooksLikeIRI(v.Text) && rights.IsOpenMarking(v.Text) {
		b.note(report.OpenMarking, b.stated, v.Text)
		return
	}
	switch {
	case from == fromRules:
		v.Link = holds.Link && (edm.LooksLikeIRI(v.Text) || v.Link && !holds.Text)
	case v.Link && !holds.Link, !v.Link && !holds.Text && edm.LooksLikeIRI(v.Text):
		b.note(report.Retyped, p, v.Text)
		v.Link = !v.Link
	}
	if p == edm.Date && slices.Contains(incidentalDates, b.stated) {
		v.ListOrder = edm.Incidental
	}
	if v.Link {
		b.fitLink(v)
	} else if !b.fitText(v) {
		if p == edm.Rights {
			b.noteInWords(v.Text)
		}
		b.overflow(*v, report.BadValue)
		return
	}
	b.values = append(b.values, *v)
}

func (b *resourceBuilder) rewrite(v *edm.Value) (text string, changed bool) {
	a := b.assembler
	if rule := a.rules.imageRule(b.class, v); rule != nil {
		return rule.Image.Apply(v.Text)
	}
	return a.mapping.rewrite(v.Property, v.Text, v.Link || !v.Property.Range().Text)
}

// fitLink gives a link the form in which it is published.
func (b *resourceBuilder) fitLink(v *edm.Value) {
	link := v.Text
	switch v.Property {
	case edm.Rights, edm.RightsText, edm.InheritFrom:
		link = b.assembler.canonicalLicence(link)
	}
	link = xmltext.URI(link)
	if link != v.Text {
		b.note(report.Normalised, v.Property, v.Text)
	}
	v.Text = link
	v.Lang = ""
	v.Datatype = ""
}

// canonicalLicence is edm.CanonicalLicence with a memory, for a catalogue has only a few.
func (a *Assembler) canonicalLicence(link string) string {
	canonical, known := a.licences[link]
	if known {
		return canonical
	}
	link = strings.Clone(link)
	canonical = edm.CanonicalLicence(link)
	if len(a.licences) < maxLicences {
		a.licences[link] = canonical
	}
	return canonical
}

// fitText gives a text the form in which it is published, and reports whether its
// property can hold it.
func (b *resourceBuilder) fitText(v *edm.Value) bool {
	holds := v.Property.Range()
	if !holds.Text {
		return false
	}
	if holds.OneLine {
		if text := edm.OnOneLine(v.Text); text != v.Text {
			b.note(report.Characters, v.Property, v.Text)
			v.Text = text
		}
	}
	if holds.Canonical != nil {
		text := holds.Canonical(v.Text)
		if text == "" {
			return false
		}
		if text != v.Text {
			b.note(report.Normalised, v.Property, v.Text)
		}
		v.Text = text
	}
	if v.Lang == "" && v.Datatype == "" && holds.Lang {
		v.Lang = b.assembler.mapping.languageOf(v.Property, v.Text)
	} else if written := v.Lang; written != "" {
		v.Lang = edm.LanguageTag(written)
		if v.Lang == "" || !holds.Lang {
			b.note(report.Qualifier, v.Property, "@"+written)
			v.Lang = ""
		}
	}
	if v.Datatype != "" && holds.Datatype && !isLocalFile(v.Datatype, true) {
		v.Datatype = xmltext.URI(v.Datatype)
	} else {
		if v.Datatype != "" && holds.Lang {
			b.note(report.Qualifier, v.Property, "^^"+edm.Compact(v.Datatype))
		}
		v.Datatype = holds.FixedDatatype
	}
	v.Source = ""
	return true
}

// overflow moves a value that its property cannot take to one that can. If there is
// none, the value is left out as a problem of the given kind.
func (b *resourceBuilder) overflow(v edm.Value, otherwise *report.Kind) {
	to := v.Property.Overflow()
	if !b.class.Has(to) || !v.Link && !to.Range().Text {
		b.note(otherwise, v.Property, v.Text)
		return
	}
	if v.Property != edm.IsShownBy || v.ListOrder >= 0 { // A list of files says which is the main one, so nothing is amiss.
		b.note(report.Moved, v.Property, v.Text)
	}
	b.moveTo(to, v)
}

// moveTo adds a fitted value under another property.
func (b *resourceBuilder) moveTo(p edm.Property, v edm.Value) {
	if b.assembler.mapping.bars(p) || p == edm.HasView && b.assembler.graph.Drops(p) {
		b.assembler.note(report.Dropped, nil, p.String(), "")
		b.noteDropped(p, b.assembler.mapping.bars(p))
		return
	}
	v.Property = p
	if v.Link || b.fitText(&v) {
		b.values = append(b.values, v)
	}
}
