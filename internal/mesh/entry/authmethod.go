package entry

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"

	"lictor.dev/lictor/apis/v1beta1"
)

// The config of an auth method holds at most one secret. A body never has it, so no diff, Event or log can show it.

// secretPaths lists where a config may have its secret.
var secretPaths = [][]string{{"ServiceAccountJWT"}, {"OIDCClientAssertion", "PrivateKey", "PemKey"}, {"OIDCClientSecret"}}

// locate returns the object in a config that holds the last key of a path, and that key as the object spells it. Consul
// ignores its case. The object is nil if the config has none there.
func locate(config jsonTree, path []string) (holder map[string]jsonTree, key string) {
	for _, key = range path {
		holder, _ = config.(map[string]jsonTree)
		written := slices.Sorted(maps.Keys(holder))
		if i := slices.IndexFunc(written, func(other string) bool { return strings.EqualFold(other, key) }); i >= 0 {
			key = written[i]
		}
		config = holder[key]
	}
	return holder, key
}

// CutSecret takes the secret out of a method's config. It returns the secret, and the path at which that was.
func CutSecret(method *v1beta1.ACLAuthMethodEntry) (secret Secret, at string) {
	config := parseFreeForm(method.Config)
	for _, path := range secretPaths {
		holder, key := locate(config, path)
		if text, isText := holder[key].(string); holder[key] != nil && (!isText || text != "") {
			secret = NewSecret(text)
			at = strings.Join(path, ".")
			delete(holder, key)
			method.Config = &runtime.RawExtension{Raw: []byte(render(config))}
		}
	}
	return secret, at
}

// SecretPath returns where the config of a method takes a secret. It is nil for a type that has none.
func SecretPath(method *v1beta1.ACLAuthMethodEntry) []string {
	privateKey, _ := locate(parseFreeForm(method.Config), secretPaths[1])
	switch {
	case method.Type == "kubernetes":
		return secretPaths[0]
	case method.Type != "oidc":
		return nil
	case privateKey != nil:
		return secretPaths[1]
	}
	return secretPaths[2]
}

// WithSecret returns a method's config as Consul is to hold it.
func WithSecret(method *v1beta1.ACLAuthMethodEntry, secret Secret) map[string]jsonTree {
	config, isObject := parseFreeForm(method.Config).(map[string]jsonTree)
	if !isObject {
		config = map[string]jsonTree{}
	}
	if path := SecretPath(method); path != nil && secret != (Secret{}) {
		holder, key := locate(config, path)
		holder[key] = secret.Reveal()
	}
	return config
}
