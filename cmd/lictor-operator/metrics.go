package main

import (
	"bytes"
	"net/http"

	"github.com/go-logr/logr"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/metrics/filters"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
)

// metricsFilter is controller-runtime's filter, except that a failed authentication gets 401, as it does from the API
// server. The filter itself answers a wrong or expired token with 500, which would blame the operator.
func metricsFilter(config *rest.Config, web *http.Client) (metricsserver.Filter, error) {
	filter, err := filters.WithAuthenticationAndAuthorization(config, web)
	if err != nil {
		return nil, err
	}
	return func(log logr.Logger, metrics http.Handler) (http.Handler, error) {
		filtered, err := filter(log, http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
			metrics.ServeHTTP(w.(*refusalWriter).ResponseWriter, request)
		}))
		if err != nil {
			return nil, err
		}
		return http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
			filtered.ServeHTTP(&refusalWriter{ResponseWriter: w}, request)
		}), nil
	}, nil
}

// refusalWriter holds back the status of a refusal, since only the text that follows tells which step has failed.
type refusalWriter struct {
	http.ResponseWriter
	status int
}

func (w *refusalWriter) WriteHeader(status int) { w.status = status }

func (w *refusalWriter) Write(text []byte) (int, error) {
	if bytes.HasPrefix(text, []byte("Authentication failed")) {
		w.status = http.StatusUnauthorized
	}
	w.ResponseWriter.WriteHeader(w.status)
	return w.ResponseWriter.Write(text)
}
