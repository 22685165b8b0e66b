package update

import (
	"context"
	"slices"
	"strings"
	"sync"

	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/publish/previous"
	"oaisnap/pkg/report"
	"oaisnap/pkg/snapshot"
	"oaisnap/pkg/source/edmgraph"
	"oaisnap/pkg/source/graph"
)

// A takedown has no dumps, so only the next whole build finds the parts of what it took. Every build
// notes the names of wholes, and after the takedown of one of those no update may add a record.

const (
	// wholeNote and a key say that something lists parts under that name, or calls its whole by it.
	// With no key, any record may be a whole.
	wholeNote = "Whole "
	// wholeTakenDownNote says that one has been taken down since the last whole build.
	wholeTakenDownNote = "Whole taken down"
	// takenDownNote says that of any record. It may have parts by a name that it does not show.
	takenDownNote = "Taken down"
	present       = "yes"
	// mostWholes bounds the notes, since each article may name its issue in other words.
	mostWholes = 20_000
)

// wholeNames collects the names of wholes. It is safe for concurrent use.
type wholeNames struct {
	graph *edmgraph.Graph
	seen  sync.Map // by name

	mu        sync.Mutex
	all       []string
	isUnknown bool // There are too many.
}

// addFrom adds the wholes that a node names and, if it lists parts, the identifier of its record. That may be empty.
func (w *wholeNames) addFrom(n graph.Node, identifier string) {
	for i := range n.Statements {
		switch st := &n.Statements[i]; w.graph.Property(st) {
		case edm.IsPartOf:
			w.add(st.Name())
		case edm.HasPart:
			w.add(identifier)
		}
	}
}

// addNamesOfCopy adds those by which a nameless node may stand for a record.
func (w *wholeNames) addNamesOfCopy(n graph.Node) {
	for i := range n.Statements {
		st := &n.Statements[i]
		p := w.graph.Predicate(st)
		if p.Broad == edm.Identifier || index.IsPage(p.Property) || slices.Contains(edm.LabelProperties, p.Property) {
			w.add(st.Name())
		}
	}
}

func (w *wholeNames) add(name string) {
	if _, isSeen := w.seen.Load(name); isSeen || name == "" {
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.isUnknown = len(w.all) > mostWholes
	if w.isUnknown {
		return
	}
	name = strings.Clone(name)
	if _, isSeen := w.seen.LoadOrStore(name, true); !isSeen {
		w.all = append(w.all, name)
	}
}

// finish adds the wholes of wholes, which need not be records, and returns the names of all their notes.
func (w *wholeNames) finish() (notes []string, err error) {
	reader := w.graph.NewReader()
	for i := 0; i < len(w.all); i++ {
		reader.Release()
		whole := reader.Describe(w.all[i])
		w.addFrom(whole, "")
		if index.IsLocal(w.all[i]) || edmgraph.IsSkolem(w.all[i]) {
			w.addNamesOfCopy(whole)
		} else {
			notes = append(notes, wholeNotes(w.all[i])...)
		}
	}
	if w.isUnknown {
		notes = []string{wholeNote}
	}
	return notes, reader.Err()
}

func wholeNotes(name string) (notes []string) {
	for _, reading := range index.NamesIn(name) {
		notes = append(notes, wholeNote+index.Key(reading))
	}
	return notes
}

// Withdrawn is what is known of some records that are taken down.
type Withdrawn struct {
	Names  []string // all that they are known by
	Shared []string // those that others may have too, such as titles and landing pages
}

// Notes returns the changes to the snapshot's notes.
func (w Withdrawn) Notes(ctx context.Context, old *previous.Snapshot) (map[string]string, error) {
	var shared []string
	for _, name := range w.Shared {
		shared = append(shared, index.Key(name))
	}
	asWholes := []string{wholeNote}
	for _, name := range w.Names {
		asWholes = append(asWholes, wholeNotes(name)...)
	}
	known, err := old.Resources(ctx, slices.Concat(shared, asWholes))
	if snapshot.IsLost(err) {
		return nil, nil // A takedown must not wait for that, and no update can do without it.
	}

	notes := map[string]string{}
	for _, key := range shared {
		if m := parseMeaning(known[key]); m.digest != unknownDigest {
			notes[key] = meaning{use: max(m.use, described), isDescribed: true, digest: unknownDigest}.String()
		}
	}
	if len(w.Names) > 0 {
		notes[takenDownNote] = present
	}
	if len(w.Names) > 0 && slices.ContainsFunc(asWholes, func(note string) bool { return known[note] != "" }) {
		notes[wholeTakenDownNote] = present
	}
	return notes, err
}

// checkTakedowns refuses a new record after the takedown of a whole.
func (in *inspection) checkTakedowns(ctx context.Context) error {
	if in.known[wholeTakenDownNote] == "" {
		return nil
	}
	lookup := in.rest.Old.NewLookup(ctx)
	for _, o := range in.catalogue.Objects {
		entry, found := lookup.Entry(o.Identifier)
		if isLive := found && !entry.Deleted; !isLive && !o.Withheld && lookup.Err() == nil {
			return report.Refusef("%.200s is new, and may be a part of a record that was withdrawn since the last whole build\n"+
				"Nothing was published. Run a whole build, which takes that record's parts down too", o.Identifier)
		}
	}
	return lookup.Err()
}
