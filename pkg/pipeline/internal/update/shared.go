// Package update lets a part of a catalogue be published on its own, and refuses it if it could
// show more than a whole build would. That goes by one rule: whatever the part shares with
// the rest of the catalogue must be in it, and must mean to the rules what it meant before.
//
// Every build notes in [Shared] what records may have in common, under these names:
//
//	KEY        how the catalogue uses that name, and a digest of what rules read of all that have it
//	Term KEY   the same for a link that rules read, with a digest of its labels
//	Needs KEY  the things that restrict it from outside: a whole that lists it, a record that hides it
//	Leaf SPEC  a restricted set has this as the last part of its setSpec
//	Whole KEY  that name may mean a whole
//
// [Rest] is the published records that an update does not have. It holds the update's own
// notes against those of the snapshot.
package update

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unique"

	"github.com/zeebo/xxh3"

	"oaisnap/internal/parallel"
	"oaisnap/pkg/catalogue"
	"oaisnap/pkg/catalogue/condition"
	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/catalogue/restrict"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/oai"
	"oaisnap/pkg/snapshot"
	"oaisnap/pkg/source/edmgraph"
	"oaisnap/pkg/source/graph"
	"oaisnap/pkg/source/rdf"
)

const (
	termNote  = "Term "
	needsNote = "Needs "
	leafNote  = "Leaf "
)

// use says how far records depend on a name. It is the first letter of a note, so it must
// never change, and a later one includes the earlier ones.
type use byte

const (
	unnoted   use = 0   // Only an update has it, to compare it with the snapshot.
	described use = 'd' // The catalogue says something of it.
	foretold  use = 'f' // That would restrict it if it were a record, which an update may make it.
	linked    use = 'l' // Some record shows that.
	ruled     use = 'r' // Rules go by it for some record: it is a whole, or a term.
)

// meaning is what a name stands for.
type meaning struct {
	use         use
	isDescribed bool
	digest      uint64 // the sum of those of its things; zero if rules read nothing of them
}

func (m meaning) String() string {
	if !m.isDescribed {
		return string(m.use)
	}
	return fmt.Sprintf("%c%x", m.use, m.digest)
}

func parseMeaning(note string) meaning {
	if note == "" {
		return meaning{}
	}
	digest, _ := strconv.ParseUint(note[1:], 16, 64) // A name that nothing describes has none.
	return meaning{use: use(note[0]), isDescribed: len(note) > 1, digest: digest}
}

// Shared collects the things that a graph's records may share with other records, such as
// agents, series and collections. It is safe for concurrent use.
type Shared struct {
	catalogue *catalogue.Catalogue
	partial   bool
	// inherits says that a whole which is published may still take something from its parts.
	inherits             bool
	hasOpenDefault       bool
	hasGuardingCondition bool
	// These are by graph.Predicate: rules read it, and they read the labels of its values.
	isRead, hasTerms []bool
	terms            sync.Map // the values of those, as graph.Statement keys with no predicate
	isTested         []bool   // by graph.Predicate: a condition that keeps something back reads it

	namedWholes wholeNames
	wholeNotes  []string // the names of the notes on those

	mu        sync.Mutex
	meanings  map[string]meaning
	needs     map[string][]string // the keys of things, by the key of what needs them
	wholeKeys map[index.Thing]string

	// The rest is only for an update.
	present  map[string]bool    // the keys of all nodes
	missing  map[string]string  // a record that links to each IRI that the graph says nothing of
	shown    map[string]string  // a published record that has each key
	owned    map[string]bool    // which of those are its identities and files
	suspects map[string]suspect // by key
	// reliers has the lesser names of held records and, if a condition keeps something back, the keys of described wholes.
	reliers []string
	// unusedRights has the keys of the nodes that speak of rights and are of no record, if a default is open.
	unusedRights []string
}

