package lookup

import (
	"context"
	"errors"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/login"
)

// bearerSeconds is the shortest life that Kubernetes gives a token.
const bearerSeconds int64 = 600

// Bearers returns a function that asks for a short-lived token of one of a namespace's service accounts.
// The function refuses to return a token that two Consuls would accept.
func Bearers(c client.Client, namespace string) func(ctx context.Context, serviceAccount, audience string) (string, error) {
	return func(ctx context.Context, serviceAccount, audience string) (string, error) {
		if err := checkUnshared(ctx, c, login.Identity{ServiceAccount: serviceAccount, Audience: audience}); err != nil {
			return "", err
		}
		request := &authenticationv1.TokenRequest{Spec: authenticationv1.TokenRequestSpec{ExpirationSeconds: new(bearerSeconds)}}
		if audience != "" {
			request.Spec.Audiences = []string{audience}
		}
		account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: serviceAccount}}
		err := c.SubResource("token").Create(ctx, account, request)
		return request.Status.Token, err
	}
}

// checkUnshared fails if two clusters share an identity. It fails for both, because either one's token would log in to
// the other.
func checkUnshared(ctx context.Context, reader client.Reader, identity login.Identity) error {
	var list v1beta1.ConsulClusterList
	if err := reader.List(ctx, &list); err != nil {
		return err
	}
	clusters := login.Clusters(&list)
	for _, cluster := range clusters {
		if identity.UsedBy(cluster) && len(login.SharedWith(cluster, clusters)) > 0 {
			return errors.New("a ConsulCluster at another address has the same ServiceAccount and audience, " +
				"so either Consul could log in to the other with the token that it is sent; " + login.Remedy)
		}
	}
	return nil
}
