package v1beta1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// ShareWith is an owner's consent to contributions. It needs at least one of its fields.
type ShareWith struct {
	// namespaceSelector selects the Kubernetes namespaces that may contribute anything. {} selects all.
	NamespaceSelector *metav1.LabelSelector `json:"namespaceSelector,omitempty"`
	// grants let namespaces contribute within bounds. Each source or service must fit one grant.
	// +listType=atomic
	Grants []Grant `json:"grants,omitzero"`
}

// Grant bounds what some namespaces contribute. A name in it may be a pattern with one "*".
type Grant struct {
	// namespaceSelector selects the Kubernetes namespaces that get this grant.
	// +required
	NamespaceSelector *metav1.LabelSelector `json:"namespaceSelector,omitempty"`
	// sources are the callers that they may add to intentions. One in a peer is written "web peer=east".
	Sources []string `json:"sources,omitempty"`
	// permissions are the most that such a source may be allowed, by default everything. With them, a source
	// cannot be allowed whole connections.
	Permissions []Permission `json:"permissions,omitempty"`
	// services are those that they may add to a gateway or export, by default any of their own.
	Services []string `json:"services,omitempty"`
	// ports are the listeners of an ingress gateway that they may use, by default all.
	Ports []int64 `json:"ports,omitempty"`
	// hosts are those that they may claim on a listener, by default none.
	Hosts []string `json:"hosts,omitempty"`
	// certificates are a terminating gateway's files, or an ingress gateway's SDS resources, that they may name,
	// by default none.
	Certificates []string `json:"certificates,omitempty"`
	// consumers are those that they may export to, by default any.
	Consumers []ServiceConsumer `json:"consumers,omitempty"`
}

// ObjectRef names another object of the same kind.
type ObjectRef struct {
	// namespace is the object's Kubernetes namespace, by default this one's.
	Namespace string `json:"namespace,omitempty"`
	// name is the object's metadata.name.
	// +required
	Name string `json:"name"`
}

// Sharing lets several namespaces make up one entry.
type Sharing struct {
	// shareWith lets objects of this kind in other namespaces add services to this entry.
	ShareWith *ShareWith `json:"shareWith,omitempty"`
	// contributeTo adds this object's services to another object's entry, once that one shares with this namespace.
	// Both must name the same entry.
	ContributeTo *ObjectRef `json:"contributeTo,omitempty"`
}

// SharingOf returns an object's shareWith and contributeTo, and whether its kind has them.
func SharingOf(object ConfigEntry) (Sharing, bool) {
	switch object := object.(type) {
	case *ServiceIntentions:
		return Sharing{object.Spec.ShareWith, object.Spec.ContributeTo}, true
	case *IngressGateway:
		return object.Spec.Sharing, true
	case *TerminatingGateway:
		return object.Spec.Sharing, true
	case *ExportedServices:
		return object.Spec.Sharing, true
	}
	return Sharing{}, false
}

// ContributionStatus is an object that contributes to this one's entry, or asks to.
type ContributionStatus struct {
	// namespace is that object's.
	Namespace string `json:"namespace"`
	// name is that object's.
	Name string `json:"name"`
	// inForce is true if Consul holds something on its account.
	InForce bool `json:"inForce"`
	// admittedBy names the parts of shareWith that admit it.
	AdmittedBy string `json:"admittedBy,omitempty"`
	// grant, where none admits it, is one that would, as JSON to add to shareWith.grants.
	Grant string `json:"grant,omitempty"`
	// message says why Consul does not hold all that it declares.
	Message string `json:"message,omitempty"`
}
