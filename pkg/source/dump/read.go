package dump

import (
	"context"
	"os"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Read gives each dump in some files to a visitor, as many at once as there are cores.
// It calls newVisitor once for each goroutine, before any has begun. advance is told
// the size of each further piece of the stored files, from any goroutine.
func Read(ctx context.Context, files []File, advance func(n int64), newVisitor func() Visitor) error {
	group, ctx := errgroup.WithContext(ctx)
	tasks := make(chan task, 256)
	for range runtime.GOMAXPROCS(0) {
		u := &unpacker{ctx: ctx, visitor: newVisitor(), layers: newLayers()}
		group.Go(func() error {
			defer u.close()
			for do := range tasks {
				if err := context.Cause(ctx); err != nil {
					return err
				}
				if err := do(u); err != nil {
					return err
				}
			}
			return nil
		})
	}
	var zips []*os.File
	defer func() {
		for _, file := range zips {
			file.Close()
		}
	}()
	group.Go(func() (err error) {
		defer close(tasks)
		for _, f := range files {
			work := []task{func(u *unpacker) error { return u.readFile(f, advance) }}
			if file := f.openAsZip(); file != nil {
				zips = append(zips, file)
				work, err = f.memberTasks(file, advance)
				if err != nil {
					return err
				}
			}
			for _, t := range work {
				select {
				case tasks <- t:
				case <-ctx.Done():
					return context.Cause(ctx)
				}
			}
		}
		return nil
	})
	if err := group.Wait(); err != nil {
		return err
	}
	for _, f := range files {
		if !f.origin.hasDump.Load() {
			return noDumpsError(f.origin.path)
		}
	}
	return nil
}

// A task reads a file, or a member of a zip.
type task func(*unpacker) error

// openAsZip opens a file if it is a zip that can be read where it lies, and else returns nil. It
// does not look into each file of a folder: a zip under another name is found when it is read.
func (f File) openAsZip() *os.File {
	_, extension := cutExtension(f.Path)
	if f.Size < 0 || !f.named && extension != ".zip" {
		return nil
	}
	file, err := os.Open(f.Path)
	if err != nil {
		return nil // Reading it will give the error.
	}
	head := make([]byte, len(zipMember))
	if n, _ := file.Read(head); !looksLikeZip(head[:n]) {
		file.Close()
		return nil
	}
	return file
}

// memberTasks makes a task of each member of an open zip, so that all cores share it.
func (f File) memberTasks(file *os.File, advance func(n int64)) ([]task, error) {
	archive := f.stream()
	archive.budget.stored.Store(f.Size)
	tasks, err := zipTasks(file, f.Size, archive)
	var done atomic.Int64
	total := int64(len(tasks))
	for i, member := range tasks {
		tasks[i] = func(u *unpacker) error {
			err := member(u)
			n := done.Add(1)
			advance(f.Size*n/total - f.Size*(n-1)/total)
			if n == total {
				file.Close() // A folder may hold more zips than can be open at once.
			}
			return err
		}
	}
	return tasks, archive.named(err)
}

func (u *unpacker) readFile(f File, advance func(n int64)) error {
	file := os.Stdin
	if f.Path != Stdin {
		var err error
		file, err = os.Open(f.Path)
		if err != nil {
			return err
		}
		defer file.Close()
	}
	s := f.stream()
	return u.read(metered{r: file, count: func(n int64) error {
		s.budget.stored.Add(n)
		advance(n)
		return nil
	}}, s)
}

// stream describes a file's bytes, for an unpacker.
func (f File) stream() stream {
	s := stream{path: f.Path, size: f.Size, budget: new(budget), file: &f}
	s.doubtful = !f.named && roleOf(f.Path) == doubtful
	if f.Path == Stdin {
		s.path = "standard input"
	}
	return s
}
