package cli_test

import (
	"encoding/json"
	"strings"

	"github.com/hashicorp/consul/api"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
)

type inventoryRow struct {
	Entry, State, Object, OwnerID, WantedBy string
	Contributors, Notes                     []string
	Drift                                   []struct {
		Path             string
		Stored, Declared json.RawMessage
	}
}

func (s shell) inventory(args ...string) map[string]inventoryRow {
	GinkgoHelper()
	var printed struct{ Entries []inventoryRow }
	Expect(json.Unmarshal([]byte(s.lictor(append([]string{"inventory", "-o", "json"}, args...)...).exits(0)), &printed)).To(Succeed())
	rows := map[string]inventoryRow{}
	for _, row := range printed.Entries {
		rows[row.Entry] = row
	}
	return rows
}

func statesOf(rows map[string]inventoryRow) map[string]string {
	states := map[string]string{}
	for name, row := range rows {
		states[strings.TrimPrefix(name, "service-defaults/")] = row.State
	}
	return states
}

func writeDefaults(consul *testbed.Consul, name, protocol string, meta map[string]string) {
	GinkgoHelper()
	Must(consul.Client.Raw().Write("/v1/config", fields{"Kind": api.ServiceDefaults, "Name": name, "Protocol": protocol, "Meta": meta}, nil, nil))
}

