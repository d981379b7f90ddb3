// Package endpoint has what the connections to a ConsulCluster's servers share: credentials, TLS and errors.
package endpoint

import (
	"cmp"
	"fmt"
	"strings"

	"lictor.dev/lictor/apis/v1beta1"
)

// Default keys in the Secrets that a ConsulCluster names.
const (
	TokenKey = "token"
	CAKey    = "ca.crt"
)

// Secrets returns the data of a Secret by name.
type Secrets func(name string) (map[string][]byte, error)

// Credentials are what a connection proves and expects.
type Credentials struct {
	Token string
	// CA, ClientCert and ClientKey are PEM.
	CA, ClientCert, ClientKey string
	ServerName                string
}

// Load reads the Secrets that the fields tokenSecretRef and tls name. at is the path to those.
func Load(at string, token *v1beta1.SecretKeyRef, tls *v1beta1.ClusterTLS, secrets Secrets) (Credentials, error) {
	var c Credentials
	type use struct {
		field, name, key string
		into             *string
	}
	var uses []use
	if token != nil {
		uses = append(uses, use{"tokenSecretRef", token.Name, cmp.Or(token.Key, TokenKey), &c.Token})
	}
	if tls != nil {
		c.ServerName = tls.ServerName
		if ref := tls.CASecretRef; ref != nil {
			uses = append(uses, use{"tls.caSecretRef", ref.Name, cmp.Or(ref.Key, CAKey), &c.CA})
		}
		if ref := tls.ClientCertSecretRef; ref != nil {
			uses = append(uses, use{"tls.clientCertSecretRef", ref.Name, "tls.crt", &c.ClientCert},
				use{"tls.clientCertSecretRef", ref.Name, "tls.key", &c.ClientKey})
		}
	}
	for _, u := range uses {
		data, err := secrets(u.name)
		if err != nil {
			return Credentials{}, fmt.Errorf("%s.%s: %w", at, u.field, err)
		}
		// A token saved with echo or an editor ends in a newline.
		if *u.into = strings.TrimSpace(string(data[u.key])); *u.into == "" {
			return Credentials{}, fmt.Errorf("%s.%s: Secret %q has no value under key %q", at, u.field, u.name, u.key)
		}
	}
	return c, nil
}
