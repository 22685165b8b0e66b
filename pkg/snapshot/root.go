// Package snapshot owns the names and bytes of a published tree; writers and
// readers share it. docs/snapshot.md describes the format.
//
// One small root names everything else, and is the only file that changes.
// Every other file is named after its hash, so whatever is read can be checked
// and cached for good. Lists of records, the ledger and the list of sets all
// have one shape, a [Table].
package snapshot

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"oaisnap/pkg/oai"
	"oaisnap/pkg/store"
)

const (
	// Version is the newest format that this code reads, and the one it writes.
	Version = 2
	// RootName is the name of the root.
	RootName = store.RootName
	// MaxStale is how long all caches together may show a root after it was
	// replaced. New datestamps lie at least this far in the future.
	MaxStale = 60 * time.Second
	// MaxFormats is the most formats that a repository may have.
	MaxFormats = 16
	// MaxPageSize lets a page's directory fit in gzip's Extra field.
	MaxPageSize = 10_000
)

// Root describes a whole snapshot. Generation zero is the empty root, with
// which a first build claims a store.
type Root struct {
	Format     int    `json:"format"`
	Checksum   string `json:"checksum"`
	Generation int64  `json:"generation"`
	// Identity tells this history from any other.
	Identity  string   `json:"identity,omitempty"`
	Published oai.Time `json:"published,omitzero"`
	// Due is when this root had to be in place for its newest datestamp to be
	// safe, or zero if it brought no new one.
	Due     oai.Time `json:"due,omitzero"`
	Content `json:"content,omitzero"`
	Summary Stored `json:"summary,omitzero"`
	Feeds   []Feed `json:"feeds,omitempty"` // sorted by name
	Memory  Memory `json:"memory,omitzero"`
	Log     Stored `json:"log,omitzero"`
	// Claim is changed by a run that wants its rivals to fail, and has nothing else to change.
	Claim   string    `json:"claim,omitempty"`
	Retired []Retired `json:"retired,omitempty"`

	// FeedName is set in the root that [Root.Feed] returns.
	FeedName string `json:"-"`
}

// Content is the part of a root that the same catalogue leaves the same.
type Content struct {
	Repository Repository `json:"repository"`
	Formats    []Format   `json:"formats"`
	PageSize   int        `json:"pageSize"`
	Earliest   oai.Time   `json:"earliestDatestamp"`
	Sample     string     `json:"sampleIdentifier"` // empty if no record is live
	// Namespace is set if every identifier fits the oai-identifier scheme.
	Namespace string `json:"repositoryIdentifier,omitempty"`

	Pages  Table `json:"pages"`
	Ledger Table `json:"ledger"`
	Sets   Table `json:"sets,omitempty"`
	// UnlistedSets have left ListSets, since they are empty. Each keeps its setSpec for its
	// collection, and comes back with its next record or tombstone.
	UnlistedSets Table `json:"unlistedSets,omitempty"`
	// SetsReordered is the last generation in which a set moved forward.
	SetsReordered int64 `json:"setsReordered,omitempty"`

	// FormerFormats are the prefixes that were published once, and are not now.
	FormerFormats []string `json:"formerFormats,omitempty"`
	Losses        Stored   `json:"losses,omitzero"`

	Home   Stored `json:"home,omitzero"` // the page for browsers
	Policy string `json:"homePolicy,omitempty"`
}

// Repository is what Identify says.
type Repository struct {
	Name         string   `json:"name"`
	BaseURL      string   `json:"baseURL,omitempty"` // "": the URL that was asked
	AdminEmails  []string `json:"adminEmails"`
	Descriptions []string `json:"descriptions,omitempty"` // ready XML, the content of one description each
	Dataset      Dataset  `json:"dataset,omitzero"`
}

// Dataset is what dataset.jsonld says beyond Identify. Any part may be empty.
type Dataset struct {
	License       string `json:"license,omitempty"` // an IRI
	Description   string `json:"description,omitempty"`
	Language      string `json:"language,omitempty"` // of the names and the description
	PublisherName string `json:"publisherName,omitempty"`
	PublisherURL  string `json:"publisherURL,omitempty"`
}

// Format is a metadata format.
type Format struct {
	Prefix    string `json:"prefix"`
	Schema    string `json:"schema"`
	Namespace string `json:"namespace"`
}

