package sync_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/consul/api"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/test/rig"
	. "lictor.dev/lictor/test/suite"
)

// routing returns shop's entries for weights such as "v1=90 v2=10". The first subset is the default.
func routing(weights string) string {
	var subsets, splits []string
	for pair := range strings.FieldsSeq(weights) {
		subset, weight, _ := strings.Cut(pair, "=")
		subsets = append(subsets, subset+": {filter: Service.Meta.version == "+subset+"}")
		splits = append(splits, "{serviceSubset: "+subset+", weight: "+weight+"}")
	}
	first, _, _ := strings.Cut(weights, "=")
	return shop("http",
		"{kind: ServiceResolver, name: shop, entry: {defaultSubset: "+first+", subsets: {"+strings.Join(subsets, ", ")+"}}}",
		"{kind: ServiceSplitter, name: shop, entry: {splits: ["+strings.Join(splits, ", ")+"]}}")
}

// canary returns an Application of one stage, on the default cluster.
func canary(gate, entries string) object {
	return manifest("Application", "shop", entries+"\n"+policies("{name: canary, "+gate+"}"))
}

// release gives such an Application another spec.
func (o object) release(gate, entries string) object {
	GinkgoHelper()
	return o.patch("spec: {" + entries + ", " + policies("{name: canary, "+gate+"}") + "}")
}

// weightsIn words a splitter's JSON as routing takes it, in alphabetical order.
func weightsIn(text []byte) string {
	var splitter api.ServiceSplitterConfigEntry
	Expect(json.Unmarshal(text, &splitter)).To(Succeed())
	var words []string
	for _, split := range splitter.Splits {
		words = append(words, fmt.Sprint(split.Service, split.ServiceSubset, "=", split.Weight))
	}
	slices.Sort(words)
	return strings.Join(words, " ")
}

func (s *server) weights() string {
	return weightsIn(Must(json.Marshal(s.get("service-splitter/shop"))))
}

// weightsWritten returns those of each write of shop's splitter.
func (s *server) weightsWritten() (all []string) {
	for _, write := range s.proxy.Changes() {
		if write.Entry == "service-splitter/shop" && write.Method == http.MethodPut {
			all = append(all, weightsIn([]byte(write.Body)))
		}
	}
	return slices.Compact(all)
}

func (s *server) subsets() map[string]any {
	subsets, _ := s.get("service-resolver/shop")["Subsets"].(map[string]any)
	return subsets
}

var (
	// brisk passes a step in a second, and patient only by a promotion. Both fail at once.
	brisk   = "trafficSteps: [5, 25], " + checked(onV2, "minReadySeconds: 1, toleranceSeconds: 0")
	patient = "trafficSteps: [5, 25], " + checked(onV2, "minReadySeconds: 3600, toleranceSeconds: 0")
)

// atStep waits until a step is in force and being watched.
func (o object) atStep(percent int) object {
	GinkgoHelper()
	return o.reaches(v1beta1.ReasonProgressing, fmt.Sprintf("(%d%%)", percent), "must stay so")
}

