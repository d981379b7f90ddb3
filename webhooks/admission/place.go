package admission

import (
	"context"
	"fmt"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/lookup"
	"lictor.dev/lictor/internal/mesh/access"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/removal"
	"lictor.dev/lictor/internal/mesh/rollout"
	"lictor.dev/lictor/internal/mesh/rules"
	"lictor.dev/lictor/internal/mesh/sharing"
)

// adviceBudget limits the search for warnings, which a change of the mesh-wide protocol spreads to every entry.
const adviceBudget = 250 * time.Millisecond

// candidate is an entry that asks for admission.
type candidate struct {
	// old is nil on create.
	object, old v1beta1.ConfigEntry
	paths       rules.Paths
}

// place applies the rules that depend on other objects. The cache may be a moment behind, so whatever it
// would refuse is confirmed with the API server; what it lets through wrongly, the reconciler catches.
func (h *handlers) place(ctx context.Context, v *verdict, right placement.AdminRight, c candidate) error {
	world, err := h.permit(ctx, v, right, c)
	if err != nil {
		return err
	}
	clusters, missing := world.Resolve(c.object.GetOptions().Target)
	if missing != "" {
		v.warn("%s: the entry will wait for it", missing)
	} else if len(clusters) == 0 {
		v.warn("%s: the entry goes nowhere new, and stays where it is", placement.NoMembers(c.object.GetOptions().Target))
	}
	for _, cluster := range clusters {
		if off := access.ACLsOff(cluster); off != "" && entry.TouchesACLs(c.object) {
			v.warn("%s", off)
		}
	}
	if !h.synced.Load() {
		v.warn("Lictor is starting, and will check this entry against the others in a moment")
		return nil
	}
	if world, err = lookup.Load(ctx, h.cached); err != nil {
		return err
	}
	if entry.ContributesTo(c.object) != nil {
		return h.checkContribution(ctx, v, world, c)
	}
	for _, cluster := range clusters {
		if err := h.checkClaim(ctx, v, world, c, cluster); err != nil {
			return err
		}
	}
	if len(v.errors) == 0 && len(clusters) > 0 {
		advise(ctx, v, world, c, clusters[0])
	}
	return nil
}

// permit checks the rights of the user in the candidates' namespace, and returns the world that it went by.
func (h *handlers) permit(ctx context.Context, v *verdict, right placement.AdminRight, candidates ...candidate) (*lookup.World, error) {
	var cache client.Reader
	if h.synced.Load() {
		cache = h.cached
		if world, errs, settled, err := permitIn(ctx, cache, cache, right, candidates); err == nil && len(errs) == 0 && settled {
			return world, nil
		}
	}
	world, errs, _, err := permitIn(ctx, h.live, cache, right, candidates)
	v.fault(errs...)
	return world, err
}

// permitIn also reports whether every target exists.
func permitIn(ctx context.Context, reader, cache client.Reader, right placement.AdminRight, candidates []candidate) (world *lookup.World, errs field.ErrorList, settled bool, err error) {
	if world, err = lookup.LoadLive(ctx, reader, cache); err != nil || len(candidates) == 0 {
		return world, nil, true, err
	}
	namespace, err := world.Namespace(ctx, candidates[0].object.GetNamespace())
	if err != nil {
		return nil, nil, false, err
	}
	settled = true
	for _, c := range candidates {
		target := c.object.GetOptions().Target
		if target != nil && target.Fleet != "" {
			errs = append(errs, access.PermitFleet(world.World, target.Fleet, namespace)...)
		}
		clusters, missing := world.Resolve(target)
		settled = settled && missing == ""
		for _, cluster := range clusters {
			writer := access.Writer{World: world.World, Cluster: cluster, Namespace: namespace, AdminRight: right}
			errs = append(errs, writer.Permit(c.object, c.paths)...)
		}
	}
	return world, errs, settled, world.Err()
}

