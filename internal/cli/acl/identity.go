package acl

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/hashicorp/consul/api"
	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/login"
)

// A Request is what the administrator has asked for. Nothing in it comes from a Consul server, which could otherwise
// have the operator send it the token that is meant for another.
type Request struct {
	// AuthMethod and Type are the method's.
	AuthMethod, Type string
	// Address is where the command reaches Consul.
	Address string
	// Namespace is the operator's.
	Namespace string
	// Given holds those parts of the identity that were named.
	Given login.Identity
	Federation
}

// identity gives this Consul an audience of its own. A method of type kubernetes takes only the API server's
// audience, so there it is the account that differs.
func (r Request) identity() login.Identity {
	server := login.Server(r.Address)
	if r.Type == TypeKubernetes {
		digest := sha256.Sum256([]byte(server))
		return login.Identity{ServiceAccount: cmp.Or(r.Given.ServiceAccount, fmt.Sprintf("%s-%x", v1beta1.DefaultLoginAccount, digest[:8]))}
	}
	return login.Identity{
		ServiceAccount: cmp.Or(r.Given.ServiceAccount, v1beta1.DefaultLoginAccount),
		Audience:       cmp.Or(r.Given.Audience, "consul://"+server),
	}
}

// fromAddress reports whether the address decides the identity, rather than a flag.
func (r Request) fromAddress() bool {
	if r.Type == TypeKubernetes {
		return r.Given.ServiceAccount == ""
	}
	return r.Given.Audience == ""
}

// allows reports whether an identity has the parts that were named.
func (r Request) allows(identity login.Identity) bool {
	return cmp.Or(r.Given.ServiceAccount, identity.ServiceAccount) == identity.ServiceAccount &&
		cmp.Or(r.Given.Audience, identity.Audience) == identity.Audience
}

func (r Request) isAt(cluster *v1beta1.ConsulCluster) bool {
	return login.Server(cluster.Spec.Address) == login.Server(r.Address)
}

// A Choice is whom an auth method is to let in.
type Choice struct {
	Request
	login.Identity
	// KeptFor is the ConsulCluster that already logs in so, if that is the reason for the choice.
	KeptFor *v1beta1.ConsulCluster
}

// Choose returns the identity that follows from the request. But unless replace is set, a method goes on letting in a
// ConsulCluster that it lets in now, so that running the command again locks the operator out of nothing.
func Choose(ctx context.Context, acl *api.ACL, kube client.Client, r Request, replace bool) (Choice, error) {
	choice := Choice{Request: r, Identity: r.identity()}
	clusters, err := listClusters(ctx, kube)
	if err != nil {
		return choice, err
	}
	found, err := readMethod(ctx, acl, r)
	if err != nil {
		return choice, err
	}

	if at := slices.IndexFunc(clusters, choice.UsedBy); at >= 0 {
		letIn, err := found.letsIn(ctx, kube, choice.Identity)
		if err != nil || letIn || r.isAt(clusters[at]) || !r.fromAddress() {
			return choice, err
		}
		return choice, fmt.Errorf("ConsulCluster %s already has the login that follows from the address %s, as when two Consuls are reached through one local port; "+
			"give this Consul its own with --audience, or with --service-account for a method of type kubernetes", clusters[at].Name, r.Address)
	}
	if replace {
		return choice, nil
	}
	for _, cluster := range clusters {
		// The operator does not log in with a shared identity, so there is nothing to keep.
		if cluster.Spec.Login == nil || cluster.Spec.Login.AuthMethod != r.AuthMethod || len(login.SharedWith(cluster, clusters)) > 0 {
			continue
		}
		identity := login.IdentityOf(cluster.Spec.Login)
		letIn, err := found.letsIn(ctx, kube, identity)
		if err != nil {
			return choice, err
		}
		if letIn && r.allows(identity) {
			return Choice{Request: r, Identity: identity, KeptFor: cluster}, nil
		}
	}
	return choice, nil
}

// Block returns the spec.login for this Consul's ConsulCluster. It returns nil if the choice rests only on the
// server's word, since a server could claim to let in another Consul's ConsulCluster.
func (c Choice) Block() *v1beta1.Login {
	if c.KeptFor != nil && !c.isAt(c.KeptFor) {
		return nil
	}
	block := &v1beta1.Login{AuthMethod: c.AuthMethod, Audience: c.Audience}
	if c.ServiceAccount != v1beta1.DefaultLoginAccount {
		block.ServiceAccountName = c.ServiceAccount
	}
	return block
}

// needsAccount reports whether the account is one that this command makes.
func (c Choice) needsAccount() bool {
	return c.Type == TypeKubernetes && c.fromAddress() && c.KeptFor == nil
}

// listClusters returns none where Lictor is not installed yet.
func listClusters(ctx context.Context, kube client.Reader) ([]*v1beta1.ConsulCluster, error) {
	var list v1beta1.ConsulClusterList
	if err := kube.List(ctx, &list); client.IgnoreNotFound(err) != nil && !meta.IsNoMatchError(err) {
		return nil, fmt.Errorf("listing the ConsulClusters, to see how they log in: %w", err)
	}
	return login.Clusters(&list), nil
}
