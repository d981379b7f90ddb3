// Package sync_test runs the operator, with its shipped RBAC, between a real API server and real Consul servers.
package sync_test

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/index"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/suspension"
	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
	"lictor.dev/lictor/webhooks"
)

func TestSync(t *testing.T) {
	log.SetLogger(GinkgoLogr)
	SetDefaultEventuallyTimeout(40 * time.Second)
	SetDefaultEventuallyPollingInterval(100 * time.Millisecond)
	// That outlasts the first retry of a write that Consul has refused or denied, at 2 to 2.5 s.
	SetDefaultConsistentlyDuration(2700 * time.Millisecond)
	SetDefaultConsistentlyPollingInterval(100 * time.Millisecond)
	RunSuite(t, "Sync")
}

var (
	ctx      = context.Background()
	kube     *testbed.Kubernetes
	operator *testbed.Operator
	// mesh is the ConsulCluster "default", and spares are further servers for specs to join.
	mesh   *server
	spares []*server
	// ns is a namespace of the running spec's own.
	ns         string
	namespaces int
)

var _ = BeforeSuite(func() {
	var err error
	kube, err = testbed.StartKubernetes(testbed.KubernetesOptions{Admission: true, GarbageCollector: true, NoWatchCache: true})
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(kube.Close)
	mesh = startServer(testbed.ConsulOptions{})
	spares = []*server{startServer(testbed.ConsulOptions{}), startServer(testbed.ConsulOptions{})}
	operator, err = testbed.StartOperator(kube, testbed.OperatorOptions{ShippedRBAC: true})
	Expect(err).NotTo(HaveOccurred())
})

var _ = BeforeEach(func() {
	ns = newNamespace(nil)
	join("default", mesh, nil)
	// Admission learns from its cache that the cluster is ready, and gives first records only from then on.
	Eventually(func() (map[string]string, error) {
		probe := defaults("probe", "{}").DeepCopy()
		err := kube.Client.Create(ctx, probe, client.DryRunAll)
		return probe.GetAnnotations(), err
	}).Should(HaveKey(v1beta1.FirstRecordAnnotation))
	logged := len(operator.Logs())
	DeferCleanup(func() {
		if CurrentSpecReport().Failed() {
			logs := operator.Logs()[logged:]
			AddReportEntry("operator log", logs[max(0, len(logs)-4000):])
		}
		reset()
		Expect(kube.Crashes()).To(Succeed())
	})
})

// reset removes every object and entry.
func reset() {
	Expect(kube.Revive()).To(Succeed())
	loseObjects()
	for _, s := range append(spares, mesh) {
		s.wipe()
	}
}

// loseObjects leaves Consul as it is. With the clusters gone first, no finalizer has anything to wait for.
func loseObjects() {
	Expect(kube.DropClusters(ctx)).To(Succeed())
	Expect(kube.Client.DeleteAllOf(ctx, &v1beta1.Fleet{})).To(Succeed())
	// Only an Application makes objects, so without one a kind that has none stays so.
	inUse := kinds.All()
	Eventually(func(g Gomega) {
		var left []client.Object
		var found []*kinds.Kind
		var apps v1beta1.ApplicationList
		g.Expect(kube.Client.List(ctx, &apps)).To(Succeed())
		for i := range apps.Items {
			left = append(left, &apps.Items[i])
		}
		for _, kind := range inUse {
			objects, err := index.List(ctx, kube.Client, kind)
			g.Expect(err).NotTo(HaveOccurred())
			if len(objects) > 0 || len(apps.Items) > 0 {
				found = append(found, kind)
			}
			for _, object := range objects {
				if left = append(left, object); object.GetOptions().Suspend {
					_ = kube.Client.Patch(ctx, object, merge("spec: {suspend: false}"))
				}
			}
		}
		for _, object := range left {
			if app, isApp := object.(*v1beta1.Application); isApp && suspension.OfApplication(app) != "" {
				_ = kube.Client.Patch(ctx, app, merge("{metadata: {annotations: {lictor.dev/suspended: null}}, spec: {suspend: false}}"))
			}
			if object.GetDeletionTimestamp() == nil {
				g.Expect(client.IgnoreNotFound(kube.Client.Delete(ctx, object))).To(Succeed())
			}
		}
		inUse = found
		g.Expect(left).To(BeEmpty())
	}, 2*time.Minute).Should(Succeed())
}

func newNamespace(labels map[string]string) string {
	namespaces++
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprint("team-", namespaces), Labels: labels}}
	Expect(kube.Client.Create(ctx, namespace)).To(Succeed())
	return namespace.Name
}

func restartOperator() {
	operator.Kill()
	Expect(operator.Start()).To(Succeed())
}

// restartWith gives the operator one more flag, for the rest of the spec.
func restartWith(flag string) {
	original := slices.Clone(operator.Args)
	operator.Args = append(operator.Args, flag)
	restartOperator()
	DeferCleanup(func() {
		operator.Args = original
		restartOperator()
	})
}

// renewEventAllowance keeps a spec that looks for Events from depending on how many the spec before caused.
func renewEventAllowance() { restartOperator() }

// withoutAdmission lets create store what admission would refuse, as when it is off or late.
func withoutAdmission(create func()) {
	refused := defaults("probe", "protocol: htpp").dryRun
	Expect(kube.UnregisterAdmission()).To(Succeed())
	defer func() {
		Expect(kube.RegisterAdmission()).To(Succeed())
		Eventually(refused).Should(MatchError(ContainSubstring("htpp")))
	}()
	Eventually(refused).Should(Succeed())
	create()
}

// unguardConversion lets ServiceDefaults be written as v1alpha1 while conversion is off, as releases before 0.3.0 did.
// The operator must be down, and puts the guard back when it starts.
func unguardConversion() {
	GinkgoHelper()
	Must(kube.Kubectl("delete", "validatingadmissionpolicybinding", "--ignore-not-found", webhooks.ConversionBinding(kinds.ServiceDefaults)))
}
