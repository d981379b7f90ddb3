package consul_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/test/rig"
)

// behindProxy returns a contract whose client reaches a real Consul through a proxy.
func behindProxy(t *testing.T) (contract, *rig.Rough) {
	g := NewWithT(t)
	server, _ := secureConsul(t)
	network := &rig.Rough{Next: rig.Forward(server.Address)}
	proxy := httptest.NewServer(network)
	t.Cleanup(proxy.Close)
	client, err := consul.Connect(consul.Config{Address: proxy.URL, Token: server.Token, ACLToken: server.Token}, nil)
	g.Expect(err).NotTo(HaveOccurred())
	return contract{g, t, client}, network
}

func instanceOf(service string) *entry.Entry {
	return declare(kinds.Registration, service, fmt.Sprintf("{node: %[1]s, address: 10.0.0.1, service: {name: %[1]s}}", service))
}

func TestAWriteListsNothing(t *testing.T) {
	c, network := behindProxy(t)
	var paths sync.Map
	network.Play(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		paths.Store(r.URL.Path, true)
		next.ServeHTTP(w, r)
	})
	for _, e := range []*entry.Entry{
		declare(kinds.ACLPolicy, "web", "{}"), declare(kinds.ACLRole, "web", "{}"), declare(kinds.ACLToken, "web", "{}"),
		declare(kinds.PeeringAcceptor, "web", "{}"), instanceOf("web"),
	} {
		stored := c.must(c.put(e, c.must(c.put(e, nil))))
		c.Expect(c.backend(e).Delete(t.Context(), stored)).To(Succeed())
	}
	for path := range paths.Range {
		c.Expect(path).NotTo(MatchRegexp(`/(policies|roles|tokens|peerings|services|nodes)$`))
	}
}

func TestTheCatalogIsReadAFewServicesAtATime(t *testing.T) {
	c, network := behindProxy(t)
	var keys []entry.Key
	for i := range 40 {
		keys = append(keys, c.must(c.put(instanceOf(fmt.Sprint("db-", i)), nil)).Key)
	}
	// No read is answered until several are under way, and one is never answered.
	var underWay, most atomic.Int32
	network.Play(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if strings.HasPrefix(r.URL.Path, "/v1/health/service/") {
			now := underWay.Add(1)
			defer underWay.Add(-1)
			for seen := most.Load(); now > seen && !most.CompareAndSwap(seen, now); {
				seen = most.Load()
			}
			for began := time.Now(); most.Load() < 8 && time.Since(began) < time.Second; {
				time.Sleep(time.Millisecond)
			}
		}
		rig.Page(http.StatusBadGateway, "", func(r *http.Request) bool { return strings.HasSuffix(r.URL.Path, "/db-7") })(w, r, next)
	})
	listing, err := c.server.Backend(kinds.CatalogAPI).List(t.Context(), consul.Query{Kind: kinds.Registration, Keys: func() []entry.Key { return keys }})
	c.Expect(listing.Items, err).To(HaveLen(len(keys) - 1))
	c.Expect(c.get(instanceOf("db-7"))).Error().To(HaveOccurred())
	c.Expect(most.Load()).To(BeNumerically("~", 12, 4))
}

func TestAnUnknownTokenMakesNothingLookDeleted(t *testing.T) {
	g := NewWithT(t)
	server, admin := secureConsul(t)
	token, err := server.NewToken(consul.ACLRules)
	g.Expect(err).NotTo(HaveOccurred())
	client, err := consul.Connect(consul.Config{Address: server.Address, Token: server.Token, ACLToken: token}, nil)
	g.Expect(err).NotTo(HaveOccurred())
	c := contract{g, t, client}
	written := []*entry.Entry{c.must(c.put(declare(kinds.ACLPolicy, "web", "{}"), nil)), c.must(c.put(declare(kinds.ACLToken, "web", "{}"), nil))}

	tokens, err := admin.List(t.Context(), kinds.ACLToken)
	g.Expect(err).NotTo(HaveOccurred())
	for _, item := range tokens.Items {
		if e := c.must(item.Entry()); e.Live.Secret.Reveal() == token {
			g.Expect(server.Client.ACL().TokenDelete(e.Live.ID, nil)).Error().NotTo(HaveOccurred())
		}
	}
	for _, e := range written {
		g.Expect(c.get(e)).Error().To(MatchError(ContainSubstring("the token for ACLs is refused")))
	}
}
