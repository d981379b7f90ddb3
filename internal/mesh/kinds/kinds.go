// Package kinds is the registry of Lictor's kinds. Reconcilers, webhook rules, RBAC and the bundle derive from it.
package kinds

import (
	"slices"

	"lictor.dev/lictor/apis/v1beta1"
)

// API is the part of Consul's HTTP API that holds a kind.
type API int

// The APIs.
const (
	ConfigAPI API = iota
	ACLAPI
	PeeringAPI
	CatalogAPI
	// APIs is how many there are.
	APIs
)

// Kind is one kind of entry.
type Kind struct {
	API API
	// Name and Plural are the Kubernetes names; ConsulKind is Consul's, or one like it outside ConfigAPI.
	Name, Plural, ConsulKind string
	Description              string
	// Rank is the kind's place in All. An entry depends only on kinds of its own or a lower rank.
	Rank int
	// FixedName is the only name that Consul accepts for the kind, if there is one.
	FixedName string
	// Nameless kinds have no Name field in Consul.
	Nameless bool
	// ByID kinds have only an ID in Consul. The name of such an entry is in its owner mark, and without one it is the ID.
	ByID bool
	// ReadsSecret kinds send Consul a value from a Secret of the user's.
	ReadsSecret bool
	// Global kinds belong to a partition rather than to a Consul namespace.
	Global bool
	// Admin kinds reach beyond one service, so only an admin may write them.
	Admin bool
	// Authorizes is set on the kind whose entries decide calls. They are written first, and in step with the one for "*".
	Authorizes bool
	// GrantsRights is set on the kind whose entries may each have an ACL policy, which Lictor gives to a role.
	GrantsRights bool

	New     func() v1beta1.ConfigEntry
	NewList func() v1beta1.ConfigEntryList
	NewBody func() v1beta1.Body
}

// All returns every kind of entry, in the order in which Consul can take them.
func All() []*Kind { return all }

// In returns those of All that one API holds.
func In(api API) []*Kind {
	return slices.DeleteFunc(slices.Clone(all), func(k *Kind) bool { return k.API != api })
}

// Recent reports whether a server that lacks these kinds is 1.16 or later, with which JWT providers came. Any token can see
// whether a kind exists, but not every token can read the version.
func Recent(lacking map[*Kind]bool) bool { return !lacking[JWTProvider] }

// ConfigEntries returns the kinds of config entry.
func ConfigEntries() []*Kind { return In(ConfigAPI) }

// ByName returns the kind with that Kubernetes name, or nil.
func ByName(name string) *Kind { return find(func(k *Kind) bool { return k.Name == name }) }

// ByConsulKind returns the kind that Consul calls so, or nil.
func ByConsulKind(name string) *Kind { return find(func(k *Kind) bool { return k.ConsulKind == name }) }

// Of returns an object's kind, whether or not its TypeMeta is filled in.
func Of(object v1beta1.ConfigEntry) *Kind { return ByName(object.KindName()) }

func find(match func(*Kind) bool) *Kind {
	if i := slices.IndexFunc(all, match); i >= 0 {
		return all[i]
	}
	return nil
}

// CRDName returns the name of the kind's CustomResourceDefinition.
func (k *Kind) CRDName() string { return Resource{Plural: k.Plural}.CRDName() }

var all []*Kind

// WithV1alpha1 returns the kinds that have two versions.
func WithV1alpha1() []*Kind {
	return slices.DeleteFunc(slices.Clone(all), func(k *Kind) bool { return !k.HasV1alpha1() })
}

// HasV1alpha1 reports whether the kind also has consul-k8s's shape.
func (k *Kind) HasV1alpha1() bool { return k.API != ACLAPI }

// define adds a row to the registry. O, L and B are the kind's object, list and body types.
func define[O, L, B any, PO interface {
	*O
	v1beta1.ConfigEntry
}, PL interface {
	*L
	v1beta1.ConfigEntryList
}, PB interface {
	*B
	v1beta1.Body
}](kind Kind) *Kind {
	kind.New = func() v1beta1.ConfigEntry { return PO(new(O)) }
	kind.NewList = func() v1beta1.ConfigEntryList { return PL(new(L)) }
	kind.NewBody = func() v1beta1.Body { return PB(new(B)) }
	kind.Name = kind.NewBody().KindName()
	kind.Rank = len(all)
	all = append(all, &kind)
	return &kind
}
