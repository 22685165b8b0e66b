package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unique"

	"github.com/zeebo/xxh3"

	"oaisnap/internal/arena"
	"oaisnap/internal/parallel"
	"oaisnap/pkg/catalogue"
	"oaisnap/pkg/catalogue/assemble"
	"oaisnap/pkg/catalogue/feed"
	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/catalogue/restrict"
	"oaisnap/pkg/edm"
	"oaisnap/pkg/edm/format"
	"oaisnap/pkg/pipeline/internal/update"
	"oaisnap/pkg/publish/plan"
	"oaisnap/pkg/report"
	"oaisnap/pkg/source/edmgraph"
)

// MaxRecord is the size in bytes of the largest record, in any one format.
const MaxRecord = 32 << 20

// rendered is one record and its XML. It is valid until its renderer's next call.
type rendered struct {
	object *catalogue.Object
	notes  *assemble.Notes
	record *edm.Record
	rights assemble.Rights
	feeds  feed.Membership
	// absences says why it is not in the other feeds, as [report.NoteAbsence] does.
	absences string
	// own has, by feed, the record under that feed's mapping. It has no record where there is none.
	own   []rendered
	xml   []byte   // in each format, what follows the record's header
	ends  []int    // where each format ends in xml
	parts [][]byte // of xml, by format; nil if the record lacks that format

	lasting *arena.Strings // for what must outlast the record
}

// inFeed returns the record as a feed has it.
func (r *rendered) inFeed(feed int) *rendered {
	if r.own[feed].record != nil {
		return &r.own[feed]
	}
	return r
}

// split appends the parts of XML, given where each ends. An empty one is nil.
func split(parts [][]byte, xml []byte, ends []int) [][]byte {
	start := 0
	for _, end := range ends {
		var part []byte
		if end > start {
			part = xml[start:end]
		}
		parts = append(parts, part)
		start = end
	}
	return parts
}

// renderer makes records and their XML on one goroutine.
type renderer struct {
	records   records
	assembler *assemble.Assembler
	last      rendered
	lasting   arena.Strings
	// skipped are the feeds with their own mapping that the caller has no use for.
	skipped feed.Membership
}

func (rs records) newRenderer() *renderer {
	return &renderer{records: rs, assembler: rs.assembly.NewAssembler(), last: rendered{own: make([]rendered, len(rs.config.Feeds))}}
}

// render renders the object with an index in the catalogue. It counts nothing, so it
// may be called any number of times.
func (r *renderer) render(index int) (*rendered, error) {
	object := &r.records.catalogue.Objects[index]
	record, notes, err := r.assembler.Record(object)
	if err != nil {
		return nil, err
	}
	out := &r.last
	*out = rendered{
		object: object, notes: notes, record: record, rights: notes.Rights, lasting: &r.lasting,
		own: out.own, xml: out.xml, ends: out.ends, parts: out.parts,
	}
	for i := range r.records.config.Feeds {
		if err := r.offer(i); err != nil {
			return nil, err
		}
	}
	if out.absences != "" {
		out.absences = unique.Make(out.absences).Value() // Many records share each list.
	}
	return out, r.write(out, func(prefix string) bool {
		return slices.Contains(r.records.config.MainFormats, prefix) || r.records.feeds.Wants(out.feeds, prefix)
	})
}

// offer puts the last record in feed i, under any mapping that the feed has, or notes why not.
func (r *renderer) offer(i int) error {
	rule, main := &r.records.config.Feeds[i], &r.last
	own := &main.own[i]
	own.record = nil
	if rule.Mapping != nil && r.skipped&(1<<i) != 0 {
		return nil
	}
	why := r.records.feeds.Absence(i, main.object, main.record, func() *edm.Record {
		if rule.Mapping != nil {
			own.object, own.lasting = main.object, main.lasting
			own.record, own.rights = r.assembler.Refit(rule.Mapping)
		}
		return main.inFeed(i).record
	})
	if why != "" {
		main.absences = report.NoteAbsence(main.absences, rule.Name, why)
		return nil
	}
	main.feeds |= 1 << i
	if own.record == nil {
		return nil
	}
	err := r.write(own, func(prefix string) bool { return slices.Contains(rule.Formats, prefix) })
	for _, problem := range own.record.Problems {
		problem.Class = strings.TrimPrefix(problem.Class+" in ", " in ") + "the feed " + rule.Name
		main.record.Problems = append(main.record.Problems, problem)
	}
	return err
}

// write gives a record its XML in the wanted formats.
func (r *renderer) write(out *rendered, wanted func(prefix string) bool) error {
	out.xml, out.ends = out.xml[:0], out.ends[:0]
	for _, f := range r.records.config.Formats {
		start := len(out.xml)
		if wanted(f.Prefix) {
			out.xml = appendFormat(out.xml, f, r.records.config.About, out.record)
		}
		size := len(out.xml) - start
		if size > MaxRecord && !out.object.Withheld {
			return fmt.Errorf("the record %s takes %d MiB as %s, and the limit is %d MiB; mend it, or withhold it with exclude",
				out.object.Identifier, size>>20, f.Prefix, MaxRecord>>20)
		}
		out.ends = append(out.ends, len(out.xml))
	}
	out.parts = split(out.parts[:0], out.xml, out.ends)
	return nil
}

