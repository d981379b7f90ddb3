package consul

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	. "github.com/onsi/gomega"
	"golang.org/x/time/rate"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/test/examples"
)

// These tests are about waiting, so they run on fake time, with a function in place of the network.

type network func(*http.Request) (*http.Response, error)

func (n network) RoundTrip(request *http.Request) (*http.Response, error) { return n(request) }

func onFakeTime(t *testing.T, config Config, n network, test func(Gomega, context.Context, *Client)) {
	synctest.Test(t, func(t *testing.T) {
		g := NewWithT(t)
		config.Address = "http://127.0.0.1:1"
		client, err := connectOver(n, config, func(context.Context, string, string) (string, error) { return "bearer", nil })
		g.Expect(err).NotTo(HaveOccurred())
		test(g, t.Context(), client)
	})
}

// answer returns a response as Consul would send it.
func answer(status int, body string) *http.Response {
	recorder := httptest.NewRecorder()
	recorder.Header().Set(ownHeader, "allow")
	recorder.Header().Set("X-Consul-Index", "7")
	recorder.Header().Set("X-Consul-LastContact", "0")
	recorder.WriteHeader(status)
	_, _ = recorder.WriteString(body)
	return recorder.Result()
}

const webJSON = `{"Kind": "service-defaults", "Name": "web", "ModifyIndex": 7}`

var (
	web      = examples.Of(kinds.ServiceDefaults, "web", "{}").Declared()
	defaults = Query{Kind: kinds.ServiceDefaults}
)

// willing answers as a Consul that takes any write of web.
func willing(request *http.Request) (*http.Response, error) {
	switch {
	case request.Method != http.MethodGet:
		return answer(http.StatusOK, "true"), nil
	case strings.HasSuffix(request.URL.Path, "/web"):
		return answer(http.StatusOK, webJSON), nil
	}
	return answer(http.StatusOK, "["+webJSON+"]"), nil
}

func TestAListMayTakeLongerThanARequest(t *testing.T) {
	var loads atomic.Int32
	trickle := func(*http.Request) (*http.Response, error) {
		loads.Add(1)
		reader, writer := io.Pipe()
		go func() {
			for _, piece := range strings.SplitAfter("["+webJSON+"]", `"`) {
				time.Sleep(RequestTimeout / 2)
				_, _ = io.WriteString(writer, piece)
			}
			_ = writer.Close()
		}()
		response := answer(http.StatusOK, "")
		response.Body = reader
		return response, nil
	}
	onFakeTime(t, Config{}, trickle, func(g Gomega, ctx context.Context, client *Client) {
		g.Expect(client.List(ctx, kinds.ServiceDefaults)).To(HaveField("Items", HaveLen(1)))
		g.Expect(loads.Load()).To(BeEquivalentTo(1))
	})
}

func TestAWriteThatTimesOutMayLandUntilItIsAnswered(t *testing.T) {
	slow := func(request *http.Request) (*http.Response, error) {
		time.Sleep(13 * time.Second)
		return willing(request)
	}
	onFakeTime(t, Config{}, slow, func(g Gomega, ctx context.Context, client *Client) {
		_, err := client.Backend(kinds.ConfigAPI).Put(ctx, Write{Entry: web})
		var late *LateError
		g.Expect(errors.As(err, &late)).To(BeTrue())
		g.Expect(late.Settled).NotTo(BeClosed())
		time.Sleep(4 * time.Second)
		g.Expect(late.Settled).To(BeClosed())
	})
}

// blocking has a blocking query run out, unless a proxy cuts it off first. It notes how long each was to last.
func blocking(cutOff time.Duration, waits *[]time.Duration) network {
	return func(request *http.Request) (*http.Response, error) {
		if wait, err := time.ParseDuration(request.URL.Query().Get("wait")); err == nil {
			*waits = append(*waits, wait)
			time.Sleep(min(wait+wait/16, cutOff))
			if wait+wait/16 > cutOff {
				return nil, io.ErrUnexpectedEOF
			}
		}
		return willing(request)
	}
}

func TestAnIdleWatchStaysUnderWhatAServerOrProxyAllows(t *testing.T) {
	for cutOff, mostCuts := range map[time.Duration]int{30 * time.Second: 0, 3 * time.Second: 2} {
		var waits []time.Duration
		onFakeTime(t, Config{}, blocking(cutOff, &waits), func(g Gomega, ctx context.Context, client *Client) {
			backend := client.Backend(kinds.ConfigAPI)
			last, err := backend.List(ctx, defaults)
			g.Expect(err).NotTo(HaveOccurred())
			cuts := 0
			for range 60 {
				listing, err := backend.Wait(ctx, defaults, last)
				if err != nil {
					cuts++
					continue
				}
				g.Expect(listing.Unchanged).To(BeTrue())
				last = listing
			}
			g.Expect(cuts).To(BeNumerically("<=", mostCuts))
			g.Expect(waits[len(waits)-1]).To(BeNumerically(">=", cutOff/2))
		})
	}
}

