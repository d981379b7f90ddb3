package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/tidwall/gjson"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/packaging"
	"lictor.dev/lictor/internal/packaging/helm"
	"lictor.dev/lictor/internal/packaging/kustomize"
	"lictor.dev/lictor/test/e2e/harness"
	. "lictor.dev/lictor/test/suite"
)

type files = map[string]string

// inFleet returns the manifest of an entry for the fleet prod.
func inFleet(kind, name, body string) string {
	return fmt.Sprintf("---\n{apiVersion: lictor.dev/v1beta1, kind: %s, metadata: {name: %s}, spec: {target: {fleet: prod}, entry: {%s}}}\n", kind, name, body)
}

func denyAll(object, service string) string {
	return inFleet("ServiceIntentions", object, "destination: {name: "+service+`}, sources: [{name: "*", action: deny}]`)
}

// createIndexes tells each entry of a Consul from one that was deleted and made again, however briefly it was missing.
func createIndexes(consul *harness.Consul) map[string]int64 {
	indexes := map[string]int64{}
	for name, text := range consul.Dump() {
		indexes[name] = gjson.Get(text, "CreateIndex").Int()
	}
	return indexes
}

var _ = Describe("Under Argo CD with no sync option,", Ordered, ContinueOnFailure, Label("argocd"), func() {
	const operatorNamespace, team = "lictor-e2e-argocd", "lictor-e2e-argocd-mesh"
	var (
		argo           *harness.ArgoCD
		platform, mesh *harness.App
		plain, secure  *harness.Consul
		// mayGo has the entries of the secure Consul that the running spec takes back.
		mayGo []string
	)
	member := func(name string) string {
		return fmt.Sprintf(`---
{apiVersion: lictor.dev/v1beta1, kind: ConsulCluster, metadata: {name: %s, labels: {lictor.dev/fleet: prod}},
  spec: {address: %q, allowedNamespaces: {}, allowTokenOverHTTP: true, acl: {tokenSecretRef: {name: acl}, namespaces: {}}}}`, name, secure.Address())
	}
	// tokens returns the accessors of those that Lictor has issued.
	tokens := func() (accessors []string) {
		for _, token := range gjson.Parse(Must(secure.Read("v1/acl/tokens"))).Array() {
			if strings.Contains(token.Get("Description").Str, "lictor.dev/owner") {
				accessors = append(accessors, token.Get("AccessorID").Str)
			}
		}
		return accessors
	}

	BeforeAll(func() {
		if !cluster.Sealed {
			Skip("Argo CD's controller listens on every interface, so it runs only in the sealed cluster")
		}
		DeferCleanup(cluster.Reset)
		plain, secure = cluster.StartConsul(), cluster.StartConsulWithACLs("secure")
		argo = cluster.StartArgoCD()
		platform, mesh = argo.App("platform", cluster.Namespace(team)), argo.App("mesh", team)
		cluster.Namespace(operatorNamespace)
		Eventually(secure.Read).WithArguments("v1/acl/tokens").ShouldNot(BeEmpty())
		for _, service := range []string{"payments", "shop"} {
			secure.AddInstance(service)
		}
	})

	// No entry may be missing at any time in a spec, unless the spec takes it back.
	BeforeEach(func() {
		mayGo = nil
		before := createIndexes(secure)
		DeferCleanup(func() {
			after := createIndexes(secure)
			for name, index := range before {
				if !slices.Contains(mayGo, name) && !slices.Contains(mayGo, "*") {
					Expect(after).To(HaveKeyWithValue(name, index), "%s went missing", name)
				}
			}
		})
	})

	It("one app installs the base, a ConsulCluster and a v1alpha1 entry", func() {
		Expect(os.CopyFS(filepath.Join(platform.Dir(), "lictor", "base"), os.DirFS(filepath.Join(cluster.Root, kustomize.Dir)))).To(Succeed())
		repository, digest, _ := strings.Cut(cluster.OperatorImage("0.0.1"), "@")
		platform.Commit(files{
			"lictor/kustomization.yaml": fmt.Sprintf(`{resources: [base], namespace: %s, images: [{name: %s/%s, newName: %q, digest: %q}], labels: [{pairs: {lictor.dev/e2e: "true"}}]}`,
				operatorNamespace, packaging.ExampleRegistry, names.Operator, repository, digest),
			"kustomization.yaml": "resources: [lictor, cluster.yaml, old.yaml]",
			"cluster.yaml": fmt.Sprintf("---\n{apiVersion: lictor.dev/v1beta1, kind: ConsulCluster, metadata: {name: default}, spec: {address: %q, allowedNamespaces: {}}}",
				plain.Address()),
			"old.yaml": "---\n{apiVersion: lictor.dev/v1alpha1, kind: ServiceDefaults, metadata: {name: old}, spec: {protocol: http}}",
		})
		Expect(plain.Dump()).To(HaveKey("service-defaults/old"))
	})

	It("a second app brings a mesh with its own ConsulCluster and a token", func() {
		mesh.Commit(files{
			"cluster.yaml": member("east"),
			"setup.yaml": fmt.Sprintf(`---
{apiVersion: lictor.dev/v1beta1, kind: Fleet, metadata: {name: prod}, spec: {}}
---
{apiVersion: v1, kind: Secret, metadata: {name: acl, namespace: %[1]s}, stringData: {token: %[2]s}}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: secrets}, rules: [{apiGroups: [""], resources: [secrets], verbs: [get, create, update, delete]}]}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: secrets}, roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: secrets},
  subjects: [{kind: ServiceAccount, name: lictor-operator, namespace: %[1]s}]}`, operatorNamespace, harness.ManagementToken),
			"token.yaml":    inFleet("ACLToken", "web", "serviceIdentities: [{serviceName: web}], rotation: {overlap: 5s}"),
			"deny.yaml":     denyAll("payments", "payments"),
			"defaults.yaml": inFleet("ServiceDefaults", "shop", "protocol: http"),
			"resolver.yaml": inFleet("ServiceResolver", "shop", "subsets: {v1: {}, v2: {}}"),
			"splitter.yaml": inFleet("ServiceSplitter", "shop", "splits: [{weight: 90, serviceSubset: v1}, {weight: 10, serviceSubset: v2}]"),
			"router.yaml":   inFleet("ServiceRouter", "shop", "routes: [{match: {http: {pathPrefix: /a}}}]"),
		})
		Expect(secure.Dump()).To(HaveLen(5))
		Expect(tokens()).To(HaveLen(1))
	})

	It("a canary ends in one commit", func() {
		mayGo = []string{"service-splitter/shop"}
		mesh.Commit(files{"splitter.yaml": "", "resolver.yaml": inFleet("ServiceResolver", "shop", "subsets: {v2: {}}")})
		Expect(secure.Dump()).To(And(Not(HaveKey("service-splitter/shop")), HaveKeyWithValue("service-resolver/shop", Not(ContainSubstring("v1")))))
	})

	It("a service goes from http to tcp with its router deleted, and back", func() {
		mayGo = []string{"service-router/shop"}
		mesh.Commit(files{"router.yaml": "", "defaults.yaml": inFleet("ServiceDefaults", "shop", "protocol: tcp")})
		Expect(secure.Dump()).To(HaveKeyWithValue("service-defaults/shop", ContainSubstring(`"tcp"`)))
		mesh.Commit(files{"router.yaml": inFleet("ServiceRouter", "shop", "routes: [{}]"), "defaults.yaml": inFleet("ServiceDefaults", "shop", "protocol: http")})
		Expect(secure.Dump()).To(HaveKey("service-router/shop"))
	})

	application := func(name string, suspend bool) string {
		return fmt.Sprintf(`---
{apiVersion: lictor.dev/v1beta1, kind: Application, metadata: {name: %s}, spec: {destination: {fleet: prod},
  syncPolicies: [{name: all, suspend: %t, entries: [{kind: ServiceDefaults, name: search, entry: {protocol: grpc}}]}]}}`, name, suspend)
	}
	It("an allow is deleted while a stage is suspended, and the stage resumes", func() {
		allow := inFleet("ServiceIntentions", "allow", "destination: {name: search}, sources: [{name: web, action: allow}]")
		mesh.Commit(files{"application.yaml": application("search", false), "allow.yaml": allow})
		mesh.Push(files{"application.yaml": application("search", true), "allow.yaml": ""})
		Eventually(secure.Dump).ShouldNot(HaveKey("service-intentions/search"))
		mesh.Commit(files{"application.yaml": application("search", false)})
	})

	It("an object, a token's object and an Application are renamed", func() {
		before := tokens()
		token := strings.Replace(inFleet("ACLToken", "renamed", "serviceIdentities: [{serviceName: web}], rotation: {overlap: 5s}"), "spec: {", "spec: {name: web, ", 1)
		mesh.Commit(files{"deny.yaml": denyAll("renamed", "payments"), "token.yaml": token, "application.yaml": application("renamed", false)})
		Expect(secure.Dump()).To(HaveKeyWithValue("service-intentions/payments", ContainSubstring(team+"/renamed")))
		Expect(tokens()).To(Equal(before))
	})

	It("a ConsulCluster is renamed", func() {
		mesh.Commit(files{"cluster.yaml": member("west")})
		Expect(cluster.Must("kubectl", "get", "consulclusters", "--output=name")).NotTo(ContainSubstring("east"))
		keys := func() []string {
			secret := cluster.Must("kubectl", "get", "secret", "web", "--namespace", team, "--output=json")
			return strings.Fields(gjson.Get(secret, "data.@keys").Raw)
		}
		Eventually(keys).Should(ConsistOf(`["west.token"]`))
		Eventually(tokens).Should(HaveLen(1))
	})

	It("a mistyped field fails the sync, and changes nothing", func() {
		before := secure.Dump()
		mesh.Push(files{"router.yaml": inFleet("ServiceRouter", "shop", "routes: [{match: {http: {pathPrefx: /b}}}]")})
		Eventually(mesh.State).Should(And(HavePrefix("OutOfSync"), ContainSubstring("pathPrefx")))
		Expect(secure.Dump()).To(Equal(before))
		mesh.Push(files{"router.yaml": inFleet("ServiceRouter", "shop", "routes: [{match: {http: {pathPrefix: /b}}}]")})
		mesh.EndSync()
		Eventually(secure.Dump).Should(HaveKeyWithValue("service-router/shop", ContainSubstring("/b")))
	})

	It("a field goes that is dropped after a move from v1alpha1 to v1beta1, or with it", func() {
		const alpha = "---\n{apiVersion: lictor.dev/v1alpha1, kind: ServiceDefaults, metadata: {name: %s}, spec: {%s}}\n"
		const beta = "---\n{apiVersion: lictor.dev/v1beta1, kind: ServiceDefaults, metadata: {name: %s}, spec: {entry: {%s}}}\n"
		const with, without = "protocol: http, maxInboundConnections: 7", "protocol: http"
		mesh.Commit(files{"versions.yaml": fmt.Sprintf(alpha, "later", with) + fmt.Sprintf(alpha, "together", with)})
		mesh.Commit(files{"versions.yaml": fmt.Sprintf(beta, "later", with) + fmt.Sprintf(beta, "together", without)})
		mesh.Commit(files{"versions.yaml": fmt.Sprintf(beta, "later", without) + fmt.Sprintf(beta, "together", without)})
		Expect(plain.Dump()).To(And(HaveLen(3), HaveEach(Not(ContainSubstring("MaxInboundConnections")))))
	})

	count := Setting("RENAMES", 200)
	many := func(prefix, last string) string {
		var all strings.Builder
		for i := range count - 1 {
			all.WriteString(denyAll(fmt.Sprint(prefix, i), fmt.Sprint("service-", i)))
		}
		return all.String() + denyAll(last, "last")
	}
	timed := func(what string, commit files) {
		GinkgoHelper()
		began := time.Now()
		mesh.Commit(commit)
		AddReportEntry(what, time.Since(began).Round(time.Second).String())
	}
	It("many denies are added", func() {
		for i := range count - 1 {
			secure.AddInstance(fmt.Sprint("service-", i))
		}
		timed(fmt.Sprint("creating ", count), files{"many.yaml": many("a-", "z-1")})
	})

	It("one of them is renamed, which Argo CD applies last", func() {
		timed("renaming one", files{"many.yaml": many("a-", "z-2")})
	})

	It("all of them are renamed at once", func() {
		timed(fmt.Sprint("renaming ", count), files{"many.yaml": many("b-", "z-3")})
		Expect(cluster.Must("kubectl", "get", "events", "--namespace=default", "--field-selector=reason=RemovalHeld")).NotTo(ContainSubstring("west"))
	})

	It("deleting the app revokes its token, and holds the entries of running services until that is approved", func() {
		mayGo = []string{"*"}
		deleted := make(chan struct{})
		go func() {
			defer GinkgoRecover()
			defer close(deleted)
			mesh.Delete()
		}()
		Eventually(tokens).Should(BeEmpty())
		held := func() string {
			return cluster.Must("kubectl", "get", "consulcluster", "west", "--output=jsonpath={.status.heldRemoval.count}")
		}
		// Those are the denies but the last, the deny of payments, and the three entries of shop.
		Eventually(held).Should(Equal(fmt.Sprint(count + 3)))
		Eventually(secure.Dump).Should(HaveLen(count + 3))
		Must(cluster.Run("y\n", "lictor", "approve", "west"))
		Eventually(deleted).Should(BeClosed())
		Expect(secure.Dump()).To(BeEmpty())
	})

	It("the app with the base and the v1alpha1 entry is deleted", func() {
		platform.Delete()
		Expect(plain.Dump()).To(BeEmpty())

		By("Argo CD never deletes CRDs, so their conversion is left to turn off")
		cluster.Must("lictor", "uninstall")
		Expect(entryCRDs()).To(HaveEach(HaveField("Spec.Conversion.Strategy", apiextensionsv1.NoneConverter)))
	})

	It("the chart's consulCluster is turned on by a commit", func() {
		chart := argo.App("chart", cluster.Namespace("lictor-e2e-argocd-chart"))
		Expect(os.CopyFS(filepath.Join(chart.Dir(), "charts", "lictor"), os.DirFS(filepath.Join(cluster.Root, helm.Dir)))).To(Succeed())
		repository, digest, _ := strings.Cut(cluster.OperatorImage("0.0.1"), "@")
		values := func(enabled bool) string {
			return fmt.Sprintf("lictor: {image: {repository: %q, digest: %q}, consulCluster: {enabled: %t, spec: {address: %q, allowedNamespaces: {}}}}",
				repository, digest, enabled, plain.Address())
		}
		chart.Commit(files{"Chart.yaml": "{apiVersion: v2, name: platform, version: 1.0.0}", "values.yaml": values(false)})
		chart.Commit(files{"values.yaml": values(true)})
		Eventually(cluster.Run).WithArguments("", "kubectl", "get", "consulclusters").Should(ContainSubstring("Connected"))
	})
})
