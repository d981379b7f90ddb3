package conversion

import (
	"encoding/json"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"lictor.dev/lictor/apis/v1alpha1"
	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/rules"
)

// Read returns a config entry object of either version in its v1beta1 form.
func Read(kind *kinds.Kind, version string, raw []byte) (v1beta1.ConfigEntry, error) {
	if version != v1beta1.GroupVersion.Version {
		var err error
		if raw, err = Convert(raw, v1beta1.GroupVersion.String()); err != nil {
			return nil, err
		}
	}
	object := kind.New()
	if err := json.Unmarshal(raw, object); err != nil {
		return nil, fmt.Errorf("reading the object: %w", err)
	}
	return object, nil
}

// Check applies every rule that needs no cluster to a new object that was written in the version given.
func Check(object v1beta1.ConfigEntry, version string) rules.Findings {
	findings := CheckSpec(object, version)
	findings.Warnings = append(rules.Finalizers(object, nil), findings.Warnings...)
	return findings
}

// CheckSpec is Check without the warnings about finalizers.
func CheckSpec(object v1beta1.ConfigEntry, version string) rules.Findings {
	var errs field.ErrorList
	// Conversion leaves the annotation in place only if it could not read it.
	if value, left := object.GetAnnotations()[v1beta1.FieldsAnnotation]; left && version == v1alpha1.GroupVersion.Version {
		errs = CheckAnnotation(kinds.Of(object), value)
		delete(object.GetAnnotations(), v1beta1.FieldsAnnotation)
	}
	paths := rules.PathsIn(version)
	findings := rules.Entry(object, paths)
	findings.Errors = slices.Concat(errs, findings.Errors, rules.OrphanedContribution(object, paths))
	return findings
}
