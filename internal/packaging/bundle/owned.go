package bundle

import (
	"slices"

	olm "github.com/operator-framework/api/pkg/operators/v1alpha1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// ownedCRDs describes every version of every CRD to consoles, from the schemas' own text.
func ownedCRDs(crds []*apiextensionsv1.CustomResourceDefinition) []olm.CRDDescription {
	descriptions := map[string]string{}
	for _, resource := range kinds.Resources() {
		descriptions[resource.Name] = resource.Description
	}
	var owned []olm.CRDDescription
	for _, crd := range crds {
		kind := crd.Spec.Names.Kind
		// Consoles offer the first entry of a kind, which should be the newest version.
		for _, version := range slices.Backward(crd.Spec.Versions) {
			schema := version.Schema.OpenAPIV3Schema
			owned = append(owned, olm.CRDDescription{
				Name:              crd.Name,
				Version:           version.Name,
				Kind:              kind,
				DisplayName:       title(kind),
				Description:       descriptions[kind],
				Resources:         related(kind),
				SpecDescriptors:   specDescriptors(kind, version.Name, schema.Properties["spec"]),
				StatusDescriptors: statusDescriptors(schema.Properties["status"]),
			})
		}
	}
	return owned
}

// related returns the Kubernetes kinds that an object makes or relies on, which is where to look when it is not Ready.
func related(name string) []olm.APIResourceReference {
	secret := olm.APIResourceReference{Kind: "Secret", Version: "v1"}
	cluster := olm.APIResourceReference{Name: kinds.ConsulCluster.CRDName(), Kind: kinds.ConsulCluster.Name, Version: v1beta1.GroupVersion.Version}
	switch name {
	case kinds.ConsulCluster.Name:
		return []olm.APIResourceReference{secret}
	case kinds.WebhookPolicy.Name:
		return []olm.APIResourceReference{
			{Kind: "ValidatingAdmissionPolicy", Version: "v1"},
			{Kind: "ValidatingWebhookConfiguration", Version: "v1"},
		}
	case kinds.Application.Name:
		var made []olm.APIResourceReference
		for _, kind := range kinds.All() {
			made = append(made, olm.APIResourceReference{Name: kind.CRDName(), Kind: kind.Name, Version: v1beta1.GroupVersion.Version})
		}
		return made
	case kinds.ACLToken.Name, kinds.ACLAuthMethod.Name, kinds.PeeringAcceptor.Name, kinds.PeeringDialer.Name:
		return []olm.APIResourceReference{cluster, secret}
	}
	return []olm.APIResourceReference{cluster}
}

// shownStatus has the fields of a status that are meant for people. The others are the operator's own records.
var shownStatus = []string{"conditions", "target", "lastSyncedTime", "datacenter", "version", "fleet", "members", "readyMembers", "progress"}

func statusDescriptors(status apiextensionsv1.JSONSchemaProps) []olm.StatusDescriptor {
	var found []olm.StatusDescriptor
	for _, name := range shownStatus {
		schema, exists := status.Properties[name]
		if !exists {
			continue
		}
		descriptor := olm.StatusDescriptor{Path: name, DisplayName: title(name), Description: oneLine(schema.Description)}
		if name == "conditions" {
			descriptor.XDescriptors = []string{"urn:alm:descriptor:io.kubernetes.conditions"}
		}
		found = append(found, descriptor)
	}
	return found
}
