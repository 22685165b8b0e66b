package dump

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
)

// Find returns the dumps and archives at paths, each once. A named file is read
// whatever it is called. Folders are walked in order of name, through symbolic links;
// passed lists their files that might be data but have no RDF extension.
//
// own has the paths of the configuration, of the files that it names, and of the snapshot.
// In a folder they are ignored, though they may look like dumps. Any other configuration
// in a folder is an error, and so is one beside a named file if none is in use.
func Find(paths []string, own ...string) (files []File, passed []string, err error) {
	f := finder{seen: map[string]bool{}, own: map[string]bool{}, configured: isFile(settingsName)}
	for _, path := range own {
		if resolved, err := realPath(path); err == nil && path != "" {
			f.own[resolved] = true
			f.configured = f.configured || isFile(resolved)
		}
	}
	for _, path := range paths {
		f.origin = &origin{path: path}
		if err := f.named(path); err != nil {
			return nil, nil, err
		}
	}
	for _, other := range f.others {
		if _, seen := f.seen[other.resolved]; !seen {
			f.seen[other.resolved] = false
			passed = append(passed, other.path)
		}
	}
	return f.files, passed, nil
}

// An origin is a path that the user named. Each must lead to some dump.
type origin struct {
	path    string
	hasDump atomic.Bool // One was read, or it shares files with an earlier path.
}

// An entry is a file or folder, as the user knows it and as it really is.
type entry struct {
	path       string
	resolved   string // absolute, with no symbolic link in it
	inSnapshot bool   // It lies in or under a folder that a build wrote.
	inOwn      bool   // That is the folder that this build writes.
}

type finder struct {
	origin *origin // the path being followed
	files  []File
	others []entry         // skipped, unless they turn out to be named too
	seen   map[string]bool // by real path: whether it is or holds a dump
	own    map[string]bool // by real path

	configured bool // A configuration is in use, or lies in the working folder, where a build takes it from.
}

const useOrMove = "name it with --config, or move it away"

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

// named follows a path that the user gave.
func (f *finder) named(path string) error {
	pipe := File{Path: path, Size: -1, named: true}
	if path == Stdin {
		f.add(path, pipe)
		return nil
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if !info.IsDir() && !info.Mode().IsRegular() {
		f.add(path, pipe)
		return nil
	}
	resolved, err := realPath(path)
	if err != nil {
		return err
	}
	if !info.IsDir() {
		if _, extension := splitName(path); slices.Contains(tableExtensions, extension) {
			return fmt.Errorf("%s is a table, not a dump: run `oaisnap init` on it, which writes a configuration that reads it", path)
		}
		if beside := filepath.Join(filepath.Dir(path), settingsName); !f.configured && isFile(beside) {
			return strayConfigurationError(beside, useOrMove)
		}
		f.add(resolved, File{Path: path, Size: info.Size(), Modified: info.ModTime(), named: true})
		return nil
	}
	found, err := f.folder(entry{path: path, resolved: resolved})
	if err == nil && !found {
		return noDumpsError(path)
	}
	return err
}

// realPath returns a path as an absolute one with no symbolic link in it.
func realPath(path string) (string, error) {
	target, err := filepath.EvalSymlinks(path)
	if err != nil || filepath.IsAbs(target) {
		return target, err
	}
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	// The working folder may itself be reached through a link.
	dir, err = filepath.EvalSymlinks(dir)
	return filepath.Join(dir, target), err
}

func (f *finder) add(resolved string, file File) {
	if f.seen[resolved] {
		f.origin.hasDump.Store(true)
		return
	}
	f.seen[resolved] = true
	file.origin = f.origin
	f.files = append(f.files, file)
}

// folder walks a folder and tells whether it holds any dump.
func (f *finder) folder(dir entry) (found bool, err error) {
	if found, seen := f.seen[dir.resolved]; seen {
		if found {
			f.origin.hasDump.Store(true)
		}
		return found, nil
	}
	f.seen[dir.resolved] = false
	children, err := os.ReadDir(dir.path)
	if err != nil {
		return false, err
	}
	hasRoot := slices.ContainsFunc(children, func(child fs.DirEntry) bool { return child.Name() == snapshotRoot })
	dir.inOwn = dir.inOwn || f.own[dir.resolved]
	dir.inSnapshot = dir.inSnapshot || dir.inOwn || hasRoot
	for _, child := range children {
		if isHidden(child.Name()) {
			continue
		}
		isDump, err := f.child(dir, child)
		if err != nil {
			return false, err
		}
		found = found || isDump
	}
	f.seen[dir.resolved] = found
	return found, nil
}

// snapshotRoot marks a folder that a build wrote. Its compressed pages hold RDF/XML,
// and reading those would bring deleted records back.
const snapshotRoot = "snapshot.json"

// child follows an entry of a folder, and tells whether it is or holds a dump.
func (f *finder) child(dir entry, child fs.DirEntry) (found bool, err error) {
	const separator = string(filepath.Separator)
	name := child.Name()
	e := entry{
		// filepath.Join would take "link/.." for the folder of the link.
		path:       strings.TrimSuffix(dir.path, separator) + separator + name,
		resolved:   filepath.Join(dir.resolved, name),
		inSnapshot: dir.inSnapshot,
		inOwn:      dir.inOwn,
	}
	// A broken link is an error: it may be a volume of dumps that is not mounted.
	info, err := os.Stat(e.path)
	if err == nil && child.Type()&fs.ModeSymlink != 0 {
		e.resolved, err = realPath(e.path)
	}
	if err != nil {
		return false, err
	}
	if info.IsDir() {
		return f.folder(e)
	}
	role := roleOf(name)
	if role == doubtful && e.inSnapshot && (name == snapshotRoot || filepath.Ext(name) == ".gz") {
		role = skipped
	}
	switch {
	case role == ignored, f.own[e.resolved], role == skipped && e.inOwn:
		return false, nil
	case role == skipped:
		f.others = append(f.others, e)
		return false, nil
	case role == unreadable:
		return false, unreadableError(e.path)
	case role == settings:
		return false, strayConfigurationError(e.path, useOrMove)
	case !info.Mode().IsRegular():
		return false, fmt.Errorf("%s is not a regular file: name it to read it, or move it out of the folder", e.path)
	}
	f.add(e.resolved, File{Path: e.path, Size: info.Size(), Modified: info.ModTime()})
	return true, nil
}
