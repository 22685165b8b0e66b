package dir

import (
	"context"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/rogpeppe/go-internal/robustio"
	"golang.org/x/sync/errgroup"

	"oaisnap/pkg/store"
)

const (
	// swapLock is held from reading a version to replacing the file.
	swapLock = "swap.lock"
	// writeLock is shared by all who have an unfinished file.
	writeLock  = "write.lock"
	tempSuffix = ".tmp"
)

// Put implements [store.Store].
func (s *Store) Put(ctx context.Context, name string, data []byte) error {
	return s.do(ctx, "write", name, func(path string) error {
		// A file that is there already may be in use, so it must stay durable.
		_, err := os.Lstat(path)
		return s.write(path, data, err == nil)
	})
}

// Swap implements [store.Store].
func (s *Store) Swap(ctx context.Context, name string, data []byte, version string) (string, error) {
	err := s.do(ctx, "replace", name, func(path string) error {
		if err := s.makeFolder(s.path(workFolder)); err != nil {
			return err
		}
		if err := s.sync(); err != nil {
			return err
		}
		lock := s.lock(swapLock)
		if _, err := lock.TryLockContext(ctx, 5*time.Millisecond); err != nil {
			return err
		}
		defer lock.Close()
		current, err := read(path)
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return err
		}
		if current.Version != version {
			return store.ErrConflict
		}
		s.sweep()
		// Another user who may write the tree must be able to take the locks.
		s.adoptMode(lock.Path())
		s.adoptMode(s.lock(writeLock).Path())
		if err := s.write(path, data, true); err != nil {
			return err
		}
		return s.sync()
	})
	if err != nil {
		return "", err
	}
	return store.ContentVersion(data), nil
}

func (s *Store) lock(name string) *flock.Flock {
	return flock.New(filepath.Join(s.root, workFolder, name), flock.SetPermissions(0o666), flock.SetFlag(os.O_CREATE|os.O_RDWR))
}

// write puts a file in place. Unless syncNow, syncing it is left to sync.
func (s *Store) write(path string, data []byte, syncNow bool) error {
	work := s.path(workFolder)
	for _, folder := range []string{work, filepath.Dir(path)} {
		if err := s.makeFolder(folder); err != nil {
			return err
		}
	}
	lock := s.lock(writeLock)
	if err := lock.RLock(); err != nil {
		return err
	}
	defer lock.Close()

	temporary := filepath.Join(work, rand.Text()+tempSuffix)
	err := writeNew(temporary, data, syncNow)
	if err == nil {
		s.adoptMode(temporary)
		// Windows refuses for as long as a reader has the old file open.
		err = robustio.Rename(temporary, path)
	}
	if err != nil {
		os.Remove(temporary)
		if cause, ok := errors.AsType[*fs.PathError](err); ok {
			return cause.Err // The temporary name would only mislead.
		}
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.folders[filepath.Dir(path)] = true
	if !syncNow {
		s.files = append(s.files, path)
	}
	return nil
}

func writeNew(path string, data []byte, syncNow bool) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	if err == nil && syncNow {
		err = f.Sync()
	}
	return errors.Join(err, f.Close())
}

// sweep removes the unfinished files of dead builds. While a rival is writing,
// or if it fails, it leaves them to a later swap.
func (s *Store) sweep() {
	lock := s.lock(writeLock)
	if alone, _ := lock.TryLock(); !alone {
		return
	}
	defer lock.Close()
	entries, _ := os.ReadDir(s.path(workFolder))
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), tempSuffix) {
			os.Remove(filepath.Join(s.root, workFolder, entry.Name()))
		}
	}
}

// makeFolder is os.MkdirAll, but notes which folders gained an entry.
func (s *Store) makeFolder(folder string) error {
	_, err := os.Stat(folder)
	parent := filepath.Dir(folder)
	if !errors.Is(err, fs.ErrNotExist) || parent == folder {
		return err
	}
	if err := s.makeFolder(parent); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.folders[parent] = true
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	if inside, _ := filepath.Rel(s.root, folder); inside != "." && filepath.IsLocal(inside) {
		s.adoptMode(folder)
	}
	return nil
}

// sync makes all that was written durable. Syncing a build's files together
// takes a third of the time of syncing each as it comes, since they then share
// the file system's journal commits.
func (s *Store) sync() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	var all errgroup.Group
	all.SetLimit(32)
	for _, path := range s.files {
		all.Go(func() error { return unlessGone(syncFile(path)) })
	}
	if err := all.Wait(); err != nil {
		return err
	}
	s.files = nil
	for folder := range s.folders {
		if err := syncFolder(folder); err != nil {
			return err
		}
		delete(s.folders, folder)
	}
	return nil
}

// adoptMode gives a new file or folder the mode of the tree, whatever the umask, so
// that those who could read the snapshot still can. Failures are ignored: some file
// systems have one mode for all, and refuse another.
func (s *Store) adoptMode(path string) {
	info, err := os.Stat(path)
	if err != nil {
		return
	}
	// The mode is that of the root. Before there is one, files have the mode that they were
	// created with, and can be read by all who can read the folder.
	mode := info.Mode()
	if root, err := os.Stat(filepath.Join(s.root, store.RootName)); err == nil {
		mode = root.Mode()
	} else if folder, err := os.Stat(s.root); err == nil {
		mode |= folder.Mode() & 0o044
	}
	mode = mode&0o666 | 0o600
	if info.IsDir() {
		// Whoever may read a folder may also enter it.
		mode |= mode & 0o444 >> 2
		mode |= info.Mode() & fs.ModeSetgid
	}
	if mode.Perm() != info.Mode().Perm() {
		_ = os.Chmod(path, mode)
	}
}
