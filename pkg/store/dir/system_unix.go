//go:build unix

package dir

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// syncFile hands a file to the drive. On macOS, File.Sync also empties the
// drive's cache, which is slow; syncFolder does that once for all files.
func syncFile(path string) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	for {
		if err := syscall.Fsync(int(f.Fd())); !errors.Is(err, syscall.EINTR) {
			return err
		}
	}
}

func syncFolder(path string) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	// Some network file systems have nothing to sync in a folder, and say so.
	if err := f.Sync(); !errors.Is(err, syscall.EINVAL) && !errors.Is(err, errors.ErrUnsupported) {
		return err
	}
	return nil
}

// arrival returns when a file was put in its place. That is the time of its last
// change of status, since cp -a, rsync -a and tar keep the time of modification.
func arrival(f *os.File, _ fs.FileInfo) (time.Time, error) {
	var status unix.Stat_t
	err := unix.Fstat(int(f.Fd()), &status)
	return time.Unix(status.Ctim.Unix()), err
}
