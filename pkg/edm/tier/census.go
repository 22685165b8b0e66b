package tier

import (
	"strings"
	"sync"
)

// Census counts the ratings of a catalogue's records. The zero value is ready.
type Census struct {
	// KeepAll keeps the rating of each record in ByRecord.
	KeepAll bool

	mutex    sync.Mutex // guards the rest while records are being added
	All      Spread
	BySet    map[string]*Spread // by setSpec
	ByRecord map[string]Rating  // by identifier
}

// Add counts a record, which is in some sets. It may be called from many goroutines.
func (c *Census) Add(identifier string, specs []string, r Rating) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.BySet == nil {
		c.BySet = map[string]*Spread{}
		c.ByRecord = map[string]Rating{}
	}
	c.All.Add(r)
	for _, spec := range specs {
		if c.BySet[spec] == nil {
			c.BySet[spec] = &Spread{}
		}
		c.BySet[spec].Add(r)
	}
	if c.KeepAll {
		c.ByRecord[strings.Clone(identifier)] = r
	}
}

// Spread counts records by their ratings. The zero value is ready, and is for one goroutine.
type Spread struct {
	ByTier       [Count]int
	ByContentCap [openCap + 1]int
	byTraits     map[traits]int
}

// Add counts a record.
func (s *Spread) Add(r Rating) {
	if s.byTraits == nil {
		s.byTraits = map[traits]int{}
	}
	s.byTraits[r.traits]++
	s.ByTier[r.Tier()]++
	s.ByContentCap[r.ContentCap]++
}
