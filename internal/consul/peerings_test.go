package consul_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/hashicorp/consul/api"
	. "github.com/onsi/gomega"
	"golang.org/x/sync/errgroup"

	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/test/testbed"
)

// The two deletions seldom meet in Consul, so the test has many peerings, each with another gap between them.
func TestPeeringsThatAreDeletedOnBothSidesAtOnceAllGo(t *testing.T) {
	const count = 40
	g := NewWithT(t)
	g.SetDefaultEventuallyTimeout(2 * time.Minute)
	g.SetDefaultEventuallyPollingInterval(100 * time.Millisecond)
	sides := map[*kinds.Kind]*testbed.Consul{}
	for _, kind := range kinds.In(kinds.PeeringAPI) {
		server, err := testbed.StartConsul(testbed.ConsulOptions{Peering: true, Persistent: true})
		g.Expect(err).NotTo(HaveOccurred())
		defer server.Close()
		sides[kind] = server
	}
	expectPeerings := func(state OmegaMatcher) {
		for _, server := range sides {
			g.Eventually(func() ([]*api.Peering, error) {
				all, _, err := server.Client.Peerings().List(t.Context(), nil)
				return all, err
			}).Should(state)
		}
	}

	for i := range count {
		name := fmt.Sprint("peer-", i)
		offer, _, err := sides[kinds.PeeringAcceptor].Client.Peerings().GenerateToken(t.Context(), api.PeeringGenerateTokenRequest{PeerName: name}, nil)
		g.Expect(err).NotTo(HaveOccurred())
		dial := api.PeeringEstablishRequest{PeerName: name, PeeringToken: offer.PeeringToken}
		g.Expect(sides[kinds.PeeringDialer].Client.Peerings().Establish(t.Context(), dial, nil)).Error().NotTo(HaveOccurred())
	}
	expectPeerings(HaveEach(HaveField("State", api.PeeringStateActive)))

	for i := range count {
		var deletions errgroup.Group
		for kind, server := range sides {
			backend := consul.Wrap(server.Client, consul.Config{}).Backend(kinds.PeeringAPI)
			key := entry.NewKey(kind, "", fmt.Sprint("peer-", i))
			deletions.Go(func() error { return deleteAsItIs(t.Context(), backend, key) })
			time.Sleep(time.Duration(i) * 100 * time.Microsecond)
		}
		g.Expect(deletions.Wait()).To(Succeed())
	}
	expectPeerings(BeEmpty())
}

// The proxy stands in for a race inside Consul, whose own clean-up can remove a peering while it handles the deletion.
func TestARefusedDeletionOfAPeeringFailsOnlyIfThePeeringStays(t *testing.T) {
	c, network := behindProxy(t)
	stored := c.must(c.put(declare(kinds.PeeringAcceptor, "west", "{}"), nil))
	refuseAfter := func(meanwhile func(*http.Request, http.Handler)) {
		network.Play(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
			if r.Method != http.MethodDelete {
				next.ServeHTTP(w, r)
				return
			}
			meanwhile(r, next)
			w.Header().Set("X-Consul-Default-Acl-Policy", "deny")
			http.Error(w, "cannot create a new peering marked for deletion", http.StatusInternalServerError)
		})
	}

	refuseAfter(func(*http.Request, http.Handler) {})
	c.Expect(c.backend(stored).Delete(t.Context(), stored)).To(MatchError(ContainSubstring("marked for deletion")))

	refuseAfter(func(deletion *http.Request, next http.Handler) {
		next.ServeHTTP(httptest.NewRecorder(), deletion)
		// A read of the same path tells when Consul has finished.
		read := deletion.Clone(t.Context())
		read.Method = http.MethodGet
		for status := 0; status != http.StatusNotFound && t.Context().Err() == nil; time.Sleep(10 * time.Millisecond) {
			answer := httptest.NewRecorder()
			next.ServeHTTP(answer, read)
			status = answer.Code
		}
	})
	c.Expect(c.backend(stored).Delete(t.Context(), stored)).To(Succeed())
}

// deleteAsItIs reads an entry again if it changes before it is deleted, as the engine does.
func deleteAsItIs(ctx context.Context, backend consul.Backend, key entry.Key) error {
	for {
		stored, err := backend.Get(ctx, key)
		if stored == nil {
			return err
		}
		if err := backend.Delete(ctx, stored); !errors.Is(err, consul.ErrChanged) {
			return err
		}
	}
}
