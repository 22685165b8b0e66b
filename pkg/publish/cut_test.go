package publish

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"oaisnap/pkg/oai"
	"oaisnap/pkg/snapshot"
)

func TestCutFitsFillsAndStaysPut(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := capacity{rapid.IntRange(1, 8).Draw(t, "items"), 100}
		var old snapshot.Table
		for range 4 {
			keys := rapid.SliceOfDistinct(rapid.IntRange(0, 80), rapid.ID).Draw(t, "keys")
			slices.Sort(keys)
			key := func(i int) oai.Key { return oai.Key{Stamp: oai.Time(keys[i])} }
			size := func(i int) int { return 1 + keys[i]*keys[i]*keys[i]%7*keys[i]/4 }
			pieces, end := cut(len(keys), key, size, old, c), 0
			old = nil
			for i, p := range pieces {
				if p.start != end || p.end <= p.start || !c.holds(p) && p.end-p.start > 1 {
					t.Fatalf("piece %d of %v is misplaced or too big", i, pieces)
				}
				if i > 0 && (c.underHalf(p) || c.underHalf(pieces[i-1])) && c.holds(pieces[i-1].join(p)) {
					t.Fatalf("piece %d of %v should join the one before", i, pieces)
				}
				old, end = append(old, snapshot.Span{Last: key(p.end - 1)}), p.end
			}
			if again := cut(len(keys), key, size, old, c); end != len(keys) || !slices.Equal(again, pieces) {
				t.Fatalf("%d items were cut as %v, then as %v", len(keys), pieces, again)
			}
		}
	})
}
