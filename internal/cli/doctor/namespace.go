package doctor

import (
	"context"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/internal/cli/report"
	"lictor.dev/lictor/internal/kube/names"
)

// sharedNamespaces are where OperatorHub's one-line install and OpenShift's console put every operator.
var sharedNamespaces = []string{"operators", "openshift-operators"}

func (e *exam) sharedNamespace(ctx context.Context) error {
	for _, d := range e.deployments {
		var all appsv1.DeploymentList
		if err := e.client.List(ctx, &all, client.InNamespace(d.Namespace)); err != nil {
			return err
		}
		var others []string
		for _, other := range all.Items {
			if other.Name != d.Name {
				others = append(others, "Deployment "+other.Name)
			}
		}
		with := several(others)
		if with == "" && slices.Contains(sharedNamespaces, d.Namespace) {
			with = "any operator that is installed later"
		}
		if with != "" {
			e.report(report.Warning, fmt.Sprintf("namespace %s is shared with %s: Lictor can read every Secret there, and others may be able to read its Consul token", d.Namespace, with),
				"copy its Secrets to a namespace of its own, such as "+names.SuggestedNamespace+", uninstall it and install it there; objects and the mesh are kept")
		}
	}
	return nil
}
