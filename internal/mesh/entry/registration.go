package entry

import (
	"cmp"
	"strings"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// CatalogMetaPrefix begins the keys that Lictor adds to the metadata of instances, nodes and peerings, where Consul
// allows no dot or slash.
const CatalogMetaPrefix = "lictor-"

// SyntheticNodeMeta is "true" in the metadata of a node that consul-k8s or a dataplane keeps. Lictor leaves such a node alone.
const SyntheticNodeMeta = "synthetic-node"

// RegistrationName returns service/node/id. The service is part of it so that a record tells whose an instance was.
func RegistrationName(r *v1beta1.RegistrationEntry) string {
	return r.Service.Name + "/" + r.Node + "/" + cmp.Or(r.Service.ID, r.Service.Name)
}

// Service returns the name of the service that the entry at a key is for.
func (k Key) Service() string {
	if k.Kind != kinds.Registration {
		return k.Name
	}
	service, _, _ := strings.Cut(k.Name, "/")
	return service
}

func normalizeRegistration(r *v1beta1.RegistrationEntry) {
	r.Service.ID = cmp.Or(r.Service.ID, r.Service.Name)
	if r.Service.Weights == (v1beta1.ServiceWeights{Passing: 1, Warning: 1}) {
		r.Service.Weights = v1beta1.ServiceWeights{}
	}
	if r.Check != nil {
		r.Check.CheckID, r.Check.Status = cmp.Or(r.Check.CheckID, r.Check.Name), cmp.Or(r.Check.Status, "critical")
		if r.Check.Type == defaultCheckType(&r.Check.Definition) {
			r.Check.Type = ""
		}
	}
}

// defaultCheckType returns the type that Consul gives a check which has none.
func defaultCheckType(d *v1beta1.CheckDefinition) string {
	switch {
	case Duration(d.IntervalDuration) <= 0:
		return ""
	case d.GRPC != "":
		return "grpc"
	case d.HTTP != "":
		return "http"
	case d.TCP != "":
		return "tcp"
	case d.UDP != "":
		return "udp"
	case d.OSService != "":
		return "os_service"
	}
	return ""
}

// Over returns what writing a declared entry over a stored one leaves. They differ for a registration that has no say
// in its node's fields. Either may be nil.
func (e *Entry) Over(stored *Entry) *Entry {
	if e == nil || stored == nil || stored.Live == nil || e.Key.Kind != kinds.Registration {
		return e
	}
	body, held := e.Body.DeepCopyBody().(*v1beta1.RegistrationEntry), stored.Body.(*v1beta1.RegistrationEntry)
	if !body.SkipNodeUpdate && stored.Live.NodeOwner == stored.Owner() && stored.Owner() != (Owner{}) {
		return e
	}
	address := body.Address
	if body.RegistrationNode = held.RegistrationNode; ReliesOnNode(body) {
		// Traffic goes there, so another address is a difference that someone has to settle.
		body.Address = address
	}
	return e.With(body)
}

// ReliesOnNode reports whether the address that a registration gives its node is also that of its instance.
func ReliesOnNode(r *v1beta1.RegistrationEntry) bool {
	return r.Service.Address == "" && r.Service.SocketPath == "" && !r.SkipNodeUpdate
}
