package verify

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"time"

	"oaisnap/internal/xmltext"
	"oaisnap/pkg/audit/harvest"
	"oaisnap/pkg/oai"
	"oaisnap/pkg/snapshot"
	"oaisnap/pkg/store"
)

const retryEvery = 2 * time.Second

// endpoint harvests the repository from the endpoint at base, and compares it with the
// tree. Until caughtUp, a difference may be a cache's, and is looked at again.
func (c *checker) endpoint(ctx context.Context, base *harvest.Client, caughtUp time.Time) error {
	h := &harvester{checker: c, client: base}
	activity := "Harvesting the endpoint"
	if !c.isMain() {
		h.client = base.Below("feeds", c.root.FeedName)
		activity = "Harvesting the feed " + c.root.FeedName
	}
	// Each comparison asks the endpoint for something, and fails if the tree has it otherwise.
	comparisons := []func(context.Context) error{h.identify, h.listFormats, h.listSets, h.getRecord}
	pages := 0
	addList := func(l list, verb oai.Verb, format int) {
		pages += len(l.leaves)
		comparisons = append(comparisons, func(ctx context.Context) error { return h.harvest(ctx, l, verb, format) })
	}
	for format := range c.root.Formats {
		addList(c.lists[0], oai.ListRecords, format)
	}
	for _, l := range c.lists {
		addList(l, oai.ListIdentifiers, 0)
	}
	h.advance = c.progress.Start(activity, int64(pages))

	for len(comparisons) > 0 {
		excusable := time.Now().Before(caughtUp)
		err := comparisons[0](ctx)
		_, unreachable := errors.AsType[transportError](err)
		switch {
		case err == nil:
			comparisons = comparisons[1:]
		case isOurs(ctx, err):
			return err
		case unreachable || !excusable:
			c.problemf("%v", err)
			return c.failure("The tree is sound, but " + h.client.String() + " does not serve it. " +
				"Check which snapshot it reads, that its shim is of this version, and that no cache keeps answers for over 60 s.")
		default:
			if err := harvest.Sleep(ctx, retryEvery); err != nil {
				return err
			}
		}
	}
	return nil
}

// isOurs reports whether an error says nothing of the endpoint.
func isOurs(ctx context.Context, err error) bool {
	_, ofStore := errors.AsType[*store.Error](err)
	return ofStore || err != nil && ctx.Err() != nil
}

// transportError is a request that got no answer, though the client tried again.
type transportError struct{ error }

// A harvester compares one repository's answers with its tree, which is sound.
type harvester struct {
	*checker
	client  *harvest.Client
	advance func(int64)
	buffer  []byte
}

// ask sends a request whose answer must hold the given XML, and parses the rest
// of that answer. So nearly all of a harvest is compared byte for byte.
func (h *harvester) ask(ctx context.Context, arguments url.Values, items []byte) (harvest.Response, error) {
	h.result.Requests++
	body, err := h.client.Get(ctx, arguments)
	if harvest.IsNotFound(err) {
		return harvest.Response{}, err // A feed is unknown until its root is seen.
	}
	if err != nil {
		return harvest.Response{}, transportError{err}
	}
	rest, found := oai.CutItems(body, items)
	answer, err := harvest.Parse(oai.Verb(arguments.Get("verb")), rest)
	if err == nil && (!found || len(answer.Records) > 0) {
		err = difference(answer.Records, items)
	}
	if err != nil {
		err = fmt.Errorf("?%.200s: %w", arguments.Encode(), err)
	}
	return answer, err
}

// difference names the first record in which an answer differs from a page.
func difference(records []harvest.Record, items []byte) error {
	for _, r := range records {
		_, rest, found := bytes.Cut(items, r.AppendXML(nil))
		if !found || !bytes.HasPrefix(bytes.TrimPrefix(rest, []byte("<metadata>")), []byte(r.Metadata)) {
			return fmt.Errorf("the endpoint has %s, stamped %v, and the tree has it otherwise or not on that page", r.Identifier, r.Datestamp)
		}
	}
	return errors.New("the endpoint lacks records of the tree's page, or spells them otherwise")
}

// sameText compares two texts but for the characters that XML cannot hold.
func sameText(a, b string) bool { return xmltext.Escape(a) == xmltext.Escape(b) }

