package main

import (
	"context"
	"crypto/tls"
	"math"
	"sync/atomic"
	"time"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	ctrlconfig "sigs.k8s.io/controller-runtime/pkg/config"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"lictor.dev/lictor/apis/v1alpha1"
	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/controllers"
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
		metrics.FilterProvider = metricsFilter
		metrics.TLSOpts = []func(*tls.Config){func(c *tls.Config) { c.NextProtos = []string{"http/1.1"} }}
	}
	return ctrl.NewManager(config, ctrl.Options{
		Scheme:           types,
		Metrics:          metrics,
		PprofBindAddress: o.pprofAddress,
		Cache:            controllers.CacheOptions(o.namespace),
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

// start runs the manager until ctx ends. One that is still waiting for its caches never returns,
// so it is abandoned: it holds no lease and has started no controller.
func start(ctx context.Context, mgr ctrl.Manager) error {
	var filled afterCaches
	if err := mgr.Add(&filled); err != nil {
		return err
	}
	stopped := make(chan error, 1)
	go func() { stopped <- mgr.Start(ctx) }()
	select {
	case err := <-stopped:
		return err
	case <-ctx.Done():
		if !filled.Load() {
			return nil
		}
		return <-stopped
	}
}

// afterCaches turns true when the manager has filled its caches.
type afterCaches struct{ atomic.Bool }

func (a *afterCaches) Start(context.Context) error {
	a.Store(true)
	return nil
}

func (*afterCaches) NeedLeaderElection() bool { return false }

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
