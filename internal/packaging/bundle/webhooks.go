package bundle

import (
	"encoding/json"
	"fmt"

	olm "github.com/operator-framework/api/pkg/operators/v1alpha1"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/packaging"
	"lictor.dev/lictor/webhooks"
)

func webhookDefinitions(o packaging.Options, crds []*apiextensionsv1.CustomResourceDefinition) []olm.WebhookDescription {
	define := func(kind olm.WebhookAdmissionType, name, path string) olm.WebhookDescription {
		return olm.WebhookDescription{
			Type:           kind,
			GenerateName:   name,
			DeploymentName: names.Operator,
			// Despite its name, this is the Service's port.
			ContainerPort:           webhooks.ServicePort,
			TargetPort:              new(intstr.FromInt32(o.WebhookPort)),
			WebhookPath:             &path,
			SideEffects:             new(admissionv1.SideEffectClassNone),
			AdmissionReviewVersions: webhooks.ReviewVersions(),
		}
	}
	var definitions []olm.WebhookDescription
	for _, hook := range webhooks.Hooks() {
		definition := define(olm.ValidatingAdmissionWebhook, hook.Name, hook.Path)
		definition.SideEffects = new(hook.SideEffects())
		if hook.Mutating {
			definition.Type = olm.MutatingAdmissionWebhook
		}
		definition.Rules = hook.Rules()
		definition.FailurePolicy = new(hook.FailurePolicy(o.FailurePolicy))
		definition.MatchPolicy = new(admissionv1.Equivalent)
		definition.TimeoutSeconds = new(int32(webhooks.TimeoutSeconds))
		definitions = append(definitions, definition)
	}
	conversion := define(olm.ConversionWebhook, "convert.lictor.dev", webhooks.ConvertPath)
	for _, crd := range crds {
		if len(crd.Spec.Versions) > 1 {
			conversion.ConversionCRDs = append(conversion.ConversionCRDs, crd.Name)
		}
	}
	return append(definitions, conversion)
}

// shippedConversion is what a CRD holds from when OLM writes it until its namespace and CA are filled in.
// It cannot be reached, so a request that needs conversion fails. With no stanza, that request would
// succeed and the API server would prune the object's spec.
func shippedConversion() *apiextensionsv1.CustomResourceConversion {
	return webhooks.Endpoint{Namespace: "placeholder", Service: packaging.ServiceName, Port: webhooks.ServicePort}.Conversion()
}

// ContractAnnotation holds a CSV's Contract.
const ContractAnnotation = "lictor.dev/webhook-contract"

// Contract records what a release's webhook definitions cannot show, so that the next can be checked against it.
type Contract struct {
	// Paths and ReviewVersions are all that the release answers, registered or not.
	Paths          []string `json:"paths"`
	ReviewVersions []string `json:"reviewVersions"`
	// RuntimePaths are those that the operator registers itself, in any of the review versions.
	RuntimePaths []string `json:"runtimePaths"`
}

func currentContract() Contract {
	return Contract{
		Paths:          webhooks.Paths(),
		ReviewVersions: webhooks.ReviewVersions(),
		RuntimePaths:   []string{webhooks.DeletePath, webhooks.EvictPath, webhooks.LabelPath},
	}
}

// Contract returns the bundle's webhook contract.
func (b *Bundle) Contract() (Contract, error) {
	var contract Contract
	if err := json.Unmarshal([]byte(b.CSV.Annotations[ContractAnnotation]), &contract); err != nil {
		return contract, fmt.Errorf("%s: annotation %s: %w", b.CSV.Name, ContractAnnotation, err)
	}
	return contract, nil
}
