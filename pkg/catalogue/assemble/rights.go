package assemble

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"oaisnap/internal/strictness"
	"oaisnap/pkg/catalogue"
	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/edm/rights"
	"oaisnap/pkg/edm/spelling"
	"oaisnap/pkg/report"
	"oaisnap/pkg/source/edmgraph"
)

// A record has one edm:rights. It is the first of these that there is:
//
//  1. the strictest that its aggregations have as that;
//  2. the strictest known statement elsewhere on the record, unless the default is stricter;
//  3. a default of the Closed group;
//  4. any other default, unless the record's files or wholes have a stricter statement, and
//     only if none of them speaks of rights in words that the default's rule does not name.
//
// What a profile gives as the first must also be the strictest known statement on the record.
// If it is only a file's licence, it must be no looser than the default either, nor than what its wholes say.
//
// Dropped and private values count too. They are not shown, so where one wins the record may get none.

// Rights is how strict a record's rights are, and where that comes from. Snapshots remember it.
type Rights struct {
	Strictness rights.Strictness
	Outranked  strictness.Set // the statements that could stand in if this one were lost
	Rank       uint8
	Source     uint16 // tells apart defaults, the conditions under which statements are rewritten, and the records of a thumbnail
	Overrules  bool   // It is a default that beats a looser statement, and has the rank of that.
	Files      uint8  // how many of its files have a statement of their own, as far as a snapshot counts
	ForFeeds   bool   // The record has no statement, and this only rules out a feed's default.
}

// The ranks. Snapshots store these numbers. A looser statement of a higher rank is news, and
// one of a lower rank has only surfaced.
const (
	ofDefault = 1 + iota
	ofDefaultForSome
	ofFileOrWhole // and words that nobody has answered
	ofRecord      // and a default that answers its words
	ofAggregation
)

// unanswered is the rights of a record that gets no statement, since its words rule the default out.
var unanswered = Rights{Strictness: rights.Unknown, Rank: ofFileOrWhole, Source: 1}

func (r Rights) isUnanswered() bool {
	return r.Rank == unanswered.Rank && r.Source == unanswered.Source
}

// strictness returns that of a link in edm:rights. A library's own licence is as strict
// as the statement that it inherits from.
func (a *Assembler) strictness(v *edm.Value) rights.Strictness {
	strictness := rights.Of(v.Text)
	if strictness != rights.Unknown {
		return strictness
	}
	var inherited rights.Strictness
	for _, link := range a.graph.Linked(a.follow(v).Statements, edm.InheritFrom) {
		inherited = max(inherited, rights.Of(a.canonicalLicence(link)))
	}
	return cmp.Or(inherited, strictness)
}

func isStatement(v edm.Value) bool { return v.Property == edm.Rights }

// noteInWords lets a text in edm:rights compete with the links there, if it names a known statement.
func (b *resourceBuilder) noteInWords(text string) {
	if link := b.assembler.recogniseText(text); link != "" {
		b.inWords = append(b.inWords, link)
	}
}

// keepStrictestRights leaves at most one edm:rights, and returns how strict it is. The
// others move to dc:rights.
func (b *resourceBuilder) keepStrictestRights() (kept Rights) {
	a := b.assembler
	first := slices.IndexFunc(b.values, isStatement)
	if first < 0 {
		return kept
	}
	for _, words := range b.inWords {
		if rights.Of(words) > a.strictness(&b.values[first]) {
			b.values = append(b.values, edm.Value{Property: edm.Rights, Text: words, Source: words, Link: true})
		}
	}
	if !slices.ContainsFunc(b.values[first+1:], isStatement) {
		return Rights{Strictness: a.strictness(&b.values[first])}
	}

	links := slices.DeleteFunc(slices.Clone(b.values), func(v edm.Value) bool { return !isStatement(v) })
	strictest := slices.MinFunc(links, func(x, y edm.Value) int {
		return cmp.Or(cmp.Compare(a.strictness(&y), a.strictness(&x)), compareValues(&x, &y))
	})
	kept.Strictness = a.strictness(&strictest)
	b.values = append(slices.DeleteFunc(b.values, isStatement), strictest)
	for _, v := range links {
		if v.Text != strictest.Text {
			kept.Outranked |= strictness.Below(kept.Strictness, a.strictness(&v))
			b.note(report.RightsConflict, edm.Rights, v.Text)
			b.moveTo(edm.RightsText, v)
		}
	}
	return kept
}

