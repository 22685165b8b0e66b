package restrict

// Several things may hide one file, as an item and its album do. One that opens must not show what
// another keeps back, though the dumps lack that other. So a note says how many hide the file. A
// number, unlike their names, stays right when they move to new IRIs.

// hiders counts the things that hide one name tonight, those of them that did not last night, and those that cease to.
type hiders struct{ tonight, begin, end int }

// count adds a thing that hid a name last night, or does tonight.
func (m *memo) count(key string, before, now bool) {
	h := m.hiders[key]
	switch {
	case now && before:
		h.tonight++
	case now:
		h.tonight++
		h.begin++
	default:
		h.end++
	}
	m.hiders[key] = h
}

// hidersLeft returns how many things hide a key that tonight says something of, given last night's note.
func (m *memo) hidersLeft(key string, before note) int {
	h, isCounted := m.hiders[key]
	least := 0
	if m.hidesLinks[key] {
		least = max(h.tonight, 1)
	}
	// A name that is shown for another reason than an opening, as a placeholder is, has none.
	if !before.hidesLinks || !isCounted && least == 0 {
		return least
	}
	return max(least, 1+before.moreHiders+h.begin-h.end)
}
