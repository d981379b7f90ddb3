package faults_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync"
	"time"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/kube/index"
	"lictor.dev/lictor/internal/kube/status"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/test/examples"
	"lictor.dev/lictor/test/rig"
)

// model is what has been declared. Services come and go whole, so that what is declared is always consistent,
// but each service's entries are created and deleted in random order.
type model struct {
	*world
	random  *rand.Rand
	serial  int
	changes int

	mu sync.Mutex
	// services holds each declared service's entries. A name is never used twice.
	services map[string][]examples.Example
	wrong    []rig.Write
}

func newModel(w *world, random *rand.Rand) *model {
	m := &model{world: w, random: random, services: map[string][]examples.Example{}}
	w.proxy.Intercept(m.observe, nil)
	return m
}

func entriesOf(name string, revision int) []examples.Example {
	return []examples.Example{
		examples.Of(kinds.ServiceDefaults, name, fmt.Sprintf("{protocol: http, maxInboundConnections: %d}", revision)),
		examples.Of(kinds.ServiceResolver, name, fmt.Sprintf("{subsets: {v1: {}, v2: {}}, connectTimeout: %ds}", revision)),
		examples.Of(kinds.ServiceSplitter, name, fmt.Sprintf("splits: [{weight: %d, serviceSubset: v1}, {weight: %d, serviceSubset: v2}]", revision, 100-revision)),
		examples.Of(kinds.ServiceRouter, name, fmt.Sprintf("routes: [{destination: {serviceSubset: v2, numRetries: %d}}]", revision)),
		examples.Of(kinds.ServiceIntentions, name, fmt.Sprintf("{destination: {name: %s}, sources: [{name: a, permissions: [{action: allow, http: {pathExact: /%d}}]}]}", name, revision)),
	}
}

func objectOf(example examples.Example) v1beta1.ConfigEntry {
	object := example.Object()
	object.SetNamespace("default")
	return object
}

// change makes n random creates, edits and deletes, and grow makes no deletes.
func (m *model) change(n int) { m.step(n, 4) }
func (m *model) grow(n int)   { m.step(n, 3) }

func (m *model) step(n, choices int) {
	const fewest, most = 4, 15
	for range n {
		names := slices.Sorted(maps.Keys(m.services))
		switch choice := m.random.IntN(choices); {
		case len(names) < fewest || choice == 0 && len(names) < most:
			m.serial++
			m.create(fmt.Sprint("s", m.serial))
		case choice == 3:
			m.delete(names[m.random.IntN(len(names))])
		default:
			m.edit(names[m.random.IntN(len(names))])
		}
		time.Sleep(time.Duration(m.random.IntN(20)) * time.Millisecond)
	}
}

func (m *model) declare(name string, entries []examples.Example) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.services[name] = entries; entries == nil {
		delete(m.services, name)
	}
}

// send repeats a request until the API server, which may have just started, takes it.
func (m *model) send(request func() error) {
	m.changes++
	Eventually(request).Should(Succeed())
}

func (m *model) create(name string) {
	entries := entriesOf(name, 1)
	m.declare(name, entries)
	for _, i := range m.random.Perm(len(entries)) {
		m.send(func() error { return client.IgnoreAlreadyExists(m.kube.Client.Create(ctx, objectOf(entries[i]))) })
	}
}

func (m *model) edit(name string) {
	entries := slices.Clone(m.services[name])
	i := m.random.IntN(len(entries))
	entries[i] = entriesOf(name, 1+m.random.IntN(99))[i]
	m.declare(name, entries)
	patch := client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"spec":{"entry":%s}}`, entries[i].JSON()))
	m.send(func() error { return m.kube.Client.Patch(ctx, objectOf(entries[i]), patch) })
}

func (m *model) delete(name string) {
	entries := m.services[name]
	m.declare(name, nil)
	for _, i := range m.random.Perm(len(entries)) {
		m.send(func() error { return client.IgnoreNotFound(m.kube.Client.Delete(ctx, objectOf(entries[i]))) })
	}
}

func (m *model) deleteAll() {
	for _, name := range slices.Sorted(maps.Keys(m.services)) {
		m.delete(name)
	}
}

// observe notes a delete of anything that is still declared.
func (m *model) observe(write rig.Write) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, entries := range m.services {
		for _, example := range entries {
			if write.Method == http.MethodDelete && write.Entry == example.Declared().String() {
				m.wrong = append(m.wrong, write)
			}
		}
	}
}

func (m *model) wrongDeletes() []rig.Write {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.wrong)
}

// converged checks that Consul holds just what is declared and the foreign entries, and that every object
// is Ready or gone.
func (m *model) converged(g Gomega) {
	g.Expect(m.kube.Revive()).To(Succeed())
	want := map[entry.Key]*entry.Entry{}
	for _, entries := range m.services {
		for _, example := range entries {
			want[example.Declared().Key] = example.Declared()
		}
	}
	objects, stored, foreigners := 0, 0, 0
	for _, example := range entriesOf("", 1) {
		kind := kinds.ByName(example.Kind)
		listed, err := index.List(ctx, m.kube.Client, kind)
		g.Expect(err).NotTo(HaveOccurred())
		for _, object := range listed {
			objects++
			ready := status.Ready(object.GetStatus().Observation)
			g.Expect(ready).To(And(HaveField("Reason", "Synced"), HaveField("ObservedGeneration", object.GetGeneration())), "%s %s", kind.Name, object.GetName())
		}
		listing, err := consul.Wrap(m.consul.Client, false).List(ctx, kind)
		g.Expect(err).NotTo(HaveOccurred())
		for _, item := range listing.Items {
			if item.Key.Name == foreign {
				foreigners++
				continue
			}
			stored++
			e, err := item.Entry()
			g.Expect(err).NotTo(HaveOccurred())
			g.Expect(entry.Diff(e, want[item.Key])).To(BeEmpty(), "%s", e)
		}
	}
	g.Expect([]int{objects, stored, foreigners}).To(Equal([]int{len(want), len(want), 2}))
}
