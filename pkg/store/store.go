// Package store says what oaisnap needs from the place that holds a snapshot.
// The implementations are in the packages below it.
//
// Names are relative to the snapshot and separated by slashes. Every method
// may be called from many goroutines, and every error is an [*Error].
package store

import (
	"context"
	"errors"
	"io/fs"
	"strings"
	"time"
)

var (
	// ErrNotFound means that the store works and the file is certainly absent.
	// A missing bucket or a refused request is never ErrNotFound.
	ErrNotFound = errors.New("no such file")
	// ErrConflict means that the condition of a swap did not hold.
	ErrConflict = errors.New("the file was changed by someone else")
)

// Reader is the part of a store that serving needs.
type Reader interface {
	// Get returns the whole file, or ErrNotFound. The caller owns the data.
	Get(ctx context.Context, name string) (Object, error)
}

// Store holds immutable files, and one file that is swapped.
type Store interface {
	Reader

	// Put writes an immutable file, which appears whole or not at all. Putting
	// a name again replaces it. The store does not keep data after the call.
	Put(ctx context.Context, name string, data []byte) error

	// Swap replaces a file if it is still at the given version, which is empty
	// for a file that must not exist, and returns the new version. Of rival
	// swaps from one version, one wins and the rest get ErrConflict. Every file
	// put before the call is durable before the swap is. After any other error
	// the swap may or may not have happened.
	Swap(ctx context.Context, name string, data []byte, version string) (string, error)

	// List returns every file, ours or not, in no particular order. A store
	// that nothing was written to yet lists none.
	List(ctx context.Context) ([]File, error)

	// Delete removes a file. A file that is already gone is no error.
	Delete(ctx context.Context, name string) error

	// Now returns the time by the store's own clock.
	Now(ctx context.Context) (time.Time, error)
}

// Object is a file's content.
type Object struct {
	Data     []byte
	Version  string    // for Swap; it changes whenever the content does
	Modified time.Time // when the store got the file; zero if it does not say
}

// File is an entry of a listing.
type File struct {
	Name     string
	Size     int64
	Modified time.Time
}

// Error is a failure of storage, as opposed to bad input or a refused change.
type Error struct {
	Op    string // a verb: "read", "write", "list"
	Place string // the file's path or URL, without credentials
	Err   error
}

func (e *Error) Error() string { return "cannot " + e.Op + " " + e.Place + ": " + e.Err.Error() }

func (e *Error) Unwrap() error { return e.Err }

// Wrap returns err as an [*Error], or nil if it is nil.
func Wrap(op, place string, err error) error {
	if err == nil {
		return nil
	}
	return &Error{Op: op, Place: place, Err: err}
}

// RootName is the one file that changes. Caches may keep any other.
const RootName = "snapshot.json"

// ErrBadName means that a name could lead out of the snapshot.
var ErrBadName = errors.New("not a name inside the snapshot")

// CheckName returns ErrBadName unless name is a clean relative path. Names
// come from a snapshot's own tables, which may have been fetched from anywhere.
func CheckName(name string) error {
	if name == "." || !fs.ValidPath(name) || strings.Contains(name, `\`) {
		return ErrBadName
	}
	return nil
}
