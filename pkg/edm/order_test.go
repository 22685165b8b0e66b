package edm

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// Few letters and any length give long common beginnings, and ends at every place in a word.
func TestByIdentifierIsTheOrderOfBytesAndFindsEveryTie(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	objects := make([]Object, 5000)
	var want, got []string
	counts, tied := map[string]int{}, map[string]int{}
	for i := range objects {
		identifier := strings.Repeat("a", r.IntN(26))
		for range r.IntN(10) {
			identifier += []string{"a", "!", "é"}[r.IntN(3)]
		}
		objects[i].Identifier, want = identifier, append(want, identifier)
		counts[identifier]++
	}
	order, ties := byIdentifier(objects)
	for _, i := range order {
		got = append(got, objects[i].Identifier)
	}
	if slices.Sort(want); !slices.Equal(got, want) {
		t.Error("the order differs from that of slices.Sort")
	}
	for _, tie := range ties {
		if first := objects[tie[0]].Identifier; first == objects[tie[len(tie)-1]].Identifier {
			tied[first] = len(tie)
		}
	}
	maps.DeleteFunc(counts, func(_ string, n int) bool { return n == 1 })
	if len(ties) != len(counts) || !maps.Equal(tied, counts) {
		t.Errorf("the %d ties are not the %d identifiers that come more than once", len(ties), len(counts))
	}
}
