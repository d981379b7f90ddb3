package consul

import (
	"net/http"
	"net/http/httptest"
	"testing"

	. "github.com/onsi/gomega"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

func TestTheEnvironmentReachesNoCluster(t *testing.T) {
	for name, value := range map[string]string{
		"CONSUL_HTTP_TOKEN": "stray", "CONSUL_NAMESPACE": "stray", "CONSUL_PARTITION": "stray", "CONSUL_HTTP_SSL": "true",
	} {
		t.Setenv(name, value)
	}
	g, requests := NewWithT(t), make(chan *http.Request, readTries)
	listener := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests <- r
		w.Header().Set(ownHeader, "allow")
		http.Error(w, "Config entry not found for it", http.StatusNotFound)
	}))
	defer listener.Close()
	client, err := Connect(Config{Address: listener.URL + "/prefix/"}, nil)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(client.Get(t.Context(), entry.NewKey(kinds.ServiceDefaults, "", "a?b"))).To(BeNil())
	request := <-requests
	g.Expect(request.RequestURI).To(Equal("/prefix/v1/config/service-defaults/a%3Fb?consistent="))
	g.Expect(request.Header).NotTo(HaveKey("X-Consul-Token"))
}
