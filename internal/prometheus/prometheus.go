// Package prometheus sends the queries of health checks to a server with Prometheus's HTTP API.
package prometheus

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/prometheus/client_golang/api"
	v1 "github.com/prometheus/client_golang/api/prometheus/v1"
	"github.com/prometheus/common/model"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/endpoint"
	"lictor.dev/lictor/internal/mesh/health"
)

// The bounds on one query.
const (
	Timeout       = 10 * time.Second
	MaxReplyBytes = 1 << 20
)

// Config says how to reach a server. Two equal configs are the same connection.
type Config struct {
	Address string
	endpoint.Credentials
}

// String keeps the token and key out of logs.
func (c Config) String() string { return c.Address }

// ConfigFor returns the connection that a ConsulCluster's spec.prometheus describes.
func ConfigFor(server *v1beta1.PrometheusServer, secrets endpoint.Secrets) (Config, error) {
	credentials, err := endpoint.Load("spec.prometheus", server.TokenSecretRef, server.TLS, secrets)
	return Config{server.Address, credentials}, err
}

// Client asks one server.
type Client struct {
	api       v1.API
	transport *http.Transport
}

// Connect returns a client that uses nothing but config. It does no I/O.
func Connect(config Config) (*Client, error) {
	transport, err := config.Transport(Timeout)
	if err != nil {
		return nil, err
	}
	client, err := api.NewClient(api.Config{Address: config.Address, Client: endpoint.Client(bounded{transport, config.Token})})
	if err != nil {
		return nil, err
	}
	return &Client{v1.NewAPI(client), transport}, nil
}

// Close drops idle connections.
func (c *Client) Close() { c.transport.CloseIdleConnections() }

// bounded adds the token to a request, and limits its answer.
type bounded struct {
	next  http.RoundTripper
	token string
}

func (b bounded) RoundTrip(request *http.Request) (*http.Response, error) {
	if b.token != "" {
		request = request.Clone(request.Context())
		request.Header.Set("Authorization", "Bearer "+b.token)
	}
	response, err := b.next.RoundTrip(request)
	if err == nil {
		response.Body = http.MaxBytesReader(nil, response.Body, MaxReplyBytes)
	}
	return response, err
}

// Query returns the present values of an expression, in the order of their labels.
func (c *Client) Query(ctx context.Context, query string) ([]health.Sample, error) {
	ctx, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	// Without a time the server uses its own clock.
	value, warnings, err := c.api.Query(ctx, query, time.Time{}, v1.WithTimeout(Timeout))
	if err != nil {
		return nil, explain(err)
	}
	// A warning that is no remark on the expression means that some store did not answer.
	if i := slices.IndexFunc(warnings, func(warning string) bool { return !strings.HasPrefix(warning, "PromQL ") }); i >= 0 {
		return nil, fmt.Errorf("the answer may be incomplete: %.200s", warnings[i])
	}
	switch value := value.(type) {
	case *model.Scalar:
		return []health.Sample{{Value: float64(value.Value)}}, nil
	case model.Vector:
		return samplesOf(value)
	}
	return nil, errors.New("the query must give an instant vector or a scalar, not a range or a string")
}

func samplesOf(vector model.Vector) ([]health.Sample, error) {
	samples := make([]health.Sample, len(vector))
	for i, sample := range vector {
		if sample.Histogram != nil {
			return nil, errors.New("the query must give numbers, not histograms")
		}
		if samples[i].Value = float64(sample.Value); len(sample.Metric) > 0 {
			samples[i].Series = sample.Metric.String()
		}
	}
	slices.SortFunc(samples, func(a, b health.Sample) int { return cmp.Compare(a.Series, b.Series) })
	return samples, nil
}

func explain(err error) error {
	if _, tooLong := errors.AsType[*http.MaxBytesError](err); tooLong {
		return fmt.Errorf("the answer is over the limit of %d MiB: aggregate it", MaxReplyBytes>>20)
	}
	if refusal, ok := errors.AsType[*v1.Error](err); ok {
		return fmt.Errorf("the query failed with %s: %.200s", refusal.Type, refusal.Msg)
	}
	return errors.New(endpoint.Describe("Prometheus", err))
}
