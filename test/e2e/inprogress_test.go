package e2e

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
)

const (
	rolloutNamespace = "lictor-e2e-rollouts"
	// inProgressLabel marks the Applications that an estate does not wait for.
	inProgressLabel = "e2e.lictor.dev/in-progress"

	rolloutManifest = `
apiVersion: lictor.dev/v1beta1
kind: Application
metadata: {name: %[1]s, labels: {` + inProgressLabel + `: "true"}}
spec:
  destination: {fleet: prod}
  syncPolicies:
  - name: canary
    destination: {clusterSelector: {matchLabels: {ring: canary}}}
    entries: &entries
    - {kind: ServiceDefaults, name: %[1]s, entry: {protocol: %[2]s}}
    %[3]s
  - {name: main, destination: {clusterSelector: {matchLabels: {ring: main}}}, entries: *entries}
`
)

// A rollout is an Application on an estate's fleet that has gone from http to grpc in its first stage, and waits there.
type rollout struct {
	estate *estate
	name   string
	// readySince is when the first stage began to wait.
	readySince string
}

// startRollout leaves a rollout in progress. A gated one has a health check, which 0.1.0 lacks.
func (e *estate) startRollout(name string, gated bool) *rollout {
	GinkgoHelper()
	r := &rollout{estate: e, name: name}
	r.apply("http", "")
	r.expect(v1beta1.ReasonSynced, "http", "http")
	gate := "minReadySeconds: 3600"
	if gated {
		e.consuls[0].AddInstance(name)
		gate += fmt.Sprintf("\n    healthChecks: [{consul: {service: %s, minPassing: 1}}]", name)
	}
	r.apply("grpc", gate)
	r.expect(v1beta1.ReasonProgressing, "grpc", "http")
	if !gated {
		// A gated stage starts its wait again under a new leader, which has seen none of the readings.
		Eventually(r.waitsSince).ShouldNot(BeEmpty())
		r.readySince = r.waitsSince()
	}
	return r
}

func (r *rollout) apply(protocol, gate string) {
	GinkgoHelper()
	Expect(cluster.Apply(rolloutNamespace, fmt.Sprintf(rolloutManifest, r.name, protocol, gate))).Error().NotTo(HaveOccurred())
}

func (r *rollout) waitsSince() string {
	return cluster.Must("kubectl", "get", kinds.Application.CRDName(), r.name, "--namespace", rolloutNamespace,
		"--output=jsonpath={.status.syncPolicies[0].readySince}")
}

// expect waits for the Application's reason, and for the protocol on each stage's Consul.
func (r *rollout) expect(reason v1beta1.Reason, protocols ...string) {
	GinkgoHelper()
	Eventually(func(g Gomega) {
		var app v1beta1.Application
		g.Expect(cluster.Client.Get(ctx, client.ObjectKey{Namespace: rolloutNamespace, Name: r.name}, &app)).To(Succeed())
		g.Expect(app.Status.ObservedGeneration).To(Equal(app.Generation))
		g.Expect(app.Status.Conditions).To(ContainElement(And(HaveField("Type", v1beta1.ConditionReady), HaveField("Reason", string(reason)))))
		for i, consul := range r.estate.consuls {
			g.Expect(consul.Entries(kinds.ServiceDefaults)).To(HaveKeyWithValue(r.name, HaveField("Protocol", protocols[i])))
		}
	}).Should(Succeed())
}

// finish checks that the rollout still waits where it did, ends it with a command, and deletes the Application.
func (r *rollout) finish(command string, reason v1beta1.Reason, protocol string) {
	GinkgoHelper()
	By("ending a rollout that began before the upgrade: " + command)
	r.expect(v1beta1.ReasonProgressing, "grpc", "http")
	if r.readySince != "" {
		Expect(r.waitsSince()).To(Equal(r.readySince))
	}
	cluster.Must("lictor", "rollout", command, r.name, "--namespace", rolloutNamespace)
	r.expect(reason, protocol, protocol)
	cluster.Must("kubectl", "delete", kinds.Application.CRDName(), r.name, "--namespace", rolloutNamespace, "--timeout=5m")
}
