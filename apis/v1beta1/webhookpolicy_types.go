package v1beta1

import (
	admissionv1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Objects here are nullable because server-side apply leaves null where it removes an object's last field.

// WebhookPolicy sets how the deletion protection webhooks are registered. It is named "default".
// Without one, the installation's defaults apply.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:scope=Cluster,categories=lictor-all
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name=Ready,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name=Reason,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name=Pods,type=string,JSONPath=`.status.resources.pods.failurePolicy`
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:validation:XValidation:rule="self.metadata.name == 'default'",message="metadata.name must be default"
type WebhookPolicy struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// spec holds the settings that differ from the installation's defaults.
	// +optional
	// +nullable
	Spec WebhookPolicySpec `json:"spec"`
	// status shows the settings in effect.
	// +optional
	// +kubebuilder:default={observedGeneration:-1}
	Status WebhookPolicyStatus `json:"status,omitzero"`
	// Unknown lists the fields that the object was read with, and that this type lacks.
	Unknown UnknownFields `json:"-"`
}

// WebhookPolicySpec overrides the installation's defaults, field by field.
type WebhookPolicySpec struct {
	// defaults applies to every protected resource.
	// +optional
	// +nullable
	Defaults WebhookSettings `json:"defaults,omitzero"`
	// resources overrides defaults for one resource. A key is namespaces, customresourcedefinitions,
	// deployments, replicasets, statefulsets, pods, pods/eviction or the plural of a Lictor kind.
	// +optional
	// +nullable
	Resources map[string]WebhookSettings `json:"resources,omitempty"`
}

// WebhookSettings say how the webhooks on one resource are registered. An unset field is inherited.
type WebhookSettings struct {
	// enabled registers the webhooks. All start enabled but pods/eviction, which only its own key enables.
	// +optional
	Enabled *bool `json:"enabled,omitempty"`
	// enforcement AdmissionPolicy adds a ValidatingAdmissionPolicy, which refuses whatever the object alone decides,
	// even while no operator runs. Webhook leaves it out. It starts as AdmissionPolicy, and does not apply to pods/eviction.
	// +optional
	Enforcement Enforcement `json:"enforcement,omitempty"`
	// failurePolicy decides a request while the operator cannot be reached.
	// It starts as Ignore for Kubernetes' kinds and Fail for Lictor's.
	// +kubebuilder:validation:Enum=Ignore;Fail
	// +optional
	FailurePolicy *admissionv1.FailurePolicyType `json:"failurePolicy,omitempty"`
	// timeoutSeconds is how long the API server waits for the operator. It starts as 3.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=30
	// +optional
	TimeoutSeconds *int32 `json:"timeoutSeconds,omitempty"`
	// admissionReviewVersions lists the review versions that the API server may send, preferred first.
	// +kubebuilder:validation:items:Enum=v1;v1beta1
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=2
	// +listType=atomic
	// +optional
	AdmissionReviewVersions []string `json:"admissionReviewVersions,omitempty"`
	// namespaceSelector narrows protection to some namespaces. For Kubernetes' kinds,
	// kube-system, kube-node-lease and the operator's namespace are always left out.
	// +optional
	// +nullable
	NamespaceSelector *metav1.LabelSelector `json:"namespaceSelector,omitempty"`
	// objectSelector narrows protection to some of the labelled objects. It does not apply to pods/eviction.
	// +optional
	// +nullable
	ObjectSelector *metav1.LabelSelector `json:"objectSelector,omitempty"`
	// matchConditions are CEL expressions that must all hold for a request to be sent to the operator.
	// An empty list clears inherited ones. In a deletion, object is null and oldObject is set.
	// +kubebuilder:validation:MaxItems=64
	// +listType=map
	// +listMapKey=name
	// +optional
	MatchConditions []admissionv1.MatchCondition `json:"matchConditions,omitzero"`
}

// Enforcement says what refuses the deletion of a protected object.
// +kubebuilder:validation:Enum=Webhook;AdmissionPolicy
type Enforcement string

// The enforcements.
const (
	EnforceByWebhook         Enforcement = "Webhook"
	EnforceByAdmissionPolicy Enforcement = "AdmissionPolicy"
)

// WebhookPolicyStatus shows what the API server has been given. The reason of its Ready condition is Applied,
// Invalid, NotRegistered or WriteFailed.
type WebhookPolicyStatus struct {
	Observation `json:",inline"`
	// resources holds the settings in effect for every protected resource.
	// +optional
	Resources map[string]WebhookSettings `json:"resources,omitempty"`
}

// WebhookPolicyList is a list of WebhookPolicies.
//
// +kubebuilder:object:root=true
type WebhookPolicyList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []WebhookPolicy `json:"items"`
}

func init() { register(&WebhookPolicy{}, &WebhookPolicyList{}) }
