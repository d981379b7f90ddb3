package webhooks

import "lictor.dev/lictor/internal/mesh/kinds"

// The ValidatingAdmissionPolicies that belong to no protected resource.
const (
	// ACLDeletionPolicy checks the right to delete ACL objects. Its binding has the same name.
	ACLDeletionPolicy = "lictor-acl-deletion"
	// ConversionPolicy refuses writes in v1alpha1 while conversion is off. It lasts as long as the CRDs do.
	ConversionPolicy = "lictor-conversion"
)

// AdmissionPolicies names every policy that is removed at an uninstall. Each has a binding of the same name.
func AdmissionPolicies() []string {
	all := []string{ACLDeletionPolicy}
	for _, resource := range ProtectedResources() {
		if name := resource.AdmissionPolicy(); name != "" {
			all = append(all, name)
		}
	}
	return all
}

// ConversionBinding names the binding of ConversionPolicy for one kind.
func ConversionBinding(kind *kinds.Kind) string { return ConversionPolicy + "-" + kind.Plural }

// ConversionGuard names ConversionPolicy and each of its bindings.
func ConversionGuard() []string {
	all := []string{ConversionPolicy}
	for _, kind := range kinds.WithV1alpha1() {
		all = append(all, ConversionBinding(kind))
	}
	return all
}
