package main

import (
	"context"
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// awaitCluster returns once the API server can answer all that setting up the manager asks of it, or ctx ends.
// CRDs and RBAC may be applied after the pod has started, and exiting would take conversion down.
func (op *operator) awaitCluster(ctx context.Context) error {
	config := rest.CopyConfig(op.config)
	config.Timeout = 5 * time.Second
	client, err := kubernetes.NewForConfig(config)
	if err != nil {
		return err
	}
	var reported string
	return wait.PollUntilContextCancel(ctx, 500*time.Millisecond, true, func(ctx context.Context) (bool, error) {
		err := servesCRDs(client.Discovery())
		if err == nil && op.ownerID == "" {
			_, err = client.CoreV1().Namespaces().Get(ctx, metav1.NamespaceSystem, metav1.GetOptions{})
		}
		if err != nil && err.Error() != reported {
			reported = err.Error()
			ctrl.Log.Info("Waiting for the cluster", "reason", reported)
		}
		return err == nil, nil
	})
}

func servesCRDs(client discovery.DiscoveryInterface) error {
	// The manager finds kinds through aggregated discovery, which can trail the per-group documents.
	_, lists, err := client.ServerGroupsAndResources()
	if err != nil && !discovery.IsGroupDiscoveryFailedError(err) {
		return err
	}
	var served []metav1.APIResource
	for _, list := range lists {
		if list.GroupVersion == v1beta1.GroupVersion.String() {
			served = list.APIResources
		}
	}
	for _, resource := range kinds.Resources() {
		if !slices.ContainsFunc(served, func(r metav1.APIResource) bool { return r.Name == resource.Plural }) {
			return fmt.Errorf("CRD %s is not served", resource.CRDName())
		}
	}
	return nil
}
