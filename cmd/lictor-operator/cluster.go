package main

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/dynamic"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// applyClusterCommand serves the chart, which cannot create an object whose CRD and webhook it is still installing.
func applyClusterCommand(o *options) *cobra.Command {
	return &cobra.Command{
		Use:   "apply-cluster JSON",
		Short: "Apply a ConsulCluster as soon as the operator admits it",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			cluster := &unstructured.Unstructured{}
			if err := cluster.UnmarshalJSON([]byte(args[0])); err != nil {
				return fmt.Errorf("reading the ConsulCluster: %w", err)
			}
			config, err := o.connect()
			if err != nil {
				return err
			}
			client, err := dynamic.NewForConfig(config)
			if err != nil {
				return err
			}
			clusters := client.Resource(v1beta1.GroupVersion.WithResource(kinds.ConsulCluster.Plural))
			return wait.PollUntilContextCancel(cmd.Context(), time.Second, true, func(ctx context.Context) (bool, error) {
				_, err := clusters.Apply(ctx, cluster.GetName(), cluster, metav1.ApplyOptions{FieldManager: "lictor-chart", Force: true})
				if err == nil || apierrors.IsInvalid(err) || apierrors.IsBadRequest(err) {
					return true, err
				}
				slog.Info("Waiting to apply the ConsulCluster", "reason", err)
				return false, nil
			})
		},
	}
}
