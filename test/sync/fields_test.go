package sync_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/rules"
	"lictor.dev/lictor/test/examples"
)

func createAll(set []examples.Example) []object {
	GinkgoHelper()
	var objects []object
	for _, example := range set {
		objects = append(objects, fromExample(example).create())
	}
	for _, o := range objects {
		o.synced()
	}
	return objects
}

func pathOf(e examples.Example) string { return e.Declared().String() }

var _ = Describe("Every field", func() {
	It("is written once, stays as typed, and is not written again by a reconcile or a restart", func() {
		objects := createAll(examples.Portable())
		Expect(mesh.proxy.Refused()).To(BeEmpty())
		Expect(mesh.proxy.Writes()).To(HaveLen(len(objects)))

		versions := map[int]string{}
		for i, o := range objects {
			live := o.patch("metadata: {labels: {poke: again}}").live("v1beta1")
			Expect(json.Marshal(live.spec()["entry"])).To(MatchJSON(examples.Portable()[i].JSON()))
			Expect(live.GetGeneration()).To(BeEquivalentTo(1))
			versions[i] = live.GetResourceVersion()
		}
		restartOperator()
		// Once a new entry has gone through, the old ones have been looked at.
		intentions("marker", "marker", []string{"a"}).create().synced()
		mesh.stillness()
		Expect(mesh.proxy.Writes()).To(HaveLen(len(objects) + 1))
		for i, o := range objects {
			Expect(o.live("v1beta1").GetResourceVersion()).To(Equal(versions[i]), "%s %s", o.GetKind(), o.GetName())
		}
	})

	It("reaches Consul when it alone changes", func() {
		set, declared := examples.Portable(), graph.NewSet(false)
		objects := createAll(set)
		for _, example := range set {
			declared.Put(example.Declared())
		}
		content := func(e examples.Example) string {
			stored := mesh.get(pathOf(e))
			delete(stored, "ModifyIndex")
			return strings.ToLower(fmt.Sprint(stored))
		}
		var fixed []string
		for i, example := range set {
			original := content(example)
			for _, node := range example.Nodes() {
				if len(node.Alternatives()) == 0 {
					continue
				}
				values := append(node.Alternatives(), nil)
				at := slices.IndexFunc(values, func(value examples.Tree) bool {
					changed := example.With(node, value)
					return len(rules.Entry(changed.Object(), placement.StoredPaths).Errors) == 0 &&
						pathOf(changed) == pathOf(example) && graph.Check(declared, changed.Declared().Key, changed.Declared()).OK()
				})
				if at < 0 {
					fixed = append(fixed, node.Path)
					continue
				}
				live := objects[i].live("v1beta1")
				live.spec()["entry"] = example.With(node, values[at]).Entry
				before := content(example)
				Eventually(func() error {
					live.SetResourceVersion(objects[i].live("v1beta1").GetResourceVersion())
					return kube.Client.Update(ctx, live.Unstructured)
				}).Should(Succeed())
				if example.With(node, values[at]).Declared().Equal(example.Declared()) {
					// Only removing a zero says nothing new.
					Expect(node.Value).To(BeZero(), node.Path)
					continue
				}
				Eventually(content).WithArguments(example).WithPolling(2*time.Millisecond).
					ShouldNot(BeElementOf(original, before), "%s %s = %v", example.Kind, node.Path, values[at])
			}
		}
		Expect(mesh.proxy.Refused()).To(BeEmpty())
		// These cannot change alone and stay valid here. Other examples or specs change the same fields.
		Expect(fixed).To(HaveEach(MatchRegexp(`(weight|present|policy|\.field|\.service|\.name|\.protocol)$`)))
	})

	It("includes weights, which are sent as Consul rounds them", func() {
		defaults("web", "protocol: http").create()
		splitter := declare("ServiceSplitter", "web", "splits: [{weight: 50}, {weight: 50, service: web2}]")
		defaults("web2", "protocol: http").create()
		splitter.create().synced().patch("spec: {entry: {splits: [{weight: 50.011}, {weight: 49.989, service: web2}]}}").synced()
		Expect(mesh.get("service-splitter/web")["Splits"]).To(HaveExactElements(HaveKeyWithValue("Weight", 50.01), HaveKeyWithValue("Weight", 49.99)))
	})

	It("is left out of the request unless it is set", func() {
		defaults("web", "{protocol: http, transparentProxy: {}, rateLimits: {}, mutualTLSMode: ''}").create().synced()
		Expect(mesh.proxy.Writes()).To(HaveLen(1))
		Expect(mesh.proxy.Writes()[0].Body).To(MatchJSON(fmt.Sprintf(
			`{"Kind":"service-defaults","Name":"web","Protocol":"http","Meta":{"external-source":"kubernetes","lictor.dev/owner":%q}}`,
			installation()+"/"+ns+"/web")))
		Expect(mesh.proxy.Writes()[0].Query).To(Equal("cas=0&dc=dc1"))
	})

	It("that the server lacks is named, and not retried", func() {
		mesh.put("{Kind: proxy-defaults, Name: global, Config: {protocol: http}}")
		for _, example := range examples.Newer() {
			if example.Lacks == "" {
				continue
			}
			o := fromExample(example)
			if example.Kind == "ProxyDefaults" {
				mesh.stillness()
				Expect(mesh.tryRemove("proxy-defaults/global")).To(Succeed())
			}
			o.create().reaches(v1beta1.ReasonUnsupported, example.Lacks)
			if example.Kind == "Mesh" {
				// The next example of that kind has the same name.
				o.delete().gone()
			}
			if example.Kind == "ProxyDefaults" {
				o.delete().gone()
				mesh.put("{Kind: proxy-defaults, Name: global, Config: {protocol: http}}")
			}
		}
		mesh.stillness()
		Expect(mesh.all()).To(ConsistOf("proxy-defaults/global"))
	})
})
