package build

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"oaisnap/pkg/edm"
)

func TestRecentHoldsExactlyWhatFitsOfTheLatest(t *testing.T) {
	AsIfLarge(func() {
		r := rand.New(rand.NewPCG(1, 2))
		var c recent
		var records [][]byte
		for object := range 300 {
			data := make([]byte, 1+r.IntN(1+recentSize>>r.IntN(6)))
			for i := range data {
				data[i] = byte(r.Uint32())
			}
			records = append(records, data)
			c.put(object, data)
			c.put(object, data)
			room := recentSize
			for old, want := range slices.Backward(records) {
				if len(want) <= recentSize {
					room -= len(want)
				}
				got, held := c.get(nil, old)
				if held != (room >= 0 && len(want) <= recentSize) || held && !bytes.Equal(got, want) {
					t.Fatalf("after %d, with %d bytes of room, %d is held: %v, or came back changed", object, room, old, held)
				}
			}
		}
	})
}

// Few letters and any length give long common beginnings, and ends at every place in a word.
func TestByIdentifierIsTheOrderOfBytes(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	objects := make([]edm.Object, 5000)
	var want, got []string
	for i := range objects {
		identifier := strings.Repeat("a", r.IntN(26))
		for range r.IntN(10) {
			identifier += []string{"a", "!", "é"}[r.IntN(3)]
		}
		if objects[i] = (edm.Object{Identifier: identifier, Withheld: i%7 == 0}); !objects[i].Withheld {
			want = append(want, identifier)
		}
	}
	for _, i := range byIdentifier(objects) {
		got = append(got, objects[i].Identifier)
	}
	if slices.Sort(want); !slices.Equal(got, want) {
		t.Error("the order differs from that of slices.Sort")
	}
}
