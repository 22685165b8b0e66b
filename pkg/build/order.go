package build

import (
	"cmp"
	"encoding/binary"
	"slices"

	"oaisnap/pkg/edm"
)

// byIdentifier returns the indexes of the published objects, sorted by identifier.
func byIdentifier(objects []edm.Object) []int32 {
	keys := make([]sortKey, 0, len(objects))
	for i := range objects {
		if !objects[i].Withheld {
			keys = append(keys, sortKey{object: int32(i)})
		}
	}
	sortFrom(0, keys, objects)
	order := make([]int32, len(keys))
	for i, k := range keys {
		order[i] = k.object
	}
	return order
}

// sortKey holds eight bytes of an identifier, so that comparing two does not
// wait for memory.
type sortKey struct {
	word   uint64
	object int32
}

// sortFrom sorts keys whose identifiers agree in their first depth bytes. No
// identifier holds a zero byte, so that marks its end.
func sortFrom(depth int, keys []sortKey, objects []edm.Object) {
	for i := range keys {
		var word [8]byte
		copy(word[:], objects[keys[i].object].Identifier[depth:])
		keys[i].word = binary.BigEndian.Uint64(word[:])
	}
	slices.SortFunc(keys, func(a, b sortKey) int { return cmp.Compare(a.word, b.word) })
	for n := 0; len(keys) > 0; keys = keys[n:] {
		for n = 1; n < len(keys) && keys[n].word == keys[0].word; {
			n++
		}
		if n > 1 && byte(keys[0].word) != 0 {
			sortFrom(depth+8, keys[:n], objects)
		}
	}
}
