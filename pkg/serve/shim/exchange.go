package shim

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"oaisnap/pkg/oai"
	"oaisnap/pkg/snapshot"
	"oaisnap/pkg/snapshot/tree"
)

// An exchange is one request, answered from one root. An error from one of its
// methods is a protocol error, or else becomes a 503.
type exchange struct {
	*Shim
	request    *Request
	view       view
	repository *snapshot.Root // the main repository or a feed

	// These are filled in as the answer is made.
	envelope oai.Envelope
	subject  Subject
	borrowed *[]byte
}

// serve answers for one of the repository's resources.
func (e *exchange) serve(ctx context.Context, asked resource) (Response, error) {
	switch asked {
	case healthResource:
		// Package verify reads this text.
		text := "ok: generation " + strconv.FormatInt(e.view.root.Generation, 10)
		if e.view.root.LateAt(e.view.arrived) {
			text += "\nlate: arrived " + oai.TimeOf(e.view.arrived).String()
		}
		return Plain(200, text), nil
	case openURLResource:
		return e.openURL(ctx)
	case summaryResource:
		return e.document(ctx, e.repository.Summary, "application/json", nil)
	case datasetResource:
		if text := describeDataset(e.repository); text != nil {
			return e.respond("application/ld+json", text), nil
		}
		return Plain(404, "This repository does not describe itself as a dataset. That takes repository.base_url and repository.license."), nil
	case schemaResource:
		return e.respond(xmlType, []byte(sampleSchema)), nil
	}
	if e.request.Query == "" && e.request.Method != methodPost {
		return e.home(ctx)
	}
	return e.protocol(ctx)
}

// buffer returns room to inflate into, which lasts as long as the response.
func (e *exchange) buffer() *[]byte {
	if e.borrowed == nil {
		e.borrowed = tree.BorrowBuffer()
	}
	return e.borrowed
}

// respond returns a body, compressed if the client likes and it pays.
func (e *exchange) respond(contentType string, body ...[]byte) Response {
	const worthCompressing = 16 << 10
	response := newResponse(contentType, body...)
	if response.Len() >= worthCompressing && e.takesGzip() {
		return gzipped(contentType, snapshot.Compress(body...))
	}
	return response
}

func (e *exchange) takesGzip() bool { return accepts(e.request.AcceptEncoding, "gzip") }

// home answers the bare base URL: a browser gets the page, and anything else the
// protocol. Some CDNs ignore Vary, so neither answer may be stored.
func (e *exchange) home(ctx context.Context) (response Response, err error) {
	if len(e.repository.Home.Files) > 0 && accepts(e.request.Accept, "text/html") {
		// The dataset's description is for search engines. It is a block of data, which
		// the page's policy for scripts does not concern.
		var inHead []byte
		if dataset := describeDataset(e.repository); dataset != nil {
			inHead = fmt.Appendf(nil, "<script type=\"application/ld+json\">%s</script>\n", dataset)
		}
		response, err = e.document(ctx, e.repository.Home, htmlType, inHead)
		if err == nil && e.repository.Policy != "" {
			response.Header["Content-Security-Policy"] = e.repository.Policy
		}
	} else {
		response, err = e.protocol(ctx)
	}
	if err == nil {
		response.Header["Vary"] = "Accept, Accept-Encoding"
		response.Header["Cache-Control"] = noStore
	}
	return response, err
}

// document returns a stored document, perhaps with some HTML added to its head.
func (e *exchange) document(ctx context.Context, stored snapshot.Stored, contentType string, inHead []byte) (Response, error) {
	data, err := e.files.Document(ctx, stored)
	if err != nil {
		return Response{}, err
	}
	if e.takesGzip() && inHead == nil {
		return gzipped(contentType, data), nil
	}
	data, err = snapshot.Decompress(data)
	if headEnd := bytes.Index(data, []byte("</head>")); headEnd >= 0 {
		data = slices.Insert(data, headEnd, inHead...)
	}
	return e.respond(contentType, data), err
}

// openURL redirects to the object that an OpenURL names, by rft_id (version 1.0)
// or id (0.1). A citation may carry several identifiers, of which one is ours.
func (e *exchange) openURL(ctx context.Context) (Response, error) {
	const maxTried = 4
	values, _ := oai.ParseQuery(e.request.arguments()) // The well-formed arguments will do.
	identifiers := slices.Concat(values["rft_id"], values["id"])
	for _, identifier := range identifiers[:min(len(identifiers), maxTried)] {
		entry, found, err := e.files.Entry(ctx, e.repository, oai.RestorePlus(identifier))
		scheme, _, _ := strings.Cut(strings.ToLower(entry.Link), "://")
		switch {
		case err != nil:
			return Response{}, err
		case !found:
			continue
		case entry.Deleted:
			return Plain(410, "This record was deleted."), nil
		case scheme != "http" && scheme != "https":
			return Plain(404, "This record has no link to its object."), nil
		}
		response := Plain(302, "Found.")
		response.Header["Location"] = asURI(entry.Link)
		return response, nil
	}
	return Plain(404, "No record has this identifier. Ask for openurl?rft_id=IDENTIFIER."), nil
}

// asURI percent-encodes the bytes of an IRI that a header cannot hold.
func asURI(iri string) string {
	var uri []byte
	for _, c := range []byte(iri) {
		if c <= ' ' || c >= 0x7f || strings.IndexByte(`"<>\`, c) >= 0 {
			uri = fmt.Appendf(uri, "%%%02X", c)
		} else {
			uri = append(uri, c)
		}
	}
	return string(uri)
}
