// Package login keeps what the operator sends to log in to one Consul from being of use at another.
//
// The operator logs in with a ServiceAccount's token, which its receiver could pass on. An auth method tells such
// tokens apart only by their account and their audience, so each Consul must have a pair of its own.
package login

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"lictor.dev/lictor/apis/v1beta1"
)

// Remedy says how to give a Consul an identity of its own.
const Remedy = "run `lictor acl init --auth-method` for each Consul, and set the spec.login that it prints"

// Identity is what a token says of its bearer. An empty audience is the API server's own.
type Identity struct{ ServiceAccount, Audience string }

// IdentityOf returns the identity that a login uses.
func IdentityOf(login *v1beta1.Login) Identity {
	return Identity{ServiceAccount: cmp.Or(login.ServiceAccountName, v1beta1.DefaultLoginAccount), Audience: login.Audience}
}

// UsedBy reports whether a cluster logs in with the identity.
func (i Identity) UsedBy(cluster *v1beta1.ConsulCluster) bool {
	return cluster.Spec.Login != nil && IdentityOf(cluster.Spec.Login) == i
}

// Server returns an address without its scheme, so that two spellings of it compare equal.
func Server(address string) string {
	if _, rest, found := strings.Cut(address, "://"); found {
		address = rest
	}
	host, path, _ := strings.Cut(address, "/")
	return strings.TrimRight(strings.ToLower(host)+"/"+path, "/")
}

// Clusters returns a list's items in the form that this package takes.
func Clusters(list *v1beta1.ConsulClusterList) []*v1beta1.ConsulCluster {
	clusters := make([]*v1beta1.ConsulCluster, len(list.Items))
	for i := range list.Items {
		clusters[i] = &list.Items[i]
	}
	return clusters
}

// SharedWith names the other clusters that are sent the same token as this one, at another address.
// A suspended cluster counts, since its Consul still accepts that token.
func SharedWith(cluster *v1beta1.ConsulCluster, all []*v1beta1.ConsulCluster) []string {
	if cluster.Spec.Login == nil {
		return nil
	}
	identity := IdentityOf(cluster.Spec.Login)
	var names []string
	for _, other := range all {
		if other.Name != cluster.Name && identity.UsedBy(other) && Server(other.Spec.Address) != Server(cluster.Spec.Address) {
			names = append(names, other.Name)
		}
	}
	slices.Sort(names)
	return names
}

// Check faults a cluster that shares its identity with another Consul's.
func Check(cluster *v1beta1.ConsulCluster, all []*v1beta1.ConsulCluster) field.ErrorList {
	others := SharedWith(cluster, all)
	if len(others) == 0 {
		return nil
	}
	return field.ErrorList{field.Forbidden(field.NewPath("spec", "login"), fmt.Sprintf(
		"ConsulCluster %s has the same ServiceAccount and audience, so either Consul could log in to the other with the token that it is sent; %s",
		strings.Join(others, " and "), Remedy))}
}
