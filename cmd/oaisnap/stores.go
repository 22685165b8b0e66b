package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"oaisnap/pkg/snapshot"
	"oaisnap/pkg/snapshot/tree"
	"oaisnap/pkg/store"
	"oaisnap/pkg/store/dir"
	"oaisnap/pkg/store/s3"
	"oaisnap/pkg/store/web"
)

// scheme returns what comes before :// in a location, or "" for a folder.
func scheme(location string) string {
	if before, _, ok := strings.Cut(location, "://"); ok {
		return strings.ToLower(before)
	}
	return ""
}

// openReader opens a snapshot in a folder, at s3:// or at http(s)://.
func openReader(ctx context.Context, location string) (store.Reader, error) {
	if s := scheme(location); s == "http" || s == "https" {
		return web.Open(location)
	}
	return openStore(ctx, location)
}

// openStore opens a snapshot in a folder or at s3://. It creates nothing.
func openStore(ctx context.Context, location string) (store.Store, error) {
	switch s := scheme(location); s {
	case "":
		// An unset shell variable must not publish into the working folder.
		if location == "" {
			return nil, errors.New("the snapshot's location is empty")
		}
		return dir.New(location), nil
	case "s3":
		return s3.Open(ctx, location)
	case "http", "https":
		return nil, errors.New("a snapshot at an http(s) URL can only be read: build into a folder with --previous URL, and upload that")
	default:
		return nil, fmt.Errorf("cannot open %s://: a snapshot is in a folder, at s3://BUCKET/PREFIX or at an http(s) URL", s)
	}
}

// openTree opens a published snapshot for a few look-ups.
func openTree(ctx context.Context, location string) (*tree.Reader, *snapshot.Root, error) {
	from, err := openReader(ctx, location)
	if err != nil {
		return nil, nil, err
	}
	files := tree.NewReader(from, 16<<20)
	root, err := files.Root(ctx)
	return files, root, err
}