func TestRetryAfterIsHonoured(t *testing.T) {
	var writes []time.Time
	busy := func(request *http.Request) (*http.Response, error) {
		if request.Method == http.MethodGet {
			return willing(request)
		}
		writes = append(writes, time.Now())
		if len(writes) > 1 {
			return willing(request)
		}
		return &http.Response{StatusCode: http.StatusTooManyRequests, Header: http.Header{"Retry-After": {"2"}}, Body: http.NoBody}, nil
	}
	onFakeTime(t, Config{}, busy, func(g Gomega, ctx context.Context, client *Client) {
		g.Expect(client.Backend(kinds.ConfigAPI).Put(ctx, Write{Entry: web})).NotTo(BeNil())
		g.Expect(writes[1].Sub(writes[0])).To(BeNumerically(">=", 2*time.Second))
	})
}

func TestARateLimitSlowsRequestsDownAndFailsNone(t *testing.T) {
	const perSecond, workers, each = 20, 4, 300
	var limit atomic.Pointer[rate.Limiter]
	var refused atomic.Int32
	limited := func(request *http.Request) (*http.Response, error) {
		if !limit.Load().Allow() {
			refused.Add(1)
			return answer(http.StatusTooManyRequests, "rate limit exceeded"), nil
		}
		if request.Body != nil {
			if body, _ := io.ReadAll(request.Body); len(body) == 0 {
				return answer(http.StatusBadRequest, "EOF"), nil
			}
		}
		return willing(request)
	}
	onFakeTime(t, Config{}, limited, func(g Gomega, ctx context.Context, client *Client) {
		var failed atomic.Int32
		// Each write takes two requests.
		timeWrites := func() time.Duration {
			began := time.Now()
			var group sync.WaitGroup
			for range workers {
				group.Go(func() {
					for range each {
						if _, err := client.Backend(kinds.ConfigAPI).Put(ctx, Write{Entry: web}); err != nil {
							failed.Add(1)
						}
					}
				})
			}
			group.Wait()
			return time.Since(began)
		}
		const requests = 2 * workers * each
		limit.Store(rate.NewLimiter(perSecond, 10*perSecond))
		g.Expect(timeWrites()).To(BeNumerically("<", 1.5*requests/perSecond*time.Second))
		g.Expect(failed.Load()).To(BeZero())
		g.Expect(refused.Load()).To(BeNumerically("<", requests/20))

		limit.Store(rate.NewLimiter(0, 0))
		g.Expect(client.Probe(ctx)).Error().To(MatchError(ErrBusy))

		limit.Store(rate.NewLimiter(rate.Inf, 0))
		timeWrites()
		g.Expect(timeWrites()).To(BeZero(), "the pace is back")
	})
}

func TestALoginIsRenewedBeforeItExpires(t *testing.T) {
	var logins int
	var loggedOut []string
	var expires time.Time
	expiring := func(request *http.Request) (*http.Response, error) {
		token := request.Header.Get("X-Consul-Token")
		switch {
		case request.URL.Path == "/v1/acl/login":
			logins++
			expires = time.Now().Add(time.Minute)
			return answer(http.StatusOK, fmt.Sprintf(`{"SecretID": "token-%d", "CreateTime": %q, "ExpirationTime": %q}`,
				logins, time.Now().Format(time.RFC3339), expires.Format(time.RFC3339))), nil
		case request.URL.Path == "/v1/acl/replication":
			return answer(http.StatusOK, "{}"), nil
		case request.URL.Path == "/v1/acl/logout":
			loggedOut = append(loggedOut, token)
		case token != fmt.Sprint("token-", logins) || !time.Now().Before(expires):
			return nil, io.ErrUnexpectedEOF
		}
		return willing(request)
	}
	onFakeTime(t, Config{Login: Login{AuthMethod: "lictor"}}, expiring, func(g Gomega, ctx context.Context, client *Client) {
		for range 14 {
			g.Expect(client.Get(ctx, entry.NewKey(kinds.ServiceDefaults, "", "web"))).NotTo(BeNil())
			time.Sleep(5 * time.Second)
		}
		g.Expect(logins).To(Equal(2))
		g.Expect(loggedOut).To(ConsistOf("token-1"))
	})
}
