package nights_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	ct "oaisnap/internal/testing/catalogtest"
	"oaisnap/pkg/pipeline"
	"oaisnap/pkg/report"
	"oaisnap/pkg/snapshot"
)

// part returns a night with the pieces that have changed since another, and a random share of the rest.
func (a *archive) part(n, since night) night {
	n.pieces = maps.Clone(n.pieces)
	records, others := pick(a, 0, 2, 5, 9), pick(a, 0, 5, 9, 10, 10)
	for _, name := range slices.Sorted(maps.Keys(n.pieces)) {
		tenths := others
		if name >= fmt.Sprintf("main%03d", wholes) && strings.HasPrefix(name, "main") {
			tenths = records
		}
		if n.pieces[name] == since.pieces[name] && name != "always000" && a.random.IntN(10) >= tenths {
			delete(n.pieces, name)
		}
	}
	return n
}

// update reports whether a part was published, which it must be unless it is refused.
func (a *archive) update(part night) bool {
	a.Helper()
	err := a.build(part, pipeline.Options{Update: true})
	a.Logf("an update with %v: %v", slices.Sorted(maps.Keys(part.pieces)), err)
	if _, refused := errors.AsType[*report.Refusal](err); !refused {
		a.must(err)
	}
	return err == nil
}

func TestAnUpdateNeverShowsMoreThanAWholeBuild(t *testing.T) {
	var tried, published atomic.Int32
	t.Cleanup(func() {
		t.Logf("%d of %d updates were published", published.Load(), tried.Load())
		if published.Load() < tried.Load()/20 {
			t.Error("so few show nothing")
		}
	})
	eachArchive(t, 8, func(a *archive) {
		before := a.tonight("x.example")
		a.must(a.build(before, pipeline.Options{}))
		for range 6 {
			a.restrict()
			merged, start := a.tonight("x.example"), a.store
			a.store = ct.Clone(a, start)
			a.must(a.build(merged, pipeline.Options{}))
			next, allowed := a.store, a.exposed()
			for name, text := range merged.pieces {
				if text != before.pieces[name] {
					a.Logf("%s is now\n%s", name, text)
				}
			}

			for range 4 {
				a.store = ct.Clone(a, start)
				tried.Add(1)
				if !a.update(a.part(merged, before)) {
					continue
				}
				published.Add(1)
				for fact := range a.exposed() {
					if !allowed[fact] {
						a.Fatalf("after the update alone, %s\n%s\n%v", fact, a.settings, merged.pieces)
					}
				}
				next = a.store
			}
			a.store, before = next, merged
		}
	})
}

// isClosed reports whether a rule or a takedown covers a holding.
func (a *archive) isClosed(h *holding) bool {
	if h == nil {
		return false
	}
	isEmbargoed := h.status != "" && (h.status != ":term3" || a.terms[3] == "Embargoed")
	isStaffs := h.isRecord && strings.HasPrefix(h.set, "Staff")
	return h.marking == restricted || h.marking == byTerm || h.listed || h.withdrawn || isEmbargoed || isStaffs || a.isClosed(h.whole)
}

// markingOf returns a holding's own, or that of its nearest whole.
func markingOf(h *holding) string {
	if h.marking == "" && h.whole != nil && h.tie != byTitle {
		return markingOf(h.whole)
	}
	return h.marking
}

func isLicensed(h *holding) bool {
	return h != nil && (h.isRecord && h.set == "Licensed" || isLicensed(h.whole))
}

func isInCopyright(h *holding) bool { return h != nil && (h.rights || isInCopyright(h.whole)) }

// secrets returns the words that no file may have, and the facts that [archive.exposed] must not give.
func (a *archive) secrets() map[string]bool {
	secrets := map[string]bool{"staff0z": true}
	for i, marking := range a.agents {
		secrets[fmt.Sprintf("name%dz", i)] = marking == restricted
	}
	for _, h := range a.holdings {
		isHidden := a.isClosed(h) || markingOf(h) == unknown
		isDropped := a.rules["drop"] != "" && markingOf(h) == onSite
		isShared := slices.ContainsFunc(a.holdings, func(other *holding) bool { return other.shows == h })
		// A part that is marked open may give the title of a whole that is only held.
		secrets[h.word("title")] = a.isClosed(h)
		secrets[h.word("donor")] = true
		secrets[h.word("page")] = isHidden
		secrets[h.word("note")] = isHidden || isDropped
		secrets[h.word("scan")] = isHidden || isDropped || h.fileMarking == restricted
		secrets[h.word("caption")] = secrets[h.word("scan")]
		secrets[fmt.Sprint("/ has ", h.number)] = isHidden
		secrets[fmt.Sprint("/feeds/hub has ", h.number)] = isHidden || isLicensed(h)
		// The rights of a file count only while it is shown, which another record that has it may prevent.
		isShown := !secrets[h.word("scan")] && !isShared
		secrets[fmt.Sprint("/ gives ", h.number, " away")] = isInCopyright(h) || h.fileRights && isShown
	}
	return secrets
}

