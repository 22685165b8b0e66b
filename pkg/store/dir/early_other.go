//go:build !linux

package dir

import "os"

func startWriting(*os.File) {}
