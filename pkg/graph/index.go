package graph

import "github.com/zeebo/xxh3"

// key is 88 bits of a subject's hash: among a hundred million subjects, the odds
// that any two share one are 1 in 10¹⁰. With the backwards bit, it stands for the
// statements that point to the subject.
type key struct{ hi, lo uint64 }

const (
	positionBits = 40 // the low bits of key.lo, which a slot uses for a Position
	positionMask = 1<<positionBits - 1
	backwards    = 1 << positionBits
	buckets      = 512
)

func keyOf(hash xxh3.Uint128, direction uint64) key {
	return key{hash.Hi, hash.Lo&^(positionMask|backwards) | direction}
}

func (k key) bucket() uint64 { return k.hi % buckets }

// shard maps the keys of one bucket to positions, by open addressing. It is most
// of a build's memory, and a Go map would take twice as much and miss the
// processor's cache twice for each look-up.
type shard struct {
	slots []slot
	count int
}

// slot is a key with its position in the low bits. A free one has no position.
type slot key

func (s *slot) position() Position { return Position(s.lo & positionMask) }

func (s *slot) moveTo(at Position) { s.lo = s.lo&^positionMask | uint64(at) }

// find returns the slot that has a key, or else the free one that it belongs in.
func (s *shard) find(k key) *slot { return &s.slots[s.place(k)] }

// home is where the search for a key starts.
func (s *shard) home(k key) int { return int(k.hi >> 32 * uint64(len(s.slots)) >> 32) }

func (s *shard) place(k key) int {
	for i := s.home(k); ; i++ {
		if i == len(s.slots) {
			i = 0
		}
		if at := &s.slots[i]; at.position() == 0 || at.hi == k.hi && at.lo&^positionMask == k.lo {
			return i
		}
	}
}

// add gives a key its position, unless it has one.
func (s *shard) add(k key, at Position) (added bool) {
	free := s.find(k)
	if free.position() != 0 {
		return false
	}
	*free = slot{k.hi, k.lo | uint64(at)}
	if s.count++; 5*s.count > 4*len(s.slots) {
		old := s.slots
		s.slots = make([]slot, len(old)+len(old)/3)
		clear(s.slots) // new memory that is read before it is written takes two faults a page
		for _, o := range old {
			if o.position() != 0 {
				*s.find(key{o.hi, o.lo &^ positionMask}) = o
			}
		}
	}
	return true
}

func (g *Graph) position(k key) Position { return g.index[k.bucket()].find(k).position() }

const touchedAtOnce = 64

// touch brings a key's slot into the processor's cache. In a short loop that only
// adds up what it returns, the waits for memory overlap.
func (g *Graph) touch(k key) uint64 {
	s := &g.index[k.bucket()]
	return s.slots[s.home(k)].lo
}