func arguments(verb oai.Verb) url.Values { return url.Values{"verb": {string(verb)}} }

func (h *harvester) identify(ctx context.Context) error {
	answer, err := h.ask(ctx, arguments(oai.Identify), nil)
	if err == nil && !sameText(answer.Name, h.root.Repository.Name) {
		err = fmt.Errorf("the endpoint is named %.200q, and the tree %q", answer.Name, h.root.Repository.Name)
	}
	return err
}

func (h *harvester) listFormats(ctx context.Context) error {
	answer, err := h.ask(ctx, arguments(oai.ListMetadataFormats), nil)
	if err == nil && !slices.Equal(answer.Formats, h.root.Prefixes()) {
		err = fmt.Errorf("the endpoint has the formats %.40q, which are not the tree's", answer.Formats)
	}
	return err
}

func (h *harvester) listSets(ctx context.Context) error {
	same := func(a harvest.Set, b snapshot.Set) bool { return a.Spec == b.Spec && sameText(a.Name, b.Name) }
	rest := h.sets
	request := arguments(oai.ListSets)
	for {
		answer, err := h.ask(ctx, request, nil)
		if len(h.sets) == 0 && oai.Is(err, oai.NoSetHierarchy) {
			return nil
		}
		if err != nil {
			return err
		}
		n := len(answer.Sets)
		ends := answer.Next() == ""
		if n == 0 || n > len(rest) || ends != (n == len(rest)) || !slices.EqualFunc(answer.Sets, rest[:n], same) {
			return fmt.Errorf("the endpoint's sets differ from the tree's after the first %d", len(h.sets)-len(rest))
		}
		if ends {
			return nil
		}
		rest = rest[n:]
		request = harvest.Resume(oai.ListSets, answer.Next())
	}
}

// getRecord asks for the newest record, which is the first sign of a stale cache.
func (h *harvester) getRecord(ctx context.Context) error {
	leaves := h.lists[0].leaves
	if len(leaves) == 0 {
		return nil
	}
	leaf := &leaves[len(leaves)-1]
	page, err := h.files.Page(ctx, h.root, leaf, oai.GetRecord, 0)
	if err != nil {
		return err
	}
	record, err := page.Find(&h.buffer, leaf.Last)
	if err != nil {
		return err
	}
	request := arguments(oai.GetRecord)
	request.Set("metadataPrefix", h.root.Formats[0].Prefix)
	request.Set("identifier", leaf.Last.Name)
	_, err = h.ask(ctx, request, record)
	return err
}

// harvest follows a list, page by page beside the tree's.
func (h *harvester) harvest(ctx context.Context, l list, verb oai.Verb, format int) error {
	request := arguments(verb)
	request.Set("metadataPrefix", h.root.Formats[format].Prefix)
	if l.spec != "" {
		request.Set("set", l.spec)
	}
	if len(l.leaves) == 0 {
		_, err := h.ask(ctx, request, nil)
		if oai.Is(err, oai.NoRecordsMatch) {
			return nil
		}
		return cmp.Or(err, fmt.Errorf("the endpoint has a list for %s, which is empty", listName(l.spec)))
	}
	size := strconv.Itoa(l.leaves.Total().Count)
	cursor := 0
	for i := range l.leaves {
		page, err := h.files.Page(ctx, h.root, &l.leaves[i], verb, format)
		if err != nil {
			return err
		}
		items, err := page.Items(&h.buffer, 0, page.Len())
		if err != nil {
			return err
		}
		answer, err := h.ask(ctx, request, items)
		if err != nil {
			return fmt.Errorf("%s: %w", listName(l.spec), err)
		}
		endsRightly := (answer.Next() == "") == (i == len(l.leaves)-1)
		countsRightly := answer.Token == nil || answer.Token.Cursor == strconv.Itoa(cursor) && answer.Token.Size == size
		if !endsRightly || !countsRightly {
			return fmt.Errorf("%s has %s items, and the endpoint's %s does not agree on page %d", listName(l.spec), size, verb, i+1)
		}
		cursor += page.Len()
		request = harvest.Resume(verb, answer.Next())
		h.advance(1)
	}
	return nil
}
