package webhookcerts

import (
	"context"

	"k8s.io/client-go/rest"

	"lictor.dev/lictor/internal/kube/crds"
)

// ReleaseCRDs turns conversion off, as OLM does after an uninstall, so that no CRD names a Service that is gone.
func ReleaseCRDs(ctx context.Context, config *rest.Config) error { return crds.Release(ctx, config) }
