package s3

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"

	"oaisnap/pkg/store"
)

const (
	// markKey is the metadata by which a writer knows its own write.
	markKey = "oaisnap-swap"
	// probeName starts the name of the file that conditions are tried on.
	probeName = ".oaisnap-probe-"
)

// ErrNoConditions means that the service cannot swap a file safely.
var ErrNoConditions = errors.New("this store does not honour conditional writes, so two builds at once could lose records")

// wayOn is what to do with a store that has no conditions.
const wayOn = "Google Cloud Storage and Backblaze B2 have none. Treat such a store as a static host: " +
	"build into a folder with --previous s3://BUCKET/PREFIX, and upload that. See docs/deploying.md"

var errUnknownOutcome = errors.New("the answer to the write was lost and someone else has written since, so it may or may not have happened")

// Swap implements [store.Store].
func (s *Store) Swap(ctx context.Context, name string, data []byte, version string) (next string, err error) {
	err = s.do("replace", name, func(key string) error {
		if err := s.probe(ctx); err != nil {
			return err
		}
		next, err = s.swap(ctx, key, data, version)
		return err
	})
	return next, err
}

func (s *Store) swap(ctx context.Context, key string, data []byte, version string) (next string, err error) {
	mark := rand.Text()
	mayHaveWon := false
	err = s.retry(ctx, func() error {
		in := s.upload(key, data)
		in.Metadata = map[string]string{markKey: mark}
		switch {
		case version == "":
			in.IfNoneMatch = aws.String("*")
		case s.bareETags:
			in.IfMatch = aws.String(strings.Trim(version, `"`))
		default:
			in.IfMatch = &version
		}
		out, err := s.client.PutObject(ctx, in)
		status := httpStatus(err)
		switch {
		case err == nil:
			next = aws.ToString(out.ETag)
		case status == http.StatusPreconditionFailed, errorCode(err) == "NoSuchKey":
			return store.ErrConflict
		case status < http.StatusBadRequest, status >= http.StatusInternalServerError:
			mayHaveWon = true
		}
		return err
	})
	if !mayHaveWon || !errors.Is(err, store.ErrConflict) {
		return next, err
	}
	// The write that broke the condition may be our own earlier try.
	err = s.retry(ctx, func() error {
		out, err := s.client.HeadObject(ctx, &s3.HeadObjectInput{Bucket: &s.bucket, Key: &key})
		if err != nil {
			return err
		}
		if out.Metadata[markKey] != mark {
			return errUnknownOutcome
		}
		next = aws.ToString(out.ETag)
		return nil
	})
	return next, err
}

// probe returns ErrNoConditions unless the service honours both conditions. It
// asks until it has an answer, and then never again.
func (s *Store) probe(ctx context.Context) error {
	s.probeMu.Lock()
	defer s.probeMu.Unlock()
	if s.probed {
		return s.refusal
	}
	key := s.prefix + probeName + rand.Text()
	err := s.tryConditions(ctx, key)
	// The file goes even if the build was interrupted.
	cleanup, cancel := context.WithTimeout(context.WithoutCancel(ctx), 10*time.Second)
	defer cancel()
	left := s.delete(cleanup, key)
	switch {
	case errors.Is(err, ErrNoConditions):
		s.probed = true
		s.refusal = fmt.Errorf("%w\n%s", err, wayOn)
		return s.refusal
	case err != nil:
		return err
	case left != nil:
		return s.wrap("delete", key[len(s.prefix):], left)
	}
	s.probed = true

	// Builds that were killed while probing have left their files. A failure here only
	// leaves a byte for the next build to remove.
	files, _ := s.list(ctx, probeName)
	for _, file := range files {
		if time.Since(file.Modified) > time.Hour {
			_ = s.delete(ctx, s.prefix+file.Name)
		}
	}
	return nil
}

// tryConditions writes a new file under conditions that hold and under ones that do
// not, and finds out how the service wants an ETag spelled.
func (s *Store) tryConditions(ctx context.Context, key string) error {
	version, err := s.swap(ctx, key, []byte("0"), "")
	if err != nil {
		return explainRejection("If-None-Match", err)
	}
	if err := s.mustConflict(ctx, key, "If-None-Match", ""); err != nil {
		return err
	}
	// Amazon and R2 take an ETag in its quotes. Ceph and DigitalOcean take it only without.
	s.bareETags = false
	_, err = s.swap(ctx, key, []byte("1"), version)
	if errors.Is(err, store.ErrConflict) {
		s.bareETags = true
		_, err = s.swap(ctx, key, []byte("1"), version)
	}
	if err != nil {
		return explainRejection("If-Match", err)
	}
	return s.mustConflict(ctx, key, "If-Match", version)
}

// mustConflict returns an error unless a write from a stale version is refused.
func (s *Store) mustConflict(ctx context.Context, key, header, stale string) error {
	_, err := s.swap(ctx, key, []byte("x"), stale)
	switch {
	case err == nil:
		return fmt.Errorf("%w: it ignores %s", ErrNoConditions, header)
	case errors.Is(err, store.ErrConflict), errors.Is(err, errUnknownOutcome):
		return nil
	default:
		return err
	}
}

// explainRejection says if a write failed for its condition, though that held.
func explainRejection(header string, err error) error {
	if errors.Is(err, store.ErrConflict) || httpStatus(err) == http.StatusNotImplemented || errorCode(err) == "NotImplemented" {
		return fmt.Errorf("%w: it rejects %s", ErrNoConditions, header)
	}
	return err
}
