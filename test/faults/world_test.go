package faults_test

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/hashicorp/consul/api"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/test/rig"
	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
)

// foreign starts the name of each entry that someone else wrote.
const foreign = "foreign"

// foreignServices is how many each cluster has. Lictor rests longer between its looks at a long list.
var foreignServices = map[string]int{"a": 110, "b": 1, "c": 110}

// foreignEntries returns what someone else wrote to a cluster.
func foreignEntries(cluster string) (entries []api.ConfigEntry) {
	for i, name := 0, foreign; i < foreignServices[cluster]; i, name = i+1, fmt.Sprint(foreign, i) {
		entries = append(entries,
			&api.ServiceConfigEntry{Kind: api.ServiceDefaults, Name: name, Protocol: "http"},
			&api.ServiceResolverConfigEntry{Kind: api.ServiceResolver, Name: name},
			&api.ServiceRouterConfigEntry{Kind: api.ServiceRouter, Name: name, Meta: map[string]string{"lictor.dev/owner": "other/default/s0"}},
			&api.ServiceIntentionsConfigEntry{Kind: api.ServiceIntentions, Name: name, Sources: []*api.SourceIntention{{Name: "*", Action: api.IntentionActionDeny}}})
	}
	return entries
}

// The values of the label ring. Only cluster c changes its own.
const blue, green, noRing = "blue", "green", "none"

var firstRings = map[string]string{"a": blue, "b": green, "c": green}

// world is a fleet of three Consuls that keep their data, the first with default-deny ACLs; an API server; and two
// replicas of the operator. Admission is off, so that changes go on while the operator is down.
type world struct {
	kube            *testbed.Kubernetes
	servers         []*server
	operators       []*testbed.Operator
	token, aclToken string
}

type server struct {
	*testbed.Consul
	name string
	// proxy leads through network to Consul.
	proxy   *rig.Proxy
	network *rig.Rough
}

// restore puts a snapshot back. Consul 1.14 deadlocks if someone subscribes to a service's health at that very moment, so a
// server that hangs is started again, as its admin would do.
func (s *server) restore(snapshot []byte) {
	GinkgoHelper()
	limited, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	err := s.Client.Snapshot().Restore(new(api.WriteOptions).WithContext(limited), bytes.NewReader(snapshot))
	if limited.Err() != nil {
		By("restarting Consul, which hangs in the restore")
		s.Kill()
		Expect(s.Start()).To(Succeed())
		err = s.Client.Snapshot().Restore(nil, bytes.NewReader(snapshot))
	}
	Expect(err).NotTo(HaveOccurred())
}

func newWorld() *world {
	w := &world{kube: Must(testbed.StartKubernetes(testbed.KubernetesOptions{GarbageCollector: true}))}
	DeferCleanup(w.kube.Close)
	for range 2 {
		w.operators = append(w.operators, Must(testbed.StartOperator(w.kube, testbed.OperatorOptions{
			Flags: []string{"--leader-elect"}, WebhookPort: Must(testbed.FreePort()), ShippedRBAC: true, Race: raceDetector,
		})))
	}
	DeferCleanup(func() {
		for _, operator := range w.operators {
			if logs := operator.Logs(); CurrentSpecReport().Failed() {
				AddReportEntry("operator log", logs[max(0, len(logs)-4000):])
			}
		}
	})
	Expect(w.kube.Client.Create(ctx, &v1beta1.Fleet{ObjectMeta: metav1.ObjectMeta{Name: "prod"}})).To(Succeed())
	for _, name := range slices.Sorted(maps.Keys(firstRings)) {
		w.join(name, len(w.servers) == 0)
	}
	w.aclToken = Must(w.servers[0].NewToken(consul.ACLRules))
	Expect(w.kube.Client.Create(ctx, w.secret())).To(Succeed())
	w.rotateToken()
	return w
}

func (w *world) join(name string, acl bool) {
	s := &server{Consul: Must(testbed.StartConsul(testbed.ConsulOptions{Persistent: true, ACL: acl, Peering: true, HCL: "limits { http_max_conns_per_client = 900 }"})), name: name}
	DeferCleanup(s.Close)
	s.network = &rig.Rough{Next: rig.Forward(s.Address)}
	s.proxy = rig.NewProxy(s.network)
	DeferCleanup(s.proxy.Close)
	for _, e := range foreignEntries(name) {
		Expect(s.Client.ConfigEntries().Set(e, nil)).Error().NotTo(HaveOccurred())
	}
	s.addInstances()
	s.addSteppedInstances()
	cluster := &v1beta1.ConsulCluster{
		ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{v1beta1.FleetLabel: "prod", "ring": firstRings[name], "canary": fmt.Sprint(name == canary)}},
		Spec: v1beta1.ConsulClusterSpec{Address: s.proxy.URL, AllowedNamespaces: &metav1.LabelSelector{
			MatchExpressions: []metav1.LabelSelectorRequirement{{Key: shutOut, Operator: metav1.LabelSelectorOpDoesNotExist}},
		}},
	}
	if acl {
		cluster.Spec.TokenSecretRef = &v1beta1.SecretKeyRef{Name: "token"}
		cluster.Spec.ACL = &v1beta1.ClusterACL{TokenSecretRef: &v1beta1.SecretKeyRef{Name: "token", Key: "acl"}, Namespaces: &metav1.LabelSelector{}}
	}
	Expect(w.kube.Client.Create(ctx, cluster)).To(Succeed())
	w.servers = append(w.servers, s)
}