// Retired names a file that lists the files which one commit stopped using.
type Retired struct {
	At   oai.Time `json:"at"`
	List string   `json:"list"`
}

// Empty reports whether nothing was published yet.
func (r *Root) Empty() bool { return r.Generation == 0 }

// LateAt reports whether a root that arrives at some time is too late for its newest datestamp.
func (r *Root) LateAt(arrival time.Time) bool { return r.Due != 0 && oai.TimeOf(arrival) > r.Due }

// Latest returns the newest datestamp.
func (c *Content) Latest() oai.Time {
	if len(c.Pages) == 0 {
		return oai.MinTime
	}
	return c.Pages[len(c.Pages)-1].Last.Stamp
}

// LatestOfAll returns the newest datestamp in the main repository or any feed.
func (r *Root) LatestOfAll() oai.Time {
	latest := r.Latest()
	for i := range r.Feeds {
		latest = max(latest, r.Feeds[i].Content.Latest())
	}
	return latest
}

// FormatIndex returns the place of a metadataPrefix in Formats, or -1.
func (c *Content) FormatIndex(prefix string) int {
	return slices.IndexFunc(c.Formats, func(f Format) bool { return f.Prefix == prefix })
}

// Prefixes returns the metadataPrefix of each format.
func (c *Content) Prefixes() (prefixes []string) {
	for _, format := range c.Formats {
		prefixes = append(prefixes, format.Prefix)
	}
	return prefixes
}

// NewerError reports a snapshot that a later oaisnap wrote.
type NewerError struct{ Format int }

func (e *NewerError) Error() string {
	return fmt.Sprintf("the snapshot has format version %d, and this oaisnap reads up to version %d: upgrade oaisnap", e.Format, Version)
}

// The checksum is that of the root's bytes with this in its place.
var blankChecksum = strings.Repeat("0", 2*sha256.Size)

func checksum(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// Encode returns the bytes of the root.
func (r Root) Encode() []byte {
	r.Format = Version
	r.Checksum = blankChecksum
	r.Memory.Withheld = behindBarrier(r.Memory.Withheld)
	data := encodeJSON(r, "  ")
	return bytes.Replace(data, []byte(blankChecksum), []byte(checksum(data)), 1)
}

// DecodeRoot reads and checks a root.
func DecodeRoot(data []byte) (*Root, error) {
	r := new(Root)
	err := json.Unmarshal(data, r)
	if err != nil {
		// A newer format may give the other fields other types.
		var head struct{ Format int }
		_ = json.Unmarshal(data, &head)
		r.Format = head.Format
	}
	if r.Format > Version {
		return nil, &NewerError{r.Format}
	}
	if err == nil {
		r.adaptOlder()
		err = r.check(data)
	}
	if err != nil {
		return nil, &DamageError{RootName, err}
	}
	return r, nil
}

func (r *Root) check(data []byte) error {
	if r.Format < 1 || r.Checksum != checksum(bytes.Replace(data, []byte(r.Checksum), []byte(blankChecksum), 1)) {
		return errors.New("its checksum does not match")
	}
	if r.Empty() {
		return nil
	}
	if r.Generation < 0 || len(r.Pages) == 0 || len(r.Ledger) == 0 {
		return errors.New("it describes no repository")
	}
	err := errors.Join(r.Content.check(), r.Memory.Withheld.check(), r.Memory.Objects.check(), r.Memory.Resources.check())
	for _, feed := range r.Feeds {
		if !ValidFeedName(feed.Name) {
			return errors.New("a feed has an illegal name")
		}
		err = errors.Join(err, feed.Content.check())
	}
	return err
}

func (c *Content) check() error {
	if len(c.Formats) == 0 || len(c.Formats) > MaxFormats || c.PageSize < 1 {
		return errors.New("a repository has no formats, too many, or no page size")
	}
	return errors.Join(c.Pages.check(), c.Ledger.check(), c.Sets.check(), c.UnlistedSets.check())
}

// encodeJSON encodes one of this package's types, which cannot fail.
func encodeJSON[T any](value T, indent string) []byte {
	var b bytes.Buffer
	e := json.NewEncoder(&b)
	e.SetEscapeHTML(false)
	e.SetIndent("", indent)
	if err := e.Encode(value); err != nil {
		panic(err)
	}
	return b.Bytes()
}
