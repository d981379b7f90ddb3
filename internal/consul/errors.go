package consul

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/consul/api"

	"lictor.dev/lictor/internal/endpoint"
)

// ErrChanged means that a compare-and-set lost: the entry changed after it was read.
var ErrChanged = errors.New("the entry changed in Consul meanwhile")

// ErrBusy means that a server lives, but has not answered a probe.
var ErrBusy = errors.New("the server is busy")

// Class says what can be done about a failure.
type Class int

// The classes of failure.
const (
	// Unavailable is about the cluster or the token, not one entry, and may pass.
	Unavailable Class = iota
	// Denied means that the token is known but lacks a permission.
	Denied
	// Inconsistent means that the change does not fit other entries.
	Inconsistent
	// Unsupported means that the server lacks a field, a kind or an Enterprise feature.
	Unsupported
	// Invalid means that the server refuses the entry itself.
	Invalid
)

// Error is a failed request.
type Error struct {
	Class Class
	// Status is the HTTP status, or zero if there was no answer.
	Status  int
	Message string
	// Keys lists the keys that the server does not know, such as Routes[0].Match.HTTP.CaseInsensitive.
	Keys []string
	// TimedOut is set if Consul was silent for too long.
	TimedOut bool

	// absent is set on Consul's word that an entry does not exist, and lacking that a kind does not.
	absent, lacking bool
	// notFound is set on Consul's word that anything does not exist. With status 403 that may be the request's own token.
	notFound bool
	// nameTaken is set where a policy or role of the same name exists, and throttled where requests are refused as too many.
	nameTaken, throttled bool
	// inconclusive is set where a write may have taken effect, or may yet. final is set where asking again at once is no use.
	inconclusive, final bool
}

// LateError is the failure of a write that may still land, until Settled is closed.
type LateError struct {
	Cause   error
	Settled <-chan struct{}
}

func (e *LateError) Error() string { return e.Cause.Error() }

func (e *LateError) Unwrap() error { return e.Cause }

// refusal is Lictor's own, for what Consul would allow. Its cause may end without any watch noticing.
func refusal(format string, args ...any) error {
	return &Error{Class: Denied, Message: fmt.Sprintf(format, args...)}
}

func worthRepeating(err error) bool {
	failure, ok := errors.AsType[*Error](err)
	return ok && failure.Class == Unavailable && !failure.TimedOut && !failure.final
}

func (e *Error) Error() string { return e.Message }

// ClassOf returns the class of an error from this package.
func ClassOf(err error) Class {
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure.Class
	}
	return Unavailable
}

// Consul answers 500 both to an invalid entry and when it has no leader, so only the text tells them apart.
var (
	passing = []string{
		"no cluster leader", "no known consul servers", "no path to datacenter", "leadership lost", "not the leader",
		"leadership transfer", "raft is already shutdown", "timed out", "timeout exceeded", "deadline exceeded",
		"i/o timeout", "connection refused", "connection reset", "broken pipe", "eof", "rpc error getting client",
		"rate limit exceeded", "not ready to serve", "no servers available", "stream closed", "session shutdown",
		"remote dc has no server", "legacy mode", "intentions are read only while being upgraded",
		"snapshot restored", "node is not a voter",
	}
	inconsistent = []string{
		"inconsistent protocols", "does not permit advanced routing", "incompatible with l7 intentions",
		"does not have a subset named", "detected circular", "does not match defined listener protocol",
		"has an external sni set", "config entry with that name already exists", "peer exported service",
		"referenced jwt provider does not exist", "referenced by an intention",
		"cannot set mutualtlsmode=permissive because", "can only belong to a single sameness group",
		"no such acl policy", "no such acl role", "cannot find auth method", "marked for deletion",
	}
	unsupported = []string{
		"invalid config key", "invalid config entry kind", "connect must be enabled",
		"consul enterprise", "enterprise only", "enterprise-only", "enterprise feature", "unknown field",
	}
	switchedOff = []string{"acl support disabled", "peering must be enabled", "token replication is required"}
	// unfinished are the passing failures after which Raft may still apply the write.
	unfinished = []string{"leadership lost", "timed out", "timeout", "deadline exceeded", "connection reset", "broken pipe", "eof", "stream closed"}

	unknownKey = regexp.MustCompile(`invalid config key "([^"]+)"`)
	quoted     = regexp.MustCompile(`"[^"]*"`)
)

// maxMessage keeps a proxy's error page out of a status.
const maxMessage = 600

func classify(err error) error {
	if err == nil || errors.Is(err, ErrChanged) {
		return err
	}
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure
	}
	answer, ok := errors.AsType[api.StatusError](err)
	if !ok {
		return &Error{Message: endpoint.Describe("Consul", err), TimedOut: errors.Is(err, context.DeadlineExceeded), inconclusive: true}
	}
	text := strings.Join(strings.Fields(strings.ReplaceAll(answer.Body, "rpc error making call: ", "")), " ")
	failure := &Error{Status: answer.Code}
	for _, match := range unknownKey.FindAllStringSubmatch(text, -1) {
		failure.Keys = append(failure.Keys, match[1])
	}
	slices.Sort(failure.Keys)
	// Users' names are quoted in these texts, and must not decide the class.
	bare := strings.ToLower(quoted.ReplaceAllString(text, ""))
	says := func(fragments []string) bool {
		return slices.ContainsFunc(fragments, func(fragment string) bool { return strings.Contains(bare, fragment) })
	}
	switch {
	case says(switchedOff):
		failure.Class, failure.lacking = Unsupported, true
	// An acceptor's refusal of a peering token comes as 403 too.
	case strings.Contains(bare, "a new peering token must be generated"):
		failure.Class = Invalid
	case answer.Code == http.StatusForbidden && !strings.Contains(bare, "acl not found"):
		failure.Class = Denied
	case answer.Code != http.StatusBadRequest && answer.Code != http.StatusInternalServerError:
		failure.absent = answer.Code == http.StatusNotFound && strings.HasPrefix(bare, "config entry not found for")
		failure.notFound = answer.Code == http.StatusNotFound || answer.Code == http.StatusForbidden
		failure.final = failure.notFound || answer.Code == http.StatusUnauthorized
	// These come first, since those about JWT providers do not quote the names.
	case says(inconsistent):
		failure.Class = Inconsistent
	case says(unsupported):
		failure.Class, failure.lacking = Unsupported, says([]string{"invalid config entry kind"})
	case answer.Code == http.StatusInternalServerError && (text == "" || says(passing)):
		failure.Class, failure.inconclusive = Unavailable, says(unfinished)
	default:
		failure.Class = Invalid
		failure.nameTaken = says([]string{"a policy with name  already exists", "a role with name  already exists"})
	}
	failure.Message = fmt.Sprintf("Consul answered %d: %.*s", answer.Code, maxMessage, text)
	return failure
}
