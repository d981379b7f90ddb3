package policy

import (
	"fmt"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1alpha1"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/webhooks"
)

// ConversionGuard returns the policy that refuses a write in v1alpha1 while the kind's conversion is off. The API
// server would store such an object unconverted, without its entry. The policy's parameter is the kind's CRD.
func ConversionGuard() admissionv1.ValidatingAdmissionPolicySpec {
	converts := fmt.Sprintf("params.spec.conversion.strategy == %q", apiextensionsv1.WebhookConverter)
	needsNoConversion := "params.spec.versions.exists(version, version.storage && version.name == request.resource.version)"
	return admissionv1.ValidatingAdmissionPolicySpec{
		// With Fail, a policy that cannot be evaluated refuses with 422, at which kubectl apply --force deletes the object.
		FailurePolicy:    new(admissionv1.Ignore),
		ParamKind:        &admissionv1.ParamKind{APIVersion: apiextensionsv1.SchemeGroupVersion.String(), Kind: "CustomResourceDefinition"},
		MatchConstraints: v1alpha1Writes(kinds.WithV1alpha1()...),
		Validations: []admissionv1.Validation{{
			Expression: converts + " || " + needsNoConversion,
			Message: "conversion is off for this kind, as it is after Lictor is uninstalled, so a write in v1alpha1 would lose the object's fields. " +
				"Write it as lictor.dev/v1beta1, or install Lictor again",
			Reason: new(metav1.StatusReasonForbidden),
		}},
	}
}

// ConversionGuardBinding returns the binding that puts ConversionGuard in force for one kind.
func ConversionGuardBinding(kind *kinds.Kind) admissionv1.ValidatingAdmissionPolicyBindingSpec {
	binding := Binding(webhooks.ConversionPolicy)
	binding.MatchResources = v1alpha1Writes(kind)
	binding.ParamRef = &admissionv1.ParamRef{Name: kind.CRDName(), ParameterNotFoundAction: new(admissionv1.AllowAction)}
	return binding
}

// v1alpha1Writes includes writes of the status, which store the whole object too.
func v1alpha1Writes(of ...*kinds.Kind) *admissionv1.MatchResources {
	var resources []string
	for _, kind := range of {
		resources = append(resources, kind.Plural, kind.Plural+"/status")
	}
	return matchOwnKinds(admissionv1.Exact, v1alpha1.GroupVersion.Version, resources, admissionv1.Create, admissionv1.Update)
}