// settleRights gives an aggregation its edm:rights.
func (b *resourceBuilder) settleRights() Rights {
	settled := b.chooseRights()
	if i := slices.IndexFunc(b.values, isStatement); i >= 0 && len(b.assembler.mapping.rewrites) > 0 {
		return b.assembler.withRewrites(settled, b.values[i].Source)
	}
	return settled
}

// withRewrites adds what to remember of the rewrites that a statement went through, given it as it
// was written. A record is then held if it gets looser rights by losing a rewrite, or its condition.
func (a *Assembler) withRewrites(r Rights, written string) Rights {
	before := rights.Of(a.recogniseText(written))
	if before != rights.Unknown {
		r.Outranked |= strictness.Below(r.Strictness, before)
	}
	var conditions []string
	for _, rule := range a.mapping.rewrites {
		if rule.Condition == nil || !mayRewriteRights(rule) {
			continue
		}
		// A rewrite that loosens a known statement is a person's leave, and nothing rests on it.
		after, found := rule.Pattern.Apply(written)
		if !found || before == rights.Unknown || rights.Of(a.recogniseText(after)) >= before {
			conditions = append(conditions, rule.Condition.String())
		}
	}
	slices.Sort(conditions)
	for _, condition := range slices.Compact(conditions) {
		r.Source ^= uint16(xxh3.HashString(condition))
	}
	return r
}

func mayRewriteRights(rule catalogue.Rewrite) bool {
	return len(rule.Properties) == 0 || slices.Contains(rule.Properties, edm.Rights) || slices.Contains(rule.Properties, edm.RightsText)
}

// chooseRights is settleRights, but for what is remembered of rewrites.
func (b *resourceBuilder) chooseRights() Rights {
	a := b.assembler
	kept := b.keepStrictestRights()
	a.licenceYields = a.isWholeStricterThanLicence()
	if a.licenceYields {
		b.removeStatement()
	} else if kept.Strictness != 0 {
		return b.defendOwnRights(kept)
	}
	if a.mapping.bars(edm.Rights) {
		return Rights{}
	}

	own := a.testimonyOfRecord(len(a.mapping.rights) > 0)
	var around testimony
	if a.mapping.hasOpenDefault {
		around = a.testimonyAround(b.values, nil)
	}
	all := own.with(around)
	rule, fallback := b.chooseDefault(all)
	var least rights.Strictness
	if rule != nil {
		least = a.strictness(&fallback)
	}

	winner, rank := own, uint8(ofRecord)
	// What is around the record only ever stands in for a default that it rules out.
	isRuledOut := all.unanswered != "" && a.mapping.hasOpenDefault
	blocked := rule == nil && isRuledOut
	if own.strictness == 0 && (rule != nil && least < rights.Closed || blocked && around.strictness >= rights.Closed) {
		winner, rank = around, ofFileOrWhole
	}

	switch {
	case winner.strictness > 0 && winner.strictness >= least:
		// A statement that is not shown may still stand against a default, if it is one that all know.
		if !winner.unshown || len(a.mapping.rights) > 0 && winner.strictness != rights.Unknown {
			b.note(report.Moved, edm.Rights, winner.link)
			b.values = append(b.values, winner.value())
		}
		b.noteConflicts(winner.link)
		r := Rights{Strictness: winner.strictness, Outranked: winner.outranked | a.answersBelow(winner.strictness, all), Rank: rank}
		if wholes := a.wholesThatGive(winner.source); wholes != 0 {
			r.Rank, r.Source = ofFileOrWhole, wholes
		}
		return r
	case rule != nil:
		b.values = append(b.values, fallback)
		b.noteDefault(edm.Rights, fallback.Text)
		b.noteConflicts(fallback.Text)
		r := rule.rights(least, all.outranked|strictness.Below(least, all.strictness)|a.answersBelow(least, all))
		if isRuledOut || a.isExemptIn(a.rules, a.object.Thing) {
			r.Rank = max(r.Rank, unanswered.Rank) // It stands in for an open default, which is no news when it surfaces.
		}
		if winner.strictness > 0 {
			r.Overrules = true
			r.Rank = max(r.Rank, rank)
		}
		return r
	case blocked:
		for words := range strings.Lines(all.unanswered) {
			a.note(report.RightsUnanswered, nil, fmt.Sprintf("%.120q", strings.TrimSpace(words)), "")
		}
	case !a.isExemptIn(a.rules, a.object.Thing) && !a.licenceYields && !a.aggregationSays(edmgraph.RightsPassedOver):
		return Rights{}
	}
	r := unanswered
	r.Outranked = a.answersBelow(r.Strictness, all)
	return r
}

