// Package entry is the canonical form of a Consul config entry: what is sent, what is read back, and how the
// two compare. It does no I/O.
package entry

import (
	"cmp"
	"crypto/sha256"
	"strings"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// Wildcard stands for every service or namespace, where Consul allows it.
const Wildcard = "*"

// Key identifies an entry within one Consul partition.
type Key struct {
	Kind *kinds.Kind
	// Namespace is empty for Consul's default namespace. Both it and Name are in lower case, as Consul
	// indexes them.
	Namespace, Name string
}

// NewKey returns the key under which Consul files an entry.
func NewKey(kind *kinds.Kind, namespace, name string) Key {
	return Key{kind, tenancy(namespace), strings.ToLower(name)}
}

// tenancy spells the default namespace or partition as the empty string.
func tenancy(name string) string {
	if name = strings.ToLower(name); name != "default" {
		return name
	}
	return ""
}

// QualifiedName is the name, after the namespace unless that is the default one.
func (k Key) QualifiedName() string {
	if k.Namespace == "" {
		return k.Name
	}
	return k.Namespace + "/" + k.Name
}

func (k Key) String() string { return k.Kind.ConsulKind + "/" + k.QualifiedName() }

// Compare orders keys by rank, then by name.
func (k Key) Compare(other Key) int {
	return cmp.Or(k.Kind.Rank-other.Kind.Rank, cmp.Compare(k.Namespace, other.Namespace), cmp.Compare(k.Name, other.Name))
}

// Scope is the Consul namespace and partition of an entry. The zero value is the default of each.
type Scope struct{ Namespace, Partition string }

// Digest stands for an entry's name and content.
type Digest [sha256.Size]byte

// Entry is a config entry in canonical form. It is not changed once built.
type Entry struct {
	Key Key
	// Name is as spelled. Consul keeps the spelling, and references to a service must match it.
	Name  string
	Scope Scope
	Body  v1beta1.Body
	// Digest is equal for entries that mean the same, whoever owns them.
	Digest Digest

	// The rest is set on entries that were read from Consul.

	// Unknown holds the values that Body has no field for.
	Unknown     []Value
	Meta        map[string]string
	ModifyIndex uint64
	// Legacy holds the IDs and metadata of intentions from Consul's older API. They decide no call, so they count in
	// no comparison, but any write of the entry ends them.
	Legacy []Value
	// Live is set outside ConfigAPI.
	Live *Live
}

// New returns the canonical form of a body that has passed validation. The body is not changed.
func New(name string, scope Scope, body v1beta1.Body) *Entry {
	return build(name, scope, body.DeepCopyBody(), nil)
}

// NewLacking is New for an entry that was read, with the values which the body has no field for. It keeps the body.
func NewLacking(name string, scope Scope, body v1beta1.Body, unknown []Value) *Entry {
	return build(name, scope, body, unknown)
}

// Declared returns the canonical form of what a valid object declares.
func Declared(object v1beta1.ConfigEntry, scope Scope) *Entry {
	return New(NameOf(object), scope, object.GetBody())
}

// With returns the entry with another body.
func (e *Entry) With(body v1beta1.Body) *Entry { return New(e.Name, e.Scope, body) }

// Named returns an entry that was read, under another name.
func (e *Entry) Named(name string) *Entry {
	named := build(name, e.Scope, e.Body.DeepCopyBody(), e.Unknown)
	named.Meta = e.Meta
	named.ModifyIndex = e.ModifyIndex
	named.Live = e.Live
	return named
}

func build(name string, scope Scope, body v1beta1.Body, unknown []Value) *Entry {
	kind := kinds.ByName(body.KindName())
	scope = Scope{tenancy(scope.Namespace), tenancy(scope.Partition)}
	if kind.Global {
		scope.Namespace = ""
	}
	normalize(body, scope)
	if token, isToken := body.(*v1beta1.ACLTokenEntry); isToken && NewKey(kind, "", name).Anonymous() && token.Description == AnonymousDescription {
		token.Description = ""
	}
	e := &Entry{Key: NewKey(kind, scope.Namespace, name), Name: name, Scope: scope, Body: body, Unknown: unknown}
	hash := sha256.New()
	for _, value := range e.Values() {
		hash.Write([]byte(value.Path + "\x00" + value.Text + "\x00"))
	}
	hash.Sum(e.Digest[:0])
	return e
}

// Equal reports whether two entries mean the same. Owners and indexes do not count.
func (e *Entry) Equal(other *Entry) bool {
	if e == nil || other == nil {
		return e == other
	}
	return e.Key == other.Key && e.Digest == other.Digest
}

func (e *Entry) String() string { return Key{e.Key.Kind, e.Key.Namespace, e.Name}.String() }

// NameOf returns the name in Consul of an object's entry. It is empty for intentions without a destination.
func NameOf(object v1beta1.ConfigEntry) string {
	if kind := object.KindName(); kind == kinds.ServiceIntentions.Name || kind == kinds.Registration.Name {
		return Destination(object).Name
	}
	return cmp.Or(object.GetOptions().Name, GatewayName(object), object.GetName())
}

// Destination returns the name and namespace of the kinds that have them in their body: intentions and registrations.
func Destination(object v1beta1.ConfigEntry) v1beta1.IntentionDestination {
	switch body := object.GetBody().(type) {
	case *v1beta1.ServiceIntentionsEntry:
		return body.Destination
	case *v1beta1.RegistrationEntry:
		return v1beta1.IntentionDestination{Name: RegistrationName(body), Namespace: tenancy(body.Service.Namespace)}
	}
	return v1beta1.IntentionDestination{}
}

// ContributesTo returns the object that this one contributes to, with the namespace filled in, or nil.
func ContributesTo(object v1beta1.ConfigEntry) *v1beta1.ObjectRef {
	sharing, _ := v1beta1.SharingOf(object)
	to := sharing.ContributeTo
	if to == nil {
		return nil
	}
	return &v1beta1.ObjectRef{Namespace: cmp.Or(to.Namespace, object.GetNamespace()), Name: to.Name}
}

// SharesWith returns an object's consent to contributions, or nil.
func SharesWith(object v1beta1.ConfigEntry) *v1beta1.ShareWith {
	sharing, _ := v1beta1.SharingOf(object)
	return sharing.ShareWith
}

// AdoptPolicyOf returns an object's adoption policy, with consul-k8s's annotation honoured.
func AdoptPolicyOf(object v1beta1.ConfigEntry) v1beta1.AdoptPolicy {
	policy := cmp.Or(object.GetOptions().Adopt, v1beta1.AdoptNever)
	if policy == v1beta1.AdoptNever && object.GetAnnotations()[v1beta1.MigrateAnnotation] == "true" {
		return v1beta1.AdoptIfEqual
	}
	return policy
}
