package rules

import (
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
)

// This file is about what manifests and scripts bring along from consul-k8s.

// outdated checks the old spelling of a field, where it is used.
func outdated[T comparable](c *checker, parent *field.Path, oldName, name string, old, current *T) {
	if old != nil {
		c.warn(parent.Child(oldName), "is outdated: write %s", name)
		c.forbid(parent.Child(oldName), current != nil && *current != *old, "is another spelling of "+name+", which says otherwise: keep one")
	}
}

// ForeignFinalizers returns the finalizers that neither Lictor nor Kubernetes will remove.
func ForeignFinalizers(object metav1.Object) []string {
	return slices.DeleteFunc(slices.Clone(object.GetFinalizers()), func(name string) bool {
		return name == v1beta1.Finalizer || name == metav1.FinalizerDeleteDependents || name == metav1.FinalizerOrphanDependents
	})
}

// Finalizers warns of each foreign finalizer, but for those that the object had before.
func Finalizers(object metav1.Object, before []string) (warnings []Warning) {
	for _, name := range ForeignFinalizers(object) {
		message := name + " is not Lictor's: deleting this object will hang unless some controller removes it"
		if name == v1beta1.ConsulK8sFinalizer {
			message = name + " is consul-k8s's, which never removes it from Lictor's objects: take it out, or deleting this object will hang"
		}
		if !slices.Contains(before, name) {
			warnings = append(warnings, Warning{"metadata.finalizers", message})
		}
	}
	return warnings
}

// deployment checks a terminating gateway's, of which only two keys count.
func (c *checker) deployment(at *field.Path, deployment *runtime.RawExtension) {
	fields, idle := c.freeForm(at, deployment), false
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		if key != "gatewayName" && key != "consulNamespace" {
			// consul-k8s stores empty objects that nobody wrote.
			object, isObject := fields[key].(map[string]jsonTree)
			idle = idle || !isObject || len(object) > 0
		} else if _, isText := fields[key].(string); !isText && fields[key] != nil {
			c.add(field.TypeInvalid(at.Child(key), field.OmitValueType{}, "must be a string"))
		}
	}
	if idle {
		c.warn(at, "has no effect but for gatewayName and consulNamespace, since Lictor runs no gateways")
	}
}

// gatewayName warns where a deployment names another entry than the object has.
func (c *checker) gatewayName(paths Paths, object v1beta1.ConfigEntry) {
	if name := entry.DeploymentOf(object).GatewayName; name != "" && name != c.name {
		c.warn(paths.Entry.Child("deployment", "gatewayName"), "has no effect, since the entry is already named %q: to rename it, set spec.name in v1beta1", c.name)
	}
}
