package webhooks_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/test/testbed"
)

// An installation is one operator, with the shipped rights and a supplied certificate, and its webhooks registered.
type installation struct {
	*bed
	user     *testbed.User
	operator *testbed.Operator
}

// These groups share a control plane, since starting one takes longer than most of them.
var _ = Describe("With a supplied certificate", Ordered, ContinueOnFailure, func() {
	in := &installation{}
	BeforeAll(func() {
		in.bed = startBed(testbed.KubernetesOptions{Admission: true, GarbageCollector: true})
		in.user = in.operatorUser("operator", nil, nil)
		in.operator = in.start(testbed.OperatorOptions{User: in.user})
		Eventually(in.tryCreate(pod("default", "probe", "typo"))).Should(refusal("Unsupported value"))
		Eventually(in.admissionPolicies).Should(HaveLen(everyPolicy))
		Eventually(func() error {
			return in.Client.Create(ctx, object("lictor.dev/v1beta1", "ConsulCluster", "", "default", "",
				`{address: "http://127.0.0.1:1", allowedNamespaces: {}, suspend: true}`))
		}).Should(Succeed())
	})
	JustAfterEach(func() { in.showLogs() })

	Describe("deletion protection", in.protectionSpecs)
	Describe("a WebhookPolicy", in.policySpecs)
	Describe("an admission policy", in.enforcementSpecs)
	Describe("the right to delete ACLs, with the operator down,", in.aclSpecs)
	Describe("review versions", in.versionSpecs)
	Describe("the process", in.processSpecs)
	Describe("registrations that OLM made", in.olmSpecs)
})
