package entry

import (
	"cmp"
	"iter"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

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
		normalizeValue(reflect.ValueOf(r.Check), Scope{})
		r.Checks = append(r.Checks, *r.Check)
		r.Check = nil
	}
	for i := range r.Checks {
		check := &r.Checks[i]
		check.CheckID = cmp.Or(check.CheckID, check.Name)
		check.Status = cmp.Or(check.Status, "critical")
		if check.Type == defaultCheckType(&check.Definition) {
			check.Type = ""
		}
	}
	slices.SortFunc(r.Checks, func(a, b v1beta1.RegisteredCheck) int { return cmp.Compare(a.CheckID, b.CheckID) })
}

// ChecksPerMetaKey is how many of an instance's checks Lictor notes under one key of its metadata.
const ChecksPerMetaKey = 51

// CheckPaths yields each check of a registration, with its path below at.
func CheckPaths(r *v1beta1.RegistrationEntry, at *field.Path) iter.Seq2[*field.Path, *v1beta1.RegisteredCheck] {
	return func(yield func(*field.Path, *v1beta1.RegisteredCheck) bool) {
		for i := range r.Checks {
			if !yield(at.Child("checks").Index(i), &r.Checks[i]) {
				return
			}
		}
		if r.Check != nil {
			yield(at.Child("check"), r.Check)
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