var _ = Describe("Traffic steps", func() {
	BeforeEach(func() {
		for _, id := range []string{"v1-a", "v2-a", "v3-a"} {
			mesh.instance(id, api.HealthPassing)
		}
	})
	AfterEach(func() { Expect(mesh.proxy.Refused()).To(BeEmpty()) })

	It("go from the default subset to the end state, with each step watched, and the old subset kept until then", func() {
		app := canary("", shop("http", strings.Replace(resolverOfV1, "entry: {", "entry: {defaultSubset: v1, ", 1))).create().synced()
		var times []time.Time
		mesh.proxy.Intercept(func(write rig.Write) {
			defer GinkgoRecover()
			if write.Entry == "service-splitter/shop" {
				times = append(times, time.Now())
			}
			if write.Entry == "service-resolver/shop" && len(times) < 2 {
				Expect(write.Body).To(ContainSubstring(`"DefaultSubset":"v1"`))
			}
		}, nil)
		app.release(brisk, routing("v2=100")).synced()
		mesh.proxy.Intercept(nil, nil)
		Expect(mesh.weightsWritten()).To(HaveExactElements("v1=95 v2=5", "v1=75 v2=25", "v2=100"))
		Expect(times[1].Sub(times[0])).To(BeNumerically(">=", time.Second))
		Expect(times[2].Sub(times[1])).To(BeNumerically(">=", time.Second))
		Expect(mesh.subsets()).To(HaveLen(1))
		Expect(mesh.get("service-resolver/shop")).To(HaveKeyWithValue("DefaultSubset", "v2"))
		Expect(app.rollout().SyncPolicies[0].Traffic).To(BeNil())
	})

	It("outlast a restart, repair drift to the present step, and go back to the last completed revision", func() {
		app := canary("", routing("v1=100")).create().synced()
		app.release(patient, routing("v2=100")).atStep(5)
		Expect(lictor(2, "rollout status shop")).To(containing("step 1 of 3 (5%)", "[5%] 25% 100%", "v2=5 v1=95"))
		Expect(lictor(0, "rollout promote shop")).To(ContainSubstring("Later steps keep theirs"))
		app.atStep(25)
		restartOperator()
		mesh.put("{Kind: service-splitter, Name: shop, Splits: [{Weight: 100, ServiceSubset: v2}]}")
		Eventually(mesh.weights).Should(Equal("v1=75 v2=25"))

		By("the promotion counted once")
		app.atStep(25).stays(v1beta1.ReasonProgressing, time.Second)
		mesh.instance("v2-a", api.HealthCritical)
		app.reaches(v1beta1.ReasonRolledBack, "step 2 of 3 (25%)", "rolled back to 1")
		Expect(mesh.weightsWritten()).To(HaveExactElements("v1=100", "v1=95 v2=5", "v1=75 v2=25", "v1=100"))
		Expect(mesh.subsets()).To(HaveLen(1))

		By("diff knows the failed revision, in whatever order a file has its keys, and shows the steps of a new one")
		diff := func(weights string) string {
			file := filepath.Join(GinkgoT().TempDir(), "shop.yaml")
			text := "apiVersion: lictor.dev/v1beta1\nkind: Application\nmetadata: {name: shop}\nspec: {" +
				routing(weights) + ", " + policies("{name: canary, "+patient+"}") + "}"
			Expect(os.WriteFile(file, []byte(text), 0o600)).To(Succeed())
			return lictor(1, "diff -f "+file+" --consul-address "+mesh.Address)
		}
		Expect(diff("v2=100")).To(And(ContainSubstring("held back, RolledBack"), Not(ContainSubstring("step"))))
		Expect(diff("v3=100")).To(containing("step 1 of 3 (5%)", "step 2 of 3 (25%)", "step 3 of 3 (100%)"))

		By("a retry starts at the first step, and so does a new revision, from the weights in force")
		mesh.instance("v2-a", api.HealthPassing)
		lictor(0, "rollout retry shop")
		app.atStep(5)
		app.release("trafficSteps: [50], minReadySeconds: 3600", routing("v3=100")).atStep(50)
		Expect(mesh.weights()).To(Equal("v1=47.5 v2=2.5 v3=50"))
		Expect(lictor(0, "rollout abort shop")).To(ContainSubstring("back to revision 1"))
		Expect(lictor(1, "rollout status shop --watch")).To(containing("RolledBack", "aborted"))
		Expect(mesh.weights()).To(Equal("v1=100"))
	})

	It("keep what the revision drops until the last step", func() {
		old := func(name string) string {
			return "{kind: ServiceDefaults, name: " + name + ", entry: {protocol: http}}"
		}
		app := canary("", shop("http", old("legacy"), shopCallsDB, "{kind: ServiceResolver, name: shop, entry: {redirect: {service: legacy}}}")).create().synced()
		mesh.proxy.Reset()
		app.release(patient, routing("v2=100")).atStep(5)
		By("the splitter names the old redirect's target before that redirect goes")
		Expect(mesh.weightsWritten()).To(HaveExactElements("legacy=100 v2=0", "legacy=95 v2=5"))
		Expect(mesh.all()).To(ContainElements("service-intentions/db", "service-defaults/legacy"))
		lictor(0, "rollout promote shop --all")
		app.synced()
		Expect(mesh.all()).To(ConsistOf("service-defaults/shop", "service-resolver/shop", "service-splitter/shop"))
		Expect(mesh.weights()).To(Equal("v2=100"))
	})

	It("start from someone else's splitter only by adopting it, and return to it if a first revision fails", func() {
		mesh.put("{Kind: service-defaults, Name: shop, Protocol: http}")
		mesh.put("{Kind: service-resolver, Name: shop, Subsets: {v1: {Filter: Service.Meta.version == v1}}}")
		mesh.put("{Kind: service-splitter, Name: shop, Splits: [{Weight: 100, ServiceSubset: v1, RequestHeaders: {Set: {key: s3cret}}}]}")
		app := canary(patient, routing("v2=100")).create().reaches(v1beta1.ReasonNotOwned, "adopt")
		Expect(kube.Kubectl("get", "lictor", "-n", ns, "-o", "yaml")).NotTo(ContainSubstring("s3cret"))

		app.release(patient, strings.ReplaceAll(routing("v2=100"), "name: shop,", "name: shop, adopt: Overwrite,")).atStep(5)
		Expect(mesh.weights()).To(Equal("v1=95 v2=5"))
		mesh.instance("v2-a", api.HealthCritical)
		app.reaches(v1beta1.ReasonUnhealthy, "no earlier revision has completed", "goes back to where it was")
		Eventually(mesh.weights).Should(Equal("v1=100 v2=0"))
		mesh.instance("v2-a", api.HealthPassing)
		lictor(0, "rollout retry shop")
		app.atStep(5)
	})

	It("take each stage of a fleet in turn, from entries that are declared once", func() {
		formProd()
		for _, s := range spares {
			s.instance("v2-a", api.HealthPassing)
		}
		stages := func(gate string) []string {
			return []string{policy("canary", "canary", gate), policy("main", "main", gate+shop("http2"))}
		}
		app := application(stages("")...)
		app.spec()["entries"] = fromYAML(routing("v1=100"))["entries"]
		app.create().synced()
		Expect(protocols("shop")()).To(Equal("http http2 http2"))

		app.patch("spec: {" + routing("v2=100") + ", " + policies(stages(brisk)...) + "}").synced()
		for _, s := range append(spares, mesh) {
			Expect(s.weightsWritten()).To(HaveExactElements("v1=100", "v1=95 v2=5", "v1=75 v2=25", "v2=100"))
		}
		Expect(lictor(0, "rollout undo shop")).To(ContainSubstring("without steps"))
		lictor(0, "rollout status shop --watch")
		Expect(spares[1].weightsWritten()[4:]).To(HaveExactElements("v1=100"))
	})

	It("are refused out of order, as is a common entry with its own path", func() {
		app := canary("trafficSteps: [0, 25, 25, 101]", "entries: [{kind: ServiceDefaults, name: shop, entry: {protocol: htpp}}]")
		const at = "spec.syncPolicies[0].trafficSteps"
		Expect(faults(app.try())).To(ConsistOf(at+"[0]", at+"[2]", at+"[3]", "spec.entries[0].entry.protocol"))
	})
})

