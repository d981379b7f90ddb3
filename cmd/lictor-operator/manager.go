package main

import (
	"context"
	"crypto/tls"
	"fmt"
	"math"
	"slices"
	"time"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	ctrlconfig "sigs.k8s.io/controller-runtime/pkg/config"
	"sigs.k8s.io/controller-runtime/pkg/metrics/filters"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"lictor.dev/lictor/apis/v1alpha1"
	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/controllers"
	"lictor.dev/lictor/internal/kinds"
)

const leaseName = "lictor-operator"

// newManager returns a manager whose cache stays current until serving ends, even after the manager has stopped.
func newManager(serving context.Context, config *rest.Config, o *options) (ctrl.Manager, error) {
	types := runtime.NewScheme()
	builder := runtime.NewSchemeBuilder(scheme.AddToScheme, apiextensionsv1.AddToScheme, v1alpha1.AddToScheme, v1beta1.AddToScheme)
	if err := builder.AddToScheme(types); err != nil {
		return nil, err
	}
	metrics := metricsserver.Options{BindAddress: o.metricsAddress}
	if o.metricsSecure {
		metrics.SecureServing = true
		metrics.FilterProvider = filters.WithAuthenticationAndAuthorization
		metrics.TLSOpts = []func(*tls.Config){func(c *tls.Config) { c.NextProtos = []string{"http/1.1"} }}
	}
	return ctrl.NewManager(config, ctrl.Options{
		Scheme:  types,
		Metrics: metrics,
		Cache:   controllers.CacheOptions(o.namespace),
		NewCache: func(config *rest.Config, options cache.Options) (cache.Cache, error) {
			inner, err := cache.New(config, options)
			return lingeringCache{inner, serving}, err
		},
		// Giving up would restart the pod, and with it the conversion that the caches may be waiting for.
		Controller:                    ctrlconfig.Controller{CacheSyncTimeout: math.MaxInt64},
		LeaderElection:                o.leaderElect,
		LeaderElectionID:              leaseName,
		LeaderElectionNamespace:       o.namespace,
		LeaderElectionReleaseOnCancel: true,
		// A successor looks for the released lease this often.
		RetryPeriod:             new(time.Second),
		GracefulShutdownTimeout: new(15 * time.Second),
	})
}

// lingeringCache outlives the manager, so that the lease is released at once
// while the webhook requests that still arrive are judged on current data.
type lingeringCache struct {
	cache.Cache
	serving context.Context
}

func (c lingeringCache) Start(ctx context.Context) error {
	failed := make(chan error, 1)
	go func() { failed <- c.Cache.Start(c.serving) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
		return nil
	}
}

// awaitCRDs returns once the API server is up and serves every Lictor kind, or ctx ends.
func awaitCRDs(ctx context.Context, config *rest.Config) error {
	config = rest.CopyConfig(config)
	config.Timeout = 5 * time.Second
	client, err := discovery.NewDiscoveryClientForConfig(config)
	if err != nil {
		return err
	}
	var reported string
	return wait.PollUntilContextCancel(ctx, 250*time.Millisecond, true, func(context.Context) (bool, error) {
		err := servesCRDs(client)
		if err != nil && err.Error() != reported {
			reported = err.Error()
			ctrl.Log.Info("Waiting for the API server to serve Lictor's CRDs", "reason", reported)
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
			return fmt.Errorf("%s is not served", resource.CRDName())
		}
	}
	return nil
}
