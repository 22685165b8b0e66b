package assemble

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"oaisnap/internal/xmltext"
	"oaisnap/pkg/catalogue"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/edm/rights"
	"oaisnap/pkg/report"
	"oaisnap/pkg/source/edmgraph"
)

// A feed's mapping makes another record of a finished one. It takes only values that the main
// mapping publishes, so it cannot bring back what was dropped or withheld.

// FeedRules are a feed's own mapping.
type FeedRules struct {
	Rules
	Feed string
	Drop []string // the IRIs of the properties that every record loses; a default may stand in
}

// DropInFeed returns the name under which a property is restricted in one feed alone. No
// predicate has that name, so the main record keeps the property.
func DropInFeed(iri, feed string) string { return edm.Compact(iri) + inFeed + feed }

const inFeed = " in the feed "

// owns reports whether a restricted name is of this feed, or of the main mapping if that is nil.
func (r *FeedRules) owns(name string) bool {
	if r == nil {
		return !strings.Contains(name, inFeed)
	}
	return r.Among([]string{name}) != nil
}

// Among returns the IRIs of the properties that some restricted names drop in this feed.
func (r *FeedRules) Among(names []string) (iris []string) {
	for _, name := range names {
		if property, isOfFeed := strings.CutSuffix(name, DropInFeed("", r.Feed)); isOfFeed {
			iris = append(iris, edm.Expand(property))
		}
	}
	return iris
}

// refitting is the work on one record for one feed.
type refitting struct {
	*Assembler
	from, to    *edm.Record
	main        *mapping
	mainLeftOut map[uint64]bool
	// renamed has, for each link that stays, what it now leads to, by what it led to before.
	renamed    map[linkEnd]string
	lost       map[string]bool // the values that are dropped
	movesFiles bool            // A rewrite may have parted a file from its statement.
	// droppedMainFiles has them as the data does, since all but one have become views.
	droppedMainFiles map[string]bool
}

// linkEnd is the IRI of a file, if the link is one of webProperties, or else of anything else.
type linkEnd struct {
	iri    string
	isFile bool
}

// Refit returns the record that [Assembler.Record] made last, as a feed has it. The rights are
// zero if the feed gives it no statement. The record is valid as long as the main one.
func (a *Assembler) Refit(rules *FeedRules) (*edm.Record, Rights) {
	from := a.record
	f := refitting{Assembler: a, from: &from, main: a.mapping, mainLeftOut: a.leftOut}

	// The assembler works under the feed's rules, and is then left as it was.
	mainProblems := a.problems
	mainDropped := a.droppedForRights
	a.use(a.mappingIn(rules, a.object.Thing, mainDropped...))
	a.rules = &rules.Rules
	a.feed = rules
	a.droppedForRights = slices.Clone(mainDropped)
	a.leftOut = maps.Clone(a.leftOut)
	defer func() {
		a.use(f.main)
		a.rules = a.shared.rules
		a.feed = nil
		a.problems = mainProblems
		a.leftOut = f.mainLeftOut
		a.droppedForRights = mainDropped
		a.record = from
	}()

	a.dropForRights(&from)
	settled, anyHeld := f.refit()
	// The feed may give the record another statement.
	isAnyDropNew := a.settleDrops(&from, f.to)
	isAnyFileGuarded := a.leaveOutGuardedDropped(f.to, a.mapping.undefaulted.Bars, f.main)
	losesManifests := a.hasLoneStricterView(f.to)
	if losesManifests {
		a.leaveOutManifests(from.Resources)
	}
	if anyHeld || isAnyDropNew || isAnyFileGuarded || losesManifests {
		settled, _ = f.refit()
	}
	return f.to, settled
}

// leaveOutDroppedFiles keeps the files that a drop with a condition takes from a record out of its other values too.
func (a *Assembler) leaveOutDroppedFiles(r *edm.Record) {
	for _, p := range fileProperties {
		if a.mapping.bars(p) {
			a.leaveOut(r.Aggregation.Get(p))
		}
	}
	a.leaveOut(a.filesInData(func(p *edmgraph.Predicate) bool { return p.Barred }))
}

