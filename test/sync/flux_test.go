package sync_test

import (
	"slices"
	"strings"
	"time"

	"github.com/fluxcd/cli-utils/pkg/kstatus/polling"
	"github.com/fluxcd/pkg/ssa"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/test/examples"
)

// kustomization does what Flux does with one, by Flux's own library, with force and prune on.
type kustomization struct {
	name      string
	inventory []*unstructured.Unstructured
}

// reconcile applies a revision, prunes what the last one had, and waits. It returns what was not left unchanged.
func (k *kustomization) reconcile(revision ...object) (changed []string, err error) {
	poller := polling.NewStatusPoller(kube.Client, kube.Client.RESTMapper(), polling.Options{})
	manager := ssa.NewResourceManager(kube.Client, poller, ssa.Owner{Field: "kustomize-controller", Group: "kustomize.toolkit.fluxcd.io"})
	var objects []*unstructured.Unstructured
	for _, o := range revision {
		objects = append(objects, o.DeepCopy())
	}
	manager.SetOwnerLabels(objects, k.name, "flux-system")
	options := ssa.DefaultApplyOptions()
	options.Force = true
	applied, err := manager.ApplyAllStaged(ctx, objects, options)
	if err != nil {
		return nil, err
	}

	stale := slices.DeleteFunc(k.inventory, func(old *unstructured.Unstructured) bool {
		return slices.ContainsFunc(revision, func(o object) bool {
			return o.GetKind() == old.GetKind() && o.GetNamespace() == old.GetNamespace() && o.GetName() == old.GetName()
		})
	})
	pruning := ssa.DefaultDeleteOptions()
	pruning.Inclusions = manager.GetOwnerLabels(k.name, "flux-system")
	pruned, err := manager.DeleteAll(ctx, stale, pruning)
	if err != nil {
		return nil, err
	}
	k.inventory = objects
	for _, entry := range slices.Concat(applied.Entries, pruned.Entries) {
		if entry.Action != ssa.UnchangedAction {
			changed = append(changed, entry.String())
		}
	}
	return changed, manager.Wait(objects, ssa.WaitOptions{Interval: 100 * time.Millisecond, Timeout: 40 * time.Second})
}

// converge also checks that a second apply changes nothing, in Kubernetes or in Consul.
func (k *kustomization) converge(revision ...object) {
	GinkgoHelper()
	Expect(k.reconcile(revision...)).NotTo(BeEmpty())
	versions := func() (all []int64) {
		for _, o := range revision {
			all = append(all, o.live("v1beta1").GetGeneration())
		}
		return all
	}
	before := versions()
	Expect(k.reconcile(revision...)).To(BeEmpty())
	Expect(versions()).To(Equal(before))
}

var _ = DescribeTable("Flux applies a whole mesh, then renames, moves, prunes and mistypes", Label("long"), func(version func(object) object) {
	loseObjects()
	member := func(name string, s *server, ring string) object {
		cluster := consulCluster(name, s.proxy.URL)
		cluster.SetLabels(map[string]string{v1beta1.FleetLabel: "prod", "ring": ring})
		return cluster
	}
	team := object{&unstructured.Unstructured{Object: map[string]examples.Tree{"apiVersion": "v1", "kind": "Namespace"}}}
	team.SetName(ns + "-guests")
	const toAPI = "{destination: {name: api}, sources: [{name: web, permissions: [{action: allow, http: {pathPrefix: /}}]}]}"
	access, routes, till := version(declare("ServiceIntentions", "api", toAPI)), version(router("api", "serviceSubset: v1")), version(defaults("till", "{}"))
	rest := []object{
		version(declare("ServiceResolver", "api", "subsets: {v1: {filter: Service.Meta.version == v1, onlyPassing: false}}")),
		version(defaults("api", "protocol: http")),
		intentions("db", "db", []string{"api"}, "shareWith: {namespaceSelector: {}}"),
		intentions("db", "db", []string{"guest"}, "contributeTo: {namespace: "+ns+", name: db}").in(team.GetName()),
		application(policy("canary", "canary", shop("http")), policy("main", "main", shop("http"))),
		member("default", mesh, "canary"), member("east", spares[0], "main"), consulCluster("west", spares[1].proxy.URL), manifest("Fleet", "prod", ""),
	}
	Expect(new(kustomization{name: "namespaces"}).reconcile(team)).NotTo(BeEmpty())
	flux := &kustomization{name: "mesh"}
	with := func(objects ...object) []object { return append(objects, rest...) }

	flux.converge(with(access, routes, till)...)
	Expect(mesh.all()).To(HaveLen(7))
	Expect(mesh.proxy.Refused()).To(BeEmpty())
	forgetWrites()

	By("a rename")
	renamed := version(declare("ServiceIntentions", "to-api", toAPI))
	flux.converge(with(renamed, routes, till)...)
	access.gone()
	Eventually(mesh.owner).WithArguments("service-intentions/api").Should(HaveSuffix("/to-api"))

	By("a forced typo, and its revert")
	uid := renamed.live("v1beta1").GetUID()
	mistyped := version(declare("ServiceIntentions", "to-api", strings.Replace(toAPI, "allow", "alow", 1)))
	Expect(flux.reconcile(with(mistyped, routes, till)...)).Error().To(MatchError(ContainSubstring("alow")))
	Expect(flux.reconcile(with(renamed, routes, till)...)).To(BeEmpty())
	Expect(renamed.live("v1beta1").GetUID()).To(Equal(uid))

	By("a move to another Kustomization")
	other := &kustomization{name: "routes"}
	other.converge(routes)
	flux.converge(with(renamed, till)...)
	routes.synced()

	By("a move to another namespace, which one commit cannot make")
	moved := version(declare("ServiceIntentions", "to-api", toAPI).in(team.GetName()).annotated(v1beta1.MigrateAnnotation, "true"))
	Expect(flux.reconcile(with(moved, till)...)).Error().To(MatchError(ContainSubstring("deletionPolicy: Orphan")))
	flux.converge(with(declare("ServiceIntentions", "to-api", toAPI, "deletionPolicy: Orphan"), till)...)
	flux.converge(with(till)...)
	renamed.gone()
	flux.converge(with(moved, till)...)
	Expect(mesh.owner("service-intentions/api")).To(HaveSuffix(team.GetName() + "/to-api"))
	nothingDeleted()

	By("a move to another cluster, and a prune")
	flux.converge(with(moved, defaults("till", "{}", "target: {cluster: west}"))...)
	Expect(spares[1].all()).To(ConsistOf("service-defaults/till"))
	flux.converge(rest...)
	Eventually(spares[1].all).Should(BeEmpty())
	Eventually(mesh.proxy.Deletes).Should(ConsistOf(HaveField("Entry", "service-defaults/till"), HaveField("Entry", "service-intentions/api")))
},
	Entry("in v1beta1", func(o object) object { return o }),
	Entry("in v1alpha1", object.alpha),
)
