package snapshot

import (
	"encoding/json"

	"oaisnap/pkg/oai"
)

// Bounds on the log, which every publish reads and writes whole.
const (
	MaxPublishes        = 200
	MaxLoggedProperties = 20
)

// Log lists the latest publishes, the newest first.
type Log []Publish

// Publish says what one commit did. It names properties, and never values.
//
// An entry that 0.2.0 wrote has no Stamp, Records or Feeds.
type Publish struct {
	Generation int64    `json:"generation"`
	Published  oai.Time `json:"published"`
	Run        string   `json:"run"` // lets a run find out whether its commit landed
	Command    string   `json:"command"`
	Changes             // of the main repository

	// Stamp is the datestamp that it gave, if any. That is later than Published.
	Stamp oai.Time `json:"stamp,omitzero"`
	// Records counts the main repository's live records afterwards.
	Records int `json:"records,omitempty"`
	// Feeds has, by name, the feeds that it changed and those that have ended.
	Feeds map[string]FeedChanges `json:"feeds,omitempty"`
}

// Changes counts what one publish did to the records of one repository.
type Changes struct {
	Added      int      `json:"added"` // those that came back included
	Changed    int      `json:"changed"`
	Deleted    int      `json:"deleted"`
	Restamped  int      `json:"restamped,omitempty"`  // got a new datestamp, and nothing else
	Properties []string `json:"properties,omitempty"` // that changed, the most often changed first
}

// Any reports whether a harvester has something to fetch.
func (c Changes) Any() bool { return c.Added+c.Changed+c.Deleted+c.Restamped > 0 }

// FeedChanges is what one publish did to a feed.
type FeedChanges struct {
	Changes
	// Ended says that the configuration no longer has the feed. Its tombstones stay.
	Ended bool `json:"ended,omitempty"`
}

// Latest returns the newest entry, or the zero one.
func (l Log) Latest() Publish {
	if len(l) == 0 {
		return Publish{}
	}
	return l[0]
}

// Encode returns the text of the log.
func (l Log) Encode() []byte { return encodeJSON(l, "") }

// DecodeLog reverses [Log.Encode].
func DecodeLog(text []byte) (l Log, err error) {
	err = json.Unmarshal(text, &l)
	return l, err
}

// Losses lists what a repository lost in recent publishes and has not regained,
// the oldest first.
type Losses []Loss

// Loss is how far one publish lowered one of a repository's counts.
type Loss struct {
	At      oai.Time `json:"at"`
	Measure string   `json:"measure"`
	Count   int      `json:"count"`
}

// Encode returns the text of a list of losses.
func (l Losses) Encode() []byte { return encodeJSON(l, "") }

// DecodeLosses reverses [Losses.Encode].
func DecodeLosses(text []byte) (l Losses, err error) {
	err = json.Unmarshal(text, &l)
	return l, err
}
