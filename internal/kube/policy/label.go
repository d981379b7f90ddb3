package policy

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"lictor.dev/lictor/webhooks"
)

// ValidateLabel checks the value of the protection label, if an object's labels have it.
func ValidateLabel(labels map[string]string) field.ErrorList {
	value, labelled := labels[webhooks.ProtectionLabel]
	if !labelled || slices.Contains(webhooks.ProtectionValues(), value) {
		return nil
	}
	path := field.NewPath("metadata", "labels").Key(webhooks.ProtectionLabel)
	return field.ErrorList{field.NotSupported(path, value, webhooks.ProtectionValues())}
}
