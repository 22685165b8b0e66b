// Package harvest is a small OAI-PMH client, for taking over from another
// provider and for checking our own endpoint.
package harvest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
)

const (
	attempts = 6
	maxWait  = 10 * time.Minute
	maxBody  = 512 << 20
	// firstBackoff is the first wait after a failure that names none. It doubles.
	firstBackoff = 250 * time.Millisecond
)

// Client sends requests to one endpoint.
type Client struct {
	base      *url.URL
	userAgent string
	// HTTP sends the requests.
	HTTP *http.Client
}

// NewClient returns a client for a base URL.
func NewClient(baseURL string) (*Client, error) {
	base, err := url.Parse(baseURL)
	if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" {
		return nil, errors.New("the endpoint is not a URL of the form http(s)://HOST/PATH")
	}
	return &Client{base: base, userAgent: "oaisnap", HTTP: &http.Client{Timeout: 5 * time.Minute}}, nil
}

// Below returns a client for a path under the base URL, such as a feed's.
func (c *Client) Below(segments ...string) *Client {
	below := *c
	below.base = c.base.JoinPath(segments...)
	// JoinPath gives a URL with no path a relative one.
	below.base.Path = "/" + strings.TrimPrefix(below.base.Path, "/")
	return &below
}

// As returns a client that sends another User-Agent.
func (c *Client) As(userAgent string) *Client {
	other := *c
	other.userAgent = userAgent
	return &other
}

// String returns the base URL, without any credentials.
func (c *Client) String() string {
	return (&url.URL{Scheme: c.base.Scheme, Host: c.base.Host, Path: c.base.Path}).String()
}

// Get returns the body of the answer to a request. It waits as Retry-After asks,
// and tries again a few times after a failure that may pass.
func (c *Client) Get(ctx context.Context, arguments url.Values) ([]byte, error) {
	// People paste the URL of a request where the base URL is meant.
	query := c.base.Query()
	for _, name := range [...]string{"verb", "metadataPrefix", "set", "from", "until", "identifier", "resumptionToken"} {
		query.Del(name)
	}
	maps.Copy(query, arguments)
	target := *c.base
	target.RawQuery = query.Encode()

	for attempt := 1; ; attempt++ {
		body, wait, err := c.try(ctx, &target, firstBackoff<<(attempt-1))
		if err == nil {
			return body, nil
		}
		if wait == never || attempt == attempts {
			return nil, fmt.Errorf("%s?%.200s: %w", c, arguments.Encode(), err)
		}
		if err := Sleep(ctx, wait); err != nil {
			return nil, err
		}
	}
}

// never is the wait after a failure that will not pass.
const never time.Duration = -1

func (c *Client) try(ctx context.Context, target *url.URL, backoff time.Duration) (body []byte, wait time.Duration, err error) {
	request := &http.Request{Method: http.MethodGet, URL: target, Header: http.Header{"User-Agent": {c.userAgent}}}
	response, err := c.HTTP.Do(request.WithContext(ctx))
	if cause, ok := errors.AsType[*url.Error](err); ok {
		err = cause.Err // without the URL, which may hold a secret
	}
	if err != nil {
		return nil, backoff, err
	}
	defer response.Body.Close()
	if status := response.StatusCode; status != http.StatusOK {
		err = statusError(status)
		if status < http.StatusInternalServerError && status != http.StatusTooManyRequests {
			return nil, never, err
		}
		wait = max(backoff, retryAfter(response.Header))
		if wait > maxWait {
			return nil, never, fmt.Errorf("%w, with a wait of %v", err, wait.Round(time.Second))
		}
		return nil, wait, err
	}
	body, err = io.ReadAll(io.LimitReader(response.Body, maxBody+1))
	if len(body) > maxBody {
		return nil, never, errors.New("the answer is over 512 MiB")
	}
	return body, backoff, err
}

type statusError int

func (e statusError) Error() string {
	return fmt.Sprintf("HTTP %d %s", int(e), http.StatusText(int(e)))
}

// IsNotFound reports whether a request failed with HTTP 404.
func IsNotFound(err error) bool { return errors.Is(err, statusError(http.StatusNotFound)) }

func retryAfter(header http.Header) time.Duration {
	value := header.Get("Retry-After")
	if date, err := http.ParseTime(value); err == nil {
		return time.Until(date)
	}
	seconds, _ := strconv.ParseInt(value, 10, 32)
	return time.Duration(seconds) * time.Second
}

// Sleep waits, unless ctx ends first.
func Sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