// NewShared returns a collector for a catalogue, which may be only a part of the published one.
func NewShared(c *catalogue.Catalogue, rules *catalogue.Rules, partial bool) *Shared {
	reads := rules.Reads()
	excludesSets := func(f restrict.Feed) bool { return len(f.Sets) > 0 }
	goesByWholes := rules.GoesByWholes(c.Graph)
	inherits := len(rules.Conditions) > 0 || goesByWholes || slices.ContainsFunc(rules.Restrict.Feeds, excludesSets)
	guarding := slices.DeleteFunc(slices.Clone(rules.Conditions), func(c *condition.Condition) bool { return !c.Protects && !c.Grants })
	return &Shared{
		catalogue: c, partial: partial, inherits: inherits, hasOpenDefault: rules.HasOpenDefault, hasGuardingCondition: len(guarding) > 0,
		isRead: c.Graph.Select(func(p *edmgraph.Predicate) bool {
			return reads(p) || p.Property == edm.IsPartOf || goesByWholes && catalogue.IsRights(p)
		}),
		hasTerms:    c.Graph.Select(func(p *edmgraph.Predicate) bool { return reads(p) && !rules.Sets.Reads(p) }),
		isTested:    c.Graph.Select(index.ReadBy(condition.Lists(guarding))),
		namedWholes: wholeNames{graph: c.Graph},
		meanings:    map[string]meaning{}, needs: map[string][]string{}, wholeKeys: map[index.Thing]string{},
		present: map[string]bool{}, missing: map[string]string{}, shown: map[string]string{}, owned: map[string]bool{}, suspects: map[string]suspect{},
	}
}

// Notes returns what a snapshot should remember, by name.
func (s *Shared) Notes(memory *snapshot.Memory) map[string]string {
	const mostNeeds = 8 // A file that more records have is a placeholder.
	notes := make(map[string]string, len(s.meanings)+len(s.needs))
	for key, m := range s.meanings {
		if m.use != unnoted {
			notes[key] = m.String()
		}
	}
	for _, name := range s.wholeNotes {
		notes[name] = present
	}
	for key, things := range s.needs {
		var hashes []string
		for _, thing := range things {
			hashes = append(hashes, memory.Hash(thing))
		}
		if note := needsOf(hashes); strings.Count(note, " ") < mostNeeds {
			notes[needsNote+key] = note
		}
	}
	return notes
}

func needsOf(hashes []string) string {
	slices.Sort(hashes)
	return strings.Join(slices.Compact(hashes), " ")
}

// Rendered notes what a record's links lead to, and the wholes that list it as their part.
func (s *Shared) Rendered(o *catalogue.Object, core *edmgraph.Core, followed []graph.Node) {
	for _, n := range followed {
		s.addLink(o.Identifier, n)
	}
	for n := range core.Nodes {
		s.namedWholes.addFrom(n, o.Identifier)
	}
	s.addListings(core)
	s.addPartsInText(o.Thing, core)
	s.addTerms(core)
}

// Unused notes a node that no record has a use for.
func (s *Shared) Unused(n graph.Node) {
	s.namedWholes.addFrom(n, "")
	if !isGlobal(n) {
		return
	}
	// The memory sees to what is kept back whole, and to nothing else until it is a record.
	m := meaning{use: described, isDescribed: true}
	if slices.ContainsFunc(n.Statements, func(st graph.Statement) bool { return s.isTested[st.Predicate] }) && !s.catalogue.Restrictions.Hides(n.Name) {
		m.use = foretold
	}
	s.add(index.Key(n.Name), m)
	for i := 0; s.partial && i < len(n.Statements); i++ {
		st := &n.Statements[i]
		if !catalogue.IsRights(s.catalogue.Graph.Predicate(st)) {
			continue
		}
		if st.Kind == rdf.IRI {
			s.suspect(index.Name{Key: index.Key(n.Name)}, suspect{cause: hasRights, rights: strings.Clone(index.Key(st.Value))})
		}
		if s.hasOpenDefault {
			s.mu.Lock()
			s.unusedRights = append(s.unusedRights, strings.Clone(index.Key(n.Name)))
			s.mu.Unlock()
		}
	}
}

// Finish notes the things of the index, and the terms. All records must have been rendered.
func (s *Shared) Finish(ctx context.Context) (err error) {
	c := s.catalogue
	for _, set := range c.Sets {
		for _, iri := range set.DescribedBy {
			s.add(index.Key(iri), meaning{use: linked, isDescribed: true})
		}
	}
	s.wholeNotes, err = s.namedWholes.finish()
	if err != nil || !c.IsRuled {
		return err
	}

	s.addLeaves()
	isWhole := findWholes(c.Index)
	err = parallel.Each(ctx, c.Index.Len(), nil, func() func(int) error {
		reader := c.Index.NewReader()
		return func(i int) error {
			s.addThing(reader, index.Thing(i), isWhole[i])
			return reader.Err()
		}
	})

	reader := c.Index.NewReader()
	for value := range s.terms.Range {
		reader.Release()
		st := value.(graph.Statement)
		for _, term := range reader.Values(&st) {
			if n := reader.Describe(term.Name()); isGlobal(n) {
				s.addLink("", n)
				s.add(termNote+index.Key(n.Name), meaning{use: ruled})
				s.labelled(reader, n)
			}
		}
	}
	if s.partial && err == nil {
		err = c.Graph.EachNode(ctx, func(reader *edmgraph.Reader) func(graph.Node) {
			return func(n graph.Node) {
				s.labelled(reader, n)
				s.mu.Lock()
				defer s.mu.Unlock()
				s.present[strings.Clone(index.Key(n.Name))] = true
			}
		})
	}
	return cmp.Or(err, reader.Err())
}

