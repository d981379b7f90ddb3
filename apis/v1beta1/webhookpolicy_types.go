package v1beta1

import (
	admissionv1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Objects here are nullable because server-side apply leaves null where it removes an object's last field.

// WebhookPolicy changes the settings of deletion protection while Lictor runs. There is at most one, and it is named
// "default". Without it, the installation's defaults apply.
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
	// status shows the settings in effect. The reason of its Ready condition is Applied, Invalid, NotRegistered or
	// WriteFailed.
	// +optional
	// +kubebuilder:default={observedGeneration:-1}
	Status WebhookPolicyStatus `json:"status,omitzero"`
	// Unknown lists the fields that the object was read with, and that this type lacks.
	Unknown UnknownFields `json:"-"`
}

// WebhookPolicySpec overrides the installation's defaults, field by field.
type WebhookPolicySpec struct {
	// defaults holds settings for every protected resource. A field that it leaves out keeps the installation's default.
	// +optional
	// +nullable
	Defaults WebhookSettings `json:"defaults,omitzero"`
	// resources holds settings for single resources, which override defaults field by field. A key is namespaces,
	// customresourcedefinitions, deployments, replicasets, statefulsets, pods, pods/eviction or the plural of one of
	// Lictor's kinds.
	// +optional
	// +nullable
	Resources map[string]WebhookSettings `json:"resources,omitempty"`
}

// WebhookSettings say how the webhooks on one resource are registered. An unset field is inherited.
type WebhookSettings struct {
	// enabled turns deletion protection on for the resource. The default is true, except for pods/eviction, which only its
	// own key can turn on.
	// +optional
	Enabled *bool `json:"enabled,omitempty"`
	// enforcement says what refuses a deletion. With Webhook, only the operator does. With AdmissionPolicy, the API server
	// also refuses what it can decide from the object alone, even while the operator is down. The default is
	// AdmissionPolicy. It does not apply to pods/eviction.
	// +optional
	Enforcement Enforcement `json:"enforcement,omitempty"`
	// failurePolicy decides a request while the operator cannot be reached: Ignore allows it, and Fail refuses it. The
	// default is Ignore for Kubernetes' kinds, and Fail for Lictor's.
	// +kubebuilder:validation:Enum=Ignore;Fail
	// +optional
	FailurePolicy *admissionv1.FailurePolicyType `json:"failurePolicy,omitempty"`
	// timeoutSeconds is how long the API server waits for the operator, from 1 to 30. The default is 3.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=30
	// +optional
	TimeoutSeconds *int32 `json:"timeoutSeconds,omitempty"`
	// admissionReviewVersions lists the versions of AdmissionReview that the API server may send, the preferred one first.
	// The default is [v1, v1beta1].
	// +kubebuilder:validation:items:Enum=v1;v1beta1
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=2
	// +listType=atomic
	// +optional
	AdmissionReviewVersions []string `json:"admissionReviewVersions,omitempty"`
	// namespaceSelector narrows protection to the namespaces that it selects. For Kubernetes' kinds, nothing is ever
	// protected in kube-system, kube-node-lease or the operator's namespace.
	// +optional
	// +nullable
	NamespaceSelector *metav1.LabelSelector `json:"namespaceSelector,omitempty"`
	// objectSelector narrows protection to the objects that it selects, among those with the label
	// lictor.dev/delete-protection. It does not apply to pods/eviction.
	// +optional
	// +nullable
	ObjectSelector *metav1.LabelSelector `json:"objectSelector,omitempty"`
	// matchConditions lists CEL expressions that must all be true for protection to apply to a request. Each item has a
	// name and an expression. In a deletion, object is null, so use oldObject. An empty list clears the inherited
	// conditions.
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

// WebhookPolicyStatus shows the settings that the API server has been given.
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
