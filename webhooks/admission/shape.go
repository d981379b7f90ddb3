package admission

import (
	admissionv1 "k8s.io/api/admission/v1"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/crdschema"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/rules"
)

// checkShape makes the API server's own checks a moment before it does, since only mutating webhooks run earlier.
// The API server would answer with 422, on which kubectl apply --force and Flux delete the object. It would also stop
// at a required field that is missing, and not say which unknown one was meant for it.
func checkShape(request admission.Request, metadata *metav1.PartialObjectMetadata) (field.ErrorList, error) {
	errs, err := schemaErrors(request)
	if err != nil {
		return nil, err
	}
	if len(errs) > 0 {
		errs = append(unknownFields(request), errs...)
	}
	if request.Operation == admissionv1.Update {
		namespaced := metadata.Namespace != ""
		errs = append(errs, apivalidation.ValidateObjectMetaAccessor(metadata, namespaced, apivalidation.NameIsDNSSubdomain, field.NewPath("metadata"))...)
	}
	return errs, nil
}

// schemaErrors leaves out those that the stored object has too, as the API server does.
func schemaErrors(request admission.Request) (field.ErrorList, error) {
	if !specChanged(request) {
		return nil, nil
	}
	errs, err := crdschema.Check(request.Resource.Resource, request.Kind.Version, request.Object.Raw)
	if err != nil || len(errs) == 0 || request.Operation == admissionv1.Create {
		return errs, err
	}
	stored, err := crdschema.Check(request.Resource.Resource, request.Kind.Version, request.OldObject.Raw)
	return newErrors(errs, stored), err
}

// unknownFields finds none in an object that has a value of the wrong type.
func unknownFields(request admission.Request) field.ErrorList {
	var (
		cluster v1beta1.ConsulCluster
		fleet   v1beta1.Fleet
		app     v1beta1.Application
		policy  v1beta1.WebhookPolicy
	)
	// An error leaves Unknown empty, and the schema's errors say what is wrong.
	switch raw := request.Object.Raw; request.Kind.Kind {
	case kinds.ConsulCluster.Name:
		_ = decode(raw, &cluster)
		return rules.Unknown(&cluster, cluster.Unknown)
	case kinds.Fleet.Name:
		_ = decode(raw, &fleet)
		return rules.Unknown(&fleet, fleet.Unknown)
	case kinds.Application.Name:
		_ = decode(raw, &app)
		return rules.Unknown(&app, app.Unknown)
	case kinds.WebhookPolicy.Name:
		_ = decode(raw, &policy)
		return rules.Unknown(&policy, policy.Unknown)
	}
	object, err := readEntry(kinds.ByName(request.Kind.Kind), request.Kind.Version, request.Object.Raw)
	if err != nil {
		return nil
	}
	return rules.UnknownIn(object, rules.PathsIn(request.Kind.Version))
}
