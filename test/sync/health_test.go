package sync_test

import (
	"os"
	"path/filepath"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	lua "github.com/yuin/gopher-lua"
	kstatus "sigs.k8s.io/cli-utils/pkg/kstatus/status"
	"sigs.k8s.io/yaml"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/test/examples"
	"lictor.dev/lictor/test/testbed"
)

// fluxHealth asks the library that Flux asks.
func fluxHealth(live object) kstatus.Status {
	GinkgoHelper()
	result, err := kstatus.Compute(live.Unstructured)
	Expect(err).NotTo(HaveOccurred())
	return result.Status
}

// argoHealth runs the shipped script in the interpreter that Argo CD uses, with only Lua's base library.
func argoHealth(live object) string {
	GinkgoHelper()
	text, err := os.ReadFile(filepath.Join(testbed.Root(), "config", "monitoring", "argocd-health.yaml"))
	Expect(err).NotTo(HaveOccurred())
	var patch struct{ Data map[string]string }
	Expect(yaml.Unmarshal(text, &patch)).To(Succeed())
	// Any other key could be someone else's too.
	const prefix = "resource.customizations.health.lictor.dev_"
	Expect(patch.Data).To(HaveLen(len(kinds.Resources())))
	for _, resource := range kinds.Resources() {
		Expect(patch.Data).To(HaveKey(prefix + resource.Name))
	}

	state := lua.NewState(lua.Options{SkipOpenLibs: true})
	defer state.Close()
	lua.OpenBase(state)
	state.SetGlobal("obj", toLua(state, live.Object))
	Expect(state.DoString(patch.Data[prefix+live.GetKind()])).To(Succeed())
	return state.GetField(state.Get(-1), "status").String()
}

func toLua(state *lua.LState, tree examples.Tree) lua.LValue {
	table := state.NewTable()
	switch value := tree.(type) {
	case string:
		return lua.LString(value)
	case int64:
		return lua.LNumber(value)
	case bool:
		return lua.LBool(value)
	case []examples.Tree:
		for _, element := range value {
			table.Append(toLua(state, element))
		}
	case map[string]examples.Tree:
		for key, element := range value {
			table.RawSetString(key, toLua(state, element))
		}
	}
	return table
}

var _ = Describe("Health, as Flux and Argo CD read it", func() {
	readsAs := func(o object, flux kstatus.Status, argo string, versions ...string) {
		GinkgoHelper()
		for _, version := range append(versions, "v1beta1") {
			live := o.live(version)
			Expect(fluxHealth(live)).To(Equal(flux), "%s %s in %s", o.GetKind(), o.GetName(), version)
			Expect(argoHealth(live)).To(Equal(argo), "%s %s in %s", o.GetKind(), o.GetName(), version)
		}
	}

	It("follows an entry's reason, in both versions", func() {
		waiting := router("web", "").create().reaches(v1beta1.ReasonWaitingForDependency)
		readsAs(waiting, kstatus.InProgressStatus, "Progressing", "v1alpha1")
		defaults("web", "protocol: http").create()
		readsAs(waiting.synced(), kstatus.CurrentStatus, "Healthy", "v1alpha1")
		readsAs(waiting.patch("spec: {suspend: true}").reaches(v1beta1.ReasonSuspended), kstatus.InProgressStatus, "Suspended", "v1alpha1")

		mesh.put("{Kind: service-defaults, Name: taken}")
		taken := defaults("taken", "{}").create().reaches(v1beta1.ReasonNotOwned)
		readsAs(taken, kstatus.FailedStatus, "Degraded", "v1alpha1")
		readsAs(taken.patch("spec: {adopt: IfEqual}").synced(), kstatus.CurrentStatus, "Healthy", "v1alpha1")
		readsAs(defaultCluster().reaches(v1beta1.ReasonConnected), kstatus.CurrentStatus, "Healthy")
	})

	It("is not healthy for any kind before the operator has seen the object", func() {
		web := defaults("web", "{}")
		for _, o := range []object{
			web, web.alpha(), manifest("Fleet", "new", "{}"), manifest("WebhookPolicy", "default", "{}").in(""),
			manifest("ConsulCluster", "new", "{address: '"+spares[0].Address+"', allowedNamespaces: {}}"),
			manifest("Application", "shop", "syncPolicies: [{name: all, entries: [{kind: ServiceDefaults, name: shop, entry: {}}]}]"),
		} {
			// The answer to a create is the object as it was first stored.
			stored := object{o.DeepCopy()}
			Expect(kube.Client.Create(ctx, stored.Unstructured)).To(Succeed())
			Expect(fluxHealth(stored)).To(Equal(kstatus.InProgressStatus), o.GetKind())
			Expect(argoHealth(stored)).To(Equal("Progressing"), o.GetKind())
			o.delete().gone()
		}
	})
})
