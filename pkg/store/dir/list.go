package dir

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"oaisnap/pkg/store"
)

// List implements [store.Store]. It enters symbolic links at pages, at index and
// below them, where a snapshot's files are written through them.
func (s *Store) List(ctx context.Context) ([]store.File, error) {
	var files []store.File
	entered := map[string]string{} // the name of each of the snapshot's folders, by its real path
	var addFolder func(folder string) error
	addFolder = func(folder string) error {
		entries, err := os.ReadDir(s.path(folder))
		if err != nil {
			return unlessGone(err)
		}
		// If links gave a folder two names, a file in use would be listed under the other
		// name too, and be deleted as a leftover.
		if belongsToSnapshot(folder) {
			target, err := filepath.EvalSymlinks(s.path(folder))
			if err != nil {
				return unlessGone(err)
			}
			if other, seen := entered[target]; seen {
				return fmt.Errorf("%s and %s are one folder, through a symbolic link: give each its own", other, folder)
			}
			entered[target] = folder
		}
		for _, entry := range entries {
			name := path.Join(folder, entry.Name())
			stat := os.Lstat
			if belongsToSnapshot(name) {
				stat = os.Stat
			}
			info, err := stat(s.path(name))
			switch {
			case err != nil, name == workFolder:
			case info.IsDir():
				err = addFolder(name)
			default:
				files = append(files, store.File{Name: name, Size: info.Size(), Modified: info.ModTime()})
			}
			if unlessGone(err) != nil {
				return err
			}
		}
		return ctx.Err()
	}
	if err := addFolder("."); err != nil {
		return nil, store.Wrap("list", s.root, err)
	}
	return files, nil
}

func belongsToSnapshot(name string) bool {
	top, _, _ := strings.Cut(name, "/")
	return top == "pages" || top == "index"
}

// unlessGone drops the error of a file that was never written, or that a rival
// has just deleted.
func unlessGone(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
