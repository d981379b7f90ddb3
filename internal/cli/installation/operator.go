package installation

import (
	"context"
	"errors"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/internal/kube/names"
)

// Deployments returns the operator's Deployments, of which a sound cluster has one.
func Deployments(ctx context.Context, c client.Reader) ([]appsv1.Deployment, error) {
	var list appsv1.DeploymentList
	if err := c.List(ctx, &list, client.MatchingFields{"metadata.name": names.Operator}); err != nil {
		return nil, fmt.Errorf("looking for the Deployment %s: %w", names.Operator, err)
	}
	ours := labels.SelectorFromSet(names.Labels())
	return slices.DeleteFunc(list.Items, func(d appsv1.Deployment) bool { return !ours.Matches(labels.Set(d.Spec.Template.Labels)) }), nil
}

// Namespace returns the operator's: that of its Deployment, or the suggested one if there is none.
func Namespace(ctx context.Context, c client.Reader) (string, error) {
	deployments, err := Deployments(ctx, c)
	switch {
	case err != nil:
		return "", err
	case len(deployments) > 1:
		return "", errors.New("the operator is in several namespaces")
	case len(deployments) == 1:
		return deployments[0].Namespace, nil
	}
	return names.SuggestedNamespace, nil
}
