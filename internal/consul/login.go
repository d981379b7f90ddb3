package consul

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"sync"
	"time"

	"github.com/hashicorp/consul/api"
)

// Login says how to get a token from an auth method. Its zero value is no login.
type Login struct{ AuthMethod, ServiceAccount, Audience string }

// Bearers returns a short-lived token of a service account.
type Bearers func(ctx context.Context, serviceAccount, audience string) (string, error)

const (
	// bearerReuse spares the API server while logins fail. It is well within the ten minutes that a bearer lasts.
	bearerReuse = 15 * time.Second
	// A token keeps the rights that it got at login. If a write is denied, another is worth a try at this age.
	deniedRenewal = time.Minute
	// renewalRetry is the pause after a failed renewal, while the old token still works.
	renewalRetry  = 5 * time.Second
	logoutTimeout = 2 * time.Second
)

// loginSession holds the token of a login, and replaces it when it is about to expire or has been revoked.
type loginSession struct {
	Login
	bearers Bearers
	// acl sends requests without a token of its own.
	acl *api.ACL

	mu                        sync.Mutex
	token, bearer             string
	issued, renewAt, bearerAt time.Time
	closed                    bool
	// primary is where the tokens are from, if that is another datacenter than the addressed one.
	primary string
}

// current returns a token other than refused, which may be empty.
func (s *loginSession) current(ctx context.Context, refused string) (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	old, usable := s.token, s.token != "" && s.token != refused
	if s.closed {
		return "", &Error{final: true, Message: "Lictor has logged out"}
	}
	if usable && (s.renewAt.IsZero() || time.Now().Before(s.renewAt)) {
		return old, nil
	}
	// A login that is cut off may still make a token, which nobody would log out.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), RequestTimeout)
	defer cancel()
	err := s.logIn(ctx)
	switch {
	case err == nil && old != "":
		s.logOut(ctx, old)
	case err != nil && usable:
		s.renewAt = time.Now().Add(renewalRetry)
	case err != nil:
		failure, failed := errors.AsType[*Error](err)
		message := fmt.Sprintf("cannot log in through auth method %q as ServiceAccount %s: %v", s.AuthMethod, s.ServiceAccount, err)
		return "", &Error{final: true, throttled: failed && failure.throttled, Message: message}
	}
	return s.token, nil
}

func (s *loginSession) logIn(ctx context.Context) (err error) {
	if time.Since(s.bearerAt) > bearerReuse {
		if s.bearer, err = s.bearers(ctx, s.ServiceAccount, s.Audience); err != nil {
			return err
		}
		s.bearerAt = time.Now()
	}
	// Consul takes a local token off a request that crosses datacenters, and only the primary's methods issue global ones.
	primary, err := PrimaryOf(ctx, s.acl)
	if err != nil {
		return err
	}
	s.primary = primary
	options := (&api.WriteOptions{Datacenter: primary}).WithContext(ctx)
	token, _, err := s.acl.Login(&api.ACLLoginParams{AuthMethod: s.AuthMethod, BearerToken: s.bearer}, options)
	if err = classify(err); ClassOf(err) == Denied {
		return fmt.Errorf("%w; it may have no binding rule for that account", err)
	} else if err != nil {
		return err
	}
	if err := s.awaitReplication(ctx, token); err != nil {
		s.logOut(context.WithoutCancel(ctx), token.SecretID)
		return err
	}
	s.token, s.issued, s.renewAt = token.SecretID, time.Now(), time.Time{}
	if token.ExpirationTime != nil {
		// Both times are Consul's, so its clock need not agree with ours.
		s.renewAt = s.issued.Add(token.ExpirationTime.Sub(token.CreateTime) / 3 * 2)
	}
	return nil
}

// awaitReplication returns once a new token works in the datacenter that is addressed.
func (s *loginSession) awaitReplication(ctx context.Context, token *api.ACLToken) error {
	switch {
	case s.primary == "":
		return nil
	case token.Local:
		return fmt.Errorf("the method in the primary datacenter, %s, issues local tokens, which do not work in a secondary; "+
			"run `lictor acl init --auth-method` again, or give it the token locality global", s.primary)
	}
	return AwaitToken(ctx, s.acl, token.SecretID)
}

// logOut cannot fail: a token that outlives it expires, or has gone already.
func (s *loginSession) logOut(ctx context.Context, token string) {
	ctx, cancel := context.WithTimeout(WithToken(ctx, token), logoutTimeout)
	defer cancel()
	_, _ = s.acl.Logout((&api.WriteOptions{Datacenter: s.primary}).WithContext(ctx))
}

func (s *loginSession) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed = true; s.token != "" {
		s.logOut(context.Background(), s.token)
		s.token = ""
	}
}

func (s *loginSession) age() time.Duration {
	s.mu.Lock()
	defer s.mu.Unlock()
	return time.Since(s.issued)
}

// loggedIn gives each request the token of a login. One that is refused for its token is sent once more with a new one.
type loggedIn struct {
	next    http.RoundTripper
	session *loginSession
}

func (l loggedIn) RoundTrip(request *http.Request) (*http.Response, error) {
	ctx := request.Context()
	if _, own := tokenIn(ctx); own {
		return l.next.RoundTrip(request)
	}
	token, err := l.session.current(ctx, "")
	if err != nil {
		return nil, err
	}
	response, err := l.next.RoundTrip(request.WithContext(WithToken(ctx, token)))
	if err != nil || response.StatusCode != http.StatusForbidden {
		return response, err
	}
	text, err := io.ReadAll(response.Body)
	if err := errors.Join(err, response.Body.Close()); err != nil {
		return nil, err
	}
	response.Body = io.NopCloser(bytes.NewReader(text))
	denied := ClassOf(classify(api.StatusError{Code: response.StatusCode, Body: string(text)})) == Denied
	if denied && (request.Method == http.MethodGet || l.session.age() < deniedRenewal) {
		return response, nil
	}
	if token, err = l.session.current(ctx, token); err != nil {
		return nil, err
	}
	again, err := rewound(WithToken(ctx, token), request)
	if err != nil {
		return nil, err
	}
	return l.next.RoundTrip(again)
}
