package main

import (
	"context"
	"net/http"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/healthz"
	"sigs.k8s.io/controller-runtime/pkg/manager"
)

// serveProbes answers the kubelet until ctx ends. Readiness never waits for caches or for the lease:
// filling a cache can need conversion, which the API server asks only of ready pods.
func serveProbes(ctx context.Context, address string, ready func(context.Context) error) error {
	if address == "0" || address == "" {
		return nil
	}
	mux := http.NewServeMux()
	mux.Handle("GET /healthz", healthz.CheckHandler{Checker: healthz.Ping})
	mux.Handle("GET /readyz", healthz.CheckHandler{Checker: func(r *http.Request) error { return ready(r.Context()) }})
	server := manager.Server{
		Name:   "probes",
		Server: &http.Server{Addr: address, Handler: mux, ReadHeaderTimeout: 10 * time.Second},
	}
	return server.Start(ctx)
}
