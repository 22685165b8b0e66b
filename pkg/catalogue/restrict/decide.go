package restrict

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"oaisnap/pkg/catalogue/condition"
	"oaisnap/pkg/catalogue/identifier"
	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/catalogue/sets"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/report"
	"oaisnap/pkg/source/edmgraph"
)

// Reason is why something is kept back. A later one outweighs an earlier one.
type Reason uint8

// The reasons.
const (
	Published Reason = iota
	Held             // It waits for a person to decide.
	Withdrawn        // An operator took it, or its whole, down.
	Withheld         // A rule covers it, or its whole.
)

// Catalogue is what a decision is about.
type Catalogue struct {
	Graph      *edmgraph.Graph
	Index      *index.Index
	Chooser    *identifier.Chooser
	Tree       *sets.Tree
	Conditions *condition.Evaluation
	IsRecord   []bool // by object; the others only describe a set
}

// decision works out tonight's restrictions, on one goroutine.
type decision struct {
	*Questions
	Catalogue
	tally  *report.Tally
	reader *edmgraph.Reader

	things    map[index.Thing]*thing        // those that are restricted, remembered or released
	matched   map[string]bool               // the rules that match tonight, by their names in the memory
	come      map[string]bool               // those of them that name a thing, and match more than a link to it
	topics    map[string]bool               // under which values have been counted
	met       map[*condition.Condition]bool // by any record tonight
	published map[string][]index.Owner      // what somePublished has found, by key
	spreader  spreader

	// These are for judging what is new.
	newSets         map[index.Thing]bool          // those that the snapshot lacks
	wholes          map[uint64]bool               // what hasParts has found, by digest
	publishedWholes map[index.Thing]bool          // what isPublished has found
	foundFor        map[restriction][]index.Thing // what each lost expectation fits tonight
	unmet           []remembered                  // those that go on
	goneSets        map[restriction]bool          // as rules that are lost tonight
	looks, traits   []remembered                  // of the held things that new ones must not resemble
	knownRules      []remembered                  // as the next night will have them in formerRules
}

// thing is what a decision knows of one.
type thing struct {
	number   index.Thing
	now      []inForce    // tonight's restrictions
	before   []remembered // last night's, and the excuses
	excuses  []remembered // the restrictions that it is let out of tonight, though their cause is there
	resting  []remembered // the drops of thumbnails that it does not have tonight, noted in case those come back
	releases []int        // indexes into History.Release
	covers   []inForce    // If it is released, what each rule makes, even where two make the same.
	// These say that a person has lifted something, and something that kept it back whole.
	freed, freedWhole bool
	// deleted says that it is a tombstone in a snapshot that does not say why.
	deleted bool
	// These are of a double whose whole is absent: the notes that it goes by, and the restrictions that only they give it.
	loans    []loan
	borrowed []restriction

	// These are read from the graph for the things that need them.
	names    []index.Name
	label    string              // for people
	unlisted map[string][]string // its values that are not open, by the property of their gate
	listed   []string            // the keys by which it lists parts that the dumps may lack
	foreign  []string            // keys whose notes are about another thing of the same name
}

// inForce is one of tonight's restrictions.
type inForce struct {
	restriction
	reason  Reason
	marks   uint64      // as in [remembered]
	origin  index.Thing // where it began
	place   string      // of the rule that makes it, if one does
	lapsed  bool        // It began on an earlier night, and its cause is gone.
	doubted bool        // The thing is new, and only another's restriction has lapsed.
}

