// Package rig helps tests watch and disturb what passes between the operator and real servers.
package rig

import (
	"bytes"
	"encoding/json"
	"io"
	"log"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Write is a request to change a config entry, and Consul's answer.
type Write struct {
	Method string
	// Entry is kind/name for a config entry, and the path for any other.
	Entry, Query, Body string
	// Status is zero until Consul has answered.
	Status int
	Answer string
}

// Proxy passes requests to Consul on loopback, and records the writes.
type Proxy struct {
	URL    string
	server *httptest.Server

	mu     sync.Mutex
	writes []*Write
	// before runs ahead of a write, and drop says whether to lose its answer.
	before func(Write)
	drop   func(Write) bool
}

// Forward returns a handler that passes requests to address unchanged. Watches are subject to Lag.
func Forward(address string) *httputil.ReverseProxy {
	target, err := url.Parse(address)
	if err != nil {
		panic(err)
	}
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.ErrorLog = log.New(io.Discard, "", 0)
	proxy.ModifyResponse = delayWatches
	proxy.Transport = &http.Transport{MaxIdleConnsPerHost: 32, DisableCompression: true}
	return proxy
}

var entryPath = regexp.MustCompile(`^/v1/(config|catalog|peering|acl/(policy|role|auth-method|binding-rule|token))`)

// NewProxy starts a proxy in front of next.
func NewProxy(next http.Handler) *Proxy {
	p := &Proxy{}
	p.server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet || !entryPath.MatchString(r.URL.Path) {
			next.ServeHTTP(w, r)
		} else {
			p.relay(next, w, r)
		}
	}))
	p.URL = p.server.URL
	return p
}

func (p *Proxy) relay(next http.Handler, w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	r.Body = io.NopCloser(bytes.NewReader(body))
	write := Write{Method: r.Method, Entry: strings.TrimPrefix(r.URL.Path, "/v1/config/"), Query: r.URL.RawQuery, Body: string(body)}
	if named := (struct{ Kind, Name string }{}); json.Unmarshal(body, &named) == nil && named.Kind != "" {
		write.Entry = named.Kind + "/" + named.Name
	}
	p.mu.Lock()
	before, drop := p.before, p.drop
	p.mu.Unlock()
	if before != nil {
		before(write)
	}
	// It is listed before it is sent, so that whoever sees its effect in Consul also finds it here.
	p.mu.Lock()
	p.writes = append(p.writes, &write)
	p.mu.Unlock()
	answer := httptest.NewRecorder()
	next.ServeHTTP(answer, r)
	p.mu.Lock()
	write.Status, write.Answer = answer.Code, strings.TrimSpace(answer.Body.String())
	p.mu.Unlock()
	if drop != nil && drop(write) {
		panic(http.ErrAbortHandler)
	}
	maps.Copy(w.Header(), answer.Header())
	w.WriteHeader(answer.Code)
	_, _ = w.Write(answer.Body.Bytes())
}

// Intercept sets what runs ahead of each write, and what decides to lose its answer after it took effect.
// Either may be nil.
func (p *Proxy) Intercept(before func(Write), drop func(Write) bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.before, p.drop = before, drop
}

// Writes returns the writes since the last Reset.
func (p *Proxy) Writes() []Write {
	p.mu.Lock()
	defer p.mu.Unlock()
	writes := make([]Write, len(p.writes))
	for i, write := range p.writes {
		writes[i] = *write
	}
	return writes
}

// Changes is Writes without those that lost their compare-and-set. The operator sends one of those if
// someone else's entry is so new that it has not heard of it.
func (p *Proxy) Changes() []Write {
	return slices.DeleteFunc(p.Writes(), func(w Write) bool { return w.Answer == "false" })
}

// Refused returns those of the writes that Consul has answered with an error. A 502 is the proxy's own, for a Consul that is down.
func (p *Proxy) Refused() []Write {
	return slices.DeleteFunc(p.Writes(), func(w Write) bool {
		return w.Status == 0 || w.Status == http.StatusOK || w.Status == http.StatusBadGateway
	})
}

// Deletes returns those of the writes that are deletes.
func (p *Proxy) Deletes() []Write {
	return slices.DeleteFunc(p.Writes(), func(w Write) bool { return w.Method != http.MethodDelete })
}

// Reset forgets the writes so far.
func (p *Proxy) Reset() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.writes = nil
}

// Close stops the proxy, and breaks off blocking queries.
func (p *Proxy) Close() {
	_ = p.server.Config.Close()
}
