package consul

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"time"
)

const (
	// MaxReplyBytes is the most that Lictor reads of one answer. The longest is the list of one kind.
	MaxReplyBytes     = 128 << 20
	cloudflareTimeout = 524
	// ownHeader is on every answer of Consul's API, errors included. indexHeader is on most answers to a read.
	ownHeader   = "X-Consul-Default-Acl-Policy"
	indexHeader = "X-Consul-Index"
)

// answers passes on only what Consul itself has said. A page from a proxy in front of it tells nothing about
// any entry, whatever its status and words.
type answers struct {
	next http.RoundTripper
	// heard is when Consul last sent something, in Unix nanoseconds.
	heard atomic.Int64
	// headerless is set once a read has shown that the server sends no ownHeader, which no release promises. Only a page in
	// HTML then counts as a proxy's. doubted is set by an answer that was refused for lack of that header.
	headerless, doubted atomic.Bool
}

func (a *answers) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := a.next.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	if err := a.vet(request, response); err != nil {
		_ = response.Body.Close()
		return nil, err
	}
	return response, nil
}

// silence returns how long ago Consul last sent something.
func (a *answers) silence() time.Duration { return time.Since(time.Unix(0, a.heard.Load())) }

var errTooLong = &Error{final: true, Message: fmt.Sprintf("Consul's answer is over the limit of %d MiB", MaxReplyBytes>>20)}

func (a *answers) vet(request *http.Request, response *http.Response) error {
	// The page is left out, since it may differ each time, and each new text would be written to every status.
	code := response.StatusCode
	foreign := &Error{Status: code, Message: fmt.Sprintf("something other than Consul answered %d %s", code, http.StatusText(code))}
	// A proxy that gave up waiting has passed the request on.
	foreign.inconclusive = code == http.StatusGatewayTimeout || code == http.StatusRequestTimeout || code == cloudflareTimeout
	if response.Header.Get(indexHeader) != "" && response.Header.Get(ownHeader) == "" {
		a.headerless.Store(true)
	}
	switch {
	case code == http.StatusRequestEntityTooLarge:
		return &Error{Class: Invalid, Status: code, Message: "the entry is too large for Consul or a proxy in front of it, which answered 413"}
	case code/100 == 3:
		return &Error{Status: code, final: true, Message: fmt.Sprintf("Consul answered %d: a redirect, which Lictor never follows", code)}
	case response.Header.Get(ownHeader) == "" && !a.headerless.Load():
		a.doubted.Store(true)
		foreign.Message += ", or a proxy drops Consul's X-Consul-* headers"
		return foreign
	case strings.HasPrefix(response.Header.Get("Content-Type"), "text/html"):
		return foreign
	case response.ContentLength > MaxReplyBytes:
		return errTooLong
	}
	response.Body = &body{response.Body, a, request.Context(), MaxReplyBytes}
	if code != http.StatusOK || !request.URL.Query().Has("cas") {
		return nil
	}
	// The library takes any text with "true" in it for success, and any other for a lost race.
	text, err := io.ReadAll(io.LimitReader(response.Body, 16))
	if verdict := string(bytes.TrimSpace(text)); err != nil || verdict != "true" && verdict != "false" {
		return cmp.Or(err, error(foreign))
	}
	_ = response.Body.Close()
	response.Body = io.NopCloser(bytes.NewReader(text))
	return nil
}

// body is an answer that may take as long as it keeps coming, up to a size.
type body struct {
	io.ReadCloser
	answers *answers
	ctx     context.Context //nolint:containedctx // It lives for one request, and Read takes none.
	left    int
}

func (b *body) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	b.answers.heard.Store(time.Now().UnixNano())
	if timer, ok := b.ctx.Value(silenceKey{}).(*time.Timer); ok {
		timer.Reset(RequestTimeout)
	}
	if b.left -= n; b.left < 0 {
		return 0, errTooLong
	}
	return n, err
}

type silenceKey struct{}

// untilSilent returns a context that ends if the answer has not begun after first, or then stops for RequestTimeout.
func untilSilent(ctx context.Context, first time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	timer := time.AfterFunc(first, func() { cancel(context.DeadlineExceeded) })
	return context.WithValue(ctx, silenceKey{}, timer), func() {
		timer.Stop()
		cancel(nil)
	}
}