// appendFormat appends a record's metadata and about elements. If the record lacks
// something that the format requires, it adds that to the record's problems instead.
func appendFormat(dst []byte, f format.Format, about []format.Renderer, record *edm.Record) []byte {
	dst, lacks := appendWrapped(dst, "metadata", f.Append, record)
	if lacks != "" {
		problem := report.Unrenderable.Of(lacks, "")
		problem.Class = f.Prefix
		record.Problems = append(record.Problems, problem)
		return dst
	}
	for _, container := range about {
		dst, _ = appendWrapped(dst, "about", container, record)
	}
	return dst
}

// appendWrapped appends an element around what render gives, if it gives anything.
func appendWrapped(dst []byte, name string, render format.Renderer, r *edm.Record) ([]byte, string) {
	opened := append(append(append(dst, '<'), name...), '>')
	filled, lacks := render(opened, r)
	if len(filled) == len(opened) {
		return dst, lacks
	}
	return append(append(append(filled, "</"...), name...), '>'), ""
}

// newFeedBodies is [newBodies] for feed i, which has a mapping of its own.
func newFeedBodies(found records, i int) func() plan.Bodies {
	return func() plan.Bodies {
		renderer := found.newRenderer()
		renderer.skipped = ^(1 << i)
		return func(record *plan.Summary) ([][]byte, error) {
			r, err := renderer.render(int(record.Source))
			if err != nil {
				return nil, err
			}
			return r.inFeed(i).parts, nil
		}
	}
}

// visitFunc is given each published record once, with the index of its object in the
// catalogue. It is called from many goroutines, and may add to the record's problems.
type visitFunc func(index int, r *rendered)

// rendering is what comes of rendering all records, beside the records.
type rendering struct {
	shared *update.Shared
	// digests has a hash of each object's XML, if anything is held.
	digests []uint64
	wholes  map[index.Thing]assemble.Rights // as [assemble.Shared.Wholes] gives them

	mu        sync.Mutex                 // guards the rest while records are rendered
	files     map[string]assemble.Rights // as [assemble.Notes] has them
	keptBack  map[string]assemble.Rights // of those records, by identifier
	heldFiles []string
	kept      map[string]assemble.Kept // by identifier
	heldDrops map[string][]string      // of published records, by identifier
}

// renderAll renders every record on all cores, as a stage of progress with a name. It
// counts the records' problems, and then the resources that no record uses.
func (rs records) renderAll(ctx context.Context, stage string, progress report.Progress, tally *report.Tally, visit visitFunc) (*rendering, error) {
	c := rs.catalogue
	all := &rendering{
		shared: rs.newShared(), wholes: rs.assembly.Wholes(), files: map[string]assemble.Rights{}, keptBack: map[string]assemble.Rights{},
		kept: map[string]assemble.Kept{}, heldDrops: map[string][]string{},
	}
	if len(c.Restrictions.Held) > 0 {
		all.digests = make([]uint64, len(c.Objects))
	}
	hasOrigins := c.Graph.Has(isOrigin)

	err := parallel.Each(ctx, len(c.Objects), progress.Start(stage, int64(len(c.Objects))), func() func(int) error {
		renderer := rs.newRenderer()
		part := tally.Part()
		return func(index int) error {
			// A withheld record is rendered too, or its parts would count as unused.
			r, err := renderer.render(index)
			if err != nil {
				return err
			}
			all.add(index, r)
			place := r.object.Identifier
			if hasOrigins {
				place += originOf(c.Graph, r.notes.Core)
			}
			switch c.Restrictions.Of(r.object.Thing) {
			case restrict.Published:
				visit(index, r)
				part.Add(place, r.record.Problems...)
			case restrict.Withheld, restrict.Withdrawn:
				part.Add(place, report.Withheld.Of("", ""))
			}
			return nil
		}
	})
	tally.Gather()
	if err != nil {
		return all, err
	}
	return all, rs.finishShared(ctx, all.shared, tally)
}

func (all *rendering) add(index int, r *rendered) {
	all.shared.Rendered(r.object, r.notes.Core, r.notes.Followed)
	if all.digests != nil {
		all.digests[index] = xxh3.Hash(r.xml)
	}
	if !r.object.Withheld && len(r.notes.Files)+len(r.notes.HeldFiles) == 0 && r.notes.Kept.IsEmpty() {
		return
	}
	all.mu.Lock()
	defer all.mu.Unlock()
	for _, file := range r.notes.Files {
		other := all.files[file.Key]
		if cmp.Or(cmp.Compare(file.Strictness, other.Strictness), cmp.Compare(file.Outranked, other.Outranked), cmp.Compare(file.Source, other.Source)) >= 0 {
			all.files[file.Key] = file.Rights
		}
	}
	if !r.notes.Kept.IsEmpty() {
		all.kept[r.object.Identifier] = r.notes.Kept
	}
	if r.object.Withheld {
		all.keptBack[r.object.Identifier] = r.rights
		return
	}
	all.heldFiles = append(all.heldFiles, r.notes.HeldFiles...)
	if r.notes.HeldDrops != nil {
		all.heldDrops[r.object.Identifier] = r.notes.HeldDrops
	}
}

func isOrigin(p *edmgraph.Predicate) bool { return p.IRI == edmgraph.Origin }

// originOf returns, in brackets, where a person finds an object in the source, if that says.
func originOf(g *edmgraph.Graph, core *edmgraph.Core) string {
	for i := range core.Object.Statements {
		if st := &core.Object.Statements[i]; isOrigin(g.Predicate(st)) {
			return " (" + st.Value + ")"
		}
	}
	return ""
}
