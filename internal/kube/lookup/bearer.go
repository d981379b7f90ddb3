package lookup

import (
	"context"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// bearerSeconds is the shortest life that Kubernetes gives a token.
const bearerSeconds int64 = 600

// Bearers returns a function that asks for a short-lived token of one of a namespace's service accounts.
func Bearers(c client.Client, namespace string) func(ctx context.Context, serviceAccount, audience string) (string, error) {
	return func(ctx context.Context, serviceAccount, audience string) (string, error) {
		request := &authenticationv1.TokenRequest{Spec: authenticationv1.TokenRequestSpec{ExpirationSeconds: new(bearerSeconds)}}
		if audience != "" {
			request.Spec.Audiences = []string{audience}
		}
		account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: serviceAccount}}
		err := c.SubResource("token").Create(ctx, account, request)
		return request.Status.Token, err
	}
}
