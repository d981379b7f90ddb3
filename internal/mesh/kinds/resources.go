package kinds

import (
	"slices"

	"lictor.dev/lictor/apis/v1alpha1"
	"lictor.dev/lictor/apis/v1beta1"
)

// Resource is one of Lictor's CustomResourceDefinitions, config entry or not.
type Resource struct {
	Name, Plural, Description string
	Namespaced                bool
	// Versions lists the served versions, the stored one last.
	Versions []string
}

// CRDName returns the name of the resource's CustomResourceDefinition.
func (r Resource) CRDName() string { return r.Plural + "." + v1beta1.GroupVersion.Group }

// The resources that are not config entries.
var (
	ConsulCluster = Resource{
		Name: "ConsulCluster", Plural: "consulclusters", Versions: storedOnly,
		Description: "Connects Lictor to one Consul cluster, and says who may write to it.",
	}
	Fleet = Resource{
		Name: "Fleet", Plural: "fleets", Versions: storedOnly,
		Description: "Groups Consul clusters, so that they can be targeted together.",
	}
	Application = Resource{
		Name: "Application", Plural: "applications", Versions: storedOnly, Namespaced: true,
		Description: "Rolls entries out in stages, with health checks and rollback.",
	}
	WebhookPolicy = Resource{
		Name: "WebhookPolicy", Plural: "webhookpolicies", Versions: storedOnly,
		Description: "Changes the settings of deletion protection.",
	}
)

// ACLRight is the subresource of ConsulClusters on which a user needs create to write ACLs, and delete to delete them.
const ACLRight = "acl"

// AdminRight is the subresource on which a user needs create to act as an admin, where adminNamespaces is unset.
const AdminRight = "admin"

var storedOnly = []string{v1beta1.GroupVersion.Version}

// Resources returns every resource that Lictor defines.
func Resources() []Resource {
	resources := []Resource{ConsulCluster, Fleet, Application, WebhookPolicy}
	for _, kind := range slices.Concat(ConfigEntries(), In(CatalogAPI), In(PeeringAPI), In(ACLAPI)) {
		resource := Resource{Name: kind.Name, Plural: kind.Plural, Description: kind.Description, Namespaced: true, Versions: storedOnly}
		if kind.HasV1alpha1() {
			resource.Versions = []string{v1alpha1.GroupVersion.Version, v1beta1.GroupVersion.Version}
		}
		resources = append(resources, resource)
	}
	return resources
}
