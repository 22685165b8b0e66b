package edm

import (
	"slices"

	"oaisnap/pkg/graph"
	"oaisnap/pkg/rdf"
)

const (
	largeNode = 500     // in weight
	maxLarge  = 500_000 // the weight remembered by one finder
)

// weight counts statements, and each 256 bytes of their values as one more.
func weight(statements []graph.Statement) (n int) {
	for i := range statements {
		n += 1 + len(statements[i].Value)/256
	}
	return n
}

// pointsBack marks the properties by which one part can list every record.
var pointsBack = append(AllNamed("ore:aggregates ore:proxyIn"), aggregatedCHO, describes, proxyFor)

// describe reads a part of a record. A large part may be shared by all records, such
// as one resource map for the whole dump, so it is read only once, and without
// what no record needs.
func (f *finder) describe(name string) graph.Node {
	at := f.reader.Locate(name)
	if at == 0 {
		return graph.Node{Name: name}
	}
	n, known := f.large[at]
	if known {
		return n
	}
	if n = f.reader.At(at); weight(n.Statements) > largeNode {
		defer f.readForGood()()
		n = f.reader.At(at)
		n.Statements = f.essentials(n.Statements)
		if f.largeSize += largeNode + weight(n.Statements); f.largeSize > maxLarge || f.large == nil {
			f.large, f.largeSize = map[graph.Position]graph.Node{}, 0
		}
		f.large[at] = n
	}
	return n
}

// readForGood makes what is read fit to outlast the record, until undo is called.
func (f *finder) readForGood() (undo func()) {
	borrow := f.reader.Borrow
	f.reader.Borrow = false
	return func() { f.reader.Borrow = borrow }
}

// essentials keeps, of each property whose values are of no use, one to report.
func (c *Catalogue) essentials(statements []graph.Statement) (kept []graph.Statement) {
	examples := map[graph.Predicate]int{}
	for _, st := range statements {
		u := &c.uses[st.Predicate]
		useless := st.Predicate > graph.InFile && u.extra == 0 && !u.namesSet && !u.excluding &&
			(u.property == 0 || slices.Contains(pointsBack, u.property))
		if i, seen := examples[st.Predicate]; !seen {
			if kept = append(kept, st); useless {
				examples[st.Predicate] = len(kept) - 1
			}
		} else if old := &kept[i]; st.Kind != rdf.Blank && (old.Kind == rdf.Blank || st.Value < old.Value) {
			*old = st
		}
	}
	return kept
}
