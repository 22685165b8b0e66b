package shim

import (
	"cmp"
	"encoding/json"
	"net/url"
	"strings"

	"oaisnap/pkg/snapshot"
)

// datasetContext is spelt out, so that a reader need fetch nothing.
const datasetContext = `{
	"@vocab": "https://schema.org/",
	"license": {"@type": "@id"}, "url": {"@type": "@id"}, "contentUrl": {"@type": "@id"}, "usageInfo": {"@type": "@id"},
	"datePublished": {"@type": "DateTime"}, "dateModified": {"@type": "DateTime"}
}`

// A thing is a node of schema.org, with those of its properties that a dataset's
// description uses.
type thing struct {
	Context       json.RawMessage `json:"@context,omitempty"`
	ID            string          `json:"@id,omitempty"`
	Type          string          `json:"@type"`
	Name          phrase          `json:"name,omitzero"`
	Description   phrase          `json:"description,omitzero"`
	URL           string          `json:"url,omitempty"`
	License       string          `json:"license,omitempty"`
	DatePublished string          `json:"datePublished,omitempty"`
	DateModified  string          `json:"dateModified,omitempty"`
	Publisher     *thing          `json:"publisher,omitempty"`
	Creator       *thing          `json:"creator,omitempty"`
	Distribution  *thing          `json:"distribution,omitempty"`

	ContactPoint *thing   `json:"contactPoint,omitempty"`
	Email        []string `json:"email,omitempty"`

	ContentURL     string `json:"contentUrl,omitempty"`
	EncodingFormat string `json:"encodingFormat,omitempty"`
	UsageInfo      string `json:"usageInfo,omitempty"`
}

type phrase struct {
	Text     string `json:"@value"`
	Language string `json:"@language"`
}

// describeDataset returns a repository's dataset.jsonld, or nil if it has no base URL or
// no licence. The text has no "<" in it, so it can stand in a page as it is.
func describeDataset(root *snapshot.Root) []byte {
	repository, given := &root.Repository, &root.Repository.Dataset
	base, err := url.Parse(repository.BaseURL)
	if err != nil || repository.BaseURL == "" || given.License == "" {
		return nil
	}
	language := cmp.Or(given.Language, "und") // undetermined
	name := repository.Name
	if root.FeedName != "" {
		name += " (" + root.FeedName + ")"
	}
	description := phrase{given.Description, language}
	if description.Text == "" {
		description = phrase{"The metadata records of " + name + ", for harvesting over OAI-PMH.", "en"}
	}
	publisherName := phrase{cmp.Or(given.PublisherName, repository.Name), language}
	publisher := &thing{
		ID:           cmp.Or(given.PublisherURL, base.Scheme+"://"+base.Host+"/"),
		Type:         "Organization",
		Name:         publisherName,
		ContactPoint: &thing{Type: "ContactPoint", Name: publisherName, Email: repository.AdminEmails},
	}
	text, _ := json.Marshal(thing{ // It holds only strings.
		Context:       json.RawMessage(datasetContext),
		ID:            strings.TrimSuffix(repository.BaseURL, "/") + "/" + string(datasetResource) + "#dataset",
		Type:          "Dataset",
		Name:          phrase{name, language},
		Description:   description,
		URL:           repository.BaseURL,
		License:       given.License,
		DatePublished: root.Earliest.String(),
		DateModified:  max(root.Latest(), root.Earliest).String(),
		Publisher:     publisher,
		Creator:       &thing{ID: publisher.ID, Type: publisher.Type, Name: publisher.Name},
		Distribution: &thing{
			Type:           "DataDownload",
			Description:    phrase{"An OAI-PMH 2.0 endpoint, with the formats " + strings.Join(root.Prefixes(), ", ") + ".", "en"},
			ContentURL:     repository.BaseURL,
			EncodingFormat: "text/xml",
			UsageInfo:      "https://www.openarchives.org/OAI/openarchivesprotocol.html",
		},
	})
	return text
}
