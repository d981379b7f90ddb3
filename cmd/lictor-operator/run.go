package main

import (
	"context"
	"fmt"
	"net"
	"strconv"

	"golang.org/x/sync/errgroup"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/controllers/webhookcerts"
	"lictor.dev/lictor/internal/kube/certs"
	"lictor.dev/lictor/internal/kube/conversion"
	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/kube/policy"
	"lictor.dev/lictor/webhooks/server"
)

// An operator is one running replica. Its webhook server starts first and stops last,
// and needs neither the API server nor the manager in order to convert.
type operator struct {
	*options
	config   *rest.Config
	defaults v1beta1.WebhookPolicySpec
	// webhooks is nil when they are turned off.
	webhooks *server.Server
}

func run(signalled context.Context, o *options) error {
	if err := o.validate(); err != nil {
		return err
	}
	op := operator{options: o}
	var err error
	if op.defaults, err = policy.Parse(o.policyDefaults); err != nil {
		return fmt.Errorf("%s: %w", o.origin("webhook-policy-defaults"), err)
	}
	if op.config, err = o.connect(); err != nil {
		return err
	}
	ctrl.Log.Info("Starting", "version", names.Version)

	// ctx ends at a signal or the first failure; serving ends when the last webhook request has been answered.
	group, ctx := errgroup.WithContext(signalled)
	serving, drained := context.WithCancel(context.WithoutCancel(ctx))
	defer drained()
	ready := func(context.Context) error { return nil }
	if o.enableWebhooks {
		if err := op.listen(ctx, group); err != nil {
			return err
		}
		ready = op.webhooks.Answers
	}
	group.Go(func() error {
		defer drained()
		if op.webhooks != nil {
			return op.webhooks.Run(ctx)
		}
		<-ctx.Done()
		return nil
	})
	group.Go(func() error { return serveProbes(serving, o.probeAddress, ready) })
	group.Go(func() error {
		if err := op.manage(ctx, serving); ctx.Err() == nil {
			return err
		}
		return nil
	})
	if err := group.Wait(); err != nil {
		ctrl.Log.Error(err, "Stopped")
		return errLogged
	}
	return nil
}

// listen binds the webhook server and starts keeping its certificate current.
func (op *operator) listen(ctx context.Context, group *errgroup.Group) error {
	var holder certs.Holder
	err := holder.LoadDir(op.certDir)
	if err != nil && op.certSecret == "" {
		return fmt.Errorf("%s: %w (or set --manage-certificates, or --enable-webhooks=false)", op.origin("webhook-cert-dir"), err)
	}
	op.webhooks, err = server.Listen(ctx, server.Options{
		Address:       net.JoinHostPort(op.webhookHost, strconv.Itoa(op.webhookPort)),
		Certificate:   holder.Certificate,
		Convert:       conversion.Convert,
		ShutdownDelay: op.shutdownDelay,
	})
	if err != nil {
		return err
	}
	go holder.FollowDir(ctx, op.certDir)
	group.Go(func() error {
		return webhookcerts.Run(ctx, op.config, webhookcerts.Options{
			Namespace: op.namespace, Secret: op.certSecret, Manage: op.manageCertificates, Validity: op.certificateValidity, Holder: &holder,
		})
	})
	return nil
}