var _ = Describe("A release, when a version is failing", func() {
	var app object
	BeforeEach(func() {
		mesh.instance("v1-a", api.HealthPassing)
		mesh.instance("v2-a", api.HealthPassing)
		app = canary(checked(onV2, "minReadySeconds: 0"), routing("v1=95 v2=5")).create().synced()
	})

	It("takes its traffic away at once, and is not failed by its check", func() {
		mesh.instance("v2-a", api.HealthCritical)
		mesh.proxy.Reset()
		app.release(patient, routing("v1=100 v2=0")).reaches(v1beta1.ReasonProgressing, "must stay so")
		Expect(lictor(2, "rollout status shop")).To(ContainSubstring("check consul shop subset v2 does not count"))
		restartOperator()
		app.release(brisk, routing("v1=100 v2=0")).synced()
		Expect(mesh.weightsWritten()).To(HaveExactElements("v1=100 v2=0"))
	})

	It("may also take it away by dropping the splitter", func() {
		mesh.instance("v2-a", api.HealthCritical)
		app.release(brisk, shop("http", shopResolver)).synced()
	})

	It("halts on another failure, rather than give the traffic back, until someone aborts", func() {
		mesh.instance("v2-a", api.HealthCritical)
		app.release(checked("consul: {service: db}", "toleranceSeconds: 0"), routing("v1=100"))
		app.reaches(v1beta1.ReasonUnhealthy, "more traffic to shop subset v2 on cluster default, where 0 of 1 instances pass", "lictor rollout abort")
		app.patch("spec: {onFailure: Rollback}").reaches(v1beta1.ReasonUnhealthy).stays(v1beta1.ReasonUnhealthy, time.Second)
		Expect(mesh.weights()).To(Equal("v1=100"))
		lictor(0, "rollout abort shop")
		Expect(lictor(1, "rollout status shop --watch")).To(ContainSubstring("RolledBack"))
		Expect(mesh.weights()).To(Equal("v1=95 v2=5"))
	})

	It("goes back where both ends are down, since its own entries may be the cause", func() {
		app.release(patient, routing("v1=50 v2=50")).atStep(5)
		mesh.instance("v1-a", api.HealthCritical)
		mesh.instance("v2-a", api.HealthCritical)
		app.reaches(v1beta1.ReasonRolledBack)
	})

	It("still checks a subset that keeps more traffic than has ever passed", func() {
		app.patch("spec: {onFailure: Halt}").release(checked(onV2, "minReadySeconds: 3600"), routing("v1=50 v2=50")).reaches(v1beta1.ReasonProgressing, "healthy")
		mesh.instance("v2-a", api.HealthCritical)
		app.release(checked(onV2, "toleranceSeconds: 0"), routing("v1=80 v2=20")).reaches(v1beta1.ReasonUnhealthy, "subset v2 fails")
	})

	It("needs no checks to return to any revision that completed", func() {
		app.release("", routing("v1=90 v2=10")).synced()
		Expect(mesh.ClearInstances()).To(Succeed())
		app.release(patient+"suspend: false", routing("v1=95 v2=5")).synced()
		app.release("", routing("v1=80 v2=20")).synced()
		app.release(patient, routing("v1=90 v2=10")).synced()
	})
})
