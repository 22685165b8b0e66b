package edmgraph

import (
	"slices"
	"strings"

	"oaisnap/pkg/edm"
	"oaisnap/pkg/source/graph"
)

// A source says these of its resources, for later stages to read. No record shows them.
const (
	// Privacy is what the source's own system says of a resource: [Public], [Private], [Unmarked] or [Undescribed].
	Privacy = "urn:oaisnap:privacy"
	// Column and a heading are the predicate of a table's column that is not published.
	Column = "column:"
	// OtherColumns is the marking of a table's columns on access that no rule names. Each has
	// its heading after this in its predicate, so that the loss of one shows.
	OtherColumns = Column + "(others)"
	// OtherCell has what such a column says of a row that it does not close.
	OtherCell = "urn:oaisnap:other-cell"
	// AccessList says that the dumps describe the resource's access list.
	AccessList = "urn:oaisnap:access-list"
	// AttachedTo leads from the address of a file to a resource that it was taken from.
	AttachedTo = "urn:oaisnap:attached-to"
	// TakenFrom says, in a text from [Taken], that one of the subject's values came by way of another resource.
	TakenFrom = "urn:oaisnap:taken-from"
	// RightsOnRecord and RightsOnFiles say where a source found an aggregation's edm:rights. RightsPassedOver says
	// that there is none only because a test ruled one out, as a record's words may its file's licence. Their values mean nothing.
	RightsOnRecord   = "urn:oaisnap:rights-on-record"
	RightsOnFiles    = "urn:oaisnap:rights-on-files"
	RightsPassedOver = "urn:oaisnap:rights-passed-over"
	// HasClosedFile says that a table has left a closed file out of an aggregation. Its value means nothing.
	HasClosedFile = "urn:oaisnap:has-closed-file"
	// Dataset says that a resource is one, so that its licence is that of the metadata. Its value means nothing.
	Dataset = "urn:oaisnap:dataset"
	// UnshownFile leads from an aggregation to a file that it does not show, or to what holds
	// its files, if that speaks of rights.
	UnshownFile = "urn:oaisnap:unshown-file"
	// Origin says where a person finds an object in the source, such as "objects.csv, row 17".
	Origin = "urn:oaisnap:origin"
)

var evidence = []string{Privacy, OtherCell, AccessList, AttachedTo, TakenFrom, RightsOnRecord, RightsOnFiles, RightsPassedOver, HasClosedFile, Dataset, UnshownFile, Origin}

// The values of [Privacy].
const (
	Public  = "public"
	Private = "private"
	// Unmarked is for a table's row whose cell on access is empty, and which is open unless it was closed before.
	// Rules take a space for no value, but the resource is described, and so is listed while it is held.
	Unmarked = " "
	// Undescribed is for a resource that links to an access list which the dumps lack.
	Undescribed = "undescribed"
)

// InClosedRow ends each value that a closed row of a table gives its record. A rule that keeps things back goes
// by how a value starts, and still fits. One that opens or grants needs the whole value, and no longer does.
const InClosedRow = "; in a closed row"

const carriedMark = "urn:oaisnap:carried:"

// Carried returns the predicate under which a profile hands on a statement of the source as
// it is. Rules and templates take it for the predicate that it is made from, and EDM does not.
func Carried(predicate string) string { return carriedMark + predicate }

const unshownMark = "urn:oaisnap:unshown:"

// Unshown returns the predicate that leads from an aggregation to the address of a file which a profile or
// a table passed over for another, as an original for its service copy. It takes the predicate that the file would have had.
func Unshown(predicate string) string { return unshownMark + predicate }

// Taken returns the value of [TakenFrom] for the names of a resource, a predicate and a value.
func Taken(from, predicate, value string) string { return from + "\n" + predicate + "\n" + value }

// TakenSource returns the name of the resource in a text from [Taken].
func TakenSource(taken string) string {
	from, _, _ := splitTaken(taken)
	return from
}

func splitTaken(taken string) (from, predicate, value string) {
	from, rest, _ := strings.Cut(taken, "\n")
	predicate, value, _ = strings.Cut(rest, "\n")
	return from, predicate, value
}

// Evidence returns the names of the values that some nodes have for one of the predicates above.
func (g *Graph) Evidence(nodes []graph.Node, predicate string) (names []string) {
	for _, n := range nodes {
		for i := range n.Statements {
			if st := &n.Statements[i]; g.Predicate(st).IRI == predicate {
				names = append(names, st.Name())
			}
		}
	}
	return names
}

// Says reports whether any of some nodes has one of the predicates above.
func (g *Graph) Says(nodes []graph.Node, predicate string) bool {
	return g.hasEvidence[predicate] && g.Evidence(nodes, predicate) != nil
}

// Sources returns, by the name of each value of some nodes, the resources that it was taken from.
func (g *Graph) Sources(nodes []graph.Node) map[string][]string {
	if g.takenFrom == 0 {
		return nil
	}
	sources := map[string][]string{}
	for _, taken := range g.Evidence(nodes, TakenFrom) {
		from, _, name := splitTaken(taken)
		sources[name] = append(sources[name], from)
	}
	return sources
}

// Restrictions say what is kept back of the resource with a name.
type Restrictions interface {
	Hides(name string) bool
	DroppedFrom(name string) (predicates []string)
}

// Hiding returns the same graph, in which a value is [Predicate.Withheld] if it was taken from
// a resource that is kept back, or from which its property is dropped.
func (g *Graph) Hiding(restrictions Restrictions) *Graph {
	if g.takenFrom == 0 {
		return g
	}
	other := *g
	other.restrictions = restrictions
	return &other
}

// HidesValues reports whether any value may be [Predicate.Withheld].
func (g *Graph) HidesValues() bool { return g.restrictions != nil }

// addWithheldTwins gives each predicate a second one, for its values that are withheld.
func (g *Graph) addWithheldTwins() {
	i := slices.IndexFunc(g.Predicates, func(p Predicate) bool { return p.IRI == TakenFrom })
	if i < 0 {
		return
	}
	g.takenFrom = graph.Predicate(i)
	for _, p := range g.Predicates {
		p.Withheld = true
		p.Unpublished = true
		p.Dropped = true
		p.ForTemplates = false
		g.Predicates = append(g.Predicates, p)
	}
}

// hideTaken moves a node's withheld values to the twins of their predicates.
func (r *Reader) hideTaken(n graph.Node) {
	g := r.Graph
	type value struct{ predicate, name string }
	var hidden map[value]bool
	for i := range n.Statements {
		st := &n.Statements[i]
		if st.Predicate != g.takenFrom {
			continue
		}
		from, predicate, name := splitTaken(st.Value)
		if g.hidesTaken(from, predicate) {
			if hidden == nil {
				hidden = map[value]bool{}
			}
			hidden[value{predicate, name}] = true
		}
	}
	for i := 0; hidden != nil && i < len(n.Statements); i++ {
		st := &n.Statements[i]
		if hidden[value{g.Predicate(st).IRI, st.Name()}] {
			st.Predicate += graph.Predicate(len(g.Predicates) / 2)
		}
	}
}

func (g *Graph) hidesTaken(from, predicate string) bool {
	if g.restrictions.Hides(from) {
		return true
	}
	dropped := g.restrictions.DroppedFrom(from)
	if dropped == nil {
		return false
	}
	// A list only gives the order of values that also stand alone, and does not say whose they are.
	property := edm.PropertyOf(predicate)
	return property == edm.RDFFirst || isBarred(&Predicate{IRI: predicate, Property: property, Broad: property.Broad()}, dropped, barredBy(dropped))
}
