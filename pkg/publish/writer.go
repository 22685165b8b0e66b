package publish

import (
	"context"
	"encoding/hex"
	"sync"

	"github.com/zeebo/xxh3"
	"golang.org/x/sync/errgroup"

	"oaisnap/pkg/snapshot"
	"oaisnap/pkg/snapshot/tree"
)

// output is what all the attempts of a run have found and written.
type output struct {
	mu      sync.Mutex
	written sizes                      // or begun
	pages   map[string]snapshot.Span   // by the digest of what they were made from
	lost    map[string]snapshot.Stored // each span or document that cannot be used, by its first file
}

func (o *output) noteLost(stored snapshot.Stored) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.lost[stored.Files[0]] = stored
}

func (o *output) isLost(stored snapshot.Stored) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.lost[stored.Files[0]].Files != nil
}

func (o *output) lostCount() int {
	o.mu.Lock()
	defer o.mu.Unlock()
	return len(o.lost)
}

// writer writes the files of one attempt, from many goroutines. Uploads overlap with the
// work of making the next files. It notes which old files it has opened for change, and
// which files it uses; the difference is retired.
type writer struct {
	*run
	ctx     context.Context // ends when an upload fails
	uploads *errgroup.Group

	mu       sync.Mutex // guards the rest
	opened   map[string]bool
	used     map[string]bool
	byDigest map[content]snapshot.Stored // of what is opened
}

// content tells files that can stand for each other.
type content struct {
	kind   snapshot.Kind
	digest string
}

func (r *run) newWriter(ctx context.Context) *writer {
	uploads, ctx := errgroup.WithContext(ctx)
	uploads.SetLimit(tree.InFlight)
	return &writer{
		run: r, ctx: ctx, uploads: uploads,
		opened: map[string]bool{}, used: map[string]bool{}, byDigest: map[content]snapshot.Stored{},
	}
}

func digest(data []byte) string {
	sum := xxh3.Hash128(data).Bytes()
	return hex.EncodeToString(sum[:])
}

// open notes that something stored may be replaced. Unless it is lost, the same text
// will not be written again.
func (w *writer) open(kind snapshot.Kind, stored snapshot.Stored) {
	if len(stored.Files) == 0 {
		return
	}
	reusable := stored.Digest != "" && !w.output.isLost(stored)
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, name := range stored.Files {
		w.opened[name] = true
	}
	if reusable {
		w.byDigest[content{kind, stored.Digest}] = stored
	}
}

// use notes that the new snapshot names something stored.
func (w *writer) use(stored snapshot.Stored) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, name := range stored.Files {
		w.used[name] = true
	}
}

// storeText returns where a text is stored, gzipped. It is written only if no opened
// file has it.
func (w *writer) storeText(kind snapshot.Kind, text []byte) snapshot.Stored {
	key := content{kind, digest(text)}
	w.mu.Lock()
	stored, known := w.byDigest[key]
	w.mu.Unlock()
	if !known {
		stored.Digest = key.digest
		w.put(&stored, kind, snapshot.Compress(text))
	}
	w.use(stored)
	return stored
}

// replaceText is storeText for a document that has at most one predecessor.
func (w *writer) replaceText(old snapshot.Stored, kind snapshot.Kind, text []byte) snapshot.Stored {
	w.open(kind, old)
	return w.storeText(kind, text)
}

// put adds a file to something stored, and starts its upload, which takes the data. It
// waits while too many are under way, which bounds the memory that they hold.
func (w *writer) put(stored *snapshot.Stored, kind snapshot.Kind, data []byte) {
	name := kind.Name(w.generation, w.name, data)
	stored.Files = append(stored.Files, name)
	stored.Size += int64(len(data))

	w.output.mu.Lock()
	w.output.written[name] = int64(len(data))
	w.output.mu.Unlock()
	w.uploads.Go(func() error { return w.target.Put(w.ctx, name, data) })
}