// addLeaves notes the restricted subsets. An update that lacks the sets above one would take it for a new set.
func (s *Shared) addLeaves() {
	c := s.catalogue
	for _, set := range c.Tree.Outlines() {
		key := leafNote + oai.LastSegment(set.Spec)
		isRestricted := c.Restrictions.KeepsAny(c.Index.Set(set.Spec))
		switch {
		case isRestricted && set.Parent != "":
			s.meanings[key] = meaning{use: ruled, isDescribed: true, digest: 1}
		case !isRestricted && set.New && s.partial:
			s.add(key, meaning{use: ruled})
		}
	}
}

// findWholes says, by Thing, which are above something that the dumps describe. That leaves
// out what an update knows of only as the collection of a set with other records.
func findWholes(x *index.Index) []bool {
	isWhole := make([]bool, x.Len())
	var climb []index.Thing
	for t := range index.Thing(x.Len()) {
		if x.IsDescribed(t) {
			climb = append(climb, t)
		}
		for len(climb) > 0 {
			part := climb[len(climb)-1]
			climb = climb[:len(climb)-1]
			for _, tie := range x.Wholes(part) {
				if !isWhole[tie.Thing] {
					isWhole[tie.Thing] = true
					climb = append(climb, tie.Thing)
				}
			}
		}
	}
	return isWhole
}

// addThing notes what a thing means under each of its names. Of a whole catalogue it passes
// over the records that are simply published, since those can be searched.
func (s *Shared) addThing(reader *edmgraph.Reader, t index.Thing, isWhole bool) {
	x, verdict := s.catalogue.Index, s.catalogue.Restrictions
	isKeptBack := verdict.Of(t) != restrict.Published
	dropped := verdict.Dropped(t)
	matters := isWhole || isKeptBack || !x.IsObject(t)
	if x.Spec(t) != "" || !matters && !verdict.KeepsAny(t) && !s.partial {
		return
	}
	core := x.Core(reader, t)
	names := x.Names(reader, t, core)
	if s.partial && s.hasGuardingCondition && isWhole && x.IsDescribed(t) && isGlobal(core.Object) {
		s.mu.Lock()
		s.reliers = append(s.reliers, strings.Clone(names[0].Key))
		s.mu.Unlock()
	}
	if !x.IsObject(t) {
		s.addListings(core)
		s.addPartsInText(t, core)
		s.addTerms(core)
	}
	isDescribed := x.IsDescribed(t) || len(core.Aggregations) > 0
	hasParts := slices.ContainsFunc(x.Parts(t), func(part index.Tie) bool { return part.Kind == index.PartOf })
	if hasParts && edm.LooksLikeIRI(core.Object.Name) {
		s.addLink("", core.Object)
	}

	isRead := func(st *graph.Statement) bool { return s.isRead[st.Predicate] }
	m := meaning{isDescribed: isDescribed, digest: digestOf(reader, slices.Collect(reader.WithProxies(core)), isRead)}
	// Whether an open default applies goes by the files of wholes and parts too.
	if s.hasOpenDefault {
		m.digest += digestOfFiles(reader, names, isRead)
	}
	// A file that is kept back still tells of its record's rights, and no search of the pages would find that record.
	passesOn := isWhole || isKeptBack && !x.IsObject(t) && s.inherits
	if isKeptBack && !passesOn {
		m.digest = 0 // Its words pass nothing on, and a night that only rewords them should write nothing.
	}
	if matters && verdict.KeepsAny(t) && isDescribed {
		m.digest++
	}
	seen := map[string]bool{}
	for _, name := range names {
		isDropped := name.IsDropped(dropped)
		if index.IsLocal(name.Key) {
			continue
		}
		hidesFile := isKeptBack && name.Kind == index.File && verdict.HidesKey(name.Key)
		if (isDropped && !isKeptBack || hidesFile) && isGlobal(core.Object) {
			s.addNeed(name.Key, names[0].Key)
		}
		if s.partial {
			s.examine(t, name, isDropped)
		}

		// A published record passes nothing on to those that name it by its title, unless a rule inherits.
		isIdle := name.Kind == index.File || name.Kind >= index.Title && x.IsObject(t) && !isKeptBack && !s.inherits
		isUnshown := verdict.KeepsAny(t) && slices.Contains(index.Sameness, name.Property) // No search may find it.
		m.use = unnoted
		if passesOn && name.Kind == index.Identity {
			m.use = ruled
		} else if (matters || isUnshown) && m.digest != 0 {
			m.use = described
		}
		if !isIdle && !seen[name.Key] && (m.use != unnoted || s.partial) {
			seen[name.Key] = true
			s.add(name.Key, m)
		}
	}

	if !isDescribed && isGlobal(core.Object) {
		s.addListingsOfName(reader, t, strings.Clone(names[0].Key))
		return
	}
	if !s.partial || isKeptBack {
		return
	}
	for n := range core.Nodes {
		for _, file := range reader.Files(n) {
			if reader.Locate(file.Name()) == 0 {
				s.addLink(core.Object.IRI(), graph.Node{Name: file.Name()})
			}
		}
	}
}

