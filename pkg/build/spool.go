package build

import (
	"encoding/binary"
	"slices"
	"sync/atomic"

	"github.com/minio/minlz"

	"oaisnap/pkg/spill"
)

const spoolBuffer, spoolInMemory = 256 << 10, 8 << 20

// Past this many bytes the system writes a spool to disk in earnest, and packing
// it is quicker. Tests lower it.
var spoolUnpacked int64 = 512 << 20

// spool keeps the XML of new and changed records until their pages are written.
// A record stands in several lists, and reading it is quicker than rendering it
// for each. Unchanged records are left out, since few of their pages are written.
type spool struct {
	spoolers []*spooler
	total    atomic.Int64
	extents  []extent // by object; zero if it is not spooled
	recent   recent   // for those that are not
}

// extent is where a sealed record lies.
type extent struct {
	offset  int64
	size    int32
	spooler uint16
	packed  bool
}

// spooler adds to a spool from one goroutine. Each has its own file, since
// writers to one file take turns.
type spooler struct {
	*spool
	number  uint16
	file    *spill.File
	written int64
	buffer  []byte
}

func (s *spool) newSpooler() *spooler {
	added := &spooler{spool: s, number: uint16(len(s.spoolers)), file: spill.New(spoolInMemory)}
	s.spoolers = append(s.spoolers, added)
	return added
}

func (s *spool) close() {
	for _, spooler := range s.spoolers {
		spooler.file.Close()
	}
}

func (s *spooler) add(object int, r *renderer) (err error) {
	data := r.seal()
	pack := s.total.Load() >= spoolUnpacked && len(data) <= minlz.MaxBlockSize
	if pack {
		if r.packed, err = minlz.Encode(r.packed, data, minlz.LevelSuperFast); err != nil {
			return err
		}
		data = r.packed
	}
	s.extents[object] = extent{s.written + int64(len(s.buffer)), int32(len(data)), s.number, pack}
	s.buffer = append(s.buffer, data...)
	if len(s.buffer) < spoolBuffer {
		return nil
	}
	return s.flush()
}

func (s *spooler) flush() error {
	_, err := s.file.Append(s.buffer)
	s.total.Add(int64(len(s.buffer)))
	s.written, s.buffer = s.written+int64(len(s.buffer)), s.buffer[:0]
	return err
}

// load leaves an object's XML in r.parts, and renders it only if it must.
func (s *spool) load(r *renderer, object int) (err error) {
	var held bool
	if e := s.extents[object]; e.size > 0 {
		err = s.read(r, e)
	} else if r.xml, held = s.recent.get(r.xml[:0], object); !held {
		if err = r.render(&r.catalogue.Objects[object]); err == nil {
			s.recent.put(object, r.seal())
		}
	}
	if err == nil {
		r.unseal()
	}
	return err
}

func (s *spool) read(r *renderer, e extent) (err error) {
	r.xml = slices.Grow(r.xml[:0], int(e.size))[:e.size]
	if err = s.spoolers[e.spooler].file.Read(r.xml, e.offset); err == nil && e.packed {
		r.xml, r.packed = r.packed, r.xml
		r.xml, err = minlz.Decode(r.xml, r.packed)
	}
	return err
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
