package plan_test

import (
	"testing"

	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/sharing"
	"lictor.dev/lictor/test/examples"
)

func TestRevocation(t *testing.T) {
	const (
		gateway = "{name: gw, action: allow}"
		reading = "{action: allow, http: {pathPrefix: /v1/}}"
		open    = "{name: shop, permissions: [" + reading + "]}"
		closed  = "{name: shop, permissions: [" + reading + ", {action: deny, http: {pathPrefix: /}}]}"
	)
	shop := func(grant string) plan.Revocation {
		var granted v1beta1.Grant
		NewWithT(t).Expect(yaml.UnmarshalStrict([]byte(grant), &granted)).To(Succeed())
		return plan.Revocation{Shared: []plan.Contribution{{Kept: []string{"shop"}, Grants: []v1beta1.Grant{granted}}}}
	}
	intentions := func(sources string) *entry.Entry {
		return entry.Declared(examples.Of(kinds.ServiceIntentions, "api", "{destination: {name: api}, sources: ["+sources+"]}").Object(), entry.Scope{})
	}
	for name, c := range map[string]struct {
		revocation    plan.Revocation
		before, after string
	}{
		"a namespace that is shut out": {plan.Revocation{Unshared: []string{"SHOP"}}, gateway + "," + open, gateway},
		"the owner's own source":       {plan.Revocation{Unshared: []string{"gw"}, Own: []string{"gw"}}, gateway, gateway},
		"a source that another has too": {
			plan.Revocation{Unshared: []string{"shop"}, Shared: []plan.Contribution{{Kept: []string{"shop"}}}}, gateway + "," + open, gateway + "," + open,
		},
		"a grant that no longer fits": {shop("{sources: [shop], permissions: [{action: allow, http: {pathPrefix: /v2/}}]}"), gateway + "," + closed, gateway},
		"a grant of any action":       {shop("sources: [shop]"), gateway + "," + open, gateway + "," + open},
		"a grant of some requests":    {shop("{sources: [shop], permissions: [" + reading + "]}"), gateway + "," + open, gateway + "," + closed},
		"the same once more":          {shop("{sources: [shop], permissions: [" + reading + "]}"), gateway + "," + closed, gateway + "," + closed},
	} {
		NewWithT(t).Expect(entry.Diff(c.revocation.Apply(intentions(c.before)), intentions(c.after))).To(BeEmpty(), name)
	}
}

func TestRevocationOnEveryOtherSharedKind(t *testing.T) {
	for kind, body := range map[*kinds.Kind]string{
		kinds.IngressGateway:     "listeners: [{port: 80, protocol: http, services: [{name: own}]}, {port: 81, services: [{name: guest}]}]",
		kinds.TerminatingGateway: "services: [{name: own}, {name: guest}]",
		kinds.ExportedServices:   "services: [{name: own, consumers: [{peer: a}]}, {name: guest, consumers: [{peer: a}]}]",
	} {
		stored := entry.Declared(examples.Of(kind, "default", body).Object(), entry.Scope{})
		narrowed := plan.Revocation{Unshared: []string{"guest", "guest port=81"}}.Apply(stored)
		NewWithT(t).Expect(sharing.PartsOf(narrowed)).To(ConsistOf(HaveField("Name", "own")), kind.Name)
	}
}
