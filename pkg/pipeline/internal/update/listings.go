package update

import (
	"strings"

	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/source/edmgraph"
	"oaisnap/pkg/source/graph"
	"oaisnap/pkg/source/rdf"
)

// A part need not say that a whole lists it, so the notes say which wholes it needs.

// addListings notes the wholes that list a thing.
func (s *Shared) addListings(core *edmgraph.Core) {
	for _, name := range s.catalogue.Graph.Linked(core.Referrers, edm.HasPart) {
		if isGlobal(graph.Node{Name: name}) && isGlobal(core.Object) {
			s.add(index.Key(name), meaning{use: linked, isDescribed: true})
			s.addNeed(index.Key(core.Object.Name), index.Key(name))
		}
	}
}

// addListingsOfName is addListings for a name that nothing has yet, which may stand in a list. It may release the reader.
func (s *Shared) addListingsOfName(reader *edmgraph.Reader, t index.Thing, key string) {
	for _, tie := range s.catalogue.Index.Wholes(t) {
		if tie.Kind != index.PartOf {
			continue
		}
		if whole := s.keyOfWhole(reader, tie.Thing); whole != "" {
			s.addNeed(key, whole)
		}
	}
}

// keyOfWhole returns "" for a whole that other dumps cannot refer to. It keeps the answer, since
// a whole that lists many parts is slow to read, and each of them asks.
func (s *Shared) keyOfWhole(reader *edmgraph.Reader, t index.Thing) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	key, isKnown := s.wholeKeys[t]
	if !isKnown {
		if whole := s.catalogue.Index.Core(reader, t).Object; isGlobal(whole) {
			key = strings.Clone(index.Key(whole.Name))
		}
		s.wholeKeys[t] = key
	}
	return key
}

// addPartsInText notes the names that a whole lists in words, if it has anything to pass on to them.
func (s *Shared) addPartsInText(t index.Thing, core *edmgraph.Core) {
	isRestricted := s.catalogue.Restrictions.KeepsAny(t)
	if !isRestricted && !s.hasOpenDefault || !isGlobal(core.Object) {
		return
	}
	for n := range core.Nodes {
		for i := range n.Statements {
			st := &n.Statements[i]
			if st.Kind != rdf.Literal || s.catalogue.Graph.Property(st) != edm.HasPart {
				continue
			}
			for _, name := range index.NamesIn(st.Value) {
				s.addNeed(index.Key(name), index.Key(core.Object.Name))
				if s.partial && isRestricted {
					s.suspect(index.Name{Key: index.Key(name)}, suspect{cause: isListed})
				}
			}
		}
	}
}
