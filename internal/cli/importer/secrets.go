package importer

import (
	"cmp"
	"strings"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
)

// addSecret names the Secret of a token, an auth method or a peering, which Consul knows nothing of.
func (i *Import) addSecret(object v1beta1.ConfigEntry, e *entry.Entry, from provenance) {
	secret := v1beta1.PeerSecret{LocalSecretKey: v1beta1.LocalSecretKey{Name: "peering-" + object.GetName()}}
	switch body := object.GetBody().(type) {
	case *v1beta1.ACLTokenEntry:
		if e.Key.Anonymous() {
			return
		}
		body.Secret.Name = from.objectName
		i.advise(from.place, "applying it copies the token to a Secret")
		if body.ExpirationTTL != "" {
			i.advise(from.place, "expires, but once it is adopted Lictor replaces it in time, for as long as the object lasts")
		}
	case *v1beta1.ACLAuthMethodEntry:
		i.moveSecret(body, e, from)
	case *v1beta1.PeeringAcceptorEntry:
		body.Peer.Secret = secret
	case *v1beta1.PeeringDialerEntry:
		body.Peer.Secret = secret
	}
}

// moveSecret keeps an auth method's secret out of its manifest, and says how to put it in a Secret.
func (i *Import) moveSecret(method *v1beta1.ACLAuthMethodEntry, e *entry.Entry, from provenance) {
	written, _ := entry.CutSecret(method)
	path := entry.SecretPath(method)
	if path == nil || method.Type != "kubernetes" && cmp.Or(written, cmp.Or(e.Live, &entry.Live{}).Secret) == (entry.Secret{}) {
		return
	}
	method.SecretRef.Name = "auth-method-" + plainName(e.Name)
	i.advise(from.place, "the manifest lacks its secret. Before you apply it, run in its namespace: "+
		"consul acl auth-method read -name %s -format json | jq -j .Config.%s | kubectl create secret generic %s --from-file=token=/dev/stdin",
		notInPolicyName.ReplaceAllString(e.Name, "-"), strings.Join(path, "."), method.SecretRef.Name)
}
