package admission

import (
	"context"
	"fmt"
	"net/http"
	"time"

	admissionv1 "k8s.io/api/admission/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/author"
	"lictor.dev/lictor/internal/kube/lookup"
	"lictor.dev/lictor/internal/mesh/access"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/rules"
)

// adminResource names no namespace. A RoleBinding would otherwise do, which a namespace's own admins can make.
func adminResource(verb string) authorizationv1.ResourceAttributes {
	return authorizationv1.ResourceAttributes{
		Verb: verb, Group: v1beta1.GroupVersion.Group, Resource: kinds.ConsulCluster.Plural, Subresource: kinds.AdminRight,
	}
}

// answerLife is long enough for the validation of a request to use what its mutation has just asked.
const answerLife = time.Second

// askAdminRight asks the API server whether the requesting user has the admin right.
func (h *handlers) askAdminRight(ctx context.Context, request admission.Request) (bool, error) {
	granted, err := h.may(ctx, request, adminResource("create"))
	if err != nil {
		return false, fmt.Errorf("asking whether the user is an admin: %w", err)
	}
	h.adminAnswers.Set(userKey(request), granted, answerLife)
	return granted, nil
}

// hasAdminRight is askAdminRight, unless that has just answered.
func (h *handlers) hasAdminRight(ctx context.Context, request admission.Request) (bool, error) {
	if granted, known := h.adminAnswers.Get(userKey(request)); known {
		return granted.(bool), nil
	}
	return h.askAdminRight(ctx, request)
}

func userKey(request admission.Request) string {
	user := request.UserInfo
	return fmt.Sprintf("%q %q %q %q", user.Username, user.UID, user.Groups, user.Extra)
}

// judgeUser returns the user's admin right, and faults what takes that right to ask for: adopting, and changing what an
// admin has written. What the new entries need of it is for access.Permit to say.
func (h *handlers) judgeUser(ctx context.Context, request admission.Request, v *verdict, candidates ...candidate) (placement.AdminRight, error) {
	granted, err := h.hasAdminRight(ctx, request)
	if granted || err != nil {
		return placement.AdminGranted, err
	}
	if err := h.guard(ctx, v, candidates, asksToAdopt); err != nil {
		return placement.AdminDenied, err
	}
	if request.Operation != admissionv1.Update {
		return placement.AdminDenied, nil
	}
	stored, err := storedCandidates(request)
	if err != nil || len(stored) == 0 {
		return placement.AdminDenied, err
	}
	if err := h.guard(ctx, v, stored, reachesTheMesh); err != nil {
		return placement.AdminDenied, err
	}
	// Even after a mere suspension by this user, the reconciler would no longer sync these.
	return placement.AdminDenied, h.guard(ctx, v, candidates, runsInEnvoy)
}

// guard applies a check to a user without the admin right, on each of the candidates' clusters that goes by user.
func (h *handlers) guard(ctx context.Context, v *verdict, candidates []candidate, check func(access.Writer, candidate) field.ErrorList) error {
	var reader client.Reader = h.cached
	if !h.synced.Load() {
		reader = h.live
	}
	world, err := lookup.Load(ctx, reader)
	if err != nil {
		return err
	}
	for _, c := range candidates {
		namespace, err := world.Namespace(ctx, c.object.GetNamespace())
		// One that the cache has yet to show has no labels to grant rights.
		if client.IgnoreNotFound(err) != nil {
			return err
		}
		for _, cluster := range world.Clusters {
			writer := access.Writer{World: world.World, Cluster: cluster, Namespace: namespace, AdminRight: placement.AdminDenied}
			if writer.GoesByUser() && isOn(c.object, cluster) {
				v.fault(check(writer, c)...)
			}
		}
	}
	return nil
}

// isOn reports whether an object targets a cluster, or still has an entry there.
func isOn(object v1beta1.ConfigEntry, cluster *v1beta1.ConsulCluster) bool {
	return placement.Selects(object.GetOptions().Target, cluster) ||
		entry.HasRecorded(object, func(name string, _ v1beta1.OwnedEntry) bool { return name == cluster.Name })
}

// asksToAdopt passes a policy that the object already had for the same entry, since an admin may have set it. It has no
// effect after this user's edit.
func asksToAdopt(writer access.Writer, c candidate) field.ErrorList {
	if c.old != nil && entry.AdoptPolicyOf(c.old) == entry.AdoptPolicyOf(c.object) && entry.NameOf(c.old) == entry.NameOf(c.object) {
		return nil
	}
	return writer.MayAskToAdopt(c.object, c.paths)
}

func reachesTheMesh(writer access.Writer, c candidate) field.ErrorList {
	return writer.MayReach(c.object, c.paths)
}

func runsInEnvoy(writer access.Writer, c candidate) field.ErrorList {
	return writer.MayConfigureEnvoy(c.object, c.paths)
}

// admitDeletion keeps a namespace's editors from deleting what is mesh-wide, unless one of them wrote it.
func (h *handlers) admitDeletion(ctx context.Context, request admission.Request) admission.Response {
	stored, err := storedCandidates(request)
	if err != nil {
		// What cannot be read must not be impossible to delete.
		return admission.Allowed("")
	}
	v := newVerdict()
	if err := h.guard(ctx, v, stored, reachesTheMesh); err != nil {
		return admission.Errored(http.StatusServiceUnavailable, err)
	}
	if len(v.errors) == 0 {
		return admission.Allowed("")
	}
	// The controllers that empty a namespace or collect garbage may delete anything, but create nothing.
	for _, verb := range []string{"create", "delete"} {
		allowed, err := h.may(ctx, request, adminResource(verb))
		if err != nil {
			return admission.Errored(http.StatusServiceUnavailable, err)
		}
		if allowed {
			return admission.Allowed("")
		}
	}
	return admission.Denied(v.errors[0].Detail)
}

// storedCandidates returns the entries of a request's old object, unless that was last changed without the admin right.
func storedCandidates(request admission.Request) ([]candidate, error) {
	kind := kinds.ByName(request.Kind.Kind)
	if kind == nil {
		app := &v1beta1.Application{}
		if err := decode(request.OldObject.Raw, app); err != nil || author.RightOf(app, nil) == placement.AdminDenied {
			return nil, err
		}
		entries, _ := rules.Application(app)
		return candidatesOf(entries, nil), nil
	}
	object, err := readEntry(kind, request.Kind.Version, request.OldObject.Raw)
	if err != nil || author.RightOf(object, nil) == placement.AdminDenied {
		return nil, err
	}
	return []candidate{{object: object, paths: rules.PathsIn(request.Kind.Version)}}, nil
}
