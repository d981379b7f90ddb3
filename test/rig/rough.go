package rig

import (
	"io"
	"net/http"
	"sync/atomic"
)

// Trick is what a Rough does with a request. It may pass it on to next.
type Trick func(w http.ResponseWriter, r *http.Request, next http.Handler)

// Rough is a proxy that misbehaves on demand.
type Rough struct {
	Next  http.Handler
	trick atomic.Pointer[Trick]
}

// Play has a trick played on every request from now on, or with nil none.
func (p *Rough) Play(trick Trick) { p.trick.Store(&trick) }

func (p *Rough) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if trick := p.trick.Load(); trick != nil && *trick != nil {
		(*trick)(w, r, p.Next)
	} else {
		p.Next.ServeHTTP(w, r)
	}
}

// Page answers the requests that when selects with a page of the proxy's own.
func Page(status int, text string, when func(*http.Request) bool) Trick {
	return func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if !when(r) {
			next.ServeHTTP(w, r)
			return
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, text)
	}
}
