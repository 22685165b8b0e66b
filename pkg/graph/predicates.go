package graph

import (
	"encoding/binary"
	"fmt"
	"slices"
	"sync"
)

// MaxPredicates is the most distinct predicates that a graph may use.
const MaxPredicates = 100_000

const rdfType = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type"

type predicate struct {
	iri             string
	id              Predicate
	inverse, isType bool
}

// predicates numbers the predicates of all writers.
type predicates struct {
	inverse []string

	mu    sync.Mutex
	iris  []string // by Predicate
	byIRI map[string]*predicate
}

func (ps *predicates) number(iri []byte) (*predicate, error) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	if p := ps.byIRI[string(iri)]; p != nil {
		return p, nil
	}
	if len(ps.byIRI) == MaxPredicates {
		return nil, fmt.Errorf("<%.200s> passes the limit of %d different properties", iri, MaxPredicates)
	}
	p := &predicate{iri: string(iri), id: Predicate(len(ps.iris))}
	p.inverse, p.isType = slices.Contains(ps.inverse, p.iri), p.iri == rdfType
	ps.byIRI[p.iri], ps.iris = p, append(ps.iris, p.iri)
	return p, nil
}

// recentPredicates spares one writer the lock, and hashing a whole IRI for each
// statement: those of a vocabulary differ in their length and their ends.
type recentPredicates [1 << 12]*predicate

func (r *recentPredicates) slot(iri []byte) **predicate {
	end := uint64(len(iri))
	if len(iri) >= 8 {
		end += binary.LittleEndian.Uint64(iri[len(iri)-8:])
	}
	return &r[end*0x9E3779B97F4A7C15>>52]
}
