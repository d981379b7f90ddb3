package access

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/sharing"
)

// Consent returns whether an owner takes contributions from a namespace, and the grants that bound them. With no
// grants, it takes any.
func Consent(owner v1beta1.ConfigEntry, namespace *corev1.Namespace) (grants []v1beta1.Grant, shares bool) {
	share := entry.SharesWith(owner)
	if share == nil || entry.ContributesTo(owner) != nil {
		return nil, false
	}
	if placement.SelectsNamespace(share.NamespaceSelector, namespace) {
		return nil, true
	}
	for _, grant := range share.Grants {
		if placement.SelectsNamespace(grant.NamespaceSelector, namespace) {
			grants = append(grants, grant)
		}
	}
	return grants, len(grants) > 0
}

// AdmittedBy names the fields of an owner's shareWith that admit a contribution. If they do not, it returns nothing,
// and the first part that they lack.
func AdmittedBy(owner, contributor v1beta1.ConfigEntry, namespace *corev1.Namespace) (fields string, lacking sharing.Part) {
	share := cmp.Or(entry.SharesWith(owner), &v1beta1.ShareWith{})
	if placement.SelectsNamespace(share.NamespaceSelector, namespace) {
		return "namespaceSelector", lacking
	}
	var granted []int
	for i, grant := range share.Grants {
		if placement.SelectsNamespace(grant.NamespaceSelector, namespace) {
			granted = append(granted, i)
		}
	}
	var used []string
	for _, part := range sharing.Parts(contributor.GetBody()) {
		at := slices.IndexFunc(granted, func(i int) bool { return sharing.Admits(share.Grants[i], part) })
		if at < 0 {
			return "", part
		}
		if name := fmt.Sprintf("grants[%d]", granted[at]); !slices.Contains(used, name) {
			used = append(used, name)
		}
	}
	return strings.Join(used, ", "), lacking
}

// Withholds says why an owner does not take a contribution from a namespace, or nothing if it does.
func Withholds(owner, contributor v1beta1.ConfigEntry, namespace *corev1.Namespace) string {
	name := fmt.Sprintf("%s %s/%s", owner.KindName(), owner.GetNamespace(), owner.GetName())
	if _, shares := Consent(owner, namespace); !shares {
		return fmt.Sprintf("the shareWith of %s needs to select namespace %s", name, namespace.Name)
	}
	if theirs, ours := entry.NameOf(owner), entry.NameOf(contributor); theirs != ours {
		if kinds.Of(owner) == kinds.ServiceIntentions {
			return fmt.Sprintf("%s is for destination %q, not %q", name, theirs, ours)
		}
		return fmt.Sprintf("%s is for the entry %q, not %q: set spec.name", name, theirs, ours)
	}
	for _, part := range sharing.Parts(contributor.GetBody()) {
		if why := part.Misfit(owner.GetBody()); why != "" {
			return name + " " + why
		}
	}
	if _, lacking := AdmittedBy(owner, contributor, namespace); lacking.ID != "" {
		return fmt.Sprintf("the shareWith of %s has no grant for namespace %s that admits %s as it is declared here", name, namespace.Name, lacking)
	}
	return ""
}
