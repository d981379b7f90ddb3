package acl

import (
	"context"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"slices"

	"github.com/go-jose/go-jose/v4"
	"github.com/hashicorp/consul/api"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// The types of auth method that take a service account's token.
const (
	TypeJWT        = "jwt"
	TypeKubernetes = "kubernetes"
)

const subjectClaim = "sub"

// jwtConfig is Consul's for a method of that type.
type jwtConfig struct {
	BoundIssuer          string
	BoundAudiences       []string
	ClaimMappings        map[string]string
	JWTSupportedAlgs     []string
	JWTValidationPubKeys []string `json:",omitempty"`
	OIDCDiscoveryURL     string   `json:",omitempty"`
}

// JWTMethod returns a method that checks a cluster's tokens by its public keys, and so needs no way to its API server.
// With discover, Consul gets the keys from the issuer, and follows their rotation.
func JWTMethod(ctx context.Context, cluster *rest.Config, c client.Client, choice Choice, discover bool) (*api.ACLAuthMethod, error) {
	audiences, err := audiencesOf(ctx, c, choice.Namespace, choice.Identity)
	if err != nil {
		return nil, err
	}
	kube, err := kubernetes.NewForConfig(cluster)
	if err != nil {
		return nil, err
	}
	var issuer struct {
		Issuer     string   `json:"issuer"`
		Algorithms []string `json:"id_token_signing_alg_values_supported"`
	}
	if err := getJSON(ctx, kube, "/.well-known/openid-configuration", &issuer); err != nil {
		return nil, err
	}
	config := jwtConfig{
		BoundIssuer: issuer.Issuer, BoundAudiences: audiences, JWTSupportedAlgs: issuer.Algorithms, ClaimMappings: map[string]string{subjectClaim: subjectClaim},
	}
	if discover {
		config.OIDCDiscoveryURL = issuer.Issuer
	} else if config.JWTValidationPubKeys, err = publicKeys(ctx, kube); err != nil {
		return nil, err
	}
	return method(choice.AuthMethod, TypeJWT, config)
}

func publicKeys(ctx context.Context, kube kubernetes.Interface) (keys []string, _ error) {
	var set jose.JSONWebKeySet
	if err := getJSON(ctx, kube, "/openid/v1/jwks", &set); err != nil {
		return nil, err
	}
	for _, key := range set.Keys {
		der, err := x509.MarshalPKIXPublicKey(key.Key)
		if err != nil {
			return nil, fmt.Errorf("the cluster's key %s: %w", key.KeyID, err)
		}
		keys = append(keys, string(pem.EncodeToMemory(&pem.Block{Type: "PUBLIC KEY", Bytes: der})))
	}
	return slices.Sorted(slices.Values(keys)), nil
}

func getJSON[T any](ctx context.Context, kube kubernetes.Interface, path string, into *T) error {
	data, err := kube.Discovery().RESTClient().Get().AbsPath(path).DoRaw(ctx)
	if err == nil {
		err = json.Unmarshal(data, into)
	}
	if err != nil {
		return fmt.Errorf("reading the API server's %s: %w", path, err)
	}
	return nil
}

// KubernetesMethod returns a method that has the API server at host review each token, with the reviewer's credential.
func KubernetesMethod(cluster *rest.Config, name, host, reviewer string) (*api.ACLAuthMethod, error) {
	loaded := rest.CopyConfig(cluster)
	if err := rest.LoadTLSFiles(loaded); err != nil {
		return nil, err
	}
	return method(name, TypeKubernetes, struct{ Host, CACert, ServiceAccountJWT string }{host, string(loaded.CAData), reviewer})
}

// method gives a config the form in which Consul returns one, so that the two compare.
func method[T any](name, methodType string, config T) (*api.ACLAuthMethod, error) {
	data, err := json.Marshal(config)
	m := &api.ACLAuthMethod{Name: name, Type: methodType}
	if err == nil {
		err = json.Unmarshal(data, &m.Config)
	}
	return m, err
}

func jwtConfigOf(m *api.ACLAuthMethod) jwtConfig {
	var config jwtConfig
	data, _ := json.Marshal(m.Config) // It came from JSON.
	_ = json.Unmarshal(data, &config) // Another shape has none of these fields.
	return config
}
