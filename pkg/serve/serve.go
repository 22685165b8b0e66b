// Package serve answers OAI-PMH requests from a snapshot, over net/http. [NewHandler] is
// all that a Go program needs to do what "oaisnap serve" does.
package serve

import (
	"cmp"
	"context"
	"errors"
	"io"
	"log"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"oaisnap/pkg/serve/internal/soap"
	"oaisnap/pkg/serve/shim"
	"oaisnap/pkg/store"
)

const (
	// storageTimeout turns a store that hangs into a 503.
	storageTimeout = 25 * time.Second
	stopTimeout    = 15 * time.Second
)

// Handler answers requests over HTTP. The answers that it is making and sending hold at
// most [MaxInFlight] bytes.
type Handler struct {
	// Shim makes the answers. [NewHandler] sets it.
	Shim interface {
		Answer(context.Context, shim.Request) shim.Response
	}
	// Log gets a line of JSON for each request. Nil logs nothing.
	Log *log.Logger
	// Quiet limits the log to failures, and those to one a second.
	Quiet bool

	room        room
	lastFailure atomic.Int64 // the Unix second in which one was logged
}

// NewHandler returns a handler for the snapshot in a store, with its feeds, its page and
// SOAP. It reads nothing yet, and shows a new snapshot within a second. It keeps up to
// cacheBytes of the snapshot in memory; zero means 32 MiB.
func NewHandler(from store.Reader, cacheBytes int64) *Handler {
	answers := shim.New(from, shim.Options{CacheBytes: cacheBytes, RootTTL: time.Second, ReadAhead: true})
	return &Handler{Shim: soap.Service{Shim: answers}}
}

func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	start := time.Now()
	request, err := readRequest(r)
	if err != nil {
		http.Error(w, "The request's body is incomplete.", http.StatusBadRequest)
		return
	}
	var response shim.Response
	share, err := h.room.reserve(r.Context())
	if err != nil {
		response = shim.Unavailable(err)
		w.Header().Set("Connection", "close")
	} else {
		defer h.room.release(share)
		ctx, cancel := context.WithTimeout(r.Context(), storageTimeout)
		response = h.Shim.Answer(ctx, request)
		cancel()
		h.room.startSending(share, w, response.Memory())
	}
	defer response.Release()

	for name, value := range response.Header {
		w.Header()[name] = []string{value}
	}
	w.WriteHeader(response.Status)
	for _, part := range response.Body {
		if _, err := w.Write(part); err != nil {
			response.Err = cmp.Or(response.Err, errors.New("the client did not take the whole answer"))
			break
		}
	}
	if h.logs(&response, start) {
		h.Log.Print(shim.LogLine(&request, &response, start))
	}
}

func readRequest(r *http.Request) (shim.Request, error) {
	// Trusting the proxy's header is harmless: it can only choose between the two schemes.
	scheme := "http"
	forwarded, _, _ := strings.Cut(r.Header.Get("X-Forwarded-Proto"), ",")
	if r.TLS != nil || strings.EqualFold(strings.TrimSpace(forwarded), "https") {
		scheme = "https"
	}
	request := shim.Request{
		Method:         r.Method,
		Origin:         scheme + "://" + r.Host,
		Path:           r.URL.EscapedPath(),
		Query:          r.URL.RawQuery,
		Accept:         strings.Join(r.Header["Accept"], ","),
		AcceptEncoding: strings.Join(r.Header["Accept-Encoding"], ","),
		Client:         r.RemoteAddr,
		UserAgent:      r.UserAgent(),
	}
	var err error
	if r.Method == http.MethodPost {
		request.Body, err = io.ReadAll(io.LimitReader(r.Body, shim.MaxRequest+1))
	}
	return request, err
}

// logs reports whether a request gets a line in the log.
func (h *Handler) logs(response *shim.Response, start time.Time) bool {
	switch {
	case h.Log == nil:
		return false
	case !h.Quiet:
		return true
	case response.Status != http.StatusServiceUnavailable:
		return false
	default:
		return h.lastFailure.Swap(start.Unix()) != start.Unix()
	}
}

// Serve answers requests until ctx ends, then lets those under way finish.
func Serve(ctx context.Context, listener net.Listener, h *Handler) error {
	server := &http.Server{
		Handler:           h,
		MaxHeaderBytes:    2 * shim.MaxRequest,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       30 * time.Second,
		WriteTimeout:      5 * time.Minute, // a full page over a slow line
		IdleTimeout:       2 * time.Minute,
	}
	if h.Log != nil {
		server.ErrorLog = slog.NewLogLogger(slog.NewJSONHandler(h.Log.Writer(), nil), slog.LevelError)
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopTimeout)
	defer cancel()
	if err := server.Shutdown(ctx); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close()
}
