package faults_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/test/rig"
	. "lictor.dev/lictor/test/suite"
)

// The model is the oracle. It knows what a user has declared and taken back, and nothing of how Lictor decides.

// service is a set of entries that comes and goes whole, so that what is declared is always consistent. It is
// declared by one object for each entry, or by an Application.
type service struct {
	namespace string
	// name is Consul's, and object that of its objects or its Application. Neither is ever used twice.
	name, object string
	revision     int
	// target is a cluster, a ring, or "all". An Application has a policy for each ring.
	target string
	orphan bool
	// running is set if its first name has an instance on every cluster.
	running bool
	// guest is set if another namespace contributes a source, by an object of that name.
	guest     bool
	guestName string
	// mistake is the typo in its manifests, if there is one. suspended is on its objects, or its last policy.
	mistake   string
	suspended bool
	// renamed is set while its old objects may not have handed over yet.
	renamed bool

	application bool
	// policies begins the names of the Application's policies, and dropped is set while they lack the intentions.
	policies string
	dropped  bool
	// pruned has the rings whose policy has had its turn since.
	pruned map[string]bool

	// wanted is every place that it has declared since the last settle.
	wanted map[place]bool
}

// place is an entry on a cluster, such as service-defaults/web, or with guest its contributed source.
type place struct {
	cluster, entry string
	guest          bool
}

type model struct {
	*world
	random          *rand.Rand
	serial, changes int
	made            map[string]int

	services   []*service
	accounts   []*account
	namespaces []string
	rings      map[string]string
	// relabelled is set if cluster c has changed its ring since the last settle.
	relabelled bool
	// orphans may stay in Consul.
	orphans map[place]bool
	// completed is the release that was in force at the last settle.
	completed int
	// hanging names the peering that is not expected to settle, and refused counts the requests that met a rate limit.
	hanging string
	refused atomic.Int64

	mu sync.Mutex
	// releases has, for each revision from 1, the service that its checks watch.
	releases []string
	steps    steps
	// takenBack may go. contributed holds the sources that were in force at the last settle.
	takenBack, contributed map[place]bool
	wrong                  []string
	// closed has the accounts that were deleted, and unpeered is set once the peering is.
	closed   map[string]bool
	unpeered bool
}

func newModel(w *world, random *rand.Rand) *model {
	m := &model{
		world: w, random: random, made: map[string]int{}, rings: maps.Clone(firstRings),
		orphans: map[place]bool{}, takenBack: map[place]bool{}, contributed: map[place]bool{}, closed: map[string]bool{},
		steps: steps{healthy: map[string]bool{}, reached: map[stepOn]time.Time{}},
	}
	for _, s := range w.servers {
		s.proxy.Intercept(m.observer(s), nil)
	}
	return m
}

// declared returns where a service's entries are meant to be, mistakes aside.
func (m *model) declared(s *service) []place { return s.placesIn(m.rings) }

func (s *service) placesIn(rings map[string]string) (places []place) {
	for cluster, ring := range rings {
		if s.target != cluster && s.target != ring && s.target != "all" && (!s.application || ring == noRing) {
			continue
		}
		for _, kind := range entryKinds {
			if kind.consul != intentions || !s.pruned[ring] {
				places = append(places, place{cluster: cluster, entry: kind.consul + "/" + s.name})
			}
		}
		if s.guest {
			places = append(places, place{cluster, intentions + "/" + s.name, true})
		}
	}
	return places
}

// review notes what a change takes back. It runs before the change is sent.
func (m *model) review() {
	for _, s := range m.services {
		// The other mistakes leave the target as it is.
		halted := s.suspended || s.mistake == wrongSelector || s.mistake == wrongCluster || s.application && s.mistake != ""
		s.pruned = map[string]bool{blue: s.dropped && (s.pruned[blue] || s.mistake == ""), green: s.dropped && (s.pruned[green] || !halted)}
		declared := m.declared(s)
		// The operator may write by the labels of a moment ago or, while a namespace goes, of a moment later.
		for _, at := range slices.Concat(declared, s.placesIn(map[string]string{"c": blue}), s.placesIn(map[string]string{"c": green})) {
			s.wanted[at] = true
		}
		if s.dropped && m.relabelled {
			// The policy that wrote the entry there no longer selects the cluster, so it need not wait for any policy's turn.
			m.mayGo(place{cluster: "c", entry: intentions + "/" + s.name})
		}
		if !halted || s.application || s.renamed {
			m.takeBack(s, declared)
		}
	}
}

func (m *model) takeBack(s *service, except []place) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for at := range s.wanted {
		switch {
		case slices.Contains(except, at):
		case s.orphan && !at.guest:
			m.orphans[at] = true
		default:
			m.takenBack[at] = true
		}
	}
}

// observer notes each write to a cluster that removes what nobody has taken back.
func (m *model) observer(s *server) func(rig.Write) {
	return func(write rig.Write) {
		m.mu.Lock()
		defer m.mu.Unlock()
		at, source := place{s.name, write.Entry, false}, place{s.name, write.Entry, true}
		switch {
		case ofAccount(write.Entry):
			if breach := m.accountBreach(s, write); breach != "" {
				m.wrong = append(m.wrong, breach)
			}
		case ofSteps(write.Entry):
			if breach := m.stepBreach(s.name, write); breach != "" {
				m.wrong = append(m.wrong, breach)
			}
		case ofRelease(write.Entry):
			if breach := m.breach(s.name, write); breach != "" {
				m.wrong = append(m.wrong, breach)
			}
		case write.Method == http.MethodDelete && !m.takenBack[at]:
			m.wrong = append(m.wrong, fmt.Sprintf("%s was deleted from %s", write.Entry, s.name))
		case write.Method == http.MethodPut && m.contributed[source] && !m.takenBack[source] && !strings.Contains(write.Body, guestSource):
			m.wrong = append(m.wrong, fmt.Sprintf("%s lost its contribution on %s", write.Entry, s.name))
		}
	}
}

