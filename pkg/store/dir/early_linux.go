package dir

import (
	"os"

	"golang.org/x/sys/unix"
)

// startWriting has the disk begin on a file now, so that the sync has less to wait
// for. It is only a hint: the sync reports any failure.
func startWriting(f *os.File) { _ = unix.SyncFileRange(int(f.Fd()), 0, 0, unix.SYNC_FILE_RANGE_WRITE) }
