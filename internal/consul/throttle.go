package consul

import (
	"context"
	"net/http"
	"strconv"
	"sync"
	"time"
)

const (
	// A refusal doubles the gap between requests, from narrowestGap up to widestGap. Each request that passes narrows it by
	// one part in easing, so about one request in 45 is refused while Lictor has more to send than Consul takes.
	narrowestGap = 10 * time.Millisecond
	widestGap    = 500 * time.Millisecond
	easing       = 64
	// refusedTries is how often a request is sent before its refusal counts as a failure.
	refusedTries = 5
	// longestPause is the most of a Retry-After that is honoured.
	longestPause = 2 * time.Minute
)

// throttle spaces requests out while Consul, or a proxy in front of it, refuses them as too many. Consul's limits are
// shared by all its clients, and its refusals have no Retry-After.
type throttle struct {
	next http.RoundTripper

	mu sync.Mutex
	// gap is zero until the first refusal, and again long after the last. widened is when it last grew.
	gap     time.Duration
	widened time.Time
	// nextSlot is when the next request may go, and pausedUntil is when a Retry-After ends.
	nextSlot, pausedUntil time.Time
}

func (t *throttle) RoundTrip(request *http.Request) (*http.Response, error) {
	for try := 1; ; try++ {
		if err := t.awaitSlot(request.Context()); err != nil {
			return nil, err
		}
		sent := time.Now()
		response, err := t.next.RoundTrip(request)
		if err != nil {
			return nil, err
		}
		t.note(response, sent)
		if !refusedAsTooMany(response) {
			return response, nil
		}
		_ = response.Body.Close()
		if try == refusedTries {
			return nil, tooMany("Consul, or a proxy in front of it, refuses requests as too many")
		}
		// A refused write has had no effect, so it can be sent again too.
		request, err = rewound(request.Context(), request)
		if err != nil {
			return nil, err
		}
	}
}

// refusedAsTooMany also knows Consul's 503, which is for a write that no other server could take either.
func refusedAsTooMany(response *http.Response) bool {
	return response.StatusCode == http.StatusTooManyRequests ||
		response.StatusCode == http.StatusServiceUnavailable && response.Header.Get(ownHeader) != ""
}

func tooMany(message string) error {
	return &Error{Status: http.StatusTooManyRequests, Message: message, final: true, throttled: true}
}

// rewound returns a request that can be sent once more.
func rewound(ctx context.Context, request *http.Request) (_ *http.Request, err error) {
	again := request.WithContext(ctx)
	if request.GetBody != nil {
		again.Body, err = request.GetBody()
	}
	return again, err
}

func (t *throttle) awaitSlot(ctx context.Context) error {
	wait, err := t.reserve()
	if err != nil || wait <= 0 {
		return err
	}
	select {
	case <-time.After(wait):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// reserve returns how long a request has to wait. It fails at once if a Retry-After is longer than a request may take.
func (t *throttle) reserve() (time.Duration, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	paused := time.Until(t.pausedUntil)
	if paused > RequestTimeout/4 {
		return 0, tooMany("Consul, or a proxy in front of it, has asked for a pause with Retry-After")
	}
	wait := max(0, paused, time.Until(t.nextSlot))
	t.nextSlot = time.Now().Add(wait + t.gap)
	return wait, nil
}

// note adjusts the pace to the answer for a request.
func (t *throttle) note(response *http.Response, sent time.Time) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if pause := retryAfter(response); pause > 0 {
		t.pausedUntil = time.Now().Add(pause)
	}
	switch {
	case !refusedAsTooMany(response) && t.gap < narrowestGap/10:
		t.gap = 0
	case !refusedAsTooMany(response):
		t.gap -= t.gap / easing
	case !sent.Before(t.widened):
		// The requests that were under way together count as one refusal.
		t.gap = min(max(2*t.gap, narrowestGap), widestGap)
		t.widened = time.Now()
		t.nextSlot = time.Now().Add(max(t.gap, time.Until(t.nextSlot)))
	}
}

func retryAfter(response *http.Response) time.Duration {
	text := response.Header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(text, 10, 31); err == nil {
		return min(time.Duration(seconds)*time.Second, longestPause)
	}
	if at, err := http.ParseTime(text); err == nil {
		return min(time.Until(at), longestPause)
	}
	return 0
}
