// Package soap answers the six verbs as SOAP 1.1, at BASE/soap. It turns an
// envelope into the shim's arguments, and puts the shim's answer in an envelope.
package soap

import (
	"bytes"
	"cmp"
	"context"
	_ "embed" // for the WSDL
	"encoding/xml"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"oaisnap/pkg/oai"
	"oaisnap/pkg/serve/shim"
)

const xmlType = "text/xml; charset=utf-8"

// Service answers SOAP requests, and hands all others to the shim as they are.
type Service struct {
	Shim *shim.Shim
}

// Answer answers a request.
func (s Service) Answer(ctx context.Context, request shim.Request) shim.Response {
	base, isSOAP := cutSOAP(request.Path)
	reads := request.Method == http.MethodGet || request.Method == http.MethodHead
	var response shim.Response
	switch {
	case isSOAP && request.Method == http.MethodPost:
		response = s.call(ctx, request, base)
	case isSOAP && reads && strings.EqualFold(request.Query, "wsdl"):
		response = s.describe(ctx, request, base)
	default:
		return s.Shim.Answer(ctx, request)
	}
	response.Header["Cache-Control"] = "no-store"
	response.Header["Content-Length"] = strconv.Itoa(response.Len())
	if request.Method == http.MethodHead {
		response.Body = nil
	}
	return response
}

// cutSOAP returns the path of the repository whose SOAP address this is.
func cutSOAP(path string) (base string, isSOAP bool) {
	base, isSOAP = strings.CutSuffix(path, "/soap")
	// In /feeds/soap it is the name of a feed, unless that feed is called feeds.
	namesFeed := strings.HasSuffix(base, "/feeds") && !strings.HasSuffix(base, "/feeds/feeds")
	return base, isSOAP && !namesFeed
}

// ask sends arguments to the repository at base. The answer is not compressed, so
// that it can go in an envelope.
func (s Service) ask(ctx context.Context, request shim.Request, base, query string) shim.Response {
	return s.Shim.Answer(ctx, shim.Request{Method: http.MethodGet, Origin: request.Origin, Path: cmp.Or(base, "/"), Query: query})
}

func (s Service) call(ctx context.Context, request shim.Request, base string) shim.Response {
	query, problem := parseCall(request.Body)
	if problem != nil {
		return problem.response(http.StatusInternalServerError)
	}
	response := s.ask(ctx, request, base, query)
	if response.Status != http.StatusOK {
		return faultFor(response)
	}
	if response.Subject.Verb == "" && response.Subject.Refusal == "" {
		response.Release()
		return clientFault("There is no repository at this address.").response(http.StatusNotFound)
	}
	// A protocol error is an answer like any other, as it is over plain HTTP.
	_, start, _ := bytes.Cut(response.Body[0], []byte("?>")) // without the XML declaration
	response.Body = enclose(slices.Concat([][]byte{start}, response.Body[1:])...)
	return response
}

func enclose(content ...[]byte) [][]byte {
	const (
		opening = `<?xml version="1.0" encoding="UTF-8"?>` + "\n" + `<soap:Envelope xmlns:soap="` + envelopeNamespace + `"><soap:Body>`
		closing = "</soap:Body></soap:Envelope>\n"
	)
	return slices.Concat([][]byte{[]byte(opening)}, content, [][]byte{[]byte(closing)})
}

//go:embed service.wsdl.tmpl
var wsdlText string

var wsdl = template.Must(template.New("wsdl").Parse(wsdlText))

// describe returns the WSDL.
func (s Service) describe(ctx context.Context, request shim.Request, base string) shim.Response {
	// Identify knows whether there is a repository at base, and its public address.
	response := s.ask(ctx, request, base, "verb=Identify")
	if response.Status != http.StatusOK {
		return faultFor(response)
	}
	var identity struct {
		BaseURL string `xml:"Identify>baseURL"`
	}
	type description struct {
		Address    string
		Operations []oai.Rule
	}
	var text bytes.Buffer
	err := xml.Unmarshal(slices.Concat(response.Body...), &identity)
	if err == nil {
		err = wsdl.Execute(&text, description{Address: strings.TrimSuffix(identity.BaseURL, "/") + "/soap", Operations: oai.Grammar()})
	}
	if err != nil {
		return faultFor(shim.Unavailable(err))
	}
	response.Body = [][]byte{text.Bytes()}
	response.Subject.Verb = ""
	return response
}