// Decide returns tonight's restrictions. It counts in the tally the rules that match nothing,
// and the markings that keep something back.
func (q *Questions) Decide(ctx context.Context, c Catalogue, tally *report.Tally) (*Verdict, error) {
	d := &decision{Questions: q, Catalogue: c, tally: tally, reader: c.Index.NewReader(), things: map[index.Thing]*thing{}, matched: map[string]bool{}, topics: map[string]bool{}}
	d.come = map[string]bool{}
	d.met = map[*condition.Condition]bool{}
	d.spreader = spreader{passed: map[passage]Reason{}, waiting: map[index.Thing][]waiter{}}
	d.published = map[string][]index.Owner{}
	d.publishedWholes = map[index.Thing]bool{}
	d.goneSets = map[restriction]bool{}
	d.newSets = map[index.Thing]bool{}
	for _, outline := range c.Tree.Outlines() {
		d.newSets[c.Index.Set(outline.Spec)] = outline.New
	}
	if err := d.recallAll(ctx); err != nil {
		return nil, err
	}
	if err := d.findReleases(); err != nil {
		return nil, err
	}

	// What rules withhold comes first, since nothing is released while a rule covers it.
	d.withholdNamed()
	d.withholdMarked()
	d.restrictByConditions()
	d.spread()

	// Then come the doubts: tonight's, those that the memory has, and those that it casts on what is new.
	d.holdByMarkings()
	d.spread()
	d.keepRemembered()
	d.spread()
	if err := d.holdNewcomers(ctx); err != nil {
		return nil, err
	}

	if err := d.readAll(ctx); err != nil {
		return nil, err
	}
	d.dropLoneThumbnails()
	return d.verdict(ctx)
}

func (d *decision) thing(number index.Thing) *thing {
	t := d.things[number]
	if t == nil {
		t = &thing{number: number}
		d.things[number] = t
	}
	return t
}

// inOrder returns the things that the decision knows of, so that chance decides nothing.
func (d *decision) inOrder() []*thing {
	things := make([]*thing, 0, len(d.things))
	for _, number := range slices.Sorted(maps.Keys(d.things)) {
		things = append(things, d.things[number])
	}
	return things
}

func (d *decision) isRecord(t index.Thing) bool { return d.Index.IsObject(t) && d.IsRecord[t] }

func (d *decision) isKeptBack(t index.Thing) bool {
	return d.things[t] != nil && d.things[t].reason(Whole) != Published
}

// reason returns the strongest one among a thing's restrictions in a scope.
func (t *thing) reason(scope Scope) (strongest Reason) {
	for _, r := range t.now {
		if r.scope == scope {
			strongest = max(strongest, r.reason)
		}
	}
	return strongest
}

// findReleases refuses a name that several records or restricted things share, unless it is the IRI, the
// published identifier or the ARK of some. To release one by its number must not release another.
func (d *decision) findReleases() error {
	x := d.Index
	keys := make([]string, len(d.history.Release))
	for i, name := range d.history.Release {
		keys[i] = index.Key(name)
	}
	owners := x.Owners(keys)
	for i, things := range x.Resolve(d.history.Release) {
		name := d.history.Release[i]
		isLesser := func(t index.Thing) bool {
			return !slices.Contains(owners[i], index.Owner{Thing: t, Kind: index.Identity})
		}
		meant := slices.Compact(slices.Sorted(slices.Values(things)))
		var sets []index.Thing
		for _, spec := range d.Tree.Meant(name) {
			sets = append(sets, x.Set(spec))
		}

		rivals := slices.DeleteFunc(slices.Concat(meant, sets), func(t index.Thing) bool {
			isItsSet := func(tie index.Tie) bool { return tie.Kind == index.Describes && slices.Contains(sets, tie.Thing) }
			isRestricted := d.things[t] != nil && d.things[t].before != nil && (x.IsDescribed(t) || x.Spec(t) != "")
			return !d.isRecord(t) && !isRestricted || slices.ContainsFunc(x.Wholes(t), isItsSet)
		})
		if len(rivals) > 1 {
			meant = slices.DeleteFunc(meant, isLesser)
		}
		if len(rivals) > 1 && len(meant) == 0 {
			return fmt.Errorf("--release: %.200q is a name of %d records or other things, such as %s and %s; name each by its own identifier, IRI or setSpec",
				name, len(rivals), d.labelOf(rivals[0]), d.labelOf(rivals[1]))
		}
		if len(rivals) > 1 && !edm.LooksLikeIRI(name) {
			sets = nil
		}
		for _, t := range slices.Concat(meant, sets) {
			d.thing(t).releases = append(d.thing(t).releases, i)
		}
	}
	return nil
}
