package snapshot

import (
	"crypto/rand"
	"errors"
	"fmt"
	"path"
	"regexp"
	"strconv"
	"strings"

	"oaisnap/pkg/store"
)

// Kind says where a file goes and how its name ends.
type Kind struct{ dir, suffix string }

// The kinds of file. Pages of records have one for each format.
var (
	HeadersKind = Kind{"pages/headers", "xml.gz"}
	PartKind    = Kind{"index", "part.json.gz"}
	LedgerKind  = Kind{"index", "ledger.tsv.gz"}
	SetsKind    = Kind{"index", "sets.json.gz"}
	RetiredKind = Kind{"index", "retired.txt.gz"}
	SummaryKind = Kind{"index", "summary.json.gz"}
	NotesKind   = Kind{"index", "notes.tsv.gz"}
	LogKind     = Kind{"index", "log.json.gz"}
	LossesKind  = Kind{"index", "losses.json.gz"}
	HomeKind    = Kind{"index", "home.html.gz"}
)

var unsafeInPath = regexp.MustCompile(`[^\w-]`)

// RecordsKind is the kind of a format's pages. Two formats may share a folder,
// since the hash tells their files apart.
func RecordsKind(prefix string) Kind {
	return Kind{"pages/" + unsafeInPath.ReplaceAllString(prefix, "_"), "xml.gz"}
}

const hashLength = 32

// In returns the kind for a feed's files, which lie in folders of their own. The
// name "" is the main repository.
func (k Kind) In(feed string) Kind { return Kind{path.Join(k.dir, feed), k.suffix} }

// Parts returns the kind for the parts of a table of index files of this kind.
func (k Kind) Parts() Kind { return Kind{k.dir, PartKind.suffix} }

// NewRun returns a name for one run of a command that writes.
func NewRun() string { return strings.ToLower(rand.Text()[:8]) }

// Name returns the name of a file with the given bytes. No two runs write the same
// name, so a run may delete its own files whatever its rivals do.
func (k Kind) Name(generation int64, run string, data []byte) string {
	return fmt.Sprintf("%s/%d-%s-%s.%s", k.dir, generation, run, checksum(data)[:hashLength], k.suffix)
}

var fileName = regexp.MustCompile(`^(?:pages/[\w-]+|index)(?:/[\w-]+)?/[0-9]{1,15}-(?:[a-z2-7]{8}-)?[0-9a-f]{32}\.` +
	`(?:xml|(?:part|sets|summary|log|losses)\.json|(?:ledger|notes)\.tsv|retired\.txt|home\.html)\.gz$`)

// Generation returns the generation in the name of a file of a snapshot.
func Generation(name string) int64 {
	digits, _, _ := strings.Cut(path.Base(name), "-")
	generation, _ := strconv.ParseInt(digits, 10, 64)
	return generation
}

// IsFileName reports whether a name is that of a file of a snapshot, other than the root.
func IsFileName(name string) bool { return fileName.MatchString(name) }

// HasHash reports whether data has the hash in a name of ours.
func HasHash(name string, data []byte) bool {
	return strings.HasPrefix(name[strings.LastIndexByte(name, '-')+1:], checksum(data)[:hashLength])
}

// DamageError reports a file that is not what its name or its table says.
type DamageError struct {
	Name string
	Err  error
}

func (e *DamageError) Error() string { return e.Name + " is damaged: " + e.Err.Error() }

func (e *DamageError) Unwrap() error { return e.Err }

// IsLost reports whether err is about one file that is missing or damaged,
// rather than about the store.
func IsLost(err error) bool {
	_, damaged := errors.AsType[*DamageError](err)
	return damaged || errors.Is(err, store.ErrNotFound)
}
