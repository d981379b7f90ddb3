package v1beta1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// ShareWith is a shared object's consent to contributions. It needs at least one of its fields.
type ShareWith struct {
	// namespaceSelector selects the Kubernetes namespaces that may contribute without the limits of a grant. The empty
	// selector {} selects all.
	NamespaceSelector *metav1.LabelSelector `json:"namespaceSelector,omitempty"`
	// grants lets namespaces contribute within limits. Each contributed source or service must fit one of the grants.
	// +listType=atomic
	Grants []Grant `json:"grants,omitzero"`
}

// Grant limits what some namespaces contribute. A name in it may be a pattern with one "*".
type Grant struct {
	// namespaceSelector selects the Kubernetes namespaces that get this grant.
	// +required
	NamespaceSelector *metav1.LabelSelector `json:"namespaceSelector,omitempty"`
	// sources lists the callers that the namespaces may add to intentions, as names or as patterns with one "*". Write a
	// caller in a peer as "web peer=east". A grant on a ServiceIntentions requires it.
	Sources []string `json:"sources,omitempty"`
	// permissions lists the HTTP requests that a contributed source may be allowed. With it, a source cannot be allowed
	// whole connections. Without it, a source may be allowed anything.
	Permissions []Permission `json:"permissions,omitempty"`
	// services lists the services that the namespaces may add to a gateway or an export, as names or as patterns with one
	// "*". Without it, they may add any service that is not another namespace's.
	Services []string `json:"services,omitempty"`
	// ports lists the ports of an ingress gateway's listeners that the namespaces may use. Without it, they may use all.
	Ports []int64 `json:"ports,omitempty"`
	// hosts lists the hosts that the namespaces may claim on an ingress gateway's listener. Without it, they may claim
	// none.
	Hosts []string `json:"hosts,omitempty"`
	// certificates lists the files of a terminating gateway, or the SDS resources of an ingress gateway, that the
	// namespaces may name. Without it, they may name none.
	Certificates []string `json:"certificates,omitempty"`
	// consumers lists the peers, partitions and sameness groups that the namespaces may export to. Without it, they may
	// export to any.
	Consumers []ServiceConsumer `json:"consumers,omitempty"`
}

// ObjectRef names another object of the same kind.
type ObjectRef struct {
	// namespace is the Kubernetes namespace of the shared object. The default is this object's namespace.
	Namespace string `json:"namespace,omitempty"`
	// name is the metadata.name of the shared object.
	// +required
	Name string `json:"name"`
}

// Sharing lets several namespaces make up one entry.
type Sharing struct {
	// shareWith makes this a shared object: objects of the same kind in other namespaces may add sources to its
	// intentions, or services to its gateway or export. It needs namespaceSelector, grants or both.
	ShareWith *ShareWith `json:"shareWith,omitempty"`
	// contributeTo makes this object a contribution to the shared object that it names. Its sources or services are added
	// to that object's entry, once that object's shareWith admits them. Both objects must declare the same entry, and a
	// contribution cannot add "*".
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
	// namespace is the Kubernetes namespace of the contribution.
	Namespace string `json:"namespace"`
	// name is the metadata.name of the contribution.
	Name string `json:"name"`
	// inForce is true if Consul holds at least one item of the contribution.
	InForce bool `json:"inForce"`
	// admittedBy names the parts of shareWith that admit the contribution.
	AdmittedBy string `json:"admittedBy,omitempty"`
	// grant is set if nothing admits the contribution. It holds a grant that would, as JSON that you can add to
	// shareWith.grants.
	Grant string `json:"grant,omitempty"`
	// message says why Consul does not hold all that the contribution declares.
	Message string `json:"message,omitempty"`
}
