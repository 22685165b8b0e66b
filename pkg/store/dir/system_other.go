//go:build !unix

package dir

import (
	"io/fs"
	"os"
	"time"
)

func syncFile(path string) error {
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer f.Close()
	return f.Sync()
}

// syncFolder does nothing: Windows cannot sync a folder opened for reading.
func syncFolder(string) error { return nil }

// arrival returns the time of modification. Windows has none that a copy cannot keep.
func arrival(_ *os.File, info fs.FileInfo) (time.Time, error) { return info.ModTime(), nil }
