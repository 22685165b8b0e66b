package update

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"strings"

	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/publish/plan"
	"oaisnap/pkg/report"
)

// inspection compares what an update shares with what the snapshot knows.
type inspection struct {
	*Shared
	rest       *Rest
	superseded []plan.Removal
	known      map[string]string // the snapshot's notes, on all names that matter here
	hashes     map[string]bool   // of the keys that are present, once they are needed
}

// Check refuses an update that only a whole build could get right. Otherwise it returns the
// changes to the snapshot's notes on shared things. It takes what [Rest.Superseded] gave.
func (r *Rest) Check(ctx context.Context, shared *Shared, superseded []plan.Removal) (notes map[string]string, err error) {
	names := slices.AppendSeq(slices.Clone(shared.catalogue.Restrictions.Newly), maps.Keys(shared.meanings))
	names = append(append(names, takenDownNote, wholeTakenDownNote), shared.wholeNotes...)
	for iri := range shared.missing {
		names = append(names, index.Key(iri))
	}
	for _, key := range shared.needy() {
		names = append(names, needsNote+key)
	}
	in := inspection{Shared: shared, rest: r, superseded: superseded}
	in.known, err = r.Old.Resources(ctx, names)
	if err != nil {
		return nil, err
	}
	for _, check := range []func(context.Context) error{in.checkTakedowns, in.checkLinks, in.checkNeeds, in.checkNewly, in.checkMeanings, in.checkRest, in.checkUnusedRights} {
		if err := check(ctx); err != nil {
			return nil, err
		}
	}
	return in.changedNotes(), nil
}

// needy returns the keys that need something tonight, or may have before.
func (s *Shared) needy() []string {
	return slices.Concat(s.relied(), slices.Collect(maps.Keys(s.needs)))
}

// relied returns the keys of the published records and of the wholes that may restrict them, sorted.
func (s *Shared) relied() []string {
	return slices.Sorted(slices.Values(slices.AppendSeq(slices.Clone(s.reliers), maps.Keys(s.shown))))
}

// before returns what a name meant in the snapshot.
func (in *inspection) before(key string) meaning { return parseMeaning(in.known[key]) }

const (
	addOrBuild      = "\nNothing was published. Add the dump that describes it, or run a whole build"
	buildOrWithdraw = "\nNothing was published. Run a whole build. To take records down at once, use oaisnap withdraw"
)

// checkLinks refuses a link that would lose a label, a title or a restriction.
func (in *inspection) checkLinks(ctx context.Context) error {
	absent := slices.DeleteFunc(slices.Sorted(maps.Keys(in.missing)), func(iri string) bool {
		return in.present[index.Key(iri)] || in.meanings[index.Key(iri)].isDescribed
	})
	live, err := in.rest.Old.LiveByIRI(ctx, absent)
	if err != nil {
		return err
	}
	for _, iri := range absent {
		if in.before(index.Key(iri)).isDescribed || live[iri] != "" {
			record := cmp.Or(in.missing[iri], "a record or its whole")
			return report.Refusef("%.200s links to <%.200s>, which the catalogue describes and these dumps lack"+addOrBuild, record, iri)
		}
	}
	return nil
}

// absentNeeds returns the hashes of the things that a name needed, and that the update lacks.
func (in *inspection) absentNeeds(key string) []string {
	needs := strings.Fields(in.known[needsNote+key])
	if len(needs) > 0 && in.hashes == nil {
		in.hashes = map[string]bool{}
		for key := range in.present {
			in.hashes[in.rest.Old.Root.Memory.Hash(key)] = true
		}
	}
	return slices.DeleteFunc(needs, func(hash string) bool { return in.hashes[hash] })
}

// checkNeeds refuses a record without the whole that lists it, or the record that keeps its file back.
func (in *inspection) checkNeeds(context.Context) error {
	for _, key := range in.relied() {
		if len(in.absentNeeds(key)) > 0 {
			return report.Refusef("a whole lists %.200s as its part, or another record keeps one of its files back, and these dumps lack that"+addOrBuild, cmp.Or(in.shown[key], key))
		}
	}
	return nil
}

// checkNewly refuses a new restriction on what other records are known to use.
func (in *inspection) checkNewly(context.Context) error {
	liveSets := map[string]bool{}
	for spec, isLive := range in.rest.LiveSets() {
		liveSets[index.SetKey(spec)] = isLive
	}
	for _, key := range in.catalogue.Restrictions.Newly {
		if in.before(key).use >= linked || liveSets[key] {
			return report.Refusef("%.200s becomes withheld or restricted, and other records link to it or are its parts"+buildOrWithdraw, key)
		}
	}
	return nil
}

// checkMeanings refuses a whole or a term that does not mean what it did, be it for the
// update's records or for others.
func (in *inspection) checkMeanings(context.Context) error {
	for _, key := range slices.Sorted(maps.Keys(in.meanings)) {
		now, before := in.meanings[key], in.before(key)
		isRuled := max(now.use, before.use) == ruled || before.use == foretold && in.shown[key] != ""
		if before.use != unnoted && isRuled && now.digest != before.digest {
			return report.Refusef("rules go by %.200q for some records, and these dumps do not say of it what the catalogue did\n"+
				"Nothing was published. Add the dumps that describe it or, if it has changed, run a whole build", strings.TrimPrefix(strings.TrimPrefix(key, termNote), leafNote))
		}
	}
	return nil
}

// checkUnusedRights refuses new rights for what may be a file that its record does not show.
// No search finds that record, and those rights would rule its default out.
func (in *inspection) checkUnusedRights(context.Context) error {
	for _, key := range slices.Sorted(slices.Values(in.unusedRights)) {
		if in.meanings[key].digest != in.before(key).digest {
			return report.Refusef("this update gives rights to %.200s, and has no record of it\n"+
				"Nothing was published. Add its record, or run a whole build", key)
		}
	}
	return nil
}

// unknownDigest is that of a name whose meaning has changed since the last whole build. Only
// the next can tell the new one, since other things may have the name too.
const unknownDigest = math.MaxUint64

// changedNotes forgets nothing that records outside the update may depend on.
func (in *inspection) changedNotes() map[string]string {
	notes := in.Notes(&in.rest.Old.Root.Memory)
	for key, m := range in.meanings {
		before := in.before(key)
		if before.use == unnoted {
			continue
		}
		if m.digest != before.digest {
			m.digest = unknownDigest
		}
		notes[key] = meaning{use: max(m.use, before.use), isDescribed: m.isDescribed || before.isDescribed, digest: m.digest}.String()
	}
	for _, key := range in.needy() {
		notes[needsNote+key] = needsOf(append(in.absentNeeds(key), strings.Fields(notes[needsNote+key])...))
	}
	maps.DeleteFunc(notes, func(name, note string) bool { return in.known[name] == note })
	return notes
}
