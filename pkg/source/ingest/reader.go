package ingest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"

	"oaisnap/pkg/report"
	"oaisnap/pkg/source/dump"
	"oaisnap/pkg/source/graph"
	"oaisnap/pkg/source/rdf"
	"oaisnap/pkg/source/rdf/jsonld"
	"oaisnap/pkg/source/twins"
)

// reader reads one dump after another into a graph. It is a [dump.Visitor].
type reader struct {
	ctx      context.Context
	options  rdf.Options // those that all dumps share
	alone    bool        // There is only one file, so only the members of an archive can have twins.
	decoders decoders
	drafts   draftPool
	writer   *graph.Writer
	watcher  *twins.Watcher
	tally    *report.Tally

	dumps   int       // how many it has read
	oldest  dump.File // the file of the oldest of those
	head    []byte    // the first bytes of the last one
	missing jsonld.MissingContexts
}

func (r *reader) Skip(path string) { r.tally.Add(path, report.SkippedFile.Of("", "")) }

func (r *reader) Read(d *dump.Dump) error {
	head, err := d.Text.Peek(dump.HeadSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	// An API that is read page by page, as Omeka's is, ends with this. A failed export leaves less.
	if len(head) < dump.HeadSize && emptyPage.Match(head) {
		r.countDump(d)
		return nil
	}
	r.head = append(r.head[:0], head[:min(len(head), foreignHeadSize)]...)
	decoder := r.decoders.choose(d, head)
	if decoder == nil {
		return dump.ErrNotADump
	}
	mayBeEmpty := isPageOfDeletions(head)
	statements, err := r.decode(decoder, d)
	missing, lacksContexts := errors.AsType[jsonld.MissingContexts](err)
	switch {
	case lacksContexts: // The other dumps are read too, so that one message names them all.
		r.missing.Merge(missing)
	case mayBeEmpty && errors.Is(err, rdf.ErrNoRDF):
	case err != nil && statements == 0:
		return r.explain(d, err)
	case err != nil:
		return err
	case statements == 0:
		r.tally.Add(d.Path, report.EmptyDump.Of("", ""))
	}
	r.countDump(d)
	return nil
}

var emptyPage = regexp.MustCompile(`^\s*\[\s*\]\s*$`)

func (r *reader) countDump(d *dump.Dump) {
	r.dumps++
	r.oldest = older(r.oldest, *d.File)
}

// older returns the file that was written first. One with no time loses.
func older(a, b dump.File) dump.File {
	if a.Modified.IsZero() || !b.Modified.IsZero() && b.Modified.Before(a.Modified) {
		return b
	}
	return a
}

// decode adds a dump's statements to the graph, and counts them.
func (r *reader) decode(decoder rdf.Decoder, d *dump.Dump) (statements int, err error) {
	watched := d.InArchive || !r.alone
	r.writer.BeginAt(d.Stem, d.Path)
	r.watcher.Begin(d.Path)
	options := r.options
	options.Name = d.Path
	options.UTF8 = d.Marked
	options.Noticed = r.count
	inPieces, err := r.decodeOnAllCores(decoder, d, options, watched, func(q *rdf.Quad) error {
		statements++
		if statements%4096 == 0 && r.ctx.Err() != nil {
			return context.Cause(r.ctx)
		}
		if watched {
			r.watcher.See(q)
		}
		if err := r.writer.Add(q); err != nil {
			return fmt.Errorf("%s: %w", d.Path, err)
		}
		return nil
	})
	return inPieces + statements, err
}

func (r *reader) count(notice rdf.Notice, place, text string) {
	kind := report.PassedOver
	if notice.IsRepair() {
		kind = report.Syntax
	}
	r.tally.Add(place, kind.Of(string(notice), text))
}

// explain says what a dump is instead of RDF, if it failed before its first statement.
func (r *reader) explain(d *dump.Dump, err error) error {
	_, badSyntax := errors.AsType[*rdf.SyntaxError](err)
	noRDF := errors.Is(err, rdf.ErrNoRDF)
	if !badSyntax && !noRDF {
		return err
	}
	for _, format := range foreignFormats {
		if format.pattern.Match(r.head) {
			return &rdf.SyntaxError{Name: d.Path, Place: rdf.Start, Message: format.message}
		}
	}
	switch {
	case noRDF && d.Doubtful:
		return dump.ErrNotADump
	case noRDF:
		return &rdf.SyntaxError{Name: d.Path, Place: rdf.Start, Message: "this is XML, but has no rdf:RDF in it"}
	}
	return err
}
