package snapshot

import (
	"encoding/json"
	"errors"
	"slices"

	"oaisnap/pkg/oai"
)

// Set is a row of the list of sets.
type Set struct {
	Spec        string `json:"spec"`
	Name        string `json:"name"`
	Source      string `json:"source,omitempty"`      // the collection that owns Spec
	Description string `json:"description,omitempty"` // ready XML
	// Dormant sets have no live record on their first page. They are listed
	// last, because validators sample the first set.
	Dormant bool `json:"dormant,omitempty"`
	// Unlisted is set in the rows of [Content.UnlistedSets].
	Unlisted bool  `json:"unlisted,omitempty"`
	Pages    Table `json:"pages,omitempty"`
}

// Key returns the set's place in the list of sets.
func (s *Set) Key() oai.Key {
	if s.Dormant {
		return oai.Key{Stamp: 1, Name: s.Spec}
	}
	return oai.Key{Name: s.Spec}
}

// EncodeSets returns the text of a leaf of the list of sets.
func EncodeSets(sets []Set) []byte { return encodeJSON(sets, "") }

// DecodeSets reverses [EncodeSets], and checks the sets.
func DecodeSets(text []byte) (sets []Set, err error) {
	if err := json.Unmarshal(text, &sets); err != nil {
		return nil, err
	}
	for i := range sets {
		if !oai.ValidSetSpec(sets[i].Spec) || i > 0 && sets[i-1].Key().Compare(sets[i].Key()) >= 0 {
			return nil, errors.New("a set is illegal or out of order")
		}
		if err := sets[i].Pages.check(); err != nil {
			return nil, err
		}
	}
	return sets, nil
}

// SearchSets finds the place of a key in a leaf of the list of sets.
func SearchSets(sets []Set, key oai.Key) (int, bool) {
	return slices.BinarySearchFunc(sets, key, func(s Set, key oai.Key) int { return s.Key().Compare(key) })
}