// digestOf stands for the wanted statements of some nodes, in any order. It is zero if there are none.
func digestOf(reader *edmgraph.Reader, nodes []graph.Node, wanted func(*graph.Statement) bool) uint64 {
	var all graph.Node
	for _, n := range nodes {
		for i := range n.Statements {
			if wanted(&n.Statements[i]) {
				all.Statements = append(all.Statements, n.Statements[i])
			}
		}
	}
	if content := reader.Content(all); content != "" {
		return xxh3.HashString(content)
	}
	return 0
}

// digestOfFiles stands for the files among some names, which may repeat, with their wanted statements.
func digestOfFiles(reader *edmgraph.Reader, names []index.Name, wanted func(*graph.Statement) bool) (sum uint64) {
	seen := map[string]bool{}
	for _, name := range names {
		if name.Kind == index.File && !index.IsLocal(name.Key) && !seen[name.Key] {
			seen[name.Key] = true
			sum += xxh3.HashString(name.Key) ^ digestOf(reader, []graph.Node{reader.Describe(name.Text)}, wanted)
		}
	}
	return sum
}

// labelled notes the labels of a node that may be a term.
func (s *Shared) labelled(reader *edmgraph.Reader, n graph.Node) {
	isLabel := func(st *graph.Statement) bool { return slices.Contains(edm.LabelProperties, reader.Graph.Property(st)) }
	digest := digestOf(reader, []graph.Node{n}, isLabel)
	key := termNote + index.Key(n.Name)
	s.mu.Lock()
	defer s.mu.Unlock()
	if m := s.meanings[key]; digest > m.digest { // Several spellings may have labels, and their order must not count.
		s.meanings[key] = meaning{use: m.use, isDescribed: true, digest: digest}
	}
}

func (s *Shared) addTerms(core *edmgraph.Core) {
	for n := range core.Nodes {
		for i := range n.Statements {
			st := &n.Statements[i]
			if !s.hasTerms[st.Predicate] || st.Kind == rdf.Literal || st.Kind == rdf.Blank && !s.catalogue.Graph.MayHaveMembers() {
				continue
			}
			if _, known := s.terms.Load(graph.Statement{Kind: st.Kind, Value: st.Value}); !known {
				s.terms.Store(graph.Statement{Kind: st.Kind, Value: strings.Clone(st.Value)}, true)
			}
		}
	}
}

// addLink notes a record's link, which leads to a node that may be empty. The record is "" if it is not known.
func (s *Shared) addLink(record string, target graph.Node) {
	switch {
	case !isGlobal(target):
	case target.At != 0:
		s.add(index.Key(target.Name), meaning{use: linked, isDescribed: true})
	case s.partial: // In a whole catalogue, such a link simply leads outside.
		s.mu.Lock()
		defer s.mu.Unlock()
		if other := s.missing[target.Name]; other == "" || record != "" && record < other {
			s.missing[strings.Clone(target.Name)] = strings.Clone(record)
		}
	}
}

// isGlobal reports whether other dumps can refer to a node.
func isGlobal(n graph.Node) bool { return n.Name != "" && n.IRI() == n.Name }

func (s *Shared) add(key string, m meaning) {
	s.mu.Lock()
	defer s.mu.Unlock()
	old := s.meanings[key]
	m = meaning{use: max(old.use, m.use), isDescribed: old.isDescribed || m.isDescribed, digest: old.digest + m.digest}
	if m != old {
		s.meanings[strings.Clone(key)] = m
	}
}

func (s *Shared) addNeed(key, thing string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	key = strings.Clone(key)
	s.needs[key] = append(s.needs[key], unique.Make(thing).Value())
}
