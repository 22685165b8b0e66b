package update

import (
	"context"
	"iter"
	"slices"
	"strings"

	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/catalogue/restrict"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/publish/previous"
	"oaisnap/pkg/report"
)

// A snapshot has no notes on the names of records that are simply published, since those would
// cost every build. So an update that may concern such a record searches the pages for it.

// suspect is a name that no record outside an update may show.
type suspect struct {
	index.Name
	cause  cause
	rights string // with hasRights, the key of the statement, which a record may show already
}

// cause says why a name is a suspect. A later one outweighs an earlier one.
type cause uint8

const (
	hasRights     cause = iota + 1 // The update gives it rights, and has no use for it.
	isListed                       // A restricted whole of the update lists it in words, and it may be a record.
	isNewWhole                     // The update's records name it as their whole, and it may be a record.
	hasChanged                     // Rules may now read something else of it.
	isNewlyHidden                  // It is kept back from tonight.
)

func (s *Shared) suspect(name index.Name, why suspect) {
	s.mu.Lock()
	defer s.mu.Unlock()
	why.Name = name
	why.Key = strings.Clone(name.Key)
	if why.cause > s.suspects[why.Key].cause {
		s.suspects[why.Key] = why
	}
}

// examine notes how one name of a thing in an update may concern other records.
func (s *Shared) examine(t index.Thing, name index.Name, isDropped bool) {
	c := s.catalogue
	isHidden := isDropped || c.Restrictions.Of(t) != restrict.Published
	isHeld := c.Restrictions.Of(t) == restrict.Held
	_, isNew := slices.BinarySearch(c.Restrictions.Newly, name.Key)
	place, isRecord := c.Place(t)
	switch {
	case isHidden && isNew:
		s.suspect(name, suspect{cause: isNewlyHidden})
	case isHeld && isRecord && (name.Kind == index.Alias || name.Kind == index.Page): // It may be held only for want of a whole that lists it.
		s.mu.Lock()
		defer s.mu.Unlock()
		s.reliers = append(s.reliers, strings.Clone(name.Key))
	case !isHidden && isRecord && name.Kind <= index.File:
		s.mu.Lock()
		defer s.mu.Unlock()
		key := strings.Clone(name.Key)
		s.shown[key] = c.Objects[place].Identifier
		s.owned[key] = s.owned[key] || name.Kind == index.Identity || name.Kind == index.File
	case !c.Index.IsObject(t) && name.Kind <= index.Alias && s.inherits:
		s.suspect(name, suspect{cause: hasChanged})
	}
}

// settleSuspects drops the suspects that the snapshot's notes clear.
func (in *inspection) settleSuspects() {
	for key, s := range in.suspects {
		now, before := in.meanings[key], in.before(key)
		isNewlyListed := slices.ContainsFunc(in.needs[key], func(whole string) bool {
			return in.meanings[whole].digest != 0 && !strings.Contains(in.known[needsNote+key], in.rest.Old.Root.Memory.Hash(whole))
		})
		isOwnFile := before.use == unnoted && in.owned[key]
		switch {
		case s.cause == isNewlyHidden, s.cause == isListed, s.cause == hasRights && before.use == unnoted:
		case s.cause == hasChanged && (isNewlyListed || now.digest != before.digest && !isOwnFile && now.use != ruled):
		default:
			delete(in.suspects, key)
		}
	}
}

// suspectNewWholes adds the wholes that the update only names, if a published record could restrict its parts.
// One can by a rule, or as a part of what was taken down.
func (in *inspection) suspectNewWholes() {
	if !in.inherits && in.known[takenDownNote] == "" {
		return
	}
	for key, now := range in.meanings {
		if now.use == ruled && !now.isDescribed && in.before(key).use == unnoted {
			in.suspect(index.Name{Key: key}, suspect{cause: isNewWhole})
		}
	}
}

// mayBeName tells links and names from prose, which is most of a record and slow to compare.
func mayBeName(v previous.Shown) bool {
	return namesWhole(v) || v.IsName() || v.IsTitle() || strings.Contains(v.Text, ":") && v.Element != "dc:description"
}

// namesWhole is true of dc:relation too, since oai_dc has only that.
func namesWhole(v previous.Shown) bool {
	return v.Element == "dcterms:isPartOf" || v.Element == "dc:relation"
}

// fits reports whether a value of a record that has a suspect's key means that suspect.
func (s suspect) fits(v previous.Shown) bool {
	switch {
	case s.cause == isListed:
		return v.IsName()
	case s.cause == isNewWhole:
		return v.IsName() || v.IsTitle()
	case s.Kind >= index.Title:
		return namesWhole(v)
	case v.IsName(): // Several records may have one call number or landing page.
		return s.Kind == index.Identity || s.Kind == index.File || v.Element == "ore:Aggregation"
	}
	return v.Element != "edm:WebResource" && !v.IsTitle()
}

// checkRest refuses an update if a record outside it shows one of its suspects.
func (in *inspection) checkRest(ctx context.Context) error {
	in.settleSuspects()
	in.suspectNewWholes()
	if len(in.suspects) == 0 {
		return nil
	}
	inUpdate := map[string]bool{}
	for _, o := range in.catalogue.Objects {
		inUpdate[o.Identifier] = true
	}
	for _, removal := range in.superseded {
		inUpdate[removal.Identifier] = true
	}

	type match struct{ key, record string }
	find := func(record string, values iter.Seq[previous.Shown]) (matches []match) {
		for v := range values {
			if !mayBeName(v) {
				continue
			}
			s, isSuspect := in.suspects[index.Key(v.Text)]
			if !isSuspect || inUpdate[record] || !s.fits(v) {
				continue
			}
			showsRights := func(v previous.Shown) bool { return index.Key(v.Text) == s.rights }
			if s.cause != hasRights || !slices.ContainsFunc(slices.Collect(values), showsRights) {
				matches = append(matches, match{key: s.Key, record: record})
			}
		}
		return matches
	}

	old := in.rest.Old
	for i, root := range old.Root.Repositories() {
		// A feed shows more than the main repository only if it alone has edm.
		if i > 0 && (root.FormatIndex("edm") < 0 || old.Root.FormatIndex("edm") >= 0) {
			continue
		}
		matches, err := previous.Search(ctx, old.Repository(root.FeedName), find)
		if err != nil {
			return err
		}
		matches = slices.Compact(matches)
		sharers := map[string]int{}
		for _, m := range matches {
			sharers[m.key]++
		}
		for _, m := range matches {
			const mostSharers = 3 // A thumbnail that more records have is a placeholder, which stays.
			switch s := in.suspects[m.key]; {
			case s.Property == edm.Thumbnail && sharers[m.key] > mostSharers:
			case s.cause == isNewWhole:
				return report.Refusef("%.200q is named as a whole and may be the record %.200s, which these dumps lack"+addOrBuild, m.key, m.record)
			default:
				return report.Refusef("these dumps may restrict %.200q, and they lack the record %.200s, which shows it"+buildOrWithdraw, m.key, m.record)
			}
		}
	}
	return nil
}