var _ = Describe("inventory", func() {
	It("tells whose each entry is and its drift, and feeds import", func() {
		k, consul, second := startKubernetes(testbed.KubernetesOptions{Admission: true}), startConsul(testbed.ConsulOptions{}), startConsul(testbed.ConsulOptions{})
		operator := Must(testbed.StartOperator(k, testbed.OperatorOptions{ShippedRBAC: true, Flags: []string{"--owner-id=ours"}}))
		user := shell{env: append(consulEnv(consul), "KUBECONFIG="+k.Kubeconfig)}
		applySoon(k, clusterManifest("default", consul.Address)+clusterManifest("second", second.Address))
		writeDefaults(consul, "by-hand", "http", nil)
		writeDefaults(consul, "Old_Way", "grpc", map[string]string{"consul.hashicorp.com/source-datacenter": "dc1"})
		writeDefaults(consul, "contested", "tcp", nil)
		writeDefaults(consul, "theirs", "tcp", map[string]string{"lictor.dev/owner": "other/default/web"})
		writeDefaults(consul, "garbled", "tcp", map[string]string{"lictor.dev/owner": "what"})
		Must(k.Apply(object("ServiceDefaults", "web", "entry: {protocol: http}") + object("ServiceDefaults", "left", "deletionPolicy: Orphan, entry: {}") +
			object("ServiceDefaults", "contested", "entry: {protocol: http}") + object("ServiceDefaults", "far", "target: {cluster: second}, entry: {}") +
			object("ServiceRouter", "waits", "entry: {}") +
			object("Application", "shop", "syncPolicies: [{name: all, entries: [{kind: ServiceDefaults, name: shop, entry: {}}]}]") +
			object("ServiceIntentions", "db", "shareWith: {namespaceSelector: {}}, entry: {destination: {name: db}, sources: [{name: '*', action: deny}]}") +
			"---\napiVersion: lictor.dev/v1alpha1\nkind: ServiceResolver\nmetadata: {name: web}\nspec: {connectTimeout: 180s}\n" +
			object("ServiceIntentions", "guest", "contributeTo: {name: db}, entry: {destination: {name: db}, sources: [{name: web, action: allow}]}")))
		Eventually(reasons).WithArguments(k.Client).Should(And(HaveLen(9), HaveEach(BeElementOf("Synced", "NotOwned", "WaitingForDependency")),
			HaveKeyWithValue("ServiceIntentions guest", "Synced")))
		Must(k.Kubectl("delete", "servicedefaults", "left"))

		states := map[string]string{
			"web": "managed", "shop": "managed", "service-intentions/db": "managed", "service-resolver/web": "managed", "left": "orphaned", "theirs": "foreign",
			"garbled": "foreign", "by-hand": "unmanaged", "Old_Way": "unmanaged", "contested": "unmanaged", "service-router/waits": "missing",
		}
		rows := user.inventory()
		Expect(statesOf(rows)).To(Equal(states))
		Expect(rows["service-defaults/web"].Object).To(Equal("ServiceDefaults default/web"))
		Expect(rows["service-defaults/shop"].Object).To(HaveSuffix("of Application shop"))
		Expect(rows["service-intentions/db"].Contributors).To(ConsistOf("default/guest"))
		Expect(rows["service-defaults/theirs"].OwnerID).To(Equal("other"))
		Expect(rows["service-defaults/contested"]).To(And(HaveField("WantedBy", "ServiceDefaults default/contested"), HaveField("Drift", HaveLen(1))))
		delete(rows, "service-defaults/contested")
		Expect(rows).To(HaveEach(HaveField("Drift", BeEmpty())))
		GinkgoWriter.Println(user.lictor("inventory"))

		By("it finds out which ConsulCluster a Consul is")
		Expect(statesOf(user.inventory("--consul-address", second.Address))).To(Equal(map[string]string{"far": "managed"}))
		Expect(user.lictor("inventory", "--target", "second")).To(And(HaveField("Code", 2), HaveField("Stderr", ContainSubstring("is not ConsulCluster second"))))
		user.lictor("inventory", "--target", "third").exits(2)
		Expect(statesOf(user.inventory("--owner-id", "other"))).To(And(HaveKeyWithValue("theirs", "orphaned"), HaveKeyWithValue("web", "foreign")))
		Expect(statesOf(shell{env: consulEnv(consul)}.inventory())).To(And(HaveKeyWithValue("web", "marked"), HaveKeyWithValue("by-hand", "unmanaged")))

		By("can-call names the contribution, and graph merges it")
		Expect(user.lictor("can-call", "web", "db").exits(0)).To(ContainSubstring("in ServiceIntentions default/guest\n"))
		Expect(user.lictor("can-call", "shop", "db").exits(1)).To(ContainSubstring("in ServiceIntentions default/db\n"))
		Expect(user.lictor("graph", "db").exits(0)).To(Equal("db\n└── intentions\n    ├── from web: allow\n    └── from *: deny\n"))

		By("what it prints for import is adopted unchanged")
		before := content(consul)
		feed := user.lictor("inventory", "--unmanaged", "--orphaned")
		Expect(feed.Stderr).To(ContainSubstring("Left out service-defaults/contested"))
		Must(k.Apply(user.with(feed.exits(0)).lictor("import", "-f", "-").exits(0)))
		states["by-hand"], states["Old_Way"], states["left"] = "managed", "managed", "managed"
		Eventually(func() map[string]string { return statesOf(user.inventory()) }).Should(Equal(states))
		Expect(content(consul)).To(Equal(before))

		By("an entry that is edited while the operator is down is still its object's")
		operator.Stop()
		writeDefaults(consul, "web", "grpc", nil)
		Must(consul.Client.ConfigEntries().Delete(api.ServiceDefaults, "shop", nil))
		Expect(user.lictor("inventory").exits(0)).To(And(
			MatchRegexp(`managed +service-defaults/web +ServiceDefaults default/web +drifted; lacks the object's owner mark\n    protocol: "grpc" in Consul, "http" in the object\n`),
			MatchRegexp(`missing +service-defaults/shop `)))
		Expect(user.lictor("inventory", "--unmanaged").exits(0)).To(Equal("[]\n"))
	})

	It("says when the token hides entries, and works before Lictor is installed", func() {
		consul := startConsul(testbed.ConsulOptions{ACL: true})
		writeDefaults(consul, "web", "http", nil)
		writeDefaults(consul, "db", "tcp", nil)
		as := func(token string) shell {
			return shell{env: []string{"CONSUL_HTTP_ADDR=" + consul.Address, "CONSUL_HTTP_TOKEN=" + token}}
		}
		Expect(as(Must(consul.NewToken(`service "web" { policy = "read" }`))).lictor("inventory")).To(And(
			HaveField("Code", 1), HaveField("Stdout", ContainSubstring("service-defaults/web")), HaveField("Stderr", ContainSubstring("some are not listed"))))
		Expect(as("").lictor("inventory")).To(And(HaveField("Code", 2), HaveField("Stderr", ContainSubstring("CONSUL_HTTP_TOKEN"))))

		k := startKubernetes(testbed.KubernetesOptions{NoCRDs: true})
		Expect(statesOf(shell{env: append(consulEnv(consul), "KUBECONFIG="+k.Kubeconfig)}.inventory())).To(And(
			HaveLen(4), HaveEach("unmanaged"), HaveKey("web"), HaveKey("db"), HaveKey(HavePrefix("acl-policy/")), HaveKey(HavePrefix("acl-token/"))))
	})
})
