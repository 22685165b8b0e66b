package graph

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/zeebo/xxh3"

	"oaisnap/pkg/source/rdf"
)

// Writer adds the statements of one dump after another. It is for one goroutine.
type Writer struct {
	builder    *Builder
	predicates recentTerms
	types      recentTerms
	batch      *batch
	isDraft    bool // It hands over nothing until it is closed.

	file     []byte // the value of InFile
	path     string
	document int // the last statement's rdf.Quad.Document
	scope    int // that document's number among those of all dumps

	subject     []byte // the name of the last statement's subject
	subjectSize int    // the bytes said of it in a row
	inRun       bool
	backlinks   []backlink // They wait for the end of the run.
	scratch     []byte
}

type backlink struct {
	target    key
	predicate Predicate
}

// Begin starts a dump, whose instances get file as their InFile. Its blank nodes
// and local IRIs are apart from those of all other dumps.
func (w *Writer) Begin(file string) { w.BeginAt(file, file) }

// BeginAt is Begin for a dump that a [Join] is to call by its path.
func (w *Writer) BeginAt(file, path string) {
	w.file = append(w.file[:0], file...)
	w.path = path
	w.beginDocument(0)
}

// DraftFor drops what w holds, and has it go on with the document that another writer
// is in. Its statements are added only if it is closed, and it takes no more than a few MiB.
func (w *Writer) DraftFor(other *Writer) {
	w.endRun()
	w.batch.reset()
	w.isDraft = true
	w.subjectSize = 0
	w.file = append(w.file[:0], other.file...)
	w.path, w.document, w.scope = other.path, other.document, other.scope
}

func (w *Writer) beginDocument(document int) {
	b := w.builder
	b.mu.Lock()
	defer b.mu.Unlock()
	w.document = document
	w.scope = len(b.paths)
	b.paths = append(b.paths, w.path)
}

// Add adds a statement. A node of another graph may be given as an IRI that holds its name.
func (w *Writer) Add(q *rdf.Quad) error {
	if q.Document != w.document {
		w.beginDocument(q.Document)
	}
	if err := w.turnTo(&q.Subject); err != nil {
		return err
	}
	predicate := w.predicates.term(q.Predicate.Value)
	if predicate == nil {
		return fmt.Errorf("<%.200s> passes the limit of %d different properties", q.Predicate.Value, maxPredicates)
	}
	b := w.batch
	before := len(b.entries)
	object := w.name(&q.Object)
	b.entries = appendStatement(b.entries, Predicate(predicate.number), &q.Object, object, w.typeIn(predicate, &q.Object))
	b.statements++
	if q.Object.IsLabelled() {
		b.addSighting(uses, q.Object.Value, object)
	}
	if predicate.inverse {
		target := keyOf(xxh3.Hash128(object)).referrers()
		w.backlinks = append(w.backlinks, backlink{target: target, predicate: Predicate(predicate.number)})
	}
	if predicate.isType && slices.Contains(w.builder.options.Classes, string(object)) {
		b.instances = append(b.instances, b.lastRun().key)
		b.entries = appendStatement(b.entries, InFile, &rdf.Term{Kind: rdf.Literal}, w.file, nil)
		if q.Graph.Kind == rdf.IRI {
			b.entries = appendStatement(b.entries, InGraph, &q.Graph, q.Graph.Value, nil)
		}
	}
	w.subjectSize += len(b.entries) - before
	if w.subjectSize > maxDescription {
		return tooLarge(string(w.subject))
	}
	if len(b.entries)-int(b.lastRun().start) > batchSize {
		w.endRun()
	}
	return nil
}

// Close hands over what the writer still holds.
func (w *Writer) Close() error {
	w.endRun()
	return w.send()
}

// typeIn returns the term for an object's datatype, or for an object that is a
// class, if it has one.
func (w *Writer) typeIn(predicate *term, object *rdf.Term) *term {
	iri := object.Datatype
	if predicate.isType && object.Kind == rdf.IRI {
		iri = object.Value
	}
	if len(iri) == 0 || len(iri) > maxTypeSize {
		return nil
	}
	return w.types.term(iri)
}

// name returns a node's name, or a literal's text. It is valid until the next call.
func (w *Writer) name(t *rdf.Term) []byte {
	switch t.Kind {
	case rdf.Blank:
		w.scratch = appendScopedName(w.scratch[:0], blankMark, w.scope, t.Value)
	case rdf.LocalIRI:
		w.scratch = appendScopedName(w.scratch[:0], localMark, w.scope, t.Value)
	default:
		return t.Value
	}
	return w.scratch
}

// turnTo makes sure that a run about a subject is open.
func (w *Writer) turnTo(subject *rdf.Term) error {
	name := w.name(subject)
	same := bytes.Equal(name, w.subject)
	if same && w.inRun {
		return nil
	}
	w.endRun()
	if !same {
		w.subject = append(w.subject[:0], name...)
		w.subjectSize = 0
	}
	if w.isDraft && w.batch.size() > maxDraft {
		return errors.New("the draft is full")
	}
	if !w.isDraft && w.batch.size() > batchSize {
		if err := w.send(); err != nil {
			return err
		}
	}
	w.batch.openRun(keyOf(xxh3.Hash128(name)), name)
	w.inRun = true
	if subject.IsLabelled() {
		w.batch.addSighting(describes, subject.Value, name)
	}
	return nil
}

// endRun closes the open run, and adds one for each link of it that can be followed backwards.
func (w *Writer) endRun() {
	if !w.inRun {
		return
	}
	b := w.batch
	b.closeRun()
	source := rdf.Term{Kind: rdf.IRI}
	for _, link := range w.backlinks {
		b.openRun(link.target, nil)
		b.entries = appendStatement(b.entries, link.predicate, &source, w.subject, nil)
		b.closeRun()
	}
	w.backlinks = w.backlinks[:0]
	w.inRun = false
}

// send gives the writer's batch to the indexers.
func (w *Writer) send() error {
	b, full := w.builder, w.batch
	w.batch = b.emptyBatch()
	select {
	case b.batches <- full:
		return nil
	case <-b.indexing.Done():
		return context.Cause(b.indexing)
	}
}

func tooLarge(name string) error {
	subject := "a blank node"
	if iri := iriOf(name); iri != "" {
		subject = fmt.Sprintf("<%.200s>", iri)
	}
	return fmt.Errorf("the statements about %s pass the limit of %d MiB for one subject", subject, maxDescription>>20)
}