func (m *model) violations() []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.wrong)
}

// settle corrects every mistake, ends every suspension, and waits until Consul holds just what is declared.
// It returns what had been taken back since the last time.
func (m *model) settle() (removed map[place]bool) {
	m.resumeSplitter()
	for _, s := range m.services {
		if s.mistake != "" || s.suspended {
			m.update(s, func() { s.mistake, s.suspended = "", false })
		}
	}
	Eventually(func(g Gomega) {
		if wrong := m.violations(); len(wrong) > 0 {
			StopTrying(fmt.Sprint(wrong)).Now()
		}
		g.Expect(m.approveHolds()).To(Succeed())
		m.objectsAreReady(g)
		m.consulIsAsDeclared(g)
		m.accountsAreAsDeclared(g)
	}).Should(Succeed())

	m.mu.Lock()
	removed = m.takenBack
	m.takenBack, m.contributed = map[place]bool{}, map[place]bool{}
	for _, s := range m.services {
		s.wanted, s.renamed = map[place]bool{}, false
		for _, at := range m.declared(s) {
			m.contributed[at] = at.guest
		}
	}
	m.mu.Unlock()
	m.relabelled = false
	m.review()
	return removed
}

// forgetContributions notes that a cluster has lost those that it did not have at an earlier time.
func (m *model) forgetContributions(cluster string, earlier map[place]bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	maps.DeleteFunc(m.contributed, func(at place, _ bool) bool { return at.cluster == cluster && !earlier[at] })
}

// mayGo lets some entries be removed until the next settle.
func (m *model) mayGo(places ...place) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, at := range places {
		m.takenBack[at] = true
	}
}

// objectsAreReady checks that nothing hangs: no object, and no namespace.
func (m *model) objectsAreReady(g Gomega) {
	var namespaces corev1.NamespaceList
	g.Expect(m.kube.Client.List(ctx, &namespaces)).To(Succeed())
	var hanging []string
	for _, namespace := range namespaces.Items {
		if namespace.DeletionTimestamp != nil {
			hanging = append(hanging, fmt.Sprintf("namespace %s: %s", namespace.Name, Must(json.Marshal(namespace.Status))))
		}
	}
	for _, kind := range slices.Concat([]entryKind{{name: "ConsulCluster"}, {name: "Application"}}, entryKinds, accountKinds, peeringKinds) {
		var list unstructured.UnstructuredList
		list.SetGroupVersionKind(v1beta1.GroupVersion.WithKind(kind.name + "List"))
		g.Expect(m.kube.Client.List(ctx, &list)).To(Succeed())
		for _, object := range list.Items {
			if object.GetName() == releaseName || object.GetName() == stepped || object.GetName() == m.hanging {
				// The first two may have been rolled back.
				continue
			}
			var observed v1beta1.Observation
			text := Must(json.Marshal(object.Object["status"]))
			g.Expect(json.Unmarshal(text, &observed)).To(Succeed())
			if object.GetDeletionTimestamp() != nil || observed.ObservedGeneration != object.GetGeneration() ||
				!meta.IsStatusConditionTrue(observed.Conditions, v1beta1.ConditionReady) {
				hanging = append(hanging, fmt.Sprintf("%s %s, generation %d, deleted %v: %s",
					kind.name, client.ObjectKeyFromObject(&object), object.GetGeneration(), object.GetDeletionTimestamp(), text))
			}
		}
	}
	g.Expect(len(hanging) == 0).To(BeTrue(), "%s", strings.Join(hanging, "\n")) //nolint:ginkgolinter // A matcher would cut the list short.
}

// consulIsAsDeclared checks that nothing is missing, stale or leaked, and that the foreign entries are there.
func (m *model) consulIsAsDeclared(g Gomega) {
	stored := map[place]string{}
	for _, s := range m.servers {
		for _, kind := range entryKinds {
			var list []json.RawMessage
			g.Expect(s.Client.Raw().Query("/v1/config/"+kind.consul, &list, nil)).Error().NotTo(HaveOccurred())
			for _, text := range list {
				var named struct{ Name string }
				g.Expect(json.Unmarshal(text, &named)).To(Succeed())
				stored[place{cluster: s.name, entry: kind.consul + "/" + named.Name}] = string(text)
			}
		}
		for _, entry := range foreignEntries(s.name) {
			at := place{cluster: s.name, entry: entry.GetKind() + "/" + entry.GetName()}
			g.Expect(stored).To(HaveKey(at))
			delete(stored, at)
		}
	}
	for _, s := range m.services {
		for _, at := range m.declared(s) {
			if at.guest {
				continue
			}
			kind := entryKinds[slices.IndexFunc(entryKinds, func(kind entryKind) bool { return kind.consul+"/"+s.name == at.entry })]
			g.Expect(stored[at]).To(ContainSubstring(kind.shows, s.revision), "%v", at)
			g.Expect(strings.Contains(stored[at], guestSource)).To(Equal(s.guest && kind.consul == intentions), "%v: %s", at, stored[at])
			delete(stored, at)
		}
	}
	m.releaseIsSettled(g, stored)
	m.stepsAreSettled(g, stored)
	maps.DeleteFunc(stored, func(at place, _ string) bool { return m.orphans[at] })
	g.Expect(stored).To(BeEmpty(), "leaked")
}
