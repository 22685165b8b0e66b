package edm

import (
	"cmp"
	"encoding/binary"
	"slices"
)

// byIdentifier returns the indexes of the objects, sorted by identifier, and
// each stretch of those that shares one.
func byIdentifier(objects []Object) (order []int32, ties [][]int32) {
	s := sorter{objects: objects, keys: make([]sortKey, len(objects)), order: make([]int32, len(objects))}
	for i := range s.keys {
		s.keys[i].object = int32(i)
	}
	s.sort(0, len(objects), 0)
	for i, k := range s.keys {
		s.order[i] = k.object
	}
	return s.order, s.ties
}

type sorter struct {
	objects []Object
	keys    []sortKey
	order   []int32
	ties    [][]int32 // of order
}

// sortKey holds eight bytes of an identifier, so that comparing two does not
// wait for memory.
type sortKey struct {
	word   uint64
	object int32
}

// sort sorts a stretch of keys whose identifiers agree in their first depth bytes.
// No identifier holds a zero byte, so that marks its end.
func (s *sorter) sort(start, end, depth int) {
	keys := s.keys
	for i := start; i < end; i++ {
		var word [8]byte
		copy(word[:], s.objects[keys[i].object].Identifier[depth:])
		keys[i].word = binary.BigEndian.Uint64(word[:])
	}
	slices.SortFunc(keys[start:end], func(a, b sortKey) int { return cmp.Compare(a.word, b.word) })
	for next := start; start < end; start = next {
		for next < end && keys[next].word == keys[start].word {
			next++
		}
		switch {
		case next == start+1:
		case byte(keys[start].word) == 0:
			s.ties = append(s.ties, s.order[start:next])
		default:
			s.sort(start, next, depth+8)
		}
	}
}
