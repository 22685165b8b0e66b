package main

import (
	"fmt"
	"log"
	"net"
	"net/url"
	"os"
	"runtime/debug"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"oaisnap/pkg/report"
	"oaisnap/pkg/serve"
	"oaisnap/pkg/snapshot"
	"oaisnap/pkg/snapshot/tree"
)

func serveCommand() *cobra.Command {
	var listen, cache string
	var quiet bool
	cmd := &cobra.Command{
		Use:   "serve SNAPSHOT",
		Short: "Answer OAI-PMH requests from a snapshot",
		Long: `Answer OAI-PMH requests from a snapshot in a folder, on S3 or on a web host.

A new snapshot shows within a second, with no restart. While the snapshot cannot
be read, requests get 503, and so does /healthz. Each request is logged as a line
of JSON. SOAP clients find their WSDL at /soap?wsdl.`,
		Example: `  oaisnap serve site
  oaisnap serve s3://example-bucket/oai --listen :8080 --quiet
  oaisnap serve https://static.example.org/oai/ --cache 1GiB`,
		Args: cobra.ExactArgs(1),
	}
	cmd.Flags().StringVar(&listen, "listen", "127.0.0.1:8080", "`address` to listen on; port 0 picks a free one")
	cmd.Flags().StringVar(&cache, "cache", "512MiB", "largest `size` of the cache of pages and index files")
	cmd.Flags().BoolVarP(&quiet, "quiet", "q", false, "log only failures, not every request")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx, stderr := cmd.Context(), cmd.ErrOrStderr()
		cacheBytes, err := humanize.ParseBytes(cache)
		if err != nil || int64(cacheBytes) < 1 {
			return fmt.Errorf("--cache takes a size such as 256MiB, not %q", cache)
		}
		if os.Getenv("GOMEMLIMIT") == "" {
			// Without a limit, garbage could grow to the size of the cache.
			const forTheRest = 32 << 20
			debug.SetMemoryLimit(int64(cacheBytes + cacheBytes/8 + serve.MaxInFlight + forTheRest))
		}
		from, err := openReader(ctx, args[0])
		if err != nil {
			return err
		}
		// A server may start before the first build, or while its store is
		// down. Only a snapshot that it will never read stops it.
		root, unread := tree.NewReader(from, 0).Root(ctx)
		if is[*snapshot.NewerError](unread) {
			return unread
		}
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", listen)
		if err != nil {
			return err
		}
		base := localURL(listener.Addr().(*net.TCPAddr))
		fmt.Fprintln(stderr, "Serving at", base)
		if unread != nil {
			fmt.Fprintln(stderr, "Requests get 503 until there is a snapshot:", report.Printable(unread.Error()))
		} else if !quiet {
			fmt.Fprint(stderr, urlsToTry(base, root))
		}
		handler := serve.NewHandler(from, int64(cacheBytes))
		handler.Log = log.New(stderr, "", 0)
		handler.Quiet = quiet
		return serve.Serve(ctx, listener, handler)
	}
	return cmd
}

// localURL returns a URL by which this machine reaches a listener.
func localURL(address *net.TCPAddr) string {
	if address.IP.IsUnspecified() {
		return fmt.Sprintf("http://localhost:%d/", address.Port)
	}
	return "http://" + address.String() + "/"
}

func urlsToTry(base string, root *snapshot.Root) string {
	prefix := "&metadataPrefix=" + url.QueryEscape(root.Formats[0].Prefix)
	queries := []string{"Identify"}
	if len(root.Sets) > 0 {
		queries = append(queries, "ListSets")
	}
	queries = append(queries, "ListRecords"+prefix)
	if root.Sample != "" {
		queries = append(queries, "GetRecord"+prefix+"&identifier="+url.QueryEscape(root.Sample))
	}
	var b strings.Builder
	b.WriteString("Open that in a browser, or try:\n")
	for _, query := range queries {
		fmt.Fprintf(&b, "  %s?verb=%s\n", base, query)
	}
	for _, feed := range root.Feeds {
		fmt.Fprintf(&b, "  %sfeeds/%s?verb=Identify\n", base, url.PathEscape(feed.Name))
	}
	return b.String()
}
