// Package mem is a store in memory, for tests.
package mem

import (
	"bytes"
	"context"
	"strconv"
	"sync"
	"time"

	"oaisnap/pkg/store"
)

// Store implements [store.Store].
type Store struct {
	mu     sync.Mutex
	files  map[string]store.Object
	writes int
}

// New returns an empty store.
func New() *Store {
	return &Store{files: map[string]store.Object{}}
}

// do runs f under the lock, after the checks that every operation shares.
func (s *Store) do(ctx context.Context, op, name string, f func() error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	err := ctx.Err()
	if err == nil {
		err = store.CheckName(name)
	}
	if err == nil {
		err = f()
	}
	return store.Wrap(op, "memory:"+name, err)
}

func (s *Store) write(name string, data []byte) string {
	s.writes++
	version := strconv.Itoa(s.writes)
	s.files[name] = store.Object{Data: bytes.Clone(data), Version: version, Modified: time.Now()}
	return version
}

// Get implements [store.Reader].
func (s *Store) Get(ctx context.Context, name string) (object store.Object, err error) {
	err = s.do(ctx, "read", name, func() error {
		var found bool
		object, found = s.files[name]
		if !found {
			return store.ErrNotFound
		}
		return nil
	})
	object.Data = bytes.Clone(object.Data)
	return object, err
}

// Put implements [store.Store].
func (s *Store) Put(ctx context.Context, name string, data []byte) error {
	return s.do(ctx, "write", name, func() error {
		s.write(name, data)
		return nil
	})
}

// Swap implements [store.Store].
func (s *Store) Swap(ctx context.Context, name string, data []byte, version string) (next string, err error) {
	err = s.do(ctx, "replace", name, func() error {
		if s.files[name].Version != version {
			return store.ErrConflict
		}
		next = s.write(name, data)
		return nil
	})
	return next, err
}

// List implements [store.Store].
func (s *Store) List(ctx context.Context) (files []store.File, err error) {
	err = s.do(ctx, "list", "*", func() error {
		for name, object := range s.files {
			files = append(files, store.File{Name: name, Size: int64(len(object.Data)), Modified: object.Modified})
		}
		return nil
	})
	return files, err
}

// Delete implements [store.Store].
func (s *Store) Delete(ctx context.Context, name string) error {
	return s.do(ctx, "delete", name, func() error {
		delete(s.files, name)
		return nil
	})
}

// Now implements [store.Store].
func (s *Store) Now(context.Context) (time.Time, error) { return time.Now(), nil }
