package consul

import (
	"cmp"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/endpoint"
)

// TokenKey is the default key of the token in its Secret.
const TokenKey = endpoint.TokenKey

// ConfigFor returns the connection that a ConsulCluster describes. Trouble with the token for ACLs stops only those.
func ConfigFor(spec *v1beta1.ConsulClusterSpec, secrets endpoint.Secrets) (Config, error) {
	c, err := endpoint.Load("spec", spec.TokenSecretRef, spec.TLS, secrets)
	if err != nil {
		return Config{}, err
	}
	config := Config{
		Address: spec.Address, Datacenter: spec.Datacenter, Partition: spec.Partition, Namespaced: spec.Namespaces != nil,
		Token: c.Token, CA: c.CA, ClientCert: c.ClientCert, ClientKey: c.ClientKey, ServerName: c.ServerName,
	}
	if spec.Namespaces != nil {
		config.NamespacePolicy = spec.Namespaces.CrossNamespacePolicy
	}
	if login := spec.Login; login != nil {
		config.Login = Login{login.AuthMethod, cmp.Or(login.ServiceAccountName, v1beta1.DefaultLoginAccount), login.Audience}
	}
	if spec.ACL != nil {
		acl, err := endpoint.Load("spec.acl", spec.ACL.TokenSecretRef, nil, secrets)
		if config.ACLToken = acl.Token; err != nil {
			config.ACLTrouble = "the ConsulCluster's " + err.Error()
		}
	}
	return config, nil
}