// refit makes the feed's record, and returns its rights. It must be made again if any of its files turns out to be held.
func (f *refitting) refit() (settled Rights, anyHeld bool) {
	from := f.from
	f.leaveOutDroppedFiles(from)
	if len(f.leftOut) > len(f.mainLeftOut) {
		f.leaveOutManifests(from.Resources)
	}

	to := *from
	to.Resources = nil
	to.Aggregation = edm.Resource{}
	f.to = &to
	f.renamed = map[linkEnd]string{}
	f.lost = map[string]bool{}
	f.droppedMainFiles = map[string]bool{}
	if f.mapping.undefaulted.Bars(edm.IsShownBy) {
		for _, file := range f.filesInData(isMainFile) {
			f.droppedMainFiles[file.Source] = true
		}
		for _, view := range f.filesInData(isView) {
			delete(f.droppedMainFiles, view.Source)
		}
	}
	f.problems = nil
	f.record.Defaulted = slices.Clone(from.Defaulted)

	b := f.begin(from.Object())
	b.addDefaults()
	f.add(b, f.publishedAs(from.Object().IRI))
	settled = f.addAggregation()

	// What a link leads to goes with that link. Files come first, since they have links too.
	for _, isFile := range []bool{true, false} {
		for i := range from.Resources {
			r := &from.Resources[i]
			iri, isLinked := f.renamed[linkEnd{r.IRI, isFile}]
			isCore := r.Class == edm.ProvidedCHO || r.Class == edm.Aggregation
			isReplaced := r.Class == edm.License && iri != r.IRI && rights.Of(iri) != rights.Unknown
			if !isLinked || isCore || isReplaced || isFile != (r.Class == edm.WebResource) {
				continue
			}
			b := f.begin(r)
			if isEmptied := isFile && len(b.values) == 0 && len(r.Values) > 0; !isEmptied {
				f.add(b, iri)
			}
		}
	}
	anyHeld = f.settleFiles()
	f.leaveOutLooserLicences(&to, f.main)
	to.Resources = inSchemaOrder(to.Resources)
	f.addExtra()
	to.Defaulted = f.record.Defaulted
	sortProblems(f.problems)
	to.Problems = slices.Compact(f.problems)
	return settled, anyHeld
}

// publishedAs returns a resource's IRI after the rewrites that are for every link.
func (f *refitting) publishedAs(iri string) string {
	if rewritten := f.mapping.rewriteIRI(iri); rewritten != "" && !isLocalFile(rewritten, true) {
		return xmltext.URI(rewritten)
	}
	return iri
}

// begin returns a builder with a resource's values, dropped and rewritten but in their order.
func (f *refitting) begin(r *edm.Resource) *resourceBuilder {
	b := f.beginResource(r.Class)
	b.inList = true // The pieces of a text then stay in its place.
	for _, old := range r.Values {
		p := old.Property
		switch {
		case p == edm.AggregatedCHO, f.yieldsToDefault(p):
			continue
		case f.mapping.undefaulted.Bars(p), p == edm.HasView && f.droppedMainFiles[old.Source]:
			f.note(report.Dropped, nil, p.String(), "")
			f.lost[old.Text] = true
			continue
		case f.isLeftOut(old.Text) && b.leavesOutWithheld(p, old.Text):
			continue
		}
		start := len(b.values)
		old.Labels = f.labelsInFeed(&old)
		v := old
		b.addValue(&v, fromData)
		if f.loosens(&old, b.values[start:]) {
			b.note(report.RightsConflict, p, v.Text)
			b.values = append(b.values[:start], old)
		}

		if len(b.values) == start {
			f.lost[old.Text] = true
		}
		for i := start; i < len(b.values); i++ {
			now := &b.values[i]
			if !now.Link {
				now.Labels = nil
			} else if old.Link && (r.Class == edm.ProvidedCHO || r.Class == edm.Aggregation || r.Class == edm.WebResource) {
				f.rename(linkEnd{old.Text, r.Class == edm.Aggregation && slices.Contains(webProperties[:], p)}, now)
			}
		}
	}
	return b
}

// rename notes what a link now leads to. What is said of a file stays with that, though its address was the thumbnail's too.
func (f *refitting) rename(end linkEnd, now *edm.Value) {
	_, isKnown := f.renamed[end]
	isThumbnail := now.Property == edm.Thumbnail
	if !isThumbnail || !isKnown {
		f.renamed[end] = now.Text
	}
	if end.isFile && now.Text != end.iri && (!isThumbnail || isKnown) {
		f.movesFiles = true
	}
}

// yieldsToDefault reports whether a property has only the main default for all records, and
// the feed has one of its own. That never goes for rights.
func (f *refitting) yieldsToDefault(p edm.Property) bool {
	return p.Element() != edm.RightsText && slices.Contains(f.from.Defaulted, p) &&
		slices.ContainsFunc(f.main.defaults, func(d Default) bool { return d.Property == p && d.Condition == nil }) &&
		slices.ContainsFunc(f.mapping.defaults, func(d Default) bool { return d.Property == p })
}

