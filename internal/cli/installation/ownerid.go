package installation

import (
	"context"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// OwnerID returns the operator's owner id. marks counts the ids on the entries that its objects have, which tell where
// the operator's settings are out of sight. For a user who may see neither, it is the commonest id on any entry.
func OwnerID(ctx context.Context, reader client.Reader, marks, anyMarks map[string]int) (string, error) {
	deployments, err := Deployments(ctx, reader)
	if err != nil && !apierrors.IsForbidden(err) {
		return "", err
	}
	byDefault := false
	if len(deployments) == 1 {
		pod := deployments[0].Spec.Template.Spec
		id := Flag(pod, "owner-id")
		if entry.ValidInstallation(id) {
			return id, nil
		}
		byDefault = id == "" && !slices.ContainsFunc(pod.Containers, mayGetOwnerID)
	}
	if !byDefault && len(marks) > 0 {
		return commonest(marks), nil
	}
	var system corev1.Namespace
	err = reader.Get(ctx, client.ObjectKey{Name: metav1.NamespaceSystem}, &system)
	if apierrors.IsForbidden(err) {
		return commonest(anyMarks), nil
	}
	if err != nil {
		return "", fmt.Errorf("reading the installation's identity, as --owner-id is not set: %w", err)
	}
	return string(system.UID), nil
}

func commonest(marks map[string]int) string {
	if len(marks) == 0 {
		// No entry has a mark, so any id will do.
		return "unknown"
	}
	return slices.MaxFunc(slices.Sorted(maps.Keys(marks)), func(a, b string) int { return marks[a] - marks[b] })
}

// Marks counts the owner ids on some entries.
func Marks(entries *graph.Set) map[string]int {
	counts := map[string]int{}
	for _, kind := range kinds.All() {
		for e := range entries.Each(kind) {
			if owner := e.Owner(); owner.Name != "" {
				counts[owner.Installation]++
			}
		}
	}
	return counts
}

// mayGetOwnerID reports whether a container may get that setting from another object.
func mayGetOwnerID(container corev1.Container) bool {
	return len(container.EnvFrom) > 0 ||
		slices.ContainsFunc(container.Env, func(v corev1.EnvVar) bool { return v.Name == names.Variable("owner-id") && v.ValueFrom != nil })
}
