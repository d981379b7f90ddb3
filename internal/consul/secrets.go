package consul

import (
	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/endpoint"
)

// TokenKey is the default key of the token in its Secret.
const TokenKey = endpoint.TokenKey

// ConfigFor returns the connection that a ConsulCluster describes.
func ConfigFor(spec *v1beta1.ConsulClusterSpec, secrets endpoint.Secrets) (Config, error) {
	c, err := endpoint.Load("spec", spec.TokenSecretRef, spec.TLS, secrets)
	if err != nil {
		return Config{}, err
	}
	return Config{
		Address: spec.Address, Datacenter: spec.Datacenter, Partition: spec.Partition, Namespaced: spec.Namespaces != nil,
		Token: c.Token, CA: c.CA, ClientCert: c.ClientCert, ClientKey: c.ClientKey, ServerName: c.ServerName,
	}, nil
}