// loosens reports whether a rights statement has been rewritten to a looser one, or to none,
// by a rule that does not name it. A pattern such as '.*' would also catch the statements that
// nobody had in mind.
func (f *refitting) loosens(old *edm.Value, now []edm.Value) bool {
	p := old.Property
	if !old.Link || p != edm.Rights && p != edm.InheritFrom && (p != edm.RightsText || rights.Of(old.Text) == rights.Unknown) {
		return false
	}
	isOneLink := len(now) == 1 && now[0].Property == p && now[0].Link
	if isOneLink && f.strictness(&now[0]) >= f.strictness(old) {
		return false
	}
	// To name a default says nothing of the record's own statement, which that has beaten.
	if isOneLink && p == edm.Rights && f.notes.Rights.Overrules && f.strictness(&now[0]) < f.overruled() {
		return true
	}

	// A statement's name is the last word before its version, as in NoC-US/1.0/ or by-nc/4.0/de/.
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && r != '-' }
	stem := old.Text
	if rights.Of(stem) != rights.Unknown {
		stem = stem[:strings.IndexAny(stem, "0123456789")]
	}
	words := strings.FieldsFunc(stem, isSeparator)
	return !slices.ContainsFunc(f.mapping.rewrites, func(rule catalogue.Rewrite) bool {
		fits := rule.Pattern.Matches(old.Text) && (len(rule.Properties) == 0 || slices.Contains(rule.Properties, p))
		return fits && len(words) > 0 && slices.Contains(strings.FieldsFunc(strings.ReplaceAll(rule.Match, `\`, ""), isSeparator), words[len(words)-1])
	})
}

// add finishes a resource. The values of each property keep their order.
func (f *refitting) add(b *resourceBuilder, iri string) edm.Resource {
	for {
		slices.SortStableFunc(b.values, func(x, y edm.Value) int { return b.class.Position(x.Property) - b.class.Position(y.Property) })
		surplus := b.trim(map[reading]bool{})
		if len(surplus) == 0 {
			break
		}
		for _, v := range surplus {
			b.overflow(v, report.TooMany)
		}
	}
	resource := edm.Resource{Class: b.class, IRI: iri, Values: slices.Clone(b.values)}
	if b.class == edm.ProvidedCHO || b.class == edm.Aggregation || !f.noteMissing(&resource) {
		f.to.Resources = append(f.to.Resources, resource)
	}
	return resource
}

// addAggregation returns the rights of its statement, if it has one.
func (f *refitting) addAggregation() (settled Rights) {
	old := f.from.Aggregation
	if old.Class == nil {
		stem, _, _ := strings.Cut(f.from.Object().IRI, "#")
		old = edm.Resource{Class: edm.Aggregation, IRI: stem + "#aggregation"}
	}
	// The data speaks of rights as it does to the main mapping, with all that is dropped.
	var said testimony
	if own := f.mapping; len(own.rights) > 0 {
		f.use(f.main)
		said = f.testimonyOfRecord(true)
		if own.hasOpenDefault {
			said = said.with(f.testimonyAround(old.Values, f.feed))
		}
		f.use(own)
	}

	b := f.begin(&old)
	if b.has(edm.Rights) {
		settled = f.rightsOfRewritten(b.values)
	} else if len(f.mapping.rights) > 0 {
		least := said.strictness
		if own := f.notes.Rights; !own.isUnanswered() && !own.ForFeeds {
			least = max(least, f.notes.Rights.Strictness)
		}
		if rule, v := b.chooseDefault(said); rule != nil && f.strictness(&v) >= least {
			b.values = append(b.values, v)
			b.noteDefault(edm.Rights, v.Text)
			settled = rule.rights(f.strictness(&v), 0)
		}
	}
	b.lostMainFile = b.lostMainFile || f.lacksMainFile
	b.lostThumbnail = b.lostThumbnail || f.lacksThumbnail
	b.addDefaults()
	if f.from.Aggregation.Class != nil || len(b.values) > 0 {
		b.values = append(b.values, edm.Value{Property: edm.AggregatedCHO, Text: f.to.Object().IRI, Link: true})
		f.to.Aggregation = f.add(b, f.publishedAs(old.IRI))
	}
	return settled
}

// addExtra keeps the values that only templates publish, but for those that repeat a dropped one.
func (f *refitting) addExtra() {
	f.to.Extra.Values = nil
	for _, v := range f.from.Extra.Values {
		isLost := f.lost[v.Text] && edm.LooksLikeIRI(v.Text) || f.isLeftOut(v.Text)
		if v.Link {
			v.Labels = f.labelsInFeed(&v)
			v.Text = cmp.Or(f.renamed[linkEnd{v.Text, true}], f.publishedAs(v.Text))
		}
		if !isLost && !slices.ContainsFunc(f.shared.fed[v.Property], f.mapping.undefaulted.Bars) {
			f.to.Extra.Values = append(f.to.Extra.Values, v)
		}
	}
}
