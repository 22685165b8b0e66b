package build

import (
	"encoding/binary"
	"sync"
)

// recentSize is room for the records of some dozens of pages. Tests lower it.
var recentSize = 48 << 20

// recent is a ring of the records that were last rendered for a page. The pages
// that share a record are written close together, so it is seldom rendered for each.
type recent struct {
	mu      sync.Mutex
	ring    []byte
	written int64
	extents map[int]extent // by object; offsets do not wrap
	objects []int          // oldest first
}

type extent struct {
	offset int64
	size   int32
}

// load leaves an object's XML in v.parts, and renders it only if it must.
func (c *recent) load(v *visitor, object int) error {
	var held bool
	if v.xml, held = c.get(v.xml[:0], object); held {
		v.unseal()
		return nil
	}
	err := v.renderObject(object)
	if err == nil {
		c.put(object, v.seal())
	}
	return err
}

func (c *recent) put(object int, data []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, held := c.extents[object]; held || len(data) > recentSize {
		return
	}
	if c.ring == nil {
		c.ring, c.extents = make([]byte, recentSize), map[int]extent{}
	}
	c.extents[object], c.objects = extent{offset: c.written, size: int32(len(data))}, append(c.objects, object)
	n := copy(c.ring[c.written%int64(len(c.ring)):], data)
	copy(c.ring, data[n:])
	for c.written += int64(len(data)); c.written-c.extents[c.objects[0]].offset > int64(len(c.ring)); c.objects = c.objects[1:] {
		delete(c.extents, c.objects[0])
	}
}

// get appends what was put for an object, if the ring still has it.
func (c *recent) get(dst []byte, object int) (_ []byte, held bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	e, held := c.extents[object]
	if !held {
		return dst, false
	}
	start := int(e.offset % int64(len(c.ring)))
	n := min(int(e.size), len(c.ring)-start)
	return append(append(dst, c.ring[start:start+n]...), c.ring[:int(e.size)-n]...), true
}

// seal follows the XML with where each format ends in it, and returns the whole.
func (r *renderer) seal() []byte {
	for _, end := range r.ends {
		r.xml = binary.LittleEndian.AppendUint32(r.xml, uint32(end))
	}
	return r.xml
}

// unseal finds the parts of sealed XML.
func (r *renderer) unseal() {
	r.ends = r.ends[:0]
	for ends := r.xml[len(r.xml)-4*len(r.parts):]; len(ends) > 0; ends = ends[4:] {
		r.ends = append(r.ends, int(binary.LittleEndian.Uint32(ends)))
	}
	split(r.parts, r.xml, r.ends)
}
