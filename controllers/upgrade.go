package controllers

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	operatorsv2 "github.com/operator-framework/api/pkg/operators/v2"
	"github.com/operator-framework/operator-lib/conditions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"lictor.dev/lictor/internal/kube/migration"
)

const (
	// A stored version changes with a release, and so with a new leader, which looks at once.
	// The slow look is for CRDs that are applied by hand.
	upgradeLookInterval  = time.Minute
	upgradeRetryInterval = 5 * time.Second
)

// SetupUpgrade makes the leader migrate stored objects, and tell OLM whether the next release may be installed.
func SetupUpgrade(mgr manager.Manager) error {
	scheme := runtime.NewScheme()
	if err := errors.Join(apiextensionsv1.AddToScheme(scheme), operatorsv2.AddToScheme(scheme)); err != nil {
		return err
	}
	// Uncached: OLM lets the operator get its OperatorCondition, but not list or watch it.
	direct, err := client.New(mgr.GetConfig(), client.Options{Scheme: scheme, HTTPClient: mgr.GetHTTPClient(), Mapper: mgr.GetRESTMapper()})
	if err != nil {
		return err
	}
	u := &upgrader{client: direct, cached: mgr.GetClient()}
	// Only OLM v0 sets this variable, and only it has OperatorConditions.
	if os.Getenv("OPERATOR_CONDITION_NAME") != "" {
		factory := conditions.InClusterFactory{Client: direct}
		if u.upgradeable, err = factory.NewCondition(operatorsv2.ConditionType(operatorsv2.Upgradeable)); err != nil {
			return fmt.Errorf("finding the OperatorCondition: %w", err)
		}
	}
	return mgr.Add(manager.RunnableFunc(u.run))
}

type upgrader struct {
	// client reads from the API server, and cached from the manager's cache.
	client, cached client.Client
	// upgradeable is nil where there is no OperatorCondition.
	upgradeable conditions.Condition
	// failing keeps a failure's message in the condition while the migration is tried again.
	failing bool
}

func (u *upgrader) run(ctx context.Context) error {
	logger := log.Log.WithName("migration")
	ctx = log.IntoContext(ctx, logger)
	for {
		wait := upgradeLookInterval
		err := errors.Join(u.look(ctx), migration.ConvertApplied(ctx, u.cached))
		if err != nil && ctx.Err() == nil {
			logger.Error(err, "Cannot yet finish migrating stored objects and reporting it")
			wait = upgradeRetryInterval
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(wait):
		}
	}
}

func (u *upgrader) look(ctx context.Context) error {
	pending, err := migration.Pending(ctx, u.client)
	if err != nil {
		return err
	}
	if len(pending) > 0 {
		// A condition that cannot be set is no reason to put off the migration.
		var unreported error
		if !u.failing {
			unreported = u.report(ctx, metav1.ConditionFalse, "Migrating", "Objects stored in an older API version are being rewritten.")
		}
		if err := migration.Migrate(ctx, u.client, pending); err != nil {
			u.failing = true
			return errors.Join(err, unreported, u.report(ctx, metav1.ConditionFalse, "MigrationIncomplete", fmt.Sprintf("%.2000s", err)))
		}
	}
	u.failing = false
	return u.report(ctx, metav1.ConditionTrue, "Migrated", "No stored object waits to be rewritten.")
}

func (u *upgrader) report(ctx context.Context, status metav1.ConditionStatus, reason, message string) error {
	if u.upgradeable == nil {
		return nil
	}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		return u.upgradeable.Set(ctx, status, conditions.WithReason(reason), conditions.WithMessage(message))
	})
}
