package publish_test

import (
	"sync/atomic"
	"testing"

	ct "oaisnap/internal/catalogtest"
)

func TestPagesWithTheSameRecordsAreCompressedOnce(t *testing.T) {
	unpublished(t, 25, func(s *site) {
		var all []string
		for i := range 25 {
			s.records.Edit(ct.ID(i), func(r *ct.Record) { r.Sets = []string{"a:b"} })
			all = append(all, ct.ID(i))
		}
		s.records.Edit(ct.ID(24), func(r *ct.Record) { r.Sets, r.Lacks = []string{"a"}, 2 })
		c := s.records.Catalogue()
		read := c.NewReader()
		var reads atomic.Int64
		c.NewReader = func() func(int) ([][]byte, error) {
			return func(i int) ([][]byte, error) { reads.Add(1); return read(i) }
		}
		if _, err := ct.Build(s.Context(), s.store, c, s.options); err != nil {
			s.Fatal(err)
		}
		// Only the last page of a:b is unlike the others.
		equal(s, "records read", reads.Load(), 25+4)
		s.verify()
		s.lists("", all...)
		s.lists("&set=a", all...)
		s.lists("&set=a:b", all[:24]...)
	})
}
