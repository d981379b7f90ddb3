package sync_test

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/hashicorp/consul/api"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli"
	"lictor.dev/lictor/internal/cli/rollouts"
	. "lictor.dev/lictor/test/suite"
)

var _ = Describe("lictor rollout, for a user who may only get and patch Applications", func() {
	var (
		app        object
		kubeconfig string
	)
	run := func(line string) (int, string) {
		var out bytes.Buffer
		args := append(strings.Fields("lictor rollout "+line), "-n", ns, "--kubeconfig", kubeconfig)
		return cli.Run(args, nil, &out, &out), out.String()
	}
	exits := func(want int, line string) string {
		GinkgoHelper()
		code, out := run(line)
		Expect(code).To(Equal(want), out)
		return out
	}
	BeforeEach(func() {
		formProd()
		app = application(staged("", firstRelease)...).create().synced()
		_, grant := newUser()
		grant(may("get", "lictor.dev", "applications"))
		// Editing an Application takes the right to create what it embeds.
		for _, resource := range []string{"servicedefaults", "serviceresolvers", "servicesplitters", "serviceintentions"} {
			grant(may("create", "lictor.dev", resource))
		}
		grant(may("patch", "lictor.dev", "applications"))
		kubeconfig = Must(kube.NewUser("user-of-" + ns)).Kubeconfig
		Eventually(func() string { _, out := run("retry shop"); return out }).Should(ContainSubstring("no health check has failed"))
	})

	It("shows stages by clusters, and promotes through a gate and a suspension", func() {
		mesh.instance("v2-a", api.HealthPassing)
		app.revise(policy("canary", "canary", checked(onV2, "minReadySeconds: 3600")+secondRelease), policy("main", "main", "suspend: true, "+secondRelease))
		app.reaches(v1beta1.ReasonProgressing, "healthy")
		Expect(exits(2, "status shop")).To(And(
			MatchRegexp(`canary +default +2 +Written +passes in (59m|1h)\S+ +Passing: consul shop subset v2: 1 of 1 instances pass`),
			MatchRegexp(`main +west +1 +Pending`), ContainSubstring("still under way")))
		exits(2, "status shop --timeout 600ms")

		Expect(exits(2, "promote shop main")).To(ContainSubstring("at stage canary"))
		Expect(exits(0, "promote shop canary")).To(containing("without its health checks", "Only an annotation"))
		app.reaches(v1beta1.ReasonSuspended)
		app.patch("metadata: {labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: flux-system}}")
		Expect(exits(0, "promote shop --dry-run")).To(containing("flux suspend kustomization apps -n flux-system", "dry run"))
		app.reaches(v1beta1.ReasonSuspended)
		exits(0, "promote lapp/shop")
		exits(0, "status shop --watch")
		Expect(releases()).To(Equal("2 2 2"))
		Expect(exits(2, "promote shop")).To(ContainSubstring("no stage is waiting"))

		By("the promotion does not reach the next revision")
		app.revise(staged(checked(onV2, "minReadySeconds: 3600"), shop("grpc", shopResolver))...).reaches(v1beta1.ReasonProgressing, "healthy")
	})

	It("follows a rollback, retries, and undoes", func() {
		app.patch("spec: {onFailure: Rollback}").revise(staged(strict, secondRelease)...)
		Expect(exits(1, "status shop -w")).To(ContainSubstring("RolledBack: stage canary"))
		Expect(releases()).To(Equal("1 1 1"))
		Expect(exits(2, "promote shop")).To(ContainSubstring("lictor rollout retry"))
		exits(0, "retry shop")
		Expect(exits(1, "status shop -w")).To(ContainSubstring("Revision 3 was rolled back to 1"))
		mesh.instance("v2-a", api.HealthPassing)
		exits(0, "retry shop")
		exits(0, "status shop -w")
		Expect(exits(0, "history shop")).To(MatchRegexp(`(?s)\n1 .* Completed .*\n2 .* RolledBack +stage canary: .*\n3 .*\n4 .* Completed`))

		Expect(exits(2, "undo shop --to-revision 2")).To(ContainSubstring("already has"))
		Expect(exits(2, "undo shop --to-revision 9")).To(ContainSubstring("no revision 9"))
		app.patch("metadata: {annotations: {argocd.argoproj.io/tracking-id: shop}}")
		Expect(exits(0, "undo shop")).To(containing("revision 1", "Argo CD"))
		exits(0, "status shop -w")
		Expect(releases()).To(Equal("1 1 1"))
		var view rollouts.View
		Expect(json.Unmarshal([]byte(exits(0, "status shop -o json")), &view)).To(Succeed())
		Expect(view).To(And(HaveField("Revision", BeEquivalentTo(5)), HaveField("Stages", HaveLen(2))))
	})

	It("promotes past a halt, and takes no typo for success", func() {
		app.patch("spec: {onFailure: Halt}").revise(staged(strict, secondRelease)...)
		Expect(exits(1, "status shop -w")).To(MatchRegexp(`canary +default +2 +Unhealthy +- +Failing: consul shop: 0 of 0`))
		exits(0, "promote shop")
		exits(0, "status shop -w")
		Expect(releases()).To(Equal("2 2 2"))
		exits(2, "statsu shop")
		Expect(exits(2, "status shpo -w")).To(ContainSubstring("not found"))
	})
})
