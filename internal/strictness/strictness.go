// Package strictness has sets of rights statements, which go by the numbers that package rights
// gives them. It stands apart because the shim reads snapshots, and must not need EDM.
package strictness

// Set is some statements, as a snapshot stores them. A few share a bit, so it may
// seem to have one more than it was given.
type Set uint16

// Below returns the set of those among some statements that are looser than a winner.
func Below(winner uint16, others ...uint16) (set Set) {
	for _, other := range others {
		if 0 < other && other < winner {
			set |= bitOf(other)
		}
	}
	return set
}

// Has reports whether a statement is in the set.
func (s Set) Has(statement uint16) bool { return s&bitOf(statement) != 0 }

func bitOf(statement uint16) Set { return 1 << (statement / 10 % 16) }
