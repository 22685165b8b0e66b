//go:build js && wasm

// Command oaisnap-worker runs the shim in a Cloudflare Worker, as WebAssembly.
// worker.js starts it, and is the other half of the adapter.
//
// One instance serves many requests at once, but a Worker may wait only for I/O
// that its own request began. So each request brings the function that reads for
// it, and no goroutine waits for another or for a timer.
package main

import (
	"context"
	"errors"
	"runtime/debug"
	"syscall/js"
	"time"

	"oaisnap/pkg/serve/shim"
	"oaisnap/pkg/store"
)

func main() {
	// A Worker has 128 MB for Go and JavaScript together, and Go never gives any back.
	debug.SetMemoryLimit(64 << 20)
	s := shim.New(bucket{}, shim.Options{CacheBytes: 16 << 20})
	js.Global().Set("oaisnap", map[string]any{
		"maxRequest": shim.MaxRequest,
		"answer": js.FuncOf(func(_ js.Value, args []js.Value) any {
			request, read, done := args[0], args[1], args[2]
			go func() { done.Invoke(answer(context.WithValue(context.Background(), readKey{}, read), s, request)) }()
			return nil
		}),
	})
	select {}
}

func answer(ctx context.Context, s *shim.Shim, request js.Value) map[string]any {
	text := func(field string) string { return request.Get(field).String() }
	start := time.Now()
	asked := shim.Request{
		Method:         text("method"),
		Origin:         text("origin"),
		Path:           text("path"),
		Query:          text("query"),
		Body:           toGo(request.Get("body")),
		Accept:         text("accept"),
		AcceptEncoding: text("acceptEncoding"),
		Client:         text("client"),
		UserAgent:      text("userAgent"),
	}
	response := s.Answer(ctx, asked)
	defer response.Release()

	headers := make(map[string]any, len(response.Header))
	for name, value := range response.Header {
		headers[name] = value
	}
	return map[string]any{
		"status":  response.Status,
		"headers": headers,
		"body":    toJS(&response),
		"logLine": shim.LogLine(&asked, &response, start),
	}
}

func toGo(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}

// toJS joins a body in a Uint8Array, or returns null if there is none.
func toJS(response *shim.Response) js.Value {
	if response.Body == nil {
		return js.Null()
	}
	array := js.Global().Get("Uint8Array").New(response.Len())
	at := 0
	for _, part := range response.Body {
		at += js.CopyBytesToJS(array.Call("subarray", at), part)
	}
	return array
}

// readKey is the context's key for the request's own read function.
type readKey struct{}

// bucket is the snapshot in R2.
type bucket struct{}

// Get implements [store.Reader].
func (bucket) Get(ctx context.Context, name string) (store.Object, error) {
	if err := store.CheckName(name); err != nil {
		return store.Object{}, store.Wrap("read", name, err)
	}
	results := make(chan js.Value, 1)
	deliver := js.FuncOf(func(_ js.Value, args []js.Value) any {
		results <- args[0]
		return nil
	})
	defer deliver.Release()
	ctx.Value(readKey{}).(js.Value).Invoke(name).Call("then", deliver)

	result := <-results
	switch failure, data := result.Get("error"), result.Get("data"); {
	case failure.Truthy():
		return store.Object{}, store.Wrap("read", name, errors.New(failure.String()))
	case !data.Truthy():
		return store.Object{}, store.Wrap("read", name, store.ErrNotFound)
	default:
		uploaded := time.UnixMilli(int64(result.Get("uploaded").Float()))
		return store.Object{Data: toGo(data), Version: result.Get("version").String(), Modified: uploaded}, nil
	}
}
