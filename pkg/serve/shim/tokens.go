package shim

import (
	"errors"

	"oaisnap/pkg/oai"
	"oaisnap/pkg/snapshot"
)

var errBehind = errors.New("the token is from a newer snapshot than this server can see")

// position returns where a list starts or goes on. A first request is a token that
// points just before its from.
func (e *exchange) position() (token oai.Token, err error) {
	asked := &e.envelope.Request
	if asked.Token == "" {
		token = oai.Token{Verb: asked.Verb, Prefix: asked.Prefix, Set: asked.Set, Earliest: asked.Earliest, Latest: asked.Latest}
		token.After.Stamp = e.view.gaps.widen(asked.Earliest)
	} else if token, err = oai.ParseToken(asked.Verb, asked.Token); err != nil {
		return token, err
	}
	e.subject.Format = token.Prefix
	e.subject.Set = token.Set
	// A token with no identity has no from, which leaves it zero.
	if token.Earliest != oai.MinTime && token.Earliest != 0 {
		e.subject.From = token.Earliest.String()
	}
	if token.Latest != oai.MaxTime {
		e.subject.Until = token.Latest.String()
	}
	return token, e.checkOrigin(token)
}

// checkOrigin returns an error unless a token was issued from this root, or from
// one that led to it. From any other, records that had moved ahead of the harvester
// may be behind it here, and going on would skip them. A first request has no origin.
func (e *exchange) checkOrigin(token oai.Token) error {
	root := e.repository
	hasIdentity := token.Identity != ""
	isNewer := token.Generation > root.Generation
	// A root with no identity gains one when it is upgraded.
	mayBeUpgraded := root.Identity == "" && isNewer
	isForeign := hasIdentity && token.Identity != root.Identity && !mayBeUpgraded
	// After a restore, the next build takes the number of a lost generation.
	isReplaced := hasIdentity && token.Generation == root.Generation && token.Published != root.Published
	// While either root is young, servers and caches may disagree on which is the live one.
	lastChange := max(token.Published, root.Published, oai.TimeOf(e.view.arrived))
	isYoung := e.view.read.Sub(lastChange.UTC()) <= snapshot.MaxStale

	switch {
	case !isNewer && !isForeign && !isReplaced:
		return nil
	case !e.view.justRead:
		return errBehind
	case isForeign:
		return oai.Errorf(oai.BadResumptionToken, "This token is from another repository, or from before this one was built anew. Start the list again.")
	case isNewer && isYoung:
		return errBehind
	default:
		return oai.Errorf(oai.BadResumptionToken, "This token is from a state of the repository that was undone. Start the list again.")
	}
}

// An extent is the part of a list that an answer covers, in items from the start of
// the whole list.
type extent struct {
	start int // the first item of the page
	next  int // the item after the page
	end   int // the item after the last that the request asks for
}

// resumption returns the token element for a page whose last item has the key last.
func (e *exchange) resumption(token oai.Token, page extent, last oai.Key) []byte {
	resumed := e.envelope.Request.Token != ""
	cursor := token.Cursor
	if resumed && cursor == 0 {
		cursor = page.start // It is a stored page's token, whose list has no from.
	}
	size := cursor + page.end - page.start
	count := page.next - page.start
	isLast := page.next == page.end
	e.subject.Progress = &Progress{Cursor: cursor, Items: count, Size: size, Last: isLast}

	switch {
	case isLast && !resumed:
		return nil
	case isLast:
		return oai.AppendResumption(nil, "", cursor, size)
	}
	token.After = last
	token.Cursor = cursor + count
	token.Identity = e.repository.Identity
	token.Generation = e.repository.Generation
	token.Published = e.repository.Published
	return oai.AppendResumption(nil, token.String(), cursor, size)
}
