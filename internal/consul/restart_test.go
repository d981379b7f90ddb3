package consul_test

import (
	"bytes"
	"fmt"
	"sync/atomic"
	"testing"

	"github.com/hashicorp/consul/api"
	. "github.com/onsi/gomega"
	"golang.org/x/sync/errgroup"

	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/test/examples"
	"lictor.dev/lictor/test/testbed"
)

// A server that has just been elected answers ordinary reads while it is still replaying its log.
func TestNoEntryIsMissedWhileConsulRestarts(t *testing.T) {
	g := NewWithT(t)
	server, err := testbed.StartConsul(testbed.ConsulOptions{Persistent: true})
	g.Expect(err).NotTo(HaveOccurred())
	defer server.Close()
	// The intentions make each of the defaults slow to replay.
	const count = 100
	for i := range count {
		name := fmt.Sprint("service-", i)
		for _, e := range []api.ConfigEntry{
			&api.ServiceIntentionsConfigEntry{Kind: api.ServiceIntentions, Name: name, Sources: []*api.SourceIntention{{Name: "web", Action: "allow"}}},
			&api.ServiceConfigEntry{Kind: api.ServiceDefaults, Name: name},
		} {
			g.Expect(server.Client.ConfigEntries().Set(e, nil)).Error().NotTo(HaveOccurred())
		}
	}
	server.Kill()

	client, last := consul.Wrap(server.Client, consul.Config{}), entry.NewKey(kinds.ServiceDefaults, "", fmt.Sprint("service-", count-1))
	started := make(chan error, 1)
	go func() { started <- server.Start() }()
	defer func() { g.Expect(<-started).To(Succeed()) }()
	var stored *entry.Entry
	g.Eventually(func() error {
		stored, err = client.Get(t.Context(), last)
		return err
	}, "1m", "5ms").Should(Succeed())
	g.Expect(stored).NotTo(BeNil())
	listing, err := client.List(t.Context(), last.Kind)
	g.Expect(listing.Items, err).To(HaveLen(count))
}

// A restore aborts the writes that are under way, with the status that an invalid entry gets.
func TestAWriteThatARestoreAbortsMayBeRetried(t *testing.T) {
	g := NewWithT(t)
	server, err := testbed.StartConsul(testbed.ConsulOptions{Persistent: true})
	g.Expect(err).NotTo(HaveOccurred())
	defer server.Close()
	snapshot, err := server.SaveSnapshot()
	g.Expect(err).NotTo(HaveOccurred())

	client := consul.Wrap(server.Client, consul.Config{})
	var writers errgroup.Group
	var done atomic.Bool
	var aborted atomic.Int64
	for writer := range 8 {
		writers.Go(func() error {
			for i := 0; !done.Load(); i++ {
				e := examples.Of(kinds.ServiceDefaults, fmt.Sprint("service-", writer, "-", i), "{}").Declared()
				if _, err := client.Backend(kinds.ConfigAPI).Put(t.Context(), consul.Write{Entry: e}); err != nil && consul.ClassOf(err) != consul.Unavailable {
					return err
				} else if err != nil {
					aborted.Add(1)
				}
			}
			return nil
		})
	}
	// Not every restore meets a write, and one can fail for a write that it meets.
	restored := 0
	for try := 0; try < 200 && (restored == 0 || aborted.Load() == 0); try++ {
		if server.Client.Snapshot().Restore(nil, bytes.NewReader(snapshot)) == nil {
			restored++
		}
	}
	done.Store(true)
	g.Expect(writers.Wait()).To(Succeed())
	g.Expect(restored).NotTo(BeZero())
	g.Expect(aborted.Load()).NotTo(BeZero())
}