// keeps searches the files of the tree that are not among some older ones, and adds them to those.
func (a *archive) keeps(secrets, older map[string]bool) {
	a.Helper()
	for fact := range a.exposed() {
		if secrets[fact] {
			a.Fatalf("%s\n%s\n%v", fact, a.settings, a.pieces())
		}
	}
	for _, name := range ct.Names(a, a.store) {
		if older[name] && name != snapshot.RootName {
			continue
		}
		older[name] = true
		data := ct.Read(a, a.store, name)
		if plain, err := snapshot.Decompress(data); err == nil {
			data = plain
		}
		for _, word := range markerWord.FindAllString(name+string(data), -1) {
			if secrets[word] {
				a.Fatalf("%s has %s\n%s\n%v", name, word, a.settings, a.pieces())
			}
		}
	}
}

// spoil does to a night one of the things that go wrong, and says which.
func (a *archive) spoil(n *night) string {
	replace := func(old, with string) string {
		for name, text := range n.pieces {
			n.pieces[name] = strings.ReplaceAll(text, old, with)
		}
		return old + " became " + with
	}
	dump := pick(a, "main", "main00", "apart", "file", "term", "agent")
	switch a.random.IntN(10) {
	case 0, 1:
		var lost []string
		for _, name := range slices.Sorted(maps.Keys(n.pieces)) {
			for line := range strings.Lines(n.pieces[name]) {
				if strings.HasPrefix(name, dump) && a.random.IntN(5) == 0 {
					n.pieces[name] = strings.Replace(n.pieces[name], line, "", 1)
					lost = append(lost, line)
				}
			}
		}
		return fmt.Sprint("the dumps were cut by\n", lost)
	case 2, 3:
		maps.DeleteFunc(n.pieces, func(name, _ string) bool { return strings.HasPrefix(name, dump) })
		return dump + " was lost"
	case 4:
		return replace(pick(a, "Restricted", "On site", "Embargoed"), "By request")
	case 5:
		return replace(pick(a, "dcterms:accessRights", "fn:inCollection", "dcterms:isPartOf", "dc:rights"), ":renamed")
	case 6:
		return replace(pick(a, `"Licensed`, `"Staff`), `"Other`)
	case 7:
		n.list = "identifier\n"
		return "the list was emptied"
	}
	topic := pick(a, "sets", "values", "drop", "open", "feeds", "mapping")
	switch topic {
	case "feeds":
		n.rules[topic] = strings.Replace(n.rules[topic], "exclude_sets: [licensed], ", "", 1)
	case "mapping":
		n.rules[topic] = strings.Replace(n.rules[topic], "dcterms:provenance", "dc:source", 1)
	default:
		delete(n.rules, topic)
	}
	return "the rule for " + topic + " was lost"
}

func TestNothingPrivateIsEverInTheTree(t *testing.T) {
	eachArchive(t, 8, func(a *archive) {
		domain, older := "x.example", map[string]bool{}
		var last night // all that the snapshot has been told
		var secrets map[string]bool
		isWhole := true // No bad night has come since the last good one.
		goodNight := func(o pipeline.Options) {
			last, secrets, isWhole = a.tonight(domain), a.secrets(), true
			a.Log("a good night")
			// After a new domain every record is new, and the bad nights may have left them all in doubt.
			if err := a.build(last, o); err == nil || !strings.Contains(err.Error(), "every record is withheld or held") {
				a.must(err)
			} else {
				a.Skip(err)
			}
		}
		goodNight(pipeline.Options{})
		if !ct.Tells(a, a.store, ">Always<") {
			a.Fatal("the text of a published record was not found, so no other would be")
		}

		for range 20 {
			a.keeps(secrets, older)
			switch h := pick(a, a.holdings...); a.random.IntN(12) {
			case 0:
				a.restrict()
				goodNight(pipeline.Options{})
			case 1:
				h.listed = true
				goodNight(pipeline.Options{})
			case 2:
				h.marking = public
				goodNight(pipeline.Options{})
			case 3, 4:
				a.restrict()
				isUpdated := a.update(a.part(a.tonight(domain), last))
				if isUpdated {
					last, secrets = a.tonight(domain), a.secrets()
					a.keeps(secrets, older)
				}
				// An update says nothing of the records that a bad night has deleted, so it cannot restrict them.
				if !isUpdated || !isWhole {
					goodNight(pipeline.Options{})
				}
			case 5:
				if a.exposed()[fmt.Sprint("/ has ", h.number)] {
					a.Log("a takedown of", h.number)
					a.withdraw(a.store, false, fmt.Sprint("ms ", h.number))
					h.withdrawn = true
					a.keeps(secrets, older)
					domain = pick(a, domain, domain+"a")
					goodNight(pipeline.Options{})
				}
			case 6:
				domain += "b"
				a.Log("the domain changed")
				goodNight(pipeline.Options{})
			default:
				isWhole = false
				n := a.tonight(domain)
				faults := []string{a.spoil(&n), a.spoil(&n)}
				a.Logf("%s: %v", strings.Join(faults, ", and "), a.build(n, pipeline.Options{}))
			}
		}
		var purging pipeline.Options
		purging.Publish.Purge = true
		goodNight(purging)
		a.keeps(secrets, map[string]bool{})
	})
}
