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

// SecretValue is one value of a Secret, with the field that names it and the place that it is read into.
type SecretValue struct {
	Field, Name, Key string
	Into             *string
}

// Read reads values that must not be empty. at is the path to their fields.
func (secrets Secrets) Read(at string, values []SecretValue) error {
	for _, value := range values {
		data, err := secrets(value.Name)
		if err != nil {
			return fmt.Errorf("%s.%s: %w", at, value.Field, err)
		}
		// A token saved with echo or an editor ends in a newline.
		*value.Into = strings.TrimSpace(string(data[value.Key]))
		if *value.Into == "" {
			return fmt.Errorf("%s.%s: Secret %q has no value under key %q", at, value.Field, value.Name, value.Key)
		}
	}
	return nil
}

// Load reads the Secrets that the fields tokenSecretRef and tls name. at is the path to those.
func Load(at string, token *v1beta1.SecretKeyRef, tls *v1beta1.ClusterTLS, secrets Secrets) (Credentials, error) {
	var c Credentials
	var values []SecretValue
	if token != nil {
		values = append(values, SecretValue{"tokenSecretRef", token.Name, cmp.Or(token.Key, TokenKey), &c.Token})
	}
	if tls != nil {
		c.ServerName = tls.ServerName
		if ref := tls.CASecretRef; ref != nil {
			values = append(values, SecretValue{"tls.caSecretRef", ref.Name, cmp.Or(ref.Key, CAKey), &c.CA})
		}
		if ref := tls.ClientCertSecretRef; ref != nil {
			values = append(values, SecretValue{"tls.clientCertSecretRef", ref.Name, "tls.crt", &c.ClientCert},
				SecretValue{"tls.clientCertSecretRef", ref.Name, "tls.key", &c.ClientKey})
		}
	}
	if err := secrets.Read(at, values); err != nil {
		return Credentials{}, err
	}
	return c, nil
}