// answersBelow returns the looser defaults that name some of a record's words, whatever else they ask for.
// Such a default ranks as news, so it must be remembered where it loses.
func (a *Assembler) answersBelow(winner rights.Strictness, t testimony) (looser strictness.Set) {
	if t.said == "" {
		return looser
	}
	answers, isKnown := a.answers[t.said]
	if !isKnown {
		for _, d := range a.shared.rules.Defaults {
			if d.Property == edm.Rights && d.answers() != nil && d.applies(testimony{said: t.said}) {
				answers = append(answers, rights.Of(a.canonicalLicence(d.Value)))
			}
		}
	}
	if !isKnown && len(a.answers) < maxLicences {
		a.answers[t.said] = answers
	}
	return strictness.Below(winner, answers...)
}

func (a *Assembler) aggregationSays(evidence string) bool {
	return a.graph.Says(a.core.MainAggregation(), evidence)
}

// wholesThatGive returns a mark of the way by which a profile has handed a value down to the record, or zero if it has not.
func (a *Assembler) wholesThatGive(value string) uint16 {
	way := a.graph.Sources(a.core.Descriptions)[value]
	isOnTheWay := func(whole string) bool { return slices.Contains(way, whole) }
	if way == nil || !slices.ContainsFunc(a.graph.Linked(a.core.Object.Statements, edm.IsPartOf), isOnTheWay) {
		return 0
	}
	way = slices.DeleteFunc(way, index.IsLocal)
	slices.Sort(way)
	return uint16(xxh3.HashString(strings.Join(slices.Compact(way), " "))) | 2 // It is never the Source of unanswered.
}

// isExemptIn reports whether the unless of an open default keeps that from a record.
func (a *Assembler) isExemptIn(rules *Rules, t index.Thing) bool {
	return slices.ContainsFunc(rules.Defaults, func(d Default) bool {
		c := d.Condition
		return c != nil && c.Unless != nil && d.Property == edm.Rights && a.catalogue.Conditions.Passes(t, c.Unless) && d.isOpen()
	})
}

// defendOwnRights lets an aggregation's own statement stand, for it is the one that speaks of
// the files. It yields only to a stricter one on another aggregation, or to a private one.
// One that a profile has put there also yields to a stricter one where it was found.
func (b *resourceBuilder) defendOwnRights(kept Rights) Rights {
	a := b.assembler
	a.stated = a.stated[:0]
	kept.Rank = ofAggregation
	isOfFiles := a.aggregationSays(edmgraph.RightsOnFiles)

	var rival testimony
	if len(a.core.Aggregations) > 1 || a.hasPrivateRights {
		rival = a.testimonyOf(a.core.Aggregations[1:], true, func(p *edmgraph.Predicate) bool { return p.Property == edm.Rights })
		rival = rival.with(a.testimonyOf(slices.Collect(a.core.Nodes), false, isPrivateRights))
	}
	if isOfFiles || a.aggregationSays(edmgraph.RightsOnRecord) {
		rival = rival.with(a.testimonyOf(a.core.Descriptions, false, isRightsText))
	}
	if isOfFiles {
		kept.Rank = ofFileOrWhole
		rival = rival.with(a.testimonyOf(a.files(b.values), false, isRightsText))
	}
	if rival.strictness > kept.Strictness {
		b.removeStatement()
		if !rival.unshown {
			b.values = append(b.values, rival.value())
		}
		kept = Rights{Strictness: rival.strictness, Outranked: kept.Outranked | rival.outranked | strictness.Below(rival.strictness, kept.Strictness), Rank: kept.Rank}
	}
	if isOfFiles && len(a.mapping.rights) > 0 {
		kept = b.yieldToDefault(kept)
	}

	for _, v := range a.record.Object().Get(edm.RightsText) {
		if link := a.recognise(&v); link != "" && rights.Of(link) > kept.Strictness {
			b.note(report.RightsConflict, edm.Rights, link)
		}
	}
	return kept
}

// yieldToDefault puts the default in the place of a file's licence, if it is stricter.
func (b *resourceBuilder) yieldToDefault(kept Rights) Rights {
	a := b.assembler
	rule, fallback := b.chooseDefault(a.testimonyOfRecord(true))
	if rule == nil || a.strictness(&fallback) <= kept.Strictness {
		return kept
	}
	b.removeStatement()
	b.values = append(b.values, fallback)
	b.noteDefault(edm.Rights, fallback.Text)
	return rule.rights(a.strictness(&fallback), kept.Outranked|strictness.Below(a.strictness(&fallback), kept.Strictness))
}