// checkClaim refuses a new claim on an entry that another object has. An Application's own objects hand
// entries to each other, and so do the old and the new object of a rename.
func (h *handlers) checkClaim(ctx context.Context, v *verdict, world *lookup.World, c candidate, cluster *v1beta1.ConsulCluster) error {
	key := placement.KeyOf(c.object, cluster)
	if c.old != nil {
		if had, err := world.Claims(ctx, c.old, cluster, key); had || err != nil {
			return err
		}
	}
	claimants, err := world.Claimants(ctx, cluster, key)
	if err != nil {
		return err
	}
	for _, cached := range claimants {
		if placement.Same(cached, c.object) || rollout.Siblings(cached, c.object) {
			continue
		}
		rival := key.Kind.New()
		if err := h.live.Get(ctx, client.ObjectKeyFromObject(cached), rival); apierrors.IsNotFound(err) {
			continue
		} else if err != nil {
			return err
		}
		claims, err := world.Claims(ctx, rival, cluster, key)
		if err != nil {
			return err
		}
		switch {
		case !claims || rival.GetDeletionTimestamp() != nil:
		case removal.DeclareSame(rival, c.object, cluster) && placement.Selection(rival.GetOptions().Target) == placement.Selection(c.object.GetOptions().Target):
			v.warn("%s %s/%s declares the same entry: this object takes it over once that one is deleted", key.Kind.Name, rival.GetNamespace(), rival.GetName())
		default:
			fault := field.Duplicate(c.paths.Name(c.object), entry.NameOf(c.object))
			fault.Detail = fmt.Sprintf("already claimed on cluster %q by %s %s/%s", cluster.Name, key.Kind.Name, rival.GetNamespace(), rival.GetName())
			if rival.GetNamespace() == c.object.GetNamespace() {
				fault.Detail += "; to rename that object, keep its entry and target, and change them afterwards"
			} else {
				fault.Detail += "; to move that object here, give it deletionPolicy: Orphan and delete it, then create this one with adopt: IfEqual"
			}
			if _, shareable := v1beta1.SharingOf(rival); shareable {
				fault.Detail += "; to add to it, use contributeTo"
			}
			v.fault(fault)
		}
	}
	return nil
}

// checkContribution refuses what the owner has named. Without consent it only warns, since that may
// be on its way, and tells nothing of the owner's entry.
func (h *handlers) checkContribution(ctx context.Context, v *verdict, world *lookup.World, c candidate) error {
	to, owner := entry.ContributesTo(c.object), kinds.Of(c.object).New()
	if len(v.errors) > 0 {
		return nil
	}
	if err := h.live.Get(ctx, client.ObjectKey{Namespace: to.Namespace, Name: to.Name}, owner); apierrors.IsNotFound(err) {
		v.warn("%s %s/%s does not exist: the contribution will wait for it", owner.KindName(), to.Namespace, to.Name)
		return nil
	} else if err != nil {
		return err
	}
	namespace, err := world.Namespace(ctx, c.object.GetNamespace())
	if err != nil {
		return client.IgnoreNotFound(err)
	}
	if why := access.Withholds(owner, c.object, namespace); why != "" || owner.GetBody() == nil {
		v.warn("the contribution will wait: %s", why)
		return nil
	}
	scope := entry.Scope{Namespace: entry.Destination(owner).Namespace}
	draft := sharing.NewDraft(entry.Declared(owner, scope).Body)
	for _, part := range sharing.PartsOf(entry.Declared(c.object, scope)) {
		if clash := draft.Add(part); clash != "" {
			v.fault(field.Forbidden(c.paths.Entry.Child(part.Field, "name"), fmt.Sprintf("%s %s/%s already names %s", owner.KindName(), to.Namespace, to.Name, clash)))
		}
	}
	return nil
}

// advise warns where the entry does not fit the others that are declared. The rest may be on its way, or in
// Consul already, so this is never a refusal.
func advise(ctx context.Context, v *verdict, world *lookup.World, c candidate, cluster *v1beta1.ConsulCluster) {
	ctx, cancel := context.WithTimeout(ctx, adviceBudget)
	defer cancel()
	view, declared := world.Declared(ctx, cluster), entry.Declared(c.object, placement.ScopeOf(c.object, cluster))
	if why, held := plan.Make(view, []plan.Want{{Key: declared.Key, Entry: declared}}).Blocked[declared.Key]; held && view.Err == nil {
		v.warn("%s may have to wait: %s", declared, why.Message)
	}
}
