package cli_test

import (
	"encoding/json"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
)

var _ = It("legacy intentions import, and adopting them ends what diff says it does", Label("legacy"), func() {
	k, consul := startKubernetes(testbed.KubernetesOptions{Admission: true}), startConsul(testbed.ConsulOptions{})
	Must(testbed.StartOperator(k, testbed.OperatorOptions{ShippedRBAC: true}))
	applySoon(k, clusterManifest("default", consul.Address))
	user := shell{env: append(consulEnv(consul), "KUBECONFIG="+k.Kubeconfig)}
	intention := func(args ...string) result {
		return user.run(Must(testbed.Tool("consul")), append([]string{"intention"}, args...)...)
	}
	intention("create", "web", "store").exits(0)
	intention("create", "-deny", "*", "store").exits(0)
	intention("create", "-meta", "team=blue", "web", "billing").exits(0)
	id := stored(consul)["service-intentions/billing"]["Sources"].([]any)[0].(map[string]any)["LegacyID"].(string)

	imported := user.lictor("import", "--from-consul")
	Expect(imported.Stderr).To(MatchRegexp(`warning: service-intentions billing: holds legacy intentions.*sources\[web\].legacyMeta\[team\] = "blue"`))
	foretold := user.with(imported.exits(0)).lictor("diff", "-f", "-").exits(1)
	Expect(foretold).To(And(
		MatchRegexp("~ service-intentions/store .*: adopt, which ends the IDs .*`consul intention create`"),
		ContainSubstring(`    - sources[web].legacyID: "`+id+"\"\n"+`    - sources[web].legacyMeta[team]: "blue"`),
		Not(ContainSubstring("only the owner mark")), Not(ContainSubstring("held back"))))

	By("reading the same from the older API's list")
	var list json.RawMessage
	Must(consul.Client.Raw().Query("/v1/connect/intentions", &list, nil))
	fromList := importing(string(list)).exits(0)

	By("adopting")
	Must(k.Apply(imported.Stdout))
	Eventually(reasons).WithArguments(k.Client).Should(And(HaveLen(2), HaveEach("Synced")))
	Expect(user.with(fromList).lictor("diff", "-f", "-").exits(0)).To(BeEmpty())
	Expect(intention("get", id)).To(And(HaveField("Code", 1), HaveField("Stdout", "")))
	Expect(intention("get", "web", "billing").exits(0)).NotTo(ContainSubstring("blue"))
	Expect(intention("create", "api", "store").Stderr).To(ContainSubstring("cannot use legacy intention API"))
	intention("check", "web", "store").exits(0)
	Expect(intention("check", "api", "store").exits(1)).To(Equal("Denied\n"))

	By("writing an explicit default namespace to a Consul that has no namespaces")
	Must(k.Apply(fromList))
	Eventually(reasons).WithArguments(k.Client).Should(HaveEach("Synced"))
})
