// Package shim answers OAI-PMH requests from a snapshot. It is one function from
// a request to a response, with no RDF, no rendering and no transport in it: the
// server, the Lambda function and the edge worker are adapters around it.
//
// It looks the page up in a table, and puts a fresh envelope around the records
// in it. Whatever goes wrong with storage is a 503 and never a protocol error,
// because harvesters believe those, and stop or delete.
package shim

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"time"

	"oaisnap/pkg/oai"
	"oaisnap/pkg/snapshot/tree"
	"oaisnap/pkg/store"
)

// MaxRequest is the most bytes of query and body together that are answered. An
// adapter need read no more than one byte past it.
const MaxRequest = 16 << 10

// The methods are spelled here because net/http would swell the edge worker.
const (
	methodGet  = "GET"
	methodHead = "HEAD"
	methodPost = "POST"
)

// Request is an HTTP request.
type Request struct {
	Method string
	Origin string // scheme://host, as it was asked
	Path   string // still URL-encoded
	Query  string // still URL-encoded
	Body   []byte

	Accept         string
	AcceptEncoding string

	// These two are only for the log.
	Client    string // the address that the request came from
	UserAgent string
}

// arguments returns the arguments from the URL and from a POST's body.
func (r *Request) arguments() string {
	if r.Method == methodPost {
		return r.Query + "&" + string(r.Body)
	}
	return r.Query
}

// Options tunes a Shim. The zero value works.
type Options struct {
	// CacheBytes is the room for decoded files. Zero means 32 MiB.
	CacheBytes int64
	// RootTTL is how long a root is reused. Zero means the maximum, 10 s.
	RootTTL time.Duration
	// Now is the clock. Nil means the system's.
	Now func() time.Time
	// ReadAhead gets a harvest's next pages ready before they are asked for. It is
	// for a process that keeps running between requests.
	ReadAhead bool
}

// Shim answers requests, from any number of goroutines.
type Shim struct {
	files      *tree.Reader
	roots      *roots
	readsAhead bool
}

// New returns a Shim for the snapshot in a store. It reads nothing yet.
func New(from store.Reader, o Options) *Shim {
	if o.Now == nil {
		o.Now = time.Now
	}
	files := tree.NewReader(from, cmp.Or(o.CacheBytes, 32<<20))
	ttl := min(cmp.Or(o.RootTTL, maxRootTTL), maxRootTTL)
	return &Shim{files: files, roots: &roots{files: files, now: o.Now, ttl: ttl}, readsAhead: o.ReadAhead}
}

// Answer answers a request.
func (s *Shim) Answer(ctx context.Context, request Request) Response {
	response := s.answer(ctx, &request)
	response.Header["Content-Length"] = strconv.Itoa(response.Len())
	if request.Method == methodHead {
		response.Body = nil
	}
	return response
}

func (s *Shim) answer(ctx context.Context, request *Request) Response {
	switch {
	case request.Method != methodGet && request.Method != methodHead && request.Method != methodPost:
		response := Plain(405, "OAI-PMH takes GET and POST.")
		response.Header["Allow"] = "GET, HEAD, POST"
		return response
	case len(request.Query) > MaxRequest:
		return Plain(414, "The query is too long.")
	case len(request.Query)+len(request.Body) > MaxRequest:
		return Plain(413, "The request is too large.")
	}
	current, err := s.roots.current(ctx)
	if err != nil {
		return Unavailable(err)
	}
	response := s.answerFrom(ctx, current, request)
	// A token from a newer snapshot, or a file that was collected, shows that the
	// root may have been replaced.
	if errors.Is(response.Err, errBehind) || errors.Is(response.Err, store.ErrNotFound) {
		if again, ok := s.roots.refresh(ctx, current); ok {
			return s.answerFrom(ctx, again, request)
		}
	}
	return response
}

// answerFrom answers a request from one root.
func (s *Shim) answerFrom(ctx context.Context, v view, request *Request) Response {
	repository, asked := route(v.root, request.Path)
	if repository == nil {
		return notFound(v.root, request)
	}
	call := &exchange{
		Shim:       s,
		request:    request,
		view:       v,
		repository: repository,
		envelope:   oai.Envelope{Date: oai.TimeOf(v.asked)},
		subject:    Subject{Feed: repository.FeedName},
	}
	response, err := call.serve(ctx, asked)
	if err != nil {
		response = Unavailable(err)
	}
	if response.Header["Cache-Control"] == "" {
		response.Header["Cache-Control"] = s.roots.cacheControl(v)
	}
	response.Subject = call.subject
	response.borrowed = call.borrowed
	return response
}
