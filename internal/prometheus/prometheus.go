// Package prometheus sends the queries of health checks to a server with Prometheus's HTTP API.
package prometheus

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/prometheus/client_golang/api"
	v1 "github.com/prometheus/client_golang/api/prometheus/v1"
	"github.com/prometheus/common/model"
	"github.com/tidwall/gjson"
	corev1 "k8s.io/api/core/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/endpoint"
	"lictor.dev/lictor/internal/mesh/health"
)

// The bounds on one query.
const (
	Timeout       = 10 * time.Second
	MaxReplyBytes = 1 << 20
)

// tenantKey is the default key of tenantSecretRef.
const tenantKey = "tenant"

// Config says how to reach a server. Two equal configs are the same connection.
type Config struct {
	Address string
	endpoint.Credentials
	// Username and Password are for basic authentication, and Tenant is for the header X-Scope-OrgID.
	Username, Password, Tenant string
}

// String keeps the credentials out of logs.
func (c Config) String() string { return c.Address }

// ConfigFor returns the connection that a ConsulCluster's spec.prometheus describes.
func ConfigFor(server *v1beta1.PrometheusServer, secrets endpoint.Secrets) (Config, error) {
	const at = "spec.prometheus"
	config := Config{Address: server.Address}
	var values []endpoint.SecretValue
	if ref := server.BasicAuthSecretRef; ref != nil {
		values = append(values,
			endpoint.SecretValue{Field: "basicAuthSecretRef", Name: ref.Name, Key: corev1.BasicAuthUsernameKey, Into: &config.Username},
			endpoint.SecretValue{Field: "basicAuthSecretRef", Name: ref.Name, Key: corev1.BasicAuthPasswordKey, Into: &config.Password})
	}
	if ref := server.TenantSecretRef; ref != nil {
		values = append(values, endpoint.SecretValue{Field: "tenantSecretRef", Name: ref.Name, Key: cmp.Or(ref.Key, tenantKey), Into: &config.Tenant})
	}
	if err := secrets.Read(at, values); err != nil {
		return Config{}, err
	}
	var err error
	config.Credentials, err = endpoint.Load(at, server.TokenSecretRef, server.TLS, secrets)
	return config, err
}

// Client asks one server.
type Client struct {
	config    Config
	api       v1.API
	transport *http.Transport
}

// Connect returns a client that uses nothing but config. It does no I/O.
func Connect(config Config) (*Client, error) {
	transport, err := config.Transport(Timeout)
	if err != nil {
		return nil, err
	}
	client, err := api.NewClient(api.Config{Address: config.Address, Client: endpoint.Client(exchange{transport, config})})
	if err != nil {
		return nil, err
	}
	return &Client{config, v1.NewAPI(client), transport}, nil
}

// Close drops idle connections.
func (c *Client) Close() { c.transport.CloseIdleConnections() }

// Query returns the present values of an expression, in the order of their labels.
func (c *Client) Query(ctx context.Context, query string) ([]health.Sample, error) {
	ctx, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	// Without a time the server uses its own clock.
	value, warnings, err := c.api.Query(ctx, query, time.Time{}, v1.WithTimeout(Timeout))
	if err != nil {
		return nil, c.explain(err)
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

func (c *Client) explain(err error) error {
	if _, tooLong := errors.AsType[*http.MaxBytesError](err); tooLong {
		return fmt.Errorf("the answer is over the limit of %d MiB: aggregate it", MaxReplyBytes>>20)
	}
	if errors.Is(err, errPartial) {
		return errPartial
	}
	if refusal, ok := errors.AsType[*v1.Error](err); ok {
		return fmt.Errorf("the query failed with %s: %.300s", refusal.Type, c.reasonOf(refusal))
	}
	return errors.New(endpoint.Describe("Prometheus", err))
}

// reasonOf returns the server's own words on one line. They go into a status that tenants read, so a credential that the
// server repeats is taken out.
func (c *Client) reasonOf(refusal *v1.Error) string {
	reason := refusal.Msg
	if detail := cmp.Or(gjson.Get(refusal.Detail, "error").String(), refusal.Detail); detail != "" {
		reason += ": " + detail
	}
	basic := base64.StdEncoding.EncodeToString([]byte(c.config.Username + ":" + c.config.Password))
	for _, secret := range []string{basic, c.config.Token, c.config.Password} {
		if secret != "" {
			reason = strings.ReplaceAll(reason, secret, "(secret)")
		}
	}
	return strings.Join(strings.Fields(reason), " ")
}
