package rollout_test

import (
	"testing"

	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/rollout"
)

func desire(g *WithT, spec string) (*v1beta1.Application, *rollout.Desired) {
	app := &v1beta1.Application{}
	g.Expect(yaml.Unmarshal([]byte("{metadata: {name: shop}, spec: {"+spec+"}}"), app)).To(Succeed())
	desired := rollout.Desire(app)
	g.Expect(desired.Errors).To(BeEmpty())
	return app, desired
}

const (
	shopDefaults = "entries: [{kind: ServiceDefaults, name: shop, entry: {protocol: http}}]"
	shopGate     = "name: all, minReadySeconds: 0, healthChecks: [{consul: {service: shop}}]"
)

// Statuses have these values. If they changed, an upgrade would roll out again what has completed, and what has failed.
func TestStoredDigestsStay(t *testing.T) {
	g := NewWithT(t)
	app, desired := desire(g, "syncPolicies: [{"+shopGate+", "+shopDefaults+"}, {name: empty}]")
	g.Expect(desired.Digest + " " + desired.Attempt(app, "all")).To(Equal("5225565e60 14587885fc"))
}

func TestMovingEntriesToTheSpecMakesNoNewRevision(t *testing.T) {
	g := NewWithT(t)
	_, own := desire(g, "syncPolicies: [{"+shopGate+", "+shopDefaults+"}]")
	_, common := desire(g, shopDefaults+", syncPolicies: [{"+shopGate+", trafficSteps: [5]}]")
	g.Expect(common.Digest).To(Equal(own.Digest))
}