// removeStatement takes out the edm:rights, which has lost to a stricter one.
func (b *resourceBuilder) removeStatement() {
	if i := slices.IndexFunc(b.values, isStatement); i >= 0 {
		b.note(report.RightsConflict, edm.Rights, b.values[i].Text)
		b.values = slices.Delete(b.values, i, i+1)
	}
}

// noteConflicts counts the record's shown statements that have lost to another.
func (b *resourceBuilder) noteConflicts(winner string) {
	for _, link := range b.assembler.stated {
		if link != winner {
			b.note(report.RightsConflict, edm.Rights, link)
		}
	}
}

// chooseDefault returns the first default of edm:rights that applies, given all that the data
// says of rights, and its link. It returns nil if none does.
func (b *resourceBuilder) chooseDefault(said testimony) (*Default, edm.Value) {
	a := b.assembler
	rule := a.mapping.defaultFor(said)
	if rule == nil {
		return nil, edm.Value{}
	}

	// A default that is rewritten to words goes to dc:rights, as any other value would.
	last := len(b.values)
	b.addValue(&edm.Value{Property: edm.Rights, Text: a.fillIn(rule.Value)}, fromRules)
	if len(b.values) == last || b.values[last].Property != edm.Rights {
		return nil, edm.Value{}
	}
	return rule, b.cutFrom(last)[0]
}

// defaultFor returns the first default of edm:rights that applies to a testimony, or nil.
func (m *mapping) defaultFor(said testimony) *Default {
	said = testimony{said: said.said, unanswered: said.unanswered}
	chosen, known := m.chosenRights[said]
	if !known {
		chosen = slices.IndexFunc(m.rights, func(d Default) bool { return d.applies(said) })
	}
	if !known && len(m.chosenRights) < maxLicences {
		m.chosenRights[said] = chosen
	}
	if chosen < 0 {
		return nil
	}
	return &m.rights[chosen]
}

// applies reports whether a default of edm:rights may speak for a record. One that names words
// needs one of them, and an open one needs all words to be among those that it names. They
// may stand under any key of its when, as they do if it tests a table's column on rights.
func (d *Default) applies(t testimony) bool {
	answers := d.answers()
	isAnswered := func(words string) bool {
		return slices.Contains(answers, index.AnyText) || slices.Contains(answers, spelling.Words(words))
	}
	callsItUp := func(line string) bool {
		words, isOfClosedRow := strings.CutSuffix(line, closedLineEnd)
		return isAnswered(words) && (!isOfClosedRow || !d.isOpen())
	}
	if answers != nil && !slices.ContainsFunc(slices.Collect(strings.Lines(t.said)), callsItUp) {
		return false
	}
	isUnanswered := func(words string) bool { return !isAnswered(words) && !d.Condition.AsksFor(words) }
	return !d.isOpen() || !slices.ContainsFunc(slices.Collect(strings.Lines(t.unanswered)), isUnanswered)
}

// answers returns the words on rights that a default names.
func (d *Default) answers() []string {
	if d.Condition == nil {
		return nil
	}
	return d.Condition.Answers
}

// isOpen reports whether a default of edm:rights grants anything.
func (d Default) isOpen() bool {
	return d.Property == edm.Rights && rights.Of(edm.CanonicalLicence(d.Value)) < rights.Closed
}

// HasOpenDefault reports whether any default of edm:rights grants anything.
func (r *Rules) HasOpenDefault() bool {
	return slices.ContainsFunc(r.Defaults, Default.isOpen) || slices.ContainsFunc(r.Feeds, (*FeedRules).HasOpenDefault)
}

// rights returns what to remember of a record that takes a default, given the strictness of that and its own looser statements.
func (d *Default) rights(given rights.Strictness, own strictness.Set) Rights {
	r := Rights{Strictness: given, Outranked: own, Rank: ofDefault}
	if given == rights.Unknown {
		r.Strictness = rights.Loosest // A default that nobody knows may allow anything.
	}
	if c := d.Condition; c != nil {
		r.Source = uint16(xxh3.HashString(c.String())) | 1<<15
		if c.Answers != nil {
			r.Rank = ofRecord
		} else if c.When != nil {
			r.Rank = ofDefaultForSome
		}
	}
	return r
}
