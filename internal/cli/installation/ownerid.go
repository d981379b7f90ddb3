package installation

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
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
		id, known, err := ownerIDSetting(ctx, reader, &deployments[0])
		if err != nil || entry.ValidInstallation(id) {
			return id, err
		}
		byDefault = id == "" && known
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

// ownerIDSetting returns the owner id that a Deployment gives its pods, if any. It is not known if it may be out of sight.
func ownerIDSetting(ctx context.Context, reader client.Reader, d *appsv1.Deployment) (id string, known bool, err error) {
	pod, variable := d.Spec.Template.Spec, names.Variable("owner-id")
	if id = Flag(pod, "owner-id"); id != "" {
		return id, true, nil
	}
	for _, container := range pod.Containers {
		if slices.ContainsFunc(container.Env, func(v corev1.EnvVar) bool { return v.Name == variable && v.ValueFrom != nil }) {
			return "", false, nil
		}
		for _, source := range container.EnvFrom {
			if source.ConfigMapRef == nil || source.Prefix != "" {
				return "", false, nil
			}
			var settings corev1.ConfigMap
			err := reader.Get(ctx, client.ObjectKey{Namespace: d.Namespace, Name: source.ConfigMapRef.Name}, &settings)
			if apierrors.IsForbidden(err) {
				return "", false, nil
			}
			if client.IgnoreNotFound(err) != nil {
				return "", false, fmt.Errorf("reading the operator's settings: %w", err)
			}
			id = cmp.Or(settings.Data[variable], id)
		}
	}
	return id, true, nil
}

// TakesOwnerIDFromSettings reports whether an owner id in the ConfigMap of settings would reach a Deployment's pods.
func TakesOwnerIDFromSettings(d *appsv1.Deployment) bool {
	pod := d.Spec.Template.Spec
	for _, container := range pod.Containers {
		for _, source := range container.EnvFrom {
			if source.ConfigMapRef != nil && source.ConfigMapRef.Name == names.Settings {
				return Flag(pod, "owner-id") == ""
			}
		}
	}
	return false
}
