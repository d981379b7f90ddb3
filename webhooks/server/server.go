// Package server is the HTTPS server behind every route in the webhook table.
//
// It stands apart from the controller manager, because the manager's caches
// cannot fill until the API server can reach the conversion route.
package server

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/go-logr/logr"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"lictor.dev/lictor/webhooks"
)

// longestCall is the most that the API server waits for any webhook.
const longestCall = 30 * time.Second

// Options configure a Server.
type Options struct {
	// Address is the host and port to listen on.
	Address string
	// Certificate is asked at every handshake, so a new certificate needs no restart.
	Certificate func(*tls.ClientHelloInfo) (*tls.Certificate, error)
	Convert     Converter
	// ShutdownDelay is how long to keep answering once told to stop,
	// while the pod is taken out of its Service.
	ShutdownDelay time.Duration
}

// Server answers AdmissionReviews and ConversionReviews.
type Server struct {
	options  Options
	listener net.Listener
	mux      *http.ServeMux
	routes   map[string]*admissionRoute
	draining atomic.Bool
}

// Listen binds the server's port. Conversion works as soon as it runs; each admission route waits for Install.
func Listen(ctx context.Context, options Options) (*Server, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", options.Address)
	if err != nil {
		return nil, fmt.Errorf("webhook server: %w", err)
	}
	s := &Server{options: options, listener: listener, mux: http.NewServeMux(), routes: map[string]*admissionRoute{}}
	s.mux.Handle("POST "+webhooks.ConvertPath, options.Convert)
	for _, path := range webhooks.AdmissionPaths() {
		s.routes[path] = newAdmissionRoute(path)
		s.mux.Handle("POST "+path, s.routes[path])
	}
	return s, nil
}

// Install gives admission routes their handlers, once each.
func (s *Server) Install(handlers map[string]admission.Handler) error {
	for path, handler := range handlers {
		route, ok := s.routes[path]
		if !ok {
			return fmt.Errorf("the webhook table has no admission path %s", path)
		}
		route.install(handler)
	}
	return nil
}

// Run serves until ctx ends, and then until the requests under way are answered.
func (s *Server) Run(ctx context.Context) error {
	logger := log.FromContext(ctx).WithName("webhooks")
	// HTTP/1 only: every connection then carries one request at a time, and can be closed between two.
	var protocols http.Protocols
	protocols.SetHTTP1(true)
	server := &http.Server{
		Handler:           http.HandlerFunc(s.serve),
		Protocols:         &protocols,
		TLSConfig:         &tls.Config{MinVersion: tls.VersionTLS12, GetCertificate: s.options.Certificate},
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       longestCall,
		WriteTimeout:      longestCall + time.Second,
		// Longer than the API server's 90 seconds, so that it never writes to a connection that we are closing.
		IdleTimeout: 2 * time.Minute,
		ErrorLog:    slog.NewLogLogger(logr.ToSlogHandler(logger), slog.LevelInfo),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.ServeTLS(s.listener, "", "") }()
	logger.Info("Serving webhooks", "address", s.listener.Addr().String())

	select {
	case err := <-failed:
		return fmt.Errorf("webhook server: %w", err)
	case <-ctx.Done():
	}
	s.draining.Store(true)
	logger.Info("Draining webhook requests", "delay", s.options.ShutdownDelay.String())
	time.Sleep(s.options.ShutdownDelay)
	finish, cancel := context.WithTimeout(context.WithoutCancel(ctx), webhooks.TimeoutSeconds*time.Second)
	defer cancel()
	return server.Shutdown(finish)
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	if s.draining.Load() {
		// The API server's next connection goes to another replica.
		w.Header().Set("Connection", "close")
	}
	s.mux.ServeHTTP(w, r)
}

// Answers returns nil if the server completes a handshake with a certificate that is still valid.
func (s *Server) Answers(ctx context.Context) error {
	if s.draining.Load() {
		return errors.New("the webhook server is shutting down")
	}
	if _, err := s.options.Certificate(nil); err != nil {
		return err
	}
	dialer := tls.Dialer{Config: &tls.Config{InsecureSkipVerify: true}} //nolint:gosec // Our own port; nothing is sent.
	conn, err := dialer.DialContext(ctx, "tcp", s.listener.Addr().String())
	if err != nil {
		return fmt.Errorf("the webhook server does not answer: %w", err)
	}
	expiry := conn.(*tls.Conn).ConnectionState().PeerCertificates[0].NotAfter
	if time.Now().After(expiry) {
		err = fmt.Errorf("the webhook certificate expired at %s", expiry.Format(time.RFC3339))
	}
	return errors.Join(err, conn.Close())
}
