package prometheus

import (
	"bytes"
	"errors"
	"io"
	"net/http"

	v1 "github.com/prometheus/client_golang/api/prometheus/v1"
	"github.com/tidwall/gjson"
)

var errPartial = errors.New("the answer is incomplete: the server says that some of its storage did not answer")

// exchange adds to a request, and reads from its answer, what the client library has no place for.
type exchange struct {
	next   http.RoundTripper
	config Config
}

func (e exchange) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	if e.config.Token != "" {
		request.Header.Set("Authorization", "Bearer "+e.config.Token)
	}
	if e.config.Username != "" {
		request.SetBasicAuth(e.config.Username, e.config.Password)
	}
	if e.config.Tenant != "" {
		request.Header.Set("X-Scope-OrgID", e.config.Tenant)
	}
	// VictoriaMetrics would answer as of 30 s ago, which may be before the step. Other servers ignore this.
	query := request.URL.Query()
	query.Set("latency_offset", "1s")
	request.URL.RawQuery = query.Encode()

	response, err := e.next.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(http.MaxBytesReader(nil, response.Body, MaxReplyBytes))
	if err != nil {
		return nil, err
	}
	// VictoriaMetrics gives no warning with such an answer.
	if gjson.GetBytes(body, "isPartial").Bool() {
		return nil, errPartial
	}
	// The library takes the answer with these codes for JSON, and would drop a proxy's reason.
	if code := response.StatusCode; (code == http.StatusBadRequest || code == http.StatusUnprocessableEntity) && !gjson.ValidBytes(body) {
		return nil, &v1.Error{Type: v1.ErrClient, Msg: response.Status, Detail: string(body)}
	}
	read := *response
	read.Body = io.NopCloser(bytes.NewReader(body))
	return &read, nil
}
