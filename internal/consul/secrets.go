package consul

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

// ConfigFor returns the connection that a ConsulCluster describes. secret returns the data of a Secret by name.
func ConfigFor(spec *v1beta1.ConsulClusterSpec, secret func(name string) (map[string][]byte, error)) (Config, error) {
	config := Config{
		Address: spec.Address, Datacenter: spec.Datacenter, Partition: spec.Partition, Namespaced: spec.Namespaces != nil,
	}
	type use struct {
		field, name, key string
		into             *string
	}
	var uses []use
	if ref := spec.TokenSecretRef; ref != nil {
		uses = append(uses, use{"spec.tokenSecretRef", ref.Name, cmp.Or(ref.Key, TokenKey), &config.Token})
	}
	if tls := spec.TLS; tls != nil {
		config.ServerName = tls.ServerName
		if ref := tls.CASecretRef; ref != nil {
			uses = append(uses, use{"spec.tls.caSecretRef", ref.Name, cmp.Or(ref.Key, CAKey), &config.CA})
		}
		if ref := tls.ClientCertSecretRef; ref != nil {
			uses = append(uses, use{"spec.tls.clientCertSecretRef", ref.Name, "tls.crt", &config.ClientCert},
				use{"spec.tls.clientCertSecretRef", ref.Name, "tls.key", &config.ClientKey})
		}
	}
	for _, u := range uses {
		data, err := secret(u.name)
		if err != nil {
			return Config{}, fmt.Errorf("%s: %w", u.field, err)
		}
		// A token saved with echo or an editor ends in a newline.
		if *u.into = strings.TrimSpace(string(data[u.key])); *u.into == "" {
			return Config{}, fmt.Errorf("%s: Secret %q has no value under key %q", u.field, u.name, u.key)
		}
	}
	return config, nil
}
