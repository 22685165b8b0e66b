package snapshot

import "oaisnap/pkg/oai"

// Summary is what the page for browsers opens on. The shim serves it as
// summary.json.
type Summary struct {
	Name        string       `json:"name"`
	BaseURL     string       `json:"baseURL"`
	AdminEmails []string     `json:"adminEmails"`
	Records     int          `json:"records"` // live ones
	Deleted     int          `json:"deleted"`
	Published   oai.Time     `json:"published"`
	Earliest    oai.Time     `json:"earliestDatestamp"`
	Latest      oai.Time     `json:"latestDatestamp"`
	Formats     []Format     `json:"formats"`
	Sets        []SetSummary `json:"sets"`

	// These three are only in a feed's own summary.
	Feed  string `json:"feed,omitempty"`
	OutOf int    `json:"outOf,omitempty"` // the main repository's live records
	Ended bool   `json:"ended,omitempty"`

	Feeds     []FeedSummary `json:"feeds,omitempty"`
	Publishes Log           `json:"publishes,omitempty"`
}

// FeedSummary counts a feed's records.
type FeedSummary struct {
	Name    string `json:"name"`
	BaseURL string `json:"baseURL"`
	Records int    `json:"records"`
	Deleted int    `json:"deleted"`
	Ended   bool   `json:"ended,omitempty"`
}

// SetSummary counts a set's records, with those of its descendants.
type SetSummary struct {
	Spec    string `json:"spec"`
	Name    string `json:"name"`
	Records int    `json:"records"`
	Deleted int    `json:"deleted"`
}

// Summarize describes the snapshot, given its sets and the log.
//
// A summary is verified by making it again, byte for byte. So a new field must be
// left out where the log of an older release gives it no value.
func (r *Root) Summarize(sets []Set, log Log) Summary {
	total := r.Pages.Total()
	s := Summary{
		Name: r.Repository.Name, BaseURL: r.Repository.BaseURL, AdminEmails: append([]string{}, r.Repository.AdminEmails...),
		Records: total.Live(), Deleted: total.Deleted,
		Published: r.Published, Earliest: r.Earliest, Latest: r.Latest(),
		Formats: r.Formats, Sets: make([]SetSummary, len(sets)), Feed: r.FeedName,
	}
	for i, set := range sets {
		total := set.Pages.Total()
		s.Sets[i] = SetSummary{set.Spec, set.Name, total.Live(), total.Deleted}
	}
	latest := log.Latest()
	for _, feed := range r.Feeds {
		total := feed.Content.Pages.Total()
		s.Feeds = append(s.Feeds, FeedSummary{feed.Name, feed.Content.Repository.BaseURL, total.Live(), total.Deleted, latest.Feeds[feed.Name].Ended})
	}
	if r.FeedName != "" {
		s.OutOf = latest.Records
		s.Ended = latest.Feeds[r.FeedName].Ended
		// A feed shows the publishes that changed it, each with its own counts.
		var own Log
		for _, p := range log {
			p.Changes = p.Feeds[r.FeedName].Changes
			p.Records = 0
			p.Feeds = nil
			if p.Any() {
				own = append(own, p)
			}
		}
		log = own
	}
	const shownPublishes = 10
	s.Publishes = log[:min(len(log), shownPublishes)]
	return s
}

// Encode returns the text of summary.json.
func (s Summary) Encode() []byte { return encodeJSON(s, "") }
