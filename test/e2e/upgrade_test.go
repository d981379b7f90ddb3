package e2e

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	olm "github.com/operator-framework/api/pkg/operators/v1alpha1"
	operatorsv2 "github.com/operator-framework/api/pkg/operators/v2"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/packaging/bundle"
	"lictor.dev/lictor/internal/packaging/release"
	"lictor.dev/lictor/test/e2e/harness"
)

// frozenPolicy refuses every update of one object, as an administrator's policy might. That stalls the migration.
const frozenPolicy = `
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: lictor-e2e-frozen}
spec:
  matchConstraints:
    resourceRules:
    - {apiGroups: [lictor.dev], apiVersions: ["*"], resources: [servicedefaults], resourceNames: [lictor-sample-web], operations: [UPDATE]}
  validations: [{expression: "false", message: this object is frozen}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: lictor-e2e-frozen}
spec: {policyName: lictor-e2e-frozen, validationActions: [Deny]}
`

var _ = Describe("A walk through four releases", Ordered, ContinueOnFailure, Label("upgrade"), func() {
	const mesh = "lictor-e2e-mesh"
	var (
		lictor   *harness.Installation
		consul   *harness.Consul
		releases []*bundle.Bundle
		samples  map[string]v1beta1.Body
	)

	thaw := func() {
		Expect(cluster.Run(frozenPolicy, "kubectl", "delete", "--ignore-not-found", "--filename=-")).Error().NotTo(HaveOccurred())
	}
	upgradeable := func(version string) (*metav1.Condition, error) {
		var condition operatorsv2.OperatorCondition
		err := cluster.Client.Get(ctx, lictor.Key(bundle.CSVName(version)), &condition)
		return meta.FindStatusCondition(condition.Status.Conditions, operatorsv2.Upgradeable), err
	}
	// reach takes the steps that skipped cases would have taken, so that any case can run alone.
	reach := func(version string) {
		GinkgoHelper()
		for _, next := range releases {
			if next.CSV.Spec.Version.GT(lictor.CSVs()[0].Spec.Version.Version) {
				if next.Version() != storesBeta {
					thaw()
				}
				lictor.UpgradeTo(next.Version())
			}
			if next.Version() == version {
				return
			}
		}
	}

	BeforeAll(func() {
		DeferCleanup(cluster.Reset)
		consul = cluster.StartConsul()
		releases = walkReleases()
		lictor = cluster.Subscribe("lictor-e2e-walk", releases...)
		consul.Register()
		applySamples(cluster.Namespace(mesh))
		samples = declared(mesh)
		Expect(entryCRDs()).To(HaveEach(HaveField("Status.StoredVersions", ConsistOf("v1alpha1"))))

		DeferCleanup(thaw)
		Expect(cluster.Apply(mesh, frozenPolicy)).Error().NotTo(HaveOccurred())
		// The first release runs today's code, so it too may notice the stalled migration. It must not hold the second.
		first := &operatorsv2.OperatorCondition{ObjectMeta: metav1.ObjectMeta{Namespace: lictor.Namespace, Name: bundle.CSVName(storesAlpha)}}
		Expect(cluster.Client.Patch(ctx, first, harness.MergePatch(`{"spec":{"overrides":[
			{"type":"Upgradeable","status":"True","reason":"Approved","message":"by the test"}]}}`))).To(Succeed())
	})

	AfterEach(func() {
		Expect(declared(mesh)).To(Equal(samples))
		var plans olm.InstallPlanList
		Expect(cluster.Client.List(ctx, &plans, client.InNamespace(lictor.Namespace))).To(Succeed())
		for _, plan := range plans.Items {
			Expect(plan.Status.Phase).NotTo(Equal(olm.InstallPlanPhaseFailed), plan.Name)
		}
	})

	It("keeps the Deployment's name and the conversion webhook, and passes the release check", Label("scenario-10"), func() {
		conversion := func(b *bundle.Bundle) olm.WebhookDescription {
			for _, definition := range b.CSV.Spec.WebhookDefinitions {
				if definition.Type == olm.ConversionWebhook {
					return definition
				}
			}
			return olm.WebhookDescription{}
		}
		for i, next := range releases[1:] {
			Expect(release.BundleBreaks(releases[i], next)).To(BeEmpty())
			Expect(conversion(next)).To(And(Equal(conversion(releases[i])), HaveField("DeploymentName", "lictor-operator")))
		}
		Expect(release.BundleBreaks(releases[0], releases[3])).To(ContainElement(HaveField("Name", ContainSubstring("objects are stored in it"))))
	})

	It("recovers from losing every pod while objects are stored in the old version", Label("scenario-5"), func() {
		underTraffic(consul, "pods", lictor.DeletePods)
		for _, pod := range lictor.Pods() {
			Expect(pod.Status.ContainerStatuses).To(HaveEach(HaveField("RestartCount", BeZero())))
		}
	})

	It("recovers from losing OLM's certificate while objects are stored in the old version", Label("certificate"), func() {
		underTraffic(consul, "certificate", lictor.RotateCertificate)
		expectOLMConversion(lictor)
	})

	It("upgrades to slow pods, a new stored version and one more webhook, and settles", Label("scenario-2", "scenario-3", "scenario-13"), func() {
		ca := lictor.CA()
		underTraffic(consul, "first-upgrade", func() { lictor.UpgradeTo(storesBeta) })
		Expect(cluster.WebhookConfigurations()).To(ContainElement(HaveField("GetName()", HavePrefix(extraHook))))
		Consistently(lictor.CSVs, 15*time.Second).Should(ConsistOf(HaveField("Status.Phase", olm.CSVPhaseSucceeded)))
		Expect(lictor.CA()).To(Equal(ca))
		expectOLMConversion(lictor)
	})

	It("holds the next release until the migration is done, and converts meanwhile", Label("scenario-1", "scenario-2"), func() {
		reach(storesBeta)
		Eventually(upgradeable).WithArguments(storesBeta).Should(And(
			HaveField("Status", metav1.ConditionFalse), HaveField("Message", And(ContainSubstring(mesh+"/lictor-sample-web"), ContainSubstring("frozen")))))
		for _, crd := range entryCRDs() {
			stored := []string{"v1beta1"}
			if crd.Name == kinds.ServiceDefaults.CRDName() {
				stored = apiVersions
			}
			Expect(crd.Status.StoredVersions).To(Equal(stored), crd.Name)
		}

		underTraffic(consul, "held-upgrade", func() {
			// The condition does not hold the InstallPlan: the CRDs are replaced now, and OLM repairs nothing while it waits.
			lictor.Approve(deprecatesAlpha)
			Expect(entryCRDs()).To(HaveEach(HaveField("Spec.Versions", ContainElement(HaveField("Deprecated", true)))))
			held := ContainElement(And(HaveField("Name", bundle.CSVName(deprecatesAlpha)), HaveField("Status.Phase", olm.CSVPhasePending)))
			Eventually(lictor.CSVs).Should(held)
			expectOLMConversion(lictor)
			Consistently(lictor.CSVs, 20*time.Second).Should(held)

			thaw()
			lictor.AwaitVersion(deprecatesAlpha)
		})
	})

	It("keeps its CA and its pods for two minutes after an upgrade", Label("scenario-4"), func() {
		reach(deprecatesAlpha)
		ca, pods := lictor.CA(), lictor.Pods()
		underTraffic(consul, "after-upgrade", func() { Consistently(lictor.CA, 2*time.Minute).Should(Equal(ca)) })
		Expect(lictor.Pods()).To(ConsistOf(HaveField("UID", pods[0].UID), HaveField("UID", pods[1].UID)))
	})

	It("has trimmed storedVersions, so that the last release can drop v1alpha1", Label("scenario-9"), func() {
		reach(deprecatesAlpha)
		Expect(entryCRDs()).To(HaveEach(HaveField("Status.StoredVersions", ConsistOf("v1beta1"))))
		Eventually(upgradeable).WithArguments(deprecatesAlpha).Should(HaveField("Status", metav1.ConditionTrue))

		writes := consul.Writes()
		lictor.UpgradeTo(dropsAlpha)
		Expect(entryCRDs()).To(HaveEach(HaveField("Spec.Versions", ConsistOf(HaveField("Name", "v1beta1")))))
		// An object left in v1alpha1 could not be read now, and would fail this list.
		Expect(cluster.Must("kubectl", "get", "lictor", "--all-namespaces")).To(ContainSubstring(mesh))
		Expect(cluster.Apply(mesh, serviceDefaults("v1beta1", "late", "http"))).Error().NotTo(HaveOccurred())
		Eventually(consul.Entries).WithArguments(kinds.ServiceDefaults).Should(HaveKey("late"))
		Expect(consul.Writes()).To(Equal(writes + 1))
		cluster.Must("kubectl", "delete", "servicedefaults.lictor.dev", "late", "--namespace", mesh)
	})
})
