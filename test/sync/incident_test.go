package sync_test

import (
	"bytes"
	"strings"
	"time"

	"github.com/hashicorp/consul/api"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli"
	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
)

// runAs runs the command as a user, checks its exit code, and returns what it printed.
func runAs(kubeconfig string, code int, args ...string) string {
	GinkgoHelper()
	var out bytes.Buffer
	args = append(append([]string{"lictor"}, args...), "--kubeconfig", kubeconfig)
	Expect(cli.Run(args, nil, &out, &out)).To(Equal(code), out.String())
	return out.String()
}

// lictor runs the command as an admin, in the spec's namespace.
func lictor(code int, line string) string {
	GinkgoHelper()
	return runAs(kube.Kubeconfig, code, strings.Fields(line+" -n "+ns)...)
}

// editorOnlyOf returns a user who may do anything to some of Lictor's resources in the spec's namespace, and nothing else.
func editorOnlyOf(resources string) *testbed.User {
	GinkgoHelper()
	user := Must(kube.NewUser("editor-of-" + ns))
	Must(kube.Kubectl("create", "role", "editor", "-n", ns, "--verb=get,list,patch,update", "--resource="+resources))
	Must(kube.Kubectl("create", "rolebinding", "editor", "-n", ns, "--role=editor", "--user=editor-of-"+ns))
	first, _, _ := strings.Cut(resources, ",")
	Eventually(user.Kubectl).WithArguments("auth", "can-i", "patch", first, "-n", ns).Should(ContainSubstring("yes"))
	return user
}

// backup returns an object as a backup tool would restore it, without its status.
func (o object) backup() object {
	saved := o.live("v1beta1")
	for _, field := range []string{"uid", "resourceVersion", "generation", "creationTimestamp", "managedFields"} {
		unstructured.RemoveNestedField(saved.Object, "metadata", field)
	}
	delete(saved.Object, "status")
	return saved
}

func (o object) annotations() map[string]string { return o.live("v1beta1").GetAnnotations() }

const byHand = "{Kind: service-splitter, Name: shop, Splits: [{Weight: 100, ServiceSubset: v1}]}"

var _ = Describe("lictor suspend", func() {
	It("lets the editor of an Application's object change the entry by hand, whatever is applied meanwhile", func() {
		app := canary("", routing("v1=50 v2=50")).create().synced()
		user := editorOnlyOf("servicesplitters.lictor.dev")
		child := strings.TrimSpace(Must(kube.Kubectl("get", "servicesplitters", "-n", ns, "-o", "name")))
		_, err := user.Kubectl("patch", child, "-n", ns, "--type=merge", "-p", `{"spec": {"suspend": true}}`)
		Expect(err).To(MatchError(containing("Application shop", "would undo", "lictor suspend service-splitter/shop -n "+ns)))

		Expect(runAs(user.Kubeconfig, 2, "suspend", "service-splitter/shop")).To(ContainSubstring("with -n"))
		Expect(runAs(user.Kubeconfig, 2, "suspend", "service-splitter/shpo", "-n", ns)).To(ContainSubstring(`did you mean "shop"`))
		runAs(user.Kubeconfig, 0, "suspend", "service-splitter/shop", "-n", ns, "--reason", "v2 is down")
		mesh.put(byHand)
		app.reaches(v1beta1.ReasonSuspended, `by user "editor-of-`+ns, "until `lictor resume`: v2 is down")
		Eventually(operator.Metrics).Should(ContainSubstring(`lictor_suspensions{kind="ServiceSplitter"} 1`))
		restartOperator()
		app.release("trafficSteps: [10], minReadySeconds: 3600", routing("v2=100")).reaches(v1beta1.ReasonSuspended)
		mesh.stillness()
		Expect(mesh.weights()).To(Equal("v1=100"))

		By("the steps go on from the edit")
		Expect(runAs(kube.Kubeconfig, 0, "resume", "ServiceSplitter/shop")).To(ContainSubstring("is resumed"))
		app.atStep(10)
		Expect(mesh.weights()).To(Equal("v1=90 v2=10"))
		Expect(operator.Metrics()).To(ContainSubstring(`lictor_suspensions{kind="ServiceSplitter"} 0`))
	})

	DescribeTable("outlasts a GitOps tool's write, and ends by itself", func(version func(object) object, write ...string) {
		web := version(defaults("web", "protocol: http")).create().synced()
		lictor(0, "suspend service-defaults/web")
		Must(kube.KubectlWithInput(string(Must(version(defaults("web", "protocol: grpc")).MarshalJSON())), append(write, "-f", "-")...))
		web.reaches(v1beta1.ReasonSuspended)
		Expect(mesh.get("service-defaults/web")).To(HaveKeyWithValue("Protocol", "http"))

		began := time.Now()
		lictor(0, "suspend service-defaults/web --for 2s")
		web.synced()
		Expect(time.Since(began)).To(BeNumerically(">=", 2*time.Second))
		Expect(mesh.get("service-defaults/web")).To(HaveKeyWithValue("Protocol", "grpc"))
	},
		Entry("by server-side apply in v1alpha1", object.alpha, "apply", "--server-side", "--force-conflicts"),
		Entry("by replacing the object", func(o object) object { return o }, "replace"),
	)

	It("holds a deletion, and is in nobody else's name", func() {
		web := defaults("web", "{}").create().synced()
		Expect(web.tryPatch("metadata: {annotations: {lictor.dev/suspended: 'true'}}")).To(MatchError(ContainSubstring("lictor suspend")))
		web.patch(`metadata: {annotations: {lictor.dev/suspended: '{"user": "alice"}'}}`).reaches(v1beta1.ReasonSuspended)
		Expect(web.state()).NotTo(ContainSubstring("alice"))
		web.delete().reaches(v1beta1.ReasonSuspended, "To finish the deletion")
		Expect(mesh.all()).To(HaveLen(1))
		lictor(0, "resume service-defaults/web")
		web.gone()
	})

	It("takes the rights that an edit does", func() {
		declare("Mesh", "mesh", "{}").create().synced()
		token := declare("ACLToken", "web", "serviceIdentities: [{serviceName: web}]")
		withoutAdmission(func() { token.create() })
		user := editorOnlyOf("meshes.lictor.dev,acltokens.lictor.dev")
		Expect(runAs(user.Kubeconfig, 2, "suspend", "mesh/mesh", "-n", ns)).To(ContainSubstring("admin"))
		Expect(runAs(user.Kubeconfig, 2, "suspend", "acltoken/web", "-n", ns)).To(ContainSubstring("consulclusters/acl"))
	})
})

