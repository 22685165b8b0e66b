package table

import (
	"slices"
	"strings"

	"oaisnap/pkg/edm"
	"oaisnap/pkg/edm/rights"
	"oaisnap/pkg/source/edmgraph"
)

// An added row with a file speaks of the rights of that file, and not only of its record's.

// claim is what some values say of rights. A later one outweighs an earlier one.
type claim uint8

const (
	noClaim   claim = iota
	credit          // It only names somebody, who may or may not allow a use.
	terms           // Any other words may limit it.
	statement       // It is a known one.
)

// markFileRights writes a row's values on rights on its files too, which then keep a statement that is stricter than their record's.
// It returns what the row claims of its files.
func (r *reader) markFileRights(e *entry) claim {
	if !slices.ContainsFunc(e.values, r.isFile) {
		return noClaim
	}
	said := r.claimOfFileRow(e.values)
	for _, file := range e.values {
		if !r.isFile(file) {
			continue
		}
		for _, v := range e.values {
			if r.properties[v.property].isOnRights {
				onFile := r.forRules(rightsText)
				r.out.writeEvidence(e.sheet, file.text, &r.properties[onFile].predicate, v.text)
			}
		}
		mayBeIcon := r.properties[file.property].Property == edm.Thumbnail
		if said > r.inWords[file.text] && said != statement && !e.isClosed && !mayBeIcon {
			r.inWords[strings.Clone(file.text)] = said
		}
	}
	return said
}

// claimOf returns the strongest among some values.
func (r *reader) claimOf(values []value) (strongest claim) {
	for _, v := range values {
		switch p := &r.properties[v.property]; {
		case !p.isOnRights && !p.isLicence:
		case r.isKnownStatement(v):
			return statement
		case rights.IsOpenMarking(v.text) || known().ClaimsNothing.fits(v.text):
		case !p.isLicence && isCredit(v):
			strongest = max(strongest, credit)
		default:
			strongest = terms
		}
	}
	return strongest
}

// claimOfFileRow goes by the licence, if the row has one. A work in the public domain may have a photograph that is not.
func (r *reader) claimOfFileRow(values []value) claim {
	licences := slices.DeleteFunc(slices.Clone(values), func(v value) bool {
		return !v.column.isLicence && r.properties[v.property].Property != edm.Licence
	})
	if said := r.claimOf(licences); said != noClaim {
		return said
	}
	return r.claimOf(values)
}

// isCredit reports whether a value only names somebody, and either it or its heading says so.
func isCredit(v value) bool {
	k := known()
	saysSo := v.column.namesHolder || k.StartsACredit.fits(v.text)
	return saysSo && !v.column.isLicence && k.Names.fits(v.text) && !k.LimitsUse.fits(v.text) && !k.isAnswer(v.text)
}

// isKnownStatement reports whether a value is one, or becomes one by the rewrites that apply to every record.
func (r *reader) isKnownStatement(v value) bool { return r.becomesStatement(v, false) }

// mayBeKnownStatement counts those with a condition, and those of feeds, too.
func (r *reader) mayBeKnownStatement(v value) bool { return r.becomesStatement(v, true) }

func (r *reader) becomesStatement(v value, byAll bool) bool {
	if !r.properties[v.property].isOnRights {
		return false
	}
	if rights.Recognise(v.text) != "" {
		return true
	}
	if r.main.Rewrite == nil {
		return false
	}
	rewritten := r.main.Rewrite(r.properties[v.property].publishedAs(), v.text, byAll)
	return rewritten != v.text && rights.Recognise(rewritten) != ""
}

// ownTerms stands for a file's words on rights where only a statement can compete. No record shows it.
const ownTerms = "urn:oaisnap:own-terms"

var rightsStatement = edm.Expand("edm:rights")

// withLimitsOfLicences keeps a licence from covering a file that has other terms. If the file has those in words, the record
// takes no licence. If it goes by its record's rights, an added file's licence yields as a profile's does.
func (r *reader) withLimitsOfLicences(values []value, additions []addition) []value {
	if len(additions) == 0 && len(r.inWords) == 0 {
		return values
	}
	var inWords claim // the strongest of any file, whichever row says it
	noteWords := func(row []value) {
		for _, v := range row {
			if r.isFile(v) {
				inWords = max(inWords, r.inWords[v.text])
			}
		}
	}
	noteWords(values)

	ofRecord := slices.Clip(values)
	anyStated := false
	anyGoesByRecord := slices.ContainsFunc(values, r.isFile)
	for _, a := range additions {
		switch {
		case a.isClosed:
		case !slices.ContainsFunc(a.values, r.isFile):
			ofRecord = append(ofRecord, a.values...)
		case a.ofFiles == statement:
			anyStated = true
		default:
			noteWords(a.values)
			inWords = max(inWords, a.ofFiles)
			anyGoesByRecord = true
		}
	}
	if !anyStated && inWords == noClaim {
		return values
	}
	said := r.claimOf(ofRecord)
	isRecordStated := said == statement
	if anyGoesByRecord && !isRecordStated {
		inWords = max(inWords, said)
	}
	// Only the statement of the record's own row answers a credit.
	anyInWords := inWords == terms || inWords == credit && r.claimOf(values) != statement

	competes := func(v value) bool { return r.properties[v.property].Property == edm.Rights && r.isKnownStatement(v) }
	switch {
	case anyInWords && (anyStated || isRecordStated || slices.ContainsFunc(ofRecord, r.mayBeKnownStatement)):
		return append(values, value{property: r.forRules(rightsStatement), text: ownTerms, isLink: true})
	case anyStated && (anyGoesByRecord || isRecordStated) && !slices.ContainsFunc(ofRecord, competes):
		return append(values, r.onAggregation(edmgraph.RightsOnFiles))
	}
	return values
}
