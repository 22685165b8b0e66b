package shim

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"oaisnap/pkg/oai"
	"oaisnap/pkg/snapshot"
)

// protocol answers an OAI-PMH request. A protocol error is a response too.
func (e *exchange) protocol(ctx context.Context) (Response, error) {
	e.envelope.BaseURL = e.repository.Repository.BaseURL
	if e.envelope.BaseURL == "" {
		e.envelope.BaseURL = e.request.Origin + cmp.Or(e.request.Path, "/")
		if !oai.ValidURI(e.envelope.BaseURL) {
			return Plain(400, "The address is not a valid URL."), nil
		}
	}
	asked, err := oai.ParseRequest(e.request.arguments())
	e.envelope.Request = asked
	e.subject.Verb = asked.Verb
	e.subject.Format = asked.Prefix
	e.subject.Identifier = asked.Identifier
	var response Response
	switch asked.Verb { // With an error there is none.
	case oai.Identify:
		response = e.enclose(e.identify())
	case oai.ListMetadataFormats:
		response, err = e.listFormats(ctx, asked.Identifier)
	case oai.GetRecord:
		response, err = e.getRecord(ctx, asked.Identifier, asked.Prefix)
	case oai.ListSets:
		response, err = e.listSets(ctx)
	case oai.ListRecords, oai.ListIdentifiers:
		response, err = e.listRecords(ctx)
	}
	if refusal, ok := errors.AsType[*oai.Error](err); ok {
		e.subject.Refusal = refusal.Code
		return e.respond(xmlType, e.envelope.AppendError(nil, refusal)), nil
	}
	return response, err
}

// head returns the envelope up to a verb's content.
func (e *exchange) head() []byte { return e.envelope.AppendHead(make([]byte, 0, 640)) }

// enclose puts the envelope around a verb's content.
func (e *exchange) enclose(content ...[]byte) Response {
	head := [][]byte{e.head()}
	tail := [][]byte{e.envelope.AppendTail(nil)}
	return e.respond(xmlType, slices.Concat(head, content, tail)...)
}

func (e *exchange) entry(ctx context.Context, identifier string) (snapshot.Entry, error) {
	entry, found, err := e.files.Entry(ctx, e.repository, identifier)
	if err == nil && !found {
		err = oai.Errorf(oai.IDDoesNotExist, "No record has this identifier.")
	}
	return entry, err
}

// format returns the place of a metadataPrefix among the repository's formats.
func (e *exchange) format(prefix string) (int, error) {
	i := e.repository.FormatIndex(prefix)
	if i < 0 {
		return 0, oai.Errorf(oai.CannotDisseminateFormat, "There is no format %.40q. ListMetadataFormats lists those there are.", prefix)
	}
	return i, nil
}

func (e *exchange) listFormats(ctx context.Context, identifier string) (Response, error) {
	var entry snapshot.Entry // The zero entry has every format.
	if identifier != "" {
		var err error
		entry, err = e.entry(ctx, identifier)
		if err != nil {
			return Response{}, err
		}
	}
	var xml []byte
	for i, format := range e.repository.Formats {
		if !entry.Has(i) {
			continue
		}
		xml = append(xml, "<metadataFormat>"...)
		xml = oai.AppendElement(xml, "metadataPrefix", format.Prefix)
		xml = oai.AppendElement(xml, "schema", format.Schema)
		xml = oai.AppendElement(xml, "metadataNamespace", format.Namespace)
		xml = append(xml, "</metadataFormat>\n"...)
	}
	if xml == nil {
		return Response{}, oai.Errorf(oai.NoMetadataFormats, "This record is not available in any format.")
	}
	return e.enclose(xml), nil
}

func (e *exchange) getRecord(ctx context.Context, identifier, prefix string) (Response, error) {
	format, err := e.format(prefix)
	if err != nil {
		return Response{}, err
	}
	entry, err := e.entry(ctx, identifier)
	if err != nil {
		return Response{}, err
	}
	leaf, err := e.files.PageOf(ctx, e.repository.Pages, entry.Key())
	if err != nil {
		return Response{}, err
	}
	page, err := e.files.Page(ctx, e.repository, leaf, oai.GetRecord, format)
	if err != nil {
		return Response{}, err
	}
	record, err := page.Find(e.buffer(), entry.Key())
	if err != nil {
		return Response{}, err
	}
	return e.enclose(record), nil
}
