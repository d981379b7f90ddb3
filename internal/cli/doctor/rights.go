package doctor

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/report"
	"lictor.dev/lictor/internal/kube/author"
	"lictor.dev/lictor/internal/kube/conversion"
	"lictor.dev/lictor/internal/kube/index"
	"lictor.dev/lictor/internal/kube/lookup"
	"lictor.dev/lictor/internal/mesh/access"
	"lictor.dev/lictor/internal/mesh/conditions"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/record"
	"lictor.dev/lictor/internal/mesh/removal"
	"lictor.dev/lictor/internal/mesh/rollout"
	"lictor.dev/lictor/internal/mesh/sharing"
)

var answerForIt = fmt.Sprintf("check that it is meant; then, as an admin, run `kubectl annotate --overwrite` on it with %s=review", v1beta1.AdminRightAnnotation)

// rightsCheck finds the objects that an earlier release admitted, and that today's rules treat otherwise.
type rightsCheck struct {
	*groupedFindings
	world      *placement.World
	namespaces map[string]*corev1.Namespace
	objects    []v1beta1.ConfigEntry
	// named holds the objects by each name in Consul that they declare or record.
	named map[string][]placement.Occupant
}

func (e *exam) rights(ctx context.Context) error {
	c := &rightsCheck{groupedFindings: e.group(""), namespaces: map[string]*corev1.Namespace{}, named: map[string][]placement.Occupant{}}
	if err := c.load(ctx); err != nil {
		return err
	}
	for _, cluster := range c.world.Clusters {
		if limits := c.world.LimitsOn(cluster); limits != nil && c.world.Fleet(limits.Name) == nil {
			e.report(report.Warning, fmt.Sprintf("ConsulCluster %s is still under the limits of the deleted Fleet %s", cluster.Name, limits.Name),
				fmt.Sprintf("create Fleet %s, with those limits or with none", cluster.Fleet()))
		}
	}
	for _, object := range c.objects {
		// The check of entries reports one that is rejected already.
		if object.GetBody() != nil && conditions.Ready(object.GetStatus().Observation).Reason != string(v1beta1.ReasonRejected) {
			c.examine(object)
		}
	}
	c.report()
	return nil
}

func (c *rightsCheck) load(ctx context.Context) error {
	world, err := lookup.Load(ctx, c.client)
	if err != nil {
		return err
	}
	var namespaces corev1.NamespaceList
	if err := c.client.List(ctx, &namespaces); err != nil {
		return err
	}
	for i, namespace := range namespaces.Items {
		c.namespaces[namespace.Name] = &namespaces.Items[i]
	}
	for _, kind := range kinds.All() {
		if slices.Contains(c.missingCRDs, kind.CRDName()) {
			continue
		}
		objects, err := index.List(ctx, c.client, kind)
		if err != nil {
			return err
		}
		c.objects = append(c.objects, objects...)
	}
	for _, object := range c.objects {
		for _, name := range index.Names(object) {
			c.named[name] = append(c.named[name], removal.Occupant(object, c.namespaceOf(object)))
		}
	}
	// The API server has no index by name.
	c.world = world.World
	c.world.Occupants = func(name string) []placement.Occupant { return c.named[name] }
	return nil
}

func (c *rightsCheck) namespaceOf(object metav1.Object) *corev1.Namespace {
	return cmp.Or(c.namespaces[object.GetNamespace()], &corev1.Namespace{})
}

func (c *rightsCheck) examine(object v1beta1.ConfigEntry) {
	if errs := conversion.CheckSpec(object, v1beta1.GroupVersion.Version).Errors; len(errs) > 0 {
		c.warn(object, "would be refused today: "+errs[0].Error(), "correct that field")
	}
	if slices.ContainsFunc(record.Of(kinds.Of(object), object.GetStatus()), record.Item.IssuedAsAnonymous) {
		c.warn(object, "has a token of its own under the name "+entry.AnonymousName+", which now stands for Consul's built-in token", "give it another spec.name")
	}
	if c.world.AdminRight(object) != placement.AdminUnknown {
		return
	}
	c.examineContribution(object)
	clusters, _ := c.world.Resolve(object.GetOptions().Target)
	for _, cluster := range clusters {
		tenant := access.Writer{World: c.world, Cluster: cluster, Namespace: c.namespaceOf(object), AdminRight: placement.AdminDenied}
		reaches := slices.Concat(tenant.MayReach(object, placement.StoredPaths), tenant.MayConfigureEnvoy(object, placement.StoredPaths))
		switch {
		case len(reaches) > 0 && tenant.GoesByUser():
			c.warn(object, fmt.Sprintf("is mesh-wide or configures Envoy, and its last editor (%s) is not known to be an admin", cmp.Or(author.Of(object), "unknown")),
				answerForIt+"; bind its editors to the ClusterRole "+v1beta1.AdminRole)
		case len(reaches) > 0:
			c.warn(object, "will no longer be synced: "+reaches[0].Error(), "add its namespace to adminNamespaces, or take that out")
		}
		if tenant.Adoption(object).Forbidden != "" && entry.AdoptPolicyOf(object) != v1beta1.AdoptNever {
			c.warn(object, "asks to adopt, which only an admin or the service's listed owner may", "once it is Synced, take out adopt and the annotation "+v1beta1.MigrateAnnotation)
		}
		if why := tenant.NoNewClaims(object); why != "" {
			c.warn(object, "keeps its entry, but its namespace can claim no other for the service: "+why,
				"list the service in serviceOwners, or set unlistedServices: PerKind; if only admins edit it, "+answerForIt)
		}
	}
}

// examineContribution finds one that its grant bounds more tightly than it used to.
func (c *rightsCheck) examineContribution(object v1beta1.ConfigEntry) {
	to := entry.ContributesTo(object)
	if to == nil || conditions.Ready(object.GetStatus().Observation).Status != metav1.ConditionTrue {
		return
	}
	for _, other := range c.named[index.Names(object)[0]] {
		owner := other.Object
		if kinds.Of(owner) != kinds.Of(object) || owner.GetNamespace() != to.Namespace || owner.GetName() != to.Name {
			continue
		}
		grants, _ := access.Consent(owner, c.namespaceOf(object))
		closed := slices.ContainsFunc(sharing.Parts(object.GetBody()), func(part sharing.Part) bool { return !part.Same(part.Within(grants)) })
		if why := access.Withholds(owner, object, c.namespaceOf(object)); why != "" {
			c.warn(object, "will be taken out of Consul: "+why, "have its owner widen the grant")
		} else if closed {
			c.warn(object, "has its sources denied every request that it does not list, even where Consul's default policy is to allow",
				"list the requests that they need; if it has them all, "+answerForIt)
		}
	}
}

// warn names an Application in place of its object, since that is what a user edits.
func (c *rightsCheck) warn(object v1beta1.ConfigEntry, message, fix string) {
	kind, name := object.KindName(), object.GetName()
	if parent := rollout.ParentOf(object); parent != "" {
		kind, name = kinds.Application.Name, parent
	}
	c.addNamed(report.Finding{Severity: report.Warning, Message: message, Fix: fix}, kind, client.ObjectKey{Namespace: object.GetNamespace(), Name: name})
}