var _ = Describe("A suspended Application", func() {
	It("writes, repairs and deletes nothing, and its step is watched afresh afterwards", func() {
		mesh.instance("v2-a", api.HealthPassing)
		app := canary("", routing("v1=100")).create().synced().release(patient, routing("v2=100")).atStep(5)
		app.patch("spec: {suspend: true}").reaches(v1beta1.ReasonSuspended, "spec.suspend is set")
		Eventually(kube.Kubectl).WithArguments("get", "servicesplitters", "-n", ns).Should(ContainSubstring("Suspended"))
		mesh.put(byHand)
		mesh.instance("v2-a", api.HealthCritical)
		Expect(lictor(1, "resume service-splitter/shop")).To(ContainSubstring("in its Application shop, spec.suspend is set"))
		mesh.stillness()
		mesh.instance("v2-a", api.HealthPassing)
		app.patch("spec: {suspend: false}").atStep(5)
		Eventually(mesh.weights).Should(Equal("v1=95 v2=5"))

		lictor(0, "suspend application/shop")
		app.delete().reaches(v1beta1.ReasonSuspended, "To finish the deletion")
		Expect(mesh.all()).To(HaveLen(3))
		lictor(0, "resume application/shop")
		app.gone()
		Expect(mesh.all()).To(BeEmpty())
	})
})

var _ = Describe("A promotion", func() {
	gated := checked(onShop, "minReadySeconds: 3600")
	BeforeEach(func() { mesh.instance("v1-a", api.HealthPassing) })

	It("sends a hot-fix through every stage, past a manual gate and a cluster that is down, but not the next revision", func() {
		formProd()
		stages := func(protocol string) []string {
			return []string{policy("main", "main", gated+shop(protocol)), policy("last", "canary", "suspend: true, "+gated+shop(protocol))}
		}
		app := application(stages("http")...).create()
		lictor(0, "rollout promote shop --all")
		app.synced()
		Expect(protocols("shop")()).To(Equal("http http http"))

		spares[0].instance("v1-a", api.HealthPassing)
		spares[1].Kill()
		app.revise(stages("grpc")...).reaches(v1beta1.ReasonClusterUnavailable)
		Expect(mesh.get("service-defaults/shop")).To(HaveKeyWithValue("Protocol", "http"))
		lictor(0, "rollout promote shop --all")
		Eventually(mesh.entry("service-defaults/shop")).Should(HaveKeyWithValue("Protocol", "grpc"))
	})

	It("is not repeated by a restore", func() {
		app := canary("", shop("http")).create().synced().release(gated, shop("grpc")).reaches(v1beta1.ReasonProgressing, "healthy")
		app.patch("metadata: {annotations: {lictor.dev/promote: canary/2}}").synced()
		saved := app.backup()
		app.delete().gone()
		saved.create().reaches(v1beta1.ReasonProgressing, "healthy")
		app.release(gated, shop("http2")).reaches(v1beta1.ReasonProgressing, "healthy").stays(v1beta1.ReasonProgressing, time.Second)

		By("nor by that of a backup which has the annotation as it was typed")
		app.delete().gone()
		saved.annotated(v1beta1.PromoteAnnotation, "canary/2").create().reaches(v1beta1.ReasonProgressing, "healthy")
		app.release(gated, shop("http2")).reaches(v1beta1.ReasonProgressing, "healthy").stays(v1beta1.ReasonProgressing, time.Second)
	})
})

var _ = Describe("An Application that is restored after a rollback", func() {
	It("does not roll the failed revision out until someone retries", func() {
		app := canary("", shop("http")).create().synced().release(strict, shop("grpc")).reaches(v1beta1.ReasonRolledBack)
		Eventually(app.annotations).Should(HaveKey(v1beta1.FailedAnnotation))
		saved := app.backup()
		loseObjects()
		join("default", mesh, nil)
		mesh.instance("v1-a", api.HealthPassing)
		mesh.proxy.Reset()
		saved.create().reaches(v1beta1.ReasonUnhealthy, "had failed before the Application was restored", "lictor rollout retry")
		restartOperator()
		mesh.stillness()
		Expect(mesh.proxy.Writes()).To(BeEmpty())

		lictor(0, "rollout retry shop")
		Eventually(mesh.entry("service-defaults/shop")).Should(HaveKeyWithValue("Protocol", "grpc"))
		Eventually(app.annotations).ShouldNot(HaveKey(v1beta1.FailedAnnotation))
	})
})
