// Package dir keeps a snapshot in a folder.
//
// A file is written in the hidden folder .oaisnap, then renamed, so that a dying
// build leaves no half file under a real name. New files are synced together,
// just before the swap that puts them to use. Reading and listing create nothing.
package dir

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"oaisnap/pkg/store"
)

// workFolder holds locks and unfinished files. It is no part of the snapshot.
const workFolder = ".oaisnap"

// Store implements [store.Store].
type Store struct {
	root string

	// What a power cut could still lose.
	mu      sync.Mutex
	files   []string
	folders map[string]bool
}

// New returns the store in a folder, which need not exist until it is written.
func New(folder string) *Store {
	return &Store{root: filepath.Clean(folder), folders: map[string]bool{}}
}

func (s *Store) path(name string) string { return filepath.Join(s.root, filepath.FromSlash(name)) }

// do runs f on a name's path, and dresses its error.
func (s *Store) do(ctx context.Context, op, name string, f func(path string) error) error {
	path := s.path(name)
	err := ctx.Err()
	if err == nil && (store.CheckName(name) != nil || !filepath.IsLocal(name)) {
		err = store.ErrBadName
	}
	if err == nil {
		err = f(path)
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok && cause.Path == path {
		err = cause.Err
	}
	return store.Wrap(op, path, err)
}

// Get implements [store.Reader].
func (s *Store) Get(ctx context.Context, name string) (object store.Object, err error) {
	err = s.do(ctx, "read", name, func(path string) error {
		object, err = read(path)
		return err
	})
	return object, err
}

func read(path string) (store.Object, error) {
	f, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return store.Object{}, store.ErrNotFound
	}
	if err != nil {
		return store.Object{}, err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return store.Object{}, err
	}
	data, err := store.ReadAll(f, info.Size())
	if err != nil {
		return store.Object{}, err
	}
	arrived, err := arrival(f, info)
	return store.Object{Data: data, Version: store.ContentVersion(data), Modified: arrived}, err
}

// Delete implements [store.Store].
func (s *Store) Delete(ctx context.Context, name string) error {
	return s.do(ctx, "delete", name, func(path string) error { return unlessGone(os.Remove(path)) })
}

// Now returns this machine's time: a file server's cannot be read without
// writing a file.
func (s *Store) Now(context.Context) (time.Time, error) { return time.Now(), nil }
