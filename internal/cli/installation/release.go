package installation

import (
	"cmp"
	"context"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/webhooks"
)

// Release is what is known of the installed operator. One that runs outside the cluster has only a version.
type Release struct {
	Version   string `json:"version,omitempty"`
	Image     string `json:"image,omitempty"`
	Namespace string `json:"namespace,omitempty"`
}

// Installed returns the operator's release, or nil. The leader's own word counts before that of its packaging,
// whose image may have been overridden.
func Installed(ctx context.Context, c client.Reader) (*Release, error) {
	configurations, err := Configurations(ctx, c)
	if err != nil {
		return nil, err
	}
	deployments, err := Deployments(ctx, c)
	if err != nil || len(configurations)+len(deployments) == 0 {
		return nil, err
	}
	release := &Release{}
	for _, configuration := range configurations {
		if configuration.Name == webhooks.ProtectionConfiguration {
			release.Version = configuration.Labels[names.VersionLabel]
		}
	}
	for _, d := range deployments {
		release.Version = cmp.Or(release.Version, d.Labels[names.VersionLabel], OLMVersion(&d))
		release.Image, release.Namespace = d.Spec.Template.Spec.Containers[0].Image, d.Namespace
	}
	return release, nil
}

// OLMVersion returns the version of the ClusterServiceVersion that made a Deployment, or nothing if OLM did not.
func OLMVersion(d *appsv1.Deployment) string {
	_, version, _ := strings.Cut(d.Labels["olm.owner"], names.Product+".v")
	return version
}