// writes returns those that have changed Consul, or tried to.
func (w *world) writes() (all []rig.Write) {
	for _, s := range w.servers {
		all = append(all, s.proxy.Writes()...)
	}
	return all
}

func (w *world) secret() *corev1.Secret {
	return &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Namespace: testbed.Namespace, Name: "token"},
		StringData: map[string]string{consul.TokenKey: w.token, "acl": w.aclToken},
	}
}

func (w *world) rotateToken() {
	w.token = Must(w.servers[0].NewToken(consul.Policy + consul.CatalogRules + consul.PeeringRules))
	Expect(w.kube.Client.Update(ctx, w.secret())).To(Succeed())
}

// leader waits until one replica leads.
func (w *world) leader() (leader *testbed.Operator) {
	Eventually(func(g Gomega) {
		g.Expect(w.kube.Revive()).To(Succeed())
		for _, operator := range w.operators {
			if operator.Leads() {
				leader = operator
			}
		}
		g.Expect(leader).NotTo(BeNil())
	}).Should(Succeed())
	return leader
}

type fault struct {
	name   string
	slow   bool
	strike func()
}

// faults returns each kind of fault. Changes go on while it lasts.
func (w *world) faults(m *model) []fault {
	kills := 0
	return []fault{
		{"kill the leader", false, func() {
			leader := w.leader()
			m.change(2)
			leader.Kill()
			m.change(2)
			Expect(leader.Start()).To(Succeed())
			// The first time, the lease runs out by itself. After that, deleting it saves the wait.
			if kills++; kills > 1 {
				Expect(w.kube.Client.DeleteAllOf(ctx, &coordinationv1.Lease{}, client.InNamespace(testbed.Namespace))).To(Succeed())
			}
			w.leader()
		}},
		{"stop every replica", false, func() {
			for _, operator := range w.operators {
				operator.Stop()
			}
			m.change(2)
			w.leader()
		}},
		{"kill Consul", false, func() {
			s := pick(m, w.servers...)
			s.Kill()
			m.change(2)
			Expect(s.Start()).To(Succeed())
		}},
		{"kill the API server", true, func() {
			Expect(w.kube.Crashes()).To(Succeed())
			Expect(w.kube.RestartAPIServer()).To(Succeed())
			w.leader()
			// A leader that cannot renew its lease in time has to exit.
			for _, operator := range w.operators {
				Expect(operator.Crashes()).To(Or(Succeed(), MatchError(ContainSubstring("leader election lost"))))
			}
		}},
		{"restore a snapshot", true, func() {
			m.settle()
			s := pick(m, w.servers...)
			snapshot := Must(s.SaveSnapshot())
			inSnapshot := maps.Clone(m.contributed)
			m.change(6)
			m.changeAccount()
			removed := m.settle()
			m.grow(2)
			m.mayGo(slices.Collect(maps.Keys(removed))...)
			m.forgetContributions(s.name, inSnapshot)
			s.restore(snapshot)
			m.settle()
		}},
		{"revoke the token", false, func() {
			acl := w.servers[0].Client.ACL()
			self, _, err := acl.TokenReadSelf(&api.QueryOptions{Token: w.token})
			Expect(err).NotTo(HaveOccurred())
			Expect(acl.TokenDelete(self.AccessorID, nil)).Error().NotTo(HaveOccurred())
			m.change(2)
			w.rotateToken()
		}},
		{"delete running services", true, m.deleteRunning},
		{"mistype a running name", true, m.mistypeRunning},
		{"delete without rights, and a shared entry", true, m.deleteWhatOthersDecide},
		{"point at another Consul", true, m.pointElsewhere},
		{"hang a peer", true, m.hangAPeer},
		{"limit the rate", true, m.limitTheRate},
		{"lose the answers to writes", true, func() {
			s := pick(m, w.servers...)
			s.proxy.Intercept(m.observer(s), func(rig.Write) bool { return true })
			m.change(2)
			// The mistakes that are still there get time to do harm.
			Consistently(m.violations, time.Second).Should(BeEmpty())
			m.settle()
			s.proxy.Intercept(m.observer(s), nil)
		}},
	}
}
